//! Fixed-size vectors: building and rearranging them.

use irsmith_ir::{Attr, DYNAMIC, Kind, NewOp, Op, Type, Value, Vector};

use super::builder::{Builder, Form, static_shape, types};
use super::features::{Table, Theme};
use super::observe::positions;
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    let mut add = |weight, kinds: &[Vector], emit| table.add(Theme::Vectors, weight, kinds, emit);
    add(8, &[Vector::Broadcast], broadcast);
    add(7, &[Vector::Extract, Vector::Insert], element_access);
    add(3, &[Vector::FromElements], from_elements);
    add(2, &[Vector::ToElements], to_elements);
    add(5, &[Vector::Transpose], transpose);
    add(7, &[Vector::ShapeCast], shape_cast);
    add(3, &[Vector::Shuffle], shuffle);
    add(2, &[Vector::BitCast], bitcast);
    add(4, &[Vector::ExtractStridedSlice, Vector::InsertStridedSlice], strided_slice);
    add(1, &[Vector::Interleave, Vector::Deinterleave], interleave);
    add(1, &[Vector::Step], step);
}

const MAX_ELEMENTS: i64 = 36;
const MAX_RANK: usize = 4;

impl Builder<'_, '_> {
    pub fn vector_shape(&mut self) -> Vec<i64> {
        let sizes = self.shape();
        if sizes.is_empty() || sizes.iter().product::<i64>() > MAX_ELEMENTS {
            vec![4]
        } else {
            sizes
        }
    }

    /// The vector of these sizes; with none, the element itself.
    pub fn vector_form(&self, sizes: &[i64], element: Type) -> Form {
        let ty = if sizes.is_empty() {
            element
        } else {
            self.ir.vector_type(&static_shape(sizes), element)
        };
        Form { ty, sizes: sizes.to_vec() }
    }

    /// A vector that has dimensions, and as many as `rank` takes.
    pub fn some_vector(&mut self, rank: impl Fn(usize) -> bool) -> Value {
        let fits = |this: &Self, value| {
            let dims = this.sizes(value).len();
            this.ir.is_vector(this.ir.type_of(value)) && dims > 0 && rank(dims)
        };
        let subject = self.take_subject(fits);
        subject.or_else(|| self.existing(fits).filter(|_| !self.u.chance(15))).unwrap_or_else(
            || {
                let sizes = [self.vector_shape(), vec![self.u.one_of(&[4, 1, 2, 3])], vec![2, 3]]
                    .into_iter()
                    .find(|sizes| rank(sizes.len()));
                let element = self.element_type();
                self.value(&self.vector_form(&sizes.unwrap_or_default(), element))
            },
        )
    }

    fn produce_vector(&mut self, new: NewOp, sizes: &[i64], element: Type) -> Option<()> {
        let is_modest = sizes.len() <= MAX_RANK && sizes.iter().product::<i64>() <= MAX_ELEMENTS;
        is_modest.then_some(())?;
        self.produce(new, self.vector_form(sizes, element));
        Some(())
    }

    pub fn integers_attr(&self, values: &[i64]) -> Attr {
        self.ir.array_attr(values.iter().map(|&value| self.ir.int_attr(Type::I64, value.into())))
    }

    /// The sizes of what `value` was made from. If it has some times as many elements now, that
    /// factor is one more size, at either end.
    pub fn earlier_sizes(&mut self, value: Value) -> Option<Vec<i64>> {
        let source = *self.ir.operands(self.ir.defining_op(value)?).first()?;
        let [now, mut sizes] = [value, source].map(|it| self.sizes(it));
        let [count, before] = [&now, &sizes].map(|it| it.iter().product::<i64>());
        if count != before {
            (count % before == 0).then_some(())?;
            sizes.insert(self.u.one_of(&[0, sizes.len()]), count / before);
        }
        (sizes != now).then_some(sizes)
    }

    /// Other sizes with the same product: split, joined, shuffled, or with other unit dimensions.
    pub fn refactored(&mut self, sizes: &[i64]) -> Vec<i64> {
        let mut sizes = if sizes.is_empty() { vec![1] } else { sizes.to_vec() };
        let dim = self.u.below(sizes.len());
        match self.u.below(8) {
            0 | 1 if dim > 0 => sizes[dim - 1] *= sizes.remove(dim),
            2 => sizes = vec![sizes.iter().product()],
            3 if sizes.len() > 1 => self.u.shuffle(&mut sizes),
            4 | 5 if sizes.contains(&1) && sizes.iter().any(|&size| size > 1) => {
                sizes.retain(|&size| size > 1 || self.u.chance(25));
            }
            4..=6 => sizes.insert(self.u.below(sizes.len() + 1), 1),
            _ => {
                let divisors: Vec<_> = (1..=sizes[dim]).filter(|it| sizes[dim] % it == 0).collect();
                let divisor = self.u.one_of(&divisors);
                sizes[dim] /= divisor;
                sizes.insert(dim, divisor);
            }
        }
        sizes
    }
}

