//! Benchmarks of the Tower of Hanoi. Each checks its answer once before it is timed.
#![allow(missing_docs, reason = "criterion's macros make undocumented items")]

use std::collections::VecDeque;
use std::hint::black_box;
use std::ops::ControlFlow;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use hanoi::{
    Method, Notation, Puzzle, Rules, SearchOptions, Solution, Status, Variant, WriteOptions,
};

const DISCS: usize = 18;
const MOVES: u64 = (1 << DISCS) - 1;

fn classic(discs: usize) -> (Puzzle, Solution) {
    let puzzle = Puzzle::classic(discs).unwrap();
    let solution = puzzle.solve().unwrap();
    (puzzle, solution)
}

/// The moves alone, with no text.
fn generate(criterion: &mut Criterion) {
    let (_, solution) = classic(DISCS);
    let mut group = criterion.benchmark_group("hanoi/generate");
    group.throughput(Throughput::Elements(MOVES));
    for &method in Method::ALL {
        let count = || {
            let mut moves = 0;
            let _ = solution.moves().visit(method, |step| {
                black_box(step);
                moves += 1;
                ControlFlow::<()>::Continue(())
            });
            moves
        };
        assert_eq!(count(), MOVES);
        group.bench_function(method.name(), |bencher| bencher.iter(count));
    }
    group.finish();
}

fn write(criterion: &mut Criterion) {
    let (puzzle, solution) = classic(DISCS);
    let mut group = criterion.benchmark_group("hanoi/write");
    group.throughput(Throughput::Elements(MOVES));
    for &method in Method::ALL {
        let (mut text, mut options) = (Vec::new(), WriteOptions::default());
        options.method = method;
        solution.write(&mut text, &options).unwrap();
        assert_eq!(puzzle.verify(text.as_slice(), None).unwrap().optimal, Some(true));
        group.bench_function(method.name(), |bencher| {
            bencher.iter(|| {
                text.clear();
                solution.write(&mut text, &options).unwrap();
            });
        });
    }
    group.finish();
}

fn verify(criterion: &mut Criterion) {
    let (puzzle, solution) = classic(DISCS);
    let mut group = criterion.benchmark_group("hanoi/verify");
    group.throughput(Throughput::Elements(MOVES));
    for &notation in Notation::ALL {
        let (mut text, mut options) = (Vec::new(), WriteOptions::default());
        options.notation = notation;
        solution.write(&mut text, &options).unwrap();
        let check = || puzzle.verify(black_box(text.as_slice()), None).unwrap().status;
        assert_eq!(check(), Status::Solved);
        group.bench_function(notation.name(), |bencher| bencher.iter(check));
    }
    group.finish();
}

fn arithmetic(criterion: &mut Criterion) {
    let (puzzle, solution) = classic(127);
    let last = || solution.state_after(black_box(u128::MAX >> 1) - 1).unwrap();
    assert_eq!(last().pegs()[1..], puzzle.goal().pegs()[1..]);
    criterion.bench_function("hanoi/state/127-discs", |bencher| bencher.iter(last));

    let four_pegs = Puzzle::tower(Rules::new(4, Variant::Classic).unwrap(), 10_000).unwrap();
    let bits = || black_box(&four_pegs).solve().unwrap().count().bits();
    assert_eq!(bits(), 149);
    criterion.bench_function("hanoi/count/4-pegs-10000-discs", |bencher| bencher.iter(bits));
}

/// The yardstick for `explore` on four pegs: a bit for each state, and a queue.
fn plain_layers(discs: u32) -> Vec<u64> {
    // A state has two bits for each disc's peg, the smallest disc lowest.
    let low_bits = 0x5555_5555 >> (32 - 2 * discs);
    let mut seen = vec![0u64; 4usize.pow(discs).div_ceil(64)];
    seen[0] = 1;
    let (mut queue, mut layers) = (VecDeque::from([0u32]), Vec::new());
    while !queue.is_empty() {
        layers.push(queue.len() as u64);
        for _ in 0..queue.len() {
            let state = queue.pop_front().unwrap();
            // The place of each peg's top disc, or 32 if it has none.
            let tops = [0, 1, 2, 3].map(|peg| {
                let unlike = state ^ (low_bits * peg);
                (!(unlike | unlike >> 1) & low_bits).trailing_zeros()
            });
            for (from, top) in (0u32..).zip(tops) {
                for (to, _) in (0..).zip(tops).filter(|&(_, other)| top < other) {
                    let next = state ^ (from ^ to) << top;
                    let (word, bit) = (&mut seen[next as usize / 64], 1 << (next % 64));
                    if *word & bit == 0 {
                        *word |= bit;
                        queue.push_back(next);
                    }
                }
            }
        }
    }
    layers
}

fn explore(criterion: &mut Criterion) {
    // Unoptimized, as when `cargo test` checks the answers, the yardstick would take minutes.
    let discs = if cfg!(debug_assertions) { 10 } else { 13 };
    let puzzle = Puzzle::tower(Rules::new(4, Variant::Classic).unwrap(), discs as usize).unwrap();
    let layers = || puzzle.explore(&SearchOptions::default()).unwrap().layers;
    assert_eq!(layers(), plain_layers(discs));
    let mut group = criterion.benchmark_group("hanoi/explore");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.bench_function("plain", |bencher| bencher.iter(|| plain_layers(black_box(discs))));
    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        group.bench_function(format!("threads-{threads}"), |bencher| {
            bencher.iter(|| pool.install(layers))
        });
    }
    group.finish();
}

criterion_group!(benches, generate, write, verify, arithmetic, explore);
criterion_main!(benches);
