//! What the driver tells an observer, so that oracles can follow a conversion step by step.
#![allow(missing_docs, reason = "calls and their fields are named as in `Rewriter`")]

use irsmith_ir::{Block, InsertPoint, Ir, Op, Region, Use, Value};

use super::{BlockPoint, Operands, Signature};

/// Watches a conversion.
pub trait Observer {
    /// Hears of `event`, which has just happened to `ir`.
    fn notify(&mut self, ir: &Ir, event: Event<'_>);
}

/// A way to legalize an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The pattern at this position.
    Pattern(usize),
    Fold,
}

/// A step of a conversion. Visits hold attempts, and attempts hold further visits.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The driver turns to an op that it holds to be alive and its business.
    Visit(Op),
    /// A rule is about to be tried on the op being visited.
    Attempt(Rule),
    /// The pattern is given these operands.
    Operands(&'a Operands),
    /// In the call that comes next, `value` is dropped, and a cast from nothing takes its place.
    Dropped { value: Value, cast: Value },
    /// A call to the rewriter was carried out.
    Call(&'a Call),
    /// The rule is through. If it matched, what it made is visited next.
    Returned { matched: bool },
    /// The attempt stands, or has been undone.
    Attempted { kept: bool },
    /// The visit is over.
    Visited { legalized: bool },
}

/// A call to the rewriter, along with what it made. A cancelled edit is told before it is undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Call {
    Create { op: Op, point: InsertPoint, adopted: Vec<Region> },
    Clone { op: Op, point: InsertPoint, copy: Op },
    Modify { op: Op },
    CancelModify { op: Op },
    Move { op: Op, point: InsertPoint },
    Replace { op: Op, values: Vec<Vec<Value>> },
    Erase { op: Op },
    ReplaceUses { value: Value, values: Vec<Value> },
    ReplaceUsesIn { value: Value, by: Value, slots: Vec<Use> },
    Remap { value: Value, remapped: Value },
    Legalize { op: Op },
    CreateBlock { block: Block, point: BlockPoint },
    SplitBlock { point: InsertPoint, tail: Block },
    InlineBlock { block: Block, point: InsertPoint, arguments: Vec<Value> },
    MoveBlock { block: Block, point: BlockPoint },
    EraseBlock { block: Block },
    InlineRegion { region: Region, point: BlockPoint },
    CloneRegion { region: Region, point: BlockPoint, copies: Vec<Block> },
    ConvertSignature { change: SignatureChange, with_converter: bool },
    ConvertRegion { region: Region, entry: Option<Signature>, changes: Vec<SignatureChange> },
}

/// A block that gave way to one with another signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignatureChange {
    pub old: Block,
    pub new: Block,
    pub signature: Signature,
}
