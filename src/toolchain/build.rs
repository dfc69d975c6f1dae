//! Takes a program from the cache, or else builds it there.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use super::cache::{self, CacheEntry};
use super::plan::{BuildPlan, COPIES, ENTRY, expand};
use super::program::Launch;
use super::sources::SourceFiles;
use super::{
    CompileError, Profile, ProgramSource, Runnable, Toolchain, compile, dependencies, hints,
    languages, sweep,
};
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::{self, shown};
use crate::process::{is_executable, make_executable, uninterrupted};

const BUILDS_PER_SWEEP: usize = 32;
/// Enough for `#!` after a byte order mark, in any encoding.
const HEAD_BYTES: u64 = 8;
/// How ELF files, and thin and fat Mach-O files begin.
const EXECUTABLE_MARKS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

/// An entry, with the files that the compiler read, as it spelled them.
struct BuildProduct {
    entry: CacheEntry,
    read: Vec<PathBuf>,
}

pub fn build(
    toolchain: &Toolchain,
    source: ProgramSource,
    profile: Profile,
) -> Result<Result<Runnable, CompileError>> {
    let origin = match source {
        ProgramSource::Path(path) => Some(path.to_owned()),
        ProgramSource::Text { .. } | ProgramSource::Bundle { .. } => None,
    };
    let unknown = origin
        .as_deref()
        .filter(|path| path.is_file() && !toolchain.knows(path));
    if let Some(program) = unknown
        .map(|path| ready_made(toolchain, path, profile))
        .transpose()?
        .flatten()
    {
        return Ok(Ok(program));
    }
    let sources = SourceFiles::read(source)?;
    let plan = match unknown {
        Some(_) => languages::script(&sources),
        None => languages::plan(toolchain, &sources, profile)?,
    };
    let recipe = recipe_key(toolchain, &sources, &plan);
    let built = match (&plan.objection, cached(toolchain, &recipe)) {
        (Some(objection), _) => Err(objection.clone()),
        (None, Some(built)) => Ok(built),
        (None, None) => compile(toolchain, &sources, &plan, &recipe)?,
    };
    let built = match built {
        Ok(built) => built,
        Err(output) => {
            let hint = hints::for_failure(&output, &sources, toolchain.isolation);
            let mentioned = dependencies::mentioned_in(&output, &toolchain.folder);
            return Ok(Err(CompileError {
                name: sources.name,
                output,
                hint,
                mentioned,
                watched: plan.lookups.all(),
            }));
        }
    };
    let given = sources
        .files
        .iter()
        .chain(&plan.copies)
        .filter_map(|file| file.origin.clone());
    let mut read: Vec<PathBuf> = (built.read.iter().map(|path| toolchain.folder.join(path)))
        .chain(given)
        .collect();
    read.sort();
    read.dedup();
    Ok(Ok(Runnable {
        checked: None,
        is_checked: false,
        name: sources.name,
        warnings: built.entry.warnings.clone(),
        sources: read,
        watched: plan.lookups.watched(),
        origin,
        launch: Launch::new(&plan, &built.entry.folder.clone(), Some(built.entry)),
    }))
}

/// Names all that is known before the compiler has run.
fn recipe_key(toolchain: &Toolchain, sources: &SourceFiles, plan: &BuildPlan) -> String {
    let files = sources.files.iter().chain(&plan.copies);
    let files: Vec<_> = files
        .map(|file| (&file.name, cache::hash(&file.bytes)))
        .collect();
    let tools: Vec<_> = plan.tools.iter().map(|tool| &tool.identity).collect();
    // What was built outside the sandbox may have read anything.
    let circumstances = (
        plan.lookups.key(&toolchain.folder),
        languages::search_variables(),
        toolchain.isolation,
    );
    cache::key(&(files, tools, &plan.steps, &plan.run, circumstances))
}

/// Adds the files that the compiler went on to read.
fn entry_key(toolchain: &Toolchain, recipe: &str, read: &[PathBuf]) -> Option<String> {
    Some(cache::key(&(
        recipe,
        read,
        dependencies::hashes(read, &toolchain.folder)?,
    )))
}

fn cached(toolchain: &Toolchain, recipe: &str) -> Option<BuildProduct> {
    let read: Vec<PathBuf> = toolchain.cache.recall(recipe)?;
    let key = entry_key(toolchain, recipe, &read)?;
    let entry = toolchain.cache.entry(&key)?;
    Some(BuildProduct { entry, read })
}

