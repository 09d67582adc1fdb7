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
