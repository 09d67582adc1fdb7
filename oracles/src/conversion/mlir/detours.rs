//! Ways to ask MLIR for the same conversion without meeting one of its faults.

use irsmith_ir::{Definition, Entity, Value};
use irsmith_passes::conversion::{self, Mode};
use rustc_hash::FxHashSet;

use super::request::{
    Call, Id, LegalityRule, Line, Names, NewArguments, Parts, Pattern, Point, Request,
};
use super::subject::Subject;
use crate::conversion::recording::{Replaced, Step};

/// Changes a request if it could meet a fault, and returns whether it did.
pub(super) type Detour = fn(&Subject<'_>, &mut Request<'_>) -> bool;

/// An op that a detour adds. It counts as a cast when results are compared.
const STAND_IN: &str = "glue.detour";

/// Lets `edit` change each call, and push calls to go before it. Returns whether any were pushed.
fn insert_calls<'a>(
    request: &mut Request<'a>,
    mut edit: impl FnMut(&mut Line<'a>, &mut Names, &mut Vec<Line<'a>>),
) -> bool {
    let (mut changed, mut before) = (false, Vec::new());
    for attempt in &mut request.attempts {
        let mut at = 0;
        while let Some(line) = attempt.calls.get_mut(at) {
            edit(line, &mut request.names, &mut before);
            let added = before.len();
            attempt.calls.splice(at..at, before.drain(..));
            (at, changed) = (at + added + 1, changed || added > 0);
        }
    }
    changed
}

/// The steps that are undone, by themselves or with the whole conversion.
fn undone_steps<'a>(case: &Subject<'_>, request: &Request<'a>) -> impl Iterator<Item = &'a Step> {
    let fails = case.ours.outcome.is_err();
    let attempts = request.attempts.iter();
    attempts.filter(move |it| fails || it.place.undone_with.is_some()).flat_map(|it| it.steps())
}

pub(super) fn mute_replacements_of_cast_values(
    case: &Subject<'_>,
    request: &mut Request<'_>,
) -> bool {
    // Each value that was cast, and the attempt with which that cast was undone.
    let (mut cast, mut guilty) = (Vec::<(Value, Option<usize>)>::new(), Vec::new());
    for attempt in &request.attempts {
        let undone_with = attempt.place.undone_with;
        let given = attempt.source.operands.iter().flatten().flatten();
        let inputs = given.filter_map(|it| case.ours.casts.get(&it.0)).flat_map(|it| &it.inputs);
        cast.extend(inputs.map(|&input| (input, undone_with)));
        let outlasts =
            |old: &Replaced| cast.iter().any(|it| it.0 == old.value && it.1 != undone_with);
        guilty.extend(
            undone_with.filter(|_| attempt.steps().flat_map(|it| &it.replaced).any(outlasts)),
        );
    }
    !guilty.is_empty() && request.mute(|serial| guilty.contains(&serial))
}

pub(super) fn create_before_inlining(case: &Subject<'_>, request: &mut Request<'_>) -> bool {
    let adopts = |step: &Step| matches!(&step.call, conversion::Call::Create { adopted, .. } if !adopted.is_empty());
    let undone: Vec<_> = undone_steps(case, request).filter(|step| adopts(step)).collect();
    !undone.is_empty()
        && insert_calls(request, |line, _, before| {
            if line.step.is_some_and(|step| undone.iter().any(|&it| std::ptr::eq(it, step)))
                && let Call::Create { first, types, regions, .. } = &mut line.call
            {
                let moves =
                    (*first + 1 + types.len()..).zip(regions).filter_map(|(own, adopted)| {
                        Some(
                            Call::InlineRegion { region: adopted.take()?, point: Point::End(own) }
                                .into(),
                        )
                    });
                before.extend(moves);
                // The creation goes first, and the last move takes its place.
                before.rotate_right(1);
                std::mem::swap(line, &mut before[0]);
            }
        })
}

pub(super) fn skip_empty_clones(_: &Subject<'_>, request: &mut Request<'_>) -> bool {
    let is_empty =
        |line: &mut Line<'_>| matches!(line.call, Call::CloneRegion { is_empty: true, .. });
    let attempts = request.attempts.iter_mut();
    attempts.flat_map(|attempt| attempt.calls.extract_if(.., is_empty)).count() > 0
}

