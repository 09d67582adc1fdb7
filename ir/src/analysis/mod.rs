//! Questions about ops that the op table answers, and analyses built on them.

mod affine_scope;
mod dominance;
mod operands;
mod placeholders;
mod shapes;
mod structured;
mod symbols;
mod vectors;

pub(crate) use affine_scope::AffineScopes;
pub use dominance::Dominance;
pub(crate) use operands::group_range;
pub use operands::{DYNAMIC, SEGMENT_SIZES};
pub use placeholders::Derivation;
pub use shapes::{Slice, StridedLayout};
pub(crate) use structured::{implied_body, operand_rank, product_maps};
pub use symbols::{SymbolUse, Symbols};
pub(crate) use vectors::Lanes;
