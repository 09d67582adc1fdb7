//! Creating ops and blocks, and linking them into their parents.

use smallvec::SmallVec;

use super::{BlockData, OpData, RegionData, Uses, ValueData};
use crate::{
    Attr, Block, Definition, Dictionary, Ir, Kind, Location, Op, Region, Type, Use, Value,
};

/// The room left between neighbouring ops' sequence numbers.
const SEQUENCE_GAP: u64 = 1 << 32;

/// A place for an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertPoint {
    /// Just before an op that is in a block.
    Before(Op),
    /// Just after an op that is in a block.
    After(Op),
    /// First in a block.
    Start(Block),
    /// Last in a block.
    End(Block),
}

/// The parts of an op that is yet to be created.
#[derive(Clone, Debug)]
#[must_use]
pub struct NewOp {
    kind: Kind,
    operands: SmallVec<[Value; 4]>,
    segments: SmallVec<[i64; 4]>,
    results: SmallVec<[Type; 4]>,
    successors: SmallVec<[Block; 4]>,
    regions: usize,
    dictionary: Dictionary,
    attributes: SmallVec<[(&'static str, Attr); 2]>,
    properties: Option<Attr>,
    location: Location,
}

impl NewOp {
    /// An op of this kind with no parts.
    pub fn new(kind: impl Into<Kind>) -> Self {
        Self {
            kind: kind.into(),
            operands: SmallVec::new(),
            segments: SmallVec::new(),
            results: SmallVec::new(),
            successors: SmallVec::new(),
            regions: 0,
            dictionary: Dictionary::default(),
            attributes: SmallVec::new(),
            properties: None,
            location: Location::Unknown,
        }
    }

    /// The kind, attributes, properties and location of `op`, and none of its other parts.
    pub fn like(ir: &Ir, op: Op) -> Self {
        Self::new(ir.kind(op))
            .dictionary(ir.attributes(op).clone())
            .properties(ir.properties(op))
            .location(ir.location(op).clone())
    }

    /// Appends operands.
    pub fn operands(mut self, values: impl IntoIterator<Item = Value>) -> Self {
        self.operands.extend(values);
        self
    }

    /// Appends one group of operands, and its size to `operandSegmentSizes`.
    pub fn segment(mut self, values: impl IntoIterator<Item = Value>) -> Self {
        let before = self.operands.len();
        self.operands.extend(values);
        self.segments.push((self.operands.len() - before) as i64);
        self
    }

    /// Appends results.
    pub fn results(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.results.extend(types);
        self
    }

    /// Appends successors.
    pub fn successors(mut self, blocks: impl IntoIterator<Item = Block>) -> Self {
        self.successors.extend(blocks);
        self
    }

    /// Gives the op `count` empty regions.
    pub fn regions(mut self, count: usize) -> Self {
        self.regions = count;
        self
    }

    /// Sets one attribute.
    pub fn attribute(mut self, name: &'static str, attr: Attr) -> Self {
        self.attributes.push((name, attr));
        self
    }

    /// Sets the attributes that [`attribute`](Self::attribute) adds to.
    pub fn dictionary(mut self, dictionary: Dictionary) -> Self {
        self.dictionary = dictionary;
        self
    }

    /// Sets the properties that the table does not declare.
    pub fn properties(mut self, properties: Option<Attr>) -> Self {
        self.properties = properties;
        self
    }

    /// Sets the location.
    pub fn location(mut self, location: Location) -> Self {
        self.location = location;
        self
    }
}

impl Ir {
    /// Makes room for about this many ops and their results.
    pub(crate) fn reserve(&mut self, ops: usize) {
        self.ops.reserve(ops);
        self.values.reserve(ops);
    }

    /// Creates an op that is in no block.
    pub fn create(&mut self, new: NewOp) -> Op {
        let mut attributes = new.dictionary;
        for (name, attr) in new.attributes {
            attributes.insert(self, name, attr);
        }
        if !new.segments.is_empty() {
            let sizes = self.dense_array_attr(Type::I32, new.segments);
            attributes.insert(self, "operandSegmentSizes", sizes);
        }
        let op = self.create_plain(new.kind, &new.operands, &new.results, attributes, new.location);
        self.set_properties(op, new.properties);
        self.set_successors(op, &new.successors);
        for _ in 0..new.regions {
            let region = self.create_region();
            self.attach_region(op, region);
        }
        op
    }

    /// The usual parts of [`create`](Self::create), without the cost of moving a [`NewOp`] about.
    #[inline]
    pub(crate) fn create_plain(
        &mut self,
        kind: Kind,
        operands: &[Value],
        result_types: &[Type],
        attributes: Dictionary,
        location: Location,
    ) -> Op {
        let op = Op::at(self.ops.len());
        let mut results = SmallVec::new();
        for (index, &ty) in (0..).zip(result_types) {
            results.push(self.new_value(ty, Definition::Result(op, index)));
        }
        self.ops.push(OpData {
            kind,
            operands: SmallVec::from_slice(operands),
            results,
            attributes,
            rare: None,
            location,
            parent: None,
            previous: None,
            next: None,
            sequence: 0,
            grave: None,
        });
        for (index, &value) in (0..).zip(operands) {
            self.value_mut(value).uses.push(Use { op, index });
        }
        op
    }

    /// Creates an op at `point`.
    pub fn build(&mut self, point: InsertPoint, new: NewOp) -> Op {
        let op = self.create(new);
        self.insert(op, point);
        op
    }

    /// Creates a region that no op owns yet.
    pub fn create_region(&mut self) -> Region {
        self.regions.push(RegionData::default());
        Region::at(self.regions.len() - 1)
    }

    /// Makes an unowned `region` the last region of `op`.
    pub fn attach_region(&mut self, op: Op, region: Region) {
        self.region_mut(region).parent = Some(op);
        self.op_mut(op).rare_mut().regions.push(region);
    }

    /// Creates a block that is in no region.
    pub fn create_block(&mut self, arguments: &[Type]) -> Block {
        let block = Block::at(self.blocks.len());
        self.blocks.push(BlockData {
            arguments: SmallVec::new(),
            uses: Uses::default(),
            first: None,
            last: None,
            label: block,
            bearer: block,
            parent: None,
            grave: None,
        });
        for &ty in arguments {
            self.add_argument(block, ty);
        }
        block
    }

    /// Creates a block at the end of `region`.
    pub fn append_block(&mut self, region: Region, arguments: &[Type]) -> Block {
        let block = self.create_block(arguments);
        self.insert_block(block, region, self.blocks(region).len());
        block
    }

    /// Appends an argument to `block`.
    pub fn add_argument(&mut self, block: Block, ty: Type) -> Value {
        let index = self.arguments(block).len() as u32;
        let value = self.new_value(ty, Definition::Argument(block, index));
        self.block_mut(block).arguments.push(value);
        value
    }

    /// Appends a result to `op`.
    pub fn add_result(&mut self, op: Op, ty: Type) -> Value {
        let index = self.results(op).len() as u32;
        let value = self.new_value(ty, Definition::Result(op, index));
        self.op_mut(op).results.push(value);
        value
    }

    fn new_value(&mut self, ty: Type, definition: Definition) -> Value {
        self.values.push(ValueData {
            ty,
            definition,
            uses: Uses::default(),
            location: None,
            grave: None,
        });
        Value::at(self.values.len() - 1)
    }

    /// The block that `point` is in.
    pub fn block_at(&self, point: InsertPoint) -> Option<Block> {
        match point {
            InsertPoint::Before(op) | InsertPoint::After(op) => self.parent_block(op),
            InsertPoint::Start(block) | InsertPoint::End(block) => Some(block),
        }
    }

    /// Moves `op` to `point`, from its block if it is in one.
    pub fn insert(&mut self, op: Op, point: InsertPoint) {
        if point == InsertPoint::Before(op) || point == InsertPoint::After(op) {
            return;
        }
        self.detach(op);
        let Some(block) = self.block_at(point) else { return };
        let (previous, next) = match point {
            InsertPoint::Before(next) => (self.previous_op(next), Some(next)),
            InsertPoint::After(previous) => (Some(previous), self.next_op(previous)),
            InsertPoint::Start(_) => (None, self.first_op(block)),
            InsertPoint::End(_) => (self.last_op(block), None),
        };
        self.op_mut(op).parent = Some(self.block_data(block).label);
        self.link(block, previous, Some(op));
        self.link(block, Some(op), next);
        self.assign_sequence(op);
    }

    /// Takes `op` out of its block. It keeps its operands and contents.
    pub fn detach(&mut self, op: Op) {
        let data = self.op_mut(op);
        let (previous, next) = (data.previous.take(), data.next.take());
        if let Some(label) = data.parent.take() {
            self.link(self.blocks[label.index()].bearer, previous, next);
        }
    }

    #[inline(always)]
    fn link(&mut self, block: Block, previous: Option<Op>, next: Option<Op>) {
        match previous {
            Some(previous) => self.op_mut(previous).next = next,
            None => self.block_mut(block).first = next,
        }
        match next {
            Some(next) => self.op_mut(next).previous = previous,
            None => self.block_mut(block).last = previous,
        }
    }

    /// Numbers a newly linked op. Where there is no room, the ops after it are spread over the
    /// first stretch that is sparse enough, which keeps insertion logarithmic on average.
    fn assign_sequence(&mut self, op: Op) {
        let low = self.previous_op(op).map_or(0, |previous| self.op_data(previous).sequence);
        let mut bound = self.next_op(op);
        if bound.is_none() {
            self.op_mut(op).sequence = low + SEQUENCE_GAP;
            return;
        }
        let mut crowded = 1;
        let gap = loop {
            let Some(next) = bound else { break SEQUENCE_GAP };
            let gap = (self.op_data(next).sequence - low) / (crowded + 1);
            if gap >= crowded {
                break gap;
            }
            crowded += 1;
            bound = self.next_op(next);
        };
        let mut cursor = Some(op);
        for position in 1..=crowded {
            let Some(op) = cursor else { break };
            self.op_mut(op).sequence = low + position * gap;
            cursor = self.next_op(op);
        }
    }

    /// Moves `block` to `position` in `region`, from its region if it is in one. The position
    /// counts the other blocks.
    pub fn insert_block(&mut self, block: Block, region: Region, position: usize) {
        self.detach_block(block);
        self.block_mut(block).parent = Some(region);
        self.region_mut(region).blocks.insert(position, block);
    }

    /// Takes `block` out of its region, and returns where it was.
    pub fn detach_block(&mut self, block: Block) -> Option<(Region, usize)> {
        let region = self.block_mut(block).parent.take()?;
        Some((region, self.region_mut(region).blocks.remove(block)?))
    }

    /// The region that holds `block`, and its position there.
    pub fn block_position(&self, block: Block) -> Option<(Region, usize)> {
        let region = self.parent_region(block)?;
        Some((region, self.region_data(region).blocks.position(block)?))
    }
}
