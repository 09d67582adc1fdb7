//! The oracles that need only one run of the driver.

use irsmith_ir::{Block, Builtin, Func, Module, Op};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{ConversionError, Direction, Legality, Misuse, Mode};
use irsmith_passes::script::GLUE_DIALECT;

use super::model::Model;
use super::recording::{Attempt, Recording};
use super::rules::Rules;
use super::search::Search;
use super::skeleton::same_but_for_casts;
use super::snapshot::Snapshot;
use super::{broken, refinement, text};
use crate::{Counters, Failure, FailureKind, SkipReason, Verdict, diff};

/// Checks a run of `set` on `module`. Returns what its result should be but for casts, unless the
/// run did not get to the end of the ops or the scripts themselves made invalid IR.
pub(crate) fn judge(
    module: &Module,
    set: &PatternSet,
    run: &Recording,
    counters: &mut Counters,
) -> Verdict<Option<Module>> {
    let rules = Rules::new(set);
    let search = Search::new(module, set, &rules);
    check_lifetimes(module, run, counters)?;
    run.visits.iter().try_for_each(|visit| search.check(visit, &mut Vec::new()))?;
    let attempts = run.attempts();
    counters.add("oracle/pattern-order", attempts.iter().any(|it| it.0.attempts.len() > 1).into());
    check_restored(module, set, run, counters)?;

    let mut model = Model::new(module, run, &rules, &search, set.config.rollback);
    let left = follow_worklist(module, set, run, &rules, &mut model)?;
    let Some(left) = left else { return Ok(None) };
    if run.outcome.as_ref().is_ok_and(|reported| *reported != left) {
        return broken("the wrong ops were reported as not legalized");
    }
    if !model.finish() {
        if set.config.mode != Mode::Analysis && refinement::is_promised(module, set) {
            let message = "patterns that keep a program's meaning made IR that does not verify";
            let detail = model.module.verify().err().map(|error| error.to_string());
            let detail = format!("{}\n{}", detail.unwrap_or_default(), text(&run.result));
            return Err(Failure::broken(FailureKind::InvalidIr, message)
                .with_detail(detail)
                .into());
        }
        counters.count("conversion/scripts-made-invalid-ir");
        return Ok(None);
    }
    match &run.outcome {
        _ if set.config.mode == Mode::Analysis => {}
        Ok(_) => {
            check_result(run, &model.module)?;
            check_legality(module, set, &rules, &model)?;
            check_glue(module, set, run, &rules)?;
            counters.add("oracle/converted-result", attempts.iter().any(|it| it.2).into());
        }
        Err(ConversionError::Materialization { direction, from, to, has_converter }) => {
            let lacks_converter = search.patterns.iter().any(|pattern| !pattern.has_converter);
            let justified = if *has_converter {
                rules.callback(*direction, from.len(), to).is_none()
            } else {
                lacks_converter || !set.stock.is_empty()
            };
            if !justified || !set.config.materialize || from == to {
                return broken("a conversion failed for want of a materialization that it had");
            }
        }
        Err(error) => {
            let failure =
                Failure::broken(FailureKind::DriverContract, "valid rewrites were not committed");
            return Err(failure.with_detail(error.to_string()).into());
        }
    }
    Ok(Some(model.module))
}

/// Whether the calls of a run that got to the end of the ops come to valid IR.
pub(crate) fn makes_valid_ir(module: &Module, set: &PatternSet, run: &Recording) -> Verdict<bool> {
    let rules = Rules::new(set);
    let search = Search::new(module, set, &rules);
    let mut model = Model::new(module, run, &rules, &search, set.config.rollback);
    run.visits.iter().try_for_each(|visit| model.follow(visit))?;
    Ok(model.finish())
}

fn check_lifetimes(module: &Module, run: &Recording, counters: &mut Counters) -> Verdict {
    if let Some(error) = run.result.lifetime_error() {
        return Err(error.clone().into());
    }
    if let Some(trace) = &run.trace {
        return Err(trace.clone().into());
    }
    run.result.audit(module.root())?;
    let freed = &run.result.tombstones()[module.tombstones().len()..];
    counters.add("oracle/lifetime", (!freed.is_empty()).into());
    counters.add("oracle/erase-order", freed.iter().any(|it| it.through.is_some()).into());
    Ok(())
}

