//! Levels, moves, positions and replay.

use sokoban_model::{
    Blocked, Direction, Level, Measure, Moves, MovesError, Position, Square, Symmetry, replay,
};

use crate::{BOARD, level};

/// Solves [`BOARD`].
const SOLUTION: &str = "uurDDuurrdddlLL";

fn moves(text: &str) -> Moves {
    text.parse().unwrap()
}

#[test]
fn a_level_knows_its_squares() {
    let level = level();
    assert_eq!((level.width(), level.height(), level.worker()), (8, 6, Square::new(2, 3)));
    assert_eq!(level.boxes(), [Square::new(3, 2), Square::new(4, 3)]);
    assert_eq!(level.goals(), [Square::new(4, 3), Square::new(1, 4)]);
    assert!(level.is_wall(Square::new(4, 2)) && level.is_floor(Square::new(3, 2)));
    for outside in
        [Square::new(0, 0), Square::new(8, 0), Square::new(0, 6), Square::new(u16::MAX, 1)]
    {
        assert!(
            !level.is_floor(outside)
                && !level.is_wall(outside)
                && !Position::new(&level).has_box(outside)
        );
    }
    assert_eq!(level.to_string(), BOARD);
}

#[test]
fn a_solution_follows_its_level_through_every_symmetry() {
    let images: std::collections::HashSet<Level> =
        Symmetry::ALL.map(|symmetry| level().transformed(symmetry)).into();
    assert_eq!(images.len(), 8);
    assert_eq!(level().transformed(Symmetry::ALL[0]), level());
    for symmetry in Symmetry::ALL {
        let image = level().transformed(symmetry);
        assert_eq!(image.to_string().parse(), Ok(image.clone()));
        assert!(
            replay(&image, moves(SOLUTION).directions().map(|step| symmetry.direction(step)))
                .unwrap()
                .solved
        );
    }
}

#[test]
fn replay_marks_the_pushes_and_scores_them() {
    let played = replay(&level(), moves(&SOLUTION.to_uppercase()).directions()).unwrap();
    assert_eq!(played.moves.to_string(), SOLUTION);
    assert_eq!(played.moves.scores().to_string(), "15/4/2/1/2");
    // Turning from one box straight to another starts a line and a change, but no session.
    assert_eq!(moves("RRUlR").scores().to_string(), "5/4/3/3/2");
    assert_eq!(format!("{:#}", played.moves.scores()), "15/4/2/1/2/7");
}

#[test]
fn each_measure_ranks_first_and_the_others_break_ties_in_order() {
    let scores = moves("uurDDuurrdddlLLuR").scores();
    assert_eq!(scores.rank(Measure::Moves), [17, 5, 3, 2, 3, 9]);
    assert_eq!(scores.rank(Measure::Pushes), [5, 17, 3, 2, 3, 9]);
    assert_eq!(scores.rank(Measure::BoxChanges), [2, 17, 5, 3, 3, 9]);
    assert_eq!(scores.rank(Measure::PlayerLines), [9, 17, 5, 3, 2, 3]);
    assert_eq!(Measure::ALL.map(|it| it.name().parse::<Measure>().unwrap()), Measure::ALL);
    assert!("lines".parse::<Measure>().unwrap_err().to_string().contains("box-lines"));
}

#[test]
fn replay_names_the_first_bad_step() {
    for (text, step, reason) in [
        ("lll", 2, Blocked::Wall),
        ("ur", 2, Blocked::BoxAgainstWall),
        ("uurDldr", 7, Blocked::BoxAgainstBox),
    ] {
        let illegal = replay(&level(), moves(text).directions()).unwrap_err();
        assert_eq!(
            (illegal.step, illegal.reason, illegal.before.len()),
            (step, reason, step - 1),
            "{text}"
        );
    }
}

#[test]
fn undo_returns_to_the_start() {
    let mut position = Position::new(&level());
    assert_eq!(position.step(Direction::Left).map(|step| step.push), Ok(false));
    assert_eq!(position.step(Direction::Left), Err(Blocked::Wall));
    position.undo();
    moves(SOLUTION).directions().for_each(|direction| assert!(position.step(direction).is_ok()));
    assert!(position.is_solved() && Position::new(&position.to_level()).is_solved());
    while position.undo().is_some() {}
    assert_eq!(position, Position::new(&level()));
}

