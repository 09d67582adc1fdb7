//! Affine loops, conditions and accesses.

use irsmith_ir::{
    Affine, AffineOperator, Attr, AttrKind, Constraint, IntegerSet, Kind, NewOp, Op, Type, Value,
};

use super::affine_expr::{Inputs, Term};
use super::builder::{AffineRole, Builder, Facts, Form, static_shape, types};
use super::features::{Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Affine, 24, &[Affine::For], counted);
    table.add(Theme::Affine, 20, &[Affine::Load, Affine::Store], access);
    table.add(Theme::Affine, 4, &[Affine::VectorLoad, Affine::VectorStore], access);
    table.add(Theme::Affine, 5, &[Affine::If], conditional);
    table.add(Theme::Affine, 8, &[Affine::Apply], apply);
    table.add(Theme::Affine, 3, &[Affine::Min, Affine::Max], apply);
    table.add(Theme::Affine, 3, &[Affine::DelinearizeIndex], delinearize);
    table.add(Theme::Affine, 3, &[Affine::LinearizeIndex], linearize);
    table.add(Theme::Affine, 1, &[Affine::Prefetch], prefetch);
    table.add_named(Theme::Affine, 16, "affine-update", Affine::Store, update);
}

impl Builder<'_, '_> {
    /// `affine.for 0 to size`, without its results and region.
    pub fn affine_loop_over(&self, size: i64, initial: Option<Value>) -> NewOp {
        let bound = |value| (Inputs::default(), vec![Term::constant(value)]);
        self.affine_loop(bound(0), bound(size), 1, initial)
    }

    fn affine_loop(
        &self,
        lower: (Inputs, Vec<Term>),
        upper: (Inputs, Vec<Term>),
        step: i64,
        initial: impl IntoIterator<Item = Value>,
    ) -> NewOp {
        NewOp::new(Affine::For)
            .segment(lower.0.operands())
            .segment(upper.0.operands())
            .segment(initial)
            .attribute("lowerBoundMap", self.map_attr(&lower.0, lower.1))
            .attribute("upperBoundMap", self.map_attr(&upper.0, upper.1))
            .attribute("step", self.ir.int_attr(Type::INDEX, step.into()))
    }

    /// A size of some buffer's, so that the loop can index it.
    pub fn likely_extent(&mut self, trips: i64) -> i64 {
        let buffers = self.candidates(|value| self.is_buffer(value));
        let sizes = self
            .u
            .recent(&buffers)
            .map(|buffer| self.sizes(buffer))
            .unwrap_or_else(|| self.shape());
        let in_order = sizes.get(self.affine_dims().len()).copied().filter(|_| !self.u.chance(30));
        in_order
            .or_else(|| self.u.any_of(&sizes))
            .unwrap_or_else(|| self.u.between(2, 8))
            .min(trips)
    }

    /// A loop bound: `constant`, something that varies, or both.
    fn bound(&mut self, constant: i64, varies: usize, trips: i64) -> (Inputs, Vec<Term>) {
        let mut inputs = Inputs::default();
        if !self.u.chance(varies) {
            return (inputs, vec![Term::constant(constant)]);
        }
        let symbol = self
            .opaque_between(Type::INDEX, 0, constant.max(2), AffineRole::Symbol)
            .filter(|_| !self.u.chance(50));
        let mut term = match symbol {
            Some(symbol) => self.input(&mut inputs, symbol),
            None => self.term(&mut inputs, 1, true),
        };
        if term.range.is_none_or(|(low, high)| low < -trips || high > trips) {
            term = term.by(AffineOperator::Mod, trips);
        }
        (inputs, if self.u.chance(35) { vec![term, Term::constant(constant)] } else { vec![term] })
    }

