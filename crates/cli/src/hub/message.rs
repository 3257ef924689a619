//! One line of the Hub protocol.

use std::io::{self, BufRead, Read};

/// This limit is far more than the moves of any game take.
const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Message {
    pub command: String,
    /// A flag has an empty value.
    arguments: Vec<(String, String)>,
}

impl Message {
    /// Returns `None` at the end of the input.
    pub fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        let mut line = Vec::new();
        match input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64 {
            0 => Ok(None),
            MAX_LINE_BYTES => Err(io::Error::other("a line is over 1 MB")),
            _ => Ok(Some(Self::parse(&String::from_utf8_lossy(&line)))),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.arguments.iter().find(|argument| argument.0 == name).map(|argument| &*argument.1)
    }

    fn parse(line: &str) -> Self {
        let mut quoted = false;
        let words = line.trim_start_matches('\u{FEFF}').split(|letter: char| {
            quoted ^= letter == '"';
            letter.is_whitespace() && !quoted
        });
        let mut words = words.filter(|word| !word.is_empty());
        let command = words.next().unwrap_or_default().into();
        let arguments = words.map(|word| {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            (name.into(), value.trim_end().trim_matches('"').into())
        });
        Self { command, arguments: arguments.collect() }
    }
}
