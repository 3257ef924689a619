//! One presenter for each screen. It makes the screen's callbacks send actions, and draws the part
//! of the core's state that it is handed. No presenter imports another.

mod album;
mod choice_list;
mod club;
mod device;
mod editor;
mod exercise;
mod game;
mod history;
mod home;
mod journey;
mod learn;
mod lock;
mod navigation;
mod new_game;
mod online;
mod parents;
mod players;
mod problems;
mod prompt;
mod puzzles;
mod rules;
mod settings;
mod study;
mod toast;
mod transfer;
mod variants;
mod voice;

use crate::art;
use crate::board::BoardPresenter;
use crate::dispatcher::Dispatcher;
use club::ClubPresenter;
use history::HistoryPresenter;
use online::OnlinePresenter;
use rules::RulesPresenter;
use settings::SettingsPresenter;
use shashka_core::app::{Action, App as Core};
use shashka_core::navigation::{Modal, Screen, VariantUse};
use shashka_core::online::terms;
use shashka_ui::AppWindow;
use std::path::Path;

/// The presenters that keep something from one drawing to the next.
pub struct Screens {
    board: BoardPresenter,
    club: ClubPresenter,
    history: HistoryPresenter,
    online: OnlinePresenter,
    rules: RulesPresenter,
    settings: SettingsPresenter,
}

impl Screens {
    pub fn connect(
        window: &AppWindow,
        dispatcher: &Dispatcher,
        data_folder: Option<&Path>,
    ) -> Self {
        art::connect(window);
        album::connect(window, dispatcher);
        choice_list::connect(window, dispatcher);
        device::connect(window, data_folder);
        editor::connect(window, dispatcher);
        exercise::connect(window, dispatcher);
        game::connect(window, dispatcher);
        home::connect(window, dispatcher);
        journey::connect(window, dispatcher);
        learn::connect(window, dispatcher);
        lock::connect(window, dispatcher);
        navigation::connect(window, dispatcher);
        new_game::connect(window, dispatcher);
        players::connect(window, dispatcher);
        problems::connect(window, dispatcher);
        prompt::connect(window, dispatcher);
        puzzles::connect(window, dispatcher);
        study::connect(window, dispatcher);
        toast::connect(window, dispatcher);
        transfer::connect(window, dispatcher);
        variants::connect(window, dispatcher);
        voice::connect(window, dispatcher);
        Self {
            board: BoardPresenter::connect(window, dispatcher),
            club: ClubPresenter::connect(window, dispatcher),
            history: HistoryPresenter::connect(window, dispatcher),
            online: OnlinePresenter::connect(window, dispatcher),
            rules: RulesPresenter::connect(window, dispatcher),
            settings: SettingsPresenter::connect(window, dispatcher),
        }
    }

    /// Draws what is in view. Slint repaints only what that changes. Returns an action if the core
    /// has to hear of new words in view.
    pub fn draw(&mut self, window: &AppWindow, core: &Core) -> Option<Action> {
        self.settings.draw(window, core.settings(), core.language(), core.theme());
        if let Some(scene) = core.scene() {
            self.board.draw(window, &scene, core.settings().reduced_motion);
        } else {
            players::draw_roster(window, &core.roster().players, core.settings());
        }
        self.draw_screen(window, core);
        self.club.draw(window, core);
        if let Some(modal) = core.modals().top() {
            draw_modal(window, core, modal);
        }
        prompt::draw(window, core.modals().prompt(), |flaw| {
            editor::explain(window, flaw, core.editor())
        });
        toast::draw(window, core.toast());
        problems::draw(window, core.problem(), core.time());
        navigation::draw(window, core.screen(), core.modals().top());
        voice::draw(window, core.narrator(), core.language())
    }

    fn draw_screen(&mut self, window: &AppWindow, core: &Core) {
        let (settings, roster, time) = (core.settings(), core.roster(), core.time());
        match core.screen() {
            Screen::Home => home::draw(window, roster, core.game(), &core.online().access, time),
            Screen::NewGame => new_game::draw(window, core.new_game(), settings),
            Screen::ChooseVariant | Screen::RulesIndex => variants::draw(window),
            Screen::Game => {
                if let Some(it) = core.game() {
                    game::draw(window, it, roster, settings);
                    game::draw_tournament(window, core.is_in_tournament());
                    game::draw_opening(window, it, settings, core.language());
                }
            }
            Screen::Rules => self.rules.draw(window, core.rules(), settings),
            Screen::Learn => learn::draw(window, roster.progress()),
            Screen::Puzzles => {
                puzzles::draw(window, core.puzzles(), roster.progress(), settings, time)
            }
            Screen::Exercise => {
                if let Some(it) = core.exercise() {
                    exercise::draw(window, it, roster.progress());
                }
            }
            Screen::Journey => journey::draw(window, core.journey(), roster.progress()),
            Screen::History => self.history.draw(window, core),
            Screen::Study => {
                if let Some(it) = core.study() {
                    study::draw(window, it, roster.players.current, time, core.language());
                }
            }
            Screen::Editor => editor::draw(window, core.editor()),
            Screen::Players | Screen::Profile => {
                players::draw(window, core.players(), &roster.players, settings, time);
            }
            Screen::Online
            | Screen::Account
            | Screen::OnlinePlayer
            | Screen::Chat
            | Screen::Guestbook => {
                self.online.draw(window, core.online(), settings, core.language(), time);
            }
            Screen::Settings | Screen::AlreadyOpen => {
                transfer::draw(window, core.transfers(), core.may_restore(), time)
            }
            Screen::NewLearner => learn::draw_new_learner(window, core.players()),
            Screen::Album => album::draw(window, roster, settings),
            Screen::Parents => parents::draw(
                window,
                roster.progress(),
                core.narrator().has_voice(core.language()),
                time,
            ),
            Screen::Welcome | Screen::About => {}
            // The club's presenter draws these, and has to hear when they go as well.
            Screen::Tournaments
            | Screen::NewTournament
            | Screen::Tournament
            | Screen::Classes
            | Screen::Class
            | Screen::Pupil
            | Screen::NewClassTournament
            | Screen::ClassTournament
            | Screen::Wall
            | Screen::NewHomework
            | Screen::Homework => {}
        }
    }
}

fn draw_modal(window: &AppWindow, core: &Core, modal: &Modal) {
    match modal {
        Modal::Lock(dialog) => lock::draw(window, dialog, core.settings().lock, core.time()),
        Modal::Variants(purpose) => {
            let chosen = match purpose {
                VariantUse::Editor => core.editor().draft.0.variant.id().into(),
                VariantUse::Online => terms(core.settings()).variant,
                VariantUse::Ranking => core.players().variant(core.settings()).id().into(),
            };
            variants::draw_picker(window, *purpose, &chosen);
        }
        Modal::Reward(reward) => album::draw_reward(window, *reward, core.roster()),
        Modal::Seat(side) => players::draw_asked_seat(window, *side),
        Modal::Claim(games) => {
            let signed_in = core.online().access.token(None).is_some();
            players::draw_claim(window, &core.roster().guest_progress, games.len(), signed_in);
        }
        Modal::PlayFrom(side) => {
            study::draw_play_from(
                window,
                core.position_in_view(),
                *side,
                core.new_game().two_players,
            );
        }
        Modal::List(list) => choice_list::draw(window, list, core.offered(list), core.language()),
        Modal::SignInCode(code, minutes) => online::draw_sign_in_code(window, code, *minutes),
        other => transfer::draw_modal(window, other),
    }
}
