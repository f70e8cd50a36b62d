//! The engine of feature-space search (FESS), and of best-first search as its one-cell case.
//!
//! A node is filed under the cell of the best position on its path, and cells take turns. Within a
//! cell the next move is the one whose path has the least weight, then the best score.
//! A child is built, looked up and tested for deadlock only when its move is chosen.
//!
//! Only sound pruning removes a move, so a search that runs dry has proved the level unsolvable.

use super::novelty::CellNovelty;
use super::open_list::{NextMove, OpenList};
use super::{Advice, Expander, Guide, Listing, Score, Shortlist};
use crate::board::{Bits, Course, Sq, State};
use crate::deadlock::Detector;
use crate::outcome::Limit;
use crate::policy::{History, squares_moved};
use crate::runtime::{Boxed, Lease, Meter, cost};
use crate::store::StateSet;

const NO_PARENT: u32 = u32::MAX;

/// A path loses one part in this of its weight at each move, so that a detour is forgiven in time.
const FORGIVENESS: u16 = 32;

/// The weight that puts off the moves of a position that is not novel.
const FAMILIAR_DELAY: u16 = 8;

/// How a search moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// The most pushes or pulls in one move.
    pub range: u16,
    /// Whether the policy weighs the moves. If not, each cell is searched greedily.
    pub is_learned: bool,
    /// Whether a node's moves are put off if the move that led to it was not novel in its cell.
    pub delays_familiar: bool,
}

/// The result of one call of [`Fess::step`].
pub(crate) enum Step<const N: usize> {
    /// The move led to a known or dead position.
    Nothing,
    /// A new node was expanded.
    Opened(u32),
    /// This path, which has at least one move, ends the course.
    Finished(Vec<State<N>>),
    /// No move is left, which proves the level unsolvable.
    Exhausted,
}

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    weight: u16,
    /// Weight that delays this node's moves, but is not passed on to its children.
    delay: u16,
    /// The best score on the path from the root.
    best: Score,
    /// The dead patterns that it is known not to hold.
    known_patterns: u32,
    /// Where the move that led here began and ended, if the policy needs to know.
    moved: [Sq; 2],
}

impl Node {
    /// A position that was given to the search, not found by it.
    fn unscored(parent: Option<u32>) -> Self {
        let parent = parent.unwrap_or(NO_PARENT);
        Self {
            parent,
            weight: 0,
            delay: 0,
            best: Score::WORST,
            known_patterns: 0,
            moved: [Sq::default(); 2],
        }
    }
}

pub(crate) struct Fess<'a, const N: usize> {
    course: Course<'a, N>,
    guide: Box<dyn Guide<N> + 'a>,
    style: Style,
    states: StateSet<N>,
    nodes: Vec<Node>,
    open_list: OpenList,
    novelty: Option<CellNovelty<N>>,
    /// Positions to open before any move is tried, the last first, each with its parent.
    roots: Vec<(State<N>, Option<u32>)>,
    /// The best score so far, and its node.
    best: Option<(Score, u32)>,
    expander: Expander<'a, N>,
    lease: Lease,
}

impl<'a, const N: usize> Fess<'a, N> {
    /// A search at the start of the expander's course. `lease` holds its tables and the guide's.
    pub fn new(
        expander: Expander<'a, N>,
        guide: Box<dyn Guide<N> + 'a>,
        style: Style,
        lease: Lease,
    ) -> Self {
        let course = expander.course;
        Self {
            course,
            guide,
            style,
            states: StateSet::default(),
            nodes: Vec::new(),
            open_list: OpenList::new(style.is_learned),
            novelty: style
                .delays_familiar
                .then(|| CellNovelty::new(course.board.grid.len(), lease.sibling())),
            roots: course.roots().into_iter().map(|root| (root, None)).collect(),
            best: None,
            expander,
            lease,
        }
    }

