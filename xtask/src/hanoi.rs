//! The Tower of Hanoi table of `cargo xtask bench`.

/// Prints the Hanoi table and returns its rows, which go into the run's JSON report.
pub fn run() -> anyhow::Result<serde_json::Value> {
    Ok(serde_json::Value::Array(Vec::new()))
}
