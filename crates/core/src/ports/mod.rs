//! Everything slow or outside the core, as plain values. The platform carries out each [`Effect`],
//! and hands back any [`Reply`] whenever it is ready.

pub mod files;
pub mod speech;
pub mod storage;
pub mod wire;

use crate::online::{Connection, Signal};
use crate::search;
use shashka_protocol::{Ask, Photo};
use shashka_synth::Cue;
use std::path::PathBuf;

pub enum Effect {
    Search(search::Command),
    Storage(storage::Request),
    /// Keeps a connection to a server, in place of any earlier one, and remakes it when it drops.
    Connect(Connection),
    /// The request is lost if the connection is.
    Send(Ask),
    Disconnect,
    PickFiles(files::Purpose, files::FileRequest),
    ReadPhoto(PathBuf),
    /// Paints a picture or a worksheet that is to be saved at this path.
    Paint(files::Picture, PathBuf),
    Copy(String),
    Paste(PasteAs),
    Sound(Sound),
    Speech(speech::Speech),
    /// A light tick under the finger, on a device that can give one.
    Vibrate,
}

pub enum Reply {
    Search(search::Reply),
    Storage(storage::Reply),
    /// The number is that of the [`Connection`].
    Network(u64, Signal),
    Picked(files::Purpose, files::Picked),
    /// There is no photo if the file was no picture.
    Photo(Option<Photo>),
    Painted(Option<Vec<u8>>, PathBuf),
    /// The languages that have an offline voice, as tags such as `ru` or `en-GB`.
    Voices(Vec<String>),
    Copied,
    Pasted(PasteAs, Option<String>),
    /// The clipboard may not be read, so the player has to paste into a prompt.
    CannotPaste(PasteAs),
}

/// What the clipboard's text is wanted for. The reply may come after the player has moved on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteAs {
    Position,
    Games,
}

/// A theme is named by its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Effect {
        theme: &'static str,
        cue: Cue,
    },
    /// The music repeats until `NoMusic`.
    Music {
        theme: &'static str,
    },
    NoMusic,
}
