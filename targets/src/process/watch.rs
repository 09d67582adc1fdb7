//! Holds a running process to the limits on time, memory and output.

use std::fs::File;
use std::io;
use std::process::ExitStatus;
use std::sync::mpsc;
use std::time::Duration;

use rustix::process::Pid;

use super::usage::Usage;
use super::{Ending, MAX_MEMORY, MAX_OUTPUT, Timeout, is_interrupted};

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

/// A running process, and what it has used so far.
pub(super) struct Watch {
    pid: Pid,
    timeout: Timeout,
    /// How often output may still restart the clock.
    extensions: usize,
    /// Whether its first output shows that it has started up. A launcher may speak earlier.
    is_forked: bool,
    pub cpu: Duration,
    pub asleep: Duration,
}

impl Watch {
    /// For a process that has just started on `input_size` bytes.
    pub fn new(pid: Pid, timeout: Timeout, input_size: usize, is_forked: bool) -> Self {
        restrain(pid, timeout.cpu);
        let extensions = 8 + input_size / BYTES_PER_EXTENSION;
        Self { pid, timeout, extensions, is_forked, cpu: Duration::ZERO, asleep: Duration::ZERO }
    }

    pub fn until_end(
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
                cpu_then = if self.is_forked { self.cpu } else { usage.cpu.max(cpu_then) };
                (written, asleep_then) = (length, self.asleep.max(asleep_then));
            } else if usage.cpu > cpu_then + self.timeout.cpu
                || self.asleep > asleep_then + self.timeout.sleep.max(MIN_SLEEP)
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
