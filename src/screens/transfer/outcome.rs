//! What a job has to say when it ends.

use crate::screens::context::Context;
use crate::screens::models::{int, list, one_line};
use crate::screens::shell::Shell;
use crate::screens::toast;
use shashka_rules::pdn::Topic;
use shashka_store::{Failure, ImportReport, Misread, Outcome, Trouble};
use shashka_ui::{self as ui, Dialog, News, Screen, Transfer, Work};
use slint::ComponentHandle;

pub fn show(shell: &mut Shell, outcome: Outcome) {
    let context = &shell.context;
    match outcome {
        Outcome::Imported(report) => {
            // A file that is dropped on the window does not take the player from a board.
            if !matches!(shell.screen(), Screen::Game | Screen::Exercise | Screen::Editor) {
                // With no filter, so that the new games are in view.
                shell.open_history(Default::default());
            }
            show_report(&shell.context, report);
        }
        Outcome::Saved(path) => {
            let backup = context.ui.global::<Transfer>().get_work() == Work::BackingUp;
            let news = if backup { News::BackedUp } else { News::Saved };
            toast::show_with(context, news, &path.to_string_lossy(), 0);
        }
        Outcome::SavedInPart(path) => {
            toast::show_with(context, News::SavedInPart, &path.to_string_lossy(), 0);
        }
        Outcome::Restored(loaded) => {
            shell.adopt(*loaded);
            toast::show(&shell.context, News::Restored);
        }
        Outcome::Stopped => toast::show(context, News::Stopped),
        Outcome::Failed(failure) => show_failure(context, failure),
    }
}

fn show_report(context: &Context, report: ImportReport) {
    context.ui.global::<Transfer>().set_report(ui::ImportReport {
        added: int(report.added),
        duplicates: int(report.duplicates),
        guessed: list(report.guessed.iter().map(|variant| variant.id().into())),
        misread: list(report.misread.into_iter().map(misread)),
        unlisted: int(report.unlisted),
        warnings: list(report.warnings.into_iter().map(misread)),
        unlisted_warnings: int(report.unlisted_warnings),
    });
    context.show_dialog(Dialog::Imported);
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

fn show_failure(context: &Context, failure: Failure) {
    let (failure, file) = match failure {
        Failure::Missing(file) => (ui::Failure::Missing, file),
        Failure::Unreadable(file) => (ui::Failure::Unreadable, file),
        Failure::Unwritable(file) => (ui::Failure::Unwritable, file),
        Failure::TooLarge(file) => (ui::Failure::TooLarge, file),
        Failure::NotABackup(file) => (ui::Failure::NotABackup, file),
        Failure::NewerBackup(file) => (ui::Failure::NewerBackup, file),
        Failure::DamagedBackup(file) => (ui::Failure::DamagedBackup, file),
        Failure::DiskFull => (ui::Failure::DiskFull, String::new()),
        Failure::OwnFolder => (ui::Failure::OwnFolder, String::new()),
        Failure::NoGames => (ui::Failure::NoGames, String::new()),
        Failure::NoHistory => (ui::Failure::NoHistory, String::new()),
    };
    context.ui.global::<Transfer>().set_failure(failure);
    context.ui.global::<Transfer>().set_file(file.into());
    context.show_dialog(Dialog::Failed);
}
