//! Prints a document as TeX that both problemtools and BAPCtools can set.

use unicode_width::UnicodeWidthStr;

use super::document::{Block, HARD_SPACE, Mark, Piece, Span, runs};
use super::formula;

/// TeX gives up on lists that nest deeper.
const MAX_LIST_DEPTH: usize = 4;
/// About the characters that fit on a line; the columns of a wider table are wrapped.
const LINE_WIDTH: usize = 80;

/// Signs that pdfLaTeX takes only as commands in a formula.
const SIGNS: [(char, &str); 16] = [
    ('≤', "\\le"),
    ('≥', "\\ge"),
    ('≠', "\\ne"),
    ('≈', "\\approx"),
    ('≡', "\\equiv"),
    ('−', "-"),
    ('·', "\\cdot"),
    ('⋅', "\\cdot"),
    ('×', "\\times"),
    ('∈', "\\in"),
    ('∞', "\\infty"),
    ('∑', "\\sum"),
    ('⊕', "\\oplus"),
    ('π', "\\pi"),
    ('⋯', "\\cdots"),
    ('⋮', "\\vdots"),
];

/// `has_image` says whether a link leads to a file that goes with the statement.
pub fn print(blocks: &[Block], has_image: &dyn Fn(&str) -> bool) -> String {
    let tex = Printer { has_image }.blocks(blocks, 0);
    // BAPCtools does not load the package that strikes text out.
    match tex.contains("\\sout{") {
        true => format!("\\providecommand{{\\sout}}[1]{{[#1]}}\n\n{tex}\n"),
        false => tex + "\n",
    }
}

pub fn escape_tex(text: &str) -> String {
    let mut tex = String::new();
    for next in text.chars() {
        match next {
            '\\' => tex += "\\textbackslash{}",
            '~' => tex += "\\textasciitilde{}",
            '^' => tex += "\\textasciicircum{}",
            '`' => tex += "\\textasciigrave{}",
            '<' => tex += "\\textless{}",
            '>' => tex += "\\textgreater{}",
            '|' => tex += "\\textbar{}",
            '{' | '}' | '$' | '&' | '#' | '_' | '%' => tex.extend(['\\', next]),
            '[' | ']' => tex.extend(['{', next, '}']),
            // Two of these would join into a dash or a quotation mark.
            '-' | '\'' | ',' if tex.ends_with(next) => tex.extend(['{', '}', next]),
            HARD_SPACE => tex.push('~'),
            _ if next.is_control() => tex.push(' '),
            _ => match sign(next) {
                Some(command) => tex.extend(["\\ensuremath{", command, "}"]),
                None => tex.push(next),
            },
        }
    }
    tex
}

fn sign(next: char) -> Option<&'static str> {
    Some(SIGNS.iter().find(|(sign, _)| *sign == next)?.1)
}

fn escape_link(link: &str) -> String {
    let plain = |next: char| match next {
        '%' | '#' | '&' => format!("\\{next}"),
        '\\' | '{' | '}' | '^' | '$' | ' ' => format!("\\%{:02X}", u32::from(next)),
        _ => next.to_string(),
    };
    link.chars().map(plain).collect()
}

fn formula(tex: &str) -> String {
    let plain =
        |next: char| sign(next).map_or(next.to_string(), |it| format!("\\ensuremath{{{it}}}"));
    formula::for_latex(tex).chars().map(plain).collect()
}

struct Printer<'a> {
    has_image: &'a dyn Fn(&str) -> bool,
}

