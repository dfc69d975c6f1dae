//! Python's library: the signatures of all of it, and code in the language itself for the rarer
//! parts and for game search.

pub mod modules;
pub mod signatures;

use std::sync::LazyLock;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Stmt};

use super::source::Source;
use super::unit::Part;
use super::{Play, Unit};
use crate::diagnostic::{Result, Snippet};

const TEXT: [&str; 8] = [
    include_str!("sets.py"),
    include_str!("printing.py"),
    include_str!("ordering.py"),
    include_str!("iterators.py"),
    include_str!("numbers.py"),
    include_str!("strings.py"),
    include_str!("collections.py"),
    include_str!("itertools.py"),
];

static LIBRARY: LazyLock<Result<Source>> = LazyLock::new(|| {
    Source::parse(
        Part::Library,
        &Snippet::standalone("library", &TEXT.join("\n")),
    )
});

pub fn source() -> Result<&'static Source> {
    LIBRARY.as_ref().map_err(Clone::clone)
}

/// Whether the rules call `split`.
pub fn splits(rules: &Source) -> bool {
    struct Finder(bool);
    impl Visitor<'_> for Finder {
        fn visit_expr(&mut self, expr: &Expr) {
            let callee = expr
                .as_call_expr()
                .and_then(|call| call.func.as_name_expr());
            self.0 |= callee.is_some_and(|name| name.id == "split");
            visitor::walk_expr(self, expr);
        }
    }
    let mut finder = Finder(false);
    finder.visit_body(&rules.body);
    finder.0
}

/// The code that searches a unit's game. The interpreter answers `wins`, `wins_sum` and `grundy` by
/// itself, and for those needs only a relay from a listed `moves`.
pub fn search(unit: &Unit, rules: &Source) -> String {
    if unit.rules.is_none() {
        return String::new();
    }
    let defines = |name: &str| {
        let mut functions = rules.body.iter().filter_map(Stmt::as_function_def_stmt);
        functions.any(|def| &def.name == name)
    };
    let stuck = match (defines("stuck_wins"), unit.play) {
        (true, _) => "stuck_wins(position)",
        (_, Play::Misere) => "True",
        (_, Play::Normal) => "False",
    };
    let final_score = |otherwise: String| match defines("stuck_score") {
        true => "stuck_score(position)".to_owned(),
        false => otherwise,
    };
    let points = if defines("points") {
        "points(position, option)"
    } else {
        "0"
    };
    let valued = include_str!("search/draws.py")
        .replace("FINAL", &final_score(format!("1 if {stuck} else -1")))
        + &include_str!("search/scores.py")
            .replace("FINAL", &final_score("0".to_owned()))
            .replace("POINTS", points);
    if unit.reader.is_none() {
        return valued + "def each_move(position):\n    yield from moves(position)\n";
    }
    let outcome = |name: &str, moves: &str| {
        include_str!("search/outcome.py")
            .replace("NAME", name)
            .replace("MOVES", moves)
            .replace("STUCK", stuck)
    };
    let splits = splits(rules);
    let sums = match unit.play {
        Play::Normal => include_str!("search/normal_sum.py").to_owned(),
        Play::Misere => outcome("sum_wins", "sum_moves") + include_str!("search/misere_sum.py"),
    };
    let wins = match (splits, unit.play) {
        (false, _) => outcome("wins", "moves"),
        (true, Play::Normal) => {
            "def wins(position):\n    return grundy(position) != 0\n".to_owned()
        }
        (true, Play::Misere) => "def wins(position):\n    return wins_sum([position])\n".to_owned(),
    };
    (sums + &wins + &valued).replace("PARTS", if splits { "option" } else { "[option]" })
}
