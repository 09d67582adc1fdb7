//! Shapes and layouts, and the result types of the ops that change them.

use itertools::izip;

use crate::{
    AffineExpr, AffineOperator, Attr, AttrKind, Context, DYNAMIC, Dim, Ir, Op, Type, TypeKind,
};

/// Where the elements of a memref lie: at `offset + sum(index * stride)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StridedLayout {
    /// The distance between neighbours along each dimension.
    pub strides: Vec<Dim>,
    /// Where the first element is.
    pub offset: Dim,
}

/// The static offsets, sizes and strides of a subview or slice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are named as in MLIR's syntax")]
pub struct Slice {
    pub offsets: Vec<Dim>,
    pub sizes: Vec<Dim>,
    pub strides: Vec<Dim>,
}

/// Zero times anything is zero, even if the other is dynamic.
fn multiply(a: Dim, b: Dim) -> Dim {
    if a == Some(0) || b == Some(0) {
        return Some(0);
    }
    Some(a?.wrapping_mul(b?)).filter(|&product| product != DYNAMIC)
}

fn add(a: Dim, b: Dim) -> Dim {
    Some(a?.wrapping_add(b?)).filter(|&sum| sum != DYNAMIC)
}

impl StridedLayout {
    /// Row-major order with no gaps.
    pub fn contiguous(shape: &[Dim]) -> Self {
        let mut strides = vec![None; shape.len()];
        let mut running = Some(1);
        for (stride, &size) in strides.iter_mut().zip(shape).rev() {
            *stride = running;
            // MLIR gives up at an empty dimension as it does at a dynamic one.
            running = multiply(running, size.filter(|&size| size > 0));
        }
        Self { strides, offset: Some(0) }
    }

    /// Adds `expr * factor` to the layout, unless it is not linear in the dimensions.
    fn accumulate(&mut self, expr: &AffineExpr, factor: Dim) -> Option<()> {
        if !expr.uses_dims() {
            self.offset = add(self.offset, multiply(expr.as_constant(), factor));
            return Some(());
        }
        match expr {
            &AffineExpr::Dim(dim) => {
                let stride = self.strides.get_mut(dim as usize)?;
                *stride = add(*stride, factor);
                Some(())
            }
            AffineExpr::Binary(AffineOperator::Add, sides) => {
                sides.iter().try_for_each(|side| self.accumulate(side, factor))
            }
            AffineExpr::Binary(AffineOperator::Mul, sides) => {
                let [lhs, rhs] = &**sides;
                let (varying, fixed) = if lhs.uses_dims() { (lhs, rhs) } else { (rhs, lhs) };
                self.accumulate(varying, multiply(factor, fixed.as_constant()))
            }
            _ => None,
        }
    }
}

impl Context {
    /// The number of dimensions of a vector, or of a ranked tensor or memref.
    pub fn rank(&self, ty: Type) -> Option<usize> {
        self.shape(ty).map(<[_]>::len)
    }

    /// Whether `ty` has a shape, and no dynamic size in it.
    pub fn has_static_shape(&self, ty: Type) -> bool {
        self.shape(ty).is_some_and(|shape| shape.iter().all(Option::is_some))
    }

    /// The product of a static shape, unless it overflows.
    pub fn element_count(&self, ty: Type) -> Option<i64> {
        self.shape(ty)?.iter().try_fold(1i64, |count, &size| count.checked_mul(size?))
    }

    /// The positions of the scalable dimensions of a vector.
    pub fn scalable_dims(&self, ty: Type) -> &[u32] {
        match self.type_kind(ty) {
            TypeKind::Vector { scalable, .. } => scalable,
            _ => &[],
        }
    }

    /// The `T` of `!async.value<T>`, `!RT.future<T>` or `!RT.rtptr<T>`.
    pub fn payload_type(&self, ty: Type) -> Option<Type> {
        match *self.type_kind(ty) {
            TypeKind::AsyncValue(ty) | TypeKind::Future(ty) | TypeKind::ReturnPointer(ty) => {
                Some(ty)
            }
            _ => None,
        }
    }

