//! What the caller sees once a function has returned: its results, and memory.

use irsmith_ir::{Datum, MemRef, Module, Op, Type, TypeKind, Value};

use crate::arithmetic::Number;
use crate::entry::{Entry, MAX_NESTING};
use crate::llvm::LlvmOp;
use crate::machine::Machine;
use crate::memory::{Access, Layout, Parts, Schedule, Sharing};
use crate::outcome::{Definedness, Form, Outcome, VisibleMemory};
use crate::program::Code;
use crate::stop::{Halt, Step};
use crate::value::Val;

/// The members of an aggregate have many types, so they are compared as bits.
const MIXED: Number = Number::Int(128);

/// How far back an arbitrary value is traced.
const MAX_DERIVATION: usize = 6;

fn is_public_global(module: &Module, op: Op) -> bool {
    let visibility = module.attribute(op, "sym_visibility").and_then(|it| module.as_str(it));
    module.kind(op) == MemRef::Global
        && visibility.is_none_or(|it| it == "public")
        && module.attribute(op, "initial_value").is_some()
}

/// `val` with one pattern of bits for all NaNs of a format, and nothing bounded.
fn as_bits_alone(layout: &Layout, val: &Val) -> Val {
    match (&layout.parts, val) {
        (&Parts::Number(Number::Float(format)), _) => {
            match val.as_range(format).map(|it| it.single()) {
                Some(value) => value.map_or(Val::Unspecified, |it| Val::bits(format.encode(it))),
                None => val.clone(),
            }
        }
        (Parts::Vector { lane, .. }, _) => {
            val.with_lanes(val.lanes().iter().map(|it| as_bits_alone(lane, it)).collect())
        }
        (_, Val::Aggregate(members)) => {
            let member = |(at, val)| {
                layout.member(at).map_or(Val::Unspecified, |it| as_bits_alone(it.1, val))
            };
            Val::aggregate((0..).zip(members.iter()).map(member).collect())
        }
        _ => val.clone(),
    }
}

