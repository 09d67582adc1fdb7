//! Counted loops: zero trips, inverted bounds, and steps that do not divide the range.

use irsmith_ir::{Arith, AttrKind, Kind, NewOp, Op, Scf, Type, Value};

use super::builder::{AffineRole, Builder, Facts, Form, types};
use super::features::{Emit, Quirk, Table, Theme};
use crate::choices::Choices;

// Values of `arith.cmpi`'s predicate.
pub(super) const EQUAL: i64 = 0;
pub(super) const SIGNED_LESS: i64 = 2;
pub(super) const SIGNED_LESS_OR_EQUAL: i64 = 3;
pub(super) const SIGNED_GREATER: i64 = 4;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Structured, 14, &[Scf::For], counted);
    table.add(Theme::Structured, 5, &[Scf::While], conditional);
}

pub(super) struct Bounds {
    pub lower: Value,
    pub upper: Value,
    pub step: Value,
}

impl Builder<'_, '_> {
    pub fn counter_type(&mut self) -> Type {
        let ty = self.integer_type();
        let wide_enough = self.ir.bit_width(ty).is_some_and(|width| width >= 8);
        if ty != Type::INDEX && wide_enough && self.quirk(Quirk::IntegerLoops) {
            ty
        } else {
            Type::INDEX
        }
    }

    /// Bounds for a loop of at most about `trips` trips.
    pub fn bounds(&mut self, ty: Type, trips: i64) -> Bounds {
        let role = AffineRole::None;
        let step = match self.u.below(8) {
            0..=3 => self.integer(ty, 1),
            4..=6 => {
                let step = self.u.one_of(&[2, 3, 4, 5, 8]);
                self.integer(ty, step)
            }
            _ => self.between(ty, 1, 4, role),
        };
        let (lower, upper) = match self.u.below(10) {
            0..=2 => {
                let sizes = self.shape();
                let size = self.u.any_of(&sizes).unwrap_or(trips);
                (self.integer(ty, 0), self.integer(ty, size.min(trips)))
            }
            3 | 4 => (self.integer(ty, 0), self.between(ty, -1, trips, role)),
            5 => {
                // A short range anywhere, the ends of the type included.
                let lower = self.number(ty);
                let upper = lower.wrapping_add_signed(self.u.between(-1, trips).into());
                let [lower, upper] = [lower, upper].map(|bits| self.ir.number_attr(ty, bits));
                (self.constant_of(lower, ty), self.constant_of(upper, ty))
            }
            6 => {
                let (computed, limit) = (self.scalar(ty), self.integer(ty, trips));
                let upper = self.compute(NewOp::new(Arith::RemSI).operands([computed, limit]), ty);
                self.learn(upper, Facts { range: Some((-trips, trips)), ..Facts::default() });
                (self.between(ty, -2, 2, role), upper)
            }
            _ => (self.between(ty, -3, trips / 2, role), self.between(ty, -3, trips, role)),
        };
        Bounds { lower, upper, step }
    }

    /// Puts the induction variable of a loop in scope, and accounts for the loop's trips.
    pub fn enter_loop(&mut self, counter: Value, range: Option<(i64, i64)>, role: AffineRole) {
        self.frame.at.trips *= range.map_or(6, |(low, high)| (high - low + 1).max(2));
        let range = range.map(|(low, high)| (low, high.max(low)));
        self.define_with(counter, Facts { range, role, ..Facts::default() });
    }

    pub fn counter_range(&self, bounds: &Bounds) -> Option<(i64, i64)> {
        Some((self.facts(bounds.lower).range?.0, self.facts(bounds.upper).range?.1 - 1))
    }

    /// The initial values of what a loop carries; now and then the same one twice.
    pub fn initial_values(&mut self) -> Vec<Value> {
        let writes = self.candidates(|value| self.is_writable(value)).into_iter().next().is_some();
        let count = self.u.one_of(if writes { &[0, 1, 0, 0, 2, 0] } else { &[1, 1, 2, 1, 3, 2] });
        let mut values: Vec<Value> = Vec::new();
        for _ in 0..count {
            let repeated = self.u.any_of(&values).filter(|_| self.u.chance(25));
            values.push(repeated.unwrap_or_else(|| self.carried()));
        }
        values
    }

    /// Fills the body of a loop whose counter is in scope, and returns the next carried values.
    /// Some bodies hold only another loop, made by `nested`.
    pub fn loop_body(
        &mut self,
        carried: &[Value],
        forms: &[Form],
        nested: Option<(Emit, Kind)>,
    ) -> Vec<Value> {
        self.define_all(carried, forms);
        let mark = self.frame.visible.len();
        let perfect_nest =
            nested.filter(|_| self.u.chance(30)).and_then(|(emit, kind)| emit(self, kind));
        if perfect_nest.is_none() {
            self.some_statements();
        }
        // Accumulating makes every trip count.
        for &previous in carried {
            let is_scalar = self.ir.type_of(previous).scalar().is_some();
            if is_scalar && self.ir.uses(previous).is_empty() && !self.u.chance(25) {
                let leftover = self.leftovers(mark).pop().and_then(|value| self.digest(value));
                let item = leftover.unwrap_or_else(|| self.scalar(self.ir.type_of(previous)));
                let sum = self.mix(previous, item);
                self.define(sum, Vec::new());
            }
        }
        let mut next = self.outgoing(mark, forms);
        // Handing on another trip's value unchanged, which is easily taken for an invariant.
        for (value, form) in next.iter_mut().zip(forms) {
            let other = self.u.any_of(carried).filter(|&other| self.form(other) == *form);
            *value = other.filter(|&it| self.can_carry(it) && self.u.chance(8)).unwrap_or(*value);
        }
        next
    }

