//! Reads type annotations.

use ruff_python_ast::Expr;

use super::Inference;
use crate::diagnostic::nearest;
use crate::lang::syntax::MAX_FIELDS;
use crate::lang::ty::{Missing, Ty};

const TYPES: &str = "int, bool, float, str, list, tuple, dict, set, deque, defaultdict, Counter";

impl Inference<'_> {
    pub(super) fn annotation(&mut self, node: &Expr) -> Ty {
        self.within(node, |this| {
            let (head, arguments) = match node {
                Expr::Subscript(generic) => match &*generic.slice {
                    Expr::Tuple(several) => (&*generic.value, &several.elts[..]),
                    one => (&*generic.value, std::slice::from_ref(one)),
                },
                _ => (node, &[][..]),
            };
            match head {
                Expr::Name(name) => this.named_type(&name.id, arguments),
                Expr::Attribute(member) => this.named_type(&member.attr, arguments),
                Expr::NoneLiteral(_) => Ty::None,
                Expr::StringLiteral(_) => Ty::Unknown,
                _ => this.unsupported(
                    "this annotation is not supported",
                    "each name has one type, such as `int` or `list[tuple[int, str]]`",
                ),
            }
        })
    }

    fn named_type(&mut self, name: &str, arguments: &[Expr]) -> Ty {
        let is_open = arguments.last().is_some_and(Expr::is_ellipsis_literal_expr);
        let stated = &arguments[..arguments.len() - usize::from(is_open)];
        let stated: Vec<_> = stated.iter().map(|it| self.annotation(it)).collect();
        let part = |at: usize| stated.get(at).cloned().unwrap_or(Ty::Unknown);
        if stated.contains(&Ty::None) {
            return self.unsupported("there is no `None`", "use a value such as -1 in its place");
        }
        match name.to_lowercase().as_str() {
            "int" => Ty::Int,
            "bool" => Ty::Bool,
            "float" => Ty::Float,
            "str" => Ty::Str,
            "list" => Ty::list(part(0)),
            "set" => Ty::set(part(0)),
            "deque" => Ty::Deque(Box::new(part(0))),
            "dict" | "defaultdict" => Ty::dict(part(0), part(1), Missing::Unstated),
            "counter" => Ty::dict(part(0), Ty::Int, Missing::Counter),
            "tuple" if stated.is_empty() => Ty::Unknown,
            "tuple" if is_open || stated.len() == 1 || stated.len() > MAX_FIELDS => {
                Ty::row(part(0))
            }
            "tuple" => Ty::Tuple(stated),
            "iterator" | "iterable" => Ty::Unknown,
            _ => {
                let hint = match nearest(name, TYPES.split(", ")) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("the types are {TYPES}"),
                };
                self.unsupported(&format!("the type `{name}` is not supported"), &hint)
            }
        }
    }

    fn unsupported(&mut self, message: &str, hint: &str) -> Ty {
        self.refuse(self.here(), message, hint);
        Ty::Unknown
    }
}
