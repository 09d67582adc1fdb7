//! Other ways to look at the same elements: views of memrefs, and their counterparts on tensors.

use irsmith_ir::{
    AffineExpr, AffineMap, Attr, DYNAMIC, Dim, Kind, MemRef, NewOp, Op, Slice, StridedLayout,
    Tensor, Type, TypeKind, Value,
};

use super::builder::{Builder, Facts, Form};
use super::features::{Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Views, 10, &[MemRef::SubView], slice);
    table.add(Theme::Views, 4, &[MemRef::Cast], cast);
    table.add(Theme::Views, 3, &[MemRef::CollapseShape], collapse);
    table.add(Theme::Views, 3, &[MemRef::ExpandShape], expand);
    table.add(Theme::Views, 2, &[MemRef::Transpose], transpose);
    table.add(Theme::Views, 3, &[MemRef::ReinterpretCast], reinterpret);
    table.add(Theme::Tensors, 10, &[Tensor::ExtractSlice], slice);
    table.add(Theme::Tensors, 8, &[Tensor::InsertSlice], insert_slice);
    table.add(Theme::Tensors, 6, &[Tensor::Cast], cast);
    table.add(Theme::Tensors, 5, &[Tensor::CollapseShape], collapse);
    table.add(Theme::Tensors, 5, &[Tensor::ExpandShape], expand);
}

/// A part of a shape, as the operands and attributes of a slicing op give it.
#[derive(Clone, Default)]
pub(super) struct Window {
    pub statics: Slice,
    /// The dynamic offsets, sizes and strides.
    pub dynamics: [Vec<Value>; 3],
    /// The run-time sizes, less the dimensions in `dropped`.
    pub sizes: Vec<i64>,
    pub dropped: Vec<usize>,
}

impl Builder<'_, '_> {
    pub fn dims_attr(&self, dims: &[Dim]) -> Attr {
        self.ir.dense_array_attr(Type::I64, dims.iter().map(|dim| dim.unwrap_or(DYNAMIC)))
    }

    /// The indexing maps that pick each of `maps` from a space of `rank` dimensions.
    pub fn projections_attr(&self, rank: usize, maps: &[Vec<usize>]) -> Attr {
        self.ir.array_attr(maps.iter().map(|dims| self.ir.affine_map_attr(projection(rank, dims))))
    }

    /// `value` as an attribute's entry or, `odds` times in a hundred, as an operand.
    pub fn mixed(&mut self, value: i64, odds: usize, operands: &mut Vec<Value>) -> Dim {
        if !self.u.chance(odds) {
            return Some(value);
        }
        operands.push(self.exactly(value));
        None
    }

    fn window(&mut self, whole: &[i64], dynamic_sizes: bool) -> Window {
        let mut window = Window::default();
        let odds = self.u.one_of(&[0, 25, 40, 60]);
        let (reduces_rank, whole_odds) = (self.u.chance(50), self.u.one_of(&[0, 0, 50, 90]));
        let is_corner = self.u.chance(25);
        for (dim, &extent) in whole.iter().enumerate() {
            let any = self.u.between(1, extent);
            let size = self.u.one_of(&[extent, any, if reduces_rank { 1 } else { any }, 1]);
            let size = if self.u.chance(whole_odds) { extent } else { size };
            let stride = if size > 1 && !is_corner && self.u.chance(30) {
                self.u.between(1, (extent - 1) / (size - 1))
            } else {
                1
            };
            let room = extent - (size - 1) * stride;
            let offset = if is_corner {
                Some(0)
            } else if self.u.chance(odds / 2) {
                window.dynamics[0].push(self.index_below(room));
                None
            } else {
                let offset = self.u.between(0, room - 1);
                self.mixed(offset, odds, &mut window.dynamics[0])
            };
            let static_size =
                self.mixed(size, if dynamic_sizes { odds / 2 } else { 0 }, &mut window.dynamics[1]);
            window.statics.offsets.push(offset);
            window.statics.sizes.push(static_size);
            window.statics.strides.push(self.mixed(stride, odds / 3, &mut window.dynamics[2]));
            if static_size == Some(1) && reduces_rank && !self.u.chance(35) {
                window.dropped.push(dim);
            } else {
                window.sizes.push(size);
            }
        }
        window
    }

    /// Adds the three operand groups and attributes that say which part is meant.
    pub fn with_window(&self, new: NewOp, window: Window) -> NewOp {
        let [offsets, sizes, strides] = window.dynamics;
        new.segment(offsets)
            .segment(sizes)
            .segment(strides)
            .attribute("static_offsets", self.dims_attr(&window.statics.offsets))
            .attribute("static_sizes", self.dims_attr(&window.statics.sizes))
            .attribute("static_strides", self.dims_attr(&window.statics.strides))
    }

