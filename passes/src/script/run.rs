//! Running a script as a pattern.
//!
//! Steps look before they act, so that most scripts leave valid IR. Whether one did is for the
//! oracles to say.

use irsmith_ir::{
    Block, Definition, Dominance, Func, InsertPoint, Ir, Kind, Location, NewOp, Op, Region, Scf,
    Traits, Type, Use, Value,
};

use super::compile::marks;
use super::{Action, BlockPick, Edit, MARK, Pick, Regions, Reshape, Results, Script, Values};
use crate::conversion::{
    Argument, BlockPoint, Editor, Misuse, Operands, RewriteError, Rewriter, Signature,
};

pub(super) fn run(
    script: &Script,
    rewriter: &mut Rewriter<'_>,
    root: Op,
    operands: &Operands,
) -> Result<(), RewriteError> {
    if script.recursion > 0 && rewriter.recursion_depth() > script.recursion.into() {
        return Err(RewriteError::NoMatch);
    }
    let mut run = Run {
        originals: rewriter.operands(root).iter().map(|&operand| vec![operand]).collect(),
        ir: rewriter,
        root,
        adaptor: operands,
        new_op: None,
        new_block: None,
        new_values: Vec::new(),
        root_modified: false,
    };
    let failed = script.actions.iter().any(|action| run.act(action) == Err(Halt::Fail));
    if !failed && (run.root_modified || run.ir.is_erased(root)) {
        Ok(())
    } else {
        Err(RewriteError::NoMatch)
    }
}

/// Why a step did not go through.
#[derive(PartialEq, Eq)]
enum Halt {
    Skip,
    Fail,
}
use Halt::{Fail, Skip};

impl From<Misuse> for Halt {
    fn from(_: Misuse) -> Self {
        Fail
    }
}

type Acted<T = ()> = Result<T, Halt>;
type Groups = Vec<Vec<Value>>;

fn require(condition: bool) -> Acted {
    if condition { Ok(()) } else { Err(Skip) }
}

/// `count` items, going round `items` as often as it takes.
fn cycled<T: Clone>(items: &[T], count: usize) -> Acted<Vec<T>> {
    require(count == 0 || !items.is_empty())?;
    Ok(items.iter().cycle().take(count).cloned().collect())
}

struct Run<'a, 'r> {
    ir: &'a mut Rewriter<'r>,
    root: Op,
    adaptor: &'a [Vec<Value>],
    originals: Groups,
    new_op: Option<Op>,
    new_block: Option<Block>,
    new_values: Groups,
    root_modified: bool,
}

/// Finding things.
impl Run<'_, '_> {
    fn is_live(&self, op: Op) -> bool {
        !self.ir.is_erased(op) && !self.ir.is_driver_cast(op)
    }

    fn op(&self, pick: Pick) -> Acted<Op> {
        let ir = &*self.ir;
        let root = Some(self.root).filter(|&root| self.is_live(root));
        let nearest = |step: fn(&Ir, Op) -> Option<Op>| {
            std::iter::successors(root, |&op| step(ir, op)).skip(1).find(|&op| self.is_live(op))
        };
        let op = match pick {
            Pick::Root => root,
            Pick::New => self.new_op,
            Pick::Next => nearest(Ir::next_op),
            Pick::Previous => nearest(Ir::previous_op),
            Pick::Parent => root.and_then(|root| ir.parent_op(root)),
            Pick::Child => ir.live_ops(self.block(BlockPick::Body)?).next(),
            Pick::Producer => {
                self.adaptor.iter().flatten().next().and_then(|&it| ir.defining_op(it))
            }
        };
        op.filter(|&op| self.is_live(op) && ir.parent_block(op).is_some()).ok_or(Skip)
    }

    fn block(&self, pick: BlockPick) -> Acted<Block> {
        let ir = &*self.ir;
        let block = match pick {
            BlockPick::Here => ir.parent_block(self.op(Pick::Root)?),
            BlockPick::Body => ir.child_blocks(self.op(Pick::Root)?).next(),
            BlockPick::Tail => ir.child_blocks(self.op(Pick::Root)?).last(),
            BlockPick::Successor => ir.successors(self.op(Pick::Root)?).first().copied(),
            BlockPick::New => self.new_block.or_else(|| ir.child_blocks(self.new_op?).next()),
        };
        let is_live = |&block: &Block| ir.block_owner(block).is_some_and(|op| self.is_live(op));
        block.filter(is_live).ok_or(Skip)
    }

