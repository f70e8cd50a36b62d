//! From the candidates to one reading, with what is doubtful in it.

use crate::candidate::Candidate;
use crate::group::{self, Noise};
use crate::naming::{self, HOPELESS, Naming};
use crate::rules::Board;
use crate::scene::Scene;
use crate::{Doubt, Reading, Square, surround};

/// A candidate that costs more than this is no board at all.
const NO_BOARD: f32 = 5.5;
/// One that costs more than this may be none.
const POOR: f32 = 2.5;
/// A rival that costs less than this much more might be right.
const CLOSE: f32 = 1.3;
/// How many namings are put to the test of a search, and the squares that each search may visit.
const TRIALS: (usize, usize) = (5, 400_000);

/// The reading of the best candidate, in the pixels of a picture `scale` times the raster's size.
pub fn reading(candidates: &[Candidate], scale: f32) -> Option<Reading> {
    // A skin may hide the goals under its boxes, so a miscount is forgiven in part.
    let is_board = |best: &&Candidate| {
        let Naming { names, broken, .. } = &best.namings[0];
        let has_worker = names.iter().any(|name| name.has_worker());
        best.cost < NO_BOARD + if has_worker { (0.2 * broken).min(2.0) } else { 0.0 }
    };
    let best = candidates.first().filter(is_board)?;
    let scene = &best.scene;
    let namings = tested(scene, &best.namings);
    let chosen = namings.first()?;
    let (mut squares, room) = naming::board(scene, &chosen.names);
    if room.is_empty() {
        return None;
    }

    let (mut doubts, mut doubtful) = (Vec::new(), Vec::new());
    let count = |test: fn(Square) -> bool| room.iter().filter(|&&cell| test(squares[cell])).count();
    let (workers, boxes, goals) =
        (count(Square::has_worker), count(Square::has_box), count(Square::has_goal));
    if workers != 1 {
        doubts.push(Doubt::Workers { workers });
    }
    if boxes != goals || boxes == 0 {
        doubts.push(Doubt::Unequal { boxes, goals });
    }
    if chosen.hopeless && doubts.is_empty() {
        doubts.push(Doubt::Unsolvable);
    }
    // A player who is stuck may well have lost, and designers break their habits, so neither
    // being solvable nor being usual can settle a doubt alone.
    let lenient = |naming: &Naming| {
        naming.cost() - naming.unusual / 2.0 - if naming.hopeless { HOPELESS / 2.0 } else { 0.0 }
    };
    for rival in &namings[1..] {
        if lenient(rival) < lenient(chosen) + CLOSE {
            let (other, _) = naming::board(scene, &rival.names);
            doubtful.extend((0..squares.len()).filter(|&cell| other[cell] != squares[cell]));
        }
    }
    for rival in &candidates[1..] {
        if rival.cost < best.cost + CLOSE / 3.0 {
            doubtful.extend(differences(scene, &squares, rival));
        }
    }
    if !doubtful.is_empty() {
        doubts.push(Doubt::Ambiguous);
    }
    let odd = odd_cells(scene, chosen, &squares);
    if !odd.is_empty() || best.cost > POOR {
        doubts.push(Doubt::Unclear);
    }
    doubtful.extend(odd);

    surround::complete(scene, chosen, &mut squares, &room);
    let grid = &scene.grid;
    let drawn: Vec<usize> =
        (0..grid.len()).filter(|&cell| squares[cell] != Square::Outside).collect();
    let (columns, rows) = grid.bounds(&drawn, 0);
    let cells: Vec<usize> =
        rows.clone().flat_map(|y| columns.clone().map(move |x| y * grid.x.count + x)).collect();
    // What a user sees as the same tile: of one name, and alike by more than noise.
    let mut groups = Vec::new();
    for name in Square::ALL {
        let named: Vec<usize> =
            cells.iter().copied().filter(|&cell| squares[cell] == name).collect();
        groups.extend(group::groups(
            &scene.looks,
            &named,
            Noise { level: 2.0 * scene.noise.level, ..scene.noise },
        ));
    }
    let group_of = group::index(&groups, grid.len());
    Some(Reading {
        left: scale * grid.x.at(columns.start),
        top: scale * grid.y.at(rows.start),
        tile_width: scale * grid.x.period,
        tile_height: scale * grid.y.period,
        columns: columns.len(),
        squares: cells.iter().map(|&cell| squares[cell]).collect(),
        groups: cells.iter().map(|&cell| group_of[cell]).collect(),
        doubts,
        doubtful: (0..cells.len()).filter(|&index| doubtful.contains(&cells[index])).collect(),
    })
}

/// The namings in order again, after a search for a solution of those in the lead.
fn tested(scene: &Scene, namings: &[Naming]) -> Vec<Naming> {
    let mut namings = namings.to_vec();
    let mut least = f32::MAX;
    let is_contested = namings.len() > 1;
    for naming in
        namings.iter_mut().filter(|naming| is_contested && !naming.hopeless).take(TRIALS.0)
    {
        if naming.cost() < least + CLOSE {
            let (squares, room) = naming::board(scene, &naming.names);
            naming.hopeless =
                Board::new(&scene.grid, &squares, &room).is_solvable(TRIALS.1) == Some(false);
        }
        least = least.min(naming.cost());
    }
    namings.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
    namings
}

/// The cells of `squares` that a rival candidate, whose grid may be another, names differently.
fn differences(scene: &Scene, squares: &[Square], rival: &Candidate) -> Vec<usize> {
    let (own, other) = (&scene.grid, &rival.scene.grid);
    let (named, _) = naming::board(&rival.scene, &rival.namings[0].names);
    let name_at = |cell: usize| {
        let x =
            (own.x.at(cell % own.x.count) + own.x.period / 2.0 - other.x.start) / other.x.period;
        let y =
            (own.y.at(cell / own.x.count) + own.y.period / 2.0 - other.y.start) / other.y.period;
        let is_within = x >= 0.0 && y >= 0.0 && (x as usize) < other.x.count;
        named.get(y as usize * other.x.count + x as usize).filter(|_| is_within).copied()
    };
    (0..squares.len())
        .filter(|&cell| name_at(cell).unwrap_or(Square::Wall) != squares[cell])
        .collect()
}

/// Cells that look about as unlike the others of their name as the names look unlike each other.
fn odd_cells(scene: &Scene, naming: &Naming, squares: &[Square]) -> Vec<usize> {
    let Some(floor) = naming.leader(Square::Floor) else { return Vec::new() };
    let mut odd = Vec::new();
    for (index, group) in scene.groups.iter().enumerate() {
        let contrast = match naming.names[index] {
            Square::Floor => naming
                .leader(Square::Goal)
                .map_or(40.0, |goal| scene.apart[goal][floor].clamp(25.0, 40.0)),
            _ => scene.apart[index][floor],
        };
        if naming.misfit(scene, index) > 0.7 * contrast + 2.0 * scene.noise.on(group.texture) {
            let matters =
                |&cell: &usize| scene.grid.beside(cell).any(|next| squares[next].is_inside());
            odd.extend(group.cells.iter().copied().filter(matters));
        }
    }
    odd
}
