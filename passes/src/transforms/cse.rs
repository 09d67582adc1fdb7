//! `cse`

use irsmith_ir::{Dictionary, Dominance, Fault, Ir, Kind, Linalg, Op, Traits, Type, Value};
use rustc_hash::FxHashMap;

use crate::PassInfo;
use crate::effects::{effects, is_dead};
use crate::registry::{Options, PassResult};

pub(super) const PASS: PassInfo = PassInfo {
    name: "cse",
    description: "Replace each op by an equal one that dominates it",
    options: &[],
    interests: &[],
    run,
};

/// Ops with equal keys give equal results.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    kind: Kind,
    operands: Vec<Value>,
    attributes: Dictionary,
    properties: Option<irsmith_ir::Attr>,
    results: Vec<Type>,
    /// The nearest op that may be isolated from above.
    scope: Op,
    /// For an op that reads: the stretch of its block in which nothing is written.
    memory: Option<usize>,
}

fn key(ir: &Ir, op: Op, scope: Op, memory: usize) -> Option<Key> {
    let effects = effects(ir, op);
    if !Traits::READS.contains(effects) || ir.results(op).is_empty() || !ir.regions(op).is_empty() {
        return None;
    }
    let mut operands = ir.operands(op).to_vec();
    if ir.traits(op).contains(Traits::COMMUTATIVE) {
        operands.sort_unstable();
    }
    // What `linalg.index` gives depends on the op that it is in.
    let scope = if ir.kind(op) == Linalg::Index { ir.parent_op(op)? } else { scope };
    Some(Key {
        kind: ir.kind(op),
        operands,
        attributes: ir.attributes(op).clone(),
        properties: ir.properties(op),
        results: ir.types_of(ir.results(op)),
        scope,
        memory: (!effects.is_empty()).then_some(memory),
    })
}

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    let mut dominance = Dominance::new();
    let mut known: FxHashMap<Key, Vec<Op>> = FxHashMap::default();
    let mut memory = 0;
    // A region is done before those nested in it, so all that dominates an op is seen before it.
    let mut pending: Vec<_> = ir.regions(root).iter().map(|&region| (region, root)).collect();
    while let Some((region, scope)) = pending.pop() {
        for block in dominance.reverse_post_order(ir, region).to_vec() {
            memory += 1;
            for op in ir.ops(block).collect::<Vec<_>>() {
                if is_dead(ir, op) {
                    ir.erase_op(op);
                    continue;
                }
                let isolated =
                    ir.traits(op).contains(Traits::ISOLATED) || ir.kind(op).row().is_none();
                let inner = if isolated { op } else { scope };
                pending.extend(ir.regions(op).iter().map(|&region| (region, inner)));
                memory += usize::from(effects(ir, op).intersects(Traits::WRITES | Traits::FREES));

                let Some(key) = key(ir, op, scope, memory) else { continue };
                let equals = known.entry(key).or_default();
                match equals.iter().rfind(|&&old| dominance.dominates(ir, ir.results(old)[0], op)) {
                    Some(&old) => merge(ir, op, old),
                    None => equals.push(op),
                }
            }
        }
    }
    Ok(())
}

fn merge(ir: &mut Ir, op: Op, into: Op) {
    for at in 0..ir.results(op).len() {
        for slot in ir.uses(ir.results(op)[at]).to_vec() {
            // In a graph region, a user may be among the ops that were already passed.
            let passed =
                ir.parent_block(slot.op) == ir.parent_block(op) && ir.comes_before(slot.op, op);
            if !(passed && Fault::CseAssumesDominance.is_on()) {
                ir.set_operand(slot.op, slot.index as usize, ir.results(into)[at]);
            }
        }
    }
    ir.erase_op(op);
}
