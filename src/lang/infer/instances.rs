//! Functions and classes, each typed once for all its uses or else once for each.
//!
//! One version serves every call, unless that makes a parameter or a field hold values of several
//! kinds. Inference then starts again, with a version for each place that calls it.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use ruff_text_size::TextRange;

use super::annotation::annotation;
use super::{FunctionId, Inference, Owner, Part, VariableKey};
use crate::lang::resolve::{ClassId, DefId, Home};
use crate::lang::syntax::{diverges, yields};
use crate::lang::ty::{ObjectId, Ty};

/// Past this many, further calls share the version that serves all.
const MAX_INSTANCES: usize = 2000;

pub type Site = (Owner, TextRange);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct InstanceKey {
    pub def: DefId,
    /// The code that defines it.
    pub parent: Owner,
    /// A method has a version for each class that inherits it.
    pub receiver: Option<ObjectId>,
    /// It is `__init__`, and makes and returns its receiver.
    pub constructs: bool,
    pub site: Option<Site>,
    /// The library has a version for each list of types that lowering calls it with.
    pub arguments: Vec<Ty>,
}

impl InstanceKey {
    pub fn new(def: DefId, parent: Owner) -> Self {
        Self {
            def,
            parent,
            receiver: None,
            constructs: false,
            site: None,
            arguments: Vec::new(),
        }
    }
}

pub struct Instance {
    pub key: InstanceKey,
    pub params: Vec<VariableKey>,
    /// Of a generator, what it yields.
    pub(super) result: Ty,
    pub is_generator: bool,
    pub is_reached: bool,
    /// The calls from outside itself.
    pub(super) sites: BTreeSet<(Owner, u32)>,
}

pub struct Object<'a> {
    pub class: ClassId,
    pub parent: Owner,
    site: Option<Site>,
    pub(super) sites: BTreeSet<(Owner, u32)>,
    /// Those that something assigns.
    pub fields: IndexMap<&'a str, Ty>,
}

/// What earlier attempts have found to need a version for each use.
#[derive(Clone, Default, PartialEq)]
pub struct Splits {
    defs: BTreeSet<DefId>,
    classes: BTreeSet<ClassId>,
    /// Those whose versions turned out to meet.
    whole_classes: BTreeSet<ClassId>,
}

impl<'a> Inference<'a> {
    /// The code that led to this, innermost first, as far as each had one caller.
    fn callers(&self, owner: Owner) -> impl Iterator<Item = FunctionId> {
        let function = |owner| match owner {
            Owner::Function(function) => Some(function),
            Owner::Top(_) => None,
        };
        std::iter::successors(function(owner), move |it| {
            function(self.instances[it.0].key.site?.0)
        })
    }

    /// An operator of a class of values has a version for each list of numbers and values, as a built-in one has.
    pub fn with_operands(&self, key: InstanceKey, types: &[Ty]) -> InstanceKey {
        let def = &self.names.defs[key.def.0];
        let is_operator = def.class.is_some_and(|it| self.names.is_value_class(it))
            && def.ast.name.starts_with("__")
            && types.len() == 2;
        match is_operator && types.iter().all(|it| it.is_numeric() || self.is_value(it)) {
            true => InstanceKey {
                arguments: types.to_vec(),
                site: None,
                ..key
            },
            false => key,
        }
    }

    /// The version that a call from here runs.
    pub fn key_at(&self, (owner, range): Site, mut key: InstanceKey) -> InstanceKey {
        let def = &self.names.defs[key.def.0];
        let is_generic = def.class.is_none()
            && def
                .ast
                .parameters
                .iter()
                .any(|it| it.annotation().is_none());
        let is_constructor = &def.ast.name == "__new__";
        let is_library =
            def.part == Part::Library || def.part.is_provided() && (is_generic || is_constructor);
        if is_library || self.splits.defs.contains(&key.def) {
            let is_same = |it: &InstanceKey| {
                InstanceKey {
                    site: None,
                    ..it.clone()
                } == key
            };
            let running = self
                .callers(owner)
                .map(|it| &self.instances[it.0].key)
                .find(|it| is_same(it));
            key.site = running.map_or(Some((owner, range)), |it| it.site);
            if self.instances.len() > MAX_INSTANCES && !self.instance_ids.contains_key(&key) {
                key.site = None;
            }
        }
        key
    }

