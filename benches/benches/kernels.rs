//! Benchmarks of the search's inner loops, each over the same sample of positions.
#![allow(missing_docs, reason = "criterion's macros make undocumented items")]

use std::collections::{BTreeSet, HashSet};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sokoban_model::{Direction, Level, Square};
use sokoban_search::internals::{Kernels, set_portable};

/// A level of the classic size, and how many of its positions to sample.
const LEVEL: &str = "Freight Terminal";
const POSITIONS: usize = 20_000;

/// A level with few enough positions to list them all the slow way.
const SMALL_LEVEL: &str = "Courtyard";

/// The width of that level's bitboards.
type Sample = Kernels<4>;
type Kernel = fn(&Sample) -> u64;

const KERNELS: [(&str, Kernel); 9] = [
    ("flood_fill", Kernels::flood_fill),
    ("moves/pushes", Kernels::pushes),
    ("moves/macro_moves", Kernels::macro_moves),
    ("assignment", Kernels::assignment),
    ("deadlock/freeze", Kernels::freeze),
    ("deadlock/matching", Kernels::matching),
    ("deadlock/corrals", Kernels::corrals),
    ("deadlock/patterns", Kernels::patterns),
    ("visited_set", Kernels::visited_set),
];

fn kernels(criterion: &mut Criterion) {
    check_against_reference();
    let level = benches::level(LEVEL);
    let sample = Sample::new(&level, POSITIONS).expect("the level fits the kernels");
    check_relations(&sample, level.boxes().len() as u64);

    let mut group = criterion.benchmark_group("kernels");
    group.throughput(Throughput::Elements(sample.positions() as u64));
    for (name, kernel) in KERNELS {
        let answer = kernel(&sample);
        for (twin, is_portable) in [("portable", true), ("vector", false)] {
            set_portable(is_portable);
            group.bench_function(format!("{name}/{twin}"), |bencher| {
                bencher.iter(|| assert_eq!(kernel(&sample), answer));
            });
        }
    }
    group.finish();
}

/// What must hold between the counts, whichever positions were sampled.
fn check_relations(sample: &Sample, boxes: u64) {
    let positions = sample.positions() as u64;
    assert_eq!(sample.visited_set(), positions);
    // The sample is unpruned, so each test must reject some of it, but not all.
    assert!((1..sample.pushes()).contains(&sample.corrals()));
    assert!((1..positions).contains(&sample.matching()));
    assert!((1..positions * boxes).contains(&sample.freeze()));
    assert!((1..2 * positions).contains(&sample.patterns()));
    assert!(sample.macro_moves() > sample.pushes());
}

/// Lists every position of a small level with plain sets, and compares the totals.
fn check_against_reference() {
    let level = benches::level(SMALL_LEVEL);
    let boxes = BTreeSet::from_iter(level.boxes().iter().copied());
    let mut open = vec![(boxes, level.worker())];
    let (mut seen, mut squares_reached) = (HashSet::new(), 0);
    while let Some((boxes, worker)) = open.pop() {
        let region = region(&level, &boxes, worker);
        // The search stops short of storing a solved position.
        let is_solved = boxes.iter().all(|&square| level.is_goal(square));
        if is_solved || !seen.insert((boxes.clone(), region.first().copied())) {
            continue;
        }
        squares_reached += region.len() as u64;
        for (&from, direction) in
            boxes.iter().flat_map(|from| Direction::ALL.map(|direction| (from, direction)))
        {
            let to = from.neighbor(direction);
            if region.contains(&from.neighbor(direction.opposite()))
                && level.is_floor(to)
                && !boxes.contains(&to)
            {
                open.push((&boxes ^ &BTreeSet::from([from, to]), from));
            }
        }
    }
    let all = Kernels::<2>::new(&level, usize::MAX).expect("the level fits the kernels");
    assert_eq!(all.positions(), seen.len());
    assert_eq!(all.visited_set(), seen.len() as u64);
    assert_eq!(all.flood_fill(), squares_reached);
}

fn region(level: &Level, boxes: &BTreeSet<Square>, worker: Square) -> BTreeSet<Square> {
    let (mut region, mut open) = (BTreeSet::new(), vec![worker]);
    while let Some(square) = open.pop() {
        if level.is_floor(square) && !boxes.contains(&square) && region.insert(square) {
            open.extend(Direction::ALL.map(|direction| square.neighbor(direction)));
        }
    }
    region
}

criterion_group!(benches, kernels);
criterion_main!(benches);
