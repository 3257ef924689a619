//! A move being entered: the legal routes, and the squares chosen so far.

use super::refusal::{self, Refusal};
use shashka_rules::any::{Continuations, MoveTextError, Position, Route};
use shashka_rules::{Hop, Square};

/// Something that the player does to a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Touch {
    /// A press that enters nothing, such as the one that begins to drag the selected piece.
    Hold,
    Tap(Square),
    Drop(Square),
    Text(String),
}

/// What may stand between two squares of a typed move.
const SIGNS: [char; 4] = ['-', 'x', ':', ' '];

/// What a touch did to the move that is being entered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tap {
    /// The selection changed, or nothing did.
    Noted,
    /// One more hop of a capture that goes on.
    Hopped,
    Completed(Route),
    Refused(Refusal),
}

#[derive(Clone, Debug)]
pub struct MoveEntry {
    position: Position,
    /// The legal routes. The list is empty while they are being worked out.
    routes: Vec<Route>,
    waiting: bool,
    /// In a crowded position `routes` has only some, so these are fetched after each touch.
    further: Option<Continuations>,
    from: Option<Square>,
    hops: Vec<Hop>,
    touch_move: bool,
}

impl MoveEntry {
    pub fn new(position: impl Into<Position>, touch_move: bool) -> Self {
        let position = position.into();
        let waiting = !position.has_moves_ready();
        let routes = if waiting { Vec::new() } else { position.legal_routes() };
        Self { position, routes, waiting, further: None, from: None, hops: Vec::new(), touch_move }
    }

    /// The position, if its moves are slow to list. Touches do nothing until the search service has
    /// listed them and [`MoveEntry::refresh`] has been called.
    pub fn waits_for(&self) -> Option<Position> {
        self.waiting.then_some(self.position)
    }

    pub fn refresh(&mut self) {
        if self.waiting {
            *self = Self::new(self.position, self.touch_move);
        }
    }

    /// Where the selected piece began.
    pub fn from(&self) -> Option<Square> {
        self.from
    }

    /// Where the selected piece stands now.
    pub fn current(&self) -> Option<Square> {
        self.hops.last().map(|hop| hop.to).or(self.from)
    }

    pub fn hops(&self) -> &[Hop] {
        &self.hops
    }

    pub fn all_routes(&self) -> &[Route] {
        &self.routes
    }

    /// The routes that continue what has been entered.
    pub fn open_routes(&self) -> impl Iterator<Item = &Route> {
        let further = self.further.iter().flat_map(|it| &it.routes);
        self.routes.iter().chain(further).filter(|route| {
            Some(route.as_move().from()) == self.from && route.hops().starts_with(&self.hops)
        })
    }

    pub fn is_next_hop(&self, square: Square) -> bool {
        self.next_hop_to(square).is_some()
    }

    pub fn is_last_square(&self, square: Square) -> bool {
        self.open_routes().any(|route| route.as_move().to() == square)
    }

    /// Given squares to touch in turn, returns the next one, or the first again if the player has
    /// strayed.
    pub fn next_touch(&self, squares: &[Square]) -> Option<Square> {
        let touched: Vec<Square> =
            self.from.into_iter().chain(self.hops.iter().map(|hop| hop.to)).collect();
        squares.strip_prefix(&touched[..]).unwrap_or(squares).first().copied()
    }

    pub fn can_move_from(&self, square: Square) -> bool {
        self.routes.iter().any(|route| route.as_move().from() == square)
    }

    pub fn capture_due(&self) -> bool {
        let compulsory = !self.position.variant().captures_optional();
        let captures = |route: &Route| route.as_move().is_capture();
        compulsory && !self.routes.is_empty() && self.routes.iter().all(captures)
    }

    /// The capture so far, if it may end here although it could go on.
    pub fn stop(&self) -> Option<&Route> {
        self.open_routes().find(|route| route.hops().len() == self.hops.len())
    }

    /// Why a quiet move would be refused, if it would.
    pub fn duty_to_capture(&self) -> Option<Refusal> {
        self.duty(|_| false)
    }

    /// The route to play, if there is no choice of move.
    pub fn only_move(&self) -> Option<&Route> {
        let first = self.routes.first()?;
        self.routes.iter().all(|route| route.as_move() == first.as_move()).then_some(first)
    }

    /// Restores the start of the turn, and says whether that changed anything. Under touch-move
    /// the piece stays chosen.
    pub fn cancel(&mut self) -> bool {
        let hopped = !std::mem::take(&mut self.hops).is_empty();
        let let_go = self.from.take_if(|_| !self.touch_move).is_some();
        self.look_further();
        let_go || hopped
    }

