//! The screens, driven by keys and a pretend clock.

mod mouse;
mod on_file;
mod saves;

use std::time::Duration;

use crossterm::event::KeyCode::{self, Char, Down, End, Esc, Home, Left, Right, Up};
use hanoi::trace::Trace;
use hanoi::{Method, Puzzle, Rules, SearchOptions, Variant};
use insta::assert_snapshot;
use pushpeg::Limits;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use sokoban_model::Moves;

use super::app::{App, Mode};
use super::search::Search;
use super::{Play, Playable, Replay};
use crate::exit::Exit;
use crate::view::game::{Sokoban, Tower};
use crate::view::round::{Deck, Round, Script};

const YARD: &str = "########\n#      #\n#@ $ . #\n#  $ . #\n########";
const YARD_SOLUTION: &str = "rRRlldRR";
/// Only one push is possible, so the hint does not depend on the solver.
const CHUTE: &str = "########\n#@  $ .#\n########";

fn sokoban<M: Mode<Sokoban>>(boards: &[&str], moves: Option<&'static str>) -> App<Sokoban, M> {
    App::new(sokoban_deck(boards, moves), 8)
}

fn sokoban_deck(boards: &[&str], moves: Option<&'static str>) -> Deck<Sokoban> {
    let levels: Vec<sokoban_model::Level> =
        boards.iter().map(|board| board.parse().unwrap()).collect();
    let script =
        move |moves: &str| Script::from(Ok(moves.parse::<Moves>().unwrap().steps().to_vec()));
    let load = move |index: usize| {
        let game = Sokoban::new(levels[index].clone(), true, Limits::default());
        Round::new(format!("Level {}", index + 1), game, moves.map(script))
    };
    Deck { len: boards.len(), first: 0, load: Box::new(load) }
}

fn tower<M: Mode<Tower>>(pegs: usize, variant: Variant, discs: usize) -> App<Tower, M> {
    App::new(tower_deck(pegs, variant, discs), 2)
}

fn tower_deck(pegs: usize, variant: Variant, discs: usize) -> Deck<Tower> {
    let load = move |_| {
        let puzzle = Puzzle::tower(Rules::new(pegs, variant).unwrap(), discs).unwrap();
        let game = Tower::new(puzzle, SearchOptions::quick());
        Round::new(game.title(), game, None)
    };
    Deck { len: 1, first: 0, load: Box::new(load) }
}

impl<G: Playable, M: Mode<G>> App<G, M> {
    fn keys(&mut self, keys: impl IntoIterator<Item = KeyCode>) -> &mut Self {
        keys.into_iter().for_each(|key| self.press(key));
        self.advance(Duration::ZERO);
        self
    }

    fn typed(&mut self, text: &str) -> &mut Self {
        self.keys(text.chars().map(Char))
    }

    /// Waits for the moves of a replay, and lets no time pass.
    fn loaded(&mut self) -> &mut Self {
        while self.text(120, 24).contains("Searching") {
            std::thread::sleep(Duration::from_millis(1));
            self.advance(Duration::ZERO);
        }
        self
    }

    /// Lets the solver answer and the tape run out.
    fn settle(&mut self) -> &mut Self {
        while self.is_busy() {
            std::thread::sleep(Duration::from_millis(1));
            self.advance(Duration::from_secs(100));
        }
        self
    }

    fn buffer(&self, width: u16, height: u16, colour: bool) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.draw(&mut buffer, colour);
        buffer
    }

    fn text(&self, width: u16, height: u16) -> String {
        let buffer = self.buffer(width, height, true);
        let row = |y| {
            (0..width).map(|x| buffer[(x, y)].symbol()).collect::<String>().trim_end().to_owned()
        };
        (0..height).map(row).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn shows(&mut self, wanted: &str) -> &mut Self {
        let text = self.text(120, 24);
        assert!(text.contains(wanted), "no {wanted:?} in\n{text}");
        self
    }
}

#[test]
fn sokoban_replay_screens() {
    let mut app = sokoban::<Replay<_>>(&[YARD, YARD], Some(YARD_SOLUTION));
    app.loaded().advance(Duration::from_millis(400));
    assert_snapshot!("sokoban_replay_large", app.text(80, 24));
    assert_snapshot!("sokoban_replay_medium", app.typed(" ").text(44, 17));
    assert_snapshot!("sokoban_replay_small", app.keys([End]).text(30, 11));
}

