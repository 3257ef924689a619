//! Positions as text: `W:WAa1,KBc3:RBa1:BCa1`, or `W:W39-45,Y53:BK12,Y10`.

use super::{Board, Rules, Ruleset};
use crate::bits::Bits;
use crate::fen::{self, MAX_BYTES};
use crate::side::{BySide, Side};

const PROMOTED: char = 'K';
const BIY: char = 'Y';

/// Returns the text after a leading letter, which may be in either case.
fn after(letter: char, text: &str) -> Option<&str> {
    text.strip_prefix([letter, letter.to_ascii_lowercase()])
}

impl Ruleset {
    /// Reads the name of a cell, in either letter case.
    pub fn parse_cell(&self, name: &str) -> Option<u8> {
        let name = name.trim().trim_start_matches('0');
        (0..self.cells).find(|&cell| (self.cell_name)(cell).eq_ignore_ascii_case(name))
    }

    fn split_side<'a>(&self, field: &'a str) -> Option<(Side, &'a str)> {
        self.sides.iter().find_map(|&side| Some((side, after(side.letter(), field)?)))
    }

    /// Reads one square, or a rising range of squares.
    fn parse_cells(&self, names: &str) -> Option<std::ops::RangeInclusive<u8>> {
        let (low, high) = names.split_once('-').unwrap_or((names, names));
        Some(self.parse_cell(low)?..=self.parse_cell(high)?).filter(|cells| !cells.is_empty())
    }
}

impl Board {
    pub fn fen(&self) -> String {
        let ruleset = self.rules.ruleset();
        let item = |cell| {
            let mark = [(self.promoted, PROMOTED), (self.biys, BIY)].into_iter();
            let mark = mark.filter(|(cells, _)| cells.has(cell)).map(|(_, mark)| mark);
            mark.chain((ruleset.cell_name)(cell).chars()).collect::<String>()
        };
        let list = |&side: &Side| {
            let items: Vec<String> = self.sides[side].indexes().map(item).collect();
            format!(":{}{}", side.letter(), items.join(","))
        };
        format!("{}{}", self.turn.letter(), ruleset.sides.iter().map(list).collect::<String>())
    }

    /// Reads a FEN, or returns a sentence that says what is wrong with it. In a game for three, a
    /// blocked side to move is eliminated at once.
    pub fn from_fen(rules: Rules, fen: &str) -> Result<Self, String> {
        if fen.len() > MAX_BYTES {
            return Err(format!("a FEN has at most {MAX_BYTES} bytes"));
        }
        let ruleset = rules.ruleset();
        let fen = fen::unwrap(fen);
        let letters: Vec<String> = ruleset.sides.iter().map(|side| side.letter().into()).collect();
        let mut fields = fen::fields(fen).map(|field| ruleset.split_side(field));
        let Some(Some((turn, ""))) = fields.next() else {
            return Err(format!("a FEN starts with {} for the side to move", letters.join(" or ")));
        };
        let lists: Vec<(Side, &str)> = fields.collect::<Option<_>>().unwrap_or_default();
        let listed = |side: &Side| lists.iter().any(|list| list.0 == *side);
        if lists.len() != ruleset.sides.len() || !ruleset.sides.iter().all(listed) {
            return Err(format!("a FEN needs one list for each of {}", letters.join(", ")));
        }

        let mut board = Self { rules, sides: BySide::default(), promoted: 0, biys: 0, turn };
        for (side, list) in lists {
            let mut items = list.split(',').map(str::trim).filter(|item| !item.is_empty());
            items.try_for_each(|item| board.place(side, item))?;
        }
        ruleset.sides.iter().try_for_each(|&side| board.check(side))?;
        if board.occupied() == 0 {
            return Err("the board is empty".into());
        }
        (ruleset.eliminate_blocked)(&mut board);
        Ok(board)
    }

    fn place(&mut self, side: Side, item: &str) -> Result<(), String> {
        let ruleset = self.rules.ruleset();
        let promoted = after(PROMOTED, item);
        let biy = after(BIY, item);
        let biy = biy.filter(|_| ruleset.has_biys);
        let cells = ruleset.parse_cells(promoted.or(biy).unwrap_or(item));
        for cell in
            cells.ok_or_else(|| format!("{item:?} is not a playing square in {}", ruleset.id))?
        {
            if self.occupied().has(cell) {
                return Err(format!("square {} is named twice", (ruleset.cell_name)(cell)));
            }
            self.sides[side] |= u64::only(cell);
            self.promoted |= u64::from(promoted.is_some()) << cell;
            self.biys |= u64::from(biy.is_some()) << cell;
        }
        Ok(())
    }

    fn check(&self, side: Side) -> Result<(), String> {
        let ruleset = self.rules.ruleset();
        let most = Self::start(self.rules).sides[side].count();
        // A game that has just been lost has no biy on the side to move.
        let biys = u32::from(side != self.turn)..=1;
        if let Some(cell) = (self.men(side) & ruleset.promoting(side)).indexes().next() {
            let [man, promoted] = ruleset.roles.map(|role| role.id());
            Err(format!("a {man} on {} would be a {promoted}", (ruleset.cell_name)(cell)))
        } else if self.sides[side].count() > most {
            Err(format!("a side has more than {most} pieces"))
        } else if ruleset.has_biys && !biys.contains(&(self.sides[side] & self.biys).count()) {
            Err(format!("each side needs one biy, written as in {BIY}53"))
        } else {
            Ok(())
        }
    }
}