fn check_restored(
    module: &Module,
    set: &PatternSet,
    run: &Recording,
    counters: &mut Counters,
) -> Verdict {
    let is_undone = |attempt: &Attempt| attempt.kept == Some(false) && !attempt.steps.is_empty();
    if !set.config.rollback && run.attempts().iter().any(|it| is_undone(it.1)) {
        return broken("a pattern was undone although rollback is off");
    }
    let restores = run.outcome.is_err() || set.config.mode == Mode::Analysis;
    if restores
        && let Some(difference) =
            Snapshot::new(module, module.root()).difference(&run.result, module.root())
    {
        let message = "a conversion that failed or only analysed changed the IR";
        return Err(Failure::broken(FailureKind::Rollback, message).with_detail(difference).into());
    }
    let undid = |(_, attempt, stands): &(_, &Attempt, bool)| {
        !attempt.steps.is_empty() && (restores || !stands)
    };
    counters.add("oracle/rollback", run.attempts().iter().any(undid).into());
    Ok(())
}

/// The ops in the order that they are due: parents first, and blocks depth-first along branches,
/// with those that no branch reaches last.
fn worklist(module: &Module, rules: &Rules<'_>) -> Vec<Op> {
    enum Task {
        Op(Op),
        Block(Block),
    }
    let (mut ops, mut seen) = (Vec::new(), vec![false; module.block_capacity()]);
    let mut pending = vec![Task::Op(module.root())];
    while let Some(task) = pending.pop() {
        let later = pending.len();
        match task {
            Task::Op(op) => {
                ops.push(op);
                if !rules.is_recursive(module.op_name(op))
                    || rules.legality(module, op) != Legality::Legal
                {
                    pending.extend(module.child_blocks(op).map(Task::Block));
                }
            }
            Task::Block(block) if std::mem::replace(&mut seen[block.index()], true) => {}
            Task::Block(block) => {
                pending.extend(module.ops(block).map(Task::Op));
                let successors =
                    module.last_op(block).into_iter().flat_map(|op| module.successors(op));
                pending.extend(successors.copied().map(Task::Block));
            }
        }
        pending[later..].reverse();
    }
    ops
}

/// Returns the ops that should be reported, or `None` if the run rightly ended before the last op.
fn follow_worklist(
    module: &Module,
    set: &PatternSet,
    run: &Recording,
    rules: &Rules<'_>,
    model: &mut Model<'_>,
) -> Verdict<Option<Vec<Op>>> {
    let (mut visits, mut left) = (run.visits.iter().peekable(), Vec::new());
    for op in worklist(module, rules) {
        let Some(visit) = visits.next_if(|visit| visit.op == op) else {
            if model.is_settled(op) {
                continue;
            }
            return broken("an op was passed over, or visited out of turn");
        };
        if visit.legalized.is_none() {
            return check_abrupt_end(set, run).map(|()| None);
        }
        model.follow(visit)?;
        if visit.legalized == Some(false) {
            let mode = set.config.mode;
            if mode == Mode::Full || mode == Mode::Partial && visit.legality == Legality::Illegal {
                return match run.outcome {
                    Err(ConversionError::Illegal { op: blamed, .. }) if blamed == op => Ok(None),
                    _ => broken("a conversion went on past an op that had to be legalized"),
                };
            }
            left.push(op);
        }
    }
    if visits.next().is_some() || matches!(run.outcome, Err(ConversionError::Illegal { .. })) {
        return broken("an op was visited or blamed that the driver had no business with");
    }
    left.retain(|&op| set.config.mode == Mode::Analysis || !model.is_dead(op));
    Ok(Some(left))
}

