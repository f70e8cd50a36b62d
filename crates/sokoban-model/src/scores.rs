//! The six measures by which players rank solutions.

use std::fmt;
use std::str::FromStr;

use crate::{Moves, Step};

/// One of the six measures of a move list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// See [`Scores::moves`].
    Moves,
    /// See [`Scores::pushes`].
    Pushes,
    /// See [`Scores::box_lines`].
    BoxLines,
    /// See [`Scores::box_changes`].
    BoxChanges,
    /// See [`Scores::pushing_sessions`].
    PushingSessions,
    /// See [`Scores::player_lines`].
    PlayerLines,
}

impl Measure {
    /// All six, in the order in which they break ties.
    pub const ALL: [Measure; 6] = [
        Self::Moves,
        Self::Pushes,
        Self::BoxLines,
        Self::BoxChanges,
        Self::PushingSessions,
        Self::PlayerLines,
    ];

    /// The name used on the command line and in requests.
    pub const fn name(self) -> &'static str {
        ["moves", "pushes", "box-lines", "box-changes", "pushing-sessions", "player-lines"]
            [self as usize]
    }

    /// This measure, and then the five that break its ties.
    pub fn order(self) -> [Measure; 6] {
        let mut order = Self::ALL;
        for place in (0..self as usize).rev() {
            order.swap(place, place + 1);
        }
        order
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text names no [`Measure`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown name {0:?}; expected one of {names}", names = Measure::ALL.map(Measure::name).join(", "))]
pub struct UnknownMeasure(String);

/// Reads a [name](Measure::name), with `-` or `_`. Ties go by the other measure in any case, so
/// `pushes-moves` is `pushes`, and `moves-pushes` is `moves`.
impl FromStr for Measure {
    type Err = UnknownMeasure;

    fn from_str(text: &str) -> Result<Measure, UnknownMeasure> {
        match text.replace('_', "-").as_str() {
            "pushes-moves" => Ok(Measure::Pushes),
            "moves-pushes" => Ok(Measure::Moves),
            name => (Measure::ALL.into_iter().find(|measure| measure.name() == name))
                .ok_or_else(|| UnknownMeasure(text.to_owned())),
        }
    }
}

/// The six measures of a move list. It prints as Sokoban programs show them: `230/97/27/15/27`, or
/// with `{:#}` the player lines too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Scores {
    /// Steps, pushes included.
    pub moves: usize,
    /// Steps that push a box.
    pub pushes: usize,
    /// Unbroken runs of pushes in one direction.
    pub box_lines: usize,
    /// Pushes of a box other than the one pushed last, the first push included.
    pub box_changes: usize,
    /// Unbroken runs of pushes.
    pub pushing_sessions: usize,
    /// Runs of steps in one direction, pushes or not.
    pub player_lines: usize,
}

impl Scores {
    /// The count of one measure.
    pub fn of(&self, measure: Measure) -> usize {
        match measure {
            Measure::Moves => self.moves,
            Measure::Pushes => self.pushes,
            Measure::BoxLines => self.box_lines,
            Measure::BoxChanges => self.box_changes,
            Measure::PushingSessions => self.pushing_sessions,
            Measure::PlayerLines => self.player_lines,
        }
    }

    /// The counts in the [order](Measure::order) of `first`. Of two solutions, the one with the
    /// lesser rank holds the record.
    ///
    /// ```
    /// use sokoban_model::{Measure, Moves};
    ///
    /// let [straight, bent] = ["rrddR", "rdrdR"].map(|text| text.parse::<Moves>().unwrap().scores());
    /// assert_eq!(straight.rank(Measure::Pushes), [1, 5, 1, 1, 1, 3]);
    /// assert!(straight.rank(Measure::Pushes) < bent.rank(Measure::Pushes));
    /// ```
    pub fn rank(&self, first: Measure) -> [usize; 6] {
        first.order().map(|measure| self.of(measure))
    }

    /// Counts `steps`, each with whether it moves a box other than the one moved last.
    pub(crate) fn count(steps: &mut dyn Iterator<Item = (Step, bool)>) -> Scores {
        let (mut scores, mut previous) = (Scores::default(), None::<Step>);
        for (step, is_other_box) in steps {
            scores.moves += 1;
            scores.player_lines +=
                usize::from(previous.is_none_or(|last| last.direction != step.direction));
            if step.push {
                scores.pushes += 1;
                scores.box_lines += usize::from(previous != Some(step));
                scores.box_changes += usize::from(is_other_box);
                scores.pushing_sessions += usize::from(!previous.is_some_and(|last| last.push));
            }
            previous = Some(step);
        }
        scores
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Scores { moves, pushes, box_lines, box_changes, pushing_sessions, player_lines } = self;
        write!(f, "{moves}/{pushes}/{box_lines}/{box_changes}/{pushing_sessions}")?;
        if f.alternate() { write!(f, "/{player_lines}") } else { Ok(()) }
    }
}

impl Moves {
    /// The scores that players compare. They rest on the push marks, so take them from a replay.
    pub fn scores(&self) -> Scores {
        // Places are relative to the start, so no board is needed.
        let (mut worker, mut last_box) = ((0, 0), None);
        Scores::count(&mut self.steps.iter().map(|&step| {
            let (dx, dy) = step.direction.offset();
            worker = (worker.0 + dx, worker.1 + dy);
            let beyond = (worker.0 + dx, worker.1 + dy);
            (step, step.push && last_box.replace(beyond) != Some(worker))
        }))
    }
}
