//! The `cf` dialect.

use super::prelude::*;
use crate::Type;

const BRANCH: T = T::PURE.union(T::TERMINATOR);

dialect! {
    Cf = "cf" {
        Assert = "assert": row! { (condition: I1) -> () {msg: Str} }
            .traits(T::WRITES).format("$condition , $msg attrs"),
        Branch = "br": row! { (arguments: Any[*]) -> () }
            .traits(BRANCH).successors(1)
            .format("successor { ( $arguments^ : type($arguments) ) } attrs"),
        CondBranch = "cond_br": row! {
                (condition: I1, if_true: Any[*], if_false: Any[*]) -> ()
                {branch_weights: DenseArray(Type::I32)[?]}
            }
            .segments().traits(BRANCH).successors(2)
            .format("$condition { weights ( $branch_weights^ ) }
                , successor { ( $if_true^ : type($if_true) ) }
                , successor { ( $if_false^ : type($if_false) ) } attrs")
            .verify(verify::control::cond_branch),
        Switch = "switch": row! {
                (flag: Integer, default: Any[*], cases: Any[*]) -> ()
                {case_values: Elements(None)[?], case_operand_segments: DenseArray(Type::I32)}
            }
            .segments().traits(BRANCH).any_successors()
            .custom(&syntax::control::SWITCH).verify(verify::control::switch),
    }
}
