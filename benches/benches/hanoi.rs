//! Benchmarks of the Tower of Hanoi.
#![allow(missing_docs, reason = "criterion's macros make undocumented items")]

use criterion::{Criterion, criterion_group, criterion_main};

fn hanoi(_criterion: &mut Criterion) {}

criterion_group!(benches, hanoi);
criterion_main!(benches);
