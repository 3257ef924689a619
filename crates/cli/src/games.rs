//! Reads the games of a PDN file, for `replay`, `convert` and `annotate`.

use crate::Failure;
use shashka_rules::any::{PdnGame, Variant};
use shashka_rules::pdn::{MAX_FILE_BYTES, ReadError, Reader};
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The rules, whatever the file says [default: its GameType, or else a guess from its moves]
    #[arg(long)]
    variant: Option<Variant>,
    /// The PDN file, or - for standard input
    file: PathBuf,
}

impl Arguments {
    /// Calls `visit` with each game and its number. One bad game does not stop the others.
    pub fn for_each(
        &self,
        mut visit: impl FnMut(u64, &PdnGame) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let file = self.file.display().to_string();
        let unreadable = |error| Failure::Input { file: file.clone(), error };
        let mut reader = self.open().map_err(unreadable)?;
        let mut bad = 0;
        let mut all = 0;
        for game in reader.any_games() {
            let game = game.map_err(unreadable)?;
            bad += u64::from(game.error().is_some());
            all += 1;
            visit(all, &game)?;
        }
        for warning in reader.leftovers() {
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
        match (bad, all) {
            (_, 0) => Err(Failure::NoGames(file)),
            (0, _) => Ok(()),
            _ => Err(Failure::BadGames { bad, all }),
        }
    }

    fn open(&self) -> Result<Reader<'static>, ReadError> {
        let reader = if self.file.as_os_str() == "-" {
            Reader::new(io::stdin().lock())
        } else {
            let file = File::open(&self.file)?;
            if file.metadata()?.len() > MAX_FILE_BYTES {
                return Err(ReadError::FileTooLarge);
            }
            Reader::new(file)
        };
        Ok(match self.variant {
            Some(variant) => reader.with_any_variant(variant),
            None => reader,
        })
    }
}
