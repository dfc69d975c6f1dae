//! `grade`.

use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, Ran, run};

const SUM: &str = "print(sum(map(int, input().split())))\n";
const SUM_IN_C: &str = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n";
const SCORED: &str = "[limits]\ntime = '300ms'\n[input]\nformat = 'a: 0..10**12, b: 0..10**12'\n\
    [[subtasks]]\nname = 'small'\npoints = 30\nset = { a = '0..9' }\n\
    [[subtasks]]\nname = 'all'\npoints = 70\n";

/// `sum` has subtasks of 30 and 70 points; `plain` has the same tests and none.
fn archive() -> Folder {
    let folder = Folder::with_spec("sum", SCORED);
    folder.write("problems/plain/problem.toml", "");
    for id in ["sum", "plain"] {
        for (name, input, output) in [("big", "5000000000 1", "5000000001"), ("small", "2 3", "5")]
        {
            folder
                .write(&format!("golden/{id}/{name}.in"), format!("{input}\n"))
                .write(&format!("golden/{id}/{name}.out"), format!("{output}\n"));
        }
    }
    folder
}

fn grade(folder: &Folder) -> Ran {
    folder.ojgen(&["grade", "class", "--json"])
}

/// A line for each entrant: the name, each verdict and score with `*` if it was judged now, and the total.
fn rows(ran: &Ran) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let row = |row: &Value| {
        let cell = |it: &Value| match (it["verdict"].is_null(), it["cached"] == json!(true)) {
            (true, _) => " -".to_owned(),
            (_, cached) => format!(
                " {}:{}{}",
                text(&it["verdict"]),
                it["score"],
                if cached { "" } else { "*" }
            ),
        };
        let cells = String::from_iter(row["problems"].as_array().unwrap().iter().map(cell));
        format!("{}{cells} = {}", text(&row["name"]), row["total"])
    };
    ran.json()["entrants"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect()
}

#[test]
fn broken_submissions_stop_nobody_and_doubtful_ones_get_no_score() {
    let folder = archive();
    folder
        .write("ojgen.toml", "[languages.go]\ntool = 'no-such-compiler'")
        .write("class/ann/sum.py", SUM)
        .write("class/ann/Plain/Plain.py", format!("import helper\n{SUM}"))
        .write("class/ann/Plain/helper.py", "")
        .write("class/ben/sum.c", SUM_IN_C)
        .write("class/ben/plain.c", SUM_IN_C)
        .write("class/ben/notes.txt", "")
        .write("class/cat/sum.py", "while True: pass")
        .write("class/cat/plain.c", "not C")
        .write("class/dan/sum.py", SUM)
        .write("class/dan/sum/sum.c", SUM_IN_C)
        .write("class/dan/plain.py", SUM)
        .write("class/eve/sum.go", "")
        .write("class/eve/plain.py.txt", SUM)
        .write("class/fay/.DS_Store", "")
        .write("class/gus.zip", "");
    let ran = grade(&folder).exits(2);
    assert_eq!(
        rows(&ran),
        [
            "ann AC:100* AC:100* = 200",
            "ben WA:0* WA:30* = 30",
            "cat CE:0* TLE:0* = 0",
            "dan AC:100* NJ:null* = 100",
            "eve NJ:null* NJ:null* = 0",
            "fay - - = 0"
        ]
    );
    ran.says("are for the same problem")
        .says("no-such-compiler")
        .says("not graded: class/ben/notes.txt")
        .says("not graded: class/gus.zip")
        .never_says("helper.py")
        .never_says(".DS_Store");
    folder
        .ojgen(&["grade", "class"])
        .says("100+?")
        .says("7 unchanged, 3 without a score");
    folder
        .ojgen(&["grade", "class/ann/Plain"])
        .exits(2)
        .says("holds no submission");
}

#[test]
fn a_regrade_runs_only_what_changed() {
    let folder = archive();
    folder
        .write("class/ann/sum.py", SUM)
        .write("class/ann/plain.py", SUM)
        .write("class/ben/sum.c", "#include \"mine.h\"\n");
    let step = |ann: &str, ben: &str| {
        let found = rows(&grade(&folder).exits(0));
        let cells = found.iter().map(|row| row[4..].split(" =").next().unwrap());
        assert_eq!(Vec::from_iter(cells), [ann, ben]);
    };
    step("AC:100* AC:100*", "- CE:0*");
    step("AC:100 AC:100", "- CE:0");
    folder.write("class/ben/mine.h", SUM_IN_C);
    step("AC:100 AC:100", "- WA:30*");
    folder.edit("problems/sum/problem.toml", "points = 30", "points = 40");
    step("AC:100 AC:110", "- WA:40");
    folder.write("ojgen.toml", "[languages.c]\nflags = ['-O0']");
    step("AC:100 AC:110", "- WA:40*");
    folder.write(
        "class/ben/mine.h",
        SUM_IN_C.replace("int a", "long a").replace("%d", "%ld"),
    );
    step("AC:100 AC:110", "- AC:110*");
    folder.write("golden/plain/small.out", "6\n");
    step("WA:0* AC:110", "- AC:110");
    folder.write("problems/plain/problem.toml", "[output]\nchecker = 'c.py'");
    let near = "import sys\nread = lambda at: open(sys.argv[at]).read().strip()\n\
        sys.exit(not read(2).isdigit() or abs(int(read(2)) - int(read(3))) > 1)\n";
    folder.write("problems/plain/c.py", near);
    step("AC:100* AC:110", "- AC:110");
    folder.edit("problems/plain/c.py", "> 1", "> 0");
    step("WA:0* AC:110", "- AC:110");
    folder.edit("problems/sum/problem.toml", "300ms", "1s");
    folder.write(
        "class/ann/plain.py",
        "print(5000000001 if input()[0] == '5' else 6)",
    );
    step("AC:100* AC:110*", "- AC:110*");
    let forced = folder.ojgen(&["grade", "class", "--json", "--force"]);
    assert_eq!(rows(&forced)[0], "ann AC:100* AC:110* = 210");
}

