//! The mouse, aimed at what the screen shows.

use crossterm::event::MouseButton::{Left as First, Right as Second};
use crossterm::event::MouseEventKind::{
    self, Down as Press, Drag, ScrollDown, ScrollUp, Up as Release,
};

use super::*;

/// A window in which [`YARD`] has tiles of two columns.
const SMALL: (u16, u16) = (30, 13);

impl<G: Playable, M: Mode<G>> App<G, M> {
    /// Where `mark` is first seen in a window of this size.
    #[track_caller]
    fn find(&self, (width, height): (u16, u16), mark: &str) -> (u16, u16) {
        let text = self.text(width, height);
        let place =
            |(line, y): (&str, u16)| Some((line[..line.find(mark)?].chars().count() as u16, y));
        text.lines().zip(0..).find_map(place).unwrap_or_else(|| panic!("no {mark:?} in\n{text}"))
    }

    fn act(&mut self, events: &[(MouseEventKind, (u16, u16))]) -> &mut Self {
        events.iter().for_each(|&(event, at)| self.mouse(event, at.into()));
        self.keys([])
    }

    fn click(&mut self, at: (u16, u16)) -> &mut Self {
        self.act(&[(Press(First), at), (Release(First), at)])
    }

    fn drag(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        self.act(&[(Press(First), from), (Drag(First), to), (Release(First), to)])
    }
}

/// The place of a square of [`YARD`], in a [`SMALL`] window.
fn square(app: &App<Sokoban, Play<Sokoban>>, x: u16, y: u16) -> (u16, u16) {
    let corner = app.find(SMALL, "▒");
    (corner.0 + 2 * x + 1, corner.1 + y)
}

#[test]
fn a_click_walks_and_one_undo_takes_it_back() {
    let mut app = sokoban::<Play<_>>(&[YARD], None);
    let (far, wall) = (square(&app, 6, 1), square(&app, 0, 0));
    app.click(wall).click((0, 0)).click(far).keys([Down]).shows("7 moves, 0 pushes");
    app.typed("u").shows("6 moves").act(&[(ScrollUp, far)]).shows("0 moves");
    app.act(&[(ScrollDown, far)]).shows("6 moves");

    let mut app = sokoban::<Play<_>>(&[CHUTE], None);
    let goal = app.find((120, 24), "  ██");
    app.click(goal).shows("cannot get there");
}

#[test]
fn a_box_is_dragged_or_clicked_to_its_square() {
    let mut app = sokoban::<Play<_>>(&[YARD], None);
    let [upper, upper_goal, lower, lower_goal, edge] =
        [(3, 2), (5, 2), (3, 3), (5, 3), (6, 1)].map(|(x, y)| square(&app, x, y));
    assert_snapshot!("sokoban_box_held", app.click(lower).text(SMALL.0, SMALL.1));
    assert!(!app.act(&[(Press(Second), lower)]).text(SMALL.0, SMALL.1).contains("{}"));
    app.drag(lower, edge).shows("cannot be pushed to that square").text(SMALL.0, SMALL.1);
    app.drag(upper, upper_goal).settle().shows("3 moves, 2 pushes").text(SMALL.0, SMALL.1);
    app.click(lower).click(lower_goal).settle().shows("Solved in 8 moves, 4 pushes!");

    app.typed("r").text(SMALL.0, SMALL.1);
    app.drag(upper, edge).settle().shows("Dead end");
}

#[test]
fn a_disc_is_dragged_or_clicked_to_its_peg() {
    let mut app = tower::<Play<_>>(3, Variant::Classic, 2);
    let [a, b, c] = ["  A  ", "  B  ", " (C)"].map(|label| app.find((120, 24), label));
    app.click(b).shows("Peg B is empty").click(a).click(b).shows("1 move");
    app.drag(a, b).shows("cannot go on top").drag(a, c).drag(b, c).shows("Solved in 3 moves");
}

#[test]
fn a_replay_is_scrubbed_and_a_level_is_picked_from_the_list() {
    let mut app = sokoban::<Replay<_>>(&[YARD; 3], Some(YARD_SOLUTION));
    let bar = app.loaded().find((120, 24), "──────────");
    app.drag(bar, (119, 0)).shows("move 8/8").click((90, bar.1)).shows("move 4/8");
    app.act(&[(ScrollUp, bar)]).shows("move 3/8").click((60, 8)).shows("Playing");
    let third = app.typed("l").find((120, 24), "Level 3");
    app.click(third).shows("Levels").click(third).shows("3 of 3");
}
