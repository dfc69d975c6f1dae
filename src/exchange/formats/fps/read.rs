//! Reads FPS files, which in practice follow their DTD only loosely.

use std::collections::BTreeSet;

use base64::Engine;

use super::{LANGUAGES, pairs};
use crate::archive::Expectation;
use crate::archive::golden::is_sample;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::checkers::is_bridged;
use crate::exchange::formats::quantity;
use crate::exchange::formats::xml::Element;
use crate::exchange::package::{Package, PackageChecker, PackageTest};
use crate::exchange::program::{PackageLanguage, PackageProgram};
use crate::exchange::statement::{self, html};
use crate::exchange::tree::{Blob, Tree, names};
use crate::judge::{Compare, Protocol};

const SECTIONS: [(&str, &str); 4] = [
    ("description", ""),
    ("input", "## Input\n\n"),
    ("output", "## Output\n\n"),
    ("hint", "## Hint\n\n"),
];

const OTHER_ELEMENTS: [&str; 14] = [
    "title",
    "url",
    "source",
    "time_limit",
    "memory_limit",
    "img",
    "sample_input",
    "sample_output",
    "test_input",
    "test_output",
    "solution",
    "spj",
    "tpj",
    "interactor",
];

pub fn packages(tree: &mut Tree) -> Result<Vec<Package>> {
    let mut paths = tree.children("");
    paths.retain(|path| super::is_in(tree, path));
    let mut packages = Vec::new();
    for path in paths {
        match read_file(tree, &path) {
            Ok(own) => packages.extend(own),
            Err(refusal) => packages.push(Package {
                id: names::stem(&path).to_owned(),
                refusal: Some(refusal),
                ..Package::default()
            }),
        }
    }
    Ok(packages)
}

fn read_file(tree: &mut Tree, path: &str) -> Result<Vec<Package>> {
    let file = tree.shown(path);
    let root = Element::parse(tree.take_named(path, "")?.bytes()?, &file)?;
    let items = root.all("item");
    if items.is_empty() {
        return Err(Diagnostic::error(format!("{file} holds no problem"))
            .hint("an FPS file has an <item> for each"));
    }
    let read = |(number, item): (usize, &&Element)| {
        let mut package = Package {
            title: item.text_of("title").map(html::decode_entities),
            ..Package::default()
        };
        package.id = id(
            &package,
            names::stem(path),
            (items.len() > 1).then_some(number),
        );
        package.refusal = read_item(item, &format!("item {number} of {file}"), &mut package).err();
        package
    };
    Ok((1..).zip(&items).map(read).collect())
}

/// The title, where an id can spell it; or else the file's name, with the item's number.
fn id(package: &Package, file: &str, number: Option<usize>) -> String {
    let title = package.title.as_ref().filter(|title| title.is_ascii());
    let title = title
        .map(|title| names::slug(title))
        .filter(|slug| !slug.is_empty());
    title.unwrap_or_else(|| number.map_or(file.to_owned(), |number| format!("{file}-{number}")))
}

fn read_item(item: &Element, place: &str, package: &mut Package) -> Result<()> {
    package.source.judge = item.text_of("source").map(html::plain);
    package.source.url = item.text_of("url").map(str::to_owned);
    let limit = |name, usual_unit| {
        let unit = item.first(name)?.attribute("unit").unwrap_or(usual_unit);
        let number = item
            .text_of(name)
            .filter(|number| number.parse() != Ok(0.0))?;
        Some((number, unit))
    };
    match limit("time_limit", "s") {
        Some((number, unit)) => package.limits.time = quantity(number, unit, place)?,
        None => package.omit(format!(
            "no time limit is stated; {} stands in",
            package.limits.time
        )),
    }
    match limit("memory_limit", "mb") {
        Some((number, unit)) => package.limits.memory = quantity(number, unit, place)?,
        None => package.omit(format!(
            "no memory limit is stated; {} stands in",
            package.limits.memory
        )),
    }
    read_statement(item, package);
    read_judging(item, package);
    read_tests(item, package);
    read_solutions(item, package);
    let is_read = |name: &str| {
        OTHER_ELEMENTS.contains(&name) || SECTIONS.iter().any(|section| section.0 == name)
    };
    let unread = item.children.iter().filter(|child| !is_read(&child.name));
    let unread = unread.filter(|child| !child.text.trim().is_empty() || !child.children.is_empty());
    for name in BTreeSet::from_iter(unread.map(|child| &child.name)) {
        package.omit(format!("the element <{name}>"));
    }
    Ok(())
}

