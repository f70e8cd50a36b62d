//! One pass of beam search through the vicinity of a solution.
//!
//! The pass follows the solution line by line. Beside the solution's own position, the anchor, it
//! keeps the most promising ones that have one, two or more boxes astray from it. A stray box may go
//! anywhere, or wait. Boxes have no names, so this merges lines, drops detours, reorders lines and
//! swaps goals all alike. A position that rejoins the anchor at less cost takes its place.
//!
//! Nearly all gains come from one or two strays that stay away for long. So each number of strays has
//! a tier of its own, and a further box is moved only where it has to do with them.

mod cells;
mod offers;
mod ranking;
mod select;
#[cfg(test)]
mod tests;
mod trace;

use cells::{Cell, Cells};
use offers::{Offer, Routes};
use select::Tier;

use super::beam::Beam;
use super::lines::{Line, Move, lines};
use super::report::Report;
use super::terrain::{Slope, Terrain};
use super::tolls::Tolls;
use crate::board::{Bits, Board, Dir, PerSquare, Sq, Way};
use crate::moves::{Push, Solution};
use crate::outcome::Limit;
use crate::runtime::{Budget, Lease, Meter, Task, cost, vectorized_for};

/// No line counts as dearer than this, and no node as further ahead, so that sums cannot overflow.
const MAX_COST: i32 = 1 << 28;

/// What each move counts against the pass's taste, so that moves are seldom split to please it.
const MOVE_DISTASTE: i32 = 6;

/// The link of the first node, and the mark of a free slot.
const NONE: u32 = u32::MAX;

/// A position of the beam. Node 0 is the anchor, and sums are counted from what it had on arriving.
#[derive(Clone, Copy)]
struct Node<const N: usize> {
    boxes: Bits<N>,
    /// Where the worker can walk. If steps count, it is simply all the free floor.
    reach: Bits<N>,
    /// Of all the boxes, and of the anchor's that are missing.
    hash: u32,
    niche: u32,
    /// The sum of its boxes' values.
    outlook: i32,
    cost: i32,
    /// Counted only by a strict beam.
    pushes: i32,
    /// Its entry in the history.
    link: u32,
    worker: Sq,
    strays: u8,
    /// Whether it has won a place at this line.
    is_kept: bool,
}

struct Pass<'a, const N: usize> {
    board: &'a Board<N>,
    slope: &'a Slope<N>,
    beam: Beam,
    cells: PerSquare<Cell>,
    routes: Option<Box<Routes<'a, N>>>,
    /// The lines that the anchor has made, the latest of them, and the share still to come, in 64ths.
    done: usize,
    line: Move,
    time_left: i32,
    /// The boxes on these squares get another chance at this line.
    due: Bits<N>,
    /// If steps count, the walk from each square to the next line, and the cost of the anchor's.
    homeward: &'a [u16],
    base: i32,
    nodes: Vec<Node<N>>,
    offers: Vec<Offer>,
    tiers: Vec<Tier>,
    /// The nodes by hash, and how many have been kept in each niche.
    seen: Vec<u32>,
    crowds: Vec<u8>,
    /// How each node was reached: by a move from an earlier entry.
    history: Vec<(u32, Move)>,
    /// Whether anything has taken the anchor's place.
    has_gained: bool,
    /// Work done since it was last collected.
    work: u64,
    lease: Lease,
}

/// What a pass is to do.
#[derive(Clone, Copy)]
pub(super) struct Errand<'a, const N: usize> {
    pub terrain: &'a Terrain<'a, N>,
    pub solution: &'a Solution,
    pub tolls: &'a Tolls,
    pub beam: Beam,
    /// The pass stops when its work passes this.
    pub allowance: u64,
}

