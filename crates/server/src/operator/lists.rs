//! What the operator's commands print about players, reports, the guestbook and classes.

use crate::club::pages;
use crate::db::{Connection, sql};
use crate::failure::{Failure, Result};
use shashka_protocol::PlayerId;
use std::io::Write;
use std::path::PathBuf;

async fn describe(db: &mut Connection, id: i64) -> Result<String> {
    describe_as_reported(db, id, "").await
}

/// Also gives the name that the player had when reported, if it has changed since.
async fn describe_as_reported(db: &mut Connection, id: i64, then: &str) -> Result<String> {
    let row = sql!("SELECT name, guest, banned FROM players WHERE id = $1", id);
    let Some((name, guest, banned)): Option<(String, i64, i64)> = row.first(db).await? else {
        return Ok(if then.is_empty() {
            "a deleted account".into()
        } else {
            format!("{then} (a deleted account)")
        });
    };
    let (guest, banned) =
        (if guest == 0 { "" } else { "guest " }, if banned == 0 { "" } else { ", banned" });
    let renamed = if then.is_empty() || then == name {
        String::new()
    } else {
        format!(", then called {then}")
    };
    Ok(format!("{guest}{name} (id {id}{banned}{renamed})"))
}

fn date(millis: i64) -> String {
    let time = chrono::DateTime::from_timestamp_millis(millis).unwrap_or_default();
    time.format("%F %R UTC").to_string()
}

/// Players' text was made one plain line when it was stored, so it cannot steer a terminal.
pub async fn reports(db: &mut Connection) -> Result<Vec<String>> {
    let all = sql!(
        "SELECT id, reporter, accused, written_at, words, reporter_name, accused_name
         FROM reports ORDER BY id"
    );
    let mut lines = Vec::new();
    let all: Vec<(i64, _, _, _, String, String, String)> = all.all(db).await?;
    for (number, by, accused, at, text, by_name, accused_name) in all {
        let by = describe_as_reported(db, by, &by_name).await?;
        let accused = describe_as_reported(db, accused, &accused_name).await?;
        lines.push(format!("{number}. {}: {by} reports {accused}\n   {text}", date(at)));
    }
    Ok(if lines.is_empty() { vec!["There are no reports.".into()] } else { lines })
}

pub async fn guestbook(db: &mut Connection) -> Result<Vec<String>> {
    let all =
        sql!("SELECT id, player, written_at, words, answer, published FROM guestbook ORDER BY id");
    let mut lines = Vec::new();
    let all: Vec<(i64, _, _, String, Option<String>, i64)> = all.all(db).await?;
    for (number, by, at, text, answer, published) in all {
        let (by, state) =
            (describe(db, by).await?, if published == 0 { ", not published" } else { "" });
        lines.push(format!("{number}. {}: {by}{state}\n   {text}", date(at)));
        lines.extend(answer.map(|answer| format!("Answer: {answer}")));
    }
    Ok(if lines.is_empty() { vec!["The guestbook is empty.".into()] } else { lines })
}

pub async fn show(
    db: &mut Connection,
    player: PlayerId,
    file: Option<PathBuf>,
) -> Result<Vec<String>> {
    let row = sql!("SELECT about, came_at FROM players WHERE id = $1", player.0);
    let (about, came): (String, i64) = row.first(db).await?.unwrap_or_default();
    let photo = pages::photo(db, player).await?;
    if let Some((path, photo)) = file.zip(photo.as_ref()) {
        std::fs::File::create_new(&path)
            .and_then(|mut file| file.write_all(&photo.0))
            .map_err(|error| Failure::other(format!("cannot write {}: {error}", path.display())))?;
    }
    Ok(vec![
        describe(db, player.0).await?,
        format!("Last came: {}", date(came)),
        format!("About: {about}"),
        format!("Photo: {}", if photo.is_some() { "yes" } else { "none" }),
    ])
}

pub async fn classes(db: &mut Connection) -> Result<Vec<String>> {
    let all = sql!(
        "SELECT id, name, coach, (SELECT COUNT(*) FROM players WHERE class = c.id) FROM classes c ORDER BY made_at"
    );
    let mut lines = Vec::new();
    for (number, name, coach, pupils) in all.all::<(i64, String, Option<i64>, i64)>(db).await? {
        let coach = match coach {
            Some(coach) => describe(db, coach).await?,
            None => "none".into(),
        };
        lines.push(format!("{number}. {name}\n   Coach: {coach}. Pupils: {pupils}"));
    }
    Ok(if lines.is_empty() { vec!["There are no classes.".into()] } else { lines })
}
