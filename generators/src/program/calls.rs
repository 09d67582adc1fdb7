//! Functions and calls. A callee is built at its first call, around what the caller has.

use irsmith_ir::{
    Arith, Async, Func, InsertPoint, Kind, Mapping, NewOp, Op, Scf, Type, TypeKind, Value,
};

use super::builder::{AffineRole, Builder, Form, Frame, types};
use super::features::{Quirk, Table, Theme};
use super::loops::SIGNED_GREATER;
use crate::arguments::Parameter;
use crate::choices::Choices;

const MAX_RESULTS: usize = 16;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Calls, 10, &[Func::Call], call);
    table.add(Theme::Calls, 2, &[Func::CallIndirect], call);
    table.add_named(Theme::Calls, 3, "recursion", Func::Call, recursion);
    table.add_named(Theme::Calls, 2, "twin-function", Func::Call, twin);
    table.add(Theme::Tasks, 2, &[Async::Call], asynchronous_call);
    table.add_named(Theme::Calls, 1, "unused-function", Func::Call, unused);
}

#[derive(Clone)]
pub(super) struct Callee {
    op: Op,
    name: String,
    parameters: Vec<Parameter>,
    results: Vec<Form>,
    /// The parameters that it returns as they are, after its other results.
    returned: Vec<usize>,
    /// The parallel level that it was built for; above 0 it writes nothing that it is given.
    level: usize,
}

impl Builder<'_, '_> {
    /// Builds the function that takes up the whole budget.
    pub fn entry_function(&mut self, name: &str) -> Vec<Parameter> {
        let (op, frame) = self.start_function(name, false);
        self.frame = frame;
        self.frame.is_entry = true;
        self.frame.shaped_parameters = self.quirk(Quirk::ShapedBoundary);
        self.statements(self.budget);
        self.finish_function(op, &[]);
        self.frame.parameters.clone()
    }

    fn start_function(&mut self, name: &str, private: bool) -> (Op, Frame) {
        let mut new =
            NewOp::new(Func::Func).attribute("sym_name", self.ir.string_attr(name)).regions(1);
        if private {
            new = new.attribute("sym_visibility", self.ir.string_attr("private"));
        }
        let body = self.ir.body();
        let op = self.ir.build(
            if self.u.chance(30) { InsertPoint::End(body) } else { InsertPoint::Start(body) },
            new,
        );
        let region = self.ir.regions(op)[0];
        (op, Frame::new(self.ir.append_block(region, &[])))
    }

    /// Returns whatever nothing has used, and then `returned`, closes the early exits, and sets the
    /// signature.
    fn finish_function(&mut self, op: Op, returned: &[Value]) -> Vec<Form> {
        let (mut results, odds) = (Vec::new(), if self.swarm.is_only_chains() { 3 } else { 20 });
        for value in self.leftovers(0) {
            let as_it_is =
                self.frame.shaped_parameters && self.can_carry(value) && !self.u.chance(odds);
            if as_it_is {
                self.update_buffer(value, |buffer| buffer.escaped = true);
            }
            results.extend(if as_it_is { Some(value) } else { self.digest(value) });
        }
        let surplus = results.split_off(results.len().min(MAX_RESULTS));
        self.absorb(&surplus, &mut results);
        if results.is_empty()
            && self.frame.parameters.iter().all(|parameter| !self.ir.is_memref(parameter.ty))
        {
            let ty = self.any_type();
            results.push(self.scalar(ty));
        }
        self.free_buffers(0);
        let mut forms = self.forms(&results);
        self.emit(NewOp::new(Func::Return).operands(results).operands(returned.to_vec()));
        for (block, visible) in std::mem::take(&mut self.frame.exits) {
            (self.frame.at.block, self.frame.visible) = (block, visible);
            let values = self.outgoing(0, &forms);
            self.emit(NewOp::new(Func::Return).operands(values).operands(returned.to_vec()));
        }
        forms.extend(self.forms(returned));
        self.set_signature(op, &types(&forms));
        self.shuffle_blocks(op);
        forms
    }

