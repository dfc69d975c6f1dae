//! Values that are of one type at some times and of another at others.

use super::erase::present;
use super::order::Staged;
use super::{Lowerer, Result, Ty, Type, Typed, VariableRole};
use crate::lang::ir::{Block, Builtin, CompareOp, ExprKind, StmtKind};

/// Lowers an operation on a value whose type is not a union.
pub type Case<'b, 'a> = &'b mut dyn FnMut(&mut Lowerer<'a>, Typed) -> Result<Typed>;

impl<'a> Lowerer<'a> {
    /// Applies an operation to whichever member a value is. Where it makes no sense for one, that is
    /// an error once it happens, as in Python.
    pub fn cases(&mut self, value: Typed, operation: Case<'_, 'a>) -> Result<Typed> {
        if !matches!(value.ty, Ty::Union(_)) {
            return operation(self, self.opened(value));
        } else if let [only] = present(&value.ty)
            && !self.must_test("TypeError")
            && !self.may_catch("AttributeError")
        {
            return operation(self, self.opened(self.member(value.clone(), only)));
        }
        self.all_cases(value, operation)
    }

    /// The same, for an operation that `None` has too.
    pub fn all_cases(&mut self, value: Typed, operation: Case<'_, 'a>) -> Result<Typed> {
        if !matches!(value.ty, Ty::Union(_)) {
            return operation(self, self.opened(value));
        }
        let value = self.reusable(value);
        let (mut arms, mut refusal) = (Vec::new(), None);
        for member in value.ty.members() {
            let own = self.opened(self.member(value.clone(), member));
            match self.apart(|this| operation(this, own).and_then(|it| this.guarded(it))) {
                Ok(arm) => arms.push((self.is_member(&value, member), arm)),
                Err(error) => refusal = Some(error),
            }
        }
        match (arms.pop(), refusal) {
            (None, Some(error)) => Err(error),
            (Some((test, mut last)), refusal) => {
                if let Some(error) = refusal {
                    last.0.insert(
                        0,
                        self.statement_of(StmtKind::Assert(test.expr, error.message().to_owned())),
                    );
                }
                let chain =
                    |later: Staged, (test, arm)| self.apart(|this| this.select(test, arm, later));
                let (before, result) = arms.into_iter().rev().try_fold(last, chain)?;
                self.frame.block.extend(before);
                Ok(result)
            }
            (None, None) => Ok(self.nothing()),
        }
    }

    /// Lowers something that Python finds to be an error only if it gets there.
    pub fn or_fail(&mut self, ty: &Ty, step: impl FnOnce(&mut Self) -> Result<Typed>) -> Typed {
        match self.apart(step) {
            Ok((before, value)) => {
                self.frame.block.extend(before);
                value
            }
            Err(error) => {
                self.emit(StmtKind::Assert(
                    self.boolean(false).expr,
                    error.message().to_owned(),
                ));
                self.placeholder(ty)
            }
        }
    }

    /// The one member of a union that passes a test; or else the value as it is.
    pub fn narrowed(&mut self, value: Typed, test: impl Fn(&Ty) -> bool) -> Typed {
        let mut members = value.ty.members().iter().filter(|it| test(it));
        match (members.next(), members.next()) {
            (Some(only), None) if value.ty.members().len() > 1 && self.must_test("TypeError") => {
                let only = only.clone();
                let value = self.reusable(value);
                self.check(
                    self.is_member(&value, &only),
                    "TypeError",
                    &format!("TypeError: expected {only}"),
                );
                self.opened(self.member(value, &only))
            }
            (Some(only), None) => self.opened(self.member(value.clone(), only)),
            _ => value,
        }
    }

    /// What a value is, if it is not `None`.
    pub fn without_none(&mut self, value: Typed) -> Typed {
        self.narrowed(value, |it| *it != Ty::None)
    }

    /// A recursive collection as the collection that it refers to.
    pub fn opened(&self, value: Typed) -> Typed {
        match value.ty {
            Ty::Recursive(_) => self.slot(&value, 0, self.types.unfolded(&value.ty)),
            _ => value,
        }
    }

    /// A field of a record, or of the one that a reference refers to.
    pub fn slot(&self, of: &Typed, position: usize, ty: Ty) -> Typed {
        let mut record = of.expr.clone();
        if let Type::Ref(content) = &of.expr.ty {
            record.wrap((**content).clone(), |it| ExprKind::Deref(Box::new(it)));
        }
        self.node(ExprKind::Field(Box::new(record), position), ty)
    }

    /// A new value of a type that is kept as a record.
    pub fn new_record(&self, fields: Vec<Typed>, ty: Ty) -> Typed {
        let mut value = self.node(ExprKind::Tuple(super::build::exprs(fields)), ty);
        if let Type::Ref(content) = value.expr.ty.clone() {
            let reference = std::mem::replace(&mut value.expr.ty, *content);
            value
                .expr
                .wrap(reference, |it| ExprKind::Builtin(Builtin::New, vec![it]));
        }
        value
    }

    fn position_in(union: &Ty, member: &Ty) -> usize {
        present(union)
            .iter()
            .position(|it| it.kind() == member.kind())
            .map_or(0, |at| at + 1)
    }

