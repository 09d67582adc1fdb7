//! Every oracle there is.

use std::fmt;

use irsmith_targets::{Driver, Target};

pub use crate::conversion::CONVERSION;
pub use crate::conversion::mlir::MLIR_CONVERSION;
pub use crate::program::compiled::{COMPILED, OPTIMIZED};
pub use crate::program::jit::JIT;
pub use crate::program::passes::PASSES;
pub use crate::program::round_trip::ROUND_TRIP;
pub use crate::rewrite::patterns::PATTERNS;
use crate::{Focus, Oracle, Slot, program, rewrite};

/// In the order in which a file is put through them.
const ALL: &[OracleId] = &[
    PASSES,
    PATTERNS,
    rewrite::no_rollback::NO_ROLLBACK,
    ROUND_TRIP,
    program::bytecode::BYTECODE,
    program::repeat::REPEAT,
    COMPILED,
    OPTIMIZED,
    program::rollback_modes::ROLLBACK_MODES,
    JIT,
    program::rejection::REJECTION,
    CONVERSION,
    MLIR_CONVERSION,
];

/// What every oracle that `target` can serve would like to be given.
pub fn slots(target: &dyn Target, focus: Focus) -> Vec<(OracleId, Slot)> {
    let of_oracle = |&id: &OracleId| {
        let slots = id.build(target).map(|oracle| oracle.slots(focus)).unwrap_or_default();
        slots.into_iter().map(move |slot| (id, slot))
    };
    ALL.iter().flat_map(of_oracle).filter(|(_, slot)| target.takes(slot.inputs)).collect()
}

/// An oracle for one target, or `None` if the target lacks what it needs.
pub(crate) type Built<'t> = Option<Box<dyn Oracle + 't>>;

/// An oracle before it has a target: its name, and what a stored finding needs to know of it.
#[derive(Clone, Copy)]
pub struct OracleId {
    name: &'static str,
    build: fn(&dyn Target) -> Built<'_>,
    /// The conversion driver that it tests, if it tests one.
    pub driver: Option<Driver>,
    /// Whether its cases are invalid on purpose.
    pub takes_invalid_ir: bool,
    /// Whether it judges patterns one by one. It then has something to say of a case that fails
    /// another oracle, and finds the next broken pattern once it is told to avoid one.
    pub judges_each_pattern: bool,
}

impl OracleId {
    pub(crate) const fn new(name: &'static str, build: fn(&dyn Target) -> Built<'_>) -> Self {
        Self { name, build, driver: None, takes_invalid_ir: false, judges_each_pattern: false }
    }

    pub(crate) const fn on_driver(self, driver: Driver) -> Self {
        Self { driver: Some(driver), ..self }
    }

    pub(crate) const fn on_invalid_ir(self) -> Self {
        Self { takes_invalid_ir: true, ..self }
    }

    pub(crate) const fn for_each_pattern(self) -> Self {
        Self { judges_each_pattern: true, ..self }
    }

    /// The oracle that findings call `name`.
    pub fn named(name: &str) -> Option<Self> {
        ALL.iter().copied().find(|id| id.name == name)
    }

    /// The oracle, if `target` has what it needs.
    pub fn build(self, target: &dyn Target) -> Option<Box<dyn Oracle + '_>> {
        (self.build)(target)
    }
}

impl PartialEq for OracleId {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for OracleId {}

impl fmt::Display for OracleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl fmt::Debug for OracleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[test]
fn no_two_oracles_share_a_name() {
    assert!(itertools::Itertools::all_unique(&mut ALL.iter().map(|id| id.name)));
}
