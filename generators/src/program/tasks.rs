//! Asynchronous tasks and futures. Every task is awaited in the block that starts it.

use irsmith_ir::{Async, Kind, MemRef, NewOp, Rt, Type, TypeKind, Value};

use super::builder::{Builder, Form, types};
use super::features::{Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Tasks, 10, &[Async::Execute], tasks);
    table.add(Theme::Tasks, 3, &[Async::AwaitAll], tasks);
    table.add(Theme::Tasks, 2, &[Rt::MakeReadyFuture], ready_future);
    table.add(Theme::Tasks, 2, &[Rt::DataflowTask], dataflow_task);
    table.add(Theme::Tasks, 2, &[Rt::WorkFunctionReturn], work_function);
}

struct Task {
    token: Value,
    /// An `!async.value` and the type inside it.
    value: Option<(Value, Type)>,
}

impl Builder<'_, '_> {
    /// Wraps `value` in a future and takes it out again.
    pub fn through_future(&mut self, value: Value) -> Value {
        let ty = self.ir.type_of(value);
        let future = self.compute(
            NewOp::new(Rt::MakeReadyFuture).operands([value]),
            self.ir.ty(TypeKind::Future(ty)),
        );
        self.compute(NewOp::new(Rt::AwaitFuture).operands([future]), ty)
    }

    /// Starts a task that may take the value of the one before it. Tasks that write `target`
    /// wait for one another.
    fn start_task(&mut self, previous: Option<&Task>, target: Option<Value>) -> Task {
        let dependency =
            previous.map(|task| task.token).filter(|_| target.is_some() || self.u.chance(50));
        let operand = previous.and_then(|task| task.value).filter(|_| self.u.chance(60));
        let result = (target.is_none() || self.u.chance(30)).then(|| self.any_type());
        let wrapped = result.map(|ty| self.ir.ty(TypeKind::AsyncValue(ty)));
        let new =
            NewOp::new(Async::Execute).segment(dependency).segment(operand.map(|(value, _)| value));
        let op =
            self.emit(new.results([self.ir.ty(TypeKind::AsyncToken)]).results(wrapped).regions(1));
        self.region(op, 0, operand.map(|(_, ty)| ty).as_slice(), |this, arguments, mark| {
            this.frame.at.parallel_level += 1;
            arguments.iter().for_each(|&argument| this.define(argument, Vec::new()));
            let place = target.map(|target| (target, this.indices(&this.sizes(target))));
            if let Some((target, indices)) = place.clone() {
                this.produce(
                    NewOp::new(MemRef::Load).operands([target]).operands(indices),
                    this.element(target),
                );
            }
            this.some_statements();
            let forms: Vec<Form> = result
                .into_iter()
                .chain(target.map(|target| this.element(target)))
                .map(Form::from)
                .collect();
            let mut values = this.outgoing(mark, &forms);
            if let Some((target, indices)) = place {
                this.emit(
                    NewOp::new(MemRef::Store)
                        .operands(values.pop())
                        .operands([target])
                        .operands(indices),
                );
            }
            this.emit(NewOp::new(Async::Yield).operands(values));
        });
        let results = self.ir.results(op);
        Task { token: results[0], value: results.get(1).copied().zip(result) }
    }
}

fn tasks(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_nest()?;
    let writes = b.allows(MemRef::Store) && b.u.chance(40);
    let target = if writes { b.some_buffer(true) } else { None };
    target.inspect(|&target| b.update_buffer(target, |buffer| buffer.reserved = true));
    let mut started: Vec<Task> = Vec::new();
    for _ in 0..b.u.between(1, 3) {
        started.push(b.start_task(started.last(), target));
    }
    if kind == Async::AwaitAll {
        let size = b.index(started.len() as i64);
        let group = b.compute(
            NewOp::new(Async::CreateGroup).operands([size]),
            b.ir.ty(TypeKind::AsyncGroup),
        );
        for task in &started {
            b.compute(NewOp::new(Async::AddToGroup).operands([task.token, group]), Type::INDEX);
        }
        b.emit(NewOp::new(Async::AwaitAll).operands([group]));
    }
    for task in started.iter().rev() {
        if kind != Async::AwaitAll && (task.value.is_none() || target.is_some() || b.u.chance(30)) {
            b.emit(NewOp::new(Async::Await).operands([task.token]));
        }
        if let Some((value, ty)) = task.value {
            b.produce(NewOp::new(Async::Await).operands([value]), ty);
        }
    }
    target.inspect(|&target| {
        b.update_buffer(target, |buffer| (buffer.reserved, buffer.written) = (false, true))
    });
    Some(())
}

fn ready_future(b: &mut Builder, _: Kind) -> Option<()> {
    let ty = b.any_type();
    let value = b.scalar(ty);
    let awaited = b.through_future(value);
    b.define(awaited, Vec::new());
    Some(())
}

/// A task that lists a value which it uses, and whose result is a future.
fn dataflow_task(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_nest()?;
    let ty = b.any_type();
    let (input, forms) = (b.scalar(ty), [Form::from(ty)]);
    let future =
        b.compute(NewOp::new(kind).operands([input]).regions(1), b.ir.ty(TypeKind::Future(ty)));
    b.region(b.ir.defining_op(future)?, 0, &[], |b, _, mark| {
        b.frame.at.parallel_level += 1;
        b.some_statements();
        let computed = b.outgoing(mark, &forms)[0];
        let result = b.mix(computed, input);
        b.emit(NewOp::new(Rt::DataflowYield).operands([result]));
    });
    b.produce(NewOp::new(Rt::AwaitFuture).operands([future]), types(&forms)[0]);
    Some(())
}

/// The body of a work function, in line: it reads its argument from one pointer, and leaves its
/// result in another, which the caller reads as a future.
fn work_function(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_nest()?;
    let ty = b.any_type();
    let future = b.ir.ty(TypeKind::Future(ty));
    let [argument, result] = [(); 2].map(|()| {
        let pointee = b.u.one_of(&[ty, future]);
        let pointer = b.ir.ty(TypeKind::ReturnPointer(pointee));
        b.compute(NewOp::new(Rt::BuildReturnPtrPlaceholder), pointer)
    });
    let given = b.scalar(ty);
    b.emit(NewOp::new(kind).operands([given, argument]));
    let read = NewOp::new(Rt::DerefWorkFunctionArgumentPtrPlaceholder).operands([argument]);
    let received = b.produce(read, ty);
    b.statements(1);
    let other = b.scalar(ty);
    let computed = b.mix(received, other);
    b.emit(NewOp::new(kind).operands([computed, result]));
    let promised = b.compute(NewOp::new(Rt::DerefReturnPtrPlaceholder).operands([result]), future);
    b.produce(NewOp::new(Rt::AwaitFuture).operands([promised]), ty);
    Some(())
}
