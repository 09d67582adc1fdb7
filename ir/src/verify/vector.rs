//! The ops of `vector` that touch no memory.

use std::iter::repeat_n;

use itertools::{Itertools, izip};

use super::prelude::*;
use crate::analysis::Lanes;
use crate::{AffineMap, DYNAMIC, Vector};

fn source_and_result(op: View) -> Result<(Vec<Lanes>, Vec<Lanes>), String> {
    let (source, result) = (op.operand_type(0), op.result_type());
    op.expect_same_element(source, result).map(|()| (op.lanes(source), op.lanes(result)))
}

/// The one case of an enumeration, or `default`.
fn case<'a>(op: View<'a>, name: &str, default: &'a str) -> &'a str {
    op.attr(name).and_then(|attr| op.ir.enum_cases(attr).next()).unwrap_or(default)
}

fn combines(op: View, ty: Type) -> Check {
    let (kind, element) = (case(op, "kind", "add"), op.element_type(ty));
    let is_integer = TypeRule::IntegerOrIndex.accepts(op.ir, element);
    let fits = match kind {
        "add" | "mul" => is_integer || element.is_float(),
        _ if kind.ends_with('f') => element.is_float(),
        _ => is_integer,
    };
    ensure!(fits, "cannot combine {} with '{kind}'", op.show(element));
    Ok(())
}

pub(crate) fn bitcast(op: View) -> Check {
    let split = |ty| {
        let mut lanes = op.dims(ty).to_vec();
        let last = lanes.pop().flatten().unwrap_or(1);
        (
            op.rank(ty),
            lanes,
            op.bit_width(op.element_type(ty)).map(|width| i128::from(width) * i128::from(last)),
        )
    };
    ensure!(
        split(op.operand_type(0)) == split(op.result_type()),
        "must keep its outer sizes and the bits of its last dimension"
    );
    Ok(())
}

pub(crate) fn broadcast(op: View) -> Check {
    let (source, result) = source_and_result(op)?;
    let stretches = |(from, to): (&Lanes, &Lanes)| from == to || *from == (1, false);
    ensure!(
        (op.is_vector(op.operand_type(0))
            || op.operand_type(0) == op.element_type(op.result_type()))
            && source.len() <= result.len()
            && source.iter().rev().zip(result.iter().rev()).all(stretches),
        "cannot broadcast {} to {}",
        op.show(op.operand_type(0)),
        op.show(op.result_type())
    );
    Ok(())
}

/// A mask of rank zero is given like one of a single element.
fn mask_lanes(op: View) -> Vec<Lanes> {
    Some(op.lanes(op.result_type()))
        .filter(|lanes| !lanes.is_empty())
        .unwrap_or_else(|| vec![(1, false)])
}

pub(crate) fn constant_mask(op: View) -> Check {
    let (sizes, lanes) = (op.array("mask_dim_sizes"), mask_lanes(op));
    op.expect_count("sizes", sizes.len(), lanes.len())?;
    for (&set, (size, scalable)) in sizes.iter().zip(lanes) {
        ensure!((0..=size).contains(&set), "has a size outside its vector");
        ensure!(
            !scalable || set == 0 || set == size,
            "must set all of a scalable dimension, or none"
        );
    }
    ensure!(
        sizes.iter().map(|&set| set == 0).all_equal(),
        "needs all its sizes to be zero if one is"
    );
    Ok(())
}

pub(crate) fn create_mask(op: View) -> Check {
    op.expect_count("operands", op.operands().len(), mask_lanes(op).len())
}

