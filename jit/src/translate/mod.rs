//! From one MLIR function to one Cranelift function.

mod affine;
mod asynchronous;
mod control;
mod elementwise;
mod emit;
mod float;
mod integer;
mod loops;
mod memref;
mod print;
mod structured;
mod tensor;
mod vector;
mod vector_memory;

use std::cell::RefCell;
use std::mem::offset_of;
use std::sync::Arc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    self as clif, AbiParam, InstBuilder, SigRef, Signature, StackSlot, StackSlotData,
    StackSlotKind, Value,
};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module as _};
use indexmap::IndexMap;
use irsmith_ir::{self as mlir, Async, Attr, AttrKind, Dim, Func, Ir, Kind, Op, Type};
use rustc_hash::FxBuildHasher;

use crate::repr::Repr;
use crate::runtime::{Helper, Runtime};
use crate::{Error, Trap};

/// Regions are translated by recursion, so their nesting is limited.
pub(crate) const MAX_DEPTH: usize = 100;

/// The size of the slot in which an argument or a result is passed.
const SLOT: usize = 16;

/// `None` means that the current op is not supported.
type Emitted<T = ()> = Option<T>;

/// What the functions of a module share.
pub(crate) struct Unit<'m> {
    ir: &'m Ir,
    symbols: RefCell<mlir::Symbols<'m>>,
    pub functions: IndexMap<Op, FuncId, FxBuildHasher>,
    pub globals: Vec<Op>,
    /// Whether each op has trap blocks of its own, which take longer to compile than shared ones.
    locates_traps: bool,
    pub helpers: Vec<Arc<Helper>>,
    /// By [`mlir::Value::index`].
    values: Vec<Option<Value>>,
    /// By [`mlir::Block::index`].
    blocks: Vec<Option<clif::Block>>,
}

impl<'m> Unit<'m> {
    pub fn new(ir: &'m Ir, locates_traps: bool) -> Self {
        let (values, blocks) = (vec![None; ir.value_capacity()], vec![None; ir.block_capacity()]);
        Self {
            ir,
            symbols: RefCell::default(),
            functions: IndexMap::default(),
            globals: Vec::new(),
            locates_traps,
            helpers: Vec::new(),
            values,
            blocks,
        }
    }
}

struct Translator<'a, 'm> {
    ir: &'m Ir,
    unit: &'a mut Unit<'m>,
    jit: &'a mut JITModule,
    builder: FunctionBuilder<'a>,
    /// The op being translated.
    op: Op,
    depth: usize,
    runtime: Value,
    /// Holds the arguments of calls and helpers.
    scratch: StackSlot,
    helper_signature: SigRef,
    traps: IndexMap<(Trap, Option<Op>), clif::Block, FxBuildHasher>,
    /// Where a failed assertion goes inside a task.
    on_failure: Option<clif::Block>,
    /// The induction variables of the innermost structured op.
    point: Vec<Value>,
}

pub(crate) fn is_function(ir: &Ir, op: Op) -> bool {
    matches!(ir.kind(op), Kind::Func(Func::Func) | Kind::Async(Async::Func))
}

pub(crate) fn unsupported(ir: &Ir, op: Op) -> Error {
    // The op itself and the module do not count.
    if !ir.regions(op).is_empty() && ir.ancestors(op).count() >= MAX_DEPTH + 2 {
        return Error::TooDeep;
    }
    Error::Unsupported { op, name: ir.op_name(op).to_owned() }
}

/// A signature of words, in the host's convention.
pub(crate) fn signature(jit: &JITModule, parameters: usize, results: usize) -> Signature {
    let mut signature = jit.make_signature();
    signature.params.resize(parameters, AbiParam::new(I64));
    signature.returns.resize(results, AbiParam::new(I64));
    signature
}