    /// Makes a new search go on from the `last` few positions of `path`, which starts at a root. Unless
    /// that is among them, the search is no longer complete.
    pub fn resume(
        &mut self,
        path: &[State<N>],
        last: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if path.len() > last {
            self.roots.clear();
        }
        let parents = (0..path.len() as u32).map(|number| number.checked_sub(1));
        let mut positions = path.iter().copied().zip(parents);
        for (state, parent) in positions.by_ref().take(path.len().saturating_sub(last)) {
            let mut node = Node::unscored(parent);
            if let Some(parent) = parent {
                node.moved = squares_moved(self.course.board, self.state(parent), &state);
            }
            self.states.insert(&state, &self.lease)?;
            self.lease.push(&mut self.nodes, node)?;
        }
        meter.work(cost::RESUMED_POSITION.times(N, self.nodes.len()));
        self.roots.extend(positions.rev());
        Ok(())
    }

    /// Whether every position that the search was given has been opened.
    pub fn has_set_out(&self) -> bool {
        self.roots.is_empty()
    }

    pub fn memory(&self) -> usize {
        self.lease.held()
    }

    pub fn best_score(&self) -> Option<Score> {
        self.best.map(|(score, _)| score)
    }

    pub fn best_cell(&self) -> Option<u64> {
        self.best_score().map(|score| self.guide.cell(score))
    }

    /// The path to the position with the best score; empty if none has been scored.
    pub fn best_path(&self) -> Vec<State<N>> {
        self.best.map(|(_, node)| self.path(node)).unwrap_or_default()
    }

    pub fn state(&self, node: u32) -> &State<N> {
        self.states.get(node)
    }

    /// The positions from a root to `node`.
    pub fn path(&self, node: u32) -> Vec<State<N>> {
        let parent =
            |&node: &u32| Some(self.nodes[node as usize].parent).filter(|&p| p != NO_PARENT);
        let mut path: Vec<_> =
            std::iter::successors(Some(node), parent).map(|n| *self.state(n)).collect();
        path.reverse();
        path
    }

    /// The same, if there is such a node.
    pub fn path_to(&self, node: u32) -> Option<Vec<State<N>>> {
        ((node as usize) < self.nodes.len()).then(|| self.path(node))
    }

