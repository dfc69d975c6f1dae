//! Rust, by rustc.

use std::path::Path;

use super::{BuildRequest, BuiltInLanguage, crates};
use crate::diagnostic::Result;
use crate::process::ByteSize;
use crate::toolchain::Profile;
use crate::toolchain::lookups::Lookups;
use crate::toolchain::plan::{BuildPlan, BuildStep, COPIES, ENTRY, EXECUTABLE, words};
use crate::toolchain::tool::LocationQuery;

pub const RUST: BuiltInLanguage = BuiltInLanguage {
    name: "rust",
    extensions: "rs",
    tool: "rustc",
    flags: "--edition=2021 -O",
    install: "install Rust from https://rustup.rs",
    question: Some(LocationQuery {
        args: &["--print", "sysroot"],
        paths: |answer| {
            Vec::from_iter(
                answer
                    .lines()
                    .last()
                    .map(|root| Path::new(root).join("bin/rustc")),
            )
        },
    }),
    extra_memory: ByteSize(0),
    plan,
};

/// A static executable starts twice as fast.
const STATIC: &str = "-Ctarget-feature=+crt-static -Crelocation-model=static";

/// The most that stands before the quoted path of an included file.
const LONGEST_LEAD: usize = "include_bytes!(r#".len();

fn plan(request: &BuildRequest) -> Result<BuildPlan> {
    let mut plan = BuildPlan {
        run: vec![EXECUTABLE.to_owned()],
        ..BuildPlan::default()
    };
    plan.allowance.is_sanitized = request.profile == Profile::Sanitize;
    let mut step = BuildStep::new(request.command());
    step.command.extend(words(match request.profile {
        Profile::Normal | Profile::Repeated | Profile::Emitted => "",
        Profile::Sanitize => "-Coverflow-checks=on -Cdebug-assertions=on",
        Profile::OverflowChecked => "-Coverflow-checks=on",
    }));
    step.command.extend(words(&format!(
        "--crate-name=program -Cstrip=debuginfo --remap-path-prefix={COPIES}= --emit=link,dep-info --out-dir={ENTRY}"
    )));
    let main = request.main_file("fn main")?;
    step.command.push(request.path_of(main, &mut plan));
    let code = match &main.origin {
        Some(path) => look_up_modules(path, &main.cleaned().bytes, &mut plan.lookups),
        None => main.text(),
    };
    if let Some(path) = main.origin.as_ref().or(request.sources.bundle_of.as_ref())
        && let Some(crates) = crates::needed_by(request, path, &code)?
    {
        if request.settings.flags.is_none() {
            step.command.retain(|word| !word.starts_with("--edition"));
            step.command.push(format!("--edition={}", crates.edition));
        }
        step.command.extend(crates.flags);
        plan.build_readable.push(crates.folder);
        (crates.stamps.into_iter()).for_each(|(path, _)| plan.lookups.give(path));
    }
    if crate::process::LINKS_STATICALLY {
        step.shortcuts = words(STATIC);
        if request.profile == Profile::Repeated {
            step.shortcuts
                .push(format!("-Clink-arg={}", plan.add_fork_server()));
        }
    }
    plan.steps.push(step);
    Ok(plan)
}

/// Follows `mod NAME`, `#[path]` and the `include` macros to every place that they could mean. Gives
/// the text of all that it finds.
fn look_up_modules(path: &Path, bytes: &[u8], lookups: &mut Lookups) -> String {
    let mut code = String::new();
    let mut pending = vec![(path.to_owned(), bytes.to_vec())];
    while let Some((path, bytes)) = pending.pop() {
        let text = String::from_utf8_lossy(&bytes);
        code.extend([&text, "\n"]);
        let words: Vec<&str> = text
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !["", "r"].contains(word))
            .collect();
        let (mut folders, mut names) = (
            vec![path.with_file_name(""), path.with_extension("")],
            Vec::new(),
        );
        for module in words
            .windows(2)
            .filter(|pair| pair[0] == "mod")
            .map(|pair| pair[1])
        {
            // An inline module's own modules lie in its folder.
            let inner: Vec<_> = folders
                .iter()
                .map(|folder| folder.join(module))
                .filter(|it| it.is_dir())
                .collect();
            folders.extend(inner);
            names.extend([format!("{module}.rs"), format!("{module}/mod.rs")]);
        }
        for (at, _) in ["path", "include"]
            .iter()
            .flat_map(|word| text.match_indices(word))
        {
            let mut parts = text[at..].split('"');
            if parts.next().is_some_and(|between| {
                between.split_whitespace().map(str::len).sum::<usize>() <= LONGEST_LEAD
            }) {
                names.extend(parts.next().map(str::to_owned));
            }
        }
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            pending.extend(
                names
                    .iter()
                    .filter_map(|name| lookups.follow(folder.join(name))),
            );
        }
    }
    code
}