    /// A tensor for a tensor op, or else a memref with strides.
    pub fn source_for(&mut self, kind: Kind) -> Option<Value> {
        if matches!(kind, Kind::Tensor(_)) {
            return Some(self.some_tensor());
        }
        self.some_buffer(false).filter(|&buffer| {
            let ty = self.ir.type_of(buffer);
            self.ir.layout(ty).is_none_or(|layout| self.ir.as_affine_map(layout).is_none())
        })
    }

    /// Which dimensions a slice drops is in doubt only where it has several to choose from.
    fn source_of_high_rank(&mut self, kind: Kind) -> Option<Value> {
        let sizes = (0..self.u.between(3, 4)).map(|_| self.u.between(1, 3)).collect();
        let element = self.element_type();
        if matches!(kind, Kind::Tensor(_)) {
            let form = self.tensor_form(sizes, element);
            return Some(self.variable(&form));
        }
        let form = self.memref_form(sizes, element);
        self.parameter(&form, None)
    }

    pub fn derive(&mut self, new: NewOp, source: Value, ty: Type, sizes: Vec<i64>) -> Option<()> {
        let view = self.compute(new, ty);
        self.define_view(view, source, sizes);
        Some(())
    }

    fn groups_attr(&self, groups: &[Vec<usize>]) -> Attr {
        let group = |dims: &Vec<usize>| {
            self.ir.array_attr(dims.iter().map(|&dim| self.ir.int_attr(Type::I64, dim as i128)))
        };
        self.ir.array_attr(groups.iter().map(group))
    }
}

fn slice(b: &mut Builder, kind: Kind) -> Option<()> {
    let is_high = b.subject.is_none() && b.u.chance(35);
    let source = if is_high { b.source_of_high_rank(kind) } else { b.source_for(kind) };
    let source = source.filter(|&source| !b.sizes(source).is_empty())?;
    if let Some((form, window)) = earlier_window(b, source).filter(|_| b.u.chance(40)) {
        let new = b.with_window(NewOp::new(kind).segment([source]), window);
        return b.derive(new, source, form.ty, form.sizes);
    }
    let window = b.window(&b.sizes(source), true);
    (kind != MemRef::SubView || is_read_rightly(b, source, &window)).then_some(())?;
    let (ty, sizes) = (
        b.ir.slice_type(b.ir.type_of(source), &window.statics, &window.dropped)?,
        window.sizes.clone(),
    );
    let new = b.with_window(NewOp::new(kind).segment([source]), window);
    b.derive(new, source, ty, sizes)
}

/// Of the unit dimensions with one stride, MLIR's verifier takes the first for the dropped ones. It
/// rejects a subview whose strides would then be in another order.
fn is_read_rightly(b: &Builder, source: Value, window: &Window) -> bool {
    let whole = b.ir.slice_type(b.ir.type_of(source), &window.statics, &[]);
    let Some(StridedLayout { strides, .. }) = whole.and_then(|ty| b.ir.strided_layout(ty)) else {
        return true;
    };
    window.dropped.iter().all(|&dim| {
        let is_alike =
            |&it: &usize| window.statics.sizes[it] == Some(1) && strides[it] == strides[dim];
        let kept = (0..dim).filter(|it| !window.dropped.contains(it));
        kept.skip_while(|it| !is_alike(it)).all(|it| strides[it] == strides[dim])
    })
}

/// The last slice that was taken from `whole`, or the one whose insertion made it, with its form.
/// The same place again is what folders look for.
fn earlier_window(b: &Builder, whole: Value) -> Option<(Form, Window)> {
    let is_taken = |&op: &Op| b.ir.kind(op) == Tensor::ExtractSlice && b.encloses_position(op);
    let taken = b.ir.uses(whole).iter().rev().map(|slot| slot.op).find(is_taken);
    let inserted = b.ir.defining_op(whole).filter(|&op| b.ir.kind(op) == Tensor::InsertSlice);
    let (op, part, first) = match (taken, inserted) {
        (Some(op), _) => (op, b.ir.results(op)[0], 1),
        (_, op) => (op?, b.ir.operands(op?)[0], 2),
    };
    let dynamics = [0, 1, 2].map(|group| b.ir.operand_group(op, first + group).to_vec());
    Some((b.form(part), Window { statics: b.ir.static_slice(op), dynamics, ..Window::default() }))
}

