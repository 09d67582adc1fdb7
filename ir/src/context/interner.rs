//! Uniquing through a shared reference, so that building a type needs no `&mut Ir`.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub(super) struct Interner<T> {
    items: boxcar::Vec<T>,
    slots: Mutex<HashTable<Slot>>,
}

/// It has enough of the item's hash that neither growing the table nor a near miss reads the item.
struct Slot {
    index: u32,
    hash: u32,
}

/// The table uses both ends of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: boxcar::Vec::new(), slots: Mutex::default() }
    }
}

impl<T: Hash + Eq> Interner<T> {
    #[inline]
    pub fn get(&self, index: u32) -> &T {
        &self.items[index as usize]
    }

    pub fn intern(&self, item: T) -> u32 {
        let hash = FxBuildHasher.hash_one(&item) as u32;
        self.find_or_insert(hash, item, |item, known| item == known, |item| item)
    }

    /// Like `intern`, but allocates only when `key` is new.
    pub fn intern_borrowed<K>(&self, key: &K, to_owned: impl FnOnce() -> T) -> u32
    where
        K: Hash + Eq + ?Sized,
        T: Borrow<K>,
    {
        let hash = FxBuildHasher.hash_one(key) as u32;
        self.find_or_insert(hash, key, |key, known| *key == known.borrow(), |_| to_owned())
    }

    fn find_or_insert<K>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&K, &T) -> bool,
        to_owned: impl FnOnce(K) -> T,
    ) -> u32 {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let is_match = |slot: &Slot| slot.hash == hash && matches(&key, self.get(slot.index));
        if let Some(slot) = slots.find(widen(hash), is_match) {
            return slot.index;
        }
        let index = self.items.push(to_owned(key)) as u32;
        slots.insert_unique(widen(hash), Slot { index, hash }, |slot| widen(slot.hash));
        index
    }
}
