//! A module made ready to run.

use irsmith_ir::{Async, Attr, Datum, Func, Ir, Kind, MemRef, Module, Op, Symbols};

use crate::arithmetic::{Operation, decode_arith, decode_index, decode_math};
use crate::machine::Machine;
use crate::value::Word;
use crate::{Outcome, Stop};

/// How much a run may do, and how it treats results that the semantics leave open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// One unit for each op executed, and one for each element that an op computes or copies.
    pub fuel: u64,
    /// How many calls may be in progress.
    pub call_depth: usize,
    /// How many elements one vector, tensor or buffer may have.
    pub elements: u64,
    /// How many elements all live buffers may have together, and again all vectors and tensors.
    /// Output, tasks and freed buffers count towards the buffers.
    pub memory: u64,
    /// Whether to pick the natural value where several are allowed, as a real machine would,
    /// and never make a [`Datum::Unspecified`]. Such a run must not judge a pass.
    pub concrete: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            fuel: 100_000,
            call_depth: 10_000,
            elements: 1 << 22,
            memory: 1 << 24,
            concrete: false,
        }
    }
}

impl Limits {
    /// These limits with another amount of [`fuel`](Self::fuel).
    #[must_use]
    pub fn with_fuel(self, fuel: u64) -> Self {
        Self { fuel, ..self }
    }

    /// These limits with [`concrete`](Self::concrete) set.
    #[must_use]
    pub fn with_concrete_values(self) -> Self {
        Self { concrete: true, ..self }
    }
}

/// What is worked out about an op ahead of time. Rare and bulky ops are read from the IR instead.
#[derive(Clone, Debug)]
#[repr(u8)] // A tag of its own is quicker to dispatch on than one folded into a field.
pub(crate) enum Code {
    Constant(Word),
    /// A constant vector or tensor.
    Elements(Attr),
    Elementwise(Operation),
    /// An elementwise op with two results.
    Pair(Box<[Operation; 2]>),
    /// An op that names this function or global.
    Symbol(Op),
    /// An affine op with this map.
    Map(Attr),
    Other,
}

impl Code {
    pub fn constant(bits: u128) -> Self {
        Self::Constant(Word(bits))
    }

    fn decode<'m>(ir: &'m Ir, op: Op, symbols: &mut Symbols<'m>) -> Option<Self> {
        let mut symbol = |name| symbols.lookup(ir, op, ir.as_symbol(ir.attribute(op, name)?)?);
        match ir.kind(op) {
            Kind::Arith(kind) => decode_arith(ir, op, kind),
            Kind::Index(kind) => decode_index(ir, op, kind),
            Kind::Math(kind) => decode_math(ir, op, kind),
            Kind::Func(Func::Call) | Kind::Async(Async::Call) => symbol("callee").map(Self::Symbol),
            Kind::Func(Func::Constant) => symbol("value").map(Self::Symbol),
            Kind::MemRef(MemRef::GetGlobal) => symbol("name").map(Self::Symbol),
            Kind::Affine(_) => ir.attribute(op, "map").map(Self::Map),
            _ => None,
        }
    }
}

/// A verified module, decoded once to be run on any number of argument vectors.
pub struct Program<'m> {
    pub(crate) module: &'m Module,
    /// By [`Op::index`].
    pub(crate) code: Vec<Code>,
}

impl<'m> Program<'m> {
    /// Decodes `module`. An op without semantics matters only to a run that reaches it.
    pub fn new(module: &'m Module) -> Self {
        let mut code = vec![Code::Other; module.op_capacity()];
        let mut symbols = Symbols::default();
        for op in module.placed_ops() {
            if let Some(decoded) = Code::decode(module, op, &mut symbols) {
                code[op.index()] = decoded;
            }
        }
        Self { module, code }
    }

    /// Calls the function named `entry`. Every run starts with fresh memory and globals.
    ///
    /// # Errors
    /// If the run does not reach the function's return.
    pub fn run(&self, entry: &str, arguments: &[Datum], limits: Limits) -> Result<Outcome, Stop> {
        self.run_printing(entry, arguments, limits).map_err(|(stop, _)| stop)
    }

    /// What each value last held in a run, by [`Value::index`](irsmith_ir::Value::index), however
    /// the run ended. It is poison for one that was never set. A reducer makes constants of these.
    #[doc(hidden)]
    pub fn last_values(&self, entry: &str, arguments: &[Datum], limits: Limits) -> Vec<Datum> {
        let mut machine = Machine::new(self, limits);
        let _ = machine.run_entry(entry, arguments);
        machine.fuel.set(limits.fuel);
        let registers = std::mem::take(&mut machine.registers);
        registers.iter().map(|val| machine.export(val, 0).unwrap_or(Datum::Poison)).collect()
    }

    /// Like [`run`](Self::run), for callers that show a failed run's output.
    ///
    /// # Errors
    /// Why the run stopped, and what it had printed by then.
    pub fn run_printing(
        &self,
        entry: &str,
        arguments: &[Datum],
        limits: Limits,
    ) -> Result<Outcome, (Stop, String)> {
        let mut machine = Machine::new(self, limits);
        machine.run_entry(entry, arguments).map_err(|stop| (stop, machine.printed))
    }
}
