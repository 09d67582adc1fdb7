//! `lower-affine`

use irsmith_ir::{Affine, AffineMap, Arith, AttrKind, InsertPoint, Ir, Kind, MemRef, NewOp, Op};
use irsmith_ir::{Scf, Type, Value, Vector};

use crate::PassInfo;
use crate::build::wrapping;
use crate::conversion::RewriteError::{self, NoMatch};
use crate::conversion::{BlockPoint, Config, Conversion, Folding, Mode, Pattern};
use crate::emit::{Emit, Site};
use crate::registry::{Options, PassResult};
use crate::steps::mend_constant_steps;

pub(super) const PASS: PassInfo = PassInfo {
    name: "lower-affine",
    description: "Lower the affine dialect to arith, scf, memref and vector",
    options: &[],
    interests: &["affine"],
    run,
};

type Lowered<T = ()> = Result<T, RewriteError>;

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    let mut conversion = Conversion::new();
    // All or nothing: an affine op would not verify inside a loop that was lowered.
    conversion.target.legal("*").illegal("affine");
    for &kind in Affine::ALL {
        conversion.add(Pattern::new(kind, move |rewriter, op, operands| {
            lower(&mut Site { rewriter, op }, kind, &operands.concat())
        }));
    }
    conversion.run(ir, root, Config { folding: Folding::Never, ..Mode::Partial.into() })?;
    mend_constant_steps(ir, root);
    Ok(())
}

fn lower(site: &mut Site, kind: Affine, operands: &[Value]) -> Lowered {
    let op = site.op;
    let results = match kind {
        Affine::Apply | Affine::Min | Affine::Max => {
            let values = site.affine_map(&map(site, "map")?, operands);
            let pick = if kind == Affine::Max { Arith::MaxSI } else { Arith::MinSI };
            vec![reduce(site, pick, &values)?]
        }
        Affine::Load => access(site, MemRef::Load.into(), 1, operands)?,
        Affine::Store => access(site, MemRef::Store.into(), 2, operands)?,
        Affine::VectorLoad => access(site, Vector::Load.into(), 1, operands)?,
        Affine::VectorStore => access(site, Vector::Store.into(), 2, operands)?,
        Affine::Prefetch => access(site, MemRef::Prefetch.into(), 1, operands)?,
        Affine::DmaStart => {
            let mut rest = operands;
            let source = dma_place(site, "src_map", &mut rest)?;
            let target = dma_place(site, "dst_map", &mut rest)?;
            let tag = dma_place(site, "tag_map", &mut rest)?;
            let operands = [&source, &target, &rest[..1], &tag, &rest[1..]].concat();
            site.emit(NewOp::new(MemRef::DmaStart).operands(operands))
        }
        Affine::DmaWait => {
            let mut rest = operands;
            let tag = dma_place(site, "tag_map", &mut rest)?;
            site.emit(NewOp::new(MemRef::DmaWait).operands([&tag, rest].concat()))
        }
        Affine::DelinearizeIndex => {
            let mut rest = operands[0];
            let mut digits = Vec::new();
            let basis = inner_basis(site, &operands[1..], site.ir().results(op).len())?;
            for &size in basis.iter().rev() {
                digits.push(site.modulo(rest, size));
                rest = site.binary(Arith::FloorDivSI, rest, size);
            }
            digits.into_iter().chain([rest]).rev().collect()
        }
        Affine::LinearizeIndex => {
            let (digits, sizes) = operands.split_at(site.ir().operand_group(op, 0).len());
            let mut total = *digits.first().ok_or(NoMatch)?;
            for (size, &digit) in
                inner_basis(site, sizes, digits.len())?.into_iter().zip(&digits[1..])
            {
                let scaled = site.binary(Arith::MulI, total, size);
                total = site.binary(Arith::AddI, scaled, digit);
            }
            vec![total]
        }
        Affine::For => lower_for(site, operands)?,
        Affine::If => lower_if(site, operands)?,
        Affine::Parallel => lower_parallel(site, operands)?,
        Affine::Yield => site.emit(NewOp::new(Scf::Yield).operands(operands.iter().copied())),
    };
    Ok(site.rewriter.replace(op, &results)?)
}

