//! Small random choices. Zero or exhausted input always gives the first, simplest one.

use arbitrary::Unstructured;

pub(crate) trait Choices {
    /// A number from 0 to `count - 1`, or 0.
    fn below(&mut self, count: usize) -> usize;

    fn bits(&mut self) -> u128;

    fn between(&mut self, low: i64, high: i64) -> i64 {
        low + self.below((high - low + 1).max(0) as usize) as i64
    }

    /// True `percent` times in a hundred. Unlike `Unstructured::ratio`, false on zeros.
    fn chance(&mut self, percent: usize) -> bool {
        self.below(128) * 100 >= (100 - percent.min(100)) * 128
    }

    /// One of `items`, which is not empty.
    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn any_of<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// One of `items`, in proportion to its weight.
    fn weighted<T: Copy>(&mut self, items: &[(T, f64)]) -> Option<T> {
        const STEPS: usize = 1 << 16;
        let total: f64 = items.iter().map(|(_, weight)| weight).sum();
        let mut left = total * self.below(STEPS) as f64 / STEPS as f64;
        let reached = items.iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        reached.map(|&(item, _)| item)
    }

    /// One of `items`, the later ones more often.
    fn recent<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        let window = if self.chance(35) { items.len() } else { items.len().min(3) };
        items.iter().rev().nth(self.below(window)).copied()
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for first in 0..items.len() {
            items.swap(first, first + self.below(items.len() - first));
        }
    }

    fn permutation(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..length).collect();
        self.shuffle(&mut order);
        order
    }
}

impl Choices for Unstructured<'_> {
    fn below(&mut self, count: usize) -> usize {
        // A byte to spare keeps the bias of the remainder small.
        let raw = match count {
            0 | 1 => return 0,
            2..=32 | 128 => self.arbitrary::<u8>().unwrap_or(0).into(),
            33..=4096 => self.arbitrary::<u16>().unwrap_or(0).into(),
            _ => self.arbitrary::<u32>().unwrap_or(0) as usize,
        };
        raw % count
    }

    fn bits(&mut self) -> u128 {
        self.arbitrary().unwrap_or(0)
    }
}
