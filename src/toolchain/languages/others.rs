//! The languages that take one command to build, and one to run.

use std::path::Path;

use super::{BuildRequest, BuiltInLanguage, java};
use crate::diagnostic::Result;
use crate::process::ByteSize;
use crate::toolchain::plan::{BuildPlan, BuildStep, COPIES, ENTRY, EXECUTABLE, STACK, words};
use crate::toolchain::sources::ProgramFile;
use crate::toolchain::tool::{LocationQuery, Tool};

pub const GO: BuiltInLanguage = BuiltInLanguage {
    name: "go",
    extensions: "go",
    tool: "go",
    flags: "",
    install: "install Go (`apt install golang-go` or `brew install go`)",
    question: Some(LocationQuery {
        args: &["env", "GOROOT"],
        paths: |answer| Vec::from_iter(answer.lines().map(|it| Path::new(it).join("bin/go"))),
    }),
    extra_memory: ByteSize::mebibytes(8),
    plan: go,
};

pub const KOTLIN: BuiltInLanguage = BuiltInLanguage {
    name: "kotlin",
    extensions: "kt",
    tool: "kotlinc",
    flags: "",
    install: "install Kotlin (`apt install kotlin` or `brew install kotlin`)",
    question: None,
    plan: kotlin,
    ..java::JAVA
};

pub const PASCAL: BuiltInLanguage = BuiltInLanguage {
    name: "pascal",
    extensions: "pas pp dpr",
    tool: "fpc",
    flags: "-O2 -Mdelphi -dONLINE_JUDGE",
    install: "install Free Pascal (`apt install fp-compiler` or `brew install fpc`)",
    question: None,
    extra_memory: ByteSize(0),
    plan: pascal,
};

pub const C_SHARP: BuiltInLanguage = BuiltInLanguage {
    name: "csharp",
    extensions: "cs",
    tool: "mcs",
    flags: "-optimize+ -unsafe -define:ONLINE_JUDGE -r:System.Numerics",
    install: INSTALL_MONO,
    question: None,
    extra_memory: ByteSize::mebibytes(64),
    plan: c_sharp,
};

pub const JAVASCRIPT: BuiltInLanguage = BuiltInLanguage {
    name: "javascript",
    extensions: "js mjs cjs",
    tool: "node",
    flags: "",
    install: "install Node.js (`apt install nodejs` or `brew install node`)",
    question: Some(LocationQuery {
        args: &["-p", "process.execPath"],
        paths: |answer| answer.lines().map(Into::into).collect(),
    }),
    extra_memory: ByteSize::mebibytes(64),
    plan: javascript,
};

const INSTALL_MONO: &str = "install Mono (`apt install mono-mcs` or `brew install mono`)";

fn go(request: &BuildRequest) -> Result<BuildPlan> {
    let mut plan = BuildPlan::default();
    let mut command = vec![request.tool.word(), "build".to_owned()];
    command.extend(request.flags.iter().cloned());
    command.extend(words(&format!("-o {EXECUTABLE}")));
    // Go reads meaning into a name such as `a_test.go` or `b_arm.go`.
    for (number, &file) in request.own.iter().enumerate() {
        command.push(plan.copy(&ProgramFile {
            name: match file.name.contains(['_', '/']) {
                true => format!("file{number}.go"),
                false => file.name.clone(),
            },
            ..file.clone()
        }));
    }
    // Without its cache, a new Go compiles its standard library for every program.
    let cache = request.toolchain.cache.tool_folder("go")?;
    plan.build_environment = vec![
        ("GOCACHE", cache.clone().into()),
        ("CGO_ENABLED", "0".into()),
    ];
    plan.writable.push(cache);
    plan.build_readable
        .extend(request.tool.path.ancestors().nth(2).map(Path::to_owned));
    Ok(plan.with(command, vec![EXECUTABLE.to_owned()]))
}

fn kotlin(request: &BuildRequest) -> Result<BuildPlan> {
    let machine = Tool::find(request.toolchain, "java", java::JAVA.install)?;
    let machine = machine.behind(request.toolchain, &java::MACHINE_QUESTION)?;
    let (mut plan, jar) = (BuildPlan::default(), format!("{ENTRY}/program.jar"));
    let mut command = request.command();
    command.extend(request.own.iter().map(|file| plan.copy(file)));
    command.extend(words(&format!("-include-runtime -d {jar}")));
    let run = [
        java::machine_command(&machine),
        vec!["-jar".to_owned(), jar],
    ]
    .concat();
    plan.tools.push(machine);
    Ok(plan.with(command, run))
}

fn pascal(request: &BuildRequest) -> Result<BuildPlan> {
    let mut plan = BuildPlan::default();
    request.copy_all(&mut plan);
    let mut command = request.command();
    command.extend(words(&format!("-l- -v0ewn -FE{ENTRY} -o{EXECUTABLE}")));
    command.push(format!("{COPIES}/{}", request.main_file("program ")?.name));
    Ok(plan.with(command, vec![EXECUTABLE.to_owned()]))
}

fn c_sharp(request: &BuildRequest) -> Result<BuildPlan> {
    let machine = Tool::find(request.toolchain, "mono", INSTALL_MONO)?;
    let (mut plan, assembly) = (BuildPlan::default(), format!("{EXECUTABLE}.exe"));
    let mut command = request.command();
    command.push(format!("-out:{assembly}"));
    command.extend(request.own.iter().map(|file| plan.copy(file)));
    let run = vec![machine.word(), assembly];
    plan.tools.push(machine);
    Ok(plan.with(command, run))
}

fn javascript(request: &BuildRequest) -> Result<BuildPlan> {
    let mut plan = BuildPlan::default();
    request.copy_all(&mut plan);
    let main = format!("{COPIES}/{}", request.main_file("stdin")?.name);
    let check = vec![request.tool.word(), "--check".to_owned(), main.clone()];
    let run = [
        request.command(),
        vec![format!("--stack-size={STACK}"), main],
    ]
    .concat();
    Ok(plan.with(check, run))
}

impl BuildPlan {
    fn with(self, build: Vec<String>, run: Vec<String>) -> Self {
        Self {
            steps: vec![BuildStep::new(build)],
            run,
            ..self
        }
    }
}
