//! A start, a goal and the rules, and the choice of how to solve them.

use crate::plan::{Planner, Task};
use crate::{Error, Peg, Rules, Solution, State, route, search};

/// A start, a goal and the rules for getting from one to the other.
///
/// ```
/// use hanoi::{Puzzle, Rules};
///
/// // The largest disc does best to move twice here.
/// let puzzle = Puzzle::new(Rules::default(), "AAB".parse()?, "BBA".parse()?)?;
/// assert_eq!(puzzle.solve()?.moves().count(), 5);
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) rules: Rules,
    pub(crate) start: State,
    pub(crate) goal: State,
}

impl Puzzle {
    /// A puzzle between two states, which must have the same discs and use only the rules' pegs.
    pub fn new(rules: Rules, start: State, goal: State) -> Result<Self, Error> {
        if start.discs() != goal.discs() {
            return Err(Error::DiscCountsDiffer { start: start.discs(), goal: goal.discs() });
        }
        let last = rules.last_peg();
        if let Some(&peg) = start.pegs().iter().chain(goal.pegs()).find(|&&peg| peg > last) {
            return Err(Error::NoSuchPeg { peg, last });
        }
        Ok(Self { rules, start, goal })
    }

    /// A full tower that must go from the first peg to the last.
    pub fn tower(rules: Rules, discs: usize) -> Result<Self, Error> {
        Self::new(rules, State::tower(discs, Peg::A)?, State::tower(discs, rules.last_peg())?)
    }

    /// The puzzle that everyone knows: three pegs, and a tower to take from A to C.
    pub fn classic(discs: usize) -> Result<Self, Error> {
        Self::tower(Rules::default(), discs)
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where the discs start.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// Where the discs must end.
    pub fn goal(&self) -> &State {
        &self.goal
    }

    /// The number of discs.
    pub fn discs(&self) -> usize {
        self.start.discs()
    }

    /// Plans the shortest solution, or with five pegs or more the shortest known (Frame–Stewart's).
    ///
    /// The classic three-peg puzzle is solved between any two states. Any other needs a full tower
    /// at both ends, and otherwise fails with [`Error::NeedsTowers`].
    pub fn solve(&self) -> Result<Solution, Error> {
        let planner = Planner::new(self.rules, self.discs());
        let tasks = match (self.start.tower_peg(), self.goal.tower_peg()) {
            _ if self.start == self.goal => Vec::new(),
            (Some(from), Some(to)) => vec![Task::tower(self.rules, self.discs(), from, to)],
            _ if self.rules == Rules::default() => route::shortest(&planner, self),
            _ => return Err(Error::NeedsTowers),
        };
        let optimal = self.rules.pegs().len() <= 4 || tasks.is_empty();
        Ok(Solution::new(planner, self.start.clone(), tasks, optimal))
    }

    /// Some solution, for any puzzle at all: the shortest where that is cheap to find.
    pub(crate) fn solve_somehow(&self) -> Solution {
        self.solve().unwrap_or_else(|_| {
            let (tasks, optimal) = match search::shortest(self) {
                Some(moves) => (moves.into_iter().map(Task::Single).collect(), true),
                None => (route::direct(self), false),
            };
            let planner = Planner::new(self.rules, self.discs());
            Solution::new(planner, self.start.clone(), tasks, optimal)
        })
    }
}
