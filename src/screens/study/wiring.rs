//! The ways into the screen, and which method answers each of its callbacks.

use super::{StudyScreen, actions};
use crate::screens::context::Context;
use crate::screens::editor::EditorScreen;
use crate::screens::shell::{Handle, Shell};
use crate::screens::{clipboard, history, lock, new_game, toast, transfer};
use shashka_core::play::MoveEntry;
use shashka_core::study::{NodeId, Study, Tree};
use shashka_rules::any::Item;
use shashka_rules::{Color, Position};
use shashka_store::{Filter, Opened, read_pdn};
use shashka_ui::{self as ui, AppWindow, News, Screen, StudyTab};
use slint::ComponentHandle;

/// `review` begins looking for its mistakes at once.
pub fn open_game(shell: &mut Shell, Opened { summary, game, is_record }: Opened, review: bool) {
    let facts = summary.facts;
    let near =
        facts.own_side(shell.context.players.current).unwrap_or(game.variant().first_mover());
    let study = Study::new(game, is_record);
    let tab = if review { StudyTab::Review } else { StudyTab::Moves };
    let mut screen = StudyScreen::new(study, Some(summary), near, tab, shell.handle());
    if screen.tab == StudyTab::Review {
        screen.start_review(&mut shell.context);
    }
    shell.start_study(screen, &[Screen::History]);
}

/// As it was left, or else with this position and this side near.
pub fn open_board(shell: &mut Shell, set_up: Option<(Position, Color)>) {
    let context = &shell.context;
    let left = context.board.as_deref().and_then(read_pdn).map(|game| Study::new(game, false));
    let variant = context.settings.variant.draughts().unwrap_or_default();
    let (left, fresh) = match set_up {
        Some((position, _)) => (left, Study::of_position(position.into())),
        None => (None, left.unwrap_or_else(|| Study::of_position(Position::start(variant).into()))),
    };
    let near = set_up.map_or(fresh.position().variant().first_mover(), |it| it.1.into());
    let mut screen = StudyScreen::new(fresh, None, near, StudyTab::Engine, shell.handle());
    screen.study.at = screen.study.tree().line(Tree::ROOT).last().unwrap_or(Tree::ROOT);
    screen.entry = MoveEntry::new(screen.study.position(), false);
    // Moves alone are soon played again. Comments and variations are somebody's work.
    let is_work = |left: &Study| left.pdn().items().iter().any(|it| !matches!(it, Item::Move(_)));
    let filed = left.as_ref().is_some_and(|left| is_work(left) && actions::file(context, left));
    screen.earlier = left.filter(|left| !filed && !left.pdn().items().is_empty());
    screen.unsaved = set_up.is_some();
    screen.save(&mut shell.context);
    let replaced = screen.earlier.is_some();
    shell.start_study(screen, &[]);
    if filed || replaced {
        toast::show(&shell.context, if filed { News::BoardFiled } else { News::BoardReplaced });
    }
}

pub fn connect(window: &AppWindow, handle: &Handle) {
    let callbacks = window.global::<ui::Study>();
    macro_rules! wire {
        (|$screen:ident, $context:ident| $($callback:ident($($argument:ident),*) => $body:expr,)+) => {$(
            let shell = handle.clone();
            callbacks.$callback(move |$($argument),*| {
                shell.with(|shell| shell.in_study(|$screen: &mut StudyScreen, $context| $body))
            });
        )+};
    }
    wire! { |screen, context|
        on_pressed(x, y) => screen.press(context, (x, y)),
        on_released(x, y, dragged) => screen.release(context, (x, y), dragged),
        on_move_cursor(right, down) => screen.move_cursor(context, right, down),
        on_hide_cursor() => screen.hide_cursor(context),
        on_press_enter() => screen.press_enter(context),
        on_toggle_playing() => screen.toggle_playing(context),
        on_show(tab) => screen.act(context, |it, _| (it.tab, it.retry) = (tab, None)),
        on_step(step) => screen.act(context, |it, context| it.step(context, step)),
        on_go_to(node) => screen.act(context, |it, context| go_to(it, context, node)),
        on_seek(part) => screen.act(context, |it, context| it.seek(context, part)),
        on_play_line(place) => screen.act(context, |it, context| play_best(it, context, place)),
        on_toggle_review() => screen.act(context, |it, context| it.start_review(context)),
        on_next_slip() => screen.act(context, |it, context| it.next_slip(context)),
        on_show_better() => screen.act(context, |it, context| it.show_better(context)),
        on_try_again() => screen.act(context, |it, context| it.try_again(context)),
        on_flip() => screen.act(context, |it, _| (it.layout, it.glide) = (it.layout.turned(), Default::default())),
        on_promote() => screen.act(context, |it, context| _ = it.edit(context, Study::promote)),
        on_toggle_favourite() => screen.act(context, |it, context| it.toggle_favourite(context)),
        on_copy_fen() => clipboard::copy(context, &screen.study.position().fen()),
        on_copy_game() => clipboard::copy(context, &screen.pdn_text()),
        on_add_to_history() => screen.add_to_history(context),
    }
    callbacks.on_open_board(handle.on(|shell| open_board(shell, None)));
    callbacks.on_review_last_game(handle.on(|shell| {
        if let Some(opened) = shell.game.as_ref().and_then(|game| game.to_review(&shell.context)) {
            shell.history.show_all(&shell.context);
            open_game(shell, opened, true);
        }
    }));
    callbacks.on_play_on(handle.on(|shell| {
        let start = shell.in_study(|screen, _| Some(*screen.study.position()));
        start
            .or(shell.editor.position().map(Into::into))
            .into_iter()
            .for_each(|it| new_game::begin_from(shell, it));
    }));
    callbacks.on_set_up(handle.on(|shell| {
        let editor = shell.in_study(|it, _| {
            Some(EditorScreen::new(it.study.position().draughts()?, it.layout.near.color()?))
        });
        shell.editor = editor.unwrap_or_default();
        shell.open(Screen::Editor);
    }));
    callbacks.on_export(handle.on(|shell| {
        let action = shell.in_study(|screen, _| Some(screen.export()));
        action.into_iter().for_each(|action| transfer::pick(shell, action));
    }));
    callbacks.on_save_picture(handle.on(|shell| {
        let action = shell.in_study(|screen, context| Some(screen.picture(context)));
        action.into_iter().for_each(|action| transfer::pick(shell, action));
    }));
    callbacks.on_cut(handle.on(|shell| match shell.in_study(|it, _| it.filed.is_some()) {
        true => lock::guard(shell, cut),
        false => cut(shell),
    }));
    callbacks.on_delete(handle.on(|shell| lock::guard(shell, delete)));
}

fn go_to(screen: &mut StudyScreen, context: &Context, node: i32) {
    if screen.study.tree().has(NodeId(node as usize)) {
        screen.go_to(context, NodeId(node as usize));
    }
}

fn play_best(screen: &mut StudyScreen, context: &mut Context, place: i32) {
    if let Some(first) =
        screen.lines.get(place as usize).and_then(|line| line.moves.first().copied())
    {
        screen.play_line(context, &[first.into()]);
    }
}

fn cut(shell: &mut Shell) {
    shell.in_study(|screen, context| screen.act(context, |it, context| it.cut(context)));
}

fn delete(shell: &mut Shell) {
    if let game @ Some(_) = shell.in_study(|screen, _| Some(screen.filed.as_ref()?.id)) {
        shell.close_screen();
        history::delete(&shell.context, Filter { game, ..Filter::default() }, 1);
    }
}
