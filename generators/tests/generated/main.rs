//! Properties of what the generators make, on seeded bytes.

mod programs;
mod wild;
