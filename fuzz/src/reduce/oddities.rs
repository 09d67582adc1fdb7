//! What real programs hardly have. The reducer gets rid of these before all else and never brings
//! one in, so one that is left in a reduced case is one that the bug needs.

use std::collections::BTreeSet;
use std::fmt;

use irsmith_ir::{
    Affine, AffineExpr, Arith, Attr, AttrKind, Call, Datum, Dominance, Index, Kind, MemRef, Module,
    Op, Scalar, Scf, Tensor, Type, TypeKind,
};
use irsmith_oracles::Case;
use irsmith_targets::harness::parameter_types;
use serde::{Deserialize, Serialize};

/// A reason why a maintainer may not care for a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Oddity {
    UnreachableBlock,
    /// A loop whose constant bounds give it no iteration, or whose step is not positive.
    EmptyLoop,
    /// An access at a constant index that is outside its static shape.
    OutOfBounds,
    /// An integer near the end of its type's range, in 32 bits or more, or a subnormal float.
    ExtremeConstant,
    ExoticType,
    /// A buffer that is less aligned than its elements are wide.
    SmallAlignment,
    /// One buffer for two parameters of the entry function.
    AliasedArguments,
    /// An op with a region of one block, which was to be lowered before a pass that makes branches.
    PassOrder,
    NonDefaultOption,
    /// Behaviour that is undefined on every call that was tried, before and after reduction.
    UndefinedInput,
}

impl fmt::Display for Oddity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Oddity {
    /// Those of the case's IR and of its call.
    pub fn all_in(case: &Case) -> BTreeSet<Self> {
        let (module, mut dominance, mut found) = (&case.module, Dominance::new(), BTreeSet::new());
        for op in module.walk(module.root()).filter(|_| case.patterns().is_none()) {
            let arguments = module.child_blocks(op).flat_map(|block| module.arguments(block));
            let mut types =
                module.results(op).iter().chain(arguments).map(|&it| module.type_of(it));
            let mut later_blocks =
                module.regions(op).iter().flat_map(|&it| module.blocks(it).iter().skip(1));
            let tests = [
                (
                    Self::UnreachableBlock,
                    later_blocks.any(|&block| !dominance.is_reachable(module, block)),
                ),
                (Self::EmptyLoop, is_empty_loop(module, op).unwrap_or(false)),
                (Self::OutOfBounds, is_out_of_bounds(module, op).unwrap_or(false)),
                (
                    Self::ExtremeConstant,
                    module.kind(op).row().is_some()
                        && module
                            .attributes(op)
                            .entries()
                            .iter()
                            .any(|&(_, attr)| is_extreme_attr(module, attr)),
                ),
                (
                    Self::ExoticType,
                    types.any(|ty| is_exotic(module, ty)) || computes_on_bits(module, op),
                ),
                (Self::SmallAlignment, is_underaligned(module, op).unwrap_or(false)),
            ];
            found.extend(
                tests.into_iter().filter_map(|(oddity, is_there)| is_there.then_some(oddity)),
            );
        }
        if let [call] = case.calls() {
            found.extend(Self::in_call(module, call));
        }
        found
    }

    /// Those of the arguments of `call`.
    pub fn in_call(module: &Module, call: &Call) -> BTreeSet<Self> {
        let types = parameter_types(module, &call.entry).unwrap_or_default();
        let oddity = |(&ty, datum): (&Type, &Datum)| match datum {
            Datum::Alias(_) => Some(Self::AliasedArguments),
            _ => is_extreme_datum(module, module.element_type(ty), datum)
                .then_some(Self::ExtremeConstant),
        };
        types.iter().zip(&call.arguments).filter_map(oddity).collect()
    }
}

