//! Waivers: outputs that stop our interpreter although MLIR's documentation does not call them wrong.

use irsmith_interp::{Program, Reason, Stop};
use irsmith_ir::{Affine, Arith, Call, InsertPoint, Kind, Mapping, Module, NewOp, Op, Scf};
use irsmith_ir::{Tensor, Traits, Type};
use itertools::Itertools;

use super::refinement::expectation;

/// Whether `stop`, in what a pass made of `source`, may be our strictness and not the pass's fault.
pub(crate) fn is_waived(source: &Module, target: &Module, call: &Call, stop: &Stop) -> bool {
    match *stop {
        Stop::Undefined { op, reason, .. } => {
            has_negative_size(target, op, reason)
                || is_speculated(source, target, op, reason)
                || pads_partially(source, call)
        }
        // Counted loops end, and one without effects may be run where it was not, however long it is.
        Stop::OutOfFuel => {
            let loops = [Kind::from(Scf::For), Kind::from(Affine::For)];
            !may_run_for_ever(target) || loops.into_iter().any(|it| was_moved(source, target, it))
        }
        _ => false,
    }
}

/// Nothing says what that does, and passes move allocations as if it did nothing.
fn has_negative_size(module: &Module, op: Op, reason: Reason) -> bool {
    reason == Reason::ShapeMismatch
        && (module.traits(op).contains(Traits::ALLOCATES) || module.kind(op) == Tensor::Empty)
}

/// MLIR declares accesses to tensors and views of memrefs safe to run anywhere, in bounds or not.
fn is_speculated(source: &Module, target: &Module, op: Op, reason: Reason) -> bool {
    let is_view = target.results(op).iter().any(|&it| target.is_memref(target.type_of(it)));
    matches!(reason, Reason::OutOfBounds | Reason::ShapeMismatch | Reason::PoisonAddress)
        && (is_view || matches!(target.kind(op), Kind::Tensor(_)))
        && was_moved(source, target, target.kind(op))
}

/// The body of a `tensor.pad` may be run for every element, and not only for the padding.
/// This says whether `call` relies on that not happening.
fn pads_partially(module: &Module, call: &Call) -> bool {
    let pads = module.post_order(module.root()).into_iter();
    let pads = pads.filter(|&op| module.kind(op) == Tensor::Pad).collect_vec();
    !pads.is_empty() && {
        let mut eager = module.clone();
        pads.into_iter().for_each(|pad| run_body_everywhere(&mut eager, pad));
        expectation(&Program::new(&eager), call, true).is_err()
    }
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

/// Whether both have as many ops of `kind`, but not equally deep.
fn was_moved(source: &Module, target: &Module, kind: Kind) -> bool {
    let [before, after] = [source, target].map(|module| {
        let ops = module.walk(module.root()).filter(|&op| module.kind(op) == kind);
        ops.map(|op| module.ancestors(op).count()).sorted().collect_vec()
    });
    before.len() == after.len() && before != after
}

fn may_run_for_ever(module: &Module) -> bool {
    module.walk(module.root()).any(|op| {
        module.kind(op) == Scf::While
            || module.traits(op).contains(Traits::CALL)
            || !module.successors(op).is_empty()
    })
}

#[cfg(test)]
mod tests {
    use irsmith_ir::{Datum, ParseOptions};

    use super::*;
    use crate::{NotPassed, Skip, SkipReason, Verdict, check_refinement};

    const WAIVED: Verdict =
        Err(NotPassed::Skipped(Skip { reason: SkipReason::DoubtfulOutput, words: String::new() }));

    /// The verdict on moving `op` out of a loop that does not run, with `%n` at `argument`.
    fn hoisting(op: &str, argument: i64) -> Verdict {
        let options = ParseOptions::default().context(Default::default());
        let [source, target] = [("", op), (op, "")].map(|(before, inside)| {
            let text = format!(
                "func.func @f(%n: index) {{
                   %zero = arith.constant 0 : index
                   %one = arith.constant 1 : index
                   %t = arith.constant dense<0> : tensor<2xi8>
                   %m = memref.alloca() : memref<2xi8>
                   {before}
                   scf.for %i = %n to %n step %one {{ {inside} }}
                   return
                 }}"
            );
            Module::parse_with(&text, &options).unwrap()
        });
        let call = Call::new("f", vec![Datum::Bits(u128::from(argument as u64))]);
        check_refinement(&source, &target, &[call])
    }

    #[test]
    fn what_mlir_calls_safe_may_be_speculated() {
        assert_eq!(hoisting("%x = tensor.extract %t[%n] : tensor<2xi8>", 5), WAIVED);
        assert_eq!(hoisting("%x = memref.alloc(%n) : memref<?xi8>", -1), WAIVED);
        assert_eq!(hoisting("scf.for %j = %zero to %n step %one {}", 1 << 40), WAIVED);
    }

    /// The verdict on new undefined behaviour in a program that pads `[7]` by dividing by `divisor`.
    fn beside_padding_over(divisor: &str) -> Verdict {
        let options = ParseOptions::default().context(Default::default());
        let [source, target] = ["", "%x = arith.remui %n, %zero : index"].map(|added| {
            let text = format!(
                "func.func @f(%n: index) {{
                   %zero = arith.constant 0 : index
                   %t = arith.constant dense<7> : tensor<1xindex>
                   %padded = tensor.pad %t low[0] high[%n] {{
                   ^bb0(%i: index):
                     %quotient = arith.divui %n, {divisor} : index
                     tensor.yield %quotient : index
                   }} : tensor<1xindex> to tensor<?xindex>
                   {added}
                   return
                 }}"
            );
            Module::parse_with(&text, &options).unwrap()
        });
        check_refinement(&source, &target, &[Call::new("f", vec![Datum::Bits(2)])])
    }

    #[test]
    fn a_pad_excuses_only_if_its_body_cannot_run_everywhere() {
        assert_eq!(beside_padding_over("%i"), WAIVED);
        assert!(matches!(beside_padding_over("%n"), Err(NotPassed::Failed(_))));
    }

    #[test]
    fn a_load_or_a_division_may_not() {
        for op in ["%x = memref.load %m[%n] : memref<2xi8>", "%x = arith.remui %n, %zero : index"] {
            assert!(matches!(hoisting(op, 5), Err(NotPassed::Failed(_))), "{op}");
        }
    }
}
