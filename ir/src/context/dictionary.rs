//! Named attributes, sorted by name.

use smallvec::SmallVec;

use crate::{Attr, Context, Fault, Name};

/// Attributes by name. Sorted, so that equal contents make equal dictionaries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dictionary(SmallVec<[(Name, Attr); 2]>);

impl Dictionary {
    /// The attribute called `name`.
    #[inline]
    pub fn get(&self, context: &Context, name: &str) -> Option<Attr> {
        match self.0[..] {
            [] => None,
            [(key, attr)] => (context.text(key) == name).then_some(attr),
            _ => self.position(context, name).map(|at| self.0[at].1),
        }
    }

    /// Adds or replaces an entry, and returns the attribute that it replaced.
    pub fn insert(&mut self, context: &Context, name: &str, attr: Attr) -> Option<Attr> {
        if self.is_empty() {
            self.0.push((context.name(name), attr));
            return None;
        }
        if let Some(at) = self.position(context, name) {
            return Some(std::mem::replace(&mut self.0[at].1, attr));
        }
        let at = if Fault::UnsortedDictionary.is_on() {
            self.0.len()
        } else {
            self.0.partition_point(|&(key, _)| context.text(key) < name)
        };
        self.0.insert(at, (context.name(name), attr));
        None
    }

    /// Removes and returns the attribute called `name`.
    pub fn remove(&mut self, context: &Context, name: &str) -> Option<Attr> {
        self.position(context, name).map(|at| self.0.remove(at).1)
    }

    /// The entries, in order of name.
    pub fn entries(&self) -> &[(Name, Attr)] {
        &self.0
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn position(&self, context: &Context, name: &str) -> Option<usize> {
        let order = |&(key, _): &(Name, Attr)| {
            // Most names differ in their first byte, which spares a call to `memcmp`.
            let (key, name) = (context.text(key).as_bytes(), name.as_bytes());
            key.first().cmp(&name.first()).then_with(|| key.cmp(name))
        };
        self.0.binary_search_by(order).ok()
    }
}
