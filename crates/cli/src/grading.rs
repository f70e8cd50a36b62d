//! What `sokoban grade` and `hanoi grade` share: a line of JSON out for each line in.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use serde::de::Visitor;
use serde::{Deserializer, Serialize};
use serde_json::value::RawValue;
use sokoban_model::limits::MAX_ENTRY_BYTES;

use crate::exit::Exit;
use crate::{in_order, output};

/// Room for a board and an answer, each at its own limit.
const MAX_LINE_BYTES: usize = 2 * MAX_ENTRY_BYTES;

/// The fields of one line. They are read one by one, so that a bad one does not lose the `id`.
pub struct Task<'a>(HashMap<String, &'a RawValue>);

impl Task<'_> {
    /// A field as text, unless it is missing or null: a string's content, or the JSON of anything else.
    pub fn text(&self, name: &str) -> Option<String> {
        let json = self.0.get(name).map(|value| value.get()).filter(|&json| json != "null")?;
        let string = || serde_json::Deserializer::from_str(json).deserialize_bytes(Lossy).ok();
        json.starts_with('"').then(string).flatten().or_else(|| Some(json.to_owned()))
    }

    /// The rows of a field that is a list of strings, joined, or else its [`text`](Self::text).
    pub fn rows(&self, name: &str) -> Option<String> {
        let rows = serde_json::from_str::<Vec<String>>(self.0.get(name)?.get()).ok();
        rows.map(|rows| rows.join("\n")).or_else(|| self.text(name))
    }

    /// A field that is a whole number, even as `3.0` or `"3"`.
    pub fn number(&self, name: &str) -> anyhow::Result<Option<usize>> {
        let parse = |text: String| {
            let number = text.strip_suffix(".0").unwrap_or(&text).trim().parse();
            number.map_err(|_| anyhow!("{name} must be a whole number, not {text:.40}"))
        };
        self.text(name).map(parse).transpose()
    }

    /// The reply. Null, which is what a failed request leaves, counts as a reply with no moves in it.
    pub fn answer(&self) -> anyhow::Result<String> {
        match self.text("answer") {
            Some(answer) => Ok(answer),
            None if self.0.contains_key("answer") => Ok("(no reply)".into()),
            None => bail!("the line has no answer"),
        }
    }
}

/// Reads a string that may hold half of a surrogate pair, as a reply that was cut short does.
struct Lossy;

impl Visitor<'_> for Lossy {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}

#[derive(Serialize)]
struct Line<'a, G> {
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    grade: G,
}

/// Prints what `grade` makes of each line of `path`, or what `invalid` makes of the cause.
pub fn run<G: Serialize + 'static>(
    path: &Path,
    threads: usize,
    grade: impl Fn(&Task) -> anyhow::Result<G> + Send + Sync + 'static,
    invalid: fn(String) -> G,
) -> anyhow::Result<Exit> {
    let is_stdin = path == Path::new("-");
    if is_stdin && io::stdin().is_terminal() {
        writeln!(io::stderr(), "Type one JSON object on each line, and end with Ctrl-D.")?;
    }
    let unreadable = format!("cannot read {}", path.display());
    let input: Box<dyn Read + Send> = match is_stdin {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).context(unreadable.clone())?),
    };
    let work = move |line: io::Result<Option<String>>| {
        let line = line?;
        let task = line.as_deref().map_or_else(too_long, parse);
        let id = task.as_ref().ok().and_then(|task| task.0.get("id").copied());
        let grade = task.and_then(|task| {
            catch_unwind(AssertUnwindSafe(|| grade(&task)))
                .unwrap_or_else(|_| bail!("internal error"))
        });
        let grade = grade.unwrap_or_else(|error| invalid(format!("{error:#}")));
        io::Result::Ok(output::json_line(&Line { id, grade }))
    };
    in_order::map(lines(sokoban_model::decode(input)), threads, work, |line| {
        Ok(io::stdout().write_all(line.with_context(|| unreadable.clone())?.as_bytes())?)
    })?;
    Ok(Exit::Success)
}

fn too_long<T>() -> anyhow::Result<T> {
    bail!("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)
}

fn parse(line: &str) -> anyhow::Result<Task<'_>> {
    // Files that are joined keep each one's byte-order mark.
    let fields = serde_json::from_str(line.trim_start_matches('\u{feff}'));
    fields.map(Task).map_err(|error| match error.is_data() {
        true => anyhow!("the line is not a JSON object"),
        false if line.trim().is_empty() => anyhow!("the line is empty"),
        false => anyhow!("the line is not JSON: {}", error.to_string().replace("line 1 ", "")),
    })
}

/// Each line, or `None` for one that is too long to hold.
fn lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<Option<String>>> {
    let mut next = move || {
        let mut bytes = Vec::new();
        input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            return input.skip_until(b'\n').map(|_| Some(None));
        }
        // An `id` is copied as it is written, and must not break the line that it is copied into.
        Ok((!bytes.is_empty())
            .then(|| Some(String::from_utf8_lossy(&bytes).trim_end().replace('\r', " "))))
    };
    std::iter::from_fn(move || next().transpose())
}
