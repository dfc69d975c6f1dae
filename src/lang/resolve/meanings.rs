//! Says what each group of bindings is, once the walk has found the groups.

use indexmap::IndexMap;
use ruff_text_size::Ranged;
use rustc_hash::FxHashMap;

use super::scopes::{BindingSite, Resolver};
use super::webs::WebId;
use super::{Binding, Home, Names, Symbol, SymbolId};
use crate::lang::library::{modules, signatures};
use crate::lang::unit::Part;

type Meanings = FxHashMap<WebId, Binding>;

impl<'a> Resolver<'a> {
    pub fn module(&mut self, name: &str) -> usize {
        let known = self.names.modules.iter().position(|it| it == name);
        known.unwrap_or_else(|| {
            self.names.modules.push(name.to_owned());
            self.names.modules.len() - 1
        })
    }

    fn member_of(&mut self, module: usize, name: &str, meanings: &Meanings) -> Binding {
        let module = self.names.modules[module].clone();
        let own = self
            .sources
            .module(&module)
            .filter(|it| !it.part.is_provided());
        let path = format!("{module}.{name}");
        if let (None, [first, ..]) = (
            own,
            &signatures::named(modules::namespace(&module), name)[..],
        ) {
            return Binding::Member(first.namespace, first.name);
        } else if let Some(&node) = self.exports.get(&(module.as_str(), name))
            && let Some(&meaning) = meanings.get(&self.webs.find(node))
        {
            return meaning;
        } else if self
            .sources
            .modules()
            .iter()
            .any(|it| format!("{}.", it.module).starts_with(&format!("{path}.")))
        {
            return Binding::Module(self.module(&path));
        }
        self.names.missing.push(match own {
            Some(_) => (
                format!("`{module}` has no `{name}` here"),
                "check the name, and that no two modules import each other".to_owned(),
            ),
            None => modules::lacking_member(&module, name),
        });
        Binding::Missing(self.names.missing.len() - 1)
    }

    /// A name that is bound to one function or module throughout is that; any other is a variable.
    fn meaning(&mut self, sites: &[BindingSite<'a>], meanings: &Meanings) -> Binding {
        let value = |site: &BindingSite| {
            site.import
                .map(|(module, name)| self.member_of(module, name, meanings))
                .or(site.meaning)
        };
        let values: Vec<_> = sites.iter().map(value).collect();
        match values[0] {
            None | Some(Binding::Variable(_)) => {}
            Some(only) if values.iter().all(|it| *it == values[0]) => return only,
            Some(_) => {}
        }
        let symbol = SymbolId(self.names.symbols.len());
        let lasting = sites.iter().find(|it| it.home == Home::Top(Part::Setup));
        if let Some(site) = lasting.filter(|_| symbol.0 < self.given.len()) {
            let error = self
                .sources
                .get(site.part)
                .error(site.range, format!("`{}` is the input's name", site.name));
            self.names
                .errors
                .push(error.hint("call it something else in `setup`"));
        }
        self.names.symbols.push(Symbol {
            name: sites[0].name.to_owned(),
            home: lasting
                .filter(|_| symbol.0 >= self.given.len())
                .unwrap_or(&sites[0])
                .home,
            in_clause: self.clause_nodes.contains(&sites[0].node),
        });
        for (site, value) in sites.iter().zip(values) {
            self.names
                .assignments
                .extend(value.map(|it| (site.part, site.range, symbol, it)));
        }
        Binding::Variable(symbol)
    }

    pub fn finish(mut self) -> Names<'a> {
        self.unite_captures();
        self.webs.settle();
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for site in std::mem::take(&mut self.sites) {
            groups
                .entry(self.webs.find(site.node))
                .or_default()
                .push(site);
        }
        let mut meanings = Meanings::default();
        for (&web, sites) in &groups {
            let meaning = self.meaning(sites, &meanings);
            meanings.insert(web, meaning);
        }
        self.names.given = (0..self.given.len()).map(SymbolId).collect();
        for (&key, &node) in &self.exports {
            self.names
                .exports
                .extend(meanings.get(&self.webs.find(node)).map(|&it| (key, it)));
        }
        for &(part, range, node, name) in &self.mentions {
            let is_built_in = (part <= Part::Rules || part.is_provided())
                && ruff_python_stdlib::builtins::is_python_builtin(name, 11, false);
            let built_in = || {
                self.names
                    .export(modules::IMPLICIT, name)
                    .filter(|_| is_built_in)
            };
            let meaning = meanings
                .get(&self.webs.find(node))
                .copied()
                .or_else(built_in);
            self.names
                .bindings
                .extend(meaning.map(|it| ((part, range), it)));
        }
        // The name in a definition is the function or the class, even where a variable then holds that.
        for site in groups.values().flatten() {
            self.names
                .bindings
                .extend(site.meaning.map(|it| ((site.part, site.range), it)));
        }
        for (part, attribute) in std::mem::take(&mut self.attributes) {
            if let Some(Binding::Module(module)) = self.names.binding(part, &*attribute.value) {
                let member = self.member_of(module, &attribute.attr, &meanings);
                self.names
                    .bindings
                    .insert((part, attribute.range()), member);
            }
        }
        self.names
    }
}
