//! The order in which patterns are tried: by depth, then by benefit, then as they were added.
//!
//! A pattern's depth is the number of patterns that must run, one on the output of another,
//! before all is legal. Only what patterns declare goes into it.

use std::cmp::Reverse;

use irsmith_ir::{Context, Fault, Kind};
use rustc_hash::FxHashMap;

use super::{Conversion, Legality, Pattern};

/// The positions of the patterns that may succeed, best first.
pub(super) fn rank(context: &Context, conversion: &Conversion<'_>) -> Vec<usize> {
    let legality = |kind| conversion.target.fixed_legality(context.kind_name(kind));
    let patterns = &conversion.patterns;
    let mut ranked = viable(patterns, legality);
    let depths = depths(ranked.iter().map(|&at| &patterns[at]));
    ranked.sort_by_key(|&at| {
        let depth =
            if Fault::BenefitBeforeDepth.is_on() { 0 } else { depth(&patterns[at], &depths) };
        (depth, Reverse(patterns[at].benefit), at)
    });
    ranked
}

/// The patterns whose roots may need them, and whose products can all become legal.
fn viable(patterns: &[Pattern<'_>], legality: impl Fn(Kind) -> Option<Legality>) -> Vec<usize> {
    let mut waiting: Vec<_> = (0..patterns.len())
        .filter(|&at| patterns[at].root.and_then(&legality) != Some(Legality::Legal))
        .collect();
    if patterns.iter().any(|pattern| pattern.root.is_none()) {
        return waiting;
    }
    let mut viable = Vec::<usize>::new();
    while let Some(ready) = waiting.iter().position(|&at| {
        patterns[at].generates.iter().all(|&kind| {
            matches!(legality(kind), Some(Legality::Legal) | None)
                || viable.iter().any(|&other| patterns[other].root == Some(kind))
        })
    }) {
        viable.push(waiting.remove(ready));
    }
    viable
}

/// The depth of the best pattern for each op that has any.
fn depths<'a>(patterns: impl Iterator<Item = &'a Pattern<'a>>) -> FxHashMap<Kind, u32> {
    let rooted: Vec<_> = patterns.filter_map(|pattern| Some((pattern.root?, pattern))).collect();
    let mut depths: FxHashMap<_, _> = rooted.iter().map(|&(root, _)| (root, u32::MAX)).collect();
    while let Some(&(root, pattern)) =
        rooted.iter().find(|(root, pattern)| depth(pattern, &depths) < depths[root])
    {
        depths.insert(root, depth(pattern, &depths));
    }
    depths
}

/// A pattern that makes its own kind of op is taken to make a legal one.
fn depth(pattern: &Pattern<'_>, depths: &FxHashMap<Kind, u32>) -> u32 {
    let products = pattern.generates.iter().filter(|&&kind| Some(kind) != pattern.root);
    products.filter_map(|kind| depths.get(kind)).max().map_or(1, |depth| depth.saturating_add(1))
}
