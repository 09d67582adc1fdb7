//! Patterns that most conversions need.

mod asynchronous;
mod scf_to_cf;
mod structural;

pub use asynchronous::{async_value_rule, structural_async};
pub(crate) use scf_to_cf::forall_to_for;
pub use scf_to_cf::scf_to_cf;
#[doc(hidden)]
pub use structural::{FUNCTION_OPS, SCF_OPS};
pub use structural::{functions, structural, structural_scf};
