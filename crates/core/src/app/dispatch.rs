//! Who gets each action, and which actions need the grown-ups' code first.

use super::{Action, App};
use crate::board::BoardAction;
use crate::controllers::editor::EditorAction;
use crate::controllers::history::HistoryAction;
use crate::controllers::lock::LockAction;
use crate::controllers::rules::{RulesAction, RulesController};
use crate::controllers::study::StudyAction;
use crate::controllers::transfer::TransferAction;
use crate::library::Filter;
use crate::navigation::{ClubDialog, ListUse, Modal, Screen, Toast, VariantUse};
use crate::play::HouseRules;
use crate::ports::files::file_name;
use crate::ports::storage;
use shashka_rules::any::Variant;

impl App {
    pub(super) fn dispatch(&mut self, action: Action) {
        if self.needs_code(&action) && !self.lock.admits(&mut self.shared.env()) {
            self.locked_action = Some(action);
            return;
        }
        match action {
            Action::Open(Screen::History) => self.open_history(Filter::in_collection("")),
            Action::Open(screen) => self.go_to(screen),
            Action::Back => self.back(),
            Action::Show(modal) => {
                self.shared.modals.close_if(Modal::is_menu);
                if modal == Modal::List(ListUse::ExploreCollection) {
                    self.shared.env().storage(storage::Request::Collections);
                }
                self.shared.modals.open(modal);
            }
            Action::CloseMenu => _ = self.shared.modals.close_if(Modal::is_menu),
            Action::Ask(asking) => self.ask(asking),
            Action::EditPrompt(text) => self.edit_prompt(text),
            Action::Answer(text) => self.answer(text),
            Action::ChooseVariant(variant) => self.choose_variant(variant),
            Action::Choose(index) => self.choose(index),
            Action::HideToast => _ = self.toaster.hide(),
            Action::UndoToast => self.undo_toast(),
            Action::DismissProblem => _ = self.problems.pop_front(),
            Action::Set(name, value) => {
                let settings = self.shared.settings.with(&name, value);
                if let Some(settings) = settings.filter(|it| self.may_use(it.piece_colors)) {
                    self.set_settings(settings);
                }
            }

            Action::Board(action) => self.act_on_board(action),
            Action::Club(action) => self.act_in_club(action),
            Action::Editor(action) => self.editor.act(action, &mut self.shared.env()),
            Action::Exercise(action) => self.act_in_exercise(action),
            Action::Game(action) => self.in_game(|game, env| game.act(action, env)),
            Action::History(HistoryAction::Filter(filter)) => self.filter_history(*filter),
            Action::History(action) => self.history.act(action, &mut self.shared.env()),
            Action::Lock(action) => self.act_on_lock(action),
            Action::NewGame(action) => self.act_for_new_game(action),
            Action::Online(action) => self.online.act(action, &mut self.shared.env()),
            Action::Players(action) => {
                self.players.act(action, &mut self.roster, &mut self.shared.env())
            }
            Action::Puzzles(action) => self.act_on_puzzles(action),
            Action::Rules(RulesAction::Read(variant)) => {
                self.rules = RulesController::new(variant, HouseRules::default());
                self.go_to(Screen::Rules);
            }
            Action::Rules(RulesAction::Play(section)) => {
                self.rules.play(section, &mut self.shared.env());
            }
            Action::Study(action) => self.in_study(|study, env| study.act(action, env)),
            Action::Transfer(action) => self.act_on_transfers(action),

            Action::Welcome { is_new } => self.welcome(is_new),
            Action::StartLearning => self.start_learning(),
            Action::ChooseStop(character) => self.journey.chosen = Some(character),
            Action::OpenMoment { best } => self.open_moment(best),
            Action::UsePieces(colors) => self.use_pieces(colors),
            Action::SaveDiploma(chapter) => self.save_diploma(chapter),
            Action::ShowLines(lines) => self.show_lines(lines),
            Action::SayAgain => self.narrate(|narrator, setting| narrator.repeat(setting)),
            Action::OpenLesson(index) => self.open_lesson(index),
            Action::OpenAnalysis => self.open_analysis(),
            Action::ReviewLastGame => self.review_last_game(),
            Action::SetUpPosition => self.set_up_position(),
            Action::AnalysePosition => self.analyse_position(),
            Action::OfferToPlayOn(side) => self.offer_to_play_on(side),
            Action::ShowProfilesGames => {
                self.open_history(Filter { profile: self.players.shown, ..Filter::default() });
            }
            Action::ShowPositionsGames => self.show_positions_games(),
            Action::ReturnOnline => self.return_online(),

            Action::Tick => self.tick(),
            Action::Pause => self.pause(),
            Action::Resume { to_game } => self.resume(to_game),
            Action::SetEvictable(may_be) => self.may_be_evicted = may_be,
            Action::SetLocales(locales) => self.shared.locales = locales,
            Action::ResizeWindow(size) => self.remember_window(size),
        }
    }

