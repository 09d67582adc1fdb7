//! Making sure that what a program computes reaches its results. Unobserved code tests nothing.

use irsmith_ir::{Affine, Arith, MemRef, NewOp, Scf, Tensor, Type, Value, Vector};
use itertools::Itertools;

use super::builder::{AffineRole, Builder, Facts, Form};
use super::features::{Quirk, Theme};
use crate::choices::Choices;

/// Up to this many elements are visited one by one, without a loop.
const UNROLLED: i64 = 4;

type Visit<'v, 'a, 'data> =
    dyn FnMut(&mut Builder<'a, 'data>, &[Value], Option<Value>) -> Option<Value> + 'v;

impl<'a, 'data> Builder<'a, 'data> {
    /// The values above `mark` that nothing has looked at: unused ones, and written buffers.
    pub fn leftovers(&self, mark: usize) -> Vec<Value> {
        let mut buffers = Vec::new();
        let mut unseen = |value: Value| match self.facts(value).buffer {
            Some(index) => {
                let first_view = !buffers.contains(&index);
                buffers.push(index);
                let buffer = &self.buffers[index];
                (first_view && buffer.written && !buffer.observed) || self.ir.uses(value).is_empty()
            }
            None => self.ir.uses(value).is_empty(),
        };
        self.frame.visible[mark..].iter().copied().filter(|&value| unseen(value)).collect()
    }

    /// The values to end a region or block with. They are of `forms`, and depend on most of what
    /// was left unused above `mark`. Buffers that end here are freed.
    pub fn outgoing(&mut self, mark: usize, forms: &[Form]) -> Vec<Value> {
        let mut values: Vec<Value> = Vec::new();
        for form in forms {
            let own = self.leftovers(mark).into_iter().rev().find(|&value| {
                self.form(value) == *form && self.can_carry(value) && !values.contains(&value)
            });
            let value = own.filter(|_| !self.u.chance(10)).unwrap_or_else(|| self.value(form));
            self.update_buffer(value, |buffer| buffer.escaped = true);
            values.push(value);
        }
        // Now and then the leftovers stay dead, and what is yielded stays as simple as it was.
        if !self.u.chance(12) {
            let leftovers: Vec<_> =
                self.leftovers(mark).into_iter().filter(|value| !values.contains(value)).collect();
            self.absorb(&leftovers, &mut values);
        }
        self.free_buffers(mark);
        values
    }

    /// Mixes `leftovers` into the scalars among `values`, or else stores them.
    pub fn absorb(&mut self, leftovers: &[Value], values: &mut [Value]) {
        let scalars: Vec<_> = (0..values.len())
            .filter(|&at| self.ir.type_of(values[at]).scalar().is_some())
            .collect();
        if scalars.is_empty() {
            return self.store_leftovers(leftovers);
        }
        for &leftover in leftovers {
            let Some(digest) = self.digest(leftover) else { continue };
            let ty = self.ir.type_of(digest);
            let alike = scalars.iter().copied().find(|&at| self.ir.type_of(values[at]) == ty);
            let at = alike.unwrap_or_else(|| self.u.one_of(&scalars));
            values[at] = self.mix(values[at], digest);
        }
    }

    fn store_leftovers(&mut self, leftovers: &[Value]) {
        let outlasting =
            |this: &Self, value| this.is_writable(value) && !leftovers.contains(&value);
        let Some(target) = self.existing(outlasting).filter(|_| !leftovers.is_empty()) else {
            return;
        };
        let digests: Vec<_> = leftovers.iter().filter_map(|&value| self.digest(value)).collect();
        let Some((&first, rest)) = digests.split_first() else { return };
        let first = self.convert(first, self.element(target));
        let sum = rest.iter().fold(first, |sum, &digest| self.mix(sum, digest));
        self.store_somewhere(sum, target);
    }

    /// A scalar that depends on all of `value`, or on as much as the allowed ops can read.
    pub fn digest(&mut self, value: Value) -> Option<Value> {
        let Form { ty, sizes } = self.form(value);
        if ty.scalar().is_some() {
            return Some(value);
        }
        let element = self.ir.element_type(ty);
        if element.scalar().is_none() {
            return self.some_part(value);
        }
        if self.ir.is_vector(ty) {
            return self.digest_vector(value);
        }
        if self.ir.is_tensor(ty) && !self.allows(Tensor::Extract) {
            return None;
        }
        self.for_each_element(&sizes, Some(element), &mut |this, indices, sum| {
            let read = if this.ir.is_tensor(ty) {
                Tensor::Extract.into()
            } else {
                this.load_kind(indices)
            };
            let item = this.access(read, None, value, indices);
            let item = this.compute(item, element);
            Some(sum.map_or(item, |sum| this.chain(sum, item)))
        })
    }

