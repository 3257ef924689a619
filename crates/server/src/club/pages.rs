//! A player's own page, and what others see of it.

use super::{Club, audience, games, people, ratings, roles};
use crate::db::{Connection, WriteTransaction, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use crate::limits::{PHOTO_PIXEL_BYTES, PHOTOS};
use shashka_protocol::{Bond, Me, Page, Photo, Player, PlayerId, Refusal, limits};
use std::io::Cursor;

pub async fn own(club: &Club, player: &Player, temporary: bool) -> Result<Me> {
    let db = &mut *club.db.reader().await?;
    let (about, blocks) = details(db, player.id).await?;
    let photo = if club.settings.policy.photos { photo(db, player.id).await? } else { None };
    // The name is read again, because the operator may have changed it.
    let stored = sql!("SELECT name FROM players WHERE id = $1", player.id.0).first(db).await?;
    let name = stored.map_or(player.name.clone(), |(name,)| name);
    let own = roles::of(db, player.id).await?;
    Ok(Me {
        player: Player { name, ..*player },
        about,
        photo,
        blocks_invitations: blocks != 0,
        temporary,
        coach: own.is_coach,
        card: own.has_card,
        classes: roles::classes_of(db, player.id).await?,
    })
}

pub async fn of_other(club: &Club, me: PlayerId, them: PlayerId) -> Result<Page> {
    let db = &mut *club.db.reader().await?;
    let other = people::other(db, me, them).await?;
    let is_friend = other.bond() == Bond::Friend;
    let shows_photo = club.settings.policy.photos && is_friend;
    let is_close = is_friend || people::are_of_one_class(db, me, them).await?;
    let game = games::live_id(db, them).await?.filter(|_| is_close);
    Ok(Page {
        game: audience::if_watchable(db, me, game).await?,
        about: if is_friend { details(db, them).await?.0 } else { String::new() },
        photo: if shows_photo { photo(db, them).await? } else { None },
        ratings: ratings::of_player(db, them).await?,
        contact: other.contact(),
    })
}

async fn details(db: &mut Connection, player: PlayerId) -> Result<(String, i64)> {
    let row = sql!("SELECT about, blocks_invitations FROM players WHERE id = $1", player.0);
    Ok(row.first(db).await?.unwrap_or_default())
}

pub async fn photo(db: &mut Connection, player: PlayerId) -> Result<Option<Photo>> {
    let row = sql!("SELECT jpeg FROM photos WHERE player = $1", player.0).first(db).await?;
    Ok(row.map(|(jpeg,)| Photo(jpeg)))
}

pub async fn set_about(tx: &mut WriteTransaction, player: PlayerId, text: &str) -> Result<()> {
    sql!("UPDATE players SET about = $2 WHERE id = $1", player.0, text).run(tx).await?;
    tx.notify(player, Notice::Me);
    Ok(())
}

/// Nothing of the file that was sent is kept but its pixels.
pub async fn remake_photo(club: &Club, player: PlayerId, Photo(sent): Photo) -> Result<Photo> {
    require(club.settings.policy.photos, Refusal::SwitchedOff)?;
    require(sent.len() <= limits::PHOTO_BYTES, Refusal::BadPhoto)?;
    club.spend(PHOTOS, player.0).await?;
    let made =
        club.run_blocking(move || Photo::remake(Cursor::new(sent), PHOTO_PIXEL_BYTES)).await?;
    Ok(made.ok_or(Refusal::BadPhoto)?)
}

pub async fn set_photo(
    tx: &mut WriteTransaction,
    player: PlayerId,
    photo: Option<Photo>,
) -> Result<()> {
    sql!("DELETE FROM photos WHERE player = $1", player.0).run(tx).await?;
    if let Some(Photo(jpeg)) = photo {
        sql!("INSERT INTO photos VALUES ($1, $2)", player.0, jpeg).run(tx).await?;
    }
    tx.notify(player, Notice::Me);
    Ok(())
}

pub async fn block_invitations(
    tx: &mut WriteTransaction,
    player: PlayerId,
    on: bool,
) -> Result<()> {
    sql!("UPDATE players SET blocks_invitations = $2 WHERE id = $1", player.0, i64::from(on))
        .run(tx)
        .await?;
    if on {
        super::offers::withdraw_those_to(tx, player).await?;
    }
    tx.notify(player, Notice::Me);
    Ok(())
}