    /// Whether touch-move has settled which piece moves.
    pub fn is_bound(&self) -> bool {
        self.touch_move && self.from.is_some()
    }

    /// Only typed text can be an error.
    pub fn touch(&mut self, touch: &Touch) -> Result<Tap, MoveTextError> {
        match touch {
            Touch::Hold => Ok(Tap::Noted),
            Touch::Tap(square) => Ok(self.tap(*square)),
            Touch::Drop(square) => Ok(self.drop_on(*square)),
            Touch::Text(text) => self.type_move(text),
        }
    }

    /// A move against touch-move or the duty to capture is refused, just as a tap would be.
    fn type_move(&mut self, text: &str) -> Result<Tap, MoveTextError> {
        if self.waiting {
            return Ok(Tap::Noted);
        }
        self.cancel();
        match self.position.parse_route(text).or_else(|error| self.read_brief(text, error)) {
            Ok(route) if self.from.is_some_and(|touched| touched != route.as_move().from()) => {
                Ok(Tap::Refused(Refusal::TouchMove))
            }
            Ok(route) => Ok(Tap::Completed(route)),
            Err(error) => {
                let squares = text.replace([':', '-', ' '], "x");
                let duty = self.duty(|lesser| lesser.to_string().starts_with(&squares));
                duty.filter(|_| error == MoveTextError::Illegal).map(Tap::Refused).ok_or(error)
            }
        }
    }

    /// Reads a move as a score sheet has it: `c3d4`, `cd4` or `c:e5`.
    fn read_brief(&self, text: &str, error: MoveTextError) -> Result<Route, MoveTextError> {
        let typed = text.replace(SIGNS, "");
        let is_meant = |route: &&Route| self.brief_forms(route).any(|form| form == typed);
        let mut meant = self.routes.iter().filter(is_meant);
        let first = meant.next().filter(|_| error == MoveTextError::Syntax).ok_or(error)?;
        let is_only = meant.all(|other| other.as_move() == first.as_move());
        is_only.then(|| first.clone()).ok_or(MoveTextError::Ambiguous)
    }

    /// A board whose squares are numbered has none.
    fn brief_forms(&self, route: &Route) -> impl Iterator<Item = String> {
        let ends = [route.as_move().from(), route.as_move().to()];
        let [from, to] =
            ends.map(|at| self.position.variant().square_name(at).to_ascii_lowercase());
        let file = from.chars().next().filter(char::is_ascii_alphabetic);
        file.into_iter().flat_map(move |file| [format!("{from}{to}"), format!("{file}{to}")])
    }

    /// Whether some legal move, in long or short form, starts with this text.
    pub fn may_begin_move(&self, text: &str) -> bool {
        let (variant, typed) = (self.position.variant(), text.replace(['x', ':', ' '], "-"));
        let starts = |squares: &[Square]| {
            let names: Vec<String> = squares.iter().map(|&at| variant.square_name(at)).collect();
            names.join("-").to_ascii_lowercase().starts_with(&typed)
        };
        self.routes.iter().any(|route| {
            let (played, all) = (route.as_move(), route.squares().collect::<Vec<_>>());
            starts(&all)
                || starts(&[played.from(), played.to()])
                || self.brief_forms(route).any(|form| form.starts_with(&text.replace(SIGNS, "")))
        })
    }

    pub fn tap(&mut self, square: Square) -> Tap {
        if self.waiting {
            return Tap::Noted;
        }
        if Some(square) == self.current() {
            if self.hops.is_empty() && !self.cancel() {
                return Tap::Refused(Refusal::TouchMove);
            }
            return self.stop().cloned().map_or(Tap::Noted, Tap::Completed);
        }
        if let Some(tap) = self.advance(square) {
            return tap;
        }
        let owner = self.position.piece_at(square).map(|piece| piece.side);
        if owner == Some(self.position.turn()) && Some(square) != self.from {
            return self.select(square);
        }
        match (self.from, owner) {
            (Some(_), _) => Tap::Refused(self.why_not_to(square)),
            (None, Some(_)) => Tap::Refused(Refusal::NotYourPiece),
            (None, None) => Tap::Refused(self.duty_to_capture().unwrap_or(Refusal::PieceFirst)),
        }
    }

