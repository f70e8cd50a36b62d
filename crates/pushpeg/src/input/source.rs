//! Where levels come from: files, folders, standard input or the embedded collection.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow};
use sokoban_model::limits::MAX_FILE_BYTES;
use sokoban_model::{Entry, Format, Header, Notation, ReadError, Reader, Symbols};

use super::picture::{OnUnsure, Picture};
use crate::saved::journal::Recovered;

/// How the boards of a file are written.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// The notation. The default covers XSB, SOK and SLC.
    pub notation: Notation,
    /// The file's own characters, which only the default notation can have.
    pub symbols: Option<Symbols>,
    /// With this, a picture whose reading is unsure is used all the same. Without, it is an error.
    pub on_unsure: Option<OnUnsure>,
}

/// One collection to read.
#[derive(Clone)]
pub struct Source {
    /// What results and messages call it.
    pub name: Arc<str>,
    origin: Origin,
    symbols: Symbols,
    /// Only an input can be a picture. A file that is to be replaced must not pass for a level.
    picture: Option<Arc<Picture>>,
    /// How its boards are written.
    pub notation: Notation,
}

#[derive(Clone)]
enum Origin {
    Embedded,
    Stdin,
    File(PathBuf),
    /// A copy of a stream that can be read only once, or of a file that is about to be replaced.
    Spooled(Arc<File>),
    /// An input that could not be listed, kept in its place so that it is reported in turn.
    Failed(String),
}

impl Source {
    /// The collections that `paths` stand for, and the files that a folder has skipped for holding
    /// no level. `-` is standard input, and no path at all the embedded levels. A folder's files
    /// leave out `except`, so that a batch run twice does not read its own output.
    pub fn expand(
        paths: &[PathBuf],
        dialect: &Dialect,
        except: Option<&Path>,
    ) -> (Vec<Source>, Vec<Source>) {
        let (mut sources, mut skipped) = (Vec::new(), Vec::new());
        if paths.is_empty() {
            sources
                .push(Source { origin: Origin::Embedded, ..Source::file(Path::new("(embedded)")) });
        }
        let (notation, symbols) = (dialect.notation, dialect.symbols.clone().unwrap_or_default());
        let file = |path: &Path| Source {
            symbols: symbols.clone(),
            notation,
            picture: Some(Arc::new(Picture::new(dialect.on_unsure))),
            ..Source::file(path)
        };
        for input in paths {
            let with = |origin| Source { origin, ..file(input) };
            if dialect.symbols.is_some() && notation != Notation::Xsb {
                let cause = format!("symbols cannot be used with the notation {notation}");
                sources.push(with(Origin::Failed(cause)));
            } else if input == Path::new("-") {
                sources.push(with(Origin::Stdin));
            } else if !input.is_dir() {
                sources.push(file(input));
            } else {
                match level_files(input, except, file, &mut skipped) {
                    Ok(files) if files.is_empty() => {
                        let cause = "no level files (.sok, .xsb, .slc or .txt; in some notations, .json, .jsonl or .pddl) in this folder; give files of other names one by one, as in FOLDER/*";
                        sources.push(with(Origin::Failed(cause.into())))
                    }
                    Ok(files) => sources.extend(files),
                    Err(error) => sources.push(with(Origin::Failed(error.to_string()))),
                }
            }
        }
        (sources, skipped)
    }

    /// The file at `path`, in XSB's characters.
    pub fn file(path: &Path) -> Source {
        Source {
            name: path.to_string_lossy().into(),
            origin: Origin::File(path.to_owned()),
            symbols: Symbols::default(),
            picture: None,
            notation: Notation::Xsb,
        }
    }

    /// Whether this is the file at `path`, by whatever name.
    pub fn is(&self, path: &Path) -> bool {
        let Origin::File(own) = &self.origin else {
            return false;
        };
        matches!((own.canonicalize(), path.canonicalize()), (Ok(own), Ok(other)) if own == other)
    }

    /// Whether this is a picture file.
    pub fn is_picture(&self) -> bool {
        let starts_so =
            |bytes| BufReader::new(bytes).fill_buf().is_ok_and(sokoban_vision::is_picture);
        self.is_shareable() && self.bytes().is_ok_and(starts_so)
    }

