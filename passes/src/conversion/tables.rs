//! The driver's side tables.
//!
//! They are indexed by handle, not hashed: a conversion goes along the IR, so it then stays in the
//! cache however large the module is. They come in pages, so that one on a small part costs little.

use std::ops::Index;

use irsmith_ir::{Entity, Op, Value};

const PAGE: usize = 256;

pub(super) trait Key: Copy {
    fn slot(self) -> usize;
}

impl Key for Op {
    fn slot(self) -> usize {
        self.index()
    }
}

impl Key for Value {
    fn slot(self) -> usize {
        self.index()
    }
}

impl Key for Entity {
    fn slot(self) -> usize {
        match self {
            Self::Op(op) => 4 * op.index(),
            Self::Region(region) => 4 * region.index() + 1,
            Self::Block(block) => 4 * block.index() + 2,
            Self::Value(value) => 4 * value.index() + 3,
        }
    }
}

/// A `T` for every key, which is the default until it is set.
#[derive(Default)]
pub(super) struct Pages<T>(Vec<Option<Box<[T; PAGE]>>>);

impl<T: Copy + Default> Pages<T> {
    pub fn get(&self, key: impl Key) -> T {
        let page = self.0.get(key.slot() / PAGE).and_then(Option::as_ref);
        page.map_or_else(T::default, |page| page[key.slot() % PAGE])
    }

    /// Returns what the key had before.
    pub fn set(&mut self, key: impl Key, value: T) -> T {
        let number = key.slot() / PAGE;
        if number >= self.0.len() {
            self.0.resize(number + 1, None);
        }
        let page = self.0[number].get_or_insert_with(|| Box::new([T::default(); PAGE]));
        std::mem::replace(&mut page[key.slot() % PAGE], value)
    }
}

/// A map that grows and shrinks at its end, as the undo log does.
pub(super) struct Stack<K, V> {
    entries: Vec<(K, V)>,
    /// How many entries there are up to and including each key's.
    heights: Pages<u32>,
}

impl<K: Key, V> Stack<K, V> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), heights: Pages::default() }
    }

    fn position(&self, key: K) -> Option<usize> {
        (self.heights.get(key) as usize).checked_sub(1)
    }

    pub fn contains(&self, key: K) -> bool {
        self.position(key).is_some()
    }

    pub fn get(&self, key: K) -> Option<&V> {
        self.position(key).map(|at| &self.entries[at].1)
    }

    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        self.position(key).map(|at| &mut self.entries[at].1)
    }

    /// Oldest first.
    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.entries.iter().map(|&(key, _)| key)
    }

    /// Adds a key that is not there yet.
    pub fn push(&mut self, key: K, value: V) {
        self.entries.push((key, value));
        self.heights.set(key, self.entries.len() as u32);
    }

    /// Takes time in proportion to the number of newer keys, of which there should be none.
    pub fn remove(&mut self, key: K) {
        let Some(at) = self.position(key) else { return };
        self.entries.remove(at);
        self.heights.set(key, 0);
        for (height, &(newer, _)) in (at as u32 + 1..).zip(&self.entries[at..]) {
            self.heights.set(newer, height);
        }
    }
}

impl<K: Key, V> Index<K> for Stack<K, V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        self.get(key).expect("the key is in the table")
    }
}
