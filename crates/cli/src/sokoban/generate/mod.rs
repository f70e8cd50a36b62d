//! `pushpeg sokoban generate`.

mod sink;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pushpeg::input::{Levels, Selection};
use sokoban_design::{
    Event, Fingerprint, Request, Shortfall, fingerprint, generate_each, parse_range,
    room_fingerprint,
};
use sokoban_model::{Header, Level};
use sokoban_search::{CancelHandle, Limit, Options};

use self::sink::Sink;
use super::args::Limits;
use super::collection_file::Force;
use super::input::Shown;
use super::input_args::Inputs;
use crate::exit::Exit;
use crate::{interrupt, memory, output};

/// How often Ctrl-C is looked for.
const POLL: Duration = Duration::from_millis(50);
/// A thread with this much memory stays far below its limit, whatever the allocator keeps.
const AMPLE_MEMORY: usize = 512 << 20;

/// The arguments of `generate`.
#[derive(clap::Args)]
pub struct Args {
    /// The number of levels
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Columns and rows, with the outer wall
    #[arg(long, value_name = "WxH", default_value = "10x10", value_parser = parse_size)]
    size: (usize, usize),
    /// The boxes in each level
    #[arg(long, value_name = "B", default_value_t = 4)]
    boxes: usize,
    /// The same seed gives the same levels [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Where the fewest moves must lie: 50-70, 50, or 50- for at least that
    #[arg(long, value_name = "A-B", value_parser = parse_range)]
    moves: Option<RangeInclusive<u32>>,
    /// Where the fewest pushes must lie
    #[arg(long, value_name = "A-B", value_parser = parse_range)]
    pushes: Option<RangeInclusive<u32>>,
    /// Where the difficulty must lie, within 0-100
    #[arg(long, value_name = "A-B", value_parser = parse_range)]
    difficulty: Option<RangeInclusive<u32>>,
    /// Evolve each level for the whole time limit, for the most pushes, or with --moves the most moves
    #[arg(long)]
    hardest: bool,
    /// A file or folder of levels that are not to be made again; may be repeated
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    exclude: Vec<PathBuf>,
    /// As --exclude, and no level is made with the walls of one of these either
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    exclude_rooms: Vec<PathBuf>,
    /// The file to write: .sok, .xsb or .slc [default: SOK on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Print one JSON object per level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

/// Makes the levels. Those made are kept however the run ends.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let file = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let cancel = CancelHandle::new();
    let options = args.limits.options().with_cancel(cancel.clone());
    // Tables come and go by the thousand, and fresh pages for each would take a fifth of the time.
    if options.memory_limit.is_some_and(|bytes| bytes / options.threads < AMPLE_MEMORY) {
        memory::return_large_blocks();
    }
    let mut request = args.request();
    request.check(&options)?;
    request.exclude = excluded(&args.exclude, file, fingerprint)?;
    request.exclude_rooms = excluded(&args.exclude_rooms, file, room_fingerprint)?;
    let mut sink =
        Sink::open(file, args.force.replace(false), args.json, header(&request), &request)?;

