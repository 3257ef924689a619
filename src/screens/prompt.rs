//! Who gets the text that was typed.

use super::models::{chosen_side, one_line};
use super::shell::{Handle, Shell};
use super::{online, players, settings};
use shashka_ui::{AppWindow, Asking, Editor, History, HistoryFilter, Prompt};
use slint::{ComponentHandle, SharedString};

pub fn connect(ui: &AppWindow, handle: &Handle) {
    ui.global::<Prompt>().on_answer(handle.on_value(|shell, text: SharedString| {
        if shell.context.ui.global::<Prompt>().get_is_online() {
            return online::answer(shell, &text);
        }
        if shell.context.ui.global::<Prompt>().get_asking() == Asking::Fen {
            return read_fen(shell, &text);
        }
        let accepted = answer(shell, &text);
        let prompt = shell.context.ui.global::<Prompt>();
        if accepted { prompt.set_asking(Asking::Nothing) } else { prompt.set_name_taken(true) }
    }));
}

/// One that is refused stays in the prompt to be mended, with the reason under it.
fn read_fen(shell: &mut Shell, text: &str) {
    let (ui, accepted) = (&shell.context.ui, shell.editor.read_fen(&shell.context, text));
    if accepted {
        ui.global::<Prompt>().set_asking(Asking::Nothing);
    } else {
        ui.global::<Prompt>().set_complaint(ui.global::<Editor>().invoke_explain_flaw());
    }
}

/// False for a name that another profile has.
fn answer(shell: &mut Shell, text: &str) -> bool {
    let (line, context) = (one_line(text), &mut shell.context);
    match context.ui.global::<Prompt>().get_asking() {
        Asking::GuestName => {
            let side = chosen_side(context.ui.global::<Prompt>().get_seat());
            *context.settings.seat(side).0 = line;
            settings::save(context);
        }
        Asking::NewProfile => return line.is_empty() || players::add(shell, line),
        Asking::ProfileName => return line.is_empty() || players::rename(shell, line),
        Asking::Search => {
            let filter = context.ui.global::<History>().get_filter();
            shell.history.show(context, HistoryFilter { text: line.into(), ..filter });
        }
        Asking::Note => shell.in_study(|study, context| study.set_note(context, text.trim())),
        Asking::Comment => shell.in_study(|study, context| study.set_comment(context, text)),
        _ => {}
    }
    true
}
