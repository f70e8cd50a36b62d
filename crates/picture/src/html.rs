//! A scene as one web page that needs no other file: its SVG, its beats, and a player.

use serde_json::json;

use crate::{Credit, Scene, svg};

/// The page.
pub fn page(scene: &Scene, credit: &Credit, speed: u32) -> String {
    // A beat is its milestone flag, then four numbers for each piece that it moves.
    let beats = scene.beats.iter().map(|beat| {
        let changes = beat.changes.iter();
        let numbers =
            changes.flat_map(|&(piece, pose)| [piece as i32, pose.sprite as i32, pose.x, pose.y]);
        [beat.milestone.into()].into_iter().chain(numbers).collect::<Vec<i32>>()
    });
    // Nothing here comes from a level file, so nothing can close the script element.
    let data = json!({
        "sprites": scene.sprites.iter().map(|sprite| &sprite.name).collect::<Vec<_>>(),
        "beats": beats.collect::<Vec<_>>(),
        "lift": scene.lift,
        "milestone": scene.milestone,
        "endsSolved": scene.ends_solved,
        "speed": speed,
    });
    format!(
        include_str!("player.html"),
        title = svg::escape(&credit.heading()),
        byline = svg::escape(&credit.byline().unwrap_or_default()),
        picture = svg::document(scene, credit, 1.0),
        milestone = scene.milestone,
        data = data,
        style = include_str!("player.css"),
        script = include_str!("player.js"),
    )
}
