//! Python 3. Scripts run from a copy, away from the tests that lie beside them.

use std::path::{Path, PathBuf};

use super::{BuildRequest, BuiltInLanguage};
use crate::diagnostic::Result;
use crate::files::MAX_TEXT_BYTES;
use crate::process::ByteSize;
use crate::toolchain::lookups::is_expected_output;
use crate::toolchain::plan::{BuildPlan, BuildStep, COPIES};
use crate::toolchain::sources::ProgramFile;
use crate::toolchain::tool::LocationQuery;

pub const PYTHON: BuiltInLanguage = BuiltInLanguage {
    name: "python",
    extensions: "py py3",
    tool: "python3",
    flags: "",
    install: "install Python 3 (`apt install python3` or `brew install python`)",
    question: Some(LocationQuery {
        args: &["-I", "-c", WHEREABOUTS],
        paths: |answer| {
            answer
                .lines()
                .filter(|line| line.starts_with('/'))
                .map(PathBuf::from)
                .collect()
        },
    }),
    extra_memory: ByteSize::mebibytes(16),
    plan,
};

const WHEREABOUTS: &str = "import site, sys; print(sys.executable, sys.prefix, sys.base_prefix, site.getuserbase(), sep='\\n')";
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
const MAX_MODULES: usize = 200;
/// PyPy takes most of this before it has read the program.
const PYPY_MEMORY: ByteSize = ByteSize::mebibytes(96);

fn plan(request: &BuildRequest) -> Result<BuildPlan> {
    let main = format!("{COPIES}/{}", request.main_file("__main__")?.name);
    let check = [&request.tool.word(), "-I", "-S", "-c", CHECK_SYNTAX, &main];
    let mut plan = BuildPlan {
        steps: vec![BuildStep::new(check.map(str::to_owned).to_vec())],
        run: [request.command(), vec!["-B".to_owned(), main.clone()]].concat(),
        ..BuildPlan::default()
    };
    let real = request.tool.path.canonicalize().unwrap_or_default();
    if real
        .file_name()
        .is_some_and(|it| it.to_string_lossy().starts_with("pypy"))
    {
        plan.allowance.extra_memory = PYPY_MEMORY;
    }
    // The program's home is its scratch folder, so it must be told where `pip --user` installs.
    let user_base = request.tool.prefixes.last();
    plan.environment
        .extend(user_base.map(|base| ("PYTHONUSERBASE", base.display().to_string())));
    request.copy_all(&mut plan);
    if let Some(folder) = request
        .sources
        .folder
        .as_ref()
        .filter(|_| !request.sources.is_folder)
    {
        copy_imported(folder, &mut plan)?;
    }
    Ok(plan)
}

/// Adds the modules in `folder` that the copies import, and those that these import.
fn copy_imported(folder: &Path, plan: &mut BuildPlan) -> Result<()> {
    let copies = &mut plan.copies;
    let mut next = 0;
    while let Some(file) = copies.get(next).filter(|_| copies.len() < MAX_MODULES) {
        let package = Path::new(&file.name)
            .parent()
            .unwrap_or(Path::new(""))
            .to_owned();
        for name in candidates(&file.text(), &package) {
            plan.lookups.name(folder.join(&name));
            if folder.join(&name).is_file()
                && !is_expected_output(&folder.join(&name))
                && !copies.iter().any(|copy| name == Path::new(&copy.name))
            {
                copies
                    .push(ProgramFile::read(&folder.join(&name), &name, MAX_TEXT_BYTES)?.cleaned());
            }
        }
        next += 1;
    }
    Ok(())
}

/// The files that the import statements in `text` could mean.
fn candidates(text: &str, package: &Path) -> Vec<PathBuf> {
    let mut modules = Vec::new();
    for statement in text.split(['\n', ';', ':']) {
        let words = statement.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.'));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let path = |dotted: &str| -> PathBuf {
            let start = if dotted.starts_with('.') {
                package
            } else {
                Path::new("")
            };
            start.join(dotted.trim_matches('.').replace('.', "/"))
        };
        match &words[..] {
            ["import", names @ ..] => modules.extend(names.iter().map(|name| path(name))),
            ["from", module, "import", names @ ..] => {
                modules.push(path(module));
                modules.extend(names.iter().map(|name| path(module).join(name)));
            }
            _ => {}
        }
    }
    let with_packages = modules.iter().flat_map(|module| module.ancestors());
    let named = with_packages.filter(|module| module.file_name().is_some());
    named
        .flat_map(|module| [module.with_extension("py"), module.join("__init__.py")])
        .collect()
}
