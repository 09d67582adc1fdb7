//! Waivers: outputs that stop our interpreter although MLIR does not call them wrong.
//!
//! Those for speculatable ops are in the interpreter's `speculation.rs`, since it takes a run to
//! see whether anything depends on such an op.

use irsmith_interp::{Limits, Program, Reason, Stop};
use irsmith_ir::{Arith, Call, InsertPoint, Kind, Mapping, Module, NewOp, Op, Scf};
use irsmith_ir::{Tensor, Traits, Type};
use itertools::Itertools;

/// For the source with the bodies of its pads run everywhere.
const PADDING_FUEL: u64 = 5_000_000;

/// Why `stop`, in what a pass made of `source`, may be our strictness and not the pass's fault.
pub(super) fn waiver(
    source: &Module,
    target: &Module,
    call: &Call,
    stop: &Stop,
) -> Option<&'static str> {
    match *stop {
        Stop::Undefined { op, reason, .. } => is_eager_padding(source, target, call, op, reason)
            .then_some("the body of a tensor.pad runs for elements that are not padding"),
        // This is no excuse, but a limit: such a program ends, and we cannot wait for it.
        Stop::OutOfFuel => {
            (!may_run_for_ever(target)).then_some("a counted loop is too long to finish")
        }
        _ => None,
    }
}

/// TensorOps.td declares `tensor.pad` pure, and upstream's bufferization and its
/// `DecomposePadOpPattern` both fill the whole result from the body before they insert the source.
/// This says whether `op` of `target` stops as that body then would.
fn is_eager_padding(source: &Module, target: &Module, call: &Call, op: Op, reason: Reason) -> bool {
    let fills = |it| {
        let kind = target.kind(it);
        kind.traits().contains(Traits::LOOP)
            || matches!(kind, Kind::Linalg(_) | Kind::Tensor(Tensor::Generate))
            || target.regions(it).iter().any(|&region| target.blocks(region).len() > 1)
    };
    let pads = source.post_order(source.root()).into_iter();
    let pads = pads.filter(|&op| source.kind(op) == Tensor::Pad).collect_vec();
    if pads.is_empty() || !target.ancestors(op).any(fills) {
        return false;
    }
    let mut eager = source.clone();
    pads.into_iter().for_each(|pad| run_body_everywhere(&mut eager, pad));
    let limits = Limits::default().with_fuel(PADDING_FUEL);
    let (kind, eager_reason) = match Program::new(&eager).run(&call.entry, &call.arguments, limits)
    {
        Err(Stop::Undefined { op, reason, .. }) => (eager.kind(op), reason),
        // The source's own run is not doubtful, or it would not have been compared.
        run => return run.is_ok_and(|it| it.doubtful.is_some()),
    };
    // Unless the pass has converted the op, it is still of its kind.
    let is_converted = || target.walk(target.root()).all(|it| target.kind(it) != kind);
    // A tensor op becomes several others, which notice its fault in their own ways.
    matches!(kind, Kind::Tensor(_))
        || eager_reason == reason && (target.kind(op) == kind || is_converted())
}

/// Follows `pad` with a `tensor.generate` of the same shape and body.
fn run_body_everywhere(module: &mut Module, pad: Op) {
    let Some(point) = module.next_op(pad).map(InsertPoint::Before) else { return };
    let (padded, mut sizes) = (module.results(pad)[0], Vec::new());
    let ty = module.type_of(padded);
    let shape = module.shape(ty).unwrap_or_default().to_vec();
    for dimension in shape.iter().positions(Option::is_none) {
        let number = module.int_attr(Type::INDEX, dimension as i128);
        let constant = NewOp::new(Arith::Constant).attribute("value", number);
        let constant = module.build(point, constant.results([Type::INDEX]));
        let size = NewOp::new(Tensor::Dim).operands([padded, module.results(constant)[0]]);
        let size = module.build(point, size.results([Type::INDEX]));
        sizes.push(module.results(size)[0]);
    }
    let generate = NewOp::new(Tensor::Generate).operands(sizes).results([ty]).regions(1);
    let generate = module.build(point, generate);
    let [from, to] = [pad, generate].map(|op| module.regions(op)[0]);
    for block in module.clone_blocks(from, &mut Mapping::default()) {
        module.insert_block(block, to, 0);
    }
}

fn may_run_for_ever(module: &Module) -> bool {
    module.walk(module.root()).any(|op| {
        module.kind(op) == Scf::While
            || module.traits(op).contains(Traits::CALL)
            || !module.successors(op).is_empty()
    })
}
