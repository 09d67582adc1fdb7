//! Planted faults: known kinds of bug that can be switched on to prove that the oracles see them.
//!
//! Each is a line or two at its real site, behind [`Fault::is_on`]. Generators and oracles never
//! ask which one is on.

use std::cell::Cell;

macro_rules! faults {
    ($($variant:ident = $name:literal: $description:literal,)*) => {
        /// A bug planted in the built-in IR, passes or conversion driver.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Fault {
            $(#[doc = $description] $variant,)*
        }

        impl Fault {
            /// Every fault, in the order that `irsmith faults` lists them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that `--inject` takes.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What goes wrong, in a line.
            pub const fn description(self) -> &'static str {
                match self { $(Self::$variant => $description,)* }
            }
        }
    };
}

faults! {
    // Text and verifier.
    UnsortedDictionary = "unsorted-dictionary": "attribute dictionaries keep insertion order",
    TypeKeywordFirst = "type-keyword-first": "the RT dialect's type parser demands the keyword `future` first",
    UnusedAlias = "unused-alias": "an alias is printed for an affine map that the custom form leaves out",
    ShadowedNames = "shadowed-names": "names restart in isolated regions even where they may not shadow outer ones",
    UncheckedFields = "unchecked-fields": "argument attributes are verified only as dictionaries, not field by field",

    // The conversion driver.
    PendingCastErased = "pending-cast-erased": "an unused cast is freed while a replacement by it is pending",
    RollbackFreesParentFirst = "rollback-frees-parent-first": "rollback frees an op that still holds blocks",
    BlockErasedAtOnce = "block-erased-at-once": "an erased block is freed before the conversion ends",
    BlockCreationNotLogged = "block-creation-not-logged": "rollback leaves new blocks behind",
    ArgumentReplacementNotLogged = "argument-replacement-not-logged": "rollback leaves a block argument replaced",
    EditNotRestored = "edit-not-restored": "rollback leaves the attributes that were set in place",
    NoRecursionGuard = "no-recursion-guard": "a pattern is applied to its own products",
    StaleReplacementChain = "stale-replacement-chain": "a replacement that was itself replaced is not followed",
    IdentityCast = "identity-cast": "a replacement of the same type still gets a cast",
    LiveCastDropped = "live-cast-dropped": "a cast that only another live cast uses is erased",
    DeadOpsLegalized = "dead-ops-legalized": "the ops inside a replaced op are still legalized",
    MovedBlocksUnconverted = "moved-blocks-unconverted": "blocks moved into a converted region keep their types",
    BenefitBeforeDepth = "benefit-before-depth": "patterns are ordered by benefit, whatever their depth",
    PartialIgnoresIllegal = "partial-ignores-illegal": "a partial conversion succeeds with an illegal op left",
    CallKeepsSignature = "call-keeps-signature": "a call with legal results keeps its old operand types",
    InPlaceFoldLosesResults = "in-place-fold-loses-results": "an in-place fold is taken for a replacement by nothing",
    SuccessorOperandsOutOfStep = "successor-operands-out-of-step": "every successor of a branch gets the first one's operands",
    RollbackLosesCachedCast = "rollback-loses-cached-cast": "undoing a replacement forgets the casts of that value",

    // Passes.
    CseAssumesDominance = "cse-assumes-dominance": "cse misses the users that come before an op in a graph region",
    DivisionHoisted = "division-hoisted": "a division is hoisted from a loop that may never run",
    InlineDeletesEarly = "inline-deletes-early": "the inliner deletes a function while its call-graph cycle is being walked",
    ModBelowZero = "mod-below-zero": "an affine `mod` is lowered to a remainder, which is wrong below zero",
    ResultsNotNormalized = "results-not-normalized": "normalize-memrefs leaves the results of calls alone",
    SymbolUserTakenForCall = "symbol-user-taken-for-call": "normalize-memrefs takes every user of a function for a call",
    IndexOpsNotCloned = "index-ops-not-cloned": "hoist-await-future does not clone the ops that compute an offset",
    AwaitDropped = "await-dropped": "an outlined task does not await the tokens that it depends on",
    AsyncValueUnconverted = "async-value-unconverted": "the type inside `!async.value` is left unconverted",
    NestedAliasesIgnored = "nested-aliases-ignored": "buffer-deallocation ignores the aliases that leave a nested region",
    YieldTakesParentTypes = "yield-takes-parent-types": "infer-types gives any return-like op its parent's result types",

    // The JIT.
    JitShiftWithoutSign = "jit-shift-without-sign": "the JIT shifts an integer of odd width right without extending its sign",
    JitUnsignedLoopBound = "jit-unsigned-loop-bound": "the JIT compares a signed loop with its bound as unsigned",
}

thread_local! {
    static ACTIVE: Cell<Option<Fault>> = const { Cell::new(None) };
}

impl Fault {
    /// Looks a fault up by [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|fault| fault.name() == name)
    }

    /// Whether this fault is switched on for the current thread.
    #[inline]
    pub fn is_on(self) -> bool {
        ACTIVE.get() == Some(self)
    }

    /// Makes `fault` the current thread's only fault until the guard is dropped.
    pub fn inject(fault: Option<Self>) -> FaultGuard {
        FaultGuard { previous: ACTIVE.replace(fault) }
    }
}

/// Undoes [`Fault::inject`] when dropped.
#[must_use = "the fault is switched off again when the guard is dropped"]
#[derive(Debug)]
pub struct FaultGuard {
    previous: Option<Fault>,
}

impl Drop for FaultGuard {
    fn drop(&mut self) {
        ACTIVE.set(self.previous);
    }
}