    fn needs_code(&self, action: &Action) -> bool {
        match action {
            Action::Open(Screen::Settings)
            | Action::Show(
                Modal::DeleteGames
                | Modal::DeleteProfile
                | Modal::List(ListUse::MoveGames)
                | Modal::Club(ClubDialog::DeleteTournament),
            )
            | Action::Study(StudyAction::DeleteGame)
            | Action::Lock(LockAction::Toggle)
            | Action::Transfer(TransferAction::Restore | TransferAction::PickRestorePoint(..)) => {
                true
            }
            // A backup holds the code, and the offer of one comes outside Settings.
            Action::Transfer(TransferAction::BackUp) => self.screen() != Screen::Settings,
            Action::Set(name, _) => name.starts_with("lock"),
            Action::Open(screen) => screen.needs_server() && self.online.session.is_none(),
            Action::Study(StudyAction::Cut) => {
                self.study.as_ref().is_some_and(|study| study.filed.is_some())
            }
            _ => false,
        }
    }

    fn act_on_lock(&mut self, action: LockAction) {
        if self.lock.act(action, &mut self.shared.env()) {
            self.serve_requests();
            if let Some(action) = self.locked_action.take() {
                self.dispatch(action);
            }
        }
    }

    fn act_on_board(&mut self, action: BoardAction) {
        match self.screen() {
            Screen::Game => self.in_game(|game, env| game.act_on_board(action, env)),
            Screen::Exercise => self.act_on_exercise_board(action),
            Screen::Study => self.in_study(|study, env| study.act_on_board(action, env)),
            Screen::Editor => self.editor.act_on_board(action),
            _ => {}
        }
    }

    fn act_on_transfers(&mut self, action: TransferAction) {
        match action {
            TransferAction::ImportFiles(files) if self.screen() == Screen::AlreadyOpen => {
                self.transfers.refused_file = files.first().map(|file| file_name(file));
            }
            // An online game may have begun while the file dialog was open.
            TransferAction::ConfirmRestore if !self.may_restore() => {
                self.shared.modals.close();
            }
            action => self.transfers.act(action, &mut self.shared.env()),
        }
    }

    fn choose_variant(&mut self, variant: Variant) {
        let env = &mut self.shared.env();
        let Some(Modal::Variants(purpose)) =
            env.modals.close_if(|top| matches!(top, Modal::Variants(it) if it.allows(variant)))
        else {
            return;
        };
        match (purpose, variant.draughts()) {
            (VariantUse::Editor, Some(it)) => self.editor.act(EditorAction::SetVariant(it), env),
            (VariantUse::Editor, None) => {}
            (VariantUse::Ranking, _) => self.players.chosen_variant = Some(variant),
            (VariantUse::Online, _) => {
                self.change_settings(|settings| settings.variant = variant);
                self.online.refresh(&mut self.shared.env());
            }
        }
    }

    fn undo_toast(&mut self) {
        match self.toaster.hide() {
            Some(Toast::GamesDeleted(_)) => self.shared.env().storage(storage::Request::Undelete),
            Some(Toast::PiecesRemoved) => self.editor.bring_back(),
            Some(Toast::MovesDeleted | Toast::BoardReplaced) => {
                self.in_study(|study, env| study.act(StudyAction::Undo, env));
            }
            _ => {}
        }
    }
}
