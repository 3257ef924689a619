//! The requests about classes, tournaments and homework.

use crate::{ClassId, HomeworkId, Pace, PlayerId, Task, Terms, TournamentId, Work};
use serde::{Deserialize, Serialize};
use shashka_tournament::{Edit, Format};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ClassRequest {
    /// Brings `Class`, to its coach or to one of its pupils.
    Class {
        class: ClassId,
    },
    JoinClass {
        code: String,
    },
    LeaveClass,
    /// Brings `PupilGames`, to that pupil or to their coach.
    PupilGames {
        player: PlayerId,
    },
    ReportHomework(Work),
    /// Enters, or when off withdraws.
    EnterTournament {
        tournament: TournamentId,
        on: bool,
    },
    /// Brings `TournamentState` now and at each change. With `boards`, each game of the current
    /// round is watched too.
    FollowTournament {
        tournament: TournamentId,
        #[serde(default)]
        boards: bool,
    },
}

/// Only a coach may send these, and only about a class of their own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum CoachRequest {
    MakeClass {
        name: String,
    },
    DeleteClass {
        class: ClassId,
    },
    /// The code by which players join the class stops working, and it gets another.
    RenewClassCode {
        class: ClassId,
    },
    /// Makes an account that has no password, and meets nobody outside its class.
    AddPupil {
        class: ClassId,
        name: String,
    },
    RemovePupil {
        player: PlayerId,
    },
    RenamePupil {
        player: PlayerId,
        name: String,
    },
    BanPupil {
        player: PlayerId,
        on: bool,
    },
    /// Brings `Cards`, for one pupil or else for all. A pupil's latest few cards all work.
    MakeCards {
        class: ClassId,
        #[serde(default)]
        player: Option<PlayerId>,
    },
    /// No card of the pupil's works any longer, and their devices are signed out.
    CancelCards {
        player: PlayerId,
    },

    CloseReport {
        number: i64,
    },
    PublishEntry {
        number: i64,
    },
    AnswerEntry {
        number: i64,
        text: String,
    },
    RemoveEntry {
        number: i64,
    },

    AssignHomework {
        class: ClassId,
        title: String,
        tasks: Vec<Task>,
    },
    RemoveHomework {
        homework: HomeworkId,
    },

    OpenTournament {
        class: ClassId,
        name: String,
        terms: Terms,
        format: Format,
        #[serde(default)]
        openings: Vec<String>,
        #[serde(default)]
        pace: Pace,
    },
    EditTournament {
        tournament: TournamentId,
        edit: Edit,
    },
    PauseTournament {
        tournament: TournamentId,
        on: bool,
    },
    DeleteTournament {
        tournament: TournamentId,
    },
}