    fn set_signature(&mut self, op: Op, results: &[Type]) {
        let inputs = self.ir.types_of(self.ir.arguments(self.frame.entry));
        let signature = self.ir.type_attr(self.ir.function_type(&inputs, results));
        self.ir.set_attribute(op, "function_type", signature);
    }

    fn shuffle_blocks(&mut self, function: Op) {
        let region = self.ir.regions(function)[0];
        let mut blocks = self.ir.blocks(region).to_vec().split_off(1);
        if blocks.len() > 1 && self.quirk(Quirk::ShuffledBlocks) {
            self.u.shuffle(&mut blocks);
            blocks.into_iter().for_each(|block| self.ir.insert_block(block, region, 1));
        }
    }

    /// Builds a function inside `frame`, then comes back to the caller.
    fn within<T>(&mut self, mut frame: Frame, build: impl FnOnce(&mut Self) -> T) -> T {
        frame.at.depth = self.frame.at.depth + 1;
        frame.at.trips = self.frame.at.trips;
        frame.at.parallel_level = self.frame.at.parallel_level;
        let caller = std::mem::replace(&mut self.frame, frame);
        let built = build(self);
        self.frame = caller;
        built
    }

    fn new_callee(&mut self) -> Callee {
        let mut given: Vec<_> = (0..self.u.below(3))
            .filter_map(|_| self.existing(|this, value| this.can_create(&this.form(value))))
            .collect();
        let buffers = self.candidates(|it| self.is_buffer(it) && self.can_allocate(&self.form(it)));
        if let Some(buffer) = self.u.recent(&buffers).filter(|_| self.u.chance(60)) {
            let twice = self.u.chance(50) && self.quirk(Quirk::AliasedArguments);
            given.extend(vec![buffer; 1 + usize::from(twice)]);
        }
        let (name, private) = (self.fresh_symbol("g"), !self.u.chance(25));
        let (op, mut frame) = self.start_function(&name, private);
        frame.shaped_parameters = true;
        let forms = self.forms(&given);
        self.within(frame, |this| {
            for Form { ty, sizes } in forms {
                this.add_parameter(Parameter { ty, sizes, range: None });
            }
            this.statements(1);
            this.some_statements();
            let arguments = this.ir.arguments(this.frame.entry).to_vec();
            let odds = |value| if this.buffer(value).is_some() { 40 } else { 10 };
            let odds: Vec<_> = arguments.iter().map(|&it| odds(it)).collect();
            let returned: Vec<_> = (0..odds.len()).filter(|&at| this.u.chance(odds[at])).collect();
            let results = this
                .finish_function(op, &returned.iter().map(|&at| arguments[at]).collect::<Vec<_>>());
            Callee {
                op,
                name,
                parameters: this.frame.parameters.clone(),
                results,
                returned,
                level: this.frame.at.parallel_level,
            }
        })
    }

    fn arguments_for(&mut self, callee: &Callee) -> Vec<Value> {
        let mut arguments: Vec<Value> = Vec::new();
        for (at, Parameter { ty, sizes, range }) in callee.parameters.iter().enumerate() {
            let form = Form { ty: *ty, sizes: sizes.clone() };
            arguments.push(match range {
                Some((low, high)) => self.between(*ty, *low, *high, AffineRole::None),
                // Deallocation passes may return a copy, so only the result is used from here on.
                None if self.ir.is_memref(*ty) && callee.returned.contains(&at) => {
                    self.private_buffer(&form)
                }
                None if self.ir.is_memref(*ty) => self.buffer_argument(&form, &arguments),
                None => self.value(&form),
            });
        }
        arguments
    }

