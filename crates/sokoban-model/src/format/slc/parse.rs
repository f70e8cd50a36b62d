//! Reads SLC. A document type is skipped unread, so no entity it declares is loaded or expanded.

use std::io::{self, BufRead, Read};

use quick_xml::events::{BytesStart, Event};

use crate::format::lines::Lines;
use crate::format::one_line;
use crate::format::reader::EntrySize;
use crate::limits::MAX_NESTING;
use crate::{Entry, Header, LevelFault, ReadError, Symbols};

pub(in crate::format) struct Parser<'a> {
    pub header: Header,
    xml: quick_xml::Reader<Feed<'a>>,
    /// The text so far of each open element.
    open: Vec<String>,
    level: Option<Draft>,
    size: EntrySize,
    symbols: Symbols,
}

#[derive(Default)]
struct Draft {
    line: usize,
    depth: usize,
    title: Option<String>,
    author: Option<String>,
    notes: Vec<String>,
    rows: Vec<(usize, String)>,
}

impl<'a> Parser<'a> {
    pub(in crate::format) fn new(lines: Lines<'a>, symbols: Symbols) -> Parser<'a> {
        let feed =
            Feed { lines, line: Vec::new(), used: 0, size: EntrySize::default(), failure: None };
        let mut xml = quick_xml::Reader::from_reader(feed);
        xml.config_mut().expand_empty_elements = true;
        xml.config_mut().allow_dangling_amp = true;
        Parser {
            header: Header::default(),
            xml,
            open: Vec::new(),
            level: None,
            symbols,
            size: EntrySize::default(),
        }
    }

    pub(in crate::format) fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            let event = match self.xml.read_event_into(&mut buffer) {
                Ok(event) => event,
                Err(error) => {
                    return Err(self
                        .xml
                        .get_mut()
                        .failure
                        .take()
                        .unwrap_or_else(|| self.bad(error)));
                }
            };
            match event {
                Event::Start(element) => self.start(&element)?,
                Event::End(element) => {
                    if let Some(entry) = self.end(element.local_name().as_ref())? {
                        return Ok(Some(entry));
                    }
                }
                Event::Text(text) => self.add_text(&String::from_utf8_lossy(&text)),
                Event::CData(text) => self.add_text(&String::from_utf8_lossy(&text)),
                Event::GeneralRef(name) => {
                    let text = unescape(&format!("&{};", String::from_utf8_lossy(&name)));
                    self.add_text(&text);
                }
                Event::Eof if self.open.is_empty() => return Ok(None),
                Event::Eof => return Err(self.bad("the file ends before its elements are closed")),
                _ => {}
            }
        }
    }

    fn start(&mut self, element: &BytesStart) -> Result<(), ReadError> {
        if self.open.len() == MAX_NESTING {
            return Err(self.bad(format_args!("elements are nested more than {MAX_NESTING} deep")));
        }
        self.open.push(String::new());
        match element.local_name().as_ref() {
            b"LevelCollection" if self.header.author.is_none() => {
                self.header.author = self.attribute(element, "Copyright")?
            }
            b"Level" if self.level.is_some() => return Err(self.bad("a Level inside a Level")),
            b"Level" => {
                let (title, author) =
                    (self.attribute(element, "Id")?, self.attribute(element, "Copyright")?);
                self.level = Some(Draft {
                    line: self.line(),
                    depth: self.open.len(),
                    title,
                    author,
                    ..Draft::default()
                });
            }
            b"L" if self.level.is_none() => return Err(self.bad("a row (L) outside any Level")),
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, name: &[u8]) -> Result<Option<Entry>, ReadError> {
        let (line, depth) = (self.line(), self.open.len());
        let text = self.open.pop().unwrap_or_default();
        if let Some(draft) = self.level.take_if(|draft| draft.depth == depth) {
            self.size = EntrySize::default();
            self.xml.get_mut().size = EntrySize::default();
            self.open.iter_mut().for_each(String::clear);
            return Ok(Some(draft.finish(&self.symbols)));
        }
        self.size.add_line(text.len(), line)?;
        let keyed =
            || one_line(&text).map(|value| format!("{}: {value}", String::from_utf8_lossy(name)));
        match (&mut self.level, name) {
            (Some(draft), b"L") if let Some(row) = self.symbols.walled_row(&text) => {
                draft.rows.push((line, row))
            }
            (Some(draft), b"L") if self.symbols.occur_in(&text) => {
                draft.rows.push((line, self.symbols.to_xsb(&text)))
            }
            (Some(draft), b"L") => draft.rows.push((line, text)),
            (Some(draft), _) => draft.notes.extend(keyed()),
            (None, b"Title") => self.header.title = one_line(&text),
            (None, b"Description") => {
                self.header.notes.extend(text.trim().lines().map(|line| line.trim_end().to_owned()))
            }
            (None, _) => self.header.notes.extend(keyed()),
        }
        Ok(None)
    }

    fn add_text(&mut self, text: &str) {
        if let Some(open) = self.open.last_mut() {
            open.push_str(text);
        }
    }

    fn attribute(&self, element: &BytesStart, name: &str) -> Result<Option<String>, ReadError> {
        let Some(attribute) = element.try_get_attribute(name).map_err(|error| self.bad(error))?
        else {
            return Ok(None);
        };
        Ok(one_line(&unescape(&String::from_utf8_lossy(&attribute.value))))
    }

    fn line(&self) -> usize {
        self.xml.get_ref().lines.number()
    }

    fn bad(&self, cause: impl ToString) -> ReadError {
        ReadError::Xml { line: self.line(), cause: cause.to_string() }
    }
}

/// Resolves XML's own entities and character numbers. Any other `&` stays as it is written.
fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let resolved = piece.split_once(';').and_then(|(name, rest)| {
            let entity = if name == "nbsp" { "&#160;".to_owned() } else { format!("&{name};") };
            Some(quick_xml::escape::unescape(&entity).ok()?.into_owned() + rest)
        });
        out.push_str(&resolved.unwrap_or_else(|| format!("&{piece}")));
    }
    out
}

impl Draft {
    fn finish(self, symbols: &Symbols) -> Entry {
        let rows = || self.rows.iter().map(|(line, row)| (*line, row.trim_end()));
        let mut level = symbols.board(rows());
        if let Err(error) = &mut level
            && error.fault == LevelFault::Empty
        {
            error.line = self.line;
        }
        let entry =
            Entry::from_board(self.line, level, rows().map(|(_, row)| row.to_owned()).collect());
        Entry { title: self.title, author: self.author, notes: self.notes, ..entry }
    }
}

/// Hands the XML parser one decoded line at a time, so that the line of each event is known.
struct Feed<'a> {
    lines: Lines<'a>,
    line: Vec<u8>,
    used: usize,
    size: EntrySize,
    /// The true cause of the I/O error that the XML parser was given.
    failure: Option<ReadError>,
}

impl Feed<'_> {
    fn refill(&mut self) -> Result<(), ReadError> {
        if let Some(line) = self.lines.next()? {
            self.size.add_line(line.len(), self.lines.number())?;
            (self.line, self.used) = ((line + "\n").into_bytes(), 0);
        }
        Ok(())
    }
}

impl BufRead for Feed<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.used == self.line.len()
            && let Err(error) = self.refill()
        {
            self.failure = Some(error);
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(&self.line[self.used..])
    }

    fn consume(&mut self, amount: usize) {
        self.used += amount;
    }
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
