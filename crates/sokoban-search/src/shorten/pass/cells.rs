//! What a box on each square adds to the rank of a position.

use super::super::beam::{Beam, FINE};
use super::super::lines::{Line, Move};
use super::super::terrain::Terrain;
use super::super::tolls::Tolls;
use crate::board::{Bits, Dir, PerSquare, Sq};
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Meter, cost, mix_words};

/// The most that the future of one box adds to the value of its square.
const MAX_REGRET: i32 = 320 << FINE;

/// A long move that turns may end where a line of the solution does, and on so many squares in 16.
const SPOTS: u32 = 3;

/// What a pass knows of a square.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    /// A random number, which is never 0.
    pub tag: u32,
    /// The tag while the anchor has a box here, or else 0.
    pub anchored: u32,
    /// What a box here has yet to cost.
    pub value: i32,
    /// The tolls for entering in each direction.
    pub tolls: [u8; 4],
}

/// The cells at the first anchor, and how they change.
pub(super) struct Cells<const N: usize> {
    pub cells: PerSquare<Cell>,
    /// For each line, the values after it of the squares that it leaves and enters.
    pub values: Vec<[i32; 2]>,
    /// Where a long move that turns may end.
    pub spots: Bits<N>,
    /// The squares, dealt out at random to the lines of one [period](Beam::period).
    pub rota: Vec<Bits<N>>,
}

impl<const N: usize> Cells<N> {
    /// A square's value is its height. While the anchor has a box there, the detours that the solution
    /// will make for that box are added, so a position that has done something else with it ranks well.
    pub fn new(
        terrain: &Terrain<N>,
        beam: &Beam,
        lines: &[Line],
        tolls: &Tolls,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let (grid, way, slope) = (&terrain.board.grid, beam.way, terrain.slope(beam.way));
        meter.work(cost::PASS_SQUARE.each(slope.live.len()) + cost::PASS_LINE.each(lines.len()));
        let ends: Bits<N> = lines.iter().map(|line| line.play.to).collect();
        let plain = |square: Sq| {
            slope.heights[square] * beam.height - beam.spot * i32::from(ends.contains(square))
        };
        let mut cells = PerSquare::new(grid.len(), Cell::default());
        let (mut spots, mut rota) = (ends, vec![Bits::EMPTY; beam.period]);
        for square in slope.live.iter() {
            let tolls = Dir::ALL.map(|dir| tolls.of(Push::entering(grid, way, square, dir)));
            let tag = mix_words(beam.seed, &[square.into()]) as u32 | 1;
            cells[square] = Cell { tag, anchored: 0, value: plain(square), tolls };
            rota[((tag >> 8 & 255) as usize * beam.period) >> 8].insert(square);
            if tag >> 28 < SPOTS {
                spots.insert(square);
            }
        }
        let (mut regrets, mut values) = (PerSquare::new(grid.len(), 0), vec![[0; 2]; lines.len()]);
        for (index, line) in lines.iter().enumerate().rev() {
            let (Move { from, to, .. }, pushes) = (line.play, line.pushes.len() as i64);
            let (later, mut detour) = (std::mem::take(&mut regrets[to]), i64::from(line.walk));
            values[index] = [plain(from), plain(to) + later];
            if beam.detour != 0
                && index > 0
                && let Some(next) = lines.get(index + 1)
            {
                let walks = terrain.walks_to(next.play.stand(grid, way), meter)?;
                let direct = walks[lines[index - 1].play.worker(grid, way).index()];
                detour += pushes + i64::from(next.walk) - i64::from(direct);
            }
            let waste = pushes + i64::from(slope.heights[to] - slope.heights[from]);
            let regret = detour * i64::from(beam.detour) + waste * i64::from(beam.waste);
            regrets[from] = (i64::from(later) + regret).clamp(0, i64::from(MAX_REGRET)) as i32;
        }
        for square in slope.sources.iter() {
            let cell = &mut cells[square];
            (cell.anchored, cell.value) = (cell.tag, cell.value + regrets[square]);
        }
        Ok(Self { cells, values, spots, rota })
    }
}
