//! The ops of `async` and `RT`.

use super::prelude::*;

fn payloads<'a>(
    op: View<'a>,
    types: impl Iterator<Item = Type> + Clone + 'a,
) -> impl Iterator<Item = Type> + Clone + 'a {
    types.filter_map(move |ty| op.payload_type(ty))
}

pub(crate) fn await_result(op: View) -> Check {
    op.expect_types("results", op.results(), payloads(op, op.types(op.operands())))
}

pub(crate) fn execute(op: View) -> Check {
    op.expect_count("body arguments", op.arguments(0).len(), op.part(1).len())?;
    op.expect_types("body arguments", op.arguments(0), payloads(op, op.types(op.part(1))))?;
    op.expect_types("yielded values", op.yielded(0), payloads(op, op.types(op.results())))
}

pub(crate) fn function(op: View) -> Check {
    let (_, results) = op.ir.function_signature(op.op).unwrap_or_default();
    let Some((&first, others)) = results.split_first() else {
        return Err("needs a result".to_owned());
    };
    ensure!(
        TypeRule::Awaitable.accepts(op.ir, first)
            && others.iter().all(|&ty| TypeRule::AsyncValue.accepts(op.ir, ty)),
        "may return only async values, after at most one token"
    );
    super::func::function(op)
}

pub(crate) fn function_return(op: View) -> Check {
    op.expect_types(
        "operands",
        op.operands(),
        payloads(op, super::func::declared_results(op).iter().copied()),
    )
}

/// A task returns what it yields, either as it is or as futures.
pub(crate) fn dataflow_task(op: View) -> Check {
    op.expect_count("yielded values", op.yielded(0).len(), op.results().len())?;
    for (yielded, result) in op.types(op.yielded(0)).zip(op.types(op.results())) {
        ensure!(
            result == yielded || op.payload_type(result) == Some(yielded),
            "yields {} for a result of type {}",
            op.show(yielded),
            op.show(result)
        );
    }
    Ok(())
}

/// What goes into or comes out of a pointer is what it points to, give or take a future.
pub(crate) fn pointer_access(op: View) -> Check {
    let [pointer, value] = ["pointer", "value"].map(|name| op.ty(op.named(name)[0]));
    let holds = |outer, inner| *op.type_kind(outer) == crate::TypeKind::Future(inner);
    ensure!(
        op.payload_type(pointer)
            .is_some_and(|it| it == value || holds(it, value) || holds(value, it)),
        "cannot pass {} through {}",
        op.show(value),
        op.show(pointer)
    );
    Ok(())
}