    fn buffer_argument(&mut self, form: &Form, earlier: &[Value]) -> Value {
        let may_alias = !earlier.is_empty() && self.quirk(Quirk::AliasedArguments);
        let apart = |this: &Self, value| {
            earlier.iter().all(|&other| this.facts(other).buffer != this.facts(value).buffer)
        };
        let fitting =
            self.candidates(|value| self.form(value) == *form && (may_alias || apart(self, value)));
        let value = self.u.recent(&fitting).unwrap_or_else(|| self.allocate_on_heap(form));
        self.update_buffer(value, |buffer| (buffer.written, buffer.escaped) = (true, true));
        value
    }

    fn emit_call(&mut self, kind: Kind, callee: &Callee, arguments: Vec<Value>) -> Op {
        let symbol = self.ir.symbol_attr(&callee.name);
        let new = if kind == Func::CallIndirect {
            let ty = self.ir.function_type(&self.ir.types_of(&arguments), &types(&callee.results));
            NewOp::new(kind)
                .operands([self.compute(NewOp::new(Func::Constant).attribute("value", symbol), ty)])
        } else {
            NewOp::new(kind).attribute("callee", symbol)
        };
        let op = self.emit(new.operands(arguments).results(types(&callee.results)));
        self.define_results(op, &callee.results);
        op
    }

    fn earlier_callee(&mut self) -> Option<Callee> {
        let callee = self.callees.get(self.u.below(self.callees.len()))?;
        let fits =
            self.frame.at.trips <= 12 && (callee.level > 0 || self.frame.at.parallel_level == 0);
        fits.then(|| callee.clone())
    }
}

fn call(b: &mut Builder, kind: Kind) -> Option<()> {
    let callee = match b.earlier_callee() {
        Some(callee) if b.u.chance(45) => callee,
        _ => {
            b.room_to_nest()?;
            let callee = b.new_callee();
            b.callees.push(callee.clone());
            callee
        }
    };
    let arguments = b.arguments_for(&callee);
    b.emit_call(kind, &callee, arguments);
    Some(())
}

/// A new `async.func` on numbers, whose result is awaited at once.
fn asynchronous_call(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_nest()?;
    let (name, ty) = (b.fresh_symbol("a"), b.any_type());
    let promised = b.ir.ty(TypeKind::AsyncValue(ty));
    let (op, frame) = b.start_function(&name, true);
    b.ir.set_kind(op, Async::Func);
    let parameters = b.within(frame, |b| {
        b.frame.at.scalars_only = true;
        b.some_statements();
        let result = b.outgoing(0, &[ty.into()]);
        b.emit(NewOp::new(Async::Return).operands(result));
        b.set_signature(op, &[promised]);
        b.frame.parameters.clone()
    });
    let (results, returned, level) = (Vec::new(), Vec::new(), b.frame.at.parallel_level);
    let new = NewOp::new(kind).attribute("callee", b.ir.symbol_attr(&name));
    let new =
        new.operands(b.arguments_for(&Callee { op, name, parameters, results, returned, level }));
    let value = b.compute(new, promised);
    b.produce(NewOp::new(Async::Await).operands([value]), ty);
    Some(())
}

/// A function that nothing calls, unless a later call picks it.
fn unused(b: &mut Builder, _: Kind) -> Option<()> {
    b.room_to_nest()?;
    let callee = b.new_callee();
    b.callees.push(callee);
    Some(())
}

/// A copy of an earlier function under another name, which may differ in one operand order.
fn twin(b: &mut Builder, kind: Kind) -> Option<()> {
    let original = b.earlier_callee()?;
    let (op, name) = (b.ir.clone_op(original.op, &mut Mapping::default()), b.fresh_symbol("g"));
    let symbol = b.ir.string_attr(&name);
    b.ir.set_attribute(op, "sym_name", symbol);
    b.ir.insert(op, InsertPoint::After(original.op));
    let subtraction =
        b.ir.walk(op)
            .find(|&inner| matches!(b.ir.kind(inner), Kind::Arith(Arith::SubI | Arith::SubF)));
    if let Some(inner) = subtraction.filter(|_| b.u.chance(50)) {
        let swapped = [b.ir.operands(inner)[1], b.ir.operands(inner)[0]];
        b.ir.set_operands(inner, &swapped);
    }
    let arguments = b.arguments_for(&original);
    b.emit_call(kind, &Callee { op, name, ..original }, arguments);
    Some(())
}

