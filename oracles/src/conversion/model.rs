//! What the kept calls of a conversion should come to, found in the most naive way.
//!
//! The model has no undo log and shares no cast. It notes replacements, and in the end gives each
//! operand a chain of casts of its own. If that does not verify, the scripts are to blame;
//! otherwise the driver's result must verify too, and be the same but for casts.

use irsmith_ir::{
    Block, Builtin, Definition, Entity, InsertPoint, Mapping, Module, NewOp, Op, Region, Type,
    Value,
};
use irsmith_passes::conversion::{Argument, BlockPoint, Call, Legality, Rule, SignatureChange};
use rustc_hash::{FxHashMap, FxHashSet};

use super::broken;
use super::recording::{Attempt, Recording, Step, Typed, Visit, is_cloning, made_by};
use super::rules::Rules;
use super::search::Search;
use super::skeleton::{Sources, is_glue};
use crate::Verdict;

/// Longer than any chain of replacements that the budget of a recording allows to be acyclic.
const MAX_CHAIN: usize = 256;

pub(crate) struct Model<'a> {
    pub module: Module,
    recording: &'a Recording,
    rules: &'a Rules<'a>,
    search: &'a Search<'a>,
    rollback: bool,
    /// The model's own entity for each that the driver made. Originals are the same in both.
    twins: FxHashMap<Entity, Entity>,
    replaced: FxHashMap<Value, Vec<Value>>,
    /// Stand for the driver's casts, and are in no block.
    casts: FxHashSet<Op>,
    /// Stay in their blocks to mark positions.
    dead: FxHashSet<Op>,
    /// Inside an op that was recursively legal when it was visited.
    pub shielded: FxHashSet<Op>,
    converted: FxHashSet<Region>,
    /// Put into a region by the attempt at hand, and not converted since.
    placed: Vec<Block>,
}

macro_rules! twins {
    ($($method:ident: $entity:ident),*) => {$(
        fn $method(&self, real: $entity) -> $entity {
            match self.twins.get(&Entity::$entity(real)) {
                Some(&Entity::$entity(twin)) => twin,
                _ => real,
            }
        }
    )*};
}

impl<'a> Model<'a> {
    pub fn new(
        module: &Module,
        recording: &'a Recording,
        rules: &'a Rules<'a>,
        search: &'a Search<'a>,
        rollback: bool,
    ) -> Self {
        Self {
            module: module.clone(),
            recording,
            rules,
            search,
            rollback,
            twins: FxHashMap::default(),
            replaced: FxHashMap::default(),
            casts: FxHashSet::default(),
            dead: FxHashSet::default(),
            shielded: FxHashSet::default(),
            converted: FxHashSet::default(),
            placed: Vec::new(),
        }
    }

    twins!(op: Op, block: Block, region: Region, known_value: Value);

    fn value(&mut self, real: Value) -> Value {
        let dropped = self.recording.dropped.get(&real);
        if let Some(nothing) = dropped.and_then(|&old| self.replaced.get(&self.known_value(old))) {
            return nothing[0];
        }
        if let Some(cast) = self.recording.casts.get(&real)
            && !self.twins.contains_key(&Entity::Value(real))
        {
            let inputs = self.values(&cast.inputs);
            let op = self.module.create(cast_op(inputs, cast.types.clone()));
            self.casts.insert(op);
            let twin = self.module.results(op)[cast.position];
            self.twins.insert(Entity::Value(real), Entity::Value(twin));
        }
        self.known_value(real)
    }

    fn values(&mut self, real: &[Value]) -> Vec<Value> {
        real.iter().map(|&value| self.value(value)).collect()
    }

    fn point(&self, real: InsertPoint) -> InsertPoint {
        match real {
            InsertPoint::Before(op) => InsertPoint::Before(self.op(op)),
            InsertPoint::After(op) => InsertPoint::After(self.op(op)),
            InsertPoint::Start(block) => InsertPoint::Start(self.block(block)),
            InsertPoint::End(block) => InsertPoint::End(self.block(block)),
        }
    }

    /// Whether the driver has no business with an op any more.
    pub fn is_settled(&self, real: Op) -> bool {
        self.is_dead(real) || self.shielded.contains(&self.op(real))
    }

    pub fn is_dead(&self, real: Op) -> bool {
        self.dead.contains(&self.op(real))
    }

