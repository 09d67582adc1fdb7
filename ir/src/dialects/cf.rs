//! The `cf` dialect.

super::dialect! {
    Cf = "cf" {
        Assert = "assert",
        Branch = "br",
        CondBranch = "cond_br",
        Switch = "switch",
    }
}
