//! Small modules with the shapes that trouble a conversion driver: nested and graph regions,
//! unreachable blocks, and blocks that are not in the order of control flow.

use arbitrary::Unstructured;
use irsmith_ir::{
    Arith, Block, Cf, Func, InsertPoint, Kind, Module, NewOp, Op, Region, Scf, Type, Value,
};

use super::{Flavour, SOURCE_OPS};
use crate::choices::Choices;

const MAX_NESTING: usize = 2;

pub(super) fn module(u: &mut Unstructured<'_>, flavour: Flavour) -> Module {
    let registered = flavour == Flavour::Runnable || u.chance(25);
    let types = &flavour.types()[..=u.below(flavour.types().len())];
    let mut builder = Builder {
        budget: 3 + u.below(12),
        u,
        module: Module::new(),
        unregistered: flavour == Flavour::Abstract,
        registered,
        types,
        visible: Vec::new(),
        callees: Vec::new(),
        nesting: 0,
    };
    if registered && builder.u.chance(60) {
        let budget = std::mem::replace(&mut builder.budget, 2);
        builder.function("g");
        builder.budget = budget;
    }
    builder.function("f");
    if flavour == Flavour::Runnable {
        builder.main();
    }
    builder.module
}

/// How control leaves a region.
#[derive(Clone, Copy)]
enum Exit<'t> {
    Unregistered,
    Through(Kind, &'t [Type]),
}

struct Builder<'a, 'b> {
    u: &'a mut Unstructured<'b>,
    module: Module,
    unregistered: bool,
    registered: bool,
    types: &'static [Type],
    /// About how many more ops to make.
    budget: usize,
    visible: Vec<Value>,
    callees: Vec<(&'static str, Vec<Type>, Vec<Type>)>,
    nesting: usize,
}

impl Builder<'_, '_> {
    fn some_types(&mut self) -> Vec<Type> {
        (0..self.u.one_of(&[1, 0, 1, 2])).map(|_| self.u.one_of(self.types)).collect()
    }

    fn emit(&mut self, block: Block, new: NewOp) -> Op {
        self.module.build(InsertPoint::End(block), new)
    }

    fn emit_value(&mut self, block: Block, new: NewOp) -> Value {
        let op = self.emit(block, new);
        self.module.results(op)[0]
    }

    fn constant(&mut self, block: Block, ty: Type, value: i128) -> Value {
        let value = self.module.int_attr(ty, value);
        self.emit_value(block, NewOp::new(Arith::Constant).attribute("value", value).results([ty]))
    }

    fn unregistered_op(&mut self) -> NewOp {
        NewOp::new(self.module.kind_named(self.u.one_of(&SOURCE_OPS)))
    }

    fn value(&mut self, block: Block, ty: Type) -> Value {
        let fitting: Vec<_> = self
            .visible
            .iter()
            .copied()
            .filter(|&value| self.module.type_of(value) == ty)
            .collect();
        self.u.recent(&fitting).unwrap_or_else(|| self.fresh_value(block, ty))
    }

    fn fresh_value(&mut self, block: Block, ty: Type) -> Value {
        let value = if self.unregistered && (ty.is_float() || !self.registered) {
            let new = self.unregistered_op().results([ty]);
            self.emit_value(block, new)
        } else {
            let number = self.u.one_of(&[3, 0, 1, -1, -77, 0x5a5a_a5a5]);
            self.constant(block, ty, number)
        };
        self.visible.push(value);
        value
    }

    fn values(&mut self, block: Block, types: &[Type]) -> Vec<Value> {
        types.iter().map(|&ty| self.value(block, ty)).collect()
    }

    fn any_values(&mut self) -> Vec<Value> {
        (0..self.u.one_of(&[1, 0, 1, 2])).filter_map(|_| self.u.recent(&self.visible)).collect()
    }

    fn compare(&mut self, block: Block, predicate: i128, operands: [Value; 2]) -> Value {
        let predicate = self.module.int_attr(Type::I64, predicate);
        let new = NewOp::new(Arith::CmpI).operands(operands).attribute("predicate", predicate);
        self.emit_value(block, new.results([Type::I1]))
    }

