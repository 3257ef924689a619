//! Sign-in cards. Only an account that a coach made has them, so no card opens anyone's messages.

use super::{accounts, passwords, people, properties};
use crate::db::{Connection, WriteTransaction, now, sql};
use crate::failure::Result;
use crate::limits::CARDS_OF_A_PUPIL;
use shashka_protocol::{Card, ClassId, PlayerId};

/// Three such groups give 59 bits.
const GROUP_LENGTH: usize = 4;

/// Makes a card for one pupil of the class, or for all. The latest few of a pupil's cards work, so
/// printing again spoils none.
pub async fn make(
    tx: &mut WriteTransaction,
    class: ClassId,
    only: Option<PlayerId>,
) -> Result<Vec<Card>> {
    let pupils = sql!(
        "SELECT id, name FROM players WHERE class = $1 AND card = 1 AND $2 IN (0, id) ORDER BY login",
        class.0,
        only.map_or(0, |it| it.0)
    );
    let mut cards = Vec::new();
    for (id, name) in pupils.all::<(i64, String)>(tx).await? {
        let oldest = sql!(
            "DELETE FROM cards WHERE player = $1 AND digest NOT IN
             (SELECT digest FROM cards WHERE player = $1 ORDER BY made_at DESC LIMIT $2)",
            id,
            CARDS_OF_A_PUPIL - 1
        );
        oldest.run(tx).await?;
        let code = [(); 3].map(|()| properties::random_letters(GROUP_LENGTH)).join("-");
        sql!("INSERT INTO cards VALUES ($1, $2, $3)", digest(&code), id, now()).run(tx).await?;
        cards.push(Card { player: people::player((id, name, 0)), code });
    }
    Ok(cards)
}

pub async fn cancel(tx: &mut WriteTransaction, pupil: PlayerId) -> Result<()> {
    sql!("DELETE FROM cards WHERE player = $1", pupil.0).run(tx).await?;
    accounts::end_sessions(tx, pupil, "").await
}

pub async fn owner(db: &mut Connection, typed: &str) -> Result<Option<PlayerId>> {
    Ok(sql!("SELECT player FROM cards WHERE digest = $1", digest(typed))
        .number(db)
        .await?
        .map(PlayerId))
}

/// A one-time code is stored in the same way.
pub fn digest(code: &str) -> String {
    passwords::digest(&properties::comparable(code))
}
