//! Constants, arithmetic, casts, vectors and aggregates.

use irsmith_ir::Scalar;
use itertools::Itertools;

use super::{Production, Ty, Value, Writer};
use crate::choices::Choices;
use crate::numbers;

pub(super) const PRODUCTIONS: &[Production] =
    &[arithmetic, arithmetic, intrinsic, select, cast, cast, lanes, aggregate, aggregate];

pub(super) const NO_FAST_MATH: &str = "fastmathFlags = #llvm.fastmath<none>";
pub(super) const NO_OVERFLOW_FLAGS: &str = "overflowFlags = 0 : i32";

impl Writer<'_, '_> {
    /// A random scalar or vector as an attribute.
    pub(super) fn literal(&mut self, ty: &Ty) -> Option<String> {
        let scalar = ty.element()?;
        let digits = scalar.width().div_ceil(4) as usize;
        let mut number = || format!("0x{:0digits$X}", numbers::number(self.u, scalar));
        Some(match *ty {
            Ty::Vector(length, _) => {
                format!("dense<[{}]> : {ty}", (0..length).map(|_| number()).join(", "))
            }
            _ => format!("{} : {ty}", number()),
        })
    }

    pub(super) fn constant(&mut self, ty: &Ty) -> Value {
        match self.literal(ty) {
            Some(literal) => self.hidden("mlir.constant", &[], &format!("value = {literal}"), ty),
            None => self.hidden("mlir.zero", &[], "", ty),
        }
    }

    /// A small constant in every lane.
    pub(super) fn integer(&mut self, ty: &Ty, value: usize) -> Value {
        let literal =
            if let Ty::Vector(..) = ty { format!("dense<{value}>") } else { value.to_string() };
        self.hidden("mlir.constant", &[], &format!("value = {literal} : {ty}"), ty)
    }

    /// An integer below `bound` that depends on the program.
    pub(super) fn index_below(&mut self, ty: &Ty, bound: usize) -> Value {
        let operands = [self.operand(ty), self.integer(ty, bound)];
        self.hidden("urem", &operands, "", ty)
    }

    /// The type of a recent value whose elements `fit`, or else a scalar type that does.
    fn number_type(&mut self, fits: impl Fn(Scalar) -> bool) -> Option<Ty> {
        let found = self.find(|value| value.ty.element().is_some_and(&fits)).map(|value| value.ty);
        found.or_else(|| Some(self.scalar_type()).filter(|ty| ty.element().is_some_and(&fits)))
    }

    pub(super) fn comparison(&mut self, ty: &Ty) -> Value {
        let (operands, truth) =
            ([self.operand(ty), self.operand(ty)], ty.with_element(Scalar::Int(1)));
        let (name, properties) = match ty.element() {
            Some(Scalar::Float(_)) => {
                ("fcmp", format!("{NO_FAST_MATH}, predicate = {} : i64", self.u.below(16)))
            }
            _ => ("icmp", format!("predicate = {} : i64", self.u.below(10))),
        };
        self.hidden(name, &operands, &properties, &truth)
    }

    pub(super) fn condition(&mut self) -> Value {
        let ty = self.scalar_type();
        self.comparison(&ty)
    }

    /// The property `name` of a flag that is seldom set, since it can make poison.
    fn flag(&mut self, name: &str) -> String {
        if self.u.chance(12) { name.to_owned() } else { String::new() }
    }

    fn overflow_flags(&mut self) -> String {
        format!(
            "overflowFlags = {} : i32",
            if self.u.chance(20) { self.u.between(1, 3) } else { 0 }
        )
    }
}

fn is_integer(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::Int(_))
}

fn arithmetic(w: &mut Writer) -> Option<()> {
    let ty = w.number_type(|_| true)?;
    let (left, scalar) = (w.operand(&ty), ty.element()?);
    let name = match scalar {
        Scalar::Float(_) => w.u.one_of(&["fadd", "fsub", "fmul", "fdiv"]),
        _ => w.u.one_of(&[
            "add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "udiv", "sdiv", "urem",
            "srem",
        ]),
    };
    let right = match name {
        "shl" | "lshr" | "ashr" if w.u.chance(50) => w.index_below(&ty, scalar.width() as usize),
        "shl" | "lshr" | "ashr" | "udiv" | "sdiv" | "urem" | "srem" if w.u.chance(90) => {
            let small = w.u.between(1, 7);
            w.integer(&ty, small as usize)
        }
        _ => w.operand(&ty),
    };
    let properties = match name {
        "add" | "sub" | "mul" | "shl" => w.overflow_flags(),
        "lshr" | "ashr" | "udiv" | "sdiv" => w.flag("isExact"),
        "or" => w.flag("isDisjoint"),
        _ if is_integer(scalar) => String::new(),
        _ => NO_FAST_MATH.to_owned(),
    };
    w.op(name, &[left, right], &properties, &ty);
    Some(())
}

