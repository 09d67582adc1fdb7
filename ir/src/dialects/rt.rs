//! The `RT` dialect.

use super::prelude::*;

const DEREFERENCE: Row =
    row! { (pointer: ReturnPointer) -> (value: Any) }.verify(verify::concurrency::pointer_access);

dialect! {
    Rt = "RT" {
        AwaitFuture = "await_future": row! { (future: Future) -> (result: Any = Payload(future)) },
        BuildReturnPtrPlaceholder = "build_return_ptr_placeholder": row! {
                () -> (result: ReturnPointer)
            },
        DataflowTask = "dataflow_task": row! { (inputs: Any[*]) -> (results: Any[*]) }
            .regions(&[OneBlock]).traits(T::RECURSIVE_EFFECTS.union(T::ALLOCATION_SCOPE))
            .ends_in(Kind::Rt(Rt::DataflowYield)).verify(verify::concurrency::dataflow_task),
        DataflowYield = "dataflow_yield": row! { (values: Any[*]) -> () }
            .traits(YIELD.traits).inside(&[Kind::Rt(Rt::DataflowTask)]),
        DerefReturnPtrPlaceholder = "deref_return_ptr_placeholder": DEREFERENCE,
        DerefWorkFunctionArgumentPtrPlaceholder = "deref_work_function_argument_ptr_placeholder": DEREFERENCE,
        MakeReadyFuture = "make_ready_future": row! {
                (value: Any = Payload(result), cloned: Any[?]) -> (result: Future)
            },
        WorkFunctionReturn = "work_function_return": row! { (value: Any, pointer: ReturnPointer) -> () }
            .verify(verify::concurrency::pointer_access),
    }
}