pub(crate) fn translate(
    unit: &mut Unit<'_>,
    jit: &mut JITModule,
    output: &mut clif::Function,
    context: &mut FunctionBuilderContext,
    function: Op,
) -> Result<(), Error> {
    output.signature = signature(jit, 2, 0);
    let mut builder = FunctionBuilder::new(output, context);
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let (runtime, slots) = (builder.block_params(entry)[0], builder.block_params(entry)[1]);
    let mut translator = Translator {
        ir: unit.ir,
        op: function,
        depth: 0,
        runtime,
        scratch: builder.create_sized_stack_slot(StackSlotData::new(
            StackSlotKind::ExplicitSlot,
            SLOT as u32,
            4,
        )),
        helper_signature: builder.import_signature(signature(jit, 3, 1)),
        traps: IndexMap::default(),
        on_failure: None,
        point: Vec::new(),
        unit,
        jit,
        builder,
    };
    translator.function(slots).ok_or_else(|| unsupported(translator.ir, translator.op))?;
    translator.builder.seal_all_blocks();
    translator.builder.finalize(translator.jit.target_config());
    Ok(())
}

impl<'m> Translator<'_, 'm> {
    fn function(&mut self, slots: Value) -> Emitted {
        let (inputs, results) = self.ir.function_signature(self.op)?;
        let (stack, limit) = (
            self.ins().get_stack_pointer(I64),
            self.field(self.runtime, offset_of!(Runtime, stack_limit)),
        );
        let has_room = self.ins().icmp(IntCC::UnsignedGreaterThan, stack, limit);
        self.guard(has_room, Trap::OutOfStack);
        self.burn_fuel();

        let arguments = self.read_slots(slots, inputs)?;
        let results = if self.ir.kind(self.op) == Async::Func {
            self.task(results, |this, payloads| this.region(0, &arguments, payloads))?
        } else {
            self.region(0, &arguments, results)?
        };
        self.write_slots(slots, &results);
        self.ins().return_(&[]);

        for ((trap, op), block) in std::mem::take(&mut self.traps) {
            self.op = op.unwrap_or(self.op);
            self.builder.switch_to_block(block);
            self.helper(&[], move |_, _| Err(trap));
            self.ins().return_(&[]);
        }
        Some(())
    }

    /// Translates all of `block` but its terminator, which it returns.
    fn block(&mut self, block: mlir::Block, arguments: &[Value]) -> Emitted<Op> {
        let (outer, terminator) = (self.op, self.ir.last_op(block)?);
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then_some(())?;
        self.bind(self.ir.arguments(block), arguments);
        for op in self.ir.ops(block).take_while(|&op| op != terminator) {
            self.op = op;
            self.translate_op()?;
        }
        self.depth -= 1;
        self.op = outer;
        Some(terminator)
    }

    /// Translates a region of one block in line, and returns what it yields.
    fn body(&mut self, region: usize, arguments: &[Value]) -> Emitted<Vec<Value>> {
        let terminator = self.block(self.ir.entry_block(self.op, region)?, arguments)?;
        self.values(self.ir.operands(terminator))
    }

    fn translate_op(&mut self) -> Emitted {
        let results = self.ir.results(self.op);
        results.iter().try_for_each(|&result| self.repr(self.ir.type_of(result)).map(drop))?;
        let values = match self.ir.kind(self.op) {
            Kind::Builtin(kind) => self.builtin(kind),
            Kind::Func(kind) => self.func(kind),
            Kind::Arith(kind) => self.arith(kind),
            Kind::Index(kind) => self.index_op(kind),
            Kind::Math(kind) => self.elementwise(|this, inputs| this.math(kind, inputs)),
            Kind::Ub(kind) => self.ub(kind),
            Kind::Cf(kind) => self.cf(kind),
            Kind::Scf(kind) => self.scf(kind),
            Kind::MemRef(kind) => self.memref(kind),
            Kind::Affine(kind) => self.affine(kind),
            Kind::Tensor(kind) => self.tensor(kind),
            Kind::Bufferization(kind) => self.bufferization(kind),
            Kind::Async(kind) => self.asynchronous(kind),
            Kind::Vector(kind) => self.vector(kind),
            Kind::Linalg(kind) => self.linalg(kind),
            Kind::Rt(kind) => self.rt(kind),
            Kind::Unknown(_) => None,
        }?;
        (values.len() >= results.len()).then(|| self.bind(results, &values))
    }

    fn bind(&mut self, names: &[mlir::Value], values: &[Value]) {
        for (name, &value) in names.iter().zip(values) {
            self.unit.values[name.index()] = Some(value);
        }
    }

    fn values(&self, names: &[mlir::Value]) -> Emitted<Vec<Value>> {
        names.iter().map(|name| self.unit.values[name.index()]).collect()
    }

    fn operands(&self) -> Emitted<Vec<Value>> {
        self.operands_from(0)
    }

    fn operands_from(&self, start: usize) -> Emitted<Vec<Value>> {
        self.values(self.ir.operands(self.op).get(start..)?)
    }

    fn operand(&self, position: usize) -> Emitted<Value> {
        self.unit.values[self.ir.operands(self.op).get(position)?.index()]
    }

    fn group(&self, group: usize) -> Emitted<Vec<Value>> {
        self.values(self.ir.operand_group(self.op, group))
    }

    fn operand_type(&self, position: usize) -> Emitted<Type> {
        Some(self.ir.type_of(*self.ir.operands(self.op).get(position)?))
    }

    fn result_type(&self) -> Emitted<Type> {
        Some(self.ir.type_of(*self.ir.results(self.op).first()?))
    }

    fn result_types(&self) -> Vec<Type> {
        self.ir.types_of(self.ir.results(self.op))
    }

    fn repr(&self, ty: Type) -> Emitted<Repr> {
        Repr::of(self.ir, ty)
    }

    /// How the elements of an operand are held.
    fn input(&self, position: usize) -> Emitted<Repr> {
        Repr::of_elements(self.ir, self.operand_type(position)?)
    }

    /// How the elements of the first result are held.
    fn output(&self) -> Emitted<Repr> {
        Repr::of_elements(self.ir, self.result_type()?)
    }

    fn dims(&self, ty: Type) -> Emitted<Vec<Dim>> {
        self.ir.shape(ty).map(<[_]>::to_vec)
    }

    /// The shape of a type that has a small static one. A scalar has no dimensions.
    fn shape(&self, ty: Type) -> Emitted<Vec<i64>> {
        let Some(dims) = self.ir.shape(ty) else { return Some(Vec::new()) };
        self.ir.element_count(ty).filter(|&count| count <= 1 << 22)?;
        dims.iter().copied().collect()
    }

    fn attribute(&self, name: &str) -> Emitted<Attr> {
        self.ir.attribute(self.op, name)
    }

    fn integer(&self, name: &str) -> Emitted<i64> {
        Some(self.ir.as_int(self.attribute(name)?)? as i64)
    }

    /// A list of integers, whichever kind of attribute holds it.
    fn integers(&self, name: &str) -> Emitted<Vec<i64>> {
        match self.ir.attr_kind(self.attribute(name)?) {
            AttrKind::DenseArray { values, .. } => Some(values.to_vec()),
            AttrKind::Array(items) => {
                items.iter().map(|&it| Some(self.ir.as_int(it)? as i64)).collect()
            }
            AttrKind::Dense { ty, elements } => {
                let count = self.shape(*ty)?.iter().product::<i64>() as usize;
                Some(elements.iter().cycle().take(count).map(|&bits| bits as i64).collect())
            }
            _ => None,
        }
    }

    /// The case that an enum attribute of a dialect names.
    fn keyword(&self, name: &str) -> Emitted<&'m str> {
        let case = self.ir.enum_cases(self.attribute(name)?).next()?;
        case.rsplit([' ', '<', '>']).find(|word| !word.is_empty())
    }

    fn symbol(&self, name: &str) -> Emitted<Op> {
        let name = self.ir.as_symbol(self.attribute(name)?)?;
        self.unit.symbols.borrow_mut().lookup(self.ir, self.op, name)
    }
}
