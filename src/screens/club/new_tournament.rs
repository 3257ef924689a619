//! The choices for a new tournament.

use super::page::{Page, Row, Words, prompt};
use shashka_core::app::{Action, App as Core};
use shashka_core::controllers::club::{CLOCKS, ClubAction, Form, NO_SHOW_MINUTES};
use shashka_core::navigation::{ClubText, Modal, VariantUse};
use shashka_tournament::{MOST_SWISS_ROUNDS, System};
use shashka_ui::ClubRowKind as Kind;
use std::ops::RangeInclusive;

pub fn page(core: &Core, words: Words) -> Page {
    let (form, is_swiss) = (&core.club().form, core.club().form.format.system == System::Swiss);
    let with = |change: &dyn Fn(&mut Form)| {
        let mut form = Box::new(form.clone());
        change(&mut form);
        Action::Club(ClubAction::SetForm(form))
    };
    let steps = |now: usize, range: RangeInclusive<usize>, set: fn(&mut Form, usize)| {
        [now.wrapping_sub(1), now + 1]
            .map(|next| range.contains(&next).then(|| with(&|it| set(it, next))))
    };
    let switch = |key, icon, on: bool, set: fn(&mut Form, bool)| {
        words.button(Kind::Switch, key, icon, with(&|it| set(it, !on))).on(on)
    };
    let system =
        |key, system| (key, form.format.system == system, with(&|it| it.format.system = system));
    let variant = form.terms(core.settings()).variant;

    let mut rows = vec![
        Row::link(form.name(words.0))
            .detail(words.say("club.name"))
            .icon("edit")
            .does(prompt(ClubText::TournamentName)),
        words.tabs([
            system("club.round-robin", System::RoundRobin),
            system("club.swiss", System::Swiss),
        ]),
        words.note(if is_swiss { "club.about-swiss" } else { "club.about-round-robin" }),
    ];
    if is_swiss {
        let rounds = steps(form.format.rounds, 1..=MOST_SWISS_ROUNDS, |it, rounds| {
            it.format.rounds = rounds
        });
        rows.push(words.stepper("club.rounds", form.format.rounds, rounds));
    }
    let clock = CLOCKS.get(form.clock).filter(|it| it.0 > 0);
    let clocks = steps(form.clock, 0..=CLOCKS.len() - 1, |it, clock| it.clock = clock);
    let variants = Action::Show(Modal::Variants(VariantUse::Online));
    rows.extend([
        Row::link(variant_name(&variant, words))
            .detail(words.say("club.game"))
            .icon("board")
            .does(variants),
        words.stepper(
            "club.clock",
            clock.map_or(words.say("club.no-clock"), |it| format!("{} + {}", it.0, it.1)),
            clocks,
        ),
    ]);
    rows.extend(
        clock.map(|it| Row::new(Kind::Note, words.fill("club.about-clock", &[&it.0, &it.1]))),
    );
    rows.extend([
        switch("club.two-games", "two", form.format.two_games, |it, on| it.format.two_games = on),
        switch("club.ballot", "lot", form.ballot, |it, on| it.ballot = on),
        switch("club.touch-move", "touch", form.touch_move, |it, on| it.touch_move = on),
    ]);
    if core.screen().needs_server() {
        let minutes = form.pace.no_show as usize / 60;
        rows.push(words.stepper(
            "club.no-show",
            minutes,
            steps(minutes, NO_SHOW_MINUTES, |it, minutes| it.pace.no_show = 60 * minutes as u32),
        ));
    }
    let create = words.button(
        Kind::Primary,
        "club.create",
        "check",
        Action::Club(ClubAction::CreateTournament),
    );
    Page { title: words.say("club.new-tournament"), rows, bottom: vec![create], ..Page::default() }
}

pub fn variant_name(id: &str, words: Words) -> String {
    words.0.text(&format!("variant.{id}.name")).unwrap_or(id).into()
}
