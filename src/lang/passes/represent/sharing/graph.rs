//! What may be shared with what. Depths count indexings from a variable or a value.

use std::collections::{BTreeMap, BTreeSet};

use crate::lang::ir::analysis::effects::MAX_DEPTH;
use crate::lang::ir::{Location, VarId};

/// What lies `own` deep in a value, or deeper, may also be `depth` deep under `var`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub own: usize,
    pub var: VarId,
    pub depth: usize,
}

/// Who else may hold the collections in a value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Holders {
    pub links: BTreeSet<Link>,
    /// From this depth on, the value may hold one collection twice.
    pub twice: Option<usize>,
}

impl Holders {
    /// Of what lies `steps` deeper.
    pub fn within(&self, steps: usize) -> Self {
        let deeper = |link: &Link| Link {
            own: link.own.saturating_sub(steps),
            var: link.var,
            depth: link.depth + steps.saturating_sub(link.own),
        };
        Self {
            links: self
                .links
                .iter()
                .map(deeper)
                .filter(|link| link.depth <= MAX_DEPTH)
                .collect(),
            twice: self.twice.map(|depth| depth.saturating_sub(steps)),
        }
    }

    /// Of a new value that has this one `steps` deep in it.
    pub fn wrapped(&self, steps: usize) -> Self {
        let links = self.links.iter().map(|link| Link {
            own: link.own + steps,
            ..*link
        });
        Self {
            links: links.filter(|link| link.own <= MAX_DEPTH).collect(),
            twice: self.twice.map(|depth| depth + steps),
        }
    }

    pub fn note_twice(&mut self, depth: Option<usize>) {
        self.twice = self.twice.into_iter().chain(depth).min();
    }

    /// Of a value that is this one or the other.
    pub fn or(mut self, other: Self) -> Self {
        self.note_twice(other.twice);
        self.links.extend(other.links);
        self
    }

    /// Of a value that has the parts of both.
    pub fn and(mut self, other: Self) -> Self {
        let common = |link: &Link| {
            other
                .links
                .iter()
                .filter(|it| it.var == link.var)
                .map(|it| it.own.min(link.own))
                .min()
        };
        self.note_twice(self.links.iter().filter_map(common).min());
        self.or(other)
    }
}

/// A variable and a depth under it.
pub type Holder = (VarId, usize);

/// The positions that may hold one collection, each pair in both orders, and where that came about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AliasGraph(pub BTreeMap<(Holder, Holder), Location>);

impl AliasGraph {
    pub fn pairs_of(&self, var: VarId) -> impl Iterator<Item = (usize, Holder, Location)> {
        let from = self.0.range(((var, 0), (VarId(0), 0))..);
        from.take_while(move |((this, _), _)| this.0 == var)
            .map(|((this, other), at)| (this.1, *other, *at))
    }

    /// The holders of a variable's value, other than the variable.
    pub fn others(&self, var: VarId) -> Holders {
        let mut holders = Holders::default();
        for (own, (other, depth), _) in self.pairs_of(var) {
            if other == var {
                holders.note_twice(Some(own));
            } else {
                holders.links.insert(Link {
                    own,
                    var: other,
                    depth,
                });
            }
        }
        holders
    }

    pub fn holders(&self, var: VarId) -> Holders {
        let mut holders = self.others(var);
        holders.links.insert(Link {
            own: 0,
            var,
            depth: 0,
        });
        holders
    }

    pub fn pair(&mut self, mut a: Holder, mut b: Holder, at: Location) {
        if a.0 == b.0 {
            a = a.min(b);
            b = a;
        }
        if a.1.max(b.1) <= MAX_DEPTH {
            self.0.entry((a, b)).or_insert(at);
            self.0.entry((b, a)).or_insert(at);
        }
    }

    pub fn store(&mut self, (var, depth): Holder, value: &Holders, at: Location) {
        for link in &value.links {
            self.pair((var, depth + link.own), (link.var, link.depth), at);
        }
        if let Some(twice) = value.twice {
            self.pair((var, depth + twice), (var, depth + twice), at);
        }
    }

    pub fn rebind(&mut self, var: VarId, mut value: Holders, at: Location) {
        self.retain(|other| other != var);
        value.links.retain(|link| link.var != var);
        self.store((var, 0), &value, at);
    }

    pub fn retain(&mut self, keep: impl Fn(VarId) -> bool) {
        self.0.retain(|(a, b), _| keep(a.0) && keep(b.0));
    }

    /// Says whether anything was new.
    pub fn absorb(&mut self, other: &AliasGraph) -> bool {
        let before = self.0.len();
        other
            .0
            .iter()
            .for_each(|(&pair, &at)| _ = self.0.entry(pair).or_insert(at));
        self.0.len() > before
    }
}
