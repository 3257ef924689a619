//! The operator's commands. They go straight to the database, so no port offers them to anyone else.

mod lists;

use crate::certificate::Certificate;
use crate::club::accounts::{self, Ban};
use crate::club::names::{self, Name};
use crate::club::{classes, guestbook, pages, passwords, properties, roles, sign_in_codes};
use crate::db::{Connection, Database, Location, User, WriteTransaction, sql};
use crate::failure::{Failure, Result};
use crate::limits::{MINUTE, SIGN_IN_CODE_LIFE};
use clap::Subcommand;
use shashka_protocol::{ClassId, PlayerId, Refusal};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

/// A PLAYER is a name, or the id that these commands print.
#[derive(Subcommand)]
pub enum Command {
    /// List the reports on players
    Reports,
    /// Remove a report that has been dealt with
    CloseReport { number: i64 },
    /// List the guestbook
    Guestbook,
    /// Let every player read an entry in the guestbook
    Publish { number: i64 },
    /// Answer an entry in the guestbook
    Answer { number: i64, text: String },
    /// Remove an entry from the guestbook
    RemoveEntry { number: i64 },
    /// Show a player, given by name or by id
    Show {
        player: String,
        /// Save the player's photo as a new JPEG file
        #[arg(long, value_name = "FILE")]
        photo: Option<PathBuf>,
    },
    /// Shut a player out at once. A game in progress is lost
    Ban { player: String },
    /// Let a player in again
    Unban { player: String },
    /// Remove a player's photo
    RemovePhoto { player: String },
    /// Remove the words on a player's page
    RemoveAbout { player: String },
    /// Sign a player out everywhere, and print a new password
    ResetPassword { player: String },
    /// Print a one-time code for each player, which signs a device in for a day
    SignInCode {
        #[arg(required = true, value_name = "PLAYER")]
        players: Vec<String>,
    },
    /// Give a player another name, which is also the one to sign in by
    Rename { player: String, name: String },
    /// Let a registered player make classes and look after them in the app
    AddCoach { player: String },
    /// Take that away. The player's classes wait for another coach
    RemoveCoach { player: String },
    /// List the classes
    Classes,
    /// Hand a class over to a coach
    GiveClass { number: i64, player: String },
    /// Print the code that new players from outside the local network need
    ClubCode,
    /// Change the club's code, and print it. Players who have joined stay
    NewClubCode {
        /// [default: a random one]
        code: Option<String>,
    },
    /// Print the fingerprint of the server's own certificate
    Fingerprint,
}

pub async fn run(command: Command, place: &Location) -> io::Result<()> {
    let unopened = |error: &dyn ToString| {
        io::Error::other(format!("cannot open {place}: {}", error.to_string()))
    };
    if let Location::Sqlite(path) = place {
        path.metadata().map_err(|error| unopened(&error))?;
    }
    let db = Database::open(place, User::Operator, &Arc::default()).await;
    let db = db.map_err(|error| unopened(&error))?;
    let lines = carry_out(command, &db).await;
    db.close().await;
    lines.map_err(io::Error::other)?.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))
}

async fn carry_out(command: Command, db: &Database) -> Result<Vec<String>> {
    match command {
        Command::Reports => lists::reports(&mut *db.reader().await?).await,
        Command::Guestbook => lists::guestbook(&mut *db.reader().await?).await,
        Command::Classes => lists::classes(&mut *db.reader().await?).await,
        Command::Show { player, photo } => {
            let db = &mut *db.reader().await?;
            let player = find(db, &player).await?;
            lists::show(db, player, photo).await
        }
        Command::ResetPassword { player } => reset_password(db, &player).await,
        Command::SignInCode { players } => make_sign_in_codes(db, &players).await,
        command => {
            let mut tx = db.begin_write().await?;
            let line = match command {
                Command::ClubCode => properties::club_code(&mut tx).await?,
                Command::NewClubCode { code } => properties::set_club_code(&mut tx, code).await?,
                Command::Fingerprint => Certificate::own(&mut tx).await?.fingerprint,
                command => change(command, &mut tx).await.map(|()| "Done.".into())?,
            };
            tx.commit().await.map(|()| vec![line])
        }
    }
}

