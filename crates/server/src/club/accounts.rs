//! Accounts and their sessions, from the first visit to the deletion.

use super::names::Name;
use super::passwords::{self, Trier};
use super::{Club, Origin, games, offers, people, properties};
use crate::db::{Connection, Turn, new_id, now, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use crate::limits::{SESSIONS_OF_A_PLAYER, new_players};
use shashka_protocol::{Player, PlayerId, Refusal};
use std::net::IpAddr;

/// Comes before anything else that a new player asks, so that a stranger learns no name.
pub async fn require_code(club: &Club, from: Origin, typed: Option<&str>) -> Result<()> {
    if !club.settings.needs_code(from) {
        return Ok(());
    }
    let db = &mut *club.db.reader().await?;
    require(properties::is_club_code(db, typed.unwrap_or_default()).await?, Refusal::ClubCode)
}

/// These three give the token of a new session.
pub async fn admit_guest(club: &Club, from: IpAddr) -> Result<String> {
    require(club.settings.policy.guests, Refusal::RegisteredOnly)?;
    club.spend_shared(new_players(club.settings.per_address), from).await?;
    let (id, number) = (new_id(), rand::random_range(1000..10_000).to_string());
    let mut turn = club.db.turn().await?;
    sql!(
        "INSERT INTO players (id, name, guest, came_at) VALUES ($1, $2, 1, $3)",
        id,
        number,
        now()
    )
    .run(&mut turn)
    .await?;
    open_session(turn, PlayerId(id)).await
}

pub async fn register(
    club: &Club,
    name: &str,
    password: String,
    from: IpAddr,
    device: Option<&str>,
) -> Result<String> {
    // A child's slips cost the rest of the class nothing.
    let name = &Name::new(name)?;
    require(name.is_allowed(), Refusal::BadName)?;
    require_free(&mut *club.db.reader().await?, name, None).await?;
    passwords::require_strong(&password, name.as_str())?;
    club.spend_shared(new_players(club.settings.per_address), from).await?;

    let (id, hash) = (new_id(), club.toil(move || passwords::hash(&password)).await??);
    let mut turn = club.db.turn().await?;
    require_free(&mut turn, name, None).await?;
    let added = sql!(
        "INSERT INTO players (id, name, guest, login, password, came_at)
         VALUES ($1, $2, 0, $3, $4, $5)",
        id,
        name.as_str(),
        name.login(),
        hash,
        now()
    );
    added.run(&mut turn).await?;
    add_looks(&mut turn, PlayerId(id), name).await?;
    passwords::remember_device(&mut turn, PlayerId(id), device).await?;
    open_session(turn, PlayerId(id)).await
}

async fn add_looks(turn: &mut Turn, player: PlayerId, name: &Name) -> Result<()> {
    for look in name.looks() {
        sql!("INSERT INTO looks VALUES ($1, $2)", look, player.0).run(turn).await?;
    }
    Ok(())
}

/// That nobody but `owner` has the name, or one that looks like it.
async fn require_free(db: &mut Connection, name: &Name, owner: Option<PlayerId>) -> Result<()> {
    for look in name.looks() {
        let holder = sql!("SELECT player FROM looks WHERE look = $1", look).number(db).await?;
        require(holder.is_none() || holder.map(PlayerId) == owner, Refusal::NameTaken)?;
    }
    require(named(db, name).await?.is_none_or(|it| Some(it) == owner), Refusal::NameTaken)
}

/// The player signs in by the new name from then on.
pub async fn rename(turn: &mut Turn, player: PlayerId, name: &Name) -> Result<()> {
    require_free(turn, name, Some(player)).await?;
    let renamed = sql!(
        "UPDATE players SET name = $2, login = $3 WHERE id = $1 AND guest = 0",
        player.0,
        name.as_str(),
        name.login()
    );
    require(renamed.run(turn).await?, Refusal::RegisteredOnly)?;
    sql!("DELETE FROM looks WHERE player = $1", player.0).run(turn).await?;
    add_looks(turn, player, name).await?;
    turn.tell(player, Notice::Me);
    tell_contacts(turn, player).await?;
    // The opponent in a game that is on sees the new name at once.
    match games::live(turn, player).await? {
        Some(table) => games::store(turn, table).await.map(drop),
        None => Ok(()),
    }
}

/// Once for each database, hides the forbidden names that were registered before there were any.
/// Their owners still sign in by them.
pub async fn hide_forbidden_names(turn: &mut Turn) -> Result<()> {
    const DONE: &str = "names checked";
    if properties::get(turn, DONE).await?.is_some() {
        return Ok(());
    }
    let all: Vec<(i64, String)> =
        sql!("SELECT id, name FROM players WHERE guest = 0").all(turn).await?;
    for (id, _) in all.iter().filter(|(_, name)| Name::new(name).is_ok_and(|it| !it.is_allowed())) {
        let shown = format!("Player {}", 1000 + id % 9000);
        sql!("UPDATE players SET name = $2 WHERE id = $1", id, &shown).run(turn).await?;
        tracing::warn!(player = id, shown, "a name is no longer allowed; see the rename command");
    }
    properties::set(turn, DONE, "yes").await
}

pub async fn log_in(
    club: &Club,
    name: &str,
    password: &str,
    address: IpAddr,
    device: Option<&str>,
) -> Result<String> {
    let name = Name::new(name).map_err(|_| Refusal::WrongPassword)?;
    let player = named(&mut *club.db.reader().await?, &name).await?;
    let player = player.ok_or(Refusal::WrongPassword)?;
    let proof =
        passwords::check(club, player, password, Trier::Visitor { address, device }).await?;
    let mut turn = club.db.turn().await?;
    proof.redeem(&mut turn).await?;
    passwords::remember_device(&mut turn, player, device).await?;
    open_session(turn, player).await
}

async fn open_session(mut turn: Turn, player: PlayerId) -> Result<String> {
    let token = passwords::new_token();
    let oldest = sql!(
        "DELETE FROM sessions WHERE player = $1 AND digest NOT IN
         (SELECT digest FROM sessions WHERE player = $1 ORDER BY used_at DESC LIMIT $2)",
        player.0,
        SESSIONS_OF_A_PLAYER - 1
    );
    if oldest.run(&mut turn).await? {
        turn.tell(player, Notice::Session);
    }
    sql!("INSERT INTO sessions VALUES ($1, $2, $3)", passwords::digest(&token), player.0, now())
        .run(&mut turn)
        .await?;
    turn.commit().await.map(|()| token)
}

pub async fn named(db: &mut Connection, name: &Name) -> Result<Option<PlayerId>> {
    Ok(sql!("SELECT id FROM players WHERE login = $1", name.login())
        .number(db)
        .await?
        .map(PlayerId))
}

/// Whose session it is, if it is still good.
pub async fn holder(db: &mut Connection, digest: &str) -> Result<Player> {
    let found = sql!(
        "SELECT id, name, guest, banned FROM sessions JOIN players ON id = player WHERE digest = $1",
        digest
    );
    let (id, name, guest, banned): (_, _, _, i64) =
        found.first(db).await?.ok_or(Refusal::BadToken)?;
    require(banned == 0, Refusal::Banned)?;
    Ok(people::player((id, name, guest)))
}

pub async fn sign_out(club: &Club, me: &Player, digest: &str, everywhere: bool) -> Result<()> {
    let mut turn = club.db.turn().await?;
    if me.guest {
        // Nothing could lead back to it.
        delete(&mut turn, me.id).await?;
    } else if everywhere {
        end_sessions(&mut turn, me.id, "").await?;
    } else {
        sql!("DELETE FROM sessions WHERE digest = $1", digest).run(&mut turn).await?;
        turn.tell(me.id, Notice::Session);
    }
    turn.commit().await
}

/// Ends every session but the one with the digest `kept`.
pub async fn set_password(turn: &mut Turn, player: PlayerId, hash: &str, kept: &str) -> Result<()> {
    sql!("UPDATE players SET password = $2 WHERE id = $1", player.0, hash).run(turn).await?;
    end_sessions(turn, player, kept).await
}

async fn end_sessions(turn: &mut Turn, player: PlayerId, kept: &str) -> Result<()> {
    sql!("DELETE FROM sessions WHERE player = $1 AND digest <> $2", player.0, kept)
        .run(turn)
        .await?;
    turn.tell(player, Notice::Session);
    Ok(())
}

pub async fn delete(turn: &mut Turn, player: PlayerId) -> Result<()> {
    show_out(turn, player).await?;
    sql!("DELETE FROM players WHERE id = $1", player.0).run(turn).await.map(drop)
}

pub async fn ban(turn: &mut Turn, player: PlayerId, on: bool) -> Result<()> {
    if on {
        show_out(turn, player).await?;
    }
    sql!("UPDATE players SET banned = $2 WHERE id = $1", player.0, i64::from(on)).run(turn).await?;
    Ok(())
}

async fn show_out(turn: &mut Turn, player: PlayerId) -> Result<()> {
    turn.tell(player, Notice::Session);
    offers::withdraw_all(turn, player).await?;
    games::forfeit(turn, player).await?;
    tell_contacts(turn, player).await
}

async fn tell_contacts(turn: &mut Turn, player: PlayerId) -> Result<()> {
    let bonded = sql!(
        "SELECT other FROM bonds WHERE player = $1 AND kind = 'friend'
         UNION SELECT player FROM bonds WHERE other = $1",
        player.0
    );
    for other in bonded.numbers(turn).await? {
        turn.tell(PlayerId(other), Notice::Contacts);
    }
    Ok(())
}
