//! Aligned Markdown tables, which read well in a terminal and paste into the docs, and the cells that go in them.

use std::fmt;

/// The cell for a figure that does not exist.
pub const BLANK: &str = "-";

/// A table whose leading columns hold text and whose others hold right-aligned figures.
pub struct Table {
    text_columns: usize,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these headings and no rows.
    pub fn new(text: &[&str], figures: &[&str]) -> Table {
        Table {
            text_columns: text.len(),
            rows: vec![text.iter().chain(figures).map(|&heading| heading.to_owned()).collect()],
        }
    }

    /// Adds a row with one cell for each heading.
    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A column with no figure in it is only noise.
        let columns: Vec<(usize, usize)> = (0..self.rows[0].len())
            .filter(|&column| self.rows[1..].iter().any(|row| row[column] != BLANK))
            .map(|column| {
                let widths = self.rows.iter().map(|row| row[column].chars().count());
                (column, widths.fold(1, usize::max))
            })
            .collect();
        for (index, row) in self.rows.iter().enumerate() {
            for &(column, width) in &columns {
                if column < self.text_columns {
                    write!(f, "| {:<width$} ", row[column])?;
                } else {
                    write!(f, "| {:>width$} ", row[column])?;
                }
            }
            writeln!(f, "|")?;
            if index == 0 {
                for &(column, width) in &columns {
                    let end = if column < self.text_columns { '-' } else { ':' };
                    write!(f, "|-{}{end}", "-".repeat(width))?;
                }
                writeln!(f, "|")?;
            }
        }
        Ok(())
    }
}

/// `value` as `format` writes it, or a blank cell.
pub fn or_blank<T>(value: Option<T>, format: impl FnOnce(T) -> String) -> String {
    value.map_or_else(|| BLANK.to_owned(), format)
}

/// A count with its thousands separated.
pub fn count(value: u64) -> String {
    match value {
        0..1000 => value.to_string(),
        _ => format!("{},{:03}", count(value / 1000), value % 1000),
    }
}

/// A time, in the unit that suits it.
pub fn time(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// An amount of memory, in the unit that suits it.
pub fn memory(bytes: u64) -> String {
    bytesize::ByteSize(bytes).to_string()
}

/// How many times faster `new` is than `old`.
pub fn speed_up(old: f64, new: f64) -> String {
    or_blank((old > 0.0 && new > 0.0).then(|| old / new), |ratio| {
        let decimals = if ratio < 10.0 { 2 } else { 1 };
        format!("{ratio:.decimals$}x")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn aligns_text_left_and_figures_right_and_drops_empty_columns() {
        let mut table = Table::new(&["Set"], &["Nodes", "Bound"]);
        table.row(["small".into(), count(7), BLANK.into()]);
        table.row(["big".into(), count(1_002_030), BLANK.into()]);
        let expected = "\
| Set   |     Nodes |
|-------|----------:|
| small |         7 |
| big   | 1,002,030 |
";
        assert_eq!(table.to_string(), expected);
    }

    #[test]
    fn figures_get_a_fitting_unit() {
        assert_eq!([0.000_042, 0.0125, 3.0].map(time), ["42 µs", "12.5 ms", "3.00 s"]);
        assert_eq!(speed_up(3.0, 2.0), "1.50x");
        assert_eq!(speed_up(0.0, 0.0), BLANK);
    }
}
