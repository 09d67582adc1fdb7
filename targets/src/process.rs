//! Runs a program under limits on time, memory and output.
//!
//! Its streams are unnamed temporary files, so nothing is left behind however irsmith ends, and
//! nothing blocks. Time is counted since it last wrote anything, and in CPU seconds where the
//! system tells them, so that a busy machine does not look like a hang.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

use crate::{Budget, TargetError};

/// The most memory that a tool and its children may hold.
pub const MAX_MEMORY: u64 = 2 << 30;
/// The most that a tool may write in one run.
pub const MAX_OUTPUT: u64 = 256 << 20;

/// Output restarts the clock only once for this much input, or a tool that prints for ever would
/// never be stopped.
const BYTES_PER_EXTENSION: usize = 100;
const TICK: Duration = Duration::from_millis(25);
/// What loading a large tool may take on top of the time allowed for a case.
const START_UP: Duration = Duration::from_millis(200);

/// A sleeper may be waiting for a disk or a network, however quick it is otherwise.
const MIN_SLEEP: Duration = Duration::from_millis(750);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Ends every running tool within a moment, and lets no other start. For a Ctrl-C handler.
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// Whether [`interrupt`] was called.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    Stalled,
    OutOfMemory,
    TooMuchOutput,
}

pub(crate) struct Finished {
    pub ending: Ending,
    /// The CPU time that it had used when last seen running.
    pub cpu: Duration,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }
}

/// Whether `command`, with `file` as one more argument, exits 0 within a tool's limits.
pub fn run_script(command: &str, file: &Path, budget: Budget) -> Result<bool, TargetError> {
    let words = split_command(command)?;
    let mut command = Command::new(find_program(&words[0])?);
    command.args(&words[1..]).arg(file);
    Ok(run_process(&words[0], command, b"", budget)?.succeeded())
}

pub(crate) fn split_command(command: &str) -> Result<Vec<String>, TargetError> {
    shlex::split(command)
        .filter(|words| !words.is_empty())
        .ok_or_else(|| TargetError::BadCommand(command.to_owned()))
}

pub(crate) fn find_program(name: &str) -> Result<PathBuf, TargetError> {
    which::which(name).map_err(|_| TargetError::NotFound(name.to_owned()))
}

pub(crate) fn run_process(
    name: &str,
    command: Command,
    input: &[u8],
    budget: Budget,
) -> Result<Finished, TargetError> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::Interrupted => TargetError::Interrupted,
        _ => TargetError::Io { tool: name.to_owned(), error },
    };
    if is_interrupted() {
        return Err(TargetError::Interrupted);
    }
    let finished = run(command, input, budget.timeout).map_err(failed)?;
    // LLVM aborts when it cannot write. That is our full disk, and not its bug.
    let is_mute = !finished.succeeded() && finished.stderr.is_empty();
    if finished.stderr.contains("IO failure on output stream") || (is_mute && !has_room()) {
        return Err(failed(io::ErrorKind::StorageFull.into()));
    }
    Ok(finished)
}

/// Runs `command` on `input`. It may go `timeout` without writing anything.
fn run(mut command: Command, input: &[u8], timeout: Duration) -> io::Result<Finished> {
    let [mut stdin, mut stdout, mut stderr] =
        [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
    stdin.write_all(input)?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).process_group(0);
    // Symbolizing takes longer than the run itself, and exported names are enough to group by.
    let mut child = command.env("LLVM_DISABLE_SYMBOLIZATION", "1").spawn()?;
    let pid = Pid::from_child(&child);
    restrain(pid, timeout);

    let (sender, receiver) = mpsc::channel();
    let (mut cpu, extensions) = (Duration::ZERO, 8 + input.len() / BYTES_PER_EXTENSION);
    let ending = std::thread::scope(|scope| {
        scope.spawn(move || sender.send(child.wait()));
        let ending = watch(pid, &receiver, [&stdout, &stderr], (timeout, extensions), &mut cpu);
        // Fails when the group is already gone, which is what is wanted.
        let _ = kill_process_group(pid, Signal::KILL);
        ending
    })?;
    Ok(Finished {
        ending,
        cpu,
        stdout: contents(&mut stdout)?,
        stderr: String::from_utf8_lossy(&contents(&mut stderr)?).into_owned(),
    })
}

