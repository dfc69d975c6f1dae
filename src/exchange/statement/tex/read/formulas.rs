//! Rewrites a LaTeX formula into the part of TeX that web pages can show.

use super::{Reader, unquoted};
use crate::exchange::statement::document::MAX_DEPTH;
use crate::exchange::statement::formula::on_one_line;
use crate::exchange::statement::tokens::{self, Tokens, argument, joined, word};

impl Reader {
    pub(super) fn formula(&mut self, tokens: Tokens, is_displayed: bool) {
        let tex = self.for_the_web(tokens, 0);
        self.flow.formula(on_one_line(&tex), is_displayed);
    }

    /// A formula without what only LaTeX knows.
    fn for_the_web(&mut self, mut rest: Tokens, depth: usize) -> String {
        let (mut parts, rest) = (Vec::new(), &mut rest);
        while let Some(&token) = rest.split_off_first() {
            let (name, literal) = tokens::command(token).unwrap_or_default();
            parts.push(match name {
                _ if depth > MAX_DEPTH => token.to_owned(),
                "nonumber" | "notag" | "ensuremath" | "num" | "numprint" | "allowbreak"
                | "xspace" | "-" | "/" | "@" => continue,
                "label" => {
                    let number = self.count("Equation");
                    self.labels.insert(word(rest), self.latest.clone());
                    format!("\\qquad({number})")
                }
                "ref" | "eqref" => self.reference(name, rest),
                "bm" => "\\boldsymbol".to_owned(),
                "verb" if literal.len() > 2 => {
                    let code = unquoted(literal).chars();
                    let escaped = |it: char| {
                        if "#$%&_{}".contains(it) {
                            format!("\\{it}")
                        } else {
                            it.to_string()
                        }
                    };
                    format!("\\texttt{{{}}}", String::from_iter(code.map(escaped)))
                }
                "text" | "mbox" | "hbox" | "textnormal" | "textsc" | "textup" => {
                    self.words("text", rest, depth)
                }
                "emph" => self.words("textit", rest, depth),
                "t" => self.words("texttt", rest, depth),
                "textrm" | "textit" | "textbf" | "texttt" | "textsf" => {
                    self.words(name, rest, depth)
                }
                _ => token.to_owned(),
            });
        }
        joined(&Vec::from_iter(parts.iter().map(String::as_str)))
    }

    /// Text in a formula. A formula in that text again is lifted out of it.
    fn words(&mut self, command: &str, rest: &mut Tokens, depth: usize) -> String {
        let parts = tokens::split(argument(rest), &["$", "\\(", "\\)"]);
        let parts = parts
            .into_iter()
            .enumerate()
            .filter(|(_, part)| !part.is_empty());
        let parts = Vec::from_iter(parts.map(|(index, part)| match index % 2 {
            0 => format!("\\{command}{{{}}}", joined(part)),
            _ => format!("{{{}}}", self.for_the_web(part, depth + 1)),
        }));
        match &parts[..] {
            [only] => only.clone(),
            _ => format!("{{{}}}", parts.concat()),
        }
    }
}