#[test]
fn replay_steps_jumps_and_changes_speed_and_level() {
    let mut app = sokoban::<Replay<_>>(&[YARD, YARD], Some(YARD_SOLUTION));
    app.loaded().keys([Left, Right]).shows("move 1/8  push 0/4");
    app.keys([Down, Down, Down]).shows("move 7/8  push 3/4");
    app.keys([Up]).shows("move 3/8").keys([Left]).shows("move 2/8");
    app.keys([Up]).shows("move 0/8").typed("--").shows("2/s");
    app.typed(" ").advance(Duration::from_secs(2));
    app.shows("move 4/8").typed("nn").loaded().shows("2 of 2").shows("move 0/8");
    app.typed("pp").shows("move 4/8").settle().shows("Solved in 8 moves, 4 pushes.");
    app.typed(" ")
        .shows("move 0/8")
        .shows("Playing")
        .keys([End, Home])
        .shows("Paused at the start");
}

#[test]
fn replay_finds_a_solution_or_says_why_not() {
    let mut app = sokoban::<Replay<_>>(&[CHUTE, "######\n#@ .$#\n######"], None);
    app.shows("Searching").keys([Esc]).shows("cancelled");
    app.typed(" ").settle().shows("Solved in 4 moves");
    app.typed("n").settle().shows("has no solution");
    assert_eq!(app.levels().map(Replay::exit).collect::<Vec<_>>(), [Exit::Success, Exit::No]);
}

#[test]
fn play_undoes_redoes_restarts_and_keeps_the_moves() {
    let mut app = sokoban::<Play<_>>(&[YARD, CHUTE], None);
    app.keys([Left, Right, Right, Right]).shows("3 moves, 2 pushes");
    app.typed("uu").shows("1 move, 0 pushes").typed("y").shows("2 moves, 1 push");
    app.typed("r").shows("0 moves").typed("yy").keys([Up]).typed("y").shows("3 moves, 1 push");
    app.typed("n").keys([Right, Right, Right, Right, Left]).shows("Solved in 4 moves");
    assert_eq!(
        app.levels().flat_map(Play::summary).collect::<Vec<_>>(),
        ["Level 1: left after 3 moves, 1 push\nrRu", "Level 2: solved in 4 moves, 2 pushes\nrrRR"]
    );
}

#[test]
fn the_best_solution_outlives_undo_restart_and_worse_ones() {
    let mut app = sokoban::<Play<_>>(&[CHUTE], None);
    let summary = |app: &App<_, Play<_>>| app.levels().flat_map(Play::summary).collect::<Vec<_>>();
    let (long, best) = (
        "Level 1: solved in 6 moves, 2 pushes\nrlrrRR",
        "Level 1: solved in 4 moves, 2 pushes\nrrRR",
    );
    let detour = [Right, Left, Right, Right, Right, Right];
    assert!(summary(&app).is_empty());
    assert_eq!(summary(app.keys(detour).typed("u")), [long]);
    assert_eq!(summary(app.typed("r")), [long]);
    assert_eq!(summary(app.typed("s").settle().typed("r")), [best]);
    assert_eq!(summary(app.keys(detour)), [best]);
    assert_eq!(summary(app.typed("uuuu")), [best, "Level 1: left after 2 moves, 0 pushes\nrl"]);
}

#[test]
fn a_level_that_starts_solved_is_played_until_a_push_is_undone_by_another() {
    let ring = "#######\n#     #\n#@*   #\n#     #\n#######";
    let mut app = sokoban::<Play<_>>(&[ring], None);
    assert!(!app.keys([Up, Down]).shows("2 moves").text(120, 24).contains("Solved"));
    app.keys([Right, Up, Right, Right, Down, Left]).shows("Solved in 8 moves, 2 pushes");
    app.typed("rh").settle().shows("Hint: ").typed("s").settle().shows("Solved in");
    let stuck = "#####\n#@ *#\n#####";
    sokoban::<Play<_>>(&[stuck], None).typed("h").settle().shows("has no solution");
}

