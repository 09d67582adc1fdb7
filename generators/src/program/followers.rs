//! Shaped ops that feed one another. Rewrites match a producer with its consumer, so an op is
//! chosen for a new value, and a producer for a wanted one, as well as operands for an op.

use irsmith_ir::{NewOp, Tensor, Ub, Value, Vector};

use itertools::Itertools;

use super::builder::{Builder, Facts, Form, static_shape};
use super::features::Theme;
use crate::choices::Choices;

/// How many ops in a row may each be chosen for the result of the one before.
const MAX_CHAIN: usize = 3;
const TRIES: usize = 3;

impl Builder<'_, '_> {
    /// The value that the current production was chosen for, if `accept` takes it.
    pub fn take_subject(&mut self, accept: impl Fn(&Self, Value) -> bool) -> Option<Value> {
        let is_free = |value| !self.buffer(value).is_some_and(|buffer| buffer.reserved);
        self.subject.filter(|&it| is_free(it) && accept(self, it)).and_then(|_| self.subject.take())
    }

    /// Chooses ops for the shaped value that came into scope last, if it is above `mark`.
    pub fn follow_up(&mut self, mut mark: usize) {
        for _ in 0..MAX_CHAIN {
            let Some(&value) = self.frame.visible.get(mark..).and_then(<[_]>::last) else { return };
            let ty = self.ir.type_of(value);
            let themes: &[Theme] = match () {
                () if self.ir.is_vector(ty) => &[Theme::Vectors],
                () if self.ir.is_tensor(ty) => {
                    &[Theme::Tensors, Theme::Linalg, Theme::RareLinalg, Theme::Vectors]
                }
                () if self.is_buffer(value) => {
                    &[Theme::Views, Theme::Memory, Theme::Affine, Theme::Vectors, Theme::Linalg]
                }
                () => return,
            };
            if self.ir.op_capacity() > self.budget + 8 || !self.u.chance(self.swarm.follow_odds) {
                return;
            }
            mark = self.frame.visible.len();
            for _ in 0..TRIES {
                let Some(feature) = self.swarm.follower(self.u, themes, self.ir.is_vector(ty))
                else {
                    break;
                };
                self.subject = Some(value);
                let is_emitted = self.run(feature);
                if self.subject.take().is_none() && is_emitted {
                    break;
                }
            }
        }
    }

    /// A vector or tensor of `form` from an op that consumers can fold into themselves.
    pub fn foldable(&mut self, form: &Form) -> Option<Value> {
        let element = self.ir.element_type(form.ty);
        let is_vector = self.ir.is_vector(form.ty);
        let is_plain = (is_vector || self.ir.is_tensor(form.ty)) && self.can_create(form);
        (is_plain && !self.frame.at.scalars_only).then_some(())?;
        let count: i64 = form.sizes.iter().product();
        let is_alike = |this: &Self, value| {
            let other = this.form(value);
            this.element(value) == element
                && other.ty != form.ty
                && match is_vector {
                    true => {
                        this.ir.is_vector(other.ty) && other.sizes.iter().product::<i64>() == count
                    }
                    false => this.ir.is_tensor(other.ty) && other.sizes == form.sizes,
                }
        };
        let alike = self.existing(is_alike);
        let new = match (is_vector, self.u.below(4)) {
            (true, 0 | 1) if alike.is_some() && self.allows(Vector::ShapeCast) => {
                NewOp::new(Vector::ShapeCast).operands(alike)
            }
            (true, 2) if self.allows(Ub::Poison) && self.u.chance(10) => NewOp::new(Ub::Poison),
            (true, _) if self.allows(Vector::Broadcast) => {
                let mut part = form.sizes[self.u.below(form.sizes.len() + 1)..].to_vec();
                part.iter_mut().for_each(|size| *size = if self.u.chance(25) { 1 } else { *size });
                let is_splat = |this: &Self, value| {
                    let mut users = this.ir.uses(value).iter().map(|slot| this.ir.kind(slot.op));
                    this.ir.type_of(value) == element && users.contains(&Vector::Broadcast.into())
                };
                let again = self.existing(is_splat).filter(|_| self.u.chance(50));
                let source =
                    again.unwrap_or_else(|| self.variable(&self.vector_form(&part, element)));
                NewOp::new(Vector::Broadcast).operands([source])
            }
            (false, 0 | 1) if self.allows(Tensor::Cast) => {
                let hidden = form.sizes.iter().map(|&size| (!self.u.chance(50)).then_some(size));
                let shape = match self.ir.has_static_shape(form.ty) {
                    true => hidden.collect(),
                    false => static_shape(&form.sizes),
                };
                let other = Form { ty: self.ir.tensor_type(&shape, element), ..form.clone() };
                NewOp::new(Tensor::Cast).operands([alike.unwrap_or_else(|| self.variable(&other))])
            }
            (false, 2) if self.swarm.has(Theme::Linalg) => return self.filled(form),
            (false, _) if self.allows(Tensor::Splat) => {
                let item = self.scalar(element);
                NewOp::new(Tensor::Splat).operands([item]).operands(self.dynamic_sizes(form))
            }
            _ => return None,
        };
        let value = self.compute(new, form.ty);
        self.learn(value, Facts { sizes: form.sizes.clone(), ..Facts::default() });
        Some(value)
    }
}
