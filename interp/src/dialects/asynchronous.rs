//! The `async` and `RT` dialects.
//!
//! A task runs to its end as soon as it is made, and a coroutine resumes as soon as it suspends.
//! The [`Schedule`](crate::memory::Schedule) keeps track of what other orders were possible.

use irsmith_ir::{Async, Op, Rt, Type, TypeKind};

use crate::control::Scope;
use crate::machine::{Machine, Vals};
use crate::memory::{Epoch, Epochs, Fork};
use crate::stop::{Halt, Reason, Step, require};
use crate::value::Val;

/// A token, value, group, future or return pointer.
#[derive(Default)]
pub(crate) struct Object {
    pub payload: Option<Val>,
    stored: Epoch,
    /// Set once the object is available, or has failed.
    signal: Option<Epochs>,
    failed: bool,
    members: Vec<usize>,
    /// How many members a group waits for.
    capacity: Option<i64>,
}

impl Machine<'_> {
    fn create(&mut self, object: Object) -> Val {
        self.objects.push(object);
        Val::Object(self.objects.len() - 1)
    }

    /// An object that is available from now on.
    pub(crate) fn ready(&mut self, payload: Option<Val>) -> Val {
        let stored = self.schedule.now();
        let signal = Some(self.schedule.signal());
        self.create(Object { payload, stored, signal, ..Object::default() })
    }

    fn failed(&mut self) -> Val {
        let signal = Some(self.schedule.signal());
        self.create(Object { signal, failed: true, ..Object::default() })
    }

    fn object(&self, position: usize) -> Step<usize> {
        match *self.operand(position)? {
            Val::Object(object) => Ok(object),
            ref other => Err(other.unusable(Reason::PoisonAddress)),
        }
    }

    /// Waits for an object, and returns whether all went well.
    fn wait(&mut self, object: usize) -> Step<bool> {
        let Object { members, capacity, .. } = &self.objects[object];
        if capacity.is_some_and(|capacity| capacity != members.len() as i64) {
            self.doubt("a group is awaited with another number of members than it was made for");
        }
        for &member in if capacity.is_some() { &members[..] } else { std::slice::from_ref(&object) }
        {
            self.spend(1 + self.schedule.size() / 8)?;
            // What is not available yet needs another order of tasks than the one that is run.
            self.schedule.wait(self.objects[member].signal.as_ref().ok_or(Halt::Unsupported)?);
        }
        Ok(!self.has_failed(object))
    }

    fn has_failed(&self, object: usize) -> bool {
        let object = &self.objects[object];
        object.failed || object.members.iter().any(|&member| self.objects[member].failed)
    }

    fn payload(&self, object: usize) -> Val {
        self.objects[object].payload.clone().unwrap_or(Val::Uninitialized(Some(self.current)))
    }

    /// The position of the innermost task or call among the scopes.
    fn innermost_frame(&self) -> Step<usize> {
        let is_frame = |scope: &Scope| matches!(scope, Scope::Call(_) | Scope::Task(..));
        self.scopes.iter().rposition(is_frame).ok_or(Halt::Unsupported)
    }

    /// Lets the caller of the running coroutine go on.
    fn suspend(&mut self, only_async_func: bool) -> Step {
        let frame = self.innermost_frame()?;
        if let Scope::Call(call) = &mut self.scopes[frame]
            && call.fork.is_none()
            && (!only_async_func || call.is_async(self.ir))
        {
            call.fork = Some(self.schedule.fork(self.limits.memory, self.memory.stack_mark())?);
        }
        Ok(())
    }

    /// A failed assertion ends a task with an error. Anywhere else it aborts the program.
    pub(crate) fn fail(&mut self) -> Step {
        let frame = self.innermost_frame()?;
        self.scopes.truncate(frame + 1);
        match self.scopes.pop() {
            Some(Scope::Task(op, fork)) => self.end_task(op, fork, None),
            Some(Scope::Call(call)) if call.is_async(self.ir) => {
                self.return_from(*call, None)?;
            }
            _ => return Err(self.abort()),
        }
        Ok(())
    }

    /// Tokens and values of these types, for what a task yielded or for its failure.
    fn promise(&mut self, types: &[Type], yielded: Option<Vals>) -> Vals {
        let mut yielded = yielded.map(IntoIterator::into_iter);
        let object = |&ty: &Type| match (&mut yielded, self.ir.type_kind(ty)) {
            (None, _) => self.failed(),
            (Some(_), TypeKind::AsyncToken) => self.ready(None),
            (Some(yielded), _) => self.ready(yielded.next()),
        };
        types.iter().map(object).collect()
    }

    pub(crate) fn promise_results(&mut self, function: Op, yielded: Option<Vals>) -> Step<Vals> {
        let (_, types) = self.ir.function_signature(function).ok_or(Halt::Unsupported)?;
        Ok(self.promise(types, yielded))
    }

    pub(crate) fn end_task(&mut self, op: Op, fork: Fork, yielded: Option<Vals>) {
        self.memory.pop_stack(fork.stack_mark);
        let results = self.ir.results(op);
        let objects = self.promise(&self.ir.types_of(results), yielded);
        self.set_all(results, objects);
        self.schedule.detach(fork);
        self.next = self.ir.next_op(op);
    }

    fn start_task(&mut self) -> Step {
        let body = self.body(0)?;
        self.spend(self.schedule.size() / 8)?;
        let fork = self.schedule.fork(self.limits.memory, self.memory.stack_mark())?;
        self.scopes.push(Scope::Task(self.current, fork));
        let mut arguments = Vals::new();
        for position in 0..self.operands().len() {
            let object = self.object(position)?;
            if !self.wait(object)? {
                return self.fail();
            }
            if let TypeKind::AsyncValue(_) = self.ir.type_kind(self.operand_type(position)?) {
                arguments.push(self.payload(object));
            }
        }
        self.set_all(self.ir.arguments(body), arguments);
        self.jump(body);
        Ok(())
    }

    pub(crate) fn asynchronous(&mut self, kind: Async) -> Step {
        match kind {
            Async::Execute => self.start_task(),
            Async::Yield | Async::Return => self.leave(),
            Async::Call => self.call(self.symbol()?, self.operands()),
            Async::Await | Async::AwaitAll => {
                let object = self.object(0)?;
                self.suspend(true)?;
                if self.wait(object)? {
                    self.define_all([self.payload(object)])
                } else {
                    self.fail()
                }
            }
            Async::RuntimeAwait => self.wait(self.object(0)?).map(drop),
            Async::RuntimeAwaitAndResume => {
                self.suspend(false)?;
                self.wait(self.object(0)?).map(drop)
            }
            Async::RuntimeResume => self.suspend(false),
            Async::CoroSuspend => self.branch(1),
            Async::RuntimeCreate | Async::CreateGroup | Async::RuntimeCreateGroup => {
                let capacity = self.operand(0).ok().map(Val::as_index).transpose()?;
                let object = self.create(Object { capacity, ..Object::default() });
                self.define(object)
            }
            Async::AddToGroup | Async::RuntimeAddToGroup => {
                let (member, group) = (self.object(0)?, self.object(1)?);
                let rank = Val::index(self.objects[group].members.len() as i64);
                self.objects[group].members.push(member);
                self.define(self.unspecified(rank))
            }
            Async::RuntimeSetAvailable | Async::RuntimeSetError => {
                let object = self.object(0)?;
                self.objects[object].signal = Some(self.schedule.signal());
                self.objects[object].failed = kind == Async::RuntimeSetError;
                Ok(())
            }
            Async::RuntimeIsError => self.define(Val::bool(self.has_failed(self.object(0)?))),
            Async::RuntimeStore => self.store_payload(),
            Async::RuntimeLoad => {
                let object = self.object(0)?;
                require(!self.schedule.is_unordered(self.objects[object].stored), Reason::Race)?;
                self.define(self.payload(object))
            }
            Async::RuntimeNumWorkerThreads => {
                self.doubt("the number of worker threads is read");
                self.define(Val::index(4))
            }
            Async::CoroId | Async::CoroBegin | Async::CoroSave => self.define(Val::Unspecified),
            Async::CoroEnd
            | Async::CoroFree
            | Async::RuntimeAddRef
            | Async::RuntimeDropRef
            | Async::Func => Ok(()),
        }
    }

    /// Puts the first operand into the second.
    fn store_payload(&mut self) -> Step {
        let object = self.object(1)?;
        self.objects[object].payload = Some(self.operand(0)?.clone());
        self.objects[object].stored = self.schedule.now();
        Ok(())
    }

    /// Dataflow tasks take futures for values and give futures for values, as their types ask.
    fn adapt(&mut self, val: Val, from: Type, to: Type) -> Val {
        let holds = |outer, inner| *self.ir.type_kind(outer) == TypeKind::Future(inner);
        match val {
            Val::Object(object) if holds(from, to) => self.payload(object),
            val if holds(to, from) => {
                self.create(Object { payload: Some(val), ..Object::default() })
            }
            val => val,
        }
    }

    fn adapt_operands(&mut self, targets: &[irsmith_ir::Value]) {
        for (&from, &to) in self.operands().iter().zip(targets) {
            let val =
                self.adapt(self.get(from).clone(), self.ir.type_of(from), self.ir.type_of(to));
            self.set(to, val);
        }
    }

    pub(crate) fn rt(&mut self, kind: Rt) -> Step {
        match kind {
            Rt::MakeReadyFuture | Rt::BuildReturnPtrPlaceholder => {
                let payload = self.operand(0).ok().cloned();
                let object = self.create(Object { payload, ..Object::default() });
                self.define(object)
            }
            Rt::AwaitFuture
            | Rt::DerefReturnPtrPlaceholder
            | Rt::DerefWorkFunctionArgumentPtrPlaceholder => {
                let held = self.ir.payload_type(self.operand_type(0)?).ok_or(Halt::Unsupported)?;
                let wanted = self.ir.type_of(*self.results().first().ok_or(Halt::Unsupported)?);
                let val = self.adapt(self.payload(self.object(0)?), held, wanted);
                self.define(val)
            }
            Rt::WorkFunctionReturn => {
                let pointee =
                    self.ir.payload_type(self.operand_type(1)?).ok_or(Halt::Unsupported)?;
                let val = self.adapt(self.operand(0)?.clone(), self.operand_type(0)?, pointee);
                let pointer = self.object(1)?;
                self.objects[pointer].payload = Some(val);
                Ok(())
            }
            Rt::DataflowTask => {
                self.adapt_operands(self.ir.arguments(self.body(0)?));
                self.enter_once(0)
            }
            Rt::DataflowYield => {
                let Some(Scope::Once(task)) = self.scopes.pop() else {
                    return Err(Halt::Unsupported);
                };
                self.adapt_operands(self.ir.results(task));
                self.next = self.ir.next_op(task);
                Ok(())
            }
        }
    }
}
