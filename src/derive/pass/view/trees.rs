//! A tree as rows: its vertices from the root down. Lists that are no tree fail when they are read.

use super::{View, variable};
use crate::derive::lab::Lab;
use crate::derive::term::{Binary, Term};

/// Where a frame has the parent's place, the weight of the edge to it, and the vertex's number.
#[derive(Clone)]
pub struct TreeColumns {
    pub parent: usize,
    pub weight: Option<usize>,
    pub value: Option<usize>,
}

pub fn of_trees(lab: &Lab) -> Vec<View> {
    let subject = lab.subject;
    let is_vertices = |&input: &usize| {
        let (least, most) = subject.range(input);
        (-1..=2).contains(&least) && most <= subject.longest(input).saturating_add(1)
    };
    let lists = Vec::from_iter(subject.lists().into_iter().filter(is_vertices));
    let mut all = Vec::new();
    for pair in lists.windows(2) {
        let (least, most) = subject.range(pair[0]);
        let is_vertex = |&input: &usize| subject.range(input) == (least, most);
        let roots = subject
            .scalars()
            .into_iter()
            .filter(is_vertex)
            .map(|it| format!("${it}"));
        for root in roots.chain([least.to_string()]) {
            let views = views(
                lab,
                pair,
                least,
                format!("@rooted({root}, ${}, ${})", pair[0], pair[1]),
            );
            all.extend(views.into_iter().map(|view| View {
                is_of_edges: true,
                ..view
            }));
        }
    }
    for &parents in &lists {
        let (list, least) = (format!("${parents}"), subject.range(parents).0);
        let children = |first: i64| format!("list(range({first}, len({list}) + {first}))");
        // With a parent for every vertex, the roots hang from one more.
        let tree = match subject.names()[parents].length_name {
            Some(_) => format!("@rooted(0, [max($p, 0) for $p in {list}], {})", children(1)),
            None => format!("@rooted({least}, {list}, {})", children(least + 1)),
        };
        all.extend(views(lab, &[parents], least.max(0), tree));
    }
    all
}

fn views(lab: &Lab, structure: &[usize], least: i64, tree: String) -> Vec<View> {
    let (subject, tree) = (lab.subject, format!("$tree = {tree}"));
    let others = || {
        subject
            .lists()
            .into_iter()
            .filter(|it| !structure.contains(it))
    };
    let is_for_edges = |&input: &usize| subject.longest(input) == subject.longest(structure[0]);
    let pattern = "$vertex, $edge, $degree, $depth, $size, $height, $path";
    let mut view = View {
        pattern: pattern.to_owned(),
        source: "@vertices($tree)".to_owned(),
        ..View::default()
    }
    .after(&tree)
    .main();
    for name in ["$degree", "$depth", "$size", "$height", "$path"] {
        view = view.with(variable(name), 1);
    }
    view = view.with(variable("$degree").with(Binary::Eq, 1), 1);
    let size = variable("$size");
    view = view
        .with(size.clone() * (variable("len($tree)") - size), 2)
        .with(variable("$depth") % 2, 1);
    let mut add = |term: Term, cost: u32| {
        view = std::mem::take(&mut view).with(term, cost);
        view.columns.len() - 1
    };
    let is_root = variable("$edge").with(Binary::Lt, 0);
    let weight = others().find(is_for_edges).map(|it| {
        add(
            is_root
                .clone()
                .choose(0, variable(&format!("${it}[$edge]"))),
            1,
        )
    });
    let vertex = (variable("$vertex") - least).template(&[""; 0]);
    let value = others()
        .find(|it| !is_for_edges(it))
        .map(|it| add(variable(&format!("${it}[{vertex}]")), 1));
    add(is_root, 1);
    // It is there for folds over subtrees, and costs too much for any stream.
    let parent = add(variable("$tree[$i][1]"), u32::MAX);
    view = view.with_ways(
        lab,
        ["@FACTORIAL[$degree]", "@factorial($degree)"],
        subject.longest(structure[0]) + 1,
    );
    view.tree = Some(TreeColumns {
        parent,
        weight,
        value,
    });
    let levels = View::new(
        "$depth, $width",
        "sorted(@Counter($row[3] for $row in @vertices($tree)).items())",
        1,
    );
    vec![view, levels.after(tree)]
}
