//! Inputs that are aimed at particular algorithms, and formats that are hard to meet.

use super::numbers;
use crate::support::{Folder, repository};

/// The golden inputs of a problem with this format, by name.
fn blessed(format: &str) -> impl Fn(&str) -> String {
    let spec = format!("[input]\nformat = '{format}'\n[reference]\ncode = 'print(1)'\n");
    let folder = Folder::with_spec("p", &spec);
    folder.ojgen(&["bless"]).exits(0);
    folder
        .ojgen(&["export", "p", "--to", "oj", "--out", "out", "--no-check"])
        .exits(0);
    move |name| folder.read(&format!("out/test/max-{name}.in"))
}

fn integers(text: &str) -> Vec<i64> {
    numbers(&text.into())
}

#[test]
fn functional_graphs_and_permutations_have_their_forms() {
    let input = blessed("n: 1..6; a[n]: 1..n");
    let forms = ["cycle", "chain", "lasso", "pairs"].map(|name| input(name)[2..].trim().to_owned());
    assert_eq!(
        forms,
        ["2 3 4 5 6 1", "2 3 4 5 6 6", "2 3 4 5 6 4", "2 1 4 3 6 5"]
    );
    let input = blessed("n: 1..5; a[n]: 0..n - 1; require permutation(a, 0)");
    assert_eq!(
        [input("cycle"), input("pairs")],
        ["5\n1 2 3 4 0\n", "5\n1 0 3 2 4\n"]
    );
}

#[test]
fn strings_and_grids_have_their_forms() {
    let input = blessed("s: str(1..2000, \"a-z\")");
    assert!(
        input("thue-morse").starts_with("abbabaabbaababba")
            && input("fibonacci").starts_with("abaababaabaab")
    );
    let input = blessed("n: 1..5; repeat n { row: str(n, \"#.\") }");
    assert_eq!(input("maze"), "5\n.....\n####.\n.....\n.####\n.....\n");
    assert_eq!(input("spiral"), "5\n.....\n####.\n...#.\n.###.\n.....\n");
}

#[test]
fn keys_collide_in_the_real_tables() {
    let (folder, input) = (Folder::new(), blessed("n: 1..1e5; a[n]: 1..10**9"));
    folder.write("probes.cpp", "#include <bits/stdc++.h>\nint main() { std::unordered_set<long long> s; long long x, longest = 0; std::cin >> x;\n\
        while (s.size() < 40000 && longest < 5000 && std::cin >> x) s.insert(x), longest = s.bucket_size(s.bucket(x));\nstd::cout << (longest >= 5000); }");
    folder
        .write("test/1.in", input("anti-unordered"))
        .write("test/1.out", "1");
    folder
        .ojgen(&["test", "probes.cpp", "--time-limit", "20s"])
        .exits(0);
    for (name, table) in [("anti-dict", "dict.fromkeys(a)"), ("anti-set", "set(a)")] {
        let keys = integers(&input(name));
        assert!(keys[50_001..].iter().all(|it| *it == keys[50_001]));
        folder
            .write("probes.py", probing(table))
            .write("test/1.in", input(name))
            .write("test/1.out", "True");
        folder
            .ojgen(&["test", "probes.py", "--time-limit", "20s"])
            .exits(0);
    }
}

/// Prints whether the last key lies behind thousands of others, in CPython's order of probes.
fn probing(table: &str) -> String {
    format!(
        "import sys\ninput()\na = list(map(int, input().split()))[:50001]\ntable = {table}\nis_set = isinstance(table, set)\n\
        slots = 1 << ((sys.getsizeof(table) // 16).bit_length() - 1 if is_set else (len(table) * 3 // 2).bit_length())\n\
        taken, perturb, probes = {{x % slots for x in a[:-1]}}, a[-1], 0\nat = perturb % slots\n\
        while at in taken:\n    probes += 1\n    perturb >>= 5\n    at = (5 * at + 1 + perturb) % slots\n\
        print(probes > 4000 and len(taken) == 50000)\n"
    )
}