    /// Fills a loop whose block takes a counter and the carried values.
    pub fn finish_loop(
        &mut self,
        op: Op,
        counter: (Type, Option<(i64, i64)>, AffineRole),
        forms: &[Form],
        terminator: Kind,
        nested: Emit,
    ) {
        let (ty, range, role) = counter;
        let arguments = [vec![ty], types(forms)].concat();
        self.region(op, 0, &arguments, |this, arguments, _| {
            this.enter_loop(arguments[0], range, role);
            let next = this.loop_body(&arguments[1..], forms, Some((nested, this.ir.kind(op))));
            this.emit(NewOp::new(terminator).operands(next));
        });
        self.define_results(op, forms);
    }

    /// Whether a loop that counts up should go on.
    pub fn is_below(&mut self, counter: Value, upper: Value) -> Value {
        let test = match self.u.below(4) {
            0 | 1 => self.compare_by(SIGNED_LESS, counter, upper),
            2 => self.compare_by(SIGNED_GREATER, upper, counter),
            _ => self.compare_by(SIGNED_LESS_OR_EQUAL, counter, upper),
        };
        self.frame.visible.pop();
        test
    }
}

fn counted(b: &mut Builder, kind: Kind) -> Option<()> {
    let trips = b.room_to_loop()?;
    let ty = b.counter_type();
    let bounds = b.bounds(ty, trips);
    let range = b.counter_range(&bounds);
    let stays_short = b.facts(bounds.upper).range.is_none_or(|(least, _)| least >= 0);
    b.share_a_buffer();
    b.perhaps_twice(|b| {
        let initial = b.initial_values();
        let forms = b.forms(&initial);
        let mut new =
            NewOp::new(kind).operands([bounds.lower, bounds.upper, bounds.step]).operands(initial);
        if stays_short && b.u.chance(40) && b.quirk(Quirk::UnsignedLoops) {
            new = new.attribute("unsignedCmp", b.ir.attr(AttrKind::Unit));
        }
        let op = b.emit(new.results(types(&forms)).regions(1));
        b.finish_loop(op, (ty, range, AffineRole::None), &forms, Scf::Yield.into(), counted);
    })
}

/// An `scf.while` that counts, with work before the test, after it, or both.
fn conditional(b: &mut Builder, kind: Kind) -> Option<()> {
    let trips = b.room_to_loop()?;
    let ty = if b.u.chance(50) { b.counter_type() } else { Type::I32 };
    let bounds = b.bounds(ty, trips);
    let range = b.counter_range(&bounds);
    let initial = b.initial_values();
    let forms = b.forms(&initial);
    let op = b.emit(NewOp::new(kind).operands([bounds.lower]).operands(initial).regions(2));
    let advances_early = b.u.chance(25);

    // The second region may get the values in another order.
    let counter_place = if b.u.chance(25) { b.u.below(forms.len() + 1) } else { 0 };
    let mut passed = forms.clone();
    b.region(op, 0, &[vec![ty], types(&forms)].concat(), |b, arguments, mark| {
        let mut counter = arguments[0];
        let mut values = arguments[1..].to_vec();
        b.enter_loop(counter, range.map(|(low, high)| (low, high + 8)), AffineRole::None);
        if b.u.chance(40) {
            values = b.loop_body(&values, &forms, None);
        }
        if b.u.chance(30) {
            let extra = b.carried();
            passed.push(b.form(extra));
            values.push(extra);
        }
        if advances_early {
            counter = b.compute(NewOp::new(Arith::AddI).operands([counter, bounds.step]), ty);
        }
        let mut go_on = b.is_below(counter, bounds.upper);
        if b.u.chance(15) {
            let also = b.condition();
            go_on = b.compute(NewOp::new(Arith::AndI).operands([go_on, also]), Type::I1);
        }
        b.frame.visible.truncate(mark);
        values.insert(counter_place, counter);
        b.emit(NewOp::new(Scf::Condition).operands([go_on]).operands(values));
    });

    let mut results = passed.clone();
    results.insert(counter_place, ty.into());
    b.region(op, 1, &types(&results), |b, arguments, _| {
        let mut arguments = arguments.to_vec();
        let mut counter = arguments.remove(counter_place);
        b.enter_loop(counter, range, AffineRole::None);
        if b.u.chance(15) {
            let again = b.is_below(counter, bounds.upper);
            b.define(again, Vec::new());
        }
        let (carried, extra) = arguments.split_at(forms.len());
        b.define_all(extra, &passed[forms.len()..]);
        let next = b.loop_body(carried, &forms, None);
        if !advances_early {
            counter = b.compute(NewOp::new(Arith::AddI).operands([counter, bounds.step]), ty);
        }
        b.emit(NewOp::new(Scf::Yield).operands([counter]).operands(next));
    });
    for form in results {
        let result = b.ir.add_result(op, form.ty);
        b.define(result, form.sizes);
    }
    Some(())
}
