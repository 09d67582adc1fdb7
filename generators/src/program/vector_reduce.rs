//! Reductions and products of vectors.

use irsmith_ir::{Arith, Attr, Kind, NewOp, Type, Value, Vector};

use super::builder::{Builder, types};
use super::features::{Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    let mut add = |weight, kinds: &[Vector], emit| table.add(Theme::Vectors, weight, kinds, emit);
    add(3, &[Vector::Reduction], reduction);
    add(3, &[Vector::MultiDimReduction], multi_reduction);
    add(1, &[Vector::FMA], fused_multiply_add);
    add(2, &[Vector::OuterProduct], outer_product);
    add(1, &[Vector::Scan], scan);
    add(4, &[Vector::Contraction], contraction);
}

impl Builder<'_, '_> {
    fn combining_kind(&mut self, element: Type) -> Attr {
        let kinds: &[&str] = if element.is_float() {
            &["add", "mul", "minimumf", "maximumf", "add", "minnumf", "maxnumf"]
        } else {
            &["add", "mul", "minsi", "maxsi", "minui", "maxui", "and", "or", "xor", "add"]
        };
        self.ir.enum_attr("vector.kind", self.u.one_of(kinds))
    }

    /// A product as a rule adds.
    fn with_product_kind(&mut self, new: NewOp, element: Type) -> NewOp {
        if self.u.chance(30) { new.attribute("kind", self.combining_kind(element)) } else { new }
    }

    /// A vector of `element`s; now and then one that was widened from narrower ones.
    fn factor(&mut self, sizes: &[i64], element: Type, widening: Option<(Arith, Type)>) -> Value {
        let form = self.vector_form(sizes, element);
        let Some((kind, narrow)) = widening else { return self.value(&form) };
        let source = self.value(&self.vector_form(sizes, narrow));
        self.compute(NewOp::new(kind).operands([source]), form.ty)
    }
}

pub(super) fn reduction(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|rank| rank == 1);
    let element = b.element(vector);
    let initial = (b.is_masking || b.u.chance(40)).then(|| b.scalar(element));
    let new = NewOp::new(kind)
        .operands([vector])
        .operands(initial)
        .attribute("kind", b.combining_kind(element));
    b.emit_maskable(new, Some(element.into()), &b.sizes(vector));
    Some(())
}

pub(super) fn multi_reduction(b: &mut Builder, kind: Kind) -> Option<()> {
    let vector = b.some_vector(|_| true);
    let (sizes, element, only_units) = (b.sizes(vector), b.element(vector), b.u.chance(20));
    let (reduced, kept): (Vec<_>, Vec<_>) = (0..sizes.len())
        .partition(|&dim| if only_units { sizes[dim] == 1 } else { !b.u.chance(45) });
    let form = b.vector_form(&kept.into_iter().map(|dim| sizes[dim]).collect::<Vec<_>>(), element);
    let dims = b.ir.dense_array_attr(Type::I64, reduced.into_iter().map(|dim| dim as i64));
    let new = NewOp::new(kind)
        .operands([vector, b.value(&form)])
        .attribute("kind", b.combining_kind(element))
        .attribute("reduction_dims", dims);
    b.emit_maskable(new, Some(form), &sizes);
    Some(())
}

fn fused_multiply_add(b: &mut Builder, kind: Kind) -> Option<()> {
    let first = Some(b.some_vector(|_| true)).filter(|&vector| b.element(vector).is_float())?;
    let operands = [first, b.partner(first), b.partner(first)];
    b.produce(NewOp::new(kind).operands(operands), b.form(first));
    Some(())
}

/// Of two vectors, or of a vector and a number.
pub(super) fn outer_product(b: &mut Builder, kind: Kind) -> Option<()> {
    let rows = Some(b.some_vector(|rank| rank == 1)).filter(|&vector| b.sizes(vector)[0] <= 8)?;
    let (element, width) = (b.element(rows), b.u.between(0, 4));
    let columns = if width == 0 { Vec::new() } else { vec![width] };
    let other = b.value(&b.vector_form(&columns, element));
    let form = b.vector_form(&[b.sizes(rows), columns].concat(), element);
    let initial = (b.is_masking || b.u.chance(50)).then(|| b.value(&form));
    let new =
        b.with_product_kind(NewOp::new(kind).operands([rows, other]).operands(initial), element);
    b.emit_maskable(new, Some(form.clone()), &form.sizes);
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
    let op = b.emit(new.results(types(&forms)));
    b.define_results(op, &forms);
    Some(())
}

/// A product that sums over one or two dimensions. Each other one is in the result, and in one
/// operand or in both.
pub(super) fn contraction(b: &mut Builder, kind: Kind) -> Option<()> {
    let given = b.some_vector(|rank| rank <= 3);
    let element = Some(b.element(given)).filter(|it| ![Type::INDEX, Type::I1].contains(it))?;
    let mut space = b.sizes(given);
    let (mut reduced, own) = (b.u.permutation(space.len()), space.len());
    reduced.truncate(b.u.one_of(&[1, 1, 1, 2]));
    let shared = (0..own).filter(|dim| reduced.contains(dim) || b.u.chance(30)).collect::<Vec<_>>();
    space.extend((own < 3 && b.u.chance(65)).then(|| b.u.between(1, 3)));
    let kept = (0..space.len()).filter(|dim| !reduced.contains(dim)).collect();
    let mut maps: [Vec<_>; 3] =
        [(0..own).collect(), shared.into_iter().chain(own..space.len()).collect(), kept];
    maps[1..].iter_mut().for_each(|dims| b.u.shuffle(dims));
    let sizes = maps.each_ref().map(|dims| dims.iter().map(|&dim| space[dim]).collect::<Vec<_>>());
    let widening = match element {
        _ if !b.u.chance(20) => None,
        Type::F64 => Some((Arith::ExtF, Type::F32)),
        Type::F32 => Some((Arith::ExtF, Type::F16)),
        Type::I32 | Type::I64 => Some((b.u.one_of(&[Arith::ExtSI, Arith::ExtUI]), Type::I8)),
        _ => None,
    };
    let first = if widening.is_some() { b.factor(&sizes[0], element, widening) } else { given };
    let result = b.vector_form(&sizes[2], element);
    let mut operands = [first, b.factor(&sizes[1], element, widening), b.value(&result)];
    if b.u.chance(30) {
        operands.swap(0, 1);
        maps.swap(0, 1);
    }
    // Lowerings look for the reduced dimension in the last place, and must cope with any other.
    let order = if b.u.chance(60) {
        (0..space.len()).filter(|dim| !reduced.contains(dim)).chain(reduced.clone()).collect()
    } else {
        b.u.permutation(space.len())
    };
    let place = |dim: &usize| order.iter().position(|it| it == dim).unwrap_or(0);
    let maps = maps.map(|dims| dims.iter().map(place).collect());
    let iterator = |dim| {
        let name = if reduced.contains(dim) { "reduction" } else { "parallel" };
        b.ir.enum_attr("vector.iterator_type", name)
    };
    let new = NewOp::new(kind)
        .operands(operands)
        .attribute("indexing_maps", b.projections_attr(space.len(), &maps))
        .attribute("iterator_types", b.ir.array_attr(order.iter().map(iterator)));
    let new = b.with_product_kind(new, element);
    b.emit_maskable(new, Some(result), &order.iter().map(|&dim| space[dim]).collect::<Vec<_>>());
    Some(())
}