    fn digest_vector(&mut self, vector: Value) -> Option<Value> {
        let (sizes, element) = (self.sizes(vector), self.element(vector));
        self.allows(Vector::Extract).then_some(())?;
        let mut positions = positions(&sizes);
        self.u.shuffle(&mut positions);
        let items = positions.into_iter().take(UNROLLED as usize).map(|position| {
            let position = self.ir.dense_array_attr(Type::I64, position);
            self.compute(
                NewOp::new(Vector::Extract)
                    .operands([vector])
                    .attribute("static_position", position),
                element,
            )
        });
        items.collect::<Vec<_>>().into_iter().reduce(|sum, item| self.chain(sum, item))
    }

    /// Visits the elements of a shape in order, threading a value of type `carry` through.
    pub fn for_each_element(
        &mut self,
        sizes: &[i64],
        carry: Option<Type>,
        visit: &mut Visit<'_, 'a, 'data>,
    ) -> Option<Value> {
        let affine =
            self.allows(Affine::For) && (self.swarm.has(Theme::Affine) || !self.allows(Scf::For));
        if sizes.iter().product::<i64>() > UNROLLED && (affine || self.allows(Scf::For)) {
            let initial = carry.map(|ty| self.integer(ty, 0));
            return self.loop_nest(sizes, affine, &mut Vec::new(), initial, visit);
        }
        positions(sizes).into_iter().fold(None, |carried, position| {
            let indices: Vec<_> = position.into_iter().map(|at| self.index(at)).collect();
            visit(self, &indices, carried)
        })
    }

    fn loop_nest(
        &mut self,
        sizes: &[i64],
        affine: bool,
        indices: &mut Vec<Value>,
        carried: Option<Value>,
        visit: &mut Visit<'_, 'a, 'data>,
    ) -> Option<Value> {
        let Some((&size, inner)) = sizes.split_first() else {
            return visit(self, indices, carried);
        };
        let carry = carried.map(|value| self.ir.type_of(value));
        let (new, terminator) = if affine {
            (self.affine_loop_over(size, carried), NewOp::new(Affine::Yield))
        } else {
            let bounds = [0, size, 1].map(|value| self.index(value));
            (NewOp::new(Scf::For).operands(bounds).operands(carried), NewOp::new(Scf::Yield))
        };
        let op = self.emit(new.results(carry).regions(1));
        let arguments: Vec<_> = [Type::INDEX].into_iter().chain(carry).collect();
        self.region(op, 0, &arguments, |this, arguments, _| {
            let role = if affine { AffineRole::Dim } else { AffineRole::None };
            this.learn(
                arguments[0],
                Facts { range: Some((0, size - 1)), role, ..Facts::default() },
            );
            indices.push(arguments[0]);
            let next = this.loop_nest(inner, affine, indices, arguments.get(1).copied(), visit);
            indices.pop();
            this.emit(terminator.operands(next));
        });
        self.ir.results(op).first().copied()
    }

    /// `3 * sum + item`: unlike a plain sum, it tells the order of the items.
    fn chain(&mut self, sum: Value, item: Value) -> Value {
        let ty = self.ir.type_of(sum);
        let three = self.integer(ty, 3);
        let multiply = if ty.is_float() { Arith::MulF } else { Arith::MulI };
        let scaled = self.compute(NewOp::new(multiply).operands([sum, three]), ty);
        self.mix(scaled, item)
    }

    /// A value of the type of `sum` that depends on both scalars.
    pub fn mix(&mut self, sum: Value, item: Value) -> Value {
        let ty = self.ir.type_of(sum);
        let item = self.convert(item, ty);
        let combine = if ty.is_float() {
            Arith::AddF
        } else {
            self.u.one_of(&[Arith::AddI, Arith::AddI, Arith::XOrI])
        };
        self.compute(NewOp::new(combine).operands([sum, item]), ty)
    }

    /// Frees the buffers above `mark` that nothing else can reach.
    pub fn free_buffers(&mut self, mark: usize) {
        for position in mark..self.frame.visible.len() {
            let value = self.frame.visible[position];
            let ours = self
                .buffer(value)
                .is_some_and(|buffer| buffer.owned == Some(value) && !buffer.escaped);
            if ours && self.quirk(Quirk::Deallocation) {
                self.emit(NewOp::new(MemRef::Dealloc).operands([value]));
            }
        }
    }
}

/// Every index vector of a shape, in row-major order.
pub(super) fn positions(sizes: &[i64]) -> Vec<Vec<i64>> {
    sizes.iter().map(|&size| 0..size).multi_cartesian_product().collect()
}
