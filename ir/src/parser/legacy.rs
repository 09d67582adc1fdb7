//! Turns what releases 16 and 19 of MLIR write into what release 22 would.
//!
//! Each old spelling is one that 22 rejects, so it is recognised by itself. The exception is the
//! numbering of atomic kinds, which needs [`ParseOptions::release`](super::ParseOptions::release).

use super::{Draft, Parser};
use crate::dialects::enums::{ATOMIC_KINDS, COMBINING_KIND, EnumAttr};
use crate::syntax::{linalg::default_maps, vector::default_in_bounds};
use crate::{
    Affine, Arith, Attr, AttrKind, Bufferization, DYNAMIC, Kind, Linalg, MemRef, NewOp,
    SEGMENT_SIZES, Scf, Tensor, Type, Value, Vector,
};

/// The atomic kinds in their order before release 22.
const OLD_ATOMIC_KINDS: &[&str] = &[
    "addf", "addi", "assign", "maximumf", "maxs", "maxu", "minimumf", "mins", "minu", "mulf",
    "muli", "ori", "andi", "maxnumf", "minnumf",
];

/// An op that has changed its name and nothing else.
pub(super) fn renamed(name: &str) -> Option<Kind> {
    Some(match name {
        "arith.maxf" => Arith::MaximumF.into(),
        "arith.minf" => Arith::MinimumF.into(),
        "bufferization.to_memref" => Bufferization::ToBuffer.into(),
        "scf.foreach_thread.perform_concurrently" => Scf::InParallel.into(),
        _ => return None,
    })
}

/// An op whose generic form [`upgrade`] turns into that of another.
pub(super) fn replaced(name: &str) -> Option<Kind> {
    Some(match name {
        "scf.foreach_thread" => Scf::Forall.into(),
        "vector.splat" => Vector::Broadcast.into(),
        "vector.extractelement" => Vector::Extract.into(),
        "vector.insertelement" => Vector::Insert.into(),
        _ => return None,
    })
}

/// The present name of a case of an enumeration.
pub(crate) fn renamed_case<'a>(of: &EnumAttr, case: &'a str) -> &'a str {
    match case {
        "minf" if of.name == COMBINING_KIND.name => "minimumf",
        "maxf" if of.name == COMBINING_KIND.name => "maximumf",
        _ => case,
    }
}

fn rename(draft: &mut Draft, old: &str, new: &str) -> bool {
    draft.take(old).map(|attr| draft.set(new, attr)).is_some()
}

/// `[1, 2]` becomes `array<i64: 1, 2>`.
fn densify(p: &Parser, draft: &mut Draft, name: &str) {
    let items = draft.get(name).and_then(|attr| p.cx.as_array(attr));
    if let Some(values) =
        items.and_then(|it| it.iter().map(|&item| p.cx.as_int(item)).collect::<Option<Vec<_>>>())
    {
        draft.set_array(name, Type::I64, values.into_iter().map(|value| value as i64));
    }
}

pub(super) fn upgrade(p: &mut Parser, draft: &mut Draft) {
    if draft.kind.row().is_some_and(|row| row.has_segments) {
        rename(draft, "operand_segment_sizes", SEGMENT_SIZES);
    }
    match draft.kind {
        Kind::Affine(Affine::For) => affine_bounds(p, draft),
        // Not an old spelling: this one flag is written `= false` when it is absent.
        Kind::Affine(Affine::LinearizeIndex) => {
            if let Some(bit) = draft.get("disjoint").and_then(|flag| p.cx.as_bits(flag)) {
                draft.take("disjoint");
                draft.set_flag("disjoint", bit != 0);
            }
        }
        Kind::Affine(Affine::DelinearizeIndex) if draft.get("static_basis").is_none() => {
            draft.set_array(
                "static_basis",
                Type::I64,
                vec![DYNAMIC; draft.operands.len().saturating_sub(1)],
            );
        }
        Kind::Affine(Affine::Parallel) | Kind::MemRef(MemRef::AtomicRMW)
            if p.options.release.is_some_and(|it| it < 22) =>
        {
            atomic_kinds(p, draft);
        }
        Kind::MemRef(MemRef::AssumeAlignment) if draft.results.is_empty() => {
            draft.results.extend(draft.operands.first().map(|&memref| p.ir.type_of(memref)));
        }
        Kind::MemRef(MemRef::ExpandShape) | Kind::Tensor(Tensor::ExpandShape) => {
            _ = output_shape(p, draft)
        }
        Kind::Scf(Scf::Parallel) => _ = merge_reductions(p, draft),
        Kind::Scf(Scf::Forall) => _ = thread_counts(p, draft),
        Kind::Linalg(Linalg::Map) => upgrade_map_body(p, draft),
        Kind::Linalg(Linalg::Matmul | Linalg::BatchMatmul)
            if draft.get("indexing_maps").is_none() =>
        {
            default_maps(p.cx, draft.kind)
                .into_iter()
                .for_each(|maps| draft.set("indexing_maps", maps));
        }
        Kind::Vector(kind) => vector(p, draft, kind),
        _ => {}
    }
}

