//! Says what each name refers to.
//!
//! Bindings of one name that never meet become separate symbols, so that `_`, a loop variable or
//! `s = list(s)` may take another type.

mod bound;
mod callee;
mod classes;
mod entries;
mod initialised;
mod meanings;
mod positions;
mod scopes;
mod walk;
mod webs;

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::{FxHashMap, FxHashSet};

pub use bound::BoundNames;
pub use callee::Callee;
pub use classes::{Class, MethodKind};
pub use initialised::initialised_fields;
pub use scopes::resolve;

use super::unit::Part;

pub const NO_INPUT: &str = "the input is read for you: use the names that `[input] format` gives";
pub const NO_EXIT: &str = "a bare `return` at the top level of `code` ends the case; a function must return to there first";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId(pub usize);

pub use super::ids::{ClassId, DefId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Variable(SymbolId),
    Function(DefId),
    Class(ClassId),
    /// By its position in [`Names::modules`].
    Module(usize),
    /// A row of the table of signatures, by its namespace and name.
    Member(&'static str, &'static str),
    /// What is not supported, by its position in [`Names::missing`]. Only a use of it is refused.
    Missing(usize),
}

/// Where a variable is bound: in a function, or at the top level of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Top(Part),
    Function(DefId),
}

pub struct Symbol {
    pub name: String,
    pub home: Home,
    /// Bound by a comprehension or a lambda.
    pub in_clause: bool,
}

pub struct Def<'a> {
    pub ast: &'a ast::StmtFunctionDef,
    pub part: Part,
    pub home: Home,
    pub class: Option<ClassId>,
    /// It reads a variable of a comprehension around it.
    pub reads_clause: bool,
}

#[derive(Default)]
pub struct Names<'a> {
    pub symbols: Vec<Symbol>,
    pub defs: Vec<Def<'a>>,
    /// The input's names, and last `case`.
    pub given: Vec<SymbolId>,
    /// A name that is absent here is built in, or else undefined.
    bindings: FxHashMap<(Part, TextRange), Binding>,
    pub classes: Vec<Class<'a>>,
    pub modules: Vec<String>,
    /// Each with a message and a hint.
    pub missing: Vec<(String, String)>,
    /// What each module has at its top level.
    exports: FxHashMap<(&'a str, &'a str), Binding>,
    /// The imports and definitions that give a variable its value, with their places.
    assignments: Vec<(Part, TextRange, SymbolId, Binding)>,
    /// The lambdas and lazy values that a built-in or a loop uses up where they stand.
    consumed: FxHashSet<(Part, TextRange)>,
    /// The functions of the other lambdas and generator expressions.
    implied: FxHashMap<(Part, TextRange), DefId>,
    /// The program is refused, but later stages may have more to say.
    pub errors: Vec<crate::diagnostic::Diagnostic>,
}

impl Names<'_> {
    pub fn is_consumed(&self, part: Part, node: &impl Ranged) -> bool {
        self.consumed.contains(&(part, node.range()))
    }

    pub fn export(&self, module: &str, name: &str) -> Option<Binding> {
        self.exports.get(&(module, name)).copied()
    }

    /// The variables that an import or a definition assigns, and their values.
    pub fn assigned_by(&self, part: Part, stmt: &ast::Stmt) -> Vec<(SymbolId, Binding)> {
        let range = match stmt {
            ast::Stmt::FunctionDef(def) => def.name.range,
            ast::Stmt::ClassDef(class) => class.name.range,
            ast::Stmt::Import(_) | ast::Stmt::ImportFrom(_) => stmt.range(),
            _ => return Vec::new(),
        };
        let is_here = |it: TextRange| range.contains_range(it) && it.is_empty() == range.is_empty();
        self.assignments
            .iter()
            .filter(|it| it.0 == part && is_here(it.1))
            .map(|it| (it.2, it.3))
            .collect()
    }

    pub fn implied(&self, part: Part, node: &impl Ranged) -> Option<DefId> {
        self.implied.get(&(part, node.range())).copied()
    }

    /// What a name, a parameter or the name of a `def` or a class refers to.
    pub fn binding(&self, part: Part, node: &impl Ranged) -> Option<Binding> {
        self.bindings.get(&(part, node.range())).copied()
    }

    /// The last function of this name at the top level of a part.
    pub fn top_def(&self, part: Part, name: &str) -> Option<DefId> {
        let matches = |def: &Def| {
            def.home == Home::Top(part)
                && def.class.is_none()
                && !def.ast.range.is_empty()
                && &def.ast.name == name
        };
        self.defs.iter().rposition(matches).map(DefId)
    }
}
