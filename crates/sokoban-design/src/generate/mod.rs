//! New levels, each with a proved optimum.
//!
//! A room is drawn at random, and one backward search from its goals gives every solvable start with
//! its optimum. A start near the length wanted is picked by how its solution plays. If none will do,
//! a wall or a goal of the fittest room is changed, and its table is built again.
//!
//! Each module uses only those below it.
//!
//! | Module | Job |
//! |---|---|
//! | `schedule` | Runs a job for each level, and hands the levels over in order |
//! | `evolve`, `hardest`, `scramble` | The methods: evolution, evolution box by box, and reverse play in a room too large for a table |
//! | `job` | The search for one level: its limits, and its best candidates |
//! | `population` | The rooms that can breed |
//! | `trial` | One room's distance table, and the starts that it gives |
//! | `draw`, `quality` | Random rooms and mutations; which start a player would like |
//! | `room`, `request`, `result` | Plain data |

mod draw;
mod evolve;
mod hardest;
mod job;
mod population;
mod quality;
mod request;
mod result;
mod room;
mod schedule;
mod scramble;
mod trial;

use std::ops::ControlFlow;

use sokoban_search::Options;

pub use request::{Request, RequestError, parse_range};
pub use result::{Batch, Event, Generated, Shortfall};

/// Makes the levels that `request` asks for.
///
/// Of the `options`, the limits of time, work and nodes hold for each level, and `memory_limit`, `threads`
/// and `cancel` for the whole call. The same request gives the same levels on any number of
/// threads, unless the clock or the memory limit cuts a level short. The clock always does with
/// [`Request::hardest`], unless there is only a work or node limit.
///
/// ```
/// use sokoban_design::{Request, generate};
///
/// let mut request = Request::default();
/// (request.count, request.moves) = (2, Some(50..=70));
/// let batch = generate(&request, &Default::default())?;
/// assert_eq!(batch.levels.len(), 2);
/// assert!((50..=70).contains(&batch.levels[0].solution.len()));
/// # Ok::<(), sokoban_design::RequestError>(())
/// ```
///
/// # Errors
/// If the request makes no sense. One that proves too hard gives a [`Shortfall`] instead.
pub fn generate(request: &Request, options: &Options) -> Result<Batch, RequestError> {
    let mut levels = Vec::new();
    let shortfall = generate_each(request, options, |event| {
        if let Event::Level(level) = event {
            levels.push(level);
        }
        ControlFlow::Continue(())
    })?;
    Ok(Batch { levels, shortfall })
}

/// As [`generate`], but tells `each` of the levels as they are made, on the calling thread.
///
/// If `each` breaks, it is not called again. To stop but still be given the levels that are being
/// evolved, use [`Options::cancel`].
///
/// # Errors
/// As [`generate`].
pub fn generate_each(
    request: &Request,
    options: &Options,
    mut each: impl FnMut(Event) -> ControlFlow<()>,
) -> Result<Option<Shortfall>, RequestError> {
    request.check(options)?;
    Ok(schedule::run(request, options, &mut each))
}