    fn values(&self, values: Values) -> &[Vec<Value>] {
        match values {
            Values::None => &[],
            Values::Adaptor => self.adaptor,
            Values::Original => &self.originals,
            Values::New => &self.new_values,
        }
    }

    fn types(&self, results: &Results, originals: &[Value]) -> Acted<Vec<Vec<Type>>> {
        let types = self.ir.types_of(originals);
        match (results, self.ir.converter()) {
            (Results::Each(each), _) => Ok(vec![each.clone(); types.len()]),
            (Results::Converted, Some(converter)) => {
                converter.convert_each(self.ir, &types).ok_or(Fail)
            }
            _ => Ok(types.into_iter().map(|ty| vec![ty]).collect()),
        }
    }

    fn is_unregistered(&self, op: Op) -> bool {
        matches!(self.ir.kind(op), Kind::Unknown(_))
    }

    /// Whether the block of `op` needs it as its last op.
    fn ends_block(&self, op: Op) -> bool {
        self.ir.parent_block(op).is_some_and(|block| self.ir.live_ops(block).last() == Some(op))
    }

    /// The region of `block`, if it may hold any blocks.
    fn open_region(&self, block: Block) -> Acted<Region> {
        let owner = self.ir.block_owner(block).ok_or(Skip)?;
        let kind = self.ir.kind(owner);
        require(self.is_unregistered(owner) || kind == Func::Func || kind == Scf::ExecuteRegion)?;
        self.ir.parent_region(block).ok_or(Skip)
    }

    /// Whether `op` could use all of `values`.
    fn sees<'v>(&self, op: Op, values: impl IntoIterator<Item = &'v Value>) -> bool {
        let (ir, mut dominance) = (&*self.ir, Dominance::new());
        let scope = |op| ir.ancestors(op).find(|&op| ir.traits(op).contains(Traits::ISOLATED));
        let own_scope = ir.parent_op(op).and_then(scope);
        values.into_iter().all(|&value| {
            let home = ir.defining_block(value).and_then(|block| ir.block_owner(block));
            home.and_then(scope) == own_scope && dominance.dominates(ir, value, op)
        })
    }
}

/// Acting on ops and values.
impl Run<'_, '_> {
    fn act(&mut self, action: &Action) -> Acted {
        match action {
            Action::Create(name, operands, results, regions) => {
                let root = self.op(Pick::Root)?;
                let new = self.named(name).operands(self.values(*operands).concat());
                self.create_like(root, new, results, *regions)
            }
            Action::Rewrite(op, name, operands, results, regions) => {
                self.rewrite(self.op(*op)?, name.as_deref(), *operands, results, *regions)
            }
            Action::Clone(op) => self.clone_op(self.op(*op)?),
            Action::Replace(op, values) => {
                let op = self.op(*op)?;
                let groups = cycled(self.values(*values), self.ir.results(op).len())?;
                require(!self.ends_block(op) && self.sees(op, groups.iter().flatten()))?;
                Ok(self.ir.replace_with_groups(op, groups)?)
            }
            Action::Erase(op) => {
                let op = self.op(*op)?;
                let region = self.ir.parent_block(op).and_then(|it| self.ir.parent_region(it));
                let in_graph = region.is_some_and(|region| self.ir.is_graph_region(region));
                require(in_graph || !self.ends_block(op))?;
                Ok(self.ir.erase(op)?)
            }
            Action::Move(op, before) => self.move_op(self.op(*op)?, self.op(*before)?),
            Action::Modify(op, edit) => {
                let op = self.op(*op)?;
                self.ir.modify(op, self.edit(op, *edit)?)?;
                self.root_modified |= op == self.root;
                Ok(())
            }
            Action::Cancel(op, edit) => {
                let op = self.op(*op)?;
                Ok(self.ir.modify_and_cancel(op, self.edit(op, *edit)?)?)
            }
            Action::ReplaceOperand(name, results) => {
                let operand = self.ir.operands(self.op(Pick::Root)?).first().ok_or(Skip)?;
                self.replace_uses(*operand, name, results)
            }
            Action::ReplaceArgument(block, name, results) => {
                let argument = self.ir.arguments(self.block(*block)?).first().ok_or(Skip)?;
                self.replace_uses(*argument, name, results)
            }
            Action::Split(name) => self.splice(name, None),
            Action::Splice(name, regions) => self.splice(name, Some(*regions)),
            Action::Merge(block) => self.merge(self.block(*block)?),
            Action::AddBlock(block, name, types) => {
                self.add_block(self.block(*block)?, name, types)
            }
            Action::MoveBlock(block, after) => {
                self.move_block(self.block(*block)?, self.block(*after)?)
            }
            Action::EraseBlock(block) => self.erase_block(self.block(*block)?),
            Action::InlineBody => self.inline_body(),
            Action::ConvertRegions(op) => {
                let op = self.op(*op)?;
                require(self.is_unregistered(op) && self.ir.converter().is_some())?;
                (self.ir.regions(op).to_vec().into_iter())
                    .try_for_each(|region| self.ir.convert_region_types(region, None).or(Err(Fail)))
            }
            Action::Signature(block, reshape) => self.reshape(self.block(*block)?, *reshape),
            Action::Fail => Err(Fail),
        }
    }