    /// The map and operands of an access that is `width` elements wide.
    fn subscripts(&mut self, buffer: Value, width: i64) -> (Attr, Vec<Value>) {
        // The same place again is what forwarding, and a reduction in memory, look like.
        let earlier = self.u.recent(self.ir.uses(buffer)).map(|slot| slot.op).filter(|&op| {
            let as_wide = match self.ir.kind(op) {
                Kind::Affine(Affine::Load | Affine::Store) => width == 1,
                Kind::Affine(Affine::VectorLoad | Affine::VectorStore) => {
                    self.vector_width(op) >= width
                }
                _ => false,
            };
            as_wide && self.encloses_position(op)
        });
        if let Some(op) = earlier.filter(|_| self.u.chance(45)) {
            let operands =
                self.ir.operands(op).iter().skip_while(|&&operand| operand != buffer).skip(1);
            if let Some(map) = self.ir.attribute(op, "map") {
                return (map, operands.copied().collect());
            }
        }
        let mut sizes = self.sizes(buffer);
        if let Some(last) = sizes.last_mut() {
            *last -= width - 1;
        }
        let mut inputs = Inputs::default();
        let terms: Vec<_> =
            sizes.into_iter().map(|size| self.subscript(&mut inputs, size)).collect();
        (self.map_attr(&inputs, terms), inputs.operands().collect())
    }

    fn vector_width(&self, access: irsmith_ir::Op) -> i64 {
        let vector = self.ir.results(access).first().unwrap_or(&self.ir.operands(access)[0]);
        self.sizes(*vector).last().copied().unwrap_or(1)
    }

    fn affine_load(&mut self, kind: Kind, buffer: Value, form: Form) -> Value {
        let (map, operands) = self.subscripts(buffer, form.sizes.first().copied().unwrap_or(1));
        self.produce(
            NewOp::new(kind).operands([buffer]).operands(operands).attribute("map", map),
            form,
        )
    }

    pub fn affine_store(&mut self, kind: Kind, item: Value, buffer: Value, width: i64) {
        let (map, operands) = self.subscripts(buffer, width);
        self.emit(
            NewOp::new(kind).operands([item, buffer]).operands(operands).attribute("map", map),
        );
        self.mark_written(buffer);
    }
}

fn counted(b: &mut Builder, _: Kind) -> Option<()> {
    let trips = b.room_to_loop()?;
    if b.allows(Affine::Store) && !b.u.chance(25) {
        // Allocated before the loop, so that neighbouring loops have it in common.
        b.some_buffer(true);
    }
    let extent = b.likely_extent(trips);
    let first = b.u.one_of(&[0, 0, 0, 0, 0, 1, 1, 2, -2, extent]);
    let end = extent + b.u.one_of(&[0, 0, 0, 0, 0, -1, -1, -2]);
    let (lower, upper) = (b.bound(first, 12, trips), b.bound(end, 25, trips));
    let least = lower.1.iter().filter_map(|term| Some(term.range?.0)).max();
    let most = upper.1.iter().filter_map(|term| Some(term.range?.1 - 1)).min();
    let step = b.u.one_of(&[1, 1, 1, 1, 1, 2, 2, 3]);
    b.perhaps_twice(|b| {
        let initial = b.initial_values();
        let forms = b.forms(&initial);
        let new = b.affine_loop(lower.clone(), upper.clone(), step, initial);
        let op = b.emit(new.results(types(&forms)).regions(1));
        let counter = (Type::INDEX, least.zip(most), AffineRole::Dim);
        b.finish_loop(op, counter, &forms, Affine::Yield.into(), counted);
    })
}

fn access(b: &mut Builder, kind: Kind) -> Option<()> {
    let stores = matches!(kind, Kind::Affine(Affine::Store | Affine::VectorStore));
    let buffer = b.some_buffer(stores)?;
    let mut form = Form::from(b.element(buffer));
    let mut width = 1;
    if matches!(kind, Kind::Affine(Affine::VectorLoad | Affine::VectorStore)) {
        b.can_create(&b.form(buffer)).then_some(())?;
        width = b.u.between(1, *b.sizes(buffer).last()?);
        form = Form { ty: b.ir.vector_type(&static_shape(&[width]), form.ty), sizes: vec![width] };
    }
    if stores {
        let item = b.value(&form);
        b.affine_store(kind, item, buffer, width);
    } else {
        b.affine_load(kind, buffer, form);
    }
    Some(())
}

