//! Which screen and which dialog are in view.

use crate::dispatcher::{Dispatcher, wire};
use shashka_core::app::Action;
use shashka_core::controllers::game::GameAction;
use shashka_core::controllers::study::StudyAction;
use shashka_core::navigation::{GameDialog, Modal, Screen, VariantUse};
use shashka_ui::{AppWindow, Dialog, Dialogs, Navigation};
use slint::ComponentHandle;

/// The dialogs that the markup may open by name.
const PLAIN_DIALOGS: [(Dialog, Modal); 19] = [
    (Dialog::HouseRules, Modal::HouseRules),
    (Dialog::Picture, Modal::Picture),
    (Dialog::DeleteProfile, Modal::DeleteProfile),
    (Dialog::Filter, Modal::Filter),
    (Dialog::HistoryMenu, Modal::HistoryMenu),
    (Dialog::DeleteGames, Modal::DeleteGames),
    (Dialog::StudyMenu, Modal::StudyMenu),
    (Dialog::ReviewMenu, Modal::ReviewMenu),
    (Dialog::GameTags, Modal::GameTags),
    (Dialog::RestorePoints, Modal::RestorePoints),
    (Dialog::NewCertificate, Modal::NewCertificate),
    (Dialog::DeleteAccount, Modal::DeleteAccount),
    (Dialog::OtherServer, Modal::OtherServer),
    (Dialog::GameMenu, Modal::Game(GameDialog::Menu)),
    (Dialog::Resign, Modal::Game(GameDialog::Resign)),
    (Dialog::Leave, Modal::Game(GameDialog::Leave)),
    (Dialog::OfferDraw, Modal::Game(GameDialog::OfferDraw)),
    (Dialog::TakeBack, Modal::Game(GameDialog::TakeBack)),
    (Dialog::Result, Modal::Game(GameDialog::Result)),
];

pub fn connect(window: &AppWindow, dispatcher: &Dispatcher) {
    let (navigation, dialogs) = (window.global::<Navigation>(), window.global::<Dialogs>());
    wire! { navigation, dispatcher;
        on_open(screen) => screen.parse().ok().map(Action::Open),
    }
    wire! { dialogs, dispatcher;
        on_close_menu() => Action::CloseMenu,
    }
    navigation.on_quit(|| drop(slint::quit_event_loop()));
    navigation.on_back({
        let dispatcher = dispatcher.clone();
        move || {
            let can_go_back = dispatcher.read(|core| core.depth() > 0);
            dispatcher.send(Action::Back);
            can_go_back
        }
    });
    let dispatcher = dispatcher.clone();
    dialogs
        .on_show(move |dialog| dispatcher.send(opening(dialog, dispatcher.read(|it| it.screen()))));
}

pub fn draw(window: &AppWindow, screen: Screen, modal: Option<&Modal>) {
    let navigation = window.global::<Navigation>();
    navigation.set_screen(<&str>::from(screen).into());
    navigation.set_modal(modal.is_some());
    window.global::<Dialogs>().set_open(modal.map_or(Dialog::None, dialog));
}

fn opening(dialog: Dialog, screen: Screen) -> Option<Action> {
    let modal = match (dialog, screen) {
        (Dialog::Variant, Screen::Editor) => Modal::Variants(VariantUse::Editor),
        (Dialog::Variant, Screen::Online) => Modal::Variants(VariantUse::Online),
        (Dialog::Variant, _) => Modal::Variants(VariantUse::Ranking),
        _ => PLAIN_DIALOGS.into_iter().find(|pair| pair.0 == dialog)?.1,
    };
    Some(match modal {
        Modal::Game(dialog) => Action::Game(GameAction::Show(dialog)),
        Modal::StudyMenu => Action::Study(StudyAction::ShowMenu),
        modal => Action::Show(modal),
    })
}

fn dialog(modal: &Modal) -> Dialog {
    match modal {
        Modal::Prompt(_) => Dialog::None,
        Modal::Lock(_) => Dialog::Lock,
        Modal::Variants(_) => Dialog::Variant,
        Modal::ReplaceGame(_) => Dialog::ReplaceGame,
        Modal::LessonEnd | Modal::RoundEnd => Dialog::ExerciseEnd,
        Modal::Reward(_) => Dialog::Reward,
        Modal::Seat(_) => Dialog::Seat,
        Modal::Claim(_) => Dialog::Claim,
        Modal::List(_) => Dialog::List,
        Modal::PlayFrom(_) => Dialog::PlayFrom,
        Modal::Files { .. } => Dialog::Files,
        Modal::Working { .. } => Dialog::Working,
        Modal::Imported(_) => Dialog::Imported,
        Modal::Failed(_) => Dialog::Failed,
        Modal::OfferBackup => Dialog::OfferBackup,
        Modal::SignInCode(..) => Dialog::SignInCode,
        Modal::Restore(..) => Dialog::Restore,
        Modal::Club(_) => Dialog::Club,
        plain => {
            PLAIN_DIALOGS.iter().find(|pair| pair.1 == *plain).map_or(Dialog::None, |pair| pair.0)
        }
    }
}
