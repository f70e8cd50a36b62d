//! What `sokoban grade` and `hanoi grade` share: a line of JSON out for each line in.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::Visitor;
use serde::{Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use sokoban_model::AnswerIn;
use sokoban_model::limits::MAX_ENTRY_BYTES;

use crate::exit::Exit;
use crate::{in_order, output};

/// Room for a board and an answer, each at its own limit.
const MAX_LINE_BYTES: usize = 2 * MAX_ENTRY_BYTES;

/// The option that says where an answer must stand.
#[derive(clap::Args)]
pub struct AnswerArgs {
    #[arg(
        long,
        help = "Where the answer must stand: anywhere, in <answer> tags, or in \\boxed{...}"
    )]
    #[arg(value_name = "PLACE", default_value = "any", value_parser = places())]
    pub answer_in: AnswerIn,
}

fn places() -> impl TypedValueParser<Value = AnswerIn> {
    PossibleValuesParser::new(["any", "tags", "boxed"]).try_map(|name| name.parse::<AnswerIn>())
}

/// The fields of one line. They are read one by one, so that a bad one does not lose the `id`.
pub struct Task<'a>(HashMap<String, &'a RawValue>);

impl Task<'_> {
    /// A field as text, unless it is missing or null: a string's content, or the JSON of anything else.
    pub fn text(&self, name: &str) -> Option<String> {
        let json = self.0.get(name).map(|value| value.get()).filter(|&json| json != "null")?;
        let string = || serde_json::Deserializer::from_str(json).deserialize_bytes(Lossy).ok();
        json.starts_with('"').then(string).flatten().or_else(|| Some(json.to_owned()))
    }

    /// A field that is a list of rows, each a text or a list of cells, as lines. Anything else is
    /// its [`text`](Self::text). Cells may be numbers only if it `takes_digits`.
    pub fn rows(&self, name: &str, takes_digits: bool) -> Option<String> {
        let cell = |cell: &Value| match cell {
            Value::String(text) => Some(if text.is_empty() { " " } else { text }.to_owned()),
            Value::Number(number) if takes_digits => Some(number.to_string()),
            _ => None,
        };
        let row = |row: &Value| match row {
            Value::Array(cells) => cells.iter().map(cell).collect(),
            _ => row.as_str().map(str::to_owned),
        };
        let rows = serde_json::from_str::<Vec<Value>>(self.0.get(name)?.get()).ok();
        let rows = rows.and_then(|rows| rows.iter().map(row).collect::<Option<Vec<_>>>());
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

    /// The reply: a text, a list of actions, or the assistant's last message in a chat. Null, which
    /// is what a failed request leaves, counts as a reply with no moves in it.
    pub fn answer(&self) -> anyhow::Result<String> {
        let answer = self.0.get("answer").context("the line has no answer")?;
        let chat = objects(answer).filter(|all| all.iter().any(|it| it.0.contains_key("role")));
        let reply = match chat {
            Some(chat) => {
                let is_ours = |it: &&Task| it.text("role").is_some_and(|it| it == "assistant");
                chat.iter().rfind(is_ours).and_then(Task::content)
            }
            None => self.text("answer"),
        };
        Ok(reply.unwrap_or_else(|| "(no reply)".into()))
    }

    /// A message's text, without the parts that are thoughts or pictures.
    fn content(&self) -> Option<String> {
        let Some(parts) = objects(self.0.get("content")?) else { return self.text("content") };
        let is_text = |part: &&Task| part.text("type").is_none_or(|kind| TEXT.contains(&&*kind));
        parts
            .iter()
            .filter(is_text)
            .filter_map(|part| part.text("text"))
            .reduce(|all, it| all + &it)
    }
}

/// The types of a message's parts that are its text.
const TEXT: [&str; 2] = ["text", "output_text"];

/// One object, or a list of them.
fn objects(json: &RawValue) -> Option<Vec<Task<'_>>> {
    let list = serde_json::from_str::<Vec<_>>(json.get());
    let list = list.or_else(|_| serde_json::from_str(json.get()).map(|one| vec![one]));
    Some(list.ok()?.into_iter().map(Task).collect())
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
