//! Levels put aside on disk, so that memory does not grow with a file.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Write};

use anyhow::Context;
use sokoban_model::{Entry, Format, Header, Reader, Writer};

/// A temporary file of valid levels, each as SOK text after its length.
#[derive(Default)]
pub struct SpillFile {
    /// Made when it is first needed.
    file: Option<File>,
    bytes: u64,
}

/// Where a level is in its [`SpillFile`].
#[derive(Clone, Copy)]
pub struct Offset(u64);

impl SpillFile {
    /// Puts `entry` aside.
    pub fn put(&mut self, entry: &Entry) -> anyhow::Result<Offset> {
        let mut record = vec![0; 8];
        Writer::new(&mut record, Format::Sok, &Header::default()).write(entry)?;
        let length = record.len() as u64 - 8;
        record[..8].copy_from_slice(&length.to_le_bytes());
        let offset = Offset(self.bytes);
        self.file_at(offset)?.write_all(&record).context("cannot write a temporary file")?;
        self.bytes += record.len() as u64;
        Ok(offset)
    }

    /// A copy of the entry that was put aside.
    pub fn get(&mut self, offset: Offset) -> anyhow::Result<Entry> {
        let mut file = BufReader::with_capacity(1024, self.file_at(offset)?);
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let entry = Reader::new(file.take(u64::from_le_bytes(length)))?.next();
        Ok(entry.context("a temporary file has changed")??)
    }

    fn file_at(&mut self, Offset(offset): Offset) -> anyhow::Result<&File> {
        let file = match self.file.take() {
            Some(file) => file,
            None => tempfile::tempfile().context("cannot make a temporary file")?,
        };
        let file = self.file.insert(file);
        file.seek(SeekFrom::Start(offset))?;
        Ok(file)
    }
}
