//! The criterion benchmarks are in `benches/`.
