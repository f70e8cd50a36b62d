//! The `pushpeg` command.

mod exit;
mod grading;
mod hanoi;
mod in_order;
mod interrupt;
mod logging;
mod machine;
mod memory;
mod moves_text;
mod output;
mod sokoban;
mod usage;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::exit::Exit;

const EXIT_CODES: &str = "\
Exit codes:
  0    Everything succeeded
  1    The answer is no: unsolvable, or the moves are illegal or unfinished
  2    Bad arguments, a read or write error, an invalid level or malformed moves
  3    A limit was reached before an answer
  130  Interrupted; finished results are kept";

const NEXT_STEPS: &str = "\
Try next:
  pushpeg sokoban solve            solve the embedded levels
  pushpeg sokoban replay           watch them being solved
  pushpeg sokoban play             play them yourself
  pushpeg sokoban solve FILE       solve your own levels (.xsb, .sok, .slc)
  pushpeg hanoi solve 8            move a tower of eight discs
  pushpeg --help                   everything else";

/// Solves Sokoban (push) and the Tower of Hanoi (peg)
#[derive(Parser)]
#[command(name = "pushpeg", version, after_help = EXIT_CODES)]
struct Cli {
    /// Log to standard error; repeat for more detail
    #[arg(short, long, global = true, action = clap::ArgAction::Count, display_order = 900)]
    verbose: u8,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Solve, check, shorten and convert Sokoban levels
    #[command(subcommand)]
    Sokoban(Sokoban),
    /// Solve, count and check the Tower of Hanoi
    #[command(subcommand)]
    Hanoi(Hanoi),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Print the manual page, as roff
    Man,
}

#[derive(Subcommand)]
enum Sokoban {
    #[command(flatten)]
    Text(sokoban::Command),
    #[command(flatten)]
    View(view::SokobanCommand),
}

#[derive(Subcommand)]
enum Hanoi {
    #[command(flatten)]
    Text(hanoi::Command),
    #[command(flatten)]
    View(view::HanoiCommand),
}

fn main() -> ExitCode {
    let cli: Cli = usage::parse();
    memory::limit_arenas();
    logging::install(cli.verbose);
    match run(cli.command) {
        Ok(exit) => exit.into(),
        Err(error) if output::is_closed_pipe(&error) => Exit::Success.into(),
        Err(error) => {
            output::error(&error);
            Exit::Error.into()
        }
    }
}

fn run(command: Option<Command>) -> anyhow::Result<Exit> {
    interrupt::install()?;
    match command {
        Some(Command::Sokoban(Sokoban::Text(command))) => return sokoban::run(command),
        Some(Command::Sokoban(Sokoban::View(command))) => return view::run_sokoban(command),
        Some(Command::Hanoi(Hanoi::Text(command))) => return hanoi::run(command),
        Some(Command::Hanoi(Hanoi::View(command))) => return view::run_hanoi(command),
        Some(Command::Completions { shell }) => {
            // The generator panics on a write error, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pushpeg", &mut script);
            io::stdout().write_all(&script)?;
        }
        Some(Command::Man) => write_manual(&mut io::stdout().lock())?,
        None => welcome(&mut io::stdout().lock())?,
    }
    io::stdout().flush()?;
    Ok(Exit::Success)
}

fn welcome(out: &mut impl Write) -> anyhow::Result<()> {
    sokoban::demo(out)?;
    writeln!(out)?;
    hanoi::demo(out)?;
    Ok(writeln!(out, "\n{NEXT_STEPS}")?)
}

/// Writes one page with a section for every command, where `clap_mangen` would write a page each.
fn write_manual(out: &mut impl Write) -> io::Result<()> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let page = clap_mangen::Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    root.get_subcommands().try_for_each(|command| write_manual_section(out, command))?;
    let codes: Vec<&str> = EXIT_CODES.lines().skip(1).collect();
    writeln!(out, ".SH \"EXIT STATUS\"\n.nf\n{}\n.fi", codes.join("\n"))
}

fn write_manual_section(out: &mut impl Write, command: &clap::Command) -> io::Result<()> {
    if command.has_subcommands() {
        return command
            .get_subcommands()
            .try_for_each(|command| write_manual_section(out, command));
    }
    let page = clap_mangen::Man::new(command.clone());
    let mut roff = Vec::new();
    page.render_synopsis_section(&mut roff)?;
    page.render_description_section(&mut roff)?;
    page.render_options_section(&mut roff)?;
    writeln!(out, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
    writeln!(out, "{}", String::from_utf8_lossy(&roff).replace(".SH ", ".SS "))
}
