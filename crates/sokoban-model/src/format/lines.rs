//! From text with any line ending to numbered lines.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use super::{FILE_MARKS, ReadError, is_filler};
use crate::limits::{MAX_ENTRY_BYTES, MAX_FILE_BYTES};

/// How far into a file that opens with a tag to look for the root of SLC.
const HEAD_BYTES: usize = 4096;

pub(super) struct Lines<'a> {
    input: Box<dyn BufRead + Send + 'a>,
    /// Lines that were read to tell the format and are not yet handed out.
    ahead: VecDeque<String>,
    after_carriage_return: bool,
    bytes_read: u64,
    number: usize,
}

impl<'a> Lines<'a> {
    /// `input` is UTF-8.
    pub(super) fn new(input: impl BufRead + Send + 'a) -> Lines<'a> {
        Lines {
            input: Box::new(input),
            ahead: VecDeque::new(),
            after_carriage_return: false,
            bytes_read: 0,
            number: 0,
        }
    }

    /// Whether the file is XML. It reads no further than it must, since a pipe may have no more.
    pub(super) fn is_xml(&mut self) -> Result<bool, ReadError> {
        let mut head = String::new();
        while head.len() < HEAD_BYTES
            && let Some(line) = self.read()?
        {
            head.extend([&line[..line.floor_char_boundary(HEAD_BYTES)], "\n"]);
            self.ahead.push_back(line);
            let head = head.trim_start();
            let has_root = || head.contains("<SokobanLevels") || head.contains("<LevelCollection");
            if head.starts_with("<?xml") || head.starts_with('<') && has_root() {
                return Ok(true);
            }
            // A board in `<pre>` shows itself by its walls.
            let is_open = head.is_empty()
                || head.starts_with("<!")
                || head.starts_with('<') && !head.contains("###");
            if !is_open {
                break;
            }
        }
        Ok(false)
    }

    /// How much text has been taken from the input.
    pub(super) fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// The number of the line last returned, from 1.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    /// The next line, without its ending or trailing space.
    pub(super) fn next(&mut self) -> Result<Option<String>, ReadError> {
        let line = match self.ahead.pop_front() {
            Some(line) => Some(line),
            None => self.read()?,
        };
        self.number += usize::from(line.is_some());
        Ok(line)
    }

    fn read(&mut self) -> Result<Option<String>, ReadError> {
        let Some(mut bytes) = self.read_bytes()? else {
            return Ok(None);
        };
        // Zero bytes are padding. Without them, even UTF-16 that lacks its mark shows its boards.
        if bytes.contains(&0) {
            bytes.retain(|&byte| byte != 0);
        }
        let line = String::from_utf8(bytes).map_err(io::Error::other)?;
        let bare = line.trim_start_matches(FILE_MARKS).trim_end_matches(is_filler);
        Ok(Some(if bare.len() == line.len() { line } else { bare.to_owned() }))
    }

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
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            let ending = end.map(|end| buffer[end]);
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            self.bytes_read += used as u64;
            if self.bytes_read > MAX_FILE_BYTES {
                return Err(ReadError::FileTooLarge);
            }
            if line.len() > MAX_ENTRY_BYTES {
                return Err(ReadError::EntryTooLarge { line: self.number + self.ahead.len() + 1 });
            }
            let Some(ending) = ending else { continue };
            let after_carriage_return =
                std::mem::replace(&mut self.after_carriage_return, ending == b'\r');
            if !(after_carriage_return && ending == b'\n' && line.iter().all(|&byte| byte == 0)) {
                return Ok(Some(line));
            }
            line.clear();
        }
    }
}
