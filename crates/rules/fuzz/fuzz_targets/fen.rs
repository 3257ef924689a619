//! Any text is refused, or is a position that round-trips and whose moves can be played.
#![no_main]

use shashka_rules::any::{Game, Position, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let Some(variant) = Variant::all().cycle().nth(usize::from(choice / 2)) else { return };
    let variant = variant.with_captures_optional(choice % 2 == 1);
    match Position::from_fen(variant, &String::from_utf8_lossy(text)) {
        Err(error) => assert!(!error.to_string().is_empty()),
        Ok(position) => {
            assert_eq!(Position::from_fen(variant, &position.fen()), Ok(position));
            if let Some(route) = position.legal_routes().last() {
                assert_eq!(Game::new(position).play(route.as_move()), Ok(()));
                if variant.draughts().is_none() {
                    assert_eq!(position.parse_route(&route.to_string()).as_ref(), Ok(route));
                }
            }
        }
    }
});
