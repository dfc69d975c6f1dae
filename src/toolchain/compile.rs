//! Runs compilers and build scripts, under limits and in the sandbox.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Toolchain;
use super::plan::{BuildPlan, BuildStep, COPIES, FORK_SERVER, expand};
use super::tool::Tool;
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::process::{
    ByteSize, End, Isolation, Job, JobLimits, Runner, ScratchFolder, StopReason, Time, free_bytes,
    memory_file, on_path,
};

const MAX_MESSAGE_BYTES: usize = 64 << 10;
const COMPILER_MEMORY: ByteSize = ByteSize::mebibytes(4096);
const ROOM_TO_LINK: ByteSize = ByteSize::mebibytes(16);
const COMPILER_STACK: ByteSize = ByteSize::mebibytes(64);
const COMPILER_FILE: ByteSize = ByteSize::mebibytes(1024);
/// Signs that a failure may come from a step's shortcuts, and not from the source.
const SHORTCUT_TROUBLE: [&str; 10] = [
    FORK_SERVER,
    "relocation",
    "ld returned",
    "linker command failed",
    "linking with",
    "collect2",
    "PCH",
    "precompiled",
    "internal compiler error",
    "unrecognized",
];
const FULL_DISK: [&str; 2] = ["No space left on device", "Disk quota exceeded"];

const SYSTEM_HEADERS: [&str; 2] = ["/usr/include", "/usr/local/include"];
/// Compilers start these by name.
const HELPER_TOOLS: [&str; 3] = ["cc", "as", "ld"];
/// How the variables begin that tell compilers where things are. Any other may hold a secret.
const COMPILER_VARIABLES: &str = "PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH \
    COMPILER_PATH GCC_EXEC_PREFIX JAVA_HOME NIX_ SDKROOT DEVELOPER_DIR MACOSX_DEPLOYMENT_TARGET";

/// What the steps of one build may see and touch.
pub struct BuildAccess {
    readable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
    environment: Vec<(OsString, OsString)>,
}

impl BuildAccess {
    /// `sources` are the program's own files, and those that they name.
    pub fn new(plan: &BuildPlan, sources: Vec<PathBuf>, entry: &Path) -> Self {
        let own_names = plan
            .tools
            .iter()
            .filter_map(|tool| tool.path.file_name().map(Path::new));
        // A wrapper such as ccache hands over to a later tool of the same name.
        let found = own_names
            .chain(HELPER_TOOLS.map(Path::new))
            .flat_map(on_path);
        let tools = plan
            .tools
            .iter()
            .cloned()
            .chain(found.map(|path| Tool::at(&path)));
        let readable = (tools
            .flat_map(|tool| [tool.installation(), tool.development_files()])
            .flatten())
        .chain(SYSTEM_HEADERS.map(PathBuf::from))
        .chain(plan.precompiled.iter().map(|header| header.folder.clone()))
        .chain(plan.build_readable.iter().cloned())
        .chain(sources);
        let mut environment: Vec<_> = match plan.inherits_environment {
            true => std::env::vars_os().collect(),
            false => compiler_variables(),
        };
        let own = plan.build_environment.iter().cloned();
        environment.extend(own.map(|(name, value)| (name.into(), value)));
        if plan.steps.iter().any(|step| step.among_copies) {
            environment.push(("PATH".into(), plan.search_path()));
        }
        Self {
            readable: readable.collect(),
            writable: plan
                .writable
                .iter()
                .cloned()
                .chain([entry.to_owned()])
                .collect(),
            environment,
        }
    }
}

fn compiler_variables() -> Vec<(OsString, OsString)> {
    let is_wanted = |name: &str| {
        COMPILER_VARIABLES
            .split_whitespace()
            .any(|start| name.starts_with(start))
    };
    std::env::vars_os()
        .filter(|(name, _)| name.to_str().is_some_and(is_wanted))
        .collect()
}

pub struct CompilerOutput {
    pub succeeded: bool,
    pub text: String,
}

