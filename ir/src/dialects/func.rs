//! The `func` dialect.

use super::prelude::*;
use super::{AttrRule, TypeRule};

pub(super) const DICTIONARIES: &AttrRule = &AttrRule::Dictionary;
pub(super) const CALL_FORMAT: &str = "$callee ( $operands ) attrs : signature";

dialect! {
    Func = "func" {
        Call = "call": row! {
                (operands: Any[*]) -> (results: Any[*])
                {callee: FlatSymbol, arg_attrs: ArrayOf(DICTIONARIES)[?],
                 res_attrs: ArrayOf(DICTIONARIES)[?], no_inline: Unit[?]}
            }
            .traits(T::CALL)
            .format(CALL_FORMAT).verify_in_place(verify::func::call),
        CallIndirect = "call_indirect": row! {
                (callee: Function, operands: Any[*]) -> (results: Any[*])
                {arg_attrs: ArrayOf(DICTIONARIES)[?], res_attrs: ArrayOf(DICTIONARIES)[?]}
            }
            .traits(T::CALL)
            .custom(&syntax::func::CALL_INDIRECT).verify(verify::func::call_indirect),
        Constant = "constant": row! { () -> (result: Any) {value: FlatSymbol} }
            .traits(T::PURE.union(T::CONSTANT))
            .format("attrs $value : type($result)").verify_in_place(verify::func::constant),
        Func = "func": row! {
                () -> ()
                {sym_name: SymbolName, function_type: TypeOf(TypeRule::Function),
                 sym_visibility: Str[?], arg_attrs: ArrayOf(DICTIONARIES)[?],
                 res_attrs: ArrayOf(DICTIONARIES)[?], no_inline: Unit[?]}
            }
            .regions(&[AnyBlocks])
            .traits(T::FUNCTION.union(T::SYMBOL).union(T::ISOLATED))
            .and(T::AFFINE_SCOPE.union(T::ALLOCATION_SCOPE))
            .custom(&syntax::func::FUNCTION).verify(verify::func::function),
        Return = "return": YIELD
            .inside(&[Kind::Func(Func::Func)]).verify(verify::func::function_return),
    }
}
