//! Reads type annotations. CPython ignores them, so they only settle what use leaves open.

use ruff_python_ast::Expr;

use crate::lang::syntax::MAX_FIELDS;
use crate::lang::ty::{Missing, Ty};

pub fn annotation(node: &Expr) -> Ty {
    let (head, arguments) = match node {
        Expr::Subscript(generic) => match &*generic.slice {
            Expr::Tuple(several) => (&*generic.value, &several.elts[..]),
            one => (&*generic.value, std::slice::from_ref(one)),
        },
        _ => (node, &[][..]),
    };
    let name = match head {
        Expr::Name(name) => name.id.as_str(),
        Expr::Attribute(member) => &member.attr,
        _ => return Ty::Unknown,
    };
    let is_open = arguments.last().is_some_and(Expr::is_ellipsis_literal_expr);
    let stated = &arguments[..arguments.len() - usize::from(is_open)];
    let stated: Vec<_> = stated.iter().map(annotation).collect();
    let part = |at: usize| stated.get(at).cloned().unwrap_or(Ty::Unknown);
    match name.to_lowercase().as_str() {
        "int" => Ty::Int,
        "bool" => Ty::Bool,
        "float" => Ty::Float,
        "str" => Ty::Str,
        "list" => Ty::list(part(0)),
        "set" => Ty::set(part(0)),
        "deque" => Ty::Deque(Box::new(part(0))),
        "dict" | "defaultdict" => Ty::dict(part(0), part(1), Missing::Error),
        "counter" => Ty::dict(part(0), Ty::Int, Missing::Counter),
        "tuple" if stated.is_empty() => Ty::Unknown,
        "tuple" if is_open || stated.len() == 1 || stated.len() > MAX_FIELDS => Ty::row(part(0)),
        "tuple" => Ty::Tuple(stated),
        _ => Ty::Unknown,
    }
}
