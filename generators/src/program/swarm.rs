//! The few features, types and shapes that one program is made of.

use arbitrary::Unstructured;
use irsmith_ir::{Kind, MemRef, Type};

use itertools::Itertools;

use super::features::{Quirk, Theme};
use super::vector_memory::is_access;
use super::{Config, Feature, Features};
use crate::choices::Choices;

/// How often, in percent, each theme is on in a program that has no favoured feature.
const THEME_ODDS: &[(Theme, usize)] = &[
    (Theme::Integers, 70),
    (Theme::Index, 18),
    (Theme::Floats, 26),
    (Theme::Math, 7),
    (Theme::Complex, 4),
    (Theme::Casts, 30),
    (Theme::Formulas, 20),
    (Theme::Structured, 45),
    (Theme::Branches, 25),
    (Theme::Calls, 22),
    (Theme::Memory, 30),
    (Theme::Views, 12),
    (Theme::Affine, 22),
    (Theme::Tensors, 20),
    (Theme::Vectors, 18),
    (Theme::Linalg, 12),
    (Theme::RareLinalg, 2),
    (Theme::Parallel, 8),
    (Theme::Tasks, 5),
];

/// The themes whose values are not numbers, and can make up a program alone.
const SHAPED: &[Theme] = &[
    Theme::Vectors,
    Theme::Tensors,
    Theme::Views,
    Theme::Linalg,
    Theme::RareLinalg,
    Theme::Complex,
];

pub(super) struct Swarm {
    pub enabled: Features,
    themes: Vec<Theme>,
    favoured: Vec<Feature>,
    /// The enabled productions, each with the sum of the weights up to and including its own.
    ladder: Vec<(u32, Feature)>,
    allowed: Features,
    pub integers: Vec<Type>,
    pub floats: Vec<Type>,
    /// The element types of vectors, tensors and memrefs.
    pub elements: Vec<Type>,
    pub shapes: Vec<Vec<i64>>,
    /// Whether all new sizes but 1 are 2. Then only the values show that dimensions were mixed up.
    pub has_equal_sizes: bool,
    /// How often, in percent, an operand is a constant.
    pub constant_odds: usize,
    /// How often, in percent, an operand is a new parameter.
    pub parameter_odds: usize,
    /// How often, in percent, the next op is chosen for the shaped value that the last one made.
    pub follow_odds: usize,
    /// How often that op may be one that the program does not otherwise use.
    stray_odds: usize,
}

impl Swarm {
    pub fn draw(u: &mut Unstructured, config: &Config) -> Self {
        let themes = draw_themes(u, config);
        let mut swarm = Self {
            enabled: Features::default(),
            themes,
            favoured: config.favoured.clone(),
            ladder: Vec::new(),
            allowed: config.allowed,
            integers: Vec::new(),
            floats: Vec::new(),
            elements: Vec::new(),
            shapes: (0..u.between(1, 2)).map(|_| draw_shape(u)).collect(),
            has_equal_sizes: u.chance(30),
            constant_odds: u.one_of(&[20, 35, 10, 60]),
            parameter_odds: u.one_of(&[12, 25, 12, 0, 6]),
            follow_odds: u.one_of(&[50, 80, 25, 65]),
            stray_odds: 0,
        };
        if swarm.has_equal_sizes {
            swarm.shapes.iter_mut().flatten().for_each(|size| *size = (*size).min(2));
        }
        swarm.draw_features(u, config);
        if swarm.is_only_chains() {
            swarm.enabled.insert(Quirk::ShapedBoundary.into());
            swarm.enabled = swarm.enabled.filter(|it| config.allowed.contains(it));
            (swarm.follow_odds, swarm.parameter_odds) = (85, 25);
        }
        swarm.draw_types(u);
        swarm
    }

    pub fn has(&self, theme: Theme) -> bool {
        self.themes.contains(&theme)
    }

    pub fn favours(&self, kind: Kind) -> bool {
        self.favoured.iter().any(|it| it.row().kind == Some(kind))
    }

    pub fn is_only_formulas(&self) -> bool {
        self.themes == [Theme::Formulas]
    }

    /// Whether it has nothing but ops on vectors, tensors or views, which feed one another.
    pub fn is_only_chains(&self) -> bool {
        self.themes.iter().all(|theme| SHAPED.contains(theme))
    }

    pub fn next_production(&self, u: &mut Unstructured) -> Option<Feature> {
        let rung = u.below(self.ladder.last()?.0 as usize) as u32;
        Some(self.ladder[self.ladder.partition_point(|&(sum, _)| sum <= rung)].1)
    }