async fn change(command: Command, tx: &mut WriteTransaction) -> Result<()> {
    let (changed, kind) = match command {
        Command::CloseReport { number } => (guestbook::close_report(tx, number).await, "report"),
        Command::RemoveEntry { number } => (guestbook::remove(tx, number).await, "entry"),
        Command::Publish { number } => (guestbook::publish(tx, number).await, "entry"),
        Command::Rename { player, name } => return rename(tx, &player, &name).await,
        Command::Answer { number, text } => {
            let text =
                names::text(&text).map_err(|_| Failure::other("an answer has 1 to 500 letters"))?;
            (guestbook::answer(tx, number, &text).await, "entry")
        }
        Command::Ban { ref player } | Command::Unban { ref player } => {
            let player = find(tx, player).await?;
            return accounts::ban(
                tx,
                player,
                Ban::ByOperator,
                matches!(command, Command::Ban { .. }),
            )
            .await;
        }
        Command::RemovePhoto { player } => {
            let player = find(tx, &player).await?;
            return pages::set_photo(tx, player, None).await;
        }
        Command::RemoveAbout { player } => {
            let player = find(tx, &player).await?;
            return pages::set_about(tx, player, "").await;
        }
        Command::AddCoach { ref player } | Command::RemoveCoach { ref player } => {
            let player = find_with_password(tx, player).await?;
            return classes::set_coach(tx, player, matches!(command, Command::AddCoach { .. }))
                .await;
        }
        Command::GiveClass { number, player } => {
            let coach = find(tx, &player).await?;
            if !roles::of(tx, coach).await?.is_coach {
                return Err(Failure::other(format!("{player:?} is not a coach; see add-coach")));
            }
            (classes::give(tx, ClassId(number), Some(coach)).await, "class")
        }
        _ => return Ok(()),
    };
    changed.map_err(|failure| match failure {
        Failure::Refused(Refusal::NotFound) => {
            Failure::other(format!("there is no {kind} with that number"))
        }
        other => other,
    })
}

async fn rename(tx: &mut WriteTransaction, given: &str, name: &str) -> Result<()> {
    let name =
        Name::new(name).map_err(|_| Failure::other("a name has 3 to 24 letters or digits"))?;
    let player = find(tx, given).await?;
    // Otherwise the new name would be hidden at the next start, if it is one that players cannot choose.
    accounts::hide_forbidden_names(tx).await?;
    accounts::rename(tx, player, &name).await.map_err(|failure| match failure {
        Failure::Refused(Refusal::NameTaken) => {
            Failure::other("another player has that name, or one like it")
        }
        Failure::Refused(Refusal::RegisteredOnly) => Failure::other("a guest has no name"),
        other => other,
    })
}

/// An id is tried before a name, so that nobody can hide behind another's id as a name.
async fn find(db: &mut Connection, given: &str) -> Result<PlayerId> {
    let by_id = sql!("SELECT id FROM players WHERE id = $1", given.parse::<i64>().unwrap_or(0));
    let found = match (by_id.number(db).await?, Name::new(given)) {
        (None, Ok(name)) => accounts::named(db, &name).await?,
        (id, _) => id.map(PlayerId),
    };
    found.ok_or(Failure::other(format!("there is no player {given:?}")))
}

async fn find_with_password(db: &mut Connection, given: &str) -> Result<PlayerId> {
    let player = find(db, given).await?;
    match sql!("SELECT guest, card FROM players WHERE id = $1", player.0)
        .first::<(i64, i64)>(db)
        .await?
    {
        Some((0, 0)) => Ok(player),
        Some((0, _)) => Err(Failure::other("that pupil signs in with a card, and has no password")),
        _ => Err(Failure::other("a guest has no password")),
    }
}

/// One wrong name makes no code at all, so that the command can simply be run again.
async fn make_sign_in_codes(db: &Database, given: &[String]) -> Result<Vec<String>> {
    let mut tx = db.begin_write().await?;
    let mut players = Vec::new();
    for given in given {
        let player = find(&mut tx, given).await?;
        let row =
            sql!("SELECT name FROM players WHERE id = $1 AND guest = 0 AND banned = 0", player.0);
        let Some((name,)): Option<(String,)> = row.first(&mut tx).await? else {
            return Err(Failure::other(format!("{given:?} is a guest or is banned")));
        };
        if players.iter().all(|(listed, _)| *listed != player) {
            players.push((player, name));
        }
    }
    let mut lines = Vec::new();
    for (player, name) in players {
        lines.push(format!("{}  {name}", sign_in_codes::make(&mut tx, player).await?));
    }
    lines.push(format!("A code works once, within {} minutes.", SIGN_IN_CODE_LIFE / MINUTE));
    tx.commit().await.map(|()| lines)
}

async fn reset_password(db: &Database, given: &str) -> Result<Vec<String>> {
    let password = properties::random_letters(10);
    let (hash, mut tx) = (passwords::hash(&password)?, db.begin_write().await?);
    let player = find_with_password(&mut tx, given).await?;
    accounts::set_password(&mut tx, player, &hash, "").await?;
    passwords::forgive(&mut tx, player).await?;
    tx.commit().await.map(|()| vec![password])
}
