//! The inputs, which keep their own types whatever the program comes to keep in their names.

use super::{Iterable, Lowerer, Owner, Part, Result, Ty, Typed, VariableKey};
use crate::lang::ir::VarId;

impl Lowerer<'_> {
    /// The inputs and `case` follow the heap. One that the program widens is converted to a new variable.
    pub fn declare_inputs(&mut self) -> Result<()> {
        let given = self.types.given();
        given.iter().for_each(|&key| _ = self.declared(key));
        self.frame.owner = Owner::Top(Part::Code);
        let types = self
            .unit
            .inputs
            .iter()
            .map(|it| Ty::from(&it.1))
            .chain([Ty::Int]);
        for ((key, ty), var) in given.into_iter().zip(types).zip((1..).map(VarId)) {
            // A reader fills the name itself.
            let is_read = self.unit.reader.is_some() && var.0 <= self.unit.inputs.len();
            if is_read
                || self.erased(&self.type_of(key)) == self.erased(&ty) && self.var_ids[&key] == var
            {
                continue;
            }
            if self.locals[var.0].key.take().is_some() {
                self.var_ids.remove(&key);
            }
            self.locals[var.0].ty = ty;
            let own = self.declared(key);
            let value = self.widened(self.var(var), &self.type_of(key))?;
            self.store(self.var(own), value);
        }
        Ok(())
    }

    /// The position of the input that a variable is.
    pub fn input_position(&self, var: VarId) -> Option<usize> {
        let key: VariableKey = self.locals[var.0].key?;
        self.types.given()[..self.unit.inputs.len()]
            .iter()
            .position(|&it| it == key)
    }

    fn widened(&mut self, value: Typed, to: &Ty) -> Result<Typed> {
        let list = to
            .members()
            .iter()
            .map(|it| self.types.unfolded(it))
            .find(|it| matches!((it, &value.ty), (Ty::List(_), Ty::List(_))));
        let Some(list) = list.filter(|it| *it != value.ty) else {
            return self.coerce(value, to);
        };
        let all = self.start_collection(list.clone());
        self.walk(Iterable::Items(value), None, &mut |this, item| {
            let item = this.widened(item, list.parts()[0])?;
            this.push(all.clone(), item)
        })?;
        self.coerce(all, to)
    }
}
