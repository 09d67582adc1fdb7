//! `bufferize`
//!
//! A tensor becomes a buffer that is never written again once it is filled, so there are no
//! conflicts to analyse: whatever updates a tensor works on a copy.

mod loops;

use irsmith_ir::{Arith, AttrKind, Bufferization, Context, InsertPoint, Ir, Kind, Linalg, MemRef};
use irsmith_ir::{NewOp, Op, Scf, Tensor, Traits, Type, TypeKind, Value};
use rustc_hash::FxHashSet;

use super::retype;
use crate::PassInfo;
use crate::conversion::RewriteError::{self, NoMatch};
use crate::conversion::{BlockPoint, Conversion, Converted, Direction, Legality, Pattern};
use crate::conversion::{TypeConverter, stock};
use crate::emit::{Emit, Site};
use crate::flow::{fresh_symbol, table_member};
use crate::registry::{Options, PassResult};

pub(super) const PASS: PassInfo = PassInfo {
    name: "bufferize",
    description: "Turn tensors into memrefs, copying on every write",
    options: &[],
    interests: &["tensor", "linalg"],
    run,
};

#[rustfmt::skip]
const TENSOR_OPS: &[Tensor] = &[
    Tensor::Cast, Tensor::Dim, Tensor::Empty, Tensor::Extract, Tensor::ExtractSlice,
    Tensor::FromElements, Tensor::Generate, Tensor::Insert, Tensor::InsertSlice, Tensor::Rank,
    Tensor::Splat, Tensor::CollapseShape, Tensor::ExpandShape, Tensor::Reshape, Tensor::Concat,
    Tensor::Pad,
];

type Lowered<T> = Result<T, RewriteError>;

fn buffer_type(context: &Context, ty: Type) -> Option<Type> {
    match context.type_kind(ty) {
        TypeKind::Tensor { shape: Some(shape), element, encoding: None } => {
            element.scalar().map(|_| context.memref_type(shape, *element, None))
        }
        _ => None,
    }
}

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    let mut converter = TypeConverter::new();
    converter.rule(stock::async_value_rule).rule(|context, _, ty| {
        buffer_type(context, ty).map_or(Converted::Undecided, |ty| Converted::To(vec![ty]))
    });
    for (direction, kind, flag) in [
        (Direction::Target, Bufferization::ToBuffer, Some("read_only")),
        (Direction::Source, Bufferization::ToTensor, None),
    ] {
        converter.materialize(direction, move |builder, values, types| {
            let (&[value], &[ty]) = (values, types) else { return None };
            let mut new = NewOp::new(kind).operands([value]).results([ty]);
            if let Some(flag) = flag {
                new = new.attribute(flag, builder.attr(AttrKind::Unit));
            }
            builder.shape(ty).is_some().then(|| builder.build(new))
        });
    }
    let mut conversion = Conversion::new();
    conversion.target.legal("*");
    let legality = move |ir: &Ir, op| {
        if can_bufferize(ir, root, op) { Legality::Unknown } else { Legality::Legal }
    };
    conversion.target.dynamic(Scf::Forall.name(), legality);
    conversion.add(stock::forall_to_for());
    for kind in Kind::all().filter(|&kind| is_lowered(kind)) {
        conversion.target.dynamic(kind.name().unwrap_or_default(), legality);
        let pattern = Pattern::new(kind, |rewriter, op, operands| {
            let results = lower(&mut Site { rewriter, op }, &operands.concat())?;
            Ok(rewriter.replace(op, &results)?)
        });
        conversion.add(pattern.with_converter(&converter));
    }
    retype::convert(ir, root, conversion, &converter)
}

fn is_lowered(kind: Kind) -> bool {
    match kind {
        Kind::Tensor(kind) => TENSOR_OPS.contains(&kind),
        Kind::Linalg(kind) => !matches!(kind, Linalg::Yield | Linalg::Index),
        Kind::Arith(Arith::Constant) | Kind::Bufferization(Bufferization::AllocTensor) => true,
        _ => kind.traits().contains(Traits::ELEMENTWISE),
    }
}

/// Whether `op` has tensors, all with a buffer type, and nothing else stands in the way.
fn can_bufferize(ir: &Ir, root: Op, op: Op) -> bool {
    let types = ir.operands(op).iter().chain(ir.results(op)).map(|&value| ir.type_of(value));
    let mut tensors = types.filter(|&ty| ir.is_tensor(ty)).peekable();
    tensors.peek().is_some()
        && !ir.ancestors(op).skip(1).any(|around| must_stay_pure(ir, around))
        && tensors.all(|ty| buffer_type(ir, ty).is_some())
        && match ir.kind(op) {
            // To choose between two shapes is to branch, which a poison condition forbids.
            Kind::Arith(Arith::Select) if ir.type_of(ir.operands(op)[0]) == Type::I1 => {
                ir.has_static_shape(ir.type_of(ir.results(op)[0]))
            }
            Kind::Arith(Arith::Constant) => table_member(ir, op)
                .is_some_and(|member| member != root && ir.is_within(member, root)),
            _ => true,
        }
}

