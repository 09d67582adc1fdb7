//! The call from outside: arguments in, results and memory out.

use irsmith_ir::{Async, Datum, Func, Kind, MemRef, Op, Type, TypeKind};

use crate::arithmetic::{Number, truncate};
use crate::machine::{Machine, Vals};
use crate::memory::{Owner, Schedule, Sharing};
use crate::outcome::{Form, Outcome, VisibleMemory};
use crate::stop::{Halt, Reason, Step, Stop, require};
use crate::value::{Shaped, Val, volume};

/// How deeply buffers and futures may be nested in an argument or a result.
const MAX_NESTING: usize = 16;

impl Machine<'_> {
    pub(crate) fn run_entry(&mut self, name: &str, data: &[Datum]) -> Result<Outcome, Stop> {
        let ir = self.ir;
        let entry = self.top_level().find_map(|op| {
            let is_function =
                matches!(ir.kind(op), Kind::Func(Func::Func) | Kind::Async(Async::Func));
            (is_function && ir.symbol_name(op)? == name).then_some(())?;
            Some((op, ir.entry_block(op, 0)?, ir.function_signature(op)?))
        });
        let (function, body, (inputs, outputs)) =
            entry.ok_or_else(|| Stop::NoEntry(name.to_owned()))?;
        self.current = function;
        let arguments = inputs.iter().zip(data).map(|(&ty, datum)| self.import(ty, datum, 0));
        let arguments = match arguments.collect::<Step<Vals>>() {
            Ok(arguments) if inputs.len() == data.len() => arguments,
            Ok(_) | Err(Halt::Undefined(_)) => return Err(Stop::BadArguments(name.to_owned())),
            Err(halt) => return Err(halt.at(ir, function, self.limits)),
        };
        self.set_all(ir.arguments(body), arguments.clone());
        self.enter_function(function, body, None)
            .and_then(|()| self.run())
            .and_then(|()| self.observe(inputs, &arguments, outputs))
            .map_err(|halt| halt.at(ir, self.current, self.limits))
    }

    fn top_level(&self) -> impl Iterator<Item = Op> + use<'_> {
        self.ir.child_blocks(self.root).flat_map(|block| self.ir.ops(block))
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
                let element = ir.element_type(ty);
                self.check_shape(ty, shape)?;
                let fits = element != ty && volume(shape) == elements.len() as u64;
                require(fits, Reason::ShapeMismatch)?;
                self.reserve(shape)?;
                let elements = elements.iter().map(|datum| self.import(element, datum, depth + 1));
                let contents =
                    Shaped { elements: elements.collect::<Step<_>>()?, shape: shape[..].into() };
                if !ir.is_memref(ty) {
                    return Ok(contents.into());
                }
                let view = self.allocate(ty, shape, &[], Owner::Caller)?;
                self.store_all(&view, &contents)?;
                Ok(view.into())
            }
            _ => Ok(Val::Unspecified),
        }
    }

    pub(crate) fn export(&mut self, val: &Val, depth: usize) -> Step<Datum> {
        if depth > MAX_NESTING {
            return Err(Halt::TooDeep);
        }
        Ok(match val {
            Val::Bits(word) => Datum::Bits(word.0),
            Val::Poison => Datum::Poison,
            Val::Uninitialized(read) => {
                self.uninitialized.set(self.uninitialized.get().or(*read));
                Datum::Poison
            }
            Val::Unspecified | Val::Function(_) => Datum::Unspecified,
            Val::Shaped(shaped) => {
                let elements = shaped.elements.iter().map(|it| self.export(it, depth + 1));
                Datum::Shaped {
                    elements: elements.collect::<Step<_>>()?,
                    shape: shaped.shape.to_vec(),
                }
            }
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

    fn form(&self, mut ty: Type) -> Form {
        while let TypeKind::AsyncValue(inner) | TypeKind::Future(inner) = *self.ir.type_kind(ty) {
            ty = inner;
        }
        Form {
            number: Number::of(self.ir, ty),
            rank: self.ir.shape(ty).map(<[_]>::len),
            has_layout_map: self.has_layout_map(ty),
        }
    }

    fn observe(&mut self, inputs: &[Type], arguments: &[Val], outputs: &[Type]) -> Step<Outcome> {
        let ir = self.ir;
        let returned = self.returned.take().ok_or(Halt::Unsupported)?;
        let fuel_used = self.limits.fuel - self.fuel.replace(self.limits.memory);
        self.schedule = Schedule::default();
        let results = returned.iter().map(|val| self.export(val, 0)).collect::<Step<_>>()?;

        let mut visible = Vec::new();
        for (position, (&ty, val)) in inputs.iter().zip(arguments).enumerate() {
            if ir.is_memref(ty) {
                visible.push((format!("argument {position}"), ty, val.clone()));
            }
        }
        let globals: Vec<_> =
            self.top_level().filter(|&op| ir.kind(op) == MemRef::Global).collect();
        for global in globals {
            let visibility = ir.attribute(global, "sym_visibility").and_then(|it| ir.as_str(it));
            if visibility.is_none_or(|it| it == "public")
                && ir.attribute(global, "initial_value").is_some()
            {
                let name = format!("@{}", ir.symbol_name(global).unwrap_or_default());
                visible.push((name, self.global_type(global)?, self.global(global)?));
            }
        }
        let mut memory = Vec::new();
        for (name, ty, val) in visible {
            memory.push(VisibleMemory {
                name,
                ty,
                contents: self.export(&val, 0)?,
                form: self.form(ty),
            });
        }

        let payloads = returned.iter().filter_map(|val| match val {
            Val::Object(object) => self.objects[*object].payload.as_ref(),
            other => Some(other),
        });
        Ok(Outcome {
            result_types: outputs.to_vec(),
            result_forms: outputs.iter().map(|&ty| self.form(ty)).collect(),
            results,
            memory,
            leaked: self.memory.leaks(payloads.chain(arguments)),
            printed: std::mem::take(&mut self.printed),
            uninitialized_read: self.uninitialized.get(),
            fuel_used,
            executed: std::mem::take(&mut self.executed),
            doubtful: self.doubtful.get(),
        })
    }
}
