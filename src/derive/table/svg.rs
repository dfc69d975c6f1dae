//! A table as a picture that stands alone, on a light page or a dark one.

use quick_xml::escape::escape;

use super::{Table, TableCell};

const CELL: usize = 16;
const LEFT: usize = 48;
const TOP: usize = 44;
const LINE: usize = 18;
/// The most cells in a line of a table that is one row.
const ROW_WIDTH: usize = 24;
const MAX_LEGEND: usize = 8;
const MAX_LABEL_CHARS: usize = 40;
/// From the commonest answer on; told apart also by those who confuse red and green.
const COLOURS: [&str; 8] = [
    "#9ecae9", "#e6550d", "#f0e442", "#2ca58d", "#cc79a7", "#b5a1e0", "#c9b38c", "#8fbf6f",
];
const STYLE: &str = "text{font:11px sans-serif;fill:#444}.n{font-size:9px;fill:#111;text-anchor:middle}\
    .x{text-anchor:middle}.y{text-anchor:end}@media(prefers-color-scheme:dark){text{fill:#ccc}}";

impl Table {
    pub fn svg(&self) -> String {
        let (lines, ranks) = (self.lines(ROW_WIDTH), self.ranks());
        let columns = lines.first().map_or(0, |line| line.1.len());
        let mut body = vec![text(4, 14, "", &self.heading())];
        for column in (0..columns).step_by(if self.columns.first.unsigned_abs() < 900 {
            2
        } else {
            8
        }) {
            let label = if self.rows.is_some() {
                (self.columns.first + column as i64).to_string()
            } else {
                format!("+{column}")
            };
            body.push(text(LEFT + column * CELL + CELL / 2, TOP - 6, "x", &label));
        }
        for (row, (head, cells)) in lines.iter().enumerate() {
            let y = TOP + row * CELL;
            body.push(text(LEFT - 6, y + CELL - 4, "y", &head.to_string()));
            body.extend(
                cells
                    .iter()
                    .enumerate()
                    .map(|(column, &cell)| self.cell(LEFT + column * CELL, y, cell, &ranks)),
            );
        }
        let mut y = TOP + lines.len() * CELL + 10;
        for (colour, note) in self.legend(&ranks) {
            body.extend(colour.map(|colour| square(LEFT, y, colour)));
            body.push(text(
                LEFT + colour.map_or(0, |_| CELL + 6),
                y + CELL - 4,
                "",
                &note,
            ));
            y += LINE;
        }
        let (width, height) = (LEFT + columns.max(ROW_WIDTH) * CELL + 8, y + 4);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
             <title>{}</title>\n<style>{STYLE}</style>\n{}\n</svg>\n",
            plain(&self.heading()),
            body.join("\n")
        )
    }

    /// What the axes are, such as "n down, m across, with k = 1".
    pub fn heading(&self) -> String {
        let axes = match &self.rows {
            Some(rows) => format!("{} down, {} across", rows.name, self.columns.name),
            None => format!("{} from {}", self.columns.name, self.columns.first),
        };
        if self.fixed.is_empty() {
            axes
        } else {
            format!("{axes}, with {}", self.fixed)
        }
    }

    fn cell(&self, x: usize, y: usize, cell: TableCell, ranks: &[usize]) -> String {
        match cell {
            TableCell::Invalid => String::new(),
            TableCell::Unknown => square(x, y, "#8883"),
            TableCell::Answer(answer) if self.is_numeric && self.answers[answer].len() <= 2 => {
                square(x, y, colour(ranks[answer]))
                    + &text(x + CELL / 2, y + CELL - 5, "n", &self.answers[answer])
            }
            TableCell::Answer(answer) => square(x, y, colour(ranks[answer])),
        }
    }

    fn legend(&self, ranks: &[usize]) -> Vec<(Option<&'static str>, String)> {
        let is_listed = !self.is_numeric && self.answers.len() <= MAX_LEGEND;
        let answers = self.answers.iter().zip(ranks).filter(|_| is_listed);
        let answers = answers.map(|(answer, &rank)| {
            (
                Some(colour(rank)),
                answer.chars().take(MAX_LABEL_CHARS).collect(),
            )
        });
        let unknown = self
            .cells
            .iter()
            .flatten()
            .any(|&cell| cell == TableCell::Unknown)
            .then(|| (Some("#8883"), "beyond the reference".to_owned()));
        answers
            .chain(unknown)
            .chain(self.periods().into_iter().map(|period| (None, period)))
            .collect()
    }
}

/// The second colour is kept for the second answer, which in a game is mostly the loss.
fn colour(rank: usize) -> &'static str {
    COLOURS[if rank < 2 {
        rank
    } else {
        2 + (rank - 2) % (COLOURS.len() - 2)
    }]
}

fn square(x: usize, y: usize, colour: &str) -> String {
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" fill=\"{colour}\"/>",
        side = CELL - 1
    )
}

fn text(x: usize, y: usize, class: &str, content: &str) -> String {
    let class = if class.is_empty() {
        String::new()
    } else {
        format!(" class=\"{class}\"")
    };
    format!("<text x=\"{x}\" y=\"{y}\"{class}>{}</text>", plain(content))
}

/// XML has no way to write most control characters.
fn plain(content: &str) -> String {
    escape(content.replace(char::is_control, " ")).into_owned()
}
