//! The `builtin` dialect.

use super::prelude::*;

dialect! {
    Builtin = "builtin" {
        Module = "module": row! { () -> () {sym_name: SymbolName[?], sym_visibility: Str[?]} }
            .regions(&[OneBlock])
            .traits(T::ISOLATED.union(T::SYMBOL_TABLE).union(T::SYMBOL).union(T::AFFINE_SCOPE))
            .and(T::GRAPH_REGIONS.union(T::NO_TERMINATOR).union(T::SINGLE_BLOCK))
            .and(T::NO_REGION_ARGUMENTS)
            .custom(&syntax::func::MODULE).verify(verify::func::module),
        UnrealizedConversionCast = "unrealized_conversion_cast": row! { (inputs: Any[*]) -> (outputs: Any[*]) }
            .traits(T::PURE)
            .format("{ $inputs^ : type($inputs) } to type($outputs) attrs")
            .verify(verify::func::unrealized_cast),
    }
}
