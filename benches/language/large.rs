//! Ints far past 64 bits, in the interpreter and both emitted programs, beside CPython.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use super::{ojgen, output};

const ROUNDS: usize = 9;

/// Each with its `n`.
const PROGRAMS: [(&str, u32, &str); 2] = [
    (
        "factorial",
        10_000,
        "import math\nprint(math.factorial(n))\n",
    ),
    (
        "bitset",
        2_000,
        "mask = (1 << 10**6) - 1\nreachable = 1\nfor i in range(1, n + 1):\n    \
         reachable |= reachable << (i * 7919 % 9973)\n    reachable &= mask\nprint(reachable.bit_count())\n",
    ),
];

/// Says whether none is slower than CPython.
pub fn compare(scratch: &Path) -> bool {
    println!("Large ints: least time of {ROUNDS} whole processes, as a share of CPython's");
    let shares = PROGRAMS.iter().flat_map(|&(id, n, code)| {
        let [cpython, ours @ ..] = measure(&scratch.join(id), n, code);
        let [interpreter, cpp, rust] = ours.map(|seconds| seconds / cpython);
        println!("{id:12}CPython {cpython:.3} s, interpreter {interpreter:.2}, C++ {cpp:.2}, Rust {rust:.2}");
        [interpreter, cpp, rust]
    });
    shares.fold(0.0, f64::max) <= 1.0
}

fn measure(folder: &Path, n: u32, code: &str) -> [f64; 4] {
    fs::create_dir_all(folder.join("problems/p")).unwrap();
    let spec = format!("[input]\nformat = 'n: 1..{n}'\n[solution]\ncode = '''\n{code}'''\n");
    fs::write(folder.join("problems/p/problem.toml"), spec).unwrap();
    fs::write(folder.join("input"), format!("{n}\n")).unwrap();
    let script = format!("import sys\nsys.set_int_max_str_digits(0)\nn = int(input())\n{code}");
    let command = |program: &str, args: &[&str]| {
        let mut command = Command::new(program);
        command.args(args).current_dir(folder);
        command
    };
    output(ojgen(&["gen", "p", "--out", "."]).current_dir(folder));
    output(&mut command("g++", &["-O2", "main.cpp", "-o", "cpp"]));
    output(&mut command(
        "rustc",
        &["-O", "--edition=2021", "main.rs", "-o", "rust"],
    ));
    let mut commands = [
        command("python3", &["-c", &script]),
        command(env!("CARGO_BIN_EXE_ojgen"), &["run", "p"]),
        command("./cpp", &[]),
        command("./rust", &[]),
    ];
    let (mut least, mut expected) = ([f64::MAX; 4], None);
    for _ in 0..ROUNDS {
        for (command, least) in commands.iter_mut().zip(&mut least) {
            let start = Instant::now();
            let printed = output(command.stdin(File::open(folder.join("input")).unwrap()));
            *least = least.min(start.elapsed().as_secs_f64());
            assert!(
                *expected.get_or_insert_with(|| printed.clone()) == printed,
                "{command:?} differs"
            );
        }
    }
    least
}