/// A load that feeds a store, which makes a dependence between trips or between loops.
fn update(b: &mut Builder, kind: Kind) -> Option<()> {
    let (source, target) = (b.some_buffer(false)?, b.some_buffer(true)?);
    let loaded = b.affine_load(Affine::Load.into(), source, b.element(source).into());
    let mut item = b.convert(loaded, b.element(target));
    if !b.u.chance(25) {
        let other = b.scalar(b.element(target));
        item = b.mix(item, other);
    }
    b.affine_store(kind, item, target, 1);
    Some(())
}

fn conditional(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_nest()?;
    let mut inputs = Inputs::default();
    let constraints = (0..b.u.between(1, 2)).map(|_| {
        let term = if b.u.chance(6) { Term::constant(0) } else { b.term(&mut inputs, 2, false) };
        let expr = term.by(AffineOperator::Add, b.u.between(-3, 2)).expr;
        Constraint { expr, is_equality: b.u.chance(25) }
    });
    let constraints = constraints.collect();
    let (dims, symbols) = inputs.counts();
    let condition = b.ir.attr(AttrKind::IntegerSet(IntegerSet { dims, symbols, constraints }));
    let op = b.emit(
        NewOp::new(kind).operands(inputs.operands()).attribute("condition", condition).regions(2),
    );
    b.alternatives(op, Affine::Yield.into());
    Some(())
}

fn apply(b: &mut Builder, kind: Kind) -> Option<()> {
    let mut inputs = Inputs::default();
    let count = if kind == Affine::Apply { 1 } else { b.u.between(1, 3) };
    let depth = b.u.one_of(&[1, 2, 3]);
    let terms: Vec<_> = (0..count)
        .map(|at| {
            if at > 0 && b.u.chance(35) {
                Term::constant(b.u.between(-2, 8))
            } else {
                b.term(&mut inputs, depth, false)
            }
        })
        .collect();
    let facts = match kind {
        Kind::Affine(Affine::Apply) => Facts {
            range: terms[0].range.filter(|(low, high)| low.abs().max(high.abs()) < 1 << 24),
            role: AffineRole::Dim,
            ..Facts::default()
        },
        _ => Facts::default(),
    };
    let value = b.compute(
        NewOp::new(kind).operands(inputs.operands()).attribute("map", b.map_attr(&inputs, terms)),
        Type::INDEX,
    );
    b.define_with(value, facts);
    Some(())
}

/// The sizes of a mixed-radix number, with the attribute and the operands that state them. The
/// first may go unstated.
fn basis(b: &mut Builder, sizes: &[i64]) -> (Attr, Vec<Value>) {
    let (mut dynamic, odds) = (Vec::new(), b.u.one_of(&[0, 0, 40]));
    let stated = &sizes[usize::from(b.u.chance(30))..];
    let dims: Vec<_> = stated.iter().map(|&size| b.mixed(size, odds, &mut dynamic)).collect();
    (b.dims_attr(&dims), dynamic)
}

/// Some sizes or, as a rule, those of `earlier` with one of them changed, split or joined.
fn radices(b: &mut Builder, earlier: Option<Vec<i64>>) -> Vec<i64> {
    match (earlier, b.u.below(4)) {
        (Some(sizes), 0 | 1) => sizes,
        (Some(sizes), 2) => b.refactored(&sizes),
        _ => (0..b.u.one_of(&[2, 3, 2, 1])).map(|_| b.u.one_of(&[2, 3, 4, 1, 8])).collect(),
    }
}

