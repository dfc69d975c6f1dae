//! A problem as every format can state it: readers make one, and writers take one.

use std::collections::HashSet;

use super::program::{self, PackageProgram};
use super::statement::markdown::fenced;
use super::tree::{Blob, File, Tree, names};
use crate::archive::Expectation;
use crate::archive::golden::{Dialogue, is_sample};
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::{Compare, FileName, Limits, Protocol, Stock, Tolerance};
use crate::spec::{Origin, Scoring};

#[derive(Clone, Default)]
pub struct Package {
    /// Any text that an id can be made from.
    pub id: String,
    pub title: Option<String>,
    pub tags: Vec<String>,
    pub source: Origin,
    /// Markdown, without the title.
    pub statement: Option<String>,
    /// The files that the statement shows.
    pub images: Vec<File>,
    pub limits: Limits,
    pub judging: Judging,
    pub tests: Vec<PackageTest>,
    /// Without any, a solution must pass every test.
    pub subtasks: Vec<PackageSubtask>,
    /// What an interactive problem shows in place of its samples.
    pub dialogues: Vec<Dialogue>,
    /// Accepts an input with exit 0 or 42.
    pub validator: Option<PackageProgram>,
    /// The one of those exit codes that counts, if the format has only one.
    pub validator_exit: Option<u8>,
    /// Python made from the input format, for export; it accepts with exit 42.
    pub format_validator: Option<String>,
    pub solutions: Vec<PackageSolution>,
    /// The position of the solution that answers new inputs.
    pub main_solution: Option<usize>,
    /// What else belongs in the problem's folder, such as generators and invalid inputs.
    pub files: Vec<File>,
    /// What has been left behind on the way, each as a phrase.
    pub omitted: Vec<String>,
    /// Why it cannot be imported, where one file holds several problems.
    pub refusal: Option<Diagnostic>,
}

#[derive(Clone)]
pub struct PackageSubtask {
    pub name: String,
    pub points: f64,
    pub scoring: Scoring,
    /// The positions of the subtasks that must pass in full.
    pub needs: Vec<usize>,
}

#[derive(Clone)]
pub struct PackageTest {
    pub name: String,
    pub is_sample: bool,
    pub input: Blob,
    pub answer: Blob,
    /// The positions of the subtasks that it belongs to.
    pub subtasks: Vec<usize>,
    /// Where the input comes from, if the package has no answer for it; both blobs are then empty.
    pub maker: Option<TestMaker>,
}

/// Each has the path of one of the package's `files`.
#[derive(Clone)]
pub enum TestMaker {
    File(String),
    Generator(String, Vec<String>),
}

#[derive(Clone)]
pub struct PackageSolution {
    pub program: PackageProgram,
    pub expectation: Expectation,
}

#[derive(Clone, Default)]
pub struct Judging {
    pub checker: PackageChecker,
    pub interactor: Option<PackageProgram>,
    pub protocol: Protocol,
    pub full_points: Option<f64>,
    pub args: Vec<String>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
}

#[derive(Clone)]
pub enum PackageChecker {
    Plain(PlainComparison),
    Stock(Stock),
    Program(PackageProgram),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlainComparison {
    pub compare: Compare,
    pub ignore_case: bool,
    pub absolute_tolerance: Option<Tolerance>,
    pub relative_tolerance: Option<Tolerance>,
}

impl Package {
    pub fn omit(&mut self, what: impl Into<String>) {
        self.omitted.push(what.into());
    }

