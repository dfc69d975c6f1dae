//! Library Checker's problems: `info.toml`, with generators in place of tests.

use serde::Deserialize;

use super::{PackageReader, quantity, yaml};
use crate::archive::Expectation;
use crate::diagnostic::{Diagnostic, Result, SourceFile};
use crate::exchange::package::{Package, PackageChecker, PackageTest, TestMaker};
use crate::exchange::program::{PackageProgram, with_headers_pasted};
use crate::exchange::statement;
use crate::exchange::tree::{Blob, File, Tree, names};
use crate::files;
use crate::judge::{ByteSize, Verdict};

const DESCRIPTION: &str = "info.toml";
const MAIN_SOLUTION: &str = "sol/correct.cpp";
/// Headers that all problems share lie in a folder of this name, above them.
const COMMON: &str = "common";
/// Written from `[params]` before anything is built.
const PARAMS: &str = "params.h";
const MEMORY: ByteSize = ByteSize::mebibytes(1024);
const MAX_TESTS_OF_A_GENERATOR: u32 = 1000;

pub const READER: PackageReader = PackageReader {
    name: "Library Checker",
    recognises: |tree| {
        tree.peek(DESCRIPTION).is_some() && (tree.has_folder("gen") || tree.has_folder("sol"))
    },
    read: |tree| Ok(vec![read(tree)?]),
};

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: f64,
    checker: Option<String>,
    verifier: Option<String>,
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<Solution>,
    #[serde(default)]
    params: toml::Table,
    #[serde(flatten)]
    unread: toml::Table,
}

#[derive(Deserialize)]
struct Tests {
    name: String,
    number: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Solution {
    name: String,
    expect: Option<String>,
    allow_wa: bool,
    allow_re: bool,
    allow_tle: bool,
    function: bool,
}

fn read(tree: &mut Tree) -> Result<Package> {
    let (place, text) = (
        tree.shown(DESCRIPTION),
        tree.take_text(DESCRIPTION)?.unwrap_or_default(),
    );
    let info: Info = files::toml::parse(&SourceFile::new(&place, text), 1)?;
    let mut package = Package {
        id: tree.name.clone(),
        title: info.title.clone(),
        ..Package::default()
    };
    (package.source.judge, package.source.id) =
        (Some("Library Checker".to_owned()), Some(tree.name.clone()));
    package.limits.time = quantity(&info.timelimit.to_string(), "s", &place)?;
    (package.limits.memory, package.limits.output) = (MEMORY, MEMORY);
    tree.add(
        PARAMS,
        info.params
            .iter()
            .map(definition)
            .collect::<String>()
            .into(),
    );

    let checker = take_helper(tree, info.checker.as_deref().unwrap_or("checker.cpp"))?;
    package.judging.checker = PackageChecker::Program(checker);
    package.validator = Some(take_helper(
        tree,
        info.verifier.as_deref().unwrap_or("verifier.cpp"),
    )?);
    package.validator_exit = Some(0);
    package.add_solution(
        MAIN_SOLUTION,
        take_pasted(tree, MAIN_SOLUTION, "")?,
        Expectation::Accepted,
    );
    package.main_solution = Some(0);
    for solution in &info.solutions {
        let path = names::join("sol", &solution.name);
        match solution.expectation() {
            _ if path == MAIN_SOLUTION => {}
            Ok(expectation) => {
                package.add_solution(&path, take_pasted(tree, &path, "")?, expectation)
            }
            Err(why) => package.omit(format!("{path}: {why}")),
        }
    }
    for tests in &info.tests {
        read_tests(tests, tree, &mut package)?;
    }
    statement::take(tree, "task.md", &mut package, |text| {
        statement::library_checker(&text, &info.params)
    });
    package.omitted.extend(yaml::unread_in(
        DESCRIPTION,
        info.unread.keys().cloned().collect(),
    ));
    Ok(package)
}

fn definition((name, value): (&String, &toml::Value)) -> String {
    match value {
        toml::Value::Integer(number) => format!("#define {name} (long long){number}\n"),
        toml::Value::Float(number) => format!("#define {name} {number:?}\n"),
        other => format!(
            "#define {name} \"{}\"\n",
            other.as_str().unwrap_or_default()
        ),
    }
}

impl Solution {
    fn expectation(&self) -> Result<Expectation, &'static str> {
        let allows_more = self.allow_wa || self.allow_re || self.allow_tle;
        Ok(match self.expect.as_deref() {
            _ if self.function => return Err("it is a function for a grader to call"),
            None | Some("AC") if self.allow_wa => return Err("it may get any verdict"),
            None | Some("AC") if allows_more => Expectation::NeverWrong,
            None | Some("AC") => Expectation::Accepted,
            Some(_) if allows_more => Expectation::FailsAnyWay,
            Some("WA") => Expectation::FailsWith(Verdict::WrongAnswer),
            Some("TLE") => Expectation::FailsWith(Verdict::TimeLimit),
            Some("RE") => Expectation::FailsWith(Verdict::RuntimeError),
            Some(_) => return Err("it expects an unknown verdict"),
        })
    }
}

