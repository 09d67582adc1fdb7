//! Lets tasks and their values follow any type converter.

use irsmith_ir::{Async, Context, Fault, InsertPoint, NewOp, Op, Type, TypeKind};

use super::structural;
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

/// Converts the types that flow through `async.execute`, `yield` and `await`. The converter needs
/// [`async_value_rule`].
pub fn structural_async<'a>(conversion: &mut Conversion<'a>, converter: &'a TypeConverter) {
    structural(conversion, converter, Async::Execute, 0);
    structural(conversion, converter, Async::Yield, 0);
    conversion
        .target
        .dynamic(Async::Await.name(), |ir, op| converter.are_legal(ir, ir.operands(op)));
    conversion.add(Pattern::new(Async::Await, await_each).with_converter(converter));
}

fn await_each(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    operands: &Operands,
) -> Result<(), RewriteError> {
    let mut parts = Vec::new();
    for &value in &operands[0] {
        let payload = rewriter.payload_type(rewriter.type_of(value)).ok_or(NoMatch)?;
        let new = NewOp::like(rewriter, op).operands([value]).results([payload]);
        let new = rewriter.create(InsertPoint::Before(op), new)?;
        parts.push(rewriter.results(new)[0]);
    }
    Ok(rewriter.replace_with_groups(op, vec![parts])?)
}
