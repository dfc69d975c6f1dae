//! The build cache always gives the right binary, and copes with damage.

use std::fs::{self, File};
use std::process::Stdio;

use walkdir::WalkDir;

use super::{Desk, SUM, Verdict, as_each_user, c_program, eventually};
use crate::support::Ran;

const PRINT_ANSWER: &str = "#include \"lib/answer.h\"\nprintf(\"%d\\n\", ANSWER);";

/// Makes C go through a compiler that runs `before` and logs its calls.
fn log_compiler(desk: &Desk, before: &str) {
    desk.script("cc", &format!("echo >> calls\n{before}\nexec gcc \"$@\""));
    desk.write(
        "ojgen.toml",
        "[languages.c]\ntool = \"./cc\"\nwritable = [\".\"]\n",
    );
}

fn cached_files(desk: &Desk, name: &str) -> Vec<std::path::PathBuf> {
    let all = WalkDir::new(desk.path("cache")).into_iter().flatten();
    let paths = all.map(|entry| entry.path().to_owned());
    paths
        .filter(|path| path.is_file() && (name.is_empty() || path.ends_with(name)))
        .collect()
}

#[test]
fn an_edit_shows_even_with_the_same_size_and_time_and_undoing_it_builds_nothing() {
    as_each_user(|desk| {
        log_compiler(desk, "");
        let define = |value| {
            desk.write("lib/answer.h", "#include \"inner.h\"\n")
                .write("lib/inner.h", format!("#define ANSWER {value}\n"));
            File::open(desk.path("lib/inner.h"))
                .unwrap()
                .set_modified(std::time::UNIX_EPOCH)
                .unwrap();
            desk.test(PRINT_ANSWER, &[])
        };
        define(3).is("AC");
        define(4).is("WA");
        let calls = desk.read("calls");
        define(3).is("AC");
        define(4).is("WA");
        assert_eq!(desk.read("calls"), calls);
    });
}

#[test]
fn changed_flags_and_a_changed_compiler_build_again() {
    as_each_user(|desk| {
        let body = "printf(\"%d\\n\", ANSWER);";
        for (value, verdict) in [(3, "AC"), (4, "WA")] {
            desk.write(
                "ojgen.toml",
                format!("[languages.c]\nflags = [\"-DANSWER={value}\"]\n"),
            );
            desk.test(body, &[]).is(verdict);
        }
        for (value, verdict) in [(3, "AC"), (4, "WA")] {
            log_compiler(desk, &format!("set -- -DANSWER={value} \"$@\""));
            desk.test(body, &[]).is(verdict);
        }
    });
}

#[test]
fn a_header_saved_during_the_build_is_not_taken_for_what_was_built() {
    let desk = Desk::new();
    desk.write("lib/answer.h", "#define ANSWER 3\n");
    // The second call is the linker's, when the header has been read.
    log_compiler(
        &desk,
        "[ $(wc -l < calls) -eq 2 ] && echo '#define ANSWER 4' > lib/answer.h",
    );
    desk.test(PRINT_ANSWER, &[]).is("AC");
    desk.test(PRINT_ANSWER, &[]).is("WA");
}

#[test]
fn several_runs_share_one_cache() {
    as_each_user(|desk| {
        desk.write("a.c", c_program(SUM));
        let mut commands: Vec<_> = (0..4).map(|_| desk.command(&["test", "a.c"])).collect();
        let runs: Vec<_> = commands
            .iter_mut()
            .map(|it| it.stdout(Stdio::piped()).spawn().unwrap())
            .collect();
        for run in runs {
            Ran::from(run.wait_with_output().unwrap()).is("AC");
        }
        assert_eq!(cached_files(desk, "program").len(), 1);
    });
}

