//! Storage for ops, regions, blocks and values, and the ways to read them.
//!
//! A slot is never reused. A freed entity stays behind as a [`Tombstone`], so a stale handle reads
//! old data instead of garbage, and the arena notes the first such touch for [`Ir::audit`].

mod block_list;
mod build;
mod clone;
mod edit;
mod lifetime;
mod sequence;
mod traverse;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

pub use block_list::{BlockIter, BlockList};
pub use build::{InsertPoint, NewOp};
pub use clone::Mapping;
pub use lifetime::{Cause, Entity, LifetimeError, Tombstone};
use sequence::Sequence;
use smallvec::SmallVec;

use crate::{Attr, Context, Dictionary, Kind, Location, Type};

macro_rules! handles {
    ($($(#[$doc:meta])* $handle:ident in $table:ident: $data:ident, $read:ident, $write:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $handle(std::num::NonZeroU32);

        impl $handle {
            /// A small number, unique in the arena, for indexing side tables.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }

            fn at(index: usize) -> Self {
                Self(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }
        }

        impl Ir {
            #[inline]
            pub(crate) fn $read(&self, handle: $handle) -> &$data {
                let data = &self.$table[handle.index()];
                if let Some(grave) = data.grave {
                    self.touched_freed(Entity::$handle(handle), grave);
                }
                data
            }

            #[inline]
            fn $write(&mut self, handle: $handle) -> &mut $data {
                self.$read(handle);
                &mut self.$table[handle.index()]
            }
        }
    )*};
}

handles! {
    /// An operation.
    Op in ops: OpData, op_data, op_mut;
    /// A list of blocks, owned by an op.
    Region in regions: RegionData, region_data, region_mut;
    /// A list of ops, with arguments.
    Block in blocks: BlockData, block_data, block_mut;
    /// An op's result or a block's argument.
    Value in values: ValueData, value_data, value_mut;
}

/// An operand slot that holds a value, or a successor slot that holds a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Use {
    /// The user.
    pub op: Op,
    /// The position among the user's operands or successors.
    pub index: u32,
}

/// What defines a value, and at which position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// A result of an op.
    Result(Op, u32),
    /// An argument of a block.
    Argument(Block, u32),
}

/// An index into `Ir::tombstones`, plus one.
type Grave = std::num::NonZeroU32;

type Uses = Sequence<[Use; 2]>;

#[derive(Clone)]
pub(crate) struct OpData {
    pub kind: Kind,
    pub operands: SmallVec<[Value; 4]>,
    pub results: SmallVec<[Value; 4]>,
    pub attributes: Dictionary,
    rare: Option<Box<RareParts>>,
    location: Location,
    /// The [`BlockData::label`] of the block that it is in.
    parent: Option<Block>,
    previous: Option<Op>,
    next: Option<Op>,
    /// Grows along the block, with gaps, so that "comes before" is one comparison.
    sequence: u64,
    grave: Option<Grave>,
}

// A large module is bound by memory traffic, so an op is kept to two cache lines.
const _: () = assert!(size_of::<OpData>() <= 128);

/// What most ops lack.
#[derive(Clone, Default)]
struct RareParts {
    successors: SmallVec<[Block; 4]>,
    regions: SmallVec<[Region; 4]>,
    properties: Option<Attr>,
}

impl OpData {
    #[inline]
    pub fn successors(&self) -> &[Block] {
        self.rare.as_ref().map_or(&[], |rare| &rare.successors)
    }

    #[inline]
    pub fn regions(&self) -> &[Region] {
        self.rare.as_ref().map_or(&[], |rare| &rare.regions)
    }

    fn rare_mut(&mut self) -> &mut RareParts {
        self.rare.get_or_insert_default()
    }
}

#[derive(Clone, Default)]
pub(crate) struct RegionData {
    blocks: BlockList,
    parent: Option<Op>,
    grave: Option<Grave>,
}

#[derive(Clone)]
pub(crate) struct BlockData {
    arguments: SmallVec<[Value; 4]>,
    uses: Uses,
    first: Option<Op>,
    last: Option<Op>,
    /// What its ops call it: its own handle, until it swaps ops and labels with another block.
    label: Block,
    /// The block whose label is this one's handle.
    bearer: Block,
    parent: Option<Region>,
    grave: Option<Grave>,
}

#[derive(Clone)]
pub(crate) struct ValueData {
    ty: Type,
    definition: Definition,
    uses: Uses,
    /// An [`AttrKind::Location`](crate::AttrKind::Location), on block arguments that have one.
    location: Option<Attr>,
    grave: Option<Grave>,
}

