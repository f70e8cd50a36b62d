//! The engine of feature-space search (FESS), and of greedy search as its one-cell case.
//!
//! A node is filed under the cell of the best position on its path, and cells take turns. Within a
//! cell the next move is the one with the fewest unadvised moves on its path, then the best score.
//! A child is built, looked up and tested for deadlock only when its move is chosen.
//!
//! Only sound pruning removes a move, so an explorer that runs dry has proved the level unsolvable.

use super::advice::{Advice, Choices};
use super::{Guide, Position, Score};
use crate::board::{Bits, Course, Dir, Sq, State, Way};
use crate::budget::{Lease, Meter};
use crate::deadlock::{Detector, restrict_to_corral};
use crate::moves::{MacroMove, MacroMoves, legal};
use crate::outcome::Limit;
use crate::table::{Cells, StateSet};

/// How an explorer moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// The most pushes or pulls in one move.
    pub range: u16,
    /// Whether unadvised moves add weight. Without, each cell is searched greedily.
    pub weighted: bool,
    /// Whether to run the dearer deadlock tests.
    pub thorough: bool,
    /// The unadvised moves stored with a node. The rest are generated again if ever needed.
    pub stored_moves: usize,
}

/// The result of one call of [`Explorer::step`].
pub(crate) enum Step {
    /// The move led to a known or dead position.
    Nothing,
    /// A new node was expanded.
    Opened(u32),
    /// This node ends the course.
    Finished(u32),
    /// No move is left.
    Exhausted,
}

const NO_PARENT: u32 = u32::MAX;
const MAX_WEIGHT: u64 = u64::MAX >> Score::BITS;

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    weight: u16,
    /// The best score on the path from the root.
    best: Score,
}

/// What follows a stored move in its node's list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Move,
    /// A move to try only if this one leads nowhere.
    StandIn,
    /// The moves that were not stored.
    Unstored,
    End,
}

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Stored {
    /// The weight of the path, then the score.
    key: u64,
    from: Sq,
    to: Sq,
    side: Dir,
    next: Next,
}

/// A node waiting in a cell: the key and index of its next stored move, and the node.
type Waiting = (u64, u32, u32);

pub(crate) struct Explorer<'a, const N: usize> {
    course: Course<'a, N>,
    guide: Box<dyn Guide<N> + 'a>,
    style: Style,
    states: StateSet<N>,
    nodes: Vec<Node>,
    stored: Vec<Stored>,
    cells: Cells<Waiting>,
    /// Positions still to be added as roots, each with its parent.
    roots: Vec<(State<N>, u32)>,
    best: (Score, u32),
    generator: MacroMoves<'a>,
    moves: Vec<MacroMove>,
    scores: Vec<Score>,
    advised: Vec<Choices>,
    order: Vec<(Score, u32)>,
    lease: Lease<'a>,
}

impl<'a, const N: usize> Explorer<'a, N> {
    /// An explorer at the start of `course`. `lease` holds the guide's tables.
    pub fn new(course: Course<'a, N>, guide: Box<dyn Guide<N> + 'a>, style: Style, lease: Lease<'a>) -> Self {
        Self {
            course,
            guide,
            style,
            states: StateSet::default(),
            nodes: Vec::new(),
            stored: Vec::new(),
            cells: Cells::new(),
            roots: course.roots().into_iter().map(|root| (root, NO_PARENT)).collect(),
            best: (Score::WORST, 0),
            generator: MacroMoves::new(course.board),
            moves: Vec::new(),
            scores: Vec::new(),
            advised: Vec::new(),
            order: Vec::new(),
            lease,
        }
    }

    pub fn way(&self) -> Way {
        self.course.way
    }

