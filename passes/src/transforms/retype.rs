//! What the passes that change types have in common.

use irsmith_ir::{Func, Ir, Op};
use rustc_hash::FxHashSet;

use crate::conversion::{Config, Conversion, Folding, Mode, TypeConverter, stock};
use crate::flow::Function;
use crate::registry::{PassResult, Stop};

/// Runs `conversion`, and carries its types through calls, branches, `scf` and `async`. A pinned
/// function keeps its signature, and values are converted at its boundary.
pub(super) fn convert<'a>(
    ir: &mut Ir,
    root: Op,
    mut conversion: Conversion<'a>,
    converter: &'a TypeConverter,
) -> PassResult {
    for op in ir.walk(root).filter(|&op| ir.kind(op).row().is_none()) {
        if !ir.successors(op).iter().all(|&block| converter.are_legal(ir, ir.arguments(block))) {
            let reason = "is not understood, and branches to a block whose types must change";
            return Err(Stop::Declined(format!("`{}` {reason}", ir.op_name(op))));
        }
    }
    stock::functions(&mut conversion, converter);
    stock::structural_scf(&mut conversion, converter);
    stock::structural_async(&mut conversion, converter);
    let functions = Function::all(ir, root);
    // These functions and their calls. A call that a pattern makes has the new types already.
    let unpinned = functions.iter().filter(|it| !it.is_pinned());
    let free: FxHashSet<_> =
        unpinned.flat_map(|it| it.calls.iter().chain([&it.op])).copied().collect();
    for kind in [Func::Func, Func::Call, Func::Return] {
        let free = free.clone();
        conversion.target.dynamic(kind.name(), move |ir, op| {
            let owner = if kind == Func::Return { ir.parent_op(op) } else { Some(op) };
            let (inputs, results) = ir.function_signature(op).unwrap_or_default();
            !owner.is_some_and(|owner| free.contains(&owner))
                || inputs.iter().chain(results).all(|&ty| converter.is_legal(ir, ty))
                    && converter.are_legal(ir, ir.operands(op))
                    && converter.are_legal(ir, ir.results(op))
        });
    }
    conversion.run(ir, root, Config { folding: Folding::Never, ..Mode::Partial.into() })?;
    Ok(())
}
