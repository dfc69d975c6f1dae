//! Stubs read every value of an input that the format describes.

use crate::support::Folder;

/// Fills in each language's stub with the statement that prints `shown`, and judges it.
fn reads(format: &str, input: &str, shown: [&str; 3], expected: &str) -> Folder {
    let folder = Folder::with_spec(
        "p",
        &format!("title = \"x\\ny \\\\\"\n[input]\nformat = '''{format}'''"),
    );
    folder
        .write("golden/p/sample-1.in", input)
        .write("golden/p/sample-1.out", expected);
    let files = [
        ("cpp", "a.cpp", "// TODO"),
        ("rust", "a.rs", "// TODO"),
        ("python", "a.py", "# TODO"),
    ];
    for ((language, name, mark), shown) in files.into_iter().zip(shown) {
        folder.write(
            name,
            folder
                .ojgen(&["gen", "p", "--stub", "--lang", language])
                .exits(0)
                .stdout,
        );
        folder.edit(name, mark, &format!("{shown} {mark}"));
        folder.ojgen(&["t", name, "--problem", "p"]).exits(0);
    }
    folder
}

fn printing(values: &[&str]) -> [String; 3] {
    [
        format!("cout << {} << endl;", values.join(" << ' ' << ")),
        format!(
            "writeln!(out, \"{}\", {});",
            "{} ".repeat(values.len()),
            values.join(", ")
        ),
        format!("print({})", values.join(", ")),
    ]
}

fn reads_plainly(format: &str, input: &str, values: &[&str], expected: &str) -> Folder {
    let folder = reads(
        format,
        input,
        printing(values).each_ref().map(String::as_str),
        expected,
    );
    assert!(
        folder.read("a.cpp").contains("cin >> ") && folder.read("a.py").contains("input().split()")
    );
    folder
}

#[test]
fn a_usual_input_takes_about_twenty_lines() {
    let format = "cases 1..9\nn: 1..9, k: -9..9\na[n]: int\nrepeat n - 1 { u: 1..n, v: 1..n }";
    let input = "2\n2 -1\n5 9000000000\n1 2\n3 4\n1 2 3\n3 1\n2 3\n";
    let folder = reads_plainly(
        format,
        input,
        &["k", "a[1]", "u[0]", "v[0]"],
        "-1 9000000000 1 2 4 2 3 1",
    );
    for name in ["a.cpp", "a.rs", "a.py"] {
        assert!(
            folder.read(name).lines().count() < 30,
            "{}",
            folder.read(name)
        );
    }
}

#[test]
fn tables_words_and_queries() {
    let format = "i: 1..9, j: 1..9, s: str(1..9, \"a-z\")\nrepeat i { t[j]: 0..9 }\nrepeat i { g: str(j, \".#\") }\n\
        repeat i { k: 0..9, b[k]: 0..9 }\nrepeat 3 { op: word(\"add\", \"top\", \"x\"), if op == \"add\" { x: real(0, 9, 1), y: 1..9 } \
        elif op != \"x\" { w: str(1, \"a-z\") } }\np[at in 2..i]: 1..9\nz: 1..9";
    let input = "2 3 ab\n1 2 3\n4 5 6\n..#\n#..\n0\n2 7 8\nadd 1.5 2\nx\ntop q\n8\n9\n";
    reads_plainly(
        format,
        input,
        &["s", "t[1][2]", "g[1]", "p[0]", "z"],
        "ab 6 #.. 8 9",
    );
}

#[test]
fn cases_that_end_with_a_mark_or_the_file_among_blank_lines() {
    let format = "cases until \"0 0\"\nn: 0..9, m: 1..9\na[n]: 1..9\nz: 1..9";
    reads_plainly(
        format,
        "2 1\n3 4\n5\n\n0 2\n\n6\n0 0\n1 1\n",
        &["m", "z"],
        "1 5 2 6",
    );
    reads_plainly(
        "cases until eof; n: 1..9, m: 1..9",
        "1 2\n\n3 4",
        &["m"],
        "2 4",
    );
}

#[test]
fn any_other_format_gets_a_general_reader() {
    let format = "cases until eof\nh: 0..23, \":\", m: 0..59\nline: text(0..80, \"a-z \")";
    let shown = [
        r#"out << m << " " << (ll)line.size() << "\n";"#,
        r#"writeln!(out, "{m} {}", line.len());"#,
        "print(m, len(line))",
    ];
    reads(format, "12:34\n a b\n1:05\n\n", shown, "34 4 5 0");
}
