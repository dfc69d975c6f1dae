//! Imports, and the variables of the library's modules.

use ruff_python_ast::Stmt;

use super::{Lowerer, Owner, Part, Result, Ty, Typed, VariableKey};
use crate::lang::library::signatures;
use crate::lang::resolve::Binding;
use crate::lang::ty::Callable;

impl<'a> Lowerer<'a> {
    /// Runs each module of the user's that is imported here for the first time.
    pub fn import(&mut self, paths: impl Iterator<Item = String>) -> Result<()> {
        for path in paths {
            let is_named = |it: &&&crate::lang::source::Source| {
                format!("{path}.").starts_with(&format!("{}.", it.module))
            };
            for module in self
                .sources
                .modules()
                .iter()
                .filter(is_named)
                .filter(|it| !it.part.is_provided())
            {
                if !self.walk.imported.insert(module.part) {
                    continue;
                } else if self.frame.depth > 1 || matches!(self.frame.owner, Owner::Function(_)) {
                    let message = format!("`{}` is first imported within a block", module.module);
                    return self.refuse(message, "import it at the top of the file");
                }
                let importer = std::mem::take(&mut self.frame);
                let body = self.top_level(module.part);
                self.frame = importer;
                self.frame.block.extend(body?);
            }
        }
        Ok(())
    }

    /// Where an import or a definition binds a variable, assigns that.
    pub fn assign_names(&mut self, stmt: &Stmt) -> Result<()> {
        for (symbol, binding) in self.names.assigned_by(self.part(), stmt) {
            let var = self.variable(self.types.key_of(self.frame.owner, symbol));
            self.value_of_binding(binding)
                .and_then(|it| self.assign(var, it))?;
        }
        Ok(())
    }

    pub fn value_of_binding(&mut self, binding: Binding) -> Result<Typed> {
        match binding {
            Binding::Variable(symbol) => {
                let key = self.types.key_of(self.frame.owner, symbol);
                self.initialise(key)?;
                let var = self.variable(key);
                self.test_variable(var);
                self.usable(self.var(var))
            }
            Binding::Member(namespace, name) => self.member_value(namespace, name),
            Binding::Missing(at) => {
                self.refuse(&self.names.missing[at].0, &self.names.missing[at].1)
            }
            Binding::Module(at) => {
                let message = format!("the module `{}` is used as a value", self.names.modules[at]);
                self.refuse(
                    message,
                    "name one of its members; if a variable has its name, rename that",
                )
            }
            Binding::Function(_) | Binding::Class(_) => {
                match self.types.callable_of(self.frame.owner, binding) {
                    Some(callable) => self.closure(callable),
                    None => self.untyped(),
                }
            }
        }
    }

    /// A row of the table of signatures, as a value.
    pub fn member_value(&mut self, namespace: &'static str, name: &str) -> Result<Typed> {
        match signatures::named(namespace, name)[..] {
            [] => self.not_provided(namespace, name),
            [it, ..] if it.is_function => {
                Ok(self.placeholder(&Ty::Function(Callable::Provided(it.namespace, it.name))))
            }
            [it] if let Some(text) = it.definition => {
                Ok(match (it.result.name, text.parse(), text.parse()) {
                    ("int", Ok(whole), _) => self.int(whole),
                    ("float", _, Ok(real)) => self.float(real),
                    _ => self.string(text),
                })
            }
            _ => self.refuse(
                format!("`{name}` is not a value"),
                "it can only be used where it stands",
            ),
        }
    }

    /// A variable of the library gets its first value before all else runs, if anything uses it.
    pub fn initialise(&mut self, key: VariableKey) -> Result<()> {
        let owner @ Owner::Top(part @ Part::Provided(_)) = self.types.owner_of(key) else {
            return Ok(());
        };
        let var = self.declared(key);
        if self.walk.hoisted.insert(format!("{key:?}"), var).is_some() {
            return Ok(());
        }
        let site = self.at();
        let user = std::mem::take(&mut self.frame);
        (self.frame.owner, self.frame.site) = (owner, site);
        let binds = |it: &&Stmt| {
            it.as_assign_stmt()
                .is_some_and(|it| self.types.variable(owner, &it.targets[0]) == Some(key))
        };
        let first = self
            .sources
            .get(part)
            .body
            .iter()
            .find(binds)
            .map_or(&[][..], std::slice::from_ref);
        let block = self.body(first);
        self.frame = user;
        self.walk.preamble.extend(block?);
        Ok(())
    }
}