/// `random.cpp` gives `random_00` and so on, with the number as its argument. For `example.in`
/// they are files of those names.
fn read_tests(tests: &Tests, tree: &mut Tree, package: &mut Package) -> Result<()> {
    if tests.number > MAX_TESTS_OF_A_GENERATOR {
        let message = format!(
            "{} asks for over {MAX_TESTS_OF_A_GENERATOR} tests of {}",
            tree.shown(DESCRIPTION),
            tests.name
        );
        return Err(Diagnostic::error(message).hint("correct its `number`"));
    }
    let (path, stem) = (
        names::join("gen", &tests.name),
        names::stem(names::last(&tests.name)),
    );
    for number in 0..tests.number {
        let name = format!("{stem}_{number:02}");
        let maker = match names::extension(&path) {
            "in" => TestMaker::File(names::beside(&path, &format!("{name}.in"))),
            "py" => TestMaker::Generator(path.clone(), Vec::new()),
            _ => TestMaker::Generator(path.clone(), vec![number.to_string()]),
        };
        package.take_maker(tree, &maker, DESCRIPTION, COMMON)?;
        let is_sample = stem == "example";
        let name = if is_sample {
            format!("sample-{}", number + 1)
        } else {
            name
        };
        package.tests.push(PackageTest {
            maker: Some(maker),
            ..PackageTest::named(&name, Blob::default(), Blob::default())
        });
    }
    Ok(())
}

/// One file that can be submitted: all headers but the one that is `kept` are pasted in.
fn take_pasted(tree: &mut Tree, path: &str, kept: &str) -> Result<PackageProgram> {
    let source = File::new(path, tree.take_named(path, DESCRIPTION)?);
    let tree = std::cell::RefCell::new(tree);
    let find = |header: &str| {
        let (mut tree, name) = (tree.borrow_mut(), names::last(header));
        (name != kept).then(|| {
            tree.take(header)
                .or_else(|| tree.shared(&names::join(COMMON, name)))
        })?
    };
    Ok(PackageProgram::single(
        path,
        with_headers_pasted(&source, &find)?,
    ))
}

/// testlib is too long to read past, so it stays a file of its own.
fn take_helper(tree: &mut Tree, path: &str) -> Result<PackageProgram> {
    let source = take_pasted(tree, path, "testlib.h")?.files.remove(0).blob;
    let program = PackageProgram::with_headers(path, source, |header| {
        tree.shared(&names::join(COMMON, header))
    })?;
    match program.lacks_header("testlib.h") {
        false => Ok(program),
        true => Err(Diagnostic::error(format!(
            "{} includes testlib.h, and there is no {COMMON}/testlib.h above it",
            tree.shown(path)
        ))
        .hint("import the problem from within the whole repository")),
    }
}
