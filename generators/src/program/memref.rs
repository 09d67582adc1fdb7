//! Buffers: allocating, filling, reading and writing them.

use irsmith_ir::{
    Affine, AffineExpr, AffineMap, AffineOperator, Arith, AttrKind, InsertPoint, Kind, MemRef,
    NewOp, Type, Value,
};

use super::builder::{AffineRole, Buffer, Builder, Facts, Form, static_shape};
use super::features::{Feature, Quirk, Table, Theme};
use crate::choices::Choices;

/// The `AtomicRMWKind`s `addi` (twice, to make it common), `andi`, `muli` and `ori`.
pub(super) const SIGNLESS_KINDS: &[i128] = &[1, 1, 2, 13, 14];
/// The others on integers: `assign`, `xori`, and the four that depend on a sign.
const OTHER_KINDS: &[i128] = &[3, 15, 6, 7, 10, 11];
const FLOAT_KINDS: &[i128] = &[0, 0, 3, 4, 5, 8, 9, 12];

const SLOTS: &str = "buffer-of-buffers";

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Memory, 3, &[MemRef::Alloc, MemRef::Alloca], allocation);
    table.add(Theme::Memory, 12, &[MemRef::Load], load);
    table.add(Theme::Memory, 12, &[MemRef::Store], store);
    table.add_named(Theme::Memory, 8, "repeated-access", MemRef::Load, repeated_access);
    table.add(Theme::Memory, 3, &[MemRef::Copy], copy);
    table.add(Theme::Memory, 2, &[MemRef::GetGlobal], global);
    table.add(Theme::Memory, 1, &[MemRef::AtomicRMW, MemRef::GenericAtomicRMW], atomic);
    table.add(Theme::Memory, 1, &[MemRef::Dim, MemRef::Rank], measure);
    table.add(Theme::Memory, 1, &[MemRef::Realloc], reallocate);
    table.add(Theme::Memory, 1, &[MemRef::Prefetch], prefetch);
    table.add_named(Theme::Memory, 3, SLOTS, MemRef::Store, indirect);
    table.add_named(Theme::Memory, 1, "mapped-buffer", MemRef::Alloc, mapped_allocation);
}

impl Builder<'_, '_> {
    /// Whether `value` is a memref of numbers.
    pub fn is_buffer(&self, value: Value) -> bool {
        self.buffer(value).is_some() && self.element(value).scalar().is_some()
    }

    pub fn is_writable(&self, value: Value) -> bool {
        self.is_buffer(value)
            && self.buffer(value).is_some_and(|buffer| buffer.level == self.frame.at.parallel_level)
    }

    /// Whether an allocation can have `form`: it is plain, or has a layout map of its own.
    pub fn can_allocate(&self, form: &Form) -> bool {
        let map = self.ir.layout(form.ty).and_then(|layout| self.ir.as_affine_map(layout));
        self.can_create(form) || map.is_some_and(|map| map.symbols == 0)
    }

    pub fn memref_form(&mut self, sizes: Vec<i64>, element: Type) -> Form {
        let shape = self.blurred(&sizes);
        Form { ty: self.ir.memref_type(&shape, element, None), sizes }
    }

    /// A buffer in scope or, now and then, a new one.
    pub fn some_buffer(&mut self, to_write: bool) -> Option<Value> {
        let usable = |this: &Self, value| {
            if to_write { this.is_writable(value) } else { this.is_buffer(value) }
        };
        if let Some(subject) = self.take_subject(usable) {
            return Some(subject);
        }
        let known = self.candidates(|value| usable(self, value));
        let found = self.u.recent(&known).filter(|_| !self.u.chance(25 / known.len()));
        found.or_else(|| {
            let (sizes, element) = (self.shape(), self.element_type());
            let form = self.memref_form(sizes, element);
            self.new_buffer(&form)
        })
    }

    /// Sees to it that what is about to be nested has memory that outlasts it.
    pub fn share_a_buffer(&mut self) {
        if self.swarm.has(Theme::Memory) && self.frame.at.top_level && self.u.chance(60) {
            self.some_buffer(true);
        }
        let has_slots = Feature::emitting(MemRef::Store.into())
            .iter()
            .any(|&feature| feature.name() == SLOTS && self.swarm.enabled.contains(feature));
        if has_slots && self.slot().is_none() {
            self.new_slot();
        }
    }

    /// A memref that holds a buffer.
    fn slot(&mut self) -> Option<Value> {
        let level = self.frame.at.parallel_level;
        self.existing(|this, value| {
            this.buffer(value).is_some_and(|slot| slot.level == level) && !this.is_buffer(value)
        })
    }

