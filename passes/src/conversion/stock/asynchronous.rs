//! Lets tasks and their values follow any type converter.

use irsmith_ir::{Async, Context, Fault, InsertPoint, NewOp, Op, Type, TypeKind};

use super::structural::{signatures, structural};
use crate::conversion::RewriteError::{self, NoMatch};
use crate::conversion::{Conversion, Converted, Operands, Pattern, Rewriter, TypeConverter};

/// A [rule](TypeConverter::rule) that turns `!async.value<T>` into one `!async.value` for each
/// type that `T` becomes. There must be at least one, or nothing would be left to wait for.
pub fn async_value_rule(context: &Context, converter: &TypeConverter, ty: Type) -> Converted {
    match *context.type_kind(ty) {
        TypeKind::AsyncValue(payload) if !Fault::AsyncValueUnconverted.is_on() => {
            let parts = converter.convert(context, payload).filter(|parts| !parts.is_empty());
            let wrap = |part| context.ty(TypeKind::AsyncValue(part));
            parts.map_or(Converted::Impossible, |it| {
                Converted::To(it.into_iter().map(wrap).collect())
            })
        }
        _ => Converted::Undecided,
    }
}

/// Converts the types that flow through tasks, awaits, groups, async functions, and the runtime ops
/// that these become. The converter needs [`async_value_rule`].
pub fn structural_async<'a>(conversion: &mut Conversion<'a>, converter: &'a TypeConverter) {
    signatures(conversion, converter, Async::Func.into());
    for kind in [Async::Execute, Async::Yield, Async::Call, Async::Return] {
        structural(conversion, converter, kind, 0);
    }
    for &(kind, parts) in ON_PARTS {
        conversion.target.dynamic(kind.name(), |ir, op| {
            converter.are_legal(ir, ir.operands(op)) && converter.are_legal(ir, ir.results(op))
        });
        let pattern =
            Pattern::new(kind, move |rewriter, op, operands| repeat(rewriter, op, operands, parts));
        conversion.add(pattern.with_converter(converter));
    }
}

/// Which parts of a value an op is applied to.
#[derive(Clone, Copy, PartialEq)]
enum Parts {
    Each,
    /// The parts are ready, or fail, together, so the last one speaks for all.
    Last,
}

const ON_PARTS: &[(Async, Parts)] = &[
    (Async::Await, Parts::Each),
    (Async::AddToGroup, Parts::Last),
    (Async::RuntimeAddRef, Parts::Each),
    (Async::RuntimeAddToGroup, Parts::Last),
    (Async::RuntimeAwait, Parts::Each),
    (Async::RuntimeAwaitAndResume, Parts::Last),
    (Async::RuntimeCreate, Parts::Each),
    (Async::RuntimeDropRef, Parts::Each),
    (Async::RuntimeIsError, Parts::Last),
    (Async::RuntimeLoad, Parts::Each),
    (Async::RuntimeSetAvailable, Parts::Each),
    (Async::RuntimeSetError, Parts::Each),
    (Async::RuntimeStore, Parts::Each),
];

/// Replaces `op`, which has at most one result, by a copy for each of the `parts`.
fn repeat(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    operands: &Operands,
    parts: Parts,
) -> Result<(), RewriteError> {
    let converter = rewriter.converter().ok_or(NoMatch)?;
    let types = rewriter.types_of(rewriter.results(op));
    let types = converter.convert_each(rewriter, &types).ok_or(NoMatch)?;
    let count = operands.iter().map(Vec::len).chain(types.iter().map(Vec::len)).max().unwrap_or(0);
    let mut results = Vec::new();
    for at in (0..count).filter(|&at| parts == Parts::Each || at + 1 == count) {
        let new = NewOp::like(rewriter, op)
            .operands(operands.iter().filter_map(|group| part(group, at)))
            .results(types.iter().filter_map(|group| part(group, at)));
        let new = rewriter.create(InsertPoint::Before(op), new)?;
        results.extend(rewriter.results(new));
    }
    Ok(rewriter.replace_with_groups(op, vec![results; types.len()])?)
}

/// What was not split goes with every part of what was.
fn part<T: Copy>(group: &[T], at: usize) -> Option<T> {
    group.get(at).or(group.first()).copied()
}