    /// Tries one move. After an error the search must not be stepped again.
    pub async fn step(
        &mut self,
        detector: &mut Detector<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Step<N>, Limit> {
        let (state, mut node, turn) = if let Some((root, parent)) = self.roots.pop() {
            (root, Node::unscored(parent), None)
        } else if let Some(turn) = self.open_list.next(&self.lease) {
            let boxes = self.state(turn.node).boxes.moved(turn.from, turn.to);
            let state = State { boxes, worker: self.course.board.grid.next(turn.to, turn.side) };
            let parent = self.nodes[turn.node as usize];
            let weight = turn.weight.saturating_sub(parent.delay);
            (state, Node { parent: turn.node, weight, delay: 0, ..parent }, Some(turn))
        } else {
            return Ok(Step::Exhausted);
        };
        meter.work(cost::TURN.once(N));
        debug_assert!(self.course.board.is_whole(&state));
        let (state, reach) = self.course.board.normalise(state);
        // A root can be a finished position too, if the level starts solved, but a move is needed.
        if node.parent != NO_PARENT && self.course.is_finished(state.boxes, reach) {
            meter.node()?;
            let mut path = self.path(node.parent);
            path.push(state);
            return Ok(Step::Finished(path));
        }
        let mut step = Step::Nothing;
        if let (number, true) = self.states.insert(&state, &self.lease)? {
            meter.node()?;
            let moved = turn.as_ref().map(|turn| turn.to);
            if self.style.is_learned && node.parent != NO_PARENT {
                node.moved = squares_moved(self.course.board, self.state(node.parent), &state);
            }
            let known = std::mem::replace(&mut node.known_patterns, detector.known_patterns());
            self.lease.push(&mut self.nodes, node)?;
            let since = moved.map(|moved| (moved, known));
            if let Some(score) =
                self.expand(number, (&state, reach), since, true, detector, meter).await?
            {
                self.open(number, moved, score)?;
                step = Step::Opened(number);
            }
        }
        if turn.is_none() && matches!(step, Step::Nothing) {
            // What follows a dead position on a path is dead too, though the tests may not show it.
            self.roots.retain(|(_, parent)| parent.is_none());
        }
        if let Some(turn) = turn
            && self.open_list.advance(&turn, matches!(step, Step::Nothing), &self.lease)?
        {
            self.file_the_rest(&turn, detector, meter).boxed().await?;
        }
        Ok(step)
    }

    /// Files the moves of the node just expanded.
    fn open(&mut self, number: u32, moved: Option<Sq>, mut score: Score) -> Result<(), Limit> {
        let (state, mut node) = (*self.state(number), self.nodes[number as usize]);
        // On a level that starts solved, no later position could better the root's score.
        if state.boxes == self.course.targets && node.parent == NO_PARENT {
            score = Score::WORST;
        }
        if score < self.best_score().unwrap_or(Score::WORST) {
            self.best = Some((score, number));
        }
        if self.style.is_learned {
            node.delay = self.guide.delay();
            let is_progress = self.guide.cell(score) < self.guide.cell(node.best);
            node.weight =
                if is_progress { 0 } else { node.weight - node.weight.div_ceil(FORGIVENESS) };
        }
        if let Some(novelty) = &mut self.novelty
            && let Some(to) = moved
            && !novelty.record(self.guide.cell(score), to, state.boxes)
        {
            node.delay += FAMILIAR_DELAY;
        }
        node.best = node.best.min(score);
        self.nodes[number as usize] = node;
        self.file(self.guide.cell(node.best), number, false)
    }

    /// Tests a position and lists its moves. Returns its score, unless it is dead. Only when this
    /// `is_first` done is advice taken, or may moves be left out. For `since`, see
    /// [`Detector::examine_since`].
    async fn expand(
        &mut self,
        number: u32,
        (state, reach): (&State<N>, Bits<N>),
        since: Option<(Sq, u32)>,
        is_first: bool,
        detector: &mut Detector<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Score>, Limit> {
        let Ok(live) = detector.examine_since((state, reach), since, meter).await? else {
            return Ok(None);
        };
        let mut work = 0;
        let score = self.list(number, (*state, reach), live, is_first, detector, &mut work);
        meter.work(work);
        Ok(score)
    }

    /// The part of [`expand`](Self::expand) that comes after the deadlock tests.
    fn list(
        &mut self,
        number: u32,
        position: (State<N>, Bits<N>),
        live: Bits<N>,
        is_first: bool,
        detector: &Detector<N>,
        work: &mut u64,
    ) -> Option<Score> {
        let position = self.expander.survey(position, live, detector, work)?;
        if self.style.is_learned {
            self.expander.look(&position, &self.history(number), work);
        }
        let score = self.guide.assess(&position, work);
        let shortlist = if is_first { self.guide.shortlist(&position) } else { Shortlist::All };
        self.expander.list(&position, shortlist, detector, work);
        let Listing { moves, distances, scores, advised, logits, .. } = &mut self.expander.listing;
        if moves.is_empty() {
            return None;
        }
        self.guide.sway(moves, logits);
        scores.clear();
        advised.clear();
        self.guide.score(&position, (moves, distances), scores, work);
        if is_first {
            self.guide.advise(&position, &mut Advice { moves, scores, given: advised, work });
        }
        Some(score)
    }

    fn history(&self, number: u32) -> History<N> {
        let node =
            |number: u32| self.nodes.get(number as usize).filter(|node| node.parent != NO_PARENT);
        let line = std::iter::successors(node(number), |child| node(child.parent));
        let before = node(number).map(|node| self.state(node.parent));
        History::new(self.course.board, before, line.map(|node| node.moved))
    }

    fn file(&mut self, cell: u64, number: u32, stores_all: bool) -> Result<(), Limit> {
        let node = self.nodes[number as usize];
        let weight = node.weight.saturating_add(node.delay);
        self.open_list.add(
            (cell, number),
            &mut self.expander.listing,
            weight,
            stores_all,
            &self.lease,
        )
    }

    /// Generates a node's moves again, unless what was learned since shows it dead, and files them
    /// all. Those already tried are found in the state set when their turn comes.
    async fn file_the_rest(
        &mut self,
        turn: &NextMove,
        detector: &mut Detector<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let state = *self.state(turn.node);
        let reach = self.course.board.reach(&state);
        if self.expand(turn.node, (&state, reach), None, false, detector, meter).await?.is_some() {
            meter.work(cost::REFILED_MOVE.each(self.expander.listing.moves.len()));
            self.file(turn.cell, turn.node, true)?;
        }
        Ok(())
    }
}
