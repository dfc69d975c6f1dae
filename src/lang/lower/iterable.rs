//! Whatever can be looped over, evaluated up to the point where its first item would be taken.

use ruff_python_ast::{self as ast, Expr};

use super::{Arg, Call, Effects, Lowerer, Result, Ty, Typed};
use crate::lang::ir::{BinaryOp, VarId};
use crate::lang::library::signatures::{self, Overload};
use crate::lang::resolve::Callee;
use crate::lang::syntax::{MAX_FIELDS, reversed_range};
use ruff_text_size::Ranged;

#[expect(
    clippy::large_enum_variant,
    reason = "ranges are the commonest, and few of these exist at once"
)]
#[derive(Clone)]
pub enum Iterable<'a> {
    /// Side by side, where the loop over the one at this position steps the others.
    Led(usize, Vec<Iterable<'a>>),
    /// Start, stop and step.
    Range([Typed; 3]),
    Items(Typed),
    Reversed(Typed),
    /// A set in CPython's order.
    Table(Typed),
    /// A generator, or an object with `__next__`, in a variable.
    Iterator(Typed),
    View(Typed, View),
    Numbered(Box<Iterable<'a>>, Typed),
    /// Ranges and sequences side by side.
    Zip(Vec<Iterable<'a>>),
    /// Items that were listed at once where Python is lazy, and what listing them involved.
    Eager(Box<Iterable<'a>>, Effects),
    Mapped(&'a Expr, Box<Iterable<'a>>),
    Filtered(&'a Expr, Box<Iterable<'a>>),
    /// With its first clause's items.
    Generated(Box<Iterable<'a>>, &'a [ast::Comprehension], &'a Expr),
    /// From `itertools`.
    Selections(Selections),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Keys,
    Values,
    Items,
}

/// A list of positions that a library function steps through every choice.
#[derive(Clone)]
pub struct Selections {
    pub stepper: &'static str,
    /// What the stepper takes after the positions.
    pub arguments: Vec<Typed>,
    /// One pool for each position; or one for all of them, with their number.
    pub pools: Vec<Typed>,
    pub count: Option<Typed>,
}

impl Iterable<'_> {
    /// Whether taking an item runs none of the user's code.
    pub fn is_plain(&self) -> bool {
        use Iterable::*;
        matches!(
            self,
            Range(_) | Items(_) | Reversed(_) | View(..) | Table(_)
        )
    }

    pub fn as_list(&self) -> Option<&Typed> {
        match self {
            Self::Items(of) if matches!(of.ty, Ty::List(_) | Ty::Row(_)) => Some(of),
            _ => None,
        }
    }

    /// Whether its items come from loops within loops, so that one `break` cannot stop it.
    pub fn is_nested(&self) -> bool {
        match self {
            Self::Generated(first, clauses, _) => clauses.len() > 1 || first.is_nested(),
            Self::Numbered(inner, _) | Self::Mapped(_, inner) | Self::Filtered(_, inner) => {
                inner.is_nested()
            }
            _ => false,
        }
    }

    fn operands(&mut self) -> Vec<&mut Typed> {
        match self {
            Self::Range(bounds) => bounds.iter_mut().collect(),
            Self::Items(of) | Self::Reversed(of) | Self::Iterator(of) => vec![of],
            _ => Vec::new(),
        }
    }
}

fn view(call: &ast::ExprCall) -> Option<(&Expr, View)> {
    let method = call.func.as_attribute_expr()?;
    let view = match method.attr.as_str() {
        "keys" => View::Keys,
        "values" => View::Values,
        "items" => View::Items,
        _ => return None,
    };
    call.arguments.is_empty().then_some((&method.value, view))
}

impl<'a> Lowerer<'a> {
    /// Whether this is looped over where it stands, and is no value.
    pub fn is_lazy(&self, node: &'a Expr) -> bool {
        matches!(
            self.types.type_of_expr(self.frame.owner, node.range()),
            Ty::Iterator(_) | Ty::Unknown
        ) && match node {
            Expr::Call(call) => view(call).is_some() || !self.lazy_overloads(call).is_empty(),
            _ => {
                node.is_generator_expr() && self.names.implied(self.part(), node).is_none()
                    || reversed_range(node).is_some()
            }
        }
    }

    fn lazy_overloads(&self, call: &'a ast::ExprCall) -> Vec<&'static Overload> {
        let Callee::Provided(namespace, name) = self.names.callee(self.part(), &call.func) else {
            return Vec::new();
        };
        let overloads = signatures::named(namespace, name).into_iter();
        overloads.filter(|it| it.result.name == "iter").collect()
    }

    /// An iterable, except that a tuple is left as it is, since its fields may differ in type.
    pub fn iterable_or_tuple(&mut self, argument: &Arg<'a>) -> Result<Iterable<'a>> {
        match argument {
            Arg::Ast(node) if self.is_lazy(node) => self.iterable(argument),
            _ => match self.argument(argument)? {
                tuple if matches!(tuple.ty, Ty::Tuple(_)) => Ok(Iterable::Items(tuple)),
                other if other.ty.is_numeric() => self.mismatch(&other, "a collection or a str"),
                other => self.iterable_from(other),
            },
        }
    }

    pub fn iterable(&mut self, argument: &Arg<'a>) -> Result<Iterable<'a>> {
        match argument {
            Arg::Ast(node) => self.iterable_of(node),
            Arg::Ready(value) => self.iterable_from(value.clone()),
        }
    }

    /// What stands after the `in` of a `for`.
    pub fn walked(&mut self, node: &'a Expr) -> Result<Iterable<'a>> {
        let kind = self.types.type_of_expr(self.frame.owner, node.range());
        match node {
            Expr::Set(it) if let Some(frozen) = self.frozen_table(&it.elts, &kind)? => {
                Ok(Iterable::Table(frozen))
            }
            _ => self.iterable_of(node),
        }
    }

    pub fn iterable_of(&mut self, node: &'a Expr) -> Result<Iterable<'a>> {
        self.within(node, |this| match node {
            _ if !this.is_lazy(node) => {
                this.value(node).and_then(|value| this.iterable_from(value))
            }
            Expr::Generator(it) => this.generated(&it.generators, &it.elt),
            Expr::Call(call) if let Some((of, view)) = view(call) => {
                match this.value(of).map(|it| {
                    this.narrowed(it, |ty| matches!(ty.kind(), crate::lang::ty::Kind::Dict(_)))
                })? {
                    dict if matches!(dict.ty, Ty::Dict(..)) => Ok(Iterable::View(dict, view)),
                    other => this.mismatch(&other, "a dict"),
                }
            }
            Expr::Call(call) if let overloads @ [first, ..] = &this.lazy_overloads(call)[..] => {
                let mut call = Call::new(first.name, &call.arguments);
                this.spread(&mut call, |call| {
                    signatures::shortfall(overloads, call.args.len())
                })?;
                this.check_call(overloads, &call, 0)?;
                this.lazy_call(call)
            }
            _ => match reversed_range(node) {
                Some(range) => this.iterable_of(range).and_then(|it| this.backward(it)),
                None => this.value(node).and_then(|value| this.iterable_from(value)),
            },
        })
    }

    pub fn iterable_from(&mut self, value: Typed) -> Result<Iterable<'a>> {
        let value = self.narrowed(value, |it| *it != Ty::None && !it.is_numeric());
        match value.ty {
            Ty::Dict(..) => Ok(Iterable::View(value, View::Keys)),
            _ if self.is_table(&value.ty) => Ok(Iterable::Table(value)),
            Ty::Object(..) | Ty::Generator(_) | Ty::Union(_) => self.iterated(value),
            _ if !(value.ty.is_collection() || value.ty.is_text() || value.ty.is_tuple()) => {
                let message = format!("cannot loop over {}", value.ty);
                self.refuse_at(value.expr.at, message, "to count, write `range(n)`")
            }
            _ => self.as_sequence(value).map(Iterable::Items),
        }
    }

    pub fn generated(
        &mut self,
        clauses: &'a [ast::Comprehension],
        result: &'a Expr,
    ) -> Result<Iterable<'a>> {
        let first = self.walked(&clauses[0].iter)?;
        Ok(Iterable::Generated(Box::new(first), clauses, result))
    }

    fn lazy_call(&mut self, mut call: Call<'a>) -> Result<Iterable<'a>> {
        self.compute_function(&call)?;
        match call.name {
            "range" => {
                let bounds = self.evaluate(None, &call.args)?.into_iter();
                let bounds = bounds.map(|bound| self.as_int(bound));
                let mut bounds = bounds.collect::<Result<Vec<_>>>()?;
                if bounds.len() == 1 {
                    bounds.insert(0, self.int(0));
                }
                bounds.push(self.int(1));
                if bounds[2].expr.as_int().is_none_or(|it| it == 0) && self.must_test("ValueError")
                {
                    bounds[2] = self.reusable(bounds[2].clone());
                    let moves = self.relation(
                        crate::lang::ir::CompareOp::Ne,
                        bounds[2].clone(),
                        self.int(0),
                    );
                    self.check(
                        moves,
                        "ValueError",
                        "ValueError: the step of the range is zero",
                    );
                }
                Ok(Iterable::Range([0, 1, 2].map(|at| bounds[at].clone())))
            }
            "enumerate" => {
                let start = call.optional(1, "start");
                let inner = self.iterable(&call.args[0])?;
                let start = self.setting(start)?.unwrap_or_else(|| self.int(0));
                Ok(Iterable::Numbered(Box::new(inner), self.as_int(start)?))
            }
            "zip" => self.zipped(&call),
            "reversed"
                if let Arg::Ast(node) = call.args[0]
                    && let Ty::Object(..) =
                        self.types.type_of_expr(self.frame.owner, node.range()) =>
            {
                let of = self.value(node)?;
                let items = self.library("items_backward", vec![of])?;
                self.iterable_from(items)
            }
            "reversed" => {
                let inner = self.iterable(&call.args[0])?;
                self.backward(inner)
            }
            "map" | "filter" => {
                self.check_count(&call, 2..=2)?;
                let function = self.syntax(&call.args[0])?;
                let inner = Box::new(self.iterable(&call.args[1])?);
                match call.name {
                    "map" => Ok(Iterable::Mapped(function, inner)),
                    _ => Ok(Iterable::Filtered(function, inner)),
                }
            }
            _ => self.itertools(call),
        }
    }

    fn backward(&mut self, source: Iterable<'a>) -> Result<Iterable<'a>> {
        Ok(match source {
            Iterable::Range([start, stop, step]) if step.expr.as_int() == Some(1) => {
                Iterable::Range([self.plus(stop, -1), self.plus(start, -1), self.int(-1)])
            }
            Iterable::Range([start, stop, step]) => {
                let (start, step) = (self.reusable(start), self.reusable(step));
                let count = self.range_len([start.clone(), stop, step.clone()])?;
                let count = self.named("count", count);
                let last = self.range_item(&start, &step, self.plus(count, -1));
                let back = match step.expr.as_int().and_then(i64::checked_neg) {
                    Some(back) => self.int(back),
                    None => self.binary(BinaryOp::Sub, self.int(0), step.clone(), Ty::Int),
                };
                Iterable::Range([last, self.binary(BinaryOp::Sub, start, step, Ty::Int), back])
            }
            Iterable::Items(of) if !matches!(of.ty, Ty::Set(_)) => Iterable::Reversed(of),
            Iterable::View(..) => Iterable::Reversed(self.collect(source, Ty::list(Ty::Unknown))?),
            _ => {
                let hint = "make it a list first, with `list(...)` or `sorted(...)`";
                return self.refuse("cannot reverse this", hint);
            }
        })
    }

    pub fn range_len(&mut self, bounds: [Typed; 3]) -> Result<Typed> {
        self.library("range_len", bounds.into())
    }

    pub fn range_item(&self, start: &Typed, step: &Typed, position: Typed) -> Typed {
        let offset = match step.expr.as_int() {
            Some(1) => position,
            _ => self.binary(BinaryOp::Mul, position, step.clone(), Ty::Int),
        };
        match start.expr.as_int() {
            Some(start) => self.plus(offset, start),
            None => self.binary(BinaryOp::Add, start.clone(), offset, Ty::Int),
        }
    }

    fn zipped(&mut self, call: &Call<'a>) -> Result<Iterable<'a>> {
        self.check_arity(call, 2..=MAX_FIELDS)?;
        let (mut cursors, mut operands, mut eager) = (Vec::new(), Vec::new(), Effects::default());
        let mut leader = None;
        for argument in &call.args {
            let (mut before, mut cursor) = self.apart(|this| this.iterable(argument))?;
            if leader.is_none() && self.should_lead(&cursor)? {
                leader = Some(cursors.len());
                operands.push((before, self.none()));
                cursors.push(cursor);
                continue;
            }
            let is_set = matches!(&cursor, Iterable::Items(of) if matches!(of.ty, Ty::Set(_)));
            if is_set || cursor.operands().is_empty() {
                let (listing, list) = self.apart(|this| {
                    this.at_argument(argument, |this| this.collect(cursor, Ty::list(Ty::Unknown)))
                })?;
                eager.absorb(&self.context.of_block(&listing));
                before.extend(listing);
                cursor = Iterable::Items(list);
            }
            for operand in cursor.operands() {
                operands.push((std::mem::take(&mut before), operand.clone()));
            }
            cursors.push(cursor);
        }
        let values = self
            .sequence(operands)?
            .into_iter()
            .filter(|it| it.ty != Ty::None);
        for (operand, value) in cursors.iter_mut().flat_map(Iterable::operands).zip(values) {
            *operand = value;
        }
        let zip = Box::new(match leader {
            Some(at) => Iterable::Led(at, cursors),
            None => Iterable::Zip(cursors),
        });
        Ok(Iterable::Eager(zip, self.lasting(eager)))
    }

    /// Whether computing its items only reads, but reads the heap, which nearly any loop may change.
    fn should_lead(&mut self, source: &Iterable<'a>) -> Result<bool> {
        if source.is_plain() || source.is_nested() || matches!(source, Iterable::Iterator(_)) {
            return Ok(false);
        }
        let trial = self.block(|this| this.collect(source.clone(), Ty::list(Ty::Unknown)))?;
        let effects = self.lasting(self.context.of_block(&trial));
        Ok(effects.is_pure() && effects.reads.contains(&super::HEAP))
    }

    /// Effects without those on variables that lowering made or that only live within a clause.
    pub fn lasting(&self, mut effects: Effects) -> Effects {
        let rebound = effects.rebinds.clone();
        let is_own = |var: VarId| self.locals[var.0].owner == self.frame.owner;
        effects.retain(|var| !(rebound.contains(&var) && is_own(var) && self.is_private(var)));
        effects
    }
}
