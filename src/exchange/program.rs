//! A program in a package: one source file, or a folder of them.

use std::path::Path;

use super::tree::{Blob, File, Tree, names};
use crate::diagnostic::Result;
use crate::files;
use crate::toolchain::{Included, paste_headers};

#[derive(Clone)]
pub struct PackageProgram {
    /// Without an extension.
    pub name: String,
    pub files: Vec<File>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PackageLanguage {
    Cpp,
    C,
    Rust,
    Java,
    Python,
}

impl PackageLanguage {
    pub fn of(file: &File) -> Option<Self> {
        Some(match names::extension(&file.name) {
            "cpp" | "cc" | "cxx" | "c++" | "C" => Self::Cpp,
            "c" => Self::C,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py3" => Self::Python,
            "py" if !is_python_2(&file.blob) => Self::Python,
            _ => return None,
        })
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Cpp => "cpp",
            Self::C => "c",
            Self::Rust => "rs",
            Self::Java => "java",
            Self::Python => "py",
        }
    }
}

impl PackageProgram {
    pub fn single(path: &str, source: impl Into<Blob>) -> Self {
        let file_name = names::last(path);
        Self {
            name: names::stem(file_name).to_owned(),
            files: vec![File::new(file_name, source)],
        }
    }

    pub fn folder(path: &str, mut files: Vec<File>) -> Self {
        for file in &mut files {
            file.is_executable = is_script(file);
        }
        Self {
            name: names::last(path).to_owned(),
            files,
        }
    }

    /// A source file with the headers that it includes, as far as `find` has them.
    pub fn with_headers(
        path: &str,
        source: Blob,
        mut find: impl FnMut(&str) -> Option<Blob>,
    ) -> Result<Self> {
        let mut program = Self::single(path, with_testlib_quoted(&source)?);
        let mut next = 0;
        while let Some(file) = program.files.get(next).cloned() {
            for header in included_by(&file)? {
                if program.files.iter().all(|known| known.name != header) {
                    program
                        .files
                        .extend(find(&header).map(|blob| File::new(&header, blob)));
                }
            }
            next += 1;
        }
        Ok(program)
    }

    pub fn language(&self) -> Option<PackageLanguage> {
        self.files.iter().filter_map(PackageLanguage::of).min()
    }

    /// Whether it says itself how it is built and run, as Kattis's validators may.
    pub fn has_scripts(&self) -> bool {
        self.files.iter().any(is_script)
    }

    pub fn can_be_built(&self) -> bool {
        self.has_scripts() || self.language().is_some()
    }

    /// The files that a compiler is given, with the main one first.
    pub fn sources(&self) -> Vec<&File> {
        let language = self.language();
        let is_source = |file: &&File| language.is_some() && PackageLanguage::of(file) == language;
        let mut sources: Vec<&File> = self.files.iter().filter(is_source).collect();
        let is_main = |name: &str| {
            names::stem(name)
                .trim_matches('_')
                .eq_ignore_ascii_case("main")
        };
        sources.sort_by_key(|file| !is_main(&file.name));
        sources
    }

    /// A Java file keeps its name, which is that of its class.
    pub fn renamed(mut self, name: &str) -> Self {
        if let [file] = &mut self.files[..]
            && PackageLanguage::of(file).is_some_and(|language| language != PackageLanguage::Java)
        {
            file.name = format!("{name}.{}", names::extension(&file.name));
        }
        self.name = name.to_owned();
        self
    }

    /// The name of the file or the folder that is this program.
    pub fn entry_name(&self) -> &str {
        self.lone_file().map_or(&self.name, |file| &file.name)
    }

    /// Its files, as they lie when the program is put into `folder`.
    pub fn placed_in(&self, folder: &str) -> Vec<File> {
        match self.lone_file() {
            Some(_) => self.files_in(folder),
            None => self.files_in(&names::join(folder, &self.name)),
        }
    }

    /// Its files, as they lie when `folder` is the program.
    pub fn files_in(&self, folder: &str) -> Vec<File> {
        self.files
            .iter()
            .map(|file| file.clone().inside(folder))
            .collect()
    }

    /// The program as one file, if it has one source file and only headers beside it.
    pub fn as_one_source(&self) -> Result<Option<Blob>> {
        let ([source], false) = (&self.sources()[..], self.has_scripts()) else {
            return Ok(None);
        };
        if self.language() > Some(PackageLanguage::C) {
            return Ok(Some(source.blob.data()?.into()));
        }
        let find = |name: &str| {
            let file = self.files.iter().find(|file| file.name == name)?;
            Some(file.blob.clone())
        };
        with_headers_pasted(source, &find).map(Some)
    }

    /// Whether a file includes `header`, and the program lacks it.
    pub fn lacks_header(&self, header: &str) -> bool {
        let includes = |file: &File| {
            let text = file.blob.lossy_text().unwrap_or_default();
            text.lines().any(|line| included(line) == Some(header))
        };
        self.files.iter().all(|file| file.name != header) && self.files.iter().any(includes)
    }

