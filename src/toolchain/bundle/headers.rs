//! Pastes local headers into C or C++, so that it means the same under any macros.
//!
//! No `#if` is worked out. A header with a guard is left out wherever it is sure to have been read,
//! which is when each `#if` around an earlier copy is around this place too.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::directives::{Directive, scan};
use super::within_limits;
use crate::diagnostic::{IoContext, Result};
use crate::files::read_text;
use crate::toolchain::dependencies::is_system;

const HAS_INCLUDE: &str = "__has_include";

pub struct Included {
    /// The same by whichever name it is reached.
    pub identity: PathBuf,
    /// The headers that it names are looked for beside this.
    pub path: PathBuf,
    pub text: String,
}

/// Gives the local header that a file means by a name, which is in quotes or not.
type Find<'a> = &'a dyn Fn(&Path, &str, bool) -> Result<Option<Included>>;

pub fn paste_headers(files: &[Included], find: Find) -> Result<String> {
    let mut paster = Paster {
        find,
        text: String::new(),
        branches: Vec::new(),
        branches_seen: 0,
        copies: HashMap::new(),
        definers: HashMap::new(),
    };
    files.iter().try_for_each(|file| paster.file(file, 0))?;
    Ok(paster.text)
}

/// `forced` headers come first, as under `-include`.
pub fn from_disk(path: &Path, forced: &[PathBuf], searched: &[PathBuf]) -> Result<String> {
    let open = |path: &Path| {
        Ok(Included {
            identity: path.canonicalize().or_cannot("read", path)?,
            path: path.to_owned(),
            text: read_text(path)?,
        })
    };
    let find = |from: &Path, name: &str, is_quoted: bool| {
        let beside = [from, path].map(|it| it.with_file_name(name));
        let mut places = (beside.into_iter().filter(|_| is_quoted))
            .chain(searched.iter().map(|it| it.join(name)));
        let found = places.find(|it| it.is_file()).filter(|it| !is_system(it));
        found.as_deref().map(open).transpose()
    };
    let files = forced.iter().map(PathBuf::as_path).chain([path]).map(open);
    paste_headers(&files.collect::<Result<Vec<_>>>()?, &find)
}

struct Paster<'a> {
    find: Find<'a>,
    text: String,
    /// A number for each branch of an `#if` that is open here, guards aside.
    branches: Vec<usize>,
    branches_seen: usize,
    /// For each header that is read only once.
    copies: HashMap<PathBuf, Copies>,
    /// The file that first defined each macro.
    definers: HashMap<String, PathBuf>,
}

struct Copies {
    number: usize,
    guard: Option<String>,
    /// The branches around each.
    places: Vec<Vec<usize>>,
}

