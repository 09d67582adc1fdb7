//! Properties that passes and the verifier ask of any op.

bitflags::bitflags! {
    /// What holds for every op of a kind. An op with no effect flag at all may do anything.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Traits: u32 {
        /// Ends a block.
        const TERMINATOR = 1;
        /// A terminator that hands all its operands to the parent op.
        const RETURN_LIKE = 1 << 1;
        /// Its regions use no value from outside.
        const ISOLATED = 1 << 2;
        /// The symbols directly inside it have distinct names.
        const SYMBOL_TABLE = 1 << 3;
        /// Defines the symbol `sym_name`.
        const SYMBOL = 1 << 4;
        /// In its regions a use may come before the definition.
        const GRAPH_REGIONS = 1 << 5;
        /// Its blocks need no terminator.
        const NO_TERMINATOR = 1 << 6;
        /// Each of its regions has at most one block.
        const SINGLE_BLOCK = 1 << 7;
        /// Values at the top level of its regions are affine symbols.
        const AFFINE_SCOPE = 1 << 8;
        /// Stack allocations made inside it end with it.
        const ALLOCATION_SCOPE = 1 << 9;
        /// Its result is its `value` attribute.
        const CONSTANT = 1 << 10;
        /// Its two operands may be swapped.
        const COMMUTATIVE = 1 << 11;
        /// Applies to vectors and tensors element by element.
        const ELEMENTWISE = 1 << 12;
        /// May run its regions many times.
        const LOOP = 1 << 13;
        /// Has a `function_type`, and a body unless it is a declaration.
        const FUNCTION = 1 << 14;
        /// Calls a function.
        const CALL = 1 << 15;
        /// Stays right when its memrefs, operands and results, all trade one layout for the
        /// identity, and its `indices` are mapped through that layout.
        const MEMREFS_NORMALIZABLE = 1 << 16;
        /// Its regions take no arguments.
        const NO_REGION_ARGUMENTS = 1 << 17;
        /// Has no effect on memory.
        const NO_EFFECT = 1 << 18;
        /// Is never undefined behaviour, whatever its operands. Stricter than MLIR's trait.
        const SPECULATABLE = 1 << 19;
        /// May read memory.
        const READS = 1 << 20;
        /// May write memory, or do something else that can be observed.
        const WRITES = 1 << 21;
        /// Returns new memory.
        const ALLOCATES = 1 << 22;
        /// Frees memory.
        const FREES = 1 << 23;
        /// Has the effects of the ops inside it, besides any flagged here.
        const RECURSIVE_EFFECTS = 1 << 24;

        /// May be moved, duplicated and removed freely.
        const PURE = Self::NO_EFFECT.bits() | Self::SPECULATABLE.bits();
    }
}
