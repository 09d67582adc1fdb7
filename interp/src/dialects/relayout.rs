//! `linalg.pack` and `linalg.unpack`.

use irsmith_ir::DYNAMIC;
use itertools::Itertools;

use super::storage::Storage;
use crate::machine::Machine;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, points, position};

/// How the indices of a packed value follow from those of the plain one.
struct Tiling {
    /// The plain dimension of each outer one.
    outer: Vec<usize>,
    /// The plain dimension and the size of each inner one.
    inner: Vec<(usize, i64)>,
}

impl Tiling {
    fn tile_size(&self, dim: usize) -> i64 {
        self.inner.iter().find(|tile| tile.0 == dim).map_or(1, |tile| tile.1)
    }

    fn plain_indices(&self, packed: &[i64]) -> Dims {
        let mut indices = Dims::from_elem(0, self.outer.len());
        for (&dim, index) in self.outer.iter().zip(packed) {
            indices[dim] = index * self.tile_size(dim);
        }
        for (&(dim, _), index) in self.inner.iter().zip(&packed[self.outer.len()..]) {
            indices[dim] += index;
        }
        indices
    }
}

impl Machine<'_> {
    fn dynamic_tile_count(&self) -> Step<usize> {
        Ok(self.integers("static_inner_tiles")?.iter().filter(|&&size| size == DYNAMIC).count())
    }

    fn tiling(&self, plain: &[i64], packed: &[i64]) -> Step<Tiling> {
        let first = self.operands().len().saturating_sub(self.dynamic_tile_count()?);
        let sizes = self.mixed("static_inner_tiles", self.operands_from(first))?;
        let dims =
            |name| self.integers(name).map(|it| it.iter().map(|&dim| dim as usize).collect_vec());
        let outer = dims("outer_dims_perm").ok().filter(|it| !it.is_empty());
        let outer = outer.unwrap_or_else(|| (0..plain.len()).collect());
        let inner = dims("inner_dims_pos")?.into_iter().zip(sizes.iter().copied()).collect_vec();
        let is_valid = outer.iter().copied().sorted().eq(0..plain.len())
            && inner.iter().all(|tile| tile.0 < plain.len())
            && packed.len() == outer.len() + inner.len();
        if !is_valid {
            return Err(Halt::Unsupported);
        }
        let fits = sizes.iter().all(|&size| size > 0) && *sizes == packed[outer.len()..];
        require(fits, Reason::ShapeMismatch)?;
        self.reserve(packed)?;
        let tiling = Tiling { outer, inner };
        for (&dim, &count) in tiling.outer.iter().zip(packed) {
            let needed = (plain[dim] as u64).div_ceil(tiling.tile_size(dim) as u64) as i64;
            require(count >= needed, Reason::ShapeMismatch)?;
            if count > needed {
                self.doubt("a packed value has tiles that are all padding");
            }
        }
        Ok(tiling)
    }

    pub(super) fn pack(&mut self) -> Step {
        let (source, mut target) =
            (Storage::new(self.operand(0)?)?, Storage::new(self.operand(1)?)?);
        let tiling = self.tiling(source.shape(), target.shape())?;
        let has_padding = self.operands().len() > 2 + self.dynamic_tile_count()?;
        let padding = self.operand(2).ok().filter(|_| has_padding).cloned();
        for point in points(target.shape()) {
            let indices = tiling.plain_indices(&point);
            let element = match position(source.shape(), &indices) {
                Some(_) => source.read(self, &indices)?,
                None => padding.clone().ok_or(Reason::ShapeMismatch)?,
            };
            target.write(self, &point, element)?;
        }
        self.define_all(target.into_result())
    }

    pub(super) fn unpack(&mut self) -> Step {
        let (source, mut target) =
            (Storage::new(self.operand(0)?)?, Storage::new(self.operand(1)?)?);
        let tiling = self.tiling(target.shape(), source.shape())?;
        for point in points(source.shape()) {
            let indices = tiling.plain_indices(&point);
            if position(target.shape(), &indices).is_some() {
                let element = source.read(self, &point)?;
                target.write(self, &indices, element)?;
            }
        }
        self.define_all(target.into_result())
    }
}
