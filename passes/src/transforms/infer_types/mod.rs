//! `infer-types`
//!
//! Ops tie the types of values together. What is known spreads along the ties, in both directions,
//! until nothing more can be learnt. Only then is the module rewritten.

mod relation;
mod ties;

use std::collections::BTreeSet;

use irsmith_ir::{Arith, Attr, Diagnostic, Ir, Op, Type};
use itertools::izip;
use rustc_hash::FxHashMap;

use self::ties::{Slot, Tie, slots, ties};
use crate::PassInfo;
use crate::registry::{Options, PassResult, Stop};

pub(super) const PASS: PassInfo = PassInfo {
    name: "infer-types",
    description: "Resolve placeholder types forwards and backwards, through calls and regions",
    options: &[],
    interests: &["tensor.generate", "tensor.pad", "func.call", "scf.for"],
    run,
};

/// A type that is tied to a part of itself would grow for ever. These limits end that.
const MAX_DEPTH: usize = 32;
const MAX_BREADTH: usize = 10_000;

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    let mut open = slots(ir, root);
    open.retain(|&(op, slot)| {
        ir.has_placeholder(slot.written(ir)) || untyped_literal(ir, op).is_some()
    });
    if open.is_empty() {
        return Ok(());
    }
    let solved = solve(ir, &ties(ir, root))?;
    let (mut old, mut new, mut literals) = (Vec::new(), Vec::new(), Vec::new());
    for (op, slot) in open {
        let ty = solved.get(&slot).copied().unwrap_or_else(|| slot.written(ir));
        if ir.has_placeholder(ty) {
            return Err(Diagnostic::on(ir, op, "has a placeholder that nothing decides").into());
        }
        old.push((slot, slot.written(ir)));
        new.push((slot, ty));
        if let Some((literal, digits)) = untyped_literal(ir, op) {
            let typed = ir.parse_attr(&format!("{digits} : {}", ir.type_to_string(ty)));
            let unfit = |error: Diagnostic| format!("cannot hold {digits}: {}", error.message);
            let typed = typed.map_err(|error| Diagnostic::on(ir, op, &unfit(error)))?;
            literals.push((op, literal, typed));
        }
    }
    literals.iter().for_each(|&(op, _, typed)| ir.set_attribute(op, "value", typed));
    new.into_iter().for_each(|(slot, ty)| slot.write(ir, ty));
    // The ties may agree on a type that an op does not take.
    let verdict = ir.walk(root).try_for_each(|op| ir.verify_op(op));
    if verdict.is_err() {
        old.into_iter().for_each(|(slot, ty)| slot.write(ir, ty));
        literals.iter().for_each(|&(op, literal, _)| ir.set_attribute(op, "value", literal));
    }
    Ok(verdict?)
}

/// The number of an `arith.constant` that has no type yet, which the parser keeps as a string.
fn untyped_literal(ir: &Ir, op: Op) -> Option<(Attr, &str)> {
    let value = ir.attribute(op, "value").filter(|_| ir.kind(op) == Arith::Constant)?;
    ir.as_str(value).map(|digits| (value, digits))
}

/// The slots of which more is known than is written.
fn solve(ir: &Ir, ties: &[Tie]) -> Result<FxHashMap<Slot, Type>, Stop> {
    let mut touching: FxHashMap<Slot, Vec<usize>> = FxHashMap::default();
    for (at, tie) in ties.iter().enumerate() {
        tie.slots.iter().for_each(|&slot| touching.entry(slot).or_default().push(at));
    }
    let round = (0..ties.len()).collect();
    let mut solver =
        Solver { ir, ties, touching, solved: FxHashMap::default(), round, trail: Vec::new() };
    solver.spread()?;
    // A guess comes only after all that is certain, and is taken back if it leads to a conflict.
    while solver.guess()? {}
    Ok(solver.solved)
}

struct Solver<'a> {
    ir: &'a Ir,
    ties: &'a [Tie],
    /// The ties that each slot is in.
    touching: FxHashMap<Slot, Vec<usize>>,
    solved: FxHashMap<Slot, Type>,
    /// The ties that may have something new to say.
    round: BTreeSet<usize>,
    /// Each slot that changed, with the type that it had, oldest first.
    trail: Vec<(Slot, Type)>,
}

impl Solver<'_> {
    fn types(&self, tie: &Tie) -> [Type; 2] {
        tie.slots
            .map(|slot| self.solved.get(&slot).copied().unwrap_or_else(|| slot.written(self.ir)))
    }

    fn spread(&mut self) -> PassResult {
        let (ir, ties) = (self.ir, self.ties);
        while !self.round.is_empty() {
            for tie in std::mem::take(&mut self.round).into_iter().map(|at| &ties[at]) {
                let refined = tie.relation.refine(ir, self.types(tie)).map_err(|clash| {
                    let [a, b] = clash.map(|ty| ir.type_to_string(ty));
                    Diagnostic::on(ir, tie.op, &format!("has conflicting types: {a} and {b}"))
                })?;
                self.learn(tie, refined)?;
            }
        }
        Ok(())
    }

    /// Settles each tie that has several readings left. Says whether there were any.
    fn guess(&mut self) -> Result<bool, Stop> {
        let start = self.trail.len();
        for tie in self.ties {
            let (mark, mut outcome) = (self.trail.len(), Ok(()));
            for reading in tie.relation.guesses(self.ir, self.types(tie)) {
                outcome = self.learn(tie, reading).and_then(|()| self.spread());
                if outcome.is_ok() {
                    break;
                }
                self.solved.extend(self.trail.drain(mark..).rev());
                self.round.clear();
            }
            outcome?;
        }
        Ok(self.trail.len() > start)
    }

    fn learn(&mut self, tie: &Tie, types: [Type; 2]) -> PassResult {
        for (slot, before, after) in izip!(tie.slots, self.types(tie), types) {
            if after == before || matches!(slot, Slot::Fixed(_)) {
                continue;
            }
            if !is_within_limits(self.ir, after) {
                let problem = "needs a type that is too large, or that holds itself";
                return Err(Diagnostic::on(self.ir, tie.op, problem).into());
            }
            self.solved.insert(slot, after);
            self.trail.push((slot, before));
            self.round.extend(&self.touching[&slot]);
        }
        Ok(())
    }
}

fn is_within_limits(ir: &Ir, ty: Type) -> bool {
    let mut level = vec![ty];
    for _ in 0..MAX_DEPTH {
        level = level.iter().flat_map(|&ty| ir.type_parts(ty)).take(MAX_BREADTH).collect();
        if level.len() == MAX_BREADTH {
            break;
        }
    }
    level.is_empty()
}