    fn named(&self, name: &str) -> NewOp {
        NewOp::new(self.ir.kind_named(name))
    }

    fn create(
        &mut self,
        point: InsertPoint,
        new: NewOp,
        types: &[Vec<Type>],
        adopted: &[Region],
    ) -> Acted<Op> {
        let op = self.ir.create_around(point, new.results(types.concat()), adopted)?;
        let mut results = self.ir.results(op).iter().copied();
        self.new_values =
            types.iter().map(|types| results.by_ref().take(types.len()).collect()).collect();
        self.new_op = Some(op);
        Ok(op)
    }

    /// Creates an op before `old`, with results and regions that follow those of `old`.
    fn create_like(&mut self, old: Op, new: NewOp, results: &Results, how: Regions) -> Acted {
        let types = self.types(results, self.ir.results(old))?;
        let regions = if how == Regions::None { Vec::new() } else { self.ir.regions(old).to_vec() };
        let adopted = if how == Regions::Adopt { &*regions } else { &[] };
        let op =
            self.create(InsertPoint::Before(old), new.regions(regions.len()), &types, adopted)?;
        for (at, &region) in regions.iter().enumerate() {
            let point = BlockPoint::End(self.ir.regions(op)[at]);
            match how {
                Regions::Inline => self.ir.inline_region(region, point)?,
                Regions::Clone => _ = self.ir.clone_region(region, point)?,
                Regions::None | Regions::Adopt => {}
            }
        }
        Ok(())
    }

    fn rewrite(
        &mut self,
        op: Op,
        name: Option<&str>,
        operands: Values,
        results: &Results,
        regions: Regions,
    ) -> Acted {
        let is_copy =
            (operands, results) == (Values::Original, &Results::Same) && regions != Regions::None;
        let holds_others = self.ir.traits(op).intersects(Traits::TERMINATOR | Traits::SYMBOL)
            || !self.ir.regions(op).is_empty() && regions != Regions::None;
        require(self.is_unregistered(op) || if name.is_some() { !holds_others } else { is_copy })?;
        let operands = match operands {
            Values::Original => self.ir.operands(op).to_vec(),
            other => self.values(other).concat(),
        };
        require(op == self.root || self.sees(op, &operands))?;
        let new = name.map_or_else(|| NewOp::like(self.ir, op), |name| self.named(name));
        let new = new.operands(operands).successors(self.ir.successors(op).to_vec());
        self.create_like(op, new, results, regions)?;
        Ok(self.ir.replace_with_groups(op, self.new_values.clone())?)
    }

    fn clone_op(&mut self, op: Op) -> Acted {
        let ir = &*self.ir;
        // Whether a copy of such an op uses its own results or the original's is not laid down.
        let mut uses = ir.results(op).iter().flat_map(|&result| ir.uses(result));
        require(!uses.any(|slot| ir.is_within(slot.op, op)))?;
        require(!self.ends_block(op) && !ir.traits(op).contains(Traits::SYMBOL))?;
        let copy = self.ir.clone_op(op, InsertPoint::Before(op))?;
        self.new_values = self.ir.results(copy).iter().map(|&result| vec![result]).collect();
        self.new_op = Some(copy);
        Ok(())
    }

