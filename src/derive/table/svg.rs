//! A table as a picture that stands alone, on a light page or a dark one.

use quick_xml::escape::escape;

use super::{Table, TableCell};

/// With this many cells in a line, the picture fits a phone unscaled.
pub const NARROW_SIDE: usize = 15;
const CELL: usize = 18;
const DIGIT_WIDTH: usize = 7;
const LINE: usize = 19;
/// Text is wrapped to lines of this many characters.
const LINE_CHARS: usize = 40;
const MAX_LABEL_CHARS: usize = 40;
/// More answers than there are colours for tell nothing at a glance.
pub const MAX_LEGEND: usize = COLOURS.len();
/// Told apart also by those who confuse red and green.
const LOSING: &str = "#f07a35";
const WINNING: &str = "#9ecae9";
/// For answers of which nothing says who wins, from the commonest on.
const COLOURS: [&str; 8] = [
    "#d5d8dc", "#2ca58d", "#f0e442", "#cc79a7", "#b5a1e0", "#c9b38c", "#8fbf6f", "#7f8fa6",
];
const UNKNOWN: &str = "#8883";
const STYLE: &str = "text{font:12px sans-serif;fill:#333}text.n{fill:#111;text-anchor:middle}\
    .x{text-anchor:middle}.y{text-anchor:end}@media(prefers-color-scheme:dark){text{fill:#ddd}}";

impl Table {
    pub fn svg(&self) -> String {
        let (lines, colours) = (self.lines(NARROW_SIDE), self.colours());
        let columns = lines.first().map_or(0, |line| line.1.len());
        let digits = lines.iter().map(|line| line.0.to_string().len()).max();
        let left = digits.unwrap_or(0) * DIGIT_WIDTH + 7;
        let (mut body, mut y) = (Vec::new(), 0);
        write_wrapped(&mut body, 0, &mut y, &self.heading());
        let label = |column: usize| match self.rows {
            Some(_) => (self.columns.first + column as i64).to_string(),
            None => format!("+{column}"),
        };
        let widest = label(0).len().max(label(columns).len()) * DIGIT_WIDTH + 4;
        for column in (0..columns).step_by(widest.div_ceil(CELL).max(2)) {
            body.push(text(
                left + column * CELL + CELL / 2,
                y + LINE - 4,
                "x",
                &label(column),
            ));
        }
        y += LINE;
        for (head, cells) in &lines {
            body.push(text(left - 5, y + CELL - 5, "y", &head.to_string()));
            let cells = cells.iter().enumerate();
            body.extend(
                cells.map(|(column, &cell)| self.cell(left + column * CELL, y, cell, &colours)),
            );
            y += CELL;
        }
        y += 8;
        for (colour, note) in self.legend(&colours) {
            body.extend(colour.map(|colour| square(0, y, colour)));
            write_wrapped(&mut body, colour.map_or(0, |_| CELL + 5), &mut y, &note);
        }
        let (width, height) = (left + columns.max(NARROW_SIDE) * CELL + 4, y);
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

    /// That of each answer.
    fn colours(&self) -> Vec<&'static str> {
        let ranks = self.ranks();
        let colour = |answer: usize| match &self.is_lost {
            Some(is_lost) if is_lost[answer] => LOSING,
            Some(_) => WINNING,
            None => COLOURS[ranks[answer] % COLOURS.len()],
        };
        (0..self.answers.len()).map(colour).collect()
    }

    fn cell(&self, x: usize, y: usize, cell: TableCell, colours: &[&str]) -> String {
        match cell {
            TableCell::Invalid => String::new(),
            TableCell::Unknown => square(x, y, UNKNOWN),
            TableCell::Answer(answer) if self.is_numeric && self.answers[answer].len() <= 2 => {
                square(x, y, colours[answer])
                    + &text(x + CELL / 2, y + CELL - 5, "n", &self.answers[answer])
            }
            TableCell::Answer(answer) => square(x, y, colours[answer]),
        }
    }

    fn legend(&self, colours: &[&'static str]) -> Vec<(Option<&'static str>, String)> {
        let label = |answer: usize| {
            String::from_iter(self.answers[answer].trim().chars().take(MAX_LABEL_CHARS))
        };
        let of_colour =
            |colour| (0..colours.len()).filter(move |&answer| colours[answer] == colour);
        let mut legend = Vec::new();
        if self.is_lost.is_some() {
            for (colour, outcome) in [(LOSING, "loses"), (WINNING, "wins")] {
                let mut answers = Vec::from_iter(of_colour(colour).map(label));
                answers.sort_by(|a, b| natord::compare(a, b));
                let answers = match &answers[..] {
                    [] => continue,
                    [least, _, _, .., most] if self.is_numeric => format!("{least} to {most}"),
                    [a, b, c, _, ..] => format!("{a}, {b}, {c}, …"),
                    few => few.join(", "),
                };
                let kind = if self.is_grundy { "Grundy value " } else { "" };
                legend.push((
                    Some(colour),
                    format!("first player {outcome}: {kind}{answers}"),
                ));
            }
        } else if self.answers.len() <= MAX_LEGEND {
            let mut answers = Vec::from_iter(0..self.answers.len());
            answers.sort_by(|&a, &b| natord::compare(&self.answers[a], &self.answers[b]));
            legend.extend(
                answers
                    .into_iter()
                    .map(|it| (Some(colours[it]), format!("answer: {}", label(it)))),
            );
        }
        if self
            .cells
            .iter()
            .flatten()
            .any(|&cell| cell == TableCell::Unknown)
        {
            legend.push((Some(UNKNOWN), "beyond the reference".to_owned()));
        }
        legend.extend(self.periods().into_iter().map(|period| (None, period)));
        legend
    }
}

fn write_wrapped(body: &mut Vec<String>, x: usize, y: &mut usize, content: &str) {
    let mut lines: Vec<String> = Vec::new();
    let content = content.replace(" = ", "\u{a0}=\u{a0}");
    for word in content.split_ascii_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LINE_CHARS => {
                line.extend([" ", word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    for line in lines {
        body.push(text(x, *y + CELL - 5, "", &line));
        *y += LINE;
    }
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
