//! A file of positions from self-play: a line that names the format and the variant, and then
//! records of one size. Half a record at the end, from a run that was stopped, is ignored.

use crate::{Failure, files};
use shashka_engine::training::{Squares, View};
use shashka_rules::Variant;
use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;

const RECORD: usize = 27;

/// A position and its labels, all as the side to move sees them.
#[derive(Clone, Copy)]
pub struct Sample {
    own: u64,
    other: u64,
    kings: u64,
    /// The search's score, in hundredths of a man.
    pub score: i16,
    /// The game's result: 0, 1 or 2 for a loss, a draw or a win.
    pub result: u8,
}

impl Sample {
    pub fn new(View { sets: [men, kings, their_men, their_kings] }: View, score: i16) -> Self {
        Self {
            own: men | kings,
            other: their_men | their_kings,
            kings: kings | their_kings,
            score,
            result: 1,
        }
    }

    pub fn ending_in(self, result: u8) -> Self {
        Self { result, ..self }
    }

    pub fn view(&self) -> View {
        let Self { own, other, kings, .. } = *self;
        View { sets: [own & !kings, own & kings, other & !kings, other & kings] }
    }

    fn to_bytes(self) -> impl Iterator<Item = u8> {
        let sets = [self.own, self.other, self.kings].into_iter().flat_map(u64::to_le_bytes);
        sets.chain(self.score.to_le_bytes()).chain([self.result])
    }

    fn from_bytes(record: &[u8; RECORD]) -> Self {
        let set = |place: usize| u64::from_le_bytes(record.as_chunks().0[place]);
        let score = i16::from_le_bytes([record[24], record[25]]);
        Self { own: set(0), other: set(1), kings: set(2), score, result: record[26] }
    }
}

/// The file is made if it is missing.
pub fn open_to_add(path: &Path, variant: Variant) -> Result<File, Failure> {
    let failed = files::failed(path);
    let mut file = OpenOptions::new()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
        .map_err(&failed)?;
    match file.metadata().map_err(&failed)?.len() {
        0 => file.write_all(header(variant).as_bytes()).map_err(failed)?,
        length => {
            skip_header(&mut file, path, variant)?;
            let torn = (length - header(variant).len() as u64) % RECORD as u64;
            file.set_len(length - torn).map_err(&failed)?;
            file.seek(io::SeekFrom::End(0)).map_err(failed)?;
        }
    }
    Ok(file)
}

pub fn add(file: &mut File, samples: &[Sample]) -> io::Result<()> {
    file.write_all(&samples.iter().flat_map(|sample| sample.to_bytes()).collect::<Vec<_>>())
}

pub fn read(path: &Path, variant: Variant, samples: &mut Vec<Sample>) -> Result<(), Failure> {
    let mut file = BufReader::new(File::open(path).map_err(files::failed(path))?);
    skip_header(&mut file, path, variant)?;
    let mut record = [0; RECORD];
    let beyond = !(u64::MAX >> (64 - Squares::of(variant).count));
    loop {
        match file.read_exact(&mut record).map(|()| Sample::from_bytes(&record)) {
            Ok(sample) if (sample.own | sample.other) & beyond == 0 && sample.result <= 2 => {
                samples.push(sample)
            }
            Ok(_) => return Err(files::invalid(path, "a sample is damaged")),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
            Err(error) => return Err(files::failed(path)(error)),
        }
    }
}

fn header(variant: Variant) -> String {
    format!("shashka-samples 1 {variant}\n")
}

fn skip_header(file: &mut impl Read, path: &Path, variant: Variant) -> Result<(), Failure> {
    let mut found = Vec::new();
    file.take(header(variant).len() as u64).read_to_end(&mut found).map_err(files::failed(path))?;
    if found == header(variant).as_bytes() {
        Ok(())
    } else {
        Err(files::invalid(path, format!("it is not a file of {variant} samples, version 1")))
    }
}
