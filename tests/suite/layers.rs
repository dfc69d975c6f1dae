//! Holds the source to the order of modules in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Module = Vec<String>;

/// Each module's code, without its comments and its inline tests.
fn sources() -> BTreeMap<Module, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = BTreeMap::new();
    for file in walkdir::WalkDir::new(&root) {
        let path = file.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
        let Some(name) = name.strip_suffix(".rs") else {
            continue;
        };
        let module = Vec::from_iter(name.trim_end_matches("/mod").split('/').map(str::to_owned));
        let text = fs::read_to_string(&path).unwrap();
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .lines();
        let code = Vec::from_iter(code.filter(|line| !line.trim_start().starts_with("//")));
        if !module.contains(&"tests".to_owned()) {
            sources.insert(module, code.join("\n"));
        }
    }
    sources
}

/// The paths that begin with `crate` or `super`, from the crate's root, with their braces expanded.
fn paths_in(module: &Module, code: &str) -> Vec<Module> {
    let starts = code
        .match_indices("crate::")
        .chain(code.match_indices("super::"));
    let mut paths = Vec::new();
    for (at, _) in starts.filter(|(at, _)| !code[..*at].ends_with("::")) {
        expand(module.clone(), &mut &code[at..], &mut paths);
    }
    paths
}

fn expand(mut path: Module, rest: &mut &str, paths: &mut Vec<Module>) {
    loop {
        *rest = rest.trim_start();
        if rest.starts_with('{') {
            while rest.starts_with(['{', ',']) {
                *rest = &rest[1..];
                expand(path.clone(), rest, paths);
                *rest = &rest[rest.find([',', '}']).unwrap()..];
            }
            return *rest = &rest[1..];
        }
        let name;
        (name, *rest) = rest.split_at(
            rest.find(|c: char| !c.is_alphanumeric() && c != '_')
                .unwrap(),
        );
        match name {
            "" if !rest.starts_with('*') => return,
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            _ => path.push(name.to_owned()),
        }
        match rest
            .strip_prefix("::")
            .filter(|after| !after.starts_with('<'))
        {
            Some(after) => *rest = after,
            None => return paths.push(path),
        }
    }
}

/// Which of the parent's modules uses which other.
fn uses_within(parent: &[&str]) -> BTreeSet<(String, String)> {
    let sources = sources();
    let child = |path: &Module| {
        let is_inside = path.len() > parent.len() && path[..parent.len()] == *parent;
        (is_inside && sources.contains_key(&path[..=parent.len()]))
            .then(|| path[parent.len()].clone())
    };
    let mut uses = BTreeSet::new();
    for (module, code) in &sources {
        let used = paths_in(module, code);
        uses.extend(
            used.iter()
                .filter_map(|path| child(module).zip(child(path))),
        );
    }
    uses.retain(|(user, used)| user != used);
    uses
}

#[test]
fn each_module_uses_only_those_above_it() {
    let page = include_str!("../../docs/architecture.md");
    let table = page
        .split("\n## ")
        .find(|part| part.starts_with("Modules"))
        .unwrap();
    let cells = table.lines().filter_map(|line| line.split('|').nth(1));
    let order = Vec::from_iter(cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)));
    let rank = |name: &str| {
        (order.iter().position(|it| *it == name))
            .unwrap_or_else(|| panic!("`{name}` is not in the table"))
    };
    let mut uses = uses_within(&[]);
    assert!(uses.contains(&("cli".to_owned(), "check".to_owned())));
    uses.retain(|(user, used)| user != "lib" && rank(used) > rank(user));
    assert!(uses.is_empty(), "these use a module below them: {uses:?}");
}

#[test]
fn the_compiler_has_no_circle_of_imports() {
    for parent in ["emit", "lang"] {
        let mut uses = uses_within(&[parent]);
        assert!(!uses.is_empty());
        // What remains once the modules that use nothing are peeled off is a circle.
        loop {
            let users = BTreeSet::from_iter(uses.iter().map(|(user, _)| user.clone()));
            if uses
                .extract_if(.., |(_, used)| !users.contains(used))
                .count()
                == 0
            {
                break;
            }
        }
        assert!(uses.is_empty(), "a circle in `{parent}`: {uses:?}");
    }
}

#[test]
fn the_frozen_sampler_uses_no_live_generator() {
    let uses = uses_within(&["input"]);
    assert!(uses.contains(&("generate".to_owned(), "sampler".to_owned())));
    assert!(!uses.contains(&("sampler".to_owned(), "generate".to_owned())));
}

#[test]
fn only_process_knows_the_platform() {
    for (module, code) in sources() {
        let signs: &[&str] = match &module[..] {
            [top, inner, ..] if top == "process" && (inner == "linux" || inner == "posix") => &[],
            [top] if top == "process" => &["\"/proc"],
            [top, ..] if top == "process" => &["\"/proc", "target_os"],
            _ => &[
                "\"/proc",
                "target_os",
                "libc::",
                "rustix::",
                "os::unix",
                "os::fd",
            ],
        };
        for sign in signs {
            assert!(!code.contains(sign), "{module:?} has {sign}");
        }
    }
}