    pub(super) fn instance_for(&mut self, key: InstanceKey) -> FunctionId {
        if let Some(&known) = self.instance_ids.get(&key) {
            return known;
        }
        let (function, def) = (
            FunctionId(self.instances.len()),
            &self.names.defs[key.def.0],
        );
        self.instance_ids.insert(key.clone(), function);
        let result = self.open_cell();
        let (params, sites) = (Vec::new(), BTreeSet::new());
        self.instances.push(Instance {
            key,
            params,
            result,
            is_generator: false,
            is_reached: false,
            sites,
        });
        let params = def
            .ast
            .parameters
            .iter()
            .filter_map(|it| self.variable(Owner::Function(function), it.name()));
        self.instances[function.0].params = params.collect();
        self.instances[function.0].is_generator =
            yields(def.ast) && def.part != Part::Search && !self.is_moves(function);
        function
    }

    /// Gives what a call gives.
    pub(super) fn call_instance(&mut self, function: FunctionId, values: &[Ty]) -> Ty {
        let params = self.instances[function.0].params.clone();
        for (key, value) in params.into_iter().zip(values) {
            self.pass(key, value);
        }
        if self.owner != Owner::Function(function) {
            self.instances[function.0]
                .sites
                .insert((self.owner, self.range.end().to_u32()));
        }
        self.reach(function);
        match self.instances[function.0].is_generator {
            true => Ty::Generator(function),
            false => self.cells.read(&self.instances[function.0].result),
        }
    }

    fn reach(&mut self, function: FunctionId) {
        if std::mem::replace(&mut self.instances[function.0].is_reached, true) {
            return;
        }
        let (def, instance) = (self.def(function), &self.instances[function.0]);
        let (params, result, is_generator) = (
            instance.params.clone(),
            instance.result.clone(),
            instance.is_generator,
        );
        for (param, key) in def
            .parameters
            .iter()
            .zip(params)
            .filter(|it| !it.0.is_variadic())
        {
            param
                .annotation()
                .into_iter()
                .for_each(|it| self.annotate(key, it));
        }
        if !is_generator && !self.is_moves(function) {
            self.hints
                .extend(def.returns.as_ref().map(|it| (result, annotation(it))));
            let mut exits = ruff_python_ast::helpers::ReturnStatementVisitor::default();
            ruff_python_ast::visitor::Visitor::visit_body(&mut exits, &def.body);
            if exits.returns.is_empty() || !def.body.iter().any(diverges) {
                self.give(function, &Ty::None);
            }
        }
        self.constrain_body(Owner::Function(function), &def.body);
    }

    /// The library's annotations convert its arguments, and are the types of its defaults.
    pub(super) fn library_instance(&mut self, def: DefId, mut types: Vec<Ty>) -> FunctionId {
        let params = &self.names.defs[def.0].ast.parameters;
        types.resize(params.len(), Ty::Unknown);
        for (ty, param) in types.iter_mut().zip(params.iter()) {
            *ty = param.annotation().map_or(ty.clone(), annotation);
        }
        let key = InstanceKey::new(def, Owner::Top(Part::Library));
        self.instance_with(
            InstanceKey {
                arguments: types.clone(),
                ..key
            },
            &types,
        )
    }

