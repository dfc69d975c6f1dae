//! Reads a Hydro problem, or its test data alone.

use super::cases;
use crate::archive::Expectation;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::formats::yaml::{self, Map};
use crate::exchange::formats::{submissions, take_jury, unjudgeable};
use crate::exchange::package::{Package, PackageChecker, PackageTest};
use crate::exchange::program::PackageProgram;
use crate::exchange::statement;
use crate::exchange::tree::{Tree, names};
use crate::judge::{Compare, FileName, Protocol, Stock};

const CONFIG_NAMES: [&str; 2] = ["config.yaml", "config.yml"];
/// Further samples stay in the statement.
const MAX_SAMPLES: usize = 100;

pub fn is_package(tree: &Tree) -> bool {
    // Kattis has a file of this name too, whose key is `name`.
    tree.peek("problem.yaml").is_some_and(|heading| {
        let text = heading.lossy_text().unwrap_or_default();
        let has_title = text.lines().any(|line| line.starts_with("title:"));
        tree.has_folder("testdata") || has_title && !tree.has_folder("data")
    })
}

pub fn is_test_data(tree: &Tree) -> bool {
    CONFIG_NAMES
        .iter()
        .chain(&["config.ini"])
        .any(|name| tree.peek(name).is_some())
}

pub fn package(tree: &mut Tree) -> Result<Package> {
    let folder = if tree.peek("problem.yaml").is_some() {
        "testdata"
    } else {
        ""
    };
    let mut heading = Map::take_from(tree, "problem.yaml")?;
    let mut package = Package {
        id: heading.text("pid").unwrap_or_else(|| tree.name.clone()),
        title: heading.text("title"),
        tags: heading.words("tag").unwrap_or_default(),
        ..Package::default()
    };
    let paths = CONFIG_NAMES.map(|name| names::join(folder, name));
    let path = paths
        .iter()
        .find(|path| tree.peek(path).is_some())
        .unwrap_or(&paths[0]);
    let mut data = TestData {
        config: Map::take_from(tree, path)?,
        path,
        tree,
    };
    data.read_judging(&mut package)?;
    cases::take(data.tree, &mut data.config, path, &mut package)?;
    package
        .omitted
        .extend(yaml::unread_in(path, data.config.unread()));

    if package.judging.checker.is_comparing(Compare::Exact) {
        // Even `strict` gives an answer its last line end.
        for test in &mut package.tests {
            test.answer = test.answer.with_last_line_ended()?;
        }
    }
    read_statement(tree, heading.text("content"), &mut package);
    submissions::take_folder(tree, "std", Expectation::Accepted, &mut package);
    submissions::take_all(tree, &mut package);
    super::programs::take_set_aside(tree, &mut package);
    package
        .omitted
        .extend(yaml::unread_in("problem.yaml", heading.unread()));
    Ok(package)
}

struct TestData<'a> {
    tree: &'a mut Tree,
    config: Map,
    /// Where the configuration is; the files that it names lie beside it.
    path: &'a str,
}