    pub fn member(&self, value: Typed, member: &Ty) -> Typed {
        match (&value.ty, &value.expr.ty) {
            (Ty::Union(_), _) if *member == Ty::None => self.none(),
            (Ty::Union(_), Type::Union(_)) => {
                let position = Self::position_in(&value.ty, member);
                self.node(
                    ExprKind::Field(Box::new(value.expr), position),
                    member.clone(),
                )
            }
            _ => Typed::new(value.expr, member.clone()),
        }
    }

    /// Whether a union holds this member.
    pub fn is_member(&self, value: &Typed, member: &Ty) -> Typed {
        let position = Self::position_in(&value.ty, member);
        let tag = |ty| self.node(ExprKind::Field(Box::new(value.expr.clone()), 0), ty);
        let is_present = match &value.expr.ty {
            Type::Union(fields) if fields.len() > 2 => {
                return self.relation(CompareOp::Eq, tag(Ty::Int), self.int(position as i64));
            }
            Type::Union(_) => tag(Ty::Bool),
            _ => self.not(self.builtin(Builtin::IsNull, [value.clone()], Ty::Bool)),
        };
        if position == 0 {
            self.not(is_present)
        } else {
            is_present
        }
    }

    /// Whether a value is of a type that passes the test.
    pub fn is_any(&mut self, value: Typed, test: impl Fn(&Ty) -> bool) -> Typed {
        let passing: Vec<_> = value
            .ty
            .members()
            .iter()
            .filter(|it| test(it))
            .cloned()
            .collect();
        if passing.is_empty() || passing.len() == value.ty.members().len() {
            self.discard(value);
            return self.boolean(!passing.is_empty());
        }
        let value = if passing.len() > 1 {
            self.reusable(value)
        } else {
            value
        };
        let or = |any, member| self.either(any, self.is_member(&value, member));
        passing[1..]
            .iter()
            .fold(self.is_member(&value, &passing[0]), or)
    }

    /// A value that is no union, as a member of one.
    pub fn inject(&mut self, value: Typed, union: &Ty) -> Result<Typed> {
        let position = Self::position_in(union, &value.ty);
        if position == 0 {
            self.discard(value);
            return Ok(self.placeholder(union));
        }
        let members = present(union);
        let value = self.coerce(value, &members[position - 1])?;
        let tag = match (self.erased(union), members.len()) {
            (Type::Ref(_), _) => return Ok(Typed::new(value.expr, union.clone())),
            (_, 1) => self.boolean(true),
            _ => self.int(position as i64),
        };
        let mut fields: Vec<_> = members.iter().map(|it| self.default_of(it)).collect();
        fields[position - 1] = value;
        fields.insert(0, tag);
        Ok(self.new_record(fields, union.clone()))
    }

    /// Applies one operation if any of the numbers is a float, and another to ints.
    pub fn by_number(
        &mut self,
        numbers: Vec<Typed>,
        mut operation: impl FnMut(&mut Self, Vec<Typed>) -> Result<Typed>,
    ) -> Result<Typed> {
        let numbers: Vec<_> = numbers.into_iter().map(|it| self.reusable(it)).collect();
        let mixed = numbers.iter().filter(|it| it.ty == Ty::Number);
        let tests = mixed.map(|it| self.builtin(Builtin::IsFloat, [it.clone()], Ty::Bool));
        let is_float = tests
            .reduce(|any, next| self.either(any, next))
            .unwrap_or_else(|| self.boolean(false));
        // The test above has ruled out a float, so this needs no guard.
        let as_int = |this: &mut Self, number: Typed| match number.ty {
            Ty::Number => Ok(this.builtin(Builtin::Convert, [number], Ty::Int)),
            _ => this.as_int(number),
        };
        let [reals, wholes] = [Self::as_float, as_int].map(|convert| {
            let converted = numbers
                .iter()
                .map(|it| convert(self, it.clone()))
                .collect::<Result<_>>()?;
            self.apart(|this| operation(this, converted).and_then(|it| this.guarded(it)))
        });
        self.select(is_float, reals?, wholes?)
    }

    /// A conditional expression.
    pub fn select(&mut self, condition: Typed, then: Staged, otherwise: Staged) -> Result<Typed> {
        let ty = then.1.ty.join(&otherwise.1.ty);
        let mut convert = |(block, value): Staged| {
            self.apart(|this| {
                this.frame.block = block;
                if ty == Ty::None {
                    Ok(this.discard(value))
                } else {
                    this.coerce(value, &ty)
                }
            })
        };
        let (then, otherwise) = (convert(then)?, convert(otherwise)?);
        if ty == Ty::None {
            self.emit_if(condition, then.0, otherwise.0);
            return Ok(self.nothing());
        } else if then.0.is_empty() && otherwise.0.is_empty() {
            let [condition, then, otherwise] =
                [condition, then.1, otherwise.1].map(|it| Box::new(it.expr));
            return Ok(self.node(
                ExprKind::IfElse {
                    condition,
                    then,
                    otherwise,
                },
                ty,
            ));
        }
        let chosen = self.temporary("chosen", ty, VariableRole::Temporary);
        let finish = |(mut block, value): Staged| -> Block {
            if !block.iter().any(|it| it.diverges()) {
                block.push(self.assignment_of(self.var(chosen), value));
            }
            block
        };
        let (then, otherwise) = (finish(then), finish(otherwise));
        self.emit_if(condition, then, otherwise);
        Ok(self.var(chosen))
    }
}
