//! From bytes in any encoding to UTF-8.

use std::io::{self, BufRead, Read};

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use quick_xml::events::{BytesDecl, BytesStart};

/// The most that is read and decoded at a time.
const CHUNK_BYTES: usize = 256 << 10;
/// The detector is slow, and sure of its answer long before it has seen this much.
const SAMPLE_BYTES: usize = 64 << 10;

/// Reads `input` as UTF-8, whatever its encoding: the one that a byte-order mark names, or else
/// UTF-8 as far as it can be that, and then the one that XML declares, or the likeliest. Each line
/// is given as soon as it has arrived.
///
/// ```
/// let text = std::io::read_to_string(sokoban_model::decode(&b"Entrep\xf4t"[..]))?;
/// assert_eq!(text, "Entrepôt");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn decode<R: Read>(input: R) -> impl BufRead + use<R> {
    Decoded { waits: false, ..Decoded::new(input) }
}

/// Reads all of `input`, and names the encoding that [`decode`] assumes for it, unless it is
/// Unicode. Only then is its text sure to be right.
///
/// ```
/// use sokoban_model::assumed_encoding;
///
/// assert_eq!(assumed_encoding(&b"Entrep\xf4t"[..])?, Some("windows-1252"));
/// assert_eq!(assumed_encoding("Entrepôt".as_bytes())?, None);
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If `input` fails.
pub fn assumed_encoding(input: impl Read) -> io::Result<Option<&'static str>> {
    let mut decoded = Decoded::new(input);
    io::copy(&mut decoded, &mut io::sink())?;
    Ok(decoded.assumed.map(Encoding::name))
}

pub(super) struct Decoded<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    detector: Box<EncodingDetector>,
    sampled: usize,
    /// Whether a guess waits for a full chunk, and so is the same however the bytes arrive.
    waits: bool,
    /// What the XML declaration names.
    declared: Option<&'static Encoding>,
    /// The encoding of the last text that was not plainly Unicode.
    assumed: Option<&'static Encoding>,
    /// Its first `held` bytes are not yet decoded, and start a line.
    bytes: Vec<u8>,
    held: usize,
    text: String,
    used: usize,
    ended: bool,
}

impl<R: Read> Decoded<R> {
    pub(super) fn new(input: R) -> Decoded<R> {
        Decoded {
            input: DecodeReaderBytesBuilder::new()
                .build_with_buffer(input, vec![0; CHUNK_BYTES / 2])
                .expect("the buffer holds a character"),
            detector: Box::new(EncodingDetector::new()),
            sampled: 0,
            waits: true,
            declared: None,
            assumed: None,
            bytes: vec![0; CHUNK_BYTES],
            held: 0,
            text: String::new(),
            used: 0,
            ended: false,
        }
    }

    /// Reads until the bytes held are enough, which is asked of each new part, or fill the chunk.
    fn read_until(&mut self, is_enough: fn(&[u8]) -> bool) -> io::Result<()> {
        let mut start = 0;
        while !(self.ended || self.held == CHUNK_BYTES || is_enough(&self.bytes[start..self.held]))
        {
            start = self.held;
            self.held += self.input.read(&mut self.bytes[start..])?;
            self.ended = self.held == start;
        }
        Ok(())
    }

    /// Where the whole lines among the bytes held end.
    fn end_of_lines(&self) -> usize {
        let held = &self.bytes[..self.held];
        // No encoding has a byte below `0` inside a character.
        let cut = || held.iter().rposition(|&byte| byte < b'0');
        let last = held.iter().rposition(is_line_end).or_else(cut).filter(|_| !self.ended);
        last.map_or(held.len(), |index| index + 1)
    }

    /// Where the lines end whose encoding is in no doubt.
    fn end_of_plain_lines(&self) -> usize {
        let lines = &self.bytes[..self.end_of_lines()];
        let doubt = match self.declared.is_some() || self.sampled > 0 {
            true => lines.iter().position(|byte| !byte.is_ascii()),
            false => std::str::from_utf8(lines).err().map(|error| error.valid_up_to()),
        };
        let Some(doubt) = doubt else { return lines.len() };
        lines[..doubt].iter().rposition(is_line_end).map_or(0, |index| index + 1)
    }

    /// The likeliest encoding of the first `end` bytes held.
    fn guess(&mut self, end: usize) -> &'static Encoding {
        for line in self.bytes[..end].split_inclusive(is_line_end).filter(|line| !line.is_ascii()) {
            if self.sampled < SAMPLE_BYTES {
                self.sampled += line.len();
                self.detector.feed(line, false);
            }
        }
        // An editor that saves a file as UTF-8 leaves its declaration as it was.
        let guess = self.detector.guess(None, true);
        self.declared.filter(|_| guess != UTF_8).unwrap_or(guess)
    }

    /// Decodes at least one more line, if there is one.
    fn refill(&mut self) -> io::Result<()> {
        self.read_until(|bytes| bytes.iter().any(is_line_end))?;
        self.declared = self.declared.or_else(|| declared_in(&self.bytes[..self.held]));
        let (mut end, mut encoding) = (self.end_of_plain_lines(), UTF_8);
        if end == 0 {
            if self.waits {
                self.read_until(|_| false)?;
            }
            end = self.end_of_lines();
            encoding = if end > 0 { self.guess(end) } else { UTF_8 };
        }
        let chunk = &self.bytes[..end];
        let (text, has_errors) = encoding.decode_without_bom_handling(chunk);
        // Zero bytes may be UTF-16 that lacks its mark.
        if encoding != UTF_8 || self.assumed.is_none() && (has_errors || chunk.contains(&0)) {
            self.assumed = Some(encoding);
        }
        self.text.clear();
        self.text.push_str(&text);
        self.used = 0;
        self.bytes.copy_within(end..self.held, 0);
        self.held -= end;
        Ok(())
    }
}

/// The legacy encoding that is named by an XML declaration at the start of `bytes`.
fn declared_in(bytes: &[u8]) -> Option<&'static Encoding> {
    let xml = bytes.trim_ascii_start().strip_prefix(b"<?").filter(|it| it.starts_with(b"xml"))?;
    let content = std::str::from_utf8(xml.split(|&byte| byte == b'?').next()?).ok()?;
    let declaration = BytesDecl::from_start(BytesStart::from_content(content, "xml".len()));
    let named = Encoding::for_label(&declaration.encoding()?.ok()?);
    named.filter(|encoding| encoding.output_encoding() != UTF_8)
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<R: Read> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.used == self.text.len() && !(self.ended && self.held == 0) {
            self.refill()?;
        }
        Ok(&self.text.as_bytes()[self.used..])
    }

    fn consume(&mut self, amount: usize) {
        self.used = self.text.len().min(self.used + amount);
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
