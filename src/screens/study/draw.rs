//! What the screen shows, but for the move list.

use super::StudyScreen;
use super::notation::mark;
use super::reviewing::Stage;
use crate::screens::board::{Scene, WRONG};
use crate::screens::context::Context;
use crate::screens::models::{int, is_of_three, list, move_text, side};
use crate::screens::notices::explain;
use crate::screens::{curve, history};
use shashka_core::study::{Line, Outlook, Tree, expected};
use shashka_rules::Color;
use shashka_rules::any::{Route, Side};
use shashka_ui::{self as ui, EngineLine, Notice, Slip, Spot, Standing, StudyTab};
use slint::{ComponentHandle, Model};

/// After the first, as many as the widest window shows.
const PLIES_SHOWN: usize = 9;

impl StudyScreen {
    pub(super) fn draw(&self, context: &Context) {
        let (shown, tree, at) =
            (context.ui.global::<ui::Study>(), self.study.tree(), self.study.at);
        let position = self.study.position();
        shown.set_variant(self.layout.variant.id().into());
        shown.set_filed(self.filed.is_some());
        shown.set_game(
            self.filed
                .as_ref()
                .map(|it| {
                    history::row(
                        it,
                        &shashka_store::Filter {
                            viewer: context.players.current,
                            ..Default::default()
                        },
                    )
                })
                .unwrap_or_default(),
        );
        shown.set_note(self.filed.as_ref().map_or("", |game| &game.note).into());
        shown.set_tab(self.tab);
        shown.set_turn(side(position.turn()));
        shown.set_sides(list(position.standing().map(side)));
        shown.set_of_three(is_of_three(position.variant()));
        shown.set_analysable(position.draughts().is_some());
        shown.set_can_move(!self.entry.all_routes().is_empty());
        shown.set_node(int(at.0));
        shown.set_move(self.numbered(context, at));
        shown.set_comment(tree[at].comment().into());
        shown.set_can_back(at != Tree::ROOT);
        shown.set_can_forward(tree.next(at).is_some());
        shown.set_has_moves(tree.next(Tree::ROOT).is_some());
        shown.set_playing(self.playing);
        shown.set_can_cut(self.study.can_cut());
        shown.set_can_promote(self.study.can_promote());
        let usual = if self.entry.stop().is_some() { Notice::MayStop } else { Notice::None };
        let (notice, count) = self.refusal.map_or((usual, 0), explain);
        shown.set_notice(notice);
        shown.set_notice_count(count);

        self.draw_board(context, &shown);
        self.draw_notation(context);
        self.draw_lines(context, &shown);
        self.draw_review(context, &shown);
    }

    fn draw_board(&self, context: &Context, shown: &ui::Study) {
        let (mut lineup, mut last) = (self.lineup(), self.route_to(self.study.at));
        if let Some(Stage::Judging(route)) = self.retry.as_ref().map(|retry| &retry.stage) {
            lineup.play(route);
            last = Some(route.clone());
        } else if let Some(from) = self.entry.from() {
            lineup.travel(from, self.entry.hops());
        }
        let scene = Scene {
            layout: self.layout,
            lineup: &lineup,
            hop: self.hop.as_ref(),
            glide: self.glide,
            entry: Some(&self.entry),
            refusal: self.refusal,
            guided: false,
            dots: context.settings.legal_moves,
            traces_captures: false,
            hint: None,
            last: last.as_ref(),
            lit: Vec::new(),
            held: None,
            stickers: Vec::new(),
        };
        self.board.show(&scene, &context.settings);
        self.board.set_coordinates(self.layout, true);
        let still = self.hop.is_none() && self.entry.hops().is_empty();
        self.board.set_arrows(self.layout, &if still { self.arrows() } else { Vec::new() });
        shown.set_board(self.board.board(self.layout));
        shown.set_cursor(self.layout.cell(self.cursor));
    }

