//! `irsmith doctor`

use anyhow::Result;
use irsmith_generators::{Feature, Features};
use irsmith_passes::Pipeline;
use irsmith_targets::probe::Way;
use irsmith_targets::{Description, Runner, Syntax, Target, Tool};
use itertools::Itertools;

use super::{Status, print};
use crate::campaign::{PassFilter, accepted_features};
use crate::summary::without_probe;

/// Say what irsmith finds out about a tool and this machine, and what is missing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  irsmith doctor --opt mlir-opt-19")]
pub(super) struct Args {
    /// The tool to examine [default: each mlir-opt on the path]
    #[arg(long, value_name = "CMD")]
    opt: Option<String>,
}

fn line(label: &str, value: impl std::fmt::Display) -> Result<()> {
    print(format_args!("  {label:<16}{value}\n"))
}

fn probe_status(tool: &Tool) -> String {
    let way = match tool.probe_way() {
        Ok(Way::Linked) => "linked into the tool".to_owned(),
        Ok(Way::Preloaded(library)) => format!("preloaded from {}", library.display()),
        Err(why) => return format!("missing, so {}", without_probe(why)),
    };
    match tool.guards_erased_ops() {
        true => way,
        false => format!(
            "{way}; the tool has its own allocator, so uses of erased ops and dependence on \
             addresses may be missed"
        ),
    }
}

fn examine(tool: &Tool) -> Result<()> {
    let Description { version, command, .. } = tool.description();
    print(format_args!("{}\n", command.join(" ")))?;
    line("path", tool.path().display())?;
    tool.prepare(&Pipeline::default())?;
    line("version", version)?;
    line("probe", probe_status(tool))?;
    let start = match tool.is_forked() {
        true => "forked for each run, from a copy that is already loaded",
        false => "started anew for each run; only a dynamically linked program can be forked",
    };
    line("start", start)?;
    line("dialects", tool.dialects()?.join(" "))?;
    let passes = tool.passes();
    let options: usize = passes.iter().map(|pass| pass.options.len()).sum();
    let chosen = passes.iter().filter(|pass| PassFilter::default().chooses(&pass.name)).count();
    line(
        "passes",
        format_args!("{} with {options} options; a campaign chooses among {chosen}", passes.len()),
    )?;
    let accepted = accepted_features(tool, Features::all())?;
    line(
        "generator",
        format_args!("it accepts {} of {} features", accepted.iter().count(), Feature::all().len()),
    )?;
    line(
        "not accepted",
        Feature::all().filter(|&feature| !accepted.contains(feature)).map(Feature::name).join(" "),
    )
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let tools = match &self.opt {
            Some(command) => vec![Tool::new(command)?.with_probe()],
            None => ["mlir-opt".to_owned()]
                .into_iter()
                .chain((16..=40).map(|release| format!("mlir-opt-{release}")))
                .filter_map(|name| Some(Tool::new(&name).ok()?.with_probe()))
                .collect(),
        };
        tools.iter().try_for_each(examine)?;
        print("this machine\n")?;
        if tools.is_empty() {
            line(
                "mlir-opt",
                "missing, so only the built-in passes can be fuzzed (on Debian: mlir-22-tools)",
            )?;
        }
        match Runner::find(tools.last()) {
            Ok(runner) => line("mlir-runner", runner.path().display())?,
            Err(error) => line(
                "mlir-runner",
                format_args!(
                    "missing, so a tool's output is interpreted and never compiled: {error}"
                ),
            )?,
        }
        for (label, names, need) in [
            (
                "llvm-config",
                &["llvm-config-22", "llvm-config"][..],
                "the probe and --driver mlir need it, with MLIR's headers (on Debian: libmlir-22-dev)",
            ),
            ("C++ compiler", &["c++", "g++", "clang++"], "the probe and --driver mlir need one"),
            ("valgrind", &["valgrind"], "--driver mlir confirms memory errors with it"),
            (
                "lit",
                &["lit", "lit-22", "llvm-lit"],
                "findings are tests for it (on Debian: llvm-22-tools)",
            ),
        ] {
            line(
                label,
                names
                    .iter()
                    .find_map(|name| which::which(name).ok())
                    .map_or_else(|| format!("missing; {need}"), |path| path.display().to_string()),
            )?;
        }
        Ok(Status::Clean)
    }
}
