//! Says what a call calls.

use ruff_python_ast::{self as ast, Expr};

use super::{Binding, DefId, Names};
use crate::lang::library::signatures::{self, BUILTINS};
use crate::lang::unit::Part;

pub enum Callee<'a> {
    /// A built-in or a member of a module, by its namespace and name. It may not exist.
    Provided(&'static str, &'a str),
    /// Without a receiver, as in `str.upper`, the first argument is that.
    Method(Option<&'a Expr>, &'a str),
    CacheClear(DefId),
    Lambda(&'a ast::ExprLambda),
    /// `super().name`
    Super(&'a str),
    /// Its type says what it calls.
    Value,
}

impl Names<'_> {
    pub fn callee<'e>(&self, part: Part, function: &'e Expr) -> Callee<'e> {
        match function {
            Expr::Name(name) => match (self.binding(part, name), part) {
                // An input may be called `range`, and the reader must still count.
                (_, Part::Reader) => builtin("_reader", &name.id),
                (None, Part::Library | Part::Provided(_)) => builtin("_library", &name.id),
                (None, _) => Callee::Provided(BUILTINS, &name.id),

                (Some(Binding::Member(namespace, name)), _) => Callee::Provided(namespace, name),
                (Some(_), _) => Callee::Value,
            },
            Expr::Attribute(_) if let Some(member) = self.binding(part, function) => match member {
                Binding::Member(namespace, name) => Callee::Provided(namespace, name),
                _ => Callee::Value,
            },
            Expr::Attribute(ast::ExprAttribute { value, attr, .. }) => {
                let owner = value.as_name_expr();
                let owner = owner.map(|it| (self.binding(part, it), it.id.as_str()));
                match (owner, attr.as_str()) {
                    (Some((Some(Binding::Function(def)), _)), "cache_clear") => {
                        Callee::CacheClear(def)
                    }
                    (Some((None, "dict")), name @ "fromkeys") => Callee::Provided("dict", name),
                    (Some((None, "str" | "int")), name) => Callee::Method(None, name),
                    (_, name)
                        if value
                            .as_call_expr()
                            .is_some_and(|it| self.provided(part, &it.func) == Some("super")) =>
                    {
                        Callee::Super(name)
                    }
                    (_, name) => Callee::Method(Some(value), name),
                }
            }
            Expr::Lambda(lambda) if self.implied(part, lambda).is_none() => Callee::Lambda(lambda),
            _ => Callee::Value,
        }
    }

    /// The name of the built-in or module's function that this is.
    pub fn provided<'e>(&self, part: Part, function: &'e Expr) -> Option<&'e str> {
        match self.callee(part, function) {
            Callee::Provided(_, name) => Some(name),
            _ => None,
        }
    }
}

fn builtin<'e>(private: &'static str, name: &'e str) -> Callee<'e> {
    let is_private = !signatures::named(private, name).is_empty();
    Callee::Provided(if is_private { private } else { BUILTINS }, name)
}