/// Checks an error that came in the middle of a pattern.
fn check_abrupt_end(set: &PatternSet, run: &Recording) -> Verdict {
    let allowed_depth: usize = set.scripts.iter().map(|it| usize::from(it.recursion) + 1).sum();
    match run.outcome {
        Err(ConversionError::TooDeep) if allowed_depth < 100 => {
            Err(Failure::broken(FailureKind::Hang, "patterns were applied without end").into())
        }
        Err(ConversionError::TooDeep | ConversionError::OutOfBudget) => {
            Err(SkipReason::TooManyRewrites.into())
        }
        Err(ConversionError::Misuse { misuse: Misuse::NeedsRollback, .. })
            if !set.config.rollback =>
        {
            Ok(())
        }
        Err(ConversionError::Misuse {
            misuse: Misuse::NeedsRollback | Misuse::RootUntouched,
            ..
        }) => broken("a pattern was accused of what it did not do"),
        _ => Ok(()),
    }
}

fn check_result(run: &Recording, expected: &Module) -> Verdict {
    if let Err(error) = run.result.verify() {
        let failure =
            Failure::broken(FailureKind::InvalidIr, "the converted module does not verify");
        return Err(failure.with_detail(format!("{error}\n{}", text(&run.result))).into());
    }
    if !same_but_for_casts(expected, &run.result) {
        let message = "the converted module is not what the patterns' calls come to";
        let detail = diff(&text(expected), &text(&run.result));
        return Err(Failure::broken(FailureKind::DriverContract, message)
            .with_detail(detail)
            .into());
    }
    Ok(())
}

fn check_legality(
    module: &Module,
    set: &PatternSet,
    rules: &Rules<'_>,
    model: &Model<'_>,
) -> Verdict {
    let (ir, due) = (&model.module, worklist(module, rules));
    let is_exempt = |op: Op| {
        let never_due = op.index() < module.op_capacity() && !due.contains(&op);
        // A pattern may put any block into a function, which is then not looked at again.
        let only_blocks = ir.kind(op) == Func::Func && rules.has_legal_type(ir, op);
        never_due
            || only_blocks
            || model.shielded.contains(&op)
            || ir.kind(op) == Builtin::UnrealizedConversionCast
    };
    let may_stay = |op| match rules.legality(ir, op) {
        Legality::Legal => true,
        Legality::Unknown => set.config.mode == Mode::Partial && op.index() < module.op_capacity(),
        Legality::Illegal => false,
    };
    if ir.walk(ir.root()).all(|op| may_stay(op) || is_exempt(op)) {
        Ok(())
    } else {
        broken("the converted module is not legal for the target")
    }
}

/// Checks each op that the driver added of its own accord.
fn check_glue(module: &Module, set: &PatternSet, run: &Recording, rules: &Rules<'_>) -> Verdict {
    let ir = &run.result;
    let is_added = |op: &Op| op.index() >= module.op_capacity() && !run.made.contains(op);
    for op in ir.walk(ir.root()).filter(is_added) {
        let (inputs, types) = (ir.operands(op), ir.types_of(ir.results(op)));
        let feeder = inputs.first().and_then(|&input| ir.defining_op(input)).filter(is_added);
        let feeder = feeder.filter(|&feeder| ir.results(feeder) == inputs);
        let is_from = |direction: Direction| {
            let callback = rules.callback(direction, inputs.len(), &types);
            callback.is_some_and(|at| ir.op_name(op) == format!("{GLUE_DIALECT}.{direction}{at}"))
        };
        let is_right_op = if set.config.materialize {
            is_from(Direction::Source) && types.len() == 1
                || is_from(Direction::Target) && !inputs.is_empty()
        } else {
            ir.kind(op) == Builtin::UnrealizedConversionCast
        };
        if ir.types_of(inputs) == types {
            return broken("a value was cast to its own type");
        } else if ir.results(op).iter().all(|&result| ir.uses(result).is_empty()) {
            return broken("a cast without users was left");
        } else if feeder.is_some_and(|feeder| ir.types_of(ir.operands(feeder)) == types) {
            return broken("a value was cast there and back again");
        } else if !is_right_op {
            return broken("a cast was materialized by the wrong callback");
        }
    }
    Ok(())
}
