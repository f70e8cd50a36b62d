//! The arguments that name the levels to read.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pushpeg::input::LevelSet;
use sokoban_model::{Notation, Symbols};

/// The levels that a command works on.
#[derive(clap::Args, Default)]
pub struct Inputs {
    /// Level files, folders of them, screenshots, or - for standard input [default: the embedded levels]
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    /// The levels to take from each file, counted from 1: 3, or 1,5-9, or 20- for all from there
    #[arg(long, value_name = "LIST")]
    pub level: Option<LevelSet>,
    /// The files' own characters, as in 'wall=X,floor=.,goal=G,box=J,worker=M'
    ///
    /// The names are wall, floor, goal, box, box-on-goal, worker and worker-on-goal. Characters
    /// that are not named keep their XSB meaning. With edge=wall, all outside the rows is wall.
    #[arg(long, value_name = "MAP", requires = "paths")]
    pub symbols: Option<Symbols>,
    /// The notation of the files [default: xsb, which is XSB, SOK and SLC]
    #[arg(long, value_name = "N", value_parser = notation_parser(), requires = "paths")]
    pub notation: Option<Notation>,
    /// Use the level in a screenshot even if its reading is unsure
    #[arg(long, requires = "paths")]
    pub accept_unsure: bool,
}

/// Parses the name of a notation, and lists them in the help.
pub fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.iter().map(|notation| notation.name()))
        .try_map(|name| name.parse::<Notation>())
}
