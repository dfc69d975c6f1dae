//! C and C++, by GCC or Clang.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{BuildRequest, BuiltInLanguage};
use crate::diagnostic::Result;
use crate::files::shown;
use crate::process::{ByteSize, on_path};
use crate::toolchain::Profile;
use crate::toolchain::plan::{BuildPlan, BuildStep, ENTRY, EXECUTABLE, words};
use crate::toolchain::precompiled::{self, Header};

pub const C: BuiltInLanguage = BuiltInLanguage {
    name: "c",
    extensions: "c",
    tool: "gcc",
    flags: "-std=gnu17 -O2 -DONLINE_JUDGE",
    install: "install GCC (`apt install gcc`, `dnf install gcc` or `brew install gcc`)",
    question: None,
    extra_memory: ByteSize(0),
    plan: |request| plan(request, "c"),
};

pub const CPP: BuiltInLanguage = BuiltInLanguage {
    name: "cpp",
    extensions: "cpp cc cxx c++ C",
    tool: "g++",
    flags: "-std=gnu++20 -O2 -DONLINE_JUDGE",
    install: "install g++ (`apt install g++`, `dnf install gcc-c++` or `brew install gcc`)",
    plan: |request| plan(request, "c++"),
    ..C
};

const SANITIZE: &str = "-g -O1 -fno-omit-frame-pointer -fsanitize=address,undefined \
    -fno-sanitize-recover=all -D_GLIBCXX_DEBUG";
const TRAP_OVERFLOW: &str =
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero -fsanitize-undefined-trap-on-error";
/// Leaks are no fault here. A failed check of the standard library aborts, and gets its trace so.
const ASAN_OPTIONS: &str = "detect_leaks=0:handle_abort=1:print_legend=0";
const SEARCH_PATHS: [&str; 4] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
];

const SEARCH_OPTIONS: [&str; 4] = ["-iquote", "-I", "-isystem", "-idirafter"];

fn plan(request: &BuildRequest, dialect: &str) -> Result<BuildPlan> {
    let mut plan = BuildPlan {
        run: vec![EXECUTABLE.to_owned()],

        ..BuildPlan::default()
    };
    look_up_headers(request, &mut plan);
    let (libraries, mut compiler): (Vec<_>, Vec<_>) = request
        .command()
        .into_iter()
        .partition(|word| word.starts_with("-l"));
    compiler.extend(words(match request.profile {
        Profile::Normal | Profile::Repeated => "",
        Profile::Sanitize => SANITIZE,
        Profile::Emitted => "-Wall -Wextra",
        Profile::OverflowChecked => TRAP_OVERFLOW,
    }));
    if request.profile == Profile::Sanitize {
        plan.allowance.is_sanitized = true;
        plan.environment
            .push(("ASAN_OPTIONS", ASAN_OPTIONS.to_owned()));
    }
    if dialect == "c++"
        && request
            .own
            .iter()
            .all(|file| precompiled::suits(&file.text()))
    {
        plan.precompiled = Header::new(request.toolchain, request.tool, &compiler);
    }

    let mut link = BuildStep::new(compiler.clone());
    for (index, file) in request.own.iter().enumerate() {
        let object = format!("{ENTRY}/{index}.o");
        let mut step = BuildStep::new(compiler.clone());
        // A copy must find the headers that lie beside its original.
        let beside = file
            .origin
            .as_deref()
            .and_then(|path| request.spelled(path.parent()?));
        step.command
            .extend(beside.map(|folder| format!("-iquote{folder}")));
        step.command.extend(words(&format!(
            "-pipe -MD -MT object -MF {ENTRY}/{index}.d -c -x {dialect}"
        )));
        step.command.extend([
            request.path_of(file, &mut plan),
            "-o".to_owned(),
            object.clone(),
        ]);
        step.shortcuts
            .extend(plan.precompiled.as_ref().map(Header::flag));
        plan.steps.push(step);
        link.command.push(object);
    }
    link.command.extend(libraries);
    link.command
        .extend(words(&format!("-lm -pthread -o {EXECUTABLE}")));
    link.shortcuts = link_shortcuts(request);
    if request.profile == Profile::Repeated && !link.shortcuts.is_empty() {
        link.shortcuts.push(plan.add_fork_server());
    }
    plan.steps.push(link);
    Ok(plan)
}

/// A static executable starts three times as fast, and gold links it in half the time.
fn link_shortcuts(request: &BuildRequest) -> Vec<String> {
    // With glibc before 2.34, a static program that uses threads crashes.
    let may_use_threads = (request.sources.files.iter().map(|file| file.text()))
        .any(|text| text.contains("thread") || text.contains("async"));
    if !crate::process::LINKS_STATICALLY || request.profile == Profile::Sanitize || may_use_threads
    {
        return Vec::new();
    }
    let mut flags = words("-static -Wl,--build-id=none");
    if !request.flags.iter().any(|flag| flag.starts_with("-flto")) {
        // Its plugin would look at each object in the static libraries.
        flags.push("-fno-lto".to_owned());
    }
    if !on_path(Path::new("ld.gold")).is_empty() {
        flags.push("-fuse-ld=gold".to_owned());
    }
    flags
}