    fn new_slot(&mut self) -> Value {
        let (sizes, element) = (vec![2; self.u.below(2)], self.element_type());
        let held = Form { ty: self.ir.memref_type(&static_shape(&sizes), element, None), sizes };
        let first = self.variable(&held);
        let ty = self.ir.memref_type(&[], held.ty, None);
        let slot = self.allocate(MemRef::Alloca.into(), &ty.into());
        self.update_buffer(first, |buffer| buffer.escaped = true);
        self.emit(NewOp::new(MemRef::Store).operands([first, slot]));
        slot
    }

    /// A writable buffer that aliases no other.
    pub fn new_buffer(&mut self, form: &Form) -> Option<Value> {
        let as_parameter = self.frame.at.parallel_level == 0 && !self.u.chance(25);
        let parameter = if as_parameter { self.parameter(form, None) } else { None };
        parameter.or_else(|| {
            let kind = self.u.one_of(&[MemRef::Alloc, MemRef::Alloc, MemRef::Alloca]);
            self.allows(kind).then(|| self.allocate_filled(kind.into(), form))
        })
    }

    pub fn allocate_on_heap(&mut self, form: &Form) -> Value {
        let value = self.allocate(MemRef::Alloc.into(), form);
        self.fill(value);
        value
    }

    pub fn allocate_filled(&mut self, kind: Kind, form: &Form) -> Value {
        let layout = self.layout_map(form).map(|map| self.ir.affine_map_attr(map));
        let ty = self.ir.memref_type(
            self.ir.shape(form.ty).unwrap_or_default(),
            self.ir.element_type(form.ty),
            layout,
        );
        let value = self.allocate(kind, &Form { ty, sizes: form.sizes.clone() });
        self.fill(value);
        value
    }

    /// A layout that sends different indices to different places.
    fn layout_map(&mut self, form: &Form) -> Option<AffineMap> {
        let is_static = self.ir.shape(form.ty)?.iter().all(Option::is_some);
        if form.sizes.is_empty()
            || !is_static
            || !self.u.chance(70)
            || !self.quirk(Quirk::LayoutMaps)
        {
            return None;
        }
        let mut results = Vec::new();
        for dim in 0..form.sizes.len() as u32 {
            let factor = self.u.between(2, 4);
            let by = |operator| {
                AffineExpr::binary(operator, AffineExpr::Dim(dim), AffineExpr::Constant(factor))
            };
            match self.u.below(6) {
                0..=2 => results.push(AffineExpr::Dim(dim)),
                3 | 4 => results.extend([by(AffineOperator::FloorDiv), by(AffineOperator::Mod)]),
                _ => results.push(by(self.u.one_of(&[AffineOperator::Add, AffineOperator::Mul]))),
            }
        }
        self.u.shuffle(&mut results);
        Some(AffineMap { dims: form.sizes.len() as u32, symbols: 0, results })
    }

    /// The sizes that the type of `form` leaves dynamic.
    pub fn dynamic_sizes(&mut self, form: &Form) -> Vec<Value> {
        let shape = self.ir.shape(form.ty).unwrap_or_default().to_vec();
        shape
            .iter()
            .zip(&form.sizes)
            .filter(|(dim, _)| dim.is_none())
            .map(|(_, &size)| self.exactly(size))
            .collect()
    }

    fn allocate(&mut self, kind: Kind, form: &Form) -> Value {
        let sizes = self.dynamic_sizes(form);
        let value = self.compute(NewOp::new(kind).segment(sizes).segment([]), form.ty);
        self.define_allocation(value, form.sizes.clone(), kind == MemRef::Alloca);
        value
    }

    pub fn define_allocation(&mut self, value: Value, sizes: Vec<i64>, on_stack: bool) {
        let (owned, level) = ((!on_stack).then_some(value), self.frame.at.parallel_level);
        let buffer = Some(self.add_buffer(Buffer { owned, on_stack, level, ..Buffer::default() }));
        self.define_with(value, Facts { sizes, buffer, ..Facts::default() });
    }

    /// Puts a view of `source` in scope.
    pub fn define_view(&mut self, view: Value, source: Value, sizes: Vec<i64>) {
        let buffer = self.facts(source).buffer;
        self.define_with(view, Facts { sizes, buffer, ..Facts::default() });
    }