    /// Repeats what stands of `visit`, and checks what the patterns were given.
    pub fn follow(&mut self, visit: &Visit) -> Verdict {
        let op = self.op(visit.op);
        if self.is_settled(visit.op) {
            return broken("an op was legalized although it was erased or inside a legal op");
        }
        if visit.legality == Legality::Legal && self.rules.is_recursive(self.module.op_name(op)) {
            self.shielded.extend(self.module.walk(op).skip(1));
        }
        let Some(attempt) = visit.attempts.iter().find(|it| it.kept == Some(true)) else {
            return Ok(());
        };
        match attempt.rule {
            Rule::Pattern(at) => {
                self.check_operands(op, attempt, self.search.patterns[at].has_converter)?
            }
            Rule::Fold if attempt.steps.iter().any(|it| matches!(it.call, Call::Erase { .. })) => {
                return broken("a fold left the results of an op without replacements");
            }
            Rule::Fold => {}
        }
        for step in &attempt.steps {
            if let (Call::Remap { value, remapped }, Rule::Pattern(at)) = (&step.call, attempt.rule)
            {
                let (value, has_converter) =
                    (self.value(*value), self.search.patterns[at].has_converter);
                self.check_operand(value, &[(*remapped, step.types[0])], has_converter)?;
            }
            self.repeat(step);
        }
        if std::mem::take(&mut self.placed).into_iter().any(|block| self.awaits_conversion(block)) {
            return broken("a block that was moved into a converted region kept its types");
        }
        attempt.products.iter().try_for_each(|product| self.follow(product))
    }

    fn awaits_conversion(&self, block: Block) -> bool {
        let types = self.module.types_of(self.module.arguments(block));
        let converted: Option<Vec<_>> = types.iter().map(|&ty| self.rules.convert(ty)).collect();
        self.module.parent_region(block).is_some_and(|region| self.converted.contains(&region))
            && self.module.block_owner(block).is_some_and(|owner| !self.dead.contains(&owner))
            && converted.is_none_or(|converted| converted.concat() != types)
    }

    fn check_operands(&mut self, op: Op, attempt: &Attempt, has_converter: bool) -> Verdict {
        let operands = self.module.operands(op).to_vec();
        let mut pairs = operands.into_iter().zip(attempt.operands.iter().flatten());
        pairs.try_for_each(|(operand, given)| self.check_operand(operand, given, has_converter))
    }

    fn check_operand(&mut self, operand: Value, given: &[Typed], has_converter: bool) -> Verdict {
        let (given, types): (Vec<_>, Vec<_>) = given.iter().copied().unzip();
        let given = self.values(&given);
        if has_converter && self.rules.convert(self.module.type_of(operand)) != Some(types) {
            return broken("a pattern was given an operand of the wrong types");
        }
        if !has_converter && given.iter().any(|value| self.replaced.contains_key(value)) {
            return broken("a pattern was given a value that had been replaced");
        }
        if !has_converter
            && self.rollback
            && self.latest_types(operand) != self.module.types_of(&given)
        {
            return broken("a pattern without a converter was not given the latest replacements");
        }
        let dropped = has_converter && given.is_empty();
        if !dropped && !self.sources(&[operand]).agree(&self.sources(&given)) {
            return broken("a pattern was given the wrong value for an operand");
        }
        Ok(())
    }

    fn latest_types(&self, value: Value) -> Vec<Type> {
        let (mut types, mut pending) = (Vec::new(), vec![(value, MAX_CHAIN)]);
        while let Some((value, fuel)) = pending.pop() {
            match self.replaced.get(&value).filter(|_| fuel > 0) {
                Some(values) => pending.extend(values.iter().rev().map(|&next| (next, fuel - 1))),
                None => types.push(self.module.type_of(value)),
            }
        }
        types
    }

    fn sources(&self, values: &[Value]) -> Sources {
        Sources::of(
            &self.module,
            values,
            |value| value.index(),
            |value| {
                let cast = self.module.defining_op(value).filter(|&op| is_glue(&self.module, op));
                let inputs = cast.map(|cast| self.module.operands(cast));
                self.replaced.get(&value).map(Vec::as_slice).or(inputs)
            },
        )
    }

    fn place(&mut self, blocks: &[Block], point: BlockPoint) {
        for &block in blocks {
            let place = match point {
                BlockPoint::Before(next) => self.module.block_position(self.block(next)),
                BlockPoint::End(region) => {
                    Some((self.region(region), self.module.blocks(self.region(region)).len()))
                }
            };
            place.into_iter().for_each(|(region, at)| self.module.insert_block(block, region, at));
        }
        self.placed.extend(blocks);
    }

    fn block_after(&mut self, block: Block, arguments: &[Type]) -> Block {
        let new = self.module.create_block(arguments);
        if let Some((region, position)) = self.module.block_position(block) {
            self.module.insert_block(new, region, position + 1);
        }
        new
    }

    /// A value that is dropped must still be defined where it was, for the sake of its users.
    fn replace(&mut self, old: Value, mut values: Vec<Value>, point: InsertPoint) {
        if values.is_empty() {
            let types = vec![self.module.type_of(old)];
            let nothing = self.module.build(point, cast_op(Vec::new(), types));
            values.extend(self.module.results(nothing));
        }
        self.replaced.insert(old, values);
    }

