//! Finding or making a value for an operand.

use irsmith_ir::{Arith, Attr, InsertPoint, NewOp, Scalar, Type, Value};

use super::builder::{AffineRole, Buffer, Builder, Facts, Form, static_shape};
use super::features::{Quirk, Theme};
use crate::arguments::Parameter;
use crate::choices::Choices;
use crate::numbers;

const MAX_PARAMETERS: usize = 10;

impl Builder<'_, '_> {
    /// The values in scope that `accept` takes, oldest first.
    pub fn candidates(&self, accept: impl Fn(Value) -> bool) -> Vec<Value> {
        let mut values = [self.ir.arguments(self.frame.entry), &self.frame.visible].concat();
        values.retain(|&value| accept(value) && !self.buffer(value).is_some_and(|it| it.reserved));
        values
    }

    /// A value in scope, by preference a recent one that nothing uses yet.
    pub fn existing(&mut self, accept: impl Fn(&Self, Value) -> bool) -> Option<Value> {
        if let Some(subject) = self.take_subject(&accept) {
            return Some(subject);
        }
        let candidates = self.candidates(|value| accept(self, value));
        let mut unused = candidates.clone();
        unused.retain(|&value| self.ir.uses(value).is_empty());
        let fresh = !unused.is_empty() && !self.u.chance(30);
        self.u.recent(if fresh { &unused } else { &candidates })
    }

    /// A value of `form` that is a constant only if there is nothing else.
    pub fn variable(&mut self, form: &Form) -> Value {
        let is_memref = self.ir.is_memref(form.ty);
        let reusable = |this: &Self, value| {
            this.ir.type_of(value) == form.ty
                && this.facts(value).sizes == form.sizes
                && (!is_memref || this.can_carry(value))
        };
        if is_memref && self.frame.at.depth > 0 && self.u.chance(35) {
            return self.allocate_on_heap(form);
        }
        let found = if self.u.chance(self.swarm.parameter_odds / 2) {
            None
        } else {
            self.existing(reusable)
        };
        let found =
            found.or_else(|| self.parameter_if_wanted(form)).or_else(|| self.existing(reusable));
        found.unwrap_or_else(|| {
            if is_memref { self.allocate_on_heap(form) } else { self.constant(form) }
        })
    }

    fn parameter_if_wanted(&mut self, form: &Form) -> Option<Value> {
        if self.swarm.parameter_odds == 0 { None } else { self.parameter(form, None) }
    }

    /// Any value of `form`.
    pub fn value(&mut self, form: &Form) -> Value {
        if !self.ir.is_memref(form.ty) && self.u.chance(self.swarm.constant_odds) {
            self.constant(form)
        } else if !form.sizes.is_empty() && self.u.chance(20) {
            self.foldable(form).unwrap_or_else(|| self.variable(form))
        } else {
            self.variable(form)
        }
    }

    pub fn scalar(&mut self, ty: Type) -> Value {
        self.value(&ty.into())
    }

    /// A new parameter of the function, if it can take one.
    pub fn parameter(&mut self, form: &Form, range: Option<(i64, i64)>) -> Option<Value> {
        let shaped = form.ty.scalar().is_none();
        let room = self.frame.open && self.frame.parameters.len() < MAX_PARAMETERS;
        if !room || (shaped && !(self.frame.shaped_parameters && self.can_create(form))) {
            return None;
        }
        Some(self.add_parameter(Parameter { ty: form.ty, sizes: form.sizes.clone(), range }))
    }

    pub fn add_parameter(&mut self, parameter: Parameter) -> Value {
        let value = self.ir.add_argument(self.frame.entry, parameter.ty);
        let buffer = Buffer { observed: true, ..Buffer::default() };
        let buffer = self.ir.is_memref(parameter.ty).then(|| self.add_buffer(buffer));
        let (sizes, range) = (parameter.sizes.clone(), parameter.range);
        self.learn(value, Facts { sizes, range, role: AffineRole::Symbol, buffer });
        self.frame.parameters.push(parameter);
        value
    }

    /// Whether [`variable`](Self::variable) can make a value of `form` from nothing.
    pub fn can_create(&self, form: &Form) -> bool {
        let element = self.ir.element_type(form.ty);
        let plain = self.ir.shape(form.ty).is_none_or(|shape| {
            if self.ir.is_memref(form.ty) {
                form.ty == self.ir.memref_type(shape, element, None)
            } else {
                shape.iter().all(Option::is_some) || self.allows(irsmith_ir::Tensor::Cast)
            }
        });
        plain
            && element.scalar().is_some()
            && (element == form.ty || self.ir.shape(form.ty).is_some())
    }

