//! The helpers that a program uses, each once and after those that it needs.
//!
//! A helper is the template `<language>/<name>.tera`. It opens with `{# needs: a b #}` for the
//! helpers that it calls, and `{# imports: a b #}` for what it takes from the standard library.
//! `Type/member` is a method, which goes into `members` of `Type`.

mod undeclared;

use std::collections::BTreeSet;

use tera::Context;

use super::language::Language;
use super::templates::Templates;
use crate::diagnostic::{Diagnostic, Result};

/// The name of a helper for tuples, which its number of fields follows.
pub const TUPLE: &str = "Tuple";

pub struct HelperSet<'a> {
    templates: &'a Templates,
    language: Language,
    /// Every helper in use, with the helpers that it names.
    needs: Vec<(&'a str, Vec<&'a str>)>,
}

impl<'a> HelperSet<'a> {
    pub fn gather(
        templates: &'a Templates,
        language: Language,
        used: &'a BTreeSet<String>,
    ) -> Result<Self> {
        let mut helpers = Self {
            templates,
            language,
            needs: Vec::new(),
        };
        used.iter().try_for_each(|name| helpers.add(name))?;
        Ok(helpers)
    }

    /// The names that the helpers take up in the program.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.uses().into_iter().filter(|name| owner(name) == *name)
    }

    pub fn uses(&self) -> BTreeSet<&str> {
        self.needs.iter().map(|(name, _)| *name).collect()
    }

    pub fn imports(&self) -> impl Iterator<Item = &str> {
        self.needs.iter().flat_map(|(name, _)| {
            let template = self.template(name);
            let text = (self.templates.source(&template)).map_or("", |file| &file.text);
            let built_in = Templates::built_in_text(&template).unwrap_or_default();
            declared(text, "imports").unwrap_or_else(|| {
                let mut imports = declared(built_in, "imports").unwrap_or_default();
                if text != built_in {
                    imports.extend(undeclared::imports(self.language, text));
                }
                imports
            })
        })
    }

    /// The source text of each helper; those of one line come together.
    pub fn render(&self, context: &Context) -> Result<Vec<String>> {
        let mut order = Vec::new();
        let mut seen = BTreeSet::new();
        let mut names: Vec<&str> = self.names().collect();
        names.sort_by_key(|name| (rank(name), *name));
        for name in names {
            self.visit(name, &mut seen, &mut order);
        }
        let texts = order
            .iter()
            .map(|name| self.render_with_members(name, context));
        let texts = texts.collect::<Result<Vec<_>>>()?;
        let both_short = |a: &String, b: &String| !a.contains('\n') && !b.contains('\n');
        Ok(texts
            .chunk_by(both_short)
            .map(|run| run.join("\n"))
            .collect())
    }

    fn add(&mut self, name: &'a str) -> Result<()> {
        if self.needs.iter().any(|(known, _)| *known == name) {
            return Ok(());
        }
        let mut needs = self.declared_needs(name)?;
        if owner(name) != name {
            needs.push(owner(name));
        }
        self.needs.push((name, needs.clone()));
        needs.into_iter().try_for_each(|needed| self.add(needed))
    }

    fn declared_needs(&self, name: &str) -> Result<Vec<&'a str>> {
        let missing = |name: &str| {
            Diagnostic::error(format!("there is no template {}", self.template(name)))
                .hint("`needs:` names helpers, which are files in the same folder")
        };
        let file = (self.templates.source(&self.template(name))).ok_or_else(|| missing(name))?;
        let needs = declared(&file.text, "needs").unwrap_or_default();
        for needed in &needs {
            if self.templates.source(&self.template(needed)).is_none() {
                let start = file.text.find(needed).unwrap_or(0);
                return Err(missing(needed).at(file.place(start..start + needed.len())));
            }
        }
        Ok(needs)
    }

    fn visit<'s>(&'s self, name: &'s str, seen: &mut BTreeSet<&'s str>, order: &mut Vec<&'s str>) {
        if !seen.insert(name) {
            return;
        }
        let parts = self.needs.iter().filter(|(part, _)| owner(part) == name);
        for needed in parts.flat_map(|(_, needs)| needs) {
            self.visit(owner(needed), seen, order);
        }
        order.push(name);
    }

    fn render_with_members(&self, name: &str, context: &Context) -> Result<String> {
        let is_member = |part: &&str| *part != name && owner(part) == name;
        let members = self.uses().into_iter().filter(is_member);
        let members = members.map(|member| self.render_one(member, context));
        let mut context = context.clone();
        context.insert("members", &members.collect::<Result<Vec<_>>>()?);
        if let Some(fields) = tuple_fields(name) {
            let names: Vec<_> = (0..fields).map(field_name).collect();
            context.insert("fields", &names);
        }
        self.render_one(name, &context)
    }

    fn render_one(&self, name: &str, context: &Context) -> Result<String> {
        let text = self.templates.render(&self.template(name), context)?;
        Ok(text.trim().to_owned())
    }

    fn template(&self, name: &str) -> String {
        let name = tuple_fields(name).map_or(name, |_| TUPLE);
        match self.language {
            Language::Cpp => format!("cpp/{name}.tera"),
            Language::Rust => format!("rust/{name}.tera"),
        }
    }
}

/// The words after `key:` in one of the comments that a template opens with.
fn declared<'t>(mut text: &'t str, key: &str) -> Option<Vec<&'t str>> {
    loop {
        let (comment, rest) = text.trim_start().strip_prefix("{#")?.split_once("#}")?;
        match comment.trim_start().split_once(':') {
            Some((found, words)) if found == key => {
                return Some(words.split_whitespace().collect());
            }
            _ => text = rest,
        }
    }
}

/// Of a C++ pair or tuple.
pub fn field_name(index: usize) -> String {
    let ordinal = "first second third fourth fifth sixth seventh eighth"
        .split(' ')
        .nth(index);
    ordinal.map_or_else(|| format!("field{}", index + 1), str::to_owned)
}

fn owner(name: &str) -> &str {
    name.split_once('/').map_or(name, |(owner, _)| owner)
}

fn tuple_fields(name: &str) -> Option<usize> {
    name.strip_prefix(TUPLE)?.parse().ok()
}

/// Short names for types come first, then input, then output, then the other types, then functions.
fn rank(name: &str) -> u8 {
    match name {
        "ll" | "ull" | "pll" => 0,
        "Input" => 1,
        "Output" => 2,
        _ if name.starts_with(char::is_uppercase) => 3,
        _ => 4,
    }
}

#[cfg(test)]
mod tests {
    use walkdir::WalkDir;

    use super::*;

    #[test]
    fn built_in_helpers_declare_the_library_names_in_them() {
        for (language, folder) in [(Language::Cpp, "cpp"), (Language::Rust, "rust")] {
            let files = WalkDir::new(format!("{}/templates/{folder}", env!("CARGO_MANIFEST_DIR")));
            for file in files.into_iter().map(|file| file.unwrap().into_path()) {
                let text = std::fs::read_to_string(&file).unwrap_or_default();
                let declared = declared(&text, "imports").unwrap_or_default();
                for import in undeclared::imports(language, &text) {
                    assert!(declared.contains(&import), "{file:?} lacks {import}");
                }
            }
        }
    }
}
