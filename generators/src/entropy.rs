//! The bytes behind a campaign's cases.

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// `length` bytes that depend only on the seed and the case's number, on any machine.
pub fn entropy(seed: u64, case: u64, length: usize) -> Vec<u8> {
    let stream = Pcg64Mcg::seed_from_u64(seed).next_u64();
    let mut bytes = vec![0; length];
    Pcg64Mcg::seed_from_u64(stream.wrapping_add(case)).fill_bytes(&mut bytes);
    bytes
}
