//! What programs mean, case by case.

mod concurrency;
mod control;
mod memory;
mod numbers;
mod refinement;

use irsmith_interp::{Limits, Outcome, Program, Stop, format_datum};
use irsmith_ir::Module;

/// A module whose `@main` runs `body` and returns `%r`. The indices `%c0` to `%c4` are at hand.
fn module(result: &str, body: &str) -> Module {
    let constants: String =
        (0..5).map(|n| format!("%c{n} = arith.constant {n} : index ")).collect();
    let text =
        format!("func.func @main() -> {result} {{ {constants}\n{body}\nreturn %r : {result} }}");
    let module = Module::parse(&text).unwrap_or_else(|error| panic!("{error}"));
    module.verify().unwrap_or_else(|error| panic!("{error}"));
    module
}

fn run(result: &str, body: &str) -> Result<Outcome, Stop> {
    Program::new(&module(result, body)).run("main", &[], Limits::default())
}

/// The result as text, marked `?` if it is doubtful, or else why there is none.
fn eval(result: &str, body: &str) -> String {
    let module = module(result, body);
    match Program::new(&module).run("main", &[], Limits::default()) {
        Ok(outcome) => {
            let mark = if outcome.doubtful.is_some() { "?" } else { "" };
            format_datum(&module, outcome.result_types[0], &outcome.results[0]) + mark
        }
        Err(Stop::Undefined { reason, .. }) => format!("{reason:?}"),
        Err(Stop::Aborted { .. }) => "aborted".to_owned(),
        Err(Stop::OutOfFuel) => "out-of-fuel".to_owned(),
        Err(Stop::LimitExceeded { .. }) => "limit-exceeded".to_owned(),
        Err(Stop::Unsupported { .. }) => "unsupported-op".to_owned(),
        Err(Stop::Indeterminate { .. }) => "indeterminate".to_owned(),
        Err(Stop::NoEntry(_)) => "no-entry".to_owned(),
        Err(Stop::BadArguments(_)) => "bad-arguments".to_owned(),
        Err(stop) => stop.to_string(),
    }
}
