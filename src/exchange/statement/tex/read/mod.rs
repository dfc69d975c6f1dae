//! Builds a document from TeX whose macros have been expanded.

mod formulas;

use std::collections::HashMap;
use std::mem::{replace, take};

use unicode_normalization::UnicodeNormalization;

use super::words;
use crate::exchange::statement::document::{Block, Cell, Flow, HARD_SPACE, MAX_DEPTH, Mark, Piece};
use crate::exchange::statement::tokens::{
    self, Tokens, argument, eat, joined, option, skip_blanks, until, word,
};

pub fn document(tokens: Tokens) -> Vec<Block> {
    // As TeX does, it takes a first pass to learn the numbers that `\ref` gives.
    let mut first = Reader::default();
    first.group(tokens);
    let mut second = Reader {
        labels: first.labels,
        ..Reader::default()
    };
    second.group(tokens);
    second.flow.finish()
}

#[derive(Default)]
struct Reader {
    flow: Flow,
    depth: usize,
    /// The kind and the number of what each label marks.
    labels: HashMap<String, (&'static str, String)>,
    /// What a label would mark now.
    latest: (&'static str, String),
    counts: HashMap<&'static str, usize>,
    /// `Figure` or `Table` inside one; nothing in a part of one, whose caption has no number.
    float: &'static str,
    /// The columns and rows of the cell that is being read.
    cell: (usize, usize),
}

impl Reader {
    fn group(&mut self, mut rest: Tokens) {
        if self.depth > MAX_DEPTH {
            self.flow.lose("TeX that is nested too deeply");
            return self.flow.text(&joined(rest));
        }
        let marks = self.flow.marks.len();
        self.depth += 1;
        while let Some(&token) = rest.split_off_first() {
            match tokens::command(token) {
                Some((name, "")) => self.command(name, &mut rest),
                Some((name, literal)) => self.literal(name, literal, &mut rest),
                None => self.character(token, &mut rest),
            }
        }
        self.depth -= 1;
        self.flow.marks.truncate(marks);
    }

    fn blocks(&mut self, read: impl FnOnce(&mut Self)) -> Vec<Block> {
        let inner = self.flow.inner();
        let outer = replace(&mut self.flow, inner);
        read(self);
        replace(&mut self.flow, outer).finish()
    }

    fn marked(&mut self, mark: Mark, read: impl FnOnce(&mut Self)) {
        let marks = self.flow.marks.len();
        self.flow.mark(mark);
        read(self);
        self.flow.marks.truncate(marks);
    }

    fn character(&mut self, token: &str, rest: &mut Tokens) {
        let text = match token {
            "{" => return self.group(until(rest, "}")),
            "$" if eat(rest, "$") => {
                self.formula(until(rest, "$"), true);
                eat(rest, "$");
                return;
            }
            "$" => return self.formula(until(rest, "$"), false),
            _ if tokens::is_paragraph(token) => return self.flow.end_paragraph(),
            "}" => "",
            "~" => "\u{a0}",
            _ if self.flow.is_code() => token,
            "`" if eat(rest, "`") => "“",
            "`" => "‘",
            "'" if eat(rest, "'") => "”",
            "<" if eat(rest, "<") => "«",
            ">" if eat(rest, ">") => "»",
            "-" if eat(rest, "-") => ["–", "—"][usize::from(eat(rest, "-"))],
            // Russian babel's dash.
            "\"" if rest.starts_with(&["-"; 3]) => "",
            _ => token,
        };
        self.flow.text(text);
    }

    /// A command with the text that it took as it stands.
    fn literal(&mut self, name: &str, literal: &str, rest: &mut Tokens) {
        let inner = unquoted(literal);
        match name {
            "begin" => self.listing(literal),
            "url" | "href" => self.link(name, inner, rest),
            _ => {
                let code = inner.replace(' ', "\u{a0}");
                self.marked(Mark::Code, |it| it.flow.text(&code));
            }
        }
    }

    fn link(&mut self, command: &str, link: &str, rest: &mut Tokens) {
        let link = link.replace('\\', "");
        self.marked(Mark::Link(link.trim().into()), |it| match command {
            "url" => it.flow.text(&link),
            _ => it.group(argument(rest)),
        });
    }

    /// `text` is `{name}…\end{name}`.
    fn listing(&mut self, text: &str) {
        let (name, body) = text[1..].split_once('}').unwrap_or_default();
        let body = body
            .strip_suffix(&format!("\\end{{{name}}}"))
            .unwrap_or(body);
        let (first, later) = body.split_once('\n').unwrap_or((body, ""));
        let has_options = !name.starts_with("verbatim") && first.starts_with(['[', '{']);
        let (options, code) = if has_options {
            (first, later)
        } else {
            ("", body)
        };
        let language = options
            .split_once("language=")
            .or(options.rsplit_once('{').filter(|_| name == "minted"));
        let language = language.and_then(|(_, it)| it.split([',', ']', '}']).next());
        let language = language.filter(|it| it.chars().all(|it| it.is_alphanumeric() || it == '+'));
        // Polygon's examples are the samples.
        if !matches!(name, "comment" | "example") {
            self.flow.block(Block::Listing {
                language: language.unwrap_or_default().to_lowercase(),
                code: code.trim_end().to_owned(),
            });
        }
    }

    fn command(&mut self, name: &str, rest: &mut Tokens) {
        let is_word = name.starts_with(|it: char| it.is_ascii_alphabetic());
        if let Some(text) = words::text(name) {
            // Authors forget that TeX drops the blank after a name, which is plain to see after dots.
            if is_word && text != "…" {
                skip_blanks(rest);
            }
            self.flow.text(text);
        } else if let Some(mark) = words::mark(name) {
            self.marked(mark, |it| it.group(argument(rest)));
        } else if let Some(mark) = words::declaration(name) {
            // `\tt{x}` is meant as `\texttt{x}`, and Polygon takes it so.
            if rest.first() == Some(&"{") && rest.get(1) != Some(&"}") {
                return self.marked(mark, |it| it.group(argument(rest)));
            }
            skip_blanks(rest);
            self.flow.mark(mark);
        } else if let Some(accent) = words::accent(name) {
            skip_blanks(rest);
            let is_named = rest.first().is_some_and(|it| it.starts_with('\\'));
            let letters = word(rest).replace('\\', "");
            if is_named {
                skip_blanks(rest);
            }
            let mut letters = letters.chars();
            match letters.next() {
                Some(first) => self.flow.text(&String::from_iter(
                    [first, accent].into_iter().nfc().chain(letters),
                )),
                None => self.flow.text(name),
            }
        } else if let Some(title) = words::heading(name) {
            self.heading(2, &[title]);
        } else if let Some(arguments) = words::layout(name) {
            if arguments > 0
                || name.ends_with("box")
                || name.ends_with("break")
                || name == "makecell"
            {
                skip_arguments(rest, arguments);
            }
        } else {
            self.structure(name, rest);
        }
    }

    fn structure(&mut self, name: &str, rest: &mut Tokens) {
        match name {
            "(" => self.formula(until(rest, "\\)"), false),
            "[" => self.formula(until(rest, "\\]"), true),
            "ensuremath" => self.formula(argument(rest), false),
            "\\" => {
                skip_row_options(rest);
                self.flow.line_break();
            }
            "newline" | "linebreak" => self.flow.line_break(),
            "par" => self.flow.end_paragraph(),
            "hrule" | "hrulefill" => self.flow.block(Block::Rule),
            "hspace" => {
                skip_arguments(rest, 1);
                self.flow.text(" ");
            }
            "vskip" | "hskip" | "kern" | "itemsep" | "parskip" | "parindent" | "tabcolsep" => {
                skip_length(rest)
            }
            "cmidrule" => {
                if eat(rest, "(") {
                    until(rest, ")");
                }
                skip_arguments(rest, 1);
            }
            "problemname" | "end" => _ = argument(rest),
            "begin" => {
                let (name, body) = (word(rest), until(rest, "\\end"));
                argument(rest);
                self.environment(&name, body);
            }
            "section" | "subsection" | "subsubsection" => {
                skip_arguments(rest, 0);
                self.heading(2 + name.matches("sub").count(), argument(rest));
            }
            "paragraph" | "subparagraph" => {
                skip_arguments(rest, 0);
                self.flow.end_paragraph();
                self.marked(Mark::Bold, |it| it.group(argument(rest)));
                self.flow.text(" ");
            }
            "url" | "href" => self.link(name, &word(rest), rest),
            "footnote" => self.between(" (", argument(rest), ")"),
            "enquote" | "say" => self.between("“", argument(rest), "”"),
            "epigraph" => {
                let blocks = self.blocks(|it| (0..2).for_each(|_| it.paragraphs(argument(rest))));
                self.flow.block(Block::Quote(blocks));
            }
            "char" | "symbol" => self.numbered_character(name, rest),
            "includegraphics" => {
                eat(rest, "*");
                let size = option(rest).map(joined).unwrap_or_default();
                // One that is sized by the font is a sign in a sentence.
                let is_sign = size
                    .split(',')
                    .any(|it| it.trim_end().ends_with("em") || it.trim_end().ends_with("ex"));
                if !is_sign {
                    self.flow.end_paragraph();
                }
                self.picture(rest);
                if !is_sign {
                    self.flow.end_paragraph();
                }
            }
            "illustration" => {
                skip_arguments(rest, 1);
                self.flow.end_paragraph();
                self.picture(rest);
                self.marked(Mark::Italic, |it| it.paragraphs(argument(rest)));
            }
            "caption" | "captionof" | "subcaption" => self.caption(name, rest),
            "subfigure" | "subfloat" => {
                let caption = option(rest).unwrap_or_default();
                self.paragraphs(argument(rest));
                self.paragraphs(caption);
            }
            "label" => _ = self.labels.insert(word(rest), self.latest.clone()),
            "ref" | "eqref" | "cref" | "Cref" | "autoref" => {
                let text = self.reference(name, rest);
                self.flow.text(&text);
            }
            "multicolumn" => {
                self.cell.0 = word(rest).parse().unwrap_or(1);
                argument(rest);
            }
            "multirow" => {
                option(rest);
                self.cell.1 = word(rest).parse().unwrap_or(1);
                argument(rest);
            }
            _ => {
                self.flow.lose(format!("the TeX command \\{name}"));
                self.flow.text(&format!("\\{name}"));
                while rest.first() == Some(&"{") {
                    self.between("{", argument(rest), "}");
                }
            }
        }
    }

    fn environment(&mut self, name: &str, mut body: Tokens) {
        let body = &mut body;
        match name.trim_end_matches('*') {
            "itemize" | "description" | "compactitem" => self.list(false, body),
            "enumerate" | "compactenum" => self.list(true, body),
            "Input" | "Output" | "Interaction" => {
                self.heading(2, &[name]);
                self.paragraphs(body);
            }
            "quote" | "quotation" | "verse" | "displayquote" => {
                let blocks = self.blocks(|it| it.group(body));
                self.flow.block(Block::Quote(blocks));
            }
            "tabular" | "longtable" | "tabularx" | "tabulary" => {
                skip_arguments(body, 1 + usize::from(name.ends_with(['*', 'x', 'y'])));
                self.table(body);
            }
            "math" => self.formula(body, false),
            "equation" | "displaymath" => self.formula(body, true),
            rows @ ("align" | "flalign" | "alignat" | "eqnarray" | "gather" | "multline") => {
                let (opening, closing) = match rows {
                    "alignat" => ("\\begin{alignedat}", "\\end{alignedat}"),
                    "eqnarray" => ("\\begin{array}{rcl}", "\\end{array}"),
                    "gather" | "multline" => ("\\begin{gathered}", "\\end{gathered}"),
                    _ => ("\\begin{aligned}", "\\end{aligned}"),
                };
                self.formula(&[&[opening], *body, &[closing]].concat(), true);
            }
            "alltt" => self.flow.block(Block::Listing {
                language: String::new(),
                code: body.concat().trim_end().to_owned(),
            }),
            plain if words::is_drawing(plain) => {
                self.flow.lose(format!(
                    "the TeX environment {name}, which is kept as its source"
                ));
                self.flow.block(Block::Listing {
                    language: "latex".to_owned(),
                    code: format!("\\begin{{{name}}}{}\\end{{{name}}}", joined(body)),
                });
            }
            plain => {
                match words::frame(plain) {
                    Some(arguments) => skip_arguments(body, arguments),
                    None => self.flow.lose(format!(
                        "the TeX environment {name}, of which only the text is kept"
                    )),
                }
                let float = match plain {
                    "figure" | "wrapfigure" => "Figure",
                    "table" | "wraptable" => "Table",
                    "subfigure" | "subtable" => "",
                    _ => self.float,
                };
                let outer = replace(&mut self.float, float);
                self.paragraphs(body);
                self.float = outer;
            }
        }
    }

    fn paragraphs(&mut self, tokens: Tokens) {
        self.flow.end_paragraph();
        self.group(tokens);
        self.flow.end_paragraph();
    }

    fn between(&mut self, opening: &str, tokens: Tokens, closing: &str) {
        self.flow.text(opening);
        self.group(tokens);
        self.flow.text(closing);
    }

    fn heading(&mut self, level: usize, title: Tokens) {
        self.latest = ("Section", format!("“{}”", joined(title)));
        let title = self.blocks(|it| it.group(title));
        self.flow.heading(level, title);
    }

    fn list(&mut self, is_numbered: bool, body: &mut Tokens) {
        let options = option(body).map(joined).unwrap_or_default();
        let parts = tokens::split(body, &["\\item"]);
        let number = |text: &str| {
            text.trim()
                .trim_end_matches('.')
                .parse::<u32>()
                .ok()
                .map(u64::from)
        };
        let before = joined(parts[0]);
        let set = before
            .split_once("\\setcounter{enumi}{")
            .and_then(|(_, it)| Some(number(it.split('}').next()?)? + 1));
        let start = options
            .split_once("start=")
            .and_then(|(_, it)| number(it.split(',').next()?));
        let labelled = parts
            .get(1)
            .and_then(|it| number(&joined(option(&mut &**it)?)));
        let first = set.or(start).or(labelled).unwrap_or(1);
        self.paragraphs(parts[0]);
        let items = parts[1..].iter().zip(first..).map(|(&(mut item), index)| {
            self.latest = ("Item", index.to_string());
            let label =
                option(&mut item).filter(|it| !is_numbered || number(&joined(it)) != Some(index));
            self.blocks(|it| {
                it.marked(Mark::Bold, |it| {
                    it.between("", label.unwrap_or_default(), " ")
                });
                it.group(item);
            })
        });
        let items = items.collect();
        self.flow
            .block(Block::List(is_numbered.then_some(first), items));
    }

    fn table(&mut self, body: Tokens) {
        let (mut rows, outer) = (Vec::new(), take(&mut self.cell));
        for mut row in tokens::split(body, &["\\\\", "\\tabularnewline"]) {
            skip_row_options(&mut row);
            let cells = Vec::from_iter(tokens::split(row, &["&"]).into_iter().map(|cell| {
                let blocks = self.blocks(|it| it.group(cell));
                let (columns, rows) = take(&mut self.cell);
                Cell {
                    blocks,
                    columns,
                    rows,
                }
            }));
            if cells.len() > 1 || !cells[0].blocks.is_empty() {
                rows.push(cells);
            }
        }
        self.cell = outer;
        self.flow.table(rows, true);
    }

    fn picture(&mut self, rest: &mut Tokens) {
        self.flow.push(Piece::Picture {
            link: word(rest).replace(['{', '}', '"', '\\'], ""),
            description: String::new(),
        });
    }

    fn caption(&mut self, command: &str, rest: &mut Tokens) {
        let is_numbered = !eat(rest, "*");
        let kind = match command {
            "captionof" if word(rest) == "table" => "Table",
            "captionof" => "Figure",
            "caption" => self.float,
            _ => "",
        };
        option(rest);
        self.flow.end_paragraph();
        if is_numbered && !kind.is_empty() {
            let number = self.count(kind);
            self.flow.text(&format!("{kind} {number}: "));
        } else {
            let outer = self.counts.get("Figure").map_or(1, |count| count + 1);
            self.latest = ("Figure", outer.to_string());
        }
        self.group(argument(rest));
        self.flow.end_paragraph();
    }

    fn count(&mut self, kind: &'static str) -> usize {
        let count = self.counts.entry(kind).or_default();
        *count += 1;
        self.latest = (kind, count.to_string());
        *count
    }

    fn reference(&mut self, command: &str, rest: &mut Tokens) -> String {
        let label = word(rest);
        match (
            command,
            self.labels.get(&label).filter(|it| !it.1.is_empty()),
        ) {
            ("ref", Some((_, number))) => number.clone(),
            ("eqref", Some((_, number))) => format!("({number})"),
            (_, Some((kind, number))) => format!("{kind}{HARD_SPACE}{number}"),
            (_, None) => {
                self.flow.lose(format!("the reference to {label}"));
                "??".to_owned()
            }
        }
    }

    /// `\char92`, ``\char`\_`` or `\symbol{92}`.
    fn numbered_character(&mut self, command: &str, rest: &mut Tokens) {
        if command == "symbol" {
            return self.numbered_character("char", &mut argument(rest));
        }
        skip_blanks(rest);
        let character = if eat(rest, "`") {
            word(rest).chars().next_back()
        } else {
            let radix = if eat(rest, "\"") {
                16
            } else if eat(rest, "'") {
                8
            } else {
                10
            };
            let is_digit = |it: &&&str| {
                it.chars()
                    .all(|it| it.is_digit(radix) && !it.is_lowercase())
            };
            let digits = rest.split_off(..rest.iter().take_while(is_digit).count());
            let code = u32::from_str_radix(&digits.unwrap_or_default().concat(), radix);
            skip_blanks(rest);
            code.ok().and_then(char::from_u32)
        };
        match character.filter(|it| !it.is_control()) {
            Some(character) => self.flow.text(&character.to_string()),
            None => self.flow.lose("a character given by its place in a font"),
        }
    }
}

/// Skips a star, this many arguments, and the optional ones before them.
fn skip_arguments(rest: &mut Tokens, count: usize) {
    eat(rest, "*");
    for _ in 0..count {
        while option(rest).is_some() {}
        argument(rest);
    }
    while count == 0 && option(rest).is_some() {}
}

/// Without the marks around it, as in `\verb|…|`.
fn unquoted(literal: &str) -> &str {
    let mut inner = literal.strip_prefix('*').unwrap_or(literal).chars();
    inner.next();
    inner.next_back();
    inner.as_str()
}

/// What may follow `\\`, as in `\\*[2pt]`.
fn skip_row_options(rest: &mut Tokens) {
    if rest.starts_with(&["*", "["]) {
        eat(rest, "*");
    }
    if rest.first() == Some(&"[") {
        option(rest);
    }
}

/// As in `\vskip -1.5em`.
fn skip_length(rest: &mut Tokens) {
    let is_number = |it: &&&str| {
        it.chars()
            .all(|it| it.is_ascii_digit() || " =+-.".contains(it))
    };
    let number = rest.iter().take_while(is_number).count();
    let is_register = rest.get(number).is_some_and(|it| it.starts_with('\\'));
    *rest = rest
        .get(number + if is_register { 1 } else { 2 }..)
        .unwrap_or_default();
}
