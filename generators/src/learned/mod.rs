//! Programs in dialects that we do not model, from forms of their ops that the tool has accepted.
//!
//! A [`Study`] asks [`Question`]s: modules with one op each, drafted from definitions, cut out of
//! tests, or varied from earlier ones. It keeps those that the tool accepts. A [`Repertoire`] then
//! joins them by their types, so that few programs are rejected however many questions were.

mod examples;
mod form;
mod questions;
mod repertoire;
mod study;
mod weave;

pub use questions::{Answer, Lesson, Question};
pub use repertoire::Repertoire;
pub use study::Study;