/// Whether the IR would stop verifying if the regions of `op` came to touch memory.
fn must_stay_pure(ir: &Ir, op: Op) -> bool {
    let is_nested =
        ir.parent_op(op).is_some_and(|it| !ir.traits(it).contains(Traits::AFFINE_SCOPE));
    let is_symbol =
        |&result: &Value| ir.is_affine_symbol(result, op) && feeds_affine_op(ir, result);
    ir.kind(op) == MemRef::GenericAtomicRMW || (is_nested && ir.results(op).iter().any(is_symbol))
}

fn feeds_affine_op(ir: &Ir, value: Value) -> bool {
    let (mut seen, mut pending) = (FxHashSet::default(), vec![value]);
    while let Some(value) = pending.pop() {
        for user in ir.uses(value).iter().map(|slot| slot.op).filter(|&user| seen.insert(user)) {
            if matches!(ir.kind(user), Kind::Affine(_)) {
                return true;
            }
            pending.extend(ir.results(user));
        }
    }
    false
}

fn lower(site: &mut Site, operands: &[Value]) -> Lowered<Vec<Value>> {
    let (ir, op) = (site.ir(), site.op);
    let ty = ir.type_of(*ir.results(op).first().ok_or(NoMatch)?);
    let ty = buffer_type(ir, ty).unwrap_or(ty);
    let same = |kind: Kind| NewOp::new(kind).operands(operands.iter().copied()).results([ty]);
    let view = |kind: MemRef| same(kind.into()).dictionary(ir.attributes(op).clone());
    let filled = match ir.kind(op) {
        Kind::Arith(Arith::Constant) => return Ok(vec![constant(site, ty)?]),
        Kind::Tensor(Tensor::CollapseShape) => return Ok(site.emit(view(MemRef::CollapseShape))),
        Kind::Tensor(Tensor::ExpandShape) => return Ok(site.emit(view(MemRef::ExpandShape))),
        Kind::Tensor(Tensor::Reshape) => return Ok(site.emit(view(MemRef::Reshape))),
        Kind::Tensor(Tensor::Cast) => return Ok(site.emit(same(MemRef::Cast.into()))),
        Kind::Tensor(Tensor::Dim) => return Ok(site.emit(same(MemRef::Dim.into()))),
        Kind::Tensor(Tensor::Rank) => return Ok(site.emit(same(MemRef::Rank.into()))),
        Kind::Tensor(Tensor::Extract) => return Ok(site.emit(same(MemRef::Load.into()))),
        Kind::Tensor(Tensor::Empty) => return Ok(vec![allocate(site, ty, operands)]),
        Kind::Tensor(Tensor::FromElements) => vec![from_elements(site, ty, operands)],
        Kind::Tensor(Tensor::Splat) => {
            let buffer = allocate(site, ty, &operands[1..]);
            vec![loops::fill(site, buffer, Some(operands[0]))?]
        }
        Kind::Tensor(Tensor::Generate) => {
            let buffer = allocate(site, ty, operands);
            vec![loops::fill(site, buffer, None)?]
        }
        Kind::Tensor(Tensor::Concat) => vec![loops::concat(site, operands, ty)?],
        Kind::Tensor(Tensor::Pad) => vec![loops::pad(site, operands[0], ty)?],
        Kind::Bufferization(_) => {
            let (sizes, rest) = operands.split_at(ir.operand_group(op, 0).len());
            match ir.operand_group(op, 1) {
                [] => return Ok(vec![allocate(site, ty, sizes)]),
                _ => vec![duplicate(site, rest[0], ty)],
            }
        }
        Kind::Tensor(Tensor::Insert) => {
            let buffer = duplicate(site, operands[1], ty);
            site.emit(
                NewOp::new(MemRef::Store)
                    .operands([&[operands[0], buffer], &operands[2..]].concat()),
            );
            vec![buffer]
        }
        Kind::Tensor(Tensor::ExtractSlice) => {
            let window = subview(site, operands[0], 1, ty)?;
            vec![duplicate(site, window, ty)]
        }
        Kind::Tensor(Tensor::InsertSlice) => {
            let buffer = duplicate(site, operands[1], ty);
            let window = subview(site, buffer, 2, site.ir().type_of(operands[0]))?;
            site.emit(NewOp::new(MemRef::Copy).operands([operands[0], window]));
            vec![buffer]
        }
        Kind::Linalg(_) => structured(site, operands)?,
        _ => loops::elementwise(site, operands)?,
    };
    // A buffer is read back as a tensor where it is defined, so define it anew now that it is full.
    let define = |buffer| {
        let ty = site.ir().type_of(buffer);
        site.value(NewOp::new(MemRef::Cast).operands([buffer]).results([ty]))
    };
    Ok(filled.into_iter().map(define).collect())
}