pub(crate) fn contract(op: View) -> Check {
    let iterators = op.items("iterator_types");
    let maps: Vec<&AffineMap> =
        op.items("indexing_maps").iter().filter_map(|&it| op.ir.as_affine_map(it)).collect();
    op.expect_count("indexing maps", maps.len(), 3)?;
    op.expect_same_element(op.operand_type(0), op.operand_type(1))?;
    let is_signed =
        |ty| TypeRule::Integer.accepts(op.ir, ty) && !TypeRule::Signless.accepts(op.ir, ty);
    ensure!(!is_signed(op.element_type(op.operand_type(0))), "needs signless integers");
    // The size of each loop, and which of the operands it indexes.
    let mut loops: Vec<(Option<Lanes>, [bool; 3])> = vec![Default::default(); iterators.len()];
    for (operand, (map, ty)) in maps.into_iter().zip(op.types(op.operands())).enumerate() {
        let dims = map
            .as_projection()
            .filter(|dims| map.dims as usize == loops.len() && dims.len() == op.lanes(ty).len());
        let dims = dims.ok_or_else(|| {
            format!("needs map #{operand} to pick a loop for each dimension of its operand")
        })?;
        for (dim, lanes) in dims.into_iter().zip(op.lanes(ty)) {
            ensure!(
                loops[dim].0.get_or_insert(lanes).0 == lanes.0,
                "has operands that disagree on the size of loop {dim}"
            );
            loops[dim].1[operand] = true;
        }
    }
    ensure!(
        loops.iter().all(|(_, [lhs, rhs, _])| *lhs || *rhs),
        "has a loop that indexes neither factor"
    );
    let is_reduction = |&attr| op.enum_cases(attr).eq(["reduction"]);
    let contracts = |(iterator, (_, indexes)): (_, &(_, [bool; 3]))| {
        is_reduction(iterator) && indexes[0] && indexes[1]
    };
    ensure!(iterators.iter().zip(&loops).any(contracts), "needs a reduction over both factors");
    ensure!(
        op.rank(op.result_type()) != Some(0),
        "needs a scalar in place of a vector of rank zero"
    );
    combines(op, op.result_type())
}

pub(crate) fn interleave(op: View) -> Check {
    let (source, result) = source_and_result(op)?;
    let (mut half, whole) =
        if op.kind() == Vector::Interleave { (source, result) } else { (result, source) };
    let (size, scalable) = half.pop().unwrap_or((1, false));
    half.push((size.wrapping_mul(2), scalable));
    ensure!(half == whole, "needs the last dimension of the whole to be twice that of the halves");
    Ok(())
}

pub(crate) fn position(op: View) -> Check {
    let (whole, part) = match op.kind() {
        Kind::Vector(Vector::Extract) => (op.operand_type(0), op.result_type()),
        _ => (op.operand_type(1), op.operand_type(0)),
    };
    let (position, lanes) = (op.array("static_position"), op.lanes(whole));
    op.expect_mixed("static_position", op.named("position"))?;
    ensure!(position.len() <= lanes.len(), "has more indices than its vector has dimensions");
    // An index of -1 stands for poison.
    let is_inside =
        |(&index, lanes): (&i64, &Lanes)| index == DYNAMIC || (-1..lanes.0).contains(&index);
    ensure!(position.iter().zip(&lanes).all(is_inside), "has an index outside its vector");
    let expected = op.vector_or_scalar(&lanes[position.len()..], op.element_type(whole));
    let fits = match op.kind() {
        Kind::Vector(Vector::Extract) => {
            part == expected || part == op.vector_of(&[(1, false)], expected)
        }
        _ => op.element_type(part) == op.element_type(whole) && op.rank(part) == op.rank(expected),
    };
    ensure!(fits, "has {} where it needs {}", op.show(part), op.show(expected));
    Ok(())
}

fn unit_strides(op: View, count: usize) -> Check {
    ensure!(op.ints("strides") == vec![1; count], "needs {count} strides, each of one");
    Ok(())
}

fn lies_within(offset: i64, size: i64, whole: Lanes) -> bool {
    (0..whole.0).contains(&offset) && (1..=whole.0 - offset).contains(&size)
}

pub(crate) fn extract_slice(op: View) -> Check {
    let (offsets, sizes) = (op.ints("offsets"), op.ints("sizes"));
    let mut lanes = op.lanes(op.operand_type(0));
    ensure!(
        offsets.len() == sizes.len() && sizes.len() <= lanes.len(),
        "needs as many offsets as sizes, at most one for each dimension"
    );
    unit_strides(op, sizes.len())?;
    for (offset, size, lanes) in izip!(offsets, sizes, &mut lanes) {
        ensure!(
            lies_within(offset, size, *lanes) && (!lanes.1 || size == lanes.0),
            "has a slice outside its vector"
        );
        lanes.0 = size;
    }
    op.expect_result(op.vector_of(&lanes, op.element_type(op.operand_type(0))))
}

pub(crate) fn insert_slice(op: View) -> Check {
    let (part, whole) = source_and_result(op)?;
    let offsets = op.ints("offsets");
    op.expect_count("offsets", offsets.len(), whole.len())?;
    unit_strides(op, part.len())?;
    let outer =
        whole.len().checked_sub(part.len()).ok_or("cannot insert a vector of a higher rank")?;
    for (offset, part, whole) in
        izip!(offsets, repeat_n(None, outer).chain(part.into_iter().map(Some)), whole)
    {
        let scales_alike = part.is_none_or(|part| part.1 == whole.1 && (!part.1 || part == whole));
        ensure!(
            lies_within(offset, part.map_or(1, |it| it.0), whole) && scales_alike,
            "has a slice outside its vector"
        );
    }
    Ok(())
}

