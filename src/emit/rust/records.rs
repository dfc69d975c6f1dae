//! Rust structs, and the values of tuples, unions and references.

use std::sync::Arc;

use super::RustPrinter;
use super::place::{Indirection, RustValue};
use super::types::is_copy;
use crate::emit::doc::{BlockDoc, Doc, StmtDoc, braced, docs};
use crate::emit::expr_doc::{ExprDoc, atom, call};
use crate::lang::ir::{Expr, ExprKind, FunctionId, each_stmt};
use crate::lang::{Record, Type};

impl RustPrinter<'_> {
    /// The record that a function is a method of.
    pub fn receiver_of(&self, id: FunctionId) -> Option<&Arc<Record>> {
        let first = &self.program[*self.program[id].params.first()?];
        match &first.ty {
            Type::Record(record) if first.name == "self" => Some(record),
            _ => None,
        }
    }

    pub fn record(&self, record: &Record) -> BlockDoc {
        let fields = record.names().iter().zip(record.types());
        let fields =
            fields.map(|(name, ty)| StmtDoc::Complete(docs![&**name, ": ", self.ty(ty), ","]));
        let mut lines = vec![
            StmtDoc::Blank,
            StmtDoc::Complete("#[derive(Clone, Default)]".into()),
        ];
        lines.extend(
            self.has_unread_field(record)
                .then(|| StmtDoc::Complete("#[allow(dead_code)]".into())),
        );
        lines.extend([
            StmtDoc::Complete(braced(docs!["struct ", &*record.name], fields.collect())),
            StmtDoc::Blank,
        ]);
        lines
    }

    fn has_unread_field(&self, record: &Record) -> bool {
        let mut is_read = vec![false; record.types().len()];
        for body in self.program.bodies() {
            each_stmt(body, &mut |stmt| {
                for expr in stmt.exprs().into_iter().skip(stmt.targets().len()) {
                    expr.each(&mut |part| match &part.kind {
                        ExprKind::Field(of, at) if matches!(&of.ty, Type::Record(it) if **it == *record) => is_read[*at] = true,
                        _ => {}
                    });
                }
            });
        }
        is_read.is_empty() || is_read.contains(&false)
    }

    pub fn tuple(&self, ty: &Type, fields: &[Expr], typed: bool) -> ExprDoc {
        let values = fields.iter().map(|field| self.expr(field, typed));
        match ty {
            Type::Record(record) => {
                let named = record
                    .names()
                    .iter()
                    .zip(values)
                    .map(|(name, value)| docs![&**name, ": ", value]);
                atom(docs![&*record.name, " { ", Doc::list(named), " }"])
            }
            _ if ty.optional().is_some() => call("Some", values.skip(1)),
            _ => atom(docs!["(", Doc::list(values), ")"]),
        }
    }

    pub fn field(&self, whole: RustValue, ty: &Type, at: usize, mutable: bool) -> RustValue {
        RustValue::owned(match (ty, ty.optional()) {
            (Type::Record(record), _) => whole.code.then(docs![".", &*record.names()[at]]),
            (_, None) => whole.code.then(format!(".{at}")),
            _ if at == 0 => whole.code.then(".is_some()"),
            (_, Some(value)) if is_copy(value) && !mutable => whole.code.then(".unwrap()"),
            _ => {
                let code = whole.code.then(if mutable {
                    ".as_mut().unwrap()"
                } else {
                    ".as_ref().unwrap()"
                });
                return RustValue::new(code, Indirection::Reference { mutable });
            }
        })
    }

    pub fn default_of(&self, ty: &Type, typed: bool) -> ExprDoc {
        atom(match (ty, ty.optional()) {
            (_, Some(value)) => docs!["None", typed.then(|| docs!["::<", self.ty(value), ">"])],
            (Type::Record(record), _) => docs![&*record.name, "::default()"],
            _ if typed => docs!["<", self.ty(ty), ">::default()"],
            _ => "Default::default()".into(),
        })
    }
}
