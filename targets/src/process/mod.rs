//! Runs a program in a private folder, under limits on time, memory and output.
//!
//! Its streams are unnamed temporary files, so nothing is left behind however irsmith ends, and
//! nothing blocks. Time is counted since it last wrote anything, and in CPU seconds where the
//! system tells them, so that a busy machine does not look like a hang.

mod folder;
mod usage;
mod watchdog;

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;

use self::folder::PrivateFolder;
use self::usage::Usage;
use self::watchdog::Watchdog;
use crate::TargetError;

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

/// How long a process may still run once irsmith is interrupted.
const WIND_DOWN: Duration = Duration::from_secs(2);

/// Given a symbolizer that knows nothing, LLVM prints each frame as a file and an offset in it,
/// which is all that we need, and takes no time.
const SYMBOLIZER: &str = "#!/bin/sh\nwhile read -r _; do printf '??\\n??:0:0\\n\\n'; done\n";
const SYMBOLIZER_NAME: &str = "llvm-symbolizer";

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Asks all work to wind down: no tool gets more than a moment from now on. For a Ctrl-C handler.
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
    /// How long it had been seen asleep.
    pub asleep: Duration,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    /// A wrapper that ends in a pipe exits 0 whatever happened, so the status alone does not tell.
    pub fn has_output(&self) -> bool {
        self.succeeded() && !self.stdout.trim_ascii().is_empty()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }
}

/// How long a process may go without writing anything.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeout {
    pub cpu: Duration,
    /// How long it sleeps anyway, as a tool does that starts in a container.
    pub usual_sleep: Duration,
}

impl From<Duration> for Timeout {
    fn from(cpu: Duration) -> Self {
        Self { cpu, usual_sleep: Duration::ZERO }
    }
}

/// A user's test for `irsmith reduce`. It runs in the user's own folder.
pub struct Script {
    words: Vec<String>,
    launcher: Launcher,
}

impl Script {
    /// `command` is split into words as a shell would, but never given to one.
    pub fn new(command: &str) -> Result<Self, TargetError> {
        let words = split_command(command)?;
        Ok(Self { launcher: Launcher::new(&words[0])?, words })
    }

    /// Whether it exits 0 within `timeout`, with `file` as one more argument.
    pub fn accepts(&self, file: &Path, timeout: Duration) -> Result<bool, TargetError> {
        let mut command = self.launcher.command();
        command.args(&self.words[1..]).arg(file);
        let finished = self.launcher.spawn(command, b"", timeout.into());
        Ok(finished.map_err(|error| self.launcher.failed(error))?.succeeded())
    }
}

pub(crate) fn split_command(command: &str) -> Result<Vec<String>, TargetError> {
    shlex::split(command)
        .filter(|words| !words.is_empty())
        .ok_or_else(|| TargetError::BadCommand(command.to_owned()))
}

/// Starts one program, any number of times and from any thread.
pub(crate) struct Launcher {
    name: String,
    program: PathBuf,
    watchdog: Watchdog,
    scratch: TempDir,
    /// Those that no run is using.
    folders: Mutex<Vec<PrivateFolder>>,
}

