//! Gives every variable and function a name that is legal, and hides none that is needed.

use std::collections::{BTreeMap, BTreeSet};

use crate::lang::Type;
use crate::lang::ir::{FunctionId, Program, Scope, VarId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    Constant,
    Function { takes_objects: bool },
    Variable,
}

/// A language's rules for names.
#[derive(Clone, Copy)]
pub struct Naming {
    /// From ASCII letters, digits and single underscores, to the language's own case.
    pub spell: fn(&str, NameKind) -> String,
    pub is_reserved: fn(&str, NameKind) -> bool,
}

pub struct Identifiers<'a> {
    program: &'a Program,
    naming: Naming,
    variables: BTreeMap<VarId, String>,
    functions: Vec<String>,
    /// Helpers, constants and functions, which are in scope everywhere.
    global: BTreeSet<String>,
    /// The other names in scope, innermost last.
    visible: Vec<String>,
}

impl<'a> Identifiers<'a> {
    /// Names the constants, the functions and the variables that functions share.
    pub fn new(program: &'a Program, naming: Naming, helpers: &BTreeSet<String>) -> Self {
        let mut names = Self {
            program,
            naming,
            variables: BTreeMap::new(),
            functions: Vec::new(),
            global: helpers.clone(),
            visible: Vec::new(),
        };
        names
            .global
            .extend(program.records().iter().map(|it| it.name.clone()));
        for (var, _) in &program.constants {
            names.declare(*var);
        }
        for function in &program.functions {
            let is_scalar = |param: &VarId| {
                matches!(
                    program[*param].ty,
                    Type::Int | Type::Bool | Type::Float | Type::Char
                )
            };
            let takes_objects = !function.params.iter().all(is_scalar);
            let name = names.claim(&function.name, NameKind::Function { takes_objects });
            names.functions.push(name);
        }
        names.global.extend(names.visible.drain(..));
        for var in captured(program) {
            names.assign(var);
        }
        names
    }

    pub fn of(&self, var: VarId) -> &str {
        &self.variables[&var]
    }

    pub fn of_function(&self, function: FunctionId) -> &str {
        &self.functions[function.0]
    }

    /// Starts a body that sees only these shared variables.
    pub fn enter(&mut self, shared: impl IntoIterator<Item = VarId>) {
        self.visible = (shared.into_iter().map(|var| self.of(var).to_owned())).collect();
    }

    pub fn declare(&mut self, var: VarId) -> String {
        if !self.program[var].captured {
            self.assign(var);
        }
        self.of(var).to_owned()
    }

    pub fn declare_as(&mut self, var: VarId, wanted: &str) -> String {
        let name = self.fresh(wanted);
        self.variables.insert(var, name.clone());
        name
    }

    pub fn declare_keyword(&mut self, var: VarId, keyword: &str) {
        self.variables.insert(var, keyword.to_owned());
    }

    /// A name for a variable of the printer's own.
    pub fn fresh(&mut self, wanted: &str) -> String {
        self.claim(wanted, NameKind::Variable)
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.global.contains(name) && !self.visible.iter().any(|taken| taken == name)
    }

    /// Pass it to [`Self::leave`] at the end of the block.
    pub fn mark(&self) -> usize {
        self.visible.len()
    }

    pub fn leave(&mut self, mark: usize) {
        self.visible.truncate(mark);
    }

    fn assign(&mut self, var: VarId) {
        let variable = &self.program[var];
        let kind = match variable.scope {
            Scope::Constant => NameKind::Constant,
            _ => NameKind::Variable,
        };
        let name = self.claim(&variable.name, kind);
        self.variables.insert(var, name);
    }

    fn claim(&mut self, wanted: &str, kind: NameKind) -> String {
        let base = (self.naming.spell)(&plain(wanted), kind);
        let is_reserved = |name: &str| (self.naming.is_reserved)(name, kind);
        let separator = if base.ends_with(|c: char| c.is_ascii_digit()) {
            "_"
        } else {
            ""
        };
        let numbered = (2..).map(|number| format!("{base}{separator}{number}"));
        let first = if is_reserved(&base) {
            format!("{base}_")
        } else {
            base.clone()
        };
        let mut candidates = std::iter::once(first).chain(numbered);
        let is_usable =
            |name: &String| self.is_free(name) && (name.ends_with('_') || !is_reserved(name));
        let name = candidates.find(is_usable).unwrap_or_default();
        self.visible.push(name.clone());
        name
    }
}

pub fn captured(program: &Program) -> impl Iterator<Item = VarId> {
    (0..program.variables.len())
        .map(VarId)
        .filter(|var| program[*var].captured)
}

/// Old compilers take only ASCII, and C++ reserves names with leading or doubled underscores.
pub fn plain(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    let joined = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_");
    match joined.chars().next() {
        None if name.starts_with('_') => "i".to_owned(),
        Some(first) if first.is_ascii_alphabetic() => joined,
        _ => format!("v{joined}"),
    }
}
