//! `contests/NAME.toml`, and the commands that take `--contest`.

use super::{SUM, archive};

#[test]
fn check_takes_only_the_contests_problems() {
    let folder = archive();
    let echo = "[input]\nformat = 'n: 1..9'\n[solution]\nfile = 'a.py'\n";
    folder
        .write("problems/echo/problem.toml", echo)
        .write("problems/echo/a.py", "print(input())\n")
        .write("golden/echo/sample-1.in", "1\n")
        .write("golden/echo/sample-1.out", "1\n")
        .write("problems/broken/problem.toml", "title = ")
        .write("contests/day.toml", "problems = ['sum', 'echo']");
    let ran = folder.ojgen(&["check", "--contest", "day", "--json"]);
    let report = ran.exits(0).json();
    let problems = report["problems"].as_array().unwrap().iter();
    let mut ids = Vec::from_iter(problems.map(|problem| problem["id"].as_str().unwrap()));
    ids.sort();
    assert_eq!(ids, ["echo", "sum"]);
}

#[test]
fn a_mistake_in_a_contest_is_shown_at_its_place() {
    let folder = archive();
    let check = |name| folder.ojgen(&["check", "--contest", name]).exits(2);
    check("day")
        .says("no contest `day`")
        .says("contests/NAME.toml");
    folder.write("outside/problem.toml", SUM);
    for (text, message, place) in [
        (
            "problems = ['sum']\ntitel = 'a'",
            "did you mean `title`",
            "2:1",
        ),
        ("problems = ['sum',\n'summ']", "did you mean `sum`", "2:1"),
        ("problems = ['sum',\n 'sum']", "lists `sum` twice", "2:2"),
        (
            "problems = ['../outside']",
            "no problem `../outside`",
            "1:13",
        ),
        ("problems = []", "has no problems", "1:12"),
        ("title = 'a'", "missing key `problems`", "1:1"),
    ] {
        folder.write("contests/day.toml", text);
        check("day")
            .says(message)
            .says(&format!("day.toml:{place}"));
    }
    check("days").says("did you mean `day`");
}
