//! A module made ready to run.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use irsmith_ir::{
    Affine, Async, Attr, Datum, Func, Ir, Kind, Math, MemRef, Module, Op, Symbols, Type,
};
use rustc_hash::FxHashMap;

use crate::arithmetic::{FastMath, Operation, decode_arith, decode_index, decode_math};
use crate::dialects::{ComplexOp, LinalgOp, ScalableOp, mark_accumulation, mark_reductions};
use crate::flags::FlagCensus;
use crate::llvm::{LlvmOp, decode_libm, is_llvm};
use crate::machine::Machine;
use crate::memory::Layout;
use crate::value::Word;
use crate::{Outcome, Stop, outside};

/// Where buffers lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// Each starts at an address that is aligned enough for any promise.
    Ample,
    /// Each is aligned as its allocation guarantees and no better. An argument is aligned as its
    /// elements are.
    Least,
}

/// How the elements of an argument lie, as far as its type leaves that open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strides {
    /// From the start of its buffer, with no gaps.
    Packed,
    /// After a gap, and with gaps between them.
    Spread,
}

/// What bad operands do to an op that MLIR declares safe to run anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speculation {
    /// They are undefined behaviour, as the op's documentation has it.
    Undefined,
    /// They make its results poison.
    Poison,
}

/// What a pass is documented to take for granted, beyond what holds for every program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumption {
    /// The bounds of masks and the indices of transfers fit 32 bits. Other runs are doubtful.
    SmallMasks,
    /// `math.fma` may round its product.
    UnfusedFma,
    /// A sum or a product of floats that an `affine.for` carries may be reordered.
    ReorderedLoops,
}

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
    /// What the size of a scalable dimension is multiplied by.
    pub vscale: u32,
    /// Where buffers lie.
    pub alignment: Alignment,
    /// What bad operands do to a speculatable op.
    pub speculation: Speculation,
    /// What the dynamic offsets and strides of arguments are.
    pub strides: Strides,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            fuel: 100_000,
            call_depth: 10_000,
            elements: 1 << 22,
            memory: 1 << 24,
            concrete: false,
            vscale: 1,
            alignment: Alignment::Ample,
            speculation: Speculation::Undefined,
            strides: Strides::Packed,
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
    Llvm(LlvmOp),
    Complex(ComplexOp),
    Linalg(LinalgOp),
    Scalable(ScalableOp),
    /// Any other op of the table.
    Other,
    Unsupported,
}

impl Code {
    pub fn constant(bits: u128) -> Self {
        Self::Constant(Word(bits))
    }

    /// Gives an elementwise op more freedom than its flags do.
    pub fn allow(&mut self, freedom: FastMath) {
        if let Self::Elementwise(operation) = self {
            operation.flags.fast_math |= freedom;
        }
    }

    fn decode<'m>(ir: &'m Ir, op: Op, symbols: &mut Symbols<'m>) -> Option<Self> {
        if let Kind::Unknown(_) = ir.kind(op) {
            return outside::decode(ir, op, symbols).or(Some(Self::Unsupported));
        }
        if !outside::is_understood(ir, op) {
            return Some(Self::Unsupported);
        }
        let mut symbol = |name| symbols.lookup(ir, op, ir.as_symbol(ir.attribute(op, name)?)?);
        match ir.kind(op) {
            Kind::Arith(kind) => decode_arith(ir, op, kind),
            Kind::Index(kind) => decode_index(ir, op, kind),
            Kind::Math(kind) => decode_math(ir, op, kind),
            Kind::Func(Func::Call) | Kind::Async(Async::Call) => symbol("callee")
                .map(|callee| decode_libm(ir, op, callee).unwrap_or(Self::Symbol(callee))),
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
    /// The module whose signatures the callers of functions in the LLVM dialect know.
    pub(crate) original: Option<&'m Module>,
    /// Whether it has ops of the LLVM dialect, which can see the bytes of any buffer.
    pub(crate) has_llvm: bool,
    pub(crate) fast_math: Arc<FlagCensus>,
    pub(crate) has_small_masks: bool,
    /// By type and `vscale`.
    pub(crate) layouts: RefCell<FxHashMap<(Type, u32), Rc<Layout>>>,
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
        let fast_math = Arc::new(FlagCensus::of(module, module.placed_ops(), &code));
        module.placed_ops().for_each(|op| mark_reductions(module, op, &mut code));
        let has_llvm = module.placed_ops().any(|op| is_llvm(module, op));
        Self {
            module,
            code,
            original: None,
            has_llvm,
            fast_math,
            has_small_masks: false,
            layouts: RefCell::default(),
        }
    }

    /// Has a function in the LLVM dialect take the arguments and give the results of the function
    /// of that name in `original`, which must share the module's context. So a memref stands for
    /// its descriptor, and likewise a global.
    #[must_use]
    pub fn lowered_from(self, original: &'m Module) -> Self {
        Self { original: Some(original), ..self }
    }

    /// The program as it is to a pass that makes `assumption`.
    #[must_use]
    pub fn assuming(mut self, assumption: Assumption) -> Self {
        self.has_small_masks |= assumption == Assumption::SmallMasks;
        let ir = self.module;
        for op in ir.placed_ops() {
            match (assumption, ir.kind(op)) {
                (Assumption::UnfusedFma, Kind::Math(Math::Fma)) => {
                    self.code[op.index()].allow(FastMath::CONTRACT)
                }
                (Assumption::ReorderedLoops, Kind::Affine(Affine::For)) => {
                    let Some(body) = ir.entry_block(op, 0) else { continue };
                    (0..ir.results(op).len())
                        .for_each(|last| mark_accumulation(ir, body, last, &mut self.code));
                }
                _ => {}
            }
        }
        self
    }

    /// Whether the module has an op of the LLVM dialect.
    pub fn has_llvm(&self) -> bool {
        self.has_llvm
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