    /// Gives every element a value, as a rule each a different one.
    pub fn fill(&mut self, buffer: Value) {
        let (sizes, element) = (self.sizes(buffer), self.element(buffer));
        let is_plain = self.can_create(&self.form(buffer));
        if is_plain
            && sizes.iter().product::<i64>() > 2
            && self.allows(MemRef::Copy)
            && self.allows(MemRef::GetGlobal)
            && self.u.chance(35)
        {
            let source = self.new_global(&sizes, element, true);
            self.emit(NewOp::new(MemRef::Copy).operands([source, buffer]));
            return;
        }
        let (seed, mark) = (self.scalar(element), self.frame.visible.len());
        let counts = sizes.iter().product::<i64>() > 1 && !self.u.chance(25);
        let step = counts.then(|| self.integer(element, 1));
        self.for_each_element(&sizes, step.map(|_| element), &mut |this, indices, previous| {
            let item = previous.map_or(seed, |previous| {
                let add = if element.is_float() { Arith::AddF } else { Arith::AddI };
                this.compute(NewOp::new(add).operands([previous]).operands(step), element)
            });
            let kind = if this.load_kind(indices) == Affine::Load {
                Affine::Store.into()
            } else {
                MemRef::Store.into()
            };
            let store = this.access(kind, Some(item), buffer, indices);
            this.emit(store);
            step.map(|_| item)
        });
        self.frame.visible.truncate(mark);
    }

    fn new_global(&mut self, sizes: &[i64], element: Type, constant: bool) -> Value {
        let (name, shape) = (self.fresh_symbol("m"), static_shape(sizes));
        let ty = self.ir.memref_type(&shape, element, None);
        let mut new = NewOp::new(MemRef::Global)
            .attribute("sym_name", self.ir.string_attr(&name))
            .attribute("sym_visibility", self.ir.string_attr("private"))
            .attribute("type", self.ir.type_attr(ty))
            .attribute("initial_value", self.elements(self.ir.tensor_type(&shape, element), sizes));
        if constant {
            new = new.attribute("constant", self.ir.attr(AttrKind::Unit));
        }
        let body = self.ir.body();
        self.ir.build(InsertPoint::Start(body), new);
        self.compute(
            NewOp::new(MemRef::GetGlobal).attribute("name", self.ir.symbol_attr(&name)),
            ty,
        )
    }

    /// The load to use at `indices`: an affine one where the program is affine and may have it.
    pub fn load_kind(&self, indices: &[Value]) -> Kind {
        let valid = indices.iter().all(|&index| self.facts(index).role >= AffineRole::Dim);
        if valid && self.swarm.has(Theme::Affine) && self.allows(Affine::Load) {
            Affine::Load.into()
        } else {
            MemRef::Load.into()
        }
    }

    /// A load, store or extraction at `indices`, without its result.
    pub fn access(
        &mut self,
        kind: Kind,
        stored: Option<Value>,
        container: Value,
        indices: &[Value],
    ) -> NewOp {
        let new = NewOp::new(kind).operands(stored).operands([container]);
        if matches!(kind, Kind::Affine(_)) {
            self.with_subscripts(new, indices)
        } else {
            new.operands(indices.iter().copied())
        }
    }

    pub fn store_somewhere(&mut self, item: Value, buffer: Value) {
        if self.swarm.has(Theme::Affine) && self.allows(Affine::Store) && !self.u.chance(20) {
            return self.affine_store(Affine::Store.into(), item, buffer, 1);
        }
        let indices = self.indices(&self.sizes(buffer));
        self.emit(NewOp::new(MemRef::Store).operands([item, buffer]).operands(indices));
        self.mark_written(buffer);
    }

    pub fn mark_written(&mut self, buffer: Value) {
        self.update_buffer(buffer, |buffer| buffer.written = true);
    }

    /// Indices below `room`. They are often those of an earlier access to `container`, to another
    /// view of its memory or to the tensor that it was made from, which is what forwarding needs.
    pub fn indices_into(&mut self, container: Value, room: &[i64]) -> Vec<Value> {
        let buffer = self.facts(container).buffer;
        let views = self.candidates(|it| {
            it == container || (buffer.is_some() && self.facts(it).buffer == buffer)
        });
        let users = views.iter().flat_map(|&view| self.ir.uses(view)).map(|slot| slot.op);
        let is_within = |(index, &room): (&Value, &i64)| {
            self.facts(*index).range.is_some_and(|(low, high)| low >= 0 && high < room)
        };
        let earlier: Vec<_> = (self.ir.defining_op(container).into_iter().chain(users))
            .filter(|&op| self.encloses_position(op))
            .filter_map(|op| {
                let at =
                    self.ir.kind(op).row()?.operands.iter().position(|it| it.name == "indices")?;
                Some(self.ir.operand_group(op, at))
            })
            .filter(|it| it.len() == room.len() && it.iter().zip(room).all(is_within))
            .collect();
        match self.u.recent(&earlier).map(<[_]>::to_vec) {
            Some(indices) if self.u.chance(50) => indices,
            _ => self.indices(room),
        }
    }

