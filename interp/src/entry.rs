//! The call from outside, and its arguments.

use irsmith_ir::{Async, Block, Datum, Func, Ir, Kind, Op, Type, TypeKind};

use crate::Strides;
use crate::arithmetic::truncate;
use crate::llvm::is_llvm;
use crate::machine::{Machine, Vals};
use crate::memory::{Owner, Parts, Pointer};
use crate::outcome::Outcome;
use crate::program::Code;
use crate::stop::{Halt, Reason, Step, Stop, require};
use crate::value::{Shaped, Val, volume};

/// How deeply buffers, futures and aggregates may be nested in an argument or a result.
pub(crate) const MAX_NESTING: usize = 16;

/// A function as its caller sees it.
pub(crate) struct Entry<'p> {
    function: Op,
    body: Block,
    pub inputs: &'p [Type],
    pub outputs: &'p [Type],
    /// Its own inputs and outputs, if those above are the ones that it was lowered from.
    pub lowered: Option<(&'p [Type], &'p [Type])>,
}

fn is_function(ir: &Ir, op: Op) -> bool {
    matches!(ir.kind(op), Kind::Func(Func::Func) | Kind::Async(Async::Func))
        || ir.op_name(op) == "llvm.func"
}

impl<'p> Machine<'p> {
    pub(crate) fn run_entry(&mut self, name: &str, data: &[Datum]) -> Result<Outcome, Stop> {
        let entry = self.entry(name).ok_or_else(|| Stop::NoEntry(name.to_owned()))?;
        self.current = entry.function;
        let (arguments, passed) = match self.arguments(&entry, data) {
            Ok(arguments) => arguments,
            Err(Halt::Undefined(_)) => return Err(Stop::BadArguments(name.to_owned())),
            Err(halt) => return Err(self.stop(halt)),
        };
        self.start(&entry, passed)
            .and_then(|()| self.run())
            .and_then(|()| self.observe(&entry, &arguments))
            .map_err(|halt| self.stop(halt))
    }

