//! Programs that list in `enum Bug` the bugs that they can be built with. Each in `programs/` solves
//! the archive's problem of its name, and each folder of `problems/` has a spec of its own.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Task {
    pub id: String,
    pub bugs: Vec<String>,
    source: String,
    spec_path: PathBuf,
    spec: toml::Table,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn tasks() -> Vec<Task> {
    let folders = ["benches/stress/programs", "benches/stress/problems"];
    let files = folders
        .iter()
        .flat_map(|it| fs::read_dir(repository(it)).unwrap());
    let mut ids: Vec<String> = files
        .map(|file| {
            file.unwrap()
                .path()
                .file_stem()
                .unwrap()
                .to_str()
                .unwrap()
                .to_owned()
        })
        .collect();
    ids.sort();
    ids.iter().map(|id| Task::load(id)).collect()
}

impl Task {
    pub fn load(id: &str) -> Self {
        let own = repository(&format!("benches/stress/problems/{id}"));
        let is_in_archive = !own.exists();
        let (source, folder) = match is_in_archive {
            true => (
                repository(&format!("benches/stress/programs/{id}.cpp")),
                repository(&format!("problems/{id}")),
            ),
            false => (own.join("program.cpp"), own),
        };
        let (source, spec_path) = (
            fs::read_to_string(source).unwrap(),
            folder.join("problem.toml"),
        );
        let listed = source
            .lines()
            .skip_while(|line| line.trim() != "NONE,")
            .skip(1);
        let bugs = listed.map_while(|line| Some(line.split_once(',')?.0.trim().to_owned()));
        Self {
            id: id.to_owned(),
            bugs: bugs.collect(),
            spec: fs::read_to_string(&spec_path).unwrap().parse().unwrap(),
            spec_path,
            source,
        }
    }

    /// Writes the program with this bug into `folder`, and gives the file's name.
    pub fn plant(&self, bug: &str, folder: &Path) -> String {
        let name = format!("{}-{bug}.cpp", self.id);
        fs::write(
            folder.join(&name),
            format!("#define BUG {bug}\n{}", self.source),
        )
        .unwrap();
        name
    }

    /// Writes the correct program.
    pub fn twin(&self, folder: &Path) -> String {
        self.plant("NONE", folder)
    }

    pub fn spec_path(&self) -> String {
        self.spec_path.to_str().unwrap().to_owned()
    }

    pub fn is_in_archive(&self) -> bool {
        self.spec_path.starts_with(repository("problems"))
    }

    pub fn has_generator(&self) -> bool {
        self.spec.contains_key("generator")
    }

    pub fn format(&self) -> &str {
        self.spec["input"]["format"].as_str().unwrap()
    }

    pub fn time_limit_seconds(&self) -> u64 {
        let limit = self.spec["limits"]["time"].as_str().unwrap();
        limit.trim_end_matches('s').parse().unwrap()
    }
}