impl Printer<'_> {
    fn blocks(&self, blocks: &[Block], lists: usize) -> String {
        Vec::from_iter(blocks.iter().map(|it| self.block(it, lists))).join("\n\n")
    }

    fn block(&self, block: &Block, lists: usize) -> String {
        let environment = |name, body: &str| format!("\\begin{{{name}}}\n{body}\n\\end{{{name}}}");
        match block {
            Block::Paragraph(spans) => match &spans[..] {
                [
                    Span {
                        piece: Piece::Picture { link, .. },
                        ..
                    },
                ] if (self.has_image)(link) => {
                    let size = "width=0.6\\textwidth,height=0.35\\textheight,keepaspectratio";
                    environment("center", &format!("\\includegraphics[{size}]{{{link}}}"))
                }
                _ => self.inline(spans, 0),
            },
            Block::Heading(..=2, spans) => format!("\\section*{{{}}}", self.inline(spans, 0)),
            Block::Heading(_, spans) => format!("\\subsection*{{{}}}", self.inline(spans, 0)),
            Block::Formula(tex) => format!("\\[{}\\]", formula(tex)),
            Block::Listing { code, .. } | Block::Markdown(code) => {
                let code = code.replace("\\end{verbatim}", "\\end {verbatim}");
                environment("verbatim", code.trim_matches('\n'))
            }
            Block::List(_, items) if lists == MAX_LIST_DEPTH => self.blocks(&items.concat(), lists),
            Block::Quote(blocks) if lists == MAX_LIST_DEPTH => self.blocks(blocks, lists),
            Block::List(first, items) => {
                let items = items.iter().zip(0..).map(|(item, index)| {
                    let label = first.filter(|&first| first != 1);
                    let label =
                        label.map_or(String::new(), |first| format!("[{}.]", first + index));
                    format!("\\item{label} {}", self.blocks(item, lists + 1))
                });
                let name = if first.is_some() {
                    "enumerate"
                } else {
                    "itemize"
                };
                environment(name, &Vec::from_iter(items).join("\n"))
            }
            Block::Quote(blocks) => environment("quote", &self.blocks(blocks, lists + 1)),
            Block::Table(rows) => environment("center", &self.table(rows)),
            Block::Rule => "\\noindent\\hrulefill".to_owned(),
            Block::Lost(_) => String::new(),
        }
    }

    fn table(&self, rows: &[Vec<Vec<Span>>]) -> String {
        let mut widths = vec![3; rows.iter().map(Vec::len).max().unwrap_or(0)];
        let (mut body, mut has_breaks) = (String::new(), false);
        for row in rows {
            for (index, cell) in row.iter().enumerate() {
                let lines = cell.split(|span| matches!(span.piece, Piece::Break));
                has_breaks |= lines.clone().count() > 1;
                widths[index] = lines.map(width).fold(widths[index], usize::max);
            }
            let cells =
                (0..widths.len()).map(|at| self.inline(row.get(at).map_or(&[], |it| it), 0));
            let cells = Vec::from_iter(cells).join(" & ");
            body += &format!("{cells} \\\\ \\hline\n");
        }
        let columns: String = if has_breaks || widths.iter().sum::<usize>() > LINE_WIDTH {
            // Short columns keep their width, and long ones share the rest.
            let shares = Vec::from_iter(widths.iter().map(|it| (*it).min(LINE_WIDTH / 2) + 2));
            let total = shares.iter().sum::<usize>().max(LINE_WIDTH) as f64;
            let room = (0.98 - 0.03 * widths.len() as f64).max(0.4);
            let column = |&share| format!("p{{{:.2}\\textwidth}}|", room * share as f64 / total);
            shares.iter().map(column).collect()
        } else {
            "l|".repeat(widths.len())
        };
        format!("\\begin{{tabular}}{{|{columns}}}\n\\hline\n{body}\\end{{tabular}}")
    }

    fn inline(&self, spans: &[Span], depth: usize) -> String {
        let print = |(mark, run): (Option<&Mark>, &[Span])| {
            let command = match mark {
                None => return run.iter().map(|span| self.piece(&span.piece)).collect(),
                Some(Mark::Link(link)) => &format!("href{{{}}}", escape_link(link)),
                Some(Mark::Bold) => "textbf",
                Some(Mark::Italic) => "emph",
                Some(Mark::Struck) => "sout",
                Some(Mark::Underlined) => "underline",
                Some(Mark::Raised) => "textsuperscript",
                Some(Mark::Lowered) => "textsubscript",
                Some(Mark::Code) => "texttt",
            };
            format!("\\{command}{{{}}}", self.inline(run, depth + 1))
        };
        runs(spans, depth).map(print).collect()
    }

    fn piece(&self, piece: &Piece) -> String {
        match piece {
            Piece::Text(text) => escape_tex(text),
            Piece::Code(code) => format!("\\texttt{{{}}}", escape_tex(code)),
            Piece::Formula(tex) => format!("${}$", formula(tex)),
            Piece::Picture { link, .. } if (self.has_image)(link) => {
                format!("\\includegraphics[width=0.25\\textwidth]{{{link}}}")
            }
            Piece::Picture { link, description } if link.contains("://") => {
                let text = if description.is_empty() {
                    link
                } else {
                    description
                };
                format!("\\href{{{}}}{{{}}}", escape_link(link), escape_tex(text))
            }
            Piece::Picture { description, .. } => escape_tex(description),
            Piece::Break => "\\newline\n".to_owned(),
        }
    }
}

fn width(line: &[Span]) -> usize {
    let of_span = |span: &Span| match &span.piece {
        Piece::Text(text) | Piece::Code(text) => text.width(),
        Piece::Formula(tex) => tex.len() * 2 / 3,
        Piece::Picture { .. } | Piece::Break => LINE_WIDTH / 4,
    };
    line.iter().map(of_span).sum()
}
