//! One pupil's page. The pupil sees it just as the coach does, but without the coach's controls.

use super::page::{Page, Row, Words, as_coach, dialog, prompt};
use super::{homework, wall};
use shashka_core::app::{Action, App as Core};
use shashka_core::controllers::club::ClubAction;
use shashka_core::navigation::{ClubDialog, ClubText};
use shashka_core::online::player_name;
use shashka_protocol::{Class, CoachRequest, KeptGame, Pupil};
use shashka_ui::ClubRowKind as Kind;

pub fn page(core: &Core, words: Words) -> Option<Page> {
    let online = core.online();
    let (class, pupil) = (online.shown_class()?, online.shown_pupil()?);
    let mut rows = Vec::new();
    if !online.is_coach() {
        rows.push(words.note("club.about-what-coach-sees"));
    }
    rows.push(Row::new(Kind::Text, state(pupil, words)).on(true));
    rows.extend(pupil.game.map(|game| {
        words.button(
            Kind::Primary,
            "club.watch",
            "eye",
            Action::Club(ClubAction::Watch(Some(game))),
        )
    }));
    rows.extend((!class.homework.is_empty()).then(|| words.heading("club.homework")));
    for it in &class.homework {
        rows.push(homework::marks_row(&it.title, it, homework::marks_of(pupil, it), words));
    }

    let kept =
        online.session.as_ref()?.known.pupil_games.iter().filter(|it| it.0 == pupil.player.id);
    let games: Vec<_> = kept.flat_map(|it| &it.1).map(|it| game(core, it, words)).collect();
    rows.push(words.heading("club.games"));
    rows.extend(games.is_empty().then(|| words.note("club.no-games")));
    rows.extend(games);
    let menu = online.is_coach().then(|| dialog(ClubDialog::PupilMenu));
    Some(Page { title: pupil.player.name.clone(), menu, rows, ..Page::default() })
}

pub fn state(pupil: &Pupil, words: Words) -> String {
    words.say(match pupil {
        Pupil { banned: true, .. } => "club.banned",
        Pupil { game: Some(_), .. } => "club.live",
        Pupil { online: true, .. } => "club.here",
        Pupil { .. } => "club.not-here",
    })
}

pub fn dialog_about(core: &Core, asked: ClubDialog, words: Words) -> Option<Page> {
    let pupil = core.online().shown_pupil()?;
    let (player, removal) = (
        pupil.player.id,
        if pupil.card { "club.remove-card-warning" } else { "club.remove-warning" },
    );
    let question = |warning, key, icon, request| {
        vec![words.note(warning), words.button(Kind::Danger, key, icon, as_coach(request))]
    };
    let rows = match asked {
        ClubDialog::RemovePupil => {
            question(removal, "club.remove-pupil", "trash", CoachRequest::RemovePupil { player })
        }
        ClubDialog::BanPupil => question(
            "club.ban-warning",
            "club.ban",
            "ban",
            CoachRequest::BanPupil { player, on: true },
        ),
        ClubDialog::CancelCards => question(
            "club.cancel-cards-warning",
            "club.cancel-cards",
            "close",
            CoachRequest::CancelCards { player },
        ),
        _ => menu(core.online().shown_class()?, pupil, words),
    };
    Some(Page { title: pupil.player.name.clone(), rows, ..Page::default() })
}

fn menu(class: &Class, pupil: &Pupil, words: Words) -> Vec<Row> {
    let player = pupil.player.id;
    let mut rows = vec![words.link("club.rename", "edit", prompt(ClubText::PupilName))];
    if pupil.card {
        let print = as_coach(CoachRequest::MakeCards { class: class.id, player: Some(player) });
        let print = words.link("club.print-card", "file", print);
        rows.push(print.detail(words.say("club.old-cards-work")));
        rows.push(words.link("club.cancel-cards", "close", dialog(ClubDialog::CancelCards)));
    }
    rows.push(match pupil.banned {
        true => words.link(
            "club.unban",
            "check",
            as_coach(CoachRequest::BanPupil { player, on: false }),
        ),
        false => words.link("club.ban", "ban", dialog(ClubDialog::BanPupil)),
    });
    rows.push(words.link("club.remove-pupil", "trash", dialog(ClubDialog::RemovePupil)));
    rows
}

fn game(core: &Core, KeptGame { at, game }: &KeptGame, words: Words) -> Row {
    let [white, black] = [&game.white, &game.black].map(|seat| player_name(&seat.player, words.0));
    let ended = chrono::DateTime::from_timestamp(*at, 0);
    let date = ended.map(|it| {
        it.with_timezone(core.time().local.offset()).format("%d.%m.%Y %H:%M").to_string()
    });
    let row = Row::link(format!("{white} – {black}")).detail(date.unwrap_or_default());
    row.value(wall::result(game).unwrap_or_default())
        .does(Action::Club(ClubAction::Review(game.id)))
}