fn without_dims(op: View, dims: &[i64]) -> Vec<Lanes> {
    (0..)
        .zip(op.lanes(op.operand_type(0)))
        .filter(|(dim, _)| !dims.contains(dim))
        .map(|it| it.1)
        .collect()
}

pub(crate) fn multi_reduction(op: View) -> Check {
    let kept = without_dims(op, op.array("reduction_dims"));
    op.expect_result(op.vector_or_scalar(&kept, op.element_type(op.operand_type(0))))
}

pub(crate) fn outer_product(op: View) -> Check {
    let (lhs, rhs) = (op.operand_type(0), op.operand_type(1));
    ensure!(
        op.rank(lhs) == Some(1) && op.rank(rhs).is_none_or(|rank| rank == 1),
        "needs vectors of rank one"
    );
    op.expect_same_element(lhs, rhs)?;
    let only_lhs_scales =
        !op.scalable_dims(lhs).is_empty() && op.is_vector(rhs) && op.scalable_dims(rhs).is_empty();
    ensure!(!only_lhs_scales, "needs its second operand to be scalable if its first is");
    op.expect_result(op.outer_product_type(lhs, rhs))?;
    combines(op, lhs)
}

pub(crate) fn print(op: View) -> Check {
    let prints_more = !op.operands().is_empty() || case(op, "punctuation", "newline") != "newline";
    ensure!(
        !prints_more || op.attr("stringLiteral").is_none(),
        "prints a string or something else, not both"
    );
    Ok(())
}

pub(crate) fn reduction(op: View) -> Check {
    ensure!(op.dims(op.operand_type(0)).len() <= 1, "reduces at most one dimension");
    combines(op, op.result_type())
}

pub(crate) fn scan(op: View) -> Check {
    let kept = without_dims(op, &[op.int("reduction_dim")]);
    ensure!(
        kept.len() < op.dims(op.operand_type(0)).len(),
        "scans a dimension that its source lacks"
    );
    let sizes = kept.iter().map(|lanes| Some(lanes.0));
    ensure!(
        sizes.eq(op.dims(op.operand_type(1)).iter().copied()),
        "needs an initial value shaped like its source less that dimension"
    );
    combines(op, op.operand_type(0))
}

pub(crate) fn shape_cast(op: View) -> Check {
    source_and_result(op)?;
    let extent = |ty| (op.element_count(ty), op.scalable_dims(ty).len());
    ensure!(
        extent(op.operand_type(0)) == extent(op.result_type()),
        "cannot change the number of elements"
    );
    Ok(())
}

pub(crate) fn shuffle(op: View) -> Check {
    let (first, second, mask) = (op.operand_type(0), op.operand_type(1), op.array("mask"));
    ensure!(op.rank(first) == op.rank(second), "needs operands of the same rank");
    op.expect_result(op.shuffle_type(first, mask.len()))?;
    op.expect_result(op.shuffle_type(second, mask.len()))?;
    let length = |ty| op.lanes(ty).first().map_or(1, |lanes| lanes.0);
    let choices = -1..length(first).saturating_add(length(second));
    ensure!(mask.iter().all(|index| choices.contains(index)), "has an index outside its operands");
    Ok(())
}

pub(crate) fn step(op: View) -> Check {
    let ty = op.result_type();
    ensure!(
        op.rank(ty) == Some(1) && op.element_type(ty) == Type::INDEX,
        "needs a vector of indices of rank one"
    );
    Ok(())
}

pub(crate) fn to_elements(op: View) -> Check {
    op.expect_count(
        "results",
        op.results().len(),
        op.element_count(op.operand_type(0)).unwrap_or(0) as usize,
    )
}

pub(crate) fn transpose(op: View) -> Check {
    let (source, result) = source_and_result(op)?;
    let permutation = op.array("permutation");
    ensure!(
        permutation.iter().copied().sorted().eq(0..source.len() as i64),
        "needs a permutation of its dimensions"
    );
    ensure!(
        permutation.iter().map(|&dim| source[dim as usize]).eq(result),
        "has a result that is not its source permuted"
    );
    Ok(())
}
