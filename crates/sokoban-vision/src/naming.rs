//! Naming the groups of a room: the cheapest way to call each a wall, a box, and so on.
//!
//! A cost is roughly the logarithm of how unlikely something is. Groups of one name should look
//! alike, each name should suit its look, and the board should keep the rules.

use std::collections::{BTreeMap, BTreeSet};

use crate::Square::{self, *};
use crate::look::{lesser, mean};
use crate::roles::{Cast, Roles, surprise};
use crate::rules::Board;
use crate::scene::Scene;

/// How many of the most distinct groups may each stand for a name.
const FOUNDERS: usize = 10;
/// How many ways to name them are weighed. Only a room that is no level has so many as good.
const CASTS: usize = 600;
/// Namings that cost this much more than the best are forgotten.
const HORIZON: f32 = 6.0;
/// The cost of a board without one worker, or with unequal boxes and goals.
const ILLEGAL: f32 = 11.0;
/// The cost of a board that cannot be solved.
pub const HOPELESS: f32 = 6.0;

/// A name for each group, and what speaks against that.
#[derive(Clone)]
pub struct Naming {
    pub names: Vec<Square>,
    /// For groups of one name that look different.
    pub unlike: f32,
    /// For looks that do not suit their names.
    pub unsuited: f32,
    /// For a layout that few designers would choose.
    pub unusual: f32,
    /// For rules that are broken.
    pub broken: f32,
    /// Whether the board is known to have no solution.
    pub hopeless: bool,
}

impl Naming {
    /// The largest group of this name.
    pub fn leader(&self, name: Square) -> Option<usize> {
        self.names.iter().position(|&other| other == name)
    }

    /// How far a group is from the usual look of its name.
    pub fn misfit(&self, scene: &Scene, group: usize) -> f32 {
        match self.names[group] {
            Wall => scene.from_wall[group],
            name => self.leader(name).map_or(0.0, |leader| scene.apart[group][leader]),
        }
    }

    pub fn cost(&self) -> f32 {
        self.unlike
            + self.unsuited
            + self.unusual
            + self.broken
            + if self.hopeless { HOPELESS } else { 0.0 }
    }
}

/// The best naming first, then its close rivals.
pub fn namings(scene: &Scene) -> Vec<Naming> {
    let mut namer = Namer::new(scene);
    let partitions = namer.partitions();
    // Namings that break the rules are many, and can mostly be passed over once a good one is known.
    for is_strict in [true, false] {
        let most = namer.suited.len() + if is_strict { CASTS } else { CASTS / 4 };
        for (unlike, classes) in &partitions {
            if *unlike > namer.bound() || namer.suited.len() > most {
                break;
            }
            let mut sizes = vec![0; classes.iter().max().map_or(0, |last| last + 1)];
            for (group, &class) in scene.groups.iter().zip(classes) {
                sizes[class] += group.cells.len();
            }
            permute(&sizes, &mut vec![Wall], &mut |names| {
                let class_of = |name| names.iter().position(|&own| own == name);
                let broken = miscount(|name| class_of(name).map_or(0, |class| sizes[class]));
                if (broken == 0.0) == is_strict && unlike + broken < namer.bound() {
                    namer.consider(*unlike, classes.iter().map(|&class| names[class]).collect());
                }
            });
        }
    }
    // A group that is nearest to one name may still belong to another.
    for _ in 0..3 {
        let Some(best) = namer.best().filter(|best| best.unsuited < 14.0).cloned() else { break };
        for group in 0..best.names.len() {
            for name in [Wall, Floor, Goal, Box, BoxOnGoal, Worker, WorkerOnGoal] {
                // A name that suits much worse is not worth working out.
                let link = |name: Square| {
                    let others = (0..best.names.len())
                        .filter(|&other| other != group && best.names[other] == name);
                    let links = others.map(|other| namer.joining[group][other]);
                    links.chain((name == Wall).then_some(namer.walling[group])).reduce(f32::min)
                };
                if link(name).zip(link(best.names[group])).is_some_and(|(new, old)| new > old + 4.0)
                {
                    continue;
                }
                let mut names = best.names.clone();
                names[group] = name;
                namer.consider(namer.unlike(|group| names[group] as usize), names);
            }
        }
        if namer.best().is_some_and(|now| now.names == best.names) {
            break;
        }
    }
    let bound = namer.bound();
    namer.found.retain(|naming| naming.cost() < bound);
    namer.found.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
    namer.found
}

/// The board that `names` make, with all beyond the worker's reach left as wall, and the cells
/// within it.
pub fn board(scene: &Scene, names: &[Square]) -> (Vec<Square>, Vec<usize>) {
    let mut named = vec![Wall; scene.grid.len()];
    for (group, &name) in scene.groups.iter().zip(names) {
        group.cells.iter().for_each(|&cell| named[cell] = name);
    }
    let mut seeds: Vec<usize> =
        scene.room.iter().copied().filter(|&cell| named[cell].has_worker()).collect();
    if seeds.is_empty() {
        seeds.extend(scene.room.iter().filter(|&&cell| named[cell].has_box()));
    }
    let room = scene.grid.flood(&seeds, |cell| named[cell] != Wall);
    let mut squares = vec![Wall; named.len()];
    room.iter().for_each(|&cell| squares[cell] = named[cell]);
    (squares, room)
}

