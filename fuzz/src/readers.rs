//! Entry points for fuzzing what reads users' files and tools' output. None may panic or hang.

use std::path::Path;
use std::sync::Arc;

use irsmith_generators::{Definitions, Study};
use irsmith_targets::Builtin;

use crate::finding::Finding;
use crate::suite::{RunLines, parts};

/// Reads `text` as a test with `RUN` lines, as a finding, and as `irsmith.toml`.
pub fn user_file(text: &str) {
    drop(parts(text));
    drop(RunLines::new(&Builtin::new(None)).pipelines(text));
    if let Some(Ok(finding)) = Finding::parse(text) {
        drop(finding.ranked(Path::new("finding.mlir")).markdown("finding.mlir"));
    }
    crate::cli::is_valid_config(text);
}

/// Reads `text` as all that a tool or `llvm-tblgen` can print, and drafts the ops that it defines.
pub fn tool_output(text: &str) {
    irsmith_targets::read_any_output(text);
    if let Ok(definitions) = Definitions::read([text]) {
        drop(Study::new(Arc::new(definitions), Arc::default(), |_| true).questions(1, 8));
    }
}
