//! The reports about a class's pupils, and their entries in the guestbook, from their time in it.

use super::people;
use crate::db::{Connection, sql};
use crate::failure::Result;
use crate::limits::SECOND;
use shashka_protocol::{ClassId, Entry, NumberedEntry, Refusal, Report, limits};

pub async fn reports(db: &mut Connection, class: ClassId) -> Result<Vec<Report>> {
    let oldest = sql!(
        "SELECT r.id, r.reporter_name, p.name, r.words FROM reports r JOIN players p ON p.id = r.accused
         WHERE p.class = $1 AND r.class = p.class ORDER BY r.id LIMIT $2",
        class.0,
        limits::ROWS as i64
    );
    let report = |(number, by, about, text)| Report { number, by, about, text };
    Ok(oldest.all(db).await?.into_iter().map(report).collect())
}

pub async fn entries(db: &mut Connection, class: ClassId) -> Result<Vec<NumberedEntry>> {
    let latest = sql!(
        "SELECT g.id, p.id, p.name, g.written_at, g.words, g.answer, g.published
         FROM guestbook g JOIN players p ON p.id = g.player
         WHERE p.class = $1 AND g.class = p.class ORDER BY g.id DESC LIMIT $2",
        class.0,
        limits::ROWS as i64
    );
    let entry = |(number, id, name, at, text, answer, published): (_, _, _, i64, _, _, i64)| {
        let by = people::player((id, name, 0));
        NumberedEntry {
            number,
            entry: Entry { by, at: at / SECOND, text, answer, waiting: published == 0 },
        }
    };
    Ok(latest.all(db).await?.into_iter().map(entry).collect())
}

pub async fn class_of_report(db: &mut Connection, number: i64) -> Result<ClassId> {
    let class = sql!(
        "SELECT p.class FROM reports r JOIN players p ON p.id = r.accused
         WHERE r.id = $1 AND r.class = p.class",
        number
    );
    Ok(ClassId(class.number(db).await?.ok_or(Refusal::NotFound)?))
}

pub async fn class_of_entry(db: &mut Connection, number: i64) -> Result<ClassId> {
    let class = sql!(
        "SELECT p.class FROM guestbook g JOIN players p ON p.id = g.player
         WHERE g.id = $1 AND g.class = p.class",
        number
    );
    Ok(ClassId(class.number(db).await?.ok_or(Refusal::NotFound)?))
}
