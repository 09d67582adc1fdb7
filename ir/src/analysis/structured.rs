//! The loop nests that linalg's structured ops stand for.

use crate::{AffineExpr, AffineMap, AffineOperator, AttrKind, Ir, Kind, Linalg, Op};

fn projection(loops: usize, dims: impl IntoIterator<Item = usize>) -> AffineMap {
    let results = dims.into_iter().map(|dim| AffineExpr::Dim(dim as u32)).collect();
    AffineMap { dims: loops as u32, symbols: 0, results }
}

impl Ir {
    /// For each operand of a structured op, the map from its loops to the operand's indices.
    pub fn loop_maps(&self, op: Op) -> Option<Vec<AffineMap>> {
        let Kind::Linalg(kind) = self.kind(op) else { return None };
        if let Some(maps) = self.attribute(op, "indexing_maps") {
            return self
                .as_array(maps)?
                .iter()
                .map(|&map| self.as_affine_map(map).cloned())
                .collect();
        }
        let operands = self.operands(op);
        let rank = |&operand| {
            let ty = self.type_of(operand);
            self.rank(ty).filter(|_| !self.is_vector(ty)).unwrap_or(0)
        };
        let loops = operands.iter().map(rank).max()?;
        let fixed = |loops, maps: [&[usize]; 3]| {
            maps.map(|dims| projection(loops, dims.iter().copied())).into()
        };
        let all = projection(loops, 0..loops);
        let listed = self.dense_array(op, "dimensions");
        let unlisted = projection(loops, (0..loops).filter(|&dim| !listed.contains(&(dim as i64))));
        Some(match kind {
            Linalg::Add | Linalg::Sub | Linalg::Mul | Linalg::Copy | Linalg::Fill | Linalg::Map => {
                operands.iter().map(|operand| projection(loops, 0..rank(operand))).collect()
            }
            Linalg::Broadcast => vec![unlisted, all],
            Linalg::Reduce => {
                [vec![all; operands.len() / 2], vec![unlisted; operands.len() / 2]].concat()
            }
            Linalg::Transpose => {
                let permutation = self.dense_array(op, "permutation");
                let inverse = (0..loops as i64)
                    .filter_map(|dim| permutation.iter().position(|&it| it == dim));
                vec![projection(loops, inverse), all]
            }
            Linalg::Dot => fixed(1, [&[0], &[0], &[]]),
            Linalg::Matvec => fixed(2, [&[0, 1], &[1], &[0]]),
            Linalg::Vecmat => fixed(2, [&[1], &[1, 0], &[0]]),
            Linalg::Matmul => fixed(3, [&[0, 2], &[2, 1], &[0, 1]]),
            Linalg::BatchMatmul => fixed(4, [&[0, 1, 3], &[0, 3, 2], &[0, 1, 2]]),
            Linalg::Conv1D | Linalg::Conv2D | Linalg::Conv3D => {
                self.convolution_maps(op, loops, false)
            }
            Linalg::Conv1DNwcWcf | Linalg::Conv2DNhwcHwcf | Linalg::Conv3DNdhwcDhwcf => {
                self.convolution_maps(op, loops.checked_sub(2)?, true)
            }
            Linalg::Generic | Linalg::Index | Linalg::Yield => return None,
        })
    }

    /// The loops run over the output, then the window, then the input channels.
    fn convolution_maps(&self, op: Op, spatial: usize, has_channels: bool) -> Vec<AffineMap> {
        let scaled = |dim: usize, name, axis: usize| {
            let factor = match self.attribute(op, name).map(|attr| self.attr_kind(attr)) {
                Some(AttrKind::Dense { elements, .. }) => elements.get(axis).or(elements.first()),
                _ => None,
            };
            let factor = AffineExpr::Constant(factor.map_or(1, |&bits| bits as i64));
            AffineExpr::binary(AffineOperator::Mul, AffineExpr::Dim(dim as u32), factor)
        };
        let extra = usize::from(has_channels);
        let window = spatial + 2 * extra;
        let loops = window + spatial + extra;
        let mut input = projection(loops, has_channels.then_some(0));
        input.results.extend((0..spatial).map(|axis| {
            let start = scaled(extra + axis, "strides", axis);
            AffineExpr::binary(AffineOperator::Add, start, scaled(window + axis, "dilations", axis))
        }));
        input.results.extend(has_channels.then_some(AffineExpr::Dim(loops as u32 - 1)));
        let filter = projection(loops, (window..loops).chain(has_channels.then(|| window - 1)));
        vec![input, filter, projection(loops, 0..window)]
    }
}
