//! Places and borrows in Rust.

use super::RustPrinter;
use super::types::is_copy;
use crate::emit::doc::docs;
use crate::emit::expr_doc::{ExprDoc, Precedence, atom, helper};
use crate::emit::idioms::is_literal_text;
use crate::emit::text::rust_string;
use crate::lang::Type;
use crate::lang::ir::{Expr, ExprKind, VarId};

/// How an expression gives access to a value of type `T`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Indirection {
    /// It is the `T`: a place, or a temporary.
    Owned,
    Reference {
        mutable: bool,
    },
    /// A slice of the list, or a `str`.
    Slice {
        mutable: bool,
    },
    /// A borrow of a `RefCell`.
    Guard,
}

impl Indirection {
    pub fn shared(is_slice: bool) -> Self {
        match is_slice {
            true => Self::Slice { mutable: false },
            false => Self::Reference { mutable: false },
        }
    }
}

pub struct RustValue {
    pub code: ExprDoc,
    pub indirection: Indirection,
}

impl RustValue {
    pub fn new(code: ExprDoc, indirection: Indirection) -> Self {
        Self { code, indirection }
    }

    pub fn owned(code: ExprDoc) -> Self {
        Self::new(code, Indirection::Owned)
    }

    fn slice(code: ExprDoc) -> Self {
        Self::new(code, Indirection::shared(true))
    }

    pub fn is_slice(&self) -> bool {
        matches!(self.indirection, Indirection::Slice { .. })
    }

    pub fn is_mutable_reference(&self) -> bool {
        match self.indirection {
            Indirection::Reference { mutable } | Indirection::Slice { mutable } => mutable,
            Indirection::Owned | Indirection::Guard => false,
        }
    }

    /// For a parameter of a known type, to which Rust coerces a `&mut`.
    pub fn borrow(self) -> ExprDoc {
        match self.indirection {
            Indirection::Owned => self.code.prefixed("&"),
            Indirection::Guard => self.code.prefixed("&*"),
            _ => self.code,
        }
    }

    /// A `&`, and never a `&mut`.
    pub fn share(self) -> ExprDoc {
        match self.is_mutable_reference() {
            true => self.code.prefixed("&*"),
            false => self.borrow(),
        }
    }

    pub fn borrow_mut(self) -> ExprDoc {
        match self.indirection {
            Indirection::Owned => self.code.prefixed("&mut "),
            Indirection::Guard => self.code.prefixed("&mut *"),
            _ => self.code,
        }
    }

    pub fn dereference(self) -> ExprDoc {
        match self.indirection {
            Indirection::Owned => self.code,
            _ => self.code.prefixed("*"),
        }
    }

    pub fn into_slice(self, ty: &Type) -> ExprDoc {
        match ty {
            _ if self.is_slice() => self.share(),
            Type::Str => self.code.then(".as_str()"),
            _ => self.code.then(".as_slice()"),
        }
    }

    /// A value of its own.
    pub fn copy(self, ty: &Type) -> ExprDoc {
        match ty {
            _ if is_copy(ty) => self.dereference(),
            Type::Str if self.is_slice() => self.code.then(".to_string()"),
            _ if self.is_slice() => self.code.then(".to_vec()"),
            _ => self.code.then(".clone()"),
        }
    }
}

