//! The `ub` dialect.

super::dialect! {
    Ub = "ub" {
        Poison = "poison",
        Unreachable = "unreachable",
    }
}
