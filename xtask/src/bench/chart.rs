//! The SVG charts of a run.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::record::{Record, Series};
use crate::table::speed_up;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 8] = [
    RGBColor(213, 94, 0),
    RGBColor(230, 159, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(150, 150, 150),
];
const INK: RGBColor = RGBColor(45, 45, 50);
const FAINT_INK: RGBColor = RGBColor(105, 105, 115);
const GRID: RGBColor = RGBColor(228, 228, 233);

// Sizes in pixels.
const WIDTH: u32 = 880;
const MARGIN: i32 = 24;
const TITLE_HEIGHT: i32 = 74;
const LINE_HEIGHT: i32 = 20;
const AXIS_HEIGHT: i32 = 30;
const CURVES_HEIGHT: i32 = 400;
const LEVEL_HEIGHT: i32 = 18;
const LEVEL_NAME_WIDTH: i32 = 130;
const SPEED_UP_WIDTH: i32 = 56;
const DOT_RADIUS: i32 = 4;

/// The shortest time drawn, in seconds: a logarithmic axis has no zero.
const SHORTEST_TIME: f64 = 1e-6;

/// For each solver, how many levels it would solve at each time limit.
pub fn solved_against_time(series: &[Series], path: &Path) -> Result<()> {
    let levels = series.iter().map(|series| series.records.len()).max().unwrap_or(0);
    let subtitle =
        format!("Of {levels} levels, how many each solver finishes within a given time per level");
    let (page, plot) = page(path, "Levels solved against time", &subtitle, series, CURVES_HEIGHT)?;
    let times = time_range(series);
    let mut chart = ChartBuilder::on(&plot)
        .x_label_area_size(AXIS_HEIGHT)
        .y_label_area_size(2 * MARGIN)
        .build_cartesian_2d(times.clone().log_scale(), 0..levels + levels.div_ceil(40))?;
    chart
        .configure_mesh()
        .bold_line_style(GRID)
        .light_line_style(TRANSPARENT)
        .axis_style(GRID)
        .label_style(font(15, FAINT_INK))
        .x_label_formatter(&|&seconds| tick(seconds))
        .draw()?;

    for (series, colour) in series.iter().zip(COLOURS.iter().cycle()) {
        let solved = series.records.iter().filter(|record| record.is_solved());
        let mut seconds = Vec::from_iter(solved.map(|record| time_of(record)));
        seconds.sort_by(f64::total_cmp);
        let mut stairs = vec![(times.start, 0)];
        stairs.extend(
            (0..).zip(&seconds).flat_map(|(below, &time)| [(time, below), (time, below + 1)]),
        );
        stairs.push((times.end, seconds.len()));
        chart.draw_series(LineSeries::new(stairs, colour.stroke_width(2)))?;
    }
    Ok(page.present()?)
}

/// A row for each level with a dot for each solver's time, ordered by the first solver's.
pub fn time_per_level(series: &[Series], path: &Path) -> Result<()> {
    let mut rows = series.first().map(|first| first.records.clone()).unwrap_or_default();
    rows.sort_by(|a, b| time_of(b).total_cmp(&time_of(a)));
    let subtitle = "Time to solve each level and, on the right, the best speed-up. A hollow dot is a search stopped at its limit.";
    let height = LEVEL_HEIGHT * rows.len() as i32 + AXIS_HEIGHT;
    let (page, plot) =
        page(path, "Searching steps against searching pushes", subtitle, series, height)?;
    let mut chart = ChartBuilder::on(&plot)
        .x_label_area_size(AXIS_HEIGHT)
        .margin_left(LEVEL_NAME_WIDTH)
        .margin_right(SPEED_UP_WIDTH)
        .build_cartesian_2d(time_range(series).log_scale(), -0.5..rows.len() as f64 - 0.5)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .bold_line_style(GRID)
        .light_line_style(TRANSPARENT)
        .axis_style(GRID)
        .label_style(font(15, FAINT_INK))
        .x_label_formatter(&|&seconds| tick(seconds))
        .draw()?;

    let lookups: Vec<HashMap<_, _>> = (series.iter())
        .map(|series| series.records.iter().map(|&record| (record.key(), record)).collect())
        .collect();
    let left = chart.plotting_area().get_pixel_range().0.start;
    for (row, level) in rows.iter().enumerate() {
        let dots = Vec::from_iter((lookups.iter().zip(COLOURS.iter().cycle())).filter_map(
            |(lookup, colour)| {
                let record = lookup.get(&level.key())?;
                Some((
                    chart.backend_coord(&(time_of(record), row as f64)),
                    colour,
                    record.is_solved(),
                ))
            },
        ));
        let centres = Vec::from_iter(dots.iter().map(|&(centre, ..)| centre));
        let name_style = font(15, INK).pos(Pos::new(HPos::Right, VPos::Center));
        page.draw_text(&level.name(), &name_style, (left - 10, centres[0].1))?;
        page.draw(&PathElement::new(centres, GRID.stroke_width(3)))?;
        let rivals = lookups.iter().skip(1).filter_map(|lookup| lookup.get(&level.key()));
        let quickest = rivals
            .filter(|record| record.is_solved())
            .map(|record| time_of(record))
            .reduce(f64::min);
        if let Some(quickest) = quickest {
            let bound = if level.is_solved() { "" } else { "> " };
            let text = format!("{bound}{}", speed_up(time_of(level), quickest));
            page.draw_text(&text, &name_style, (WIDTH as i32 - MARGIN, dots[0].0.1))?;
        }
        // Each dot is smaller than the last, so that equal times hide nothing.
        for (index, &(centre, colour, is_solved)) in dots.iter().enumerate() {
            let radius = DOT_RADIUS + (2 - index.saturating_sub(1) as i32).max(0);
            if is_solved {
                page.draw(&Circle::new(centre, radius, colour.filled()))?;
            } else {
                page.draw(&Circle::new(centre, radius - 1, WHITE.filled()))?;
                page.draw(&Circle::new(centre, radius - 1, colour.stroke_width(2)))?;
            }
        }
    }
    Ok(page.present()?)
}

/// A white page with the headings and the legend drawn, and the area below them, `height` pixels tall.
fn page<'a>(
    path: &'a Path,
    title: &str,
    subtitle: &str,
    series: &[Series],
    height: i32,
) -> Result<(Area<'a>, Area<'a>)> {
    const LEGEND_COLUMNS: usize = 2;
    let top =
        TITLE_HEIGHT + LINE_HEIGHT * series.len().div_ceil(LEGEND_COLUMNS) as i32 + LINE_HEIGHT / 2;
    let page =
        SVGBackend::new(path, (WIDTH, (top + height + MARGIN / 2) as u32)).into_drawing_area();
    page.fill(&WHITE)?;
    let left_aligned = |size, colour| font(size, colour).pos(Pos::new(HPos::Left, VPos::Center));
    page.draw_text(title, &left_aligned(25, INK), (MARGIN, MARGIN + 2))?;
    page.draw_text(subtitle, &left_aligned(16, FAINT_INK), (MARGIN, 2 * MARGIN + 4))?;
    for (index, (series, colour)) in series.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let x = MARGIN + (index % LEGEND_COLUMNS * (WIDTH as usize / LEGEND_COLUMNS)) as i32;
        let y = TITLE_HEIGHT + LINE_HEIGHT * (index / LEGEND_COLUMNS) as i32 + LINE_HEIGHT / 3;
        let solved = series.records.iter().filter(|record| record.is_solved()).count();
        let text = format!("{}: {solved} of {} solved", series.solver, series.records.len());
        page.draw(&Circle::new((x + DOT_RADIUS + 1, y), DOT_RADIUS + 1, colour.filled()))?;
        page.draw_text(&text, &left_aligned(16, INK), (x + 4 * DOT_RADIUS, y))?;
    }
    let plot = page.margin(top, MARGIN / 2, MARGIN / 2, MARGIN);
    Ok((page, plot))
}

fn font(size: u32, colour: RGBColor) -> TextStyle<'static> {
    let mut style = TextStyle::from(("sans-serif", size));
    style.color = plotters::style::Color::to_backend_color(&colour);
    style
}

fn time_of(record: &Record) -> f64 {
    record.attempt.seconds.max(SHORTEST_TIME)
}

/// A little wider than the times, and wide enough for two powers of ten to be marked.
fn time_range(series: &[Series]) -> Range<f64> {
    let times = || series.iter().flat_map(|series| &series.records).map(|record| time_of(record));
    let shortest = times().fold(1.0, f64::min);
    shortest / 1.5..1.5 * times().fold(100.0 * shortest, f64::max)
}

fn tick(seconds: f64) -> String {
    match seconds {
        ..0.95e-6 => format!("{:.0} ns", seconds * 1e9),
        ..0.95e-3 => format!("{:.0} µs", seconds * 1e6),
        ..0.95 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.0} s"),
    }
}
