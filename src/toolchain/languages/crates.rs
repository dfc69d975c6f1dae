//! The crates that a Rust program uses: those of its Cargo project, or those in `ojgen.toml`.
//!
//! Cargo builds only the crates, once. The program itself is left to rustc, as any other is.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};

use cargo_metadata::{DepKindInfo, DependencyKind, Message, Metadata, PackageId};
use serde::{Deserialize, Serialize};
use toml::Table;

use super::BuildRequest;
use crate::diagnostic::{Diagnostic, IoContext, Result};
use crate::files::{read_text, shown, write_atomically};
use crate::process::Time;
use crate::toolchain::compile::{BuildAccess, run_tool};
use crate::toolchain::lookups::Lookups;
use crate::toolchain::plan::{BuildPlan, words};
use crate::toolchain::tool::{Tool, stamp};
use crate::toolchain::{cache, dependencies};

const MANIFEST: &str = "Cargo.toml";
const INSTALL: &str = "install Rust with Cargo from https://rustup.rs";
/// The crates may take this many times as long as one program.
const TIME_FACTOR: u32 = 10;

/// What rustc needs in order to use the crates.
#[derive(Default, Serialize, Deserialize)]
pub struct Crates {
    pub flags: Vec<String>,
    pub edition: String,
    /// Holds them all.
    pub folder: PathBuf,
    /// They are built again when one of these files changes.
    pub stamps: Vec<(PathBuf, String)>,
}

/// Nothing unless `code` names a crate that it can have.
pub fn needed_by(request: &BuildRequest, source: &Path, code: &str) -> Result<Option<Crates>> {
    let roots = roots(code);
    let configured = &request.settings.crates;
    let project = source
        .ancestors()
        .skip(1)
        .map(|it| it.join(MANIFEST))
        .find(|it| it.is_file());
    let names_one = |names: Vec<&String>| {
        // A crate's library may have a shorter name, as `ac-library-rs` has `ac_library`.
        let spaced = |name: &str| format!("_{}_", name.replace('-', "_"));
        (names.iter()).any(|name| {
            roots
                .iter()
                .any(|root| spaced(name).contains(&spaced(root)))
        })
    };
    let declared = project
        .as_deref()
        .and_then(|it| read_text(it).ok()?.parse::<Table>().ok());
    let own_name = (declared
        .iter()
        .flat_map(|it| [it.get("package"), it.get("lib")]))
    .filter_map(|it| Some(it?.get("name")?.as_str()?.to_owned()));
    let own_names = Vec::from_iter(own_name);
    let listed = declared
        .iter()
        .flat_map(|it| [it.get("dependencies"), it.get("dev-dependencies")])
        .filter_map(|it| it?.as_table());
    let listed = listed.flat_map(Table::keys).chain(&own_names).collect();
    let manifest = match project {
        Some(manifest) if names_one(listed) => manifest,
        _ if names_one(configured.keys().collect()) => manifest_for(request, configured)?,
        _ => return Ok(None),
    };
    let cargo = Cargo::new(request, manifest)?;
    let (cache, graph_key) = (
        &request.toolchain.cache,
        cache::key(&(&cargo.folder, "graph")),
    );
    let graph = match cache
        .recall::<Graph>(&graph_key)
        .filter(|it| are_current(&it.stamps))
    {
        Some(graph) => graph,
        None => cargo
            .graph()
            .inspect(|graph| cache.remember(&graph_key, graph))?,
    };
    // The judge has the published crates, but not the user's own.
    let is_bundle = request.sources.bundle_of.is_some();
    let is_used = |it: &&Library| roots.contains(&*it.name) && !(it.is_local && is_bundle);
    let used = Vec::from_iter(graph.libraries.iter().filter(is_used));
    if used.is_empty() {
        return Ok(None);
    }
    let key = cache::key(&(&cargo.folder, &graph.stamps, &used));
    if let Some(built) = cache
        .recall::<Crates>(&key)
        .filter(|it| are_current(&it.stamps))
    {
        return Ok(Some(built));
    }
    let built = cargo.build(&graph, &used)?;
    cache.remember(&key, &built);
    Ok(Some(built))
}

/// The words that may name a crate: `a` in `a::b`, `use a` and `extern crate a`.
fn roots(code: &str) -> BTreeSet<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let before = code
        .split("::")
        .filter_map(|it| it.trim_end().rsplit(|c| !is_in_word(c)).next());
    let words = Vec::from_iter(code.split(|c| !is_in_word(c)).filter(|it| !it.is_empty()));
    let after = words
        .windows(2)
        .filter(|pair| ["use", "crate"].contains(&pair[0]));
    let all = before.chain(after.map(|pair| pair[1]));
    all.filter(|it| !["", "std", "core", "self"].contains(it))
        .collect()
}