    /// Whether `value` may be yielded from a region, or passed to a block.
    pub fn can_carry(&self, value: Value) -> bool {
        let lasting =
            |buffer: &Buffer| !buffer.on_stack && buffer.level == self.frame.at.parallel_level;
        self.buffer(value).is_none_or(lasting) && self.can_create(&self.form(value))
    }

    /// A value for a loop to carry, or for a region or block to pass on.
    pub fn carried(&mut self) -> Value {
        let buffers = self.swarm.has(Theme::Memory) && self.quirk(Quirk::CarriedBuffers);
        let found = self.existing(|this, value| {
            (buffers || this.buffer(value).is_none()) && this.can_carry(value)
        });
        let value = match found {
            Some(value) if self.ir.type_of(value) != Type::I1 && !self.u.chance(30) => value,
            _ => {
                let ty = self.any_type();
                self.scalar(ty)
            }
        };
        self.update_buffer(value, |buffer| buffer.escaped = true);
        value
    }

    pub fn integer_type(&mut self) -> Type {
        self.u.one_of(&self.swarm.integers)
    }

    pub fn float_type(&mut self) -> Type {
        self.u.one_of(&self.swarm.floats)
    }

    pub fn any_type(&mut self) -> Type {
        if self.swarm.has(Theme::Floats) && self.u.chance(55) {
            self.float_type()
        } else {
            self.integer_type()
        }
    }

    pub fn element_type(&mut self) -> Type {
        self.u.one_of(&self.swarm.elements)
    }

    pub fn shape(&mut self) -> Vec<i64> {
        self.swarm.shapes[self.u.below(self.swarm.shapes.len())].clone()
    }

    /// For a new dimension.
    pub fn small_size(&mut self) -> i64 {
        self.u.one_of(&[2, 1, 2, if self.swarm.has_equal_sizes { 2 } else { 3 }])
    }

    /// `sizes` as a type's shape, some of them dynamic if the program is like that.
    pub fn blurred(&mut self, sizes: &[i64]) -> Vec<Option<i64>> {
        let dynamic = self.quirk(Quirk::DynamicShapes);
        sizes.iter().map(|&size| (!dynamic || !self.u.chance(50)).then_some(size)).collect()
    }

    pub fn number(&mut self, ty: Type) -> u128 {
        let scalar = ty.scalar().unwrap_or(Scalar::Index);
        let earlier =
            self.u.any_of(&self.frame.constants).filter(|&(_, value)| self.ir.type_of(value) == ty);
        match earlier.and_then(|(attr, _)| self.ir.as_bits(attr)) {
            Some(bits) if self.u.chance(30) => numbers::neighbour(self.u, scalar, bits),
            _ => numbers::number(self.u, scalar),
        }
    }

    /// `dense<...>` for a static type: a splat, or elements that all differ.
    pub fn elements(&mut self, ty: Type, sizes: &[i64]) -> Attr {
        let element = self.ir.element_type(ty);
        let scalar = element.scalar().unwrap_or(Scalar::Index);
        let (count, first) = (sizes.iter().product::<i64>(), self.u.between(-3, 20));
        let bits: Vec<_> = match self.u.below(4) {
            0 => vec![self.number(element)],
            1 if count <= 8 => (0..count).map(|_| self.number(element)).collect(),
            _ => (0..count).map(|at| numbers::integer(scalar, first + at)).collect(),
        };
        self.ir.dense_attr(ty, bits)
    }

    /// A constant scalar, vector or tensor.
    pub fn constant(&mut self, form: &Form) -> Value {
        if form.ty.scalar().is_some() {
            let bits = self.number(form.ty);
            return self.constant_of(self.ir.number_attr(form.ty, bits), form.ty);
        }
        let is_tensor = self.ir.is_tensor(form.ty);
        let ty = if is_tensor {
            self.ir.tensor_type(&static_shape(&form.sizes), self.ir.element_type(form.ty))
        } else {
            form.ty
        };
        let attr = self.elements(ty, &form.sizes);
        let mut value = self.compute(NewOp::new(Arith::Constant).attribute("value", attr), ty);
        if ty != form.ty {
            value = self.compute(NewOp::new(irsmith_ir::Tensor::Cast).operands([value]), form.ty);
        }
        self.learn(value, Facts { sizes: form.sizes.clone(), ..Facts::default() });
        value
    }

    pub fn boundary_constant(&mut self, ty: Type) -> Value {
        let bits = numbers::boundary(self.u, ty.scalar().unwrap_or(Scalar::Index));
        self.constant_of(self.ir.number_attr(ty, bits), ty)
    }

