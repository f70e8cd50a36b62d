//! Sokoban in the terminal. Every tile has its own characters, so that colour is never needed.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use sokoban_model::{Direction, Square, Step};

use super::screen::{ACCENT, Viewport};
use super::{Marks, Playable};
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
    /// Floor on the way to a hinted box.
    Trail,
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
            Tile::HintedBox(_) => (Color::Indexed(16), Color::Indexed(229)),
            Tile::Trail => (Color::Indexed(229), FLOOR),
            // Two characters are easily lost on a large board.
            Tile::Worker | Tile::WorkerOnGoal if size == 1 => (FLOOR, Color::Indexed(231)),
            Tile::Worker | Tile::WorkerOnGoal => (Color::Indexed(231), FLOOR),
        };
        let style = Style::new().fg(ink).bg(paper);
        if matches!(self, Tile::Wall | Tile::Floor) { style } else { style.bold() }
    }
}

impl Playable for Sokoban {
    type Hand = ();

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("←↑↓→", "move")]
    }

    fn press(&self, (): &mut (), key: KeyCode) -> Result<Option<Step>, String> {
        let direction = match key {
            KeyCode::Left => Direction::Left,
            KeyCode::Up => Direction::Up,
            KeyCode::Right => Direction::Right,
            KeyCode::Down => Direction::Down,
            _ => return Ok(None),
        };
        // Walking into a wall explains itself.
        Ok(self.position.clone().step(direction).ok())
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
        let (columns, rows) = (self.level.width() as i32, self.level.height() as i32);
        let size =
            (i32::from(area.width) / (2 * columns)).min(i32::from(area.height) / rows).clamp(1, 3);
        let corner = |square: Square| (i32::from(square.x) * 2 * size, i32::from(square.y) * size);
        let worker = self.position.worker();
        let mut view =
            Viewport::new(buffer, area, (columns * 2 * size, rows * size), corner(worker));
        let mut put = |square, tile: Tile| {
            let (x, top) = corner(square);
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
        view.finish();
    }
}
