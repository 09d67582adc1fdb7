//! Bugs, as against the failures that show them: which are the same, and where they are kept.

mod identity;
mod store;

pub(crate) use self::identity::{Bucket, Key, Unreduced, is_same_symptom, significant_ops};
pub(crate) use self::store::{Store, Stored, read_findings, readable_findings};