fn is_empty_loop(module: &Module, op: Op) -> Option<bool> {
    let constant = |at: usize| module.as_int(module.constant_value(*module.operands(op).get(at)?)?);
    let bound = |name| match module.as_affine_map(module.attribute(op, name)?)?.results[..] {
        [AffineExpr::Constant(bound)] => Some(bound),
        _ => None,
    };
    Some(match module.kind(op) {
        Kind::Scf(Scf::For) => {
            let is_signed = module.attribute(op, "unsignedCmp").is_none();
            is_signed && (constant(2).is_some_and(|step| step <= 0) || constant(0)? >= constant(1)?)
        }
        Kind::Scf(Scf::Parallel) => {
            let steps = module
                .operand_group(op, 2)
                .iter()
                .filter_map(|&it| module.as_int(module.constant_value(it)?));
            steps.min()? <= 0
        }
        Kind::Affine(Affine::For) => bound("lowerBoundMap")? >= bound("upperBoundMap")?,
        _ => false,
    })
}

fn is_out_of_bounds(module: &Module, op: Op) -> Option<bool> {
    let constant = |&value| module.as_int(module.constant_value(value)?);
    let (accessed, indices): (_, Vec<_>) = match (module.kind(op), module.operands(op)) {
        (Kind::MemRef(MemRef::Load) | Kind::Tensor(Tensor::Extract), [accessed, indices @ ..])
        | (
            Kind::MemRef(MemRef::Store) | Kind::Tensor(Tensor::Insert),
            [_, accessed, indices @ ..],
        ) => (accessed, indices.iter().map(constant).collect()),
        (Kind::Affine(Affine::Load), [accessed, ..])
        | (Kind::Affine(Affine::Store), [_, accessed, ..]) => {
            let results = module.as_affine_map(module.attribute(op, "map")?)?.results.iter();
            let constant =
                |it: &_| if let AffineExpr::Constant(at) = *it { Some(at.into()) } else { None };
            (accessed, results.map(constant).collect())
        }
        _ => return None,
    };
    let mut pairs = indices.into_iter().zip(module.shape(module.type_of(*accessed))?);
    Some(
        pairs.any(|(at, &size)| {
            at.zip(size).is_some_and(|(at, size)| !(0..size.into()).contains(&at))
        }),
    )
}

fn is_underaligned(module: &Module, op: Op) -> Option<bool> {
    let bytes = module.as_int(module.attribute(op, "alignment")?)?;
    let buffer = match module.attribute(op, "type").map(|it| module.attr_kind(it)) {
        Some(&AttrKind::Type(ty)) => ty,
        _ => module.type_of(*module.results(op).first()?),
    };
    let bits = module.bit_width(module.element_type(buffer))?;
    Some(module.is_memref(buffer) && 8 * bytes < bits.into())
}

fn is_extreme(module: &Module, ty: Type, bits: u128) -> bool {
    match ty {
        Type::F32 => return f32::from_bits(bits as u32).is_subnormal(),
        Type::F64 => return f64::from_bits(bits as u64).is_subnormal(),
        _ => {}
    }
    let (width, value) =
        (module.bit_width(ty).unwrap_or(0), module.as_int(module.number_attr(ty, bits)));
    !ty.is_float()
        && (32..=128).contains(&width)
        && value.is_some_and(|it| it.unsigned_abs() >> (width - 2).min(48) != 0)
}

fn is_extreme_attr(module: &Module, attr: Attr) -> bool {
    match module.attr_kind(attr) {
        AttrKind::Integer { ty, .. } | AttrKind::Float { ty, .. } => {
            module.as_bits(attr).is_some_and(|bits| is_extreme(module, *ty, bits))
        }
        AttrKind::Dense { ty, elements } => {
            let element = module.element_type(*ty);
            element.scalar().is_some()
                && elements.iter().any(|&bits| is_extreme(module, element, bits))
        }
        _ => false,
    }
}

fn is_extreme_datum(module: &Module, ty: Type, datum: &Datum) -> bool {
    match datum {
        Datum::Bits(bits) => ty.scalar().is_some() && is_extreme(module, ty, *bits),
        Datum::Shaped { elements, .. } => {
            elements.iter().any(|it| is_extreme_datum(module, ty, it))
        }
        _ => false,
    }
}