pub(super) fn excuse_undone_clones(case: &Subject<'_>, request: &mut Request<'_>) -> bool {
    let is_near = undone_steps(case, request).any(|step| step.uses_later_argument);
    request.excused.writes_after_free = is_near;
    is_near
}

pub(super) fn unlink_before_erasing(_: &Subject<'_>, request: &mut Request<'_>) -> bool {
    let mut changed = false;
    for line in request.attempts.iter_mut().flat_map(|attempt| &mut attempt.calls) {
        if let Call::EraseBlock { unlinks, .. } = &mut line.call
            && !request.rollback
        {
            (*unlinks, changed) = (true, true);
        }
    }
    changed
}

/// The creation of a [`STAND_IN`], and the number of its result.
fn stand_in<'a>(names: &mut Names, point: Point, operands: Vec<Id>, ty: String) -> (Line<'a>, Id) {
    let first = names.next;
    names.next += 2;
    let (attributes, location) = ("{}".to_owned(), "loc(unknown)".to_owned());
    let parts = Parts { operands, successors: Vec::new(), attributes, properties: None, location };
    let (name, types) = (STAND_IN.to_owned(), vec![ty]);
    (Call::Create { first, point, name, parts, types, regions: Vec::new() }.into(), first + 1)
}

fn allow_stand_ins(request: &mut Request<'_>, are_used: bool) -> bool {
    let rule = || LegalityRule::Fixed { name: STAND_IN.to_owned(), legal: true };
    request.rules.extend(are_used.then(rule));
    are_used
}

/// Replaces each value that is dropped and `is_chosen` by a new op instead.
fn stand_in_for_dropped(
    case: &Subject<'_>,
    request: &mut Request<'_>,
    is_chosen: impl Fn(Value) -> bool,
) -> bool {
    let is_chosen =
        |old: &&Replaced| old.by.as_ref().is_some_and(Vec::is_empty) && is_chosen(old.value);
    // A region's conversion drops arguments by itself, so each block is converted apart.
    insert_calls(request, |line, _, before| {
        if let (Call::ConvertRegion { each, .. }, Some(step)) = (&mut line.call, line.step)
            && step.replaced.iter().any(|old| is_chosen(&old))
            && let Some(last) = each.pop()
        {
            before.extend(each.drain(..).map(|call| Line { call, step: Some(step) }));
            line.call = last;
        }
    });
    let changed = insert_calls(request, |line, names, before| {
        let replaced = line.step.map_or(&[][..], |step| &step.replaced);
        for old in replaced.iter().filter(is_chosen) {
            let (owner, at, point): (_, _, fn(Id) -> Point) = match old.definition {
                Definition::Result(op, at) => (Entity::Op(op), at as usize, Point::Before),
                Definition::Argument(block, at) => {
                    (Entity::Block(block), at as usize, Point::Start)
                }
            };
            let Some(&owner) = names.ids.get(&owner) else { continue };
            if let Call::Erase { op } = line.call {
                line.call = Call::Replace { op, values: vec![Vec::new(); replaced.len()] };
            }
            let values = match &mut line.call {
                Call::Replace { values, .. } => &mut values[at],
                Call::ReplaceUses { values, .. } => values,
                Call::ConvertSignature { block, signature, .. } if *block == owner => {
                    let (old, types, values) = (Some(at), Vec::new(), Vec::new());
                    &mut signature.push_mut(NewArguments { old, types, values }).values
                }
                _ => continue,
            };
            let (creation, value) =
                stand_in(names, point(owner), Vec::new(), case.module.type_to_string(old.ty));
            values.push(value);
            before.push(creation);
        }
    });
    allow_stand_ins(request, changed)
}

/// The values that calls put in the place of others. A cast from nothing counts as the value that
/// was dropped.
fn replacements(case: &Subject<'_>) -> FxHashSet<Value> {
    let steps = case.ours.attempts().into_iter().flat_map(|(_, attempt, _)| &attempt.steps);
    let values = steps.flat_map(|step| &step.replaced).flat_map(|old| old.by.iter().flatten());
    values.map(|value| *case.ours.dropped.get(value).unwrap_or(value)).collect()
}