impl RustPrinter<'_> {
    pub fn variable(&self, var: VarId) -> RustValue {
        let name = atom(self.names.of(var));
        match self.references.get(&var) {
            Some(indirection) => RustValue::new(name, *indirection),
            None if self.is_str(var) => RustValue::slice(name),
            None => RustValue::owned(name),
        }
    }

    /// Something to read a value from, with no copy made. Its type is settled.
    pub fn operand(&self, expr: &Expr) -> RustValue {
        match &expr.kind {
            ExprKind::Var(var) if self.is_size(*var) => RustValue::owned(self.typed(expr)),
            _ if expr.is_borrow() => self.place(expr, false),
            ExprKind::Str(text) => RustValue::slice(atom(rust_string(text))),
            ExprKind::IfElse { .. } if is_literal_text(expr) => {
                RustValue::slice(self.conditional(expr, &|branch, _| self.operand(branch).code))
            }
            _ => RustValue::owned(self.typed(expr)),
        }
    }

    /// The same for a use that ends at once, where even a slice need not be copied.
    pub fn viewed(&self, expr: &Expr) -> RustValue {
        let ExprKind::Slice {
            of,
            start,
            stop,
            step: None,
        } = &expr.kind
        else {
            return self.operand(expr);
        };
        let bound = |end: &Expr| self.value(end).at_least(Precedence::Sum);
        let [start, stop] = [start, stop].map(|end| end.as_deref().map(bound));
        let name = if of.ty == Type::Str {
            "substring"
        } else {
            "slice"
        };
        let args = [self.viewed(of).borrow(), atom(docs![start, "..", stop])];
        RustValue::slice(helper(name, args))
    }

    /// The value of an alias: a place, or a conditional expression of places.
    pub fn aliased(&self, expr: &Expr) -> RustValue {
        if !matches!(expr.kind, ExprKind::IfElse { .. }) {
            return self.operand(expr);
        }
        let is_slice = self.may_be_slice(expr);
        let code = self.conditional(expr, &|branch, _| match is_slice {
            true => self.aliased(branch).into_slice(&branch.ty),
            false => self.aliased(branch).share(),
        });
        RustValue::new(code, Indirection::shared(is_slice))
    }

    fn may_be_slice(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::IfElse { .. } => expr.children()[1..].iter().any(|it| self.may_be_slice(it)),
            _ => self.operand(expr).is_slice(),
        }
    }

    pub fn place(&self, expr: &Expr, mutable: bool) -> RustValue {
        let whole = |of: &Expr| match mutable {
            true => self.place(of, true),
            false => self.operand(of),
        };
        match &expr.kind {
            ExprKind::Var(var) => self.variable(*var),
            ExprKind::Field(of, at) => self.field(whole(of), &of.ty, *at, mutable),
            ExprKind::Deref(reference) => {
                let guard = if mutable { ".get_mut()" } else { ".get()" };
                RustValue::new(self.operand(reference).code.then(guard), Indirection::Guard)
            }
            ExprKind::Index(of, _) if self.is_heap(of) => {
                RustValue::owned(whole(of).code.then(".peek().unwrap().0"))
            }
            ExprKind::Index(of, key) if matches!(of.ty, Type::Dict(..)) => {
                self.lookup(whole(of).code, &of.ty, key, mutable)
            }
            ExprKind::Index(of, index) => self.item(whole(of), &of.ty, index, mutable),
            ExprKind::Entry { dict, key, default } => self.entry(dict, key, default),
            _ => self.operand(expr),
        }
    }

    fn item(&self, mut of: RustValue, ty: &Type, index: &Expr, mutable: bool) -> RustValue {
        if *ty == Type::Str {
            of = RustValue::slice(of.code.then(".as_bytes()"));
        }
        if self.ranges.is_natural(index) {
            return RustValue::owned(of.code.index(self.size(index)));
        }
        let suffix = if mutable { "_mut" } else { "" };
        // These helpers are generic in the collection: with `&[T]`, a caller that wants `&str`
        // would make rustc take `T` for `str`.
        let (last, at) = match ty {
            Type::Deque(_) => ("back", "deque_at"),
            _ => ("last", "at"),
        };
        let code = if index.as_int() == Some(-1) {
            of.code.then(format!(".{last}{suffix}().unwrap()"))
        } else {
            let items = if mutable {
                of.borrow_mut()
            } else {
                of.borrow()
            };
            helper(&format!("{at}{suffix}"), [items, self.value(index)])
        };
        RustValue::new(code, Indirection::Reference { mutable })
    }

    fn lookup(&self, dict: ExprDoc, ty: &Type, key: &Expr, mutable: bool) -> RustValue {
        if !mutable && !self.is_ordered(ty) {
            return RustValue::owned(dict.index(self.key(key)));
        }
        let method = self.method_of(ty, if mutable { "get_mut" } else { "get" });
        let code = dict.method(method, [self.key(key)]).then(".unwrap()");
        RustValue::new(code, Indirection::Reference { mutable })
    }

    fn entry(&self, dict: &Expr, key: &Expr, default: &Expr) -> RustValue {
        let (table, key) = (self.place(dict, true).code, self.owned_key(key));
        let code = if self.is_ordered(&dict.ty) {
            let method = self.method_of(&dict.ty, "get_or_insert");
            table.method(method, [key, self.value(default)])
        } else if default.is_default() {
            table.method("entry", [key]).then(".or_default()")
        } else {
            (table.method("entry", [key])).method("or_insert", [self.value(default)])
        };
        RustValue::new(code, Indirection::Reference { mutable: true })
    }

    /// A reference to look a value up by.
    pub fn key(&self, key: &Expr) -> ExprDoc {
        match key.as_int() {
            Some(_) => self.value(key).prefixed("&"),
            None => self.viewed(key).share(),
        }
    }

    pub fn owned_key(&self, key: &Expr) -> ExprDoc {
        match !key.ty.is_plain() && key.is_borrow() {
            true => self.operand(key).copy(&key.ty),
            false => self.value(key),
        }
    }
}