impl<'a, const N: usize> Errand<'a, N> {
    /// Finds at most one other solution, which costs no more. A pass that is cut short keeps what it has gained.
    pub fn run(self, budget: &'a Budget) -> Task<'a, Report> {
        Box::pin(async move {
            let Self { terrain, solution, beam, .. } = self;
            let (grid, mut meter) = (&terrain.board.grid, budget.meter());
            let lines = lines(grid, solution, beam.way, beam.turns);
            let mut pass = Pass::new(terrain, beam, budget.lease());
            let ended = self.follow(&mut pass, &lines, &mut meter).await;
            let pushes = pass.best_pushes(&lines[pass.done..], &solution.pushes);
            // A level that starts solved must keep a push. The same pushes may have shorter walks.
            let is_new = |pushes: &Vec<Push>| {
                !pushes.is_empty() && (beam.step != 0 || *pushes != solution.pushes)
            };
            let found = pushes.filter(is_new).map(|pushes| Solution::from_pushes(grid, pushes));
            let steps = found.as_ref().map_or(0, |found| found.steps.len());
            meter.work(pass.work + cost::SOLUTION_STEP.each(steps));
            Report { found: Vec::from_iter(found), work: meter.work_done(), ended }
        })
    }

    async fn follow(
        self,
        pass: &mut Pass<'a, N>,
        lines: &[Line],
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let (grid, beam) = (&pass.board.grid, self.beam);
        meter.checkpoint().await?;
        // The root is counted before anything is built for it.
        meter.node()?;
        let Cells { cells, values, spots, rota } =
            Cells::new(self.terrain, &beam, lines, self.tolls, meter)?;
        (pass.cells, pass.routes) = (cells, beam.turns.then(|| Box::new(Routes::new(grid, spots))));
        pass.make_room()?;
        for (index, line) in lines.iter().enumerate() {
            if meter.work_done() > self.allowance {
                break;
            } else if beam.step != 0 {
                let end = if beam.way == Way::Pull { grid.worker } else { line.play.from };
                let home = lines.get(index + 1).map_or(end, |next| next.play.stand(grid, beam.way));
                pass.homeward = self.terrain.walks_to(home, meter)?;
            }
            (pass.time_left, pass.due) =
                ((64 * (lines.len() - index) / lines.len()) as i32, rota[index % rota.len()]);
            let (stored, mut offered) = (pass.history.len(), 0);
            pass.advance(
                line,
                &self.solution.pushes[line.pushes.clone()],
                self.tolls,
                values[index],
            );
            let (waiting, mut goes_on) = (pass.nodes.len(), true);
            while goes_on {
                goes_on = vectorized_for::<N, _>(
                    #[inline(always)]
                    || pass.work_on(&mut offered, waiting),
                );
                pass.settle_memory()?;
                meter.work(std::mem::take(&mut pass.work));
                meter.checkpoint().await?;
            }
            (stored..pass.history.len()).try_for_each(|_| meter.node())?;
        }
        Ok(())
    }
}

impl<'a, const N: usize> Pass<'a, N> {
    fn new(terrain: &'a Terrain<'a, N>, beam: Beam, lease: Lease) -> Self {
        let (board, slope) = (terrain.board, terrain.slope(beam.way));
        // Backward the worker may start anywhere, and is put off the floor to say so.
        let (worker, reach) = match beam.way {
            Way::Push => (board.start.worker, board.reach(&board.start)),
            Way::Pull => (board.grid.layout.outside(), board.floor - board.goals),
        };
        let root = Node {
            boxes: slope.sources,
            reach,
            hash: 0,
            niche: 0,
            outlook: 0,
            cost: 0,
            pushes: 0,
            link: NONE,
            worker,
            strays: 0,
            is_kept: true,
        };
        Self {
            board,
            slope,
            beam,
            cells: PerSquare::new(0, Cell::default()),
            routes: None,
            done: 0,
            line: Move { from: worker, to: worker, dir: Dir::Left },
            time_left: 0,
            due: Bits::EMPTY,
            homeward: &[],
            base: 0,
            nodes: vec![root],
            offers: Vec::new(),
            tiers: Tier::of(&beam),
            seen: Vec::new(),
            crowds: Vec::new(),
            history: Vec::new(),
            has_gained: false,
            work: 0,
            lease,
        }
    }

    /// Sizes the tables that do not grow.
    fn make_room(&mut self) -> Result<(), Limit> {
        // Those kept at the last line wait beside those of this one, and each line has an anchor.
        let most = 2 * self.tiers.iter().map(|tier| tier.width).sum::<usize>() + 2;
        self.lease.reserve_exact(&mut self.nodes, most)?;
        self.seen = self.lease.filled((2 * most).next_power_of_two(), NONE)?;
        self.crowds = self.lease.filled((4 * most).next_power_of_two(), 0)?;
        self.lease.reserve(&mut self.offers, 4 * most)?;
        self.lease.reserve(&mut self.history, 8 * most)
    }

    /// Makes room for the next batch. The kernel only pushes onto its lists, so if the last batch
    /// outgrew them, that is paid for now.
    fn settle_memory(&mut self) -> Result<(), Limit> {
        let bytes = self.offers.capacity() * size_of::<Offer>()
            + self.history.capacity() * size_of::<(u32, Move)>()
            + self.nodes.capacity() * size_of::<Node<N>>()
            + self.seen.capacity() * size_of::<u32>()
            + self.crowds.capacity();
        if bytes != self.lease.held() {
            self.lease.resize(bytes)?;
        }
        if self.history.len() > NONE as usize / 2 {
            return Err(Limit::Memory);
        }
        let (offers, links) = (self.offers.len() / 8, self.history.len() / 8);
        self.lease.reserve(&mut self.offers, offers)?;
        self.lease.reserve(&mut self.history, links)
    }

