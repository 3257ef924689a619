//! A coach's classes, and one class as its coach or as a pupil sees it.

use super::page::{self, Page, Row, Words, as_coach, prompt};
use super::{homework, pupil, standings};
use shashka_core::app::{Action, App as Core};
use shashka_core::controllers::club::{ClassTab, ClubAction};
use shashka_core::navigation::{ClubDialog, ClubText, Screen};
use shashka_protocol::{Class, ClassRequest, CoachRequest, Me, NumberedEntry};
use shashka_tournament::Stage;
use shashka_ui::ClubRowKind as Kind;

pub fn list(core: &Core, words: Words) -> Option<Page> {
    let classes = core.online().me()?.classes.iter();
    let mut rows: Vec<_> = classes
        .map(|it| Row::link(&it.name).icon("two").does(Action::Club(ClubAction::OpenClass(it.id))))
        .collect();
    if rows.is_empty() {
        rows.extend(words.empty("teacher-pointing", "club.no-classes"));
    }
    let new = words.button(Kind::Primary, "club.new-class", "plus", prompt(ClubText::ClassName));
    Some(Page { title: words.say("club.classes"), rows, bottom: vec![new], ..Page::default() })
}

pub fn page(core: &Core, words: Words) -> Option<Page> {
    let (class, me) = (core.online().shown_class()?, core.online().me()?);
    let mut page = Page { title: class.name.clone(), ..Page::default() };
    if !me.coach {
        return Some(Page { rows: for_pupil(core, class, me, words), ..page });
    }
    let chosen = core.club().class_tab;
    let tab = |key, tab| (key, chosen == tab, Action::Club(ClubAction::ShowClassTab(tab)));
    page.menu = Some(page::dialog(ClubDialog::ClassMenu));
    page.top.push(words.tabs([
        tab("club.pupils", ClassTab::Pupils),
        tab("club.tournaments", ClassTab::Tournaments),
        tab("club.tab.homework", ClassTab::Homework),
    ]));
    let (key, action) = match chosen {
        ClassTab::Pupils => {
            page.rows = pupils(class, words);
            ("club.add-pupils", prompt(ClubText::Pupils))
        }
        ClassTab::Tournaments => {
            page.rows = tournaments(class, words);
            if page.rows.is_empty() {
                page.rows.extend(words.empty("medal", "club.no-class-tournaments"));
            }
            ("club.new-tournament", Action::Club(ClubAction::NewTournament))
        }
        ClassTab::Homework => {
            homework::overview(&mut page, class, words);
            ("club.set-homework", Action::Club(ClubAction::NewHomework))
        }
    };
    page.bottom.push(words.button(Kind::Primary, key, "plus", action));
    Some(page)
}

pub fn dialog(core: &Core, dialog: ClubDialog, words: Words) -> Option<Page> {
    let class = core.online().shown_class()?;
    let text = |text: &str| Row::new(Kind::Text, text);
    let (title, rows) = match dialog {
        ClubDialog::ClassMenu => {
            let code = [words.note("club.about-class-code"), text(&class.code).on(true)];
            let renew = as_coach(CoachRequest::RenewClassCode { class: class.id });
            let renew = words.link("club.new-class-code", "rematch", renew);
            let delete =
                words.link("club.delete-class", "trash", page::dialog(ClubDialog::DeleteClass));
            (class.name.clone(), code.into_iter().chain([renew, delete]).collect())
        }
        ClubDialog::DeleteClass => {
            let delete = as_coach(CoachRequest::DeleteClass { class: class.id });
            (
                class.name.clone(),
                vec![
                    words.note("club.delete-class-warning"),
                    words.button(Kind::Danger, "club.delete-class", "trash", delete),
                ],
            )
        }
        ClubDialog::LeaveClass => {
            let leave = Action::Club(ClubAction::AskAsPupil(ClassRequest::LeaveClass));
            (
                class.name.clone(),
                vec![
                    words.note("club.leave-warning"),
                    words.button(Kind::Danger, "club.leave", "leave", leave),
                ],
            )
        }
        ClubDialog::Report(number) => {
            let report = class.reports.iter().find(|it| it.number == number)?;
            let accused = class.pupils.iter().filter(|it| it.player.name == report.about);
            let open = accused.map(|it| {
                Row::link(&it.player.name)
                    .icon("person")
                    .does(Action::Club(ClubAction::OpenPupil(it.player.id)))
            });
            let close = words.button(
                Kind::Button,
                "club.close-report",
                "check",
                as_coach(CoachRequest::CloseReport { number }),
            );
            let rows = [text(&report.text)].into_iter().chain(open).chain([close]);
            (words.fill("club.report", &[&report.by, &report.about]), rows.collect())
        }
        ClubDialog::Entry(number) => {
            let entry = &class.entries.iter().find(|it| it.number == number)?.entry;
            let mut rows = vec![text(&entry.text)];
            rows.extend(entry.answer.iter().map(|answer| Row::new(Kind::Note, answer)));
            rows.extend(entry.waiting.then(|| {
                words.link("club.publish", "eye", as_coach(CoachRequest::PublishEntry { number }))
            }));
            rows.push(words.link("club.answer", "comment", prompt(ClubText::Answer(number))));
            rows.push(words.link(
                "club.remove-entry",
                "trash",
                as_coach(CoachRequest::RemoveEntry { number }),
            ));
            (entry.by.name.clone(), rows)
        }
        _ => return None,
    };
    Some(Page { title, rows, ..Page::default() })
}

