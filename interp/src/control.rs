//! Entering and leaving blocks, regions and functions.

use irsmith_ir::{Affine, Async, Block, Ir, Kind, Op, Scf, Value};

use crate::arithmetic::{Function, fits_signed, signed, truncate};
use crate::machine::{Machine, Vals};
use crate::memory::Fork;
use crate::program::Code;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::Val;

/// A region that is running, and what happens when its terminator is reached.
pub(crate) enum Scope {
    Call(Box<Call>),
    /// The terminator's operands become the results of this op.
    Once(Op),
    Loop(Loop),
    /// The second region of this `scf.while`.
    While(Op),
    /// The body of this `async.execute`.
    Task(Op, Fork),
    Driven(Op, Box<dyn Driver>),
}

impl Scope {
    /// The op whose region this is, unless that is a function.
    pub fn owner(&self) -> Option<Op> {
        match *self {
            Self::Call(_) => None,
            Self::Once(op)
            | Self::Loop(Loop { op, .. })
            | Self::While(op)
            | Self::Task(op, _)
            | Self::Driven(op, _) => Some(op),
        }
    }
}

/// The state of an op that runs its regions in a way of its own.
pub(crate) trait Driver {
    /// Called at the start, and then with each terminator reached. Returns the block to run next,
    /// having set its arguments, or sets the op's results and returns `None`.
    fn resume(&mut self, machine: &mut Machine<'_>, terminator: Option<Op>) -> Step<Option<Block>>;
}

pub(crate) struct Call {
    pub function: Op,
    caller: Option<Op>,
    /// The registers of an outer call of the same function.
    outer: Option<Vec<(Value, Val)>>,
    stack_mark: usize,
    /// Set once a coroutine has suspended: from there on it runs alongside its caller.
    pub fork: Option<Fork>,
}

impl Call {
    pub fn is_async(&self, ir: &Ir) -> bool {
        ir.kind(self.function) == Async::Func
    }
}

/// A counted loop. Its body takes the induction variable and then the carried values.
pub(crate) struct Loop {
    op: Op,
    body: Block,
    range: Range,
    stack_mark: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub lower: u128,
    pub upper: u128,
    pub step: u128,
    pub width: u32,
    pub is_signed: bool,
}

impl Range {
    pub fn of_indices(lower: i64, upper: i64, step: i64) -> Self {
        let [lower, upper, step] = [lower, upper, step].map(|index| u128::from(index as u64));
        Self { lower, upper, step, width: 64, is_signed: true }
    }

    #[inline]
    fn is_less(&self, a: u128, b: u128) -> bool {
        if self.is_signed { signed(a, self.width) < signed(b, self.width) } else { a < b }
    }
}

impl Machine<'_> {
    #[inline]
    pub(crate) fn jump(&mut self, block: Block) {
        self.next = self.ir.first_op(block);
    }

    /// Runs a region of the current op once, if it has a body, and takes its results from it.
    pub(crate) fn enter_once(&mut self, region: usize) -> Step {
        if let Ok(body) = self.body(region) {
            self.scopes.push(Scope::Once(self.current));
            self.jump(body);
        }
        Ok(())
    }

    /// Hands the current op over to `driver`.
    pub(crate) fn drive(&mut self, driver: impl Driver + 'static) -> Step {
        self.resume(self.current, Box::new(driver), None)
    }

    fn resume(&mut self, op: Op, mut driver: Box<dyn Driver>, terminator: Option<Op>) -> Step {
        self.current = op;
        match driver.resume(self, terminator)? {
            Some(block) => {
                self.scopes.push(Scope::Driven(op, driver));
                self.jump(block);
            }
            None => self.next = self.ir.next_op(op),
        }
        Ok(())
    }

    /// Gives `op` its results and goes on after it.
    pub(crate) fn finish(&mut self, op: Op, results: &[Value]) {
        self.forward(results, self.ir.results(op));
        self.next = self.ir.next_op(op);
    }

    /// Executes a terminator that hands its operands to the enclosing op.
    pub(crate) fn leave(&mut self) -> Step {
        let (terminator, values) = (self.current, self.operands());
        if let Some(Scope::Loop(Loop { body, range, stack_mark, .. })) = self.scopes.last_mut() {
            self.memory.pop_stack(*stack_mark);
            let next = truncate(range.lower.wrapping_add(range.step), range.width);
            if range.is_less(next, range.upper) {
                let body = *body;
                range.lower = next;
                self.iterate(body, next, values);
                return Ok(());
            }
        }
        match self.scopes.pop().ok_or(Halt::Unsupported)? {
            Scope::Once(op) | Scope::Loop(Loop { op, .. }) => self.finish(op, values),
            Scope::While(op) => {
                self.current = op;
                self.enter_while(values)?;
            }
            Scope::Call(call) => match call.caller {
                // With no registers to put back or promises to make, results go straight across.
                Some(caller) if call.outer.is_none() && !call.is_async(self.ir) => {
                    self.end_call(*call);
                    self.finish(caller, values);
                }
                _ => self.return_from(*call, Some(self.get_all(values)))?,
            },
            Scope::Task(op, fork) => self.end_task(op, fork, Some(self.get_all(values))),
            Scope::Driven(op, driver) => self.resume(op, driver, Some(terminator))?,
        }
        Ok(())
    }

    pub(crate) fn enter_while(&mut self, values: &[Value]) -> Step {
        let before = self.body(0)?;
        self.forward(values, self.ir.arguments(before));
        self.scopes.push(Scope::While(self.current));
        self.jump(before);
        Ok(())
    }