/// Writes a package that depends on the crates of `ojgen.toml`.
fn manifest_for(request: &BuildRequest, crates: &Table) -> Result<PathBuf> {
    let mut crates = crates.clone();
    for path in crates.iter_mut().filter_map(|(_, it)| it.get_mut("path")) {
        let absolute = request
            .toolchain
            .folder
            .join(path.as_str().unwrap_or_default());
        *path = absolute.to_string_lossy().as_ref().into();
    }
    let dependencies = Table::from_iter([("dependencies".to_owned(), crates.into())]);
    let text = format!(
        "[package]\nname = \"ojgen-toml\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n[workspace]\n{dependencies}"
    );
    let manifest = request
        .toolchain
        .cache
        .tool_folder(&cache::key(&text))?
        .join(MANIFEST);
    if !manifest.exists() {
        write_atomically(&manifest.with_file_name("lib.rs"), "")?;
        write_atomically(&manifest, text)?;
    }
    Ok(manifest)
}

fn are_current(stamps: &[(PathBuf, String)]) -> bool {
    stamps.iter().all(|(path, then)| stamp(path) == *then)
}

fn stamped(path: PathBuf) -> (PathBuf, String) {
    let now = stamp(&path);
    (path, now)
}

/// What a package can use, as Cargo has resolved it.
#[derive(Serialize, Deserialize)]
struct Graph {
    libraries: Vec<Library>,
    edition: String,
    /// The manifests on this disk, and the lock file.
    stamps: Vec<(PathBuf, String)>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Library {
    /// As the code calls it.
    name: String,
    package: PackageId,
    is_local: bool,
}

struct Cargo<'a> {
    request: &'a BuildRequest<'a>,
    tool: Tool,
    manifest: PathBuf,
    /// Its target folder.
    folder: PathBuf,
}

impl<'a> Cargo<'a> {
    fn new(request: &'a BuildRequest, manifest: PathBuf) -> Result<Self> {
        let beside = request.tool.path.with_file_name("cargo");
        let name = beside
            .to_str()
            .filter(|_| beside.is_file())
            .unwrap_or("cargo");
        let key = cache::key(&(
            &manifest,
            &request.tool.identity,
            request.toolchain.isolation,
        ));
        Ok(Self {
            tool: Tool::find(request.toolchain, name, INSTALL)?,
            folder: request.toolchain.cache.tool_folder(&key)?,
            request,
            manifest,
        })
    }

    /// Downloads the crates. That needs the network, and runs none of their code.
    fn graph(&self) -> Result<Graph> {
        let said = self.run(
            words("metadata --format-version 1 --filter-platform host-tuple"),
            None,
        )?;
        let metadata = said
            .lines()
            .find_map(|it| serde_json::from_str::<Metadata>(it).ok());
        let unclear = || self.failure(format!("{} describes no package", shown(&self.manifest)));
        let metadata = metadata.ok_or_else(unclear)?;
        let root = metadata.root_package().ok_or_else(unclear)?;
        let nodes = metadata.resolve.iter().flat_map(|it| &it.nodes);
        let direct = nodes.filter(|it| it.id == root.id).flat_map(|it| &it.deps);
        let is_linked = |it: &DepKindInfo| it.kind != DependencyKind::Build;
        let direct = direct.filter(|it| it.dep_kinds.iter().any(is_linked));
        let own = root.targets.iter().filter(|it| it.is_lib());
        let library = |(name, package): (&String, &PackageId)| Library {
            name: name.replace('-', "_"),
            package: package.clone(),
            is_local: metadata[package].source.is_none(),
        };
        let libraries =
            (direct.map(|it| (&it.name, &it.pkg))).chain(own.map(|it| (&it.name, &root.id)));
        let local = metadata.packages.iter().filter(|it| it.source.is_none());
        let files = (local.map(|it| it.manifest_path.clone()))
            .chain([MANIFEST, "Cargo.lock"].map(|it| metadata.workspace_root.join(it)));
        Ok(Graph {
            libraries: libraries.map(library).collect(),
            edition: root.edition.to_string(),
            stamps: files.map(|it| stamped(it.into())).collect(),
        })
    }