    /// Whether it can be opened more than once, and by several threads at a time.
    pub fn is_shareable(&self) -> bool {
        match &self.origin {
            Origin::Embedded | Origin::Failed(_) => true,
            Origin::File(path) => !fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()),
            Origin::Stdin | Origin::Spooled(_) => false,
        }
    }

    /// Copies a pipe to a temporary file, so that it can be read twice.
    pub fn make_rereadable(&mut self) -> anyhow::Result<()> {
        if !self.is_shareable() {
            *self = self.copied()?;
        }
        Ok(())
    }

    /// What this source holds now, in a temporary file.
    pub fn copied(&self) -> anyhow::Result<Source> {
        let spool = || -> anyhow::Result<File> {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut self.bytes()?.take(MAX_FILE_BYTES + 1), &mut copy)?;
            Ok(copy)
        };
        let copy =
            spool().with_context(|| format!("cannot copy {} to a temporary file", self.name))?;
        Ok(Source { origin: Origin::Spooled(Arc::new(copy)), ..self.clone() })
    }

    /// Starts reading. The solutions in a journal left beside the file appear as if they were in it.
    pub fn open(&self) -> anyhow::Result<Entries> {
        // The journal comes first: if a batch folds it in meanwhile, the file then has it all.
        let journal = match &self.origin {
            Origin::File(path) => Recovered::open(path)?,
            _ => None,
        };
        let read = |bytes| {
            let mut bytes = BufReader::new(bytes);
            if let Some(picture) = &self.picture
                && bytes.fill_buf().is_ok_and(sokoban_vision::is_picture)
            {
                let board = Cursor::new(picture.board(&self.name, bytes)?);
                return Ok(Reader::with_symbols(board, &Symbols::default())?);
            }
            match self.reader(bytes) {
                Err(ReadError::NoLevel) if self.notation != Notation::Xsb => {
                    Err(anyhow!("no level found in the notation {}", self.notation))
                }
                reader => Ok(reader?),
            }
        };
        let reader = self.bytes().and_then(read).with_context(|| self.name.clone())?;
        Ok(Entries { name: self.name.clone(), reader, journal })
    }

    fn reader(&self, bytes: impl Read + Send + 'static) -> Result<Reader<'static>, ReadError> {
        match self.notation {
            Notation::Xsb => Reader::with_symbols(bytes, &self.symbols),
            notation => Reader::with_notation(bytes, notation),
        }
    }

    fn bytes(&self) -> anyhow::Result<Box<dyn Read + Send>> {
        Ok(match &self.origin {
            Origin::Embedded => Box::new(sokoban_levels::COLLECTION.as_bytes()),
            Origin::Stdin => Box::new(io::stdin()),
            Origin::File(path) => Box::new(File::open(path)?),
            Origin::Spooled(file) => {
                file.clone().rewind()?;
                Box::new(file.clone())
            }
            Origin::Failed(cause) => return Err(anyhow!("{cause}")),
        })
    }
}

/// The level files directly in `folder`, sorted by name.
fn level_files(
    folder: &Path,
    except: Option<&Path>,
    source_of: impl Fn(&Path) -> Source,
    skipped: &mut Vec<Source>,
) -> io::Result<Vec<Source>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let level_file = |path: &PathBuf| {
        let extension = path.extension()?.to_str()?;
        let source = source_of(path);
        let hidden = path.file_name()?.as_encoded_bytes().starts_with(b".");
        if hidden
            || path.is_dir()
            || !source.is_shareable()
            || except.is_some_and(|except| source.is(except))
        {
            return None;
        }
        let own: &[&str] = match source.notation {
            Notation::Gym | Notation::Jumanji => &["json", "jsonl"],
            Notation::Pddl => &["pddl"],
            _ => &["txt"],
        };
        if own.iter().any(|own| extension.eq_ignore_ascii_case(own)) {
            // Many collections are .txt, and so is many a read-me beside them. A folder of
            // problems has their domain in it.
            let is_prose = File::open(path)
                .is_ok_and(|file| matches!(source.reader(file), Err(ReadError::NoLevel)));
            if is_prose {
                skipped.push(source.clone());
            }
            return (!is_prose).then_some(source);
        }
        Format::from_extension(extension)
            .filter(|_| source.notation == Notation::Xsb)
            .map(|_| source)
    };
    Ok(paths.iter().filter_map(level_file).collect())
}

/// The levels of one open collection. An error ends them.
pub struct Entries {
    name: Arc<str>,
    reader: Reader<'static>,
    journal: Option<Recovered>,
}

impl Entries {
    /// What the file says of itself.
    pub fn header(&self) -> &Header {
        self.reader.header()
    }
}

impl Iterator for Entries {
    type Item = anyhow::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.reader.next()?.map_err(anyhow::Error::from).and_then(|mut entry| {
            if let Some(journal) = &mut self.journal {
                journal.apply(&mut entry).context("cannot read its journal")?;
            }
            Ok(entry)
        });
        Some(entry.with_context(|| self.name.clone()))
    }
}
