//! A scene as SVG.

use crate::Credit;
use crate::scene::{BACKGROUND, Pose, Scene, Shape};

/// A whole file, showing the scene as it starts.
pub fn document(scene: &Scene, credit: &Credit, scale: f32) -> String {
    let Scene { width, height, .. } = *scene;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" width="{:.0}" height="{:.0}">"#,
            width as f32 * scale,
            height as f32 * scale
        ),
        format!("<title>{}</title>", escape(&credit.heading())),
    ];
    lines.extend(credit.byline().map(|byline| format!("<desc>{}</desc>", escape(&byline))));
    lines.push(definitions(scene));
    lines.push(format!(r##"<rect width="{width}" height="{height}" fill="#{BACKGROUND:06x}"/>"##));
    for (id, poses) in [("backdrop", &scene.backdrop), ("pieces", &scene.pieces)] {
        lines.push(format!(r#"<g id="{id}" stroke-linecap="round" stroke-linejoin="round">"#));
        lines.extend(poses.iter().map(|&pose| placed(scene, pose)));
        lines.push("</g>".to_owned());
    }
    lines.join("\n") + "\n</svg>\n"
}

/// The sprites, for [`placed`] to refer to.
pub fn definitions(scene: &Scene) -> String {
    let groups = scene.sprites.iter().map(|sprite| {
        let shapes: String = sprite.shapes.iter().map(shape).collect();
        format!("<g id=\"{}\">{shapes}</g>\n", sprite.name)
    });
    format!("<defs>\n{}</defs>", String::from_iter(groups))
}

/// One sprite in its place.
pub fn placed(scene: &Scene, Pose { sprite, x, y }: Pose) -> String {
    format!(r##"<use href="#{}" x="{x}" y="{y}"/>"##, scene.sprites[sprite].name)
}

fn shape(shape: &Shape) -> String {
    match shape {
        Shape::Block { bounds: [x, y, width, height], radius, colour } => {
            // Softened edges would leave a hairline where two square tiles meet.
            let corners = match radius {
                0.0 => r#"shape-rendering="crispEdges""#.to_owned(),
                _ => format!(r#"rx="{radius}""#),
            };
            format!(
                r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" {corners} fill="#{colour:06x}"/>"##
            )
        }
        Shape::Text { text, start: (x, y), height, colour } => format!(
            r##"<text x="{x}" y="{}" font-family="monospace" font-size="{}" fill="#{colour:06x}">{}</text>"##,
            y + height / 2.0,
            height * 1.5,
            escape(text)
        ),
        Shape::Stroke { points, width, colour } => {
            let points: Vec<_> = points.iter().map(|(x, y)| format!("{x},{y}")).collect();
            format!(
                r##"<polyline points="{}" fill="none" stroke="#{colour:06x}" stroke-width="{width:.1}"/>"##,
                points.join(" ")
            )
        }
    }
}

/// A line of a [`Credit`], made safe for an element or an attribute, in XML or HTML.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            _ => escaped.push(character),
        }
    }
    escaped
}
