//! Finds the modules that a program imports, and takes out of a whole program what cannot matter.

mod environment;
mod keywords;
mod mentions;
mod unused;

use std::path::PathBuf;

use ruff_python_ast::{self as ast, Stmt};
use ruff_python_stdlib::{builtins::is_python_builtin, sys};
use ruff_text_size::TextRange;

pub use self::keywords::none_means_absent;
use self::mentions::{Mentions, each_statement_mut};
use super::library::modules::{self, IMPLICIT};
use super::source::Source;
use super::unit::{Part, Script};
use crate::diagnostic::{Diagnostic, Result, Snippet};
use crate::files;

const MAX_MODULES: usize = 100;
/// The minor version of the Python that is followed.
const PYTHON: u8 = 11;
/// Judges have these beside Python's own library.
const INSTALLED: [&str; 6] = [
    "atcoder",
    "networkx",
    "numba",
    "numpy",
    "scipy",
    "sortedcontainers",
];
/// These are not supported, and `import *` of them hides nothing that is.
const HARMLESS: [&str; 5] = ["datetime", "decimal", "pprint", "re", "types"];

/// The modules that the user's parts need, each after those that it imports.
pub fn modules(parts: [&mut Source; 3], script: Option<&Script>) -> Result<Vec<Source>> {
    let mut loader = Loader {
        script,
        started: Vec::new(),
        loaded: Vec::new(),
    };
    loader.load(IMPLICIT)?;
    for source in parts {
        loader.prepare(source)?;
    }
    Ok(loader.loaded)
}

struct Loader<'a> {
    script: Option<&'a Script>,
    started: Vec<String>,
    loaded: Vec<Source>,
}

impl Loader<'_> {
    /// A module beside the source hides any other, except those that Python has loaded already.
    fn beside(&self, module: &str) -> Option<PathBuf> {
        let is_loaded =
            sys::is_builtin_module(PYTHON, module) || ["abc", "io", "os"].contains(&module);
        let path = self
            .script
            .filter(|_| !is_loaded)?
            .folder
            .join(module.replace('.', "/"));
        [path.join("__init__.py"), path.with_extension("py")]
            .into_iter()
            .find(|it| it.is_file())
    }

    fn is_steered(&self) -> bool {
        self.script.is_some_and(|it| it.is_steered)
    }

    fn is_installed(&self, module: &str) -> bool {
        let top = module.split('.').next().unwrap_or_default();
        sys::is_known_standard_library(PYTHON, top)
            || INSTALLED.contains(&top)
            || self.beside(module).is_some()
    }

    fn load(&mut self, module: &str) -> Result<()> {
        if self.started.iter().any(|it| it == module) {
            return Ok(());
        }
        let steered = modules::steered_text(module).filter(|_| self.is_steered());
        let (part, snippet): (fn(u8) -> Part, _) = match (
            self.beside(module),
            steered.as_deref().or(modules::text(module)),
        ) {
            (Some(path), _) => (
                Part::Imported,
                Snippet::standalone(&files::shown(&path), &files::read_text(&path)?),
            ),
            (None, Some(text)) => (Part::Provided, Snippet::standalone(module, text)),
            (None, None) => return Ok(()),
        };
        if self.started.len() == MAX_MODULES {
            let error =
                Diagnostic::error(format!("the program has more than {MAX_MODULES} modules"));
            return Err(error
                .at(snippet.place(0..0))
                .hint("import only those that it uses"));
        }
        self.started.push(module.to_owned());
        let mut source = Source::parse(part(0), &snippet)?;
        module.clone_into(&mut source.module);
        self.prepare(&mut source)?;
        source.part = part(self.loaded.len() as u8);
        self.loaded.push(source);
        Ok(())
    }

    fn prepare(&mut self, source: &mut Source) -> Result<()> {
        let is_whole = self.script.is_some() && !source.part.is_provided();
        let mut body = std::mem::take(&mut source.body);
        if is_whole {
            check_encoding(&source.snippet)?;
            environment::fold(&mut body, &source.module, self.is_steered(), &|it| {
                self.is_installed(it)
            });
        }
        let mut outcome = Ok(());
        each_statement_mut(&mut body, &mut |stmt| match stmt {
            Stmt::ImportFrom(import) if outcome.is_ok() => {
                outcome = self.expand_star(import, source)
            }
            Stmt::FunctionDef(def) => keywords::name_parameters(def),
            _ => {}
        });
        outcome?;
        if is_whole {
            body.insert(0, hidden_built_ins(&body));
            unused::remove(&mut body, !source.module.is_empty(), &|it| {
                self.beside(it).is_some()
            });
        }
        for module in Mentions::of(&body).modules {
            self.load(&module)?;
        }
        source.edit(|old| *old = body);
        Ok(())
    }

    fn expand_star(&mut self, import: &mut ast::StmtImportFrom, source: &Source) -> Result<()> {
        let (Some(module), [star]) = (&import.module, &import.names[..]) else {
            return Ok(());
        };
        if &star.name != "*" {
            return Ok(());
        }
        self.load(module)?;
        let own = self
            .loaded
            .iter()
            .find(|it| it.module == module.as_str() && !it.part.is_provided());
        let names = match own {
            Some(own) => mentions::public_names(&own.body),
            None if modules::exists(module) || HARMLESS.contains(&module.as_str()) => {
                modules::members(module)
            }
            None => {
                let (message, hint) = modules::lacking(module);
                return Err(source.error(module.range, message).hint(hint));
            }
        };
        import.names = names
            .into_iter()
            .map(|name| alias(name, star.range))
            .collect();
        Ok(())
    }
}

