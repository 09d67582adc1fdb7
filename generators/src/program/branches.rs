//! Unstructured control flow: random acyclic graphs, loops, early returns and dead blocks.

use irsmith_ir::{Arith, Block, Cf, Kind, NewOp, Type, Ub, Value};

use super::builder::{AffineRole, Builder, Form, types};
use super::features::{Quirk, Table, Theme};
use super::loops::EQUAL;
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Branches, 10, &[Cf::CondBranch], acyclic);
    table.add(Theme::Branches, 5, &[Cf::Switch], acyclic);
    table.add(Theme::Branches, 3, &[Cf::Branch], acyclic);
    table.add_named(Theme::Branches, 6, "branch-loop", Cf::CondBranch, cycle);
    table.add_named(Theme::Branches, 5, "dead-blocks", Cf::CondBranch, dead_blocks);
    table.add_named(Theme::Branches, 3, "early-return", Cf::CondBranch, early_return);
}

/// A block and the values passed to it.
type Edge = (Block, Vec<Value>);

/// A block of a graph under construction.
struct Node {
    block: Block,
    forms: Vec<Form>,
    /// The nodes that dominate it, one bit each. `None` until an edge reaches it.
    dominators: Option<u32>,
    /// The values that it defines, once it is filled.
    defines: Vec<Value>,
}

impl Builder<'_, '_> {
    pub fn new_block(&mut self, forms: &[Form]) -> Option<Block> {
        let region = self.ir.parent_region(self.frame.at.block)?;
        Some(self.ir.append_block(region, &types(forms)))
    }

    fn continue_in(&mut self, block: Block, forms: &[Form]) {
        self.frame.at.block = block;
        let arguments = self.ir.arguments(block).to_vec();
        self.define_all(&arguments, forms);
    }

    pub fn jump(&mut self, (block, values): Edge) {
        self.emit(NewOp::new(Cf::Branch).operands(values).successors([block]));
    }

    pub fn fork(&mut self, condition: Value, then: Edge, otherwise: Edge) {
        let new =
            NewOp::new(Cf::CondBranch).segment([condition]).segment(then.1).segment(otherwise.1);
        self.emit(new.successors([then.0, otherwise.0]));
    }

    /// Switches to one of `edges`; the first is the default. Returns how many it used.
    fn switch(&mut self, mut edges: Vec<Edge>) -> usize {
        let mut ty = self.integer_type();
        if ty == Type::INDEX || (self.ir.bit_width(ty) > Some(64) && !self.quirk(Quirk::WideSwitch))
        {
            ty = Type::I64;
        }
        let selector = self.scalar(ty);
        let negative = self.quirk(Quirk::NegativeCases);
        let cases = self.cases(ty, edges.len() - 1, negative);
        edges.truncate(1 + cases.len());
        let segments =
            self.ir.dense_array_attr(Type::I32, edges[1..].iter().map(|edge| edge.1.len() as i64));
        let mut new = NewOp::new(Cf::Switch)
            .segment([selector])
            .segment(edges[0].1.iter().copied())
            .segment(edges[1..].iter().flat_map(|edge| edge.1.iter().copied()))
            .successors(edges.iter().map(|edge| edge.0))
            .attribute("case_operand_segments", segments);
        if !cases.is_empty() {
            let vector = self.ir.vector_type(&[Some(cases.len() as i64)], ty);
            new = new.attribute(
                "case_values",
                self.ir.dense_attr(vector, cases.iter().map(|&case| case as u128)),
            );
        }
        self.emit(new);
        edges.len()
    }

    /// An `i1` that is always `value`, though the compiler may not be able to tell.
    pub fn known_condition(&mut self, value: bool) -> Value {
        if self.u.chance(50) {
            return self.between(Type::I1, value.into(), value.into(), AffineRole::None);
        }
        let number = self.u.between(0, 5);
        let (lhs, rhs) = (self.exactly(number), self.index(number + i64::from(!value)));
        let test = self.compare_by(EQUAL, lhs, rhs);
        self.frame.visible.pop();
        test
    }

    fn room_to_branch(&self) -> Option<()> {
        self.room_to_nest().filter(|()| self.frame.at.can_branch)
    }

