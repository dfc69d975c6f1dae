//! Indexing and slicing.

use ruff_python_ast::{self as ast, Expr};

use super::order::Staged;
use super::{Lowerer, Result, Ty, Typed};
use crate::lang::ir::{Block, ExprKind};

type SliceBounds = [Option<Typed>; 3];

impl<'a> Lowerer<'a> {
    pub fn subscript(&mut self, subscript: &'a ast::ExprSubscript) -> Result<Typed> {
        let of = self.value(&subscript.value)?;
        if let Expr::Slice(slice) = &*subscript.slice {
            let (mut values, bounds) = self.with_bounds(vec![(Block::new(), of)], slice)?;
            return self.cases(values.remove(0), &mut |this, of| {
                this.slice(of, bounds.clone())
            });
        }
        let (of, index) = self.then(of, |this| this.value(&subscript.slice))?;
        self.item(of, index)
    }

    pub fn item(&mut self, of: Typed, index: Typed) -> Result<Typed> {
        self.cases(of, &mut |this, of| this.item_of(of, index.clone()))
    }

    fn item_of(&mut self, of: Typed, index: Typed) -> Result<Typed> {
        let of = match (&of.ty, index.expr.as_int()) {
            (Ty::Object(..), _) => return self.dunder(of, "__getitem__", vec![index]),
            (Ty::Dict(..), _) => return self.dict_item(of, index),
            (Ty::Tuple(fields), Some(at)) => {
                let position = if at < 0 { at + fields.len() as i64 } else { at };
                let position = usize::try_from(position).unwrap_or(usize::MAX);
                let Some(ty) = fields.get(position).cloned() else {
                    let hint = format!("it has {} fields, counted from 0", fields.len());
                    return self.refuse(format!("{} has no field {at}", of.ty), hint);
                };

                return Ok(self.node(ExprKind::Field(Box::new(of.expr), position), ty));
            }
            (Ty::Set(_), _) => {
                return self.refuse("a set cannot be indexed", "index `sorted(...)` of it");
            }
            (ty, _) if !(ty.is_collection() || ty.is_text() || ty.is_tuple()) => {
                return self.mismatch(&of, "a list, tuple, str or dict");
            }
            _ => self.as_sequence(of)?,
        };
        self.as_int(index).map(|it| self.index(of, it))
    }

    /// Evaluates the bounds of a slice after some other operands.
    fn with_bounds(
        &mut self,
        mut operands: Vec<Staged>,
        slice: &'a ast::ExprSlice,
    ) -> Result<(Vec<Typed>, SliceBounds)> {
        let others = operands.len();
        let nodes = [&slice.lower, &slice.upper, &slice.step];
        let nodes = nodes.map(|node| node.as_deref().filter(|node| !node.is_none_literal_expr()));
        let is_none = |node: &ast::Expr| {
            self.types
                .type_of_expr(self.frame.owner, ruff_text_size::Ranged::range(node))
                == Ty::None
        };
        let nodes = nodes.map(|node| node.filter(|it| !(it.is_name_expr() && is_none(it))));
        let step = nodes[2].map_or(Some(1), |it| crate::lang::syntax::constant(it).flatten());
        // No collection is this long, so these stand for its ends.
        let far = crate::lang::ir::MAX_LENGTH as i64 + 1;
        let defaults = [
            step.map(|it| -far * it.signum() as i64),
            step.map(|it| far * it.signum() as i64),
            Some(1),
        ];
        for (node, default) in nodes
            .into_iter()
            .zip(defaults)
            .filter_map(|it| Some((it.0?, it.1)))
        {
            operands.push(self.apart(|this| {
                let bound = this.value(node)?;
                if default.is_none() && bound.ty.members().contains(&Ty::None) {
                    return this.mismatch(&bound, "an int throughout");
                }
                this.all_cases(bound, &mut |this, bound| match default {
                    Some(default) if bound.ty == Ty::None => Ok(this.int(default)),
                    _ => this.as_int(bound),
                })
            })?);
        }
        let mut values = self.sequence(operands)?;
        let mut bounds = values.split_off(others).into_iter();
        Ok((values, nodes.map(|node| node.and_then(|_| bounds.next()))))
    }

    pub fn slice(&mut self, of: Typed, bounds: SliceBounds) -> Result<Typed> {
        if self.types.has_method(&of.ty, "__getslice__")
            && self
                .types
                .class_of(&of.ty)
                .is_some_and(|it| self.names.classes[it.0.0].part.is_provided())
        {
            let bounds = bounds.map(|it| it.unwrap_or_else(|| self.none()));
            return self.dunder(of, "__getslice__", bounds.into());
        }
        let of = self.as_sequence(of)?;
        if !matches!(of.ty, Ty::Str | Ty::List(_) | Ty::Row(_)) {
            return self.mismatch(&of, "a list, tuple or str");
        }
        let [start, stop, step] = bounds.map(|bound| bound.map(|bound| Box::new(bound.expr)));
        if start.is_none() && stop.is_none() && step.is_none() {
            return Ok(self.copied(of));
        }
        let (ty, of) = (of.ty, Box::new(of.expr));
        let slice = ExprKind::Slice {
            of,
            start,
            stop,
            step,
        };
        Ok(self.node(slice, ty))
    }

    /// `a[i:j] = items`; the operands are the items and `a`.
    pub fn bind_slice(&mut self, operands: Vec<Staged>, slice: &'a ast::ExprSlice) -> Result<()> {
        let (mut values, [start, stop, step]) = self.with_bounds(operands, slice)?;
        let (items, of) = (values.remove(0), self.without_none(values.remove(0)));
        let items = self
            .listed(&super::Arg::Ready(items), Ty::Unknown)
            .and_then(|it| self.with_items(it, of.ty.item().cloned().unwrap_or(Ty::Int)))?;
        if !matches!((&of.ty, &items.ty), (Ty::List(_), Ty::List(_))) {
            let hint = "wrap it in `list(...)`";
            return self.refuse("only a list can replace a slice, of a list", hint);
        } else if let Some(..1) = step.as_ref().and_then(|it| it.expr.as_int()) {
            let hint = "reverse the items instead";
            return self.refuse("cannot assign to a slice that runs backward", hint);
        }
        let of = self.changeable(of);
        let of = self.reusable(of);
        let items = self.copied(items);
        let (of, items) = self.unify_pair(of, items)?;
        let items = self.spill(items);
        let start = start.unwrap_or_else(|| self.int(0));
        let stop = stop.unwrap_or_else(|| self.len(of.clone()));
        let step = step.unwrap_or_else(|| self.int(1));
        let done = self.library("replace_slice", vec![of, start, stop, step, items])?;
        self.discard(done);
        Ok(())
    }

    pub fn delete_slice(&mut self, of: Typed, slice: &'a ast::ExprSlice) -> Result<()> {
        if !matches!(of.ty, Ty::List(_)) {
            return self.mismatch(&of, "a list");
        } else if slice.step.is_some() {
            let hint = "build a list of the items that stay";
            return self.refuse("`del` of a slice with a step is not supported", hint);
        }
        let nothing = self.empty(of.ty.clone());
        self.bind_slice(vec![(Block::new(), nothing), (Block::new(), of)], slice)
    }
}
