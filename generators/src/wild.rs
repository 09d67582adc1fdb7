//! Modules that mean nothing, made to strain the printer, the parser and the verifier.

mod attributes;
mod malformed;

use arbitrary::Unstructured;
use attributes::Wild;
use irsmith_ir::{
    Affine, AffineMap, AttrKind, Block, Builtin, Func, InsertPoint, Module, NewOp, Op, Region,
    Type, Value,
};
pub use malformed::malformed_module;

use crate::choices::Choices;

const OP_NAMES: &[&str] = &["wild.op", "wild.a.b", "wild.with space", "w$.\"q\"", "other._"];
const MAX_DEPTH: usize = 4;

/// A valid module of unregistered ops, with every kind of type, attribute, location and region.
pub fn wild_module(u: &mut Unstructured) -> Module {
    let mut module = Module::new();
    let (context, body) = (module.context().clone(), module.body());
    let mut builder = Builder { wild: Wild::new(u, &context), module: &mut module, ops_left: 40 };
    builder.fill(body, &[], Order::Graph, 0);
    module
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// Any op may use any value of the block.
    Graph,
    /// An op uses only what comes before it.
    Sequence,
}

struct Builder<'a, 'd> {
    wild: Wild<'a, 'd>,
    module: &'a mut Module,
    ops_left: usize,
}

impl Builder<'_, '_> {
    fn located(&mut self, new: NewOp) -> NewOp {
        new.location(self.wild.location(2))
    }

    fn unregistered(&mut self) -> NewOp {
        let kind = self.module.kind_named(self.wild.u.one_of(OP_NAMES));
        let properties = self.wild.u.chance(25).then(|| self.wild.attr(2));
        self.located(NewOp::new(kind))
            .dictionary(self.wild.dictionary("", 3))
            .properties(properties)
    }

    fn block(&mut self, region: Region, types: &[Type]) -> Block {
        let block = self.module.append_block(region, types);
        for argument in self.module.arguments(block).to_vec() {
            let location = self.wild.u.chance(30).then(|| self.wild.location_attr(2));
            self.module.set_argument_location(argument, location);
        }
        block
    }

    fn use_some(&mut self, op: Op, visible: &[Value]) {
        let operands: Vec<_> =
            (0..self.wild.u.below(4)).filter_map(|_| self.wild.u.any_of(visible)).collect();
        self.module.set_operands(op, &operands);
    }

    /// Adds ops to `block`, and returns all the values that its terminator could use.
    fn fill(&mut self, block: Block, outer: &[Value], order: Order, depth: usize) -> Vec<Value> {
        let count = self.wild.u.below(6).max(usize::from(depth == 0)).min(self.ops_left);
        self.ops_left -= count;
        // Results come first, so that in a graph they can be used from above.
        let ops: Vec<_> = (0..count).map(|_| self.shell(block, depth)).collect();
        let mut visible = [outer, self.module.arguments(block)].concat();
        if order == Order::Graph {
            visible.extend(ops.iter().flat_map(|&op| self.module.results(op)));
        }
        for op in ops {
            self.complete(op, &visible, depth + 1);
            if order == Order::Sequence {
                visible.extend(self.module.results(op));
            }
        }
        visible
    }

    fn shell(&mut self, block: Block, depth: usize) -> Op {
        let holds_symbols = self
            .module
            .block_owner(block)
            .is_some_and(|owner| self.module.kind(owner) == Builtin::Module);
        let new = match self.wild.u.below(if depth < MAX_DEPTH { 8 } else { 1 }) {
            4 => self
                .located(NewOp::new(Builtin::Module))
                .regions(1)
                .dictionary(self.wild.dictionary("wild.", 2)),
            5 => self.counted_loop(),
            6 | 7 if holds_symbols => self.function(),
            choice => self.unregistered().results(self.wild.types(3)).regions(choice.min(2)),
        };
        self.module.build(InsertPoint::End(block), new)
    }