/// The variables that tell the compiler where to look.
pub fn search_variables() -> [Option<OsString>; 4] {
    SEARCH_PATHS.map(std::env::var_os)
}

/// The values of an option, whether or not a blank comes before them.
fn values_of<'a>(option: &'a str, flags: &'a [String]) -> impl Iterator<Item = PathBuf> + 'a {
    (0..flags.len()).filter_map(move |at| match flags[at].strip_prefix(option)? {
        "" => flags.get(at + 1).map(PathBuf::from),
        joined => Some(joined.into()),
    })
}

/// The folders that flags and variables add to the search for headers, in the compiler's order.
pub fn header_folders(flags: &[String], home: &Path) -> Vec<PathBuf> {
    let by_flags = SEARCH_OPTIONS
        .iter()
        .flat_map(|option| values_of(option, flags));
    let by_variables = search_variables()
        .into_iter()
        .flatten()
        .flat_map(|list| Vec::from_iter(std::env::split_paths(&list)));
    by_flags
        .chain(by_variables)
        .map(|folder| home.join(folder))
        .collect()
}

/// The local headers that `-include` names.
pub fn forced_headers(flags: &[String], home: &Path) -> Vec<PathBuf> {
    let folders = [vec![home.to_owned()], header_folders(flags, home)].concat();
    let find = |name: PathBuf| {
        folders
            .iter()
            .map(|it| it.join(&name))
            .find(|it| it.is_file())
    };
    values_of("-include", flags).filter_map(find).collect()
}

/// The flags, less those that bring in headers.
pub fn without_headers(mut flags: Vec<String>) -> Vec<String> {
    let options = || SEARCH_OPTIONS.iter().chain(&["-include"]);
    let mut is_value = false;
    flags.retain(|flag| {
        let was_value = std::mem::replace(&mut is_value, options().any(|it| flag == it));
        !was_value && !options().any(|it| flag.starts_with(it))
    });
    flags
}

/// Follows each header's name to every folder in which the compiler could find it.
fn look_up_headers(request: &BuildRequest, plan: &mut BuildPlan) {
    let (flags, home) = (&request.flags, &request.toolchain.folder);
    let searched = header_folders(flags, home);
    searched
        .iter()
        .for_each(|folder| plan.lookups.give(folder.clone()));

    let own = request
        .own
        .iter()
        .filter_map(|file| Some((file.origin.clone()?, file.cleaned().bytes)));
    let mut pending: Vec<(PathBuf, Vec<u8>)> = own.collect();
    let beside: Vec<PathBuf> = pending
        .iter()
        .map(|(path, _)| path.with_file_name(""))
        .collect();
    for forced in values_of("-include", flags) {
        let folders = [home].into_iter().chain(&beside).chain(&searched);
        pending.extend(folders.filter_map(|folder| plan.lookups.follow(folder.join(&forced))));
    }
    while let Some((path, bytes)) = pending.pop() {
        plan.objection = plan.objection.take().or_else(|| hidden_line(&path, &bytes));
        let own_folder = [path.with_file_name("")];
        for (name, is_quoted) in String::from_utf8_lossy(&bytes)
            .lines()
            .flat_map(headers_named)
        {
            let folders = own_folder
                .iter()
                .chain(&beside)
                .filter(|_| is_quoted)
                .chain(&searched);
            pending.extend(folders.filter_map(|folder| plan.lookups.follow(folder.join(name))));
        }
    }
}

/// The names in quotes or in angle brackets on a line that includes a file, tests for one, or
/// defines a macro that may name one.
fn headers_named(line: &str) -> Vec<(&str, bool)> {
    let is_directive = line
        .trim_start_matches(['\u{feff}', ' ', '\t'])
        .starts_with('#');
    if !is_directive
        || !["include", "define", "embed"]
            .iter()
            .any(|word| line.contains(word))
    {
        return Vec::new();
    }
    let quoted = line.split('"').skip(1).step_by(2).map(|name| (name, true));
    let bracketed = line
        .split('<')
        .skip(1)
        .filter_map(|rest| Some((rest.split_once('>')?.0, false)));
    quoted
        .chain(bracketed)
        .filter(|(name, _)| !name.is_empty())
        .collect()
}

/// In Shift-JIS, GBK and Big5 a character may end in the byte of `\`. At the end of a comment, that
/// makes the next line a comment too.
fn hidden_line(path: &Path, bytes: &[u8]) -> Option<String> {
    let lines: Vec<&[u8]> = bytes
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii)
        .collect();
    let hides = |pair: &[&[u8]]| {
        matches!(pair[0], [.., 0x80..=0xff, b'\\'])
            && str::from_utf8(pair[0]).is_err()
            && memchr::memmem::find(pair[0], b"//").is_some()
            && !(pair[1].is_empty() || pair[1].starts_with(b"//"))
    };
    let line = lines.windows(2).position(hides)? + 1;
    Some(format!(
        "{}:{line}: error: this comment is not UTF-8, and its last character ends in the byte 0x5C; \
         compilers take that for a `\\`, and drop the next line",
        shown(path)
    ))
}
