//! The faults of MLIR 22's driver whose causes are known.
//!
//! A failure gets one of these names only by experiment: the case must pass with the fault's
//! detour, fail without it, and show one of the fault's symptoms.

use super::compare::{
    ANALYSIS_FAILS, ANALYSIS_NOTIFIES, CYCLIC_CASTS, DUPLICATE_CAST, FREED_OP_REPORTED, GETS_PAST,
    HANGS, OTHER_OPERANDS, OTHER_OPS, OTHER_REPORT, OTHER_RESULT, OUT_OF_TURN, WRITTEN_AFTER_FREE,
};
use super::detours::{self, Detour};
use crate::Failure;

pub(super) struct KnownFault {
    pub name: &'static str,
    cause: &'static str,
    /// Parts of the signatures of the failures that it has been seen to cause.
    symptoms: &'static [&'static str],
    /// `None` if it takes another input to go around it.
    pub detour: Option<Detour>,
}

const NULL_OPERAND: &str = "null operand found";
const NULL_CAST_INPUT: &str = "null dereference in mlir::OperationConverter::applyConversion";

/// The one fault that depends on where MLIR's data happens to be in memory.
pub(super) const ERRATIC: &str = "cyclic-depth";

/// What follows when a driver tries more or fewer patterns, depending only on what comes next.
const OUT_OF_STEP: [&str; 4] = [OTHER_OPS, OUT_OF_TURN, OTHER_REPORT, GETS_PAST];

pub(super) const UNREACHABLE_BLOCKS: &KnownFault = &KNOWN_FAULTS[0];

/// In the order in which their detours are taken.
pub(super) const KNOWN_FAULTS: &[KnownFault] = &[
    KnownFault {
        name: "unreachable-blocks",
        cause: "the ops of unreachable blocks are never legalized",
        symptoms: &OUT_OF_STEP,
        detour: None,
    },
    KnownFault {
        name: "undo-forgets-cast",
        cause: "undoing a replacement deletes the value's cached cast instead of restoring it",
        symptoms: &[DUPLICATE_CAST],
        detour: Some(detours::mute_replacements_of_cast_values),
    },
    KnownFault {
        name: "undo-region-of-new-op",
        cause: "undoing an op's creation orphans the blocks that were inlined into its OperationState",
        symptoms: &[
            "null dereference in mlir::detail::ConversionPatternRewriterImpl::undoRewrites",
        ],
        detour: Some(detours::create_before_inlining),
    },
    KnownFault {
        name: "clone-empty-region",
        cause: "cloneRegionBefore reads the first block of a region that has none",
        symptoms: &["null dereference in mlir::Block::getParentOp"],
        detour: Some(detours::skip_empty_clones),
    },
    KnownFault {
        name: "undo-clone",
        cause: "undoing a clone frees a block's arguments before an earlier block's uses of them",
        symptoms: &[WRITTEN_AFTER_FREE],
        detour: Some(detours::excuse_undone_clones),
    },
    KnownFault {
        name: "erase-graph-block",
        cause: "without rollback, eraseBlock frees a value before an earlier op that uses it",
        symptoms: &[WRITTEN_AFTER_FREE],
        detour: Some(detours::unlink_before_erasing),
    },
    KnownFault {
        name: "dropped-replacement",
        cause: "a replacement that is itself replaced by nothing is taken for one that still exists",
        symptoms: &[
            CYCLIC_CASTS,
            HANGS,
            NULL_CAST_INPUT,
            NULL_OPERAND,
            OTHER_OPERANDS,
            OTHER_RESULT,
        ],
        detour: Some(detours::stand_in_for_dropped_replacements),
    },
    KnownFault {
        name: "dropped-operand",
        cause: "an operand that was replaced by nothing is taken for one that was not replaced",
        symptoms: &[CYCLIC_CASTS, HANGS, OTHER_OPERANDS, OTHER_RESULT],
        detour: Some(detours::stand_in_for_dropped_operands),
    },
    KnownFault {
        name: "replaced-by-cast",
        cause: "a value that is replaced by an adaptor's cast is taken for one that is not replaced",
        symptoms: &[CYCLIC_CASTS, HANGS, OTHER_OPERANDS],
        detour: Some(detours::copy_casts),
    },
    KnownFault {
        name: "inverted-pruning",
        cause: "a pattern whose products cannot be legalized is tried first instead of never",
        symptoms: &[OUT_OF_TURN],
        detour: Some(detours::leave_out_hopeless_patterns),
    },
    KnownFault {
        name: "any-op-order",
        cause: "depth does not count between a pattern for any op and a pattern for one op",
        symptoms: &[OUT_OF_TURN],
        detour: Some(detours::dictate_order_with_any_op),
    },
    KnownFault {
        name: ERRATIC,
        cause: "the depth of an op in a cycle of patterns depends on the order of a hash table",
        symptoms: &[OUT_OF_TURN],
        detour: Some(detours::dictate_order_with_cycle),
    },
    KnownFault {
        name: "swallowed-failure",
        cause: "a conversion of a value that returns a null type succeeds, with no types",
        symptoms: &OUT_OF_STEP,
        detour: Some(detours::refuse_by_type),
    },
    KnownFault {
        name: "analysis-notifies",
        cause: "an analysis commits the conversion of its copy",
        symptoms: &[ANALYSIS_NOTIFIES],
        detour: Some(detours::analyse_without_listener),
    },
    KnownFault {
        name: "analysis-materializes",
        cause: "an analysis materializes the casts of its copy",
        symptoms: &[ANALYSIS_FAILS],
        detour: Some(detours::analyse_without_materializing),
    },
    KnownFault {
        name: "stale-unlegalized-ops",
        cause: "an op stays in unlegalizedOps when an op or block around it is erased",
        symptoms: &[FREED_OP_REPORTED],
        detour: Some(detours::excuse_ops_erased_with_parent),
    },
];

impl KnownFault {
    /// The fault that a failure's message or signature mentions.
    pub fn named_in(text: &str) -> Option<&'static Self> {
        KNOWN_FAULTS.iter().find(|fault| text.contains(fault.name))
    }

    /// Labels a failure that this fault's detour cures. With a symptom that the fault is not known
    /// for, it may be a new one that needs the same calls.
    pub fn label(&self, mut failure: Failure) -> Failure {
        let Self { name, cause, .. } = self;
        let Failure { message, signature, .. } = &failure;
        if !self.symptoms.iter().any(|symptom| signature.contains(symptom)) {
            (failure.message, failure.signature) =
                (format!("{message} (near {name})"), format!("{signature} (near {name})"));
            return failure;
        }
        let symptom = if OUT_OF_STEP.contains(&&**signature) { "out of step" } else { signature };
        (failure.message, failure.signature) =
            (format!("{name}: {message}; {cause}"), format!("{name}: {symptom}"));
        failure.touched.clear();
        failure
    }

    /// The fault that a failure with this signature was laid to.
    pub fn blamed_in(signature: &str) -> Option<&'static Self> {
        Self::named_in(signature).filter(|fault| signature.starts_with(fault.name))
    }
}
