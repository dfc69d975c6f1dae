//! Finds each test's output. HUSTOJ writes one only where it has the file, so positions may not match.

use std::collections::{HashMap, VecDeque};

use crate::exchange::formats::xml::Element;
use crate::exchange::package::{Package, PackageChecker, PackageTest};
use crate::exchange::tree::{Blob, names};

const INPUT: &str = "test_input";
const OUTPUT: &str = "test_output";

pub fn read(item: &Element, package: &mut Package) {
    let judging = &package.judging;
    let has_jury =
        judging.interactor.is_some() || matches!(judging.checker, PackageChecker::Program(_));
    let is_data = |it: &&Element| it.name == INPUT || it.name == OUTPUT;
    let all = Vec::from_iter(item.children.iter().filter(is_data));
    let pairs = if !has_jury && alternate(item, &all) {
        package.omit("<test_output>, of which there is none: every second <test_input> stands in, as in old exports");
        all.chunks(2).map(|pair| (pair[0], Some(pair[1]))).collect()
    } else {
        paired(&all, package)
    };
    for (number, (input, output)) in (1..).zip(pairs) {
        let name = name_of(input).map_or_else(|| format!("{number}"), str::to_owned);
        match output {
            None if !has_jury => package.omit(format!("the test {name}, which has no output")),
            _ => package.tests.push(PackageTest {
                is_sample: false,
                ..PackageTest::named(
                    &name,
                    input.text.clone().into(),
                    output.map_or(Blob::default(), |it| it.text.clone().into()),
                )
            }),
        }
    }
}

/// Some judges give the whole `filename` in place of `name`.
fn name_of(element: &Element) -> Option<&str> {
    (element.attribute("name")).or(element.attribute("filename").map(names::stem))
}

/// Whether inputs and outputs take turns under the one name, as a version of HUSTOJ wrote them
/// before tests had names. A sample's input in an output's place shows that they do not.
fn alternate(item: &Element, all: &[&Element]) -> bool {
    let samples = item.all("sample_input");
    let is_input = |it: &&Element| {
        samples
            .iter()
            .any(|sample| sample.text.trim() == it.text.trim())
    };
    !all.is_empty()
        && all.len().is_multiple_of(2)
        && all
            .iter()
            .all(|it| it.name == INPUT && name_of(it).is_none())
        && !all.iter().skip(1).step_by(2).any(is_input)
}

/// Each input, with the output of its name. Among those of one name, or of none, order decides.
fn paired<'a>(
    all: &[&'a Element],
    package: &mut Package,
) -> Vec<(&'a Element, Option<&'a Element>)> {
    let mut by_name: HashMap<_, Vec<&Element>> = HashMap::new();
    for &element in all {
        by_name.entry(name_of(element)).or_default().push(element);
    }
    let mut outputs: HashMap<_, _> = HashMap::new();
    let mut pairs = Vec::new();
    for &element in all {
        let name = name_of(element);
        let own = (outputs.entry(name)).or_insert_with(|| {
            outputs_in_order(&by_name[&name]).unwrap_or_else(|| {
                package.omit(match name {
                    Some(name) => format!("an output named {name}, which belongs to no one input"),
                    None => "the outputs without names: they are not as many as the inputs, so none is sure".to_owned(),
                });
                VecDeque::new()
            })
        });
        if element.name == INPUT {
            pairs.push((element, own.pop_front().flatten()));
        }
    }
    pairs
}

/// What each input among these has for its output, unless that cannot be told.
fn outputs_in_order<'a>(elements: &[&'a Element]) -> Option<VecDeque<Option<&'a Element>>> {
    let outputs = elements.iter().copied().filter(|it| it.name == OUTPUT);
    if 2 * outputs.clone().count() == elements.len() {
        return Some(outputs.map(Some).collect());
    }
    // With some missing, an output must come right after its input.
    let mut found = VecDeque::new();
    for &element in elements {
        match (element.name == INPUT, found.back_mut()) {
            (true, _) => found.push_back(None),
            (false, Some(last @ None)) => *last = Some(element),
            (false, _) => return None,
        }
    }
    Some(found)
}
