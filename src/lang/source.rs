//! One parsed piece of code, with its comments and its way back to the user's file.

use std::collections::BTreeMap;

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{self as ast, PythonVersion};
use ruff_python_parser::{Mode, ParseOptions, lexer, parse_unchecked};
use ruff_text_size::{Ranged, TextRange};

use super::implied::Implied;
use super::ir::{Location, StmtKind};
use super::unit::Part;
use crate::diagnostic::{Diagnostic, Result, Snippet};
use crate::files::odd_character;

const MAX_BYTES: usize = 1 << 20;
const MAX_LINES: usize = 5000;
/// Of brackets and indentation together.
const MAX_NESTING: usize = 60;
/// Tokens in an expression, not counting the earlier items of its lists. This bounds a tree's depth.
const MAX_CHAIN: usize = 1000;

pub struct Source {
    pub part: Part,
    /// The name that imports it, if it is a module.
    pub module: String,
    pub snippet: Snippet,
    pub body: Vec<ast::Stmt>,
    pub implied: Implied,
    /// By the offset of their `#`.
    comments: BTreeMap<usize, String>,
}

/// One source for each [`Part`]; those that a unit lacks are empty. A module follows those that it imports.
pub struct Sources<'a>(pub Vec<&'a Source>);

impl<'a> Sources<'a> {
    pub fn get(&self, part: Part) -> &'a Source {
        self.0[usize::from(part.file())]
    }

    pub fn modules(&self) -> &[&'a Source] {
        &self.0[Part::FIXED.len()..]
    }

    pub fn module(&self, name: &str) -> Option<&'a Source> {
        self.modules().iter().copied().find(|it| it.module == name)
    }
}

impl Source {
    pub fn parse(part: Part, snippet: &Snippet) -> Result<Self> {
        check_size(snippet)?;
        let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY311);
        let parsed = parse_unchecked(snippet.text(), options);
        let invalid = parsed.errors().first();
        let invalid = invalid.map(|error| (error.error.to_string(), error.location));
        let too_new = parsed.unsupported_syntax_errors().first();
        if let Some((message, range)) = invalid.or(too_new.map(|e| (e.to_string(), e.range))) {
            let (first, rest) = message.split_at(message.ceil_char_boundary(1));
            return Err(Diagnostic::error(first.to_lowercase() + rest)
                .at(snippet.place(range.into()))
                .hint(syntax_hint(&snippet.text()[range])));
        }
        let comments = (parsed.tokens().iter())
            .filter(|token| token.kind() == TokenKind::Comment)
            .map(|token| {
                let text = snippet.text()[token.range()].trim_start_matches('#');
                (token.start().to_usize(), text.trim().to_owned())
            })
            .collect();
        let body: Vec<_> = match parsed.into_syntax() {
            ast::Mod::Module(module) => module.body.into_iter().collect(),
            ast::Mod::Expression(_) => Vec::new(),
        };
        Ok(Self {
            part,
            module: String::new(),
            snippet: snippet.clone(),
            implied: Implied::of(snippet.text(), &body),
            body,
            comments,
        })
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<ast::Stmt>)) {
        change(&mut self.body);
        self.implied = Implied::of(self.snippet.text(), &self.body);
    }

    pub fn location(&self, range: TextRange) -> Location {
        Location {
            file: self.part.file(),
            span: self.snippet.span(self.implied.origin(range).into()),
            is_first_call: false,
        }
    }

    pub fn error(&self, range: TextRange, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.snippet.place(self.implied.origin(range).into()))
    }

    /// The comments and blank lines just above a statement, then the comment that ends its line.
    pub fn remarks(&self, stmt: &impl Ranged) -> Vec<StmtKind> {
        let text = self.snippet.text();
        let start = stmt.start().to_usize();
        if start >= text.len() {
            return Vec::new();
        }
        let line_start = |end: usize| text[..end].rfind('\n').map_or(0, |at| at + 1);
        let comment_in = |range| self.comments.range(range).next();
        let mut top = line_start(start);
        if stmt.range().is_empty() || !text[top..start].trim().is_empty() {
            return Vec::new();
        }
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let trailing = comment_in(start..line_end);
        let mut remarks: Vec<_> = (trailing.iter())
            .map(|(_, comment)| StmtKind::Comment(comment.to_string()))
            .collect();
        while top > 0 {
            let above = line_start(top - 1);
            remarks.push(match comment_in(above..top) {
                Some((&at, comment)) if text[above..at].trim().is_empty() => {
                    StmtKind::Comment(comment.clone())
                }
                None if text[above..top].trim().is_empty() => StmtKind::Blank,
                _ => break,
            });
            top = above;
        }
        remarks.reverse();
        remarks
    }
}

/// Looks at the tokens alone, since even dropping a very deep tree would overflow the stack.
fn check_size(snippet: &Snippet) -> Result<()> {
    let text = snippet.text();
    let refuse = |line: usize, message: String, hint: &str| {
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let place = snippet.place(start..text.ceil_char_boundary(start + 1));
        Err(Diagnostic::error(message).at(place).hint(hint))
    };
    if text.len() > MAX_BYTES {
        let message = format!("the code is longer than {} MiB", MAX_BYTES >> 20);
        return refuse(0, message, "compute large tables in `setup`");
    }
    let mut lexer = lexer::lex(text, Mode::Module);
    let (mut line, mut statements, mut indent) = (0, 0, 0_usize);
    // For each open bracket: the tokens since its last comma, and the keywords that outlast commas.
    let mut chains = vec![(0, 0)];
    loop {
        let token = lexer.next_token();
        let innermost = chains.len() - 1;
        match token {
            TokenKind::EndOfFile => return Ok(()),
            TokenKind::Newline | TokenKind::Semi => {
                statements += 1;
                chains = vec![(0, 0)];
            }
            TokenKind::Indent => indent += 1,
            TokenKind::Dedent => indent = indent.saturating_sub(1),
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => {
                chains[innermost].0 += 1;
                chains.push((0, 0));
            }
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace if innermost > 0 => {
                chains.pop();
            }
            TokenKind::Comma => chains[innermost].0 = 0,
            TokenKind::Lambda | TokenKind::For | TokenKind::Yield => chains[innermost].1 += 10,
            TokenKind::Comment | TokenKind::NonLogicalNewline => {}
            _ => chains[innermost].0 += 1,
        }
        line += usize::from(token.is_any_newline());
        if statements > MAX_LINES {
            let message = format!("the code has more than {MAX_LINES} statements");
            return refuse(line, message, "use loops and functions to shorten it");
        }
        if indent + chains.len() > MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} deep");
            return refuse(line, message, "give its inner parts names of their own");
        }
        if chains.iter().map(|(run, kept)| run + kept).sum::<usize>() > MAX_CHAIN {
            let message = format!("this expression has more than {MAX_CHAIN} tokens");
            return refuse(line, message, "split it into several statements");
        }
    }
}

fn syntax_hint(culprit: &str) -> String {
    match culprit.chars().find_map(odd_character) {
        Some(name) => format!("this is {name}; type it again with plain characters"),
        None => "the code must be valid Python 3.11, with its top level not indented".to_owned(),
    }
}
