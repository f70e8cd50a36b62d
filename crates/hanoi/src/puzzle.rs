//! A start, a goal and the rules, and the choice of how to solve them.

use crate::plan::{Planner, Task};
use crate::search::TwoWay;
use crate::{BigUint, Error, Peg, Rules, SearchOptions, Solution, State, route};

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

    /// As [`solve_with`](Self::solve_with), with the default options.
    pub fn solve(&self) -> Result<Solution, Error> {
        self.solve_with(&SearchOptions::default())
    }

    /// Plans the shortest solution. Only for a classic tower on five pegs or more is it merely the
    /// shortest known (Frame–Stewart's).
    ///
    /// Three pegs and classic towers take a formula, at any size. All else takes a search, which
    /// may fail with [`Error::TooLarge`] or [`Error::Cancelled`].
    pub fn solve_with(&self, options: &SearchOptions) -> Result<Solution, Error> {
        let misplaced = self.misplaced();
        if let Some(tasks) = misplaced.proved_plan() {
            return Ok(self.solution(tasks, true));
        }
        if let Some(task) = self.tower_plan() {
            return Ok(self.solution(vec![task], false));
        }
        let moves = TwoWay::new(&misplaced, options)?.path()?;
        Ok(self.solution(moves.into_iter().map(Task::Single).collect(), true))
    }

    /// The length of the solution that [`solve_with`](Self::solve_with) gives. Where that takes a
    /// search, this is quicker, since it does not fill in the moves.
    pub fn count(&self, options: &SearchOptions) -> Result<BigUint, Error> {
        match self.tower_plan() {
            Some(task) => Ok(self.planner().count(task)),
            None => self.distance(options),
        }
    }

    /// The fewest moves, proved by a formula or else by a search.
    ///
    /// ```
    /// use hanoi::{Error, Puzzle, Rules, SearchOptions, Variant};
    ///
    /// let (rules, options) = (Rules::new(4, Variant::Adjacent)?, SearchOptions::default());
    /// assert_eq!(Puzzle::tower(rules, 4)?.distance(&options)?, 34u8.into());
    /// let refused = Puzzle::tower(rules, 20)?.distance(&options);
    /// assert!(matches!(refused, Err(Error::TooLarge { .. })));
    /// # Ok::<(), hanoi::Error>(())
    /// ```
    pub fn distance(&self, options: &SearchOptions) -> Result<BigUint, Error> {
        let misplaced = self.misplaced();
        match misplaced.proved_plan() {
            Some(tasks) => Ok(misplaced.planner().total(&tasks)),
            None => Ok(TwoWay::new(&misplaced, options)?.distance()?.into()),
        }
    }

    /// Some solution, for any puzzle at all: the shortest where `options` allow it to be found.
    pub(crate) fn solve_somehow(&self, options: &SearchOptions) -> Solution {
        self.solve_with(options).unwrap_or_else(|_| self.solution(self.legal_plan(), false))
    }

    /// Whether no solution has fewer than `moves` moves, if that can be found out.
    pub(crate) fn is_shortest(&self, moves: u64, options: &SearchOptions) -> Option<bool> {
        let moves = BigUint::from(moves);
        match self.distance(options) {
            Ok(fewest) => Some(moves == fewest),
            Err(_) => (moves > self.planner().total(&self.legal_plan())).then_some(false),
        }
    }

    /// The puzzle without those of its largest discs that are already home. Leaving their moves
    /// out of a solution leaves a solution, so no shortest one has any.
    fn misplaced(&self) -> Puzzle {
        let (start, goal) = (self.start.pegs(), self.goal.pegs());
        let discs = (1..=start.len()).rfind(|&disc| start[disc - 1] != goal[disc - 1]);
        let [start, goal] = [start, goal].map(|pegs| State(pegs[..discs.unwrap_or(0)].to_vec()));
        Puzzle { rules: self.rules, start, goal }
    }

    fn proved_plan(&self) -> Option<Vec<Task>> {
        match (self.rules.pegs().len(), self.tower_plan()) {
            _ if self.start == self.goal => Some(Vec::new()),
            (3 | 4, Some(task)) => Some(vec![task]),
            (3, None) => Some(route::shortest(&self.planner(), self)),
            _ => None,
        }
    }

    fn tower_plan(&self) -> Option<Task> {
        let (from, to) = (self.start.tower_peg()?, self.goal.tower_peg()?);
        (from != to && self.rules.has_tower_formula())
            .then(|| Task::tower(self.rules, self.discs(), from, to))
    }

    fn legal_plan(&self) -> Vec<Task> {
        self.misplaced().tower_plan().map_or_else(|| route::direct(self), |task| vec![task])
    }

    fn planner(&self) -> Planner {
        Planner::new(self.rules, self.discs())
    }

    fn solution(&self, tasks: Vec<Task>, optimal: bool) -> Solution {
        Solution::new(self.planner(), self.start.clone(), tasks, optimal)
    }
}