fn broadcast(b: &mut Builder, kind: Kind) -> Option<()> {
    let subject = b.take_subject(|b, value| b.ir.is_vector(b.ir.type_of(value)));
    let source = subject.unwrap_or_else(|| match b.u.chance(55) {
        true if b.u.chance(50) => b.some_vector(|rank| rank < MAX_RANK),
        // One that can be stretched.
        true => {
            let (mut sizes, element) = (b.vector_shape(), b.element_type());
            let dim = b.u.below(sizes.len());
            sizes[dim] = 1;
            b.variable(&b.vector_form(&sizes, element))
        }
        false => {
            let element = b.element_type();
            b.scalar(element)
        }
    });
    let (mut sizes, element) = (b.sizes(source), b.element(source));
    sizes.iter_mut().filter(|it| **it == 1).for_each(|it| *it = b.small_size());
    let new = NewOp::new(kind).operands([source]);
    if sizes.is_empty() && b.u.chance(8) {
        b.produce(new, b.ir.vector_type(&[], element));
        return Some(());
    } else if sizes.is_empty() {
        sizes = b.vector_shape();
    } else if sizes == b.sizes(source) || b.u.chance(35) {
        (0..b.u.one_of(&[1, 1, 1, 2, 0])).for_each(|_| sizes.insert(0, b.small_size()));
    }
    b.produce_vector(new, &sizes, element)
}

fn element_access(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let (sizes, element) = (b.sizes(vector), b.element(vector));
    let inserts = kind == Vector::Insert;
    // The vector may be the part that goes into a larger one.
    if inserts && sizes.len() < MAX_RANK && b.u.chance(25) {
        let whole = [vec![b.u.between(1, 3)], sizes].concat();
        let position = b.ir.dense_array_attr(Type::I64, [b.u.between(0, whole[0] - 1)]);
        let operands = [vector, b.value(&b.vector_form(&whole, element))];
        let new = NewOp::new(kind).operands(operands).attribute("static_position", position);
        return b.produce_vector(new, &whole, element);
    }
    let depth = if b.u.chance(50) { 1 + b.u.below(sizes.len()) } else { sizes.len() };
    let depth = if b.u.chance(3) { 0 } else { depth };
    let earlier =
        b.ir.defining_op(vector).map(|op| b.ir.dense_array(op, "static_position").to_vec());
    let earlier = earlier.filter(|_| b.u.chance(50)).unwrap_or_default();
    // Filling every position in turn leaves nothing of the first vector.
    let all = positions(&sizes[..depth]);
    let places = match inserts && all.len() <= 4 && b.u.chance(25) {
        true => all,
        false => {
            let draw = |(dim, &size): (usize, &i64)| match earlier.get(dim) {
                Some(&at) if (0..size).contains(&at) => at,
                _ => b.u.between(0, size - 1),
            };
            vec![sizes[..depth].iter().enumerate().map(draw).collect()]
        }
    };
    let (part, mut whole) = (b.vector_form(&sizes[depth..], element), vector);
    for mut position in places {
        let mut dynamic = Vec::new();
        for (dim, at) in position.iter_mut().enumerate() {
            if b.u.chance(if dim + 1 == sizes.len() { 15 } else { 4 }) {
                dynamic.push(if b.u.chance(40) { b.index(*at) } else { b.index_below(sizes[dim]) });
                *at = DYNAMIC;
            }
        }
        let item = inserts.then(|| b.value(&part));
        let new = NewOp::new(kind).operands(item).operands([whole]).operands(dynamic);
        let new = new.attribute("static_position", b.ir.dense_array_attr(Type::I64, position));
        whole = b.produce(new, if inserts { b.form(vector) } else { part.clone() });
    }
    Some(())
}

/// The elements of `vector`, taken out all at once or one by one.
fn elements_of(b: &mut Builder, vector: Value) -> Option<Vec<Value>> {
    let (all, element) = (positions(&b.sizes(vector)), b.element(vector));
    (all.len() <= 8).then_some(())?;
    if b.allows(Vector::ToElements) && b.u.chance(50) {
        let op = b.emit(
            NewOp::new(Vector::ToElements).operands([vector]).results(vec![element; all.len()]),
        );
        return Some(b.ir.results(op).to_vec());
    }
    b.allows(Vector::Extract).then_some(())?;
    let extract = |position| {
        let position = b.ir.dense_array_attr(Type::I64, position);
        let new =
            NewOp::new(Vector::Extract).operands([vector]).attribute("static_position", position);
        b.compute(new, element)
    };
    Some(all.into_iter().map(extract).collect())
}