    pub fn with_prefetch_hints(&mut self, new: NewOp) -> NewOp {
        let mut draw = |ty, most| self.ir.int_attr(ty, self.u.between(0, most).into());
        new.attribute("isWrite", draw(Type::I1, 1))
            .attribute("isDataCache", draw(Type::I1, 1))
            .attribute("localityHint", draw(Type::I32, 3))
    }

    /// One of `kinds`, as an `AtomicRMWKind`, if such a reduction gives one result in any order.
    pub fn exact_reduction(&mut self, ty: Type, kinds: &[i128]) -> Option<irsmith_ir::Attr> {
        (!ty.is_float() && ty != Type::INDEX)
            .then(|| self.ir.int_attr(Type::I64, self.u.one_of(kinds)))
    }
}

fn allocation(b: &mut Builder, kind: Kind) -> Option<()> {
    let sizes = if b.u.chance(40) { vec![1; b.u.below(2)] } else { b.shape() };
    let element = b.element_type();
    let form = b.memref_form(sizes, element);
    b.allocate_filled(kind, &form);
    Some(())
}

/// An allocation that is all but sure to have a layout map.
fn mapped_allocation(b: &mut Builder, kind: Kind) -> Option<()> {
    let (sizes, element) = (b.shape(), b.element_type());
    let shape = static_shape(&sizes);
    let plain = Form { ty: b.ir.memref_type(&shape, element, None), sizes };
    let map = (0..8).filter_map(|_| b.layout_map(&plain)).find(|map| !map.is_identity())?;
    let ty = b.ir.memref_type(&shape, element, Some(b.ir.affine_map_attr(map)));
    let buffer = b.allocate(kind, &Form { ty, ..plain });
    b.fill(buffer);
    Some(())
}

fn load(b: &mut Builder, kind: Kind) -> Option<()> {
    let buffer = b.some_buffer(false)?;
    let indices = b.indices_into(buffer, &b.sizes(buffer));
    b.produce(NewOp::new(kind).operands([buffer]).operands(indices), b.element(buffer));
    Some(())
}

fn store(b: &mut Builder, kind: Kind) -> Option<()> {
    let buffer = b.some_buffer(true)?;
    let (item, indices) = (b.scalar(b.element(buffer)), b.indices_into(buffer, &b.sizes(buffer)));
    b.emit(NewOp::new(kind).operands([item, buffer]).operands(indices));
    b.mark_written(buffer);
    Some(())
}

fn prefetch(b: &mut Builder, kind: Kind) -> Option<()> {
    let buffer = b.some_buffer(false)?;
    let indices = b.indices_into(buffer, &b.sizes(buffer));
    let new = b.with_prefetch_hints(NewOp::new(kind).operands([buffer]).operands(indices));
    b.emit(new);
    Some(())
}

/// Two accesses to one element with anything in between, which is what forwarding and the removal
/// of dead stores have to see through.
fn repeated_access(b: &mut Builder, _: Kind) -> Option<()> {
    b.room_to_nest().filter(|()| b.allows(MemRef::Store))?;
    let buffer = b.some_buffer(true)?;
    let (indices, element) = (b.indices_into(buffer, &b.sizes(buffer)), b.element(buffer));
    let access = |b: &mut Builder, stores: bool| {
        let item = stores.then(|| b.scalar(element));
        let kind = if stores { MemRef::Store } else { MemRef::Load };
        let new = b.access(kind.into(), item, buffer, &indices);
        if stores {
            b.emit(new);
            b.mark_written(buffer);
        } else {
            b.produce(new, element);
        }
    };
    let (first, second) = b.u.one_of(&[(true, false), (true, true), (false, false), (true, false)]);
    access(b, first);
    b.frame.at.depth += 1;
    let (could_branch, ops) = (std::mem::take(&mut b.frame.at.can_branch), 1 + b.u.below(4));
    b.statements(ops);
    b.frame.at.can_branch = could_branch;
    b.frame.at.depth -= 1;
    access(b, second);
    Some(())
}

