//! Errors in the arguments: safe to show, and pointing to the command that was meant.

use std::ffi::OsString;
use std::path::Path;

use clap::builder::StyledStr;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Command, Error, Parser};

use crate::output::sanitize;

/// Parses the arguments, or says what is wrong with them and exits.
pub fn parse<P: Parser>() -> P {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    P::try_parse_from(&arguments).unwrap_or_else(|error| {
        // clap quotes arguments as they are, so the error shown is that of harmless ones.
        let words: Vec<String> =
            arguments.iter().map(|word| sanitize(&word.to_string_lossy()).into_owned()).collect();
        let mut error = P::try_parse_from(&words).err().unwrap_or_else(|| Error::new(error.kind()));
        if error.kind() == ErrorKind::InvalidSubcommand {
            suggest(&mut error, &P::command(), &words[1..]);
        }
        error.exit()
    })
}

fn suggest(error: &mut Error, root: &Command, words: &[String]) {
    let tips: Vec<StyledStr> =
        meant(root, words).iter().map(|line| format!("try 'pushpeg {line}'").into()).collect();
    if !tips.is_empty() {
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
    }
}

/// The command lines that `words` may stand for, if they leave out the puzzle or what to do.
fn meant(root: &Command, words: &[String]) -> Vec<String> {
    let is_option = |word: &&String| word.starts_with('-') && *word != "-";
    let mut rest: Vec<&str> = words.iter().skip_while(is_option).map(String::as_str).collect();
    let named = rest.first().and_then(|word| root.find_subcommand(word));
    rest.drain(..usize::from(named.is_some()));
    let Some(&first) = rest.first() else {
        return Vec::new();
    };
    let puzzle_for = |word: &str| match word {
        _ if word.starts_with('-') && word != "-" => None,
        _ if word == "-" || word.contains(['.', '/', '\\']) || Path::new(word).exists() => {
            Some("sokoban")
        }
        _ => word.parse::<u64>().is_ok().then_some("hanoi"),
    };
    let mut puzzles: Vec<&str> = root
        .get_subcommands()
        .filter(|puzzle| puzzle.find_subcommand(first).is_some())
        .map(Command::get_name)
        .collect();
    if puzzles.is_empty() {
        puzzles.extend(puzzle_for(first));
        rest.insert(0, "solve");
    } else if let Some(puzzle) = rest.get(1).and_then(|word| puzzle_for(word))
        && puzzles.contains(&puzzle)
    {
        puzzles = vec![puzzle];
    }
    let quoted = |word: &&str| match word.contains(' ') {
        true => format!("\"{word}\""),
        false => word.to_string(),
    };
    let rest = rest.iter().map(quoted).collect::<Vec<_>>().join(" ");
    puzzles.iter().map(|puzzle| format!("{puzzle} {rest}")).collect()
}
