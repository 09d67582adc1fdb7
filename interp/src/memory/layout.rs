//! From the type of a memref to the cells that its elements occupy.

use std::rc::Rc;

use irsmith_ir::{AffineExpr, AffineMap, AffineOperator, AttrKind, Dim, Type, TypeKind};
use rustc_hash::FxHashSet;

use super::{Layout, Memory, Owner};
use crate::machine::Machine;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, Val, points, volume};

/// A memref. Its offset and strides count elements.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub buffer: usize,
    /// The cell at which offset zero lies.
    pub base: i64,
    pub offset: i64,
    pub sizes: Dims,
    pub strides: Dims,
    /// The shape of an element that is a vector.
    pub vector: Option<Dims>,
    /// How an element is laid out, if the buffer is one of bytes.
    pub element: Option<Rc<Layout>>,
}

impl From<View> for Val {
    fn from(view: View) -> Self {
        Self::MemRef(Rc::new(view))
    }
}

impl View {
    /// Whether equal indices name the same element in both.
    pub fn is_same(&self, other: &Self) -> bool {
        (self.buffer, self.base, self.offset) == (other.buffer, other.base, other.offset)
            && self.strides == other.strides
    }

    #[inline]
    pub fn cells_per_element(&self) -> i64 {
        match (&self.element, &self.vector) {
            (Some(layout), _) => layout.size() as i64,
            (None, shape) => shape.as_ref().map_or(1, |shape| volume(shape) as i64),
        }
    }

    /// The offset of the element at `indices`, which must be in bounds.
    #[inline]
    pub fn locate(&self, indices: &[i64]) -> Step<i64> {
        let mut offset = self.offset;
        for ((&index, &size), &stride) in indices.iter().zip(&self.sizes).zip(&self.strides) {
            require((0..size).contains(&index), Reason::OutOfBounds)?;
            offset = offset.wrapping_add(index.wrapping_mul(stride));
        }
        Ok(offset)
    }
}

/// The strides of a row-major layout.
pub(crate) fn packed_strides(sizes: &[i64]) -> Dims {
    let mut strides = Dims::from_elem(1, sizes.len());
    for dim in (1..sizes.len()).rev() {
        strides[dim - 1] = strides[dim].wrapping_mul(sizes[dim]);
    }
    strides
}

/// Whether `expr` is a sum of multiples of dimensions.
fn is_linear(expr: &AffineExpr) -> bool {
    match expr {
        AffineExpr::Binary(AffineOperator::Add | AffineOperator::Mul, sides) => {
            sides.iter().all(is_linear)
        }
        AffineExpr::Binary(..) => false,
        _ => true,
    }
}

