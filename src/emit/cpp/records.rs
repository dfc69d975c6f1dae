//! C++ structs, and the values of tuples, unions and references.

use super::CppPrinter;
use super::expr::field;
use super::types::{cast, ty};
use crate::emit::doc::{BlockDoc, Doc, StmtDoc, braced, docs, simple};
use crate::emit::expr_doc::{ExprDoc, atom, call};
use crate::lang::ir::{Expr, ExprKind, any_expr};
use crate::lang::{Record, Type};

impl CppPrinter<'_> {
    pub fn records(&self) -> BlockDoc {
        let records = self.program.records();
        let mut lines = BlockDoc::new();
        for (at, record) in records.iter().enumerate() {
            let itself = Type::Record(record.clone());
            let names = |field: &Type| mentions(field, &itself);
            if records[..at]
                .iter()
                .any(|earlier| earlier.types().iter().any(names))
            {
                lines.push(simple(docs!["struct ", &*record.name]));
            }
        }
        for record in &records {
            lines.extend([StmtDoc::Blank, simple(self.record(record)), StmtDoc::Blank]);
        }
        lines
    }

    fn record(&self, record: &Record) -> Doc {
        let fields = || record.names().iter().zip(record.types());
        let mut lines: BlockDoc = fields()
            .map(|(name, it)| simple(docs![ty(it), " ", &**name]))
            .collect();
        let constructor = |params: Vec<Doc>, values: Vec<Doc>| {
            let colon = (!values.is_empty()).then_some(" : ");
            StmtDoc::Complete(docs![
                &*record.name,
                "(",
                Doc::list(params),
                ")",
                colon,
                Doc::list(values),
                " {}"
            ])
        };
        let numbers = fields().filter(|(_, it)| it.is_scalar() && !it.is_wide());
        lines.push(constructor(
            Vec::new(),
            numbers.map(|(name, _)| docs![&**name, "()"]).collect(),
        ));
        let is_built = |expr: &Expr| matches!((&expr.kind, &expr.ty), (ExprKind::Tuple(_), Type::Record(it)) if **it == *record);
        if self.program.bodies().any(|body| any_expr(body, &is_built)) {
            let params = fields().map(|(name, it)| docs!["const ", ty(it), "& ", &**name]);
            lines.push(constructor(
                params.collect(),
                fields()
                    .map(|(name, _)| format!("{name}({name})").into())
                    .collect(),
            ));
        }
        braced(docs!["struct ", &*record.name], lines)
    }

    pub fn tuple(&self, whole: &Type, fields: &[Expr]) -> ExprDoc {
        let skipped = usize::from(whole.optional().is_some());
        call(ty(whole), self.all(&fields[skipped..]))
    }

    pub fn field(&self, of: &Expr, at: usize) -> ExprDoc {
        let name = match &of.ty {
            Type::Record(record) => &record.names()[at],
            union if union.optional().is_some() => ["present", "value"][at],
            _ => return field(self.expr(of), at),
        };
        match &of.kind {
            ExprKind::Deref(reference) => self.expr(reference).then(docs!["->", name]),
            _ => self.expr(of).then(docs![".", name]),
        }
    }

    pub fn default_of(&self, of: &Type) -> ExprDoc {
        match of {
            Type::Int | Type::Char | Type::Float => cast(atom("0"), of),
            Type::Bool => atom("false"),
            _ => call(ty(of), []),
        }
    }
}

fn mentions(ty: &Type, record: &Type) -> bool {
    ty == record
        || !matches!(ty, Type::Record(_)) && ty.parts().into_iter().any(|it| mentions(it, record))
}