#[test]
fn a_level_is_helped_as_before_on_coming_back_to_it() {
    let mut app = sokoban::<Play<_>>(&[YARD, CHUTE], None);
    app.keys([Right, Right, Right]).typed("h").settle().typed("np");
    app.keys([Right]).shows("Dead end").typed("us").settle().shows("Solved in");
}

#[test]
fn a_hint_is_shown_then_made_and_the_solver_can_finish() {
    let mut app = sokoban::<Play<_>>(&[CHUTE], None);
    assert_snapshot!("sokoban_hint", app.typed("h").settle().text(80, 16));
    app.keys([Right]).shows("walk 1 step,").typed("h").settle().shows("3 moves, 1 push");
    app.typed("s").settle().shows("Solved in 4 moves");
}

#[test]
fn a_search_is_dropped_by_escape_or_by_a_move() {
    let mut app = sokoban::<Play<_>>(&[YARD], None);
    app.press(Char('s'));
    app.shows("Searching").keys([Esc]).shows("cancelled");
    app.keys([Char('s'), Up]).settle().shows("1 move,");
}

#[test]
fn a_dropped_search_is_cancelled_and_a_panic_in_one_is_reported() {
    let (sender, receiver) = std::sync::mpsc::channel();
    let search = Search::start(Box::new(move |cancel| sender.send(cancel).unwrap()));
    let cancel = receiver.recv().unwrap();
    assert!(!cancel.is_cancelled());
    drop(search);
    assert!(cancel.is_cancelled());

    let mut search = Search::<()>::start(Box::new(|_| panic!("on purpose")));
    let answer = std::iter::repeat_with(|| search.poll()).flatten().next().unwrap();
    assert_eq!(answer.unwrap_err().exit, Exit::Error);
}

#[test]
fn a_dead_end_is_told_at_once_and_only_its_box_is_marked() {
    let mut app = sokoban::<Play<_>>(&[YARD], None);
    app.keys([Right, Right, Right, Right]).shows("Dead end").shows("Press u to undo");
    let board =
        |app: &App<_, _>| app.text(20, 9).lines().skip(1).take(5).collect::<Vec<_>>().join("\n");
    assert_snapshot!("sokoban_dead_end", board(&app));
    assert!(!app.typed("h").is_busy());
    assert!(!board(app.typed("u")).contains('X'));
}

#[test]
fn b_goes_back_to_just_before_the_fatal_push() {
    let mut app = sokoban::<Play<_>>(&[YARD, "######\n#@ .$#\n######"], None);
    app.keys([Right, Right]).typed("b").settle().shows("can still be solved").shows("2 moves");
    app.keys([Right, Right, Right, Up, Left]).shows("Dead end").typed("b").settle();
    app.shows("Went back 3 moves to the last position that can be solved")
        .shows("3 moves, 2 pushes");
    app.typed("y").shows("Dead end").typed("n").keys([Right]).typed("b").settle();
    app.shows("This level has no solution").shows("1 move");
}

#[test]
fn the_list_selects_by_keys_and_numbers_and_shows_the_scores() {
    let mut app = sokoban::<Play<_>>(&[CHUTE, YARD].repeat(60), None);
    app.keys([Right; 4]).typed("n").keys([Right]).typed("ns").settle().typed("l");
    assert_snapshot!("level_list", app.keys([Down]).text(80, 16));
    app.typed("117").shows("Level 117").typed(" ").shows("117 of 120");
    app.typed("l").keys([Home, Up, Esc]).shows("117 of 120");
    app.typed("l").keys([End, Down, KeyCode::Enter]).shows("120 of 120");
    app.typed("l");
    (0..9).for_each(|side| drop(app.text(side * side, side)));
}

#[test]
fn a_typed_number_is_the_levels_own_unless_files_share_numbers() {
    for (numbers, typed, place) in
        [([5, 7, 12], "7", 2), ([5, 7, 12], "12", 3), ([1, 2, 1], "3", 3)]
    {
        let deck = sokoban_deck(&[YARD; 3], None);
        let load = move |index: usize| Round { number: Some(numbers[index]), ..(deck.load)(index) };
        let mut app = App::<_, Play<_>>::new(Deck { len: 3, first: 0, load: Box::new(load) }, 8);
        app.typed(&format!("l{typed} ")).shows(&format!("{place} of 3"));
    }
}

