//! Expands the commands and environments that a statement defines for itself.

use std::collections::HashMap;

use super::super::document::MAX_DEPTH;
use super::super::tokens::{self, Token, Tokens, argument, eat, option, skip_blanks, word};
use super::words;

/// After this many tokens have come from macros, the rest stay as they are, and are listed.
const MAX_EXPANDED_TOKENS: usize = 1 << 20;

#[derive(Clone, Default)]
struct Macro<'a> {
    arguments: usize,
    /// That of the first argument, which is then optional.
    default: Option<Vec<Token<'a>>>,
    body: Vec<Token<'a>>,
}

#[derive(Default)]
struct Expander<'a> {
    /// An environment is `\begin NAME` and `\end NAME`.
    macros: HashMap<String, Macro<'a>>,
    expanded: usize,
    output: Vec<Token<'a>>,
}

pub fn expand<'a>(tokens: Tokens<'_, 'a>) -> Vec<Token<'a>> {
    let mut expander = Expander::default();
    expander.expand(tokens, 0);
    expander.output
}

impl<'a> Expander<'a> {
    fn expand(&mut self, mut rest: Tokens<'_, 'a>, depth: usize) {
        let rest = &mut rest;
        while let Some(&token) = rest.split_off_first() {
            match token {
                _ if depth > MAX_DEPTH || !token.starts_with('\\') => self.output.push(token),
                "\\newcommand" | "\\renewcommand" | "\\providecommand" => {
                    eat(rest, "*");
                    let (name, definition) = (word(rest), definition(rest));
                    let is_known = self.macros.contains_key(&name)
                        || words::mark(name.trim_start_matches('\\')).is_some();
                    if token != "\\providecommand" || !is_known {
                        self.macros.insert(name, definition);
                    }
                }
                "\\newenvironment" | "\\renewenvironment" => {
                    let name = word(rest);
                    self.macros
                        .insert(format!("\\begin {name}"), definition(rest));
                    self.define(format!("\\end {name}"), 0, argument(rest).to_vec());
                }
                "\\def" | "\\gdef" | "\\edef" => {
                    let name = word(rest);
                    let length = rest.iter().take_while(|it| **it != "{").count();
                    let parameters = rest.split_off(..length).unwrap_or_default();
                    let count = parameters.iter().filter(|it| **it == "#").count();
                    self.define(name, count.min(9), argument(rest).to_vec());
                }
                "\\let" => {
                    let name = word(rest);
                    skip_blanks(rest);
                    eat(rest, "=");
                    self.define(name, 0, argument(rest).to_vec());
                }
                "\\DeclareMathOperator" => {
                    eat(rest, "*");
                    let (name, text) = (word(rest), argument(rest));
                    self.define(name, 0, [&["\\operatorname", "{"], text, &["}"]].concat());
                }
                // The printed statement is the one that is read, and not plasTeX's page.
                "\\iftrue" => self.expand(branches(rest).0, depth + 1),
                "\\iffalse" | "\\ifplastex" => self.expand(branches(rest).1, depth + 1),
                _ => self.call(token, rest, depth),
            }
        }
    }

    fn define(&mut self, name: String, arguments: usize, body: Vec<Token<'a>>) {
        let default = None;
        self.macros.insert(
            name,
            Macro {
                arguments,
                default,
                body,
            },
        );
    }

    fn call(&mut self, token: Token<'a>, rest: &mut Tokens<'_, 'a>, depth: usize) {
        let mut after = *rest;
        let name = match token {
            "\\begin" | "\\end" => {
                let mut near = &after[..after.len().min(100)];
                let (length, name) = (near.len(), word(&mut near));
                after = &after[length - near.len()..];
                format!("{token} {name}")
            }
            _ => token.to_owned(),
        };
        let has_room = self.expanded < MAX_EXPANDED_TOKENS;
        let Some(called) = self.macros.get(&name).filter(|_| has_room) else {
            return self.output.push(token);
        };
        let optional = (called.default.as_deref()).map(|it| option(&mut after).unwrap_or(it));
        let given = std::iter::repeat_with(|| argument(&mut after));
        let arguments = Vec::from_iter(optional.into_iter().chain(given).take(called.arguments));
        let (mut body, mut written) = (Vec::new(), called.body.iter());
        while let Some(&next) = written.next().filter(|_| body.len() < MAX_EXPANDED_TOKENS) {
            let parameter = (next == "#").then(|| written.next()).flatten();
            match parameter.and_then(|it| arguments.get(it.parse::<usize>().ok()?.checked_sub(1)?))
            {
                Some(argument) => body.extend_from_slice(argument),
                None => body.push(next),
            }
        }
        self.expanded += body.len() + 1;
        *rest = after;
        self.expand(&body, depth + 1);
    }
}

fn definition<'a>(rest: &mut Tokens<'_, 'a>) -> Macro<'a> {
    let arguments = option(rest).and_then(|it| tokens::joined(it).trim().parse().ok());
    Macro {
        arguments: arguments.unwrap_or(0).min(9),
        default: option(rest).map(<[_]>::to_vec),
        body: argument(rest).to_vec(),
    }
}

/// What stands before and after `\else`, up to the matching `\fi`.
fn branches<'t, 'a>(rest: &mut Tokens<'t, 'a>) -> (Tokens<'t, 'a>, Tokens<'t, 'a>) {
    let (mut depth, mut middle) = (0, None);
    let end = rest.iter().enumerate().position(|(at, &token)| {
        match token {
            "\\else" if depth == 0 => middle = Some(at),
            "\\fi" => depth -= 1,
            "\\iff" | "\\ifthenelse" => {}
            _ => depth += i32::from(token.starts_with("\\if")),
        }
        depth < 0
    });
    let both = rest
        .split_off(..end.unwrap_or(rest.len()))
        .unwrap_or_default();
    eat(rest, "\\fi");
    middle.map_or((both, &[]), |at| (&both[..at], &both[at + 1..]))
}
