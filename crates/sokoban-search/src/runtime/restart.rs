//! The numbers and lengths of the attempts of a search that restarts.

/// Which attempt this is, of which copy of a search.
#[derive(Clone, Copy)]
pub(crate) struct Restart {
    pub copy: u32,
    pub count: u32,
    /// Other than 0 only in benchmarks, which measure luck with it.
    pub salt: u16,
}

impl Restart {
    pub fn first(copy: u32) -> Restart {
        Restart { copy, count: 0, salt: 0 }
    }

    /// Returns this turn, and becomes the next.
    pub fn take(&mut self) -> Restart {
        std::mem::replace(self, Restart { count: self.count.wrapping_add(1), ..*self })
    }

    /// No two attempts break ties alike. The very first has seed 0, which breaks none.
    pub fn seed(self) -> u64 {
        u64::from(self.salt) << 48 | u64::from(self.copy) << 32 | u64::from(self.count)
    }

    /// Attempts take `methods` in turn, and each copy starts with another.
    pub fn method<T: Copy>(self, methods: &[T]) -> T {
        methods[(self.count as usize).wrapping_add(self.copy as usize) % methods.len()]
    }

    /// The length of this attempt, if each of `methods` gets an attempt of every length.
    pub fn length<T>(self, methods: &[T]) -> u64 {
        restart_length(self.count / methods.len() as u32)
    }
}

/// The sequence of Luby, Sinclair and Zuckerman, 1 1 2 1 1 2 4 ..., which spends about as much on
/// short attempts as on long ones.
pub(crate) fn restart_length(round: u32) -> u64 {
    let mut position = u64::from(round) + 1;
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn restarts_follow_the_luby_sequence() {
        let lengths: Vec<_> = (0..15).map(restart_length).collect();
        assert_eq!(lengths, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