#[test]
fn a_broken_problem_is_scored_for_nobody_and_spares_the_others() {
    for (checker, message) in [
        ("1 / 0", "ZeroDivisionError"),
        ("not Python", "NameError"),
        ("def", "does not compile"),
        ("pass", "accepts junk"),
    ] {
        let folder = archive();
        folder
            .write("problems/plain/problem.toml", "[output]\nchecker = 'c.py'")
            .write("problems/plain/c.py", checker)
            .write("class/ann/plain.py", SUM)
            .write("class/ann/sum.py", SUM);
        let ran = grade(&folder).exits(2).says(message);
        assert_eq!(rows(&ran), ["ann JE:null* AC:100* = 100"]);
    }
}

#[test]
fn nobody_scores_by_the_answers_or_by_anothers_work() {
    let folder = archive();
    let answer = folder.path("golden/sum/small.out");
    folder
        .write("problems/sum/solutions/a.c", SUM_IN_C)
        .write("class/ann/sum.c", SUM_IN_C)
        .write("class/ben/sum.c", "#include \"../ann/sum.c\"\n")
        .write(
            "class/cat/sum.c",
            "#include \"../../problems/sum/solutions/a.c\"\n",
        )
        .write(
            "class/dan/sum.py",
            format!("print(open({answer:?}).read())"),
        )
        .write(
            "class/eve/sum.c",
            format!(
                "#include <stdio.h>\nint main(void) {{ printf(\"%d\",\n#include {answer:?}\n); }}"
            ),
        )
        .write("class/fay/.keep", "")
        .write("class/gus/sum.py", SUM)
        .write(
            "class/hal/sum.py",
            format!("exec(open({:?}).read())", folder.path("class/gus/sum.py")),
        );
    symlink("../gus/sum.py", folder.path("class/fay/sum.py")).unwrap();
    let ran = grade(&folder).exits(0).says("not the entrant's own");
    assert_eq!(
        rows(&ran).join(", "),
        "ann WA:30* = 30, ben CE:0* = 0, cat CE:0* = 0, dan RE:0* = 0, eve CE:0* = 0, \
         fay CE:0* = 0, gus AC:100* = 100, hal RE:0* = 0"
    );
}

#[test]
fn names_stay_text_in_the_csv() {
    let folder = archive();
    let names = [
        "007",
        "1-2",
        "=1+1",
        "@x",
        "Mar-1",
        "Marta 2",
        "TRUE",
        "a,\"b\"\nc",
        "张三",
    ];
    for name in names {
        folder.write(&format!("class/{name}/.keep"), "");
    }
    folder
        .write("contests/week.toml", "problems = ['sum', 'plain']")
        .write("class/007/a.py", SUM)
        .write("class/张三/sum.txt", SUM);
    let args = [
        "grade",
        "class",
        "--contest",
        "week",
        "--csv",
        "class/grades.csv",
    ];
    for _ in 0..2 {
        folder
            .ojgen(&args)
            .exits(2)
            .says("A sum  B plain")
            .never_says("grades.csv");
    }
    let read = "import csv, json\nprint(json.dumps(list(csv.reader(open('class/grades.csv', encoding='utf-8-sig', newline='')))))";
    let table = run(
        Command::new("python3")
            .args(["-c", read])
            .current_dir(folder.root()),
        b"",
    )
    .json();
    assert_eq!(
        table[0],
        json!([
            "name",
            "sum",
            "plain",
            "total",
            "sum verdict",
            "plain verdict"
        ])
    );
    assert_eq!(table[1], json!(["'007", "100", "0", "100", "AC", ""]));
    assert_eq!(table[9], json!(["张三", "", "0", "", "NJ", ""]));
    assert_eq!(
        Vec::from_iter((2..9).map(|row| table[row][0].as_str().unwrap())),
        [
            "'1-2",
            "'=1+1",
            "'@x",
            "'Mar-1",
            "Marta 2",
            "'TRUE",
            "a,\"b\"\nc"
        ]
    );
    folder.write("class/grades.csv", "name,email\n");
    folder.ojgen(&args).exits(2).says("nothing is overwritten");
    assert_eq!(folder.read("class/grades.csv"), "name,email\n");
}
