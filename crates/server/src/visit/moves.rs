//! The way of a move: judged outside any turn, stored, and only then acknowledged.

use super::member::Member;
use crate::club::referee::{Referee, Verdict};
use crate::club::table::Table;
use crate::club::{games, scorer};
use crate::db::now;
use crate::failure::{Failure, Result, require};
use shashka_protocol::{GameId, Refusal};

impl Member {
    pub async fn play(&mut self, game: GameId, ply: u32, text: String) -> Result<()> {
        let arrived = now();
        let table = match self.table.as_deref() {
            Some(told) if told.id == game && told.state.plies == ply => Table::clone(told),
            _ => games::load(&mut *self.club.db.reader().await?, game).await?,
        };
        let color = table.color_of(self.me.id)?;
        if table.state.has_move(color, ply, &text) {
            return Ok(());
        }
        table.state.require_turn(color, ply)?;

        let (verdict, mut table) = self.judge(table, text).await?;
        table.state.play(color, &verdict, arrived)?;
        if table.state.end.is_none() && scorer::record(&self.club, table).await? {
            return Ok(());
        }
        // The game ends here, or has changed since this player was last told of it.
        let mut turn = self.club.db.turn().await?;
        let in_time = games::play(&mut turn, game, (color, &verdict, arrived)).await?;
        turn.commit().await?;
        require(in_time, Refusal::GameOver)
    }

    async fn judge(&mut self, mut table: Table, text: String) -> Result<(Verdict, Table)> {
        let (club, mut permit) = (self.club.clone(), None);
        loop {
            let mut referee = Referee::of(&table, self.referee.take())?;
            let (text, may_be_slow) = (text.clone(), permit.is_some());
            let judging = move || (referee.judge(&table, &text, may_be_slow), referee, table);
            let (verdict, referee, judged) =
                tokio::task::spawn_blocking(judging).await.map_err(Failure::other)?;
            self.referee = Some(referee);
            table = judged;
            match verdict? {
                Some(verdict) => return Ok((verdict, table)),
                None => {
                    permit = Some(club.crowded_positions.acquire().await.map_err(Failure::other)?)
                }
            }
        }
    }
}