    pub fn memory(&self) -> usize {
        self.lease.held()
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The best score so far, and its node.
    pub fn best(&self) -> (Score, u32) {
        self.best
    }

    pub fn state(&self, node: u32) -> &State<N> {
        self.states.get(node)
    }

    /// The positions from a root to `node`.
    pub fn path(&self, node: u32) -> Vec<State<N>> {
        let parent = |&node: &u32| Some(self.nodes[node as usize].parent).filter(|&p| p != NO_PARENT);
        let mut path: Vec<_> = std::iter::successors(Some(node), parent).map(|n| *self.state(n)).collect();
        path.reverse();
        path
    }

    /// Tries one move. After an error the explorer must not be stepped again.
    pub fn step(&mut self, detector: &mut Detector<N>, meter: &mut Meter) -> Result<Step, Limit> {
        if let Some((root, parent)) = self.roots.pop() {
            let node = Node { parent, weight: 0, best: Score::WORST };
            return self.visit(root, root.boxes, node, detector, meter);
        }
        let Some((cell, (_, index, parent))) = self.cells.pop(&self.lease) else {
            return Ok(Step::Exhausted);
        };
        let mut index = self.flip(index) as usize;
        let Stored { key, from, to, side, .. } = self.stored[index];
        let boxes = self.state(parent).boxes.moved(from, to);
        let state = State { boxes, worker: self.course.board.grid.next(to, side) };
        let node = Node { parent, weight: (key >> Score::BITS) as u16, ..self.nodes[parent as usize] };
        let known = self.nodes.len();
        let step = self.visit(state, Bits::single(to), node, detector, meter)?;
        let failed = matches!(step, Step::Nothing) && (tune!("DUPFAIL", 1) == 1 || self.nodes.len() > known);
        while self.stored[index].next == Next::StandIn && !failed {
            index += 1;
        }
        match self.stored[index].next {
            Next::Move | Next::StandIn => self.enqueue(cell, parent, index + 1)?,
            Next::Unstored => self.store_the_rest(cell, parent, detector, meter)?,
            Next::End => {}
        }
        Ok(step)
    }

    /// Ties go to the older move in a weighted search, and to the newer in a greedy one.
    fn flip(&self, index: u32) -> u32 {
        if self.style.weighted { index } else { !index }
    }

    fn enqueue(&mut self, cell: u64, node: u32, index: usize) -> Result<(), Limit> {
        let position = self.flip(u32::try_from(index).map_err(|_| Limit::Memory)?);
        self.cells.push(cell, (self.stored[index].key, position, node), &self.lease)
    }

    fn visit(
        &mut self,
        state: State<N>,
        changed: Bits<N>,
        mut node: Node,
        detector: &mut Detector<N>,
        meter: &mut Meter,
    ) -> Result<Step, Limit> {
        meter.work(200 + 20 * N as u64)?;
        let (state, reach) = self.course.board.normalise(state);
        let (number, is_new) = self.states.insert(&state, &self.lease)?;
        if !is_new {
            return Ok(Step::Nothing);
        }
        meter.node()?;
        self.lease.push(&mut self.nodes, node)?;
        if self.course.is_finished(state.boxes, reach) {
            return Ok(Step::Finished(number));
        }
        let live = match self.style.thorough {
            true => detector.examine((&state, reach), changed, meter)?,
            false => Some(self.course.live),
        };
        let Some(live) = live else { return Ok(Step::Nothing) };
        let mut work = 0;
        let Some((position, score)) = self.generate(state, reach, live, detector, &mut work) else {
            return meter.work(work).map(|()| Step::Nothing);
        };
        self.best = self.best.min((score, number));
        node.best = node.best.min(score);
        self.nodes[number as usize] = node;
        self.advised.clear();
        if self.style.weighted {
            let (moves, scores) = (&self.moves[..], &self.scores[..]);
            let mut advice = Advice { moves, scores, given: &mut self.advised, work: &mut work };
            self.guide.advise(&position, &mut advice);
            // With next to no choice, a move says nothing against the path.
            if moves.len() <= 2 {
                advice.best(|_, _| true);
            }
        }
        meter.work(work)?;
        self.store(self.guide.cell(node.best), number, self.style.stored_moves)?;
        Ok(Step::Opened(number))
    }

    /// Fills `moves` and `scores`. Returns the position and its score, unless it has no move.
    fn generate(
        &mut self,
        state: State<N>,
        reach: Bits<N>,
        live: Bits<N>,
        detector: &Detector<N>,
        work: &mut u64,
    ) -> Option<(Position<N>, Score)> {
        let (board, way, boxes) = (self.course.board, self.course.way, state.boxes);
        let mut single = legal(board, way, boxes, reach, live);
        if way == Way::Push && (tune!("PI", 1) == 1 || !self.style.weighted) {
            restrict_to_corral(board, detector.freeze(), boxes, reach, &mut single);
        }
        let movable = single.into_iter().fold(Bits::EMPTY, |all, some| all | some);
        *work += 100 * N as u64;
        if movable.is_empty() {
            return None;
        }
        // The squares that one box forbids to the others, and those that several do.
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        let forbidden = |square| detector.pairs().map_or(Bits::EMPTY, |pairs| pairs.forbidden_by(square));
        for square in boxes.iter() {
            twice |= once & forbidden(square);
            once |= forbidden(square);
            *work += 40;
        }
        self.generator.set_position(board, boxes, reach);
        self.moves.clear();
        for from in movable.iter() {
            let allowed = live - twice - (once - forbidden(from));
            let origin = (from, board.sides_in(from, &reach));
            self.generator.of_box(way, origin, self.style.range, &allowed, &mut self.moves);
            *work += 100;
        }
        *work += self.moves.len() as u64 * (30 + 4 * N as u64);
        self.moves.retain(|step| {
            let worker = board.grid.next(step.to, step.side);
            !detector.is_stuck(&State { boxes: boxes.moved(step.from, step.to), worker }, step.to)
        });
        if self.moves.is_empty() {
            return None;
        }
        let position = Position { state, reach, regions: self.generator.regions, loops: self.generator.loops };
        let score = self.guide.assess(&position, work);
        self.scores.clear();
        self.guide.score(&position, &self.moves, &mut self.scores, work);
        Some((position, score))
    }

    /// Stores the advised moves and the best `count` of the rest, and queues the first.
    fn store(&mut self, cell: u64, node: u32, count: usize) -> Result<(), Limit> {
        let (moves, scores) = (&self.moves, &self.scores);
        self.order.clear();
        self.order.extend(scores.iter().copied().zip(0..));
        let is_partial = count < moves.len();
        if is_partial {
            self.order.select_nth_unstable(count);
            self.order.truncate(count);
        }
        self.order.sort_unstable();
        self.advised.sort_by_key(|choices| choices[0].map(|index| scores[index as usize]));

        let first = self.stored.len();
        self.lease.reserve(&mut self.stored, self.advised.as_flattened().len() + self.order.len())?;
        let weight = u64::from(self.nodes[node as usize].weight);
        let stored = |index: u32, weight: u64, next| {
            let (MacroMove { from, to, side, .. }, score) = (moves[index as usize], scores[index as usize]);
            Stored { key: weight.min(MAX_WEIGHT) << Score::BITS | score.0, from, to, side, next }
        };
        for choices in &self.advised {
            let mut choices = choices.iter().flatten().take(tune!("CHOICES", 3) as usize).peekable();
            while let Some(&index) = choices.next() {
                let next = if choices.peek().is_some() { Next::StandIn } else { Next::Move };
                self.stored.push(stored(index, weight, next));
            }
        }
        let weight = weight + u64::from(self.style.weighted);
        self.stored.extend(self.order.iter().map(|&(_, index)| stored(index, weight, Next::Move)));
        if let Some(last) = self.stored.last_mut() {
            last.next = if is_partial { Next::Unstored } else { Next::End };
        }
        self.enqueue(cell, node, first)
    }

    /// Generates a node's moves again and stores them all. Those already tried are found in the
    /// state set when their turn comes.
    fn store_the_rest(&mut self, cell: u64, node: u32, detector: &mut Detector<N>, meter: &mut Meter) -> Result<(), Limit> {
        let state = *self.state(node);
        let reach = self.course.board.reach(&state);
        // What was learned since the node was opened may show it dead.
        let live = match self.style.thorough {
            true => detector.examine((&state, reach), state.boxes, meter)?,
            false => Some(self.course.live),
        };
        let mut work = 0;
        if live.is_some_and(|live| self.generate(state, reach, live, detector, &mut work).is_some()) {
            self.advised.clear();
            self.store(cell, node, usize::MAX)?;
            work += 20 * self.moves.len() as u64;
        }
        meter.work(work)
    }
}
