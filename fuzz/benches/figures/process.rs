//! Running a command, and finding what it cost.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
use wait4::Wait4;

/// Something without which a line cannot be measured.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Missing(pub String);

/// Where `program` is, or else the advice to install `package`.
pub fn require(program: impl AsRef<OsStr>, package: &str) -> Result<PathBuf, Missing> {
    let program = program.as_ref();
    which::which(program)
        .map_err(|_| Missing(format!("install {package} ({} was not found)", program.display())))
}

pub fn require_opt(opt: &Path) -> Result<PathBuf, Missing> {
    require(opt, "mlir-22-tools, or pass --opt")
}

/// The command that was built along with this benchmark.
pub const IRSMITH: &str = env!("CARGO_BIN_EXE_irsmith");

pub fn irsmith(subcommand: &str) -> Command {
    let mut command = Command::new(IRSMITH);
    command.arg(subcommand);
    command
}

/// What a process printed, and what it cost.
pub struct Finished {
    pub stdout: String,
    pub stderr: String,
    /// User and system seconds, its children's included.
    pub cpu: f64,
    /// The part of `cpu` that was not its children's, to a clock tick.
    pub own_cpu: f64,
    /// In bytes. Linux counts the parent's too, so this program leaves bulky work to jobs.
    pub peak_memory: f64,
}

pub struct Running {
    child: Child,
    description: String,
    stdout: File,
    stderr: File,
}

impl Running {
    pub fn start(command: &mut Command) -> Result<Self> {
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let description = format!("{command:?}");
        command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let child = command.spawn().with_context(|| format!("cannot start {description}"))?;
        Ok(Self { child, description, stdout, stderr })
    }

    /// Its resident bytes, or `None` once it has ended.
    pub fn memory(&self) -> Option<f64> {
        let pages = std::fs::read_to_string(format!("/proc/{}/statm", self.child.id())).ok()?;
        let resident: usize = pages.split(' ').nth(1)?.parse().ok()?;
        (resident > 0).then(|| (resident * rustix::param::page_size()) as f64)
    }

    /// Waits for it to end with one of `exit_codes`.
    pub fn finish(self, exit_codes: &[i32]) -> Result<Finished> {
        // Until it is reaped, the kernel keeps its own time apart from its children's.
        let id = WaitId::Pid(Pid::from_child(&self.child));
        waitid(id, WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
        let own_cpu = own_cpu(self.child.id()).context("cannot read a process's times in /proc")?;
        let wait4::ResUse { status, rusage } = self.child.wait4()?;
        let (stdout, stderr) = (contents(self.stdout)?, contents(self.stderr)?);
        ensure!(
            status.code().is_some_and(|code| exit_codes.contains(&code)),
            "{} ended with {status}: {stderr:.500}",
            self.description
        );
        let cpu = (rusage.utime + rusage.stime).as_secs_f64();
        Ok(Finished { stdout, stderr, cpu, own_cpu, peak_memory: rusage.maxrss as f64 })
    }
}

fn own_cpu(pid: u32) -> Option<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // `utime` and `stime` are the twelfth and thirteenth fields after the name.
    let fields = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
    let ticks: u64 = fields.map(|field| field.parse::<u64>().ok()).sum::<Option<_>>()?;
    Some(ticks as f64 / rustix::param::clock_ticks_per_second() as f64)
}

/// In bytes. Unlike [`Finished::peak_memory`], it is right for a process smaller than its parent.
pub fn own_peak_memory() -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(peak.context("the kernel reports no peak memory")?.trim().parse::<u64>()? << 10)
}

fn contents(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn run(command: &mut Command) -> Result<Finished> {
    Running::start(command)?.finish(&[0])
}

/// Runs the commands in turn for some rounds, so that all see the same machine, and keeps the run
/// of each that took the least `time`.
pub fn fastest<const N: usize>(
    rounds: usize,
    mut commands: [Command; N],
    time: impl Fn(&Finished) -> f64,
) -> Result<[Finished; N]> {
    let mut best = [const { None }; N];
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let finished = run(command)?;
            if best.as_ref().is_none_or(|best| time(&finished) < time(best)) {
                *best = Some(finished);
            }
        }
    }
    Ok(best.map(|best| best.expect("there is a round")))
}

/// Counts instructions with the processor's counters, or where those cannot be read, in valgrind.
pub enum InstructionCounter {
    Perf,
    Cachegrind,
}

impl InstructionCounter {
    pub fn find() -> Result<Self, Missing> {
        if Self::Perf.count(&Command::new("true")).is_ok() {
            return Ok(Self::Perf);
        }
        require("valgrind", "valgrind").map(|_| Self::Cachegrind)
    }

    pub fn count(&self, command: &Command) -> Result<f64> {
        let (counter, flags) = match self {
            Self::Perf => ("perf", ["stat", "--field-separator=;", "--event=instructions:u"]),
            Self::Cachegrind => (
                "valgrind",
                ["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"],
            ),
        };
        let mut counted = Command::new(counter);
        counted.args(flags).arg(command.get_program()).args(command.get_args());
        counted.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
        let report = run(counted.env("LC_ALL", "C"))?.stderr;
        let count = report.lines().find_map(|line| match self {
            Self::Perf => line.split_once(";;instructions").map(|(count, _)| count),
            Self::Cachegrind => line.split_once("refs:").map(|(_, count)| count),
        });
        count
            .and_then(|count| count.trim().replace(',', "").parse().ok())
            .with_context(|| format!("{counter} counted no instructions: {report}"))
    }
}
