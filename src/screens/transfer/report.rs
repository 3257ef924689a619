//! What an import has to say at its end, and why a job failed.

use crate::convert::{int, refill};
use shashka_core::ports::storage::{Failure, ImportReport, Misread, Trouble};
use shashka_core::texts::one_line;
use shashka_rules::pdn::Topic;
use shashka_ui::{self as ui, Transfer};

pub fn draw_import(shown: &Transfer, report: &ImportReport) {
    let old = shown.get_report();
    shown.set_report(ui::ImportReport {
        added: int(report.added),
        duplicates: int(report.duplicates),
        guessed: refill(old.guessed, report.guessed.iter().map(|variant| variant.id().into())),
        misread: refill(old.misread, report.misread.iter().cloned().map(misread)),
        unlisted: int(report.unlisted),
        warnings: refill(old.warnings, report.warnings.iter().cloned().map(misread)),
        unlisted_warnings: int(report.unlisted_warnings),
    });
}

fn misread(Misread { file, game, line, players, trouble }: Misread) -> ui::Misread {
    let excerpt =
        if let Trouble::Warning(_, words) = &trouble { one_line(words) } else { String::new() };
    let (trouble, number) = match trouble {
        Trouble::BreaksOff(number) => (ui::Trouble::BreaksOff, number),
        Trouble::FirstMove => (ui::Trouble::FirstMove, 0),
        Trouble::Position => (ui::Trouble::Position, 0),
        Trouble::AnotherGame => (ui::Trouble::AnotherGame, 0),
        Trouble::TooLong => (ui::Trouble::TooLong, 0),
        Trouble::Garbled => (ui::Trouble::Garbled, 0),
        Trouble::RestOfFile => (ui::Trouble::RestOfFile, 0),
        Trouble::NoGames => (ui::Trouble::NoGames, 0),
        Trouble::NotText => (ui::Trouble::NotText, 0),
        Trouble::Warning(topic, _) => (warning(topic), 0),
    };
    let players = one_line(&players.chars().take(120).collect::<String>()).into();
    ui::Misread {
        file: file.into(),
        game: int(game),
        line: int(line),
        players,
        trouble,
        r#move: int(number),
        excerpt: excerpt.into(),
    }
}

fn warning(topic: Topic) -> ui::Trouble {
    match topic {
        Topic::GuessedEncoding => ui::Trouble::GuessedEncoding,
        Topic::LostLetters => ui::Trouble::LostLetters,
        Topic::NotPdn => ui::Trouble::NotPdn,
        Topic::UnplayedMoves => ui::Trouble::UnplayedMoves,
        Topic::GuessedMove => ui::Trouble::GuessedMove,
        Topic::GuessedPosition => ui::Trouble::GuessedPosition,
        Topic::Result => ui::Trouble::DoubtfulResult,
        Topic::Tag => ui::Trouble::OddTag,
        Topic::Numbering => ui::Trouble::Numbering,
        Topic::Unclosed => ui::Trouble::Unclosed,
        _ => ui::Trouble::MoreWarnings,
    }
}

pub fn draw_failure(shown: &Transfer, failure: &Failure) {
    let (failure, file): (_, &str) = match failure {
        Failure::Missing(file) => (ui::Failure::Missing, file),
        Failure::Unreadable(file) => (ui::Failure::Unreadable, file),
        Failure::Unwritable(file) => (ui::Failure::Unwritable, file),
        Failure::TooLarge(file) => (ui::Failure::TooLarge, file),
        Failure::NotABackup(file) => (ui::Failure::NotABackup, file),
        Failure::NewerBackup(file) => (ui::Failure::NewerBackup, file),
        Failure::DamagedBackup(file) => (ui::Failure::DamagedBackup, file),
        Failure::DiskFull => (ui::Failure::DiskFull, ""),
        Failure::OwnFolder => (ui::Failure::OwnFolder, ""),
        Failure::NoGames => (ui::Failure::NoGames, ""),
        Failure::NoHistory => (ui::Failure::NoHistory, ""),
    };
    shown.set_failure(failure);
    shown.set_file(file.into());
}
