//! Starts a tool by forking a copy that waits just before `main`; see `fork_server.cpp`.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IoSlice, Read, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::{Pid, Signal, kill_process_group};

use super::LONGEST_START;
use crate::toolchain::{Workshop, build_once, cxx};

const SOURCE: (&str, &str) = ("fork_server.cpp", include_str!("fork_server.cpp"));
const FLAGS: [&str; 6] = ["-O2", "-std=c++17", "-fno-exceptions", "-fPIC", "-shared", SOURCE.0];
const LIBRARIES: [&str; 2] = ["-Wl,--as-needed", "-ldl"];

pub(super) const PRELOAD: &str = "LD_PRELOAD";
const VARIABLE: &str = "IRSMITH_FORK_SERVER";
/// All copies have the server's addresses, and some bugs show only with others.
const RUNS: u32 = 200;

/// The library that makes a server of `program`, unless that is a script or there is no compiler.
pub(super) fn library_for(program: &Path) -> Option<PathBuf> {
    let mut magic = [0; 4];
    File::open(program).ok()?.read_exact(&mut magic).ok()?;
    (magic == object::elf::ELFMAG).then_some(())?;
    let compile = |workshop: &Workshop| {
        workshop.run(cxx()?.args(FLAGS).args(LIBRARIES).args(["-o", Workshop::PRODUCT]))
    };
    build_once("irsmith-fork-server.so", &[SOURCE], (FLAGS, LIBRARIES), compile).ok()
}

/// A tool that waits before `main`. It has one copy running at a time.
pub(super) struct ForkServer {
    /// The other libraries that are preloaded into it, which a copy cannot change.
    pub preloaded: OsString,
    process: Child,
    socket: UnixStream,
    runs_left: u32,
}

impl ForkServer {
    /// Starts `command`, which has no arguments. It fails for a tool that cannot be forked.
    pub fn start(mut command: Command, library: &Path, preloaded: &OsStr) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let process = command
            // A tool that the library does not get into ends at once with this.
            .arg("--version")
            .env(PRELOAD, [preloaded, library.as_os_str()].join(":".as_ref()))
            .env(VARIABLE, "1")
            // Or each copy would look up the same symbols.
            .env("LD_BIND_NOW", "1")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        drop(command);
        let mut server = Self { preloaded: preloaded.into(), process, socket, runs_left: RUNS };
        server.socket.set_read_timeout(Some(LONGEST_START))?;
        server.receive()?;
        server.socket.set_read_timeout(None)?;
        Ok(server)
    }

    pub fn is_spent(&self) -> bool {
        self.runs_left == 0
    }

    /// Starts a copy in a process group of its own, with the arguments and variables of `command`.
    pub fn fork(&mut self, command: &Command, streams: [&File; 3]) -> io::Result<Pid> {
        let mut words = Vec::new();
        for argument in [command.get_program()].into_iter().chain(command.get_args()) {
            words.extend([b"a", argument.as_encoded_bytes(), b"\0"].concat());
        }
        for (name, value) in command.get_envs().filter_map(|(name, value)| Some((name, value?))) {
            let [name, value] = [name, value].map(OsStr::as_encoded_bytes);
            words.extend([b"e", name, b"=", value, b"\0"].concat());
        }
        let size = u32::try_from(words.len()).map_err(io::Error::other)?.to_ne_bytes();
        let streams = streams.map(File::as_fd);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(&streams));
        sendmsg(&self.socket, &[IoSlice::new(&size)], &mut control, SendFlags::empty())?;
        self.socket.write_all(&words)?;
        self.runs_left -= 1;
        Pid::from_raw(self.receive()?).ok_or(io::ErrorKind::InvalidData.into())
    }

    /// Waits for the copy to end.
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.receive().map(ExitStatus::from_raw)
    }

    fn receive(&mut self) -> io::Result<i32> {
        let mut number = [0; 4];
        self.socket.read_exact(&mut number)?;
        Ok(i32::from_ne_bytes(number))
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        // Each fails only if the server has already ended.
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
        let _ = self.process.wait();
    }
}
