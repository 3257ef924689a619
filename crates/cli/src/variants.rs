use shashka_rules::any::{Shape, Variant};
use std::io::{self, Write};

pub fn run(out: &mut impl Write) -> io::Result<()> {
    Variant::all().try_for_each(|variant| {
        let board = match variant.shape() {
            Shape::Grid => format!("{}x{}", variant.width(), variant.height()),
            Shape::Hexagon => "3x8x4".into(),
        };
        writeln!(out, "{variant:<18}{board:<7}{}", variant.name())
    })
}
