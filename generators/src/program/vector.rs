//! Fixed-size vectors: building, rearranging and reducing them.

use irsmith_ir::{Attr, DYNAMIC, Kind, NewOp, Type, Value, Vector};

use super::builder::{AffineRole, Builder, Form, static_shape};
use super::features::{Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    let mut add = |weight, kinds: &[Vector], emit| table.add(Theme::Vectors, weight, kinds, emit);
    add(8, &[Vector::Broadcast], broadcast);
    add(8, &[Vector::Extract, Vector::Insert], element_access);
    add(3, &[Vector::FromElements], from_elements);
    add(1, &[Vector::ToElements], to_elements);
    add(3, &[Vector::Reduction], reduction);
    add(2, &[Vector::MultiDimReduction], multi_reduction);
    add(4, &[Vector::Transpose], transpose);
    add(4, &[Vector::ShapeCast], shape_cast);
    add(3, &[Vector::Shuffle], shuffle);
    add(1, &[Vector::BitCast], bitcast);
    add(3, &[Vector::ExtractStridedSlice, Vector::InsertStridedSlice], strided_slice);
    add(1, &[Vector::Interleave, Vector::Deinterleave], interleave);
    add(1, &[Vector::Step], step);
    add(1, &[Vector::FMA], fused_multiply_add);
    add(1, &[Vector::OuterProduct], outer_product);
    add(2, &[Vector::CreateMask, Vector::ConstantMask], masked_select);
    add(1, &[Vector::Scan], scan);
    add(2, &[Vector::Contraction], contraction);
}

const MAX_ELEMENTS: i64 = 32;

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

    fn some_vector(&mut self, rank: impl Fn(usize) -> bool) -> Value {
        let fits = |this: &Self, value| {
            this.ir.is_vector(this.ir.type_of(value)) && rank(this.sizes(value).len())
        };
        self.existing(fits).filter(|_| !self.u.chance(15)).unwrap_or_else(|| {
            let sizes = [self.vector_shape(), vec![4], vec![2, 3]]
                .into_iter()
                .find(|sizes| rank(sizes.len()));
            let element = self.element_type();
            self.value(&self.vector_form(&sizes.unwrap_or_default(), element))
        })
    }

    fn produce_vector(&mut self, new: NewOp, sizes: &[i64], element: Type) -> Option<()> {
        self.produce(new, self.vector_form(sizes, element));
        Some(())
    }

    fn integers_attr(&self, values: &[i64]) -> Attr {
        self.ir.array_attr(values.iter().map(|&value| self.ir.int_attr(Type::I64, value.into())))
    }

    fn combining_kind(&mut self, element: Type) -> Attr {
        let kinds: &[&str] = if element.is_float() {
            &["add", "mul", "minimumf", "maximumf"]
        } else {
            &["add", "mul", "minsi", "maxsi", "minui", "maxui", "and", "or", "xor"]
        };
        self.ir.enum_attr("vector.kind", self.u.one_of(kinds))
    }

    pub fn mask(&mut self, kind: Kind, sizes: &[i64]) -> Value {
        let new = if kind == Vector::CreateMask {
            NewOp::new(kind).operands(
                sizes
                    .iter()
                    .map(|&size| self.between(Type::INDEX, -1, size + 1, AffineRole::None))
                    .collect::<Vec<_>>(),
            )
        } else {
            let set: Vec<_> = sizes.iter().map(|&size| self.u.between(1, size)).collect();
            NewOp::new(kind).attribute("mask_dim_sizes", self.ir.dense_array_attr(Type::I64, set))
        };
        self.compute(new, self.vector_form(sizes, Type::I1).ty)
    }
}

fn broadcast(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = if b.u.chance(50) {
        b.some_vector(|rank| rank < 3)
    } else {
        let element = b.element_type();
        b.scalar(element)
    };
    let mut sizes: Vec<_> = b
        .sizes(source)
        .into_iter()
        .map(|size| if size == 1 { b.u.between(1, 3) } else { size })
        .collect();
    if sizes.is_empty() {
        sizes = b.vector_shape();
    } else if !b.u.chance(25) {
        sizes.insert(0, b.u.between(1, 3));
    }
    (sizes.iter().product::<i64>() <= MAX_ELEMENTS).then_some(())?;
    b.produce_vector(NewOp::new(kind).operands([source]), &sizes, b.element(source))
}

fn element_access(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let sizes = b.sizes(vector);
    let depth = if b.u.chance(35) { 1 + b.u.below(sizes.len()) } else { sizes.len() };
    let (mut position, mut dynamic) = (Vec::new(), Vec::new());
    for (dim, &size) in sizes.iter().enumerate().take(depth) {
        let is_dynamic = dim + 1 == sizes.len() && b.u.chance(15);
        dynamic.extend(is_dynamic.then(|| b.index_below(size)));
        position.push(if is_dynamic { DYNAMIC } else { b.u.between(0, size - 1) });
    }
    let part = b.vector_form(&sizes[depth..], b.element(vector));
    let item = (kind == Vector::Insert).then(|| b.value(&part));
    let new = NewOp::new(kind).operands(item).operands([vector]).operands(dynamic);
    let form = if item.is_some() { b.form(vector) } else { part };
    b.produce(new.attribute("static_position", b.ir.dense_array_attr(Type::I64, position)), form);
    Some(())
}