    fn remove_op(&mut self, op: Op, groups: Vec<Vec<Value>>) {
        for (result, values) in self.module.results(op).to_vec().into_iter().zip(groups) {
            self.replace(result, values, InsertPoint::After(op));
        }
        self.dead.extend(self.module.walk(op));
    }

    fn remove_block(&mut self, block: Block) {
        self.dead.extend(self.module.ops(block).flat_map(|op| self.module.walk(op)));
        self.module.detach_block(block);
    }

    fn change_signature(&mut self, change: &SignatureChange) -> Entity {
        let old = self.block(change.old);
        let new = self.block_after(old, &[]);
        let mut groups = vec![Vec::new(); self.module.arguments(old).len()];
        for argument in &change.signature.0 {
            match argument {
                Argument::Converted(at, types) => {
                    groups[*at] =
                        types.iter().map(|&ty| self.module.add_argument(new, ty)).collect();
                }
                Argument::Replaced(at, values) => groups[*at] = self.values(values),
                Argument::Added(ty) => _ = self.module.add_argument(new, *ty),
            }
        }
        self.module.move_ops(old, InsertPoint::End(new));
        for edge in self.module.block_uses(old).to_vec() {
            self.module.set_successor(edge.op, edge.index as usize, new);
        }
        for (argument, values) in self.module.arguments(old).to_vec().into_iter().zip(groups) {
            self.replace(argument, values, InsertPoint::Start(new));
        }
        self.remove_block(old);
        Entity::Block(new)
    }

    fn repeat(&mut self, step: &Step) {
        let (operands, successors) = step.parts.as_ref().map_or_else(Default::default, |parts| {
            let successors = parts.successors.iter().map(|&block| self.block(block)).collect();
            (self.values(&parts.operands), successors)
        });
        let successors: Vec<_> = successors;
        let mut new = Vec::new();
        match (&step.call, &step.parts) {
            (Call::Create { point, adopted, .. }, Some(parts)) => {
                let shell = parts.shell.clone().operands(operands).successors(successors);
                let point = self.point(*point);
                let op = self.module.build(point, shell.results(step.types.clone()));
                for (at, &region) in adopted.iter().enumerate() {
                    let own = self.module.regions(op)[at];
                    for (at, block) in
                        self.module.blocks(self.region(region)).to_vec().into_iter().enumerate()
                    {
                        self.module.insert_block(block, own, at);
                    }
                }
                new.push(Entity::Op(op));
            }
            (Call::Modify { op }, Some(parts)) => {
                let op = self.op(*op);
                self.module.set_operands(op, &operands);
                self.module.set_successors(op, &successors);
                self.module.set_attributes(op, parts.attributes.clone());
                self.module.set_properties(op, parts.properties);
                self.module.set_location(op, parts.location.clone());
            }
            (call, _) => new = self.repeat_structural(call, &step.types),
        }
        let made = made_by(&self.module, &new, is_cloning(&step.call));
        self.twins.extend(step.made.iter().copied().zip(made));
    }

    /// Returns what is new.
    fn repeat_structural(&mut self, call: &Call, types: &[Type]) -> Vec<Entity> {
        let mut new = Vec::new();
        match call {
            Call::Create { .. } | Call::Modify { .. } | Call::CancelModify { .. } => {}
            Call::Remap { .. } | Call::Legalize { .. } => {}
            Call::ReplaceUsesIn { by, slots, .. } => {
                let by = self.value(*by);
                for slot in slots {
                    let user = self.op(slot.op);
                    self.module.set_operand(user, slot.index as usize, by);
                }
            }
            Call::Clone { op, point, .. } => {
                let (op, point) = (self.op(*op), self.point(*point));
                for region in self.module.regions(op).to_vec() {
                    self.settle_before_cloning(region);
                }
                let copy = self.module.clone_op(op, &mut Mapping::default());
                self.module.insert(copy, point);
                return vec![Entity::Op(copy)];
            }
            Call::Move { op, point } => {
                let (op, point) = (self.op(*op), self.point(*point));
                self.module.insert(op, point);
            }
            Call::Replace { op, values } => {
                let groups = values.iter().map(|group| self.values(group)).collect();
                self.remove_op(self.op(*op), groups);
            }
            Call::Erase { op } => {
                let op = self.op(*op);
                self.remove_op(op, vec![Vec::new(); self.module.results(op).len()]);
            }
            Call::ReplaceUses { value, values } => {
                let (value, values) = (self.value(*value), self.values(values));
                let point = match self.module.definition(value) {
                    Definition::Result(op, _) => InsertPoint::After(op),
                    Definition::Argument(block, _) => InsertPoint::Start(block),
                };
                self.replace(value, values, point);
            }
            Call::CreateBlock { point, .. } => {
                new.push(self.module.create_block(types));
                self.place(&new, *point);
            }
            Call::SplitBlock { point, .. } => {
                let point = self.point(*point);
                let marker = self.module.build(point, cast_op(Vec::new(), Vec::new()));
                new.extend(self.module.block_at(point).map(|head| self.block_after(head, &[])));
                while let Some(op) = self.module.next_op(marker) {
                    self.module.insert(op, InsertPoint::End(new[0]));
                }
                self.module.erase_op(marker);
            }
            Call::InlineBlock { block, point, arguments } => {
                let (block, point) = (self.block(*block), self.point(*point));
                self.module.move_ops(block, point);
                let groups = self.values(arguments).into_iter().map(|value| vec![value]);
                self.replaced.extend(self.module.arguments(block).iter().copied().zip(groups));
                self.remove_block(block);
            }
            Call::MoveBlock { block, point } => {
                let block = self.block(*block);
                self.module.detach_block(block);
                self.place(&[block], *point);
            }
            Call::EraseBlock { block } => self.remove_block(self.block(*block)),
            Call::InlineRegion { region, point } => {
                let blocks = self.module.blocks(self.region(*region)).to_vec();
                self.place(&blocks, *point);
            }
            Call::CloneRegion { region, point, .. } => {
                let region = self.region(*region);
                self.settle_before_cloning(region);
                new = self.module.clone_blocks(region, &mut Mapping::default());
                self.place(&new, *point);
            }
            Call::ConvertSignature { change, .. } => return vec![self.change_signature(change)],
            Call::ConvertRegion { region, changes, .. } => {
                let region = self.region(*region);
                self.converted.insert(region);
                self.placed.retain(|&block| self.module.parent_region(block) != Some(region));
                return changes.iter().map(|change| self.change_signature(change)).collect();
            }
        }
        new.into_iter().map(Entity::Block).collect()
    }