/// Visits each way to give the classes after those in `names` names of their own.
fn permute(sizes: &[usize], names: &mut Vec<Square>, visit: &mut impl FnMut(&[Square])) {
    let Some(&size) = sizes.get(names.len()) else { return visit(names) };
    let can_be_worker = size == 1 && !names.iter().any(|name| name.has_worker());
    for name in [Floor, Box, Goal, Worker, BoxOnGoal, WorkerOnGoal] {
        if !names.contains(&name) && (can_be_worker || !name.has_worker()) {
            names.push(name);
            permute(sizes, names, visit);
            names.pop();
        }
    }
}

/// The cost of having this many squares of each name.
fn miscount(total: impl Fn(Square) -> usize) -> f32 {
    let (boxes, goals) = (total(Box), total(Goal) + total(WorkerOnGoal));
    let off = boxes.abs_diff(goals) as f32 / (boxes + goals).max(1) as f32;
    let workers = total(Worker) + total(WorkerOnGoal);
    let faults = [boxes != goals, workers != 1, boxes + total(BoxOnGoal) == 0];
    ILLEGAL * faults.iter().filter(|&&fault| fault).count() as f32 + 3.0 * off
}

struct Namer<'a> {
    scene: &'a Scene,
    /// The groups, each as unlike the wall and those before it as can be.
    order: Vec<usize>,
    /// For each two groups, the cost of giving them one name.
    joining: Vec<Vec<f32>>,
    /// For each group, the cost of calling it a wall.
    walling: Vec<f32>,
    roles: Roles<'a>,
    /// What the looks of each set of leading groups cost, and whether they show a goal underfoot.
    suited: BTreeMap<Cast, (f32, f32)>,
    tried: BTreeSet<Vec<Square>>,
    found: Vec<Naming>,
    least: f32,
}

