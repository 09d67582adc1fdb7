//! The built-in passes. Each is a file that defines a `PASS`, and a row here.

use crate::PassInfo;

pub(crate) const PASSES: &[PassInfo] = &[];
