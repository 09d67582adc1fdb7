//! An arena together with its top-level op.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use crate::{Block, Builtin, Context, Ir, Mapping, NewOp, Op};

/// A `builtin.module` and the arena that holds it. Handles mean the same in a clone.
#[derive(Clone)]
pub struct Module {
    ir: Ir,
    root: Op,
    metadata: Box<str>,
    /// Set by the verifier and cleared by any edit, so that the printer need not check each op again.
    pub(crate) verified: OnceLock<()>,
}

impl Module {
    /// An empty module with a context of its own.
    pub fn new() -> Self {
        Self::with_context(Arc::default())
    }

    /// An empty module in which the types and attributes of `context` are valid.
    pub fn with_context(context: Arc<Context>) -> Self {
        let mut ir = Ir::with_context(context);
        let root = ir.create(NewOp::new(Builtin::Module).regions(1));
        ir.append_block(ir.regions(root)[0], &[]);
        Self::from_parts(ir, root, String::new())
    }

    pub(crate) fn from_parts(ir: Ir, root: Op, metadata: String) -> Self {
        Self { ir, root, metadata: metadata.into(), verified: OnceLock::new() }
    }

    /// The `{-# ... #-}` section of the file, which holds resources, as it was written.
    pub fn metadata(&self) -> &str {
        &self.metadata
    }

    /// The `builtin.module` op.
    pub fn root(&self) -> Op {
        self.root
    }

    /// The block that holds the module's functions.
    ///
    /// # Panics
    /// If that block was erased.
    pub fn body(&self) -> Block {
        self.blocks(self.regions(self.root)[0])[0]
    }

    /// A copy without tombstones. It shares the context, but has handles of its own.
    pub fn compacted(&self) -> Self {
        let mut ir = Ir::with_context(self.context().clone());
        let root = ir.import_op(self, self.root, &mut Mapping::default());
        Self::from_parts(ir, root, self.metadata.to_string())
    }
}

impl Default for Module {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for Module {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        &self.ir
    }
}

impl DerefMut for Module {
    fn deref_mut(&mut self) -> &mut Ir {
        self.verified.take();
        &mut self.ir
    }
}
