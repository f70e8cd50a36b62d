//! Sokoban in the terminal. Every tile has its own characters, so that colour is never needed.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use sokoban_model::{Direction, Square, Step};
use sokoban_play::{drag_box, drag_targets, walk_to};

use super::playable::{Gesture, Marks, Playable};
use super::screen::ACCENT;
use super::viewport::{Placement, Viewport};
use crate::output;
use crate::view::game::Sokoban;

const FLOOR: Color = Color::Indexed(235);

#[derive(Clone, Copy)]
enum Tile {
    Wall,
    Floor,
    Goal,
    Box,
    BoxOnGoal,
    DeadBox,
    HintedBox(Direction),
    /// The box that the mouse has picked up.
    HeldBox,
    /// Floor on the way to a hinted box, or that the box held can get to.
    Trail,
    /// A goal that the box held can get to.
    OpenGoal,
    Worker,
    WorkerOnGoal,
}

impl Tile {
    /// The tile in its three sizes, with `/` between rows. Size `n` has `n` rows of `2n` columns.
    fn drawings(self) -> [&'static str; 3] {
        match self {
            Tile::Wall => ["▒▒", "▒▒▒▒/▒▒▒▒", "▒▒▒▒▒▒/▒▒▒▒▒▒/▒▒▒▒▒▒"],
            Tile::Floor => ["  ", "    /    ", "      /      /      "],
            Tile::Goal => ["<>", " ▗▖ / ▝▘ ", "┌    ┐/  ██  /└    ┘"],
            Tile::Box => ["[]", "┌──┐/└──┘", "┌────┐/├────┤/└────┘"],
            Tile::BoxOnGoal => ["**", "╔▗▖╗/╚▝▘╝", "╔════╗/║ ██ ║/╚════╝"],
            Tile::DeadBox => ["XX", "┌XX┐/└XX┘", "┌────┐/│XXXX│/└────┘"],
            Tile::HintedBox(Direction::Left) => ["←←", "┌←←┐/└←←┘", "┌────┐/│ ←← │/└────┘"],
            Tile::HintedBox(Direction::Up) => ["↑↑", "┌↑↑┐/└↑↑┘", "┌────┐/│ ↑↑ │/└────┘"],
            Tile::HintedBox(Direction::Right) => ["→→", "┌→→┐/└→→┘", "┌────┐/│ →→ │/└────┘"],
            Tile::HintedBox(Direction::Down) => ["↓↓", "┌↓↓┐/└↓↓┘", "┌────┐/│ ↓↓ │/└────┘"],
            Tile::HeldBox => ["{}", "┏━━┓/┗━━┛", "┏━━━━┓/┣━━━━┫/┗━━━━┛"],
            Tile::OpenGoal => ["«»", "·▗▖·/·▝▘·", "┌    ┐/ ·██· /└    ┘"],
            Tile::Trail => ["··", " .. /    ", "      /  ··  /      "],
            Tile::Worker => ["@@", "(oo)/ ╯╰ ", " (oo) / ╭██╮ /  ╯╰  "],
            Tile::WorkerOnGoal => ["@+", "(oo)/▝╯╰▘", "┌(oo)┐/ ╭██╮ /└ ╯╰ ┘"],
        }
    }

    fn style(self, size: i32) -> Style {
        let (ink, paper) = match self {
            Tile::Wall => (Color::Indexed(103), Color::Indexed(60)),
            Tile::Floor | Tile::Goal => (ACCENT, FLOOR),
            Tile::Box => (Color::Indexed(52), Color::Indexed(214)),
            Tile::BoxOnGoal => (Color::Indexed(17), ACCENT),
            Tile::DeadBox => (Color::Indexed(231), Color::Indexed(160)),
            Tile::HintedBox(_) | Tile::HeldBox => (Color::Indexed(16), Color::Indexed(229)),
            Tile::Trail | Tile::OpenGoal => (Color::Indexed(229), FLOOR),
            // Two characters are easily lost on a large board.
            Tile::Worker | Tile::WorkerOnGoal if size == 1 => (FLOOR, Color::Indexed(231)),
            Tile::Worker | Tile::WorkerOnGoal => (Color::Indexed(231), FLOOR),
        };
        let style = Style::new().fg(ink).bg(paper);
        if matches!(self, Tile::Wall | Tile::Floor) { style } else { style.bold() }
    }
}

/// A box that the mouse has picked up.
pub struct Held {
    square: Square,
    /// Where it can be taken, in order.
    targets: Vec<Square>,
    /// Where it has been dragged, if the button is still down.
    over: Option<Square>,
}

/// The size of the tiles that fit `area`, and where the board then lies.
fn fit(game: &Sokoban, area: Rect) -> (i32, Placement) {
    let (columns, rows) = (game.level.width() as i32, game.level.height() as i32);
    let size =
        (i32::from(area.width) / (2 * columns)).min(i32::from(area.height) / rows).clamp(1, 3);
    let focus = corner(game.position.worker(), size);
    (size, Placement::new(area, (columns * 2 * size, rows * size), focus))
}