fn vector(p: &mut Parser, draft: &mut Draft, kind: Vector) {
    match kind {
        Vector::Extract | Vector::Insert => {
            rename(draft, "position", "static_position");
            densify(p, draft, "static_position");
            if draft.get("static_position").is_none() {
                element_position(p, draft, if kind == Vector::Extract { 1 } else { 2 });
            }
        }
        Vector::Transpose => {
            rename(draft, "transp", "permutation");
            densify(p, draft, "permutation");
        }
        Vector::Shuffle => densify(p, draft, "mask"),
        Vector::ConstantMask => densify(p, draft, "mask_dim_sizes"),
        Vector::MultiDimReduction => densify(p, draft, "reduction_dims"),
        Vector::TransferRead | Vector::TransferWrite => default_in_bounds(p, draft),
        _ => {}
    }
}

/// Adds an op with an `index` result just before the one being read.
fn prepend(p: &mut Parser, draft: &Draft, new: NewOp) -> Value {
    let op = p.ir.create(new.results([Type::INDEX]).location(draft.location.clone()));
    p.preceding.push(op);
    p.ir.results(op)[0]
}

fn constant(p: &mut Parser, draft: &Draft, value: i64) -> Value {
    prepend(
        p,
        draft,
        NewOp::new(Arith::Constant).attribute("value", p.cx.int_attr(Type::INDEX, value.into())),
    )
}

/// The position of `extractelement` and `insertelement` was an operand of any integer type.
fn element_position(p: &mut Parser, draft: &mut Draft, at: usize) {
    let position = draft.operands.get(at).copied();
    if let Some(position) = position.filter(|&it| p.ir.type_of(it) != Type::INDEX) {
        draft.operands[at] = prepend(p, draft, NewOp::new(Arith::IndexCast).operands([position]));
    }
    draft.set_array("static_position", Type::I64, position.map(|_| DYNAMIC));
}

fn affine_bounds(p: &Parser, draft: &mut Draft) {
    if rename(draft, "lower_bound", "lowerBoundMap")
        && rename(draft, "upper_bound", "upperBoundMap")
    {
        let inputs = |name| {
            draft
                .get(name)
                .and_then(|map| p.cx.as_affine_map(map))
                .map_or(0, |map| map.inputs() as i64)
        };
        let (lower, upper) = (inputs("lowerBoundMap"), inputs("upperBoundMap"));
        draft.set_array(
            SEGMENT_SIZES,
            Type::I32,
            [lower, upper, draft.operands.len() as i64 - lower - upper],
        );
    }
}

fn atomic_kinds(p: &Parser, draft: &mut Draft) {
    let cx = p.cx;
    let renumbered = |kind: Attr| {
        let name = cx.as_bits(kind).and_then(|old| OLD_ATOMIC_KINDS.get(old as usize));
        ATOMIC_KINDS
            .iter()
            .position(|it| Some(it) == name)
            .map_or(kind, |new| cx.int_attr(Type::I64, new as i128))
    };
    for name in ["kind", "reductions"] {
        let Some(attr) = draft.get(name) else { continue };
        draft.set(
            name,
            match cx.attr_kind(attr) {
                AttrKind::Array(kinds) => cx.array_attr(kinds.iter().copied().map(renumbered)),
                _ => renumbered(attr),
            },
        );
    }
}

