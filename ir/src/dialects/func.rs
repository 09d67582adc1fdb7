//! The `func` dialect.

use super::prelude::*;
use super::{AttrRule, TypeRule};

pub(super) const DICTIONARIES: &AttrRule = &AttrRule::Dictionary;
pub(super) const CALL_FORMAT: &str = "$callee ( $operands ) attrs : signature($operands)";

dialect! {
    Func = "func" {
        Call = "call": row! {
                (operands: Any[*]) -> (results: Any[*])
                {callee: FlatSymbol, arg_attrs: ArrayOf(DICTIONARIES)[?],
                 res_attrs: ArrayOf(DICTIONARIES)[?], no_inline: Unit[?]}
            }
            .traits(T::CALL.union(T::MEMREFS_NORMALIZABLE))
            .format(CALL_FORMAT),
        CallIndirect = "call_indirect": row! {
                (callee: Function, operands: Any[*]) -> (results: Any[*])
                {arg_attrs: ArrayOf(DICTIONARIES)[?], res_attrs: ArrayOf(DICTIONARIES)[?]}
            }
            .traits(T::CALL),
        Constant = "constant": row! { () -> (result: Any) {value: FlatSymbol} }
            .traits(T::PURE.union(T::CONSTANT))
            .format("attrs $value : type($result)"),
        Func = "func": row! {
                () -> ()
                {sym_name: SymbolName, function_type: TypeOf(TypeRule::Function),
                 sym_visibility: Str[?], arg_attrs: ArrayOf(DICTIONARIES)[?],
                 res_attrs: ArrayOf(DICTIONARIES)[?], no_inline: Unit[?]}
            }
            .regions(&[AnyBlocks])
            .traits(T::FUNCTION.union(T::SYMBOL).union(T::ISOLATED))
            .and(T::AFFINE_SCOPE.union(T::ALLOCATION_SCOPE)),
        Return = "return": YIELD.and(T::MEMREFS_NORMALIZABLE)
            .inside(&[Kind::Func(Func::Func)]),
    }
}
