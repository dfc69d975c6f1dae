//! Builds strictly convex polygons, from edges that are sorted by their direction.

use std::cmp::Ordering;

use num_integer::Integer;

use super::columns::Site;
use super::draw::Draw;
use super::pattern::Distribution;
use crate::input::walk::WalkResult;
use crate::interval::Interval;
use crate::random::Rng;

const MOST_FAN_CORNERS: usize = 24;
const MOST_FAN_POINTS: usize = 1000;

type Point = [i128; 2];

impl Draw<'_> {
    /// The corners, pair after pair.
    pub(super) fn polygon(&mut self, site: &Site) -> WalkResult<Vec<i128>> {
        let (count, id) = (site.count, site.group.fields[0]);
        let least = shortest_radius(count);
        let boxes = [0, 1].map(|at| {
            let range = site.ranges[at];
            self.window(site.group.fields[at], range)
                .hull(range.around(0, least * count as i128 / 4))
        });
        let side = boxes[0].width().min(boxes[1].width()) - 1;
        let is_tight = matches!(self.pattern(id), Distribution::Low | Distribution::Simplest);
        let (rng, half) = (&mut self.rng, count.div_ceil(2));
        let (mut is_fan, mut sides) = (
            count <= MOST_FAN_CORNERS && rng.one_in(3),
            half + if rng.one_in(4) { 0 } else { rng.below(count) },
        );
        let mut radius = if is_tight {
            1
        } else {
            (2 * side / sides as i128).min(1 << 60)
        };
        loop {
            let fan = std::mem::take(&mut is_fan).then(|| fan(count, side.min(1 << 60), rng));
            let mut corners = fan
                .flatten()
                .unwrap_or_else(|| with_centre(sides, radius, rng));
            let extent = |at: usize| {
                corners.iter().fold(Interval::point(0), |all, it| {
                    all.hull(Interval::point(it[at]))
                })
            };
            let shifts = [0, 1].map(|at| {
                Interval::new(boxes[at].lo - extent(at).lo, boxes[at].hi - extent(at).hi)
            });
            if shifts.iter().all(|it| !it.is_empty()) {
                let shift = shifts.map(|it| rng.within(it));
                let (mut left, mut wanted) = (corners.len(), count);
                corners.retain(|_| {
                    let is_kept = rng.below(left) < wanted;
                    (left, wanted) = (left - 1, wanted - usize::from(is_kept));
                    is_kept
                });
                corners.rotate_left(rng.below(count));
                return Ok(corners
                    .iter()
                    .flat_map(|it| [it[0] + shift[0], it[1] + shift[1]])
                    .collect());
            } else if radius > least {
                radius = radius * 2 / 3;
            } else if sides > half || radius > 0 {
                (sides, radius) = (half, 0);
            } else {
                return site.no_room();
            }
        }
    }
}

/// Within this, there are amply that many directions.
fn shortest_radius(count: usize) -> i128 {
    2 * (count as i128).isqrt() + 4
}

fn by_angle(a: &Point, b: &Point) -> Ordering {
    (a[1] * b[0]).cmp(&(a[0] * b[1]))
}

fn is_upward([x, y]: &Point) -> bool {
    *y > 0 || *x > 0
}

/// Upward edges within the box, no two in one direction.
fn random_edges(count: usize, width: i128, height: i128, rng: &mut Rng) -> Vec<Point> {
    let mut edges = Vec::new();
    while edges.len() < count {
        let edge = |_| {
            [
                rng.within(Interval::new(-width, width)),
                rng.within(Interval::new(0, height)),
            ]
        };
        edges.extend((edges.len()..count).map(edge).filter(is_upward));
        edges.sort_by(by_angle);
        edges.dedup_by(|a, b| by_angle(a, b).is_eq());
    }
    edges
}

/// The same; those within the radius at random, and then the shortest.
fn short_edges(count: usize, radius: i128, rng: &mut Rng) -> Vec<Point> {
    let most = shortest_radius(count);
    let all = (-most..=most).flat_map(|x| (0..=most).map(move |y| [x, y]));
    let mut edges = Vec::from_iter(all.filter(|it| is_upward(it) && it[0].gcd(&it[1]) == 1));
    rng.shuffle(&mut edges);
    edges.sort_by_key(|[x, y]| (x.abs() + y).max(radius));
    edges.truncate(count);
    edges.sort_by(by_angle);
    edges
}

fn corners(edges: impl Iterator<Item = Point>) -> Vec<Point> {
    let corner = |at: &mut Point, [x, y]: Point| {
        *at = [at[0] + x, at[1] + y];
        Some(*at)
    };
    edges.scan([0, 0], corner).collect()
}

/// Along some edges, and then along their opposites. It may be round or flat.
fn with_centre(sides: usize, radius: i128, rng: &mut Rng) -> Vec<Point> {
    let least = shortest_radius(sides);
    let edges = match radius <= least {
        true => short_edges(sides, radius, rng),
        false if rng.one_in(3) => random_edges(
            sides,
            radius,
            rng.by_magnitude(Interval::new(least, radius)),
            rng,
        ),
        false => random_edges(sides, radius, radius, rng),
    };
    corners(
        edges
            .iter()
            .copied()
            .chain(edges.iter().map(|[x, y]| [-x, -y])),
    )
}

/// The hull of a rough arc and its centre, from which many corners are almost equally far.
fn fan(count: usize, radius: i128, rng: &mut Rng) -> Option<Vec<Point>> {
    let mut points = vec![[0, 0]];
    while points.len() < MOST_FAN_POINTS {
        for _ in 0..count.max(points.len() / 2) {
            let distance = radius - rng.within(Interval::new(0, radius / 2 / count as i128));
            let y = rng.within(Interval::new(-radius * 3 / 8, radius * 3 / 8));
            points.push([(distance * distance - y * y).isqrt(), y]);
        }
        points.sort_unstable();
        let hull = [half_hull(points.iter()), half_hull(points.iter().rev())].concat();
        if hull.len() >= count {
            return Some(hull);
        }
    }
    None
}

/// Of sorted points, without its last corner.
fn half_hull<'a>(points: impl Iterator<Item = &'a Point>) -> Vec<Point> {
    let mut hull = Vec::<Point>::new();
    for &[x, y] in points {
        while let [.., a, b] = hull[..]
            && by_angle(&[b[0] - a[0], b[1] - a[1]], &[x - a[0], y - a[1]]).is_ge()
        {
            hull.pop();
        }
        hull.push([x, y]);
    }
    hull.pop();
    hull
}
