//! Who coaches a class, and who is in it. Anyone else is refused as if the class did not exist.

use crate::db::{Connection, WriteTransaction, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use shashka_protocol::{ClassId, ClassName, PlayerId, Refusal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Coach,
    Pupil,
}

#[derive(Clone, Copy, Default)]
pub struct Roles {
    pub is_coach: bool,
    /// A coach made this account.
    pub has_card: bool,
    /// The class of which the player is a pupil.
    pub class: Option<ClassId>,
}

pub async fn of(db: &mut Connection, player: PlayerId) -> Result<Roles> {
    let row = sql!("SELECT coach, card, class FROM players WHERE id = $1", player.0);
    let (coach, card, class): (i64, i64, Option<i64>) = row.first(db).await?.unwrap_or_default();
    Ok(Roles { is_coach: coach != 0, has_card: card != 0, class: class.map(ClassId) })
}

/// A coach's classes, or the one that a pupil is in.
pub async fn classes_of(db: &mut Connection, player: PlayerId) -> Result<Vec<ClassName>> {
    let own = sql!(
        "SELECT id, name FROM classes
         WHERE coach = $1 OR id = (SELECT class FROM players WHERE id = $1) ORDER BY made_at, id",
        player.0
    );
    Ok(own
        .all(db)
        .await?
        .into_iter()
        .map(|(id, name)| ClassName { id: ClassId(id), name })
        .collect())
}

pub async fn role_in(db: &mut Connection, me: PlayerId, class: ClassId) -> Result<Role> {
    if coach_of(db, class).await? == Some(me) {
        return Ok(Role::Coach);
    }
    require(of(db, me).await?.class == Some(class), Refusal::NotFound).map(|()| Role::Pupil)
}

pub async fn require_coach(db: &mut Connection, me: PlayerId, class: ClassId) -> Result<()> {
    require(coach_of(db, class).await? == Some(me), Refusal::NotFound)
}

/// Returns the pupil's class, if `me` coaches it.
pub async fn require_pupil(db: &mut Connection, me: PlayerId, pupil: PlayerId) -> Result<ClassId> {
    let class = of(db, pupil).await?.class.ok_or(Refusal::NotFound)?;
    require_coach(db, me, class).await.map(|()| class)
}

pub async fn pupils(db: &mut Connection, class: ClassId) -> Result<Vec<PlayerId>> {
    let all = sql!("SELECT id FROM players WHERE class = $1 ORDER BY login", class.0);
    Ok(all.numbers(db).await?.into_iter().map(PlayerId).collect())
}

pub async fn tell_coach(tx: &mut WriteTransaction, class: ClassId) -> Result<()> {
    coach_of(tx, class).await?.into_iter().for_each(|coach| tx.notify(coach, Notice::Class(class)));
    Ok(())
}

pub async fn tell_class(tx: &mut WriteTransaction, class: ClassId) -> Result<()> {
    pupils(tx, class).await?.into_iter().for_each(|pupil| tx.notify(pupil, Notice::Class(class)));
    tell_coach(tx, class).await
}

pub async fn coach_of(db: &mut Connection, class: ClassId) -> Result<Option<PlayerId>> {
    Ok(sql!("SELECT coach FROM classes WHERE id = $1", class.0).number(db).await?.map(PlayerId))
}