    let interrupt = interrupt::Deferred::begin();
    let made = thread::scope(|scope| {
        // The generator has a thread of its own, so that Ctrl-C reaches it even amid a long proof.
        let (request, options, sink) = (&request, &options, &mut sink);
        let maker = thread::Builder::new().stack_size(memory::SEARCH_STACK_BYTES);
        let (done, waiting) = mpsc::channel::<()>();
        let maker = maker.spawn_scoped(scope, move || {
            let _done = done;
            make(request, options, sink)
        })?;
        while waiting.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
            if interrupt.is_requested() {
                cancel.cancel();
            }
        }
        maker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    let finished = sink.finish();
    let shortfall = made?;
    finished?;
    match shortfall {
        _ if interrupt.is_requested() => Ok(Exit::Interrupted),
        Some(shortfall) => tell(&shortfall, request.count),
        None => Ok(Exit::Success),
    }
}

/// Runs the generator into `sink`, with a progress bar on a terminal.
fn make(
    request: &Request,
    options: &Options,
    sink: &mut Sink,
) -> anyhow::Result<Option<Shortfall>> {
    let style = "{spinner} [{bar:24}] {pos}/{len} made, {elapsed}{wide_msg}";
    let style = ProgressStyle::with_template(style)?.progress_chars("=> ");
    let unit = if request.moves.is_some() { "move" } else { "push" };
    // There is no bar until the work has gone on for a while.
    let mut bar: Option<ProgressBar> = None;
    let mut written = Ok(());
    let shortfall = generate_each(request, options, |event| {
        written = match (event, &bar) {
            (Event::Level(level), Some(bar)) if sink.prints() => bar.suspend(|| sink.add(level)),
            (Event::Level(level), _) => sink.add(level),
            (Event::Progress { longest }, _) => {
                let bar = bar.get_or_insert_with(|| {
                    let bar = ProgressBar::new(request.count as u64).with_style(style.clone());
                    bar.with_finish(ProgressFinish::AndClear)
                });
                let longest = longest.map(|length| output::count(length as usize, unit));
                bar.set_position(sink.len() as u64);
                bar.set_message(longest.map_or(String::new(), |it| format!("; reached {it}")));
                sink.save_if_due()
            }
            _ => Ok(()),
        };
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    written.map(|()| shortfall)
}

/// Says why levels are missing, and shows the nearest.
fn tell(shortfall: &Shortfall, asked: usize) -> anyhow::Result<Exit> {
    let asked = output::count(asked, "level");
    output::error(&anyhow!("made {} of {asked}: {shortfall}", shortfall.made));
    if let Some(nearest) = &shortfall.nearest {
        writeln!(io::stderr(), "\n{}\n\nSolution\n{}", nearest.level, nearest.solution)?;
    }
    Ok(if shortfall.limit == Limit::Cancelled { Exit::Interrupted } else { Exit::Limit })
}

impl Args {
    fn request(&self) -> Request {
        let mut request = Request::default();
        (request.count, request.boxes) = (self.count as usize, self.boxes);
        (request.width, request.height) = self.size;
        // A seed that we pick is short enough to type again.
        request.seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
        (request.moves, request.pushes) = (self.moves.clone(), self.pushes.clone());
        (request.difficulty, request.hardest) = (self.difficulty.clone(), self.hardest);
        request
    }
}

/// The head of the file, which says how to make the levels again.
fn header(request: &Request) -> Header {
    let Request { count, width, height, boxes, seed, .. } = request;
    let mut command = format!(
        "pushpeg sokoban generate --count {count} --size {width}x{height} --boxes {boxes} --seed {seed}"
    );
    let ranges = [
        ("moves", &request.moves),
        ("pushes", &request.pushes),
        ("difficulty", &request.difficulty),
    ];
    for (name, range) in ranges {
        match range.clone().map(RangeInclusive::into_inner) {
            Some((first, u32::MAX)) => command += &format!(" --{name} {first}-"),
            Some((first, last)) => command += &format!(" --{name} {first}-{last}"),
            None => {}
        }
    }
    if request.hardest {
        command += " --hardest";
    }
    let mut header = Header::default();
    header.title = Some("Generated levels".to_owned());
    header.notes.push(format!("Generated by: {command}"));
    header
}

/// What `name` gives for each level in `paths`.
fn excluded(
    paths: &[PathBuf],
    output: Option<&Path>,
    name: fn(&Level) -> Fingerprint,
) -> anyhow::Result<HashSet<Fingerprint>> {
    let mut fingerprints = HashSet::new();
    if paths.is_empty() {
        return Ok(fingerprints);
    }
    let sources = Inputs { paths: paths.to_vec(), ..Inputs::default() }.sources(None);
    for source in &sources {
        ensure!(
            !output.is_some_and(|path| source.is(path)),
            "{} is both excluded and the output, and would lose its levels",
            source.name
        );
    }
    for item in Levels::new(sources.into(), Selection::default()) {
        match item?.level() {
            Ok(level) => drop(fingerprints.insert(name(level))),
            Err(error) => output::warn(format_args!("{error}; that level is not excluded")),
        }
    }
    Ok(fingerprints)
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = width.trim().parse().ok().zip(height.trim().parse().ok());
    size.ok_or("expected columns and rows, such as 10x8")
}
