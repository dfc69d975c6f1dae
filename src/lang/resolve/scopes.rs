//! Python's scope rules, over the parts of a program.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::visitor::Visitor;
use ruff_text_size::TextRange;
use rustc_hash::FxHashMap;

use super::bound::BoundNames;
use super::entries::{Entries, Entry};
use super::webs::{Reaching, WebId, Webs};
use super::{Binding, ClassId, DefId, Home, Names};

use crate::lang::source::Sources;
use crate::lang::unit::Part;

/// The scopes that exist from the start; those of the modules follow. `setup` and `code` share `MAIN`.
const MAIN: usize = 0;
const RULES: usize = 1;
const READER: usize = 2;
const SEARCH: usize = 3;
const LIBRARY: usize = 4;

#[derive(Default)]
struct NameScope<'a> {
    /// Set for a function.
    def: Option<DefId>,
    parent: Option<usize>,
    bound: BoundNames<'a>,
    /// Each name's bindings and unbound uses.
    nodes: BTreeMap<&'a str, Vec<(WebId, Part)>>,
}

/// One place where a name is bound.
pub struct BindingSite<'a> {
    pub node: WebId,
    pub name: &'a str,
    /// `None` for a variable or an imported member.
    pub meaning: Option<Binding>,
    /// The module and the member.
    pub import: Option<(usize, &'a str)>,
    pub home: Home,
    pub part: Part,
    pub range: TextRange,
}

type Layers<'a> = Vec<(&'a str, WebId)>;

