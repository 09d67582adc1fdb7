//! Vectors without dimensions, which many ops take and many rewrites forget.

use irsmith_ir::{Kind, NewOp, Type, Value, Vector};

use super::builder::{Builder, Form};
use super::features::{Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    for (name, kind) in [
        ("rank-zero-shuffle", Vector::Shuffle),
        ("rank-zero-shape-cast", Vector::ShapeCast),
        ("rank-zero-insert", Vector::Insert),
    ] {
        table.add_named(Theme::Vectors, 1, name, kind, on_rank_zero);
    }
}

fn on_rank_zero(b: &mut Builder, kind: Kind) -> Option<()> {
    let is_single = |b: &Builder, value: Value| {
        b.ir.is_vector(b.ir.type_of(value)) && b.sizes(value).iter().all(|&size| size == 1)
    };
    let single = b.existing(is_single);
    let element = single.map(|it| b.element(it)).unwrap_or_else(|| b.element_type());
    let point = Form::from(b.ir.vector_type(&[], element));
    let (new, form) = match kind {
        Kind::Vector(Vector::Shuffle) => {
            let mask: Vec<_> = (0..b.u.between(1, 3)).map(|_| b.u.between(0, 1)).collect();
            let form = b.vector_form(&[mask.len() as i64], element);
            let new = NewOp::new(kind).operands([b.value(&point), b.value(&point)]);
            (new.attribute("mask", b.ir.dense_array_attr(Type::I64, mask)), form)
        }
        Kind::Vector(Vector::ShapeCast) => match single.filter(|&it| b.form(it) != point) {
            Some(single) => (NewOp::new(kind).operands([single]), point),
            None => {
                let ones = vec![1; 1 + b.u.below(2)];
                (NewOp::new(kind).operands([b.value(&point)]), b.vector_form(&ones, element))
            }
        },
        _ => {
            let new = NewOp::new(kind).operands([b.scalar(element), b.value(&point)]);
            (new.attribute("static_position", b.ir.dense_array_attr(Type::I64, [])), point)
        }
    };
    b.produce(new, form);
    Some(())
}
