//! Whole programs: what CPython prints for each file in `scripts/`, its translations print too.

use std::process::Command;

use super::backends::{BACKENDS, difference};
use crate::support::{Folder, repository, run};

const INPUT: &[u8] = b"3\n10 -20 30\nhello world\n1.5 two\nline five\r\nsix seven\n8\n9";

#[track_caller]
pub fn assert_translations_agree(folder: &Folder, input: &[u8]) {
    let mut python = Command::new("python3");
    let expected = run(
        python.args(["-B", "main.py"]).current_dir(folder.root()),
        input,
    )
    .exits(0)
    .stdout;
    assert!(!expected.is_empty(), "the program prints nothing");
    let differences =
        BACKENDS
            .iter()
            .filter_map(|backend| match backend.build_from(folder, "main.py") {
                Ok(binary) => difference(backend.name, &binary.run_on(input), &expected),
                Err(failure) => Some(failure),
            });
    assert_eq!(Vec::from_iter(differences).join("\n"), "");
    // The build that looks for exceptions must find none.
    folder
        .write("test/1.in", input)
        .write("test/1.out", expected);
    folder.ojgen(&["test", "main.py", "--as", "cpp"]).exits(0);
}

macro_rules! scripts {
    ($($(#[$attribute:meta])* $name:ident)*) => {
        $(#[test] $(#[$attribute])* fn $name() {
            let folder = Folder::new();
            folder.write("main.py", include_str!(concat!("scripts/", stringify!($name), ".py")));
            assert_translations_agree(&folder, INPUT);
        })*

        #[test]
        fn every_script_is_tested() {
            let files = std::fs::read_dir(repository("tests/suite/conformance/scripts")).unwrap();
            assert_eq!(files.count(), [$(stringify!($name)),*].len());
        }
    };
}

scripts! {
    byte_streams caught_errors containers exact_fractions exits iteration_tools opened_input other_places
    rebinding replaced_streams seeded_random text_streams unset_values whole_input
    #[ignore = "needs the package ac-library-python"] atcoder_library
    #[ignore = "needs the package sortedcontainers"] sorted_containers
}

#[test]
fn modules_beside_the_source_are_compiled_in() {
    let folder = Folder::new();
    folder.write("main.py", "print('first')\nimport counting\nfrom lib.shapes import *\nfrom counting import total\ncounting.add(area(int(input())))\nprint(total, counting.total, heappop(1), counting.NAME)\n");
    folder.write("counting.py", "import numbers\nprint('loading')\nNAME = __name__\ntotal = 1\ndef add(x):\n    global total\n    total += x\nif __name__ == '__main__':\n    print(eval('1'))\n");
    folder.write(
        "lib/shapes.py",
        "from heapq import heappop\ndef area(r): return r * r\ndef _hidden(): pass\n",
    );
    folder.write(
        "heapq.py",
        "def heappop(x): return 'not the standard one'\n",
    );
    assert_translations_agree(&folder, INPUT);
}
