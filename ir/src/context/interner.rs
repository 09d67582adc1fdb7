//! Uniquing through a shared reference, so that building a type needs no `&mut Ir`.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub(super) struct Interner<T> {
    items: boxcar::Vec<T>,
    indices: Mutex<HashTable<u32>>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: boxcar::Vec::new(), indices: Mutex::default() }
    }
}

impl<T: Hash + Eq> Interner<T> {
    #[inline]
    pub fn get(&self, index: u32) -> &T {
        &self.items[index as usize]
    }

    pub fn intern(&self, item: T) -> u32 {
        let hash = FxBuildHasher.hash_one(&item);
        self.find_or_insert(hash, item, |item, known| item == known, |item| item)
    }

    /// Like `intern`, but allocates only when `key` is new.
    pub fn intern_borrowed<K>(&self, key: &K, to_owned: impl FnOnce() -> T) -> u32
    where
        K: Hash + Eq + ?Sized,
        T: Borrow<K>,
    {
        let hash = FxBuildHasher.hash_one(key);
        self.find_or_insert(hash, key, |key, known| *key == known.borrow(), |_| to_owned())
    }

    fn find_or_insert<K>(
        &self,
        hash: u64,
        key: K,
        matches: impl Fn(&K, &T) -> bool,
        to_owned: impl FnOnce(K) -> T,
    ) -> u32 {
        let mut indices = self.indices.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&index) = indices.find(hash, |&index| matches(&key, self.get(index))) {
            return index;
        }
        let index = self.items.push(to_owned(key)) as u32;
        indices.insert_unique(hash, index, |&index| FxBuildHasher.hash_one(self.get(index)));
        index
    }
}
