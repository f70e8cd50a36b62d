//! The Tower of Hanoi, for the site's lesson and game.

use hanoi::trace::Trace;
use hanoi::{Method, Peg, Position, Puzzle};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::to_json;

/// Each position has a picture, so their number doubles with every disc.
const MAX_DISCS: usize = 8;

/// The classic solution as JSON: the SVG `pictures` of its positions, and for each of its `moves`
/// what the three methods have in hand.
#[wasm_bindgen]
pub fn hanoi_lesson(discs: usize) -> Result<String, JsError> {
    if discs > MAX_DISCS {
        return Err(JsError::new(&format!("a lesson has at most {MAX_DISCS} discs")));
    }
    let puzzle = Puzzle::classic(discs)?;
    let trace = |method| Trace::new(&puzzle, method);
    let lines = trace(Method::Recursive)?.zip(trace(Method::Stack)?).zip(trace(Method::Pattern)?);

    let mut position = Position::new(&puzzle);
    let (mut pictures, mut moves) = (vec![svg(&puzzle, &position)?], Vec::new());
    for ((recursive, stack), pattern) in lines {
        position.apply(recursive.step)?;
        pictures.push(svg(&puzzle, &position)?);
        moves.push(json!({
            "disc": recursive.step.disc,
            "from": recursive.step.from.letter(),
            "to": recursive.step.to.letter(),
            "recursive": recursive.reason.lines(),
            "stack": stack.reason.lines(),
            "pattern": pattern.reason.lines(),
        }));
    }
    to_json(&json!({ "pictures": pictures, "moves": moves }))
}

/// A classic game as JSON, after `moves` such as `ACAB`, which have two letters each. The `fault`
/// says why the first illegal one cannot be made, and the game stops before it.
#[wasm_bindgen]
pub fn hanoi_game(discs: usize, moves: &str) -> Result<String, JsError> {
    let puzzle = Puzzle::classic(discs)?;
    let mut position = Position::new(&puzzle);
    let pegs: Vec<Peg> = moves.chars().filter_map(Peg::from_letter).collect();
    let fault = pegs.chunks_exact(2).find_map(|pair| position.play(pair[0], pair[1]).err());
    let rest = position.hint();
    to_json(&json!({
        "picture": svg(&puzzle, &position)?,
        "fault": fault.map(|fault| fault.to_string()),
        "tops": puzzle.rules().pegs().map(|peg| position.top(peg)).collect::<Vec<_>>(),
        "left": u32::try_from(rest.count()).ok(),
        "next": rest.moves().next().map(|step| format!("{}{}", step.from, step.to)),
    }))
}

fn svg(puzzle: &Puzzle, position: &Position) -> Result<String, JsError> {
    let rest = Puzzle::new(puzzle.rules(), position.state().clone(), puzzle.goal().clone())?;
    let (scene, mut bytes) = (picture::tower::scene(&rest, [])?, Vec::new());
    picture::write(&mut bytes, &scene, picture::Format::Svg, &Default::default())?;
    Ok(String::from_utf8(bytes)?)
}