pub(super) fn stand_in_for_dropped_replacements(
    case: &Subject<'_>,
    request: &mut Request<'_>,
) -> bool {
    if case.ours.dropped.is_empty() {
        return false;
    }
    let replacements = replacements(case);
    stand_in_for_dropped(case, request, |value| replacements.contains(&value))
}

pub(super) fn stand_in_for_dropped_operands(case: &Subject<'_>, request: &mut Request<'_>) -> bool {
    let seen = case.ours.dropped.iter().filter(|(cast, _)| case.ours.casts.contains_key(cast));
    let seen: FxHashSet<Value> = seen.map(|(_, &dropped)| dropped).collect();
    if seen.is_empty() {
        return false;
    }
    let replacements = replacements(case);
    stand_in_for_dropped(case, request, |it| seen.contains(&it) && !replacements.contains(&it))
}

pub(super) fn copy_casts(case: &Subject<'_>, request: &mut Request<'_>) -> bool {
    let rollback = request.rollback;
    let changed = insert_calls(request, |line, names, before| {
        let takes_one = matches!(line.call, Call::InlineBlock { .. });
        for value in line.call.replacements() {
            // Without rollback, both drivers look through a cast that is used as a whole.
            let cast = names.casts.get(value).filter(|cast| rollback || takes_one && cast.1 > 1);
            let Some(ty) = cast.map(|cast| case.module.type_to_string(cast.0)) else { continue };
            let (creation, copy) = stand_in(names, Point::Behind(*value), vec![*value], ty);
            before.push(creation);
            *value = copy;
        }
    });
    allow_stand_ins(request, changed)
}

pub(super) fn leave_out_hopeless_patterns(_: &Subject<'_>, request: &mut Request<'_>) -> bool {
    let is_hopeless = |it: &&mut Pattern| it.rank.is_none() && !it.generates.is_empty();
    let hopeless = request.patterns.iter_mut().filter(is_hopeless);
    hopeless.map(|pattern| pattern.root = "unused.pattern".to_owned()).count() > 0
}

/// Leaves the order to the benefits alone.
fn dictate_order(patterns: &mut [Pattern]) -> bool {
    let (count, mut changed) = (patterns.len(), false);
    for pattern in patterns {
        if let Some(rank) = pattern.rank {
            changed |= !std::mem::take(&mut pattern.generates).is_empty();
            pattern.benefit = count - rank;
        }
    }
    changed
}

pub(super) fn dictate_order_with_any_op(_: &Subject<'_>, request: &mut Request<'_>) -> bool {
    request.patterns.iter().any(|it| it.root.is_empty()) && dictate_order(&mut request.patterns)
}

pub(super) fn dictate_order_with_cycle(_: &Subject<'_>, request: &mut Request<'_>) -> bool {
    has_cycle(&request.patterns) && dictate_order(&mut request.patterns)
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

pub(super) fn refuse_by_type(_: &Subject<'_>, request: &mut Request<'_>) -> bool {
    request.types.iter().any(|rule| rule.to.is_none()) && std::mem::take(&mut request.by_value)
}

pub(super) fn analyse_without_listener(_: &Subject<'_>, request: &mut Request<'_>) -> bool {
    request.mode == Mode::Analysis && std::mem::take(&mut request.listener)
}

pub(super) fn analyse_without_materializing(_: &Subject<'_>, request: &mut Request<'_>) -> bool {
    request.mode == Mode::Analysis && std::mem::take(&mut request.materialize)
}

pub(super) fn excuse_ops_erased_with_parent(case: &Subject<'_>, request: &mut Request<'_>) -> bool {
    use conversion::Call::{Erase, Replace};
    let is_erased_itself = |op| {
        let kept = request.attempts.iter().filter(|attempt| attempt.place.undone_with.is_none());
        let mut steps = kept.flat_map(|attempt| attempt.steps());
        steps.any(|step| matches!(step.call, Erase { op: it } | Replace { op: it, .. } if it == op))
    };
    let left = case.ours.visits.iter().filter(|it| it.legalized == Some(false)).map(|it| it.op);
    let gone = left.filter(|&op| case.ours.result.is_op_freed(op) && !is_erased_itself(op));
    request.excused.reported_ops = gone.collect();
    !request.excused.reported_ops.is_empty()
}
