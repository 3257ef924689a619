//! Accounts and their sessions, from the first visit to the deletion.

use super::names::Name;
use super::passwords::{self, Claimant};
use super::{Club, Origin, games, offers, people, properties};
use crate::db::{Connection, WriteTransaction, new_id, now, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use crate::limits::{SESSIONS_OF_A_PLAYER, new_players};
use shashka_protocol::{Player, PlayerId, Refusal};
use std::net::IpAddr;

/// Check the club's code before anything else that a new player asks, so that a stranger learns no
/// name.
pub async fn require_code(club: &Club, from: Origin, typed: Option<&str>) -> Result<()> {
    if !club.settings.needs_code(from) {
        return Ok(());
    }
    let db = &mut *club.db.reader().await?;
    require(properties::is_club_code(db, typed.unwrap_or_default()).await?, Refusal::ClubCode)
}

/// Returns the token of a new session, as `register` and `log_in` do.
pub async fn admit_guest(club: &Club, from: IpAddr) -> Result<String> {
    require(club.settings.policy.guests, Refusal::RegisteredOnly)?;
    club.spend_shared(new_players(club.settings.per_address), from).await?;
    let (id, number) = (new_id(), rand::random_range(1000..10_000).to_string());
    let mut tx = club.db.begin_write().await?;
    sql!(
        "INSERT INTO players (id, name, guest, came_at) VALUES ($1, $2, 1, $3)",
        id,
        number,
        now()
    )
    .run(&mut tx)
    .await?;
    open_session(tx, PlayerId(id), None).await
}

pub async fn register(
    club: &Club,
    name: &str,
    password: String,
    from: IpAddr,
    device: Option<&str>,
) -> Result<String> {
    // The name is checked before the quota is spent, so that one child's typing costs the class
    // nothing.
    let name = &Name::new(name)?;
    require(name.is_allowed(), Refusal::BadName)?;
    require_free(&mut *club.db.reader().await?, name, None).await?;
    passwords::require_strong(&password, name.as_str())?;
    club.spend_shared(new_players(club.settings.per_address), from).await?;

    let hash = club.run_blocking(move || passwords::hash(&password)).await??;
    let mut tx = club.db.begin_write().await?;
    let player = add(&mut tx, name, Some(hash)).await?;
    passwords::remember_device(&mut tx, player, device).await?;
    open_session(tx, player, None).await
}

/// An account with no password is a pupil's, and signs in with a card.
pub async fn add(tx: &mut WriteTransaction, name: &Name, hash: Option<String>) -> Result<PlayerId> {
    require_free(tx, name, None).await?;
    let player = PlayerId(new_id());
    let added = sql!(
        "INSERT INTO players (id, name, guest, login, card, password, came_at)
         VALUES ($1, $2, 0, $3, $4, NULLIF($5, ''), $6)",
        player.0,
        name.as_str(),
        name.login(),
        i64::from(hash.is_none()),
        hash.unwrap_or_default(),
        now()
    );
    added.run(tx).await?;
    add_looks(tx, player, name).await.map(|()| player)
}

async fn add_looks(tx: &mut WriteTransaction, player: PlayerId, name: &Name) -> Result<()> {
    for look in name.looks() {
        sql!("INSERT INTO looks VALUES ($1, $2)", look, player.0).run(tx).await?;
    }
    Ok(())
}

/// Refuses the name if anyone but `owner` has it, or has one that looks like it.
async fn require_free(db: &mut Connection, name: &Name, owner: Option<PlayerId>) -> Result<()> {
    for look in name.looks() {
        let session_owner =
            sql!("SELECT player FROM looks WHERE look = $1", look).number(db).await?;
        require(
            session_owner.is_none() || session_owner.map(PlayerId) == owner,
            Refusal::NameTaken,
        )?;
    }
    require(named(db, name).await?.is_none_or(|it| Some(it) == owner), Refusal::NameTaken)
}

/// The player signs in by the new name from then on.
pub async fn rename(tx: &mut WriteTransaction, player: PlayerId, name: &Name) -> Result<()> {
    require_free(tx, name, Some(player)).await?;
    let renamed = sql!(
        "UPDATE players SET name = $2, login = $3 WHERE id = $1 AND guest = 0",
        player.0,
        name.as_str(),
        name.login()
    );
    require(renamed.run(tx).await?, Refusal::RegisteredOnly)?;
    sql!("DELETE FROM looks WHERE player = $1", player.0).run(tx).await?;
    add_looks(tx, player, name).await?;
    tx.notify(player, Notice::Me);
    tell_contacts(tx, player).await?;
    // The opponent in a game in progress sees the new name at once.
    match games::live(tx, player).await? {
        Some(game_state) => games::store(tx, game_state).await.map(drop),
        None => Ok(()),
    }
}

/// Once for each database, hides the forbidden names that were registered before there were any.
/// Their owners still sign in by them.
pub async fn hide_forbidden_names(tx: &mut WriteTransaction) -> Result<()> {
    const DONE: &str = "names checked";
    if properties::get(tx, DONE).await?.is_some() {
        return Ok(());
    }
    let all: Vec<(i64, String)> =
        sql!("SELECT id, name FROM players WHERE guest = 0").all(tx).await?;
    for (id, _) in all.iter().filter(|(_, name)| Name::new(name).is_ok_and(|it| !it.is_allowed())) {
        let shown = format!("Player {}", 1000 + id % 9000);
        sql!("UPDATE players SET name = $2 WHERE id = $1", id, &shown).run(tx).await?;
        tracing::warn!(player = id, shown, "a name is no longer allowed; see the rename command");
    }
    properties::set(tx, DONE, "yes").await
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
        passwords::check(club, player, password, Claimant::Visitor { address, device }).await?;
    let mut tx = club.db.begin_write().await?;
    proof.redeem(&mut tx).await?;
    passwords::remember_device(&mut tx, player, device).await?;
    open_session(tx, player, None).await
}

/// A session with an end is a temporary one.
pub async fn open_session(
    mut tx: WriteTransaction,
    player: PlayerId,
    ends_at: Option<i64>,
) -> Result<String> {
    let token = passwords::new_token();
    let oldest = sql!(
        "DELETE FROM sessions WHERE player = $1 AND digest NOT IN
         (SELECT digest FROM sessions WHERE player = $1 ORDER BY used_at DESC LIMIT $2)",
        player.0,
        SESSIONS_OF_A_PLAYER - 1
    );
    if oldest.run(&mut tx).await? {
        tx.notify(player, Notice::Session);
    }
    let digest = passwords::digest(&token);
    sql!("INSERT INTO sessions VALUES ($1, $2, $3, $4)", digest, player.0, now(), ends_at)
        .run(&mut tx)
        .await?;
    tx.commit().await.map(|()| token)
}

pub async fn named(db: &mut Connection, name: &Name) -> Result<Option<PlayerId>> {
    Ok(sql!("SELECT id FROM players WHERE login = $1", name.login())
        .number(db)
        .await?
        .map(PlayerId))
}

/// Returns the player whose session this is, if the session is still valid.
pub async fn session_owner(db: &mut Connection, digest: &str) -> Result<Player> {
    let found = sql!(
        "SELECT id, name, guest, banned FROM sessions JOIN players ON id = player
         WHERE digest = $1 AND (ends_at IS NULL OR ends_at > $2)",
        digest,
        now()
    );
    let (id, name, guest, banned): (_, _, _, i64) =
        found.first(db).await?.ok_or(Refusal::BadToken)?;
    require(banned == 0, Refusal::Banned)?;
    Ok(people::player((id, name, guest)))
}

/// Returns the time at which a temporary session ends, and `None` for any other.
pub async fn session_end(db: &mut Connection, digest: &str) -> Result<Option<i64>> {
    sql!("SELECT ends_at FROM sessions WHERE digest = $1", digest).number(db).await
}

pub async fn sign_out(club: &Club, me: &Player, digest: &str, everywhere: bool) -> Result<()> {
    let mut tx = club.db.begin_write().await?;
    if me.guest {
        // A guest who has signed out could never sign in again.
        delete(&mut tx, me.id).await?;
    } else if everywhere {
        end_sessions(&mut tx, me.id, "").await?;
    } else {
        sql!("DELETE FROM sessions WHERE digest = $1", digest).run(&mut tx).await?;
        tx.notify(me.id, Notice::Session);
    }
    tx.commit().await
}

/// Ends every session but the one with the digest `kept`, and any unused one-time code.
pub async fn set_password(
    tx: &mut WriteTransaction,
    player: PlayerId,
    hash: &str,
    kept: &str,
) -> Result<()> {
    sql!("UPDATE players SET password = $2 WHERE id = $1", player.0, hash).run(tx).await?;
    end_sessions(tx, player, kept).await
}

pub async fn end_sessions(tx: &mut WriteTransaction, player: PlayerId, kept: &str) -> Result<()> {
    sql!("DELETE FROM sessions WHERE player = $1 AND digest <> $2", player.0, kept).run(tx).await?;
    sql!("DELETE FROM sign_in_codes WHERE player = $1", player.0).run(tx).await?;
    tx.notify(player, Notice::Session);
    Ok(())
}

pub async fn delete(tx: &mut WriteTransaction, player: PlayerId) -> Result<()> {
    show_out(tx, player).await?;
    sql!("DELETE FROM players WHERE id = $1", player.0).run(tx).await.map(drop)
}

/// The numbers are stored.
#[derive(Clone, Copy)]
pub enum Ban {
    ByOperator = 1,
    ByCoach = 2,
}

/// A coach cannot change the operator's ban.
pub async fn ban(tx: &mut WriteTransaction, player: PlayerId, ban: Ban, on: bool) -> Result<()> {
    let changed = sql!(
        "UPDATE players SET banned = $2 WHERE id = $1 AND (banned <> 1 OR $3 = 1)",
        player.0,
        if on { ban as i64 } else { 0 },
        ban as i64
    );
    require(changed.run(tx).await?, Refusal::SwitchedOff)?;
    if on { show_out(tx, player).await } else { Ok(()) }
}

async fn show_out(tx: &mut WriteTransaction, player: PlayerId) -> Result<()> {
    tx.notify(player, Notice::Session);
    offers::withdraw_all(tx, player).await?;
    games::forfeit(tx, player).await?;
    tell_contacts(tx, player).await
}

async fn tell_contacts(tx: &mut WriteTransaction, player: PlayerId) -> Result<()> {
    let bonded = sql!(
        "SELECT other FROM bonds WHERE player = $1 AND kind = 'friend'
         UNION SELECT player FROM bonds WHERE other = $1",
        player.0
    );
    for other in bonded.numbers(tx).await? {
        tx.notify(PlayerId(other), Notice::Contacts);
    }
    Ok(())
}
