//! Says what each name refers to.
//!
//! Bindings of one name that never meet become separate symbols, so that `_`, a loop variable or
//! `s = list(s)` may take another type.

mod bound;
mod callee;
mod modules;
mod scopes;
mod walk;
mod webs;

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextSize};
use rustc_hash::FxHashMap;

pub use callee::Callee;
pub use modules::Module;
pub use scopes::resolve;

use super::unit::Part;

pub const NO_INPUT: &str = "the input is read for you: use the names that `[input] format` gives";
pub const NO_EXIT: &str = "a bare `return` at the top level of `code` ends the case; a function must return to there first";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Variable(SymbolId),
    Function(DefId),
    Module(Module),
    Member(Module, &'static str),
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
}

#[derive(Default)]
pub struct Names<'a> {
    pub symbols: Vec<Symbol>,
    pub defs: Vec<Def<'a>>,
    /// The input's names, and last `case`.
    pub given: Vec<SymbolId>,
    /// A name that is absent here is built in, or else undefined.
    bindings: FxHashMap<(Part, TextSize), Binding>,
}

impl Names<'_> {
    /// What the name, parameter or `def`'s name that starts at `node` refers to.
    pub fn binding(&self, part: Part, node: &impl Ranged) -> Option<Binding> {
        self.bindings.get(&(part, node.start())).copied()
    }

    /// The last function of this name at the top level of a part.
    pub fn top_def(&self, part: Part, name: &str) -> Option<DefId> {
        let matches = |def: &Def| def.home == Home::Top(part) && &def.ast.name == name;
        self.defs.iter().rposition(matches).map(DefId)
    }
}
