//! Writes an FPS file with one problem.

use base64::Engine;

use super::LANGUAGES;
use crate::archive::Expectation;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::checkers;
use crate::exchange::formats::{omit_other_limits, xml};
use crate::exchange::package::{Package, PackageChecker};
use crate::exchange::program::{PackageLanguage, PackageProgram};
use crate::exchange::statement::markdown;
use crate::exchange::tree::{Blob, File, names};
use crate::judge::{Compare, Protocol};

const OPENING: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>
<fps version=\"1.4\">
<generator name=\"ojgen\"/>
<item>
";

/// The XML so far.
struct ItemXml(String);

pub fn files(package: &mut Package) -> Result<Vec<File>> {
    omit_other_limits(package);
    if package.validator.is_some() {
        package.omit("the input validator");
    }
    if !package.tags.is_empty() {
        package.omit("the tags");
    }
    let mut item = ItemXml(OPENING.to_owned());
    item.heading(package)?;
    item.tests(package)?;
    item.solutions(package)?;
    item.judging(package)?;
    Ok(vec![File::new(
        &format!("{}.xml", package.id),
        item.0 + "</item>\n</fps>\n",
    )])
}

impl ItemXml {
    fn heading(&mut self, package: &Package) -> Result<()> {
        // Judges show these as HTML.
        let as_html = |text: &str| {
            quick_xml::escape::partial_escape(text.replace(char::is_control, " ")).into_owned()
        };
        self.element("title", "", &as_html(package.title()))?;
        if let Some(url) = &package.source.url {
            self.element("url", "", url)?;
        }
        let seconds = package.limits.time.0.as_secs_f64().to_string();
        self.element("time_limit", " unit=\"s\"", &seconds)?;
        match package.limits.memory.0.div_ceil(1 << 10) {
            size if size % 1024 == 0 => {
                self.element("memory_limit", " unit=\"mb\"", &(size / 1024).to_string())?
            }
            size => self.element("memory_limit", " unit=\"kb\"", &size.to_string())?,
        }
        for image in &package.images {
            let encoded = base64::engine::general_purpose::STANDARD.encode(image.blob.bytes()?);
            self.0 += &format!(
                "<img><src>{}</src><base64>{encoded}</base64></img>\n",
                image.name
            );
        }
        let statement = &package.statement_with_dialogues();
        self.element("description", "", &markdown::to_html(statement))?;
        self.element(
            "source",
            "",
            &as_html(&package.source.label().unwrap_or_default()),
        )
    }

    /// Samples are tests as well, since judges run only those.
    fn tests(&mut self, package: &Package) -> Result<()> {
        for sample in package
            .samples()
            .filter(|_| package.judging.interactor.is_none())
        {
            self.data("sample_input", "", &sample.input)?;
            self.data("sample_output", "", &sample.answer)?;
        }
        let mut namer = names::Namer::default();
        for test in &package.tests {
            let name = format!(" name=\"{}\"", namer.name(&test.name, "test"));
            self.data("test_input", &name, &test.input)?;
            self.data("test_output", &name, &test.answer)?;
        }
        Ok(())
    }

    fn solutions(&mut self, package: &mut Package) -> Result<()> {
        for solution in package.solutions.clone() {
            let (program, name) = (&solution.program, solution.program.entry_name());
            let misnames_its_class = program.language() == Some(PackageLanguage::Java)
                && program.files.iter().all(|file| file.name != "Main.java");
            if solution.expectation != Expectation::Accepted {
                package.omit(format!(
                    "the solution {name}: the format holds only accepted ones"
                ));
            } else if misnames_its_class || !self.program("solution", program)? {
                package.omit(format!(
                    "the solution {name}: it is not one file, or its class is not Main"
                ));
            }
        }
        Ok(())
    }

    fn judging(&mut self, package: &mut Package) -> Result<()> {
        let judging = &package.judging;
        let (name, program) = match (&judging.interactor, &judging.checker) {
            (None, checker) if checker.is_comparing(Compare::Lines) => return Ok(()),
            (None, PackageChecker::Program(checker))
                if judging.protocol == Protocol::Hustoj && judging.args.is_empty() =>
            {
                ("spj", checker.clone())
            }
            (None, _) => ("tpj", checkers::one_testlib_program(judging)?),
            (Some(_), _) => ("interactor", checkers::one_testlib_program(judging)?),
        };
        if program.language() == Some(PackageLanguage::Python) {
            package.omit(format!(
                "a C++ form of <{name}>: it is in Python, which HUSTOJ does not build"
            ));
        }
        if self.program(name, &program)? {
            return Ok(());
        }
        Err(Diagnostic::error("FPS needs the checker as one source file").hint("merge its files"))
    }

    /// Says whether the program could be written.
    fn program(&mut self, name: &str, program: &PackageProgram) -> Result<bool> {
        let language = LANGUAGES
            .iter()
            .find(|(_, language)| program.language() == Some(*language));
        let (Some((language, _)), Some(source)) = (language, program.as_one_source()?) else {
            return Ok(false);
        };
        self.element(name, &format!(" language=\"{language}\""), &source)?;
        Ok(true)
    }

    fn data(&mut self, name: &str, attributes: &str, data: &Blob) -> Result<()> {
        let text = String::from_utf8(data.data()?).map_err(|_| not_text(name, attributes))?;
        self.element(name, attributes, &text)
    }

    fn element(&mut self, name: &str, attributes: &str, text: &str) -> Result<()> {
        let content = xml::cdata(text).ok_or_else(|| not_text(name, attributes))?;
        self.0 += &format!("<{name}{attributes}>{content}</{name}>\n");
        Ok(())
    }
}

fn not_text(name: &str, attributes: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "<{name}{attributes}> would hold bytes that XML cannot"
    ))
    .hint("FPS holds only UTF-8 text without control characters; export to `hydro` instead")
}
