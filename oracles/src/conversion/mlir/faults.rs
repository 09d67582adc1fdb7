//! The faults of MLIR 22's driver whose causes are known.
//!
//! A failure gets one of these names only by experiment: the case must pass with the fault's
//! detour, fail without it, and show one of the fault's signs.

use std::borrow::Cow;

use super::detours::{self, Detour};
use super::symptom::{Leftover, Sign};

#[derive(Debug)]
pub(super) struct KnownFault {
    pub name: &'static str,
    pub cause: &'static str,
    /// What it has been seen to cause.
    pub signs: &'static [Sign],
    /// `None` if it takes another input to go around it.
    pub detour: Option<Detour>,
}

const fn null_dereference(function: &'static str) -> Sign {
    Sign::NullDereference(Cow::Borrowed(function))
}

/// The faults whose symptoms depend on where MLIR's data happens to be in memory.
pub(super) const ERRATIC: [&str; 2] = ["cyclic-depth", "replaced-by-cast"];

/// What follows when a driver tries more or fewer patterns, depending only on what comes next.
pub(super) const OUT_OF_STEP: &[Sign] =
    &[Sign::OtherOps, Sign::OutOfTurn, Sign::OtherReport, Sign::GetsPast];

pub(super) const UNREACHABLE_BLOCKS: &KnownFault = &KNOWN_FAULTS[0];

/// In the order in which their detours are taken.
pub(super) const KNOWN_FAULTS: &[KnownFault] = &[
    KnownFault {
        name: "unreachable-blocks",
        cause: "the ops of unreachable blocks are never legalized",
        signs: OUT_OF_STEP,
        detour: None,
    },
    KnownFault {
        name: "undo-forgets-cast",
        cause: "undoing a replacement deletes the value's cached cast instead of restoring it",
        signs: &[Sign::Trace(Leftover::DuplicateCast)],
        detour: Some(detours::mute_replacements_of_cast_values),
    },
    KnownFault {
        name: "undo-region-of-new-op",
        cause: "undoing an op's creation orphans the blocks that were inlined into its OperationState",
        signs: &[null_dereference("mlir::detail::ConversionPatternRewriterImpl::undoRewrites")],
        detour: Some(detours::create_before_inlining),
    },
    KnownFault {
        name: "clone-empty-region",
        cause: "cloneRegionBefore reads the first block of a region that has none",
        signs: &[null_dereference("mlir::Block::getParentOp")],
        detour: Some(detours::skip_empty_clones),
    },
    KnownFault {
        name: "undo-clone",
        cause: "undoing a clone frees a block's arguments before an earlier block's uses of them",
        signs: &[Sign::WrittenAfterFree],
        detour: Some(detours::excuse_undone_clones),
    },
    KnownFault {
        name: "erase-graph-block",
        cause: "without rollback, eraseBlock frees a value before an earlier op that uses it",
        signs: &[Sign::WrittenAfterFree],
        detour: Some(detours::unlink_before_erasing),
    },
    KnownFault {
        name: "dropped-replacement",
        cause: "a replacement that is itself replaced by nothing is taken for one that still exists",
        signs: &[
            Sign::CyclicCasts,
            Sign::Hangs,
            null_dereference("mlir::OperationConverter::applyConversion"),
            Sign::Invalid(Cow::Borrowed("null operand found")),
            Sign::OtherOperands,
            Sign::OtherResult,
        ],
        detour: Some(detours::stand_in_for_dropped_replacements),
    },
    KnownFault {
        name: "dropped-operand",
        cause: "an operand that was replaced by nothing is taken for one that was not replaced",
        signs: &[Sign::CyclicCasts, Sign::Hangs, Sign::OtherOperands, Sign::OtherResult],
        detour: Some(detours::stand_in_for_dropped_operands),
    },
    KnownFault {
        name: "replaced-by-cast",
        cause: "a value that is replaced by an adaptor's cast is taken for one that is not replaced",
        signs: &[
            Sign::CyclicCasts,
            Sign::Hangs,
            Sign::OtherOperands,
            Sign::Trace(Leftover::OtherCasts),
        ],
        detour: Some(detours::copy_casts),
    },
    KnownFault {
        name: "inverted-pruning",
        cause: "a pattern whose products cannot be legalized is tried first instead of never",
        signs: &[Sign::OutOfTurn],
        detour: Some(detours::leave_out_hopeless_patterns),
    },
    KnownFault {
        name: "any-op-order",
        cause: "depth does not count between a pattern for any op and a pattern for one op",
        signs: &[Sign::OutOfTurn],
        detour: Some(detours::dictate_order_with_any_op),
    },
    KnownFault {
        name: "cyclic-depth",
        cause: "the depth of an op in a cycle of patterns depends on the order of a hash table",
        signs: &[Sign::OutOfTurn],
        detour: Some(detours::dictate_order_with_cycle),
    },
    KnownFault {
        name: "swallowed-failure",
        cause: "a conversion of a value that returns a null type succeeds, with no types",
        signs: OUT_OF_STEP,
        detour: Some(detours::refuse_by_type),
    },
    KnownFault {
        name: "analysis-notifies",
        cause: "an analysis commits the conversion of its copy",
        signs: &[Sign::AnalysisNotifies],
        detour: Some(detours::analyse_without_listener),
    },
    KnownFault {
        name: "analysis-materializes",
        cause: "an analysis materializes the casts of its copy",
        signs: &[Sign::AnalysisFails],
        detour: Some(detours::analyse_without_materializing),
    },
    KnownFault {
        name: "stale-unlegalized-ops",
        cause: "an op stays in unlegalizedOps when an op or block around it is erased",
        signs: &[Sign::FreedOpReported],
        detour: Some(detours::excuse_ops_erased_with_parent),
    },
];

impl KnownFault {
    /// The fault that a stored finding with this signature was laid to.
    pub fn blamed_in(signature: &str) -> Option<&'static Self> {
        let (name, _) = signature.split_once(':')?;
        KNOWN_FAULTS.iter().find(|fault| fault.name == name)
    }
}

impl PartialEq for KnownFault {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for KnownFault {}