    fn arrows(&self) -> Vec<(usize, Route)> {
        let position = self.study.position();
        let wrong = match self.retry.as_ref().map(|retry| (&retry.stage, retry.mistake)) {
            _ if self.tab == StudyTab::Engine => {
                let firsts = self
                    .lines
                    .iter()
                    .filter_map(|line| position.route(&(*line.moves.first()?).into()).ok());
                return firsts.enumerate().collect();
            }
            Some((Stage::Asking, mistake)) => self.route_to(mistake),
            Some((Stage::Wrong(route), _)) => Some(route.clone()),
            Some(_) => None,
            None => self
                .review
                .of(self.study.at)
                .and_then(|it| it.mark)
                .and(self.route_to(self.study.at)),
        };
        wrong.map(|route| (WRONG, route)).into_iter().collect()
    }

    fn draw_lines(&self, context: &Context, shown: &ui::Study) {
        let line = |Line { moves, outlook: found, .. }: &Line| {
            let mut texts = moves.iter().scan(*self.study.position(), |position, &played| {
                let played = &played.into();
                let before = std::mem::replace(position, position.play(played).ok()?);
                Some(move_text(&context.ui, &before, played))
            });
            let first = texts.next().unwrap_or_default();
            let rest: Vec<String> = texts.take(PLIES_SHOWN).map(String::from).collect();
            EngineLine {
                r#move: first,
                rest: rest.join(" ").into(),
                outlook: outlook(Some(*found)),
            }
        };
        let (lines, old): (Vec<EngineLine>, _) =
            (self.lines.iter().map(line).collect(), shown.get_lines());
        // New rows would lose a press that has begun.
        if lines.len() == old.row_count() {
            lines.into_iter().enumerate().for_each(|(place, line)| old.set_row_data(place, line));
        } else {
            shown.set_lines(list(lines));
        }
        shown.set_depth(self.lines.first().map_or(0, |line| line.depth.into()));
        shown.set_exact(outlook(self.proven.filter(|_| !self.lines.is_empty())));
    }

    fn draw_review(&self, context: &Context, shown: &ui::Study) {
        let (review, tree, at) = (&self.review, self.study.tree(), self.study.at);
        let part = |plies: usize| plies as f32 / review.line.len().max(1) as f32;
        let scores = review.judged.iter().take(1).chain(&review.judged).map(|judged| judged.score);
        let points: Vec<_> =
            scores.enumerate().map(|(plies, score)| (part(plies), expected(-score))).collect();
        shown.set_review(review.state());
        shown.set_reviewed(part(review.judged.len()));
        shown.set_curve(curve::through(&points));
        shown.set_spots(list(review.slips().map(|(place, _, judged)| Spot {
            x: part(place + 1),
            y: expected(-judged.score),
            mark: mark(judged.mark),
        })));
        let place = [Tree::ROOT].iter().chain(&review.line).position(|&it| it == at);
        shown.set_here(place.map_or(-1.0, part));
        let by = |side: Side| {
            int(review.slips().filter(|it| tree[it.1].position.turn() != side).count())
        };
        shown.set_white_slips(by(Side::White));
        shown.set_black_slips(by(Side::Black));
        shown.set_slip(Slip {
            mark: mark(review.of(at).and_then(|it| it.mark)),
            r#move: self.numbered(context, at),
        });
        shown.set_retry(match self.retry.as_ref().map(|retry| &retry.stage) {
            None => ui::Retry::None,
            Some(Stage::Asking) => ui::Retry::Asking,
            Some(Stage::Judging(_)) => ui::Retry::Judging,
            Some(Stage::Wrong(_)) => ui::Retry::Wrong,
            Some(Stage::Right) => ui::Retry::Right,
        });
    }
}

fn outlook(outlook: Option<Outlook>) -> ui::Outlook {
    let (standing, score, moves) = match outlook {
        None => (Standing::Unknown, String::new(), 0),
        Some(Outlook::Draw) => (Standing::Draw, String::new(), 0),
        Some(Outlook::Wins { side: Color::White, moves }) => {
            (Standing::WhiteWins, String::new(), moves)
        }
        Some(Outlook::Wins { side: Color::Black, moves }) => {
            (Standing::BlackWins, String::new(), moves)
        }
        Some(Outlook::Score(0)) => (Standing::Score, "0.00".into(), 0),
        Some(Outlook::Score(score)) => {
            (Standing::Score, format!("{:+.2}", f64::from(score) / 100.0).replace('-', "−"), 0)
        }
    };
    ui::Outlook { standing, score: score.into(), moves: int(moves) }
}
