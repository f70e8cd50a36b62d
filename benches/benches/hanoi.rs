//! Benchmarks of the Tower of Hanoi. Each checks its answer once before it is timed.
#![allow(missing_docs, reason = "criterion's macros make undocumented items")]

use std::hint::black_box;
use std::ops::ControlFlow;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use hanoi::{Method, Notation, Puzzle, Rules, Solution, Status, Variant, WriteOptions};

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

criterion_group!(benches, generate, write, verify, arithmetic);
criterion_main!(benches);
