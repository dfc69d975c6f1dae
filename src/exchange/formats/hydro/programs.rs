//! How Hydro names and builds programs, with the languages that it has by default.

use std::collections::BTreeMap;

use crate::archive::Expectation;
use crate::diagnostic::Result;
use crate::exchange::checkers::Compilers;
use crate::exchange::formats::submissions;
use crate::exchange::package::{Package, PackageSolution};
use crate::exchange::program::{PackageLanguage, PackageProgram};
use crate::exchange::tree::{File, Tree, names};

/// Hydro's import submits this many of the programs in `std/`, as they are.
const MOST_IN_STD: usize = 5;
/// Hydro does not look here. It holds a `submissions/` of those that it would break.
const SET_ASIDE: &str = "not_submitted";

/// A judge's program takes the longest ending of its name that is a language, such as `cc.cc20`.
/// The key `lang` does not do: Hydro 4 refuses it, and Hydro 5 drops it from a checker.
const VARIANTS: [(PackageLanguage, &str); 2] = [
    (PackageLanguage::Cpp, "cc.cc20"),
    (PackageLanguage::Python, "py.py3"),
];

/// Hydro's command for a language, less the files.
fn compiler(language: &str) -> Option<&'static str> {
    Some(match language {
        "c" => "gcc --std=c99 -lm",
        "cc" => "g++ -std=c++14 -lm",
        "cc.cc20" => "g++ -std=c++20 -lm",
        "rs" => "rustc --edition=2015",
        _ => return None,
    })
}

/// The name of a source file without the variant of its language: `a.cc` for `a.cc.cc20`.
pub fn without_variant(name: &str) -> &str {
    let (rest, variant) = (names::stem(name), names::extension(name));
    let is_variant = matches!(names::extension(rest), "cc" | "py")
        && ["cc", "py"].iter().any(|start| variant.starts_with(start));
    if is_variant { rest } else { name }
}

/// The file of a checker or an interactor that is one source already.
pub fn jury_file(program: &PackageProgram, package: &mut Package, compilers: Compilers) -> File {
    let mut file = program.files[0].clone();
    let language = program.language().unwrap_or(PackageLanguage::Cpp);
    let variant = VARIANTS.iter().find(|(known, _)| *known == language);
    let name = variant.map_or(language.extension(), |(_, name)| name);
    file.name = format!("{}.{name}", program.name);
    if let Some(error) = compiler(name).and_then(|it| compilers.error(it, language, &file.blob)) {
        package.omit(format!("a {} that Hydro can build: {error}", program.name));
    }
    file
}

/// Hydro submits each solution when it imports the problem, in the language of its first extension.
pub fn solutions(package: &mut Package, compilers: Compilers) -> Result<Vec<File>> {
    let (mut files, mut in_std) = (Vec::new(), 0);
    // By folder. Hydro ignores these, and `import` reads them.
    let mut rules: BTreeMap<&str, String> = BTreeMap::new();
    for PackageSolution {
        program,
        expectation,
        ..
    } in package.solutions.clone()
    {
        let (Some(language), Some(source)) = (program.language(), program.as_one_source()?) else {
            package.omit(format!("the solution {}: it is not one file", program.name));
            continue;
        };
        let (stem, extension) = match language {
            PackageLanguage::Cpp => (&*program.name, "cc"),
            PackageLanguage::Java => (names::stem(&program.sources()[0].name), "java"),
            _ => (&*program.name, language.extension()),
        };
        let name = format!("{stem}.{extension}");
        let fits_std = expectation == Expectation::Accepted && in_std < MOST_IN_STD;
        let obstacle = match language {
            PackageLanguage::Python if !fits_std => {
                Some("Hydro would put a `//` line before it".to_owned())
            }
            PackageLanguage::Java if stem != "Main" => Some("its class is not Main".to_owned()),
            _ => compiler(extension).and_then(|it| compilers.error(it, language, &source)),
        };
        let top = if obstacle.is_some() { SET_ASIDE } else { "" };
        *rules.entry(top).or_default() += &submissions::rule(&name, expectation);
        let folder = match obstacle {
            Some(obstacle) => {
                package.omit(format!(
                    "{name} as a submission, so it is in {SET_ASIDE}/: {obstacle}"
                ));
                names::join(SET_ASIDE, &submissions::folder(expectation))
            }
            None if language == PackageLanguage::Python => {
                in_std += 1;
                "std".to_owned()
            }
            None => submissions::folder(expectation),
        };
        let file = File::new(&name, source).inside(&folder);
        match files.iter().any(|it: &File| it.name == file.name) {
            true => package.omit(format!(
                "the solution {}: {} is taken",
                program.name, file.name
            )),
            false => files.push(file),
        }
    }
    rules.retain(|_, text| !text.is_empty());
    files.extend(
        rules
            .into_iter()
            .map(|(top, text)| File::new(submissions::SETTINGS, text).inside(top)),
    );
    Ok(files)
}

/// Takes the solutions that an export has set aside.
pub fn take_set_aside(tree: &mut Tree, package: &mut Package) {
    submissions::take_all(&mut tree.subtree(SET_ASIDE), package);
    tree.take_folder(SET_ASIDE);
}
