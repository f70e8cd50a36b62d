//! Searches that prove an optimum.
