//! Removes the imports, definitions and aliases at the top level that nothing can read.
//!
//! It goes by names alone, so it may keep too much and never too little.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::{Expr, Stmt};

use super::mentions::Mentions;
use crate::lang::syntax::{imported_name, several};

/// A statement that only binds a name, or one name of an import.
struct Definition {
    /// The statement, and the name within it.
    position: (usize, usize),
    /// The definitions that it reads as it runs.
    needs: Vec<usize>,
    /// The names that its functions may read, once something can call them.
    reads: BTreeSet<String>,
    is_used: bool,
}

#[derive(Default)]
struct Uses {
    definitions: Vec<Definition>,
    current: BTreeMap<String, usize>,
    /// The names that may be read from here on.
    wanted: BTreeSet<String>,
}

impl Uses {
    fn want(&mut self, name: &str) {
        if self.wanted.insert(name.to_owned())
            && let Some(&at) = self.current.get(name)
        {
            self.keep(at);
        }
    }

    fn keep(&mut self, at: usize) {
        let definition = &mut self.definitions[at];
        definition.is_used = true;
        let (needs, reads) = (
            std::mem::take(&mut definition.needs),
            std::mem::take(&mut definition.reads),
        );
        needs.into_iter().for_each(|it| self.keep(it));
        reads.iter().for_each(|it| self.want(it));
    }

    fn define(&mut self, name: &str, position: (usize, usize), mentions: Mentions) {
        let needs = mentions
            .read_at_once
            .iter()
            .filter_map(|it| self.current.get(it).copied())
            .collect();
        self.definitions.push(Definition {
            position,
            needs,
            reads: mentions.read,
            is_used: false,
        });
        self.current
            .insert(name.to_owned(), self.definitions.len() - 1);
        if self.wanted.contains(name) {
            self.keep(self.definitions.len() - 1);
        }
    }
}

/// A module keeps what it ends with. `is_own` tells the modules whose import runs the user's code.
pub fn remove(body: &mut Vec<Stmt>, is_module: bool, is_own: &dyn Fn(&str) -> bool) {
    let (all, mut uses) = (Mentions::of(body), Uses::default());
    for (at, stmt) in body.iter().enumerate() {
        let mentions = Mentions::of(std::slice::from_ref(stmt));
        let aliases = match stmt {
            Stmt::Import(import) => &import.names[..],
            Stmt::ImportFrom(import) => &import.names,
            _ => &[],
        };
        if let Some(name) = only_binds(stmt, &all) {
            uses.define(name, (at, 0), mentions);
        } else if !aliases.is_empty() && !mentions.modules.iter().any(|it| is_own(it)) {
            // `import a.b` adds to what `a` was.
            for (index, alias) in aliases
                .iter()
                .enumerate()
                .filter(|it| !it.1.name.contains('.'))
            {
                uses.define(imported_name(alias), (at, index), Mentions::default());
            }
        } else {
            mentions.read.iter().for_each(|it| uses.want(it));
            let targets = stmt.as_assign_stmt().into_iter().flat_map(|it| &it.targets);
            for target in targets.flat_map(|it| several(it).unwrap_or(std::slice::from_ref(it))) {
                target
                    .as_name_expr()
                    .map(|it| uses.current.remove(it.id.as_str()));
            }
        }
    }
    for at in Vec::from_iter(uses.current.values().copied().filter(|_| is_module)) {
        uses.keep(at);
    }
    for (at, index) in uses
        .definitions
        .iter()
        .rev()
        .filter(|it| !it.is_used)
        .map(|it| it.position)
    {
        match &mut body[at] {
            Stmt::Import(import) if import.names.len() > 1 => _ = import.names.remove(index),
            Stmt::ImportFrom(import) if import.names.len() > 1 => _ = import.names.remove(index),
            _ => _ = body.remove(at),
        }
    }
}

/// The name that a statement binds, if it does nothing else.
fn only_binds<'s>(stmt: &'s Stmt, all: &Mentions) -> Option<&'s str> {
    let is_foreign = |node: &Expr| {
        all.qualified(node.as_call_expr().map_or(node, |it| &it.func))
            .is_some()
    };
    let (name, decorators) = match stmt {
        Stmt::FunctionDef(def)
            if def
                .parameters
                .iter()
                .filter_map(|it| it.default())
                .all(|it| !calls(it, all)) =>
        {
            (&def.name, &def.decorator_list)
        }
        Stmt::ClassDef(class)
            if class
                .body
                .iter()
                .all(|it| only_binds(it, all).is_some() || is_inert(it, all)) =>
        {
            (&class.name, &class.decorator_list)
        }
        Stmt::Assign(it) if let [Expr::Name(name)] = &it.targets[..] => {
            let is_plain =
                it.value.is_literal_expr() || it.value.is_lambda_expr() || it.value.is_name_expr();
            return (is_plain || all.qualified(&it.value).is_some()).then_some(&name.id);
        }
        _ => return None,
    };
    decorators
        .iter()
        .all(|it| {
            is_foreign(&it.expression)
                || it.expression.is_attribute_expr() && stmt.is_function_def_stmt()
        })
        .then_some(name)
}

fn is_inert(stmt: &Stmt, all: &Mentions) -> bool {
    match stmt {
        Stmt::Assign(it) => !calls(&it.value, all),
        Stmt::AnnAssign(it) => it.value.as_ref().is_none_or(|it| !calls(it, all)),
        _ => {
            stmt.is_pass_stmt()
                || stmt
                    .as_expr_stmt()
                    .is_some_and(|it| it.value.is_literal_expr())
        }
    }
}

/// Whether evaluating it may call something that has an effect.
fn calls(node: &Expr, all: &Mentions) -> bool {
    let is_pure = |name: String| {
        [
            "dict",
            "float",
            "int",
            "list",
            "object",
            "set",
            "dataclasses.field",
        ]
        .contains(&&*name)
    };
    let has_effect = |it: &Expr| {
        it.as_call_expr()
            .is_some_and(|it| !all.qualified(&it.func).is_some_and(is_pure))
    };
    !node.is_lambda_expr() && ruff_python_ast::helpers::any_over_expr(node, has_effect)
}
