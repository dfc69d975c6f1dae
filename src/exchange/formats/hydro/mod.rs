//! Hydro's packages: a folder for each problem, with `problem.yaml`, `problem.md` and `testdata/`.

mod cases;
mod programs;
mod read;
mod write;

use super::{PackageReader, PackageWriter, in_folders};
use crate::exchange::tree::names::Namer;

pub const READER: PackageReader = PackageReader {
    name: "Hydro",
    recognises: read::is_package,
    read: |tree| Ok(vec![read::package(tree)?]),
};

/// For `testdata/` alone.
pub const DATA_READER: PackageReader = PackageReader {
    recognises: read::is_test_data,
    ..READER
};

pub const WRITER: PackageWriter = PackageWriter {
    name: "hydro",
    is_one_file: false,
    can_name_files: |judging| write::file_stem(judging).is_some(),
    check_path: |_| None,
    write: |package, compilers| {
        let folder = Namer::default().name(&package.id, "problem");
        let files = write::files(package, compilers)?.into_iter();
        Ok(files.map(|file| file.inside(&folder)).collect())
    },
    write_contest: |_, packages, compilers| in_folders(packages, |it| write::files(it, compilers)),
};