    /// Its custom form leaves both of its maps out.
    fn counted_loop(&mut self) -> NewOp {
        let cx = self.wild.cx;
        let mut bound = || cx.affine_map_attr(AffineMap::constant(self.wild.u.between(-2, 9)));
        let new = NewOp::new(Affine::For)
            .attribute("lowerBoundMap", bound())
            .attribute("upperBoundMap", bound());
        let new =
            new.attribute("step", cx.int_attr(Type::INDEX, 1)).segment([]).segment([]).segment([]);
        self.located(new).regions(1).dictionary(self.wild.dictionary("wild.", 2))
    }

    fn function(&mut self) -> NewOp {
        let cx = self.wild.cx;
        let (inputs, results) = (self.wild.types(2), self.wild.types(2));
        let name = format!("{}{}", self.wild.word(), self.module.op_capacity());
        let mut new = NewOp::new(Func::Func)
            .attribute("sym_name", cx.string_attr(&name))
            .attribute("sym_visibility", cx.string_attr(self.wild.u.one_of(&["private", "nested"])))
            .attribute("function_type", cx.type_attr(cx.function_type(&inputs, &results)));
        for (name, types) in [("arg_attrs", inputs), ("res_attrs", results)] {
            if self.wild.u.chance(40) {
                let fields = types
                    .iter()
                    .map(|_| cx.attr(AttrKind::Dictionary(self.wild.dictionary("wild.", 2))));
                new = new.attribute(name, cx.array_attr(fields));
            }
        }
        self.located(new).regions(1).dictionary(self.wild.dictionary("wild.", 2))
    }

    fn complete(&mut self, op: Op, visible: &[Value], depth: usize) {
        let (kind, regions) = (self.module.kind(op), self.module.regions(op).to_vec());
        if kind == Builtin::Module {
            let body = self.module.append_block(regions[0], &[]);
            self.fill(body, &[], Order::Graph, depth);
        } else if kind == Affine::For {
            let body = self.block(regions[0], &[Type::INDEX]);
            self.fill(body, visible, Order::Sequence, depth);
            self.module.build(InsertPoint::End(body), NewOp::new(Affine::Yield));
        } else if let Some((inputs, _)) = self.module.function_signature(op) {
            let inputs = inputs.to_vec();
            if !self.wild.u.chance(15) {
                self.control_flow(regions[0], &inputs, &[], depth);
            }
        } else {
            self.use_some(op, visible);
            regions.into_iter().for_each(|region| self.any_region(region, visible, depth));
        }
    }

    fn any_region(&mut self, region: Region, visible: &[Value], depth: usize) {
        let arguments = self.wild.types(2);
        match self.wild.u.below(5) {
            0 => {}
            1 | 2 => {
                let block = self.block(region, &arguments);
                self.fill(block, visible, Order::Graph, depth);
            }
            _ => self.control_flow(region, &arguments, visible, depth),
        }
    }

    /// Blocks that branch anywhere but to the entry. Each uses its own values and the entry's.
    fn control_flow(&mut self, region: Region, arguments: &[Type], outer: &[Value], depth: usize) {
        let mut blocks = vec![self.block(region, arguments)];
        for _ in 0..self.wild.u.below(4) {
            let arguments = self.wild.types(1);
            blocks.push(self.block(region, &arguments));
        }
        let mut dominating = outer.to_vec();
        for &block in &blocks {
            let visible = self.fill(block, &dominating, Order::Sequence, depth);
            let successors: Vec<_> = (0..self.wild.u.below(4))
                .filter_map(|_| self.wild.u.any_of(&blocks[1..]))
                .collect();
            let new = self.unregistered().successors(successors);
            let terminator = self.module.build(InsertPoint::End(block), new);
            self.use_some(terminator, &visible);
            if block == blocks[0] {
                dominating = visible;
            }
        }
    }
}
