//! Making an exercise of the position in view, once the engine has checked it.

use super::StudyController;
use crate::controllers::request::{Env, Request};
use crate::navigation::{ListUse, Modal, Toast};
use crate::ports::storage;
use crate::problem::LONGEST_SOLUTION;
use crate::search::Job;
use crate::study::{Checked, NodeId, Task, numbered_moves};
use shashka_rules::any::{Game, PdnGame};
use shashka_rules::{self as rules, Move};

impl StudyController {
    pub(super) fn check_exercise(&mut self, env: &mut Env) {
        let Some(&start) = self.study.position().draughts() else { return };
        let task = Task::CheckProblem(rules::Game::new(start), self.given_solution(self.study.at));
        env.request(Request::Search(Job::Study(task)));
        env.toast(Toast::CheckingExercise);
        (self.checking, self.lines_of) = (Some(self.study.at), None);
    }

    pub(super) fn finish_check(&mut self, checked: Checked, env: &mut Env) {
        let Some(at) = self.checking.take() else { return };
        let node = &self.study.tree()[at];
        match (checked, node.position.draughts()) {
            (Checked::Sound { solution, is_unique }, _) => {
                let mut game = Game::new(node.position);
                // The engine has just played these moves.
                let _ = solution.into_iter().try_for_each(|played| game.play(&played.into()));
                env.request(if is_unique {
                    Request::HideToast
                } else {
                    Request::Toast(Toast::NotUnique)
                });
                env.storage(storage::Request::Collections);
                env.modals.open(Modal::List(ListUse::AddExercise(Box::new(PdnGame::from(&game)))));
            }
            (Checked::Flawed(ply), Some(start)) => {
                let texts = numbered_moves(start, node.number, &self.given_solution(at));
                env.toast(Toast::SolutionFlawed(texts.into_iter().nth(ply).unwrap_or_default()));
            }
            _ => env.toast(Toast::NothingToFind),
        }
    }

    /// The moves that follow are the solution, unless they are only how a game went on.
    fn given_solution(&self, at: NodeId) -> Vec<Move> {
        let tree = self.study.tree();
        let line: Vec<Move> = tree.line(at).map_while(|it| tree[it].played?.draughts()).collect();
        let is_game = self.study.is_on_record() || line.len() > LONGEST_SOLUTION;
        if is_game { Vec::new() } else { line }
    }
}
