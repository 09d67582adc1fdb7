//! The state of a run, and the loop that executes one op after another.
//!
//! Every SSA value has one register. Calls and regions push a [`Scope`] and never recurse on the
//! host; a function that is entered while already running has its registers put aside.

use std::cell::Cell;
use std::rc::Rc;

use irsmith_ir::{Attr, AttrKind, Block, DYNAMIC, Ir, Kind, Op, Type, Value};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::arithmetic::{Number, Operation};
use crate::control::Scope;
use crate::dialects::Object;
use crate::llvm::Pledge;
use crate::memory::{Memory, Schedule};
use crate::outcome::Executed;
use crate::program::{Code, Limits, Program, Speculation};
use crate::speculation::Excused;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, Shaped, Val, Word, points, volume};

pub(crate) type Vals = SmallVec<[Val; 4]>;

pub(crate) struct Machine<'p> {
    pub program: &'p Program<'p>,
    pub ir: &'p Ir,
    pub root: Op,
    pub code: &'p [Code],
    pub limits: Limits,
    /// By [`Value::index`].
    pub registers: Vec<Val>,
    /// The op being executed, which a stop is blamed on.
    pub current: Op,
    pub next: Option<Op>,
    pub scopes: Vec<Scope>,
    pub call_depth: usize,
    pub running_functions: FxHashSet<Op>,
    /// What the entry function returned.
    pub returned: Option<Vals>,
    pub memory: Memory,
    pub schedule: Schedule,
    pub objects: Vec<Object>,
    /// The current iteration of each structured op that is running.
    pub linalg_points: Vec<Dims>,
    pub printed: String,
    pub executed: Executed,
    pub fuel: Cell<u64>,
    /// The elements of vectors and tensors made since those still held were last counted.
    pub uncounted: Cell<u64>,
    pub doubtful: Cell<Option<&'static str>>,
    /// The first read of unwritten storage to have reached the output.
    pub uninitialized: Cell<Option<Op>>,
    pub excused: Excused,
    pub pledges: Vec<Pledge>,
}

