//! Properties of what the generators make, on seeded bytes.

mod coverage;
mod programs;
mod wild;