impl Launcher {
    /// Looks for the program `name` as a shell would.
    pub fn new(name: &str) -> Result<Self, TargetError> {
        let program = which::which(name).map_err(|_| TargetError::NotFound(name.to_owned()))?;
        let set_up = || {
            let scratch = tempfile::Builder::new().prefix("irsmith-").tempdir()?;
            let symbolizer = scratch.path().join(SYMBOLIZER_NAME);
            fs::write(&symbolizer, SYMBOLIZER)?;
            fs::set_permissions(&symbolizer, fs::Permissions::from_mode(0o700))?;
            let (program, watchdog) =
                (std::path::absolute(&program)?, Watchdog::start(scratch.path())?);
            Ok(Self {
                name: name.to_owned(),
                program,
                watchdog,
                scratch,
                folders: Mutex::default(),
            })
        };
        set_up().map_err(|error| TargetError::Io { tool: name.to_owned(), error })
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    /// A command for [`run`](Self::run), without arguments.
    pub fn command(&self) -> Command {
        Command::new(&self.program)
    }

    /// Runs `command` on `input`, in a private folder.
    pub fn run(
        &self,
        command: Command,
        input: &[u8],
        timeout: Timeout,
    ) -> Result<Finished, TargetError> {
        let finished =
            self.run_privately(command, input, timeout).map_err(|error| self.failed(error))?;
        // LLVM aborts when it cannot write. That is our full disk, and not its bug.
        let is_mute = !finished.succeeded() && finished.stderr.is_empty();
        if finished.stderr.contains("IO failure on output stream") || (is_mute && !has_room()) {
            return Err(self.failed(io::ErrorKind::StorageFull.into()));
        }
        Ok(finished)
    }

    fn run_privately(
        &self,
        mut command: Command,
        input: &[u8],
        timeout: Timeout,
    ) -> io::Result<Finished> {
        let idle = || self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = idle().pop();
        let mut folder = folder.map_or_else(|| PrivateFolder::create(self.scratch.path()), Ok)?;
        // What the user has set comes last, and wins.
        let ubsan = format!(
            "halt_on_error=1:print_stacktrace=1:{}",
            std::env::var("UBSAN_OPTIONS").unwrap_or_default()
        );
        command
            .current_dir(&folder.current)
            .env("TMPDIR", &folder.temporary)
            // Or LLVM's JIT leaves a dump for `perf` in the user's home.
            .env("JITDUMPDIR", &folder.temporary)
            .env("UBSAN_OPTIONS", ubsan)
            .env("LLVM_SYMBOLIZER_PATH", self.scratch.path().join(SYMBOLIZER_NAME))
            .env_remove("LLVM_DISABLE_SYMBOLIZATION")
            .env_remove("LLVM_ENABLE_SYMBOLIZER_MARKUP");
        let finished = self.spawn(command, input, timeout)?;
        // One that the tool has made unfit is not used again.
        if folder.sweep().is_ok() {
            idle().push(folder);
        }
        Ok(finished)
    }

    fn spawn(&self, mut command: Command, input: &[u8], timeout: Timeout) -> io::Result<Finished> {
        let [mut stdin, mut stdout, mut stderr] =
            [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
        stdin.write_all(input)?;
        stdin.rewind()?;
        command
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            .process_group(0);
        let mut child = command.spawn()?;
        let pid = Pid::from_child(&child);
        restrain(pid, timeout.cpu);

        let (sender, exit) = mpsc::channel();
        let extensions = 8 + input.len() / BYTES_PER_EXTENSION;
        let mut watch =
            Watch { pid, timeout, extensions, cpu: Duration::ZERO, asleep: Duration::ZERO };
        let ending = std::thread::scope(|scope| {
            scope.spawn(move || sender.send(child.wait()));
            self.watchdog.guard(pid, || {
                let ending = watch.until_end(&exit, [&stdout, &stderr]);
                // Fails when the group is already gone, which is what is wanted.
                let _ = kill_process_group(pid, Signal::KILL);
                ending
            })
        })?;
        Ok(Finished {
            ending,
            cpu: watch.cpu,
            asleep: watch.asleep,
            stdout: contents(&mut stdout)?,
            stderr: String::from_utf8_lossy(&contents(&mut stderr)?).into_owned(),
        })
    }

    fn failed(&self, error: io::Error) -> TargetError {
        match error.kind() {
            io::ErrorKind::Interrupted => TargetError::Interrupted,
            _ => TargetError::Io { tool: self.name.clone(), error },
        }
    }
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

/// A running process, and what it has used so far.
struct Watch {
    pid: Pid,
    timeout: Timeout,
    /// How often output may still restart the clock.
    extensions: usize,
    cpu: Duration,
    asleep: Duration,
}

impl Watch {
    fn until_end(
        &mut self,
        exit: &mpsc::Receiver<io::Result<ExitStatus>>,
        streams: [&File; 2],
    ) -> io::Result<Ending> {
        let (mut written, mut cpu_then, mut asleep_then) = (0, START_UP, self.timeout.usual_sleep);
        let mut wind_down = WIND_DOWN;
        loop {
            if let Ok(status) = exit.recv_timeout(TICK) {
                return status.map(Ending::Exited);
            }
            if is_interrupted() {
                wind_down = wind_down.checked_sub(TICK).ok_or(io::ErrorKind::Interrupted)?;
            }
            let usage = Usage::of(self.pid.as_raw_pid());
            self.cpu = usage.cpu.max(self.cpu);
            // Waiting for a core does not count. Only a sleeper is held to the clock on the wall.
            self.asleep += if usage.is_runnable { Duration::ZERO } else { TICK };
            let length = streams[0].metadata()?.len() + streams[1].metadata()?.len();
            if length > MAX_OUTPUT {
                return Ok(Ending::TooMuchOutput);
            } else if usage.memory > MAX_MEMORY {
                return Ok(Ending::OutOfMemory);
            } else if length > written && self.extensions > 0 {
                self.extensions -= 1;
                (written, cpu_then, asleep_then) =
                    (length, usage.cpu.max(cpu_then), self.asleep.max(asleep_then));
            } else if usage.cpu > cpu_then + self.timeout.cpu
                || self.asleep > asleep_then + self.timeout.cpu.max(MIN_SLEEP)
            {
                return Ok(Ending::Stalled);
            }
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