impl TestData<'_> {
    fn read_judging(&mut self, package: &mut Package) -> Result<()> {
        if self
            .config
            .text("multi_pass")
            .is_some_and(|passes| passes != "0" && passes != "1")
        {
            return Err(unjudgeable(self.tree, "is a multi-pass problem"));
        }
        match self.config.text("type").as_deref() {
            None | Some("default") => self.read_checker(package)?,
            Some("interactive") => {
                let name = program_name(&mut self.config, "interactor");
                let name = name.ok_or_else(|| self.missing("interactor"))?;
                package.judging.interactor = Some(self.take_program(&name)?);
                package.judging.protocol = Protocol::Hydro;
            }
            Some(kind) => return Err(unjudgeable(self.tree, &format!("is of the type {kind:?}"))),
        }
        if self
            .config
            .clone()
            .words("user_extra_files")
            .is_some_and(|files| files.iter().any(|it| it.ends_with(".sh")))
        {
            return Err(unjudgeable(
                self.tree,
                "builds or runs each solution with a script of its own",
            ));
        }
        if let Some(name) = program_name(&mut self.config, "validator") {
            package.add_validator(&name, self.take_program(&name)?);
        }
        if let Some(stem) = self.config.text("filename").filter(|stem| !stem.is_empty()) {
            let name = |extension| FileName::try_from(format!("{stem}.{extension}"));
            package.judging.input_file = Some(name("in").map_err(Diagnostic::error)?);
            package.judging.output_file = Some(name("out").map_err(Diagnostic::error)?);
        }
        Ok(())
    }

    fn read_checker(&mut self, package: &mut Package) -> Result<()> {
        let kind = self.config.choice(
            "checker_type",
            "default strict testlib kattis hustoj lemon qduoj syzoj",
        )?;
        let judging = &mut package.judging;
        let strict = kind.as_deref() == Some("strict");
        judging.checker = PackageChecker::comparing(if strict {
            Compare::Exact
        } else {
            Compare::Lines
        });
        let protocol = match kind.as_deref() {
            None | Some("default" | "strict") => return Ok(()),
            Some("testlib") => Protocol::Hydro,
            Some("lemon") => Protocol::Lemon,
            Some("kattis") => Protocol::Kattis,
            Some("hustoj") => Protocol::Hustoj,
            Some(other) => {
                package.omit(format!(
                    "the checker, whose protocol is {other:?}: outputs must equal the answers"
                ));
                return Ok(());
            }
        };
        let name =
            program_name(&mut self.config, "checker").ok_or_else(|| self.missing("checker"))?;
        judging.protocol = protocol;
        judging.checker = match Stock::named(&name) {
            Some(stock) => PackageChecker::Stock(stock),
            None => PackageChecker::Program(self.take_program(&name)?),
        };
        Ok(())
    }

    fn take_program(&mut self, name: &str) -> Result<PackageProgram> {
        let mut program = take_jury(self.tree, &cases::beside(self.path, name), self.path)?;
        let plain = names::last(super::programs::without_variant(name));
        (program.name, program.files[0].name) = (names::stem(plain).to_owned(), plain.to_owned());
        Ok(program)
    }

    fn missing(&self, key: &str) -> Diagnostic {
        Diagnostic::error(format!("{} names no `{key}`", self.tree.shown(self.path)))
            .hint(format!("add `{key}: FILE`, since its type needs one"))
    }
}

fn program_name(config: &mut Map, key: &str) -> Option<String> {
    config.text(key).or_else(|| config.map(key).text("file"))
}

fn read_statement(tree: &mut Tree, inline: Option<String>, package: &mut Package) {
    let mut paths = tree.children("");
    paths.retain(|path| path.starts_with("problem") && path.ends_with(".md"));
    let is_foreign = |path: &&String| !matches!(path.as_str(), "problem.md" | "problem_en.md");
    let text = match paths
        .iter()
        .min_by_key(is_foreign)
        .map(|path| tree.take_text(path))
    {
        Some(Err(error)) => return package.omit(format!("the statement: {}", error.message())),
        Some(Ok(text)) => text,
        None => inline,
    };
    let mut markdown = text.unwrap_or_default();
    // An interactive problem's samples show a dialogue, and are no tests.
    if package.judging.interactor.is_none() {
        let mut samples = Vec::new();
        while let Some(sample) = cut_sample(&mut markdown, samples.len() + 1) {
            samples.push(sample);
        }
        package
            .tests
            .iter_mut()
            .for_each(|test| test.is_sample &= samples.is_empty());
        package.tests.splice(..0, samples);
        package.drop_repeated_samples();
    }
    statement::set(package, markdown, |link| {
        tree.take(&names::join(
            "additional_file",
            link.strip_prefix("file://")?,
        ))
    });
}

/// Takes the blocks `input1` and `output1`, or those of another number, out of the statement.
fn cut_sample(markdown: &mut String, number: usize) -> Option<PackageTest> {
    let block = |kind: &str| {
        let opening = format!("```{kind}{number}\n");
        let start = markdown.find(&opening)?;
        let (content, _) = markdown[start + opening.len()..].split_once("```")?;
        Some((
            start..start + opening.len() + content.len() + "```".len(),
            content,
        ))
    };
    let ((first, input), (second, output)) = (block("input")?, block("output")?);
    if number > MAX_SAMPLES || first.end > second.start {
        return None;
    }
    let sample = PackageTest::sample(number, input, output);
    markdown.replace_range(second, "");
    markdown.replace_range(first, "");
    Some(sample)
}