fn allocate(site: &mut Site, ty: Type, sizes: &[Value]) -> Value {
    site.value(NewOp::new(MemRef::Alloc).segment(sizes.iter().copied()).segment([]).results([ty]))
}

fn size(site: &mut Site, buffer: Value, dim: usize) -> Value {
    let dim = site.index(dim as i64);
    site.value(NewOp::new(MemRef::Dim).operands([buffer, dim]).results([Type::INDEX]))
}

/// A new buffer of type `ty` with the sizes of `model`.
fn allocate_like(site: &mut Site, model: Value, ty: Type) -> Value {
    let shape = site.ir().shape(ty).unwrap_or_default().to_vec();
    let dynamic = (0..shape.len()).filter(|&dim| shape[dim].is_none());
    let sizes: Vec<_> = dynamic.map(|dim| size(site, model, dim)).collect();
    allocate(site, ty, &sizes)
}

/// A new buffer of type `ty` with the contents of `source`.
fn duplicate(site: &mut Site, source: Value, ty: Type) -> Value {
    let copy = allocate_like(site, source, ty);
    site.emit(NewOp::new(MemRef::Copy).operands([source, copy]));
    copy
}

/// A constant global that holds the op's value.
fn constant(site: &mut Site, ty: Type) -> Lowered<Value> {
    let (ir, op) = (site.ir(), site.op);
    let (member, name) = (table_member(ir, op).ok_or(NoMatch)?, fresh_symbol(ir, op, "constant"));
    let global = NewOp::new(MemRef::Global)
        .attribute("sym_name", ir.string_attr(&name))
        .attribute("sym_visibility", ir.string_attr("private"))
        .attribute("type", ir.type_attr(ty))
        .attribute("initial_value", ir.attribute(op, "value").ok_or(NoMatch)?)
        .attribute("constant", ir.attr(AttrKind::Unit));
    let get = NewOp::new(MemRef::GetGlobal).attribute("name", ir.symbol_attr(&name));
    Site { rewriter: site.rewriter, op: member }.emit(global);
    Ok(site.value(get.results([ty])))
}

fn from_elements(site: &mut Site, ty: Type, elements: &[Value]) -> Value {
    let sizes: Vec<_> = site.ir().shape(ty).into_iter().flatten().flatten().copied().collect();
    let buffer = allocate(site, ty, &[]);
    for (position, &element) in (0..).zip(elements) {
        let mut stride = elements.len() as i64;
        let indices = sizes.iter().map(|size| {
            stride /= size;
            site.index(position / stride % size)
        });
        let store = NewOp::new(MemRef::Store).operands([element, buffer]).operands(indices);
        site.emit(store);
    }
    buffer
}

/// The part of `buffer` that the op's slice names, with the rank of `part`. The op's offsets are
/// its operand group `offsets`.
fn subview(site: &mut Site, buffer: Value, offsets: usize, part: Type) -> Lowered<Value> {
    let (ir, op) = (site.ir(), site.op);
    let slice = ir.static_slice(op);
    let mut kept = ir.shape(part).ok_or(NoMatch)?.iter().peekable();
    let dropped: Vec<_> = (0..slice.sizes.len())
        .filter(|&dim| kept.next_if_eq(&&slice.sizes[dim]).is_none())
        .collect();
    let ty = ir.slice_type(ir.type_of(buffer), &slice, &dropped).ok_or(NoMatch)?;
    let mut new = NewOp::new(MemRef::SubView).segment([buffer]).results([ty]);
    for (group, name) in (offsets..).zip(["static_offsets", "static_sizes", "static_strides"]) {
        new = new.segment(ir.operand_group(op, group).iter().copied());
        new = new.attribute(name, ir.attribute(op, name).ok_or(NoMatch)?);
    }
    Ok(site.value(new))
}

/// Runs a linalg op on copies of its outputs, which are its last operands.
fn structured(site: &mut Site, operands: &[Value]) -> Lowered<Vec<Value>> {
    let op = site.op;
    let (inputs, outputs) = operands.split_at(operands.len() - site.ir().results(op).len());
    let copy = |&output| duplicate(site, output, site.ir().type_of(output));
    let outputs: Vec<_> = outputs.iter().map(copy).collect();
    let rewriter = &mut *site.rewriter;
    let new = NewOp::like(rewriter, op).operands([inputs, &outputs].concat()).regions(1);
    let new = rewriter.create(InsertPoint::Before(op), new)?;
    rewriter.inline_region(rewriter.regions(op)[0], BlockPoint::End(rewriter.regions(new)[0]))?;
    Ok(outputs)
}
