//! The programs that fired a pattern, kept in the output folder for the next campaign to start from.

use std::hash::Hasher;
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;

use super::Options;
use super::seeds::Seed;
use crate::files::write_atomically;

const FOLDER: &str = "kept";
/// Not `mlir`, so that neither `lit` nor `replay` takes one for a test.
const EXTENSION: &str = "ir";

/// The programs for one pass or pipeline, under one choice of what to generate.
pub(super) struct Corpus(PathBuf);

/// A file name that says what `text` is, and differs with all of it and with `more`.
fn file_name(text: &str, more: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(format!("{text}\n{more}").as_bytes());
    let words =
        text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).join("-");
    format!("{words:.60}-{:08x}", hasher.finish() >> 32)
}

impl Corpus {
    pub fn new(options: &Options, passes: &str) -> Self {
        let choice = format!("{:?}", (&options.sources, &options.from));
        Self(options.out.join(FOLDER).join(file_name(passes, &choice)))
    }

    /// In the order of their names. What cannot be read is only a head start lost.
    pub fn read(&self) -> Vec<Seed> {
        let files = std::fs::read_dir(&self.0).into_iter().flatten().flatten().map(|it| it.path());
        let files =
            files.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)).sorted();
        let texts = files.filter_map(|path| std::fs::read_to_string(path).ok());
        texts.filter_map(|text| Some(Seed::from(text.split_once('\n')?.1))).unique().collect()
    }

    fn path(&self, pattern: &str) -> PathBuf {
        self.0.join(format!("{}.{EXTENSION}", file_name(pattern, "")))
    }

    pub fn has(&self, pattern: &str) -> bool {
        self.path(pattern).exists()
    }

    pub fn write(&self, pattern: &str, program: &str) -> Result<()> {
        let text = format!("// fires: {}\n{program}", pattern.replace('\n', " "));
        write_atomically(&self.path(pattern), &text)
    }
}
