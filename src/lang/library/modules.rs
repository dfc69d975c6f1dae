//! The modules that a program may import: their members are in the table of signatures, or in
//! `modules/`, which is written in the language.

use include_dir::{Dir, include_dir};

use super::signatures::{self, BUILTINS, METHODS};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/lang/library/modules");

/// Its members need no import.
pub const IMPLICIT: &str = "builtins";

pub fn text(module: &str) -> Option<&'static str> {
    FILES
        .get_file(module.replace('.', "/") + ".py")?
        .contents_utf8()
}

/// Where the table has a module's members.
pub fn namespace(module: &str) -> &str {
    if module == IMPLICIT { BUILTINS } else { module }
}

/// Every module that is worth suggesting, in order.
pub fn names() -> Vec<&'static str> {
    let tabled = signatures::all().map(|it| it.namespace);
    let written = FILES
        .entries()
        .iter()
        .filter_map(|it| it.path().file_stem()?.to_str());
    let mut names: Vec<_> = tabled.chain(written).collect();
    names.retain(|it| !it.starts_with('_') && ![METHODS, "dict", IMPLICIT].contains(it));
    names.sort_unstable();
    names.dedup();
    names
}

pub fn exists(module: &str) -> bool {
    text(module).is_some() || module == "__future__" || names().contains(&module)
}

/// What `from module import *` binds.
pub fn members(module: &str) -> Vec<&'static str> {
    let mut names = signatures::names(|it| it.namespace == namespace(module));
    for line in text(module).unwrap_or_default().lines() {
        let rest = line.strip_prefix("def ").or(line.strip_prefix("class "));
        let name = match rest {
            Some(rest) => rest.split(['(', ':']).next(),
            None => line.split_once(" = ").map(|it| it.0),
        };
        names.extend(name.filter(|it| it.starts_with(char::is_alphabetic)));
    }
    names.sort_unstable();
    names
}

/// The module that has a member of this name.
pub fn offering(member: &str) -> Option<&'static str> {
    let mut all = names();
    all.sort_by_key(|it| signatures::named(it, member).is_empty());
    all.into_iter().find(|it| members(it).contains(&member))
}

/// The message and the hint for a module that is not here.
pub fn lacking(module: &str) -> (String, String) {
    let hint = match module.split('.').next() {
        Some("numpy" | "scipy" | "numba") => {
            "use lists and loops, which are as fast once compiled".to_owned()
        }
        Some("re") => "use `find`, `split`, `replace` or a loop over the characters".to_owned(),
        Some("decimal") => "use `fractions.Fraction`, or scale the numbers to ints".to_owned(),
        _ => format!(
            "the modules are {}, and those beside a whole program",
            names().join(", ")
        ),
    };
    (format!("the module `{module}` is not supported"), hint)
}

/// The same for a member.
pub fn lacking_member(module: &str, name: &str) -> (String, String) {
    let hint = match crate::diagnostic::nearest(name, members(module)) {
        _ if !exists(module) => return lacking(module),
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("`{module}` offers {}", members(module).join(", ")),
    };
    (format!("`{module}.{name}` is not supported"), hint)
}

/// A module's text for a generator, where that is another.
pub fn steered_text(module: &str) -> Option<String> {
    match module {
        "random" => Some(include_str!("steered/random.py").to_owned()),
        "sys" => Some([text(module)?, include_str!("steered/sys.py")].concat()),
        _ => None,
    }
}