    fn entry(&self, name: &str) -> Option<Entry<'p>> {
        let ir = self.ir;
        let function = ir.lookup_symbol(self.root, name).filter(|&op| is_function(ir, op))?;
        let (body, own) = (ir.entry_block(function, 0)?, ir.function_signature(function)?);
        let declared =
            self.program.original.filter(|_| is_llvm(ir, function)).and_then(|original| {
                let before = original.lookup_symbol(original.root(), name)?;
                let (inputs, outputs) = original.function_signature(before)?;
                // What becomes of another dialect's types is its own business.
                let is_known = inputs
                    .iter()
                    .chain(outputs)
                    .all(|&ty| self.layout(ir.element_type(ty)).is_ok());
                (is_known && original.kind(before) == Func::Func).then_some((inputs, outputs))
            });
        let ((inputs, outputs), lowered) = (declared.unwrap_or(own), declared.and(Some(own)));
        Some(Entry { function, body, inputs, outputs, lowered })
    }

    fn start(&mut self, entry: &Entry, arguments: Vals) -> Step {
        let parameters = self.ir.arguments(entry.body);
        if matches!(self.code[entry.function.index()], Code::Unsupported)
            || self.top_level().any(|op| self.ir.op_name(op) == "llvm.mlir.global_ctors")
        {
            return Err(Halt::Unsupported);
        }
        self.set_all(parameters, arguments);
        self.enter_function(entry.function, entry.body, None)?;
        if is_llvm(self.ir, entry.function) {
            self.receive_arguments(entry.function, parameters)?;
        }
        Ok(())
    }

    pub(crate) fn top_level(&self) -> impl Iterator<Item = Op> + use<'p> {
        let ir = self.ir;
        ir.child_blocks(self.root).flat_map(|block| ir.ops(block))
    }

    /// On the way to the LLVM dialect, a tensor becomes a memref.
    pub(crate) fn bufferized(&self, types: &[Type]) -> Vec<Type> {
        let bufferized = |&ty| match self.ir.type_kind(ty) {
            &TypeKind::Tensor { ref shape, element, encoding: None } => self
                .ir
                .ty(TypeKind::MemRef { shape: shape.clone(), element, layout: None, space: None }),
            _ => ty,
        };
        types.iter().map(bufferized).collect()
    }

    /// The arguments as the caller has them, and as the function takes them.
    fn arguments(&mut self, entry: &Entry, data: &[Datum]) -> Step<(Vals, Vals)> {
        require(entry.inputs.len() == data.len(), Reason::ShapeMismatch)?;
        let types = if entry.lowered.is_some() {
            self.bufferized(entry.inputs)
        } else {
            entry.inputs.to_vec()
        };
        let mut arguments = Vals::new();
        for (&ty, datum) in types.iter().zip(data) {
            arguments.push(match *datum {
                Datum::Alias(earlier) => {
                    require(earlier < arguments.len(), Reason::ShapeMismatch)?;
                    self.alias(ty, &arguments[earlier], types[earlier])?
                }
                _ => self.import(ty, datum, 0)?,
            });
        }
        let passed = match entry.lowered {
            Some((parameters, _)) => self.lower_arguments(&types, &arguments, parameters)?,
            None => arguments.clone(),
        };
        Ok((arguments, passed))
    }

    fn alias(&self, ty: Type, earlier: &Val, earlier_type: Type) -> Step<Val> {
        require(
            self.ir.element_type(ty) == self.ir.element_type(earlier_type),
            Reason::ShapeMismatch,
        )?;
        match earlier {
            Val::MemRef(view) if self.ir.is_memref(ty) => self.check_view(ty, view)?,
            other => require(matches!(other, Val::Pointer(_)), Reason::ShapeMismatch)?,
        }
        Ok(earlier.clone())
    }

    fn import(&mut self, ty: Type, datum: &Datum, depth: usize) -> Step<Val> {
        let ir = self.ir;
        if depth > MAX_NESTING {
            return Err(Halt::TooDeep);
        }
        if let TypeKind::AsyncValue(inner) | TypeKind::Future(inner) = *ir.type_kind(ty) {
            let payload = self.import(inner, datum, depth + 1)?;
            return Ok(self.ready(Some(payload)));
        }
        match datum {
            Datum::Bits(bits) => {
                let width = ir.bit_width(ty).filter(|width| (1..=128).contains(width));
                Ok(Val::bits(truncate(*bits, width.ok_or(Reason::ShapeMismatch)?)))
            }
            Datum::Poison => self.poison(ty),
            Datum::Shaped { shape, elements } => {
                self.check_shape(ty, shape)?;
                require(volume(shape) == elements.len() as u64, Reason::ShapeMismatch)?;
                self.reserve(shape)?;
                self.import_shaped(ty, shape, elements, depth)
            }
            _ => Ok(Val::Unspecified),
        }
    }

    /// The dynamic offset and strides for an argument, if they are not to be the tightest.
    fn open_layout(&self, ty: Type, sizes: &[i64]) -> Vec<i64> {
        const GAP: i64 = 3;
        let layout = self.declared_strides(ty).filter(|_| self.limits.strides == Strides::Spread);
        let Some((offset, strides)) = layout else { return Vec::new() };
        // Beyond all that the static strides reach, so that no two elements meet.
        let reach =
            |(stride, size): (&Option<i64>, &i64)| stride.unwrap_or(0).saturating_mul(*size);
        let mut next = strides.iter().zip(sizes).map(reach).fold(1, i64::saturating_add);
        let mut open = Vec::new();
        for (_, &size) in strides.iter().zip(sizes).rev().filter(|it| it.0.is_none()) {
            open.push(next.saturating_add(1));
            next = next.saturating_add(1).saturating_mul(size);
        }
        open.extend(offset.is_none().then_some(GAP));
        open.reverse();
        open
    }

    fn import_shaped(
        &mut self,
        ty: Type,
        shape: &[i64],
        elements: &[Datum],
        depth: usize,
    ) -> Step<Val> {
        let ir = self.ir;
        let is_pointer =
            ir.element_type(ty) == ty && self.layout(ty).is_ok_and(|it| it.parts == Parts::Pointer);
        let element = match *ir.type_kind(ty) {
            TypeKind::Complex(part) if elements.len() == 2 => part,
            _ if is_pointer => Type::I8,
            _ => ir.element_type(ty),
        };
        require(element != ty, Reason::ShapeMismatch)?;
        let elements = elements.iter().map(|datum| self.import(element, datum, depth + 1));
        let contents = Shaped { elements: elements.collect::<Step<_>>()?, shape: shape.into() };
        match ir.type_kind(ty) {
            TypeKind::Complex(_) => Ok(Val::aggregate(contents.elements)),
            TypeKind::Vector { scalable, .. } if !scalable.is_empty() => {
                // The argument is written for a scale of 1.
                let (shape, mut lanes) = (self.static_shape(ty)?, contents.elements.iter().cycle());
                self.tabulate(&shape, |_| lanes.next().cloned().ok_or(Halt::Unsupported))
            }
            TypeKind::Vector { .. } | TypeKind::Tensor { .. } => Ok(contents.into()),
            _ => {
                let buffer = if is_pointer { ir.memref_type(&[None], Type::I8, None) } else { ty };
                let view =
                    self.allocate(buffer, shape, &self.open_layout(buffer, shape), Owner::Caller)?;
                self.store_all(&view, &contents)?;
                Ok(if is_pointer { Val::Pointer(Pointer::to(view.buffer, 0)) } else { view.into() })
            }
        }
    }
}
