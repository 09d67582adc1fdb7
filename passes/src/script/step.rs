//! The actions that scripts are made of.

use irsmith_ir::{Cf, Type};

use super::text::keywords;

/// One step of a script. A step that finds nothing to act on does nothing; one that the rewriter
/// refuses makes the pattern fail. New ops go before the root unless the step says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Creates an op of this name.
    Create(String, Values, Results, Regions),
    /// Replaces an op by a new one with its successors: of this name, or else of its own.
    Rewrite(Pick, Option<String>, Values, Results, Regions),
    /// Copies an op to just before itself.
    Clone(Pick),
    /// Replaces an op by values that exist.
    Replace(Pick, Values),
    /// Erases an op.
    Erase(Pick),
    /// Moves the first op to just before the second.
    Move(Pick, Pick),
    /// Edits an op in place.
    Modify(Pick, Edit),
    /// Starts an edit in place, and cancels it.
    Cancel(Pick, Edit),
    /// Replaces the uses of the root's first operand by a new op without operands.
    ReplaceOperand(String, Results),
    /// Replaces the uses of the first argument of a block by a new op without operands.
    ReplaceArgument(BlockPick, String, Results),
    /// Replaces the uses of the root's first operand, but for the root's own, by a new op. Only
    /// without rollback can uses be told apart.
    ReplaceOthers(String),
    /// Asks what stands for the operands of an op now. Those are the new values from then on.
    Remap(Pick),
    /// Has the op that the script made last legalized before the pattern returns, in a full
    /// conversion, if it has no regions and is all that the script made.
    Legalize,
    /// Splits the root's block before it, and joins the halves by a branch of this name.
    Split(String),
    /// Merges a block into its only predecessor.
    Merge(BlockPick),
    /// Adds a block with these arguments and this terminator to the region of a block.
    AddBlock(BlockPick, String, Vec<Type>),
    /// Moves the first block to just after the second.
    MoveBlock(BlockPick, BlockPick),
    /// Erases a block.
    EraseBlock(BlockPick),
    /// Moves the ops of the root's only block to before it.
    InlineBody,
    /// Splits as [`Split`](Self::Split) does, and puts the root's blocks between the halves.
    Splice(String, Regions),
    /// Converts the signatures of the blocks of an op.
    ConvertRegions(Pick),
    /// Changes the signature of a block.
    Signature(BlockPick, Reshape),
    /// Makes the pattern fail.
    Fail,
}

/// What each result of the original becomes in a new op.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Results {
    /// One result of the same type.
    Same,
    /// What the pattern's converter makes of its type.
    Converted,
    /// Results of these types.
    Each(Vec<Type>),
}

keywords! {
    /// An op, as seen from the root.
    Pick {
        /// The root.
        Root = "root",
        /// The op that the script made last.
        New = "new",
        /// The op after the root.
        Next = "next",
        /// The op before the root.
        Previous = "previous",
        /// The op that holds the root.
        Parent = "parent",
        /// The first op inside the root.
        Child = "child",
        /// The op that gives what now stands for the root's first operand.
        Producer = "producer",
    }

    /// A block, as seen from the root.
    BlockPick {
        /// The one that holds it.
        Here = "here",
        /// Its first.
        Body = "body",
        /// Its last.
        Tail = "tail",
        /// Its first successor.
        Successor = "successor",
        /// The block that the script made last, or else the first of the op that it made last.
        New = "new",
    }

    /// A list of values.
    Values {
        /// None.
        None = "none",
        /// The root's operands as the driver hands them over.
        Adaptor = "adaptor",
        /// The root's operands as the IR has them.
        Original = "original",
        /// The results of the op that the script made last, or what it inlined or remapped.
        New = "new",
    }

    /// What a new op does with the regions of the original.
    Regions {
        /// It has none.
        None = "none",
        /// It is created, and the blocks are moved in.
        Inline = "inline",
        /// The blocks are moved first, and it is created around them.
        Adopt = "adopt",
        /// It is created, and the blocks are copied.
        Clone = "clone",
    }

    /// An edit in place.
    Edit {
        /// Counts up the attribute that marks an op.
        Mark = "mark",
        /// Changes the location.
        Locate = "locate",
        /// Reverses the operands.
        Reverse = "reverse",
        /// Gives the root the operands that the driver handed over.
        Adapt = "adapt",
        /// Removes the operands.
        Strip = "strip",
        /// Rotates the successors.
        Rotate = "rotate",
        /// Counts up the properties of an unregistered op.
        Property = "property",
    }

    /// A change of signature.
    Reshape {
        /// As the pattern's converter says.
        Convert = "convert",
        /// Drops the first argument.
        Drop = "drop",
        /// Adds an `i1`.
        Add = "add",
        /// Reverses the arguments.
        Reverse = "reverse",
        /// Replaces the first argument by what stands for the root's first operand.
        Remap = "remap",
    }
}

impl Action {
    pub(super) fn preserves_meaning(&self) -> bool {
        match self {
            Self::Rewrite(_, None, Values::Original, Results::Same, regions) => {
                *regions != Regions::None
            }
            Self::Modify(_, edit) => matches!(edit, Edit::Mark | Edit::Locate | Edit::Reverse),
            Self::Split(branch) => branch == Cf::Branch.name(),
            _ => false,
        }
    }
}
