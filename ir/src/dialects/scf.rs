//! The `scf` dialect.

super::dialect! {
    Scf = "scf" {
        Condition = "condition",
        ExecuteRegion = "execute_region",
        For = "for",
        Forall = "forall",
        InParallel = "forall.in_parallel",
        If = "if",
        IndexSwitch = "index_switch",
        Parallel = "parallel",
        Reduce = "reduce",
        ReduceReturn = "reduce.return",
        While = "while",
        Yield = "yield",
    }
}
