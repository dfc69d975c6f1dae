//! The worklist, the flow of values into type variables, and what is assumed where nothing flows.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::cells::ConstraintId;
use super::{Inference, Owner, Part, Result, VariableKey};
use crate::lang::syntax::{branches, reachable};
use crate::lang::ty::{Missing, TOO_LARGE, Ty, one_type};

#[derive(Clone, Copy)]
pub enum Constraint<'a> {
    /// Without the statements inside it.
    Statement(&'a Stmt),
    /// An expression that is the whole program.
    Answer(&'a Expr),
    Game,
}

/// What a type variable belongs to, for messages.
#[derive(Clone)]
pub enum FlowTarget {
    Variable(String),
    Input(String),
    Result(String),
    /// Of this collection.
    Item(Ty),
    Key(Ty),
    Unnamed,
}

/// A type variable, and the type that an annotation or the input's format states for it.
pub type StatedType = (Ty, Ty, FlowTarget);

impl<'a> Inference<'a> {
    pub(super) fn constrain(&mut self, owner: Owner, constraint: Constraint<'a>) {
        let id = ConstraintId::Code(self.constraints.len());
        self.cells.worklist.insert(id);
        self.constraints.push((owner, constraint));
    }

    pub(super) fn constrain_body(&mut self, owner: Owner, body: &'a [Stmt]) {
        for stmt in reachable(body) {
            self.constrain(owner, Constraint::Statement(stmt));
            let blocks = match stmt {
                Stmt::If(it) => branches(it).map(|(_, body)| body).collect(),
                Stmt::While(it) => vec![&it.body[..], &it.orelse],
                Stmt::For(it) => vec![&it.body[..], &it.orelse],
                _ => Vec::new(),
            };
            for block in blocks {
                self.constrain_body(owner, block);
            }
        }
    }

    pub(super) fn state(&mut self, cell: Ty, stated: Ty, target: FlowTarget) {
        if !(self.stated.iter()).any(|it| it.0 == cell && it.1 == stated) {
            let id = ConstraintId::Check(self.stated.len());
            self.cells.worklist.insert(id);
            self.stated.push((cell, stated, target));
        }
    }

    pub(super) fn solve(&mut self) -> Result<()> {
        self.propagate()?;
        // Annotations only fill in what use does not tell, since CPython ignores them.
        let stated = self.stated.iter().filter(|_| !self.has_guessed);
        let stated = stated.map(|it| (it.0.clone(), it.1.clone()));
        let guides: Vec<_> = stated.chain(self.hints.drain(..)).collect();
        loop {
            let growths = self.cells.growths;
            for (cell, guide) in &guides {
                let guide = self.cells.current(guide);
                self.fill(cell, &guide);
                self.propagate()?;
            }
            if growths == self.cells.growths {
                break;
            }
        }
        self.has_guessed = true;
        // What is computed from a guess must follow from it, so guess only one at a time.
        while let Some(cell) = self.open.pop_front() {
            self.fill(&cell, &Ty::Int);
            self.propagate()?;
        }
        Ok(())
    }

    fn propagate(&mut self) -> Result<()> {
        while self.error.is_none()
            && let Some(id) = self.cells.worklist.pop_first()
        {
            self.cells.running = Some(id);
            match id {
                ConstraintId::Check(at) => self.check(self.stated[at].clone()),
                ConstraintId::Code(at) => {
                    let (owner, constraint) = self.constraints[at];
                    self.owner = owner;
                    match constraint {
                        Constraint::Statement(it) => self.within(it, |this| this.statement(it)),
                        Constraint::Answer(it) => self.within(it, |this| this.answer(it)),
                        Constraint::Game => self.game(),
                    }
                }
            }
            self.cells.running = None;
        }
        self.error.take().map_or(Ok(()), Err)
    }

    fn check(&mut self, (cell, stated, target): StatedType) {
        let ty = self.cells.expanded(&cell);
        let holds = match target {
            FlowTarget::Input(_) => ty.erased() == stated.erased(),
            _ if stated == Ty::None => matches!(ty, Ty::None | Ty::Unknown),
            _ => stated.join(&ty).is_some(),
        };
        if !holds {
            self.conflict(self.last_growth, &target, &stated, &ty);
        }
    }

    /// Gives the empty variables in a type what `guide` has in their places.
    fn fill(&mut self, ty: &Ty, guide: &Ty) {
        let known = self.cells.read(ty);
        if known == Ty::Unknown {
            self.widen(ty, guide);
        } else if known.parts().len() == guide.parts().len() {
            let parts = known.parts().into_iter().zip(guide.parts());
            parts.for_each(|(part, guide)| self.fill(part, guide));
        }
    }

    /// Lets a variable hold a type that has no variables of its own.
    pub(super) fn widen(&mut self, cell: &Ty, ty: &Ty) {
        let ty = self.with_cells(ty.clone());
        self.join(cell, &ty);
    }

    fn with_cells(&mut self, mut ty: Ty) -> Ty {
        let is_plain_tuple = ty.is_tuple();
        for part in ty.parts_mut() {
            *part = self.with_cells(part.clone());
            if !is_plain_tuple || *part == Ty::Unknown {
                let cell = self.open_cell();
                self.cells.join(&cell, part);
                *part = cell;
            }
        }
        if let Ty::Dict(.., missing @ Missing::Unstated) = &mut ty {
            *missing = Missing::Error;
        }
        ty
    }

    pub(super) fn open_cell(&mut self) -> Ty {
        let cell = self.cells.fresh();
        self.open.push_back(cell.clone());
        cell
    }

    pub(super) fn cell(&mut self, key: VariableKey) -> Ty {
        let cell = self.variables.entry(key);
        cell.or_insert_with(|| self.cells.fresh()).clone()
    }

    /// A type variable of the syntax that is being looked at; the same one each time.
    pub(super) fn site(&mut self, name: &'static str) -> Ty {
        let key = (self.owner, self.range, name);
        self.sites.get(&key).cloned().unwrap_or_else(|| {
            let cell = self.open_cell();
            self.sites.insert(key, cell.clone());
            cell
        })
    }

    pub(super) fn within<T>(&mut self, node: &impl Ranged, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.range, node.range());
        let result = step(self);
        self.range = outer;
        result
    }

    pub(super) fn here(&self) -> (Part, TextRange) {
        (self.part(self.owner), self.range)
    }

    /// The type that holds both, if there is one.
    pub(super) fn join(&mut self, first: &Ty, second: &Ty) -> Option<Ty> {
        let growths = self.cells.growths;
        let joined = self.cells.join(first, second)?;
        if growths != self.cells.growths {
            self.last_growth = self.here();
            if self.cells.current(&joined).is_too_large() {
                self.refuse(self.here(), TOO_LARGE.0, TOO_LARGE.1);
            }
        }
        Some(joined)
    }

    /// The same, where it is an error if there is none.
    pub(super) fn flow(&mut self, value: &Ty, into: &Ty, target: FlowTarget) -> Ty {
        self.join(into, value).unwrap_or_else(|| {
            let (old, new) = (self.cells.current(into), self.cells.current(value));
            if !self.has_guessed {
                self.conflict(self.here(), &target, &old, &new);
            }
            into.clone()
        })
    }

    fn conflict(&mut self, at: (Part, TextRange), target: &FlowTarget, old: &Ty, new: &Ty) {
        let mut hint = one_type(old, new);
        let message = match target {
            FlowTarget::Variable(name) => format!("`{name}` cannot be both {old} and {new}"),
            FlowTarget::Result(name) => format!("`{name}` cannot return both {old} and {new}"),
            FlowTarget::Input(name) => {
                hint = "put the converted values under a new name";
                format!("`{name}` is read as {old}, so it cannot be {new}")
            }
            FlowTarget::Item(of) => {
                let of = self.cells.current(of);
                if matches!(new, Ty::List(item) if old.is_text() && item.is_text()) {
                    hint = "`\"\".join` it or `extend` by it; for rows that can change, write `[list(row) for row in grid]`";
                } else if of.join(new).is_some() {
                    hint = "to add each of its items, use `extend`";
                }
                format!("the items of {of} are {old}, but this is {new}")
            }
            FlowTarget::Key(of) => format!("{new} cannot be a key of {}", self.cells.current(of)),
            FlowTarget::Unnamed => format!("cannot mix {old} with {new}"),
        };
        self.refuse(at, &message, hint);
    }

    pub(super) fn refuse(&mut self, (part, range): (Part, TextRange), message: &str, hint: &str) {
        let error = self.sources.get(part).error(range, message).hint(hint);
        self.error.get_or_insert(error);
    }
}
