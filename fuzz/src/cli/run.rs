//! `irsmith run`

use irsmith_targets::{Driver, Selection};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use globset::{Glob, GlobMatcher};
use irsmith_passes::Pipeline;

use super::Status;
use super::shared::{
    GeneratorArgs, PipelineArgs, ReportArgs, TargetArgs, default_out, handle_interrupts, parse_time,
};
use crate::campaign::{self, Options, PassFilter, Shard};

const DEFAULT_TIME: Duration = Duration::from_secs(30);

const EXAMPLES: &str = "\
Examples:
  irsmith run --inject stale-replacement-chain --time 10s
  irsmith run --opt mlir-opt-22 --pipeline scf-for-loop-peeling
  irsmith run --opt 'my-opt --load-pass-plugin=my.so' --pipeline 'func.func(my-pass)' --known corpus
  irsmith run --opt my-opt --from test/ --lower convert-my-to-arith --time 10m
  irsmith run --driver mlir --time 5m";

/// Fuzz: with no options, the built-in passes and conversion driver for 30 s
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    passes: PipelineArgs,
    /// Fuzz only pattern sets, on this conversion driver
    #[arg(long, conflicts_with_all = ["opt", "pipeline", "from"])]
    driver: Option<DriverName>,
    /// Also mutate your own test files; may be repeated
    #[arg(long, value_name = "PATH")]
    from: Vec<PathBuf>,
    /// Choose only among the passes that match this; may be repeated
    #[arg(long = "passes", value_name = "GLOB", value_parser = parse_glob)]
    only_passes: Vec<GlobMatcher>,
    /// Never choose a pass that matches this; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = parse_glob)]
    skip_passes: Vec<GlobMatcher>,
    /// Choose among the tool's test passes too
    #[arg(long)]
    test_passes: bool,
    /// Stop generating after this long, such as 90s or 10m; reduction may take a minute more
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop generating after this many cases; a seed then gives the same findings for any -j
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroU64>,
    /// Stop at this many new findings. With --td, those that are upstream's do not count
    #[arg(long, value_name = "N")]
    max_findings: Option<NonZeroUsize>,
    /// How many workers [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=4096))]
    jobs: Option<usize>,
    /// Run part I of N, counting from 0; no two parts have a case in common
    #[arg(long, value_name = "I/N", default_value = "0/1", value_parser = parse_shard)]
    shard: Shard,
    #[command(flatten)]
    generator: GeneratorArgs,
    /// Where findings go
    #[arg(long, value_name = "DIR", default_value = default_out())]
    out: PathBuf,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DriverName {
    Builtin,
    Mlir,
}

fn parse_glob(text: &str) -> Result<GlobMatcher> {
    Ok(Glob::new(text)?.compile_matcher())
}

fn parse_shard(text: &str) -> Result<Shard> {
    let (index, count) = text.split_once('/').context("expected I/N, such as 0/4")?;
    let (index, count) = (index.parse::<u32>()?.into(), count.parse::<u32>()?.into());
    ensure!(index < count, "shards count from 0, so I must be less than N");
    Ok(Shard { index, count })
}

impl Args {
    pub fn run(self) -> Result<Status> {
        handle_interrupts()?;
        let driver = self.driver.map(|name| match name {
            DriverName::Builtin => Driver::Builtin,
            DriverName::Mlir => Driver::Mlir,
        });
        let target = Selection { driver, ..self.target.selection() }.open()?;
        let target = &*target;
        if self.passes.is_empty() {
            target.prepare(&Pipeline::default())?;
        }
        let options = Options {
            pipelines: self.passes.pipelines(target)?,
            lowerings: self.passes.lowerings(target)?,
            driver,
            from: self.from,
            filter: PassFilter {
                only: self.only_passes,
                never: self.skip_passes,
                test_passes: self.test_passes,
            },
            features: self.generator.features(),
            sources: self.generator.sources(),
            ops: self.generator.ops,
            seed: self.generator.seed(),
            shard: self.shard,
            time: self.time.or(self.cases.is_none().then_some(DEFAULT_TIME)),
            cases: self.cases.map(NonZeroU64::get),
            max_findings: self.max_findings.map(NonZeroUsize::get),
            jobs: self.jobs.unwrap_or_else(|| {
                std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
            }),
            budget: self.target.budget(),
            out: self.out,
        };
        let baseline = self.report.baseline(&self.target)?;
        self.report.conclude(campaign::run(
            target,
            &options,
            baseline.as_deref(),
            &self.report.known()?,
        )?)
    }
}