fn map(site: &Site, name: &str) -> Lowered<AffineMap> {
    let attr = site.ir().attribute(site.op, name);
    attr.and_then(|attr| site.ir().as_affine_map(attr)).cloned().ok_or(NoMatch)
}

fn result_types(site: &Site) -> Vec<Type> {
    site.ir().types_of(site.ir().results(site.op))
}

fn reduce(site: &mut Site, kind: Arith, values: &[Value]) -> Lowered<Value> {
    values.iter().copied().reduce(|left, right| site.binary(kind, left, right)).ok_or(NoMatch)
}

/// An access whose subscripts follow its first `leading` operands.
fn access(site: &mut Site, kind: Kind, leading: usize, operands: &[Value]) -> Lowered<Vec<Value>> {
    let indices = site.affine_map(&map(site, "map")?, &operands[leading..]);
    let mut attributes = site.ir().attributes(site.op).clone();
    attributes.remove(site.ir(), "map");
    let new = NewOp::new(kind).dictionary(attributes).results(result_types(site));
    Ok(site.emit(new.operands([&operands[..leading], &indices].concat())))
}

/// Takes a memref and the inputs of a map from `operands`, and gives the memref and its indices.
fn dma_place(site: &mut Site, name: &str, operands: &mut &[Value]) -> Lowered<Vec<Value>> {
    let map = map(site, name)?;
    let place = operands.split_off(..1 + map.inputs()).ok_or(NoMatch)?;
    Ok([&place[..1], &site.affine_map(&map, &place[1..])].concat())
}

/// The basis for `rank` digits, less its outer bound.
fn inner_basis(site: &mut Site, dynamic: &[Value], rank: usize) -> Lowered<Vec<Value>> {
    let mut dynamic = dynamic.iter().copied();
    let mut basis = Vec::new();
    for size in site.ir().static_dims(site.op, "static_basis") {
        basis.push(size.map(|size| site.index(size)).or_else(|| dynamic.next()).ok_or(NoMatch)?);
    }
    Ok(basis.split_off(usize::from(basis.len() == rank && rank > 0)))
}

/// Builds `new` around the regions of the op, and gives its results.
fn adopt_regions(site: &mut Site, new: NewOp) -> Lowered<Vec<Value>> {
    let regions = site.ir().regions(site.op).to_vec();
    let new = new.results(result_types(site)).location(site.ir().location(site.op).clone());
    let new = site.rewriter.create(InsertPoint::Before(site.op), new.regions(regions.len()))?;
    for (at, region) in regions.into_iter().enumerate() {
        site.rewriter.inline_region(region, BlockPoint::End(site.ir().regions(new)[at]))?;
    }
    Ok(site.ir().results(new).to_vec())
}

fn lower_for(site: &mut Site, mut operands: &[Value]) -> Lowered<Vec<Value>> {
    let mut bounds = Vec::new();
    for (name, pick) in [("lowerBoundMap", Arith::MaxSI), ("upperBoundMap", Arith::MinSI)] {
        let map = map(site, name)?;
        let values = site.affine_map(&map, operands.split_off(..map.inputs()).ok_or(NoMatch)?);
        bounds.push(reduce(site, pick, &values)?);
    }
    let step = site.ir().attribute(site.op, "step").and_then(|attr| site.ir().as_int(attr));
    bounds.push(site.constant(Type::INDEX, step.ok_or(NoMatch)?));
    adopt_regions(site, NewOp::new(Scf::For).operands([&bounds, operands].concat()))
}

fn lower_if(site: &mut Site, operands: &[Value]) -> Lowered<Vec<Value>> {
    const EQ: i128 = 0;
    const SGE: i128 = 5;
    let condition = site.ir().attribute(site.op, "condition").ok_or(NoMatch)?;
    let AttrKind::IntegerSet(set) = site.ir().attr_kind(condition).clone() else {
        return Err(NoMatch);
    };
    let (zero, mut holds) = (site.index(0), site.constant(Type::I1, 1));
    for constraint in &set.constraints {
        let value = site.affine_expr(&constraint.expr, set.dims, operands);
        let met = site.compare(if constraint.is_equality { EQ } else { SGE }, value, zero);
        holds = site.binary(Arith::AndI, holds, met);
    }
    adopt_regions(site, NewOp::new(Scf::If).operands([holds]))
}

