//! The faults of MLIR 22's driver whose causes are known.
//!
//! One cause shows in many ways, so failures are grouped by what in the case can bring them about.
//! Nothing is hidden: a failure that is laid to a cause is reported under its name.

use irsmith_ir::{Dominance, Module, Op, Value};
use irsmith_passes::conversion::{self, Argument, Legality, Mode};

use super::compare::{self, Comparison};
use super::request::{Call, Pattern, Point, Request};
use crate::conversion::recording::Step;
use crate::{Failure, FailureKind};

pub(super) struct KnownFault {
    pub name: &'static str,
    pub cause: &'static str,
    explains: fn(&Comparison<'_>, &Failure) -> bool,
    /// Changes a request so that it comes to the same without meeting the fault.
    pub detour: Option<fn(&mut Request)>,
}

/// The more specific come first.
pub(super) static KNOWN_FAULTS: &[KnownFault] = &[
    KnownFault {
        name: "clone-empty-region",
        cause: "cloneRegionBefore reads the first block of a region that has none",
        explains: |case, failure| {
            failure.kind == FailureKind::Crash
                && case.has_frame("cloneRegionBefore")
                && case.steps().any(|(step, _)| is_empty_clone(step))
        },
        detour: Some(|request| {
            for attempt in &mut request.attempts {
                attempt
                    .calls
                    .retain(|call| !matches!(call, Call::CloneRegion { is_empty: true, .. }));
            }
        }),
    },
    KnownFault {
        name: "undo-region-of-new-op",
        cause: "undoing an op's creation orphans the blocks that were inlined into its OperationState",
        explains: |case, failure| {
            failure.kind == FailureKind::Crash
                && case.has_frame("undoRewrites")
                && case.steps().any(|(step, undone)| {
                    undone && matches!(&step.call, conversion::Call::Create { adopted, .. } if !adopted.is_empty())
                })
        },
        detour: Some(create_before_inlining),
    },
    KnownFault {
        name: "undo-clone",
        cause: "undoing cloneRegionBefore frees a block's arguments before an earlier block's uses of them",
        explains: |case, failure| {
            failure.message == compare::WRITTEN_AFTER_FREE
                && case.steps().any(|(step, undone)| {
                    undone && matches!(step.call, conversion::Call::CloneRegion { .. })
                })
        },
        detour: None,
    },
    KnownFault {
        name: "inverted-pruning",
        cause: "a pattern whose products cannot be legalized is tried first instead of never",
        explains: |case, _| {
            case.departure_is_pattern()
                && !case.request.patterns[case.theirs.departing_pattern].is_viable
        },
        detour: Some(|request| {
            for pattern in request.patterns.iter_mut().filter(|pattern| !pattern.is_viable) {
                pattern.root = "unused.pattern".to_owned();
            }
        }),
    },
    KnownFault {
        name: "any-op-order",
        cause: "patterns for any op are ranked apart from the others, whatever their benefit",
        explains: |case, _| {
            let is_any = |at: usize| case.request.patterns[at].root.is_empty();
            let expected = case.request.attempts.get(case.theirs.attempts);
            case.departure_is_pattern()
                && (is_any(case.theirs.departing_pattern)
                    || expected.is_some_and(|it| is_any(it.pattern)))
        },
        detour: None,
    },
    KnownFault {
        name: "cyclic-depth",
        cause: "the depth of an op in a cycle of patterns wraps around to the lowest",
        explains: |case, _| case.departure_is_pattern() && has_cycle(&case.request.patterns),
        detour: None,
    },
    KnownFault {
        name: "erase-graph-block",
        cause: "without rollback, eraseBlock frees a value before an earlier op that uses it",
        explains: |case, failure| {
            failure.message == compare::WRITTEN_AFTER_FREE
                && case.request.calls().any(|call| matches!(call, Call::EraseBlock { .. }))
                && !case.set.config.rollback
        },
        detour: None,
    },
    KnownFault {
        name: "analysis-commits",
        cause: "an analysis commits the conversion of its copy, with notifications and materializations",
        explains: |_, failure| {
            [compare::ANALYSIS_NOTIFIES, compare::ANALYSIS_FAILS].contains(&&*failure.message)
        },
        detour: Some(|request| {
            if request.mode == Mode::Analysis {
                (request.listener, request.materialize) = (false, false);
            }
        }),
    },
    KnownFault {
        name: "undo-forgets-cast",
        cause: "undoing a replacement deletes the value's cached cast instead of restoring it",
        explains: |case, failure| {
            failure.message == compare::TRACE
                && case.steps().any(|(step, undone)| undone && replaces(step))
        },
        detour: None,
    },
    KnownFault {
        name: "stale-unlegalized-ops",
        cause: "an op stays in unlegalizedOps when an op or block around it is erased",
        explains: |_, failure| failure.message == compare::FREED_OP_REPORTED,
        detour: None,
    },
    KnownFault {
        name: "unreachable-blocks",
        cause: "the ops of unreachable blocks are never legalized",
        explains: |case, failure| {
            let is_due =
                |legality| legality != Legality::Legal || case.set.config.mode == Mode::Analysis;
            (failure.kind == FailureKind::InvalidIr
                || compare::MISSED_OPS.contains(&&*failure.message))
                && case
                    .ours
                    .visits
                    .iter()
                    .any(|it| is_due(it.legality) && is_unreachable(case.module, it.op))
        },
        detour: None,
    },
    KnownFault {
        name: "dropped-value",
        cause: "a value that is replaced by nothing is taken for one that is not replaced",
        explains: |case, failure| {
            let is_handed_on = |(cast, dropped): (&Value, &Value)| {
                case.ours.casts.contains_key(cast)
                    || case.steps().any(|(step, _)| replacements(step).contains(dropped))
            };
            case.may_stem_from_mapping(failure) && case.ours.dropped.iter().any(is_handed_on)
        },
        detour: None,
    },
    KnownFault {
        name: "dropped-replacement",
        cause: "a replacement that was dropped is handed to patterns with rollback, but not without",
        explains: |case, failure| {
            failure.message == compare::OTHER_OPERANDS
                && !case.set.config.rollback
                && case.ours.dropped.keys().any(|cast| case.ours.casts.contains_key(cast))
        },
        detour: None,
    },
    KnownFault {
        name: "replaced-by-cast",
        cause: "a value that is replaced by an adaptor's cast is taken for one that is not replaced",
        explains: |case, failure| {
            let mut values = case.steps().flat_map(|(step, _)| replacements(step));
            case.may_stem_from_mapping(failure)
                && values.any(|it| case.ours.casts.contains_key(&it))
        },
        detour: None,
    },
];

/// The first known fault that explains a failure.
pub(super) fn explain(case: &Comparison<'_>, failure: &Failure) -> Option<&'static KnownFault> {
    KNOWN_FAULTS.iter().find(|fault| (fault.explains)(case, failure))
}

impl Comparison<'_> {
    /// Every call, and whether it was undone.
    fn steps(&self) -> impl Iterator<Item = (&Step, bool)> {
        self.ours.attempts().into_iter().flat_map(|(_, attempt, stands)| {
            let undone = !stands || self.ours.outcome.is_err();
            attempt.steps.iter().map(move |step| (step, undone))
        })
    }

    fn has_frame(&self, function: &str) -> bool {
        self.theirs.stack.iter().any(|frame| frame.function.contains(function))
    }

    /// Whether the failure is one that a wrong entry in the table of replacements can cause.
    fn may_stem_from_mapping(&self, failure: &Failure) -> bool {
        use FailureKind::{Crash, Hang, InvalidIr};
        self.set.config.rollback
            && (matches!(failure.kind, Crash | Hang | InvalidIr)
                || compare::WRONG_VALUES.contains(&&*failure.message))
    }
}

/// Whether patterns can lead from an op back to it by way of another.
fn has_cycle(patterns: &[Pattern]) -> bool {
    let mut edges: Vec<_> = (patterns.iter())
        .flat_map(|pattern| pattern.generates.iter().map(|product| (&pattern.root, product)))
        .filter(|(from, to)| from != to)
        .collect();
    while let Some(dead_end) =
        edges.iter().position(|edge| edges.iter().all(|next| next.0 != edge.1))
    {
        edges.swap_remove(dead_end);
    }
    !edges.is_empty()
}

fn is_empty_clone(step: &Step) -> bool {
    matches!(&step.call, conversion::Call::CloneRegion { copies, .. } if copies.is_empty())
}

fn is_unreachable(module: &Module, op: Op) -> bool {
    let mut blocks = module.ancestors(op).filter_map(|op| module.parent_block(op));
    blocks.any(|block| !Dominance::new().is_reachable(module, block))
}

/// Whether a call replaces any value.
fn replaces(step: &Step) -> bool {
    use conversion::Call::*;
    matches!(
        step.call,
        Replace { .. }
            | Erase { .. }
            | ReplaceUses { .. }
            | InlineBlock { .. }
            | ConvertSignature { .. }
            | ConvertRegion { .. }
    )
}

/// The values that a call puts in the place of others.
fn replacements(step: &Step) -> Vec<Value> {
    match &step.call {
        conversion::Call::Replace { values, .. } => values.concat(),
        conversion::Call::ReplaceUses { values, .. }
        | conversion::Call::InlineBlock { arguments: values, .. } => values.clone(),
        conversion::Call::ConvertSignature { change, .. } => {
            let remapped = change.signature.0.iter().flat_map(|argument| match argument {
                Argument::Replaced(_, values) => values.as_slice(),
                _ => &[],
            });
            remapped.copied().collect()
        }
        _ => Vec::new(),
    }
}

fn create_before_inlining(request: &mut Request) {
    for attempt in &mut request.attempts {
        for mut call in std::mem::take(&mut attempt.calls) {
            let mut moves = Vec::new();
            if let Call::Create { first, types, regions, .. } = &mut call {
                for (own, adopted) in (*first + 1 + types.len()..).zip(regions) {
                    moves.extend(
                        adopted
                            .take()
                            .map(|region| Call::InlineRegion { region, point: Point::End(own) }),
                    );
                }
            }
            attempt.calls.push(call);
            attempt.calls.append(&mut moves);
        }
    }
}
