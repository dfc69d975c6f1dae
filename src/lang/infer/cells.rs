//! Type variables. Each holds a type that only grows, and wakes the constraints that have read it.
//!
//! The items of a collection are a variable, and where two collections meet, their variables
//! become one. So what is appended under any name reaches the `[]` that made the list.

use std::collections::BTreeSet;

use super::Ty;

/// Well above the size of any type that is accepted. It stops the expansion of a cyclic one.
const MAX_EXPANSION: usize = 200;

/// Checks come first, so that they run straight after whatever makes them fail.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ConstraintId {
    Check(usize),
    Code(usize),
}

struct TypeVar {
    parent: usize,
    ty: Ty,
    readers: BTreeSet<ConstraintId>,
}

#[derive(Default)]
pub struct Cells {
    vars: Vec<TypeVar>,
    pub worklist: BTreeSet<ConstraintId>,
    pub running: Option<ConstraintId>,
    /// How many times anything has grown.
    pub growths: usize,
}

impl Cells {
    pub fn fresh(&mut self) -> Ty {
        let parent = self.vars.len();
        let (ty, readers) = (Ty::Unknown, BTreeSet::new());
        self.vars.push(TypeVar {
            parent,
            ty,
            readers,
        });
        Ty::Var(parent)
    }

    fn root(&mut self, mut var: usize) -> usize {
        while self.vars[var].parent != var {
            self.vars[var].parent = self.vars[self.vars[var].parent].parent;
            var = self.vars[var].parent;
        }
        var
    }

    /// What a variable holds now, or any other type as it is.
    pub fn read(&mut self, ty: &Ty) -> Ty {
        let &Ty::Var(var) = ty else { return ty.clone() };
        let root = self.root(var);
        self.vars[root].readers.extend(self.running);
        self.vars[root].ty.clone()
    }

    /// A type with every variable in it read.
    pub fn expanded(&mut self, ty: &Ty) -> Ty {
        let mut budget = MAX_EXPANSION;
        self.expand(ty, &mut budget)
    }

    /// The same, where later growth is of no interest.
    pub fn current(&mut self, ty: &Ty) -> Ty {
        let running = self.running.take();
        let ty = self.expanded(ty);
        self.running = running;
        ty
    }

    fn expand(&mut self, ty: &Ty, budget: &mut usize) -> Ty {
        let Some(left) = budget.checked_sub(1) else {
            return Ty::Unknown;
        };
        *budget = left;
        let mut ty = self.read(ty);
        for part in ty.parts_mut() {
            *part = self.expand(part, budget);
        }
        ty
    }

    /// The least type that holds both, which makes the variables in them agree. If there is none,
    /// nothing changes.
    pub fn join(&mut self, first: &Ty, second: &Ty) -> Option<Ty> {
        if first != second {
            self.current(first).join(&self.current(second))?;
        }
        self.merge(first, second)
    }

    fn merge(&mut self, first: &Ty, second: &Ty) -> Option<Ty> {
        first.join_with(second, &mut |var, other| self.grow(var, other))
    }

    fn grow(&mut self, var: usize, by: &Ty) -> Option<()> {
        let (root, mut by) = (self.root(var), by.clone());
        if let Ty::Var(other) = by {
            let other = self.root(other);
            self.vars[other].parent = root;
            by = self.vars[other].ty.clone();
            let readers = std::mem::take(&mut self.vars[other].readers);
            if by != self.vars[root].ty {
                self.growths += 1;
                self.worklist.extend(&readers);
            }
            self.vars[root].readers.extend(readers);
        }
        let old = self.vars[root].ty.clone();
        let new = self.merge(&old, &by)?;
        if new != old {
            let root = self.root(root);
            self.vars[root].ty = new;
            self.growths += 1;
            self.worklist.extend(&self.vars[root].readers);
        }
        Some(())
    }
}
