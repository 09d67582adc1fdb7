//! The ways in which MLIR's conversion driver is seen to go wrong.

use std::borrow::Cow;

use irsmith_targets::diagnostics::normalize_message;
use itertools::Itertools;

use super::faults::{KnownFault, OUT_OF_STEP};
use crate::{Failure, FailureKind, NotPassed, Symptom};

/// One observation that the driver is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Sign {
    #[error("the driver does not finish")]
    Hangs,
    #[error("null dereference in {0}")]
    NullDereference(Cow<'static, str>),
    #[error("signal {0} in {1}")]
    Signal(i32, String),
    #[error("{0}")]
    FatalError(String),
    #[error("the result does not verify: {0}")]
    Invalid(Cow<'static, str>),
    #[error("freed memory is written to")]
    WrittenAfterFree,
    #[error("the result has cyclic casts, which feed each other")]
    CyclicCasts,
    #[error("a pattern that was rolled back leaves a trace: {0}")]
    Trace(Leftover),
    #[error("the set of unlegalized ops holds an op that was freed")]
    FreedOpReported,
    #[error("an analysis notifies the listener of changes")]
    AnalysisNotifies,
    #[error("an analysis fails for want of a materialization")]
    AnalysisFails,
    #[error("only one driver needs a cast that cannot be materialized")]
    OtherCasts,
    #[error("a pattern is tried out of turn")]
    OutOfTurn,
    #[error("patterns are tried on other ops")]
    OtherOps,
    #[error("a pattern is given operands of other types")]
    OtherOperands,
    #[error("other ops are reported as legalized or not")]
    OtherReport,
    #[error("the result is not what the patterns' calls come to")]
    OtherResult,
    #[error("a conversion gets past an op that cannot be legalized")]
    GetsPast,
    /// A promise that no known fault breaks.
    #[error("{1}")]
    Other(FailureKind, &'static str),
}

/// What a pattern that was rolled back leaves behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Leftover {
    #[error("a duplicate cast")]
    DuplicateCast,
    #[error("other casts")]
    OtherCasts,
    #[error("another result")]
    AnotherResult,
}

impl Sign {
    /// Whether this is a case of `usual`, which may hold only a part of MLIR's own words.
    pub fn is_like(&self, usual: &Self) -> bool {
        match (self, usual) {
            (Self::Invalid(words), Self::Invalid(part))
            | (Self::NullDereference(words), Self::NullDereference(part)) => {
                words.contains(&**part)
            }
            _ => self == usual,
        }
    }

    pub fn with_detail(self, detail: impl Into<String>) -> NotPassed {
        let message = self.to_string();
        let symptom = DriverSymptom { sign: self, risked: None, is_mode_switched: false };
        Failure::new(Symptom::Driver(symptom), message).with_detail(detail).into()
    }
}

impl From<Sign> for NotPassed {
    fn from(sign: Sign) -> Self {
        sign.with_detail("")
    }
}

/// How MLIR's conversion driver went wrong, and what experiment has shown of the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DriverSymptom {
    pub(super) sign: Sign,
    /// The known fault whose detour cures it.
    pub(super) risked: Option<&'static KnownFault>,
    /// Whether it takes the other rollback mode than the case's own.
    pub(super) is_mode_switched: bool,
}

impl DriverSymptom {
    pub(crate) fn kind(&self) -> FailureKind {
        match self.sign {
            Sign::Hangs => FailureKind::Hang,
            Sign::NullDereference(_) | Sign::Signal(..) | Sign::FatalError(_) => FailureKind::Crash,
            Sign::Invalid(_) | Sign::CyclicCasts => FailureKind::InvalidIr,
            Sign::WrittenAfterFree | Sign::FreedOpReported => FailureKind::UseAfterFree,
            Sign::Trace(_) => FailureKind::Rollback,
            Sign::Other(kind, _) => kind,
            _ => FailureKind::DriverContract,
        }
    }

    /// The known fault that this is. With a sign that the fault is not known for, it may be a new
    /// one that needs the same calls.
    pub(super) fn known_fault(&self) -> Option<&'static KnownFault> {
        self.risked.filter(|fault| fault.signs.iter().any(|usual| self.sign.is_like(usual)))
    }

    pub(crate) fn signature(&self) -> String {
        let sign = match &self.sign {
            Sign::FatalError(words) => without_names(words),
            Sign::Invalid(words) => without_names(words),
            sign => sign.to_string(),
        };
        match (self.known_fault(), self.risked) {
            (Some(fault), _) if OUT_OF_STEP.contains(&self.sign) => {
                format!("{}: out of step", fault.name)
            }
            (Some(fault), _) => format!("{}: {sign}", fault.name),
            (None, Some(fault)) => format!("{sign} (near {})", fault.name),
            (None, None) => sign,
        }
    }
}

/// A diagnostic without the op that it happens to name.
fn without_names(message: &str) -> String {
    let unquoted = message.split('\'').step_by(2).join("");
    normalize_message(unquoted.split(':').next().unwrap_or_default()).trim().to_owned()
}