#[test]
fn lurd_may_be_spaced_wrapped_and_coded() {
    for (text, plain) in [
        ("3r 2U\r\nd", "rrrUUd"),
        ("2(2(ul)D)", "ululDululD"),
        ("(rrD)(lU)", "rrDlU"),
        ("1\n2r", "rrrrrrrrrrrr"),
        ("ur*dl", "ur"),
        ("", ""),
    ] {
        assert_eq!(moves(text).to_string(), plain);
    }
}

#[test]
fn bad_lurd_is_refused() {
    let deep = format!("{}r{}", "(".repeat(33), ")".repeat(33));
    for (text, error) in [
        ("urx", MovesError::Character { character: 'x', position: 3 }),
        ("2(ur", MovesError::Unbalanced),
        ("ur)", MovesError::Unbalanced),
        ("r3", MovesError::BadCount),
        ("0r", MovesError::BadCount),
        ("r*u*", MovesError::TwoMarks),
        ("[]Ur", MovesError::Reverse),
        ("99999999999999999999999r", MovesError::TooLong),
        ("999(999(999(999r)))", MovesError::TooLong),
        (&deep, MovesError::TooDeep),
    ] {
        assert_eq!(text.parse::<Moves>(), Err(error), "{text}");
    }
    assert!(moves("99999999999999(99999999999999())").is_empty());
}

/// Builds `board` from its squares, with `shift` added to both coordinates.
fn from_squares(board: &str, shift: u16) -> Result<Level, sokoban_model::LevelError> {
    let squares = |symbols: &str| -> Vec<Square> {
        let all = (shift..).zip(board.lines()).flat_map(|(y, row)| {
            (shift..).zip(row.chars()).map(move |(x, c)| (Square::new(x, y), c))
        });
        all.filter(|&(_, c)| symbols.contains(c)).map(|(square, _)| square).collect()
    };
    Level::from_squares(squares("#"), squares(".*+"), squares("$*"), squares("@+")[0])
}

#[test]
fn squares_give_the_level_or_the_error_that_text_gives() {
    for board in [
        BOARD.to_owned(),
        BOARD.replace('@', " ").replace('.', "+"),
        BOARD.replace('$', " "),
        BOARD.replace(['$', '.', '*'], " "),
        BOARD.replace("########", "#### ###"),
        format!("{BOARD}{}", "#".repeat(256)).replacen(" ######", &"#".repeat(257), 1),
    ] {
        assert_eq!(from_squares(&board, 0), board.parse(), "{board}");
    }
    assert_eq!(from_squares(BOARD, 60_000), Ok(level()));
}

#[test]
fn squares_that_overlap_are_refused() {
    let (a, b) = (Square::new(3, 1), Square::new(0, 0));
    for (walls, goals, boxes, worker) in [
        (vec![a], vec![], vec![], a),
        (vec![a], vec![a], vec![], b),
        (vec![a], vec![], vec![a], b),
        (vec![], vec![], vec![a, a], b),
        (vec![], vec![], vec![a], a),
    ] {
        let error = Level::from_squares(walls, goals, boxes, worker).unwrap_err();
        assert_eq!(
            (error.line, error.column, error.fault),
            (2, Some(4), sokoban_model::LevelFault::Overlap)
        );
    }
}

#[test]
fn pulls_reverse_a_solution_and_undo_takes_back_both() {
    let start = Position::new(&level());
    let mut position = start.clone();
    let mut states = vec![];
    for direction in moves(SOLUTION).directions() {
        states.push(position.state());
        position.step(direction).unwrap();
    }
    assert!(position.boxes().eq(level().goals().iter().copied()));
    for step in moves(SOLUTION).steps().iter().rev() {
        states.push(position.state());
        let back = step.direction.opposite();
        if step.push { position.pull(back) } else { position.step(back) }.unwrap();
    }
    assert_eq!(
        (position.state(), position.pulls(), position.is_solved()),
        (start.state(), 4, false)
    );
    assert_ne!(position, start);
    while position.undo().is_some() {
        assert_eq!(Some(position.state()), states.pop());
    }
    assert_eq!(position, start);
}

#[test]
fn a_blocked_pull_changes_nothing() {
    let start = Position::new(&"######\n#.$@##\n### ##\n######".parse().unwrap());
    let mut position = start.clone();
    assert_eq!(position.pull(Direction::Right), Err(Blocked::Wall));
    assert_eq!(position.pull(Direction::Left), Err(Blocked::Box));
    assert_eq!(position.pull(Direction::Down), Err(Blocked::NothingToPull));
    assert_eq!(position, start);
}
