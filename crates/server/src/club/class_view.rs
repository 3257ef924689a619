//! A class as its coach sees it. A pupil's own row and games are read by the same code.

use super::roles::{self, Role};
use super::{audience, classes, games, homework, moderation, people, tournaments};
use crate::db::{Connection, now, sql};
use crate::failure::Result;
use crate::limits::{KEPT_GAMES_AT_ONCE, SECOND};
use shashka_protocol::{Class, ClassId, Event, GameId, KeptGame, PlayerId, Pupil, Refusal};

pub async fn read(db: &mut Connection, me: PlayerId, id: ClassId) -> Result<Class> {
    let only = (roles::role_in(db, me, id).await? == Role::Pupil).then_some(me);
    let row = sql!(
        "SELECT c.name, c.code, COALESCE(p.name, '') FROM classes c LEFT JOIN players p ON p.id = c.coach
         WHERE c.id = $1",
        id.0
    );
    let (name, mut code, coach): (_, String, _) = row.first(db).await?.ok_or(Refusal::NotFound)?;
    code.insert(classes::CODE_LENGTH / 2, '-');
    let mut class = Class {
        id,
        name,
        coach,
        code: String::new(),
        pupils: pupils(db, id, only).await?,
        homework: homework::of_class(db, id).await?,
        tournaments: tournaments::list(db, id).await?,
        reports: Vec::new(),
        entries: Vec::new(),
    };
    if only.is_none() {
        class.code = code;
        class.reports = moderation::reports(db, id).await?;
        class.entries = moderation::entries(db, id).await?;
    }
    Ok(class)
}

pub async fn kept_games(db: &mut Connection, me: PlayerId, player: PlayerId) -> Result<Event> {
    if me != player {
        roles::require_pupil(db, me, player).await?;
    }
    let latest = sql!(
        "SELECT game, ended_at FROM kept_games WHERE player = $1 ORDER BY ended_at DESC LIMIT $2",
        player.0,
        KEPT_GAMES_AT_ONCE
    );
    let mut kept = Vec::new();
    for (id, ended) in latest.all::<(i64, i64)>(db).await? {
        kept.push(KeptGame {
            at: ended / SECOND,
            game: games::load(db, GameId(id)).await?.report(now()),
        });
    }
    Ok(Event::PupilGames { player, games: kept })
}

async fn pupils(db: &mut Connection, class: ClassId, only: Option<PlayerId>) -> Result<Vec<Pupil>> {
    let rows = sql!(
        "SELECT id, name, card, banned, game, (SELECT COUNT(*) FROM connections WHERE player = p.id)
         FROM players p WHERE class = $1 AND $2 IN (0, id) ORDER BY login",
        class.0,
        only.map_or(0, |it| it.0)
    );
    let rows: Vec<(i64, String, i64, i64, Option<i64>, i64)> = rows.all(db).await?;
    let (coach, work) = (roles::coach_of(db, class).await?, homework::work(db, class, only).await?);
    let mut pupils = Vec::new();
    for (id, name, card, banned, game, connections) in rows {
        let game = match coach {
            Some(coach) => audience::if_watchable(db, coach, game.map(GameId)).await?,
            None => None,
        };
        pupils.push(Pupil {
            player: people::player((id, name, 0)),
            card: card != 0,
            banned: banned != 0,
            online: connections > 0,
            game,
            work: work.iter().filter(|it| it.0.0 == id).map(|it| it.1.clone()).collect(),
        });
    }
    Ok(pupils)
}
