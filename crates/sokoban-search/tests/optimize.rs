//! The optimizer and the polish through the public interface.

mod reference;

use sokoban_model::{Collection, Level, Moves};
use sokoban_search::{
    Algorithm, CancelHandle, Error, Metric, Options, Search, Status, optimize, solve,
};

const CORRIDOR: &str = "#######\n#@ $ .#\n#######";

/// A depth-first solution, which wanders.
fn wandering(level: &Level) -> Option<Moves> {
    let mut options = Options::default();
    options.algorithm = Algorithm::StepDfs;
    solve(level, &options).unwrap().solution
}

#[test]
fn small_levels_end_at_the_optimum_with_no_limit_set() {
    let mut options = Options::default();
    options.time_limit = None;
    let mut shortened = 0;
    for seed in 2000..2100 {
        let level = reference::level(seed);
        let Some(given) = wandering(&level) else { continue };
        for (metric, proved) in
            [(Metric::Pushes, Metric::PushesMoves), (Metric::Moves, Metric::MovesPushes)]
        {
            let outcome = optimize(&level, &given, metric, &options).unwrap();
            assert_eq!((outcome.status, outcome.optimal), (Status::Solved, Some(proved)));
            let (moves, pushes_first) = (outcome.solution.unwrap(), metric == Metric::Pushes);
            let found = if pushes_first {
                (moves.pushes(), moves.len())
            } else {
                (moves.len(), moves.pushes())
            };
            assert_eq!(Some(found), reference::optimum(&level, pushes_first), "seed {seed}");
            shortened += usize::from(moves.len() < given.len());
        }
    }
    assert!(shortened > 50, "{shortened}");
}

#[test]
fn large_levels_get_shorter_and_never_worse_at_any_limit() {
    let mut saved = 0;
    for entry in Collection::parse(sokoban_levels::GOAL_ROOMS).unwrap().entries.into_iter().take(3)
    {
        let (level, mut options) = (entry.level.unwrap(), Options::default());
        let given = solve(&level, &options).unwrap().solution.unwrap();
        for (nodes, memory, threads) in [(0, None, 1), (30_000, Some(10_000), 1), (30_000, None, 2)]
        {
            (options.node_limit, options.memory_limit, options.threads) =
                (Some(nodes), memory, threads);
            let [by_pushes, by_moves] = [Metric::Pushes, Metric::Moves].map(|metric| {
                let outcome = optimize(&level, &given, metric, &options).unwrap();
                assert_eq!(outcome.status, Status::Solved);
                outcome.solution.unwrap()
            });
            assert!((by_pushes.pushes(), by_pushes.len()) <= (given.pushes(), given.len()));
            assert!((by_moves.len(), by_moves.pushes()) <= (given.len(), given.pushes()));
            saved += given.len() - by_moves.len();
        }
    }
    assert!(saved > 100, "{saved}");
}

#[test]
fn a_cancelled_search_returns_its_input_with_the_pushes_marked() {
    let (cancel, mut options) = (CancelHandle::new(), Options::default());
    cancel.cancel();
    options.cancel = Some(cancel);
    let given = "rlrrr".parse().unwrap();
    let outcome = optimize(&CORRIDOR.parse().unwrap(), &given, Metric::Moves, &options).unwrap();
    assert_eq!((outcome.status, outcome.optimal), (Status::Solved, None));
    assert_eq!(outcome.solution.unwrap().to_string(), "rlrRR");
}

#[test]
fn a_wrong_solution_is_refused_with_its_reason() {
    let refusal = |moves: &str| {
        let (level, moves) = (CORRIDOR.parse().unwrap(), moves.parse().unwrap());
        optimize(&level, &moves, Metric::Pushes, &Options::default()).unwrap_err()
    };
    assert!(matches!(refusal("rRu"), Error::IllegalStep(illegal) if illegal.step == 3));
    assert!(refusal("rRu").to_string().contains("step 3"));
    assert_eq!(refusal("rR"), Error::Unfinished { boxes_off_goal: 1 });
}

#[test]
fn a_level_that_starts_solved_needs_no_moves() {
    let level = "#####\n#@ *#\n#####".parse().unwrap();
    let outcome = optimize(&level, &"rl".parse().unwrap(), Metric::Moves, &Options::default());
    assert!(outcome.unwrap().solution.unwrap().is_empty());
}

#[test]
fn real_moves_on_a_level_that_starts_solved_keep_a_push() {
    let level = "#######\n#     #\n#@ *  #\n#     #\n#######".parse().unwrap();
    let given = "rlrRurrdLdu".parse().unwrap();
    for (require_push, optimal) in [(false, None), (true, Some(Metric::MovesPushes))] {
        let options = Options::default().with_require_push(require_push);
        let outcome = optimize(&level, &given, Metric::Moves, &options).unwrap();
        let moves = outcome.solution.unwrap();
        assert_eq!((moves.pushes(), moves.len(), outcome.optimal), (2, 7, optimal));
    }
    let options = Options::default().with_require_push(true);
    let walk = optimize(&level, &"rl".parse().unwrap(), Metric::Moves, &options);
    assert_eq!(walk.unwrap_err(), Error::NoPush);
}