    /// Build scripts and macros are code, so this runs in the sandbox.
    fn build(&self, graph: &Graph, used: &[&Library]) -> Result<Crates> {
        let toolchain = self.request.toolchain;
        let turn = File::open(&self.folder).or_cannot("open", &self.folder)?;
        let _ = turn.lock();
        let home = (std::env::var_os("CARGO_HOME").map(PathBuf::from))
            .or_else(|| Some(dirs::home_dir()?.join(".cargo")))
            .unwrap_or_default();
        let mut projects = Lookups::default();
        (graph.stamps.iter()).for_each(|(path, _)| projects.give(path.with_file_name("")));
        let settings =
            (toolchain.folder.ancestors().map(|it| it.join(".cargo"))).chain([home.clone()]);
        let readable = (settings
            .flat_map(|it| ["config", "config.toml"].map(|name| it.join(name))))
        .chain(["registry", "git"].map(|it| home.join(it)))
        .chain(projects.readable(None, &toolchain.cache.root))
        .chain(
            self.manifest
                .parent()
                .filter(|it| it.starts_with(&toolchain.cache.root))
                .map(Path::to_owned),
        );
        let plan = BuildPlan {
            tools: vec![self.tool.clone(), self.request.tool.clone()],
            build_environment: vec![
                ("CARGO_HOME", home.clone().into()),
                ("RUSTC", self.request.tool.word().into()),
            ],
            ..BuildPlan::default()
        };
        let access = BuildAccess::new(
            &plan,
            readable.filter(|it| it.exists()).collect(),
            &self.folder,
        );
        let mut command = words(
            "build --release --frozen --lib --message-format=json-render-diagnostics --target-dir",
        );
        command.push(self.folder.display().to_string());
        command.extend(used.iter().map(|it| format!("--package={}", it.package)));
        let said = self.run(command, Some(&access))?;

        let all = self.folder.join("release/deps");
        let mut crates = Crates {
            flags: vec![format!("-Ldependency={}", all.display())],
            edition: graph.edition.clone(),
            stamps: graph.stamps.clone(),
            folder: self.folder.clone(),
        };
        let artifacts = Message::parse_stream(said.as_bytes()).filter_map(|it| match it {
            Ok(Message::CompilerArtifact(it)) if !it.target.is_custom_build() => Some(it),
            _ => None,
        });
        // One that a macro or a build script uses too is also built without optimisation.
        let mut artifacts = Vec::from_iter(artifacts);
        artifacts.sort_by_key(|it| it.profile.opt_level == "0");
        let mut wanted = used.to_vec();
        for artifact in artifacts {
            let files = artifact.filenames.iter().map(|it| it.as_std_path());
            let Some(file) = files
                .clone()
                .find(|it| it.extension() != Some("rmeta".as_ref()))
            else {
                continue;
            };
            let names = wanted.extract_if(.., |it| it.package == artifact.package_id);
            crates
                .flags
                .extend(names.map(|it| format!("--extern={}={}", it.name, file.display())));
            crates.stamps.push(stamped(file.to_owned()));
            if graph
                .stamps
                .iter()
                .any(|(it, _)| *it == artifact.manifest_path)
            {
                let workspace = graph.stamps.last().map(|(lock, _)| lock.with_file_name(""));
                let lists = files
                    .filter(|it| it.starts_with(&all))
                    .filter_map(dependency_list);
                let sources = lists.flat_map(|it| dependencies::listed_in(&it));
                crates.stamps.extend(
                    sources.map(|it| stamped(workspace.clone().unwrap_or_default().join(it))),
                );
            }
        }
        Ok(crates)
    }

    fn run(&self, arguments: Vec<String>, access: Option<&BuildAccess>) -> Result<String> {
        let toolchain = self.request.toolchain;
        let mut command = vec![self.tool.path.clone().into_os_string()];
        command.extend(arguments.into_iter().map(OsString::from));
        command.extend([
            "--quiet".into(),
            "--manifest-path".into(),
            self.manifest.clone().into(),
        ]);
        let time = Time(toolchain.settings.time.0 * TIME_FACTOR);
        let said = run_tool(toolchain, command, &toolchain.folder, access, time)?;
        if said.succeeded {
            return Ok(said.text);
        }
        let own_words = Vec::from_iter(said.text.lines().filter(|it| !it.starts_with('{')));
        Err(self.failure(own_words.join("\n")))
    }

    fn failure(&self, words: String) -> Diagnostic {
        let is_ours = self
            .manifest
            .starts_with(&self.request.toolchain.cache.root);
        let place = match is_ours {
            true => "`crates` in ojgen.toml".to_owned(),
            false => shown(&self.manifest),
        };
        Diagnostic::error(format!(
            "cannot build the crates that {} uses",
            self.request.sources.name
        ))
        .note(words)
        .hint(format!(
            "look at {place}; the first build needs the network"
        ))
    }
}

/// The file in which rustc lists the sources of a library.
fn dependency_list(library: &Path) -> Option<PathBuf> {
    let stem = library.file_stem()?.to_str()?.strip_prefix("lib")?;
    Some(library.with_file_name(format!("{stem}.d")))
}