/// A group had at most one dynamic size, which was left to be worked out.
fn output_shape(p: &mut Parser, draft: &mut Draft) -> Option<()> {
    let cx = p.cx;
    let (&[source], None) = (&draft.operands[..], draft.get("static_output_shape")) else {
        return None;
    };
    let shape = cx.shape(*draft.results.first()?)?;
    let mut rest = shape;
    for (dim, &group) in (0..).zip(cx.as_array(draft.get("reassociation")?)?) {
        let sizes = rest.split_off(..cx.as_array(group)?.len())?;
        if sizes.contains(&None) {
            let kind: Kind = if draft.kind == MemRef::ExpandShape {
                MemRef::Dim.into()
            } else {
                Tensor::Dim.into()
            };
            let dim = constant(p, draft, dim);
            let whole = prepend(p, draft, NewOp::new(kind).operands([source, dim]));
            let others = constant(
                p,
                draft,
                sizes.iter().flatten().fold(1, |product, &size| size.wrapping_mul(product)),
            );
            let size = prepend(p, draft, NewOp::new(Arith::DivUI).operands([whole, others]));
            draft.operands.push(size);
        }
    }
    draft.set_array(
        "static_output_shape",
        Type::I64,
        shape.iter().map(|size| size.unwrap_or(DYNAMIC)),
    );
    Some(())
}

/// Each reduction was an op of its own, and the body ended in `scf.yield`.
fn merge_reductions(p: &mut Parser, draft: &Draft) -> Option<()> {
    let ir = &mut p.ir;
    let body = *ir.blocks(*draft.regions.first()?).first()?;
    let last = ir
        .last_op(body)
        .filter(|&last| ir.kind(last) == Scf::Yield && ir.operands(last).is_empty())?;
    let reductions: Vec<_> = ir.ops(body).filter(|&op| ir.kind(op) == Scf::Reduce).collect();
    let operands: Vec<_> = reductions.iter().flat_map(|&op| ir.operands(op)).copied().collect();
    ir.set_kind(last, Scf::Reduce);
    ir.set_operands(last, &operands);
    for op in reductions {
        let region = ir.create_region();
        ir.attach_region(last, region);
        for (position, block) in ir.child_blocks(op).collect::<Vec<_>>().into_iter().enumerate() {
            ir.insert_block(block, region, position);
        }
        // Results that have names must outlive the parse; the verifier will reject them.
        if ir.results(op).is_empty() {
            ir.erase_op(op);
        }
    }
    Some(())
}

/// `scf.foreach_thread` had only upper bounds, all of them operands.
fn thread_counts(p: &Parser, draft: &mut Draft) -> Option<()> {
    let &[rank, outputs] = p.cx.as_dense_array(draft.get(SEGMENT_SIZES)?)? else { return None };
    let length = usize::try_from(rank).ok().filter(|&rank| rank <= draft.operands.len())?;
    draft.set_array(SEGMENT_SIZES, Type::I32, [0, rank, 0, outputs]);
    for (name, value) in [("staticLowerBound", 0), ("staticUpperBound", DYNAMIC), ("staticStep", 1)]
    {
        draft.set_array(name, Type::I64, vec![value; length]);
    }
    Some(())
}

/// The body of `linalg.map` had no argument for the output.
pub(crate) fn upgrade_map_body(p: &mut Parser, draft: &Draft) {
    let body = draft.regions.first().and_then(|&region| p.ir.blocks(region).first().copied());
    if let Some((body, &init)) = body.zip(draft.operands.last())
        && draft.kind == Linalg::Map
        && p.ir.arguments(body).len() + 1 == draft.operands.len()
    {
        let ty = p.cx.element_type(p.ir.type_of(init));
        p.ir.add_argument(body, ty);
    }
}
