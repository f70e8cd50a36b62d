//! From bytes in any encoding, with any line ending, to numbered lines of text.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{FILE_MARKS, ReadError, is_filler};
use crate::limits::{MAX_ENTRY_BYTES, MAX_FILE_BYTES};

/// How far past the first non-ASCII line to look when guessing the encoding.
const GUESS_BYTES: usize = 256 << 10;
/// How much of the start of a file shows whether it is UTF-16, and whether it is XML.
const HEAD_BYTES: u64 = 4096;

pub(super) struct Lines<'a> {
    input: BufReader<Box<dyn Read + Send + 'a>>,
    /// Lines that were read to guess the encoding and are not yet handed out.
    ahead: VecDeque<Vec<u8>>,
    guess: Option<Guess>,
    declared: Option<&'static Encoding>,
    after_carriage_return: bool,
    bytes_read: u64,
    number: usize,
    is_xml: bool,
}

#[derive(Clone, Copy)]
struct Guess {
    /// The encoding of the lines that are not UTF-8.
    legacy: &'static Encoding,
    /// False if lines that pass as UTF-8 most likely do so by chance.
    trust_utf8: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(input: impl Read + Send + 'a) -> io::Result<Lines<'a>> {
        let (head, input) = peek(input)?;
        let input = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16(&head))
            .utf8_passthru(true)
            .strip_bom(true)
            .build(input);
        let (head, input) = peek(input)?;
        let head = String::from_utf8_lossy(&head);
        let head = head.trim_start_matches('\u{feff}').trim_start();
        let is_xml = head.starts_with("<?xml")
            || head.starts_with('<')
                && (head.contains("<SokobanLevels") || head.contains("<LevelCollection"));
        Ok(Lines {
            input: BufReader::new(Box::new(input)),
            ahead: VecDeque::new(),
            guess: None,
            declared: if is_xml { declared_encoding(head) } else { None },
            after_carriage_return: false,
            bytes_read: 0,
            number: 0,
            is_xml,
        })
    }

    pub(super) fn is_xml(&self) -> bool {
        self.is_xml
    }

    /// The number of the line last returned, from 1.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    /// The next line, without its ending or trailing space.
    pub(super) fn next(&mut self) -> Result<Option<String>, ReadError> {
        let bytes = match self.ahead.pop_front() {
            Some(bytes) => bytes,
            None => match self.read_bytes()? {
                Some(bytes) => bytes,
                None => return Ok(None),
            },
        };
        self.number += 1;
        let line = self.decode(bytes)?;
        let bare = line.trim_start_matches(FILE_MARKS).trim_end_matches(is_filler);
        Ok(Some(if bare.len() == line.len() { line } else { bare.to_owned() }))
    }

    fn decode(&mut self, bytes: Vec<u8>) -> Result<String, ReadError> {
        let guess = match self.guess {
            // Rows padded with no-break spaces look like no language, and would mislead the guess.
            _ if has_no_letters_beyond_ascii(&bytes) => {
                Guess { legacy: WINDOWS_1252, trust_utf8: true }
            }
            Some(guess) => guess,
            None => self.guess_encoding(&bytes)?,
        };
        let bytes = match String::from_utf8(bytes) {
            Ok(text) if guess.trust_utf8 => return Ok(text),
            Ok(text) => text.into_bytes(),
            Err(error) => error.into_bytes(),
        };
        Ok(guess.legacy.decode_without_bom_handling(&bytes).0.into_owned())
    }

    fn guess_encoding(&mut self, first: &[u8]) -> Result<Guess, ReadError> {
        let mut size = 0;
        while size < GUESS_BYTES
            && let Some(bytes) = self.read_bytes()?
        {
            size += bytes.len() + 1;
            self.ahead.push_back(bytes);
        }
        let mut detector = EncodingDetector::new();
        let (mut utf8, mut legacy) = (0, 0);
        let lines = std::iter::once(first).chain(self.ahead.iter().map(Vec::as_slice));
        for line in lines.filter(|line| !has_no_letters_beyond_ascii(line)) {
            if str::from_utf8(line).is_ok() {
                utf8 += 1;
            } else {
                legacy += 1;
                detector.feed(line, false);
                detector.feed(b"\n", false);
            }
        }
        let legacy_encoding = self.declared.unwrap_or_else(|| detector.guess(None, false));
        let trust_utf8 = utf8 >= legacy || legacy_encoding.is_single_byte();
        Ok(*self.guess.insert(Guess { legacy: legacy_encoding, trust_utf8 }))
    }

    /// Splitting before decoding is safe: no supported encoding has CR or LF inside a character.
    fn read_bytes(&mut self) -> Result<Option<Vec<u8>>, ReadError> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            self.bytes_read += used as u64;
            if self.bytes_read > MAX_FILE_BYTES {
                return Err(ReadError::FileTooLarge);
            }
            if line.len() > MAX_ENTRY_BYTES {
                return Err(ReadError::EntryTooLarge { line: self.number + self.ahead.len() + 1 });
            }
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}

fn has_no_letters_beyond_ascii(line: &[u8]) -> bool {
    line.is_ascii() || line.iter().all(|&byte| byte.is_ascii() || byte == 0xa0)
}

/// The first bytes of `input`, and `input` whole again.
fn peek(mut input: impl Read) -> io::Result<(Vec<u8>, impl Read)> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok((head.clone(), Cursor::new(head).chain(input)))
}

/// Boards are ASCII, so in UTF-16 every other byte of them is zero.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset| head.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        _ if Encoding::for_bom(head).is_some() => None,
        // A blank line in single bytes, which UTF-16 would pad.
        _ if head.windows(2).any(|pair| pair == b"\n\n") => None,
        (even, odd) if odd > head.len() / 4 && even < odd / 4 => Some(UTF_16LE),
        (even, odd) if even > head.len() / 4 && odd < even / 4 => Some(UTF_16BE),
        _ => None,
    }
}

/// The legacy encoding that an XML declaration names.
fn declared_encoding(head: &str) -> Option<&'static Encoding> {
    let (declaration, _) = head.strip_prefix("<?xml")?.split_once("?>")?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes())
        .filter(|&encoding| encoding.is_ascii_compatible() && encoding != encoding_rs::UTF_8)
}