/// Whether a tool could still write to its streams.
fn has_room() -> bool {
    tempfile::tempfile().and_then(|mut file| file.write_all(&[0; 1 << 16])).is_ok()
}

fn contents(file: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn watch(
    pid: Pid,
    exit: &mpsc::Receiver<io::Result<ExitStatus>>,
    streams: [&File; 2],
    (timeout, mut extensions): (Duration, usize),
    cpu: &mut Duration,
) -> io::Result<Ending> {
    let (mut written, mut cpu_then, mut asleep) = (0, START_UP, Duration::ZERO);
    loop {
        if let Ok(status) = exit.recv_timeout(TICK) {
            return status.map(Ending::Exited);
        }
        if is_interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let usage = Usage::of(pid.as_raw_pid());
        *cpu = usage.cpu.max(*cpu);
        let length = streams[0].metadata()?.len() + streams[1].metadata()?.len();
        if length > MAX_OUTPUT {
            return Ok(Ending::TooMuchOutput);
        } else if usage.memory > MAX_MEMORY {
            return Ok(Ending::OutOfMemory);
        } else if length > written && extensions > 0 {
            extensions -= 1;
            (written, cpu_then, asleep) = (length, usage.cpu, Duration::ZERO);
        } else if usage.cpu > cpu_then + timeout || asleep > timeout.max(MIN_SLEEP) {
            return Ok(Ending::Stalled);
        } else if !usage.is_runnable {
            // Waiting for a core does not count. Only a sleeper is held to the clock on the wall.
            asleep += TICK;
        }
    }
}

/// Limits that hold even if irsmith is killed and cannot watch any more.
#[cfg(target_os = "linux")]
fn restrain(pid: Pid, timeout: Duration) {
    use rustix::process::{Resource, Rlimit, prlimit};
    for (resource, limit) in [
        (Resource::Core, 0),
        (Resource::Cpu, 20 + 4 * timeout.as_secs()),
        (Resource::Fsize, 2 * MAX_OUTPUT),
    ] {
        // Fails if the process has ended, or is under a lower limit already.
        let _ = prlimit(Some(pid), resource, Rlimit { current: Some(limit), maximum: Some(limit) });
    }
}

#[cfg(not(target_os = "linux"))]
fn restrain(_: Pid, _: Duration) {}

/// What a process and its descendants use. All zero where there is no `/proc`.
#[derive(Default)]
struct Usage {
    cpu: Duration,
    memory: u64,
    is_runnable: bool,
}

impl Usage {
    fn of(root: i32) -> Self {
        let mut usage = Self::default();
        let mut pending = vec![root];
        while let Some(pid) = pending.pop() {
            let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
            // Numbered as in proc(5); the second field is the name, and may hold spaces.
            let fields: Vec<_> =
                stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
            let field = |number: usize| {
                fields.get(number - 3).and_then(|text| text.parse::<u64>().ok()).unwrap_or(0)
            };
            usage.is_runnable |= matches!(fields.first(), Some(&("R" | "D")));
            usage.cpu += Duration::from_millis(
                (field(14) + field(15)) * 1000 / rustix::param::clock_ticks_per_second(),
            );
            usage.memory += field(24) * rustix::param::page_size() as u64;
            let children =
                fs::read_to_string(format!("/proc/{pid}/task/{pid}/children")).unwrap_or_default();
            pending
                .extend(children.split_whitespace().filter_map(|child| child.parse::<i32>().ok()));
        }
        usage
    }
}