/// A larger tensor for `part` to go into, or the one that it was cut from some ops ago.
fn surroundings(b: &mut Builder, part: Value) -> Option<(Value, Window)> {
    let mut makers = std::iter::successors(b.ir.defining_op(part), |&op| {
        let is_alike = |it: &&Value| b.form(**it) == b.form(part) || b.ir.kind(op) == Tensor::Cast;
        b.ir.defining_op(*b.ir.operands(op).iter().rfind(is_alike)?)
    });
    let origin =
        makers.find(|&op| b.ir.kind(op) == Tensor::ExtractSlice).map(|op| b.ir.operands(op)[0]);
    // The tensor that the trips of a `forall` share is not in scope, and so has no known sizes.
    let origin = origin.filter(|&whole| !b.sizes(whole).is_empty());
    let back = origin.and_then(|whole| Some((whole, earlier_window(b, whole)?)));
    if let Some((whole, (_, window))) =
        back.filter(|(_, (form, _))| *form == b.form(part) && b.u.chance(70))
    {
        return Some((whole, window));
    }
    let (mut shape, mut sizes) = (b.ir.shape(b.ir.type_of(part))?.to_vec(), b.sizes(part));
    if sizes.is_empty() || (sizes.len() < 3 && b.u.chance(30)) {
        let at = b.u.below(sizes.len() + 1);
        shape.insert(at, Some(1));
        sizes.insert(at, 1);
    }
    let (mut window, odds) = (Window::default(), b.u.one_of(&[0, 25, 50]));
    for (size, dim) in sizes.iter_mut().zip(shape) {
        let (offset, stride) = (b.u.one_of(&[0, 1, 0, 2]), b.u.one_of(&[1, 1, 1, 2]));
        window.statics.offsets.push(b.mixed(offset, odds, &mut window.dynamics[0]));
        window.statics.sizes.push(b.mixed(
            *size,
            if dim.is_some() { 0 } else { 100 },
            &mut window.dynamics[1],
        ));
        window.statics.strides.push(b.mixed(stride, odds / 3, &mut window.dynamics[2]));
        *size = offset + (*size - 1) * stride + b.u.between(1, 2);
    }
    (sizes.iter().product::<i64>() <= 100).then_some(())?;
    let form = b.tensor_form(sizes, b.element(part));
    Some((b.value(&form), window))
}

fn insert_slice(b: &mut Builder, kind: Kind) -> Option<()> {
    let given = b.some_tensor();
    let (part, whole, window) = if b.sizes(given).is_empty() || b.u.chance(50) {
        let (whole, window) = surroundings(b, given)?;
        (given, whole, window)
    } else {
        let (form, window) = earlier_window(b, given).filter(|_| b.u.chance(60)).or_else(|| {
            let window = b.window(&b.sizes(given), b.allows(Tensor::Cast));
            let ty = b.ir.slice_type(b.ir.type_of(given), &window.statics, &window.dropped)?;
            Some((Form { ty, sizes: window.sizes.clone() }, window))
        })?;
        (b.can_create(&form).then(|| b.value(&form))?, given, window)
    };
    let new = b.with_window(NewOp::new(kind).segment([part]).segment([whole]), window);
    b.produce(new, b.form(whole));
    Some(())
}

/// Forgets sizes and strides, or asserts the sizes that are known to hold.
fn cast(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.source_for(kind)?;
    let (from, sizes) = (b.ir.type_of(source), b.sizes(source));
    let operand = if b.u.chance(10) { without_rank(b, kind, source) } else { source };
    let shape: Vec<_> = sizes.iter().map(|&size| (!b.u.chance(50)).then_some(size)).collect();
    let forgets_layout = b.ir.layout(from).is_some() || (kind == MemRef::Cast && b.u.chance(40));
    let layout =
        forgets_layout.then(|| StridedLayout { strides: vec![None; sizes.len()], offset: None });
    b.derive(
        NewOp::new(kind).operands([operand]),
        source,
        b.ir.reshaped(from, &shape, layout),
        sizes,
    )
}

/// `source` cast to a type that has no rank. It can only be measured, or cast again.
fn without_rank(b: &mut Builder, kind: Kind, source: Value) -> Value {
    let mut ty = b.ir.type_kind(b.ir.type_of(source)).clone();
    match &mut ty {
        TypeKind::MemRef { shape, layout, .. } => (*shape, *layout) = (None, None),
        TypeKind::Tensor { shape, .. } => *shape = None,
        _ => {}
    }
    let unranked = b.compute(NewOp::new(kind).operands([source]), b.ir.ty(ty));
    let dim: Kind = if kind == MemRef::Cast { MemRef::Dim.into() } else { Tensor::Dim.into() };
    if b.allows(dim) && b.u.chance(40) {
        b.learn(unranked, Facts { sizes: b.sizes(source), ..Facts::default() });
        b.measure(dim, unranked, true);
    }
    unranked
}