pub struct Resolver<'a> {
    pub sources: &'a Sources<'a>,
    pub names: Names<'a>,
    pub webs: Webs,
    scopes: Vec<NameScope<'a>>,
    pub sites: Vec<BindingSite<'a>>,
    pub mentions: Vec<(Part, TextRange, WebId, &'a str)>,
    /// Each may be a member of a module; inner ones come first.
    pub attributes: Vec<(Part, &'a ruff_python_ast::ExprAttribute)>,
    /// The bindings that each module ends with.
    pub exports: FxHashMap<(&'a str, &'a str), WebId>,
    pub given: Vec<(&'a str, WebId)>,
    pub clause_nodes: BTreeSet<WebId>,
    /// The scope and name that code reaches for, and the scope and part that the code is in.
    captures: Vec<(usize, &'a str, usize, Part, WebId)>,
    entries: Entries<'a>,
    /// The first node of the outermost loop being walked.
    pub loop_start: Option<WebId>,
    /// Functions yet to be walked, with the scopes around them.
    waiting: Vec<(DefId, usize, Layers<'a>)>,
    /// The variables of the comprehensions around the function being walked.
    outer_layers: Layers<'a>,
    /// Within a `try`, each binding made so far.
    pub bound_in_try: Vec<(&'a str, WebId)>,
    scope: usize,
    pub part: Part,
    pub flow: Reaching<'a>,
    /// The variables of the comprehensions and lambdas being walked.
    pub layers: Vec<(&'a str, WebId)>,
    /// Within a lambda that is called later, where no flow is known.
    pub deferred: bool,
    /// The flows at `break` and at `continue`, for each loop being walked.
    pub loops: Vec<(Reaching<'a>, Reaching<'a>)>,
    pub returns: Reaching<'a>,
}

pub fn resolve<'a>(sources: &'a Sources<'a>, inputs: &[&'a str]) -> Names<'a> {
    let mut resolver = Resolver {
        sources,
        names: Names {
            consumed: super::positions::consumed(sources),
            ..Names::default()
        },
        webs: Webs::default(),
        scopes: (MAIN..=LIBRARY + sources.modules().len())
            .map(|_| NameScope::default())
            .collect(),
        sites: Vec::new(),
        mentions: Vec::new(),
        attributes: Vec::new(),
        exports: FxHashMap::default(),
        given: Vec::new(),
        clause_nodes: BTreeSet::new(),
        captures: Vec::new(),
        entries: Entries::default(),
        loop_start: None,
        waiting: Vec::new(),
        outer_layers: Vec::new(),
        bound_in_try: Vec::new(),
        scope: MAIN,
        part: Part::Code,
        flow: None,
        layers: Vec::new(),
        deferred: false,
        loops: Vec::new(),
        returns: None,
    };
    resolver.walk_parts(inputs);
    while let Some((def, parent, layers)) = resolver.waiting.pop() {
        resolver.outer_layers = layers;
        resolver.walk_function(def, parent);
    }
    resolver.finish()
}

fn top_scope(part: Part) -> usize {
    match part {
        Part::Code | Part::Setup => MAIN,
        Part::Rules => RULES,
        Part::Reader => READER,
        Part::Search => SEARCH,
        Part::Library => LIBRARY,
        Part::Imported(module) | Part::Provided(module) => LIBRARY + 1 + usize::from(module),
    }
}

impl<'a> Resolver<'a> {
    fn walk_parts(&mut self, inputs: &[&'a str]) {
        for part in self.sources.0.iter().map(|it| it.part) {
            let bound = BoundNames::by(&self.sources.get(part).body);
            let names = &mut self.scopes[top_scope(part)].bound.names;
            names.extend(bound.names.iter().chain(&bound.global_within));
        }
        for &name in inputs.iter().chain(&["case"]) {
            let node = self.webs.node();
            self.given.push((name, node));
            self.add_site(node, name, TextRange::default(), None, MAIN);
            self.add_node(node, name, MAIN);
            self.scopes[MAIN].bound.names.insert(name);
            self.scopes[READER].bound.names.remove(name);
        }
        for module in self.sources.modules() {
            (self.part, self.scope, self.flow) =
                (module.part, top_scope(module.part), Some(BTreeMap::new()));
            self.walk_scope(&module.body);
            for (name, node) in self.flow.take().into_iter().flatten() {
                self.webs.mark_used(node);
                self.exports.insert((&module.module, name), node);
            }
        }
        for &part in Part::FIXED[1..].iter().rev() {
            (self.part, self.scope, self.flow) = (part, top_scope(part), Some(BTreeMap::new()));
            self.walk_scope(&self.sources.get(part).body);
        }
        // The cases are a loop after `setup`, around which only `setup`'s names are carried.
        let lasting: Vec<_> = self.flow.iter().flatten().map(|it| *it.0).collect();
        self.loop_start = Some(self.webs.node()).filter(|_| !lasting.is_empty());
        let meetings = self.webs.open_loop(&mut self.flow, lasting);
        let given = self.given.iter().copied();
        self.flow.get_or_insert_default().extend(given);
        (self.part, self.returns) = (Part::Code, None);
        self.walk_scope(&self.sources.get(Part::Code).body);
        let end = self.webs.merge(self.flow.take(), self.returns.take());
        self.webs.close_loop(&meetings, &end);
    }

    fn walk_function(&mut self, def: DefId, parent: usize) {
        let ast = self.names.defs[def.0].ast;
        let mut bound = BoundNames::by(&ast.body);
        let params = ast.parameters.iter().map(|param| param.name().as_str());
        bound.names.extend(params);
        let shared: BTreeSet<_> = bound.global.union(&bound.nonlocal).copied().collect();
        bound.names.retain(|name| !shared.contains(name));
        self.scopes.push(NameScope {
            def: Some(def),
            parent: Some(parent),
            bound,
            nodes: BTreeMap::new(),
        });
        (self.part, self.scope) = (self.names.defs[def.0].part, self.scopes.len() - 1);
        self.flow = Some(BTreeMap::new());
        for param in ast.parameters.iter() {
            self.bind(param.name().as_str(), param.name().range, None);
        }
        self.walk_scope(&ast.body);
    }

    fn walk_scope(&mut self, body: &'a [ruff_python_ast::Stmt]) {
        self.visit_body(body);
        self.with_entries(|entries, here| entries.leave_scope(here));
        self.loop_start = None;
    }

    fn with_entries(&mut self, step: impl FnOnce(&mut Entries<'a>, &dyn Fn() -> Entry<'a>)) {
        let later = self.loop_start.unwrap_or(self.webs.next());
        step(&mut self.entries, &|| Entry {
            flow: self.flow.clone(),
            later,
        });
    }

    pub fn refuse(&mut self, range: TextRange, message: impl Into<String>, hint: &str) {
        let error = self.sources.get(self.part).error(range, message).hint(hint);
        self.names.errors.push(error);
    }

    pub fn add_def(
        &mut self,
        ast: &'a ruff_python_ast::StmtFunctionDef,
        class: Option<ClassId>,
    ) -> DefId {
        let decorators = ast.decorator_list.iter().map(|it| &it.expression);
        let defaults = ast.parameters.iter().filter_map(|param| param.default());
        decorators
            .chain(defaults)
            .for_each(|it| self.visit_expr(it));
        let (def, part, home) = (DefId(self.names.defs.len()), self.part, self.current_home());
        self.names.defs.push(super::Def {
            ast,
            part,
            home,
            class,
            reads_clause: false,
        });
        // Only its name leads to it, unless it is a lambda, is decorated or is bound in another scope.
        let name = class
            .map_or(&ast.name, |it| &self.names.classes[it.0].ast.name)
            .as_str();
        let is_private = !ast.range.is_empty()
            && (class.is_some() || ast.decorator_list.is_empty())
            && self.owner(name) == Some(self.scope);
        let is_open = class.is_some_and(|it| self.names.classes[it.0].is_open);
        self.with_entries(|entries, here| {
            entries.define(
                def,
                ast,
                Some(name).filter(|_| is_private && !is_open),
                here,
            )
        });
        let layers = self
            .outer_layers
            .iter()
            .chain(&self.layers)
            .filter(|_| class.is_none());
        self.waiting
            .push((def, self.scope, layers.copied().collect()));
        def
    }

    pub fn implied(&self, range: TextRange) -> &'a [ruff_python_ast::StmtFunctionDef] {
        self.sources
            .get(self.part)
            .implied
            .defs
            .get(&range)
            .map_or(&[], |it| it)
    }

    pub fn current_home(&self) -> Home {
        self.home(self.scope)
    }

    fn home(&self, scope: usize) -> Home {
        self.scopes[scope]
            .def
            .map_or(Home::Top(self.part), Home::Function)
    }

    fn add_site(
        &mut self,
        node: WebId,
        name: &'a str,
        range: TextRange,
        meaning: Option<Binding>,
        scope: usize,
    ) {
        let (home, part) = (self.home(scope), self.part);
        self.sites.push(BindingSite {
            node,
            name,
            meaning,
            import: None,
            home,
            part,
            range,
        });
    }

    fn add_node(&mut self, node: WebId, name: &'a str, scope: usize) {
        let nodes = self.scopes[scope].nodes.entry(name).or_default();
        nodes.push((node, self.part));
    }

    pub fn bind(&mut self, name: &'a str, range: TextRange, meaning: Option<Binding>) -> WebId {
        let node = self.webs.node();
        self.mentions.push((self.part, range, node, name));
        match self.owner(name) {
            Some(scope) => {
                if scope != self.scope {
                    self.captures
                        .push((scope, name, self.scope, self.part, node));
                } else if let Some(flow) = &mut self.flow {
                    flow.insert(name, node);
                    self.bound_in_try.push((name, node));
                }
                self.add_site(node, name, range, meaning, scope);
                self.add_node(node, name, scope);
            }
            None => match self.input(name) {
                Some(input) => self.webs.unite(input, node),
                None => {
                    let message = format!("no enclosing function binds `{name}`");
                    self.refuse(range, message, "for a top-level name, write `global`");
                }
            },
        }
        node
    }

    /// Binds a name of a comprehension, a lambda or a class.
    pub fn bind_in_layer(&mut self, name: &'a str, range: TextRange, meaning: Option<Binding>) {
        let node = self.webs.node();
        self.layers.push((name, node));
        self.clause_nodes.insert(node);
        self.mentions.push((self.part, range, node, name));
        self.add_site(node, name, range, meaning, self.scope);
    }

    pub fn read(&mut self, name: &'a str, range: TextRange) -> WebId {
        self.with_entries(|entries, here| entries.note_read(name, here));
        let mut layer = self.layers.iter().rfind(|(known, _)| *known == name);
        if layer.is_none()
            && self.owner(name) != Some(self.scope)
            && let Some(def) = self.scopes[self.scope].def
        {
            layer = self.outer_layers.iter().rfind(|(known, _)| *known == name);
            self.names.defs[def.0].reads_clause |= layer.is_some();
        }
        let node = match (layer, self.owner(name)) {
            (Some(&(_, node)), _) => node,
            (_, Some(scope)) if scope == self.scope && !self.deferred => {
                let reaching = self.flow.as_ref().and_then(|flow| flow.get(name)).copied();
                let node = reaching.unwrap_or_else(|| self.webs.node());
                self.add_node(node, name, scope);
                node
            }
            (_, Some(scope)) => {
                let node = self.webs.node();
                self.captures
                    .push((scope, name, self.scope, self.part, node));
                node
            }
            (_, None) => self.input(name).unwrap_or_else(|| self.webs.node()),
        };
        self.webs.mark_used(node);
        self.mentions.push((self.part, range, node, name));
        node
    }

    /// An input as the rules and the reader see it.
    fn input(&self, name: &str) -> Option<WebId> {
        let inputs = &self.given[..self.given.len() - 1];
        let found = inputs.iter().find(|(known, _)| *known == name);
        found
            .filter(|_| matches!(self.part, Part::Rules | Part::Reader))
            .map(|&(_, node)| node)
    }

    /// The scope whose variable a name is, as seen from the current one.
    fn owner(&self, name: &str) -> Option<usize> {
        let top = top_scope(self.part);
        let binds = |scope: usize| self.scopes[scope].bound.names.contains(name);
        let mut scope = self.scope;
        while let Some(parent) = self.scopes[scope].parent {
            if self.scopes[scope].bound.global.contains(name) {
                break;
            } else if binds(scope) {
                return Some(scope);
            }
            scope = parent;
        }
        if self.scopes[self.scope].bound.nonlocal.contains(name) {
            return None;
        }
        let sees_rules = top == MAIN
            || (top == SEARCH && matches!(name, "moves" | "stuck_wins" | "stuck_score" | "points"));
        [Some(top), sees_rules.then_some(RULES)]
            .into_iter()
            .flatten()
            .find(|&scope| binds(scope))
    }

    /// How early, in the scope that owns a variable, the code of a scope within it could run.
    fn entry(&self, mut user: usize, owner: usize) -> Option<&Entry<'a>> {
        while self.scopes[user].parent? != owner {
            user = self.scopes[user].parent?;
        }
        self.entries
            .found
            .get(&self.scopes[user].def?)
            .filter(|it| it.flow.is_some())
    }

    /// Once a function can run, it may at any time, so all later bindings of a name that it uses are one variable.
    pub fn unite_captures(&mut self) {
        for (scope, name, user, from, node) in std::mem::take(&mut self.captures) {
            let is_given = self.given.iter().any(|(known, _)| *known == name);
            let entry = self
                .entry(user, scope)
                .filter(|_| !is_given || scope != MAIN);
            let (reaching, later) = (
                entry.and_then(|it| it.flow.as_ref()?.get(name).copied()),
                entry.map(|it| it.later),
            );
            if let Some(reaching) = reaching {
                self.webs.mark_used(reaching);
                self.webs.unite(node, reaching);
            }
            for &(other, part) in self.scopes[scope]
                .nodes
                .get(name)
                .into_iter()
                .flatten()
                .filter(|it| Some(it.0) >= later)
            {
                // Each case binds the inputs anew, so `code` never sees what `setup` called so.
                if !(is_given && part == Part::Setup && from == Part::Code) {
                    self.webs.unite(node, other);
                }
            }
        }
    }
}
