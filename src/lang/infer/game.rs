//! Games. Every position has the type of the parameter of `moves`.

use ruff_python_ast::Expr;

use super::annotation::annotation;
use super::{FunctionId, Inference, InstanceKey, Owner, Part, Ty, VariableKey};

impl<'a> Inference<'a> {
    pub fn top_function(&self, part: Part, name: &str) -> Option<FunctionId> {
        let key = InstanceKey::new(self.names.top_def(part, name)?, Owner::Top(part));
        self.instance_ids.get(&key).copied()
    }

    pub fn is_moves(&self, function: FunctionId) -> bool {
        &self.def(function).name == "moves"
            && self.top_function(Part::Rules, "moves") == Some(function)
    }

    fn position(&self) -> Option<VariableKey> {
        let moves = self.top_function(Part::Rules, "moves")?;
        self.instances[moves.0].params.first().copied()
    }

    pub(super) fn game(&mut self) {
        let (Some(moves), Some(key)) = (self.top_function(Part::Rules, "moves"), self.position())
        else {
            return;
        };
        let (def, cell) = (self.def(moves), self.cell(key));
        self.range = def.name.range;
        if let Some(stated) = def.parameters.iter().next().and_then(|it| it.annotation()) {
            let stated = annotation(stated);
            self.widen(&cell, &stated);
        }
        self.widen_chars(&cell);
        let mut options = self.list_of_positions("parts");
        if self.game_splits {
            let parts = std::mem::replace(&mut options, Ty::list(self.site("options")));
            self.join(options.parts()[0], &parts);
        }
        self.give(moves, &options);
        // The interpreter's own search calls these.
        if self.unit.reader.is_none() {
            self.call_rules();
        }
    }

    /// Makes every `str` in a type a whole one.
    pub(super) fn widen_chars(&mut self, cell: &Ty) {
        let old = self.cells.expanded(cell);
        let mut new = old.clone();
        new.replace(&Ty::Char, &Ty::Str);
        if new != old {
            self.widen(cell, &new);
        }
    }

    fn any_position(&mut self) -> Ty {
        self.position().map_or(Ty::Unknown, |key| self.read(key))
    }

    fn list_of_positions(&mut self, site: &'static str) -> Ty {
        let (item, position) = (self.site(site), self.any_position());
        self.join(&item, &position);
        Ty::list(item)
    }

    fn call_rules(&mut self) {
        let position = self.any_position();
        for (part, name) in [
            (Part::Rules, "moves"),
            (Part::Rules, "stuck_wins"),
            (Part::Search, "each_move"),
        ] {
            if let Some(function) = self.top_function(part, name) {
                self.call_instance(function, std::slice::from_ref(&position));
            }
        }
    }

    fn add_position(&mut self, ty: &Ty) {
        self.position()
            .into_iter()
            .for_each(|key| self.pass(key, ty));
    }

    fn add_positions(&mut self, all: &Ty) {
        if let Some(cell) = self.position().map(|key| self.cell(key)) {
            self.copy_items(all, &cell);
        }
    }

    fn is_in_moves(&self) -> bool {
        matches!(self.owner, Owner::Function(function) if self.is_moves(function))
    }

    pub(super) fn yield_move(&mut self, node: &'a Expr) {
        match node.as_call_expr() {
            _ if !self.is_in_moves() => {}
            Some(call) if self.names.provided(Part::Rules, &call.func) == Some("split") => {
                self.typed(node, |this| {
                    let parts = Ty::list(this.display(&call.arguments.args));
                    let position = this.any_position();
                    this.add_positions(&parts);
                    this.join(parts.parts()[0], &position);
                    parts
                });
            }
            _ => {
                let ty = self.expr(node);
                self.add_position(&ty);
            }
        }
    }

    pub(super) fn yield_each(&mut self, node: &'a Expr) {
        let all = self.expr(node);
        if self.is_in_moves() {
            self.add_positions(&all);
        }
    }

    /// `wins` or one of its like.
    pub(super) fn search(&mut self, name: &str, argument: &Ty) -> Ty {
        let argument = if name == "wins_sum" {
            self.add_positions(argument);
            self.list_of_positions("positions")
        } else {
            self.add_position(argument);
            self.any_position()
        };
        self.lists_moves |= matches!(name, "outcome" | "lead");
        match self.top_function(Part::Search, name) {
            // Lowering refuses it.
            Some(_) if self.game_splits && matches!(name, "outcome" | "lead") => self.call_rules(),
            Some(function) => _ = self.call_instance(function, &[argument]),
            None => self.call_rules(),
        }
        if name.starts_with("wins") {
            Ty::Bool
        } else {
            Ty::Int
        }
    }
}