impl<'p> Machine<'p> {
    fn layout_of(&self, ty: Type) -> Option<&'p AttrKind> {
        match self.ir.type_kind(ty) {
            TypeKind::MemRef { layout: Some(layout), .. } => Some(self.ir.attr_kind(*layout)),
            _ => None,
        }
    }

    /// The offset and strides that `ty` promises, unless it has the default layout or a map.
    pub(crate) fn declared_strides(&self, ty: Type) -> Option<(Dim, &'p [Dim])> {
        match self.layout_of(ty)? {
            AttrKind::Strided { strides, offset } => Some((*offset, strides)),
            _ => None,
        }
    }

    pub(crate) fn has_layout_map(&self, ty: Type) -> bool {
        matches!(self.layout_of(ty), Some(AttrKind::AffineMap(_)))
    }

    /// The shape of the elements of the memref type `ty`, if they are vectors.
    pub(crate) fn element_shape(&self, ty: Type) -> Step<Option<Dims>> {
        let element = self.ir.element_type(ty);
        let shape = self.ir.is_vector(element).then(|| self.static_shape(element)).transpose()?;
        match shape {
            Some(shape) if volume(&shape) > self.limits.elements => Err(Halt::TooLarge),
            shape => Ok(shape),
        }
    }

    /// Makes a buffer. What the layout leaves open and `symbols` do not supply is packed tightly.
    pub(crate) fn allocate(
        &mut self,
        ty: Type,
        sizes: &[i64],
        symbols: &[i64],
        owner: Owner,
    ) -> Step<View> {
        require(sizes.iter().all(|&size| size >= 0), Reason::ShapeMismatch)?;
        if sizes.iter().any(|&size| size as u64 > self.limits.elements) {
            return Err(Halt::TooLarge);
        }
        let (offset, strides) = match self.layout_of(ty) {
            None => (0, packed_strides(sizes)),
            Some(AttrKind::Strided { strides, offset }) => {
                fill_strides(*offset, strides, sizes, symbols)
            }
            Some(AttrKind::AffineMap(map)) => self.strides_of_map(map, sizes, symbols)?,
            Some(_) => return Err(Halt::Unsupported),
        };
        let (mut first, mut last) = (i128::from(offset), i128::from(offset));
        for (&size, &stride) in sizes.iter().zip(&strides) {
            let reach = i128::from((size - 1).max(0)) * i128::from(stride);
            first += reach.min(0);
            last += reach.max(0);
        }
        let vector = self.element_shape(ty)?;
        let layout = self.layout(self.ir.element_type(ty));
        let alignment = layout.as_ref().map_or(1, |layout| layout.alignment);
        let element = self.program.has_llvm.then_some(layout).transpose()?;
        let most = if element.is_some() { self.limits.memory } else { self.limits.elements };
        let mut view =
            View { buffer: 0, base: 0, offset, sizes: sizes.into(), strides, vector, element };
        let (first, lanes) = (first.min(0), i128::from(view.cells_per_element()));
        let cells = if sizes.contains(&0) { 0 } else { (last - first + 1).saturating_mul(lanes) };
        if cells > most.into() || volume(sizes) > self.limits.elements {
            return Err(Halt::TooLarge);
        }
        self.spend(cells as u64 / 8)?;
        self.memory.claim(cells as u64 + Memory::RECORD_CELLS, self.limits.memory)?;
        view.base = first.wrapping_mul(-lanes) as i64;
        view.buffer = self.memory.add(cells as usize, alignment, owner, self.current);
        Ok(view)
    }

    /// A map that no strides express can be seen through only by its indices, so such a buffer is
    /// simply stored in their order.
    fn strides_of_map(&self, map: &AffineMap, sizes: &[i64], symbols: &[i64]) -> Step<(i64, Dims)> {
        let image = |point: &[i64]| {
            let symbols = symbols.iter().copied().chain(std::iter::repeat(1));
            let inputs: Dims = point.iter().copied().chain(symbols).take(map.inputs()).collect();
            self.map_indices(map, &inputs)
        };
        if let [expr] = &map.results[..]
            && is_linear(expr)
            && symbols.len() == map.symbols as usize
        {
            let unit = |dim| (0..sizes.len()).map(|at| i64::from(at == dim)).collect::<Dims>();
            let offset = image(&unit(sizes.len()))?[0];
            let strides =
                (0..sizes.len()).map(|dim| Ok(image(&unit(dim))?[0].wrapping_sub(offset)));
            return Ok((offset, strides.collect::<Step<_>>()?));
        }
        let count = self.reserve(sizes)?;
        let images = points(sizes).map(|point| image(&point)).collect::<Step<FxHashSet<_>>>()?;
        if images.len() < count || images.iter().flatten().any(|&index| index < 0) {
            self.doubt("a layout map is negative or not one-to-one");
        }
        Ok((0, packed_strides(sizes)))
    }

    /// Checks `view` against the static sizes, offset and strides of `ty`.
    pub(crate) fn check_view(&self, ty: Type, view: &View) -> Step {
        self.check_shape(ty, &view.sizes)?;
        if self.ir.shape(ty).is_none() || self.has_layout_map(ty) || view.sizes.contains(&0) {
            return Ok(());
        }
        let packed = packed_strides(&view.sizes);
        let declared = self.declared_strides(ty);
        let stride_fits = |dim: usize| {
            let stride = declared.map_or(Some(packed[dim]), |(_, strides)| *strides.get(dim)?);
            view.sizes[dim] == 1 || stride.is_none_or(|stride| stride == view.strides[dim])
        };
        let offset_fits = declared.map_or(Some(0), |it| it.0).is_none_or(|it| it == view.offset);
        require(offset_fits && (0..packed.len()).all(stride_fits), Reason::ShapeMismatch)
    }
}

fn fill_strides(offset: Dim, declared: &[Dim], sizes: &[i64], symbols: &[i64]) -> (i64, Dims) {
    let mut symbols = symbols.iter().copied();
    let offset = offset.or_else(|| symbols.next()).unwrap_or(0);
    let known: Vec<_> = declared.iter().map(|stride| stride.or_else(|| symbols.next())).collect();
    let reach = |stride: i64, size: i64| stride.saturating_abs().saturating_mul((size - 1).max(0));
    let reaches = known.iter().zip(sizes).map(|(stride, &size)| reach(stride.unwrap_or(0), size));
    let mut extent = reaches.fold(1, i64::saturating_add);
    let mut strides = Dims::from_elem(0, sizes.len());
    for ((stride, known), &size) in strides.iter_mut().zip(known).zip(sizes).rev() {
        *stride = known.unwrap_or(extent);
        if known.is_none() {
            extent = extent.saturating_mul(size.max(1));
        }
    }
    (offset, strides)
}
