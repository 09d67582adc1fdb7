//! Programs whose output under `mlir-runner` is known.

use std::path::Path;

use irsmith::interp::{Limits, Program, format_datum};
use irsmith::ir::Module;
use irsmith_targets::{Budget, Form, Syntax, Tool};
use itertools::{EitherOrBoth, Itertools};

use super::{Error, Measure, Sample, read, samples};

const FUEL: u64 = 1 << 28;

/// What brought the programs to the LLVM dialect for `mlir-runner`.
const BUFFERIZATION: &str = "convert-elementwise-to-linalg,\
    one-shot-bufferize{bufferize-function-boundaries},convert-bufferization-to-memref,";
const LOWERING: &str = "async-func-to-async-runtime,async-to-async-runtime,async-runtime-ref-counting,\
    convert-async-to-llvm,convert-linalg-to-loops,func.func(test-vector-scan-lowering,lower-vector-mask),\
    convert-vector-to-scf,expand-realloc,memref-expand,expand-strided-metadata,lower-affine,arith-expand,\
    convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,\
    convert-vector-to-llvm,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,\
    convert-index-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts";

/// Interprets the programs in `exec/` and `exec-ported/`, as they are and in the LLVM dialect. The
/// first line of each is `// entry: NAME`, and the file of the same name that ends in `.out` has
/// its output.
pub(super) fn measure(root: &Path, tool: &Tool) -> Result<[Measure; 2], Error> {
    let read_generic =
        |generic: String| tool.read(&generic, &Default::default()).map_err(|it| it.to_string());
    let (mut plain, mut lowered) = (Vec::new(), Vec::new());
    for folder in ["exec", "exec-ported"].map(|name| root.join(name)) {
        for Sample { name, text, .. } in samples(&folder)? {
            let expected = read(folder.join(&name).with_extension("out"))?;
            let entry = text.lines().next().and_then(|it| it.strip_prefix("// entry:"));
            let judge = |module: Result<Module, String>| {
                (
                    name.clone(),
                    module.and_then(|it| {
                        compare(&expected, &output(&it, entry.unwrap_or("main").trim())?)
                    }),
                )
            };
            plain.push(judge(match Module::parse(&text) {
                Ok(module) => Ok(module),
                Err(_) => tool.convert(text.as_bytes())?.and_then(read_generic),
            }));
            let bufferization = if text.contains("tensor<") { BUFFERIZATION } else { "" };
            let pipeline = format!("{bufferization}{LOWERING}").parse().unwrap();
            let generic = tool
                .print(&pipeline, std::slice::from_ref(&text), Form::Generic, Budget::CONFIRM)?
                .remove(0);
            lowered.push(judge(generic.map_err(|abort| abort.to_string()).and_then(read_generic)));
        }
    }
    let measure = |title, outcomes: Vec<(String, Result<(), String>)>| {
        Measure::new(title, 945, outcomes.iter().map(|(name, it)| (name.as_str(), it.clone())))
    };
    Ok([
        measure("programs that print what mlir-runner did", plain),
        measure("programs that do so in the LLVM dialect", lowered),
    ])
}

/// What the program prints, then each of its results on a line.
fn output(module: &Module, entry: &str) -> Result<String, String> {
    module.verify().map_err(|error| error.to_string())?;
    let limits = Limits::default().with_fuel(FUEL).with_concrete_values();
    let outcome = Program::new(module).run(entry, &[], limits).map_err(|stop| stop.to_string())?;
    let results = outcome.result_types.iter().zip(&outcome.results);
    let results = results.map(|(&ty, result)| format_datum(module, ty, result) + "\n").join("");
    Ok(outcome.printed + &results)
}

fn compare(expected: &str, actual: &str) -> Result<(), String> {
    let mut pairs = expected
        .split('\n')
        .zip_longest(actual.split('\n'))
        .map(EitherOrBoth::or_default)
        .enumerate();
    match pairs.find(|(_, (expected, actual))| expected != actual) {
        Some((at, (expected, actual))) => {
            Err(format!("line {} is {actual:?}, not {expected:?}", at + 1))
        }
        None => Ok(()),
    }
}
