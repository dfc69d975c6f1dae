//! The commands of a contest: the current folder's problem, one's own cases, stubs and bundles.

mod bundles;
mod cases;
mod folders;
mod machine;
mod stubs;

use crate::support::{Folder, Ran, run};

const SUM: &str = "print(sum(map(int, input().split())))";
const SPEC: &str = "[input]\nformat = 'a: 1..9, b: 1..9'\n[reference]\ncode = 'print(a + b)'\n";

/// An archive with the problem `judge-7a`, which has one sample.
fn archive() -> Folder {
    let folder = Folder::with_spec("judge-7a", SPEC);
    folder
        .write("golden/judge-7a/sample-1.in", "1 2\n")
        .write("golden/judge-7a/sample-1.out", "3\n");
    folder
}

fn within(folder: &Folder, place: &str, args: &[&str]) -> Ran {
    run(folder.command(args).current_dir(folder.path(place)), b"")
}
