//! A class's homework, and the marks that pupils' apps report.

use super::{names, roles};
use crate::db::{Connection, WriteTransaction, new_id, now, sql};
use crate::failure::{Result, require};
use crate::hub::Notice;
use shashka_protocol::limits::{HOMEWORK_OF_A_CLASS, TASKS_OF_A_HOMEWORK};
use shashka_protocol::{
    ClassId, Exercise, Homework, HomeworkId, Mark, PlayerId, Refusal, Task, Work,
};

/// These are in bytes, and keep a class within the limit of one event.
const LONGEST_ID: usize = 40;
const LONGEST_EXERCISE: usize = 1000;

/// The apps check the exercises, so the server need not list the moves of a crowded position.
pub async fn assign(
    tx: &mut WriteTransaction,
    class: ClassId,
    title: &str,
    tasks: &[Task],
) -> Result<()> {
    let is_plain =
        |text: &str| text.bytes().all(|it| it.is_ascii_alphanumeric() || b"-:, ".contains(&it));
    let is_id = |text: &str| is_plain(text) && (1..=LONGEST_ID).contains(&text.len());
    let is_exercise = |Exercise { variant, fen, moves }: &Exercise| {
        is_id(variant)
            && is_plain(fen)
            && is_plain(moves)
            && fen.len() + moves.len() <= LONGEST_EXERCISE
    };
    let is_sound =
        |task: &Task| is_id(&task.lesson) && task.exercise.as_ref().is_none_or(is_exercise);
    require(
        (1..=TASKS_OF_A_HOMEWORK).contains(&tasks.len()) && tasks.iter().all(is_sound),
        Refusal::BadText,
    )?;
    let assigned =
        sql!("SELECT COUNT(*) FROM homework WHERE class = $1", class.0).count(tx).await?;
    require(assigned < HOMEWORK_OF_A_CLASS as i64, Refusal::Full)?;
    let (title, tasks) = (names::title(title)?, serde_json::to_string(tasks)?);
    sql!(
        "INSERT INTO homework VALUES ($1, $2, $3, $4, $5)",
        new_id(),
        class.0,
        title,
        tasks,
        now()
    )
    .run(tx)
    .await?;
    roles::tell_class(tx, class).await
}

pub async fn remove(tx: &mut WriteTransaction, id: HomeworkId) -> Result<()> {
    let class = class_of(tx, id).await?;
    sql!("DELETE FROM homework WHERE id = $1", id.0).run(tx).await?;
    roles::tell_class(tx, class).await
}

pub async fn class_of(db: &mut Connection, id: HomeworkId) -> Result<ClassId> {
    let class = sql!("SELECT class FROM homework WHERE id = $1", id.0).number(db).await?;
    Ok(ClassId(class.ok_or(Refusal::NotFound)?))
}

pub async fn of_class(db: &mut Connection, class: ClassId) -> Result<Vec<Homework>> {
    let all = sql!(
        "SELECT id, title, tasks FROM homework WHERE class = $1 ORDER BY made_at DESC, id",
        class.0
    );
    let homework = |(id, title, tasks): (i64, String, String)| {
        Ok(Homework { id: HomeworkId(id), title, tasks: serde_json::from_str(&tasks)? })
    };
    all.all(db).await?.into_iter().map(homework).collect()
}

/// The work of one pupil of the class, or of all.
pub async fn work(
    db: &mut Connection,
    class: ClassId,
    only: Option<PlayerId>,
) -> Result<Vec<(PlayerId, Work)>> {
    let all = sql!(
        "SELECT player, homework, marks FROM marks JOIN homework h ON h.id = homework
         WHERE class = $1 AND $2 IN (0, player) ORDER BY made_at DESC, id",
        class.0,
        only.map_or(0, |it| it.0)
    );
    let work = |(player, id, marks): (i64, i64, String)| {
        Ok((
            PlayerId(player),
            Work { homework: HomeworkId(id), marks: serde_json::from_str(&marks)? },
        ))
    };
    all.all(db).await?.into_iter().map(work).collect()
}

pub async fn report(
    tx: &mut WriteTransaction,
    me: PlayerId,
    Work { homework, marks }: Work,
) -> Result<()> {
    let class = roles::of(tx, me).await?.class.ok_or(Refusal::NotFound)?;
    let row = sql!(
        "SELECT tasks, COALESCE(marks, '[]') FROM homework h LEFT JOIN marks ON homework = h.id AND player = $3
         WHERE h.id = $1 AND class = $2",
        homework.0,
        class.0,
        me.0
    );
    let (tasks, known): (String, String) = row.first(tx).await?.ok_or(Refusal::NotFound)?;
    require(serde_json::from_str::<Vec<Task>>(&tasks)?.len() == marks.len(), Refusal::Malformed)?;
    let known: Vec<Mark> = serde_json::from_str(&known)?;
    let known_or_blank = known.iter().copied().chain(std::iter::repeat(Mark::default()));
    let merged: Vec<_> =
        marks.into_iter().zip(known_or_blank).map(|(new, old)| new.merge(old)).collect();
    if merged == known {
        return Ok(());
    }
    let stored = sql!(
        "INSERT INTO marks VALUES ($1, $2, $3) ON CONFLICT (player, homework) DO UPDATE SET marks = $3",
        me.0,
        homework.0,
        serde_json::to_string(&merged)?
    );
    stored.run(tx).await?;
    // The coach's app asks by itself, so a pupil cannot flood it.
    tx.notify(me, Notice::Class(class));
    Ok(())
}
