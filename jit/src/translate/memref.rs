//! The `memref` and `bufferization` dialects.

use std::mem::offset_of;

use cranelift_codegen::ir::{InstBuilder, Value};
use irsmith_ir::{AffineExpr, Bufferization, MemRef};

use super::elementwise::ATOMIC_KINDS;
use super::emit::At;
use super::{Emitted, Translator};
use crate::Trap;
use crate::repr::Repr;
use crate::runtime::{Array, Layout, Runtime, Slice, Trapping, Words};

/// Reads a slice from a helper's arguments.
pub(super) fn read_slice(fixed: &irsmith_ir::Slice, words: &mut Words<'_>) -> Slice {
    Slice {
        offsets: words.fill(&fixed.offsets),
        sizes: words.fill(&fixed.sizes),
        strides: words.fill(&fixed.strides),
    }
}

impl Translator<'_, '_> {
    pub(super) fn memref(&mut self, kind: MemRef) -> Emitted<Vec<Value>> {
        match kind {
            MemRef::Alloc | MemRef::Alloca => self.allocate(&self.operands()?),
            MemRef::Realloc => {
                let new = self.allocate(&self.operands_from(1)?)?;
                self.helper(&[self.operand(0)?, new[0]], |runtime, words| {
                    let [mut old, mut new] = [(); 2].map(|()| runtime.array(words.word()));
                    old.sizes[0] = old.sizes[0].min(new.sizes[0]);
                    new.sizes[0] = old.sizes[0];
                    runtime.copy(&old, &new).and_then(|_| runtime.free(&old))
                });
                Some(new)
            }
            MemRef::Dealloc => {
                self.by_helper(|runtime, words| runtime.free(&runtime.array(words.word())))
            }
            MemRef::AllocaScope => self.body(0, &[]),
            MemRef::Load => self.load_element(),
            MemRef::Store => self.store_element_at(&self.operands_from(2)?),
            MemRef::AtomicRMW => {
                let (kind, operand) =
                    (*ATOMIC_KINDS.get(self.integer("kind")? as usize)?, self.operand(0)?);
                self.update(1, |this, old| {
                    kind.map_or(Some(operand), |kind| {
                        this.binary(kind, this.input(0)?, old, operand)
                    })
                })
            }
            MemRef::GenericAtomicRMW => self.update(0, |this, old| this.body(0, &[old])?.pop()),
            MemRef::Copy => self.copy(),
            MemRef::DmaStart => {
                let end_of =
                    |position| Some(position + 1 + self.ir.rank(self.operand_type(position)?)?);
                let (operands, target) = (self.operands()?, end_of(0)?);
                let count = end_of(target)?;
                let counts =
                    [&[self.operand(count)?], operands.get(end_of(count + 1)?..)?].concat();
                self.dma(
                    [
                        (0, operands[1..target].to_vec()),
                        (target, operands[target + 1..count].to_vec()),
                    ],
                    &counts,
                )
            }
            MemRef::DmaWait | MemRef::Prefetch | MemRef::Global => Some(Vec::new()),
            MemRef::GetGlobal => {
                let global = self.symbol("name")?;
                let position = self.unit.globals.iter().position(|&op| op == global)?;
                Some(vec![self.index(position as i64 + 1)])
            }
            MemRef::Dim => self.dimension(),
            MemRef::Rank => self.rank(),
            MemRef::AssumeAlignment | MemRef::DistinctObjects | MemRef::MemorySpaceCast => {
                self.operands()
            }
            MemRef::Cast => self.derive(|_, array, _| Ok(array)),
            MemRef::ExtractAlignedPointerAsIndex => {
                let array = self.descriptor(self.operand(0)?);
                let (data, start) = (
                    self.field(array, offset_of!(Array, data)),
                    self.field(array, offset_of!(Array, start)),
                );
                Some(vec![self.ins().iadd(data, start)])
            }
            MemRef::ExtractStridedMetadata => self.strided_metadata(),
            MemRef::SubView => self.subview(),
            MemRef::ReinterpretCast => {
                let fixed = self.ir.static_slice(self.op);
                self.derive(move |_, array, words| {
                    let Slice { offsets, sizes, strides } = read_slice(&fixed, words);
                    Array { offset: offsets.iter().sum(), ..array }
                        .with_dims(sizes.into_iter().zip(strides))
                })
            }
            MemRef::CollapseShape => self.collapse_shape(),
            MemRef::ExpandShape => self.expand_shape(),
            MemRef::Reshape => self.reshape(),
            MemRef::Transpose => {
                let dim = |expr: &AffineExpr| {
                    if let AffineExpr::Dim(dim) = *expr { Some(dim as usize) } else { None }
                };
                let order: Vec<_> =
                    self.map("permutation")?.results.iter().map(dim).collect::<Emitted<_>>()?;
                self.derive(move |_, array, _| {
                    array.with_dims(order.iter().map(|&dim| (array.sizes[dim], array.strides[dim])))
                })
            }
            MemRef::View => {
                let (dims, element) = (
                    self.dims(self.result_type()?)?,
                    self.output().filter(|&it| it != Repr::Handle)?,
                );
                // Other widths would let stray bits into the registers.
                (element.width() == 8 * element.bytes() as u32).then_some(())?;
                self.derive(move |_, array, words| {
                    let start = array.start.wrapping_add(array.offset).wrapping_add(words.word());
                    Array { start, offset: 0, element_bytes: element.bytes(), ..array }
                        .packed(&words.fill(&dims))
                })
            }
            MemRef::AllocaScopeReturn | MemRef::AtomicYield => None,
        }
    }