fn collapse(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b
        .source_for(kind)
        .filter(|&source| b.sizes(source).len() > 1 && b.can_create(&b.form(source)))?;
    let sizes = b.sizes(source);
    let joined = 1 + b.u.below(sizes.len() - 1);
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for dim in 0..sizes.len() {
        match groups.last_mut() {
            Some(group) if dim == joined || b.u.chance(35) => group.push(dim),
            _ => groups.push(vec![dim]),
        }
    }
    let expansion = b
        .ir
        .defining_op(source)
        .filter(|&op| b.ir.kind(op) == Tensor::ExpandShape || b.ir.kind(op) == MemRef::ExpandShape);
    if let Some(op) = expansion.filter(|_| b.u.chance(40)) {
        groups = b.ir.reassociation(op);
    } else if sizes.iter().all(|&size| size == 1) && b.ir.has_static_shape(b.ir.type_of(source)) {
        groups.truncate(if b.u.chance(50) { 0 } else { groups.len() });
    }
    let collapsed =
        groups.iter().map(|group| group.iter().map(|&dim| sizes[dim]).product()).collect();
    let ty = b.ir.collapsed_type(b.ir.type_of(source), &groups)?;
    b.derive(
        NewOp::new(kind).operands([source]).attribute("reassociation", b.groups_attr(&groups)),
        source,
        ty,
        collapsed,
    )
}

fn expand(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.source_for(kind).filter(|&source| (1..4).contains(&b.sizes(source).len()))?;
    let (from, old_sizes) = (b.ir.type_of(source), b.sizes(source));
    let split = b.u.below(old_sizes.len());
    let (mut groups, mut sizes, mut shape, mut dynamic) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (dim, &size) in old_sizes.iter().enumerate() {
        let divisor =
            b.u.one_of(&(1..=size).rev().filter(|divisor| size % divisor == 0).collect::<Vec<_>>());
        let is_split = dim == split || (old_sizes.len() == 2 && b.u.chance(20));
        let factors = if is_split { vec![size / divisor, divisor] } else { vec![size] };
        let hidden = b.ir.shape(from)?[dim].is_none().then(|| b.u.below(factors.len()));
        groups.push((sizes.len()..sizes.len() + factors.len()).collect());
        for (at, factor) in factors.into_iter().enumerate() {
            shape.push(b.mixed(factor, if hidden == Some(at) { 100 } else { 0 }, &mut dynamic));
            sizes.push(factor);
        }
    }
    let new = NewOp::new(kind)
        .operands([source])
        .operands(dynamic)
        .attribute("reassociation", b.groups_attr(&groups))
        .attribute("static_output_shape", b.dims_attr(&shape));
    b.derive(new, source, b.ir.expanded_type(from, &shape, &groups)?, sizes)
}

fn transpose(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.source_for(kind).filter(|&source| b.sizes(source).len() > 1)?;
    let sizes = b.sizes(source);
    let order = b.u.permutation(sizes.len());
    let ty = b.ir.transposed_type(b.ir.type_of(source), &order)?;
    let new = NewOp::new(kind)
        .operands([source])
        .attribute("permutation", b.ir.affine_map_attr(projection(sizes.len(), &order)));
    b.derive(new, source, ty, order.iter().map(|&dim| sizes[dim]).collect())
}

/// `(d0, ...) -> (dims)`
pub(super) fn projection(rank: usize, dims: &[usize]) -> AffineMap {
    AffineMap {
        dims: rank as u32,
        symbols: 0,
        results: dims.iter().map(|&dim| AffineExpr::Dim(dim as u32)).collect(),
    }
}

/// A strided run of the elements of a contiguous buffer.
fn reinterpret(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.source_for(kind).filter(|&source| b.can_create(&b.form(source)))?;
    let window = b.window(&[b.sizes(source).iter().product()], true);
    let Slice { offsets, sizes: shape, strides } = window.statics.clone();
    let ty = b.ir.reshaped(
        b.ir.type_of(source),
        &shape,
        Some(StridedLayout { strides, offset: offsets[0] }),
    );
    let sizes = if window.dropped.is_empty() { window.sizes.clone() } else { vec![1] };
    let new = b.with_window(NewOp::new(kind).segment([source]), window);
    b.derive(new, source, ty, sizes)
}
