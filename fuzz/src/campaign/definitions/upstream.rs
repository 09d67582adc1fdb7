//! Which `.td` files among MLIR's headers define the ops of which dialect.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    pub paths: Vec<PathBuf>,
    /// About how many of its ops have canonicalization patterns.
    pub canonicalizers: usize,
}

/// The dialect of the first op in a header that was generated from a `.td` file.
fn dialect_in(header: &Path) -> Option<String> {
    let mut lines = BufReader::new(File::open(header).ok()?).lines().map_while(Result::ok);
    lines.by_ref().take(12).find(|line| line.contains("Op Declarations"))?;
    lines.find(|line| line.contains("StringLiteral getOperationName()"))?;
    Some(lines.next()?.split('"').nth(1)?.split('.').next()?.to_owned())
}

/// No `.td` file is compiled for this, so that it takes a few milliseconds.
pub(super) fn dialects(headers: &Path) -> BTreeMap<String, Files> {
    let mut dialects = BTreeMap::<_, Files>::new();
    let entries = WalkDir::new(headers.join("mlir/Dialect")).sort_by_file_name().into_iter();
    for path in entries.filter_map(Result::ok).map(walkdir::DirEntry::into_path) {
        let is_source = path.extension().is_some_and(|it| it == "td");
        if is_source && let Some(name) = dialect_in(&path.with_extension("h.inc")) {
            let files = dialects.entry(name).or_default();
            files.canonicalizers +=
                fs::read_to_string(&path).map_or(0, |it| it.matches("hasCanonicalize").count());
            files.paths.push(path);
        }
    }
    dialects
}
