//! The worklist, the flow of values into type variables, and what is assumed where nothing flows.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::{Inference, Owner, Part, Result, VariableKey};
use crate::lang::syntax::{blocks, reachable};
use crate::lang::ty::{TOO_LARGE, Ty};

#[derive(Clone, Copy)]
pub enum Constraint<'a> {
    /// Without the statements inside it.
    Statement(&'a Stmt),
    /// An `if` that tests a type, and the statements after it.
    Choice(&'a ruff_python_ast::StmtIf, &'a [Stmt]),
    /// An expression that is the whole program.
    Answer(&'a Expr),
    Game,
}

impl<'a> Inference<'a> {
    pub(super) fn constrain(&mut self, owner: Owner, constraint: Constraint<'a>) {
        self.cells.worklist.insert(self.constraints.len());
        self.constraints.push((owner, constraint));
    }

    pub(super) fn constrain_body(&mut self, owner: Owner, body: &'a [Stmt]) {
        let body = reachable(body);
        for (at, stmt) in body.iter().enumerate() {
            if let (Stmt::If(choice), true) = (stmt, self.tests_types(owner, stmt)) {
                return self.constrain(owner, Constraint::Choice(choice, &body[at + 1..]));
            }
            self.constrain(owner, Constraint::Statement(stmt));
            blocks(stmt)
                .into_iter()
                .for_each(|block| self.constrain_body(owner, block));
        }
    }

    pub(super) fn solve(&mut self) -> Result<()> {
        self.propagate()?;
        let guides = std::mem::take(&mut self.hints);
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
        // What is computed from a guess must follow from it, so guess only one at a time.
        while let Some(cell) = self.open.pop_front() {
            self.fill(&cell, &Ty::Int);
            self.propagate()?;
        }
        self.hints.clear();
        Ok(())
    }

    fn propagate(&mut self) -> Result<()> {
        while self.error.is_none()
            && let Some(at) = self.cells.worklist.pop_first()
        {
            let (owner, constraint) = self.constraints[at];
            (self.cells.running, self.owner) = (Some(at), owner);
            match constraint {
                Constraint::Statement(it) => self.within(it, |this| this.statement(it)),
                Constraint::Answer(it) => self.within(it, |this| this.answer(it)),
                Constraint::Choice(it, rest) => self.within(it, |this| this.choice(it, rest)),
                Constraint::Game => self.game(),
            }
            self.cells.running = None;
        }
        self.error.take().map_or(Ok(()), Err)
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
        if let Ty::Recursive(collection) = ty {
            return *collection;
        }
        let is_collection = ty.is_collection();
        for part in ty.parts_mut() {
            *part = self.with_cells(part.clone());
            if is_collection || *part == Ty::Unknown {
                let cell = self.open_cell();
                self.cells.join(&cell, part);
                *part = cell;
            }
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

    pub(super) fn read(&mut self, key: VariableKey) -> Ty {
        let cell = self.cell(key);
        self.cells.read(&cell)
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

    /// The type that holds both.
    pub(super) fn join(&mut self, first: &Ty, second: &Ty) -> Ty {
        let growths = self.cells.growths;
        let joined = self.cells.join(first, second);
        if growths != self.cells.growths && self.cells.current(&joined).is_too_large() {
            let error = self
                .sources
                .get(self.here().0)
                .error(self.range, TOO_LARGE.0);
            self.error.get_or_insert(error.hint(TOO_LARGE.1));
        }
        joined
    }

    /// What an operation gives on any member of a type.
    pub(super) fn over(&mut self, ty: &Ty, mut operation: impl FnMut(&mut Self, &Ty) -> Ty) -> Ty {
        let known = ty.members().iter().filter(|it| **it != Ty::Unknown);
        let results: Vec<_> = known.map(|member| operation(self, member)).collect();
        self.common(&results)
    }

    pub(super) fn common(&mut self, types: &[Ty]) -> Ty {
        let joined = types
            .iter()
            .fold(Ty::Unknown, |all, ty| self.join(&all, ty));
        self.cells.read(&joined)
    }
}