/// An arena of ops, regions, blocks and values. It dereferences to its [`Context`].
#[derive(Clone, Default)]
pub struct Ir {
    context: Arc<Context>,
    ops: Vec<OpData>,
    regions: Vec<RegionData>,
    blocks: Vec<BlockData>,
    values: Vec<ValueData>,
    tombstones: Vec<Tombstone>,
    cause: Cause,
    first_error: OnceLock<LifetimeError>,
}

impl Deref for Ir {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl Ir {
    /// An empty arena with a context of its own.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty arena in which the types and attributes of `context` are valid.
    pub fn with_context(context: Arc<Context>) -> Self {
        Self { context, ..Self::default() }
    }

    /// The shared context. A clone of it can be read while the arena is being edited.
    pub fn context(&self) -> &Arc<Context> {
        &self.context
    }

    /// An upper bound on [`Op::index`].
    pub fn op_capacity(&self) -> usize {
        self.ops.len()
    }

    /// An upper bound on [`Block::index`].
    pub fn block_capacity(&self) -> usize {
        self.blocks.len()
    }

    /// An upper bound on [`Value::index`].
    pub fn value_capacity(&self) -> usize {
        self.values.len()
    }

    /// Which op `op` is.
    #[inline]
    pub fn kind(&self, op: Op) -> Kind {
        self.op_data(op).kind
    }

    /// The full name of `op`, such as `arith.addi`.
    pub fn op_name(&self, op: Op) -> &str {
        self.kind_name(self.kind(op))
    }

    /// The operands of `op`, those forwarded to successors included.
    #[inline]
    pub fn operands(&self, op: Op) -> &[Value] {
        &self.op_data(op).operands
    }

    /// The results of `op`.
    #[inline]
    pub fn results(&self, op: Op) -> &[Value] {
        &self.op_data(op).results
    }

    /// The blocks that `op` may branch to.
    #[inline]
    pub fn successors(&self, op: Op) -> &[Block] {
        self.op_data(op).successors()
    }

    /// The regions of `op`.
    #[inline]
    pub fn regions(&self, op: Op) -> &[Region] {
        self.op_data(op).regions()
    }

    /// The attributes of `op`. For an op in the table these include its inherent attributes.
    #[inline]
    pub fn attributes(&self, op: Op) -> &Dictionary {
        &self.op_data(op).attributes
    }

    /// The attribute of `op` called `name`.
    #[inline]
    pub fn attribute(&self, op: Op, name: &str) -> Option<Attr> {
        self.attributes(op).get(self, name)
    }

    /// The `<...>` part of an op outside the table, or those of its entries that an op's row lacks.
    pub fn properties(&self, op: Op) -> Option<Attr> {
        self.op_data(op).rare.as_ref()?.properties
    }

    /// Where `op` came from.
    pub fn location(&self, op: Op) -> &Location {
        &self.op_data(op).location
    }

    /// The blocks of `region`; the first is its entry.
    #[inline]
    pub fn blocks(&self, region: Region) -> &BlockList {
        &self.region_data(region).blocks
    }

    /// The arguments of `block`.
    #[inline]
    pub fn arguments(&self, block: Block) -> &[Value] {
        &self.block_data(block).arguments
    }

    /// The successor slots that hold `block`, oldest first.
    pub fn block_uses(&self, block: Block) -> &[Use] {
        &self.block_data(block).uses
    }

    /// The type of `value`.
    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.value_data(value).ty
    }

    /// The types of `values`.
    pub fn types_of(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.type_of(value)).collect()
    }

    /// What defines `value`.
    #[inline]
    pub fn definition(&self, value: Value) -> Definition {
        self.value_data(value).definition
    }

    /// The op that `value` is a result of.
    #[inline]
    pub fn defining_op(&self, value: Value) -> Option<Op> {
        match self.definition(value) {
            Definition::Result(op, _) => Some(op),
            Definition::Argument(..) => None,
        }
    }

    /// The operand slots that hold `value`, oldest first.
    #[inline]
    pub fn uses(&self, value: Value) -> &[Use] {
        &self.value_data(value).uses
    }

    /// Where an operand slot is among the [`uses`](Self::uses) of its value.
    #[doc(hidden)]
    pub fn use_position(&self, slot: Use) -> Option<usize> {
        self.value_data(self.operands(slot.op)[slot.index as usize]).uses.position(slot)
    }

    /// Where a successor slot is among the [`block_uses`](Self::block_uses) of its block.
    #[doc(hidden)]
    pub fn block_use_position(&self, slot: Use) -> Option<usize> {
        self.block_data(self.successors(slot.op)[slot.index as usize]).uses.position(slot)
    }

    /// The location attribute of a block argument that has one.
    pub fn argument_location(&self, argument: Value) -> Option<Attr> {
        self.value_data(argument).location
    }
}