fn from_elements(b: &mut Builder, kind: Kind) -> Option<()> {
    if b.subject.is_some() || b.u.chance(30) {
        let source = b.some_vector(|_| true);
        let (mut items, mut sizes) = (elements_of(b, source)?, b.sizes(source));
        match b.u.below(5) {
            0 => b.u.shuffle(&mut items),
            1 if sizes[0] > 1 => {
                let (length, row) = (items.len() / sizes[0] as usize, b.u.below(sizes[0] as usize));
                (items, sizes[0]) = (items[row * length..][..length].to_vec(), 1);
            }
            2 | 3 => sizes = b.refactored(&sizes),
            _ => {}
        }
        return b.produce_vector(NewOp::new(kind).operands(items), &sizes, b.element(source));
    }
    let sizes = Some(b.vector_shape()).filter(|sizes| sizes.iter().product::<i64>() <= 6);
    let (sizes, element) = (sizes.unwrap_or(vec![2]), b.element_type());
    let same = b.u.chance(20).then(|| b.scalar(element));
    let items = (0..sizes.iter().product()).map(|_: i64| same.unwrap_or_else(|| b.scalar(element)));
    let new = NewOp::new(kind).operands(items.collect::<Vec<_>>());
    b.produce_vector(new, &sizes, element)
}

fn to_elements(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let count = Some(b.sizes(vector).iter().product::<i64>()).filter(|&count| count <= 8)?;
    let forms = vec![Form::from(b.element(vector)); count as usize];
    let op = b.emit(NewOp::new(kind).operands([vector]).results(types(&forms)));
    b.define_results(op, &forms);
    Some(())
}

fn transpose(b: &mut Builder, kind: Kind) -> Option<()> {
    let least = if b.u.chance(5) { 1 } else { 2 };
    let vector = b.some_vector(|rank| rank >= least);
    let sizes = b.sizes(vector);
    let mut order = b.u.permutation(sizes.len());
    if order.is_sorted() && b.u.chance(75) {
        order.reverse();
    }
    let permutation = b.ir.dense_array_attr(Type::I64, order.iter().map(|&dim| dim as i64));
    b.produce_vector(
        NewOp::new(kind).operands([vector]).attribute("permutation", permutation),
        &order.iter().map(|&dim| sizes[dim]).collect::<Vec<_>>(),
        b.element(vector),
    )
}

fn shape_cast(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let back = b.earlier_sizes(vector).filter(|sizes| !sizes.is_empty() && b.u.chance(30));
    let sizes = back.unwrap_or_else(|| b.refactored(&b.sizes(vector)));
    b.produce_vector(NewOp::new(kind).operands([vector]), &sizes, b.element(vector))
}

fn shuffle(b: &mut Builder, kind: Kind) -> Option<()> {
    let first = b.some_vector(|_| true);
    let (mut sizes, element) = (b.sizes(first), b.element(first));
    let (own, other) = (sizes[0], if b.u.chance(25) { b.u.between(1, 4) } else { sizes[0] });
    sizes[0] = other;
    let second =
        if other == own { b.partner(first) } else { b.value(&b.vector_form(&sizes, element)) };
    let mut mask: Vec<_> = match b.u.below(8) {
        0 => (0..own).collect(),
        1 => (own..own + other).collect(),
        2 => (0..own + other).collect(),
        3 => (0..own.min(other)).flat_map(|at| [at, own + at]).collect(),
        _ => (0..b.u.between(1, own + 1)).map(|_| b.u.between(0, own + other - 1)).collect(),
    };
    if b.u.chance(20) {
        let at = b.u.below(mask.len());
        // A lane of -1 is poison.
        mask[at] = b.u.between(-1, own + other - 1);
    }
    sizes[0] = mask.len() as i64;
    let mask = b.ir.dense_array_attr(Type::I64, mask);
    b.produce_vector(
        NewOp::new(kind).operands([first, second]).attribute("mask", mask),
        &sizes,
        element,
    )
}

fn bitcast(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let bytes = [Type::I8, Type::I16, Type::I32, Type::I64, Type::F32];
    let (mut sizes, from, to) = (
        b.sizes(vector),
        // The bits of a float that was computed may be those of any NaN.
        Some(b.element(vector))
            .filter(|ty| bytes[..4].contains(ty) || b.comes_from(vector, kind))?,
        b.u.one_of(&bytes),
    );
    let (bits, width) =
        (sizes.pop()? * i64::from(b.ir.bit_width(from)?), i64::from(b.ir.bit_width(to)?));
    sizes.push(bits / width);
    (bits % width == 0).then_some(())?;
    b.produce_vector(NewOp::new(kind).operands([vector]), &sizes, to)
}