    fn block_forms(&mut self, at_least: usize) -> Vec<Form> {
        let count = self.u.one_of(&[0, 1, 0, 2]).max(at_least);
        let values: Vec<_> = (0..count).map(|_| self.carried()).collect();
        self.forms(&values)
    }

    /// Edges that pass on what lies above `mark`. Nothing is freed, as it may be live further on.
    fn edges(&mut self, mark: usize, targets: &[(Block, Vec<Form>)]) -> Vec<Edge> {
        for position in mark..self.frame.visible.len() {
            self.update_buffer(self.frame.visible[position], |buffer| buffer.escaped = true);
        }
        targets.iter().map(|(block, forms)| (*block, self.outgoing(mark, forms))).collect()
    }
}

/// A few blocks with forward edges at random. Each sees the values of its dominators.
fn acyclic(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_branch()?;
    let last = b.u.between(1, 4) as usize + usize::from(kind != Cf::Branch);
    let mut nodes = vec![Node {
        block: b.frame.at.block,
        forms: Vec::new(),
        dominators: Some(0),
        defines: Vec::new(),
    }];
    for index in 1..=last {
        let forms = b.block_forms(usize::from(index == last));
        nodes.push(Node {
            block: b.new_block(&forms)?,
            forms,
            dominators: None,
            defines: Vec::new(),
        });
    }
    let base = b.frame.visible.len();
    b.frame.at.depth += 1;
    for index in 0..=last {
        let dominators = nodes[index].dominators;
        b.frame.visible.truncate(base);
        let dominating = (0..index).filter(|other| dominators.unwrap_or(0) & (1 << other) != 0);
        b.frame.visible.extend(dominating.flat_map(|other| nodes[other].defines.iter().copied()));
        let mark = b.frame.visible.len();
        if index > 0 {
            b.continue_in(nodes[index].block, &nodes[index].forms);
        }
        if index == last {
            break;
        }
        if index > 0 {
            b.some_statements();
        }

        let forks = kind != Cf::Branch && (index == 0 || b.u.chance(30));
        let count = if !forks {
            1
        } else if kind == Cf::Switch {
            b.u.between(1, 4)
        } else {
            2
        };
        let mut targets = Vec::new();
        for _ in 0..count {
            let unreached = (index + 1..last)
                .find(|later| nodes[*later].dominators.is_none() && !targets.contains(later));
            let any = index + 1 + b.u.below(last - index);
            targets.push(unreached.filter(|_| !b.u.chance(15)).unwrap_or(any));
        }
        b.u.shuffle(&mut targets);
        let condition = (forks && kind == Cf::CondBranch).then(|| b.condition());
        let blocks: Vec<_> = targets
            .iter()
            .map(|&target| (nodes[target].block, nodes[target].forms.clone()))
            .collect();
        let mut edges = b.edges(mark, &blocks);
        match condition {
            Some(condition) => b.fork(condition, edges.swap_remove(0), edges.swap_remove(0)),
            None if forks => targets.truncate(b.switch(edges)),
            None => b.jump(edges.swap_remove(0)),
        }
        nodes[index].defines = b.frame.visible[mark..].to_vec();
        // An edge from an unreachable block has no say in dominance.
        if let Some(through) = dominators.map(|dominators| dominators | (1 << index)) {
            for target in targets {
                nodes[target].dominators =
                    Some(nodes[target].dominators.unwrap_or(through) & through);
            }
        }
    }
    b.frame.at.depth -= 1;
    Some(())
}