pub fn run_step(
    toolchain: &Toolchain,
    step: &BuildStep,
    entry: &Path,
    access: &BuildAccess,
) -> Result<CompilerOutput> {
    let copies = expand(COPIES, entry);
    let folder = if step.among_copies {
        Path::new(&copies)
    } else {
        &toolchain.folder
    };
    let attempt = |shortcuts: &[String]| {
        let words = step.command.iter().chain(shortcuts);
        run_tool(
            toolchain,
            words.map(|word| expand(word, entry)).collect(),
            folder,
            Some(access),
            toolchain.settings.time,
        )
    };
    let mut said = attempt(&step.shortcuts)?;
    let is_suspect = SHORTCUT_TROUBLE.iter().any(|sign| said.text.contains(sign));
    if !said.succeeded && is_suspect && !step.shortcuts.is_empty() {
        said = attempt(&[])?;
    }
    if !said.succeeded
        && (FULL_DISK.iter().any(|sign| said.text.contains(sign))
            || is_suspect && is_nearly_full(entry))
    {
        let full = std::io::ErrorKind::StorageFull.into();
        return Err(Diagnostic::io("compile into", entry, &full).note(said.text));
    }
    said.text
        .truncate(said.text.floor_char_boundary(MAX_MESSAGE_BYTES));
    said.text = said.text.replace(&format!("{}/", copies.display()), "");
    Ok(said)
}

/// A linker that maps its output dies on a full disk without saying why.
fn is_nearly_full(folder: &Path) -> bool {
    free_bytes(folder).is_ok_and(|free| free < ROOM_TO_LINK.0)
}

/// With no `access` the tool runs as in the user's shell, which is only for what runs no one else's code.
pub fn run_tool(
    toolchain: &Toolchain,
    command: Vec<OsString>,
    folder: &Path,
    access: Option<&BuildAccess>,
    time: Time,
) -> Result<CompilerOutput> {
    let name = Path::new(&command[0]).display().to_string();
    let access = access.filter(|_| toolchain.isolation == Isolation::Sandbox);
    let isolation = access.map_or(Isolation::Plain, |_| Isolation::Sandbox);
    let (usage, text) = Runner::with(isolation, |runner| {
        let scratch = OsString::from(runner.empty_folder(ScratchFolder::Solution)?);
        let given = access.map_or_else(
            || std::env::vars_os().collect(),
            |it| it.environment.clone(),
        );
        let mut environment = std::collections::BTreeMap::from_iter(given);
        // Hints are chosen by the compiler's English words, and its temporary files must vanish.
        environment.extend([
            ("LC_ALL".into(), "C.UTF-8".into()),
            ("TMPDIR".into(), scratch.clone()),
        ]);
        environment.extend(access.map(|_| ("HOME".into(), scratch.clone())));
        let writable = access
            .iter()
            .flat_map(|it| &it.writable)
            .map(OsString::from);
        let job = Job {
            command,
            environment: environment.into_iter().collect(),
            folder: folder.into(),
            writable: [scratch].into_iter().chain(writable).collect(),
            readable: access
                .iter()
                .flat_map(|it| &it.readable)
                .map(OsString::from)
                .collect(),
            merge_stderr: true,
            has_fork_server: false,
            bounds: JobLimits {
                cpu: time.0,
                idle: time.0 / 2,
                memory: COMPILER_MEMORY.0,
                stack: COMPILER_STACK.0,
                output: COMPILER_FILE.0,
            },
        };
        let nothing = memory_file(b"").or_cannot("run", Path::new(&name))?;
        runner.run(job, nothing, |output| {
            let mut text = Vec::new();
            output
                .take(crate::files::MAX_TEXT_BYTES)
                .read_to_end(&mut text)?;
            Ok(String::from_utf8_lossy(&text).into_owned())
        })
    })?;
    let failure = |what: String| Diagnostic::error(format!("{name} {what}"));
    match (usage.stop, usage.end) {
        (None, End::Code(code)) => Ok(CompilerOutput {
            succeeded: code == 0,
            text,
        }),
        (None, End::Signal(signal)) => Err(failure(format!("died of {signal}")).note(text)),
        (Some(StopReason::Memory | StopReason::Output | StopReason::Processes), _) => Err(failure(
            format!("needed over {COMPILER_MEMORY} of memory or a file of over {COMPILER_FILE}"),
        )
        .hint("look for a huge initialised array or an endless template")),
        (Some(_), _) => Err(
            failure(format!("did not finish within its time limit of {time}"))
                .hint("if it only needs longer, raise `time` under `[build]` in ojgen.toml"),
        ),
    }
}
