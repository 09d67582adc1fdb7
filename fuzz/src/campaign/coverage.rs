//! Which of a pass's own patterns have fired, as the probe reports them, and a program for each.

use std::collections::BTreeMap;
use std::sync::Arc;

use irsmith_generators::{Feature, Features};
use irsmith_oracles::Change;
use irsmith_targets::probe::{FOLDER, Offered};

use super::feedback::{Kept, significance};
use crate::triage::CANONICALIZE;

/// A pattern that has fired this often is no longer worth a smaller program.
const COMMON: u32 = 50;
const EFFECT: &str = "effect ";

#[derive(Default)]
pub(super) struct Coverage {
    /// Whether the folders are under test. Nearly any other pass runs them only on its way.
    is_about_folders: bool,
    /// In how many cases each pattern and folder has fired.
    fired: BTreeMap<Arc<str>, u32>,
    /// The patterns that the passes have.
    offered: BTreeMap<Arc<str>, Interest>,
    /// Without the probe: those that were tried, of which any may have yet to fire.
    tried: BTreeMap<Offered, Interest>,
    /// The smallest program that is known to fire each.
    examples: BTreeMap<Arc<str>, Kept>,
}

/// What a pattern may be looking for.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Interest {
    /// The features that give the op which it is tried on.
    pub roots: Vec<Feature>,
    /// Those that its name mentions or, for a folder, that give it constants.
    pub named: Vec<Feature>,
}

impl Interest {
    fn of(Offered { pattern, root }: &Offered) -> Self {
        let is_root = |it: &Feature| it.emits_op() && Some(it.op_name()) == root.as_deref();
        let roots: Vec<_> = Feature::all().filter(is_root).collect();
        // The name of a pattern of some other dialect is about that dialect's ops.
        let is_foreign = root.is_some() && roots.is_empty();
        let named = match pattern.starts_with(FOLDER) {
            _ if is_foreign => Vec::new(),
            true => [&roots[..], &roots, &[Feature::CONSTANT_OPERANDS]].concat(),
            false => features_named(pattern),
        };
        Self { roots, named }
    }

    /// It without what is not `allowed`, if anything is left.
    fn within(&self, allowed: Features) -> Option<Self> {
        let [roots, named] = [&self.roots, &self.named]
            .map(|all| all.iter().copied().filter(|&it| allowed.contains(it)).collect::<Vec<_>>());
        (roots.len() + named.len() > 0).then_some(Self { roots, named })
    }
}

/// What a batch needs to know of it.
#[derive(Default)]
pub(super) struct Frontier {
    /// For each pattern that has fired, the size that a program must be under to replace its own.
    pub sizes: BTreeMap<Arc<str>, usize>,
    /// The programs, those of rare patterns with more weight.
    pub examples: Vec<(Kept, f64)>,
    /// What the patterns may be looking for, with more weight the less they have fired.
    pub wanted: Vec<(Interest, f64)>,
}

/// Whether `name` is that of a pattern, and not of a folder or an effect.
pub(super) fn is_pattern(name: &str) -> bool {
    !name.starts_with(FOLDER) && !name.starts_with(EFFECT)
}

/// Without the probe, the weightier effects of a change stand for what fired.
pub(super) fn effects_as_fired(change: &Change) -> Vec<String> {
    let weighty = change.effects.iter().filter(|&&effect| significance(effect) > 0.1);
    weighty.map(|effect| format!("{EFFECT}{effect:?}")).collect()
}

/// The features whose ops a pattern's name has in it, such as `vector.shape_cast` in
/// `ShapeCastOfBroadcast`. The probe cannot tell which ops a pattern looks for beyond its root.
fn features_named(pattern: &str) -> Vec<Feature> {
    let name = pattern.to_lowercase().replace('_', "");
    let word =
        |feature: Feature| feature.name().rsplit('.').next().unwrap_or_default().replace('_', "");
    let is_named = |&feature: &Feature| {
        let word = word(feature);
        feature.emits_op() && name.contains(&if word.len() < 4 { word + "op" } else { word })
    };
    let named: Vec<_> = Feature::all().filter(is_named).collect();
    // `extract` is only a part of `extract_slice`, and a namespace settles the dialect.
    let is_outdone = |&feature: &Feature| {
        named.iter().any(|&other| {
            let (own, longer) = (word(feature), word(other));
            let has_namespace = |it: Feature| name.contains(&format!("{}::", it.dialect()));
            match own == longer {
                true => has_namespace(other) && !has_namespace(feature),
                false => {
                    longer.contains(&own)
                        && name.matches(&own).count() == name.matches(&longer).count()
                }
            }
        })
    };
    named.iter().copied().filter(|feature| !is_outdone(feature)).collect()
}