    /// A copy must refer to its own values, so nothing in the original may be put off any longer.
    /// The driver clones no cast, so each value inside stands for exactly one of its type.
    fn settle_before_cloning(&mut self, region: Region) {
        let blocks = self.module.blocks(region).iter();
        let ops = blocks.flat_map(|&block| self.module.ops(block));
        let ops: Vec<_> = ops.flat_map(|op| self.module.walk(op)).collect();
        for op in ops {
            if self.dead.contains(&op) {
                self.module.detach(op);
            }
            for at in 0..self.module.operands(op).len() {
                let operand = self.module.operands(op)[at];
                let chain = std::iter::successors(Some(operand), |value| {
                    match **self.replaced.get(value)? {
                        [next] if self.module.type_of(next) == self.module.type_of(operand) => {
                            Some(next)
                        }
                        _ => None,
                    }
                });
                let last = chain.take(MAX_CHAIN).last().unwrap_or(operand);
                self.module.set_operand(op, at, last);
            }
        }
    }

    /// Drops what is dead, and returns whether the rest verifies.
    pub fn finish(&mut self) -> bool {
        for &op in &self.dead {
            self.module.detach(op);
            self.module.set_successors(op, &[]);
        }
        let root = self.module.root();
        for op in self.module.walk(root).collect::<Vec<_>>() {
            for at in 0..self.module.operands(op).len() {
                let Some(value) = self.realize(self.module.operands(op)[at], op, MAX_CHAIN) else {
                    return false;
                };
                self.module.set_operand(op, at, value);
            }
        }
        self.module.verify().is_ok()
    }

    /// What `user` takes for `value`, unless that is nowhere in the module.
    fn realize(&mut self, value: Value, user: Op, fuel: usize) -> Option<Value> {
        let ir = &self.module;
        let cast = ir.defining_op(value).filter(|op| self.casts.contains(op));
        let (inputs, outputs) = match (self.replaced.get(&value), cast) {
            (Some(values), _) => (values.clone(), vec![value]),
            (None, Some(cast)) => (ir.operands(cast).to_vec(), ir.results(cast).to_vec()),
            (None, None) => {
                let owner = ir.block_owner(ir.defining_block(value)?)?;
                return ir.is_within(owner, ir.root()).then_some(value);
            }
        };
        let fuel = fuel.checked_sub(1)?;
        let inputs: Vec<_> = inputs
            .into_iter()
            .map(|input| self.realize(input, user, fuel))
            .collect::<Option<_>>()?;
        let position = outputs.iter().position(|&output| output == value)?;
        let types = self.module.types_of(&outputs);
        if self.module.types_of(&inputs) == types {
            return Some(inputs[position]);
        }
        let cast = self.module.build(InsertPoint::Before(user), cast_op(inputs, types));
        Some(self.module.results(cast)[position])
    }
}

fn cast_op(inputs: Vec<Value>, types: Vec<Type>) -> NewOp {
    NewOp::new(Builtin::UnrealizedConversionCast).operands(inputs).results(types)
}
