//! The screen where puzzles are chosen.

use super::art;
use super::context::Context;
use super::exercise::{ExerciseScreen, Series};
use super::models::{int, list};
use super::shell::{Handle, Shell};
use shashka_core::learn::{self, Collection, Filter, THEMES, TOP_DIFFICULTY, VARIANTS};
use shashka_core::profiles::PuzzleProgress;
use shashka_rules::Variant;
use shashka_ui::{AppWindow, PuzzleTheme, Puzzles, Screen};
use slint::{ComponentHandle, SharedString};

pub fn connect(ui: &AppWindow, handle: &Handle) {
    let puzzles = ui.global::<Puzzles>();
    puzzles.set_variants(list(VARIANTS.map(|variant| variant.id().into())));
    puzzles.set_top_difficulty(TOP_DIFFICULTY.into());
    puzzles.on_choose_variant(handle.on_value(|shell, id: SharedString| {
        let variant = id.parse().unwrap_or_default();
        shell.context.make_progress(|progress| progress.puzzle_variant = variant);
        show(&shell.context);
    }));
    puzzles.on_difficulty_chosen(handle.on(|shell| show(&shell.context)));
    puzzles.on_open_daily(handle.on(|shell| {
        let day = (shell.context.today)();
        open_next(shell, Series::Daily(day), None);
    }));
    puzzles.on_open(handle.on_value(|shell, id: SharedString| {
        let filter = filter(&shell.context, THEMES.into_iter().find(|&theme| id == theme));
        open_next(shell, Series::Chosen(filter), None);
    }));
}

/// `last` is the id of the one just solved.
pub fn open_next(shell: &mut Shell, series: Series, last: Option<u32>) {
    let context = &mut shell.context;
    let (collection, progress) = (Collection::of(variant(context)), progress(context));
    let puzzle = match series {
        Series::Daily(day) => collection.of_the_day(day),
        Series::Chosen(filter) => collection.next(filter, &progress, last, &mut context.rng),
    };
    if let Some(puzzle) = puzzle {
        let returning = progress.missed.contains_key(&puzzle.id);
        shell.start_exercise(Screen::Puzzles, |handle| {
            ExerciseScreen::puzzle(puzzle, series, returning, handle)
        });
    }
}

pub fn show(context: &Context) {
    let (variant, progress) = (variant(context), progress(context));
    let (collection, puzzles) = (Collection::of(variant), context.ui.global::<Puzzles>());
    let row = |theme: Option<&'static str>| {
        let matching = collection.matching(filter(context, theme));
        PuzzleTheme {
            id: theme.unwrap_or_default().into(),
            count: int(matching.clone().count()),
            solved: int(matching.filter(|puzzle| progress.solved.contains(&puzzle.id)).count()),
        }
    };
    puzzles.set_variant(variant.id().into());
    puzzles.set_mixed(row(None));
    puzzles.set_themes(list(THEMES.map(Some).map(row).into_iter().filter(|row| row.count > 0)));
    puzzles.set_level(learn::level(&progress).into());
    let all = collection.matching(Filter::default());
    puzzles.set_missed(int(all.filter(|puzzle| progress.missed.contains_key(&puzzle.id)).count()));
    let daily = collection.of_the_day((context.today)());
    puzzles.set_daily(daily.map(|puzzle| art::diagram(puzzle.start)).unwrap_or_default());
    puzzles.set_daily_solved(!daily_waits(context));
}

pub fn daily_waits(context: &Context) -> bool {
    progress(context).daily_solved != Some((context.today)())
}

fn variant(context: &Context) -> Variant {
    Some(context.progress().puzzle_variant)
        .filter(|it| VARIANTS.contains(it))
        .unwrap_or(VARIANTS[0])
}

fn progress(context: &Context) -> PuzzleProgress {
    context.progress().puzzles.get(variant(context).id()).cloned().unwrap_or_default()
}

fn filter(context: &Context, theme: Option<&'static str>) -> Filter {
    let chosen = context.ui.global::<Puzzles>().get_difficulty();
    Filter { theme, difficulty: u8::try_from(chosen).ok().filter(|&chosen| chosen > 0) }
}
