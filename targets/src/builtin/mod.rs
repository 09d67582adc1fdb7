//! irsmith's own passes.

mod untyping;

use irsmith_ir::{Fault, Module, Op};
use irsmith_passes::{PassError, PassInfo, Pipeline, Step};

use self::untyping::{Direction, remove_types};
use crate::{
    Abort, Budget, Description, Domain, Input, Inputs, Pass, PassOption, Run, Selection, Target,
    TargetError, Trace, catching_panics,
};

/// irsmith's own IR, passes, conversion driver and JIT.
#[derive(Clone, Copy, Debug, Default)]
pub struct Builtin {
    fault: Option<Fault>,
    /// The one kind of input that is wanted, if not all are.
    only: Option<Inputs>,
}

impl Builtin {
    /// With `fault` switched on while it is tested.
    pub fn new(fault: Option<Fault>) -> Self {
        Self { fault, only: None }
    }

    pub(crate) fn selected(selection: &Selection) -> Self {
        Self { fault: selection.fault, only: selection.driver.map(|_| Inputs::Conversions) }
    }
}

impl Target for Builtin {
    fn description(&self) -> Description {
        Description::in_process(concat!("irsmith ", env!("CARGO_PKG_VERSION")))
    }

    fn prepare(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError> {
        Ok(pipeline.validate().map(|()| pipeline.clone())?)
    }

    fn run(
        &self,
        pipeline: &Pipeline,
        inputs: &[Input],
        _: Budget,
    ) -> Result<Vec<Run>, TargetError> {
        let _guard = Fault::inject(self.fault);
        let run = |input: &Input| {
            let mut trace = Trace::default();
            Run { output: run_steps(pipeline, input.module, &mut trace), trace }
        };
        Ok(inputs.iter().map(run).collect())
    }

    fn takes(&self, inputs: Inputs) -> bool {
        self.only.is_none_or(|only| only == inputs)
    }

    fn passes(&self) -> Vec<Pass> {
        let describe = |pass: &PassInfo| {
            let options = pass.options.iter().map(|option| PassOption {
                name: option.name.to_owned(),
                domain: Domain::Samples(option.values.iter().map(|&it| it.to_owned()).collect()),
            });
            let (name, description) = (pass.name.to_owned(), pass.description.to_owned());
            Pass { name, description, options: options.collect() }
        };
        irsmith_passes::passes().iter().map(describe).collect()
    }

    fn planted_fault(&self) -> Option<Fault> {
        self.fault
    }
}

/// Ends a run whose output has a lifetime error or does not verify, as `--verify-each` would.
pub fn check_output(module: &Module) -> Result<(), Abort> {
    module.audit(module.root())?;
    module.verify().map_err(|error| Abort::InvalidOutput {
        message: error.message,
        output: module.to_string(),
    })
}

fn run_steps(pipeline: &Pipeline, module: &Module, trace: &mut Trace) -> Result<Module, Abort> {
    let mut output = module.clone();
    for step in &pipeline.steps {
        trace.last_pass = Some(step.name.clone());
        catching_panics(|| match step.name.as_str() {
            // Nested in one function, it could not follow types through calls.
            _ if step.infers_types() && step.nest.is_empty() => {
                run_untyped(step, &mut output, trace)
            }
            "arith-emulate-wide-int" | "bufferize" | "normalize-memrefs" => {
                run_keeping_interface(step, &mut output, trace)
            }
            _ => run_step(step, &mut output, trace),
        })??;
    }
    Ok(output)
}

fn run_step(step: &Step, module: &mut Module, trace: &mut Trace) -> Result<(), Abort> {
    let freed_before = module.tombstones().len();
    let result = step.run(module);
    if let Some(error) = module.lifetime_error() {
        return Err(error.clone().into());
    }
    result.map_err(|error| match error {
        PassError::Diverged { .. } => Abort::Hung(error.to_string()),
        PassError::Misuse { reason, .. } => Abort::Misuse(reason),
        _ => Abort::Declined(error.to_string()),
    })?;
    let freed = &module.tombstones()[freed_before..];
    trace.freed += u64::from(!freed.is_empty());
    trace.freed_nested += u64::from(freed.iter().any(|tombstone| tombstone.through.is_some()));
    trace.verified += 1;
    check_output(module)
}

/// Takes types out of `module` and has `step` find them again, once in each direction.
fn run_untyped(step: &Step, module: &mut Module, trace: &mut Trace) -> Result<(), Abort> {
    let mut removed = 0;
    for direction in [Direction::Forwards, Direction::Backwards] {
        removed += remove_types(module, direction);
        // The module had types, so there is a solution. A pass that finds none changes nothing.
        let outcome = match module.verify_before_inference() {
            Ok(()) => step.run(module).map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        outcome.map_err(|reason| Abort::NotInferred { reason, output: module.to_string() })?;
        check_output(module)?;
    }
    trace.verified += 1;
    trace.inferred += u64::from(removed > 0);
    Ok(())
}

/// Runs `step` so that calls from outside the module, and to outside it, still fit. Built-in passes
/// keep the signature of a function that something other than a call names.
fn run_keeping_interface(step: &Step, module: &mut Module, trace: &mut Trace) -> Result<(), Abort> {
    const INTERFACE: &str = "irsmith.interface";
    let is_outward = |&op: &Op| {
        let visibility = module.attribute(op, "sym_visibility").and_then(|it| module.as_str(it));
        visibility != Some("private") || module.child_blocks(op).next().is_none()
    };
    let names =
        module.ops(module.body()).filter(is_outward).filter_map(|op| module.symbol_name(op));
    let (root, names) = (module.root(), module.array_attr(names.map(|it| module.symbol_attr(it))));
    module.set_attribute(root, INTERFACE, names);
    run_step(step, module, trace)?;
    module.remove_attribute(root, INTERFACE);
    Ok(())
}
