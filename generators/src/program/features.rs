//! The table of everything that the generator can do.

use std::sync::LazyLock;

use irsmith_ir::{Arith, Builtin, Cf, Func, Kind, MemRef, Scf, Ub};
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::{
    affine, boundary, branches, calls, casts, complex, formulas, linalg, loops, masks, memref,
    parallel, rank_zero, regions, scalar, slices, tasks, tensor, vector, vector_memory,
    vector_reduce, views,
};

/// Tries to emit an op of the given kind, with whatever it needs around it.
pub(super) type Emit = fn(&mut Builder, Kind) -> Option<()>;

/// Features that are switched on together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Theme {
    Integers,
    Index,
    Floats,
    Math,
    Complex,
    Casts,
    Formulas,
    Structured,
    Branches,
    Calls,
    Memory,
    Views,
    Affine,
    Tensors,
    Vectors,
    Linalg,
    /// The many named ops that are rare in real programs.
    RareLinalg,
    Parallel,
    Tasks,
}

impl Theme {
    pub fn is_scalar(self) -> bool {
        matches!(
            self,
            Self::Integers | Self::Index | Self::Floats | Self::Math | Self::Casts | Self::Formulas
        )
    }
}

macro_rules! quirks {
    ($($(#[$doc:meta])* $quirk:ident = $name:literal on $kind:expr,)*) => {
        /// A feature that is no op of its own, but changes how others are generated.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Quirk { $($(#[$doc])* $quirk,)* }

        fn quirk_rows() -> Vec<Row> {
            vec![$(Row { name: $name, kind: Some($kind.into()), production: None },)*]
        }
    };
}

quirks! {
    OverflowFlags = "overflow-flags" on Arith::AddI,
    TruncationFlags = "truncation-flags" on Arith::TruncI,
    ExactFlags = "exact-flags" on Arith::DivSI,
    FastMath = "fast-math" on Arith::AddF,
    /// Attributes that an op may have whatever its operands are, such as a rounding mode.
    OptionalAttributes = "optional-attributes" on Arith::Constant,
    /// Ops on nothing but constants, for the folders.
    ConstantOperands = "constant-operands" on Arith::Constant,
    /// Integers of widths other than 1, 8, 16, 32 and 64.
    OddWidths = "odd-widths" on Arith::Constant,
    /// Memory of 4-bit and 2-bit elements. How those are packed is up to the lowering, so they are
    /// there only for a pass that asks for them.
    NarrowElements = "narrow" on MemRef::Alloc,
    HalfFloats = "half-floats" on Arith::Constant,
    /// Elementwise ops on vectors and tensors.
    ShapedArithmetic = "shaped-arithmetic" on Arith::Constant,
    /// Vectors, tensors and memrefs as arguments and results of the entry function.
    ShapedBoundary = "shaped-boundary" on Func::Func,
    DynamicShapes = "dynamic-shapes" on Func::Func,
    /// One buffer passed for several parameters.
    AliasedArguments = "aliased-arguments" on Func::Call,
    /// Loops that count in an integer type other than `index`.
    IntegerLoops = "integer-loops" on Scf::For,
    UnsignedLoops = "unsigned-loops" on Scf::For,
    /// Buffers as results of regions, and as arguments of blocks.
    CarriedBuffers = "carried-buffers" on MemRef::Alloc,
    LayoutMaps = "layout-maps" on MemRef::Alloc,
    Deallocation = "deallocation" on MemRef::Dealloc,
    ShuffledBlocks = "shuffled-blocks" on Cf::Branch,
    /// `cf.switch` on a type wider than 64 bits.
    WideSwitch = "wide-switch" on Cf::Switch,
    NegativeCases = "negative-cases" on Cf::Switch,
    Unreachable = "unreachable" on Ub::Unreachable,
    /// The whole program is in the LLVM dialect, which is not in the op table.
    Llvm = "llvm" on Builtin::Module,
}

#[derive(Clone, Copy)]
pub(super) struct Production {
    pub theme: Theme,
    pub weight: u32,
    pub emit: Emit,
}

pub(super) struct Row {
    name: &'static str,
    /// `None` for an op that is not in the op table, whose name is the row's.
    pub kind: Option<Kind>,
    pub production: Option<Production>,
}

/// The table while it is being filled.
pub(super) struct Table(Vec<Row>);

impl Table {
    /// Adds a production for each of `kinds`, named as the op is.
    pub fn add<K: Into<Kind> + Copy>(
        &mut self,
        theme: Theme,
        weight: u32,
        kinds: &[K],
        emit: Emit,
    ) {
        for &kind in kinds {
            let kind = kind.into();
            self.add_named(theme, weight, kind.name().unwrap_or_default(), kind, emit);
        }
    }

    pub fn add_named(
        &mut self,
        theme: Theme,
        weight: u32,
        name: &'static str,
        kind: impl Into<Kind>,
        emit: Emit,
    ) {
        let production = Some(Production { theme, weight, emit });
        self.0.push(Row { name, kind: Some(kind.into()), production });
    }

    /// Adds a production for each of `ops`, which are not in the op table.
    pub fn add_by_name(
        &mut self,
        theme: Theme,
        weight: u32,
        ops: impl IntoIterator<Item = &'static str>,
        emit: Emit,
    ) {
        let production = Some(Production { theme, weight, emit });
        self.0.extend(ops.into_iter().map(|name| Row { name, kind: None, production }));
    }
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let mut table = Table(quirk_rows());
    for register in [
        scalar::register,
        casts::register,
        complex::register,
        formulas::register,
        regions::register,
        loops::register,
        branches::register,
        calls::register,
        memref::register,
        slices::register,
        views::register,
        affine::register,
        tensor::register,
        boundary::register,
        vector::register,
        rank_zero::register,
        vector_reduce::register,
        masks::register,
        vector_memory::register,
        linalg::register,
        parallel::register,
        tasks::register,
    ] {
        register(&mut table);
    }
    assert!(table.0.len() <= WORDS * 64);
    table.0
});

/// One thing that the generator can put into a program: an op, or a trait such as `odd-widths`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Feature(u16);

impl Feature {
    /// Ops on nothing but constants, for the folders.
    pub const CONSTANT_OPERANDS: Self = Self(Quirk::ConstantOperands as u16);

    /// Every feature.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..ROWS.len() as u16).map(Self)
    }

    /// The name of its op, or a few words.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The name of the op that it emits or is chiefly about.
    pub fn op_name(self) -> &'static str {
        if self == Quirk::Llvm.into() {
            "llvm.func"
        } else {
            self.row().kind.and_then(Kind::name).unwrap_or(self.name())
        }
    }

    /// The dialect of that op.
    pub fn dialect(self) -> &'static str {
        self.op_name().split('.').next().unwrap_or_default()
    }

    /// Whether it emits that op, and does not just vary others.
    pub fn emits_op(self) -> bool {
        self.row().production.is_some()
    }

    /// How common it is beside the others of its sort, from 1 up.
    pub fn weight(self) -> u32 {
        self.row().production.map_or(1, |production| production.weight)
    }

    /// Its position in [`all`](Self::all).
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The features that emit ops of `kind`.
    pub(super) fn emitting(kind: Kind) -> &'static [Self] {
        static BY_KIND: LazyLock<FxHashMap<Kind, Vec<Feature>>> = LazyLock::new(|| {
            let mut by_kind: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for feature in Feature::all().filter(|feature| feature.emits_op()) {
                if let Some(kind) = feature.row().kind {
                    by_kind.entry(kind).or_default().push(feature);
                }
            }
            by_kind
        });
        BY_KIND.get(&kind).map_or(&[], Vec::as_slice)
    }

    pub(super) fn row(self) -> &'static Row {
        &ROWS[self.index()]
    }
}

