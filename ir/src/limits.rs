//! What the parser refuses. Each limit is far above what real files need, and keeps a hostile one
//! from exhausting the stack or memory.

/// How deep regions may nest. The verifier and printer hold to it too.
pub const MAX_REGION_NESTING: usize = 256;

/// How deep types, attributes and locations may nest, with aliases expanded.
pub const MAX_TYPE_NESTING: usize = 256;

/// How deep the tree of an affine expression may be. A sum of `n` terms is `n` deep.
pub const MAX_AFFINE_DEPTH: usize = 1024;

/// The dimensions of a vector, tensor or memref.
pub const MAX_RANK: usize = 128;

/// The size of a source text, in bytes.
pub const MAX_FILE_SIZE: usize = 512 << 20;

/// The bytes that all uses of aliases in a file stand for, were each written out.
pub const MAX_ALIAS_EXPANSION: usize = 256 << 20;

/// The elements of a `dense<...>` literal. A splat counts as one.
pub const MAX_TENSOR_ELEMENTS: usize = 1 << 24;
