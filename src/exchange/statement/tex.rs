//! Turns the TeX of Kattis and Polygon statements into Markdown. What it does not know stays.

use super::markdown::{fenced, push_escaped, tidy};

const MATH_ENVIRONMENTS: [&str; 5] = ["equation", "displaymath", "align", "eqnarray", "gather"];
const CODE_ENVIRONMENTS: [&str; 2] = ["verbatim", "lstlisting"];

/// Commands that stand for a fixed text.
const WORDS: [(&str, &str); 14] = [
    ("ldots", "…"),
    ("dots", "…"),
    ("textbackslash", "\\\\"),
    ("textasciitilde", "\\~"),
    ("textasciicircum", "^"),
    ("textless", "\\<"),
    ("textgreater", ">"),
    ("InputFile", "\n\n## Input\n\n"),
    ("OutputFile", "\n\n## Output\n\n"),
    ("Interaction", "\n\n## Interaction\n\n"),
    ("Scoring", "\n\n## Scoring\n\n"),
    ("Note", "\n\n## Note\n\n"),
    ("Notes", "\n\n## Notes\n\n"),
    ("par", "\n\n"),
];

/// Commands for layout alone, and the place of samples.
const DROPPED: [&str; 14] = [
    "noindent",
    "centering",
    "medskip",
    "bigskip",
    "smallskip",
    "newpage",
    "small",
    "large",
    "Example",
    "Examples",
    "nextsample",
    "remainingsamples",
    "tt",
    "em",
];

pub fn to_markdown(tex: &str) -> String {
    let mut converter = Converter {
        rest: tex,
        markdown: String::new(),
        closers: Vec::new(),
        lists: Vec::new(),
    };
    while let Some(next) = converter.next_char() {
        converter.convert(next);
    }
    tidy(&converter.markdown)
}

/// The title that a legacy Kattis statement gives.
pub fn title(tex: &str) -> Option<String> {
    let plain = tex.lines().find_map(|line| {
        Some(
            line.strip_prefix("%%")?
                .trim_start()
                .strip_prefix("plainproblemname:")?
                .trim(),
        )
    });
    let typeset = || Some(split_group(tex.split_once("\\problemname")?.1)?.0);
    let title = plain.or_else(typeset).filter(|title| !title.is_empty());
    title.map(str::to_owned)
}

struct Converter<'a> {
    rest: &'a str,
    markdown: String,
    /// What each open group ends with.
    closers: Vec<&'static str>,
    /// The marker of each open list.
    lists: Vec<&'static str>,
}

impl<'a> Converter<'a> {
    fn convert(&mut self, next: char) {
        match next {
            '%' => {
                self.until("\n");
            }
            '$' if self.eat("$") => self.math("$$", "$$"),
            '$' => self.math("$", "$"),
            '{' => self.closers.push(""),
            '}' => self.markdown += self.closers.pop().unwrap_or_default(),
            '\\' => self.command(),
            '~' => self.markdown.push(' '),
            '`' if self.eat("`") => self.markdown.push('“'),
            '`' => self.markdown.push('‘'),
            '\'' if self.eat("'") => self.markdown.push('”'),
            '-' if self.eat("--") => self.markdown.push('—'),
            '-' if self.eat("-") => self.markdown.push('–'),
            '\n' => {
                // Markdown would take an indented line for code.
                self.rest = self.rest.trim_start_matches([' ', '\t']);
                self.markdown.push('\n');
            }
            _ => push_escaped(&mut self.markdown, next),
        }
    }

