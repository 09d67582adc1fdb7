//! The oracles on irsmith's own IR, passes and JIT.

use irsmith_interp::Program;
use irsmith_ir::{Call, Module, ParseOptions, PrintOptions, equivalent};
use irsmith_jit::Compiled;
use irsmith_passes::{PassError, Pipeline, Step};

use crate::meaning::{
    Duties, check_meaning, compare, expectation, fuel_for_target, misbehaviour, on_any_call,
};
use crate::tool::normalize_message;
use crate::{
    Change, Counters, Failure, FailureKind, Objection, Verdict, catching_panics, diff, knowledge,
};

/// Checks that `module` has no lifetime error and verifies.
pub fn check_well_formed(module: &Module) -> Verdict {
    module.audit(module.root())?;
    module.verify().map_err(|error| {
        let failure = Failure::new(FailureKind::InvalidIr, &error.message);
        failure
            .with_signature(normalize_message(&error.message))
            .with_output(module.to_string())
            .into()
    })
}

fn run_step(step: &Step, module: &mut Module, counters: &mut Counters) -> Verdict {
    let freed_before = module.tombstones().len();
    let result = step.run(module);
    if let Some(error) = module.lifetime_error() {
        return Err(error.clone().into());
    }
    match result {
        Ok(()) => {}
        Err(error @ PassError::Diverged { .. }) => {
            return Err(Failure::new(FailureKind::Hang, error.to_string()).into());
        }
        Err(PassError::Misuse { reason, .. }) => {
            return Err(Failure::new(FailureKind::DriverContract, &reason)
                .with_signature(normalize_message(&reason))
                .into());
        }
        Err(_) => return Err(Objection::DECLINED),
    }
    let freed = &module.tombstones()[freed_before..];
    counters.add("oracle/lifetime", (!freed.is_empty()).into());
    counters.add(
        "oracle/erase-order",
        freed.iter().any(|tombstone| tombstone.through.is_some()).into(),
    );
    counters.count("oracle/verify");
    check_well_formed(module)
}

/// Runs the built-in passes, checking the module after each.
pub(crate) fn transform(
    pipeline: &Pipeline,
    module: &Module,
    counters: &mut Counters,
) -> Verdict<Module> {
    let mut output = module.clone();
    for step in &pipeline.steps {
        catching_panics(|| run_step(step, &mut output, counters))
            .map_err(|objection| objection.blaming(Some(step)))?;
    }
    Ok(output)
}

/// Judges the well-formed `output` that `pipeline` made of `source`.
pub(crate) fn judge_output(
    pipeline: &Pipeline,
    source: &Module,
    output: &Module,
    calls: &[Call],
    counters: &mut Counters,
) -> Verdict<Change> {
    let duties = Duties {
        frees_buffers: pipeline.steps.last().is_some_and(|step| knowledge::about(&step.name).frees),
    };
    // A pass nested in an op that the module lacks has not run at all.
    let has = |name: &String| {
        name == "any" || source.walk(source.root()).any(|op| source.op_name(op) == name)
    };
    if equivalent(source, output, false) {
        if !pipeline.steps.is_empty()
            && !pipeline.steps.iter().any(|step| step.nest.iter().all(has))
        {
            return Err(Objection::Skipped("no-anchor-op"));
        }
        return Ok(Change::default());
    }
    if !calls.is_empty() && pipeline.steps.iter().all(knowledge::keeps_meaning) {
        if !pipeline.steps.iter().all(|step| knowledge::admits(step, source)) {
            return Err(Objection::Skipped("precondition"));
        }
        check_meaning(source, output, calls, duties)
            .map_err(|objection| objection.blaming(pipeline.steps.last()))?;
        counters.count("oracle/refinement");
    }
    Ok(Change::between(source, output))
}

/// Checks that `module` comes back the same from its custom and its generic form.
pub fn check_round_trip(module: &Module) -> Verdict {
    // Only without locations does the custom form leave out terminators and bodies.
    for (form, generic, locations) in
        [("custom", false, false), ("custom", false, true), ("generic", true, true)]
    {
        let options = PrintOptions::default().generic(generic).locations(locations);
        let text = module.print(&options);
        let fail = |what: String, detail: String| {
            let failure = Failure::new(FailureKind::RoundTrip, format!("the {form} form {what}"));
            Err(failure
                // The rest of a parser's message quotes the case's own types.
                .with_signature(
                    normalize_message(&what).split(' ').take(7).collect::<Vec<_>>().join(" "),
                )
                .with_detail(detail)
                .with_output(text.clone())
                .into())
        };
        let parse_options =
            ParseOptions::default().deny_unused_aliases(true).context(module.context().clone());
        let again = match Module::parse_with(&text, &parse_options) {
            Ok(again) => again,
            Err(error) => {
                return fail(format!("does not parse: {}", error.message), error.render(&text));
            }
        };
        if !equivalent(module, &again, locations) {
            let exactly = options.generic(true);
            return fail(
                "parses to other IR".to_owned(),
                diff(&module.print(&exactly), &again.print(&exactly)),
            );
        }
    }
    Ok(())
}

/// Checks that a module which is invalid by construction is rejected.
pub(crate) fn check_rejection(module: &Module) -> Verdict {
    match module.verify() {
        Ok(()) => Err(Failure::new(
            FailureKind::InvalidIr,
            "the verifier accepts a module that is invalid",
        )
        .into()),
        Err(_) => Ok(()),
    }
}

/// Checks that Cranelift's code for `module` does what the interpreter does on `calls`.
pub(crate) fn check_jit(module: &Module, calls: &[Call]) -> Verdict {
    let compiled = Compiled::new(module).map_err(|error| match error {
        irsmith_jit::Error::Unsupported { .. } | irsmith_jit::Error::UnsupportedHost(_) => {
            Objection::Skipped("not-compiled")
        }
        error => Failure::new(FailureKind::Crash, error.to_string())
            .with_signature(normalize_message(&error.to_string()))
            .into(),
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
            Err(trap) => Err(misbehaviour(call, format!("compiled code trapped: {trap}")).into()),
        }
    }))
}
