//! Builds lists of edges: trees of several forms, and graphs around them.

use super::aim::Flavour;
use super::columns::Site;
use super::draw::Draw;
use super::rows::{RowRule, Rows};
use crate::input::shape::ShapeKind;
use crate::input::walk::WalkResult;
use crate::interval::Interval;
use crate::random::Rng;

/// How many other parents are tried for a vertex whose edge the bounds forbid.
const PARENT_TRIES: usize = 64;

#[derive(Clone, Copy)]
pub enum TreeForm {
    Random,
    Path,
    Star,
    /// A strategy's own choice of a parent, given the vertex and the number of vertices.
    Custom(fn(usize, usize, &mut Rng) -> usize),
}

impl TreeForm {
    /// An earlier vertex, of `count` numbered from 0.
    fn parent(self, vertex: usize, count: usize, rng: &mut Rng) -> usize {
        match self {
            Self::Random => rng.below(vertex),
            Self::Path => vertex - 1,
            Self::Star => 0,
            Self::Custom(parent) => parent(vertex, count, rng),
        }
    }

    fn is_random(self) -> bool {
        matches!(self, Self::Random)
    }
}

/// The order in which edges go, where they must form no cycle.
enum Ranking {
    None,
    Upward,
    Downward,
    Hashed(u64),
    /// By vertex, from the first.
    Listed(i128, Vec<usize>),
}

impl Ranking {
    fn allows(&self, from: i128, to: i128) -> bool {
        match self {
            Self::None => true,
            Self::Upward => from < to,
            Self::Downward => from > to,
            &Self::Hashed(seed) => Rng::hash(seed, from as u64) < Rng::hash(seed, to as u64),
            Self::Listed(first, ranks) => {
                ranks[(from - first) as usize] < ranks[(to - first) as usize]
            }
        }
    }
}

impl Draw<'_> {
    /// The ends of the edges, pair after pair.
    pub(super) fn edges(&mut self, site: &Site) -> WalkResult<Vec<i128>> {
        let (form, is_tidy) = match (&mut self.strategy, self.flavour) {
            (Some(strategy), _) => strategy.tree(&mut self.rng),
            (None, Some(Flavour::Path)) => (TreeForm::Path, true),
            (None, Some(Flavour::Star)) => (TreeForm::Star, true),
            (None, _) => (TreeForm::Random, false),
        };
        let rule = match (site.has(ShapeKind::Simple), site.has(ShapeKind::Distinct)) {
            (true, _) => RowRule::Simple,
            (_, true) => RowRule::Distinct,
            _ => RowRule::MayRepeat,
        };
        let graph = GraphBuilder {
            site,
            form,
            is_tidy,
            ranking: Ranking::None,
            rows: Rows::new(rule),
            rng: &mut self.rng,
        };
        graph.build().map_or_else(|| site.no_room(), Ok)
    }
}

struct GraphBuilder<'a> {
    site: &'a Site<'a>,
    form: TreeForm,
    /// Whether vertices and edges stay in the order in which they are made.
    is_tidy: bool,
    ranking: Ranking,
    rows: Rows,
    rng: &'a mut Rng,
}

impl GraphBuilder<'_> {
    /// A tree first, where one is needed or wanted, and then further edges at random.
    fn build(mut self) -> Option<Vec<i128>> {
        let (site, vertices) = (self.site, self.vertices());
        let ranges = [site.ranges[0].meet(vertices), site.ranges[1].meet(vertices)];
        let spans = site.group.has(ShapeKind::spans);
        let most_joined = site.count as i128 + 1;
        if ranges.iter().any(|range| range.is_empty()) || (spans && vertices.width() > most_joined)
        {
            return None;
        }
        self.ranking = match site.fits(&[ranges[0].lo, ranges[1].hi]) {
            _ if !site.has(ShapeKind::Dag) => Ranking::None,
            false => Ranking::Downward,
            true if spans || !site.is_free || !self.form.is_random() => Ranking::Upward,
            true => Ranking::Hashed(self.rng.next()),
        };
        if spans || !self.form.is_random() {
            let labels = self.labels(vertices.lo, vertices.width().min(most_joined) as usize);
            if !(1..labels.len()).all(|vertex| self.join(vertex, &labels)) && spans {
                return None;
            }
            if matches!(self.form, TreeForm::Path) && self.is_tidy {
                self.thicken(&labels);
            }
        }
        let fits = |edge: &[i128]| self.ranking.allows(edge[0], edge[1]) && site.fits(edge);
        if !self.rows.fill(site.count, &ranges, fits, self.rng) {
            return None;
        }
        if !self.is_tidy {
            self.rng.shuffle(self.rows.measures.as_chunks_mut::<2>().0);
        }
        Some(self.rows.measures)
    }

    fn vertices(&self) -> Interval {
        let Some(vertices) = &self.site.group.vertices else {
            return self.site.ranges[0].hull(self.site.ranges[1]);
        };
        let (first, count) = (
            i128::from(vertices.first),
            self.site.partial.of(&vertices.count.node).lo,
        );
        Interval::new(first, first + count - 1)
    }

    /// The vertices in the order in which they join the tree.
    fn labels(&mut self, first: i128, count: usize) -> Vec<i128> {
        let site = self.site;
        let mut labels: Vec<i128> = (first..).take(count).collect();
        let is_directed = site.has(ShapeKind::Dag) || site.has(ShapeKind::Reachable);
        if !self.is_tidy && (!is_directed || (site.is_free && site.group.has(ShapeKind::spans))) {
            let keeps_root = site.has(ShapeKind::Reachable) || self.rng.one_in(2);
            self.rng.shuffle(&mut labels[usize::from(keeps_root)..]);
            if site.has(ShapeKind::Dag) {
                self.ranking = Ranking::Listed(first, ranks(&labels, first));
            }
        }
        labels
    }

    /// Adds an edge from an earlier vertex, if the bounds allow one.
    fn join(&mut self, vertex: usize, labels: &[i128]) -> bool {
        (0..PARENT_TRIES).any(|tries| {
            let form = if tries == 0 {
                self.form
            } else {
                TreeForm::Random
            };
            let parent = form.parent(vertex, labels.len(), self.rng);
            self.link(labels[parent], labels[vertex])
        })
    }

    /// Gives a path its further edges between near vertices, since random ones would be shortcuts.
    fn thicken(&mut self, path: &[i128]) {
        for distance in 1..path.len() {
            let before = self.rows.len();
            for (&earlier, &later) in path.iter().zip(&path[distance..]) {
                if self.rows.len() == self.site.count {
                    return;
                }
                self.link(earlier, later);
            }
            if self.rows.len() == before && distance > 1 {
                return;
            }
        }
    }

    /// Adds an edge between these vertices, if the bounds and the shapes allow one.
    fn link(&mut self, parent: i128, child: i128) -> bool {
        let may_turn = !self.site.has(ShapeKind::Reachable);
        let mut ways = [[parent, child], [child, parent]];
        if may_turn && !self.is_tidy && self.rng.one_in(2) {
            ways.reverse();
        }
        ways[..1 + usize::from(may_turn)].iter().any(|edge| {
            self.ranking.allows(edge[0], edge[1]) && self.site.fits(edge) && self.rows.add(edge)
        })
    }
}

fn ranks(labels: &[i128], first: i128) -> Vec<usize> {
    let mut ranks = vec![0; labels.len()];
    for (rank, label) in labels.iter().enumerate() {
        ranks[(label - first) as usize] = rank;
    }
    ranks
}
