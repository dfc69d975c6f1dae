//! Tests of a parameter's type. A function has a version for each type that it is called with, and
//! a branch that such a test rules out for that version adds nothing to it.

use ruff_python_ast::{self as ast, CmpOp, Expr, Stmt};
use ruff_text_size::Ranged;

use super::{Inference, Owner, Ty};
use crate::lang::syntax::{branches, diverges, several};
use crate::lang::ty::Callable;

const TESTED: [&str; 9] = [
    "int", "bool", "float", "str", "list", "tuple", "dict", "set", "deque",
];

/// What a value is tested for.
#[derive(Clone, Copy)]
pub struct Classes<'a> {
    pub classes: &'a Expr,
    /// A subclass does not count.
    pub is_exact: bool,
}

impl<'a> Inference<'a> {
    /// The value and the class in `type(value) is class`, and whether that is negated.
    pub fn exact_test(
        &self,
        owner: Owner,
        chain: &'a ast::ExprCompare,
    ) -> Option<(&'a Expr, Classes<'a>, bool)> {
        let (call, classes, is_negated) = crate::lang::syntax::exact_type_test(chain)?;
        self.names.provided(self.part(owner), &call.func)?;
        Some((
            &call.arguments.args[0],
            Classes {
                classes,
                is_exact: true,
            },
            is_negated,
        ))
    }

    /// Whether a value that is no union is of one of the classes. Nothing if that depends on the
    /// value, and the culprit if it is no class.
    pub fn is_instance(
        &self,
        owner: Owner,
        ty: &Ty,
        Classes { classes, is_exact }: Classes<'a>,
    ) -> Result<Option<bool>, &'a Expr> {
        let (mut own, mut names) = (Vec::new(), Vec::new());
        for class in several(classes).unwrap_or(std::slice::from_ref(classes)) {
            match (
                self.callable(owner, class),
                self.names.provided(self.part(owner), class),
            ) {
                (Some(Callable::Class(class, _)), _) => own.push(class),
                (_, Some(name)) if TESTED.contains(&name) => names.push(name),
                _ => return Err(class),
            }
        }
        let has = |name| names.contains(&name);
        Ok(Some(match ty {
            Ty::Object(id, _) if is_exact => own.contains(&self.objects[id.0].class),
            Ty::Bool if is_exact => has("bool"),
            Ty::IntOrBool if is_exact && has("int") => return Ok(None),
            Ty::Dict(.., missing) if is_exact => {
                has("dict") && *missing == crate::lang::ty::Missing::Error
            }
            Ty::Object(id, _) => self
                .names
                .lineage(self.objects[id.0].class)
                .iter()
                .any(|it| own.contains(it)),
            Ty::IntOrBool | Ty::Number if has("bool") && !has("int") => return Ok(None),
            Ty::Number if has("int") != has("float") => return Ok(None),
            Ty::Bool => has("bool") || has("int"),
            Ty::Int | Ty::IntOrBool | Ty::Number => has("int"),
            Ty::Dict(..) => has("dict"),
            ty => ty
                .to_string()
                .split('[')
                .next()
                .is_some_and(|it| names.contains(&it)),
        }))
    }

    /// The parameter in `p is None` or `isinstance(p, classes)`, the classes, and whether the test is negated.
    fn type_test(
        &self,
        owner: Owner,
        test: &'a Expr,
    ) -> Option<(&'a Expr, Option<Classes<'a>>, bool)> {
        let found = match test {
            Expr::UnaryOp(it) if it.op.is_not() => {
                return self
                    .type_test(owner, &it.operand)
                    .map(|it| (it.0, it.1, !it.2));
            }
            Expr::Compare(it)
                if let ([op @ (CmpOp::Is | CmpOp::IsNot)], [Expr::NoneLiteral(_)]) =
                    (&it.ops[..], &it.comparators[..]) =>
            {
                (&*it.left, None, *op == CmpOp::IsNot)
            }
            Expr::Call(it)
                if let ([value, classes], Some("isinstance")) = (
                    &it.arguments.args[..],
                    self.names.provided(self.part(owner), &it.func),
                ) =>
            {
                (
                    value,
                    Some(Classes {
                        classes,
                        is_exact: false,
                    }),
                    false,
                )
            }
            Expr::Compare(it) => self
                .exact_test(owner, it)
                .map(|it| (it.0, Some(it.1), it.2))?,
            _ => return None,
        };
        let (Owner::Function(function), key) =
            (owner, self.variable(owner, found.0.as_name_expr()?)?)
        else {
            return None;
        };
        self.instances[function.0]
            .params
            .contains(&key)
            .then_some(found)
    }

    pub(super) fn tests_types(&self, owner: Owner, stmt: &'a Stmt) -> bool {
        stmt.as_if_stmt()
            .is_some_and(|it| self.type_test(owner, &it.test).is_some())
    }

    /// Whether a condition may hold, and whether it may fail.
    pub(super) fn outcomes(&mut self, test: &'a Expr) -> [bool; 2] {
        self.condition(test);
        let Some((value, classes, is_negated)) = self.type_test(self.owner, test) else {
            return [true; 2];
        };
        let holds = match (self.expr(value), classes) {
            (Ty::Unknown, _) => return [false; 2],
            (Ty::Union(_), _) => None,
            (ty, Some(classes)) => self
                .is_instance(self.owner, &ty, classes)
                .unwrap_or_default(),
            (ty, None) => Some(ty == Ty::None),
        };
        holds.map_or([true; 2], |it| [it != is_negated, it == is_negated])
    }

    /// An `if` that starts with a test of a type, and the statements after it.
    pub(super) fn choice(&mut self, choice: &'a ast::StmtIf, rest: &'a [Stmt]) {
        for (test, body) in branches(choice) {
            let [holds, fails] = test.map_or([true, false], |it| self.outcomes(it));
            if holds {
                self.enter(body);
                if !body.iter().any(diverges) {
                    self.enter(rest);
                }
            }
            if !fails {
                return;
            }
        }
        self.enter(rest);
    }

    fn enter(&mut self, block: &'a [Stmt]) {
        if block
            .first()
            .is_some_and(|it| self.entered.insert((self.owner, it.range())))
        {
            self.constrain_body(self.owner, block);
        }
    }
}
