//! The interpreter, the JIT and the folders share no arithmetic, so each checks the others.

mod eight_bits;
mod floats;
mod programs;

use irsmith_interp::{Outcome, Refinement, refines};
use irsmith_ir::{Datum, Module};
use irsmith_jit::Compiled;

fn parse(text: &str) -> Module {
    Module::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

fn tensor(elements: impl IntoIterator<Item = u128>) -> Datum {
    let elements: Vec<_> = elements.into_iter().map(Datum::Bits).collect();
    Datum::Shaped { shape: vec![elements.len() as i64], elements }
}

fn elements(datum: &Datum) -> &[Datum] {
    let Datum::Shaped { elements, .. } = datum else { panic!("{datum:?} is not shaped") };
    elements
}

/// `@f`, which applies `op` to the elements `%x0`, `%x1`, ... of its arguments. `op` defines `%r`.
fn mapped(op: &str, inputs: &[&str], output: &str) -> Module {
    let list = |item: &dyn Fn(usize, &str) -> String| {
        inputs.iter().enumerate().map(|(at, ty)| item(at, ty)).collect::<Vec<_>>().join(", ")
    };
    let parameters = list(&|at, ty| format!("%a{at}: tensor<?x{ty}>"));
    let extracts = inputs.iter().enumerate();
    let extracts: String = extracts
        .map(|(at, ty)| format!("%x{at} = tensor.extract %a{at}[%i] : tensor<?x{ty}>\n"))
        .collect();
    parse(&format!(
        "func.func @f({parameters}) -> tensor<?x{output}> {{
           %zero = arith.constant 0 : index
           %size = tensor.dim %a0, %zero : tensor<?x{}>
           %all = tensor.generate %size {{
           ^bb0(%i: index):
             {extracts}
             {op}
             tensor.yield %r : {output}
           }} : tensor<?x{output}>
           return %all : tensor<?x{output}>
         }}",
        inputs[0]
    ))
}

/// Why the compiled `@f` does not refine `expected`, if it does not.
fn disagreement(compiled: &Compiled, arguments: &[Datum], expected: &Outcome) -> Option<String> {
    let output = match compiled.run("f", arguments, expected.fuel_used) {
        Ok(output) => output,
        Err(trap) => return Some(trap.to_string()),
    };
    match refines(expected, &expected.with_observed(output.results, output.memory, output.printed))
    {
        Refinement::Holds => None,
        Refinement::Unknown => Some("incomparable".to_owned()),
        Refinement::Violated(mismatch) => Some(format!("{:.400}", mismatch.to_string())),
    }
}
