//! `ojgen test --watch`.

use std::fs::{self, File};
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};

use super::{Desk, c_program, eventually};

/// Ends the watch even if the test fails.
struct Watching(Child);

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
fn each_saved_file_starts_one_round() {
    let desk = Desk::new();
    desk.write("a.c", c_program("#include \"it.h\"\n"))
        .write("it.h", "puts(\"3\");");
    let log = File::create(desk.path("log")).unwrap();
    let mut command = desk.command(&["test", "a.c", "--watch"]);
    let mut ojgen = Watching(
        command
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap(),
    );
    let mut rounds = 0;
    let mut next_round_says = |text: &str| {
        rounds += 1;
        eventually("a round ended", || {
            desk.read("log").matches("watching for changes").count() >= rounds
        });
        let log = desk.read("log");
        let round = log.split("watching for changes").nth(rounds - 1).unwrap();
        assert!(
            round.contains(text),
            "no {text:?} in round {rounds} of:\n{log}"
        );
    };
    // As editors do, by renaming.
    let save = |name: &str, text: &str| {
        desk.write("saving", text);
        fs::rename(desk.path("saving"), desk.path(name)).unwrap();
    };
    next_round_says("AC: 1 of 1");
    save("it.h", "puts(\"4\");");
    next_round_says("WA: 0 of 1");
    save("test/1.out", "4");
    next_round_says("AC: 1 of 1");
    save("a.c", "oops");
    next_round_says("CE: ");
    save("test/2.in", "");
    next_round_says("CE: ");
    save("a.c", &c_program("puts(\"4\");"));
    next_round_says("NJ: 1 of 2");
    kill_process(Pid::from_child(&ojgen.0), Signal::INT).unwrap();
    assert_eq!(ojgen.0.wait().unwrap().code(), Some(130));
}
