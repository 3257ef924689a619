//! Any bytes are read, and each sound game is written as text that reads back to the same play.
#![no_main]

use shashka_rules::any::{Outcome, PdnGame, Position, Side, Variant};
use shashka_rules::{Plies, pdn::Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in Reader::new(bytes).flatten() {
        let (text, replay) = (game.to_string(), game.replay());
        if game.error().is_none() {
            let again: Vec<_> =
                Reader::new(text.as_bytes()).flatten().map(|game| game.replay()).collect();
            assert_eq!(again, [replay], "{text}");
        }
    }
    // Chance would seldom spell the tag of a game on a graph board.
    for variant in [Variant::THREE_PLAYER, Variant::SHATRA] {
        for game in Reader::new(bytes).with_any_variant(variant).any_games().flatten() {
            let (text, replay) = (game.to_string(), play(&game));
            if game.error().is_none() {
                let again: Vec<_> = Reader::new(text.as_bytes())
                    .any_games()
                    .flatten()
                    .map(|it| play(&it))
                    .collect();
                assert_eq!(again, [replay], "{text}");
            }
        }
    }
});

fn play(game: &PdnGame) -> (Plies, Position, Option<Outcome>, Option<Option<Side>>) {
    let replay = game.replay();
    (replay.plies, replay.position, replay.outcome, game.winner())
}