fn corner(square: Square, size: i32) -> (i32, i32) {
    (i32::from(square.x) * 2 * size, i32::from(square.y) * size)
}

impl Playable for Sokoban {
    type Hand = Option<Held>;
    type Spot = Square;

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("←↑↓→", "move"), ("click", "walk"), ("drag", "push")]
    }

    fn press(&self, hand: &mut Option<Held>, key: KeyCode) -> Result<Option<Step>, String> {
        let direction = match key {
            KeyCode::Left => Direction::Left,
            KeyCode::Up => Direction::Up,
            KeyCode::Right => Direction::Right,
            KeyCode::Down => Direction::Down,
            _ => return Ok(None),
        };
        *hand = None;
        // Walking into a wall explains itself.
        Ok(self.position.clone().step(direction).ok())
    }

    fn locate(&self, _: &Option<Held>, at: Position, area: Rect) -> Option<Square> {
        let (size, place) = fit(self, area);
        let (x, y) = place.locate(at)?;
        let square = Square::new(
            x.div_euclid(2 * size).try_into().ok()?,
            y.div_euclid(size).try_into().ok()?,
        );
        self.level.is_floor(square).then_some(square)
    }

    fn point(
        &self,
        hand: &mut Option<Held>,
        gesture: Gesture,
        spot: Option<Square>,
    ) -> Result<Vec<Step>, String> {
        let Sokoban { level, position, .. } = self;
        let (moves, refusal) = match (gesture, hand.take(), spot) {
            (Gesture::Drag, held, _) => {
                *hand = held.map(|held| Held { over: spot, ..held });
                return Ok(Vec::new());
            }
            // A click picks the box up, and the next says where it goes.
            (Gesture::Release, Some(held), _)
                if held.over.is_none_or(|over| over == held.square) =>
            {
                *hand = Some(Held { over: None, ..held });
                return Ok(Vec::new());
            }
            (Gesture::Press, held, Some(square)) if position.has_box(square) => {
                if held.is_none_or(|held| held.square != square) {
                    let targets = drag_targets(level, position, square);
                    if targets.is_empty() {
                        return Err("that box cannot be pushed from here".to_owned());
                    }
                    *hand = Some(Held { square, targets, over: None });
                }
                return Ok(Vec::new());
            }
            (_, Some(held), Some(square)) => (
                drag_box(level, position, held.square, square),
                "the box cannot be pushed to that square",
            ),
            (Gesture::Press, None, Some(square)) => {
                (walk_to(level, position, square), "the worker cannot get there without a push")
            }
            _ => return Ok(Vec::new()),
        };
        moves.map(|moves| moves.steps().to_vec()).ok_or_else(|| refusal.to_owned())
    }

    fn dead_end(&mut self) -> Option<String> {
        self.check_deadlock();
        self.deadlock.as_ref().map(ToString::to_string)
    }

    fn hint(solution: &[Step]) -> (usize, String) {
        let Some(walk) = solution.iter().position(|step| step.push) else {
            return (0, "no push is needed".to_owned());
        };
        let push = format!("push the marked box {}", solution[walk].direction);
        match walk {
            0 => (1, push),
            _ => (walk + 1, format!("walk {}, then {push}", output::count(walk, "step"))),
        }
    }

    fn draw(&self, marks: &Marks<Self>, area: Rect, buffer: &mut Buffer) {
        let (size, place) = fit(self, area);
        let worker = self.position.worker();
        let mut view = Viewport::new(buffer, place);
        let mut put = |square, tile: Tile| {
            let (x, top) = corner(square, size);
            for (y, row) in (top..).zip(tile.drawings()[size as usize - 1].split('/')) {
                view.put(x, y, row, tile.style(size));
            }
        };

        for square in self.squares() {
            let tile = match (self.position.has_box(square), self.level.is_goal(square)) {
                _ if self.level.is_wall(square) => Tile::Wall,
                (true, true) => Tile::BoxOnGoal,
                (true, false) => Tile::Box,
                (false, true) if square == worker => Tile::WorkerOnGoal,
                (false, false) if square == worker => Tile::Worker,
                (false, true) => Tile::Goal,
                (false, false) if self.level.is_floor(square) => Tile::Floor,
                (false, false) => continue,
            };
            put(square, tile);
        }
        for &square in self.deadlock.iter().flat_map(|deadlock| &deadlock.boxes) {
            put(square, Tile::DeadBox);
        }
        let mut square = worker;
        for step in marks.hint {
            square = square.neighbor(step.direction);
            if step.push {
                put(square, Tile::HintedBox(step.direction));
            } else if square != worker && !self.level.is_goal(square) {
                put(square, Tile::Trail);
            }
        }
        if let Some(Some(Held { square, targets, over })) = marks.hand {
            for &target in targets.iter().filter(|&&target| target != worker) {
                put(target, if self.level.is_goal(target) { Tile::OpenGoal } else { Tile::Trail });
            }
            put(*square, Tile::HeldBox);
            over.filter(|over| targets.binary_search(over).is_ok())
                .into_iter()
                .for_each(|over| put(over, Tile::HeldBox));
        }
        view.finish();
    }
}