    pub fn integer(&mut self, ty: Type, value: i64) -> Value {
        let bits = numbers::integer(ty.scalar().unwrap_or(Scalar::Index), value);
        self.constant_of(self.ir.number_attr(ty, bits), ty)
    }

    pub fn index(&mut self, value: i64) -> Value {
        self.integer(Type::INDEX, value)
    }

    /// A scalar constant: as a rule shared, at the start of the function.
    pub fn constant_of(&mut self, attr: Attr, ty: Type) -> Value {
        let local = self.u.chance(8);
        if let Some(&(_, value)) =
            self.frame.constants.iter().find(|&&(other, _)| other == attr && !local)
        {
            return value;
        }
        let point = if local {
            InsertPoint::End(self.frame.at.block)
        } else {
            InsertPoint::Start(self.frame.entry)
        };
        let op = self
            .ir
            .build(point, NewOp::new(Arith::Constant).attribute("value", attr).results([ty]));
        let value = self.ir.results(op)[0];
        let small = self
            .ir
            .as_int(attr)
            .filter(|value| value.unsigned_abs() < 1 << 20)
            .map(|value| value as i64);
        self.learn(
            value,
            Facts { range: small.map(|it| (it, it)), role: AffineRole::Symbol, ..Facts::default() },
        );
        if !local {
            self.frame.constants.push((attr, value));
        }
        value
    }

    /// An integer from `low` to `high` that the compiler cannot see through, if there is one.
    pub fn opaque_between(
        &mut self,
        ty: Type,
        low: i64,
        high: i64,
        role: AffineRole,
    ) -> Option<Value> {
        let fits = |this: &Self, value| {
            let facts = this.facts(value);
            let in_range = facts.range.is_some_and(|(least, most)| low <= least && most <= high);
            in_range && facts.role >= role && this.ir.type_of(value) == ty
        };
        let found = if self.u.chance(20) { None } else { self.existing(fits) };
        found.or_else(|| self.parameter(&ty.into(), Some((low, high))))
    }

    /// An integer from `low` to `high`, constant or not.
    pub fn between(&mut self, ty: Type, low: i64, high: i64, role: AffineRole) -> Value {
        let opaque =
            if self.u.chance(55) { self.opaque_between(ty, low, high, role) } else { None };
        opaque.unwrap_or_else(|| {
            let value = self.u.between(low, high);
            self.integer(ty, value)
        })
    }

    /// The index `value`, constant or not.
    pub fn exactly(&mut self, value: i64) -> Value {
        self.between(Type::INDEX, value, value, AffineRole::Symbol)
    }

    /// An index below `size`: by preference an induction variable.
    pub fn index_below(&mut self, size: i64) -> Value {
        let counts = |this: &Self, value: Value| {
            this.ir.type_of(value) == Type::INDEX
                && this.ir.arguments(this.frame.entry).iter().all(|&it| it != value)
        };
        if let Some(value) = self.existing(counts).filter(|_| !self.u.chance(35)) {
            if self.facts(value).range.is_some_and(|(low, high)| low >= 0 && high < size) {
                return value;
            }
            let size_value = self.index(size);
            let wrapped =
                self.compute(NewOp::new(Arith::RemUI).operands([value, size_value]), Type::INDEX);
            self.define_with(wrapped, Facts { range: Some((0, size - 1)), ..Facts::default() });
            return wrapped;
        }
        if self.u.chance(50) {
            return self.between(Type::INDEX, 0, size - 1, AffineRole::None);
        }
        let at = self.u.between(0, size - 1);
        self.index(at)
    }

    pub fn indices(&mut self, sizes: &[i64]) -> Vec<Value> {
        sizes.iter().map(|&size| self.index_below(size)).collect()
    }

    /// An `i1`: as a rule a comparison of values in scope.
    pub fn condition(&mut self) -> Value {
        let is_tested = |this: &Self, value| {
            this.ir.type_of(value) == Type::I1 && !this.ir.uses(value).is_empty()
        };
        match self.u.below(10) {
            0..=2 => return self.scalar(Type::I1),
            3 | 4 if let Some(again) = self.existing(is_tested) => return again,
            5 => {
                let (opposite, all_ones) = (self.condition(), self.integer(Type::I1, 1));
                return self
                    .compute(NewOp::new(Arith::XOrI).operands([opposite, all_ones]), Type::I1);
            }
            _ => {}
        }
        let ty = self.any_type();
        let operand = self.existing(|this, value| this.ir.type_of(value).scalar().is_some());
        let operand = operand.unwrap_or_else(|| self.scalar(ty));
        self.compare(operand)
    }
}