    fn condition(&mut self, block: Block) -> Value {
        let operands = [self.value(block, Type::I32), self.fresh_value(block, Type::I32)];
        let predicate = self.u.below(10) as i128;
        self.compare(block, predicate, operands)
    }

    fn arithmetic(&mut self, block: Block, kind: Arith, operands: [Value; 2]) -> Value {
        let new = NewOp::new(kind).operands(operands);
        self.emit_value(block, new.results([self.module.type_of(operands[0])]))
    }

    fn declare(&mut self, name: &str, inputs: &[Type], results: &[Type]) -> Region {
        let ir = &self.module;
        let new = NewOp::new(Func::Func)
            .attribute("sym_name", ir.string_attr(name))
            .attribute("function_type", ir.type_attr(ir.function_type(inputs, results)));
        let function = self.emit(self.module.body(), new.regions(1));
        self.module.regions(function)[0]
    }

    fn function(&mut self, name: &'static str) {
        let inputs = [vec![self.u.one_of(self.types)], self.some_types()].concat();
        let mut results = self.some_types();
        results.extend((!self.unregistered).then(|| self.u.one_of(self.types)));
        let body = self.declare(name, &inputs, &results);
        self.flow_graph(body, &inputs, Exit::Through(Func::Return.into(), &results));
        self.callees.push((name, inputs, results));
    }

    /// Calls each function, and returns their results in a type that no converter changes.
    fn main(&mut self) {
        let count = self.callees.iter().map(|callee| callee.2.len()).sum();
        let body = self.declare("main", &[], &vec![Type::I64; count]);
        let block = self.module.append_block(body, &[]);
        let mut widened = Vec::new();
        for callee in 0..self.callees.len() {
            let call = self.call(block, callee);
            for result in self.module.results(call).to_vec() {
                let new = NewOp::new(Arith::ExtUI).operands([result]).results([Type::I64]);
                widened.push(self.emit_value(block, new));
            }
        }
        self.emit(block, NewOp::new(Func::Return).operands(widened));
    }

    fn call(&mut self, block: Block, callee: usize) -> Op {
        let (name, inputs, results) = self.callees[callee].clone();
        let new = NewOp::new(Func::Call).attribute("callee", self.module.symbol_attr(name));
        let new = new.operands(self.values(block, &inputs)).results(results);
        self.emit(block, new)
    }

    /// Fills `region` with blocks. Each has an earlier one as its parent, which dominates it.
    fn flow_graph(&mut self, region: Region, arguments: &[Type], exit: Exit<'_>) {
        let count = if self.u.chance(35) { 2 + self.u.below(3) } else { 1 };
        let mut blocks = vec![self.module.append_block(region, arguments)];
        let mut lineages = vec![vec![0]];
        for at in 1..count {
            let (types, position) = (self.some_types(), at - self.u.below(at));
            blocks.push(self.module.create_block(&types));
            self.module.insert_block(blocks[at], region, position);
            lineages.push([&*lineages[self.u.below(at)], &[at]].concat());
        }
        let parent = |at: usize| lineages[at].iter().rev().nth(1).copied();
        let unreachable = (count > 1 && self.u.chance(12)).then_some(count - 1);

        let outer = self.visible.len();
        let mut defined: Vec<Vec<Value>> = Vec::new();
        for (at, &block) in blocks.iter().enumerate() {
            let dominators = &lineages[at][..lineages[at].len() - 1];
            self.visible.extend(dominators.iter().flat_map(|&dominator| &defined[dominator]));
            let inherited = self.visible.len();
            self.fill(block, if count == 1 { 6 } else { 3 });
            let is_child = |next: usize| parent(next) == Some(at);
            // Another edge is harmless if it too comes by way of its target's parent.
            let may_join = |next: usize| {
                parent(next).is_some_and(|parent| lineages[at].contains(&parent))
                    && (next > at || self.unregistered)
            };
            let targets: Vec<_> = (1..count)
                .filter(|&next| Some(next) != unreachable)
                .filter(|&next| is_child(next) || may_join(next) && self.u.chance(40))
                .map(|next| blocks[next])
                .collect();
            self.terminate(block, &targets, exit);
            defined.push(self.visible.split_off(inherited));
            self.visible.truncate(outer);
        }
    }

