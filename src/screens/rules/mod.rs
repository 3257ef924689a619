//! A variant's rules page, whose diagrams play their move.

mod pages;

use super::board::{self, BoardModel, Layout};
use super::context::Context;
use super::models::int;
use super::shell::Handle;
use shashka_core::play::{Lineup, Record};
use shashka_rules::any::{Position, Route, Side, Variant};
use shashka_synth::Cue;
use shashka_ui::{Agreed, AppWindow, BoardCell, BoardPiece, Mark, Rules, RulesSection};
use slint::{ComponentHandle, ModelRc, Timer, TimerMode, VecModel};
use std::time::Duration;

/// Slower than in a game, since it is there to be followed.
const HOP: Duration = Duration::from_millis(380);
/// The position after the move stays for this long.
const AFTERWARDS: Duration = Duration::from_millis(1600);

pub fn connect(ui: &AppWindow, handle: &Handle) {
    ui.global::<Rules>().on_play(handle.on_value(|shell, place: i32| {
        shell.rules.stop(&shell.context);
        shell.rules.playing = Some((place as usize, 0));
        shell.rules.step(&shell.context);
    }));
}

struct Diagram {
    position: Position,
    route: Option<Route>,
    board: BoardModel,
}

pub struct RulesScreen {
    pub variant: Variant,
    /// One place for each section.
    diagrams: Vec<Option<Diagram>>,
    /// Which diagram, and how many of its hops have been made.
    playing: Option<(usize, usize)>,
    timer: Timer,
    handle: Handle,
}

impl RulesScreen {
    pub fn new(handle: Handle) -> Self {
        Self {
            variant: Variant::default(),
            diagrams: Vec::new(),
            playing: None,
            timer: Timer::default(),
            handle,
        }
    }

    /// Opened from a game, it shows that game's rules.
    pub fn show(&mut self, context: &Context, played: Option<&Record>) {
        self.variant = played
            .map_or(self.variant, |record| record.start.variant().with_captures_optional(false));
        self.diagrams.clear();
        let (mut sections, mut last_topic) = (Vec::new(), String::new());
        for section in pages::page(self.variant).unwrap_or_default() {
            let diagram = section.diagram.map(|(position, route)| Diagram {
                position,
                route,
                board: BoardModel::default(),
            });
            sections.push(RulesSection {
                heading: if section.topic == last_topic { "" } else { &section.topic }.into(),
                text: section.paragraph.as_str().into(),
                board: diagram
                    .iter()
                    .map(|it| it.board.board(it.layout()))
                    .next()
                    .unwrap_or_default(),
                plays: diagram.as_ref().is_some_and(|it| it.route.is_some()),
            });
            diagram.iter().for_each(|it| it.draw(context, 0));
            self.diagrams.push(diagram);
            last_topic = section.topic;
        }
        let rules = context.ui.global::<Rules>();
        rules.set_variant(self.variant.id().into());
        rules.set_agreed(played.map(agreed).unwrap_or_default());
        rules.set_sections(ModelRc::new(VecModel::from(sections)));
    }

    /// Puts back the diagram that is playing.
    pub fn stop(&mut self, context: &Context) {
        self.timer.stop();
        let playing = self.playing.take().and_then(|(place, _)| self.diagrams.get(place)?.as_ref());
        playing.inspect(|diagram| diagram.draw(context, 0));
    }

    fn step(&mut self, context: &Context) {
        let Some((place, made)) = self.playing else { return };
        let Some(Some(diagram)) = self.diagrams.get(place) else { return };
        let hops = diagram.route.as_ref().map_or(&[][..], Route::hops);
        if made > hops.len() {
            return self.stop(context);
        }
        if let Some(landed) = made.checked_sub(1).and_then(|last| hops.get(last)) {
            context.play(if landed.victim.is_some() { Cue::Capture } else { Cue::Move });
        }
        diagram.draw(context, made + 1);
        self.playing = Some((place, made + 1));
        let go_on = self.handle.on(|shell| shell.rules.step(&shell.context));
        self.timer.start(
            TimerMode::SingleShot,
            if made < hops.len() { HOP } else { AFTERWARDS },
            go_on,
        );
    }
}

fn agreed(record: &Record) -> Agreed {
    let clock = record.agreed.clock;
    Agreed {
        captures_optional: record.start.variant().captures_optional(),
        touch_move: record.agreed.touch_move,
        unaided: record.agreed.unaided,
        clock: clock.is_some(),
        minutes: clock.map_or(0, |clock| int(clock.base.as_secs() / 60)),
        increment: clock.map_or(0, |clock| int(clock.increment.as_secs())),
    }
}

impl Diagram {
    fn layout(&self) -> Layout {
        Layout::new(self.position.variant(), Side::White)
    }

    /// After so many hops; one more than the route has clears its victims away.
    fn draw(&self, Context { settings, .. }: &Context, made: usize) {
        let (layout, hops) = (self.layout(), self.route.as_ref().map_or(&[][..], Route::hops));
        let complete = self.route.as_slice().iter().filter(|_| made > hops.len()).cloned();
        let mut lineup = Lineup::after(self.position, &complete.collect::<Vec<_>>());
        if let (Some(route), Some(so_far)) = (&self.route, hops.get(..made)) {
            lineup.travel(route.as_move().from(), so_far);
        }

        let to_come = hops.get(made..).unwrap_or_default();
        self.board.set_cells(layout, |square, bare| {
            let lands = to_come.iter().any(|hop| hop.to == square);
            BoardCell {
                occupant: board::occupant(layout, lineup.piece_on(square)),
                mark: if lands { Mark::NextHop } else { Mark::None },
                ..bare
            }
        });
        let glide = if made == 0 || settings.reduced_motion { 0 } else { HOP.as_millis() as i64 };
        let pieces = lineup.tokens().iter().map(|token| BoardPiece {
            glide,
            active: token.piece.side == self.position.turn(),
            ..board::piece(layout, token)
        });
        self.board.set_pieces(pieces.collect());
        self.board.set_trail(layout, self.route.iter(), made);
        self.board.set_coordinates(layout, true);
    }
}
