//! Any bytes are read, and each sound game is written as text that reads back to the same play.
#![no_main]

use shashka_rules::pdn::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in Reader::new(bytes).flatten() {
        let (text, replay) = (game.to_string(), game.replay());
        if game.error().is_none() {
            let again: Vec<_> =
                Reader::new(text.as_bytes()).flatten().map(|game| game.replay()).collect();
            assert_eq!(again, [replay], "{text}");
        }
    }
});