impl Paster<'_> {
    fn file(&mut self, file: &Included, depth: usize) -> Result<()> {
        let copies = self.copies.get(&file.identity);
        if copies.is_some_and(|it| it.places.iter().any(|it| self.branches.starts_with(it))) {
            return Ok(());
        }
        within_limits(&file.path, depth, self.text.len())?;
        let (directives, ends_in_code) = scan(&file.text);
        let guard = guard(&directives).filter(|_| !ends_in_code);
        let made_guard = self.note_copy(file, guard, directives.iter().any(is_pragma_once));
        // Where another file may have defined the guard, what it holds is not sure to be read.
        let is_own = |name: &&str| (self.definers.get(*name)).is_none_or(|it| *it == file.identity);
        let mut is_at_guard = guard.filter(is_own).is_some();
        let outer_branches = self.branches.len();
        if let Some(name) = &made_guard {
            self.text += &format!("#ifndef {name}\n#define {name}\n");
        }
        let mut copied = 0;
        for directive in &directives {
            let mut replace = |paster: &mut Self, range: Range<usize>| {
                paster.text += &file.text[copied..range.start];
                copied = range.end;
            };
            let start = directive.range.end - directive.rest.len();
            match directive.name {
                "include" => {
                    if let Some((header, end)) = self.header_at(file, &directive.rest)? {
                        let is_last = file.text[start + end..].starts_with('\n');
                        replace(
                            self,
                            directive.range.start..start + end + usize::from(is_last),
                        );
                        self.file(&header, depth + 1)?;
                    }
                }
                "pragma" if is_pragma_once(directive) => {
                    replace(
                        self,
                        directive.range.start..file.text.len().min(directive.range.end + 1),
                    );
                }
                "if" | "ifdef" | "ifndef" if std::mem::take(&mut is_at_guard) => {}
                "if" | "ifdef" | "ifndef" => self.open_branch(),
                name @ ("endif" | "else" | "elif" | "elifdef" | "elifndef") => {
                    self.branches
                        .truncate(outer_branches.max(self.branches.len().saturating_sub(1)));
                    if name != "endif" {
                        self.open_branch();
                    }
                }
                "define" | "undef" => self.note_macro(file, directive),
                _ => {}
            }
            // The judge does not have the file, but the program must behave as it does here.
            for (at, _) in directive.rest.match_indices(HAS_INCLUDE) {
                let after = directive.rest[at + HAS_INCLUDE.len()..].trim_start();
                if let (Some(inside), "if" | "elif" | "define") =
                    (after.strip_prefix('('), directive.name)
                    && let Some((_, end)) = self.header_at(file, inside)?
                    && let Some(left) = inside[end..].trim_start().strip_prefix(')')
                {
                    replace(self, start + at..directive.range.end - left.len());
                    self.text.push('1');
                }
            }
        }
        self.text += &file.text[copied..];
        // A last backslash would join the next file's first line to this one's last.
        while !self.text.is_empty() && (!self.text.ends_with('\n') || self.text.ends_with("\\\n")) {
            self.text.push('\n');
        }
        if made_guard.is_some() {
            self.text += "#endif\n";
        }
        Ok(())
    }

    /// Gives the guard that must stand in for `#pragma once`, where the header may come twice.
    fn note_copy(&mut self, file: &Included, guard: Option<&str>, is_once: bool) -> Option<String> {
        (is_once || guard.is_some()).then_some(())?;
        let number = self.copies.len() + 1;
        let copies = self.copies.entry(file.identity.clone()).or_insert(Copies {
            number,
            guard: guard.filter(|_| !is_once).map(str::to_owned),
            places: Vec::new(),
        });
        copies.places.push(self.branches.clone());
        let may_come_twice = copies.places.len() > 1 || !self.branches.is_empty();
        (is_once && may_come_twice).then(|| format!("OJGEN_ONCE_{}", copies.number))
    }

    fn note_macro(&mut self, file: &Included, directive: &Directive) {
        let Some(&name) = directive.words().first() else {
            return;
        };
        if directive.name == "define" {
            let definer = self.definers.entry(name.to_owned());
            definer.or_insert_with(|| file.identity.clone());
            return;
        }
        let copies = self.copies.values_mut();
        for unguarded in copies.filter(|it| it.guard.as_deref() == Some(name)) {
            unguarded.places.clear();
        }
    }

    fn open_branch(&mut self) {
        self.branches_seen += 1;
        self.branches.push(self.branches_seen);
    }

    /// The local header whose name begins `text`, and where that name ends.
    fn header_at(&self, file: &Included, text: &str) -> Result<Option<(Included, usize)>> {
        let (inside, closer) = match text.trim_start().split_at_checked(1) {
            Some(("\"", inside)) => (inside, '"'),
            Some(("<", inside)) => (inside, '>'),
            _ => return Ok(None),
        };
        let Some((name, after)) = inside.split_once(closer) else {
            return Ok(None);
        };
        let header = (self.find)(&file.path, name, closer == '"')?;
        Ok(header.map(|header| (header, text.len() - after.len())))
    }
}

fn is_pragma_once(directive: &Directive) -> bool {
    directive.name == "pragma" && directive.words() == ["once"]
}

/// The macro of an `#ifndef` that is around all the other directives, and that it defines at once.
fn guard<'a>(directives: &'a [Directive]) -> Option<&'a str> {
    let all = Vec::from_iter(
        directives
            .iter()
            .filter(|it| it.follows_code || !is_pragma_once(it)),
    );
    let [test, definition, inner @ .., last] = &all[..] else {
        return None;
    };
    let name = match (test.name, &test.words()[..]) {
        ("ifndef", &[name]) => name,
        ("if", &["defined", name]) if test.rest.trim_start().starts_with('!') => name,
        _ => return None,
    };
    let mut depth = 0_usize;
    for directive in inner {
        match directive.name {
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" => depth = depth.checked_sub(1)?,
            other if other.starts_with("el") && depth == 0 => return None,
            _ => {}
        }
    }
    let defines = definition.name == "define" && definition.words().first() == Some(&name);
    (defines && last.name == "endif" && !test.follows_code).then_some(name)
}
