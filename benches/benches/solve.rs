//! Benchmarks of whole solves on one thread, set-up included.
#![allow(missing_docs, reason = "criterion's macros make undocumented items")]

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use sokoban_model::{Level, Moves, replay};
use sokoban_search::{Algorithm, Metric, Options, Status, solve};

/// A trivial level, which shows the fixed cost of a solve, and two that need some search.
const PUZZLES: [&str; 3] = ["First Delivery", "Pinwheel", "Canal Lock"];

/// Solves `level` and replays the solution.
fn solution(level: &Level, options: &Options) -> Moves {
    let outcome = solve(level, options).expect("the options are valid");
    assert_eq!(outcome.status, Status::Solved);
    let moves = outcome.solution.expect("a solved level has a solution");
    assert!(replay(level, moves.directions()).is_ok_and(|played| played.solved));
    moves
}

fn options(algorithm: Algorithm, optimal: Option<Metric>) -> Options {
    let mut options = Options::default();
    options.algorithm = algorithm;
    options.optimal = optimal;
    options
}

fn algorithms(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    group.sample_size(10);
    for title in PUZZLES {
        let level = benches::level(title);
        for &algorithm in Algorithm::ALL {
            let options = options(algorithm, None);
            let id = BenchmarkId::new(algorithm.name(), title);
            group.bench_function(id, |bencher| bencher.iter(|| solution(&level, &options)));
        }
    }
    group.finish();
}

/// Each mode must match the breadth-first search that minimises its first criterion.
fn optimal_modes(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("optimal");
    group.sample_size(10);
    for title in PUZZLES {
        let level = benches::level(title);
        let fewest_pushes = solution(&level, &options(Algorithm::PushBfs, None)).pushes();
        let fewest_moves = solution(&level, &options(Algorithm::StepBfs, None)).len();
        for &metric in Metric::ALL {
            let options = options(Algorithm::Auto, Some(metric));
            group.bench_function(BenchmarkId::new(metric.name(), title), |bencher| {
                bencher.iter(|| match metric {
                    Metric::Moves | Metric::MovesPushes => {
                        assert_eq!(solution(&level, &options).len(), fewest_moves)
                    }
                    _ => assert_eq!(solution(&level, &options).pushes(), fewest_pushes),
                });
            });
        }
    }
    group.finish();
}

criterion_group!(benches, algorithms, optimal_modes);
criterion_main!(benches);
