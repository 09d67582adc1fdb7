//! Programs whose output under `mlir-runner` is known.

use std::path::Path;

use irsmith::interp::{Limits, Program, format_datum};
use irsmith::ir::Module;
use irsmith_targets::{Syntax, Tool};
use itertools::{EitherOrBoth, Itertools};

use super::{Error, Measure, read, samples};

const FUEL: u64 = 1 << 28;

/// Interprets the programs in `exec/` and `exec-ported/`. The first line of each is
/// `// entry: NAME`, and the file of the same name that ends in `.out` has its output.
pub(super) fn measure(root: &Path, tool: &Tool) -> Result<Measure, Error> {
    let mut outcomes = Vec::new();
    for folder in ["exec", "exec-ported"].map(|name| root.join(name)) {
        for sample in samples(&folder)? {
            let expected = read(folder.join(&sample.name).with_extension("out"))?;
            let entry = sample.text.lines().next().and_then(|it| it.strip_prefix("// entry:"));
            let module = match Module::parse(&sample.text) {
                Ok(module) => Ok(module),
                Err(_) => tool.convert(sample.text.as_bytes())?.and_then(|generic| {
                    tool.read(&generic, &Default::default()).map_err(|error| error.to_string())
                }),
            };
            let actual = module.and_then(|module| output(&module, entry.unwrap_or("main").trim()));
            outcomes.push((sample.name, actual.and_then(|actual| compare(&expected, &actual))));
        }
    }
    let outcomes = outcomes.iter().map(|(name, outcome)| (name.as_str(), outcome.clone()));
    Ok(Measure::new("programs that print what mlir-runner did", 945, outcomes))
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
