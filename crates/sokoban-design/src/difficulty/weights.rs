//! The weights of `Measures::terms`. `cargo xtask difficulty --write` writes this file.

pub(super) const EXACT: [f64; 4] = [-2.515, 0.365, 0.346, -0.246];
pub(super) const ESTIMATE: [f64; 4] = [-3.060, 0.309, 0.535, -0.360];
