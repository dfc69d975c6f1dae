//! What each function may read and change, through its calls.
//!
//! Lowering must know this of a call to keep Python's order of evaluation around it, and for a
//! recursive call it must know before the body exists. It checks the answer against that body.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::Expr;

use super::{FunctionId, Inference, Owner, Ty, VariableKey};
use crate::lang::ir::analysis::effects::{ChangeKind, MAX_DEPTH};
use crate::lang::resolve::Callee;
use crate::lang::syntax::several;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum VariableUse {
    Read(VariableKey),
    Rebind(VariableKey),
    /// Of what lies so many indexings under the variable.
    Change(VariableKey, isize, ChangeKind),
    Print,
}

/// Where a value may also be found: so many indexings under a variable. The count is negative for
/// a new value that holds the variable so deep inside it.
pub type Aliases = Vec<(VariableKey, isize)>;

#[derive(Clone)]
pub struct Evaluated {
    pub ty: Ty,
    pub places: Aliases,
}

impl Evaluated {
    pub fn fresh(ty: Ty) -> Self {
        let places = Aliases::new();
        Self { ty, places }
    }

    /// An item or a field of it.
    pub fn part(&self, ty: Ty) -> Self {
        let places = deeper(self.places.clone(), 1);
        Self { ty, places }
    }
}

fn deeper(places: Aliases, by: isize) -> Aliases {
    places
        .into_iter()
        .map(|(key, depth)| (key, depth + by))
        .collect()
}

#[derive(Default)]
pub struct Accesses {
    of: BTreeMap<Owner, BTreeSet<VariableUse>>,
    /// The caller of each function, with the places of its arguments.
    calls: BTreeMap<FunctionId, BTreeSet<(Owner, Vec<Aliases>)>>,
    aliases: BTreeMap<VariableKey, BTreeSet<(VariableKey, isize)>>,
}

impl VariableUse {
    pub fn variable(self) -> Option<VariableKey> {
        match self {
            Self::Read(key) | Self::Rebind(key) | Self::Change(key, ..) => Some(key),
            Self::Print => None,
        }
    }
}

impl<'a> Inference<'a> {
    /// What a function may do to its parameters and to variables that are not its own.
    pub fn accesses(&self, function: FunctionId) -> Vec<VariableUse> {
        let owner = Owner::Function(function);
        let params = &self.instances[function.0].params;
        let is_seen = |key| self.owner_of(key) != owner || params.contains(&key);
        let all = self.accesses.of.get(&owner).into_iter().flatten().copied();
        all.filter(|it| it.variable().is_none_or(is_seen)).collect()
    }

    pub(super) fn operand(&mut self, node: &'a Expr) -> Evaluated {
        let ty = self.expr(node);
        let places = if ty.is_numeric() {
            Aliases::new()
        } else {
            self.places(node)
        };
        Evaluated { ty, places }
    }

    pub(super) fn read(&mut self, key: VariableKey) -> Evaluated {
        self.note(VariableUse::Read(key));
        let (cell, places) = (self.cell(key), vec![(key, 0)]);
        let ty = self.cells.read(&cell);
        Evaluated { ty, places }
    }

    pub(super) fn places(&self, node: &Expr) -> Aliases {
        let all =
            |nodes: &[Expr], by| deeper(nodes.iter().flat_map(|it| self.places(it)).collect(), by);
        match node {
            Expr::Name(it) => Vec::from_iter(self.variable(self.owner, it).map(|key| (key, 0))),
            Expr::Named(it) => self.places(&it.target),
            Expr::Subscript(it) if !it.slice.is_slice_expr() => deeper(self.places(&it.value), 1),
            Expr::If(it) => [self.places(&it.body), self.places(&it.orelse)].concat(),
            Expr::BoolOp(it) => all(&it.values, 0),
            Expr::Generator(it) => deeper(self.places(&it.elt), -1),
            Expr::Lambda(it) => self.places(&it.body),
            Expr::Call(it) => match (
                self.names.callee(self.here().0, &it.func),
                &it.arguments.args[..],
            ) {
                (Callee::Provided(_, "enumerate" | "zip"), args) => all(args, -1),
                (Callee::Provided(_, "reversed" | "filter"), [.., items]) => self.places(items),
                (Callee::Provided(_, "min" | "max"), args @ [_]) => all(args, 1),
                (Callee::Provided(_, "map"), [function, ..]) => deeper(self.places(function), -1),
                (Callee::Method(Some(dict), "items"), _) => deeper(self.places(dict), -1),
                (Callee::Method(Some(dict), "values"), _) => self.places(dict),
                (Callee::Method(Some(dict), "setdefault"), _) => deeper(self.places(dict), 1),
                _ => Aliases::new(),
            },
            _ => all(several(node).unwrap_or_default(), -1),
        }
    }

    pub(super) fn note(&mut self, access: VariableUse) {
        self.note_in(self.owner, access);
    }

    /// Says whether it is news.
    pub(super) fn note_in(&mut self, owner: Owner, access: VariableUse) -> bool {
        self.accesses.of.entry(owner).or_default().insert(access)
    }

    pub(super) fn change(&mut self, places: &Aliases, kind: ChangeKind) {
        for &(key, depth) in places.iter().filter(|it| it.1 >= 0) {
            self.note(VariableUse::Change(key, depth, kind));
        }
    }

    pub(super) fn note_binding(&mut self, key: VariableKey, value: &Evaluated) {
        self.note(VariableUse::Rebind(key));
        if !value.ty.is_numeric() && value.ty != Ty::Unknown {
            self.accesses
                .aliases
                .entry(key)
                .or_default()
                .extend(&value.places);
        }
    }

    pub(super) fn note_call(&mut self, function: FunctionId, arguments: Vec<Evaluated>) {
        let places = arguments.into_iter().map(|it| it.places).collect();
        self.accesses
            .calls
            .entry(function)
            .or_default()
            .insert((self.owner, places));
    }

    /// Passes every access on to the variable's other names, and to the function's callers.
    pub(super) fn close_accesses(&mut self) {
        let each = |(&owner, all): (_, &BTreeSet<_>)| {
            all.iter().map(|&it| (owner, it)).collect::<Vec<_>>()
        };
        let mut worklist: Vec<_> = self.accesses.of.iter().flat_map(each).collect();
        while let Some((owner, access)) = worklist.pop() {
            let Owner::Function(function) = owner else {
                continue;
            };
            let key = access.variable();
            let moved = |&(other, by): &(VariableKey, isize)| match access {
                VariableUse::Read(_) => Some(VariableUse::Read(other)),
                VariableUse::Change(_, depth, kind)
                    if (0..=MAX_DEPTH as isize).contains(&(depth + by)) =>
                {
                    Some(VariableUse::Change(other, depth + by, kind))
                }
                _ => None,
            };
            let aliases = key.and_then(|key| self.accesses.aliases.get(&key));
            let aliases = aliases.into_iter().flatten().filter_map(moved);
            let mut implied: Vec<_> = aliases.map(|it| (owner, it)).collect();
            let param = (self.instances[function.0].params.iter()).position(|&it| Some(it) == key);
            for (caller, arguments) in self.accesses.calls.get(&function).into_iter().flatten() {
                let passed = param.and_then(|at| arguments.get(at)).into_iter().flatten();
                implied.extend(passed.filter_map(moved).map(|it| (*caller, it)));
                if key.is_none_or(|key| self.owner_of(key) != owner) {
                    implied.push((*caller, access));
                }
            }
            implied.retain(|&(owner, access)| self.note_in(owner, access));
            worklist.extend(implied);
        }
    }
}
