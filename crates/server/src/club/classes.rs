//! Making classes, and the ways into and out of one.

use super::names::{self, Name};
use super::{accounts, audience, offers, properties, roles, tournaments};
use crate::db::{WriteTransaction, new_id, now, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use crate::limits::CLASSES_OF_A_COACH;
use shashka_protocol::limits::PUPILS_OF_A_CLASS;
use shashka_protocol::{ClassId, PlayerId, Refusal};

pub const CODE_LENGTH: usize = 8;

/// A coach is nobody's pupil, so that no coach has power over another. A former coach's classes wait
/// for a new one.
pub async fn set_coach(tx: &mut WriteTransaction, player: PlayerId, on: bool) -> Result<()> {
    let changed = sql!(
        "UPDATE players SET coach = $2 WHERE id = $1 AND guest = 0 AND card = 0",
        player.0,
        i64::from(on)
    );
    require(changed.run(tx).await?, Refusal::RegisteredOnly)?;
    tx.notify(player, Notice::Me);
    if on {
        return leave(tx, player).await;
    }
    for class in roles::classes_of(tx, player).await? {
        if roles::coach_of(tx, class.id).await? == Some(player) {
            give(tx, class.id, None).await?;
        }
    }
    Ok(())
}

pub async fn give(
    tx: &mut WriteTransaction,
    class: ClassId,
    coach: Option<PlayerId>,
) -> Result<()> {
    let former = roles::coach_of(tx, class).await?;
    let given = sql!("UPDATE classes SET coach = $2 WHERE id = $1", class.0, coach.map(|it| it.0));
    require(given.run(tx).await?, Refusal::NotFound)?;
    former.into_iter().chain(coach).for_each(|player| tx.notify(player, Notice::Me));
    audience::review_class(tx, class).await?;
    roles::tell_class(tx, class).await
}

pub async fn make(tx: &mut WriteTransaction, coach: PlayerId, name: &str) -> Result<ClassId> {
    require(roles::classes_of(tx, coach).await?.len() < CLASSES_OF_A_COACH, Refusal::Full)?;
    let (id, name, code) = (new_id(), names::title(name)?, properties::random_letters(CODE_LENGTH));
    sql!("INSERT INTO classes VALUES ($1, $2, $3, $4, $5)", id, coach.0, name, code, now())
        .run(tx)
        .await?;
    tx.notify(coach, Notice::Me);
    Ok(ClassId(id))
}

pub async fn delete(tx: &mut WriteTransaction, class: ClassId) -> Result<()> {
    for pupil in roles::pupils(tx, class).await? {
        remove(tx, class, pupil).await?;
    }
    give(tx, class, None).await?;
    sql!("DELETE FROM classes WHERE id = $1", class.0).run(tx).await.map(drop)
}

pub async fn add_pupil(tx: &mut WriteTransaction, class: ClassId, name: &str) -> Result<()> {
    let name = Name::new(name)?;
    require(name.is_allowed(), Refusal::BadName)?;
    require_room(tx, class).await?;
    let pupil = accounts::add(tx, &name, None).await?;
    admit(tx, pupil, class).await
}

pub async fn join(tx: &mut WriteTransaction, me: PlayerId, typed: &str) -> Result<()> {
    let own = roles::of(tx, me).await?;
    require(!own.is_coach && own.class.is_none(), Refusal::OutOfOrder)?;
    let found = sql!("SELECT id FROM classes WHERE code = $1", properties::comparable(typed));
    let class = ClassId(found.number(tx).await?.ok_or(Refusal::WrongCode)?);
    require_room(tx, class).await?;
    admit(tx, me, class).await
}

pub async fn renew_code(tx: &mut WriteTransaction, class: ClassId) -> Result<()> {
    let code = properties::random_letters(CODE_LENGTH);
    sql!("UPDATE classes SET code = $2 WHERE id = $1", class.0, code).run(tx).await.map(drop)
}

/// An account that the coach made goes with its place in the class. Any other pupil knows the
/// class's code, so that changes.
pub async fn remove(tx: &mut WriteTransaction, class: ClassId, pupil: PlayerId) -> Result<()> {
    let has_card = roles::of(tx, pupil).await?.has_card;
    leave(tx, pupil).await?;
    if has_card { accounts::delete(tx, pupil).await } else { renew_code(tx, class).await }
}

/// The coach keeps nothing of the pupil's but their results in tournaments. A coach's ban ends too.
pub async fn leave(tx: &mut WriteTransaction, pupil: PlayerId) -> Result<()> {
    let Some(class) = roles::of(tx, pupil).await?.class else { return Ok(()) };
    offers::withdraw_all(tx, pupil).await?;
    audience::review_class(tx, class).await?;
    tournaments::withdraw_everywhere(tx, class, pupil).await?;
    let left = sql!(
        "UPDATE players SET class = NULL, banned = CASE WHEN banned = 2 THEN 0 ELSE banned END
         WHERE id = $1",
        pupil.0
    );
    left.run(tx).await?;
    sql!("DELETE FROM kept_games WHERE player = $1", pupil.0).run(tx).await?;
    sql!("DELETE FROM marks WHERE player = $1", pupil.0).run(tx).await?;
    tx.notify(pupil, Notice::Me);
    roles::tell_coach(tx, class).await
}

async fn require_room(tx: &mut WriteTransaction, class: ClassId) -> Result<()> {
    require(roles::pupils(tx, class).await?.len() < PUPILS_OF_A_CLASS, Refusal::Full)
}

async fn admit(tx: &mut WriteTransaction, pupil: PlayerId, class: ClassId) -> Result<()> {
    sql!("UPDATE players SET class = $2 WHERE id = $1", pupil.0, class.0).run(tx).await?;
    tx.notify(pupil, Notice::Me);
    tx.notify(pupil, Notice::Class(class));
    roles::tell_coach(tx, class).await
}