    /// A new array of the result's type, from its dynamic sizes and then its layout's symbols.
    pub(super) fn allocate(&mut self, arguments: &[Value]) -> Emitted<Vec<Value>> {
        let ty = self.result_type()?;
        let (layout, dims) = (Layout::of(self.ir, ty)?, self.dims(ty)?);
        Some(vec![self.helper(arguments, move |runtime, words| {
            let array = runtime.allocate(&layout, &words.fill(&dims), &words.rest())?;
            runtime.handle(array)
        })])
    }

    pub(super) fn load_element(&mut self) -> Emitted<Vec<Value>> {
        self.load_element_at(&self.operands_from(1)?)
    }

    /// Loads from the first operand.
    pub(super) fn load_element_at(&mut self, indices: &[Value]) -> Emitted<Vec<Value>> {
        Some(vec![self.load(self.operand(0)?, self.operand_type(0)?, At::Indices(indices))?])
    }

    /// Stores the first operand in the second.
    pub(super) fn store_element_at(&mut self, indices: &[Value]) -> Emitted<Vec<Value>> {
        let (element, array) = (self.operand(0)?, self.operand(1)?);
        self.store(array, self.operand_type(1)?, At::Indices(indices), element).map(|()| Vec::new())
    }

    /// Replaces an element of the operand at `position` with `new(old)`, and gives the old one.
    fn update(
        &mut self,
        position: usize,
        new: impl FnOnce(&mut Self, Value) -> Emitted<Value>,
    ) -> Emitted<Vec<Value>> {
        let (array, ty, indices) = (
            self.operand(position)?,
            self.operand_type(position)?,
            self.operands_from(position + 1)?,
        );
        let old = self.load(array, ty, At::Indices(&indices))?;
        let new = new(self, old)?;
        self.store(array, ty, At::Indices(&indices), new).map(|()| vec![old])
    }

    fn copy(&mut self) -> Emitted<Vec<Value>> {
        self.by_helper(|runtime, words| {
            runtime.copy(&runtime.array(words.word()), &runtime.array(words.word()))
        })
    }

    pub(super) fn dimension(&mut self) -> Emitted<Vec<Value>> {
        self.by_helper(|runtime, words| {
            runtime
                .array(words.word())
                .shape()
                .get(words.word() as usize)
                .copied()
                .ok_or(Trap::BadAccess)
        })
    }

    pub(super) fn rank(&mut self) -> Emitted<Vec<Value>> {
        self.by_helper(|runtime, words| Ok(runtime.array(words.word()).rank as i64))
    }

