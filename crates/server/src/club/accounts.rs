//! Accounts and their sessions, from the first visit to the deletion.

use super::names::Name;
use super::{Club, games, offers, passwords, people, refund};
use crate::db::{Connection, Turn, new_id, now, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use crate::limits::{SESSIONS_OF_A_PLAYER, guesses, new_players};
use shashka_protocol::{Player, PlayerId, Refusal};
use std::net::IpAddr;

/// These three give the token of a new session.
pub async fn admit_guest(club: &Club, from: IpAddr) -> Result<String> {
    require(club.settings.policy.guests, Refusal::RegisteredOnly)?;
    club.spend(new_players(club.settings.per_address), from).await?;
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

pub async fn register(club: &Club, name: &str, password: String, from: IpAddr) -> Result<String> {
    // A child's slips cost the rest of the class nothing.
    let name = &Name::new(name)?;
    passwords::normal(&password).ok_or(Refusal::BadPassword)?;
    require_free(&mut *club.db.reader().await?, name).await?;
    club.spend(new_players(club.settings.per_address), from).await?;

    let (id, hash) = (new_id(), club.toil(move || passwords::hash(&password)).await??);
    let mut turn = club.db.turn().await?;
    require_free(&mut turn, name).await?;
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
    for look in name.looks() {
        sql!("INSERT INTO looks VALUES ($1, $2)", look, id).run(&mut turn).await?;
    }
    open_session(turn, PlayerId(id)).await
}

async fn require_free(db: &mut Connection, name: &Name) -> Result<()> {
    for look in name.looks() {
        let owners = sql!("SELECT 1 FROM looks WHERE look = $1", look).count(db).await?;
        require(owners == 0, Refusal::NameTaken)?;
    }
    require(named(db, name).await?.is_none(), Refusal::NameTaken)
}

pub async fn log_in(club: &Club, name: &str, password: &str, from: IpAddr) -> Result<String> {
    let name = Name::new(name).map_err(|_| Refusal::WrongPassword)?;
    let player = named(&mut *club.db.reader().await?, &name).await?;
    let player = player.ok_or(Refusal::WrongPassword)?;
    let proof = passwords::check(club, player, password, Some(from)).await?;
    let mut turn = club.db.turn().await?;
    proof.redeem(&mut turn).await?;
    refund(&mut turn, guesses(club.settings.per_address), from).await?;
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
