//! Printing and parsing give the same IR.

use irsmith_ir::{Module, ParseOptions, PrintOptions, equivalent};
use irsmith_passes::Pipeline;
use irsmith_targets::diagnostics::normalize_message;
use irsmith_targets::{Abort, Budget, Form, Inputs, Syntax, Target, TargetError};
use itertools::{Itertools, izip};

use super::{and_then_all, check_refinement, differs_only_in_affine_ops, output_of, print_all};
use crate::change::touched_ops;
use crate::verdict::panic_is_crash;
use crate::{
    Case, Check, Cost, Counters, Failure, FailureKind, Focus, Judgement, Oracle, OracleId,
    Reproduction, SkipReason, Slot, Symptom, Verdict, diff,
};

/// Printing and parsing give the same IR: with the target's own syntax if it has one, and else ours.
pub const ROUND_TRIP: OracleId = OracleId::new("round-trip", |target| match target.syntax() {
    Some(syntax) => Some(Box::new(TheirText(syntax))),
    None => Some(Box::new(OurText(target))),
});

fn failure(message: String, signature: String) -> Failure {
    Failure::new(Symptom::Broken { kind: FailureKind::RoundTrip, signature }, message)
}

fn slots(focus: Focus, in_campaign: Vec<Slot>) -> Vec<Slot> {
    match focus {
        Focus::Everything => in_campaign,
        Focus::Pipeline(pipeline) if !pipeline.steps.is_empty() => Vec::new(),
        Focus::Pipeline(_) | Focus::File(_) => vec![Slot::without_passes(1.0)],
    }
}

struct OurText<'t>(&'t dyn Target);

impl Oracle for OurText<'_> {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        let check_one = |module: &Module| panic_is_crash(|| check_round_trip(module));
        if check.pipeline.steps.is_empty() {
            return Ok(check.tally(cases.iter().map(|case| check_one(&case.module)), counters));
        }
        let runs =
            self.0.run(&check.pipeline, &cases.iter().map(Case::input).collect_vec(), budget)?;
        Ok(check.tally(runs.into_iter().map(|run| check_one(&output_of(run)?)), counters))
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        slots(focus, vec![Slot::without_passes(0.1), Slot::without_passes(0.12).on(Inputs::Wild)])
    }

    fn reproduction(&self, _: &Failure) -> Reproduction {
        Reproduction::IrsmithWithLocations
    }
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
            // The rest of a parser's message quotes the case's own types.
            let signature = normalize_message(&what).split(' ').take(7).join(" ");
            let failure = failure(format!("the {form} form {what}"), signature);
            Err(failure.with_detail(detail).with_output(text.clone()).into())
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

struct TheirText<'t>(&'t dyn Syntax);

impl Oracle for TheirText<'_> {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        let nothing = Pipeline::default();
        let exact = print_all(self.0, &nothing, cases, Form::Generic, budget)?;
        let custom = print_all(self.0, &nothing, cases, Form::Custom, budget)?;
        let reread = and_then_all(custom.clone(), |texts| {
            Ok(self.0.print(&nothing, &texts, Form::Generic, budget)?.into_iter().map(Ok).collect())
        })?;
        let verdicts = izip!(cases, exact, custom, reread)
            .map(|(case, exact, custom, reread)| self.compare(case, &exact?, custom?, reread?));
        Ok(check.tally(verdicts, counters))
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        slots(focus, vec![Slot::without_passes(0.025)])
    }

    fn cost(&self) -> Cost {
        Cost::starting_tool(3.0)
    }

    fn reproduction(&self, failure: &Failure) -> Reproduction {
        if failure.witness().is_some() {
            Reproduction::Irsmith
        } else {
            Reproduction::TextRoundTrip
        }
    }
}

impl TheirText<'_> {
    /// Compares the `exact` generic form with what was `reread` from the `custom` one.
    fn compare(
        &self,
        case: &Case,
        exact: &str,
        custom: String,
        reread: Result<String, Abort>,
    ) -> Verdict {
        let read = |text: &str| {
            let module = self.0.read(text, case.module.context());
            module.map_err(|error| SkipReason::UnreadableOutput.because(error.message))
        };
        let exact = read(exact)?;
        let again = match reread {
            Err(Abort::Rejected(error) | Abort::Declined(error)) => {
                let message = format!("its own output does not parse: {error}");
                return Err(failure(message, normalize_message(&error)).with_output(custom).into());
            }
            reread => read(&reread?)?,
        };
        if equivalent(&exact, &again, false) {
            return Ok(());
        }
        // The parser may simplify these, but what they compute must stay.
        if differs_only_in_affine_ops(&exact, &again) {
            if case.calls().is_empty() {
                return Err(SkipReason::NoEntry
                    .because("only a call can show whether simplified affine ops are right"));
            }
            return check_refinement(&exact, &again, case.calls());
        }
        let (message, generic) =
            ("its own output parses to other IR", PrintOptions::default().generic(true));
        let failure = failure(message.to_owned(), touched_ops(&exact, &again).join(" "));
        let difference = diff(&exact.print(&generic), &again.print(&generic));
        Err(failure.with_output(custom).with_detail(difference).into())
    }
}
