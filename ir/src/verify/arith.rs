//! The ops of `arith` and `index`.

use super::prelude::*;
use crate::{Arith, TypeKind};

pub(crate) fn constant(op: View) -> Check {
    let ty = op.result_type();
    let Some(value) = op.attr("value") else { return Ok(()) };
    op.attr_type(value).map_or(Ok(()), |ty| op.expect_result(ty))?;
    let is_signed = matches!(op.type_kind(ty), TypeKind::Integer { .. })
        && !TypeRule::Signless.accepts(op.ir, ty);
    ensure!(!is_signed, "needs a signless integer type");
    match op.attr_kind(value) {
        AttrKind::String { .. } => Err("needs an integer, a float or elements".to_owned()),
        AttrKind::Dense { elements, .. }
            if elements.len() > 1 && !op.scalable_dims(ty).is_empty() =>
        {
            Err("can fill a scalable vector only with a splat".to_owned())
        }
        _ => Ok(()),
    }
}

pub(crate) fn select(op: View) -> Check {
    let (condition, result) = (op.operand_type(0), op.result_type());
    ensure!(
        condition == Type::I1 || condition == op.with_element_type(result, Type::I1),
        "needs a condition that is i1 or has the shape of the result"
    );
    Ok(())
}

pub(crate) fn cast(op: View) -> Check {
    let (source, result) = (op.operand_type(0), op.result_type());
    let (from, to) = (op.element_type(source), op.element_type(result));
    let widens = op.bit_width(to).cmp(&op.bit_width(from));
    let allowed = match op.kind() {
        Kind::Arith(Arith::ExtF | Arith::ExtSI | Arith::ExtUI | Arith::ScalingExtF) => {
            widens.is_gt()
        }
        Kind::Arith(Arith::TruncF | Arith::TruncI | Arith::ScalingTruncF) => widens.is_lt(),
        Kind::Arith(Arith::Bitcast) => widens.is_eq(),
        Kind::Arith(Arith::IndexCast | Arith::IndexCastUI) | Kind::Index(_) => {
            (from == Type::INDEX) != (to == Type::INDEX)
        }
        _ => true,
    };
    let keeps_container = match op.is_memref(source) {
        true => op.is_memref(result) && op.expect_compatible_shapes(source, result).is_ok(),
        false => op.with_element_type(source, to) == result,
    };
    ensure!(
        allowed && keeps_container,
        "cannot convert {} to {}",
        op.show(source),
        op.show(result)
    );
    Ok(())
}
