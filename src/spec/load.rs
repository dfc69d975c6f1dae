//! Turns the document into a [`Spec`], and refuses what does not fit together.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::document::{
    CodeTable, Document, JuryTable, LocatedText, OutputTable, Scalar, TestTable,
};
use super::located::Located;
use super::{
    Code, FORMAT_VERSION, Game, GeneratorSource, Heading, Implementation, NamedTest, ProgramPath,
    Role, Spec, TestMaker, is_sample, subtask,
};
use crate::diagnostic::{Diagnostic, Result, SourceFile, nearest};
use crate::files;
use crate::input::{Format, Setting};
use crate::judge::{
    Checker, GIVEN_NAMES, JuryCode, JuryProgram, JuryRole, OutputRules, Protocol, Stock, Tolerance,
};

const DRAFT_REMARK: &str = "# A draft, inferred from the tests: the names and bounds are guesses.";

pub fn spec(file: Arc<SourceFile>, folder: &Path, id: &str) -> Result<Spec> {
    let document: Document = files::toml::parse(&file, FORMAT_VERSION)?;
    let loader = Loader {
        file: &file,
        folder,
        document: &document,
    };
    let Document { input, game, .. } = &document;
    let format = loader.format()?;
    Ok(Spec {
        heading: heading(&document, id),
        limits: document.limits,
        generator: loader.generator()?,
        validator: loader.optional_program(&input.validator)?,
        validator_exit: input.validator_exit,
        output: loader.output_rules(&document.output, format.as_ref())?,
        subtasks: subtask::load(&document.subtasks, format.as_ref(), &file)?,
        format,
        game: game.as_ref().map(|game| Game {
            rules: game.rules.snippet(&file),
            play: game.play,
        }),
        reference: loader.implementation(Role::Reference, &document.reference)?,
        solution: loader.implementation(Role::Solution, &document.solution)?,
        tests: loader.tests()?,
        file,
    })
}

pub fn heading(document: &Document, id: &str) -> Heading {
    Heading {
        title: document.title.clone().unwrap_or_else(|| id.to_owned()),
        tags: document.tags.clone(),
        source: document.source.clone(),
    }
}

pub fn settings(
    set: &BTreeMap<String, Located<Scalar>>,
    file: &Arc<SourceFile>,
) -> Result<Vec<Setting>> {
    let setting = |(name, value): (&String, &Located<Scalar>)| {
        format!("{name}={}", **value)
            .parse()
            .map_err(|why: String| {
                Diagnostic::error(why)
                    .at(file.place(value.span()))
                    .hint("write n = \"1..5\" or n = 3")
            })
    };
    set.iter().map(setting).collect()
}

struct Loader<'a> {
    file: &'a Arc<SourceFile>,
    folder: &'a Path,
    document: &'a Document,
}