/// Whether a piece of code may read this name, as one that cannot be parsed may.
pub fn reads_name(code: &Snippet, name: &str) -> bool {
    Source::parse(Part::Code, code).map_or(true, |it| Mentions::of(&it.body).read.contains(name))
}

/// The file has been read as UTF-8, and CPython would follow its `coding` line instead.
fn check_encoding(snippet: &Snippet) -> Result<()> {
    let text = snippet.text();
    let comments = text
        .lines()
        .take(2)
        .filter(|it| it.trim_start().starts_with('#'));
    let mut declared =
        comments.filter_map(|it| it.split_once("coding:").or(it.split_once("coding=")));
    let is_utf8 = |name: &str| {
        name.trim_start()
            .to_lowercase()
            .replace(['-', '_'], "")
            .starts_with("utf8")
    };
    match text.char_indices().find(|it| !it.1.is_ascii()) {
        Some((at, first)) if declared.next().is_some_and(|it| !is_utf8(it.1)) => Err(
            Diagnostic::error("this is UTF-8, but the `coding` line names another encoding")
                .at(snippet.place(at..at + first.len_utf8()))
                .hint("remove the `coding` line"),
        ),
        _ => Ok(()),
    }
}

fn alias(name: &str, range: TextRange) -> ast::Alias {
    ast::Alias {
        range,
        node_index: Default::default(),
        name: ast::Identifier::new(name, range),
        asname: None,
    }
}

/// Imports the built-ins whose names the top level binds, since they hold until it does.
fn hidden_built_ins(body: &[Stmt]) -> Stmt {
    let (range, provided) = (TextRange::default(), modules::members(IMPLICIT));
    let names = mentions::public_names(body).into_iter();
    let hidden = names.filter(|it| is_python_builtin(it, PYTHON, false) && provided.contains(it));
    Stmt::ImportFrom(ast::StmtImportFrom {
        range,
        node_index: Default::default(),
        module: Some(ast::Identifier::new(IMPLICIT, range)),
        names: hidden.map(|name| alias(name, range)).collect(),
        level: 0,
        is_lazy: false,
    })
}
