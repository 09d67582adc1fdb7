//! From a user's options to the target that they mean.

use irsmith_ir::Fault;

use crate::{Target, TargetError, builtin, driver, opt};

/// Whose conversion driver pattern sets are run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Driver {
    /// irsmith's own.
    Builtin,
    /// That of the installed MLIR.
    Mlir,
}

/// What the options say about the target.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The command of an external tool.
    pub opt: Option<String>,
    /// The conversion driver, if nothing else is to be tested.
    pub driver: Option<Driver>,
    /// A planted fault to switch on in irsmith's own code.
    pub fault: Option<Fault>,
    /// Whether to do without the probe, which is otherwise used wherever it can be.
    pub no_probe: bool,
    /// Whether every conversion is to run with pattern rollback off.
    pub no_rollback: bool,
}

/// A target, or `None` if the options do not ask for this kind.
pub(crate) type Opened = Result<Option<Box<dyn Target + Sync>>, TargetError>;

/// Every kind of target that options can ask for, before the built-in one.
const KINDS: &[fn(&Selection) -> Opened] = &[opt::open, driver::open];

impl Selection {
    /// The target that these options ask for.
    pub fn open(&self) -> Result<Box<dyn Target + Sync>, TargetError> {
        let asked = KINDS.iter().find_map(|open| open(self).transpose());
        asked.unwrap_or_else(|| Ok(Box::new(builtin::Builtin::selected(self))))
    }
}