    /// For judges that give points: without subtasks, the worst test decides on 100.
    pub fn score_as_a_whole_unless_scored(&mut self) {
        if self.subtasks.is_empty() {
            self.subtasks.push(PackageSubtask {
                name: "all".to_owned(),
                points: 100.0,
                scoring: Scoring::Min,
                needs: Vec::new(),
            });
            self.tests.iter_mut().for_each(|test| test.subtasks.push(0));
        }
    }

    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.id)
    }

    pub fn samples(&self) -> impl Iterator<Item = &PackageTest> {
        self.tests.iter().filter(|test| test.is_sample)
    }

    /// The statement with the dialogues at its end, for formats that have no other place for them.
    pub fn statement_with_dialogues(&self) -> String {
        let example = |it: &Dialogue| {
            format!(
                "\n## Sample interaction\n\n{}\n",
                fenced("text", &it.transcript())
            )
        };
        self.statement
            .iter()
            .cloned()
            .chain(self.dialogues.iter().map(example))
            .collect()
    }

    /// Keeps each dialogue that lies in `folder`.
    pub fn take_dialogues(&mut self, tree: &mut Tree, folder: &str) -> Result<()> {
        for path in tree
            .children(folder)
            .iter()
            .filter(|path| names::extension(path) == Dialogue::EXTENSION)
        {
            let name = names::stem(names::last(path)).to_owned();
            self.dialogues
                .extend(tree.take_text(path)?.map(|text| Dialogue { name, text }));
        }
        Ok(())
    }

    /// Keeps a test's file or its generator, which `named_in` names. The format compiles with the
    /// folder `headers` on the include path.
    pub fn take_maker(
        &mut self,
        tree: &mut Tree,
        maker: &TestMaker,
        named_in: &str,
        headers: &str,
    ) -> Result<()> {
        let (TestMaker::File(path) | TestMaker::Generator(path, _)) = maker;
        let mut open = vec![File::new(path, tree.take_named(path, named_in)?)];
        while let Some(mut file) = open.pop() {
            if self.files.iter().any(|known| known.name == file.name) {
                continue;
            }
            if let TestMaker::Generator(..) = maker {
                open.extend(program::take_included(&mut file, tree, headers)?);
            }
            self.files.push(file);
        }
        Ok(())
    }

    /// Keeps a solution whose language we know, and names any other by its `path`.
    pub fn add_solution(&mut self, path: &str, program: PackageProgram, expectation: Expectation) {
        match program.language() {
            Some(_) => self.solutions.push(PackageSolution {
                program,
                expectation,
            }),
            None => self.omit(format!("{path}: its language is not supported")),
        }
    }

    /// Keeps the first validator whose language we know, and names any other by its `path`.
    pub fn add_validator(&mut self, path: &str, program: PackageProgram) {
        match (program.can_be_built(), &self.validator) {
            (false, _) => self.omit(format!("{path}: its language is not supported")),
            (_, Some(_)) => self.omit(format!("{path}: a problem has one validator")),
            (_, None) => self.validator = Some(program),
        }
    }

    /// Where a format shows a sample and holds it as a test too, keeps the test, whose name and
    /// bytes are the problem's own.
    pub fn drop_repeated_samples(&mut self) {
        let is_repeat = |test: &PackageTest| !test.is_sample && is_sample(&test.name);
        let digests = |wanted: &dyn Fn(&PackageTest) -> bool| -> HashSet<_> {
            (self.tests.iter().filter(|test| wanted(test)))
                .filter_map(PackageTest::digest)
                .collect()
        };
        let both = &digests(&is_repeat) & &digests(&|test| test.is_sample);
        self.tests.retain_mut(|test| {
            if test.is_sample && !test.subtasks.is_empty() {
                return true;
            }
            let is_twice = (test.is_sample || is_repeat(test))
                && test.digest().is_some_and(|digest| both.contains(&digest));
            !is_twice || !std::mem::replace(&mut test.is_sample, true)
        });
    }

    /// The bytes of its tests and programs, which may name one file many times.
    pub fn size(&self) -> u64 {
        let solutions = self.solutions.iter().map(|solution| &solution.program);
        let sources = solutions
            .flat_map(|program| &program.files)
            .map(|file| &file.blob);
        let data = self
            .tests
            .iter()
            .flat_map(|test| [&test.input, &test.answer]);
        data.chain(sources).map(Blob::size).sum()
    }
}

impl PackageTest {
    /// A test that is a sample if its name says so.
    pub fn named(name: &str, input: Blob, answer: Blob) -> Self {
        Self {
            name: name.to_owned(),
            is_sample: is_sample(name),
            input,
            answer,
            subtasks: Vec::new(),
            maker: None,
        }
    }

    fn digest(&self) -> Option<[blake3::Hash; 2]> {
        let hash = |blob: &Blob| Some(blake3::hash(blob.data().ok()?.trim_ascii_end()));
        Some([hash(&self.input)?, hash(&self.answer)?])
    }

    /// A sample from a web page or an XML element, which may have lost its last line end.
    pub fn sample(number: usize, input: &str, answer: &str) -> Self {
        Self::named(
            &format!("sample-{number}"),
            Blob::lines(input),
            Blob::lines(answer),
        )
    }
}

impl Judging {
    /// The checker and the interactor, as far as they are programs, with those names.
    pub fn programs(&self) -> impl Iterator<Item = (&'static str, &PackageProgram)> {
        let checker = match &self.checker {
            PackageChecker::Program(program) => Some(("checker", program)),
            _ => None,
        };
        let interactor = self
            .interactor
            .as_ref()
            .map(|program| ("interactor", program));
        interactor.into_iter().chain(checker)
    }
}

impl PackageChecker {
    pub fn comparing(compare: Compare) -> Self {
        Self::Plain(PlainComparison {
            compare,
            ..PlainComparison::default()
        })
    }

    pub fn is_comparing(&self, compare: Compare) -> bool {
        let plain = PlainComparison {
            compare,
            ..PlainComparison::default()
        };
        matches!(self, Self::Plain(comparison) if *comparison == plain)
    }
}

impl Default for PackageChecker {
    fn default() -> Self {
        Self::Plain(PlainComparison::default())
    }
}