fn strided_slice(b: &mut Builder, kind: Kind) -> Option<()> {
    let given = b.some_vector(|_| true);
    let (mut sizes, element) = (b.sizes(given), b.element(given));
    if let Some(op) = b.ir.defining_op(given).filter(|_| b.u.chance(50))
        && at_the_same_place(b, kind, op).is_some()
    {
        return Some(());
    }
    let mut part: Vec<_> = sizes
        .iter()
        .map(|&size| if b.u.chance(55) { b.u.between(1, size) } else { size })
        .collect();
    let is_given_part = kind == Vector::InsertStridedSlice && b.u.chance(45);
    if is_given_part {
        part.clone_from(&sizes);
        sizes.iter_mut().for_each(|size| *size += b.u.one_of(&[0, 1, 0, 2]));
        if b.u.chance(30) {
            (part, sizes) = ([vec![1], part].concat(), [vec![b.u.between(1, 2)], sizes].concat());
        }
    }
    let mut offsets: Vec<_> =
        sizes.iter().zip(&part).map(|(size, taken)| b.u.between(0, size - taken)).collect();
    if kind == Vector::ExtractStridedSlice {
        // Dimensions that are not listed are taken whole.
        let listed = if b.u.chance(30) { 1 + b.u.below(sizes.len()) } else { sizes.len() };
        offsets.truncate(listed);
        part[listed..].copy_from_slice(&sizes[listed..]);
        let new = NewOp::new(kind)
            .operands([given])
            .attribute("offsets", b.integers_attr(&offsets))
            .attribute("sizes", b.integers_attr(&part[..listed]))
            .attribute("strides", b.integers_attr(&vec![1; listed]));
        return b.produce_vector(new, &part, element);
    }
    let operands = if is_given_part {
        [given, b.value(&b.vector_form(&sizes, element))]
    } else {
        let dropped = usize::from(part.len() > 1 && part[0] == 1 && b.u.chance(50));
        [b.value(&b.vector_form(&part[dropped..], element)), given]
    };
    let rank = b.ir.rank(b.ir.type_of(operands[0]))?;
    let new = NewOp::new(kind)
        .operands(operands)
        .attribute("offsets", b.integers_attr(&offsets))
        .attribute("strides", b.integers_attr(&vec![1; rank]));
    b.produce_vector(new, &sizes, element)
}

/// Puts a slice back where `earlier` took it from, or takes out again what it put in.
fn at_the_same_place(b: &mut Builder, kind: Kind, earlier: Op) -> Option<()> {
    let (operand, result) = (*b.ir.operands(earlier).first()?, *b.ir.results(earlier).first()?);
    let (offsets, rank) = (b.ir.attribute(earlier, "offsets")?, b.sizes(result).len());
    let is_whole = b.ir.as_array(offsets)?.len() == rank && b.sizes(operand).len() == rank;
    (is_whole && b.ir.kind(earlier) != kind).then_some(())?;
    let new = NewOp::new(kind)
        .attribute("offsets", offsets)
        .attribute("strides", b.integers_attr(&vec![1; rank]));
    let new = match kind == Vector::InsertStridedSlice {
        true => new.operands([result, operand]),
        false => new.operands([result]).attribute("sizes", b.integers_attr(&b.sizes(operand))),
    };
    b.produce(new, b.form(operand));
    Some(())
}

fn interleave(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let (mut sizes, element) = (b.sizes(vector), b.element(vector));
    let last = sizes.pop()?;
    if kind == Vector::Interleave {
        sizes.push(last * 2);
        let twins = b.ir.defining_op(vector).map(|op| b.ir.results(op).to_vec());
        let twins = twins.filter(|it| it.len() == 2 && b.form(it[0]) == b.form(it[1]));
        let operands = twins.unwrap_or_else(|| vec![vector, b.partner(vector)]);
        return b.produce_vector(NewOp::new(kind).operands(operands), &sizes, element);
    }
    sizes.push((last % 2 == 0).then_some(last / 2)?);
    let half = b.vector_form(&sizes, element);
    let op = b.emit(NewOp::new(kind).operands([vector]).results([half.ty; 2]));
    b.define_results(op, &[half.clone(), half]);
    Some(())
}

/// The lanes' numbers, which are as a rule compared with a bound.
fn step(b: &mut Builder, kind: Kind) -> Option<()> {
    let size = b.vector_shape()[0];
    let lanes = b.produce(NewOp::new(kind), b.vector_form(&[size], Type::INDEX));
    if b.u.chance(50) {
        b.compare(lanes);
    }
    Some(())
}
