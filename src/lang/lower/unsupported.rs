//! What to say about names and expressions that the language lacks.

use ruff_python_ast::Expr;

use super::{Lowerer, Part, Ty};
use crate::diagnostic::{Result, nearest};
use crate::lang::library::modules;
use crate::lang::library::signatures::{self, BUILTINS};
use crate::lang::resolve::{Home, Names};

impl Lowerer<'_> {
    pub fn not_provided<T>(&self, namespace: &'static str, name: &str) -> Result<T> {
        match namespace {
            signatures::METHODS => self.refuse(
                format!("`.{name}` is not supported"),
                "call the method in a `lambda`",
            ),
            _ if name == "split" && self.part() == Part::Rules => {
                self.refuse("`split` gives no value", "write it directly after `yield`")
            }
            _ => self.undefined(name),
        }
    }

    pub fn undefined<T>(&self, name: &str) -> Result<T> {
        let is_input = self.unit.inputs.iter().any(|(input, _)| input == name);
        let Names { symbols, defs, .. } = self.names;
        let is_users = |home| match home {
            Home::Top(part) => part <= Part::Rules,
            Home::Function(def) => defs[def.0].part <= Part::Rules,
        };
        let variables = symbols.iter().map(|it| (it.name.as_str(), it.home));
        let known = variables.chain(defs.iter().map(|it| (it.ast.name.as_str(), it.home)));
        let known: Vec<_> = known.filter(|it| is_users(it.1)).map(|it| it.0).collect();
        if let Some(hint) = instead_of(name).filter(|_| !known.contains(&name)) {
            return self.refuse(format!("`{name}` is not supported"), hint);
        }
        let hint = match (name, modules::offering(name), modules::exists(name)) {
            _ if self.part() == Part::Setup && (is_input || name == "case") => {
                "`setup` runs before any input is read: move this to `code`".to_owned()
            }
            _ if known.contains(&name) => {
                "it has no value yet here; to assign a top-level name in a function, declare it `global`".to_owned()
            }
            (_, Some(module), _) if name.len() > 1 => format!("add `from {module} import {name}`"),
            (.., true) => format!("add `import {name}`"),
            _ => match nearest(name, known.into_iter().chain(signatures::names(|it| it.namespace == BUILTINS))) {
                Some(near) if name.len() > 1 => format!("did you mean `{near}`?"),
                _ => "assign it first; if it is one of Python's built-ins, it is not supported".to_owned(),
            },
        };
        self.refuse(format!("`{name}` is not defined"), hint)
    }
}

/// The message and the hint.
pub fn unsupported(node: &Expr) -> (&'static str, &'static str) {
    match node {
        Expr::Lambda(_) | Expr::Generator(_) => ("this cannot stand here", "give it a name first"),
        Expr::Yield(_) | Expr::YieldFrom(_) => {
            ("`yield` gives no value", "write it as a statement")
        }
        Expr::Starred(_) => (
            "`*` is not supported here",
            "name the items first, as in `x, y = pair`; or join lists with `+`",
        ),
        Expr::NumberLiteral(_) => (
            "complex numbers are not supported",
            "use a tuple of two floats",
        ),

        _ => (
            "this kind of expression is not supported",
            "see the language's reference",
        ),
    }
}

/// What to write for one of Python's built-ins that is missing here.
fn instead_of(name: &str) -> Option<&'static str> {
    Some(match name {
        "frozenset" => "as a key, write `tuple(sorted(s))`; otherwise use a `set`",

        "complex" => "use a tuple of two floats",
        "type" => "ask `isinstance`, or `type(x) is int`",
        "eval" | "exec" => "parse the text in a loop",
        "hash" => "use the value itself as a key, or number the values in a dict",
        "slice" => "write the bounds in the brackets: `a[i:j]`",
        _ => return None,
    })
}

pub fn unprintable(ty: &Ty) -> (String, &'static str) {
    let mixed = |what| format!("this is sometimes {what}, which print differently");
    match ty {
        Ty::IntOrBool => (
            mixed("a bool and sometimes an int"),
            "wrap it in `int(...)` or `bool(...)`",
        ),
        Ty::Object(..) => (
            format!("{ty} has no text of its own to print"),
            "define `__repr__` or `__str__` in the class",
        ),
        Ty::Dict(..) => (
            "a `defaultdict` prints its factory".to_owned(),
            "print `dict(...)` of it",
        ),
        _ => (
            format!("{ty} cannot be printed"),
            "print its items, with `*` or a loop",
        ),
    }
}