    fn lone_file(&self) -> Option<&File> {
        match &self.files[..] {
            [file] if names::stem(&file.name) == self.name && !is_script(file) => Some(file),
            _ => None,
        }
    }
}

/// A source with the headers that `find` has pasted in. Bytes of a legacy encoding are kept.
pub fn with_headers_pasted(source: &File, find: &dyn Fn(&str) -> Option<Blob>) -> Result<Blob> {
    let open = |name: &str, blob: &Blob| {
        Ok(Included {
            identity: name.into(),
            path: name.into(),
            text: files::escape_bytes(&blob.data()?),
        })
    };
    let find = |from: &Path, name: &str, is_quoted: bool| {
        let is_local = is_quoted || name == "testlib.h";
        let name = names::beside(&from.to_string_lossy(), name);
        let found = is_local.then(|| find(&name)).flatten();
        found.map(|blob| open(&name, &blob)).transpose()
    };
    let text = paste_headers(&[open(&source.name, &source.blob)?], &find)?;
    Ok(files::unescape_bytes(&text).into())
}

/// The files that a source includes. Where one is found only in the folder `headers`, here or above,
/// the source is changed to name it by its path.
pub fn take_included(source: &mut File, tree: &mut Tree, headers: &str) -> Result<Vec<File>> {
    let (mut text, mut found) = (Vec::new(), Vec::new());
    for line in with_testlib_quoted(&source.blob)?
        .data()?
        .split_inclusive(|&byte| byte == b'\n')
    {
        let Some(name) = str::from_utf8(line).ok().and_then(included) else {
            text.extend(line);
            continue;
        };
        let (beside, shared) = (
            names::beside(&source.name, name),
            names::join(headers, name),
        );
        if let Some(blob) = tree.take(&beside) {
            found.push(File::new(&beside, blob));
        } else if let Some(blob) = tree.take(&shared).or_else(|| tree.shared(&shared)) {
            let up = "../".repeat(source.name.matches('/').count());
            let is_beside = beside == shared;
            found.push(File::new(&shared, blob));
            if !is_beside {
                text.extend(format!("#include \"{up}{shared}\"\n").bytes());
                continue;
            }
        }
        text.extend(line);
    }
    source.blob = text.into();
    Ok(found)
}

/// The headers that a file includes from its own folder or below.
fn included_by(file: &File) -> Result<Vec<String>> {
    let text = file.blob.lossy_text()?;
    let headers = text.lines().filter_map(included);
    Ok(headers
        .filter_map(|name| names::inside(&names::beside(&file.name, name)))
        .collect())
}

/// Judges put testlib on the include path; here it lies beside the source.
fn with_testlib_quoted(source: &Blob) -> Result<Blob> {
    let text = files::escape_bytes(&source.data()?);
    Ok(match text.contains("<testlib.h>") {
        true => files::unescape_bytes(&text.replace("<testlib.h>", "\"testlib.h\"")).into(),
        false => source.clone(),
    })
}

fn included(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let name = directive.strip_prefix("include")?.trim_start();
    // Polygon puts its header on the include path, so that either form finds it.
    if name.starts_with("<testlib.h>") {
        return Some("testlib.h");
    }
    Some(name.strip_prefix('"')?.split_once('"')?.0)
}

fn is_script(file: &File) -> bool {
    file.name == "build" || file.name == "run"
}

/// Older packages take `.py` to mean Python 2, and do not say so.
fn is_python_2(source: &Blob) -> bool {
    let text = source.lossy_text().unwrap_or_default();
    let first_line = text.lines().next().unwrap_or_default();
    let asks_for = |version| {
        first_line.starts_with("#!")
            && ["python", "pypy"]
                .iter()
                .any(|it| first_line.contains(&format!("{it}{version}")))
    };
    let outside_docstrings = || {
        text.split("\"\"\"")
            .step_by(2)
            .flat_map(|part| part.split("'''").step_by(2))
    };
    let code = || {
        outside_docstrings()
            .flat_map(str::lines)
            .map(|line| line.split('#').next().unwrap_or_default())
    };
    let is_print_statement = |line: &str| {
        let statement = line
            .rsplit_once(": print ")
            .map(|it| it.1)
            .or(line.trim_start().strip_prefix("print "));
        statement.is_some_and(|rest| {
            rest.trim_start()
                .starts_with(|c: char| c.is_alphanumeric() || "\"'-[_".contains(c))
        })
    };
    let uses = |name: &str| {
        let defines = |line: &str| {
            line.contains(&format!("def {name}"))
                || line.replace(' ', "").contains(&format!("{name}="))
        };
        code().any(|line| line.contains(&format!("{name}("))) && !code().any(defines)
    };
    asks_for(2)
        || !asks_for(3) && (code().any(is_print_statement) || uses("raw_input") || uses("xrange"))
}
