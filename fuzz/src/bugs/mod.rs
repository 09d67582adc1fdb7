//! Bugs, as against the failures that show them: which are the same, and where they are kept.

mod identity;
mod ledger;
mod replay;
mod store;

pub(crate) use self::identity::{
    Bucket, Key, Unreduced, is_same_elsewhere, is_same_symptom, is_told_by_its_stack,
    may_be_recurrence, may_be_same_damage,
};
pub(crate) use self::ledger::{Bug, Ledger, Standing};
pub(crate) use self::replay::{Replayed, replay};
pub(crate) use self::store::{Store, Stored, read_findings, readable_findings};
