//! The calls to MLIR's rewriter, with numbers for ops, regions, blocks and values.

use serde::Serialize;

use super::Id;

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "side", content = "of", rename_all = "kebab-case")]
pub(crate) enum Point {
    Before(Id),
    After(Id),
    Start(Id),
    End(Id),
    /// Just after the definition of a value.
    Behind(Id),
}

#[derive(Clone, Serialize)]
pub(crate) struct Parts {
    pub operands: Vec<Id>,
    pub successors: Vec<Id>,
    pub attributes: String,
    /// Of an unregistered op that has any.
    pub properties: Option<String>,
    pub location: String,
}

/// New arguments for an old one or for none, or else values that replace an old one.
#[derive(Clone, Serialize)]
pub(crate) struct NewArguments {
    pub old: Option<usize>,
    pub types: Vec<String>,
    pub values: Vec<Id>,
}

/// What a call makes is numbered from `first` on.
#[derive(Clone, Serialize)]
#[serde(tag = "call", rename_all = "kebab-case")]
pub(crate) enum Call {
    /// Not a call to the rewriter: gives a number to a value that the driver made.
    Observe {
        first: Id,
        op: Id,
        operand: u32,
    },
    /// Each region takes the blocks of another, or starts empty.
    Create {
        first: Id,
        point: Point,
        name: String,
        parts: Parts,
        types: Vec<String>,
        regions: Vec<Option<Id>>,
    },
    Clone {
        first: Id,
        op: Id,
        point: Point,
    },
    Modify {
        op: Id,
        parts: Parts,
    },
    /// Only with rollback does cancelling take an edit back, so without, none is made.
    CancelModify {
        op: Id,
        parts: Parts,
    },
    Move {
        op: Id,
        point: Point,
    },
    Replace {
        op: Id,
        values: Vec<Vec<Id>>,
    },
    Erase {
        op: Id,
    },
    ReplaceUses {
        value: Id,
        values: Vec<Id>,
    },
    ReplaceUsesIn {
        value: Id,
        by: Id,
        users: Vec<Id>,
    },
    Remap {
        first: Id,
        value: Id,
    },
    Legalize {
        op: Id,
    },
    CreateBlock {
        first: Id,
        point: Point,
        types: Vec<String>,
    },
    SplitBlock {
        first: Id,
        point: Point,
    },
    InlineBlock {
        block: Id,
        point: Point,
        values: Vec<Id>,
    },
    MoveBlock {
        block: Id,
        point: Point,
    },
    EraseBlock {
        block: Id,
        /// Whether the block's ops let go of their operands first.
        unlinks: bool,
    },
    InlineRegion {
        region: Id,
        point: Point,
    },
    CloneRegion {
        first: Id,
        region: Id,
        point: Point,
        is_empty: bool,
    },
    ConvertSignature {
        first: Id,
        block: Id,
        signature: Vec<NewArguments>,
        converts: bool,
    },
    ConvertRegion {
        first: Id,
        region: Id,
        signature: Option<Vec<NewArguments>>,
        changed: Vec<usize>,
        /// The same as a call for each block.
        #[serde(skip)]
        each: Vec<Call>,
    },
}

impl Call {
    /// The values that the call puts in the place of others.
    pub fn replacements(&mut self) -> Vec<&mut Id> {
        match self {
            Self::Replace { values, .. } => values.iter_mut().flatten().collect(),
            Self::ReplaceUses { values, .. } | Self::InlineBlock { values, .. } => {
                values.iter_mut().collect()
            }
            Self::ConvertSignature { signature, .. } => {
                signature.iter_mut().flat_map(|arguments| &mut arguments.values).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The method of MLIR's rewriter that this comes to.
    pub fn method(&self) -> Option<&'static str> {
        Some(match self {
            Self::Observe { .. } => return None,
            Self::Create { regions, .. } if regions.iter().any(Option::is_some) => {
                "inlineRegionBefore(OperationState)"
            }
            Self::Create { .. } => "create",
            Self::Modify { .. } => "modifyOpInPlace",
            Self::Clone { .. } => "clone",
            Self::CancelModify { .. } => "cancelOpModification",
            Self::MoveBlock { .. } => "moveBlockBefore",
            Self::Move { .. } => "moveOpBefore",
            Self::Replace { values, .. } if values.iter().all(|group| group.len() == 1) => {
                "replaceOp"
            }
            Self::Replace { .. } => "replaceOpWithMultiple",
            Self::Erase { .. } => "eraseOp",
            Self::ReplaceUses { .. } => "replaceAllUsesWith",
            Self::ReplaceUsesIn { .. } => "replaceUsesWithIf",
            Self::Remap { .. } => "getRemappedValue",
            Self::Legalize { .. } => "legalize",
            Self::CreateBlock { .. } => "createBlock",
            Self::SplitBlock { .. } => "splitBlock",
            Self::InlineBlock { .. } => "inlineBlockBefore",
            Self::EraseBlock { .. } => "eraseBlock",
            Self::InlineRegion { .. } => "inlineRegionBefore",
            Self::CloneRegion { .. } => "cloneRegionBefore",
            Self::ConvertSignature { .. } => "applySignatureConversion",
            Self::ConvertRegion { .. } => "convertRegionTypes",
        })
    }
}
