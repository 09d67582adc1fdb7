//! The `async` and `RT` dialects. A task runs to its end as soon as it is made.

use cranelift_codegen::ir::Value;
use irsmith_ir::{self as mlir, Async, Rt, Type, TypeKind};

use super::{Emitted, Translator};
use crate::repr::{INDEX, Repr};
use crate::runtime::Object;

impl Translator<'_, '_> {
    /// A new object, which holds `payload` if there is one.
    fn object(&mut self, payload: Option<(Value, Repr)>, failed: bool) -> Value {
        let repr = payload.map_or(INDEX, |(_, repr)| repr);
        self.helper(payload.map(|(value, _)| value).as_slice(), move |runtime, words| {
            runtime.create(Object { payload: words.bits(repr), failed, members: Vec::new() })
        })
    }

    fn payload(&mut self, object: Value, ty: Type) -> Emitted<Value> {
        Some(self.scalar_helper(self.repr(ty)?, &[object], |runtime, words| {
            Ok(runtime.object(words.word())?.payload)
        }))
    }

    /// Passes on the failure of an object, and returns what it holds.
    fn wait(&mut self, position: usize) -> Emitted<Vec<Value>> {
        let object = self.operand(position)?;
        let succeeded =
            self.helper(&[object], |runtime, words| Ok((!runtime.has_failed(words.word())).into()));
        self.assert(succeeded);
        self.ir
            .payload_type(self.operand_type(position)?)
            .into_iter()
            .map(|ty| self.payload(object, ty))
            .collect()
    }

    /// Runs `body(types of the payloads)`, and makes tokens and values of what it yields.
    pub(super) fn task(
        &mut self,
        results: &[Type],
        body: impl FnOnce(&mut Self, &[Type]) -> Emitted<Vec<Value>>,
    ) -> Emitted<Vec<Value>> {
        let (ir, failure, exit) = (self.ir, self.block_for(&[])?, self.block_for(results)?);
        let outer = self.on_failure.replace(failure);
        let payloads: Vec<_> = results.iter().filter_map(|&ty| ir.payload_type(ty)).collect();
        let mut yielded = body(self, &payloads)?.into_iter();
        self.on_failure = outer;
        let mut objects = Vec::new();
        for &ty in results {
            let payload = ir.payload_type(ty).and_then(|ty| yielded.next().zip(self.repr(ty)));
            objects.push(self.object(payload, false));
        }
        self.jump(exit, &objects);
        self.enter(failure);
        let failed = self.object(None, true);
        self.jump(exit, &vec![failed; results.len()]);
        Some(self.enter(exit))
    }

    fn set_payload(&mut self, payload: Value, ty: Type) -> Emitted<Vec<Value>> {
        let repr = self.repr(ty)?;
        Some(vec![self.helper(&[self.operand(1)?, payload], move |runtime, words| {
            let object = runtime.object(words.word())?;
            object.payload = words.bits(repr);
            Ok(0)
        })])
    }

    pub(super) fn asynchronous(&mut self, kind: Async) -> Emitted<Vec<Value>> {
        match kind {
            Async::Execute => self.task(&self.result_types(), |this, _| {
                let arguments: Vec<_> =
                    (0..this.operands()?.len()).map(|it| this.wait(it)).collect::<Emitted<_>>()?;
                this.body(0, &arguments.concat())
            }),
            Async::Call => self.call(self.symbol("callee")?, &self.operands()?),
            Async::Await | Async::AwaitAll => self.wait(0),
            Async::RuntimeCreate | Async::CreateGroup | Async::RuntimeCreateGroup => {
                Some(vec![self.object(None, false)])
            }
            Async::AddToGroup | Async::RuntimeAddToGroup => self.by_helper(|runtime, words| {
                let (member, group) = (words.word(), runtime.object(words.word())?);
                group.members.push(member);
                Ok(group.members.len() as i64 - 1)
            }),
            Async::RuntimeSetError => self.by_helper(|runtime, words| {
                runtime.object(words.word())?.failed = true;
                Ok(0)
            }),
            Async::RuntimeIsError => {
                let operands = self.operands()?;
                Some(vec![self.scalar_helper(Repr::Int(1), &operands, |runtime, words| {
                    Ok(runtime.has_failed(words.word()).into())
                })])
            }
            Async::RuntimeStore => self.set_payload(self.operand(0)?, self.operand_type(0)?),
            Async::RuntimeLoad => Some(vec![self.payload(self.operand(0)?, self.result_type()?)?]),
            Async::RuntimeNumWorkerThreads => Some(vec![self.index(4)]),
            Async::CoroId | Async::CoroBegin | Async::CoroSave => Some(vec![self.index(0)]),
            Async::RuntimeAwait
            | Async::RuntimeAwaitAndResume
            | Async::RuntimeResume
            | Async::RuntimeSetAvailable
            | Async::RuntimeAddRef
            | Async::RuntimeDropRef
            | Async::CoroEnd
            | Async::CoroFree
            | Async::Func => Some(Vec::new()),
            Async::Yield | Async::Return | Async::CoroSuspend => None,
        }
    }

    /// Dataflow tasks take futures for values and give futures for values, as their types ask.
    fn adapt(&mut self, values: &[mlir::Value], types: &[Type]) -> Emitted<Vec<Value>> {
        let adapted = values.iter().zip(types).map(|(&name, &to)| {
            let value = self.values(&[name])?[0];
            self.adapt_value(value, self.ir.type_of(name), to)
        });
        adapted.collect()
    }

    fn adapt_value(&mut self, value: Value, from: Type, to: Type) -> Emitted<Value> {
        let holds = |outer, inner| *self.ir.type_kind(outer) == TypeKind::Future(inner);
        if holds(from, to) {
            self.payload(value, to)
        } else if holds(to, from) {
            Some(self.object(Some((value, self.repr(from)?)), false))
        } else {
            (from == to).then_some(value)
        }
    }

    pub(super) fn rt(&mut self, kind: Rt) -> Emitted<Vec<Value>> {
        let (ir, operands) = (self.ir, self.ir.operands(self.op));
        match kind {
            Rt::MakeReadyFuture => self.adapt(operands, &self.result_types()),
            Rt::BuildReturnPtrPlaceholder => Some(vec![self.object(None, false)]),
            Rt::AwaitFuture
            | Rt::DerefReturnPtrPlaceholder
            | Rt::DerefWorkFunctionArgumentPtrPlaceholder => {
                let held = ir.payload_type(self.operand_type(0)?)?;
                let value = self.payload(self.operand(0)?, held)?;
                Some(vec![self.adapt_value(value, held, self.result_type()?)?])
            }
            Rt::WorkFunctionReturn => {
                let pointee = ir.payload_type(self.operand_type(1)?)?;
                let payload = self.adapt(operands, &[pointee])?.pop()?;
                self.set_payload(payload, pointee)
            }
            Rt::DataflowTask => {
                let body = ir.entry_block(self.op, 0)?;
                let arguments = self.adapt(operands, &ir.types_of(ir.arguments(body)))?;
                let terminator = self.block(body, &arguments)?;
                self.adapt(ir.operands(terminator), &self.result_types())
            }
            Rt::DataflowYield => None,
        }
    }
}
