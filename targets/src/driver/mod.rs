//! MLIR's own conversion driver, in a worker process that repeats the calls of a request.

mod install;
mod memcheck;
mod worker;

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use irsmith_ir::Fault;
use irsmith_passes::Pipeline;
use serde::Serialize;

pub use self::install::{COMPILE_FLAGS, REPLAY_HEADER};
use self::worker::Worker;
pub use self::worker::{Departure, Ending, Frame, ListenerEvent, Reply};
use crate::select::Opened;
use crate::toolchain::{BuildError, Llvm};
use crate::{
    Budget, Builtin, Costs, Description, Driver, Input, Inputs, Run, Selection, Target, TargetError,
};

/// The part of a stand-alone reproducer that comes after [`REPLAY_HEADER`].
pub const REPRODUCER_MAIN: &str = include_str!("cpp/reproducer.cpp");

pub(crate) fn open(selection: &Selection) -> Opened {
    if selection.driver != Some(Driver::Mlir) {
        return Ok(None);
    }
    Ok(Some(Box::new(MlirDriver { fault: selection.fault, ..MlirDriver::new()? })))
}

/// The conversion driver of the installed MLIR.
pub struct MlirDriver {
    executable: PathBuf,
    version: String,
    /// A planted fault of our driver, which MLIR's is compared with.
    fault: Option<Fault>,
    /// Workers that no thread is using.
    idle: Mutex<Vec<Worker>>,
}

impl MlirDriver {
    /// Starts a worker. The first time for an installation of MLIR, this compiles it.
    pub fn new() -> Result<Self, BuildError> {
        let llvm = Llvm::find(None, &[])?;
        let executable = install::executable(&llvm)?;
        let version = format!("MLIR {}", llvm.version);
        let idle = Mutex::new(vec![Worker::start(&executable)?]);
        Ok(Self { executable, version, fault: None, idle })
    }

    /// What the driver does on `request`, which is as `cpp/request.h` reads it.
    pub fn ask(&self, request: &impl Serialize) -> io::Result<Reply> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let answered = waiting.and_then(|mut worker| Some((worker.ask(request).ok()?, worker)));
        let (reply, worker) = match answered {
            Some(answered) => answered,
            None => {
                let mut worker = Worker::start(&self.executable)?;
                (worker.ask(request)?, worker)
            }
        };
        idle().push(worker);
        Ok(reply)
    }

    /// What valgrind reports on `request`: `None` if it is not installed, and empty if it saw no
    /// invalid access.
    pub fn memcheck(&self, request: &impl Serialize) -> Option<String> {
        memcheck::report(request)
    }
}

impl Target for MlirDriver {
    fn description(&self) -> Description {
        Description::in_process(&self.version)
    }

    fn prepare(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError> {
        Builtin::new(self.fault).prepare(pipeline)
    }

    fn run(
        &self,
        pipeline: &Pipeline,
        inputs: &[Input],
        budget: Budget,
    ) -> Result<Vec<Run>, TargetError> {
        Builtin::new(self.fault).run(pipeline, inputs, budget)
    }

    fn takes(&self, inputs: Inputs) -> bool {
        inputs == Inputs::Conversions
    }

    fn costs(&self) -> Costs {
        Costs { batch: 600.0, ..Costs::IN_PROCESS }
    }

    fn planted_fault(&self) -> Option<Fault> {
        self.fault
    }

    fn mlir_driver(&self) -> Option<&MlirDriver> {
        Some(self)
    }
}