/// Functions that call one another at random. Each takes a depth. It either stops when that runs
/// out, or calls only those before it in the family, so every cycle counts down.
fn recursion(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_nest().filter(|()| {
        b.frame.at.trips <= 4 && (b.allows(Scf::If) || b.allows(irsmith_ir::Cf::CondBranch))
    })?;
    let ty = b.any_type();
    let parameters = vec![
        Parameter { ty: Type::I32, sizes: Vec::new(), range: Some((0, 2)) },
        Parameter { ty, sizes: Vec::new(), range: None },
    ];
    let (mut family, mut frames) = (Vec::new(), Vec::new());
    for _ in 0..b.u.between(1, 3) {
        let (name, private) = (b.fresh_symbol("r"), !b.u.chance(40));
        let (op, frame) = b.start_function(&name, private);
        family.push(Callee {
            op,
            name,
            parameters: parameters.clone(),
            results: vec![ty.into()],
            returned: Vec::new(),
            level: 0,
        });
        frames.push(frame);
    }
    for (index, frame) in frames.into_iter().enumerate() {
        b.within(frame, |b| {
            let (depth, seed) =
                (b.add_parameter(parameters[0].clone()), b.add_parameter(parameters[1].clone()));
            b.frame.open = false;
            b.frame.at.trips *= 40;
            let result = if index > 0 && b.u.chance(60) {
                recursive_calls(b, &family[..index], depth, seed)
            } else {
                guarded_calls(b, &family, depth, seed)?
            };
            b.emit(NewOp::new(Func::Return).operands([result]));
            b.set_signature(family[index].op, &[ty]);
            Some(())
        })?;
    }
    let (first, arguments) = (b.u.below(family.len()), b.arguments_for(&family[0]));
    b.emit_call(kind, &family[first], arguments);
    Some(())
}

fn guarded_calls(b: &mut Builder, family: &[Callee], depth: Value, seed: Value) -> Option<Value> {
    let (zero, one) = (b.integer(Type::I32, 0), b.integer(Type::I32, 1));
    let goes_on = b.compare_by(SIGNED_GREATER, depth, zero);
    let descend = |b: &mut Builder| {
        let less = b.compute(NewOp::new(Arith::SubI).operands([depth, one]), Type::I32);
        recursive_calls(b, family, less, seed)
    };
    if b.allows(Scf::If) && !(b.allows(irsmith_ir::Cf::CondBranch) && b.u.chance(50)) {
        let op = b
            .emit(NewOp::new(Scf::If).operands([goes_on]).results([b.ir.type_of(seed)]).regions(2));
        for arm in 0..2 {
            b.region(op, arm, &[], |b, _, _| {
                let result = if arm == 0 { descend(b) } else { seed };
                b.emit(NewOp::new(Scf::Yield).operands([result]));
            });
        }
        return Some(b.ir.results(op)[0]);
    }
    let (deeper, done) = (b.new_block(&[])?, b.new_block(&[])?);
    b.fork(goes_on, (deeper, Vec::new()), (done, Vec::new()));
    b.frame.at.block = done;
    b.emit(NewOp::new(Func::Return).operands([seed]));
    b.frame.at.block = deeper;
    Some(descend(b))
}

fn recursive_calls(b: &mut Builder, callable: &[Callee], depth: Value, seed: Value) -> Value {
    let (form, mark) = (b.form(seed), b.frame.visible.len());
    b.frame.at.can_branch = false;
    for _ in 0..b.u.between(1, 2) {
        let (callee, argument) = (b.u.below(callable.len()), b.value(&form));
        b.emit_call(Func::Call.into(), &callable[callee], vec![depth, argument]);
    }
    let extra = b.u.below(3);
    b.statements(extra);
    b.outgoing(mark, &[form])[0]
}
