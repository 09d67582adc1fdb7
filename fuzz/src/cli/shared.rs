//! Options that several commands have.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use irsmith_generators::{Features, Restrictions};
use irsmith_ir::Fault;
use irsmith_passes::Pipeline;
use irsmith_targets::{Budget, Selection, Target};
use itertools::Itertools;

use super::{Status, print};
use crate::bugs::{Stored, readable_findings};
use crate::campaign::Sources;
use crate::finding::Finding;
use crate::summary::Summary;

/// The most ops that a generated program may be asked to have.
const MAX_OPS: u64 = 100_000;

/// What is under test.
#[derive(clap::Args)]
pub(super) struct TargetArgs {
    /// Test this mlir-opt-like tool and not the built-in passes; split into words, never given to a shell
    #[arg(long, value_name = "CMD")]
    pub opt: Option<String>,
    /// Switch on a planted fault in the built-in code (see `irsmith faults`)
    #[arg(long, value_name = "FAULT", value_parser = parse_fault, conflicts_with = "opt")]
    pub inject: Option<Fault>,
    /// The CPU time after which a tool that is given one case is said to hang
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_time)]
    timeout: Duration,
    /// Do without the probe, which is otherwise used wherever it can be
    #[arg(long)]
    no_probe: bool,
    /// Run every conversion with pattern rollback off, and report each pattern that depends on it
    #[arg(long, conflicts_with = "no_probe")]
    no_rollback: bool,
}

pub(super) fn parse_fault(name: &str) -> Result<Fault> {
    Fault::from_name(name).context("there is no such fault; `irsmith faults` lists them")
}

/// `90s`, `10m`, `1h 30m`, or a number of seconds.
pub(super) fn parse_time(text: &str) -> Result<Duration> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds)?,
        Err(_) => humantime::parse_duration(text)?,
    };
    ensure!(
        !time.is_zero() && time.as_secs() < 1 << 32,
        "it must be more than zero, and less than a century"
    );
    Ok(time)
}

impl TargetArgs {
    pub fn selection(&self) -> Selection {
        let Self { no_probe, no_rollback, .. } = *self;
        Selection { opt: self.opt.clone(), driver: None, fault: self.inject, no_probe, no_rollback }
    }

    /// The target to run `finding` on.
    pub fn selection_for(&self, finding: &Finding) -> Result<Selection> {
        let opt = self.tool_for(finding)?.map(str::to_owned);
        Ok(Selection { opt, driver: finding.header.oracle.driver, ..self.selection() })
    }

    /// The tool to run `finding` on; `None` for the built-in code. A finding may have come from
    /// anyone, so its own command is trusted only if it is the bare name of some `mlir-opt`.
    fn tool_for<'a>(&'a self, finding: &'a Finding) -> Result<Option<&'a str>> {
        let Some(recorded) = finding.header.tool.as_deref() else { return Ok(None) };
        let is_stock = recorded.strip_prefix("mlir-opt").is_some_and(|rest| {
            rest.chars().all(|letter| letter == '-' || letter.is_ascii_digit())
        });
        let tool = self.opt.as_deref().or(is_stock.then_some(recorded));
        tool.map(Some).with_context(|| {
            format!("it was found with `{recorded}`; name the tool to run with --opt")
        })
    }

    pub fn budget(&self) -> Budget {
        Budget::with_timeout(self.timeout)
    }
}

/// Which passes are run.
#[derive(clap::Args)]
pub(super) struct PipelineArgs {
    /// A pipeline in MLIR's textual form, or bare pass names; may be repeated
    #[arg(long, value_name = "P")]
    pipeline: Vec<Pipeline>,
    /// Your pipeline from your dialect down to ops that irsmith can run; if you give a second, the two must agree
    #[arg(long, value_name = "P", requires = "opt")]
    lower: Vec<Pipeline>,
}

impl PipelineArgs {
    pub fn is_empty(&self) -> bool {
        self.pipeline.is_empty()
    }

    pub fn pipelines(&self, target: &dyn Target) -> Result<Vec<Pipeline>> {
        Ok(self.pipeline.iter().map(|pipeline| target.prepare(pipeline)).try_collect()?)
    }

    /// The first says what the user's ops mean.
    pub fn lowerings(&self, target: &dyn Target) -> Result<Vec<Pipeline>> {
        Ok(self.lower.iter().map(|lower| target.prepare(lower)).try_collect()?)
    }
}

