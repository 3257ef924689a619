//! A file as lines of text, whatever its encoding and line ends.

use super::{MAX_FILE_BYTES, MAX_LINE_BYTES, ReadError};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Cursor, Read};

/// The encoding is guessed from this many bytes, starting where the file stops being ASCII.
const SAMPLE: u64 = 1 << 20;
const BUFFER: usize = 64 << 10;

pub struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    /// The encoding is `None` while every byte so far is ASCII, which all the encodings read alike.
    encoding: Option<&'static Encoding>,
    bytes: Vec<u8>,
    total: u64,
    after_return: bool,
    failure: Option<ReadError>,
    pub text: String,
    pub number: u64,
}

impl<'a> Lines<'a> {
    pub fn of_bytes(input: impl Read + 'a) -> Self {
        Self::new(Box::new(BufReader::with_capacity(BUFFER, input)), None)
    }

    pub fn of_text(text: &'a str) -> Self {
        Self::new(Box::new(text.as_bytes()), Some(UTF_8))
    }

    fn new(input: Box<dyn BufRead + 'a>, encoding: Option<&'static Encoding>) -> Self {
        Self {
            input,
            encoding,
            bytes: Vec::new(),
            total: 0,
            after_return: false,
            failure: None,
            text: String::new(),
            number: 0,
        }
    }

    /// Moves to the next line. Returns false at the end of the input.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.number += 1;
        self.text.clear();
        if !self.read_bytes()? {
            return Ok(false);
        }
        if self.number == 1 && self.bytes.contains(&0) {
            return Err(ReadError::NotText);
        }
        // The strict check is much quicker than the lossy one, and nearly every line passes it.
        match std::str::from_utf8(&self.bytes) {
            Ok(text) => self.text.push_str(text),
            Err(_) => self.text.push_str(&String::from_utf8_lossy(&self.bytes)),
        }
        Ok(true)
    }

    /// The encoding that this line's letters depend on, if it had to be guessed.
    pub fn guessed_encoding(&self) -> Option<&'static Encoding> {
        self.encoding.filter(|it| it.output_encoding() != UTF_8 && !self.text.is_ascii())
    }

    /// Guesses the encoding, and wraps the rest of the input in a decoder to UTF-8.
    fn start_decoding(&mut self) -> io::Result<()> {
        let mut sample = Vec::new();
        self.input.by_ref().take(SAMPLE).read_to_end(&mut sample)?;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, (sample.len() as u64) < SAMPLE);
        let marked = Encoding::for_bom(&sample).map(|(encoding, _)| encoding);
        self.encoding = Some(marked.unwrap_or_else(|| detector.guess(None, Utf8Detection::Allow)));

        let rest = std::mem::replace(&mut self.input, Box::new(io::empty()));
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoded = decoder.encoding(self.encoding).build(Cursor::new(sample).chain(rest));
        self.input = Box::new(BufReader::with_capacity(BUFFER, decoded));
        Ok(())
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
            if self.encoding.is_none() && !buffer[start..stop].is_ascii() {
                self.input.consume(start);
                self.start_decoding()?;
                continue;
            }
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
