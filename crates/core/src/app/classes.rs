//! Where each action and each typed answer of the club's screens goes.

use super::App;
use crate::controllers::club::{ClassTab, ClubAction};
use crate::library::{collection_name, tags};
use crate::navigation::{ClubText, Modal, PromptError, Screen};
use crate::online::{OnlineError, RemoteGame};
use crate::play::Score;
use crate::ports::storage;
use crate::texts::one_line;
use shashka_protocol::{
    ClassRequest, CoachRequest, GameId, Refusal, Request as ServerRequest, limits,
};
use shashka_tournament::Stage;

impl App {
    pub(super) fn act_in_club(&mut self, action: ClubAction) {
        self.shared.modals.close_if(|top| matches!(top, Modal::Club(_)));
        match action {
            ClubAction::NewTournament => {
                self.club.form.name.clear();
                self.go_to(if self.screen().needs_server() {
                    Screen::NewClassTournament
                } else {
                    Screen::NewTournament
                });
            }
            ClubAction::SetForm(form) => self.club.form = *form,
            ClubAction::CreateTournament => self.create_tournament(),
            ClubAction::OpenTournament(id) => {
                self.club.show(id);
                self.go_to(Screen::Tournament);
            }
            ClubAction::OpenClassTournament(id) => {
                let listed = self
                    .online
                    .shown_class()
                    .and_then(|it| it.tournaments.iter().find(|it| it.id == id));
                self.club.show_stage(listed.map_or(Stage::Entering, |it| it.stage));
                self.online.tournament = Some(id);
                self.go_to(Screen::ClassTournament);
            }
            ClubAction::ReturnToTournament => self.return_to_tournament(),
            ClubAction::ShowTab(tab) => self.club.tab = tab,
            ClubAction::ShowRound(round) => {
                let rounds = self.tournament().map_or(0, |it| it.tournament.rounds.len());
                self.club.round = Some(round).filter(|round| round + 1 < rounds);
            }
            ClubAction::Edit(edits) => self.edit_tournament(edits),
            ClubAction::Play(board) => self.play_board(board),
            ClubAction::DeleteTournament => self.delete_tournament(),
            ClubAction::PrintTable => self.save_table(false),
            ClubAction::ExportTable => self.save_table(true),

            ClubAction::OpenClasses => {
                match self.online.me().map(|me| (me.coach, me.classes.first())) {
                    Some((false, Some(class))) => self.act_in_club(ClubAction::OpenClass(class.id)),
                    _ => self.go_to(Screen::Classes),
                }
            }
            ClubAction::OpenClass(id) => {
                (self.online.class, self.club.class_tab) = (Some(id), ClassTab::default());
                self.go_to(Screen::Class);
            }
            ClubAction::ShowClassTab(tab) => self.club.class_tab = tab,
            ClubAction::OpenPupil(player) => {
                self.online.player = Some(player);
                self.go_to(Screen::Pupil);
            }
            ClubAction::Watch(game) => {
                self.online.game = game;
                self.go_to(Screen::Wall);
            }
            ClubAction::Review(game) => _ = self.review(game),
            ClubAction::NewHomework => {
                self.club.lessons.clear();
                self.shared.env().storage(storage::Request::Collections);
                self.go_to(Screen::NewHomework);
            }
            ClubAction::ToggleLesson(index) => {
                _ = self.club.lessons.remove(&index) || self.club.lessons.insert(index)
            }
            ClubAction::AssignLessons => self.assign_lessons(),
            ClubAction::AssignCollection(name) => self.read_exercises_to_assign(name),
            ClubAction::DoHomework(id) => self.do_homework(id),
            ClubAction::AskAsPupil(request) => {
                self.online.ask(ServerRequest::Class(request), &mut self.shared.env())
            }
            ClubAction::AskAsCoach(request) => self.ask_as_coach(request),
        }
    }

    /// What a prompt holds when it opens.
    pub(super) fn club_text(&self, asking: ClubText) -> Option<String> {
        match asking {
            ClubText::TournamentName => Some(self.club.form.name.clone()),
            ClubText::EntrantName(index) => {
                Some(self.club.shown()?.tournament.entrants.get(index)?.name.clone())
            }
            ClubText::PupilName => self.online.shown_pupil().map(|it| it.player.name.clone()),
            _ => None,
        }
    }

    pub(super) fn answer_in_club(
        &mut self,
        asked: ClubText,
        typed: &str,
    ) -> Result<(), PromptError> {
        let names =
            typed.split([',', ';', '\n', '\r', '\t']).map(one_line).filter(|name| !name.is_empty());
        let (name, names) = (one_line(typed), names.collect::<Vec<_>>());
        match (asked, self.online.class, self.online.player) {
            (ClubText::TournamentName, ..) => self.club.form.name = name,
            _ if name.is_empty() => {}
            (ClubText::Entrants, ..) => {
                self.club.enter(names, &self.roster.players, &mut self.shared.env())?
            }
            (ClubText::EntrantName(index), ..) => {
                self.club.rename(index, name, &mut self.shared.env())?
            }
            (ClubText::Pupils, ..) if names.len() > limits::PUPILS_OF_A_CLASS => {
                return Err(PromptError::Online(OnlineError::Refused(Refusal::Full)));
            }
            (ClubText::Pupils, Some(class), _) => {
                names
                    .into_iter()
                    .for_each(|name| self.ask_as_coach(CoachRequest::AddPupil { class, name }));
            }
            (ClubText::ClassName, ..) => {
                self.club.class_tab = ClassTab::default();
                self.ask_as_coach(CoachRequest::MakeClass { name });
            }
            (ClubText::PupilName, _, Some(player)) => {
                self.ask_as_coach(CoachRequest::RenamePupil { player, name })
            }
            (ClubText::Answer(number), ..) => {
                self.ask_as_coach(CoachRequest::AnswerEntry { number, text: name })
            }
            (ClubText::ClassCode, ..) => {
                self.act_in_club(ClubAction::AskAsPupil(ClassRequest::JoinClass { code: name }))
            }
            (ClubText::Pupils | ClubText::PupilName, ..) => {}
        }
        Ok(())
    }

    /// The game joins a collection of the history, where its review is kept. A live game has no
    /// result, and so cannot be opened.
    fn review(&mut self, id: GameId) -> Option<()> {
        let kept = self.online.session.as_ref()?.known.pupil_games.iter().flat_map(|it| &it.1);
        let kept = kept.map(|it| (&it.game, it.at)).find(|it| it.0.id == id);
        let watched = self.online.watched.iter().map(|it| &it.game.report).find(|it| it.id == id);
        let now = self.shared.time.local;
        let (report, at) = kept.or(watched.map(|it| (it, now.timestamp())))?;
        let record = RemoteGame::watched(report.clone(), self.language())?.record;
        let ended = chrono::DateTime::from_timestamp(at.clamp(0, now.timestamp()), 0)?;
        let ended = ended.with_timezone(now.offset());
        let mut game = Box::new(tags::describe(&record, Score::of(record.ending?), ended)?);
        // A watcher is not told when a game ended, and one game must be one entry however it is opened.
        for [_, time] in [tags::LOCAL_TIME, tags::UTC_TIME] {
            tags::set_text(&mut game, time, "");
        }
        let class = self.online.shown_class().map(|it| collection_name(&it.name));
        let collection = class
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| self.language().say("club.watched"));
        self.shared.env().storage(storage::Request::AddAndOpen {
            game,
            collection,
            at: now.timestamp(),
        });
        Some(())
    }
}
