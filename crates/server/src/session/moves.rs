//! A move is judged outside any transaction, then stored, and only then acknowledged.

use super::member::Member;
use crate::club::referee::Referee;
use crate::club::{games, move_batch};
use crate::db::now;
use crate::failure::{Failure, Result, require};
use crate::game_state::{GameState, JudgedMove};
use shashka_protocol::{GameId, Refusal};

impl Member {
    pub async fn play(&mut self, game: GameId, ply: u32, text: String) -> Result<()> {
        let arrived = now();
        let game_state = match self.game_state.as_deref() {
            Some(told) if told.id == game && told.state.plies == ply => GameState::clone(told),
            _ => games::load(&mut *self.club.db.reader().await?, game).await?,
        };
        let color = game_state.color_of(self.me.id)?;
        if game_state.state.has_move(color, ply, &text) {
            return Ok(());
        }
        game_state.state.require_turn(color, ply)?;

        let (judged_move, mut game_state) = self.judge(game_state, text).await?;
        game_state.state.play(color, &judged_move, arrived)?;
        if game_state.state.end.is_none() && move_batch::record(&self.club, game_state).await? {
            return Ok(());
        }
        // The game ends here, or has changed since this player was last told of it.
        let mut tx = self.club.db.begin_write().await?;
        let in_time = games::play(&mut tx, game, (color, &judged_move, arrived)).await?;
        tx.commit().await?;
        require(in_time, Refusal::GameOver)
    }

    async fn judge(
        &mut self,
        mut game_state: GameState,
        text: String,
    ) -> Result<(JudgedMove, GameState)> {
        let (club, mut permit) = (self.club.clone(), None);
        loop {
            let mut referee = Referee::of(&game_state, self.referee.take())?;
            let (text, may_be_slow) = (text.clone(), permit.is_some());
            let judging =
                move || (referee.judge(&game_state, &text, may_be_slow), referee, game_state);
            let (judged_move, referee, judged) =
                tokio::task::spawn_blocking(judging).await.map_err(Failure::other)?;
            self.referee = Some(referee);
            game_state = judged;
            match judged_move? {
                Some(judged_move) => return Ok((judged_move, game_state)),
                None => {
                    permit = Some(club.crowded_positions.acquire().await.map_err(Failure::other)?)
                }
            }
        }
    }
}
