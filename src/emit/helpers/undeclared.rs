//! The imports of an archive's own helper that declares none, from the library names in its source.

use crate::emit::language::Language;

/// Each header, and its names less any `std::`.
const CPP: [(&str, &str); 14] = [
    (
        "algorithm",
        "find lower_bound max max_element min min_element",
    ),
    ("algorithm", "reverse sort stable_sort swap upper_bound"),
    ("cassert", "assert"),
    ("cmath", "HUGE_VAL ceil fabs floor fmod ldexp pow sqrt"),
    (
        "cmath",
        "acos asin atan atan2 cos exp log log2 log10 sin tan",
    ),
    ("cstdlib", "abort abs strtod"),
    ("ctime", "time"),
    ("deque", "deque"),
    ("functional", "greater"),
    ("numeric", "accumulate"),
    ("queue", "priority_queue"),
    ("string", "string"),
    ("utility", "pair"),
    ("vector", "vector"),
];

const RUST: &str = "
    borrow::Borrow cmp::Reverse collections::BinaryHeap collections::HashMap collections::HashSet
    collections::VecDeque fmt::Display fmt::Formatter hash::BuildHasher hash::Hash hash::Hasher
    io::BufWriter ops::Bound ops::Range ops::RangeBounds";

pub fn imports(language: Language, source: &str) -> Vec<&'static str> {
    let lines = source
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    let paths =
        lines.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':'));
    paths
        .filter_map(|path| import_for(language, path))
        .collect()
}

fn import_for(language: Language, path: &str) -> Option<&'static str> {
    if language == Language::Rust {
        let name = format!("::{}", path.split(':').next()?);
        return RUST.split_whitespace().find(|it| it.ends_with(&name));
    }
    let name = match path {
        "assert" | "HUGE_VAL" => path,
        _ => path.split("::").nth(1)?,
    };
    let has_name = |(_, names): &&(&str, &str)| names.split(' ').any(|it| it == name);
    CPP.iter().find(has_name).map(|(header, _)| *header)
}
