//! Type variables. Each holds a type that only grows, and wakes the constraints that have read it.
//!
//! The items of a collection are a variable, and where two collections meet, their variables
//! become one. So what is appended under any name reaches the `[]` that made the list.

use std::collections::BTreeSet;

use super::Ty;

/// Well above the size of any type that is accepted. It stops the expansion of an endless tuple.
const MAX_EXPANSION: usize = 200;

struct TypeVar {
    parent: usize,
    ty: Ty,
    /// Constraints, by their numbers.
    readers: BTreeSet<usize>,
}

#[derive(Default)]
pub struct Cells {
    vars: Vec<TypeVar>,
    pub worklist: BTreeSet<usize>,
    pub running: Option<usize>,
    /// How many times anything has grown.
    pub growths: usize,
    /// How many variables lowering may have read, and whether one of those has grown since.
    pub settled: usize,
    pub is_stale: bool,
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

    pub fn all(&self) -> impl Iterator<Item = &Ty> {
        self.vars.iter().map(|var| &var.ty)
    }

    pub fn settle(&mut self) {
        self.settled = self.vars.len();
    }

    fn root(&self, mut var: usize) -> usize {
        while self.vars[var].parent != var {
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
        for root in self.reached(ty) {
            self.vars[root].readers.extend(self.running);
        }
        self.current(ty)
    }

    /// The same, where later growth is of no interest.
    pub fn current(&self, ty: &Ty) -> Ty {
        let mut budget = MAX_EXPANSION;
        self.expand(ty, &mut budget)
    }

    /// The variables within a type, at any depth.
    fn reached(&self, ty: &Ty) -> BTreeSet<usize> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![ty]);
        while let Some(ty) = pending.pop() {
            match *ty {
                Ty::Var(var) if found.insert(self.root(var)) => {
                    pending.push(&self.vars[self.root(var)].ty)
                }
                _ => pending.extend(ty.parts()),
            }
        }
        found
    }

    fn expand(&self, ty: &Ty, budget: &mut usize) -> Ty {
        let Some(left) = budget.checked_sub(1) else {
            return Ty::Unknown;
        };
        *budget = left;
        let mut ty = match *ty {
            Ty::Var(var) => self.vars[self.root(var)].ty.clone(),
            _ => ty.clone(),
        };
        let holds_itself = |var: usize| {
            self.reached(&self.vars[self.root(var)].ty)
                .contains(&self.root(var))
        };
        let is_recursive =
            ty.is_collection() && matches!(ty.item(), Some(&Ty::Var(item)) if holds_itself(item));
        for part in ty.parts_mut() {
            *part = match *part {
                Ty::Var(var) if is_recursive => Ty::Var(self.root(var)),
                _ => self.expand(part, budget),
            };
        }
        if is_recursive {
            Ty::Recursive(Box::new(ty))
        } else {
            ty
        }
    }

    /// The least type that holds both, which makes the variables in them agree.
    pub fn join(&mut self, first: &Ty, second: &Ty) -> Ty {
        first.join_with(second, &mut |var, other| self.grow(var, other))
    }

    fn grow(&mut self, var: usize, by: &Ty) {
        let (mut root, mut by) = (self.root(var), by.clone());
        if let Ty::Var(other) = by {
            let mut other = self.root(other);
            if other == root {
                return;
            }
            (root, other) = (root.min(other), root.max(other));
            self.vars[other].parent = root;
            by = self.vars[other].ty.clone();
            let readers = std::mem::take(&mut self.vars[other].readers);
            if by != self.vars[root].ty {
                self.growths += 1;
                self.worklist.extend(&readers);
                self.is_stale |= other < self.settled;
            }
            self.vars[root].readers.extend(readers);
        }
        let old = self.vars[root].ty.clone();
        let mut new = self.join(&old, &by);
        // Joining the parts of a type that holds itself may have come back to this variable.
        root = self.root(root);
        if self.vars[root].ty != old {
            new = self.join(&self.vars[root].ty.clone(), &new);
            root = self.root(root);
        }
        if new != self.vars[root].ty {
            self.vars[root].ty = new;
            self.growths += 1;
            self.is_stale |= root < self.settled;
            self.worklist.extend(&self.vars[root].readers);
        }
    }
}
