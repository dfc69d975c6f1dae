//! Generators and objects as things to loop over: `iter` and `next`.

use super::{Call, Iterable, Lowerer, Result, Ty, Typed};
use crate::lang::ir::{Block, StmtKind};

impl<'a> Lowerer<'a> {
    /// `iter(of)`.
    pub fn iterator(&mut self, of: Typed) -> Result<Typed> {
        self.cases(
            of,
            &mut |this, of| match (&of.ty, this.types.library_function("kept_iter")) {
                (Ty::Generator(_), _) => Ok(of),
                (ty, Some(walk)) if !this.types.has_method(ty, "__iter__") => {
                    this.call_callable(walk, Call::ready(vec![of]))
                }
                _ => this.dunder(of, "__iter__", Vec::new()),
            },
        )
    }

    /// An object or a generator as something to loop over.
    pub fn iterated(&mut self, of: Typed) -> Result<Iterable<'a>> {
        let iterator = match &of.ty {
            Ty::Object(..)
                if !self.types.has_method(&of.ty, "__iter__")
                    && self.types.has_method(&of.ty, "__getitem__") =>
            {
                self.library("items_by_index", vec![of])?
            }
            Ty::Object(..) => self.dunder(of, "__iter__", Vec::new())?,
            _ => self.cases(of, &mut |this, of| match of.ty {
                Ty::Object(..) | Ty::Generator(_) => this.iterator(of),
                _ => this.library("items_of", vec![of]),
            })?,
        };
        Ok(Iterable::Iterator(self.named("iterator", iterator)))
    }

    /// The next item. If there is none, `at_end` runs: it jumps, or gives what stands for one.
    pub fn advance(
        &mut self,
        iterator: Typed,
        at_end: &dyn Fn(&mut Self) -> Result<Option<Typed>>,
    ) -> Result<Typed> {
        let iterator = self.reusable(iterator);
        self.cases(iterator, &mut |this, iterator| {
            let [found, item] = match iterator.ty {
                Ty::Generator(function) => this.resume(iterator, function)?,
                _ => this.catching("StopIteration", |this| {
                    this.dunder(iterator, "__next__", Vec::new())
                })?,
            };
            match this.apart(at_end)? {
                (before, Some(default)) => {
                    let found = this.spill(found);
                    this.select(found, (Block::new(), item), (before, default))
                }
                (before, None) => {
                    this.emit_if(this.not(found), before, Block::new());
                    Ok(item)
                }
            }
        })
    }

    pub fn advance_or_break(&mut self, iterator: Typed) -> Result<Typed> {
        let item = self.advance(iterator, &|this| this.jump(StmtKind::Break).map(|()| None))?;
        Ok(self.named("item", item))
    }

    pub fn next(&mut self, iterator: Typed, default: Option<Typed>) -> Result<Typed> {
        let default = default.map(|it| self.spill(it));
        let item = self.advance(iterator, &|this| {
            if default.is_none() {
                this.raise("StopIteration", "the iterator has no more items");
            }
            Ok(default.clone())
        })?;
        Ok(self.named("item", item))
    }
}
