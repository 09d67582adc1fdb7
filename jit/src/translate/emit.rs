//! The pieces that every op is made of: constants, guards, loops, helpers and accesses.

use std::mem::offset_of;
use std::sync::Arc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F32, F64, I32, I64, I128};
use cranelift_codegen::ir::{self as clif, Block, BlockArg, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::FuncInstBuilder;
use irsmith_ir::{Dim, Type};

use super::{Emitted, SLOT, Translator};
use crate::Trap;
use crate::repr::Repr;
use crate::runtime::{Array, Helper, MAX_RANK, Runtime, Trapping, Words, dispatch};

const ANY_MEMORY: MemFlagsData = MemFlagsData::new().with_notrap();

pub(super) fn block_arguments(values: &[Value]) -> Vec<BlockArg> {
    values.iter().copied().map(BlockArg::from).collect()
}

/// Which element of an array to access.
#[derive(Clone, Copy)]
pub(super) enum At<'a> {
    Indices(&'a [Value]),
    /// By its position in a vector or tensor.
    Position(Value),
}

impl<'a> Translator<'a, '_> {
    pub(super) fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    pub(super) fn type_of(&self, value: Value) -> clif::Type {
        self.builder.func.dfg.value_type(value)
    }

    pub(super) fn constant(&mut self, repr: Repr, bits: u128) -> Value {
        let bits = bits & repr.mask();
        match repr.clif() {
            F32 => self.ins().f32const(clif::immediates::Ieee32::with_bits(bits as u32)),
            F64 => self.ins().f64const(clif::immediates::Ieee64::with_bits(bits as u64)),
            I128 => {
                let (low, high) = (self.index(bits as i64), self.index((bits >> 64) as i64));
                self.ins().iconcat(low, high)
            }
            ty => self.ins().iconst(ty, bits as i64),
        }
    }

    pub(super) fn index(&mut self, value: i64) -> Value {
        self.ins().iconst(I64, value)
    }

    /// `dims`, with the next of `dynamic` in place of each dynamic entry.
    pub(super) fn fill(&mut self, dims: &[Dim], dynamic: &[Value]) -> Emitted<Vec<Value>> {
        let mut dynamic = dynamic.iter().copied();
        dims.iter().map(|dim| dim.map(|it| self.index(it)).or_else(|| dynamic.next())).collect()
    }

    /// Truncates or zero-extends between machine integers.
    pub(super) fn fit(&mut self, value: Value, ty: clif::Type) -> Value {
        match self.type_of(value).bits().cmp(&ty.bits()) {
            std::cmp::Ordering::Less => self.ins().uextend(ty, value),
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.ins().ireduce(ty, value),
        }
    }

    /// The same bits in a register of type `ty`.
    pub(super) fn reinterpret(&mut self, value: Value, ty: clif::Type) -> Value {
        if self.type_of(value) == ty {
            value
        } else {
            self.ins().bitcast(ty, MemFlagsData::new(), value)
        }
    }

    pub(super) fn field(&mut self, base: Value, offset: usize) -> Value {
        self.ins().load(I64, ANY_MEMORY, base, offset as i32)
    }

    pub(super) fn read_slots(&mut self, slots: Value, types: &[Type]) -> Emitted<Vec<Value>> {
        let read = |(at, &ty): (usize, &Type)| {
            let ty = self.repr(ty)?.clif();
            Some(self.ins().load(ty, ANY_MEMORY, slots, (at * SLOT) as i32))
        };
        types.iter().enumerate().map(read).collect()
    }

    pub(super) fn write_slots(&mut self, slots: Value, values: &[Value]) {
        for (at, &value) in values.iter().enumerate() {
            self.ins().store(ANY_MEMORY, value, slots, (at * SLOT) as i32);
        }
    }

    /// The address of at least `bytes` of scratch space.
    pub(super) fn scratch(&mut self, bytes: usize) -> Value {
        let slot = self.scratch;
        let size = &mut self.builder.func.sized_stack_slots[slot].size;
        *size = (*size).max(bytes as u32);
        self.ins().stack_addr(I64, slot, 0)
    }

    /// Calls `callback` at run time with `arguments`.
    pub(super) fn helper(
        &mut self,
        arguments: &[Value],
        callback: impl Fn(&mut Runtime, &mut Words<'_>) -> Trapping + Send + Sync + 'static,
    ) -> Value {
        let words = arguments.iter().map(|&it| if self.type_of(it) == I128 { 2 } else { 1 }).sum();
        let scratch = self.scratch(words * 8);
        let mut offset = 0;
        for &argument in arguments {
            let argument = match self.type_of(argument) {
                I64 | I128 | F64 => argument,
                F32 => {
                    let bits = self.reinterpret(argument, I32);
                    self.fit(bits, I64)
                }
                _ => self.fit(argument, I64),
            };
            self.ins().store(ANY_MEMORY, argument, scratch, offset);
            offset += self.type_of(argument).bytes() as i32;
        }
        let helper = Arc::new(Helper { op: self.op, words, callback: Box::new(callback) });
        let address = self.index(Arc::as_ptr(&helper) as i64);
        self.unit.helpers.push(helper);
        let (callee, signature, runtime) =
            (self.index(dispatch as *const () as i64), self.helper_signature, self.runtime);
        let call = self.ins().call_indirect(signature, callee, &[runtime, address, scratch]);
        self.builder.inst_results(call)[0]
    }

    /// Like [`helper`](Self::helper), for a result of any kind.
    pub(super) fn scalar_helper(
        &mut self,
        result: Repr,
        arguments: &[Value],
        callback: impl Fn(&mut Runtime, &mut Words<'_>) -> Trapping<u128> + Send + Sync + 'static,
    ) -> Value {
        let low = self.helper(arguments, move |runtime, words| {
            let bits = callback(runtime, words)? & result.mask();
            runtime.high = (bits >> 64) as u64;
            Ok(bits as i64)
        });
        if result.clif() == I128 {
            let high = self.field(self.runtime, offset_of!(Runtime, high));
            return self.ins().iconcat(low, high);
        }
        let bits = self.fit(low, result.clif().as_int());
        self.reinterpret(bits, result.clif())
    }

    /// Makes the op one call of `callback`, with all its operands, that gives its result.
    pub(super) fn by_helper(
        &mut self,
        callback: impl Fn(&mut Runtime, &mut Words<'_>) -> Trapping + Send + Sync + 'static,
    ) -> Emitted<Vec<Value>> {
        Some(vec![self.helper(&self.operands()?, callback)])
    }

    pub(super) fn trap_block(&mut self, trap: Trap) -> Block {
        let op = self.unit.locates_traps.then_some(self.op);
        if let Some(&block) = self.traps.get(&(trap, op)) {
            return block;
        }
        let block = self.builder.create_block();
        self.traps.insert((trap, op), block);
        block
    }

    /// Goes on if `condition` holds, and otherwise to `failure`.
    pub(super) fn proceed_if(&mut self, condition: Value, failure: Block) {
        let next = self.builder.create_block();
        self.ins().brif(condition, next, &[], failure, &[]);
        self.builder.switch_to_block(next);
    }

    pub(super) fn guard(&mut self, condition: Value, trap: Trap) {
        let failure = self.trap_block(trap);
        self.proceed_if(condition, failure);
    }

    pub(super) fn burn_fuel(&mut self) {
        let runtime = self.runtime;
        let fuel = self.field(runtime, offset_of!(Runtime, fuel));
        self.guard(fuel, Trap::OutOfFuel);
        let rest = self.ins().iadd_imm_s(fuel, -1);
        self.ins().store(ANY_MEMORY, rest, runtime, offset_of!(Runtime, fuel) as i32);
    }

    pub(super) fn block_for(&mut self, types: &[Type]) -> Emitted<Block> {
        let block = self.builder.create_block();
        for &ty in types {
            let ty = self.repr(ty)?.clif();
            self.builder.append_block_param(block, ty);
        }
        Some(block)
    }

    pub(super) fn jump(&mut self, block: Block, values: &[Value]) {
        self.ins().jump(block, &block_arguments(values));
    }

    /// Goes on in `block`, and returns its parameters.
    pub(super) fn enter(&mut self, block: Block) -> Vec<Value> {
        self.builder.switch_to_block(block);
        self.builder.block_params(block).to_vec()
    }

    /// Runs `arm(true)` or `arm(false)`, whose values have these types.
    pub(super) fn choose(
        &mut self,
        condition: Value,
        types: &[Type],
        mut arm: impl FnMut(&mut Self, bool) -> Emitted<Vec<Value>>,
    ) -> Emitted<Vec<Value>> {
        let (yes, no, exit) = (self.block_for(&[])?, self.block_for(&[])?, self.block_for(types)?);
        self.ins().brif(condition, yes, &[], no, &[]);
        for block in [yes, no] {
            self.enter(block);
            let values = arm(self, block == yes)?;
            self.jump(exit, &values);
        }
        Some(self.enter(exit))
    }

    /// A loop over the values `carried` that tests them first.
    pub(super) fn repeat(
        &mut self,
        carried: &[Value],
        test: impl FnOnce(&mut Self, &[Value]) -> Emitted<Value>,
        body: impl FnOnce(&mut Self, &[Value]) -> Emitted<Vec<Value>>,
    ) -> Emitted<Vec<Value>> {
        let (head, exit) = (self.block_for(&[])?, self.block_for(&[])?);
        for &value in carried {
            self.builder.append_block_param(head, self.type_of(value));
        }
        self.jump(head, carried);
        let current = self.enter(head);
        let goes_on = test(self, &current)?;
        self.proceed_if(goes_on, exit);
        let next = body(self, &current)?;
        self.jump(head, &next);
        self.enter(exit);
        Some(current)
    }

    /// Runs `body(position, carried)` for each position below `count`.
    pub(super) fn count_up(
        &mut self,
        count: Value,
        carried: &[Value],
        body: impl FnOnce(&mut Self, Value, &[Value]) -> Emitted<Vec<Value>>,
    ) -> Emitted<Vec<Value>> {
        let start = [&[self.index(0)], carried].concat();
        let test = |this: &mut Self, state: &[Value]| {
            Some(this.ins().icmp(IntCC::UnsignedLessThan, state[0], count))
        };
        let last = self.repeat(&start, test, |this, state| {
            let carried = body(this, state[0], &state[1..])?;
            Some([vec![this.ins().iadd_imm_s(state[0], 1)], carried].concat())
        })?;
        Some(last[1..].to_vec())
    }

    /// Runs `body(indices, carried)` for each point of `shape`, in row-major order.
    pub(super) fn for_each_point(
        &mut self,
        shape: &[Value],
        carried: &[Value],
        body: impl FnOnce(&mut Self, &[Value], &[Value]) -> Emitted<Vec<Value>>,
    ) -> Emitted<Vec<Value>> {
        let count = shape
            .iter()
            .copied()
            .reduce(|a, b| self.ins().imul(a, b))
            .unwrap_or_else(|| self.index(1));
        self.count_up(count, carried, |this, mut position, carried| {
            let mut indices = shape.to_vec();
            // No size is zero here, or the count would be.
            for (dim, index) in indices.iter_mut().enumerate().rev() {
                *index = position;
                if dim > 0 {
                    *index = this.ins().urem(position, shape[dim]);
                    position = this.ins().udiv(position, shape[dim]);
                }
            }
            body(this, &indices, carried)
        })
    }

    /// The address of the [`Array`] behind a handle. It is good until the next helper runs.
    pub(super) fn descriptor(&mut self, handle: Value) -> Value {
        let length = self.field(self.runtime, offset_of!(Runtime, table_length));
        let last = self.ins().iadd_imm_s(length, -1);
        let handle = self.ins().umin(handle, last);
        let table = self.field(self.runtime, offset_of!(Runtime, table));
        let offset = self.ins().imul_imm_s(handle, size_of::<Array>() as i64);
        self.ins().iadd(table, offset)
    }

    pub(super) fn sizes(&mut self, handle: Value, ty: Type) -> Emitted<Vec<Value>> {
        let dims = self.ir.shape(ty)?;
        let array = dims.contains(&None).then(|| self.descriptor(handle));
        let size = |(dim, size): (usize, &Dim)| match size {
            Some(size) => Some(self.index(*size)),
            None => Some(self.field(array?, offset_of!(Array, sizes) + 8 * dim)),
        };
        dims.iter().enumerate().take(MAX_RANK).map(size).collect()
    }

    fn address(&mut self, handle: Value, at: At<'_>, element: Repr) -> Value {
        let array = self.descriptor(handle);
        let mut checks = Vec::new();
        let byte = match at {
            At::Position(position) => self.ins().imul_imm_s(position, element.bytes() as i64),
            At::Indices(indices) => {
                let mut offset = self.field(array, offset_of!(Array, offset));
                for (dim, &index) in indices.iter().enumerate().take(MAX_RANK) {
                    let size = self.field(array, offset_of!(Array, sizes) + 8 * dim);
                    checks.push(self.ins().icmp(IntCC::UnsignedLessThan, index, size));
                    let stride = self.field(array, offset_of!(Array, strides) + 8 * dim);
                    let step = self.ins().imul(index, stride);
                    offset = self.ins().iadd(offset, step);
                }
                let (start, bytes) = (
                    self.field(array, offset_of!(Array, start)),
                    self.ins().imul_imm_s(offset, element.bytes() as i64),
                );
                self.ins().iadd(start, bytes)
            }
        };
        let length = self.field(array, offset_of!(Array, length));
        let is_inside = self.ins().icmp(IntCC::UnsignedLessThan, byte, length);
        let is_valid = checks.into_iter().fold(is_inside, |a, b| self.ins().band(a, b));
        self.guard(is_valid, Trap::BadAccess);
        let data = self.field(array, offset_of!(Array, data));
        self.ins().iadd(data, byte)
    }

    /// Loads an element of the array `handle` of type `ty`.
    pub(super) fn load(&mut self, handle: Value, ty: Type, at: At<'_>) -> Emitted<Value> {
        let element_type = self.ir.element_type(ty);
        let element = self.repr(element_type)?;
        let address = self.address(handle, at, element);
        let value = self.ins().load(element.clif(), ANY_MEMORY, address, 0);
        if !self.ir.is_vector(element_type) {
            return Some(value);
        }
        // An element that is a vector is held by its handle, which is null until it is written.
        let fallback = self.arbitrary(element_type)?;
        Some(self.ins().select(value, value, fallback))
    }

    pub(super) fn store(&mut self, handle: Value, ty: Type, at: At<'_>, value: Value) -> Emitted {
        let address = self.address(handle, at, Repr::of_elements(self.ir, ty)?);
        self.ins().store(ANY_MEMORY, value, address, 0);
        Some(())
    }

    /// Some value of type `ty`, to stand for poison.
    pub(super) fn arbitrary(&mut self, ty: Type) -> Emitted<Value> {
        let (repr, context) = (self.repr(ty)?, self.ir.context().clone());
        Some(match repr {
            Repr::Handle => self.helper(&[], move |runtime, _| runtime.arbitrary(&context, ty)),
            _ => self.constant(repr, 0),
        })
    }

    /// A packed copy of an array.
    pub(super) fn duplicate(&mut self, handle: Value) -> Value {
        self.helper(&[handle], |runtime, words| runtime.duplicate(&runtime.array(words.word())))
    }
}