    /// A production of one of `themes`, for a vector or else for a tensor or a buffer.
    pub fn follower(
        &self,
        u: &mut Unstructured,
        themes: &[Theme],
        is_vector: bool,
    ) -> Option<Feature> {
        let weigh = |feature: Feature| {
            let (row, is_own) = (feature.row(), self.enabled.contains(feature));
            let production = row.production.filter(|it| themes.contains(&it.theme))?;
            let takes_it =
                is_vector || production.theme != Theme::Vectors || row.kind.is_some_and(is_access);
            let is_wanted = is_own || production.theme == themes[0] || self.has(production.theme);
            let weight = production.weight * if self.favoured.contains(&feature) { 8 } else { 1 };
            (takes_it && is_wanted).then_some((feature, f64::from(weight)))
        };
        let is_any = u.chance(self.stray_odds) && self.has(themes[0]);
        let among = if is_any { &self.allowed } else { &self.enabled };
        u.weighted(&among.iter().filter_map(weigh).collect::<Vec<_>>())
    }

    fn draw_features(&mut self, u: &mut Unstructured, config: &Config) {
        let mut weights = Vec::new();
        // Ops that are favoured together are meant to meet.
        let is_narrow =
            self.is_only_chains() && !config.favoured.iter().all_equal() && u.chance(60);
        self.stray_odds = if is_narrow { 12 } else { 50 };
        for &theme in &self.themes {
            let in_theme =
                |feature: &Feature| feature.row().production.is_some_and(|it| it.theme == theme);
            let members: Vec<_> = config.allowed.iter().filter(in_theme).collect();
            let total: u32 = members.iter().map(|&feature| feature.weight()).sum();
            // A heavy production is both more often on and more often used.
            let wanted = u.one_of(&[3, 2, 5, 8, 40]);
            let mut chosen: Vec<_> = members
                .iter()
                .copied()
                .filter(|&feature| u.chance((100 * wanted * feature.weight() / total) as usize))
                .collect();
            chosen.extend(if chosen.is_empty() { u.any_of(&members) } else { None });
            let total: u32 = chosen.iter().map(|&feature| feature.weight()).sum();
            let share = match theme {
                Theme::Integers | Theme::Floats | Theme::Affine => 200,
                _ if is_narrow => 25,
                _ => 110,
            };
            weights.extend(
                chosen.iter().map(|&feature| (feature, (share * feature.weight()).div_ceil(total))),
            );
        }
        let favoured =
            config.favoured.iter().copied().filter(|&feature| config.allowed.contains(feature));
        weights.extend(favoured.map(|feature| (feature, 100)));
        let quirks = config.allowed.iter().filter(|feature| !feature.emits_op());
        // Whoever favours allocations wants to see their layouts too.
        let allocates =
            config.favoured.iter().any(|it| it.row().kind == Some(MemRef::Alloc.into()));
        let odds = |quirk| {
            if allocates && quirk == Quirk::LayoutMaps.into() { 90 } else { quirk_odds(quirk) }
        };
        weights.extend(quirks.filter(|&quirk| u.chance(odds(quirk))).map(|quirk| (quirk, 0)));

        let mut sum = 0;
        for (feature, weight) in weights {
            self.enabled.insert(feature);
            if feature.emits_op() {
                sum += weight;
                self.ladder.push((sum, feature));
            }
        }
    }

    fn draw_types(&mut self, u: &mut Unstructured) {
        let indexed = [Theme::Index, Theme::Affine, Theme::Structured, Theme::Casts];
        let index_odds = if indexed.iter().any(|&theme| self.has(theme)) { 45 } else { 10 };
        for _ in 0..u.between(1, 2) + i64::from(self.has(Theme::Casts)) {
            self.integers.push(if u.chance(index_odds) {
                Type::INDEX
            } else if self.enabled.contains(Quirk::OddWidths.into()) && u.chance(65) {
                let any = u.between(2, 127) as u32;
                Type::int(u.one_of(&[128, 128, 4, 2, 7, 33, 65, any]))
            } else {
                Type::int(u.one_of(&[32, 64, 8, 16, 32, 64, 1, 8]))
            });
        }
        for _ in 0..u.between(1, 2) + i64::from(self.has(Theme::Casts)) {
            let half = self.enabled.contains(Quirk::HalfFloats.into()) && u.chance(70);
            self.floats.push(u.one_of(if half {
                &[Type::F16, Type::BF16]
            } else {
                &[Type::F32, Type::F64]
            }));
        }
        // Memory holds whole bytes: how narrower elements are packed is up to the lowering.
        let storable = [Type::I32, Type::I64, Type::INDEX, Type::I16, Type::I8];
        let integer = self.integers.iter().copied().find(|ty| storable.contains(ty));
        if self.enabled.contains(Quirk::NarrowElements.into()) {
            return self.elements.push(Type::int(u.one_of(&[4, 4, 2])));
        }
        self.elements.push(integer.unwrap_or(Type::I32));
        if self.has(Theme::Floats) || self.is_only_chains() && u.chance(30) {
            self.elements.push(self.floats[0]);
        }
    }
}