#[test]
fn a_board_too_large_for_bitboards_gets_the_shortest_walks() {
    let (wall, row) = ("#".repeat(72), format!("#{:70}#\n", ""));
    let level = format!("{wall}\n#@$.{:67}#\n{}{wall}", "", row.repeat(69)).parse().unwrap();
    let outcome = optimize(&level, &"duR".parse().unwrap(), Metric::Moves, &Options::default());
    assert_eq!(outcome.unwrap().solution.unwrap().to_string(), "R");
}

#[test]
fn a_few_pushes_on_a_vast_board_are_given_up_before_the_limit() {
    let (wall, row) = ("#".repeat(202), format!("#{:200}#\n", ""));
    let level = format!("{wall}\n#@${:39}.{:158}#\n{}{wall}", "", "", row.repeat(199));
    let (level, given) = (level.parse().unwrap(), "R".repeat(40).parse().unwrap());
    let limit = 300 * Search::MILLISECOND;
    let options = Options::default().with_time_limit(None).with_work_limit(limit);
    let outcome = optimize(&level, &given, Metric::Pushes, &options).unwrap();
    assert_eq!(outcome.solution, Some(given));
    assert!(outcome.work < limit / 2, "{}", outcome.work);
}

#[test]
fn default_solutions_hardly_wander() {
    let (mut found, mut fewest) = (0, 0);
    for level in (3000..3300).map(reference::level) {
        let Some((moves, _)) = reference::optimum(&level, false) else { continue };
        found += solve(&level, &Options::default()).unwrap().solution.unwrap().len();
        fewest += moves;
    }
    assert!(fewest > 500 && 100 * found <= 105 * fewest, "{found} against {fewest}");
}

/// A hall with `bands` of 15 boxes, each one push from its goal, and a solution that first takes every box
/// round a block of two by two, 30 times.
fn hall_and_detours(bands: usize) -> (Level, Moves) {
    let row = |tile: &str| format!("#{} #\n", tile.repeat(15));
    let band = [row("    "), row("  $."), row("    ")].concat();
    let wall = "#".repeat(63);
    let board =
        format!("{wall}\n{}{}{wall}", band.repeat(bands), row("    ")).replacen("  $", " @$", 1);
    let round = ["Rur", "Drd", "Ldl", "Ulu"].concat();
    let line = vec![format!("{}R", round.repeat(30)); 15].join("urrrd");
    let moves = vec![line; bands].join(&format!("dd{}d", "l".repeat(57)));
    (board.parse().unwrap(), moves.parse().unwrap())
}

#[test]
fn a_very_long_solution_is_shortened_a_stretch_at_a_time() {
    // Too large for a bitboard, so it takes no shortcuts.
    let (level, given) = hall_and_detours(23);
    assert!(given.len() > 100_000);
    for (metric, threads) in [(Metric::Pushes, 1), (Metric::Moves, 2)] {
        let options = Options::default().with_threads(threads);
        let after = |milliseconds: u64| {
            let mut search = Search::optimizing(&level, &given, metric, &options).unwrap();
            search.advance(milliseconds * Search::MILLISECOND).unwrap();
            search.stop().unwrap().solution.unwrap().pushes()
        };
        let (early, late) = (after(20), after(1000));
        assert!(late < 600 && late < early && early < given.pushes(), "{early}, {late}");
    }
}

/// A wide hall with 12 boxes that each go 50 squares, and a solution that takes them in the worst
/// order: a square at a time, one after another.
fn long_hauls() -> (Level, Moves) {
    let (wall, gap) = ("#".repeat(57), format!("#{:55}#\n", ""));
    let lane = format!("#  ${:49}.  #\n{gap}", "");
    let board = format!("{wall}\n{gap}{}{wall}", lane.repeat(12)).replacen("  $", " @$", 1);
    let round = format!("{}R", "Rldd".repeat(11));
    let moves = vec![round; 50].join(&format!("l{}r", "u".repeat(22)));
    (board.parse().unwrap(), moves.parse().unwrap())
}

#[test]
fn boxes_that_go_far_on_the_widest_board_lose_much_of_their_walking() {
    let (level, given) = long_hauls();
    assert_eq!((given.pushes(), given.len()), (600, 3426));
    for metric in [Metric::Pushes, Metric::Moves] {
        let options = Options::default().with_work_limit(300 * Search::MILLISECOND);
        let found = optimize(&level, &given, metric, &options).unwrap().solution.unwrap();
        assert!(metric == Metric::Moves || found.pushes() == 600);
        assert!(4 * found.len() < 3 * given.len(), "{}", found.len());
    }
}

#[test]
fn loops_are_cut_before_any_search() {
    let (level, given) = hall_and_detours(20);
    let no_search = Options::default().with_node_limit(Some(0));
    let found = optimize(&level, &given, Metric::Pushes, &no_search).unwrap().solution.unwrap();
    assert_eq!((given.pushes(), found.pushes()), (36_300, 300));
}
