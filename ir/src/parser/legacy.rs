use super::{Draft, Parser};
use crate::Kind;
pub(super) fn renamed(_: &str) -> Option<Kind> {
    None
}
pub(super) fn is_old_case(_: &crate::dialects::enums::EnumAttr, _: &str) -> bool {
    false
}
pub(super) fn upgrade(_: &mut Parser, _: &mut Draft) {}