#[test]
fn whatever_is_damaged_is_built_again() {
    let desk = Desk::new();
    desk.test(SUM, &[]).is("AC");
    for file in cached_files(&desk, "") {
        let size = fs::metadata(&file).unwrap().len();
        fs::write(&file, vec![b'?'; size as usize]).unwrap();
        desk.test(SUM, &[]).is("AC");
        fs::remove_file(&file).unwrap();
        desk.test(SUM, &[]).is("AC");
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    as_each_user(|desk| {
        desk.write("cache", "a file, where a folder should be");
        desk.test(SUM, &[])
            .is("AC")
            .says("cannot use the cache")
            .says("OJGEN_CACHE_DIR");
        assert_eq!(desk.temporary_files(), 0);
    });
}

#[test]
fn a_full_disk_is_not_a_compile_error() {
    let desk = Desk::new();
    log_compiler(&desk, "echo 'as: No space left on device'; exit 1");
    desk.test(SUM, &[]).exits(2).says("free some disk space");
}

#[test]
fn the_least_recently_used_builds_go_when_the_cache_is_full() {
    let desk = Desk::new();
    desk.write("ojgen.toml", "[build]\ncache_size = \"5MiB\"\n");
    for version in 0..6 {
        desk.test(
            &format!(
                "static volatile char ballast[1 << 20] = {{{version}, 1}}; ballast[argc] = 2; {SUM}"
            ),
            &[],
        )
        .is("AC");
    }
    let sizes = cached_files(&desk, "")
        .into_iter()
        .map(|path| path.metadata().unwrap().len());
    assert!((1 << 20..=5 << 20).contains(&sizes.sum::<u64>()));
}

#[test]
#[cfg(target_os = "linux")]
fn the_big_header_is_precompiled_for_later_builds_and_may_be_damaged() {
    let desk = Desk::new();
    // With this flag GCC lists the headers that it reads, and marks a precompiled one with `!`.
    desk.write(
        "ojgen.toml",
        "[languages.cpp]\nflags = [\"-std=c++98\", \"-H\"]\n",
    );
    let wrong = |version| {
        desk.write(
            "a.cpp",
            format!("#include <bits/stdc++.h>\nint main() {{ std::cout << {version}; }}\n"),
        );
        desk.ojgen(&["test", "a.cpp"])
            .is("WA")
            .says(&format!("found `{version}`"))
    };
    wrong(10).never_says(".gch");
    eventually("the header was ready", || {
        !cached_files(&desk, "stdc++.h.gch").is_empty()
    });
    wrong(11).says("! /").says("stdc++.h.gch");
    File::options()
        .write(true)
        .open(&cached_files(&desk, "stdc++.h.gch")[0])
        .unwrap()
        .set_len(1 << 20)
        .unwrap();
    wrong(12);
}

#[test]
fn a_header_that_would_now_be_found_first_builds_again() {
    let wrong = "#define K 4\n";
    for (name, text) in [
        ("mine/k.h", wrong),
        ("k.h", wrong),
        ("lib/inner.h", wrong),
        ("optional.h", ""),
        (
            "lib/features.h",
            "#include_next <features.h>\n#define OFF 1\n",
        ),
    ] {
        let desk = Desk::new();
        desk.write(
            "ojgen.toml",
            "languages.c.flags = ['-Imine', '-I', 'lib', '-Ilast']",
        );
        desk.write("lib/k.h", "#include \"inner.h\"\n")
            .write("last/inner.h", "#define K 3\n");
        let body = "#include \"k.h\"\n#if __has_include(\"optional.h\") || OFF\nputs(\"0\");\n#endif\nprintf(\"%d\\n\", K);";
        desk.test(body, &[]).is("AC");
        desk.write(name, text);
        desk.test(body, &[]).is("WA");
    }
}

#[test]
fn a_new_module_and_a_changed_library_build_again() {
    let desk = Desk::new();
    desk.write("a.py", "from fractions import Fraction\nprint(Fraction(3))");
    desk.write("a.rs", "mod k; fn main() { println!(\"{}\", k::K); }")
        .write("k/mod.rs", "pub const K: u8 = 3;");
    desk.write("ojgen.toml", "[languages.own]\nextensions = ['own']\ncompile = ['gcc', '-Ilib', '-xc', '{source}', '-o', '{output}']");
    desk.write("a.own", c_program("#include <k.h>\nputs(K);"))
        .write("lib/k.h", "#define K \"3\"");
    for (program, file, text, verdict) in [
        ("a.py", "fractions.py", "def Fraction(n): return 4", "WA"),
        ("a.rs", "k.rs", "pub const K: u8 = 4;", "CE"),
        ("a.own", "lib/k.h", "#define K \"4\"", "WA"),
    ] {
        desk.ojgen(&["test", program]).is("AC");
        desk.write(file, text);
        desk.ojgen(&["test", program]).is(verdict);
    }
}