#[test]
fn the_planted_bugs_of_aimed_inputs_are_found() {
    for (problem, bug, verdict) in [
        ("roads", "SPFA", "TLE"),
        ("periods", "WRAPS", "WA"),
        ("diameter", "HALF_TURN", "WA"),
        ("closest-pair", "ERASES_ALL_GAPS", "WA"),
    ] {
        let (folder, own) = (
            Folder::new(),
            repository(&format!("benches/stress/problems/{problem}")),
        );
        let program = std::fs::read_to_string(own.join("program.cpp")).unwrap();
        folder.write("a.cpp", format!("#define BUG {bug}\n{program}"));
        let spec = own.join("problem.toml");
        let report = folder
            .ojgen(&[
                "stress",
                "a.cpp",
                "--problem",
                spec.to_str().unwrap(),
                "--seed",
                "2",
                "--runs",
                "2000",
                "--json",
            ])
            .exits(1)
            .json();
        assert_eq!(report["verdict"], verdict, "{problem}");
    }
}

#[test]
fn shapes_are_met_at_full_size_and_checked() {
    let folder = Folder::new();
    let largest = |format| {
        folder
            .ojgen(&["input", "--input", format, "--max"])
            .exits(0)
            .never_says("warning")
            .stdout
    };
    let polygon = "n: 3..1e5; repeat n { x: -1e8..1e8, y: -1e8..1e8 }; require convex(x, y)";
    let all = integers(&largest(polygon));
    let points = Vec::from_iter(all[1..].chunks(2));
    let turns_left = |at: usize| {
        let [a, b, c] = [0, 1, 2].map(|step| points[(at + step) % points.len()]);
        (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0])
    };
    assert!(points.len() == 100_000 && (0..points.len()).all(turns_left));
    let brackets = "n: 1..99999; s: str(n, \"()[]\"); require brackets(s)";
    assert!(largest(brackets).starts_with("99998\n"));
    let invalid = [
        (polygon, "3\n0 0\n0 1\n1 0\n", "does not turn left"),
        (
            polygon,
            "4\n0 0\n1 0\n2 0\n0 1\n",
            "does not turn left at point 2",
        ),
        (
            polygon,
            "5\n0 0\n5 3\n-1 3\n4 0\n2 5\n",
            "goes round 2 times",
        ),
        (brackets, "4\n([)]\n", "character 3 closes nothing"),
        (brackets, "2\n((\n", "2 stay open"),
        (
            "n: 1..3; a[n]: 0..3; require permutation(a, 0)",
            "2\n1 2\n",
            "outside 0..1",
        ),
    ];
    for (format, input, why) in invalid {
        folder.write(
            "problems/p/problem.toml",
            format!("input.format = '{format}'"),
        );
        folder
            .ojgen_with_input(&["validate", "p", "-"], input)
            .exits(1)
            .says(why);
    }
}

#[test]
fn nested_brackets_shrink() {
    let folder = Folder::new();
    let depth = "#include <bits/stdc++.h>\nint main() { std::string s; std::cin >> s >> s; int d = 0, most = 0;\n\
        for (char c : s) most = std::max(most, d += c == '(' ? 1 : -1); std::cout << most; }";
    folder
        .write("right.cpp", depth)
        .write("a.cpp", depth.replace("<< most", "<< most % 3000"));
    let format = "n: 1..2e5; s: str(n, \"()\"); require brackets(s)";
    let report = folder
        .ojgen(&[
            "stress",
            "a.cpp",
            "--against",
            "right.cpp",
            "--input",
            format,
            "--runs",
            "500",
            "--json",
        ])
        .exits(1)
        .json();
    assert_eq!(
        report["counterexample"]["input"],
        format!("6000\n{}{}\n", "(".repeat(3000), ")".repeat(3000))
    );
}

#[test]
fn a_format_that_is_only_met_at_small_sizes_is_tested_at_those() {
    let format = "n: 1..2e5; a[n]: 1..10**9; require all((a[i] < a[i + 1]) == (i * i % 3 == 0) and a[i] != a[i + 1] for i in range(n - 1))";
    let folder = super::sums(&[]);
    let largest = folder
        .ojgen(&["input", "--input", format, "--max"])
        .exits(0)
        .says("of 200000")
        .says("generator");
    assert!((4..200).contains(&integers(&largest.stdout)[0]));
    let stress = || {
        folder.ojgen(&[
            "stress",
            "a.cpp",
            "--against",
            "right.cpp",
            "--input",
            format,
            "--runs",
            "400",
        ])
    };
    stress().exits(0).says("inputs only go up to n = ");
    folder.edit("a.cpp", "sum += a[i];", "sum += a[i] + (n > 3);");
    stress().exits(1);
}
