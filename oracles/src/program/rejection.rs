//! irsmith's verifier rejects a module that was made invalid on purpose.

use irsmith_targets::{Budget, Inputs, TargetError};

use crate::verdict::panic_is_crash;
use crate::{
    Case, Check, Counters, Failure, FailureKind, Focus, Judgement, Oracle, OracleId, Slot,
};

pub(crate) const REJECTION: OracleId =
    OracleId::new("rejection", |_| Some(Box::new(Rejection))).on_invalid_ir();

struct Rejection;

impl Oracle for Rejection {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        _: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        const ACCEPTED: &str = "the verifier accepts a module that is invalid";
        let judge = |case: &Case| {
            panic_is_crash(|| match case.module.verify() {
                Ok(()) => Err(Failure::broken(FailureKind::InvalidIr, ACCEPTED).into()),
                Err(_) => Ok(()),
            })
        };
        Ok(check.tally(cases.iter().map(judge), counters))
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        match focus {
            Focus::Everything => vec![Slot::without_passes(0.04).on(Inputs::Malformed)],
            Focus::Pipeline(_) | Focus::File(_) => Vec::new(),
        }
    }
}