    /// Passes types that have no variables of their own.
    pub(super) fn instance_with(&mut self, key: InstanceKey, types: &[Ty]) -> FunctionId {
        let function = self.instance_for(key);
        for (key, ty) in self.instances[function.0]
            .params
            .clone()
            .into_iter()
            .zip(types)
        {
            let cell = self.cell(key);
            let old = self.cells.current(&cell);
            if old.join(ty) != old {
                self.widen(&cell, ty);
            }
        }
        self.reach(function);
        function
    }

    /// Of the objects that a call from here makes. A class's own methods make more of the same.
    pub fn object_site(&self, (owner, range): Site, class: ClassId) -> Option<Site> {
        let is_library = self.names.classes[class.0].part == Part::Library;
        let is_split =
            self.splits.classes.contains(&class) && !self.splits.whole_classes.contains(&class);
        let receivers = self
            .callers(owner)
            .filter_map(|it| self.instances[it.0].key.receiver);
        let own = receivers
            .map(|it| &self.objects[it.0])
            .find(|it| it.class == class);
        let site = own.map_or(Some((owner, range)), |it| it.site);
        site.filter(|_| is_split || is_library && &self.names.classes[class.0].ast.name != "Range")
    }

    pub fn find_object(
        &self,
        class: ClassId,
        parent: Owner,
        site: Option<Site>,
    ) -> Option<ObjectId> {
        let is_it = |it: &Object| (it.class, it.parent, it.site) == (class, parent, site);
        self.objects.iter().position(is_it).map(ObjectId)
    }

    pub(super) fn new_object(&mut self, class: ClassId, parent: Owner) -> ObjectId {
        let site = self.object_site((self.owner, self.range), class);
        let id = self.find_object(class, parent, site).unwrap_or_else(|| {
            self.objects.push(Object {
                class,
                parent,
                site,
                sites: BTreeSet::new(),
                fields: IndexMap::new(),
            });
            ObjectId(self.objects.len() - 1)
        });
        self.objects[id.0]
            .sites
            .insert((self.owner, self.range.end().to_u32()));
        id
    }

    pub fn enclosing(&self, user: Owner, home: Home) -> Owner {
        match (home, user) {
            (Home::Top(part), _) => Owner::Top(part),
            (Home::Function(def), Owner::Function(it)) if self.instances[it.0].key.def != def => {
                self.enclosing(self.instances[it.0].key.parent, home)
            }
            _ => user,
        }
    }

    /// What the next attempt should split, going by the types that this one found.
    pub(super) fn next_splits(&self) -> Splits {
        let mut splits = self.splits.clone();
        let is_mixed = |cell: &Ty| {
            let mixes = |ty: &Ty| matches!(ty, Ty::Union(_) | Ty::Number | Ty::IntOrBool);
            self.cells.current(cell).holds(&mixes)
        };
        for instance in self.instances.iter().filter(|it| it.sites.len() > 1) {
            let (def, cells) = (
                instance.key.def,
                instance
                    .params
                    .iter()
                    .filter_map(|it| self.variables.get(it)),
            );
            let is_one = (Part::Rules..=Part::Library).contains(&self.names.defs[def.0].part)
                || self.names.wrappers(def).next().is_some();
            if !is_one && cells.into_iter().any(is_mixed) {
                splits.defs.insert(def);
            }
        }
        for object in self.objects.iter().filter(|it| it.sites.len() > 1) {
            splits
                .classes
                .extend(object.fields.values().any(is_mixed).then_some(object.class));
        }
        for ty in self.cells.all() {
            let class = |member: &Ty| match member {
                Ty::Object(id, _) => Some(self.objects[id.0].class),
                _ => None,
            };
            let classes: Vec<_> = ty.members().iter().filter_map(class).collect();
            let repeated = classes
                .iter()
                .enumerate()
                .filter(|(at, it)| classes[..*at].contains(it));
            splits.whole_classes.extend(
                repeated
                    .map(|it| *it.1)
                    .filter(|it| self.splits.classes.contains(it)),
            );
        }
        splits
    }
}