fn for_pupil(core: &Core, class: &Class, me: &Me, words: Words) -> Vec<Row> {
    let left = core.roster().progress().homework.tasks_left();
    let homework = if left == 0 {
        words.say("club.nothing-to-do")
    } else {
        words.fill("club.tasks-left", &[&left])
    };
    let mut rows = vec![Row::new(
        Kind::Note,
        words.fill("club.you-and-coach", &[&me.player.name, &class.coach]),
    )];
    rows.extend(tournaments(class, words));
    rows.extend([
        Row::link(words.say("club.homework"))
            .detail(homework)
            .picture("goal-book")
            .on(left > 0)
            .does(Action::Open(Screen::Homework)),
        Row::link(words.say("club.what-coach-sees"))
            .picture("goal-eye")
            .does(Action::Club(ClubAction::OpenPupil(me.player.id))),
    ]);
    rows.extend(
        (!me.card).then(|| words.link("club.leave", "leave", page::dialog(ClubDialog::LeaveClass))),
    );
    rows
}

fn tournaments(class: &Class, words: Words) -> Vec<Row> {
    let rows = class.tournaments.iter().map(|it| {
        let row = Row::link(&it.name).detail(standings::stage(it.stage, words)).picture("medal");
        row.on(it.stage != Stage::Finished)
            .does(Action::Club(ClubAction::OpenClassTournament(it.id)))
    });
    rows.collect()
}

fn pupils(class: &Class, words: Words) -> Vec<Row> {
    let entry = |NumberedEntry { number, entry }: &NumberedEntry| {
        let row =
            Row::link(words.fill("club.entry", &[&entry.by.name])).detail(excerpt(&entry.text));
        row.icon("note").on(entry.waiting).does(page::dialog(ClubDialog::Entry(*number)))
    };
    let (new, old): (Vec<_>, Vec<_>) =
        class.entries.iter().partition(|it| it.entry.waiting && it.entry.answer.is_none());
    let mut rows = Vec::new();
    for report in &class.reports {
        let row = Row::link(words.fill("club.report", &[&report.by, &report.about]))
            .detail(excerpt(&report.text));
        rows.push(row.icon("flag").on(true).does(page::dialog(ClubDialog::Report(report.number))));
    }
    rows.extend(new.into_iter().map(entry));
    if class.pupils.is_empty() {
        rows.extend(words.empty("teacher-pointing", "club.no-pupils"));
    }
    if class.pupils.iter().any(|it| it.card) {
        let print = as_coach(CoachRequest::MakeCards { class: class.id, player: None });
        rows.push(words.button(Kind::Button, "club.print-cards", "file", print));
    }
    for it in &class.pupils {
        let row = Row::link(&it.player.name).detail(pupil::state(it, words)).icon(if it.banned {
            "ban"
        } else {
            "person"
        });
        rows.push(row.does(Action::Club(ClubAction::OpenPupil(it.player.id))));
    }
    rows.extend((!old.is_empty()).then(|| words.heading("club.guestbook")));
    rows.extend(old.into_iter().map(entry));
    rows
}

fn excerpt(text: &str) -> String {
    const LETTERS: usize = 60;
    text.chars().take(LETTERS).chain(text.chars().nth(LETTERS).map(|_| '…')).collect()
}
