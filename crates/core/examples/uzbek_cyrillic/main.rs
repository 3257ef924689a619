//! Writes the Uzbek Cyrillic catalogues again from the Latin ones.
//!
//!     cargo run -p shashka-core --example uzbek_cyrillic

mod transliterate;

use polib::message::{MessageMutView, MessageView};
use polib::po_file;
use std::error::Error;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use transliterate::to_cyrillic;

const CATALOGUES: [&str; 2] = ["shashka-ui.po", "content.po"];
const NOTE: &str = "# Uzbek in Cyrillic, made from the model-written Latin catalogue. Do not edit it.\n\
    # Change that one or ../exceptions.txt, and run `cargo run -p shashka-core --example uzbek_cyrillic`.\n";

fn path(language: &str, catalogue: &str) -> PathBuf {
    let translations = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/translations");
    [translations, language, "LC_MESSAGES", catalogue].iter().collect()
}

fn transliterated(name: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut catalogue = po_file::parse(&path("uz", name))?;
    catalogue.metadata.language = "uz-Cyrl".into();
    for mut message in catalogue.messages_mut() {
        if message.is_plural() {
            message.msgstr_plural_mut()?.iter_mut().for_each(|form| *form = to_cyrillic(form));
        } else {
            message.set_msgstr(to_cyrillic(message.msgstr()?))?;
        }
    }
    let mut file = BufWriter::new(Vec::new());
    file.write_all(NOTE.as_bytes())?;
    po_file::write(&catalogue, &mut file)?;
    Ok(file.into_inner()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    for name in CATALOGUES {
        let (path, text) = (path("uz-Cyrl", name), transliterated(name)?);
        // A file that is written again makes Cargo compile the markup again.
        if std::fs::read(&path).ok().as_ref() != Some(&text) {
            std::fs::write(path, text)?;
        }
    }
    Ok(())
}

#[test]
fn the_cyrillic_catalogues_are_up_to_date() {
    for name in CATALOGUES {
        let stored = std::fs::read(path("uz-Cyrl", name)).unwrap();
        assert!(stored == transliterated(name).unwrap(), "run this example to make {name} again");
    }
}