impl From<Quirk> for Feature {
    fn from(quirk: Quirk) -> Self {
        Self(quirk as u16)
    }
}

const WORDS: usize = 8;

/// A set of [`Feature`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features([u64; WORDS]);

impl Features {
    /// Every feature.
    pub fn all() -> Self {
        Feature::all().collect()
    }

    /// The features of these dialects, and of `arith`, without which nothing can be computed.
    pub fn of_dialects(dialects: &[&str]) -> Self {
        // The quirks of `func.func` are about signatures, which every program has.
        let is_basic =
            |feature: Feature| feature.dialect() == "arith" || feature.op_name() == "func.func";
        Self::all().filter(|feature| is_basic(feature) || dialects.contains(&feature.dialect()))
    }

    /// The features of the set whose ops are in the op table, and so known to the JIT.
    #[must_use]
    pub fn in_op_table(&self) -> Self {
        self.filter(|feature| feature.row().kind.is_some())
    }

    /// Whether `feature` is in the set.
    pub fn contains(&self, feature: Feature) -> bool {
        self.0[feature.index() / 64] & (1 << (feature.index() % 64)) != 0
    }

    /// Adds `feature`.
    pub fn insert(&mut self, feature: Feature) {
        self.0[feature.index() / 64] |= 1 << (feature.index() % 64);
    }

    /// The features of the set that `keep` accepts.
    #[must_use]
    pub fn filter(&self, mut keep: impl FnMut(Feature) -> bool) -> Self {
        self.iter().filter(|&feature| keep(feature)).collect()
    }

    /// The features, in the order of [`Feature::all`].
    pub fn iter(&self) -> impl Iterator<Item = Feature> + '_ {
        (0..).zip(self.0).flat_map(|(word, bits)| {
            let rests =
                std::iter::successors(Some(bits), |&rest| Some(rest & rest.checked_sub(1)?));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| Feature(word * 64 + rest.trailing_zeros() as u16))
        })
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        let mut set = Self::default();
        features.into_iter().for_each(|feature| set.insert(feature));
        set
    }
}
