//! Trading a layout map for a larger shape and other subscripts.

use irsmith_ir::{
    AffineExpr, AffineMap, AffineOperator, Arith, Dim, Ir, Op, Traits, Type, TypeKind,
};

use crate::emit::{Cursor, Emit};

/// Two sizes to try for a dynamic dimension. An extent that is the same for both is static.
const TRIAL_SIZES: [i64; 2] = [1 << 40, 1 << 41];

/// A shape with a layout map, and the plain shape that holds all that it maps to.
pub(super) struct Layout {
    shape: Vec<Dim>,
    map: AffineMap,
    extents: Vec<Dim>,
}

impl Layout {
    pub fn of(ir: &Ir, ty: Type) -> Option<Self> {
        let map = ir.as_affine_map(ir.layout(ty)?).filter(|map| map.symbols == 0)?.clone();
        let shape = ir.shape(ty).filter(|shape| !shape.contains(&Some(0)))?.to_vec();
        let extent = |expr| {
            let [small, large] = TRIAL_SIZES.map(|trial| {
                let sizes: Vec<_> = shape.iter().map(|size| size.unwrap_or(trial)).collect();
                range(expr, &sizes).filter(|&(low, _)| low >= 0)?.1.checked_add(1)
            });
            if small? == large? { Some(small) } else { is_rising(expr).then_some(None) }
        };
        let extents = map.results.iter().map(extent).collect::<Option<_>>()?;
        Some(Self { shape, map, extents })
    }

    /// Whether `ty` has this shape and map, and holds no memrefs, which are in no family.
    pub fn is_of(&self, ir: &Ir, ty: Type) -> bool {
        ir.shape(ty) == Some(&self.shape)
            && ir.layout(ty).and_then(|it| ir.as_affine_map(it)) == Some(&self.map)
            && !ir.is_memref(ir.element_type(ty))
    }

    pub fn normalized(&self, ir: &Ir, ty: Type) -> Type {
        let (element, space) = (ir.element_type(ty), ir.memory_space(ty));
        let shape = Some(self.extents[..].into());
        ir.ty(TypeKind::MemRef { shape, element, layout: None, space })
    }

    /// Gives an allocation the dynamic extents in place of the dynamic sizes.
    pub fn map_sizes(&self, ir: &mut Ir, op: Op) {
        let Some(group) = group_named(ir, op, "sizes").filter(|_| self.shape.contains(&None))
        else {
            return;
        };
        let mut dynamic = ir.operand_group(op, group).to_vec().into_iter();
        let mut cursor = Cursor::before(ir, op);
        let [zero, one] = [0, 1].map(|value| cursor.index(value));
        let mut last = Vec::new();
        for size in &self.shape {
            let size = size.map(|size| cursor.index(size)).or_else(|| dynamic.next());
            let index = cursor.binary(Arith::SubI, size.unwrap_or(one), one);
            last.push(cursor.binary(Arith::MaxSI, index, zero));
        }
        let open = self.map.results.iter().zip(&self.extents).filter(|(_, it)| it.is_none());
        let extents = open.map(|(expr, _)| {
            let highest = cursor.affine_expr(&peak(expr), self.map.dims, &last);
            cursor.binary(Arith::AddI, highest, one)
        });
        let extents: Vec<_> = extents.collect();
        ir.set_operand_group(op, group, &extents);
    }

    /// Sends the subscripts of `op`, if it has any, through the map.
    pub fn map_indices(&self, ir: &mut Ir, op: Op) {
        let Some(group) = group_named(ir, op, "indices") else { return };
        let own = ir
            .attribute(op, "map")
            .filter(|_| ir.kind(op).row().is_some_and(|it| it.is_inherent("map")));
        if let Some(own) = own.and_then(|attr| ir.as_affine_map(attr)) {
            let results = self.map.results.iter().map(|it| substitute(it, &own.results)).collect();
            let composed = ir.affine_map_attr(AffineMap { results, ..*own });
            ir.set_attribute(op, "map", composed);
        } else {
            let indices = ir.operand_group(op, group).to_vec();
            let mapped = Cursor::before(ir, op).affine_map(&self.map, &indices);
            ir.set_operand_group(op, group, &mapped);
        }
    }
}

/// The position of an operand in the row of an op that can be normalised.
fn group_named(ir: &Ir, op: Op, name: &str) -> Option<usize> {
    let row = ir.kind(op).row().filter(|row| row.traits.contains(Traits::MEMREFS_NORMALIZABLE))?;
    row.operands.iter().position(|part| part.name == name)
}

/// Whether [`peak`] is greatest at the last index.
fn is_rising(expr: &AffineExpr) -> bool {
    match expr {
        AffineExpr::Binary(AffineOperator::Mod, _) => true,
        AffineExpr::Binary(AffineOperator::Add, sides) => sides.iter().all(is_rising),
        AffineExpr::Binary(AffineOperator::Mul, sides)
            if matches!(sides[0], AffineExpr::Constant(0..)) =>
        {
            is_rising(&sides[1])
        }
        AffineExpr::Binary(_, sides) => {
            is_rising(&sides[0]) && matches!(sides[1], AffineExpr::Constant(0..))
        }
        _ => true,
    }
}

/// `expr` with each remainder at its greatest.
fn peak(expr: &AffineExpr) -> AffineExpr {
    match expr {
        AffineExpr::Binary(AffineOperator::Mod, sides) => {
            AffineExpr::binary(AffineOperator::Add, sides[1].clone(), AffineExpr::Constant(-1))
        }
        AffineExpr::Binary(operator, sides) => {
            AffineExpr::binary(*operator, peak(&sides[0]), peak(&sides[1]))
        }
        _ => expr.clone(),
    }
}

/// Bounds on `expr`, both inclusive, for indices below `sizes`.
fn range(expr: &AffineExpr, sizes: &[i64]) -> Option<(i64, i64)> {
    let (operator, sides) = match expr {
        AffineExpr::Dim(dim) => return Some((0, sizes.get(*dim as usize)? - 1)),
        AffineExpr::Constant(value) => return Some((*value, *value)),
        AffineExpr::Symbol(_) => return None,
        AffineExpr::Binary(operator, sides) => (operator, sides),
    };
    let mut ranges = [range(&sides[0], sizes)?, range(&sides[1], sizes)?];
    if *operator == AffineOperator::Mul && ranges[0].0 == ranges[0].1 {
        ranges.reverse();
    }
    let [(low, high), (by, by_high)] = ranges;
    let ceiling = |value: i64| value.div_euclid(by) + i64::from(value % by != 0);
    Some(match operator {
        AffineOperator::Add => (low.checked_add(by)?, high.checked_add(by_high)?),
        _ if by != by_high => return None,
        AffineOperator::Mul if by < 0 => (high.checked_mul(by)?, low.checked_mul(by)?),
        AffineOperator::Mul => (low.checked_mul(by)?, high.checked_mul(by)?),
        _ if by <= 0 => return None,
        AffineOperator::Mod => (0, by - 1),
        AffineOperator::FloorDiv => (low.div_euclid(by), high.div_euclid(by)),
        AffineOperator::CeilDiv => (ceiling(low), ceiling(high)),
    })
}

fn substitute(expr: &AffineExpr, dims: &[AffineExpr]) -> AffineExpr {
    match expr {
        AffineExpr::Dim(dim) => dims[*dim as usize].clone(),
        AffineExpr::Binary(operator, sides) => {
            AffineExpr::binary(*operator, substitute(&sides[0], dims), substitute(&sides[1], dims))
        }
        _ => expr.clone(),
    }
}
