//! The interpreter and `mlir-runner` agree on programs in the LLVM dialect.

use arbitrary::Unstructured;
use irsmith_generators::{Config, Features, entropy, program};
use irsmith_interp::{Limits, Outcome, Program, Refinement, refines};
use irsmith_ir::{Call, Datum, Module};
use irsmith_targets::harness::with_printing_main;
use irsmith_targets::{Budget, Execution, Form, Runner, Syntax, Tool, lowering_for};
use itertools::Itertools;

const BATCH: usize = 50;

fn defined_outcome(module: &Module, entry: &str, arguments: &[Datum]) -> Option<Outcome> {
    let limits = Limits::default().with_fuel(2_000_000);
    Program::new(module).run(entry, arguments, limits).ok().filter(|it| it.doubtful.is_none())
}

/// A program that prints the results of one defined call. Every third starts in the LLVM dialect.
fn printing_program(case: u64) -> Option<Module> {
    let mut config = Config::default();
    (config.calls, config.allowed) = match case % 3 {
        0 => (4, Features::of_dialects(&["llvm"])),
        // The interpreter has no coroutines of LLVM's.
        _ => (4, Features::all().filter(|it| !["async", "RT"].contains(&it.dialect()))),
    };
    let made = program(&mut Unstructured::new(&entropy(3, case, config.bytes_needed())), &config);
    let call = made
        .calls
        .iter()
        .find(|it| defined_outcome(&made.module, &it.entry, &it.arguments).is_some())?;
    with_printing_main(&made.module, Runner::ENTRY, std::slice::from_ref(call))
}

#[test]
#[ignore = "needs mlir-opt-22 and mlir-runner-22"]
fn the_interpreter_and_the_runner_print_the_same_for_lowered_programs() {
    let tool = Tool::new("mlir-opt-22").unwrap();
    let runner = Runner::find(Some(&tool)).unwrap();
    let (cases, mut compared, mut differences) = (crate::cases_or(100), 0, 0);
    for batch in &(0..cases).chunks(BATCH) {
        let (numbers, modules): (Vec<_>, Vec<_>) =
            batch.filter_map(|case| Some((case, printing_program(case)?))).unzip();
        let texts = modules.iter().map(|module| tool.write(module)).collect_vec();
        let lowered =
            tool.print(&lowering_for(&modules), &texts, Form::Generic, Budget::CONFIRM).unwrap();
        let interpreted = numbers.iter().zip(lowered).filter_map(|(case, text)| {
            let module = tool.read(&text.ok()?, &Default::default()).ok()?;
            Some(((case, defined_outcome(&module, Runner::ENTRY, &[])?), module))
        });
        let (expected, modules): (Vec<_>, Vec<_>) = interpreted.unzip();
        for (((case, expected), module), execution) in
            expected.iter().zip(&modules).zip(runner.run(&modules, false).unwrap())
        {
            let printed = match execution {
                Execution::Printed(printed) | Execution::Died(printed) => printed,
                Execution::NotLowered(_) | Execution::NotCompiled(_) => continue,
            };
            compared += 1;
            if let Refinement::Violated(mismatch) =
                refines(expected, &expected.with_observed(Vec::new(), Vec::new(), printed))
            {
                differences += 1;
                println!("case {case} differs: {:?}\n{module}", mismatch.to_string());
            }
        }
        println!("up to case {:?}: {compared} compared, {differences} differ", numbers.last());
    }
    assert!(differences == 0 && compared * 10 >= cases * 6, "{differences} of {compared} differ");
}

#[test]
#[ignore = "needs mlir-opt-22 and mlir-runner-22"]
fn the_runner_keeps_subnormals() {
    let text = "func.func @f(%x: bf16) -> bf16 {
        %twice = arith.addf %x, %x : bf16
        return %twice : bf16
    }";
    let call = Call::new("f", vec![Datum::Bits(1)]);
    let executed = Runner::find(None).unwrap().execute(&Module::parse(text).unwrap(), &call);
    assert_eq!(executed.unwrap().1, [Datum::Bits(2)]);
}