    /// Checks the bounds of a loop, and counts its iterations.
    pub(crate) fn trip_count(&self, range: Range) -> Step<u128> {
        let Range { lower, upper, step, width, is_signed } = range;
        if signed(step, width) <= 0 {
            require(step != 0 && !is_signed, Reason::NonPositiveStep)?;
            self.doubt("the step of an unsigned loop has its top bit set");
        }
        let span = signed(upper, width).checked_sub(signed(lower, width));
        if is_signed && !span.is_some_and(|span| fits_signed(span, width)) {
            self.doubt("the distance between a loop's bounds overflows");
        }
        if !range.is_less(lower, upper) {
            return Ok(0);
        }
        let trips = truncate(upper.wrapping_sub(lower), width).div_ceil(step);
        if range.is_less(truncate(lower.wrapping_add(trips.wrapping_mul(step)), width), upper) {
            self.doubt("an induction variable wraps around");
        }
        Ok(trips)
    }

    /// Stops now if the current op will use up the fuel with nothing else to show for it.
    pub(crate) fn check_affordable(&self, trips: u128) -> Step {
        let is_quiet = |op: Op| match &self.code[op.index()] {
            Code::Elementwise(operation) => !matches!(operation.function, Function::Divide { .. }),
            Code::Constant(_) | Code::Elements(_) | Code::Pair(_) => true,
            _ => {
                matches!(
                    self.ir.kind(op),
                    Kind::Scf(Scf::Yield | Scf::Reduce | Scf::ReduceReturn | Scf::ExecuteRegion)
                        | Kind::Affine(Affine::Apply | Affine::Min | Affine::Max | Affine::Yield)
                )
            }
        };
        if trips > self.fuel.get().into() && self.ir.walk(self.current).skip(1).all(is_quiet) {
            return Err(Halt::OutOfFuel);
        }
        Ok(())
    }

    pub(crate) fn enter_loop(&mut self, range: Range, initial: &[Value]) -> Step {
        let (op, body) = (self.current, self.body(0)?);
        let trips = self.trip_count(range)?;
        if trips == 0 {
            self.finish(op, initial);
            return Ok(());
        }
        self.check_affordable(trips)?;
        self.scopes.push(Scope::Loop(Loop {
            op,
            body,
            range,
            stack_mark: self.memory.stack_mark(),
        }));
        self.iterate(body, range.lower, initial);
        Ok(())
    }

    #[inline]
    fn iterate(&mut self, body: Block, induction: u128, carried: &[Value]) {
        if let Some((&variable, arguments)) = self.ir.arguments(body).split_first() {
            self.forward(carried, arguments);
            self.set_bits(variable, induction);
        }
        self.jump(body);
    }

    /// Calls `function` from the current op.
    pub(crate) fn call(&mut self, function: Op, arguments: &[Value]) -> Step {
        let Some(body) = self.ir.entry_block(function, 0) else {
            return self.call_runtime(function, &self.get_all(arguments));
        };
        if matches!(self.code[function.index()], Code::Unsupported) {
            return Err(Halt::Unsupported);
        }
        self.enter_function(function, body, Some(self.current))?;
        self.forward(arguments, self.ir.arguments(body));
        Ok(())
    }

    /// Starts a call from `caller`, or from outside. The arguments are still to be set.
    pub(crate) fn enter_function(&mut self, function: Op, body: Block, caller: Option<Op>) -> Step {
        self.call_depth += 1;
        if self.call_depth > self.limits.call_depth {
            return Err(Halt::TooDeep);
        }
        let is_recursive = !self.running_functions.insert(function);
        let outer = is_recursive.then(|| self.put_aside(function)).transpose()?;
        let stack_mark = self.memory.stack_mark();
        self.scopes.push(Scope::Call(Box::new(Call {
            function,
            caller,
            outer,
            stack_mark,
            fork: None,
        })));
        self.jump(body);
        Ok(())
    }

    fn put_aside(&mut self, function: Op) -> Step<Vec<(Value, Val)>> {
        let ir = self.ir;
        let values = ir.walk(function).flat_map(|op| {
            ir.results(op).iter().chain(ir.child_blocks(op).flat_map(|block| ir.arguments(block)))
        });
        let saved: Vec<_> = values.map(|&value| (value, self.get(value).clone())).collect();
        self.spend(saved.len() as u64 / 2)?;
        self.memory.claim(saved.len() as u64, self.limits.memory)?;
        Ok(saved)
    }

    /// What the outer calls of recursive functions hold.
    pub(crate) fn registers_put_aside(&self) -> impl Iterator<Item = &Val> {
        let saved = self.scopes.iter().filter_map(|scope| match scope {
            Scope::Call(call) => call.outer.as_ref(),
            _ => None,
        });
        saved.flatten().map(|(_, val)| val)
    }

    /// Ends a call. Only an `async.func` can end without results, by failing.
    pub(crate) fn return_from(&mut self, call: Call, results: Option<Vals>) -> Step {
        let results = match results {
            Some(results) if !call.is_async(self.ir) => results,
            results => self.promise_results(call.function, results)?,
        };
        let caller = call.caller;
        self.end_call(call);
        self.next = caller.and_then(|caller| self.ir.next_op(caller));
        match caller {
            Some(caller) => self.set_all(self.ir.results(caller), results),
            None => self.returned = Some(results),
        }
        Ok(())
    }

    fn end_call(&mut self, call: Call) {
        self.call_depth -= 1;
        self.memory.pop_stack(call.stack_mark);
        self.memory.pop_frame(call.stack_mark);
        if let Some(fork) = call.fork {
            self.schedule.detach(fork);
        }
        if let Some(outer) = call.outer {
            self.memory.release(outer.len() as u64);
            outer.into_iter().for_each(|(value, val)| self.set(value, val));
        } else {
            self.running_functions.remove(&call.function);
        }
    }
}
