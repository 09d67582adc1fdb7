//! Cranelift's code agrees with the interpreter.

use irsmith_interp::Program;
use irsmith_ir::{Call, Module};
use irsmith_jit::Compiled;
use irsmith_targets::{Budget, Inputs, TargetError};

use super::refinement::{compare, expectation, fuel_for_target, no_result, on_any_call};
use crate::verdict::panic_is_crash;
use crate::{
    Case, Check, Cost, Counters, Failure, FailureKind, Focus, Judgement, Oracle, OracleId,
    SkipReason, Slot, Verdict,
};

/// Cranelift's code agrees with the interpreter.
pub const JIT: OracleId = OracleId::new("jit", |_| Some(Box::new(Jit)));

struct Jit;

impl Oracle for Jit {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        _: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        let judge = |case: &Case| panic_is_crash(|| check_jit(&case.module, case.calls()));
        Ok(check.tally(cases.iter().map(judge), counters))
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        match focus {
            Focus::Everything | Focus::File(_) => {
                vec![Slot::without_passes(0.5).on(Inputs::JitPrograms)]
            }
            Focus::Pipeline(_) => Vec::new(),
        }
    }

    fn cost(&self) -> Cost {
        Cost { case: 2.0, ..Cost::IN_PROCESS }
    }
}

fn check_jit(module: &Module, calls: &[Call]) -> Verdict {
    let compiled = Compiled::new(module).map_err(|error| match error {
        irsmith_jit::Error::Unsupported { .. }
        | irsmith_jit::Error::TooDeep
        | irsmith_jit::Error::UnsupportedHost(_) => {
            SkipReason::NotCompiled.because(error.to_string())
        }
        error => Failure::varying(FailureKind::Crash, error.to_string()).into(),
    })?;
    let program = Program::new(module);
    on_any_call(calls.iter().map(|call| {
        let expected = expectation(&program, call, calls.len() == 1)?;
        match compiled.run(&call.entry, &call.arguments, fuel_for_target(&expected)) {
            Ok(output) => compare(
                call,
                &expected,
                &expected.with_observed(output.results, output.memory, output.printed),
            ),
            Err(trap) => Err(no_result(call, format!("compiled code trapped: {trap}")).into()),
        }
    }))
}
