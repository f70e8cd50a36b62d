//! Shortening a solution.