    /// Makes the result another view of the first operand. `view` is given the other operands.
    pub(super) fn derive(
        &mut self,
        view: impl Fn(&Runtime, Array, &mut Words<'_>) -> Trapping<Array> + Send + Sync + 'static,
    ) -> Emitted<Vec<Value>> {
        let ty = self.result_type()?;
        let (is_memref, declared) = (
            self.ir.is_memref(ty),
            self.ir.strided_layout(ty).map(|it| it.strides).unwrap_or_default(),
        );
        self.by_helper(move |runtime, words| {
            let source = words.word();
            if source == 0 {
                return Ok(0);
            }
            let mut array = view(runtime, runtime.array(source), words)?;
            // A stride that no index can multiply is whatever the type says it is.
            for (dim, stride) in declared.iter().enumerate() {
                array.strides[dim] =
                    stride.filter(|_| array.sizes[dim] == 1).unwrap_or(array.strides[dim]);
            }
            let is_packed = array.offset == 0
                && array.packed(array.shape())?.strides[..array.rank]
                    == array.strides[..array.rank];
            if is_memref || is_packed { runtime.handle(array) } else { runtime.duplicate(&array) }
        })
    }

    pub(super) fn subview(&mut self) -> Emitted<Vec<Value>> {
        let fixed = self.ir.static_slice(self.op);
        let (mut wanted, mut kept) = (self.ir.shape(self.result_type()?)?, Vec::new());
        for (dim, size) in fixed.sizes.iter().enumerate() {
            if *size != Some(1) || wanted.first() == Some(size) {
                wanted.split_off_first()?;
                kept.push(dim);
            }
        }
        self.derive(move |_, array, words| {
            let slice = array.slice(&read_slice(&fixed, words))?;
            slice.with_dims(kept.iter().map(|&dim| (slice.sizes[dim], slice.strides[dim])))
        })
    }

    pub(super) fn collapse_shape(&mut self) -> Emitted<Vec<Value>> {
        let groups = self.ir.reassociation(self.op);
        self.derive(move |_, array, _| {
            array.with_dims(groups.iter().map(|group| {
                let innermost = group.iter().rfind(|&&dim| array.sizes[dim] != 1).or(group.first());
                (
                    group.iter().map(|&dim| array.sizes[dim]).fold(1, i64::wrapping_mul),
                    innermost.map_or(1, |&dim| array.strides[dim]),
                )
            }))
        })
    }

    pub(super) fn expand_shape(&mut self) -> Emitted<Vec<Value>> {
        self.attribute("static_output_shape")?;
        let (groups, dims) =
            (self.ir.reassociation(self.op), self.ir.static_dims(self.op, "static_output_shape"));
        self.derive(move |_, array, words| {
            let mut expanded = array.packed(&words.fill(&dims))?;
            for (group, stride) in groups.iter().zip(array.strides) {
                for (position, &dim) in group.iter().enumerate() {
                    let inner = group[position + 1..].iter().map(|&dim| expanded.sizes[dim]);
                    expanded.strides[dim] = inner.fold(stride, i64::wrapping_mul);
                }
            }
            if expanded.count() == array.count() { Ok(expanded) } else { Err(Trap::ShapeMismatch) }
        })
    }

    pub(super) fn reshape(&mut self) -> Emitted<Vec<Value>> {
        self.derive(|runtime, array, words| {
            let sizes = runtime.read_all(&runtime.array(words.word()))?;
            array.packed(&sizes.into_iter().map(|size| size as i64).collect::<Vec<_>>())
        })
    }

    fn strided_metadata(&mut self) -> Emitted<Vec<Value>> {
        let mut results = self.derive(|_, array, _| Ok(Array { offset: 0, rank: 0, ..array }))?;
        let (array, rank) =
            (self.descriptor(self.operand(0)?), self.ir.rank(self.operand_type(0)?)?);
        let lists = [offset_of!(Array, sizes), offset_of!(Array, strides)];
        let fields = lists.into_iter().flat_map(|list| (0..rank).map(move |dim| list + 8 * dim));
        results.extend(
            [offset_of!(Array, offset)]
                .into_iter()
                .chain(fields)
                .map(|field| self.field(array, field)),
        );
        Some(results)
    }

    /// Copies at once between two operands, from the given indices on. `counts` holds the number
    /// of elements and perhaps a stride and a chunk size, for the side in slower memory.
    pub(super) fn dma(
        &mut self,
        ends: [(usize, Vec<Value>); 2],
        counts: &[Value],
    ) -> Emitted<Vec<Value>> {
        let space = |position| self.ir.as_int(self.ir.memory_space(self.operand_type(position)?)?);
        let strided_end =
            usize::from(space(ends[0].0).unwrap_or(0) > space(ends[1].0).unwrap_or(0));
        let ranks = [ends[0].1.len(), ends[1].1.len()];
        let arguments = [
            &[self.operand(ends[0].0)?],
            &ends[0].1[..],
            &[self.operand(ends[1].0)?],
            &ends[1].1,
            counts,
        ]
        .concat();
        self.helper(&arguments, move |runtime, words| {
            let mut ends = ranks.map(|rank| {
                let array = runtime.array(words.word());
                Array { offset: array.offset_of(&words.words(rank)), ..array }
            });
            let (count, stride, chunk) = (words.word(), words.word(), words.word());
            for (end, array) in ends.iter_mut().enumerate() {
                let is_strided = end == strided_end && chunk > 0;
                *array = if is_strided {
                    array.with_dims([(count / chunk + 1, stride), (chunk, 1)])
                } else {
                    array.packed(&[count])
                }?;
            }
            for (from, to) in ends[0].offsets().zip(ends[1].offsets()).take(count as usize) {
                runtime.write(&ends[1], to, runtime.read(&ends[0], from)?)?;
            }
            Ok(0)
        });
        Some(Vec::new())
    }

    pub(super) fn bufferization(&mut self, kind: Bufferization) -> Emitted<Vec<Value>> {
        match kind {
            Bufferization::AllocTensor => match self.group(1)? {
                copy if copy.is_empty() => self.allocate(&self.group(0)?),
                copy => Some(copy),
            },
            Bufferization::DeallocTensor => Some(Vec::new()),
            Bufferization::ToTensor => Some(vec![self.duplicate(self.operand(0)?)]),
            Bufferization::Clone | Bufferization::ToBuffer => {
                let layout = Layout::of(self.ir, self.result_type()?)?;
                self.by_helper(move |runtime, words| {
                    let source = runtime.array(words.word());
                    let target = runtime.allocate(&layout, source.shape(), &[])?;
                    runtime.copy(&source, &target).and_then(|_| runtime.handle(target))
                })
            }
            Bufferization::MaterializeInDestination if self.result_type().is_some() => {
                self.operands()
            }
            Bufferization::MaterializeInDestination => self.copy(),
            Bufferization::Dealloc => self.dealloc_unless_retained(),
        }
    }

    fn dealloc_unless_retained(&mut self) -> Emitted<Vec<Value>> {
        let (operands, count) = (self.operands()?, self.group(0)?.len());
        let split = move |runtime: &Runtime, words: &mut Words<'_>| {
            let candidates = words.words(count).into_iter().zip(words.words(count));
            let owned: Vec<_> = candidates
                .filter(|(_, is_owned)| *is_owned != 0)
                .map(|(it, _)| runtime.array(it))
                .collect();
            (owned, words.rest().into_iter().map(|it| runtime.array(it).buffer).collect::<Vec<_>>())
        };
        self.helper(&operands, move |runtime, words| {
            let (owned, mut spared) = split(runtime, words);
            for array in owned {
                if !spared.contains(&array.buffer) {
                    runtime.free(&array)?;
                    spared.push(array.buffer);
                }
            }
            Ok(0)
        });
        let is_owned = |position: usize| {
            self.scalar_helper(Repr::Int(1), &operands, move |runtime, words| {
                let (owned, retained) = split(runtime, words);
                Ok(owned.iter().any(|array| array.buffer == retained[position]).into())
            })
        };
        Some((0..operands.len().checked_sub(2 * count)?).map(is_owned).collect())
    }
}
