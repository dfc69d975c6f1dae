//! Replaces types throughout a program.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Program, each_expr_mut};
use crate::lang::{Record, Type};

/// Makes a new version of each record once, however often it is met, even within itself.
#[derive(Default)]
pub struct Retyper {
    records: BTreeMap<usize, Arc<Record>>,
}

impl Retyper {
    /// A type with each part, or each field of a record, replaced.
    pub fn parts(
        &mut self,
        ty: &Type,
        mut new: impl FnMut(&mut Self, usize, &Type) -> Type,
    ) -> Type {
        let Type::Record(old) = ty else {
            return ty.map_parts(|at, part| new(self, at, part));
        };
        if let std::collections::btree_map::Entry::Vacant(entry) = self.records.entry(old.id) {
            let record = entry.insert(Record::new(old.id, &old.name)).clone();
            let types = old.types().iter().enumerate();
            let types: Vec<_> = types.map(|(at, field)| new(self, at, field)).collect();
            record.define(old.names().iter().cloned().zip(types));
        }
        Type::Record(self.records[&old.id].clone())
    }

    pub fn replaced(&mut self, ty: &Type, new: &impl Fn(&Type) -> Option<Type>) -> Type {
        new(ty).unwrap_or_else(|| self.parts(ty, |this, _, part| this.replaced(part, new)))
    }
}

impl Program {
    /// Replaces each type, at any depth, for which `new` gives another.
    pub fn replace_types(&mut self, new: &impl Fn(&Type) -> Option<Type>) {
        let mut retyper = Retyper::default();
        let mut replace = |ty: &mut Type| *ty = retyper.replaced(ty, new);
        self.variables.iter_mut().for_each(|it| replace(&mut it.ty));
        self.functions
            .iter_mut()
            .for_each(|it| replace(&mut it.result));
        self.constants
            .iter_mut()
            .for_each(|it| replace(&mut it.1.ty));
        self.game
            .iter_mut()
            .for_each(|it| replace(&mut it.position));
        replace(&mut self.result);
        for body in self.bodies_mut() {
            each_expr_mut(body, &mut |expr| replace(&mut expr.ty));
        }
    }

    /// Every record in use, each after those that it holds by value.
    pub fn records(&self) -> Vec<Arc<Record>> {
        fn visit(
            ty: &Type,
            seen: &mut Vec<usize>,
            found: &mut Vec<Arc<Record>>,
            later: &mut Vec<Type>,
        ) {
            match ty {
                Type::Record(record) if seen.contains(&record.id) => {}
                Type::Record(record) => {
                    seen.push(record.id);
                    record
                        .types()
                        .iter()
                        .for_each(|it| visit(it, seen, found, later));
                    found.push(record.clone());
                }
                Type::Ref(content) => later.push((**content).clone()),
                _ => ty
                    .parts()
                    .into_iter()
                    .for_each(|it| visit(it, seen, found, later)),
            }
        }
        let (mut seen, mut found, mut later) = (Vec::new(), Vec::new(), Vec::new());
        for function in &self.functions {
            later.extend(function.params.iter().map(|&it| self[it].ty.clone()));
        }
        for body in self.bodies() {
            super::each_expr(body, &mut |expr| {
                visit(&expr.ty, &mut seen, &mut found, &mut later)
            });
        }
        while let Some(ty) = later.pop() {
            visit(&ty, &mut seen, &mut found, &mut later);
        }
        found
    }
}
