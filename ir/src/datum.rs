//! What goes into and comes out of a running function. Plain data, common to all engines.

/// An argument or result. Its type comes from the function's signature.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Datum {
    /// An integer, `index` or float, zero above the width of its type.
    Bits(u128),
    /// Poison, or memory that was never written: any value may stand in for it.
    Poison,
    /// One of several values that the semantics allow, such as the payload of a NaN.
    Unspecified,
    /// A float that the semantics only bound, such as a sum whose order is open.
    Between {
        /// The bits of the least value. `-0.0` is less than `0.0`.
        low: u64,
        /// The bits of the greatest.
        high: u64,
        /// Whether it may be a NaN instead.
        may_be_nan: bool,
        /// The bits of one result that is surely allowed: that of using the fast-math flags.
        witness: u64,
    },
    /// As an argument, the same buffer as the earlier argument at this position.
    Alias(usize),
    /// A vector, a tensor, or the contents of a memref.
    Shaped {
        /// The size of each dimension.
        shape: Vec<i64>,
        /// The elements, in row-major order of their indices whatever the layout.
        elements: Vec<Datum>,
    },
}

/// A function to run, and what to give it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Call {
    /// The function's name.
    pub entry: String,
    /// One for each of its parameters.
    pub arguments: Vec<Datum>,
}

impl Call {
    /// How many elements its vectors, tensors and memrefs have together.
    #[doc(hidden)]
    pub fn elements(&self) -> usize {
        let elements = self.arguments.iter().map(|argument| match argument {
            Datum::Shaped { elements, .. } => elements.len(),
            _ => 0,
        });
        elements.sum()
    }

    /// `entry(arguments)`
    pub fn new(entry: impl Into<String>, arguments: Vec<Datum>) -> Self {
        Self { entry: entry.into(), arguments }
    }
}