impl<'a> Namer<'a> {
    fn new(scene: &'a Scene) -> Namer<'a> {
        let (groups, count) = (&scene.groups, scene.groups.len());
        let noise = |group: usize| scene.noise.on(groups[group].texture);
        let brightness: Vec<f32> = groups.iter().map(|group| group.look.colour()[0]).collect();
        let join = |a: usize, b: usize| {
            // Lighting and a chequered floor make one tile a little darker as a whole.
            let shade = (brightness[a] - brightness[b]).abs();
            let excused = if shade < 30.0 { 0.9 * shade * shade } else { 0.0 };
            let distance = (scene.apart[a][b].powi(2) - excused).max(0.0).sqrt();
            // Walls cast shadows on the rim.
            let middle = groups[a].look.middle_distance(&groups[b].look);
            let distance = distance.min(0.5 * distance + 0.7 * middle);
            surprise(distance, (noise(a) + noise(b)) / 2.0)
        };
        let joining: Vec<Vec<f32>> =
            (0..count).map(|a| (0..count).map(|b| join(a, b)).collect()).collect();
        let walling: Vec<f32> =
            (0..count).map(|group| surprise(0.65 * scene.from_wall[group], noise(group))).collect();
        let (mut order, mut nearest) = (Vec::new(), walling.clone());
        // Of several that are much the same, the large one is the better example.
        let merit = |nearest: &[f32], group: usize| {
            nearest[group] + 0.3 * (groups[group].cells.len() as f32).ln()
        };
        while let Some(next) = (0..count)
            .filter(|group| !order.contains(group))
            .max_by(|&a, &b| merit(&nearest, a).total_cmp(&merit(&nearest, b)))
        {
            order.push(next);
            nearest.iter_mut().zip(&joining[next]).for_each(|(near, cost)| *near = near.min(*cost));
        }
        Namer {
            scene,
            order,
            joining,
            walling,
            roles: Roles::new(scene),
            suited: Default::default(),
            tried: BTreeSet::new(),
            found: Vec::new(),
            least: f32::MAX,
        }
    }

    fn best(&self) -> Option<&Naming> {
        self.found.iter().min_by(|a, b| a.cost().total_cmp(&b.cost()))
    }

    fn bound(&self) -> f32 {
        self.least + HORIZON
    }

    /// Ways to sort the groups into the wall, which is class 0, and up to five other classes,
    /// with their costs, cheapest first.
    fn partitions(&self) -> Vec<(f32, Vec<usize>)> {
        let count = self.order.len();
        let mut partitions = Vec::new();
        for chosen in 1u32..1 << count.min(FOUNDERS) {
            if !(3..=5).contains(&chosen.count_ones()) {
                continue;
            }
            let mut classes = vec![0; count];
            let mut nearest: Vec<(f32, usize)> =
                self.walling.iter().map(|&cost| (cost, 0)).collect();
            let is_founder = |rank: &usize| *rank < FOUNDERS && chosen >> rank & 1 == 1;
            let ranks =
                (0..count).filter(is_founder).chain((0..count).filter(|rank| !is_founder(rank)));
            for (placed, rank) in ranks.enumerate() {
                let group = self.order[rank];
                classes[group] = if is_founder(&rank) { placed + 1 } else { nearest[group].1 };
                for (near, &cost) in nearest.iter_mut().zip(&self.joining[group]) {
                    if cost < near.0 {
                        *near = (cost, classes[group]);
                    }
                }
            }
            partitions.push((self.unlike(|group| classes[group]), classes));
        }
        partitions.sort_by(|a, b| a.0.total_cmp(&b.0));
        partitions.truncate(120);
        partitions
    }

    /// The cost of the cheapest tree that links each class. Class 0 is the wall.
    fn unlike(&self, class: impl Fn(usize) -> usize) -> f32 {
        let mut total = 0.0;
        for wanted in 0..8 {
            let link = |group: usize| if wanted == 0 { self.walling[group] } else { f32::MAX };
            let mut left: Vec<(usize, f32)> = (0..self.order.len())
                .filter(|&group| class(group) == wanted)
                .map(|group| (group, link(group)))
                .collect();
            while let Some(next) = (0..left.len()).min_by(|&a, &b| left[a].1.total_cmp(&left[b].1))
            {
                let (group, cost) = left.swap_remove(next);
                total += if cost == f32::MAX { 0.0 } else { cost };
                left.iter_mut()
                    .for_each(|(other, link)| *link = lesser(*link, self.joining[group][*other]));
            }
        }
        total
    }

    fn consider(&mut self, unlike: f32, names: Vec<Square>) {
        let groups = &self.scene.groups;
        let mut totals = [0; Square::ALL.len()];
        groups
            .iter()
            .zip(&names)
            .for_each(|(group, &name)| totals[name as usize] += group.cells.len());
        let total = |name: Square| totals[name as usize];
        if total(Floor) == 0 || unlike + miscount(total) > self.bound() {
            return;
        }
        let leaders = [Floor, Goal, Box, BoxOnGoal, Worker].map(|wanted| {
            names.iter().position(|&name| name == wanted || wanted == Worker && name.has_worker())
        });
        let (looks, underfoot) = *self.suited.entry(leaders).or_insert_with(|| {
            // Two names for what looks the same.
            let cast: Vec<usize> = leaders.into_iter().flatten().collect();
            let pairs = cast
                .iter()
                .enumerate()
                .flat_map(|(at, &a)| cast[..at].iter().map(move |&b| (a, b)));
            let twins: f32 = pairs.map(|(a, b)| 2.5 * (1.5 - self.joining[a][b]).max(0.0)).sum();
            (self.roles.cost(leaders) + twins, self.roles.goal_underfoot(leaders))
        });
        // Many skins draw no goal under the worker, so seeing none says less than seeing one.
        let mut unsuited = looks
            + match total(WorkerOnGoal) {
                0 => (6.0 * underfoot).clamp(0.0, 3.0),
                _ => (1.5 - 6.0 * underfoot).clamp(0.0, 2.0),
            };
        let most = [Floor, Goal, Box, BoxOnGoal].map(total).into_iter().max().unwrap_or(1);
        unsuited += 3.0 * (most as f32 / total(Floor) as f32).ln();
        if unlike + unsuited + miscount(total) > self.bound() || !self.tried.insert(names.clone()) {
            return;
        }
        let (squares, room) = board(self.scene, &names);
        let mut reached = [0; Square::ALL.len()];
        room.iter().for_each(|&cell| reached[squares[cell] as usize] += 1);
        let within = |name: Square| reached[name as usize];
        let mut broken = miscount(within);
        let cut_off = [Goal, Box].map(|name| total(name) - within(name));
        broken += 3.0 * (cut_off[0] + cut_off[1]).min(3) as f32;
        broken += 6.0 * (1.0 - within(Floor) as f32 / total(Floor) as f32);
        let mut hopeless = false;
        if within(Box) == 0 {
            // A board may be shown solved, but seldom is.
            broken += 4.0;
        } else if unlike + unsuited + broken < self.bound() {
            hopeless = Board::new(&self.scene.grid, &squares, &room).is_plainly_lost();
        }
        // A box that can never move is more often a piece of wall.
        let is_stuck = |&cell: &usize| {
            let is_wall = |by: usize| squares[cell - by] == Wall || squares[cell + by] == Wall;
            squares[cell] == BoxOnGoal && is_wall(1) && is_wall(self.scene.grid.x.count)
        };
        unsuited += if room.iter().any(is_stuck) { 1.2 } else { 0.0 };
        // Designers like to keep goals together, and boxes apart.
        let share_beside = |kind: fn(Square) -> bool| {
            let cells = room.iter().filter(|&&cell| kind(squares[cell]));
            mean(cells.map(|&cell| {
                f32::from(self.scene.grid.beside(cell).any(|next| kind(squares[next])))
            }))
        };
        let unusual =
            1.2 * (1.0 - share_beside(Square::has_goal)) + 0.5 * share_beside(|name| name == Box);
        let naming = Naming { names, unlike, unsuited, unusual, broken, hopeless };
        self.least = self.least.min(naming.cost());
        self.found.push(naming);
    }
}