/// The inner error holds the compiler's words.
fn compile(
    toolchain: &Toolchain,
    sources: &SourceFiles,
    plan: &BuildPlan,
    recipe: &str,
) -> Result<Result<BuildProduct, String>> {
    let earlier_builds = toolchain.compilations.fetch_add(1, Ordering::Relaxed);
    let (cache, started) = (&toolchain.cache, SystemTime::now());
    let staging = cache.stage()?;
    uninterrupted(|| write_copies(plan, staging.path()))?;
    let mut readable = plan
        .lookups
        .readable(sources.folder.as_deref(), &cache.root);
    readable.extend(sources.files.iter().filter_map(|file| file.origin.clone()));
    let access = compile::BuildAccess::new(plan, readable, staging.path());
    let mut warnings = String::new();
    for step in &plan.steps {
        let said = compile::run_step(toolchain, step, staging.path(), &access)?;
        warnings += &said.text;
        if !said.succeeded {
            return Ok(Err(warnings));
        }
    }
    check_product(plan, staging.path())?;

    let read = dependencies::take_from(staging.path(), &cache.root);
    let key = entry_key(toolchain, recipe, &read)
        .filter(|_| !dependencies::changed_since(&read, &toolchain.folder, started))
        // It is not known what was compiled, so no later build may find this one.
        .unwrap_or_else(|| cache::key(&(staging.path(), started)));
    let entry = cache.publish(staging.path(), &key, warnings)?;
    cache.remember(recipe, &read);
    if earlier_builds.is_multiple_of(BUILDS_PER_SWEEP) {
        sweep::sweep(&cache.root, toolchain.settings.cache_size);
    }
    if let Some(header) = &plan.precompiled {
        header.prepare();
    }
    Ok(Ok(BuildProduct { entry, read }))
}

fn write_copies(plan: &BuildPlan, entry: &Path) -> Result<()> {
    for copy in &plan.copies {
        let path = Path::new(&expand(COPIES, entry)).join(&copy.name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(entry))?;
            fs::write(&path, &copy.bytes)?;
            // Archives lose the permission to execute, which scripts need.
            crate::process::make_executable(&path)
        };
        write().or_cannot("write", &path)?;
    }
    Ok(())
}

fn check_product(plan: &BuildPlan, entry: &Path) -> Result<()> {
    let product = PathBuf::from(expand(&plan.run[0], entry));
    if product.starts_with(entry) && !is_executable(&product) {
        // On some kernels the sandbox lets no linker do this. If it fails, the next test says so.
        let _ = make_executable(&product);
    }
    if is_executable(&product) {
        return Ok(());
    }
    let name = product.file_name().unwrap_or_default().display();
    Err(Diagnostic::error(format!("the build succeeded, but left no `{name}` that can be run")).hint(
        "check the language's commands in ojgen.toml, and that OJGEN_CACHE_DIR is on a disk that allows executables",
    ))
}

/// None for a `#!` script that cannot run as it is saved, and so runs from a copy.
fn ready_made(toolchain: &Toolchain, path: &Path, profile: Profile) -> Result<Option<Runnable>> {
    let name = shown(path);
    let mut head = Vec::new();
    (fs::File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)))
        .or_cannot("read", path)?;
    let is_script = files::clean_data(head.clone()).starts_with(b"#!");
    if !is_script && !EXECUTABLE_MARKS.iter().any(|mark| head.starts_with(mark)) {
        return Err(languages::unknown(toolchain, &name));
    }
    if profile == Profile::Sanitize {
        let message = format!("{name} is built already, so it cannot be sanitized");
        return Err(Diagnostic::error(message).hint("give its source file"));
    }
    if is_script && !(is_executable(path) && files::is_clean(path).or_cannot("read", path)?) {
        return Ok(None);
    }
    if !is_executable(path) {
        return Err(Diagnostic::error(format!("{name} may not be executed"))
            .hint("allow it with `chmod +x`"));
    }
    let path = std::path::absolute(path).or_cannot("read", path)?;
    let plan = BuildPlan {
        run: vec![ENTRY.to_owned()],
        ..BuildPlan::default()
    };
    Ok(Some(Runnable {
        checked: None,
        is_checked: false,
        name,
        warnings: String::new(),
        launch: Launch::new(&plan, &path, None),
        sources: vec![path.clone()],
        watched: Vec::new(),
        origin: Some(path),
    }))
}