/// The case that an enum attribute of a dialect names, in either of its spellings.
pub(crate) fn keyword(ir: &Ir, attr: Attr) -> Option<&str> {
    match ir.attr_kind(attr) {
        AttrKind::Dialect { body: Some(body), .. } => {
            body.rsplit([' ', '<', '>']).find(|word| !word.is_empty())
        }
        _ => ir.as_str(attr),
    }
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program<'_>, limits: Limits) -> Self {
        let ir: &Ir = program.module;
        Self {
            program,
            ir,
            root: program.module.root(),
            code: &program.code,
            limits,
            registers: vec![Val::Poison; ir.value_capacity()],
            current: program.module.root(),
            next: None,
            scopes: Vec::new(),
            call_depth: 0,
            running_functions: FxHashSet::default(),
            returned: None,
            memory: Memory::default(),
            schedule: Schedule::default(),
            objects: Vec::new(),
            linalg_points: Vec::new(),
            printed: String::new(),
            executed: Executed::with_capacity(ir.op_capacity()),
            fuel: Cell::new(limits.fuel),
            uncounted: Cell::new(0),
            doubtful: Cell::new(None),
            uninitialized: Cell::new(None),
            excused: Excused::default(),
            pledges: Vec::new(),
        }
    }

    /// Runs from `next` until there is no next op.
    pub fn run(&mut self) -> Step {
        loop {
            match self.run_until_stopped() {
                Err(halt) if self.limits.speculation == Speculation::Poison => {
                    self.speculate(halt)?
                }
                ended => return ended,
            }
        }
    }

    fn run_until_stopped(&mut self) -> Step {
        let (ir, code) = (self.ir, self.code);
        while let Some(op) = self.next {
            // Read together, so that the op is looked up once.
            let (next, operands, results) = (ir.next_op(op), ir.operands(op), ir.results(op));
            (self.current, self.next) = (op, next);
            self.executed.insert(op);
            self.spend(1)?;
            match &code[op.index()] {
                Code::Constant(word) => self.define_bits(results, word.0)?,
                Code::Elementwise(operation) => match self.plain_result(operation, operands) {
                    Some(bits) => self.define_bits(results, bits)?,
                    None => self.define(self.apply_to_operands(operation)?)?,
                },
                Code::Pair(operations) => {
                    let first = self.apply_to_operands(&operations[0])?;
                    self.define_all([first, self.apply_to_operands(&operations[1])?])?;
                }
                Code::Elements(attr) => self.define(self.elements(*attr)?.into())?,
                Code::Symbol(_) | Code::Map(_) | Code::Other => self.execute(op)?,
                Code::Llvm(op) => self.llvm(*op)?,
                Code::Complex(op) => self.complex(*op)?,
                Code::Linalg(op) => self.named_linalg(op)?,
                Code::Scalable(op) => self.scalable(*op)?,
                Code::Unsupported => return Err(Halt::Unsupported),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn execute(&mut self, op: Op) -> Step {
        match self.ir.kind(op) {
            Kind::Builtin(kind) => self.builtin(kind),
            Kind::Func(kind) => self.func(kind),
            Kind::Ub(kind) => self.ub(kind),
            Kind::Cf(kind) => self.cf(kind),
            Kind::Scf(kind) => self.scf(kind),
            Kind::Affine(kind) => self.affine(kind),
            Kind::MemRef(kind) => self.memref(kind),
            Kind::Tensor(kind) => self.tensor(kind),
            Kind::Bufferization(kind) => self.bufferization(kind),
            Kind::Vector(kind) => self.vector(kind),
            Kind::Linalg(kind) => self.linalg(kind),
            Kind::Async(kind) => self.claim_signals().and_then(|()| self.asynchronous(kind)),
            Kind::Rt(kind) => self.claim_signals().and_then(|()| self.rt(kind)),
            // These are all decoded, unless their types have no arithmetic.
            Kind::Arith(_) | Kind::Index(_) | Kind::Math(_) => Err(Halt::Unsupported),
            Kind::Unknown(_) => Err(Halt::Unsupported),
        }
    }

    /// The result in the usual case, in which it and the operands are definite numbers.
    #[inline]
    fn plain_result(&self, operation: &Operation, operands: &[Value]) -> Option<u128> {
        let bits = |value| self.get(value).as_bits();
        operation.exactly(match *operands {
            [a] => [bits(a)?, 0, 0],
            [a, b] => [bits(a)?, bits(b)?, 0],
            [a, b, c] => [bits(a)?, bits(b)?, bits(c)?],
            _ => return None,
        })
    }

    #[inline(always)]
    fn define_bits(&mut self, results: &[Value], bits: u128) -> Step {
        self.set_bits(*results.first().ok_or(Halt::Unsupported)?, bits);
        Ok(())
    }

    fn apply_to_operands(&self, operation: &Operation) -> Step<Val> {
        match *self.operands() {
            [a] => self.apply(operation, &[self.get(a)]),
            [a, b] => self.apply(operation, &[self.get(a), self.get(b)]),
            [a, b, c] => self.apply(operation, &[self.get(a), self.get(b), self.get(c)]),
            _ => Err(Halt::Unsupported),
        }
    }
}

/// Limits and caveats.
impl Machine<'_> {
    #[inline]
    pub fn spend(&self, fuel: u64) -> Step {
        self.fuel.set(self.fuel.get().checked_sub(fuel).ok_or(Halt::OutOfFuel)?);
        Ok(())
    }

    /// Pays for a value of this shape, and returns how many elements it has.
    pub fn reserve(&self, shape: &[i64]) -> Step<usize> {
        require(shape.iter().all(|&size| size >= 0), Reason::ShapeMismatch)?;
        let count = volume(shape);
        // An empty shape may still have dimensions too large to compute with.
        let bound =
            shape.iter().fold(1u64, |bound, &size| bound.saturating_mul(size.max(1) as u64));
        if bound > self.limits.elements {
            return Err(Halt::TooLarge);
        }
        self.spend(count)?;
        self.make_room(count)?;
        Ok(count as usize)
    }

    /// Checks, now and then, that the vectors and tensors still held are within the limit on memory.
    fn make_room(&self, elements: u64) -> Step {
        self.uncounted.update(|uncounted| uncounted + elements);
        if self.uncounted.get() <= self.limits.memory / 8 {
            return Ok(());
        }
        self.uncounted.set(0);
        let payloads = self.objects.iter().filter_map(|object| object.payload.as_ref());
        let held = self.registers.iter().chain(self.registers_put_aside()).chain(payloads);
        let values = held.filter_map(|val| val.as_shaped().ok()).unique_by(|&it| Rc::as_ptr(it));
        let total: u64 = values.map(|it| it.elements.len() as u64).sum();
        if total + elements > self.limits.memory { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    fn claim_signals(&mut self) -> Step {
        self.memory.claim(std::mem::take(&mut self.schedule.unclaimed), self.limits.memory)
    }

    /// A vector or tensor with `element(indices)` at each place.
    pub fn tabulate(
        &self,
        shape: &[i64],
        mut element: impl FnMut(&[i64]) -> Step<Val>,
    ) -> Step<Val> {
        self.reserve(shape)?;
        let elements = points(shape).map(|indices| element(&indices)).collect::<Step<_>>()?;
        Ok(Val::shaped(shape, elements))
    }

    pub fn filled(&self, shape: &[i64], element: Val) -> Step<Shaped> {
        Ok(Shaped { shape: shape.into(), elements: vec![element; self.reserve(shape)?] })
    }

    /// A copy of a vector or tensor, to be changed.
    pub fn duplicate(&self, shaped: &Shaped) -> Step<Shaped> {
        self.spend(shaped.elements.len() as u64 / 8)?;
        self.make_room(shaped.elements.len() as u64)?;
        Ok(Shaped::clone(shaped))
    }

    /// Notes that the run relies on something that the documentation leaves open.
    pub fn doubt(&self, why: &'static str) {
        self.doubtful.set(self.doubtful.get().or(Some(why)));
    }

    /// One of several allowed values, of which `natural` is the one that a machine would give.
    pub fn unspecified(&self, natural: Val) -> Val {
        match natural {
            _ if self.limits.concrete => natural,
            Val::Shaped(it) => Val::shaped(&it.shape, vec![Val::Unspecified; it.elements.len()]),
            _ => Val::Unspecified,
        }
    }
}

/// Registers.
impl Machine<'_> {
    #[inline]
    pub fn get(&self, value: Value) -> &Val {
        &self.registers[value.index()]
    }

    pub fn get_all(&self, values: &[Value]) -> Vals {
        let mut vals = Vals::new();
        values.iter().for_each(|&value| vals.push(self.get(value).clone()));
        vals
    }

    #[inline(always)]
    pub fn indices(&self, values: &[Value]) -> Step<Dims> {
        let mut indices = Dims::new();
        for &value in values {
            indices.push(self.get(value).as_index()?);
        }
        Ok(indices)
    }

    #[inline]
    pub fn set(&mut self, value: Value, val: Val) {
        self.registers[value.index()] = val;
    }

    /// Like [`set`](Self::set), but a register that held a number has nothing to drop.
    #[inline(always)]
    pub fn set_bits(&mut self, value: Value, bits: u128) {
        match &mut self.registers[value.index()] {
            Val::Bits(word) => *word = Word(bits),
            other => *other = Val::bits(bits),
        }
    }

    pub fn set_all(&mut self, values: &[Value], vals: impl IntoIterator<Item = Val>) {
        for (&value, val) in values.iter().zip(vals) {
            self.set(value, val);
        }
    }

    /// Copies registers, all at once.
    #[inline]
    pub fn forward(&mut self, from: &[Value], to: &[Value]) {
        let is_disjoint = from.len() <= 4 && !from.iter().skip(1).any(|it| to.contains(it));
        if !is_disjoint {
            return self.set_all(to, self.get_all(from));
        }
        for (&from, &to) in from.iter().zip(to) {
            match self.get(from).as_bits() {
                Some(bits) => self.set_bits(to, bits),
                None => self.set(to, self.get(from).clone()),
            }
        }
    }
}

/// The op being executed.
impl<'p> Machine<'p> {
    #[inline]
    pub fn operands(&self) -> &'p [Value] {
        self.ir.operands(self.current)
    }

    /// The operands from position `start` on.
    pub fn operands_from(&self, start: usize) -> &'p [Value] {
        self.operands().get(start..).unwrap_or_default()
    }

    #[inline]
    pub fn operand(&self, position: usize) -> Step<&Val> {
        Ok(self.get(*self.operands().get(position).ok_or(Halt::Unsupported)?))
    }

    pub fn operand_type(&self, position: usize) -> Step<Type> {
        Ok(self.ir.type_of(*self.operands().get(position).ok_or(Halt::Unsupported)?))
    }

    pub fn group(&self, group: usize) -> &'p [Value] {
        self.ir.operand_group(self.current, group)
    }

    #[inline]
    pub fn results(&self) -> &'p [Value] {
        self.ir.results(self.current)
    }

    pub fn result_type(&self) -> Step<Type> {
        Ok(self.ir.type_of(*self.results().first().ok_or(Halt::Unsupported)?))
    }

    /// Sets the only result.
    #[inline]
    pub fn define(&mut self, val: Val) -> Step {
        self.set(*self.results().first().ok_or(Halt::Unsupported)?, val);
        Ok(())
    }

    pub fn define_all(&mut self, vals: impl IntoIterator<Item = Val>) -> Step {
        self.set_all(self.results(), vals);
        Ok(())
    }

    pub fn body(&self, region: usize) -> Step<Block> {
        self.ir.entry_block(self.current, region).ok_or(Halt::Unsupported)
    }

    /// The function or global that the op names.
    pub fn symbol(&self) -> Step<Op> {
        match self.code[self.current.index()] {
            Code::Symbol(symbol) => Ok(symbol),
            _ => Err(Halt::Unsupported),
        }
    }

    pub fn attribute(&self, name: &str) -> Step<Attr> {
        self.ir.inherent(self.current, name).ok_or(Halt::Unsupported)
    }

    pub fn has(&self, name: &str) -> bool {
        self.attribute(name).is_ok()
    }

    pub fn integer(&self, name: &str) -> Step<i64> {
        Ok(self.ir.as_int(self.attribute(name)?).ok_or(Halt::Unsupported)? as i64)
    }

    /// A list of integers, whichever kind of attribute holds it.
    pub fn integers(&self, name: &str) -> Step<Dims> {
        self.integers_in(self.attribute(name)?)
    }

    pub fn integers_in(&self, attr: Attr) -> Step<Dims> {
        let integers = match self.ir.attr_kind(attr) {
            AttrKind::DenseArray { values, .. } => Some(Dims::from_slice(values)),
            AttrKind::Array(items) => {
                items.iter().map(|&item| Some(self.ir.as_int(item)? as i64)).collect()
            }
            AttrKind::Dense { ty, elements } => {
                let count = self.reserve(&self.static_shape(*ty)?)?;
                Some(elements.iter().cycle().take(count).map(|&bits| bits as i64).collect())
            }
            _ => None,
        };
        integers.ok_or(Halt::Unsupported)
    }

    pub fn array(&self, name: &str) -> Step<&'p [Attr]> {
        self.ir.as_array(self.attribute(name)?).ok_or(Halt::Unsupported)
    }

    /// The static list called `name`, with its gaps filled from `dynamic`.
    pub fn mixed(&self, name: &str, dynamic: &[Value]) -> Step<Dims> {
        let entries = self.integers(name)?;
        self.fill_in(entries.iter().map(|&entry| (entry != DYNAMIC).then_some(entry)), dynamic)
    }

    /// The shape of `ty`, with its dynamic sizes taken from `dynamic`.
    pub fn shape_with(&self, ty: Type, dynamic: &[Value]) -> Step<Dims> {
        self.fill_in(self.ir.shape(ty).ok_or(Halt::Unsupported)?.iter().copied(), dynamic)
    }

    pub fn static_shape(&self, ty: Type) -> Step<Dims> {
        let mut shape = self.shape_with(ty, &[])?;
        self.scale(ty, &mut shape);
        Ok(shape)
    }

    /// Multiplies by `vscale` the entries for the scalable dimensions of `ty`.
    pub fn scale(&self, ty: Type, sizes: &mut [i64]) {
        for &dim in self.ir.scalable_dims(ty) {
            if let Some(size) = sizes.get_mut(dim as usize) {
                *size = size.saturating_mul(self.limits.vscale.into());
            }
        }
    }

    fn fill_in(&self, entries: impl Iterator<Item = Option<i64>>, dynamic: &[Value]) -> Step<Dims> {
        let mut dynamic = dynamic.iter();
        let mut supplied = || self.get(*dynamic.next().ok_or(Halt::Unsupported)?).as_index();
        entries.map(|entry| entry.map_or_else(&mut supplied, Ok)).collect()
    }

    /// Checks `shape` against the static sizes of `ty`.
    pub fn check_shape(&self, ty: Type, shape: &[i64]) -> Step {
        let fits = self.ir.shape(ty).is_none_or(|dims| {
            dims.len() == shape.len()
                && dims.iter().zip(shape).all(|(dim, &size)| dim.is_none_or(|dim| dim == size))
        });
        require(fits && shape.iter().all(|&size| size >= 0), Reason::ShapeMismatch)
    }

    pub fn number(&self, ty: Type) -> Step<Number> {
        Number::of(self.ir, ty).ok_or(Halt::Unsupported)
    }
}