fn intrinsic(w: &mut Writer) -> Option<()> {
    let ty = w.number_type(|_| true)?;
    let (name, count, properties) = match ty.element()? {
        Scalar::Float(_) => {
            let (name, count) = w.u.one_of(&[
                ("fabs", 1),
                ("floor", 1),
                ("minimum", 2),
                ("maximum", 2),
                ("fma", 3),
            ]);
            (name, count, NO_FAST_MATH)
        }
        _ => w.u.one_of(&[
            ("smin", 2, ""),
            ("umax", 2, ""),
            ("ctpop", 1, ""),
            ("bitreverse", 1, ""),
            ("sadd.sat", 2, ""),
            ("uadd.sat", 2, ""),
            ("ssub.sat", 2, ""),
            ("usub.sat", 2, ""),
            ("fshl", 3, ""),
            ("fshr", 3, ""),
            ("abs", 1, "is_int_min_poison = false"),
            ("ctlz", 1, "is_zero_poison = false"),
            ("cttz", 1, "is_zero_poison = true"),
        ]),
    };
    let operands = (0..count).map(|_| w.operand(&ty)).collect_vec();
    w.op(&format!("intr.{name}"), &operands, properties, &ty);
    Some(())
}

fn select(w: &mut Writer) -> Option<()> {
    let ty = w.number_type(|_| true)?;
    let operands = [w.comparison(&ty), w.operand(&ty), w.operand(&ty)];
    w.op("select", &operands, NO_FAST_MATH, &ty);
    Some(())
}

fn cast(w: &mut Writer) -> Option<()> {
    let source = w.find(|value| value.ty.is_number())?;
    let (from, to) = (source.ty.element()?, w.scalar_type().element()?);
    let mut ty = source.ty.with_element(to);
    let (name, properties) = match (is_integer(from), is_integer(to)) {
        _ if from == to && from.width() > 8 => {
            let bits = source.ty.dense_size()? * 8;
            ty = if let Ty::Vector(..) = source.ty {
                Ty::int(bits as u32)
            } else {
                Ty::Vector(2, Scalar::Int(bits as u32 / 2))
            };
            (bits <= 64).then_some(("bitcast", String::new()))?
        }
        _ if from == to => ("freeze", String::new()),
        (true, true) if to.width() < from.width() => ("trunc", w.overflow_flags()),
        (true, true) if w.u.chance(50) => ("zext", w.flag("nonNeg")),
        (true, true) => ("sext", String::new()),
        _ if from.width() == to.width() && w.u.chance(50) => ("bitcast", String::new()),
        (true, false) => (w.u.one_of(&["sitofp", "uitofp"]), String::new()),
        (false, true) => (w.u.one_of(&["fptosi", "fptoui"]), String::new()),
        (false, false) => return None,
    };
    w.op(name, &[source], &properties, &ty);
    Some(())
}

fn lanes(w: &mut Writer) -> Option<()> {
    let found = w.find(|value| matches!(value.ty, Ty::Vector(..))).map(|value| value.ty);
    let ty = found.unwrap_or_else(|| w.vector_type());
    let Ty::Vector(length, scalar) = ty else { return None };
    let (vector, lane, at) = (w.operand(&ty), Ty::Scalar(scalar), w.u.below(length));
    let index = if w.u.chance(25) {
        w.index_below(&Ty::int(32), length)
    } else {
        w.integer(&Ty::int(32), at)
    };
    match w.u.below(4) {
        0 => w.op("extractelement", &[vector, index], "", &lane),
        1 => {
            let operands = [vector, w.operand(&lane), index];
            w.op("insertelement", &operands, "", &ty)
        }
        2 if is_integer(scalar) => {
            let name = w.u.one_of(&["add", "mul", "xor", "smax", "umin"]);
            w.op(&format!("intr.vector.reduce.{name}"), &[vector], "", &lane)
        }
        _ => {
            let (operands, count) = ([vector, w.operand(&ty)], w.u.one_of(&[2, 4, 1]));
            let mask = (0..count).map(|_| w.u.below(2 * length)).join(", ");
            w.op(
                "shufflevector",
                &operands,
                &format!("mask = array<i32: {mask}>"),
                &Ty::Vector(count, scalar),
            )
        }
    };
    Some(())
}

/// A way into `ty` of at least one step, and what it leads to.
pub(super) fn path_into(w: &mut Writer, ty: &Ty) -> Option<(Vec<usize>, Ty)> {
    let (mut path, mut ty) = (Vec::new(), ty.clone());
    while let members @ [_, ..] = &ty.members()[..]
        && (path.is_empty() || !w.u.chance(25))
    {
        path.push(w.u.below(members.len()));
        ty = members[path[path.len() - 1]].clone();
    }
    (!path.is_empty()).then_some((path, ty))
}

/// A few insertions and extractions, so that the folders find chains of them.
fn aggregate(w: &mut Writer) -> Option<()> {
    let found = w.find(|value| !value.ty.members().is_empty()).filter(|_| !w.u.chance(25));
    let mut whole = found.unwrap_or_else(|| {
        let (ty, start) =
            (w.aggregate_type(1), w.u.one_of(&["mlir.zero", "mlir.poison", "mlir.undef"]));
        w.hidden(start, &[], "", &ty)
    });
    for remaining in (0..w.u.between(1, 5)).rev() {
        let (path, member) = path_into(w, &whole.ty)?;
        let position = format!("position = array<i64: {}>", path.iter().join(", "));
        if remaining == 0 || w.u.chance(20) {
            w.op("extractvalue", &[whole.clone()], &position, &member);
        } else {
            let operands = [whole.clone(), w.operand(&member)];
            whole = w.op("insertvalue", &operands, &position, &whole.ty);
        }
    }
    Some(())
}
