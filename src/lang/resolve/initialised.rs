//! The fields that every object of a class has from the start.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Stmt};

use super::{ClassId, Names};
use crate::lang::syntax::several;

/// Those that `__init__` assigns before it returns, or lets anything else see the object.
pub fn initialised_fields<'a>(names: &Names<'a>, class: ClassId) -> BTreeSet<&'a str> {
    let init = names
        .method(class, "__init__")
        .map(|it| names.defs[it.0].ast);
    let Some((init, receiver)) = init.and_then(|it| Some((it, it.parameters.iter().next()?)))
    else {
        return BTreeSet::new();
    };
    let mut walk = Constructor {
        receiver: receiver.name().as_str(),
        fields: BTreeSet::new(),
        is_over: false,
    };
    for stmt in &init.body {
        let (targets, value) = match stmt {
            Stmt::Assign(it) => (&it.targets[..], &*it.value),
            Stmt::AnnAssign(it) if let Some(value) = &it.value => {
                (std::slice::from_ref(&*it.target), &**value)
            }
            _ => {
                walk.visit_stmt(stmt);
                continue;
            }
        };
        walk.visit_expr(value);
        let each = |target| several(target).unwrap_or(std::slice::from_ref(target));
        for target in targets.iter().flat_map(each) {
            let has_setter = |name: &&str| names.method(class, &format!("{name}=")).is_some();
            match walk.field(target).filter(|it| !has_setter(it)) {
                Some(name) if !walk.is_over => _ = walk.fields.insert(name),
                _ => walk.visit_expr(target),
            }
        }
    }
    walk.fields
}

struct Constructor<'a> {
    receiver: &'a str,
    fields: BTreeSet<&'a str>,
    is_over: bool,
}

impl<'a> Constructor<'a> {
    fn field(&self, node: &'a Expr) -> Option<&'a str> {
        let attribute = node.as_attribute_expr()?;
        (attribute.value.as_name_expr()?.id == self.receiver).then_some(attribute.attr.as_str())
    }
}

impl<'a> Visitor<'a> for Constructor<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        self.is_over |= stmt.is_return_stmt();
        visitor::walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, node: &'a Expr) {
        match node {
            _ if self.field(node).is_some_and(|it| self.fields.contains(it)) => {}
            Expr::Name(name) => self.is_over |= name.id == self.receiver || name.id == "super",
            _ => visitor::walk_expr(self, node),
        }
    }
}