    fn move_op(&mut self, op: Op, before: Op) -> Acted {
        let ir = &*self.ir;
        let holder = std::iter::successors(Some(op), |&op| ir.parent_op(op))
            .find(|&op| ir.parent_block(op) == ir.parent_block(before));
        let goes_up = holder.is_some_and(|holder| !ir.comes_before(holder, before));
        let unused = ir.results(op).iter().all(|&result| ir.uses(result).is_empty());
        let is_outside = |value: &&Value| {
            let home = ir.defining_block(**value).and_then(|block| ir.block_owner(block));
            !home.is_some_and(|home| ir.is_within(home, op))
        };
        let needed = ir.walk(op).flat_map(|inner| ir.operands(inner)).filter(is_outside);
        require(!ir.is_within(before, op) && !self.ends_block(op) && (goes_up || unused))?;
        require(self.sees(before, needed))?;
        Ok(self.ir.move_op(op, InsertPoint::Before(before))?)
    }

    fn edit(&self, op: Op, edit: Edit) -> Acted<impl FnOnce(&mut Editor<'_>) + use<>> {
        let ir = &*self.ir;
        let free = self.is_unregistered(op);
        let (mut operands, mut successors) = (ir.operands(op).to_vec(), ir.successors(op).to_vec());
        match edit {
            Edit::Mark | Edit::Locate => {}
            Edit::Reverse if free || ir.traits(op).contains(Traits::COMMUTATIVE) => {
                operands.reverse()
            }
            Edit::Adapt if op == self.root => {
                let adapted = self.adaptor.concat();
                require(free || ir.types_of(&adapted) == ir.types_of(&operands))?;
                operands = adapted;
            }
            Edit::Strip if free => operands.clear(),
            Edit::Rotate if free && successors.len() > 1 => successors.rotate_left(1),
            _ => return Err(Skip),
        }
        Ok(move |editor: &mut Editor<'_>| match edit {
            Edit::Mark => {
                let count = editor.int_attr(Type::I64, marks(editor, op).wrapping_add(1));
                editor.set_attribute(MARK, count);
            }
            Edit::Locate => {
                editor.set_location(Location::File {
                    file: editor.name("edited"),
                    line: 1,
                    column: 1,
                });
            }
            Edit::Reverse | Edit::Adapt | Edit::Strip => editor.set_operands(&operands),
            Edit::Rotate => (0..).zip(successors).for_each(|(at, to)| editor.set_successor(at, to)),
        })
    }

    fn replace_uses(&mut self, value: Value, name: &str, results: &Results) -> Acted {
        let point = match self.ir.definition(value) {
            Definition::Result(op, _) => {
                require(self.is_live(op)).map(|()| InsertPoint::Before(op))?
            }
            Definition::Argument(block, _) => InsertPoint::Start(block),
        };
        require(!self.ir.is_replaced(value))?;
        let types = self.types(results, &[value])?;
        self.create(point, self.named(name), &types, &[])?;
        Ok(self.ir.replace_uses(value, &self.new_values.concat())?)
    }
}

/// Acting on blocks.
impl Run<'_, '_> {
    fn splice(&mut self, name: &str, how: Option<Regions>) -> Acted {
        let head = self.block(BlockPick::Here)?;
        self.open_region(head)?;
        let region = self.ir.regions(self.root).first().copied();
        if how.is_some() {
            let ends_openly =
                |block| self.ir.live_ops(block).last().is_some_and(|op| self.is_unregistered(op));
            require(self.is_unregistered(self.root) && region.is_some())?;
            require(self.ir.child_blocks(self.root).all(ends_openly))?;
        }
        let tail = self.ir.split_block(InsertPoint::Before(self.root))?;
        let mut successors = vec![tail];
        if let (Some(how), Some(region)) = (how, region) {
            let mut blocks = self.ir.blocks(region).to_vec();
            match how {
                Regions::Clone => {
                    blocks = self.ir.clone_region(region, BlockPoint::Before(tail))?
                }
                _ => self.ir.inline_region(region, BlockPoint::Before(tail))?,
            }
            successors.extend(blocks.first());
        }
        self.ir.create(InsertPoint::End(head), self.named(name).successors(successors))?;
        self.new_block = Some(tail);
        Ok(())
    }

    fn merge(&mut self, block: Block) -> Acted {
        let ir = &*self.ir;
        let edges: Vec<_> = ir.block_uses(block).iter().filter(|it| self.is_live(it.op)).collect();
        let &[&Use { op: branch, .. }] = &*edges else { return Err(Skip) };
        let into = ir.parent_block(branch).filter(|&into| into != block).ok_or(Skip)?;
        require(ir.successors(branch).len() == 1 && ir.results(branch).is_empty())?;
        let arguments = cycled(ir.operands(branch), ir.arguments(block).len())?;
        self.ir.erase(branch)?;
        Ok(self.ir.inline_block(block, InsertPoint::End(into), &arguments)?)
    }