    /// The layout of a memref, unless it is the identity.
    pub fn layout(&self, ty: Type) -> Option<Attr> {
        match *self.type_kind(ty) {
            TypeKind::MemRef { layout, .. } => layout,
            _ => None,
        }
    }

    /// Whether a memref has no layout, or one that MLIR takes for the identity map.
    pub(crate) fn has_identity_layout(&self, ty: Type) -> bool {
        self.layout(ty).is_none_or(|layout| {
            matches!(self.attr_kind(layout), AttrKind::Strided { strides, offset: Some(0) } if **strides == [Some(1)])
        })
    }

    /// The memory space of a memref, unless it is the default.
    pub fn memory_space(&self, ty: Type) -> Option<Attr> {
        match *self.type_kind(ty) {
            TypeKind::MemRef { space, .. } => space,
            _ => None,
        }
    }

    /// The strides and offset of a ranked memref, if its layout can be put so.
    pub fn strided_layout(&self, ty: Type) -> Option<StridedLayout> {
        let shape = self.shape(ty).filter(|_| self.is_memref(ty))?;
        match self.layout(ty).map(|layout| self.attr_kind(layout)) {
            None => Some(StridedLayout::contiguous(shape)),
            Some(AttrKind::Strided { strides, offset }) => {
                Some(StridedLayout { strides: strides.to_vec(), offset: *offset })
            }
            Some(AttrKind::AffineMap(map)) if map.is_identity() => {
                Some(StridedLayout::contiguous(shape))
            }
            Some(AttrKind::AffineMap(map)) if map.results.len() == 1 => {
                let mut layout =
                    StridedLayout { strides: vec![Some(0); shape.len()], offset: Some(0) };
                layout.accumulate(&map.results[0], Some(1))?;
                Some(layout)
            }
            Some(_) => None,
        }
    }

    /// A tensor or memref like `ty` with another shape; for a memref, also another layout.
    pub fn reshaped(&self, ty: Type, shape: &[Dim], layout: Option<StridedLayout>) -> Type {
        let (shape, element) = (Some(shape.into()), self.element_type(ty));
        self.ty(match *self.type_kind(ty) {
            TypeKind::MemRef { space, .. } => {
                let layout = layout.map(|StridedLayout { strides, offset }| {
                    self.attr(AttrKind::Strided { strides: strides.into(), offset })
                });
                TypeKind::MemRef { shape, element, layout, space }
            }
            TypeKind::Tensor { encoding, .. } => TypeKind::Tensor { shape, element, encoding },
            _ => TypeKind::Tensor { shape, element, encoding: None },
        })
    }

    /// The result of `memref.subview` or `tensor.extract_slice`, less the dimensions in `dropped`.
    pub fn slice_type(&self, source: Type, slice: &Slice, dropped: &[usize]) -> Option<Type> {
        let kept = |dims: &[Dim]| -> Vec<Dim> {
            (0..dims.len()).filter(|at| !dropped.contains(at)).map(|at| dims[at]).collect()
        };
        if !self.is_memref(source) {
            return Some(self.reshaped(source, &kept(&slice.sizes), None));
        }
        let StridedLayout { mut strides, mut offset } = self.strided_layout(source)?;
        for (stride, &start, &step) in izip!(&mut strides, &slice.offsets, &slice.strides) {
            offset = add(offset, multiply(start, *stride));
            *stride = multiply(*stride, step);
        }
        let layout = StridedLayout { strides: kept(&strides), offset };
        Some(self.reshaped(source, &kept(&slice.sizes), Some(layout)))
    }

