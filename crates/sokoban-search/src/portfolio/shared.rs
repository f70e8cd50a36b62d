//! What the lanes of one solve have in common.

use std::sync::OnceLock;

use crate::board::{Board, Course, Way};
use crate::budget::{Budget, Lease, Meter};
use crate::deadlock::Knowledge;
use crate::outcome::Limit;
use crate::plan::Survey;

/// Tables that are built when a lane first needs them.
pub(super) struct Tables<'a, const N: usize> {
    knowledge: [OnceLock<Knowledge<'a, N>>; 2],
    survey: OnceLock<(Survey<N>, Lease<'a>)>,
}

impl<'a, const N: usize> Tables<'a, N> {
    pub fn new(_: &'a Board<'a, N>, _: &'a Budget) -> Self {
        Self { knowledge: Default::default(), survey: OnceLock::new() }
    }
}

pub(super) struct Shared<'s, 'a, const N: usize> {
    pub board: &'a Board<'a, N>,
    pub budget: &'a Budget,
    tables: &'s Tables<'a, N>,
}

impl<'s, 'a, const N: usize> Shared<'s, 'a, N> {
    pub fn new(board: &'a Board<'a, N>, tables: &'s Tables<'a, N>, budget: &'a Budget) -> Self {
        Self { board, budget, tables }
    }

    pub fn knowledge(&self, way: Way) -> &'s Knowledge<'a, N> {
        self.tables.knowledge[way as usize].get_or_init(|| Knowledge::new(Course::new(self.board, way), self.budget))
    }

    pub fn survey(&self, meter: &mut Meter) -> Result<&'s Survey<N>, Limit> {
        if let Some((survey, _)) = self.tables.survey.get() {
            return Ok(survey);
        }
        let lease = self.budget.lease();
        let survey = Survey::new(self.board, &lease, meter)?;
        Ok(&self.tables.survey.get_or_init(|| (survey, lease)).0)
    }
}