impl Coverage {
    /// For these passes.
    pub fn new<'a>(mut passes: impl Iterator<Item = &'a str>) -> Self {
        Self { is_about_folders: passes.any(|name| name == CANONICALIZE), ..Self::default() }
    }

    /// Whether it is the passes' own work when `name` fires.
    fn is_own(&self, name: &str) -> bool {
        is_pattern(name) || self.is_about_folders && name.starts_with(FOLDER)
    }

    /// Whether the pass has patterns that the probe sees.
    pub fn has_patterns(&self) -> bool {
        !self.offered.is_empty() || self.fired.keys().any(|name| is_pattern(name))
    }

    pub fn offer(&mut self, patterns: &[Offered]) {
        for offered in patterns {
            let name = offered.pattern.as_str().into();
            self.offered.entry(name).or_insert_with(|| Interest::of(offered));
        }
    }

    pub fn note_attempts(&mut self, attempts: Vec<Offered>) {
        for attempt in attempts {
            self.tried.entry(attempt).or_insert_with_key(Interest::of);
        }
    }

    /// Counts what fired in one case, and says what that earns: more for what is rare.
    pub fn observe(&mut self, fired: &[String]) -> f64 {
        let mut earned = 0.0;
        for name in fired {
            let worth = if self.is_own(name) { 1.0 } else { 0.1 };
            // Nothing lists the folders, so one is known only once it has fired.
            if let Some(op) = name.strip_prefix(FOLDER).filter(|_| self.is_about_folders)
                && !self.offered.contains_key(name.as_str())
            {
                self.offer(&[Offered { pattern: name.clone(), root: Some(op.trim().to_owned()) }]);
            }
            let count = self.fired.entry(name.as_str().into()).or_default();
            *count += 1;
            earned += worth / f64::from(*count).sqrt();
        }
        earned
    }

    /// Keeps `program` for `pattern`, and says so, unless it has a smaller one.
    pub fn keep(&mut self, pattern: &str, program: &Kept) -> bool {
        let is_better =
            self.examples.get(pattern).is_none_or(|old| program.text.len() < old.text.len());
        if is_better {
            self.examples.insert(pattern.into(), program.clone());
        }
        is_better
    }

    pub fn has_example(&self, pattern: &str) -> bool {
        self.examples.contains_key(pattern)
    }

    pub fn frontier(&self, allowed: Features) -> Frontier {
        let count = |name: &str| self.fired.get(name).copied().unwrap_or(1);
        let size = |(name, kept): (&Arc<str>, &Kept)| {
            (name.clone(), if count(name) < COMMON { kept.text.len() * 3 / 4 } else { 0 })
        };
        let weigh = |(name, kept): (&Arc<str>, &Kept)| {
            (
                kept.clone(),
                if self.is_own(name) { 1.0 } else { 0.3 } / f64::from(count(name)).sqrt(),
            )
        };
        let hunger = |name| 1.0 / f64::from(1 + self.fired.get(name).unwrap_or(&0) / 4).powf(0.25);
        let offered = self.offered.iter().map(|(name, interest)| (interest, hunger(name)));
        let mut wanted = BTreeMap::new();
        for (interest, hunger) in offered.chain(self.tried.values().map(|it| (it, 1.0))) {
            // Many patterns on one op have names that say no more.
            if let Some(interest) = interest.within(allowed) {
                let most: &mut f64 = wanted.entry(interest).or_default();
                *most = most.max(hunger);
            }
        }
        Frontier {
            sizes: self.examples.iter().map(size).collect(),
            examples: self.examples.iter().map(weigh).collect(),
            wanted: wanted.into_iter().collect(),
        }
    }
}

#[test]
fn a_name_points_to_its_ops() {
    let ops = |pattern| {
        features_named(pattern)
            .into_iter()
            .map(Feature::op_name)
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(ops("FoldPadOfExtractSlice<PadOp>"), ["tensor.extract_slice", "tensor.pad"].into());
    assert_eq!(ops("Compose<mlir::memref::ExpandShapeOp>"), ["memref.expand_shape"].into());
}