    fn add_block(&mut self, beside: Block, name: &str, types: &[Type]) -> Acted {
        let block = self.ir.create_block(BlockPoint::End(self.open_region(beside)?), types)?;
        let terminator = self.named(name).operands(self.ir.arguments(block).to_vec());
        self.ir.create(InsertPoint::End(block), terminator)?;
        self.new_block = Some(block);
        Ok(())
    }

    fn move_block(&mut self, block: Block, after: Block) -> Acted {
        let ir = &*self.ir;
        let (from, to) = (self.open_region(block)?, self.open_region(after)?);
        require(block != after && ir.blocks(from)[0] != block)?;
        if from != to {
            let inside = ir.ops(block).flat_map(|op| ir.walk(op));
            let mut operands = inside.flat_map(|op| ir.operands(op));
            let ends_openly = |block| {
                let last = ir.live_ops(block).last();
                last.is_some_and(|op| self.is_unregistered(op))
            };
            require(operands.all(|&value| ir.defining_block(value) == Some(block)))?;
            require(ir.block_uses(block).is_empty() && ends_openly(block) && ends_openly(after))?;
            require(ir.ops(block).all(|op| ir.successors(op).is_empty()))?;
        }
        let mut later = ir.blocks(to).iter().skip_while(|&&other| other != after).skip(1);
        let next = later.find(|&&other| other != block);
        let point = next.map_or(BlockPoint::End(to), |&next| BlockPoint::Before(next));
        Ok(self.ir.move_block(block, point)?)
    }

    fn erase_block(&mut self, block: Block) -> Acted {
        let blocks = self.ir.blocks(self.open_region(block)?);
        let owner = self.ir.block_owner(block).ok_or(Skip)?;
        require(blocks[0] != block || blocks.len() == 1 && self.is_unregistered(owner))?;
        // A refusal changes nothing, and only says that the block is still needed.
        self.ir.erase_block(block).or(Err(Skip))
    }

    fn inline_body(&mut self) -> Acted {
        let (ir, block) = (&*self.ir, self.block(BlockPick::Body)?);
        require(ir.child_blocks(self.root).count() == 1 && self.is_unregistered(self.root))?;
        let arguments = cycled(&self.adaptor.concat(), ir.arguments(block).len())?;
        let last = ir.live_ops(block).last();
        self.ir.inline_block(block, InsertPoint::Before(self.root), &arguments)?;
        let given = last.map_or(&[][..], |last| self.ir.operands(last));
        self.new_values = given.iter().map(|&value| vec![value]).collect();
        Ok(())
    }

    fn reshape(&mut self, block: Block, reshape: Reshape) -> Acted {
        let ir = &*self.ir;
        let owner = ir.block_owner(block).ok_or(Skip)?;
        let is_entry = ir.blocks(self.open_region(block)?)[0] == block;
        require(ir.block_uses(block).iter().all(|edge| self.is_unregistered(edge.op)))?;
        require(self.is_unregistered(owner) || !is_entry)?;
        let types = ir.types_of(ir.arguments(block));
        let mut arguments: Vec<_> =
            (0..).zip(types).map(|(at, ty)| Argument::Converted(at, vec![ty])).collect();
        match reshape {
            Reshape::Convert => {
                let converter = ir.converter().ok_or(Skip)?;
                arguments = Signature::converting(ir, block, converter, 0).ok_or(Fail)?.0;
            }
            Reshape::Drop => _ = arguments.drain(..arguments.len().min(1)),
            Reshape::Add => arguments.insert(0, Argument::Added(Type::I1)),
            Reshape::Reverse => arguments.reverse(),
            Reshape::Remap => {
                let values =
                    self.adaptor.first().filter(|values| !values.is_empty()).ok_or(Skip)?;
                require(self.is_unregistered(owner) && self.sees(owner, values))?;
                *arguments.first_mut().ok_or(Skip)? = Argument::Replaced(0, values.clone());
            }
        }
        self.new_block = Some(self.ir.convert_signature(block, Signature(arguments))?);
        Ok(())
    }
}