/// The integers in the array attribute `name`.
fn integers(ir: &Ir, op: Op, name: &str) -> Vec<i128> {
    let items = ir.attribute(op, name).and_then(|attr| ir.as_array(attr)).unwrap_or_default();
    items.iter().filter_map(|&item| ir.as_int(item)).collect()
}

/// The op that an `AtomicRMWKind` stands for, and its neutral element as an integer.
fn reduction(kind: i128, ty: Type) -> Option<(Arith, i128)> {
    let lowest = -1 << (ty.scalar()?.width() - 1);
    Some(match kind {
        0 => (Arith::AddF, 0),
        1 => (Arith::AddI, 0),
        2 => (Arith::AndI, -1),
        6 => (Arith::MaxSI, lowest),
        7 => (Arith::MaxUI, 0),
        10 => (Arith::MinSI, !lowest),
        11 => (Arith::MinUI, -1),
        12 => (Arith::MulF, 1),
        13 => (Arith::MulI, 1),
        14 => (Arith::OrI, 0),
        15 => (Arith::XOrI, 0),
        _ => return None,
    })
}

fn lower_parallel(site: &mut Site, mut operands: &[Value]) -> Lowered<Vec<Value>> {
    let (op, steps) = (site.op, integers(site.ir(), site.op, "steps"));
    let mut new = NewOp::new(Scf::Parallel);
    for (side, pick) in [("lower", Arith::MaxSI), ("upper", Arith::MinSI)] {
        let map = map(site, &format!("{side}BoundsMap"))?;
        let values = site.affine_map(&map, operands.split_off(..map.inputs()).ok_or(NoMatch)?);
        let groups = site.ir().attribute(op, &format!("{side}BoundsGroups")).ok_or(NoMatch)?;
        let sizes = match site.ir().attr_kind(groups) {
            AttrKind::Dense { elements, .. } if !steps.is_empty() => elements.clone(),
            _ => return Err(NoMatch),
        };
        let (mut rest, mut bounds) = (&values[..], Vec::new());
        for &size in sizes.iter().cycle().take(steps.len()) {
            bounds.push(reduce(site, pick, rest.split_off(..size as usize).ok_or(NoMatch)?)?);
        }
        new = new.segment(bounds);
    }
    new = new.segment(steps.iter().map(|&step| site.constant(Type::INDEX, step)));
    let (mut combiners, mut inits) = (Vec::new(), Vec::new());
    for (kind, ty) in integers(site.ir(), op, "reductions").into_iter().zip(result_types(site)) {
        let (combiner, neutral) = reduction(kind, ty).ok_or(NoMatch)?;
        combiners.push((combiner, ty));
        inits.push(if ty.is_float() {
            let neutral = site.constant(Type::I32, neutral);
            site.cast(Arith::SIToFP, neutral, ty)
        } else {
            site.constant(ty, neutral)
        });
    }
    let body = site.ir().entry_block(op, 0).ok_or(NoMatch)?;
    let terminator = site.ir().last_op(body).ok_or(NoMatch)?;
    let results = adopt_regions(site, new.segment(inits))?;
    let rewriter = &mut *site.rewriter;
    let new = NewOp::new(Scf::Reduce).operands(rewriter.operands(terminator).to_vec());
    let reducer = rewriter.replace_with_new(terminator, new.regions(combiners.len()))?;
    for (at, (combiner, ty)) in combiners.into_iter().enumerate() {
        let block =
            rewriter.create_block(BlockPoint::End(rewriter.regions(reducer)[at]), &[ty, ty])?;
        let pair = rewriter.arguments(block);
        let combine = wrapping(rewriter, combiner, pair[0], pair[1]);
        let combined = rewriter.create(InsertPoint::End(block), combine)?;
        let leave = NewOp::new(Scf::ReduceReturn).operands([rewriter.results(combined)[0]]);
        rewriter.create(InsertPoint::End(block), leave)?;
    }
    Ok(results)
}