    fn command(&mut self) {
        let length = self.rest.find(|c: char| !c.is_ascii_alphabetic());
        let (name, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.rest = rest
            .strip_prefix('*')
            .filter(|_| !name.is_empty())
            .unwrap_or(rest);
        match name {
            "" => self.symbol(),
            "begin" => self.begin(),
            "end" => {
                if matches!(self.group(), "itemize" | "enumerate") {
                    self.lists.pop();
                }
                self.markdown += "\n\n";
            }
            "item" => {
                self.markdown.truncate(self.markdown.trim_end().len());
                self.markdown += self.lists.last().unwrap_or(&"\n- ");
                self.rest = self.rest.trim_start();
            }
            "section" => self.open("\n\n## ", "\n\n"),
            "subsection" | "subsubsection" => self.open("\n\n### ", "\n\n"),
            "textbf" => self.open("**", "**"),
            "emph" | "textit" => self.open("*", "*"),
            "underline" | "textsc" | "mbox" | "caption" => self.open("", ""),
            "texttt" | "t" | "url" => {
                let code = self.group().replace(['\\', '`'], "");
                self.markdown += &format!("`{code}`");
            }
            "iffalse" => {
                self.until("\\fi");
            }
            "includegraphics" => self.image(),
            "illustration" => {
                self.group();
                self.image();
            }
            "problemname" | "label" | "vspace" | "hspace" => {
                self.group();
            }
            _ => self.other_command(name),
        }
    }

    fn other_command(&mut self, name: &str) {
        if let Some((_, text)) = WORDS.iter().find(|(word, _)| *word == name) {
            self.markdown += text;
        } else if !DROPPED.contains(&name) {
            self.markdown += &format!("\\{name}");
            if self.rest.starts_with('{') {
                self.open("{", "}");
            }
        }
    }

    fn symbol(&mut self) {
        match self.next_char() {
            Some('(') => self.math("$", "\\)"),
            Some('[') => self.math("$$", "\\]"),
            Some('\\') => self.markdown.push('\n'),
            Some(',' | ';' | '\n') => self.markdown.push(' '),
            Some(symbol) => push_escaped(&mut self.markdown, symbol),
            None => {}
        }
    }

    fn begin(&mut self) {
        let name = self.group();
        let end = format!("\\end{{{name}}}");
        let opening = match name.trim_end_matches('*') {
            "itemize" | "enumerate" => {
                self.lists
                    .push(if name == "itemize" { "\n- " } else { "\n1. " });
                String::new()
            }
            "Input" | "Output" | "Interaction" => format!("## {name}"),
            "center" | "figure" | "quote" | "problem" => {
                self.skip_options();
                while self.rest.starts_with('{') {
                    self.group();
                }
                String::new()
            }
            "example" | "comment" => {
                self.until(&end);
                String::new()
            }
            math if MATH_ENVIRONMENTS.contains(&math) => {
                format!("$$\\begin{{aligned}}{}\\end{{aligned}}$$", self.until(&end))
            }
            code if CODE_ENVIRONMENTS.contains(&code) => fenced("", self.until(&end)),
            _ => fenced(
                "latex",
                &format!("\\begin{{{name}}}{}{end}", self.until(&end)),
            ),
        };
        self.markdown += &format!("\n\n{opening}\n\n");
    }

    fn image(&mut self) {
        self.skip_options();
        let file = self.group();
        self.markdown += &format!("\n\n![]({file})\n\n");
    }

    fn math(&mut self, mark: &str, end: &str) {
        let formula = self.until(end).trim();
        let formula = Vec::from_iter(formula.split_whitespace()).join(" ");
        self.markdown += &format!("{mark}{formula}{mark}");
    }

    fn open(&mut self, opener: &str, closer: &'static str) {
        if self.eat("{") {
            self.markdown += opener;
            self.closers.push(closer);
        }
    }

    /// The text of the group that comes next, as it is.
    fn group(&mut self) -> &'a str {
        let (group, rest) = split_group(self.rest).unwrap_or(("", self.rest));
        self.rest = rest;
        group
    }

    fn skip_options(&mut self) {
        if self.eat("[") {
            self.until("]");
        }
    }

    /// The text up to an `end` that is not escaped, which is then skipped.
    fn until(&mut self, end: &str) -> &'a str {
        let is_plain = |&(at, _): &(usize, &str)| end != "$" || !self.rest[..at].ends_with('\\');
        let found = self.rest.match_indices(end).find(is_plain);
        let (text, rest) = self
            .rest
            .split_at(found.map_or(self.rest.len(), |(at, _)| at));
        self.rest = rest.strip_prefix(end).unwrap_or(rest);
        text
    }

    fn eat(&mut self, text: &str) -> bool {
        let rest = self.rest.strip_prefix(text);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn next_char(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }
}

/// What is in the braces that `text` starts with, and what follows. An unclosed group runs to the end.
fn split_group(text: &str) -> Option<(&str, &str)> {
    let inner = text.trim_start_matches(' ').strip_prefix('{')?;
    let (mut depth, mut is_escaped) = (0, false);
    for (at, next) in inner.char_indices() {
        match next {
            _ if is_escaped => {}
            '{' => depth += 1,
            '}' if depth == 0 => return Some((&inner[..at], &inner[at + 1..])),
            '}' => depth -= 1,
            _ => {}
        }
        is_escaped = !is_escaped && next == '\\';
    }
    Some((inner, ""))
}
