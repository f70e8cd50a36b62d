//! The guide for goal rooms: follow a packing order, and keep the floor connected.

use super::plan::{Gate, PackingOrder};
use super::score::Field;
use super::{Advice, Guide, Position, Score, Shortlist};
use crate::board::{Bits, Board, LoneBox, PerSquare, Sq};
use crate::moves::MacroMove;
use crate::runtime::{cost, mix_words};

/// Placements of the plan still to make.
const UNPACKED: Field = Field::first(11);
const REGIONS: Field = UNPACKED.then(6);
const LOOPS: Field = REGIONS.then(5);
/// Boxes on squares that the plan is about to cut off.
const OUT_OF_PLAN: Field = LOOPS.then(6);
/// Pairs of boxes of which one bars the other's way.
const HOTSPOTS: Field = OUT_OF_PLAN.then(9);
const DISTANCE: Field = HOTSPOTS.then(17);

const UNCOUNTED: u16 = u16::MAX;

pub(crate) struct PackingGuide<'a, const N: usize> {
    board: &'a Board<N>,
    lone_box: &'a LoneBox<N>,
    order: PackingOrder<N>,
    gate: Gate<'a, N>,
    /// Among otherwise equal positions, prefer boxes far from the goals, where they are seldom in
    /// the way, rather than near.
    prefers_far: bool,
    /// Blurs the distances, unless 0.
    seed: u64,
    /// The features of the position last assessed.
    now: Score,
    packed: u16,
    /// Whether the gate holds back some of its placements.
    is_held: bool,
    hotspots: u32,
    distance: u32,
    /// The rivals that a box on each square would have among its boxes, once counted.
    rivals: PerSquare<u16>,
    gains: Vec<(Bits<N>, u16)>,
    /// The results of [`verdict`](Self::verdict) for the box whose moves are being scored.
    verdicts: Vec<((u16, u64), (u16, u32))>,
}

impl<'a, const N: usize> PackingGuide<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        lone_box: &'a LoneBox<N>,
        order: PackingOrder<N>,
        prefers_far: bool,
        seed: u64,
    ) -> Self {
        let now = Score::WORST;
        Self {
            board,
            lone_box,
            gate: Gate::new(board, &order),
            order,
            prefers_far,
            seed,
            now,
            packed: 0,
            is_held: false,
            hotspots: 0,
            distance: 0,
            rivals: PerSquare::new(board.grid.len(), UNCOUNTED),
            gains: Vec::new(),
            verdicts: Vec::new(),
        }
    }

    #[inline]
    fn rivals(&mut self, square: Sq, boxes: &Bits<N>) -> u32 {
        if self.rivals[square] == UNCOUNTED {
            self.rivals[square] = (self.lone_box.rivals[square] & *boxes).iter().count() as u16;
        }
        self.rivals[square].into()
    }

    /// With a box on `to` beside the `others`, how many of the `placed` placements the gate admits,
    /// and how many of the others are then out of plan.
    fn verdict(&mut self, others: &Bits<N>, to: Sq, placed: u16, work: &mut u64) -> (u16, u32) {
        let case = (placed, self.gate.sight(&self.order, placed, to, work));
        if let Some(known) = self.verdicts.iter().find(|known| known.0 == case) {
            return known.1;
        }
        let packed = self.gate.admit(&self.order, others.with(to), placed, work);
        let verdict = (packed, (self.order.stage(packed).doomed & *others).count());
        self.verdicts.push((case, verdict));
        verdict
    }

    #[inline]
    fn distance(&self, square: Sq) -> u32 {
        let noise = if self.seed == 0 { 0 } else { mix_words(self.seed, &[square.into()]) % 4 };
        u32::from(self.lone_box.to_goal[square]) + noise as u32
    }

    #[inline]
    fn pack(
        &self,
        packed: u16,
        shape: (u16, u16),
        out_of_plan: u32,
        hotspots: u32,
        distance: u32,
    ) -> Score {
        let distance = DISTANCE.put(distance);
        Score(
            UNPACKED.put(self.order.len() - packed)
                | REGIONS.put(shape.0)
                | LOOPS.put(shape.1)
                | OUT_OF_PLAN.put(out_of_plan)
                | HOTSPOTS.put(hotspots)
                | if self.prefers_far { DISTANCE.mask() - distance } else { distance },
        )
    }
}