/// What programs are generated.
#[derive(clap::Args)]
pub(super) struct GeneratorArgs {
    /// Generate only these dialects, and func and arith as far as they need them
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    dialects: Vec<String>,
    /// Generate the ops that this TableGen file defines; may be repeated
    #[arg(long, value_name = "FILE")]
    td: Vec<PathBuf>,
    /// Where the files that those include are; MLIR's own folder need not be named; may be repeated
    #[arg(short = 'I', long = "include", value_name = "DIR")]
    includes: Vec<PathBuf>,
    /// Generate and copy no op with this name, which may end in `*`; may be repeated
    #[arg(long, value_name = "GLOB")]
    skip_ops: Vec<String>,
    /// Never change, add or remove this attribute: NAME on any op, or OP.NAME; may be repeated
    #[arg(long, value_name = "NAME")]
    keep_attributes: Vec<String>,
    /// About how many ops a program has [default: from 5 to 60]
    #[arg(long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=MAX_OPS))]
    pub ops: Option<usize>,
    /// The seed of every random choice [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl GeneratorArgs {
    pub fn is_for_all_dialects(&self) -> bool {
        self.dialects.is_empty()
    }

    pub fn features(&self) -> Features {
        let wanted: Vec<_> = self.dialects.iter().map(|name| name.trim()).collect();
        if wanted.is_empty() { Features::all() } else { Features::of_dialects(&wanted) }
    }

    pub fn sources(&self) -> Sources {
        Sources {
            td: self.td.clone(),
            includes: self.includes.clone(),
            dialects: self.dialects.iter().map(|name| name.trim().to_owned()).collect(),
            restrictions: Restrictions {
                ops_left_out: self.skip_ops.clone(),
                attributes_left_alone: self.keep_attributes.clone(),
            },
        }
    }

    pub fn seed(&self) -> u64 {
        use std::hash::{BuildHasher, RandomState};
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000)
    }
}

/// What becomes of findings.
#[derive(clap::Args)]
pub(super) struct ReportArgs {
    /// A corpus of accepted bugs, which no longer fail the run; may be repeated
    #[arg(long, value_name = "DIR")]
    known: Vec<PathBuf>,
    /// Another build of the tool; what fails there in the same way is listed apart, and does not fail the run
    #[arg(long, value_name = "CMD")]
    baseline: Option<String>,
    /// Print a summary as JSON, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
}

impl ReportArgs {
    pub fn without_known(json: bool) -> Self {
        Self { known: Vec::new(), baseline: None, json }
    }

    pub fn known(&self) -> Result<Vec<Stored>> {
        self.known.iter().map(|folder| readable_findings(folder)).flatten_ok().collect()
    }

    pub fn baseline(&self, like: &TargetArgs) -> Result<Option<Box<dyn Target + Sync>>> {
        let Some(command) = &self.baseline else { return Ok(None) };
        let baseline = Selection { opt: Some(command.clone()), ..like.selection() }.open()?;
        baseline.prepare(&Pipeline::default())?;
        Ok(Some(baseline))
    }

    /// Prints `summary`. One without findings is clean only if all that was asked for was tested.
    pub fn conclude(&self, mut summary: Summary) -> Result<Status> {
        summary.rank();
        let summary = &summary;
        if self.json {
            print(serde_json::to_string_pretty(summary)? + "\n")?;
        } else {
            print(summary)?;
        }
        let is_found = !summary.findings.is_empty();
        for shortfall in &summary.untested {
            note!("{}: {shortfall}", if is_found { "warning" } else { "error" });
        }
        Ok(match is_found {
            true => Status::Found,
            false if summary.interrupted || !summary.untested.is_empty() => Status::Untested,
            false => Status::Clean,
        })
    }
}

/// The targets that a command has opened, since findings in one folder may be of several.
#[derive(Default)]
pub(super) struct Targets(Vec<(Selection, Box<dyn Target + Sync>)>);

impl Targets {
    /// The position of the target for `selection`, which is opened unless it has been.
    pub fn open(&mut self, selection: &Selection) -> Result<usize> {
        if let Some(position) = self.0.iter().position(|(known, _)| known == selection) {
            return Ok(position);
        }
        self.0.push((selection.clone(), selection.open()?));
        Ok(self.0.len() - 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = &(dyn Target + Sync)> {
        self.0.iter().map(|(_, target)| &**target)
    }
}

pub(super) fn default_out() -> &'static std::ffi::OsStr {
    Path::new("irsmith-out").as_os_str()
}

/// The first Ctrl-C winds the work down and keeps what was found; a second does not wait.
pub(super) fn handle_interrupts() -> Result<()> {
    let hang_up = ignore_hang_up();
    let mut first = None;
    ctrlc::set_handler(move || {
        // `timeout` signals a command twice at once, which is one request.
        if first.get_or_insert_with(std::time::Instant::now).elapsed() > Duration::from_millis(200)
        {
            std::process::exit(130);
        }
        irsmith_targets::interrupt();
    })?;
    // `nohup` has asked for it to be ignored, and `ctrlc` takes no notice of that.
    if hang_up == libc::SIG_IGN {
        ignore_hang_up();
    }
    Ok(())
}

/// Returns what SIGHUP did before.
#[allow(unsafe_code)]
fn ignore_hang_up() -> libc::sighandler_t {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) }
}
