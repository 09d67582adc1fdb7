//! The `RT` dialect.

super::dialect! {
    Rt = "RT" {
        AwaitFuture = "await_future",
        BuildReturnPtrPlaceholder = "build_return_ptr_placeholder",
        DataflowTask = "dataflow_task",
        DataflowYield = "dataflow_yield",
        DerefReturnPtrPlaceholder = "deref_return_ptr_placeholder",
        DerefWorkFunctionArgumentPtrPlaceholder = "deref_work_function_argument_ptr_placeholder",
        MakeReadyFuture = "make_ready_future",
        WorkFunctionReturn = "work_function_return",
    }
}
