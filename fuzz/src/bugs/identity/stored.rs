//! What a finding that was stored earlier has to do with a failure of today.

use irsmith_oracles::{Complaint, Divergence, Failure, FailureKind, Symptom};

use super::symptoms::is_aftermath;
use super::{Key, family};
use crate::finding::Header;
use crate::triage::CANONICALIZE;

impl Key {
    /// Whether the case of a stored finding, which now gives `failure`, fails as it did then.
    pub fn still_holds(header: &Header, failure: &Failure) -> bool {
        let has_pattern = header.pattern.is_none()
            || failure.pattern.is_none()
            || header.pattern == failure.pattern;
        let had_verifier =
            header.signature.contains("verify") || header.signature == Complaint::ABOUT_USER;
        // A crash in the tool's teardown comes of damaged memory, which may show in any way.
        let was_in_teardown = header.signature.contains("mlir::MLIRContext::~");
        let was_vague = header.signature.is_empty() || header.signature.contains("::~");
        has_pattern
            && match (header.kind, &failure.symptom) {
                // What is left of freed IR decides whether the verifier crashes on it or rejects it.
                (FailureKind::InvalidIr, _) if is_aftermath(failure) => true,
                (FailureKind::Crash, _) if was_in_teardown => family(failure.kind()) == header.kind,
                (FailureKind::Crash, _) if was_vague && is_aftermath(failure) => true,
                (FailureKind::Crash, Symptom::InvalidIr(Complaint::Crashed(crash))) => {
                    had_verifier || crash.agrees_with(&header.signature)
                }
                (FailureKind::Crash, Symptom::InvalidIr(_)) => had_verifier,
                (kind, symptom) if kind != symptom.kind() => false,
                (_, Symptom::Crash(crash)) => crash.agrees_with(&header.signature),
                // Whether it shows as a value, poison or a trap depends on the engine that ran it.
                (_, symptom @ Symptom::WrongCode(Divergence::Value, witness))
                    if header.signature == symptom.signature() =>
                {
                    header.actual.as_ref().is_none_or(|actual| *actual == witness.actual)
                        || header.entry.is_none()
                }
                (_, Symptom::WrongCode(..)) => true,
                (_, symptom) => header.signature == symptom.signature(),
            }
    }

    /// Whether it is worth running a stored finding with this key to see if it is the bug of a
    /// failure of this kind in this pass.
    pub fn is_related(&self, kind: FailureKind, pass: Option<&str>) -> bool {
        let is_anywhere =
            (self.kind, kind) == (FailureKind::Crash, FailureKind::Crash) || self.pattern.is_some();
        let may_be_invalid = kind == FailureKind::PatternContract && self.pattern.is_some();
        ([family(self.kind), self.family()].contains(&family(kind))
            || may_be_invalid && self.family() == FailureKind::Crash)
            && (is_anywhere || [pass, None, Some(CANONICALIZE)].contains(&self.pass.as_deref()))
    }
}