fn from_elements(b: &mut Builder, kind: Kind) -> Option<()> {
    let (sizes, element) = (
        Some(b.vector_shape())
            .filter(|sizes| sizes.iter().product::<i64>() <= 6)
            .unwrap_or(vec![2]),
        b.element_type(),
    );
    let items: Vec<_> = (0..sizes.iter().product()).map(|_: i64| b.scalar(element)).collect();
    b.produce_vector(NewOp::new(kind).operands(items), &sizes, element)
}

fn to_elements(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let count = Some(b.sizes(vector).iter().product::<i64>()).filter(|&count| count <= 6)?;
    let forms = vec![Form::from(b.element(vector)); count as usize];
    let op = b.emit(NewOp::new(kind).operands([vector]).results(super::builder::types(&forms)));
    b.define_results(op, &forms);
    Some(())
}

fn reduction(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|rank| rank == 1);
    let element = b.element(vector);
    let initial = b.u.chance(40).then(|| b.scalar(element));
    let new = NewOp::new(kind)
        .operands([vector])
        .operands(initial)
        .attribute("kind", b.combining_kind(element));
    b.produce_vector(new, &[], element)
}

fn multi_reduction(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let (sizes, element) = (b.sizes(vector), b.element(vector));
    let (reduced, kept): (Vec<_>, Vec<_>) = (0..sizes.len()).partition(|_| !b.u.chance(45));
    let kept: Vec<_> = kept.into_iter().map(|dim| sizes[dim]).collect();
    let initial = b.value(&b.vector_form(&kept, element));
    let dims = b.ir.dense_array_attr(Type::I64, reduced.into_iter().map(|dim| dim as i64));
    let new = NewOp::new(kind)
        .operands([vector, initial])
        .attribute("kind", b.combining_kind(element))
        .attribute("reduction_dims", dims);
    b.produce_vector(new, &kept, element)
}

fn transpose(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|rank| rank > 1);
    let sizes = b.sizes(vector);
    let order = b.u.permutation(sizes.len());
    let new = NewOp::new(kind).operands([vector]).attribute(
        "permutation",
        b.ir.dense_array_attr(Type::I64, order.iter().map(|&dim| dim as i64)),
    );
    b.produce_vector(
        new,
        &order.iter().map(|&dim| sizes[dim]).collect::<Vec<_>>(),
        b.element(vector),
    )
}

/// Joins two neighbouring dimensions, or splits one.
fn shape_cast(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let mut sizes = b.sizes(vector);
    let dim = b.u.below(sizes.len());
    if dim > 0 && (sizes.len() > 2 || b.u.chance(60)) {
        sizes[dim - 1] *= sizes.remove(dim);
    } else {
        let divisor = b.u.one_of(
            &(1..=sizes[dim]).filter(|divisor| sizes[dim] % divisor == 0).collect::<Vec<_>>(),
        );
        sizes[dim] /= divisor;
        sizes.insert(dim, divisor);
    }
    b.produce_vector(NewOp::new(kind).operands([vector]), &sizes, b.element(vector))
}

fn shuffle(b: &mut Builder, kind: Kind) -> Option<()> {
    let first = b.some_vector(|_| true);
    let (second, mut sizes) = (b.partner(first), b.sizes(first));
    let count = if b.u.chance(40) { b.u.between(1, sizes[0]) } else { sizes[0] };
    let mask: Vec<_> = (0..count)
        .map(|at| if b.u.chance(75) { b.u.between(0, 2 * sizes[0] - 1) } else { at })
        .collect();
    sizes[0] = count;
    b.produce_vector(
        NewOp::new(kind)
            .operands([first, second])
            .attribute("mask", b.ir.dense_array_attr(Type::I64, mask)),
        &sizes,
        b.element(first),
    )
}

fn bitcast(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let bytes = [Type::I8, Type::I16, Type::I32, Type::I64];
    let (mut sizes, from, to) = (
        b.sizes(vector),
        Some(b.element(vector)).filter(|ty| bytes.contains(ty))?,
        b.u.one_of(&bytes),
    );
    let (bits, width) =
        (sizes.pop()? * i64::from(b.ir.bit_width(from)?), i64::from(b.ir.bit_width(to)?));
    sizes.push(bits / width);
    (bits % width == 0 && sizes.iter().product::<i64>() <= MAX_ELEMENTS).then_some(())?;
    b.produce_vector(NewOp::new(kind).operands([vector]), &sizes, to)
}