/// The sizes that bound `indices`, if all are known.
fn bounds_of(b: &Builder, indices: &[Value]) -> Option<Vec<i64>> {
    let bound =
        |&it| b.facts(it).range.filter(|&(low, high)| low >= 0 && high < 64).map(|it| it.1 + 1);
    indices.iter().map(bound).collect()
}

/// The last op of `kind` whose results are in scope.
fn last_of(b: &mut Builder, kind: Affine) -> Option<Op> {
    let value =
        b.existing(|b, value| b.ir.defining_op(value).is_some_and(|op| b.ir.kind(op) == kind));
    b.ir.defining_op(value.filter(|_| !b.u.chance(25))?)
}

fn delinearize(b: &mut Builder, kind: Kind) -> Option<()> {
    let joined = last_of(b, Affine::LinearizeIndex);
    let stated = joined.and_then(|op| b.ir.static_dims(op, "static_basis").into_iter().collect());
    let earlier = stated.filter(|sizes: &Vec<_>| !sizes.is_empty());
    let inverse = joined.map(|op| b.ir.results(op)[0]);
    let sizes = radices(b, earlier);
    let count = sizes.iter().product();
    let fits = |&it: &Value| b.facts(it).range.is_some_and(|(_, high)| high < count);
    let linear = inverse.filter(fits).unwrap_or_else(|| b.index_below(count));
    let (attr, dynamic) = basis(b, &sizes);
    let new = NewOp::new(kind).operands([linear]).operands(dynamic).attribute("static_basis", attr);
    let op = b.emit(new.results(vec![Type::INDEX; sizes.len()]));
    for (result, size) in b.ir.results(op).to_vec().into_iter().zip(sizes) {
        b.define_with(result, Facts { range: Some((0, size - 1)), ..Facts::default() });
    }
    if b.allows(Affine::LinearizeIndex) && b.u.chance(30) {
        linearize(b, Affine::LinearizeIndex.into());
    }
    Some(())
}

fn linearize(b: &mut Builder, kind: Kind) -> Option<()> {
    let mut indices =
        last_of(b, Affine::DelinearizeIndex).map_or(Vec::new(), |op| b.ir.results(op).to_vec());
    let mut sizes = bounds_of(b, &indices)?;
    while sizes.is_empty() || (sizes.len() < 4 && b.u.chance(45)) {
        let (at, size) = (b.u.one_of(&[0, sizes.len()]), b.u.one_of(&[2, 3, 4, 1, 8]));
        sizes.insert(at, size);
        indices.insert(at, b.index_below(size));
    }
    let is_disjoint = b.u.chance(55);
    let is_bounded = is_disjoint || b.u.chance(50);
    if !is_bounded {
        let at = b.u.below(indices.len());
        indices[at] = b.between(Type::INDEX, 0, 9, AffineRole::None);
    }
    let (attr, dynamic) = basis(b, &sizes);
    let mut new =
        NewOp::new(kind).segment(indices).segment(dynamic).attribute("static_basis", attr);
    if is_disjoint {
        new = new.attribute("disjoint", b.ir.attr(AttrKind::Unit));
    }
    let range = is_bounded.then(|| (0, sizes.iter().product::<i64>() - 1));
    let linear = b.compute(new, Type::INDEX);
    b.define_with(linear, Facts { range, ..Facts::default() });
    if b.allows(Affine::DelinearizeIndex) && b.u.chance(30) {
        delinearize(b, Affine::DelinearizeIndex.into());
    }
    Some(())
}

fn prefetch(b: &mut Builder, kind: Kind) -> Option<()> {
    let buffer = b.some_buffer(false)?;
    let (map, operands) = b.subscripts(buffer, 1);
    let new = NewOp::new(kind).operands([buffer]).operands(operands).attribute("map", map);
    let new = b.with_prefetch_hints(new);
    b.emit(new);
    Some(())
}
