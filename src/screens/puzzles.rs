//! The screen where puzzles are chosen.

use crate::convert::{diagram, int, list, refill};
use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::puzzles::{self, PuzzlesAction, PuzzlesController};
use shashka_core::learn::{self, Collection, Filter, THEMES, TOP_DIFFICULTY, VARIANTS};
use shashka_core::profiles::Progress;
use shashka_core::settings::Settings;
use shashka_core::time::Time;
use shashka_ui::{AppWindow, PuzzleTheme, Puzzles};
use slint::ComponentHandle;

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    use PuzzlesAction::{
        ChooseDifficulty, ChooseVariant, Open, OpenDaily, OpenFirst, OpenOwnMistakes,
    };
    let shown = window.global::<Puzzles>();
    shown.set_variants(list(VARIANTS.map(|variant| variant.id().into())));
    shown.set_top_difficulty(TOP_DIFFICULTY.into());
    wire! { shown, dispatcher;
        on_choose_variant(id) => id.parse().ok().map(|it| Action::Puzzles(ChooseVariant(it))),
        on_choose_difficulty(it) => Action::Puzzles(ChooseDifficulty((it > 0).then_some(it as u8))),
        on_open(id) => Action::Puzzles(Open(THEMES.into_iter().find(|&theme| id == theme))),
        on_open_first() => Action::Puzzles(OpenFirst),
        on_open_own_mistakes() => Action::Puzzles(OpenOwnMistakes),
        on_open_daily() => Action::Puzzles(OpenDaily),
    }
}

pub fn draw(
    window: &AppWindow,
    chosen: &PuzzlesController,
    progress: &Progress,
    settings: &Settings,
    now: Time,
) {
    let (variant, known) =
        (puzzles::chosen_variant(progress), puzzles::progress_in_chosen(progress));
    let (collection, shown) = (Collection::of(variant), window.global::<Puzzles>());
    let row = |theme: Option<&'static str>| {
        let matching = collection.matching(chosen.filter(theme));
        PuzzleTheme {
            id: theme.unwrap_or_default().into(),
            count: int(matching.clone().count()),
            solved: int(matching.filter(|puzzle| known.solved.contains(&puzzle.id)).count()),
        }
    };
    let themes = THEMES.map(Some).map(row).into_iter().filter(|row| row.count > 0);
    let missed =
        collection.matching(Filter::default()).filter(|it| known.missed.contains_key(&it.id));
    shown.set_variant(variant.id().into());
    shown.set_difficulty(chosen.difficulty.unwrap_or(0).into());
    shown.set_mixed(row(None));
    shown.set_themes(refill(shown.get_themes(), themes));
    let (first, russian) = (Collection::first(progress), progress.puzzles.get(VARIANTS[0].id()));
    let solved =
        first.clone().filter(|it| russian.is_some_and(|known| known.solved.contains(&it.id)));
    shown.set_first(PuzzleTheme {
        solved: int(solved.count()),
        count: int(first.count()),
        ..PuzzleTheme::default()
    });
    shown.set_begins(puzzles::needs_first_puzzles(progress, settings));
    shown.set_rating(int(learn::rating(&known)));
    shown.set_missed(int(missed.count()));
    shown.set_daily(
        puzzles::daily(now.today(), progress, settings)
            .map(|it| diagram(it.start))
            .unwrap_or_default(),
    );
    shown.set_own_mistakes(int(progress.own_mistakes.due(now.today()).len()));
    shown.set_daily_solved(puzzles::has_solved_daily(progress, now.today()));
}
