use super::Workshop;
use crate::store::history::Shelf;
use std::io::{self, Write};

/// Oldest first, so that an import lists them as they were.
pub fn write(shop: &Workshop, mut games: Shelf, out: &mut impl Write) -> io::Result<()> {
    let count = games.places.len();
    (0..count).try_for_each(|row| {
        shop.reached(row as u64, count as u64)?;
        let game =
            games.read(row).and_then(|entry| entry.pdn()).ok_or(io::ErrorKind::InvalidData)?;
        write!(out, "{}{game}", if row > 0 { "\n" } else { "" })
    })
}
