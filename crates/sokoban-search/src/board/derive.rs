//! The level that is left when some boxes will never move again.

use super::{Bits, Dir, Grid, PerSquare, Sq, State};

impl Grid {
    /// Those of `boxes` that walls and each other keep from ever moving.
    pub fn frozen(&self, boxes: &[Sq]) -> Vec<Sq> {
        let mut is_frozen = PerSquare::new(self.len(), false);
        boxes.iter().for_each(|&square| is_frozen[square] = true);
        let mut doubtful = boxes.to_vec();
        while let Some(square) = doubtful.pop() {
            let sides = Dir::each(|dir| self.next(square, dir));
            let is_open = sides.map(|side| self.is_floor(side) && !is_frozen[side]);
            if is_frozen[square] && (is_open[0] && is_open[2] || is_open[1] && is_open[3]) {
                is_frozen[square] = false;
                doubtful.extend(sides.into_iter().filter(|&side| is_frozen[side]));
            }
        }
        boxes.iter().copied().filter(|&square| is_frozen[square]).collect()
    }

    /// This level with other goals.
    pub fn with_goals(&self, goals: Vec<Sq>) -> Grid {
        let mut grid = self.clone();
        grid.goals = goals;
        grid
    }

    /// The level of getting from `start` to `goals` and one of the `exits`, on a part of the floor.
    pub fn part<const N: usize>(
        &self,
        floor: Bits<N>,
        start: State<N>,
        (goals, exits): (Bits<N>, Bits<N>),
    ) -> Grid {
        let mut grid = self.with_floor(self.squares().map(|s| floor.contains(s)).collect());
        [grid.boxes, grid.goals, grid.exits] =
            [start.boxes, goals, exits].map(|set| (set & floor).iter().collect());
        grid.worker = start.worker;
        grid
    }

    /// The level that starts with `boxes` and `worker`, less its frozen boxes and all that they cut
    /// off, which become walls. The squares keep their numbers, so the two have the same solutions.
    ///
    /// `None` if that leaves a goal empty for good.
    pub fn rest_after(&self, boxes: &[Sq], worker: Sq) -> Option<Grid> {
        let [mut is_done, mut is_wall, mut floor] =
            [(); 3].map(|()| PerSquare::new(self.len(), false));
        boxes.iter().for_each(|&square| is_done[square] = true);
        self.frozen(boxes).into_iter().for_each(|square| is_wall[square] = true);
        let mut open = vec![worker];
        while let Some(square) = open.pop() {
            if self.is_floor(square) && !is_wall[square] && !floor[square] {
                floor[square] = true;
                open.extend(Dir::each(|dir| self.next(square, dir)));
            }
        }
        let inside = |squares: &[Sq]| -> Vec<Sq> {
            squares.iter().copied().filter(|&square| floor[square]).collect()
        };
        let (boxes, goals) = (inside(boxes), inside(&self.goals));
        let is_sound = self.goals.iter().all(|&goal| floor[goal] || is_done[goal]);
        (is_sound && boxes.len() == goals.len()).then(|| {
            let mut grid = self.with_floor(floor);
            (grid.boxes, grid.goals, grid.worker) = (boxes, goals, worker);
            grid
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::grid;

    #[test]
    fn frozen_boxes_and_what_they_seal_become_walls() {
        let whole = grid("#########\n# **    #\n#*** $.@#\n#########");
        assert_eq!(whole.frozen(&whole.boxes).len(), 5);
        let rest = whole.rest_after(&whole.boxes, whole.worker).unwrap();
        assert_eq!((rest.boxes.len(), rest.goals.len(), rest.floor_squares().count()), (1, 1, 8));
    }

    #[test]
    fn a_box_frozen_off_its_goal_or_a_sealed_goal_leaves_no_level() {
        for board in
            ["########\n# $$ ..#\n#     @#\n########", "#########\n#.** $  #\n#***   @#\n#########"]
        {
            let whole = grid(board);
            assert!(whole.rest_after(&whole.boxes, whole.worker).is_none(), "{board}");
        }
    }
}
