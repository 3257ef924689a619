//! A line about what has just happened, which goes away by itself.

use crate::online::OnlineError;
use std::path::PathBuf;
use std::time::Duration;

const SHORT: Duration = Duration::from_secs(4);
/// This is for a toast that has more to read, or that offers to take something back.
const LONG: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Toast {
    Copied,
    NothingToPaste,
    Saved(PathBuf),
    BackedUp(PathBuf),
    Restored,
    Stopped,
    AddedToHistory,
    TooLong,
    /// An exercise has joined the collection of this name.
    ExerciseAdded(String),
    CheckingExercise,
    NothingToFind,
    /// The engine has a better move than this one of the solution.
    SolutionFlawed(String),
    /// An exercise has more than one solution.
    NotUnique,
    /// The last exercise of a set has been solved.
    SetSolved,
    BoardFiled,
    LockForgotten,
    GamesDeleted(usize),
    MovesDeleted,
    BoardReplaced,
    PiecesRemoved,
    OnlineError(OnlineError),
    Invited,
    /// The player of this name has declined an invitation.
    Declined(String),
    Messaged,
    Reported,
    PasswordChanged,
    AccountDeleted,
    GameEnded,
    /// The key of its words.
    Said(&'static str),
}

impl Toast {
    pub fn can_undo(&self) -> bool {
        use Toast::{BoardReplaced, GamesDeleted, MovesDeleted, PiecesRemoved};
        matches!(self, GamesDeleted(_) | MovesDeleted | BoardReplaced | PiecesRemoved)
    }

    fn lasts(&self) -> Duration {
        match self {
            Toast::Saved(_)
            | Toast::BackedUp(_)
            | Toast::LockForgotten
            | Toast::CheckingExercise
            | Toast::NothingToFind
            | Toast::SolutionFlawed(_)
            | Toast::OnlineError(_)
            | Toast::Said(_)
            | Toast::Declined(_) => LONG,
            _ if self.can_undo() => LONG,
            _ => SHORT,
        }
    }
}

/// Holds the toast in view, with the time at which it goes.
#[derive(Debug, Default)]
pub struct Toaster(Option<(Toast, Duration)>);

impl Toaster {
    pub fn current(&self) -> Option<&Toast> {
        self.0.as_ref().map(|(toast, _)| toast)
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.0.as_ref().map(|&(_, until)| until)
    }

    pub fn show(&mut self, toast: Toast, now: Duration) {
        let until = now + toast.lasts();
        self.0 = Some((toast, until));
    }

    pub fn hide(&mut self) -> Option<Toast> {
        self.0.take().map(|(toast, _)| toast)
    }

    pub fn tick(&mut self, now: Duration) {
        self.0.take_if(|(_, until)| *until <= now);
    }
}
