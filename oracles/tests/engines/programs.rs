//! The interpreter against the JIT on generated programs.

use arbitrary::Unstructured;
use irsmith_generators::{Config, entropy, program};
use irsmith_interp::{Limits, Program};
use irsmith_ir::Fault;
use irsmith_jit::Compiled;

use crate::disagreement;

/// For each call of a program that can be judged, how the engines disagree on it.
fn comparisons(case: u64) -> Vec<Option<String>> {
    let mut config = Config::default();
    config.allowed = config.allowed.in_op_table();
    let generated =
        program(&mut Unstructured::new(&entropy(1, case, config.bytes_needed())), &config);
    let module = &generated.module;
    let compiled = Compiled::new(module).unwrap_or_else(|error| panic!("{error}\n{module}"));
    let interpreted = Program::new(module);
    let judged = generated.calls.iter().filter_map(|call| {
        let expected = interpreted.run(&call.entry, &call.arguments, Limits::default()).ok()?;
        expected.doubtful.is_none().then(|| disagreement(&compiled, &call.arguments, &expected))
    });
    judged.map(|why| why.map(|why| format!("{why}\n{module}"))).collect()
}

#[test]
fn every_generated_program_compiles_and_agrees() {
    let all: Vec<_> = (0..1500).flat_map(comparisons).collect();
    assert!(all.len() > 5000, "only {} calls were judged", all.len());
    if let Some(why) = all.into_iter().flatten().next() {
        panic!("{why}");
    }
}

#[test]
fn planted_faults_show() {
    for fault in [Fault::JitShiftWithoutSign, Fault::JitUnsignedLoopBound] {
        let _guard = Fault::inject(Some(fault));
        assert!((0..10_000).flat_map(comparisons).any(|why| why.is_some()), "{}", fault.name());
    }
}