fn strided_slice(b: &mut Builder, kind: Kind) -> Option<()> {
    let whole = b.some_vector(|_| true);
    let (sizes, element) = (b.sizes(whole), b.element(whole));
    let part: Vec<_> = sizes
        .iter()
        .map(|&size| if b.u.chance(60) { b.u.between(1, size) } else { size })
        .collect();
    let offsets: Vec<_> =
        sizes.iter().zip(&part).map(|(size, taken)| b.u.between(0, size - taken)).collect();
    let new = NewOp::new(kind)
        .attribute("offsets", b.integers_attr(&offsets))
        .attribute("strides", b.integers_attr(&vec![1; sizes.len()]));
    if kind == Vector::ExtractStridedSlice {
        return b.produce_vector(
            new.operands([whole]).attribute("sizes", b.integers_attr(&part)),
            &part,
            element,
        );
    }
    let inserted = b.value(&b.vector_form(&part, element));
    b.produce_vector(new.operands([inserted, whole]), &sizes, element)
}

fn interleave(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let (mut sizes, element) = (b.sizes(vector), b.element(vector));
    let last = sizes.pop()?;
    if kind == Vector::Interleave {
        sizes.push(last * 2);
        (sizes.iter().product::<i64>() <= MAX_ELEMENTS).then_some(())?;
        let other = b.partner(vector);
        return b.produce_vector(NewOp::new(kind).operands([vector, other]), &sizes, element);
    }
    sizes.push((last % 2 == 0).then_some(last / 2)?);
    let half = b.vector_form(&sizes, element);
    let op = b.emit(NewOp::new(kind).operands([vector]).results([half.ty; 2]));
    b.define_results(op, &[half.clone(), half]);
    Some(())
}

fn step(b: &mut Builder, kind: Kind) -> Option<()> {
    let size = b.vector_shape()[0];
    b.produce_vector(NewOp::new(kind), &[size], Type::INDEX)
}

fn fused_multiply_add(b: &mut Builder, kind: Kind) -> Option<()> {
    let first = Some(b.some_vector(|_| true)).filter(|&vector| b.element(vector).is_float())?;
    let operands = [first, b.partner(first), b.partner(first)];
    b.produce(NewOp::new(kind).operands(operands), b.form(first));
    Some(())
}

fn outer_product(b: &mut Builder, kind: Kind) -> Option<()> {
    let rows = Some(b.some_vector(|rank| rank == 1)).filter(|&vector| b.sizes(vector)[0] <= 5)?;
    let columns = b.partner(rows);
    let form = b.vector_form(&b.sizes(rows).repeat(2), b.element(rows));
    let initial = b.u.chance(50).then(|| b.value(&form));
    b.produce(NewOp::new(kind).operands([rows, columns]).operands(initial), form);
    Some(())
}

fn masked_select(b: &mut Builder, kind: Kind) -> Option<()> {
    let chosen = b.some_vector(|_| true);
    let operands = [b.mask(kind, &b.sizes(chosen)), chosen, b.partner(chosen)];
    b.produce(NewOp::new(irsmith_ir::Arith::Select).operands(operands), b.form(chosen));
    Some(())
}

fn scan(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|rank| rank > 1);
    let (mut sizes, element) = (b.sizes(vector), b.element(vector));
    let dim = b.u.below(sizes.len());
    sizes.remove(dim);
    let forms = [b.form(vector), b.vector_form(&sizes, element)];
    let new = NewOp::new(kind)
        .operands([vector, b.value(&forms[1])])
        .attribute("kind", b.combining_kind(element))
        .attribute("reduction_dim", b.ir.int_attr(Type::I64, dim as i128))
        .attribute("inclusive", b.ir.int_attr(Type::I1, b.u.chance(50).into()));
    let op = b.emit(new.results(super::builder::types(&forms)));
    b.define_results(op, &forms);
    Some(())
}

/// A product that sums over the first dimension of its space. Each other one is in the result, and
/// in one operand or in both.
fn contraction(b: &mut Builder, kind: Kind) -> Option<()> {
    let element = Some(b.element_type()).filter(|&element| element != Type::INDEX)?;
    let space: Vec<_> = (0..b.u.between(1, 3)).map(|_| b.u.between(1, 3)).collect();
    let mut maps = [vec![0], vec![0], (1..space.len()).collect()];
    for dim in 1..space.len() {
        b.u.one_of(&[&[0][..], &[1], &[0, 1]]).iter().for_each(|&side| maps[side].push(dim));
    }
    maps.iter_mut().for_each(|dims| b.u.shuffle(dims));
    let forms = maps.each_ref().map(|dims| {
        b.vector_form(&dims.iter().map(|&dim| space[dim]).collect::<Vec<_>>(), element)
    });
    let operands = forms.each_ref().map(|form| b.value(form));
    let iterator = |dim| {
        b.ir.enum_attr("vector.iterator_type", if dim == 0 { "reduction" } else { "parallel" })
    };
    let new = NewOp::new(kind)
        .operands(operands)
        .attribute("indexing_maps", b.projections_attr(space.len(), &maps))
        .attribute("iterator_types", b.ir.array_attr((0..space.len()).map(iterator)));
    b.produce(new, forms[2].clone());
    Some(())
}
