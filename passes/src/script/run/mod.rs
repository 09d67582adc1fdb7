//! Running a script as a pattern.
//!
//! Steps look before they act, so that most scripts leave valid IR. Whether one did is for the
//! oracles to say.

mod blocks;

use irsmith_ir::{
    AttrKind, Block, Definition, Dictionary, Dominance, Func, InsertPoint, Ir, Kind, Location,
    NewOp, Op, Region, Scf, Traits, Type, Value,
};

use super::compile::marks;
use super::{Action, BlockPick, Edit, MARK, Pick, Regions, Results, Script, Values};
use crate::conversion::{BlockPoint, Editor, Misuse, Mode, Operands, RewriteError, Rewriter};

/// The property that counts edits. MLIR would take an attribute of the same name for it.
const COUNT: &str = "t.count";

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
        to_legalize: None,
    };
    let failed = script.actions.iter().any(|action| run.act(action) == Err(Halt::Fail));
    if !failed && (run.root_modified || run.ir.is_erased(root)) {
        // MLIR's `legalize` also visits what is inside the op, and the pattern's other products at
        // a time that is not laid down.
        let is_alone = |&op: &Op| run.ir.regions(op).is_empty() && run.ir.products().eq([op]);
        let op = run.to_legalize.filter(|&op| run.is_live(op)).filter(is_alone);
        Ok(op.map_or(Ok(()), |op| run.ir.legalize_first(op))?)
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
    to_legalize: Option<Op>,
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
            Action::ReplaceOthers(name) => self.replace_others(name),
            Action::Remap(op) => self.remap(self.op(*op)?),
            Action::Legalize => {
                self.to_legalize =
                    Some(self.op(Pick::New)?).filter(|_| self.ir.config().mode == Mode::Full);
                Ok(())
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
            Edit::Property if free => {}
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
            Edit::Property => {
                let old = editor.properties(op).and_then(|it| match editor.attr_kind(it) {
                    AttrKind::Dictionary(entries) => editor.as_int(entries.get(editor, COUNT)?),
                    _ => None,
                });
                let mut entries = Dictionary::default();
                entries.insert(editor, COUNT, editor.int_attr(Type::I64, old.unwrap_or(0) + 1));
                editor.set_properties(editor.attr(AttrKind::Dictionary(entries)));
            }
            Edit::Reverse | Edit::Adapt | Edit::Strip => editor.set_operands(&operands),
            Edit::Rotate => (0..).zip(successors).for_each(|(at, to)| editor.set_successor(at, to)),
        })
    }

    fn remap(&mut self, op: Op) -> Acted {
        let (root, operands) = (self.op(Pick::Root)?, self.ir.operands(op).to_vec());
        let is_cast =
            |&it: &Value| self.ir.defining_op(it).is_some_and(|op| self.ir.is_driver_cast(op));
        require(self.sees(root, &operands) && !operands.iter().any(is_cast))?;
        let remapped = operands.into_iter().map(|it| Some(vec![self.ir.remapped_value(it).ok()?]));
        self.new_values = remapped.collect::<Option<_>>().ok_or(Skip)?;
        Ok(())
    }

    fn replace_others(&mut self, name: &str) -> Acted {
        let root = self.op(Pick::Root)?;
        let value =
            *self.ir.operands(root).first().filter(|_| !self.ir.config().rollback).ok_or(Skip)?;
        let users = self.ir.uses(value).iter().map(|slot| slot.op);
        let mut others: Vec<_> = users.filter(|&op| op != root && self.is_live(op)).collect();
        others.sort_unstable();
        others.dedup();
        let new = self.create_beside(value, name, &Results::Same)?[0];
        Ok(self.ir.replace_uses_in(value, new, &others)?)
    }

    /// Creates an op without operands where `value` is defined, and gives its results.
    fn create_beside(&mut self, value: Value, name: &str, results: &Results) -> Acted<Vec<Value>> {
        let point = match self.ir.definition(value) {
            Definition::Result(op, _) => {
                require(self.is_live(op)).map(|()| InsertPoint::Before(op))?
            }
            Definition::Argument(block, _) => InsertPoint::Start(block),
        };
        require(!self.ir.is_replaced(value))?;
        let types = self.types(results, &[value])?;
        self.create(point, self.named(name), &types, &[])?;
        Ok(self.new_values.concat())
    }

    fn replace_uses(&mut self, value: Value, name: &str, results: &Results) -> Acted {
        let new = self.create_beside(value, name, results)?;
        Ok(self.ir.replace_uses(value, &new)?)
    }
}