fn quirk_odds(quirk: Feature) -> usize {
    let is = |quirks: &[Quirk]| quirks.iter().any(|&other| quirk == other.into());
    if is(&[
        Quirk::ShapedBoundary,
        Quirk::NegativeCases,
        Quirk::WideSwitch,
        Quirk::ShapedArithmetic,
    ]) {
        60
    } else if is(&[Quirk::NarrowElements]) {
        0
    } else if is(&[Quirk::FastMath, Quirk::ExactFlags]) {
        8
    } else if is(&[Quirk::HalfFloats]) {
        40
    } else if is(&[Quirk::ConstantOperands, Quirk::OptionalAttributes]) {
        15
    } else {
        25
    }
}

fn draw_themes(u: &mut Unstructured, config: &Config) -> Vec<Theme> {
    let theme_of = |feature: Feature| Some(feature.row().production?.theme);
    let mut available: Vec<_> = config.allowed.iter().filter_map(theme_of).collect();
    available.dedup();
    let mut themes: Vec<_> = config.favoured.iter().copied().filter_map(theme_of).collect();
    if config.favoured.contains(&Quirk::NarrowElements.into()) {
        themes.extend([Theme::Memory, Theme::Vectors]);
    }
    // Rewrites of arithmetic are too many to meet by chance unless some programs hold little else.
    if themes.iter().all(|theme| theme.is_scalar())
        && available.contains(&Theme::Formulas)
        && u.chance(25)
    {
        return vec![Theme::Formulas];
    }
    // Likewise for rewrites of two or three shaped ops.
    let odds = if themes.is_empty() { 35 } else { 70 };
    if themes.iter().all(|theme| SHAPED.contains(theme)) && u.chance(odds) {
        use Theme::{Complex, Linalg, Tensors, Vectors, Views};
        let other =
            u.one_of(&[Vectors, Tensors, Vectors, Tensors, Views, Linalg, Vectors, Complex]);
        themes.extend(
            Some(other).filter(|it| available.contains(it) && (themes.is_empty() || u.chance(25))),
        );
        let is_structured = themes.iter().any(|it| [Linalg, Theme::RareLinalg].contains(it));
        themes.extend(Some(Tensors).filter(|_| is_structured && u.chance(70)));
        if !themes.is_empty() {
            return SHAPED.iter().copied().filter(|theme| themes.contains(theme)).collect();
        }
    }
    // With few dialects to choose from, each must come up more often.
    let possible = THEME_ODDS.iter().filter(|(theme, _)| available.contains(theme));
    let total: usize = possible.clone().map(|&(_, odds)| odds).sum();
    let wanted =
        if themes.is_empty() { u.one_of(&[330, 200, 450]) } else { u.one_of(&[200, 100, 300]) };
    themes.extend(
        possible
            .filter(|&&(_, odds)| u.chance((odds * wanted / total).min(80)))
            .map(|&(theme, _)| theme),
    );
    if themes.is_empty() {
        themes.extend(u.any_of(&available));
    }
    for (theme, needs) in [
        (Theme::Views, Theme::Memory),
        (Theme::RareLinalg, Theme::Floats),
        (Theme::RareLinalg, Theme::Tensors),
        (Theme::Linalg, Theme::Tensors),
        (Theme::Complex, Theme::Floats),
        (Theme::Math, Theme::Floats),
        (Theme::Structured, Theme::Integers),
        (Theme::Branches, Theme::Integers),
        (Theme::Calls, Theme::Integers),
        (Theme::Tasks, Theme::Integers),
    ] {
        if themes.contains(&theme) && u.chance(85) {
            themes.push(needs);
        }
    }
    THEME_ODDS.iter().map(|&(theme, _)| theme).filter(|theme| themes.contains(theme)).collect()
}

pub(super) fn draw_shape(u: &mut Unstructured) -> Vec<i64> {
    let rank = u.one_of(&[1, 2, 1, 2, 1, 0, 3, 4, 3, 4]);
    let sizes: &[i64] = match rank {
        1 => &[4, 2, 3, 8, 6, 1, 5, 12],
        2 => &[2, 4, 3, 1, 2, 1, 6, 3],
        _ => &[2, 1, 3, 1, 2],
    };
    (0..rank).map(|_| u.one_of(sizes)).collect()
}
