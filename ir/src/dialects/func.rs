//! The `func` dialect.

super::dialect! {
    Func = "func" {
        Call = "call",
        CallIndirect = "call_indirect",
        Constant = "constant",
        Func = "func",
        Return = "return",
    }
}
