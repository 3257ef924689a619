use std::io;
use std::path::Path;

/// Something that the player should be told about their saved data. Each names a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    DamagedSettings { kept_as: String },
    DamagedProgress { kept_as: String },
    DamagedPlayers { kept_as: String },
    DamagedBoard { kept_as: String },
    DamagedGame { kept_as: String },
    DamagedHistory { kept_as: String },
    Newer(String),
    Unreadable(String),
    DiskFull,
    WriteRefused(String),
    NoFolder,
    InUse,
}

impl Problem {
    pub(super) fn writing(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Problem::DiskFull,
            _ => Problem::WriteRefused(file_name(path)),
        }
    }

    /// Whether it is over once the write succeeds.
    pub fn is_failed_write(&self) -> bool {
        matches!(self, Problem::DiskFull | Problem::WriteRefused(_) | Problem::InUse)
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