    fn terminate(&mut self, block: Block, targets: &[Block], exit: Exit<'_>) {
        let new = match exit {
            Exit::Through(kind, types) if targets.is_empty() => {
                NewOp::new(kind).operands(self.values(block, types))
            }
            Exit::Through(..) if !self.unregistered || self.registered && self.u.chance(70) => {
                self.branch(block, targets)
            }
            _ => self.unregistered_op().operands(self.any_values()),
        };
        self.emit(block, new.successors(targets.iter().copied()));
    }

    fn branch(&mut self, block: Block, targets: &[Block]) -> NewOp {
        let mut forwarded = Vec::new();
        for &target in targets {
            let types = self.module.types_of(self.module.arguments(target));
            forwarded.push(self.values(block, &types));
        }
        let (first, others) = (forwarded[0].clone(), forwarded[1..].concat());
        match targets.len() {
            1 => NewOp::new(Cf::Branch).operands(first),
            2 => NewOp::new(Cf::CondBranch)
                .segment([self.condition(block)])
                .segment(first)
                .segment(others),
            count => {
                let flag = self.value(block, Type::I32);
                let ir = &self.module;
                let ty = ir.vector_type(&[Some(count as i64 - 1)], Type::I32);
                let sizes = forwarded[1..].iter().map(|values| values.len() as i64);
                NewOp::new(Cf::Switch)
                    .segment([flag])
                    .segment(first)
                    .segment(others)
                    .attribute(
                        "case_values",
                        ir.dense_attr(ty, (1..count as u128).map(|n| 2 * n - 1)),
                    )
                    .attribute("case_operand_segments", ir.dense_array_attr(Type::I32, sizes))
            }
        }
    }

    /// Makes the arguments of `block` visible, and adds up to `most` ops.
    fn fill(&mut self, block: Block, most: usize) {
        self.visible.extend(self.module.arguments(block));
        for _ in 0..(usize::from(self.nesting == 0) + self.u.below(most)).min(self.budget) {
            self.budget = self.budget.saturating_sub(1);
            let results = if self.registered && (!self.unregistered || self.u.chance(50)) {
                self.registered_op(block)
            } else {
                self.abstract_op(block)
            };
            self.visible.extend(results);
        }
    }

    fn nested(&mut self, build: impl FnOnce(&mut Self)) {
        let outer = self.visible.len();
        self.nesting += 1;
        build(self);
        self.nesting -= 1;
        self.visible.truncate(outer);
    }

    fn abstract_op(&mut self, block: Block) -> Vec<Value> {
        let regions =
            if self.nesting < MAX_NESTING { self.u.one_of(&[0, 0, 0, 0, 0, 1, 1, 2]) } else { 0 };
        let new = self.unregistered_op().operands(self.any_values()).results(self.some_types());
        let op = self.emit(block, new.regions(regions));
        for region in self.module.regions(op).to_vec() {
            let arguments = self.some_types();
            self.nested(|this| this.flow_graph(region, &arguments, Exit::Unregistered));
            if self.module.is_graph_region(region) && self.u.chance(15) {
                self.use_before_definition(self.module.blocks(region)[0]);
            }
        }
        self.module.results(op).to_vec()
    }

    fn use_before_definition(&mut self, block: Block) {
        let ir = &self.module;
        let is_free = |&op: &Op| matches!(ir.kind(op), Kind::Unknown(_));
        let users: Vec<_> = ir.ops(block).filter(is_free).collect();
        let values: Vec<_> = ir.ops(block).flat_map(|op| ir.results(op)).copied().collect();
        if let (Some(user), Some(value)) = (self.u.any_of(&users), self.u.recent(&values)) {
            let operands = [&[value], ir.operands(user)].concat();
            self.module.set_operands(user, &operands);
        }
    }

    /// MLIR looks for no symbol beyond an unregistered op.
    fn sees_symbols(&self, block: Block) -> bool {
        let ir = &self.module;
        ir.block_owner(block)
            .is_some_and(|op| ir.ancestors(op).all(|op| ir.kind(op).row().is_some()))
    }

