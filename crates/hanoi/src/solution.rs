//! A planned solution: its length, its moves, and random access to them.

use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::methods::{self, TowerMethod};
use crate::plan::{Planner, Task};
use crate::{BigUint, Error, MAX_INDEXED_DISCS, Method, Move, Rules, State};

/// The way from a puzzle's start to its goal.
///
/// It holds a plan whose size grows with the number of discs, never the moves themselves.
#[derive(Clone, Debug)]
pub struct Solution {
    start: State,
    moves: Moves,
    count: BigUint,
    optimal: bool,
}

impl Solution {
    pub(crate) fn new(planner: Planner, start: State, mut tasks: Vec<Task>, optimal: bool) -> Self {
        let count = planner.total(&tasks);
        tasks.reverse();
        Self { start, moves: Moves { planner: Arc::new(planner), stack: tasks }, count, optimal }
    }

    /// The exact number of moves.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// Whether it is proved that no solution is shorter.
    ///
    /// Frame–Stewart's is proved for three and four pegs, and only conjectured for more.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// Every move, in order, each worked out when it is asked for.
    pub fn moves(&self) -> Moves {
        self.moves.clone()
    }

    /// The moves that follow the first `played`, found without generating those.
    ///
    /// Fails if `played` exceeds the count, or above [`MAX_INDEXED_DISCS`] discs.
    pub fn moves_after(&self, played: impl Into<BigUint>) -> Result<Moves, Error> {
        Ok(self.seek(played.into())?.1)
    }

    /// The state after the first `played` moves. Fails as [`moves_after`](Self::moves_after) does.
    pub fn state_after(&self, played: impl Into<BigUint>) -> Result<State, Error> {
        Ok(self.seek(played.into())?.0)
    }

    /// The move with this number, counted from 1. Fails as [`moves_after`](Self::moves_after) does.
    pub fn move_at(&self, number: impl Into<BigUint>) -> Result<Move, Error> {
        let number = number.into();
        let mut found = None;
        if number != BigUint::ZERO && number <= self.count {
            found = self.moves_after(&number - 1u8)?.next();
        }
        found.ok_or_else(|| Error::OutOfRange { number, count: self.count.clone() })
    }

    /// Steps over whole tasks, and unfolds only the one that straddles the place sought.
    fn seek(&self, mut left: BigUint) -> Result<(State, Moves), Error> {
        if self.start.discs() > MAX_INDEXED_DISCS {
            return Err(Error::TooManyDiscsToIndex(self.start.discs()));
        }
        if left > self.count {
            return Err(Error::OutOfRange { number: left, count: self.count.clone() });
        }
        let (mut state, mut moves) = (self.start.clone(), self.moves());
        while left != BigUint::ZERO
            && let Some(task) = moves.stack.pop()
        {
            let count = moves.planner.count(task);
            match task {
                Task::Tower(tower) if count > left => moves.planner.unfold(tower, &mut moves.stack),
                _ => {
                    task.apply(&mut state);
                    left -= count;
                }
            }
        }
        Ok((state, moves))
    }
}

/// The moves of a [`Solution`], or what is left of them.
#[derive(Clone, Debug)]
pub struct Moves {
    pub(crate) planner: Arc<Planner>,
    /// The tasks left, the next one last.
    pub(crate) stack: Vec<Task>,
}

impl Moves {
    /// Generates the moves by the given method, and hands each to `visit` until it breaks.
    ///
    /// Every method gives the same moves. All but [`Method::Auto`] need the classic three-peg puzzle.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use hanoi::{Method, Puzzle};
    ///
    /// let moves = Puzzle::classic(64)?.solve()?.moves();
    /// let first_of_disc_5 = moves.visit(Method::Recursive, |step| {
    ///     if step.disc == 5 { Break(step.to_string()) } else { Continue(()) }
    /// })?;
    /// assert_eq!(first_of_disc_5, Break("A -> B".to_owned()));
    /// # Ok::<(), hanoi::Error>(())
    /// ```
    pub fn visit<B, F>(mut self, method: Method, mut visit: F) -> Result<ControlFlow<B>, Error>
    where
        F: FnMut(Move) -> ControlFlow<B>,
    {
        self.check(method)?;
        let move_tower: TowerMethod<F, B> = match method {
            Method::Auto => return Ok(self.try_for_each(visit)),
            Method::Recursive => methods::recursive::move_tower,
            Method::Stack => methods::stack::move_tower,
            Method::Pattern => methods::pattern::move_tower,
        };
        Ok(self.stack.iter().rev().try_for_each(|&task| match task {
            Task::Single(step) => visit(step),
            Task::Tower(tower) => {
                let spare = tower.usable.spare(tower.from, tower.to);
                move_tower(tower.discs, tower.from, tower.to, spare, &mut visit)
            }
        }))
    }

    pub(crate) fn check(&self, method: Method) -> Result<(), Error> {
        if method != Method::Auto && self.planner.rules != Rules::default() {
            return Err(Error::MethodNeedsClassic(method));
        }
        Ok(())
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.planner.next_move(&mut self.stack)
    }
}

impl FusedIterator for Moves {}