impl<const N: usize> Guide<N> for PackingGuide<'_, N> {
    fn shortlist(&self, position: &Position<N>) -> Shortlist<'_> {
        Shortlist::Nearest(
            &self.order.stage(self.order.packed(position.state.boxes)).steps_to_fresh,
        )
    }

    fn assess(&mut self, position: &Position<N>, work: &mut u64) -> Score {
        let boxes = position.state.boxes;
        *work += cost::PACKING_STEP.each(self.order.len().into());
        let placed = self.order.packed(boxes);
        self.packed = self.gate.admit(&self.order, boxes, placed, work);
        self.is_held = self.packed < placed;
        self.rivals.fill(UNCOUNTED);
        self.hotspots = boxes.iter().map(|square| self.rivals(square, &boxes)).sum::<u32>() / 2;
        self.distance = boxes.iter().map(|square| self.distance(square)).sum();
        let out_of_plan = (self.order.stage(self.packed).doomed & boxes).count();
        let shape = (position.regions, position.loops);
        self.now = self.pack(self.packed, shape, out_of_plan, self.hotspots, self.distance);
        self.now
    }

    fn score(
        &mut self,
        position: &Position<N>,
        (moves, _): (&[MacroMove], &[u32]),
        scores: &mut Vec<Score>,
        work: &mut u64,
    ) {
        let mut gains = std::mem::take(&mut self.gains);
        for moves in moves.chunk_by(|a, b| a.from == b.from) {
            *work += cost::PACKING_LIFT.times(N, self.order.len().into())
                + cost::PACKING_MOVE.each(moves.len());
            let (from, others) = (moves[0].from, position.state.boxes.without(moves[0].from));
            let packed = self.order.packed_and_gains(others, &mut gains);
            let gaining = gains.iter().fold(Bits::EMPTY, |all, gain| all | gain.0);
            let doomed = self.order.stage(packed).doomed;
            let out_of_plan = (doomed & others).count();
            let hotspots = self.hotspots - self.rivals(from, &position.state.boxes);
            let distance = self.distance - self.distance(from);
            self.verdicts.clear();
            scores.extend(moves.iter().map(|step| {
                let gain = gaining
                    .contains(step.to)
                    .then(|| gains.iter().find(|gain| gain.0.contains(step.to)));
                let placed = gain.flatten().map_or(packed, |gain| gain.1);
                let is_in_doubt = self.is_held
                    || placed != self.packed
                    || self.gate.narrows(&self.order, placed, (from, step.to), work);
                let (now_packed, out_of_plan) = match is_in_doubt {
                    false if placed == packed => (packed, out_of_plan),
                    _ => self.verdict(&others, step.to, placed, work),
                };
                let is_doomed = self.order.stage(now_packed).doomed.contains(step.to);
                let out_of_plan = out_of_plan + u32::from(is_doomed);
                let hotspots = hotspots + self.rivals(step.to, &position.state.boxes)
                    - u32::from(self.lone_box.rivals[from].contains(step.to));
                self.pack(
                    now_packed,
                    (step.regions, step.loops),
                    out_of_plan,
                    hotspots,
                    distance + self.distance(step.to),
                )
            }));
        }
        self.gains = gains;
    }

    fn advise(&mut self, position: &Position<N>, advice: &mut Advice) {
        let now = self.now;
        let improves = |field: Field, score| field.get(score) < field.get(now);
        let keeps = |field: Field, score| field.get(score) <= field.get(now);
        let packs = advice.best(|_, score| improves(UNPACKED, score));
        for field in [REGIONS, LOOPS, HOTSPOTS] {
            advice.best(|_, score| improves(field, score) && keeps(UNPACKED, score));
        }
        advice.opening_a_door(self.board, position, |step, score| {
            keeps(UNPACKED, score) && self.lone_box.is_reversible(step.from, step.to)
        });

        let stage = self.order.stage(self.packed);
        let is_harmless =
            |score| keeps(UNPACKED, score) && keeps(REGIONS, score) && keeps(LOOPS, score);
        // The nearest box that can be sent farther, and as far as it goes.
        let clear_away = |steps: &PerSquare<u16>, step: &MacroMove| {
            let (near, far) = (steps[step.from], steps[step.to]);
            (far > near).then(|| u64::from(near) << 16 | u64::from(!far))
        };
        if !packs {
            let rank = |step: &_, score| {
                clear_away(&stage.steps_to_fresh, step).filter(|_| is_harmless(score))
            };
            advice.lowest(rank, |_| true);
        }
        if OUT_OF_PLAN.get(now) > 0 {
            let rank = |step: &MacroMove, score| {
                let is_fit = is_harmless(score)
                    && keeps(OUT_OF_PLAN, score)
                    && self.lone_box.is_reversible(step.from, step.to);
                clear_away(&stage.steps_to_doomed, step).filter(|_| is_fit)
            };
            advice.lowest(rank, |_| true);
            advice.best(|_, score| improves(OUT_OF_PLAN, score) && keeps(UNPACKED, score));
        }
    }

    fn cell(&self, score: Score) -> u64 {
        score.0 & (UNPACKED.mask() | REGIONS.mask() | OUT_OF_PLAN.mask())
    }
}
