//! The batch, against a replay of each episode.

use std::num::NonZeroU32;

use sokoban_env::{Batch, Episode, Error, Settings, Shape};
use sokoban_model::{Arrays, Level, Notation};

fn levels() -> Vec<Level> {
    ["#####\n#@$.#\n#####", "######\n#    #\n# *$.#\n#@   #\n######"]
        .map(|board| board.parse().unwrap())
        .into()
}

#[test]
fn grids_follow_the_positions() {
    let mut batch = Batch::new(levels(), 8, Settings::default()).unwrap();
    let mut state = 1u32;
    for _ in 0..2000 {
        let actions = [(); 8].map(|()| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            i64::from(state >> 16) % 9
        });
        batch.step(&actions).unwrap();
        for (grid, episode) in batch.grids().chunks(30).zip(batch.episodes()) {
            let shown = Arrays { width: 6, fixed: Vec::new(), state: grid.into() };
            let shown = shown.to_level(Notation::Gym).unwrap();
            assert_eq!(shown.worker(), episode.position.worker());
            assert!(episode.position.boxes().eq(shown.boxes().iter().copied()));
            assert_eq!(shown.goals(), batch.levels()[episode.level.unwrap()].goals());
        }
    }
}

#[test]
fn rewards_are_gym_sokobans() {
    let mut batch = Batch::new(levels(), 1, Settings::default()).unwrap();
    batch.reset(0, Some(1)).unwrap();
    // Right; a walk into the box; a push of it off its goal; a wait; two pushes that end on a goal.
    let rewards = [4, 5, 1, 0, 4].map(|action| batch.step(&[action]).unwrap()[0].reward);
    assert_eq!(rewards, [-0.1, -0.1, -1.1, -0.1, 0.9]);
}

#[test]
fn rewards_can_be_set() {
    let mut settings = Settings::default();
    let rewards = &mut settings.rewards;
    (rewards.step, rewards.box_on_goal, rewards.box_off_goal, rewards.solved) = (1., 2., 4., 8.);
    let mut batch = Batch::new(levels(), 2, settings).unwrap();
    (0..2).for_each(|index| batch.reset(index, Some(index)).unwrap());
    let mut step =
        |actions| Vec::from_iter(batch.step(actions).unwrap().iter().map(|it| it.reward));
    assert_eq!([step(&[0, 4]), step(&[4, 1])], [[1.0, 1.0], [11.0, 5.0]]);
}

#[test]
fn grids_can_have_a_fixed_shape() {
    let new = |height, width| {
        let mut settings = Settings::default();
        settings.shape = Some(Shape { height, width });
        Batch::new(levels()[..1].into(), 1, settings)
    };
    let mut batch = new(4, 6).unwrap();
    batch.step(&[4]).unwrap();
    assert_eq!(batch.grids(), [[0; 6], [0, 1, 5, 3, 0, 0], [0; 6], [0; 6]].concat());
    assert!(matches!(new(4, 4), Err(Error::TooLarge { .. })));
    assert!(matches!(new(usize::MAX, 6), Err(Error::Shape(_))));
}

#[test]
fn the_step_after_the_end_starts_the_next_episode() {
    let mut settings = Settings::default();
    settings.max_steps = NonZeroU32::new(2);
    let mut batch = Batch::new(levels()[..1].into(), 2, settings).unwrap();
    let mut step = |actions: [i64; 2]| {
        let outcomes = batch.step(&actions).unwrap().iter();
        Vec::from_iter(
            outcomes.map(|outcome| (outcome.reward, outcome.terminated, outcome.truncated)),
        )
    };
    assert_eq!(step([4, 0]), [(10.9, true, false), (-0.1, false, false)]);
    assert_eq!(step([4, 0]), [(0.0, false, false), (-0.1, false, true)]);
    assert_eq!(step([4, 4]), [(10.9, true, false), (0.0, false, false)]);
}

#[test]
fn an_environments_levels_depend_only_on_its_seed() {
    let draws = |count, index| {
        let mut batch = Batch::new(levels(), count, Settings::default()).unwrap();
        batch.seed(index, 7).unwrap();
        [(); 40].map(|()| {
            batch.reset(index, None).map(|()| batch.episodes()[index].level.unwrap()).unwrap()
        })
    };
    assert_eq!(draws(1, 0), draws(5, 3));
    assert!(draws(1, 0).contains(&0) && draws(1, 0).contains(&1));
}

#[test]
fn a_bad_call_changes_nothing() {
    let mut batch = Batch::new(levels()[..1].into(), 2, Settings::default()).unwrap();
    let before = batch.grids().to_vec();
    assert_eq!(batch.step(&[4, 9]), Err(Error::Action { number: 9, last: 8 }));
    assert_eq!(batch.step(&[4]), Err(Error::ActionCount { given: 1, due: 2 }));
    assert!(matches!(batch.set(0, Episode::new(&levels()[1], None)), Err(Error::TooLarge { .. })));
    assert!(matches!(batch.reset(0, Some(1)), Err(Error::Index { what: "level", .. })));
    assert_eq!(batch.grids(), before);
    assert!(matches!(
        Batch::new(levels(), usize::MAX, Settings::default()),
        Err(Error::Count { .. })
    ));
}

#[test]
fn pictures_are_tiled_row_by_row() {
    let tiles: Vec<_> = (0..8).map(|pixel| [pixel; 3]).collect();
    let mut pixels = [[0; 3]; 16];
    Shape { height: 2, width: 2 }.paint(&[0, 1, 1, 1], &tiles, 2, &mut pixels);
    assert_eq!(pixels.map(|[red, ..]| red), [0, 1, 4, 5, 2, 3, 6, 7, 4, 5, 4, 5, 6, 7, 6, 7]);
}
