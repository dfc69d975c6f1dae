//! Pastes into a Rust file its modules, and the files that it includes.

use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::within_limits;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, MAX_TEXT_BYTES, read_text, shown};

pub fn paste_modules(path: &Path) -> Result<String> {
    expand(path, &Folders::beside(path), 0)
}

/// Where the modules that are declared at some place are.
struct Folders {
    by_name: PathBuf,
    by_path: PathBuf,
}

impl Folders {
    fn at(folder: PathBuf) -> Self {
        Self {
            by_name: folder.clone(),
            by_path: folder,
        }
    }

    fn beside(file: &Path) -> Self {
        Self::at(file.with_file_name(""))
    }
}

fn expand(path: &Path, folders: &Folders, depth: usize) -> Result<String> {
    let mut text = read_text(path)?;
    if depth > 0 && text.starts_with("#!/") {
        text.insert_str(0, "// ");
    }
    // The compiler explains a stray bracket or quote better.
    let Ok(tokens) = text.parse() else {
        return Ok(text);
    };
    let mut file = RustFile {
        path,
        depth,
        edits: Vec::new(),
        length: text.len(),
    };
    file.walk(tokens, folders)?;
    for (range, replacement) in file.edits.iter().rev() {
        text.replace_range(range.clone(), replacement);
    }
    Ok(text)
}

struct RustFile<'a> {
    path: &'a Path,
    depth: usize,
    /// In order.
    edits: Vec<(Range<usize>, String)>,
    length: usize,
}

impl RustFile<'_> {
    fn walk(&mut self, stream: TokenStream, folders: &Folders) -> Result<()> {
        let tokens = Vec::from_iter(stream);
        let mut at = 0;
        while at < tokens.len() {
            let (before, rest) = tokens.split_at(at);
            at += match rest {
                [keyword, TokenTree::Ident(name), body, ..] if is(keyword, "mod") => {
                    let name = name.to_string();
                    self.module(before, name.trim_start_matches("r#"), body, folders)?;
                    3
                }
                [
                    TokenTree::Ident(name),
                    bang,
                    TokenTree::Group(arguments),
                    ..,
                ] if is(bang, "!")
                    && let Some(named) = string(arguments.stream())
                    && self.included(before, &name.to_string(), &named, rest)? =>
                {
                    3
                }
                [TokenTree::Group(group), ..] => self.walk(group.stream(), folders).map(|()| 1)?,
                _ => 1,
            };
        }
        Ok(())
    }

    fn module(
        &mut self,
        before: &[TokenTree],
        name: &str,
        body: &TokenTree,
        folders: &Folders,
    ) -> Result<()> {
        let mut named = None;
        for (range, words) in attributes(before) {
            match &words[..] {
                [key, _, value] if is(key, "path") => {
                    named =
                        string(value.clone().into()).map(|it| (range, folders.by_path.join(it)));
                }
                [_, TokenTree::Group(inner)]
                    if inner.stream().into_iter().any(|it| is(&it, "path")) =>
                {
                    let message = format!(
                        "in {}, `cfg_attr` chooses the file of `mod {name}`",
                        shown(self.path)
                    );
                    return Err(Diagnostic::error(message).hint(
                        "declare the module once for each file, under `#[cfg]` and `#[path]`",
                    ));
                }
                _ => {}
            }
        }
        let own_folder = folders.by_name.join(name);
        if let TokenTree::Group(inline) = body {
            let folder = named.map_or(own_folder, |(_, path)| path);
            return self.walk(inline.stream(), &Folders::at(folder));
        }
        let (lone, inside) = (own_folder.with_extension("rs"), own_folder.join("mod.rs"));
        let (path, inner) = match &named {
            Some((_, path)) => (path, Folders::beside(path)),
            None if lone.is_file() => {
                let by_path = folders.by_name.clone();
                (
                    &lone,
                    Folders {
                        by_name: own_folder,
                        by_path,
                    },
                )
            }
            None => (&inside, Folders::at(own_folder)),
        };
        // One that is missing may be under a `#[cfg]` that does not hold.
        if is(body, ";") && path.is_file() {
            let text = self.text_of(path, &inner)?;
            self.edits
                .extend(named.map(|(range, _)| (range, String::new())));
            self.edits.push((
                body.span().byte_range(),
                format!(" {{\n{}\n}}", text.trim_end()),
            ));
        }
        Ok(())
    }

    /// Whether `call` begins with a macro that includes a file, which has now been put in its place.
    fn included(
        &mut self,
        before: &[TokenTree],
        name: &str,
        named: &str,
        call: &[TokenTree],
    ) -> Result<bool> {
        let path = self.path.with_file_name(named);
        let starts_statement = before
            .last()
            .is_none_or(|it| is(it, ";") || is_in(it, Delimiter::Brace));
        let is_statement = call.get(3).is_some_and(|it| is(it, ";"));
        let mut end = &call[2];
        let text = match name {
            _ if !path.is_file() => return Ok(false),
            "include_str" => {
                let bytes = files::read_bytes(&path, MAX_TEXT_BYTES)?;
                format!("{:?}", String::from_utf8_lossy(&bytes))
            }
            "include_bytes" => {
                format!(
                    "b\"{}\"",
                    files::read_bytes(&path, MAX_TEXT_BYTES)?.escape_ascii()
                )
            }
            "include" => {
                let text = self.text_of(&path, &Folders::beside(&path))?;
                let last = text
                    .parse()
                    .ok()
                    .and_then(|it: TokenStream| it.into_iter().last());
                let holds_items =
                    last.is_none_or(|it| is(&it, ";") || is_in(&it, Delimiter::Brace));
                let follows_inner_attribute = matches!(before, [.., bang, it] if is(bang, "!") && is_in(it, Delimiter::Bracket));
                if is_statement && holds_items && (starts_statement || follows_inner_attribute) {
                    end = &call[3];
                    text + "\n"
                } else {
                    format!("(\n{text}\n)")
                }
            }
            _ => return Ok(false),
        };
        let range = call[0].span().byte_range().start..end.span().byte_range().end;
        self.edits.push((range, text));
        Ok(true)
    }

    fn text_of(&mut self, path: &Path, folders: &Folders) -> Result<String> {
        within_limits(path, self.depth, self.length)?;
        let text = expand(path, folders, self.depth + 1)?;
        self.length += text.len();
        Ok(text)
    }
}

/// Those of the item whose keyword follows these tokens: each one's place, and what it holds.
fn attributes(mut before: &[TokenTree]) -> Vec<(Range<usize>, Vec<TokenTree>)> {
    let mut found = Vec::new();
    loop {
        before = match before {
            [rest @ .., word] if is(word, "pub") || is_in(word, Delimiter::Parenthesis) => rest,
            [rest @ .., hash, TokenTree::Group(inside)] if is(hash, "#") => {
                let range = hash.span().byte_range().start..inside.span().byte_range().end;
                found.push((range, Vec::from_iter(inside.stream())));
                rest
            }
            _ => return found,
        };
    }
}

/// The text of a string literal that has no escape, if that is all that there is.
fn string(tokens: TokenStream) -> Option<String> {
    let [TokenTree::Literal(literal)] =
        &Vec::from_iter(tokens.into_iter().filter(|it| !is(it, ",")))[..]
    else {
        return None;
    };
    let written = literal.to_string();
    let (_, inside) = written
        .trim_end_matches('#')
        .strip_suffix('"')?
        .split_once('"')?;
    Some(inside.to_owned())
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn is_in(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}