fn copy(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.some_buffer(false)?;
    let (sizes, element) = (b.sizes(source), b.element(source));
    let target = b.existing(|b, value| {
        let apart = b.facts(value).buffer != b.facts(source).buffer;
        apart && b.is_writable(value) && b.sizes(value) == sizes && b.element(value) == element
    });
    let form = b.memref_form(sizes, element);
    let (source, target) = match target {
        Some(target) => (source, target),
        None if b.is_writable(source) && b.u.chance(50) => (b.new_buffer(&form)?, source),
        None => (source, b.allocate(MemRef::Alloc.into(), &form)),
    };
    b.emit(NewOp::new(kind).operands([source, target]));
    b.mark_written(target);
    Some(())
}

fn global(b: &mut Builder, _: Kind) -> Option<()> {
    let (sizes, element) = (b.shape(), b.element_type());
    let value = b.new_global(&sizes, element, false);
    b.define(value, sizes);
    Some(())
}

fn atomic(b: &mut Builder, kind: Kind) -> Option<()> {
    let buffer = b.some_buffer(true)?;
    let element = b.element(buffer);
    // No other trip or task may write the buffer, so the order is fixed.
    let reduction = match element.is_float() {
        true => b.ir.int_attr(Type::I64, b.u.one_of(FLOAT_KINDS)),
        false => b.exact_reduction(element, &[SIGNLESS_KINDS, OTHER_KINDS].concat())?,
    };
    let (item, indices) = (b.scalar(element), b.indices_into(buffer, &b.sizes(buffer)));
    b.mark_written(buffer);
    if kind == MemRef::AtomicRMW {
        b.produce(
            NewOp::new(kind)
                .operands([item, buffer])
                .operands(indices)
                .attribute("kind", reduction),
            element,
        );
        return Some(());
    }
    let result =
        b.produce(NewOp::new(kind).operands([buffer]).operands(indices).regions(1), element);
    b.region(b.ir.defining_op(result)?, 0, &[element], |b, current, _| {
        let next = b.mix(current[0], item);
        b.emit(NewOp::new(MemRef::AtomicYield).operands([next]));
    });
    Some(())
}

impl Builder<'_, '_> {
    /// The rank or, with `dimension`, one size of a memref or tensor.
    pub fn measure(&mut self, kind: Kind, shaped: Value, dimension: bool) -> Option<()> {
        let sizes = self.sizes(shaped);
        let mut new = NewOp::new(kind).operands([shaped]);
        let mut known = sizes.len() as i64;
        if dimension {
            let at = self.u.below(sizes.len());
            known = *sizes.get(at)?;
            new = new.operands([self.index(at as i64)]);
        }
        let value = self.compute(new, Type::INDEX);
        self.define_with(value, Facts { range: Some((known, known)), ..Facts::default() });
        Some(())
    }
}

fn measure(b: &mut Builder, kind: Kind) -> Option<()> {
    let buffer = b.some_buffer(false)?;
    b.measure(kind, buffer, kind == MemRef::Dim)
}

/// Grows or shrinks a copy, since the original may have views that must stay alive.
fn reallocate(b: &mut Builder, kind: Kind) -> Option<()> {
    let (element, size) = (b.element_type(), b.u.between(1, 4));
    let form = b.memref_form(vec![size], element);
    let old = b.private_buffer(&form);
    let size = b.u.between(1, size + 1);
    let form = b.memref_form(vec![size], element);
    let sizes = b.dynamic_sizes(&form);
    let new = b.compute(NewOp::new(kind).operands([old]).operands(sizes), form.ty);
    b.define_allocation(new, form.sizes, false);
    let (item, last) = (b.scalar(element), b.index(size - 1));
    b.emit(NewOp::new(MemRef::Store).operands([item, new, last]));
    b.mark_written(new);
    Some(())
}

/// Keeps a buffer in a slot of memory, takes one out of it, or both.
fn indirect(b: &mut Builder, _: Kind) -> Option<()> {
    let slot = b.slot().unwrap_or_else(|| b.new_slot());
    let ty = b.element(slot);
    let held = Form { ty, sizes: b.ir.shape(ty)?.iter().flatten().copied().collect() };
    let action = b.u.below(4);
    if action != 1 {
        b.produce(NewOp::new(MemRef::Load).operands([slot]), held.clone());
    }
    if action != 0 {
        let next = if b.u.chance(60) { b.allocate_on_heap(&held) } else { b.variable(&held) };
        b.update_buffer(next, |buffer| buffer.escaped = true);
        b.emit(NewOp::new(MemRef::Store).operands([next, slot]));
    }
    Some(())
}