impl Loader<'_> {
    fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.file.place(span))
    }

    fn format(&self) -> Result<Option<Format>> {
        let input = &self.document.input;
        let Some(text) = &input.format else {
            return match input.draft.as_ref().filter(|draft| ***draft) {
                Some(draft) => Err(self
                    .error(draft.span(), "there is no `format` to be a draft")
                    .hint("remove this line")),
                None => Ok(None),
            };
        };
        let format = Format::parse(&text.snippet(self.file))?;
        Ok(Some(format.with_draft(self.is_draft())))
    }

    /// In version 1 as first released, a comment alone marks a draft. Whoever made tests from such
    /// a format has taken it for their own.
    fn is_draft(&self) -> bool {
        let is_remarked = || {
            self.document.tests.is_empty()
                && self.file.text.lines().any(|line| line == DRAFT_REMARK)
        };
        (self.document.input.draft.as_deref().copied()).unwrap_or_else(is_remarked)
    }

    fn relative(&self, tolerance: &Option<Located<Tolerance>>) -> Result<Option<Tolerance>> {
        let checked =
            |it: &Located<Tolerance>| it.relative().map_err(|why| self.error(it.span(), why));
        tolerance.as_ref().map(checked).transpose()
    }

    fn program(&self, written: &LocatedText) -> Result<ProgramPath> {
        let path = self.folder.join(&**written);
        if written.is_empty() || !path.exists() {
            return Err(self
                .error(
                    written.span(),
                    format!("there is no program {:?}", **written),
                )
                .hint(format!(
                    "paths start from the problem's folder, {}",
                    files::shown(self.folder)
                )));
        }
        Ok(ProgramPath {
            written: written.to_string(),
            path,
        })
    }

    fn optional_program(&self, written: &Option<LocatedText>) -> Result<Option<ProgramPath>> {
        written
            .as_ref()
            .map(|written| self.program(written))
            .transpose()
    }

    fn generator(&self) -> Result<Option<GeneratorSource>> {
        match (&self.document.generator, &self.document.input.generator) {
            (Some(_), Some(file)) => Err(self
                .error(file.span(), "there is a [generator] too")
                .hint("keep one of them")),
            (Some(table), None) => Ok(Some(GeneratorSource::Code(table.code.snippet(self.file)))),
            (None, file) => Ok(self.optional_program(file)?.map(GeneratorSource::File)),
        }
    }

    fn jury_code(
        &self,
        role: JuryRole,
        table: &Option<Located<JuryTable>>,
        format: Option<&Format>,
    ) -> Result<Option<JuryProgram>> {
        let (
            Some(table),
            Document {
                output,
                checker,
                interactor,
                ..
            },
        ) = (table, self.document)
        else {
            return Ok(None);
        };
        let refuse = |message: &str, hint: &str| Err(self.error(table.span(), message).hint(hint));
        let Some(format) = format else {
            return refuse(
                "this code gets the input's names, but there is no `[input] format`",
                "add one, such as: format = 'n: 1..100; a[n]: 0..10**9'",
            );
        };
        if output.checker.is_some()
            || output.interactor.is_some()
            || checker.is_some() && interactor.is_some()
        {
            return refuse(
                "this code decides alone, but the spec has another checker or interactor",
                "keep one of them",
            );
        } else if !output.args.is_empty() || output.protocol != Protocol::Testlib {
            return refuse(
                "`args` and `protocol` under [output] are for a program, and not for code",
                "remove them",
            );
        } else if let Some((name, _)) = format
            .names()
            .iter()
            .find(|it| GIVEN_NAMES.contains(&&*it.0))
        {
            return refuse(
                &format!("this code needs the name `{name}` for itself"),
                "give the format's field another name",
            );
        }
        let setup = table.setup.as_ref().map(|it| it.snippet(self.file));
        let code = JuryCode::new(role, format.clone(), setup, table.code.snippet(self.file));
        Ok(Some(JuryProgram::Code(Arc::new(code))))
    }

    fn output_rules(&self, table: &OutputTable, format: Option<&Format>) -> Result<OutputRules> {
        let checker = self.jury_code(JuryRole::Checker, &self.document.checker, format)?;
        let interactor = self.jury_code(JuryRole::Interactor, &self.document.interactor, format)?;
        let either = self.relative(&table.tolerance)?;
        Ok(OutputRules {
            compare: table.compare,
            ignore_case: table.ignore_case,
            absolute_tolerance: table.absolute_tolerance.or(either),
            relative_tolerance: self.relative(&table.relative_tolerance)?.or(either),
            checker: table
                .checker
                .as_ref()
                .map(|name| self.checker(name))
                .transpose()?
                .or(checker.map(Checker::Program)),
            interactor: self
                .optional_program(&table.interactor)?
                .map(|program| JuryProgram::Path(program.path))
                .or(interactor),
            args: table.args.clone(),
            protocol: table.protocol,
            full_points: table.full_points,
            input_file: self.document.input.file.clone(),
            output_file: table.file.clone(),
        })
    }

    fn checker(&self, name: &LocatedText) -> Result<Checker> {
        let checker = Checker::named(name, self.folder);
        if let Checker::Program(_) = checker {
            self.program(name)
                .map_err(|missing| match nearest(name, Stock::names()) {
                    Some(stock) => {
                        missing.hint(format!("did you mean the stock checker `{stock}`?"))
                    }
                    None => missing,
                })?;
        }
        Ok(checker)
    }

    fn implementation(
        &self,
        role: Role,
        table: &Option<Located<CodeTable>>,
    ) -> Result<Option<Implementation>> {
        let Some(table) = table else { return Ok(None) };
        match (&table.code, &table.setup, &table.file) {
            (None, None, Some(file)) => Ok(Some(Implementation::File(self.program(file)?))),
            (_, _, Some(file)) => Err(self
                .error(file.span(), format!("{role} has both a `file` and code"))
                .hint("keep either `file`, or `code` and `setup`")),
            (None, _, None) => Err(self
                .error(table.span(), format!("{role} has no `code`"))
                .hint("add `code = '''…'''` that prints the answer, or `file = \"a.cpp\"`")),
            (Some(code), _, None) if self.document.input.format.is_none() => Err(self
                .error(
                    table.span(),
                    format!("{role} has `code`, but there is no `[input] format`"),
                )
                .related(
                    self.file.place(code.span().start..code.span().start + 1),
                    "this reads its names from the format",
                )
                .hint("add one, such as: format = 'n: 1..100; a[n]: 0..10**9'")),
            (Some(_), _, None)
                if self.document.output.interactor.is_some()
                    || self.document.interactor.is_some() =>
            {
                Err(self
                    .error(
                        table.span(),
                        format!("{role} has `code`, which cannot talk to an interactor"),
                    )
                    .hint("name a hand-written program with `file = \"a.cpp\"`"))
            }
            (Some(code), setup, None) => Ok(Some(Implementation::Code(Code {
                setup: setup.as_ref().map(|setup| setup.snippet(self.file)),
                code: code.snippet(self.file),
                integers: table.integers,
            }))),
        }
    }

    fn tests(&self) -> Result<Vec<NamedTest>> {
        let mut tests: Vec<NamedTest> = Vec::new();
        for table in &self.document.tests {
            let (name, place) = (table.name.to_string(), self.file.place(table.name.span()));
            let refuse = |message: &str| self.error(table.name.span(), message);
            if !files::is_plain_name(&name) {
                return Err(refuse("this cannot name a file").hint(files::PLAIN_NAME_RULE));
            }
            if is_sample(&name) && table.file.is_none() && table.generator.is_none() {
                return Err(refuse("samples are the judge's, and are never generated")
                    .hint("choose another name"));
            }
            if let Some(first) = tests
                .iter()
                .find(|test| test.name.eq_ignore_ascii_case(&name))
            {
                let twice =
                    refuse("two tests have this name").related(first.place.clone(), "the first");
                return Err(twice.hint("choose another name"));
            }
            tests.push(NamedTest {
                name,
                place,
                maker: self.test_maker(table)?,
            });
        }
        Ok(tests)
    }

    fn test_maker(&self, table: &TestTable) -> Result<TestMaker> {
        let input = &self.document.input;
        let refuse =
            |message: &str, hint: &str| Err(self.error(table.name.span(), message).hint(hint));
        if let Some(file) = &table.file {
            let is_made = table.generator.is_some() || table.args.is_some() || table.seed.is_some();
            if is_made || table.max || !table.set.is_empty() {
                return refuse(
                    "this test is a file, so nothing makes it",
                    "keep only `name` and `file`",
                );
            }
            return self.program(file).map(TestMaker::File);
        }
        let seed = table.seed.unwrap_or(1);
        if table.generator.is_none()
            && table.args.is_none()
            && input.format.is_some()
            && !self.is_draft()
        {
            return Ok(TestMaker::Format {
                seed: seed.into(),
                set: settings(&table.set, self.file)?,
                max: table.max,
            });
        }
        let own = self
            .optional_program(&table.generator)?
            .map(GeneratorSource::File);
        let Some(program) = own.or(self.generator()?) else {
            return refuse(
                "nothing can make this test",
                "name a `generator`; or leave out `args`, and give an `[input] format` that is no draft",
            );
        };
        if table.max || !table.set.is_empty() {
            return refuse(
                "`set` and `max` do not steer a generator program",
                "pass what it needs in `args`",
            );
        }
        let args = match &table.args {
            Some(args) => args.iter().map(ToString::to_string).collect(),
            None => vec![seed.to_string()],
        };
        Ok(TestMaker::Generator { program, args })
    }
}