#[test]
fn a_board_larger_than_the_window_follows_the_worker() {
    let (wall, floor) = ("#".repeat(40), format!("#{}#\n", " ".repeat(38)).repeat(9));
    let hall = format!("{wall}\n{floor}#{:>18}@$.{:>18}\n{floor}{wall}", "", "#");
    let mut app = sokoban::<Play<_>>(&[&hall], None);
    assert_snapshot!("sokoban_scrolled", app.text(32, 12));
    assert_snapshot!("sokoban_scrolled_to_a_corner", app.keys([Left, Up].repeat(20)).text(32, 12));
}

#[test]
fn hanoi_screens() {
    let mut replay = tower::<Replay<_>>(3, Variant::Classic, 4);
    replay.settle().keys([Home, Down, Down]).shows("move 4/15").typed(" ");
    replay.advance(Duration::from_millis(250));
    assert_snapshot!("hanoi_replay", replay.text(80, 16));

    let mut play = tower::<Play<_>>(3, Variant::Classic, 3);
    assert_snapshot!(
        "hanoi_play",
        play.typed("13h").settle().keys([Char('a'), Right]).text(70, 17)
    );
    assert_snapshot!(
        "hanoi_tall",
        tower::<Play<_>>(4, Variant::Classic, 30).typed("12").text(60, 16)
    );
}

#[test]
fn a_method_gives_its_reason_beside_each_move() {
    let traced = |method, discs| {
        let load = move |_| {
            let mut game = Tower::new(Puzzle::classic(discs).unwrap(), SearchOptions::quick());
            game.trace = Trace::new(&game.puzzle, method).ok();
            Round::new(game.title(), game, None)
        };
        let mut app = App::<_, Replay<_>>::new(Deck { len: 1, first: 0, load: Box::new(load) }, 2);
        app.loaded().keys([Home, Right, Right, Right]);
        app
    };
    assert_snapshot!("hanoi_calls", traced(Method::Recursive, 3).text(80, 16));
    assert_snapshot!("hanoi_calls_cut_short", traced(Method::Recursive, 6).text(40, 22));
    traced(Method::Stack, 3).shows("disc(3, A -> C)").keys([End]).shows("none");
    traced(Method::Pattern, 3).shows("circle").typed(" ").shows("Move 4").shows("the only move");
}

#[test]
fn hanoi_play_keeps_the_rules_and_helps_from_anywhere() {
    let mut app = tower::<Play<_>>(3, Variant::Cyclic, 3);
    app.typed("2").shows("Peg B is empty").typed("4").shows("no peg D");
    app.typed("13").shows("allows no move from peg A to peg C");
    app.typed("12ab").shows("cannot go on top").typed("u").shows("0 moves");
    app.keys([Left, Char(' '), Right, Char(' ')]).shows("1 move");
    app.typed("s").settle().shows("Solved in 21 moves");
    tower::<Play<_>>(16, Variant::Classic, 20)
        .typed("AHAP")
        .shows("2 moves")
        .typed("s")
        .settle()
        .shows("Solved");
}

#[test]
fn without_colour_only_the_colour_goes() {
    let app = sokoban::<Play<_>>(&[YARD], None);
    let (coloured, plain) = (app.buffer(80, 24, true), app.buffer(80, 24, false));
    assert!(coloured.content.iter().any(|cell| cell.bg != Color::Reset));
    for (coloured, plain) in coloured.content.iter().zip(&plain.content) {
        assert_eq!(
            (plain.symbol(), plain.fg, plain.bg),
            (coloured.symbol(), Color::Reset, Color::Reset)
        );
    }
}

#[test]
fn any_window_size_can_be_drawn() {
    let replay = sokoban::<Replay<_>>(&[YARD, YARD], Some(YARD_SOLUTION));
    let towers = [(3, 0), (3, 1), (16, 64)]
        .map(|(pegs, discs)| tower::<Play<_>>(pegs, Variant::Classic, discs));
    for (width, height) in [0, 1, 2, 7, 21, 200]
        .into_iter()
        .flat_map(|width| (0..9).map(move |height| (width, height)))
    {
        let screens =
            towers.iter().map(|app| app.text(width, height)).chain([replay.text(width, height)]);
        for text in screens {
            assert!(width < 21 || height < 7 || text.contains("q quit"), "{text}");
        }
    }
}