    fn registered_op(&mut self, block: Block) -> Vec<Value> {
        let op = match self.u.below(8) {
            4 | 5 if !self.callees.is_empty() && self.sees_symbols(block) => self.call(block, 0),
            5.. if self.nesting < MAX_NESTING => self.structured_op(block),
            _ => {
                let ty = Some(self.u.one_of(self.types))
                    .filter(|ty| !ty.is_float())
                    .unwrap_or(Type::I32);
                let operands = [(); 2].map(|()| {
                    if self.u.chance(30) {
                        self.fresh_value(block, ty)
                    } else {
                        self.value(block, ty)
                    }
                });
                let kind = self.u.one_of(&[Arith::AddI, Arith::MulI]);
                return vec![self.arithmetic(block, kind, operands)];
            }
        };
        self.module.results(op).to_vec()
    }

    /// Gives region `at` of `op` one block, which yields values of these types.
    fn yielding_body(&mut self, op: Op, at: usize, arguments: &[Type], types: &[Type]) -> Block {
        let region = self.module.regions(op)[at];
        let block = self.module.append_block(region, arguments);
        self.nested(|this| {
            this.fill(block, 3);
            this.terminate(block, &[], Exit::Through(Scf::Yield.into(), types));
        });
        block
    }

    fn structured_op(&mut self, block: Block) -> Op {
        let types = self.some_types();
        let kind =
            self.u.one_of(&[Scf::If, Scf::For, Scf::ExecuteRegion, Scf::While, Scf::IndexSwitch]);
        let new = NewOp::new(kind).results(types.clone());
        match kind {
            Scf::For => {
                let counter = self.u.one_of(&[Type::INDEX, Type::I32]);
                let bounds =
                    [1, self.u.between(0, 5), 2].map(|it| self.constant(block, counter, it.into()));
                let new = new.operands(bounds).operands(self.values(block, &types));
                let op = self.emit(block, new.regions(1));
                self.yielding_body(op, 0, &[&[counter], &*types].concat(), &types);
                op
            }
            Scf::ExecuteRegion => {
                let op = self.emit(block, new.regions(1));
                let exit = Exit::Through(Scf::Yield.into(), &types);
                self.nested(|this| this.flow_graph(this.module.regions(op)[0], &[], exit));
                op
            }
            Scf::While => self.counting_loop(block, &types),
            _ => {
                let new = if kind == Scf::If {
                    new.operands([self.condition(block)])
                } else {
                    let flag =
                        NewOp::new(Arith::IndexCast).operands([self.value(block, Type::I32)]);
                    let flag = self.emit_value(block, flag.results([Type::INDEX]));
                    new.operands([flag])
                        .attribute("cases", self.module.dense_array_attr(Type::I64, [3]))
                };
                let op = self.emit(block, new.regions(2));
                (0..2).for_each(|at| _ = self.yielding_body(op, at, &[], &types));
                op
            }
        }
    }

    /// An `scf.while` that carries values of these types and then a counter.
    fn counting_loop(&mut self, block: Block, types: &[Type]) -> Op {
        const NOT_EQUAL: i128 = 1;
        let carried = [types, &[Type::I32]].concat();
        let [start, end, step] = [0, 2, 1].map(|it| self.constant(block, Type::I32, it));
        let new = NewOp::new(Scf::While).operands(self.values(block, types)).operands([start]);
        let op = self.emit(block, new.results(carried.clone()).regions(2));

        let region = self.module.regions(op)[0];
        let before = self.module.append_block(region, &carried);
        let mut forwarded = self.module.arguments(before).to_vec();
        let counter = &mut forwarded[types.len()];
        let again = self.compare(before, NOT_EQUAL, [*counter, end]);
        *counter = self.arithmetic(before, Arith::AddI, [*counter, step]);
        self.emit(before, NewOp::new(Scf::Condition).operands([again]).operands(forwarded));

        let after = self.yielding_body(op, 1, &carried, types);
        if let Some(last) = self.module.last_op(after) {
            let yielded =
                [self.module.operands(last), &self.module.arguments(after)[types.len()..]].concat();
            self.module.set_operands(last, &yielded);
        }
        op
    }
}