fn read_statement(item: &Element, package: &mut Package) {
    let section = |(name, heading)| {
        Some(format!(
            "{heading}{}",
            html::to_markdown(item.text_of(name)?)
        ))
    };
    let sections: Vec<String> = SECTIONS.into_iter().filter_map(section).collect();
    statement::set(package, sections.join("\n"), |link| {
        let image = item
            .all("img")
            .into_iter()
            .find(|image| image.text_of("src") == Some(link))?;
        let encoded: String = image.text_of("base64")?.split_whitespace().collect();
        base64::engine::general_purpose::STANDARD
            .decode(encoded)
            .ok()
            .map(Blob::from)
    });
    if item.all("img").len() > package.images.len() {
        package.omit("an image that the statement does not show");
    }
}

fn read_judging(item: &Element, package: &mut Package) {
    let mut program = |name: &str| {
        let element = item
            .first(name)
            .filter(|element| !element.text.trim().is_empty())?;
        let program =
            source(element, name).filter(|_| element.text.contains("main") || is_python(element));
        if program.is_none() {
            package.omit(format!(
                "<{name}>, which is no program that can be built: outputs must equal the answers"
            ));
        }
        let text = &element.text;
        Some((
            program?,
            text.contains("registerTestlibCmd") && !is_bridged(text),
        ))
    };
    let (interactor, mut tpj, mut spj) = (program("interactor"), program("tpj"), program("spj"));
    if interactor.is_some() && tpj.take().or(spj.take()).is_some() {
        package.omit("the checker, which HUSTOJ does not run after an interactor");
    }
    let judging = &mut package.judging;
    judging.checker = match (tpj, spj) {
        (Some((checker, _)), _) | (_, Some((checker, true))) => PackageChecker::Program(checker),
        (None, Some((checker, false))) => {
            judging.protocol = Protocol::Hustoj;
            PackageChecker::Program(checker)
        }
        (None, None) if interactor.is_some() => PackageChecker::default(),
        (None, None) => PackageChecker::comparing(Compare::Lines),
    };
    judging.interactor = interactor.map(|(program, _)| program);
}

fn is_python(element: &Element) -> bool {
    language(element) == Some(PackageLanguage::Python)
}

fn read_tests(item: &Element, package: &mut Package) {
    let samples = item
        .all("sample_input")
        .into_iter()
        .zip(item.all("sample_output"));
    // An interactive problem's samples show a dialogue, and a blank one is only a blank to fill.
    let is_test = |(_, output): &(&Element, &Element)| !output.text.trim().is_empty();
    let samples = samples.filter(is_test).enumerate();
    let samples = samples
        .map(|(index, (input, output))| PackageTest::sample(index + 1, &input.text, &output.text));
    match package.judging.interactor {
        None => package.tests.extend(samples),
        Some(_) if samples.count() > 0 => package.omit("the sample dialogue"),
        Some(_) => {}
    }
    pairs::read(item, package);
    package.drop_repeated_samples();
    let texts = |name| {
        item.all(name)
            .into_iter()
            .filter(|it| !it.text.trim().is_empty())
            .count()
    };
    let kept = package
        .tests
        .iter()
        .filter(|test| is_sample(&test.name))
        .count();
    if package.judging.interactor.is_none()
        && texts("sample_input").max(texts("sample_output")) > kept
    {
        package.omit("a sample that lacks its input or its output");
    }
}

fn read_solutions(item: &Element, package: &mut Package) {
    // A judge puts these around each solution, which is then not a whole program.
    let is_partial = item.text_of("prepend").or(item.text_of("append")).is_some();
    for solution in item
        .all("solution")
        .into_iter()
        .filter(|solution| !solution.text.trim().is_empty())
    {
        let name = solution
            .attribute("language")
            .unwrap_or("no stated language");
        match source(solution, "solution").filter(|_| !is_partial) {
            Some(program) => package.add_solution(name, program, Expectation::Accepted),
            None => package.omit(format!("the solution in {name}")),
        }
    }
}

fn source(element: &Element, name: &str) -> Option<PackageProgram> {
    let file = match language(element)? {
        PackageLanguage::Java => "Main.java".to_owned(),
        language => format!("{name}.{}", language.extension()),
    };
    Some(PackageProgram::single(&file, Blob::lines(&element.text)).renamed(name))
}

fn language(element: &Element) -> Option<PackageLanguage> {
    let given = element.attribute("language").unwrap_or("C++");
    let is_it = |(name, language): &(&str, PackageLanguage)| {
        given.eq_ignore_ascii_case(name) || given == language.extension()
    };
    LANGUAGES
        .into_iter()
        .find(is_it)
        .map(|(_, language)| language)
}
