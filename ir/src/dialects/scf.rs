//! The `scf` dialect.

use super::AttrRule;
use super::prelude::*;
use crate::Type;

const LOOP: T = T::LOOP.union(T::RECURSIVE_EFFECTS).union(T::ALLOCATION_SCOPE);
const TERMINATOR: T = T::PURE.union(T::TERMINATOR);

dialect! {
    Scf = "scf" {
        Condition = "condition": row! { (condition: I1, arguments: Any[*]) -> () }
            .traits(TERMINATOR).inside(&[Kind::Scf(Scf::While)])
            .format("( $condition ) attrs { $arguments^ : type($arguments) }"),
        ExecuteRegion = "execute_region": row! { () -> (results: Any[*]) {no_inline: Unit[?]} }
            .regions(&[AnyBlocks]).traits(T::RECURSIVE_EFFECTS.union(T::NO_REGION_ARGUMENTS))
            .custom(&syntax::control::EXECUTE_REGION).verify(verify::control::execute_region),
        For = "for": row! {
                (lower: SignlessOrIndex, upper: Any = Same(lower), step: Any = Same(lower), inits: Any[*])
                -> (results: Any[*]) {unsignedCmp: Unit[?]}
            }
            .regions(&[OneBlock]).traits(LOOP).ends_in(Kind::Scf(Scf::Yield))
            .custom(&syntax::control::FOR).verify(verify::control::for_loop),
        Forall = "forall": row! {
                (lower: Index[*], upper: Index[*], step: Index[*], outputs: Tensor[*])
                -> (results: Any[*])
                {staticLowerBound: DenseArray(Type::I64), staticUpperBound: DenseArray(Type::I64),
                 staticStep: DenseArray(Type::I64), mapping: ArrayOf(&AttrRule::Any)[?]}
            }
            .segments().regions(&[OneBlock]).traits(LOOP).ends_in(Kind::Scf(Scf::InParallel))
            .custom(&syntax::control::FORALL).verify(verify::control::forall),
        InParallel = "forall.in_parallel": row! { () -> () }
            .regions(&[OneBlock]).inside(&[Kind::Scf(Scf::Forall)])
            .traits(T::TERMINATOR.union(T::RECURSIVE_EFFECTS).union(T::NO_REGION_ARGUMENTS))
            .and(T::NO_TERMINATOR.union(T::SINGLE_BLOCK).union(T::GRAPH_REGIONS))
            .format("region attrs").verify(verify::control::in_parallel),
        If = "if": row! { (condition: I1) -> (results: Any[*]) }
            .regions(&[OneBlock, AtMostOneBlock])
            .traits(T::RECURSIVE_EFFECTS.union(T::NO_REGION_ARGUMENTS))
            .ends_in(Kind::Scf(Scf::Yield))
            .custom(&syntax::control::IF).verify(verify::control::yields_results),
        IndexSwitch = "index_switch": row! { (flag: Index) -> (results: Any[*]) {cases: DenseArray(Type::I64)} }
            .regions(&[OneBlock, OneBlockEach])
            .traits(T::RECURSIVE_EFFECTS.union(T::NO_REGION_ARGUMENTS))
            .ends_in(Kind::Scf(Scf::Yield))
            .custom(&syntax::control::INDEX_SWITCH).verify(verify::control::index_switch),
        Parallel = "parallel": row! {
                (lower: Index[*], upper: Index[*], step: Index[*], inits: Any[*]) -> (results: Any[*])
            }
            .segments().regions(&[OneBlock]).traits(LOOP).ends_in(Kind::Scf(Scf::Reduce))
            .custom(&syntax::control::PARALLEL).verify(verify::control::parallel),
        Reduce = "reduce": row! { (operands: Any[*]) -> () }
            .regions(&[OneBlockEach]).inside(&[Kind::Scf(Scf::Parallel)])
            .traits(T::TERMINATOR.union(T::RECURSIVE_EFFECTS))
            .format("{ ( $operands^ : type($operands) ) } region attrs")
            .verify(verify::control::reduce),
        ReduceReturn = "reduce.return": row! { (value: Any) -> () }
            .traits(TERMINATOR).inside(&[Kind::Scf(Scf::Reduce)])
            .format("$value attrs : type($value)"),
        While = "while": row! { (inits: Any[*]) -> (results: Any[*]) }
            .regions(&[OneBlock, OneBlock])
            .traits(T::LOOP.union(T::RECURSIVE_EFFECTS).union(T::SINGLE_BLOCK))
            .custom(&syntax::control::WHILE).verify(verify::control::while_loop),
        Yield = "yield": YIELD.inside(&[
                Kind::Scf(Scf::ExecuteRegion), Kind::Scf(Scf::For), Kind::Scf(Scf::If),
                Kind::Scf(Scf::IndexSwitch), Kind::Scf(Scf::While),
            ]),
    }
}
