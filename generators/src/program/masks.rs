//! Masks: as values, as operands, and around the ops that `vector.mask` can hold.

use irsmith_ir::{Arith, Kind, NewOp, Type, Value, Vector};

use super::builder::{AffineRole, Builder, Facts, Form};
use super::features::{Emit, Table, Theme};
use super::{vector_memory, vector_reduce};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Vectors, 3, &[Vector::CreateMask, Vector::ConstantMask], mask_value);
    table.add(Theme::Vectors, 5, &[Vector::Mask], masked);
}

const MASKABLE: &[(Vector, Emit)] = &[
    (Vector::TransferRead, vector_memory::transfer),
    (Vector::TransferWrite, vector_memory::transfer),
    (Vector::TransferRead, vector_memory::transfer),
    (Vector::Reduction, vector_reduce::reduction),
    (Vector::MultiDimReduction, vector_reduce::multi_reduction),
    (Vector::Contraction, vector_reduce::contraction),
    (Vector::OuterProduct, vector_reduce::outer_product),
];

impl Builder<'_, '_> {
    /// A mask of `kind`; now and then one with all lanes set, or none.
    fn mask(&mut self, kind: Kind, sizes: &[i64]) -> Value {
        let set: Vec<_> = match self.u.below(6) {
            0 => sizes.to_vec(),
            1 => vec![0; sizes.len()],
            _ => sizes.iter().map(|&size| self.u.between(1, size)).collect(),
        };
        let new = if kind == Vector::CreateMask {
            let bounds = sizes.iter().zip(set).map(|(&size, set)| match self.u.chance(50) {
                true => self.index(set),
                false => self.between(Type::INDEX, -1, size + 1, AffineRole::None),
            });
            NewOp::new(kind).operands(bounds.collect::<Vec<_>>())
        } else {
            NewOp::new(kind).attribute("mask_dim_sizes", self.ir.dense_array_attr(Type::I64, set))
        };
        let mask = self.compute(new, self.vector_form(sizes, Type::I1).ty);
        self.learn(mask, Facts { sizes: sizes.to_vec(), ..Facts::default() });
        mask
    }

    pub fn some_mask(&mut self, sizes: &[i64]) -> Value {
        let kind = self.u.one_of(&[Vector::CreateMask, Vector::ConstantMask]);
        if self.allows(kind) && self.u.chance(65) {
            self.mask(kind.into(), sizes)
        } else {
            self.value(&self.vector_form(sizes, Type::I1))
        }
    }

    /// Emits an op that `vector.mask` can hold with a mask of `sizes`, inside one if that is what
    /// the production was run for.
    pub fn emit_maskable(&mut self, new: NewOp, result: Option<Form>, sizes: &[i64]) {
        let (forms, ty) = (Vec::from_iter(result.clone()), result.map(|form| form.ty));
        let mut op = self.ir.create(new.results(ty));
        if std::mem::take(&mut self.is_masking) && !sizes.is_empty() {
            let (mask, inner) = (self.some_mask(sizes), op);
            op = self.emit(NewOp::new(Vector::Mask).operands([mask]).results(ty).regions(1));
            self.region(op, 0, &[], |this, _, _| {
                this.append(inner);
                this.emit(NewOp::new(Vector::Yield).operands(this.ir.results(inner).to_vec()));
            });
        } else {
            self.append(op);
        }
        self.define_results(op, &forms);
    }
}

fn masked(b: &mut Builder, kind: Kind) -> Option<()> {
    if b.u.chance(6) {
        // What is left when the op inside has folded.
        let vector = b.some_vector(|_| true);
        let new = NewOp::new(kind).operands([b.some_mask(&b.sizes(vector))]).regions(1);
        let result = b.produce(new, b.form(vector));
        b.region(b.ir.defining_op(result)?, 0, &[], |b, _, _| {
            b.emit(NewOp::new(Vector::Yield).operands([vector]));
        });
        return Some(());
    }
    let (kind, emit) = Some(b.u.one_of(MASKABLE)).filter(|it| b.allows(it.0))?;
    b.is_masking = true;
    let emitted = emit(b, kind.into());
    b.is_masking = false;
    emitted
}

/// A mask for other ops to rearrange, or one that chooses between two vectors.
fn mask_value(b: &mut Builder, kind: Kind) -> Option<()> {
    if b.u.chance(55) {
        let sizes = b.vector_shape();
        let mask = b.mask(kind, &sizes);
        b.define(mask, sizes);
        return Some(());
    }
    let chosen = b.some_vector(|_| true);
    let operands = [b.mask(kind, &b.sizes(chosen)), chosen, b.partner(chosen)];
    b.produce(NewOp::new(Arith::Select).operands(operands), b.form(chosen));
    Some(())
}