impl Machine<'_> {
    pub(crate) fn export(&mut self, val: &Val, depth: usize) -> Step<Datum> {
        if depth > MAX_NESTING {
            return Err(Halt::TooDeep);
        }
        let mut all = |shape: &[i64], elements: &[Val]| {
            let elements = elements.iter().map(|it| self.export(it, depth + 1));
            Ok(Datum::Shaped { elements: elements.collect::<Step<_>>()?, shape: shape.to_vec() })
        };
        Ok(match val {
            Val::Shaped(shaped) => return all(&shaped.shape, &shaped.elements),
            Val::Aggregate(members) => return all(&[members.len() as i64], members),
            Val::Bits(word) => Datum::Bits(word.0),
            Val::Bounded(bounded) => match (bounded.definite(), bounded.range.bounds) {
                (Some(bits), _) => Datum::Bits(bits),
                (None, bounds) => {
                    let (low, high) = bounds.unwrap_or_default();
                    let [low, high, witness] =
                        [low, high, bounded.witness].map(|it| bounded.format.encode(it) as u64);
                    Datum::Between { low, high, may_be_nan: bounded.range.may_be_nan, witness }
                }
            },
            Val::Poison => Datum::Poison,
            Val::Uninitialized(read) => {
                self.uninitialized.set(self.uninitialized.get().or(*read));
                Datum::Poison
            }
            Val::Pointer(pointer) if pointer.buffer.is_none() => {
                Datum::Bits((pointer.offset as u64).into())
            }
            Val::Unspecified
            | Val::Function(_)
            | Val::Pointer(_)
            | Val::Address(_)
            | Val::Piece(..) => Datum::Unspecified,
            Val::MemRef(view) if self.memory.buffers[view.buffer].is_freed => Datum::Poison,
            Val::MemRef(view) => {
                // Neither this read nor cells that nobody wrote are the program's doing.
                let uninitialized = self.uninitialized.get();
                let buffer = &mut self.memory.buffers[view.buffer];
                if buffer.sharing != Sharing::WritableTensor {
                    buffer.sharing = Sharing::None;
                }
                let contents = self.load_all(view)?.into();
                let datum = self.export(&contents, depth)?;
                self.uninitialized.set(uninitialized);
                datum
            }
            Val::Object(object) => match self.objects[*object].payload.clone() {
                Some(payload) => self.export(&payload, depth + 1)?,
                None => Datum::Unspecified,
            },
            Val::Disguised(_) => return Err(Halt::Unsupported),
        })
    }

    fn export_typed(&mut self, mut ty: Type, val: &Val) -> Step<(Datum, Form)> {
        while let TypeKind::AsyncValue(inner) | TypeKind::Future(inner) = *self.ir.type_kind(ty) {
            ty = inner;
        }
        let form = Form {
            number: Number::of_parts(self.ir, ty),
            rank: self.ir.shape(ty).map(<[_]>::len),
            has_layout_map: self.has_layout_map(ty),
        };
        match self.layout(ty) {
            Ok(layout) if form.number.is_none() && layout.members().is_some() => Ok((
                self.export(&as_bits_alone(&layout, val), 0)?,
                Form { number: Some(MIXED), ..form },
            )),
            _ => Ok((self.export(val, 0)?, form)),
        }
    }

    fn definedness(&self, value: Value, depth: usize) -> Definedness {
        let is_arbitrary = |op: Op| match &self.code[op.index()] {
            Code::Llvm(LlvmOp::Freeze | LlvmOp::Undef) => true,
            Code::Elementwise(operation) if operation.is_total() && depth < MAX_DERIVATION => {
                self.ir.operands(op).iter().all(|&it| {
                    self.get(it).as_bits().is_some()
                        || self.definedness(it, depth + 1) == Definedness::Arbitrary
                })
            }
            _ => false,
        };
        match self.get(value) {
            Val::Poison => Definedness::Poison,
            Val::Unspecified | Val::Uninitialized(_)
                if self.ir.defining_op(value).is_some_and(is_arbitrary) =>
            {
                Definedness::Arbitrary
            }
            _ => Definedness::Other,
        }
    }

    /// The type and the value of a global, if other modules can see it.
    fn visible_global(&mut self, op: Op) -> Step<Option<(Type, Val)>> {
        if is_public_global(self.program.module, op) {
            return Ok(Some((self.global_type(op)?, self.global(op)?)));
        }
        if self.ir.op_name(op) != "llvm.mlir.global" || !self.is_exported(op) {
            return Ok(None);
        }
        let pointer = self.address_of(op)?;
        let declared = self.program.original.and_then(|original| {
            let before = original.lookup_symbol(original.root(), self.ir.symbol_name(op)?)?;
            original
                .as_type(original.attribute(before, "type")?)
                .filter(|_| is_public_global(original, before))
        });
        Ok(Some(match declared {
            Some(ty) => (ty, self.convert(&pointer, &Layout::pointer(), &*self.layout(ty)?)?),
            None => {
                let (ty, layout) = self.global_layout(op)?;
                (ty, self.load_from(pointer.as_pointer()?, &layout, Access::Read)?)
            }
        }))
    }

    fn visible_memory(&mut self, inputs: &[Type], arguments: &[Val]) -> Step<Vec<VisibleMemory>> {
        let (ir, mut visible) = (self.ir, Vec::new());
        for (position, (&ty, val)) in inputs.iter().zip(arguments).enumerate() {
            let name = format!("argument {position}");
            if ir.is_memref(ty) {
                visible.push((name, ty, val.clone()));
            } else if let Ok(buffer) = val.as_pointer().and_then(|it| it.target()) {
                let size = self.memory.buffers[buffer].size() as i64;
                let bytes = ir.memref_type(&[Some(size)], Type::I8, None);
                visible.push((
                    name,
                    bytes,
                    self.convert(val, &Layout::pointer(), &*self.layout(bytes)?)?,
                ));
            }
        }
        for op in self.top_level() {
            if let Some((ty, val)) = self.visible_global(op)? {
                visible.push((format!("@{}", ir.symbol_name(op).unwrap_or_default()), ty, val));
            }
        }
        let export = |(name, ty, val)| {
            self.export_typed(ty, &val).map(|(contents, form)| VisibleMemory {
                name,
                ty,
                contents,
                form,
            })
        };
        visible.into_iter().map(export).collect()
    }

    pub(crate) fn observe(&mut self, entry: &Entry, arguments: &[Val]) -> Step<Outcome> {
        let mut returned = self.returned.take().ok_or(Halt::Unsupported)?;
        let fuel_used = self.limits.fuel - self.fuel.replace(self.limits.memory);
        self.schedule = Schedule::default();
        if let Some((_, own)) = entry.lowered {
            returned = self.raise_results(&self.bufferized(entry.outputs), &returned, own)?;
            // A caller believes the type where that is static, and the descriptor elsewhere.
            for (&ty, val) in entry.outputs.iter().zip(&returned) {
                if let (true, Val::MemRef(view)) = (self.ir.is_memref(ty), val) {
                    self.check_view(ty, view)?;
                }
            }
        }
        if entry
            .outputs
            .iter()
            .zip(&returned)
            .any(|(&ty, it)| self.ir.is_memref(ty) && it.is_poison())
        {
            self.doubt("a memref that is poison is returned, though the caller may own it");
        }
        let definedness = self.operands().iter().map(|&it| self.definedness(it, 0)).collect();
        let results =
            entry.outputs.iter().zip(&returned).map(|(&ty, val)| self.export_typed(ty, val));
        let (results, result_forms) = results.collect::<Step<_>>()?;
        let memory = self.visible_memory(entry.inputs, arguments)?;
        let payloads = returned.iter().filter_map(|val| match val {
            Val::Object(object) => self.objects[*object].payload.as_ref(),
            other => Some(other),
        });
        Ok(Outcome {
            result_types: entry.outputs.to_vec(),
            result_forms,
            results,
            memory,
            leaked: self.memory.leaks(payloads.chain(arguments)),
            printed: std::mem::take(&mut self.printed),
            uninitialized_read: self.uninitialized.get(),
            fuel_used,
            executed: std::mem::take(&mut self.executed),
            doubtful: self.doubtful.get(),
            fast_math: self.program.fast_math.clone(),
            definedness,
        })
    }
}
