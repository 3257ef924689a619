//! A file as lines of text, whatever its encoding and line ends.

use super::encoding::{LegacyGuess, unmarked_utf16};
use super::{MAX_FILE_BYTES, MAX_LINE_BYTES, ReadError};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Cursor, Read};

/// This much is looked at before the first line is decoded.
const PREVIEW: u64 = 256 << 10;

pub struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    legacy: LegacyGuess,
    bytes: Vec<u8>,
    total: u64,
    after_return: bool,
    failure: Option<ReadError>,
    pub text: String,
    pub number: u64,
    /// What the line was read as, if it was not Unicode.
    pub guessed: Option<&'static Encoding>,
}

impl<'a> Lines<'a> {
    pub fn open(mut input: impl Read + 'a) -> io::Result<Self> {
        let mut preview = Vec::new();
        input.by_ref().take(PREVIEW).read_to_end(&mut preview)?;
        let mut legacy = LegacyGuess::default();
        let lines = preview.split(|&byte| byte == b'\n' || byte == b'\r');
        lines.filter(|line| str::from_utf8(line).is_err()).for_each(|line| _ = legacy.weigh(line));

        // UTF-16 becomes UTF-8 here. Anything else passes through, to be judged line by line.
        let unicode = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16(&preview))
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(preview).chain(input));
        let input = Box::new(BufReader::with_capacity(64 << 10, unicode));
        let (bytes, text) = Default::default();
        Ok(Self {
            input,
            legacy,
            bytes,
            total: 0,
            after_return: false,
            failure: None,
            text,
            number: 0,
            guessed: None,
        })
    }

    /// Moves to the next line. False at the end.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.number += 1;
        self.text.clear();
        if !self.read_bytes()? {
            return Ok(false);
        }
        self.guessed = None;
        match str::from_utf8(&self.bytes) {
            Ok(text) => self.text.push_str(text),
            Err(_) => {
                let encoding = *self.guessed.insert(self.legacy.weigh(&self.bytes));
                self.text.push_str(&encoding.decode_without_bom_handling(&self.bytes).0);
            }
        }
        Ok(true)
    }

    /// Makes the next [`Lines::advance`] give this error.
    pub fn fail_again(&mut self, error: ReadError) {
        self.failure = Some(error);
    }

    fn read_bytes(&mut self) -> Result<bool, ReadError> {
        self.bytes.clear();
        loop {
            let buffer = match self.input.fill_buf() {
                Ok([]) => return Ok(!self.bytes.is_empty()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let start = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let end = buffer[start..].iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let stop = end.map_or(buffer.len(), |end| start + end);
            self.bytes.extend_from_slice(&buffer[start..stop]);
            self.after_return = buffer.get(stop) == Some(&b'\r');
            let used = stop + usize::from(end.is_some());
            self.input.consume(used);
            self.total += used as u64;
            match (self.total > MAX_FILE_BYTES, self.bytes.len() > MAX_LINE_BYTES, end) {
                (true, ..) => return Err(ReadError::FileTooLarge),
                (_, true, _) => return Err(ReadError::LineTooLong(self.number)),
                (.., Some(_)) => return Ok(true),
                (.., None) => {}
            }
        }
    }
}