    /// Like a tap, except that a drop never changes which piece is selected.
    pub fn drop_on(&mut self, square: Square) -> Tap {
        if self.current().is_none_or(|current| current == square) {
            return Tap::Noted;
        }
        self.advance(square).unwrap_or_else(|| Tap::Refused(self.why_not_to(square)))
    }

    /// Of the routes that go to this square next, picks the longest, and a jump before a plain
    /// move.
    fn next_hop_to(&self, square: Square) -> Option<(Hop, &Route)> {
        let through = self.open_routes().filter_map(|route| {
            let hop = route.hops().get(self.hops.len()).filter(|hop| hop.to == square)?;
            Some((*hop, route))
        });
        through.max_by_key(|(hop, route)| (route.hops().len(), hop.victim.is_some()))
    }

    /// A next hop comes first, even if a longer route also ends there.
    fn advance(&mut self, square: Square) -> Option<Tap> {
        if let Some((hop, route)) = self.next_hop_to(square) {
            if route.hops().len() == self.hops.len() + 1 {
                return Some(Tap::Completed(route.clone()));
            }
            self.hops.push(hop);
            self.look_further();
            return Some(Tap::Hopped);
        }
        let mut ending_here = self.open_routes().filter(|route| route.as_move().to() == square);
        let first = ending_here.next()?;
        let is_same = |route: &Route| route.as_move() == first.as_move();
        // Where some routes are not listed, one of those might be another move with the same ends.
        let is_partial = self.further.as_ref().is_some_and(|it| !it.complete);
        let mut same_ends = self.routes.iter().filter(|route| {
            is_partial
                && (route.as_move().from(), route.as_move().to())
                    == (first.as_move().from(), square)
        });
        Some(match ending_here.all(is_same) && same_ends.all(is_same) {
            true => Tap::Completed(first.clone()),
            false => Tap::Refused(Refusal::ChooseRoute(square)),
        })
    }

    fn look_further(&mut self) {
        let squares: Vec<Square> =
            self.from.into_iter().chain(self.hops.iter().map(|hop| hop.to)).collect();
        let is_needed = !squares.is_empty() && self.position.is_crowded();
        self.further = is_needed.then(|| self.position.continuations(&squares));
    }

    fn select(&mut self, square: Square) -> Tap {
        self.cancel();
        if self.from.is_some() {
            return Tap::Refused(Refusal::TouchMove);
        }
        if self.can_move_from(square) {
            self.from = Some(square);
            self.look_further();
            return Tap::Noted;
        }
        let refusal = self.duty(|outranked| outranked.as_move().from() == square);
        let illegal = || self.position.illegal_reason(square, None).map(Refusal::Illegal);
        Tap::Refused(refusal.or_else(illegal).unwrap_or(Refusal::PieceStuck))
    }

    fn why_not_to(&self, square: Square) -> Refusal {
        let duty = self.duty(|outranked| {
            let rest = outranked.hops().strip_prefix(&self.hops[..]).unwrap_or_default();
            Some(outranked.as_move().from()) == self.from && rest.iter().any(|hop| hop.to == square)
        });
        match duty {
            None | Some(Refusal::MustCapture | Refusal::MustCaptureBackwards) => {
                let is_victim = |route: &Route| {
                    route.hops().get(self.hops.len()).is_some_and(|hop| hop.victim == Some(square))
                };
                match self.position.piece_at(square) {
                    Some(_) if self.open_routes().any(is_victim) => Refusal::LandBehind,
                    _ if !self.hops.is_empty() => Refusal::KeepJumping,
                    Some(_) => Refusal::Occupied,
                    None => duty.or(self.broken_step(square)).unwrap_or(Refusal::NotThere),
                }
            }
            Some(priority) => priority,
        }
    }

    fn broken_step(&self, to: Square) -> Option<Refusal> {
        self.position.illegal_reason(self.from?, Some(to)).map(Refusal::Illegal)
    }

    /// Which capturing rule the player ran into. `tried` says if they meant a lesser capture.
    pub fn duty(&self, tried: impl Fn(&Route) -> bool) -> Option<Refusal> {
        let draughts = self.position.draughts();
        let backwards = draughts
            .is_some_and(|it| self.routes.iter().all(|way| refusal::man_jumps_backwards(it, way)));
        let plain = if backwards { Refusal::MustCaptureBackwards } else { Refusal::MustCapture };
        draughts.and_then(|it| refusal::priority(it, tried)).or(self.capture_due().then_some(plain))
    }
}

#[cfg(test)]
#[path = "move_entry_tests.rs"]
mod tests;