    /// The result of `collapse_shape`. `None` if a group is sure not to be contiguous.
    pub fn collapsed_type(&self, source: Type, groups: &[Vec<usize>]) -> Option<Type> {
        let sizes = self.shape(source)?;
        if groups.iter().flatten().any(|&dim| dim >= sizes.len()) {
            return None;
        }
        let size = |group: &Vec<usize>| {
            group.iter().try_fold(1i64, |size, &dim| Some(size.wrapping_mul(sizes[dim]?)))
        };
        let shape: Vec<_> = groups.iter().map(size).collect();
        if self.has_identity_layout(source) {
            return Some(self.reshaped(source, &shape, None));
        }
        let StridedLayout { strides: old, offset } = self.strided_layout(source)?;
        let mut strides = Vec::new();
        for group in groups {
            // The stride of a dimension of size one means nothing, and a dynamic one might be such.
            let last = group.iter().rposition(|&dim| sizes[dim] != Some(1)).unwrap_or(0);
            let dim = *group.get(last)?;
            let stride = old.get(dim)?.filter(|_| last == 0 || sizes[dim].is_some());
            let mut expected = stride;
            for pair in group.windows(2).rev() {
                expected = multiply(expected, sizes[pair[1]]);
                let actual = *old.get(pair[0])?;
                if sizes[pair[0]] != Some(1) && expected.zip(actual).is_some_and(|(a, b)| a != b) {
                    return None;
                }
            }
            strides.push(stride);
        }
        Some(self.reshaped(source, &shape, Some(StridedLayout { strides, offset })))
    }

    /// The result of `expand_shape` to `shape`.
    pub fn expanded_type(
        &self,
        source: Type,
        shape: &[Dim],
        groups: &[Vec<usize>],
    ) -> Option<Type> {
        if self.has_identity_layout(source) {
            return Some(self.reshaped(source, shape, None));
        }
        let StridedLayout { strides: old, offset } = self.strided_layout(source)?;
        let mut strides = vec![Some(1); shape.len()];
        for (group, mut stride) in groups.iter().zip(old) {
            for &dim in group.iter().rev() {
                *strides.get_mut(dim)? = stride;
                stride = multiply(stride, shape[dim]);
            }
        }
        Some(self.reshaped(source, shape, Some(StridedLayout { strides, offset })))
    }

    /// The result of `memref.transpose`: its dimension `i` is the source's `permutation[i]`.
    pub fn transposed_type(&self, source: Type, permutation: &[usize]) -> Option<Type> {
        let permute = |dims: &[Dim]| -> Option<Vec<Dim>> {
            permutation.iter().map(|&dim| dims.get(dim).copied()).collect()
        };
        let StridedLayout { strides, offset } = self.strided_layout(source)?;
        let layout = StridedLayout { strides: permute(&strides)?, offset };
        Some(self.reshaped(source, &permute(self.shape(source)?)?, Some(layout)))
    }
}

impl Ir {
    /// A list such as `static_sizes`, with `None` where an operand supplies the entry.
    pub fn static_dims(&self, op: Op, name: &str) -> Vec<Dim> {
        self.dense_array(op, name).iter().map(|&n| (n != DYNAMIC).then_some(n)).collect()
    }

    /// The static offsets, sizes and strides of `op`.
    pub fn static_slice(&self, op: Op) -> Slice {
        Slice {
            offsets: self.static_dims(op, "static_offsets"),
            sizes: self.static_dims(op, "static_sizes"),
            strides: self.static_dims(op, "static_strides"),
        }
    }

    /// The groups of dimensions of an `expand_shape` or `collapse_shape`.
    pub fn reassociation(&self, op: Op) -> Vec<Vec<usize>> {
        let items = |attr| self.as_array(attr).unwrap_or_default().iter();
        let dim = |&attr: &Attr| self.as_int(attr).map_or(usize::MAX, |dim| dim as usize);
        let groups = self.attribute(op, "reassociation").into_iter().flat_map(items);
        groups.map(|&group| items(group).map(dim).collect()).collect()
    }
}
