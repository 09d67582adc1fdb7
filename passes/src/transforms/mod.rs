//! The built-in passes. Each is a file that defines a `PASS`, and a row here.

mod canonicalize;
mod cse;
mod scf_to_cf;

use crate::PassInfo;

#[rustfmt::skip]
pub(crate) const PASSES: &[PassInfo] = &[
    canonicalize::PASS,
    scf_to_cf::PASS,
    cse::PASS,
];