/// A counted loop of blocks, tested at its top or its bottom, and sometimes behind a guard.
fn cycle(b: &mut Builder, _: Kind) -> Option<()> {
    b.room_to_branch()?;
    let trips = b.room_to_loop()?;
    let ty = if b.u.chance(50) { b.counter_type() } else { Type::I64 };
    let bounds = b.bounds(ty, trips);
    let range = b.counter_range(&bounds);
    let initial = b.initial_values();
    let forms = b.forms(&initial);
    let header = b.new_block(&[vec![ty.into()], forms.clone()].concat())?;
    let exit = b.new_block(&forms)?;
    let enter = (header, [&[bounds.lower], &initial[..]].concat());
    if b.u.chance(35) {
        let skip = b.condition();
        b.fork(skip, (exit, initial), enter);
    } else {
        b.jump(enter);
    }

    let (outer, mark) = (b.frame.at.clone(), b.frame.visible.len());
    let arguments = b.ir.arguments(header).to_vec();
    let (counter, carried) = (arguments[0], &arguments[1..]);
    b.frame.at.block = header;
    b.frame.at.depth += 1;
    let tests_first = !b.u.chance(35);
    if tests_first {
        let (go_on, body) = (b.is_below(counter, bounds.upper), b.new_block(&[])?);
        b.fork(go_on, (body, Vec::new()), (exit, carried.to_vec()));
        b.frame.at.block = body;
    }
    b.enter_loop(counter, range.filter(|_| tests_first), AffineRole::None);
    let next = b.loop_body(carried, &forms, None);
    let advanced = b.compute(NewOp::new(Arith::AddI).operands([counter, bounds.step]), ty);
    let again = (header, [&[advanced], &next[..]].concat());
    if tests_first {
        b.jump(again);
    } else {
        let go_on = b.is_below(advanced, bounds.upper);
        b.fork(go_on, again, (exit, next));
    }
    b.frame.visible.truncate(mark);
    b.frame.at = outer;
    b.continue_in(exit, &forms);
    Some(())
}

/// Blocks that never run, so that their edges may go anywhere and need not terminate.
fn dead_blocks(b: &mut Builder, _: Kind) -> Option<()> {
    b.room_to_branch()?;
    let mut blocks = Vec::new();
    for _ in 0..b.u.between(2, 4) {
        let forms = b.block_forms(0);
        blocks.push((b.new_block(&forms)?, forms));
    }
    let mark = b.frame.visible.len();
    let mut edges = b.edges(mark, &blocks[..2]);
    let (dead, live) = (edges.swap_remove(1), edges.swap_remove(0));
    match b.u.below(5) {
        0 => b.jump(live),
        1 | 2 => {
            let always = b.known_condition(true);
            b.fork(always, live, dead);
        }
        _ => {
            let never = b.known_condition(false);
            b.fork(never, dead, live);
        }
    }
    let mark = b.frame.visible.len();
    b.frame.at.depth += 1;
    for (block, forms) in &blocks[1..] {
        b.continue_in(*block, forms);
        if b.u.chance(50) {
            b.statements(2);
        }
        let targets: Vec<_> =
            (0..b.u.one_of(&[1, 1, 2])).map(|_| blocks[b.u.below(blocks.len())].clone()).collect();
        let condition = (targets.len() == 2).then(|| b.condition());
        let mut edges = b.edges(mark, &targets);
        match condition {
            _ if b.u.chance(25) && b.quirk(Quirk::Unreachable) => {
                b.emit(NewOp::new(Ub::Unreachable));
            }
            Some(condition) => b.fork(condition, edges.swap_remove(0), edges.swap_remove(0)),
            None => b.jump(edges.swap_remove(0)),
        }
        b.frame.visible.truncate(mark);
    }
    b.frame.at.depth -= 1;
    b.continue_in(blocks[0].0, &blocks[0].1);
    Some(())
}

fn early_return(b: &mut Builder, _: Kind) -> Option<()> {
    b.room_to_branch().filter(|()| b.frame.at.top_level)?;
    let condition = b.condition();
    let (exit, rest) = (b.new_block(&[])?, b.new_block(&[])?);
    let [then, otherwise] = if b.u.chance(50) { [rest, exit] } else { [exit, rest] };
    b.fork(condition, (then, Vec::new()), (otherwise, Vec::new()));
    let mark = b.frame.visible.len();
    b.frame.at.block = exit;
    b.frame.at.depth += 1;
    b.some_statements();
    b.frame.at.depth -= 1;
    b.frame.exits.push((b.frame.at.block, b.frame.visible.clone()));
    b.frame.visible.truncate(mark);
    b.frame.at.block = rest;
    Some(())
}
