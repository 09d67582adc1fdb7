//! The oracles on irsmith's own IR, passes and JIT.

use irsmith_interp::Program;
use irsmith_ir::{Call, Module, Op, ParseOptions, PrintOptions, equivalent};
use irsmith_jit::Compiled;
use irsmith_passes::{PassError, Pipeline, Step};

use crate::erasure::{Direction, erase_types};
use crate::meaning::{
    Duties, check_meaning, compare, expectation, fuel_for_target, misbehaviour, on_any_call,
};
use crate::tool::normalize_message;
use crate::{
    Case, Change, Counters, Failure, FailureKind, Objection, Verdict, catching_panics, diff,
    knowledge,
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

/// Takes types out of `module` and has `step` find them again, once in each direction. Says
/// whether there were any to take.
fn run_on_erased(step: &Step, module: &mut Module, counters: &mut Counters) -> Verdict<bool> {
    let mut erased = 0;
    for direction in [Direction::Forwards, Direction::Backwards] {
        erased += erase_types(module, direction);
        // The module had types, so there is a solution. A pass that finds none changes nothing.
        let outcome = match module.verify_before_inference() {
            Ok(()) => step.run(module).map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        outcome.map_err(|why| {
            Failure::new(FailureKind::InvalidIr, "the erased types are not recovered")
                .with_detail(why)
                .with_output(module.to_string())
        })?;
        check_well_formed(module)?;
    }
    counters.count("oracle/verify");
    counters.add("oracle/inference", (erased > 0).into());
    Ok(erased > 0)
}

/// Runs `step` so that calls from outside the module, and to outside it, still fit. Built-in passes
/// keep the signature of a function that something other than a call names.
fn run_keeping_interface(step: &Step, module: &mut Module, counters: &mut Counters) -> Verdict {
    const INTERFACE: &str = "irsmith.interface";
    let is_outward = |&op: &Op| {
        let visibility = module.attribute(op, "sym_visibility").and_then(|it| module.as_str(it));
        visibility != Some("private") || module.child_blocks(op).next().is_none()
    };
    let names =
        module.ops(module.body()).filter(is_outward).filter_map(|op| module.symbol_name(op));
    let (root, names) = (module.root(), module.array_attr(names.map(|it| module.symbol_attr(it))));
    module.set_attribute(root, INTERFACE, names);
    run_step(step, module, counters)?;
    module.remove_attribute(root, INTERFACE);
    Ok(())
}

/// The output of the built-in passes, checked after each, and whether any had types to infer.
fn run_steps(
    pipeline: &Pipeline,
    module: &Module,
    counters: &mut Counters,
) -> Verdict<(Module, bool)> {
    let (mut output, mut has_inferred) = (module.clone(), false);
    for step in &pipeline.steps {
        catching_panics(|| match step.name.as_str() {
            // Nested in one function, it could not follow types through calls.
            _ if step.infers_types() && step.nest.is_empty() => {
                run_on_erased(step, &mut output, counters).map(|any| has_inferred |= any)
            }
            "arith-emulate-wide-int" | "bufferize" | "normalize-memrefs" => {
                run_keeping_interface(step, &mut output, counters)
            }
            _ => run_step(step, &mut output, counters),
        })
        .map_err(|objection| objection.blaming(Some(step)))?;
    }
    Ok((output, has_inferred))
}

/// Runs the built-in passes, checking the module after each.
pub(crate) fn transform(
    pipeline: &Pipeline,
    module: &Module,
    counters: &mut Counters,
) -> Verdict<Module> {
    run_steps(pipeline, module, counters).map(|(output, _)| output)
}

/// Runs the built-in passes on `case`, and judges their output.
pub(crate) fn judge_passes(
    pipeline: &Pipeline,
    case: &Case,
    counters: &mut Counters,
) -> Verdict<Change> {
    let (output, has_inferred) = run_steps(pipeline, &case.module, counters)?;
    let change =
        catching_panics(|| judge_output(pipeline, &case.module, &output, &case.calls, counters))?;
    // The input of `infer-types` was the erased module, which its output differs from.
    Ok(Change { is_changed: change.is_changed || has_inferred, ..change })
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
        irsmith_jit::Error::Unsupported { .. }
        | irsmith_jit::Error::TooDeep
        | irsmith_jit::Error::UnsupportedHost(_) => Objection::Skipped("not-compiled"),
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
