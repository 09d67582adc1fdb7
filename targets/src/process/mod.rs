//! Runs a program in a private folder, under limits on time, memory and output.
//!
//! Its streams are unnamed files, so nothing is left behind however irsmith ends, and
//! nothing blocks. Time is counted since it last wrote anything, and in CPU seconds where the
//! system tells them, so that a busy machine does not look like a hang.

mod folder;
mod fork_server;
mod usage;
mod watch;
mod watchdog;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;

use self::folder::PrivateFolder;
use self::fork_server::{ForkServer, PRELOAD};
use self::watch::Watch;
use self::watchdog::Watchdog;
use crate::TargetError;
use crate::diagnostics::without_colours;

/// The most memory that a tool and its children may hold.
pub const MAX_MEMORY: u64 = 2 << 30;
/// The most that a tool may write in one run.
pub const MAX_OUTPUT: u64 = 256 << 20;

/// The most that any tool may take to start.
const LONGEST_START: Duration = Duration::from_secs(20);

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
    pub sleep: Duration,
    /// How long it sleeps anyway, as a tool does that starts in a container.
    pub usual_sleep: Duration,
}

impl From<Duration> for Timeout {
    fn from(cpu: Duration) -> Self {
        Self { cpu, sleep: cpu, usual_sleep: Duration::ZERO }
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
        let finished = self.launcher.spawn(command, None, b"", timeout.into());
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
    /// Those that no run is using.
    seats: Mutex<Vec<Seat>>,
    watchdog: Watchdog,
    scratch: TempDir,
    /// The fork server's library, if the program has been seen to work with it.
    fork_library: Option<PathBuf>,
}

/// What one run at a time has to itself.
struct Seat {
    folder: PrivateFolder,
    servers: Vec<ForkServer>,
}

/// How a run gets its process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// From a fork server, if the program can be one.
    Forked,
    /// As a shell would start it, and so with addresses of its own.
    Plain,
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
                seats: Mutex::default(),
                fork_library: None,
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
        start: Start,
    ) -> Result<Finished, TargetError> {
        let finished = self
            .run_privately(command, input, timeout, start)
            .map_err(|error| self.failed(error))?;
        // LLVM aborts when it cannot write. That is our full disk, and not its bug.
        let is_mute = !finished.succeeded() && finished.stderr.is_empty();
        if finished.stderr.contains("IO failure on output stream") || (is_mute && !has_room()) {
            return Err(self.failed(io::ErrorKind::StorageFull.into()));
        }
        Ok(finished)
    }

    /// Runs the program with `arguments` that make it print its help. If a fork then prints the
    /// same, later runs may be forks.
    pub fn ask_for_help(&mut self, arguments: &[&str]) -> Result<Finished, TargetError> {
        let ask = |this: &Self, start| {
            let mut command = this.command();
            command.args(arguments);
            this.run(command, b"", LONGEST_START.into(), start)
        };
        let plain = ask(self, Start::Plain)?;
        self.fork_library = fork_server::library_for(&self.program);
        if self.can_fork() {
            let is_same = |it: Finished| (&it.stdout, &it.stderr) == (&plain.stdout, &plain.stderr);
            let is_same = ask(self, Start::Forked).is_ok_and(is_same);
            let has_server = self.idle_seats().iter().any(|seat| !seat.servers.is_empty());
            self.fork_library.take_if(|_| !(is_same && has_server));
        }
        Ok(plain)
    }

    /// Whether runs start from a fork server.
    pub fn can_fork(&self) -> bool {
        self.fork_library.is_some()
    }

    fn idle_seats(&self) -> MutexGuard<'_, Vec<Seat>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run_privately(
        &self,
        mut command: Command,
        input: &[u8],
        timeout: Timeout,
        start: Start,
    ) -> io::Result<Finished> {
        let seat = self.idle_seats().pop();
        let mut seat = match seat {
            Some(seat) => seat,
            None => {
                Seat { folder: PrivateFolder::create(self.scratch.path())?, servers: Vec::new() }
            }
        };
        self.seat_in(&seat.folder, &mut command);
        let mut server = match start {
            Start::Forked => self.take_server(&mut seat, &preloaded_by(&command)),
            Start::Plain => None,
        };
        let finished = self.spawn(command, server.as_mut(), input, timeout)?;
        seat.servers.extend(server.filter(|it| !it.is_spent()));
        // One that the tool has made unfit is not used again.
        if seat.folder.sweep().is_ok() {
            self.idle_seats().push(seat);
        }
        Ok(finished)
    }

    fn take_server(&self, seat: &mut Seat, preloaded: &OsStr) -> Option<ForkServer> {
        let library = self.fork_library.as_ref()?;
        if let Some(at) = seat.servers.iter().position(|it| it.preloaded == preloaded) {
            return Some(seat.servers.swap_remove(at));
        }
        let mut command = self.command();
        self.seat_in(&seat.folder, &mut command);
        ForkServer::start(command, library, preloaded).ok()
    }

    fn seat_in(&self, folder: &PrivateFolder, command: &mut Command) {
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
    }

    fn spawn(
        &self,
        mut command: Command,
        server: Option<&mut ForkServer>,
        input: &[u8],
        timeout: Timeout,
    ) -> io::Result<Finished> {
        let [mut stdin, mut stdout, mut stderr] = [stream()?, stream()?, stream()?];
        stdin.write_all(input)?;
        stdin.rewind()?;
        let is_forked = server.is_some();
        let (pid, mut wait): (_, Box<dyn FnMut() -> _ + Send>) = match server {
            Some(server) => {
                (server.fork(&command, [&stdin, &stdout, &stderr])?, Box::new(|| server.wait()))
            }
            None => {
                command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
                let mut child = command.process_group(0).spawn()?;
                (Pid::from_child(&child), Box::new(move || child.wait()))
            }
        };
        let mut watch = Watch::new(pid, timeout, input.len(), is_forked);
        let (sender, exit) = mpsc::channel();
        let ending = std::thread::scope(|scope| {
            scope.spawn(move || sender.send(wait()));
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
            stderr: without_colours(&String::from_utf8_lossy(&contents(&mut stderr)?)),
        })
    }

    fn failed(&self, error: io::Error) -> TargetError {
        match error.kind() {
            io::ErrorKind::Interrupted => TargetError::Interrupted,
            _ => TargetError::Io { tool: self.name.clone(), error },
        }
    }
}

/// The libraries that are preloaded into `command`.
fn preloaded_by(command: &Command) -> OsString {
    let given = command.get_envs().find(|(name, _)| *name == PRELOAD).and_then(|(_, it)| it);
    given.map(OsString::from).or_else(|| std::env::var_os(PRELOAD)).unwrap_or_default()
}

/// A file with no name. One in memory is several times cheaper to make.
fn stream() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    return Ok(rustix::fs::memfd_create("irsmith", rustix::fs::MemfdFlags::CLOEXEC)?.into());
    #[cfg(not(target_os = "linux"))]
    return tempfile::tempfile();
}

/// Whether a tool could still write to its streams.
fn has_room() -> bool {
    stream().and_then(|mut file| file.write_all(&[0; 1 << 16])).is_ok()
}

fn contents(file: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(bytes)
}
