//! The `ub` dialect.

use super::prelude::*;

dialect! {
    Ub = "ub" {
        Poison = "poison": row! { () -> (result: Any) {value: Poison[=]} }
            .traits(T::PURE.union(T::CONSTANT)).format("attrs { _ < $value^ > } : type($result)"),
        Unreachable = "unreachable": row! { () -> () }.traits(T::TERMINATOR).format("attrs"),
    }
}
