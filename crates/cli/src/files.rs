//! Reading and writing whole files, with errors that name them.

use crate::Failure;
use shashka_engine::training::{Squares, Weights};
use shashka_rules::Variant;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// No file of weights or of openings comes near this.
const MAX_BYTES: u64 = 16 << 20;

pub fn failed(path: &Path) -> impl Fn(io::Error) -> Failure {
    |error| Failure::File { file: path.display().to_string(), error }
}

pub fn invalid(path: &Path, fault: impl ToString) -> Failure {
    Failure::InvalidFile { file: path.display().to_string(), fault: fault.to_string() }
}

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(failed(path))?;
    match file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed(path))? as u64 {
        ..=MAX_BYTES => Ok(bytes),
        _ => Err(invalid(path, "it is over 16 MB")),
    }
}

pub fn read_weights(path: &Path, variant: Variant) -> Result<Weights, Failure> {
    let weights = Weights::from_bytes(&read(path)?);
    match weights
        .ok_or_else(|| invalid(path, "it is not a whole file of weights, version 1 or 2"))?
    {
        weights if weights.squares == usize::from(Squares::of(variant).count) => Ok(weights),
        _ => {
            Err(invalid(path, format!("its weights are for another board than that of {variant}")))
        }
    }
}

/// Writes the file whole or not at all, so that a run can be stopped at any moment.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let write = || {
        let mut temporary = temporary_beside(path)?;
        temporary.write_all(bytes)?;
        temporary.as_file().sync_all()?;
        temporary.persist(path).map(drop).map_err(io::Error::from)
    };
    write().map_err(failed(path))
}

/// Call this before long work, so that its result has somewhere to go.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    temporary_beside(path).map(drop).map_err(failed(path))
}

/// Makes a temporary file with a name that no other file has, and with the usual permissions.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

/// Checks before long work that its result can be written, and would overwrite only its own kind.
pub fn check_replaceable(
    path: &Path,
    kind: &str,
    is_of_kind: impl Fn(&[u8]) -> bool,
) -> Result<(), Failure> {
    let old = if path.exists() { read(path)? } else { Vec::new() };
    if !old.is_empty() && !is_of_kind(&old) {
        return Err(invalid(path, format!("it is not {kind}, and will not be overwritten")));
    }
    check_writable(path)
}
