//! Writes an FPS file, with an item for each problem.

use base64::Engine;

use super::LANGUAGES;
use crate::archive::Expectation;
use crate::diagnostic::{Diagnostic, Result};
use crate::exchange::checkers::{self, Compilers};
use crate::exchange::formats::{omit_counterexamples, omit_other_limits, omit_pdf_pictures, xml};
use crate::exchange::package::Package;
use crate::exchange::program::PackageLanguage;
use crate::exchange::statement::markdown;
use crate::exchange::tree::{Blob, File, names};
use crate::judge::{Compare, Protocol};

const OPENING: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>
<fps version=\"1.4\">
<generator name=\"ojgen\"/>
";

/// At any other, HUSTOJ's import stops halfway.
const IMAGE_KINDS: [&str; 6] = ["jpeg", "jpg", "svg", "png", "gif", "bmp"];

/// The XML so far.
struct ItemXml(String);

pub fn files(package: &mut Package, compilers: Compilers) -> Result<Vec<File>> {
    let name = package.id.clone();
    file(&name, std::slice::from_mut(package), compilers)
}

pub fn file(name: &str, packages: &mut [Package], compilers: Compilers) -> Result<Vec<File>> {
    let items = packages.iter_mut().map(|package| item(package, compilers));
    let text = format!("{OPENING}{}</fps>\n", items.collect::<Result<String>>()?);
    Ok(vec![File::new(&format!("{name}.xml"), text)])
}

fn item(package: &mut Package, compilers: Compilers) -> Result<String> {
    if !package.subtasks.is_empty() {
        package.omit("subtasks and scores: a solution must pass every test");
    }
    let is_foreign =
        |image: &mut File| !IMAGE_KINDS.contains(&&*names::extension(&image.name).to_lowercase());
    for image in Vec::from_iter(package.images.extract_if(.., is_foreign)) {
        package.omit(format!(
            "the image {}, whose kind HUSTOJ refuses",
            image.name
        ));
    }
    omit_other_limits(package);
    omit_pdf_pictures(package);
    omit_counterexamples(package);
    if package.validator.is_some() {
        package.omit("the input validator");
    }
    if !package.tags.is_empty() {
        package.omit("the tags");
    }
    let mut item = ItemXml("<item>\n".to_owned());
    item.heading(package)?;
    item.tests(package)?;
    item.solutions(package)?;
    item.judging(package, compilers)?;
    Ok(item.0 + "</item>\n")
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

    /// Samples are tests as well, since judges run only those. HUSTOJ also makes a test of the first
    /// sample, but writes no file for an empty side, and then fails every solution.
    fn tests(&mut self, package: &Package) -> Result<()> {
        for sample in package
            .samples()
            .filter(|it| package.judging.interactor.is_none() && it.answer.size() > 0)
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
            let obstacle = match (program.language(), program.as_one_source()?) {
                _ if solution.expectation != Expectation::Accepted => {
                    "the format holds only accepted ones"
                }
                _ if misnames_its_class => "its class is not Main",
                (Some(language), Some(source)) => match String::from_utf8(source.data()?) {
                    Ok(text) if self.program("solution", language, &text).is_ok() => continue,
                    _ => "the format holds only UTF-8 text without control characters",
                },
                _ => "it is not one file",
            };
            package.omit(format!("the solution {name}: {obstacle}"));
        }
        Ok(())
    }

    /// Not `<tpj>`, whose arguments differ between versions of HUSTOJ, and which is lost if it is C.
    fn judging(&mut self, package: &mut Package, compilers: Compilers) -> Result<()> {
        let judging = &package.judging;
        let (name, role) = match judging.interactor {
            None if judging.checker.is_comparing(Compare::Lines) => return Ok(()),
            None => ("spj", "checker"),
            Some(_) => ("interactor", "interactor"),
        };
        let program = checkers::one_program(package, Protocol::Hustoj)?;
        let mut text = String::from_utf8(program.files[0].blob.data()?).map_err(|_| {
            Diagnostic::error(format!("the {role} is not UTF-8, and FPS holds nothing else"))
                .hint("convert it, as with `iconv -f GBK -t UTF-8`; or export to `hydro`, which keeps its bytes")
        })?;
        if program.language() == Some(PackageLanguage::Python) {
            text = checkers::python_launcher(role, &text)?;
        }
        // HUSTOJ builds an interactor as C++, whatever its language.
        let (language, compiler) = match program.language() {
            Some(PackageLanguage::C) if name == "spj" => (PackageLanguage::C, "gcc"),
            _ => (PackageLanguage::Cpp, "g++"),
        };
        if let Some(error) = compilers.error(compiler, language, &text.clone().into()) {
            package.omit(format!("a {role} that HUSTOJ can build: {error}"));
        }
        self.program(name, language, &text)
    }

    fn program(&mut self, name: &str, language: PackageLanguage, source: &str) -> Result<()> {
        let known = LANGUAGES.iter().find(|(_, known)| *known == language);
        let language = known.map_or(language.extension(), |(name, _)| name);
        self.element(name, &format!(" language=\"{language}\""), source)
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
