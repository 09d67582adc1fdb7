//! Planted faults: known kinds of bug that can be switched on to prove that the oracles see them.
//!
//! Each is a line or two at its real site, behind [`Fault::is_on`]. Generators and oracles never
//! ask which one is on.

use std::cell::Cell;

macro_rules! faults {
    ($($variant:ident = $name:literal: $description:literal,)*) => {
        /// A bug planted in the built-in IR, passes or conversion driver.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Fault {
            $(#[doc = $description] $variant,)*
        }

        impl Fault {
            /// Every fault, in the order that `irsmith faults` lists them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that `--inject` takes.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What goes wrong, in a line.
            pub const fn description(self) -> &'static str {
                match self { $(Self::$variant => $description,)* }
            }
        }
    };
}

faults! {
    // Text and verifier.
    UnsortedDictionary = "unsorted-dictionary": "attribute dictionaries keep insertion order",

    // The conversion driver.

    // Passes.

    // The JIT.
}

thread_local! {
    static ACTIVE: Cell<Option<Fault>> = const { Cell::new(None) };
}

impl Fault {
    /// Looks a fault up by [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|fault| fault.name() == name)
    }

    /// Whether this fault is switched on for the current thread.
    #[inline]
    pub fn is_on(self) -> bool {
        ACTIVE.get() == Some(self)
    }

    /// Makes `fault` the current thread's only fault until the guard is dropped.
    pub fn inject(fault: Option<Self>) -> FaultGuard {
        FaultGuard { previous: ACTIVE.replace(fault) }
    }
}

/// Undoes [`Fault::inject`] when dropped.
#[must_use = "the fault is switched off again when the guard is dropped"]
#[derive(Debug)]
pub struct FaultGuard {
    previous: Option<Fault>,
}

impl Drop for FaultGuard {
    fn drop(&mut self) {
        ACTIVE.set(self.previous);
    }
}
