//! What an oracle says about a case.

use irsmith_ir::LifetimeError;
use irsmith_passes::Step;
use irsmith_targets::diagnostics::{complaint_about_op, normalize_message};
use irsmith_targets::{Abort, Crash, catching_panics};

use crate::{Change, Complaint, Failure, FailureKind, Skip, SkipReason, Symptom};

/// `Ok` when the case was judged and nothing is wrong.
pub type Verdict<T = ()> = Result<T, NotPassed>;

/// Why a case did not pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotPassed {
    /// It could not be judged.
    #[error("skipped: {0}")]
    Skipped(Skip),
    /// It shows a bug.
    #[error(transparent)]
    Failed(Box<Failure>),
}

/// A verdict, and what the passes did to the case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// How the output differs from the input, if the oracle compares them and there is an output.
    pub change: Option<Change>,
    /// In a case that passed, the functions on which no call could be judged.
    pub unjudged: Vec<(String, Skip)>,
}

impl Judgement {
    /// The failure, if the case shows one.
    pub fn into_failure(self) -> Option<Failure> {
        self.verdict.err()?.into_failure()
    }

    /// Why the case was skipped, if it was.
    pub fn skip_reason(&self) -> Option<SkipReason> {
        self.verdict.as_ref().err()?.skip_reason()
    }
}

impl From<Verdict> for Judgement {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, change: None, unjudged: Vec::new() }
    }
}

impl NotPassed {
    /// Why the case was skipped, if it was.
    pub fn skip_reason(&self) -> Option<SkipReason> {
        match self {
            Self::Skipped(skip) => Some(skip.reason),
            Self::Failed(_) => None,
        }
    }

    /// The failure, unless the case was skipped.
    pub fn into_failure(self) -> Option<Failure> {
        match self {
            Self::Failed(failure) => Some(*failure),
            Self::Skipped(_) => None,
        }
    }

    pub(crate) fn map_failure(self, edit: impl FnOnce(Failure) -> Failure) -> Self {
        match self {
            Self::Failed(failure) => edit(*failure).into(),
            skipped => skipped,
        }
    }

    pub(crate) fn blaming(self, step: Option<&Step>) -> Self {
        self.map_failure(|failure| Failure { pass: step.map(|step| step.name.clone()), ..failure })
    }
}

/// Runs a check on irsmith's own code, of which a panic is a crash.
pub(crate) fn panic_is_crash<T>(check: impl FnOnce() -> Verdict<T>) -> Verdict<T> {
    catching_panics(check)?
}

impl From<Failure> for NotPassed {
    fn from(failure: Failure) -> Self {
        Self::Failed(Box::new(failure))
    }
}

impl From<Box<Crash>> for NotPassed {
    fn from(crash: Box<Crash>) -> Self {
        let (message, report) = (crash.message.clone(), crash.report.clone());
        Failure::new(Symptom::Crash(crash), message).with_detail(report).into()
    }
}

impl From<Abort> for NotPassed {
    fn from(abort: Abort) -> Self {
        match abort {
            Abort::Rejected(words) => SkipReason::RejectedInput.because(words),
            Abort::Declined(words) => SkipReason::Declined.because(words),
            Abort::Unreadable(words) => SkipReason::UnreadableOutput.because(words),
            Abort::NotRun => SkipReason::NotRun.into(),
            Abort::Crashed(crash) if crash.is_in_verifier() => {
                let (message, report) = (
                    format!("the verifier crashes on the output: {}", crash.message),
                    crash.report.clone(),
                );
                Failure::new(Symptom::InvalidIr(Complaint::Crashed(crash)), message)
                    .with_detail(report)
                    .into()
            }
            Abort::Crashed(crash) => crash.into(),
            Abort::Lifetime(error) => (*error).into(),
            Abort::Hung(how) => Failure::new(Symptom::Hang, how).into(),
            // A pass that builds several ops from a type that they do not take has one bug.
            Abort::VerifierFailed { message, diagnostics } => {
                let complaint = complaint_about_op(&message).map_or_else(
                    || Complaint::AboutUser(normalize_message(&message)),
                    Complaint::Specific,
                );
                Failure::new(Symptom::InvalidIr(complaint), message).with_detail(diagnostics).into()
            }
            Abort::InvalidOutput { message, output } => {
                let complaint = Complaint::Specific(normalize_message(&message));
                Failure::new(Symptom::InvalidIr(complaint), message).with_output(output).into()
            }
            Abort::Misuse(reason) => Failure::varying(FailureKind::DriverContract, reason).into(),
            Abort::NotInferred { reason, output } => {
                let failure =
                    Failure::broken(FailureKind::InvalidIr, "the erased types are not recovered");
                failure.with_detail(reason).with_output(output).into()
            }
        }
    }
}

impl From<LifetimeError> for NotPassed {
    fn from(error: LifetimeError) -> Self {
        let (kind, signature) = match &error {
            LifetimeError::DoubleFree { now, .. } => (FailureKind::DoubleFree, now.as_str()),
            LifetimeError::UseAfterFree { .. } => (FailureKind::UseAfterFree, ""),
            LifetimeError::EraseOrder { now, .. } => (FailureKind::EraseOrder, now.as_str()),
            LifetimeError::Leak { .. } => (FailureKind::Leak, ""),
            _ => (FailureKind::InvalidIr, "use list"),
        };
        let signature = signature.trim().to_owned();
        Failure::new(Symptom::Broken { kind, signature }, error.to_string()).into()
    }
}