pub(super) fn is_exotic(module: &Module, ty: Type) -> bool {
    let element = module.element_type(ty);
    let has_odd_element = match element.scalar() {
        Some(Scalar::Int(width)) => ![1, 8, 16, 32, 64].contains(&width),
        Some(Scalar::Float(kind)) => ![16, 32, 64].contains(&kind.width()),
        Some(Scalar::Index) => false,
        None => {
            matches!(module.type_kind(element), TypeKind::Function { .. })
                || element != ty && module.is_memref(element)
        }
    };
    has_odd_element
        || !module.scalable_dims(ty).is_empty()
        || module.shape(ty).is_some_and(|shape| shape.contains(&Some(0)))
        || module.layout(ty).is_some_and(|layout| module.as_affine_map(layout).is_some())
}

/// Whether `op` takes `i1` for a number, and not for a truth value.
pub(super) fn computes_on_bits(module: &Module, op: Op) -> bool {
    let is_logical = match module.kind(op) {
        Kind::Arith(kind) => matches!(
            kind,
            Arith::Constant
                | Arith::AndI
                | Arith::OrI
                | Arith::XOrI
                | Arith::Select
                | Arith::CmpI
                | Arith::CmpF
                | Arith::TruncI
        ),
        Kind::Index(kind) => matches!(kind, Index::Cmp | Index::BoolConstant),
        Kind::Math(_) => {
            module.operands(op).iter().all(|&it| module.element_type(module.type_of(it)).is_float())
        }
        _ => true,
    };
    !is_logical
        && module
            .results(op)
            .first()
            .is_some_and(|&it| module.element_type(module.type_of(it)) == Type::I1)
}

#[test]
fn each_oddity_is_told_from_its_ordinary_variant() {
    let oddities = |body: &str| {
        let module =
            Module::parse(&format!("func.func @f(%n: index, %b: i1) {{\n{body}\nreturn\n}}"))
                .unwrap();
        Vec::from_iter(Oddity::all_in(&Case::new(module, Vec::new())))
    };
    for (odd, ordinary, oddity) in [
        ("return\n^dead:", "cf.br ^live\n^live:", Oddity::UnreachableBlock),
        ("affine.for %i = 1 to 0 {}", "affine.for %i = 0 to %n {}", Oddity::EmptyLoop),
        (
            "%s = arith.constant 0 : index\nscf.for %i = %n to %n step %s {}",
            "scf.for %i = %n to %n step %n {}",
            Oddity::EmptyLoop,
        ),
        (
            "%c = arith.constant -2147483648 : i32",
            "%c = arith.constant -128 : i8",
            Oddity::ExtremeConstant,
        ),
        (
            "%m = memref.alloc() : memref<1xi8>\n%x = affine.load %m[1] : memref<1xi8>",
            "%m = memref.alloc() : memref<1xi8>\n%x = affine.load %m[0] : memref<1xi8>",
            Oddity::OutOfBounds,
        ),
        (
            "%c = arith.constant 1.0e-40 : f32",
            "%c = arith.constant 1.0e-40 : f64",
            Oddity::ExtremeConstant,
        ),
        (
            "%m = memref.alloca() {alignment = 1} : memref<i32>",
            "%m = memref.alloca() {alignment = 1} : memref<i8>",
            Oddity::SmallAlignment,
        ),
        ("%v = ub.poison : vector<[2]xi32>", "%v = ub.poison : vector<2xi32>", Oddity::ExoticType),
        ("%c = arith.constant 1 : i128", "%c = arith.constant 1 : i64", Oddity::ExoticType),
        ("%c = arith.addi %b, %b : i1", "%c = arith.xori %b, %b : i1", Oddity::ExoticType),
    ] {
        assert_eq!((oddities(odd), oddities(ordinary)), (vec![oddity], vec![]), "{odd}");
    }
}