    /// Moves the anchor on by `line`, which is these `pushes`. The nodes that were kept wait, and the
    /// rest are dropped.
    fn advance(&mut self, line: &Line, pushes: &[Push], tolls: &Tolls, values: [i32; 2]) {
        let (Move { from, to, .. }, beam, board) = (line.play, self.beam, self.board);
        let (left, old) = (self.cells[from], self.nodes[0]);
        (self.cells[from].anchored, self.cells[from].value) = (0, values[0]);
        let entered = self.cells[to];
        (self.cells[to].anchored, self.cells[to].value) = (entered.tag, values[1]);
        (self.done, self.line) = (self.done + 1, line.play);

        let (boxes, worker) = (old.boxes.moved(from, to), line.play.worker(&board.grid, beam.way));
        let (hash, link) = (old.hash ^ left.tag ^ entered.tag, self.history.len() as u32);
        let reach = self.reach(boxes, worker);
        self.history.push((old.link, line.play));
        self.nodes.retain(|node| node.is_kept);
        self.nodes.push(old);
        self.nodes[0] = Node { boxes, reach, hash, link, worker, cost: 0, pushes: 0, ..old };
        self.base = self.homing(worker);

        let mut path = Bits::EMPTY;
        for push in pushes {
            path.insert(board.grid.next(push.from, push.dir));
            path.insert(board.grid.next(push.from, push.dir.opposite()));
        }
        self.due |= board.around(path) | board.beside(reach - old.reach);

        let price =
            beam.price(pushes.len() as u32, line.walk, tolls.on(pushes)).min(MAX_COST.into());
        let cost = old.cost + price as i32 + self.distaste(line.play);
        let pushes = old.pushes + if beam.is_strict { pushes.len() as i32 } else { 0 };
        for node in &mut self.nodes[1..] {
            let (has_from, has_to) = (node.boxes.contains(from), node.boxes.contains(to));
            node.strays = node.strays + u8::from(has_from) - u8::from(has_to);
            node.niche ^=
                if has_from { 0 } else { left.tag } ^ if has_to { 0 } else { entered.tag };
            node.outlook += if has_from { values[0] } else { left.value };
            node.outlook -= if has_to { entered.value } else { values[1] };
            node.cost = (node.cost - cost).max(-MAX_COST);
            (node.pushes, node.is_kept) = (node.pushes - pushes, false);
        }
        self.offers.clear();
        self.crowds.fill(0);
        self.seen.fill(NONE);
        for (index, node) in (0..).zip(&self.nodes) {
            let mut slot = self.slot(node.hash, node.worker);
            while self.seen[slot] != NONE {
                slot = (slot + 1) & (self.seen.len() - 1);
            }
            self.seen[slot] = index;
        }
        self.tiers.iter_mut().for_each(|tier| tier.begin(&beam));
        self.work += cost::PASS_NODE.times(N, self.nodes.len() + 8 + self.seen.len() / 128);
    }

    #[inline(always)]
    fn reach(&self, boxes: Bits<N>, worker: Sq) -> Bits<N> {
        let free = self.board.floor - boxes;
        if self.beam.step == 0 { self.board.flood(Bits::single(worker), free) } else { free }
    }

    /// Where to begin to look for a position in `seen`.
    #[inline(always)]
    fn slot(&self, hash: u32, worker: Sq) -> usize {
        let salt = if self.beam.step == 0 { 0 } else { worker.index() };
        (hash as usize >> 1 ^ salt) & (self.seen.len() - 1)
    }

    /// What it would cost to walk from `worker` to the next line.
    #[inline(always)]
    fn homing(&self, worker: Sq) -> i32 {
        self.homeward.get(worker.index()).map_or(0, |&steps| self.beam.step * i32::from(steps))
    }

    /// Breaks ties by a random liking for some squares: boxes go there early, and leave late.
    #[inline(always)]
    fn distaste(&self, play: Move) -> i32 {
        let dislike = |square: Sq| (self.cells[square].tag >> 4 & 15) as i32;
        let taste = MOVE_DISTASTE
            + (dislike(play.to) - dislike(play.from)) * self.beam.taste * self.time_left / 64;
        if self.beam.step == 0 { taste } else { 0 }
    }
}
