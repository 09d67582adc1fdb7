//! Measures irsmith against LLVM's own test files.
//!
//! The folder has `syntax/`, which `mlir-opt` accepts, `invalid/`, which it rejects, and programs
//! with their expected output. Each has an `INDEX.tsv` that lists its files.

mod exec;
mod invalid;
mod syntax;

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use irsmith::targets::{TargetError, Tool};

/// Why nothing could be measured.
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("cannot read {}: {error}", path.display())]
    Read { path: PathBuf, error: io::Error },
    #[error(transparent)]
    Tool(#[from] TargetError),
}

/// How many files of one kind irsmith gets right.
#[derive(Clone, Debug)]
struct Measure {
    /// What is counted.
    title: &'static str,
    /// How many files were tried.
    total: usize,
    /// How many of them must pass.
    required: usize,
    /// Each file that did not pass, and why.
    failures: Vec<(String, String)>,
}

impl Measure {
    /// `per_mille` of the outcomes, each a file's name and its fate, must be passes.
    fn new<'a>(
        title: &'static str,
        per_mille: usize,
        outcomes: impl IntoIterator<Item = (&'a str, Result<(), String>)>,
    ) -> Self {
        let (mut total, mut failures) = (0, Vec::new());
        for (name, outcome) in outcomes {
            total += 1;
            failures.extend(outcome.err().map(|reason| (name.to_owned(), reason)));
        }
        Self { title, total, required: (total * per_mille).div_ceil(1000), failures }
    }

    /// How many files passed.
    fn passed(&self) -> usize {
        self.total - self.failures.len()
    }

    /// Whether there were files, and enough of them passed.
    fn is_met(&self) -> bool {
        self.total > 0 && self.passed() >= self.required
    }
}

/// Every measure. It displays as the failures, then a line for each measure.
#[derive(Clone, Debug)]
struct Report {
    /// The measures, in the order in which they were taken.
    measures: Vec<Measure>,
}

impl Report {
    /// Whether every measure reaches its threshold.
    fn is_met(&self) -> bool {
        self.measures.iter().all(Measure::is_met)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for measure in &self.measures {
            for (name, reason) in &measure.failures {
                writeln!(
                    f,
                    "{}: {name}: {}",
                    measure.title,
                    reason.lines().next().unwrap_or_default()
                )?;
            }
        }
        for measure in &self.measures {
            let Measure { title, total, required, .. } = measure;
            let verdict = if measure.is_met() { "ok" } else { "FAILED" };
            writeln!(f, "{verdict:6} {title}: {} of {total} (needs {required})", measure.passed())?;
        }
        Ok(())
    }
}

/// A test file.
struct Sample {
    name: String,
    dialects: Vec<String>,
    text: String,
}

fn read(path: PathBuf) -> Result<String, Error> {
    fs::read_to_string(&path).map_err(|error| Error::Read { path, error })
}

/// The files that the index of `folder` lists.
fn samples(folder: &Path) -> Result<Vec<Sample>, Error> {
    let index = read(folder.join("INDEX.tsv"))?;
    let mut rows = index.lines().map(|line| line.split('\t'));
    let column = rows.next().and_then(|mut titles| titles.position(|title| title == "dialects"));
    rows.map(|mut row| {
        let name = row.clone().next().unwrap_or_default().to_owned();
        let dialects = column.and_then(|column| row.nth(column)).unwrap_or_default();
        let dialects = dialects.split_terminator(',').map(str::to_owned).collect();
        Ok(Sample { text: read(folder.join(&name))?, name, dialects })
    })
    .collect()
}

/// Takes every measure on the tests in `folder`, with `tool` as the judge of what a text means.
fn run(folder: &Path, tool: &Tool) -> Result<Report, Error> {
    let mut measures = syntax::measure(&samples(&folder.join("syntax"))?, tool)?;
    measures.extend(invalid::measure(&samples(&folder.join("invalid"))?));
    measures.extend(exec::measure(folder, tool)?);
    Ok(Report { measures })
}

#[test]
#[ignore = "needs mlir-opt-22 and LLVM's tests"]
fn llvms_own_tests_are_read_written_and_run_rightly() {
    let shared = std::env::var_os("IRSMITH_SHARED")
        .expect("IRSMITH_SHARED names the folder with upstream-tests");
    let report =
        run(&Path::new(&shared).join("upstream-tests"), &Tool::new("mlir-opt-22").unwrap())
            .unwrap();
    println!("{report}");
    assert!(report.is_met());
}
