//! The built-in passes. Each is a file that defines a `PASS`, and a row here.

mod async_to_runtime;
mod buffer_deallocation;
mod buffer_hoisting;
mod bufferize;
mod canonicalize;
mod cse;
mod emulate_wide_int;
mod hoist_await_future;
mod infer_types;
mod inline;
mod licm;
mod lower_affine;
mod normalize_memrefs;
mod retype;
mod scf_to_cf;
mod symbol_dce;

use crate::PassInfo;

#[rustfmt::skip]
pub(crate) const PASSES: &[PassInfo] = &[
    emulate_wide_int::PASS,
    async_to_runtime::PASS,
    buffer_deallocation::PASS,
    buffer_hoisting::PASS,
    bufferize::PASS,
    canonicalize::PASS,
    scf_to_cf::PASS,
    cse::PASS,
    hoist_await_future::PASS,
    infer_types::PASS,
    inline::PASS,
    licm::PASS,
    lower_affine::PASS,
    normalize_memrefs::PASS,
    symbol_dce::PASS,
];
