//! The ops of `linalg` that are not in the op table. The generic form of a named op has its body,
//! casts included, so only the indexing maps have to be known.

use irsmith_ir::AffineExpr::{Constant, Dim};
use irsmith_ir::AffineOperator::{Add, Mul};
use irsmith_ir::{AffineExpr, AffineMap, AttrKind, Ir, Op};
use itertools::Itertools;

use crate::machine::Machine;
use crate::outside::has_only;
use crate::stop::Step;

#[derive(Clone, Debug)]
pub(crate) enum LinalgOp {
    /// A structured op, with a map for each operand.
    Structured(Box<[AffineMap]>),
    Pack,
    Unpack,
}

const ELEMENTWISE: &[&str] = &[
    "abs",
    "ceil",
    "div",
    "div_unsigned",
    "elemwise_binary",
    "elemwise_unary",
    "erf",
    "exp",
    "fill_rng_2d",
    "floor",
    "log",
    "max",
    "min",
    "negf",
    "powf",
    "reciprocal",
    "round",
    "rsqrt",
    "select",
    "sqrt",
    "square",
    "tanh",
];

/// The loops that index the two inputs and the output.
const PRODUCTS: &[(&str, [&str; 3])] = &[
    ("batch_matmul_transpose_a", ["bkm", "bkn", "bmn"]),
    ("batch_matmul_transpose_b", ["bmk", "bnk", "bmn"]),
    ("batch_matvec", ["bmk", "bk", "bm"]),
    ("batch_mmt4d", ["bmkxz", "bnkyz", "bmnxy"]),
    ("batch_reduce_matmul", ["bmk", "bkn", "mn"]),
    ("batch_vecmat", ["bk", "bkn", "bn"]),
    ("matmul_transpose_a", ["km", "kn", "mn"]),
    ("matmul_transpose_b", ["mk", "nk", "mn"]),
    ("matmul_unsigned", ["mk", "kn", "mn"]),
    ("mmt4d", ["mkxz", "nkyz", "mnxy"]),
    ("quantized_batch_matmul", ["bmk", "bkn", "bmn"]),
    ("quantized_matmul", ["mk", "kn", "mn"]),
];

/// In the name of a convolution or a pooling, these letters are the dimensions with a window.
const SPATIAL: &str = "dhw";

impl LinalgOp {
    pub fn decode(ir: &Ir, op: Op, name: &str) -> Option<Self> {
        const RELAYOUT: &[&str] =
            &["inner_dims_pos", "outer_dims_perm", "static_inner_tiles", "operandSegmentSizes"];
        const STRUCTURED: &[&str] = &[
            "cast",
            "dilations",
            "fun",
            "indexing_maps",
            "kind",
            "operandSegmentSizes",
            "strides",
        ];
        match name {
            "pack" if has_only(ir, op, RELAYOUT) => Some(Self::Pack),
            "unpack" if has_only(ir, op, RELAYOUT) => Some(Self::Unpack),
            _ if has_only(ir, op, STRUCTURED) => {
                let maps = maps_of(ir, op, name)?;
                let ranks = ir.operands(op).iter().map(|&it| operand_rank(ir, it));
                let fits = ranks.eq(maps.iter().map(|map| map.results.len()));
                fits.then(|| Self::Structured(maps.into()))
            }
            _ => None,
        }
    }
}

fn operand_rank(ir: &Ir, operand: irsmith_ir::Value) -> usize {
    let ty = ir.type_of(operand);
    ir.rank(ty).filter(|_| !ir.is_vector(ty)).unwrap_or(0)
}

fn maps_of(ir: &Ir, op: Op, name: &str) -> Option<Vec<AffineMap>> {
    if let Some(maps) = ir.inherent(op, "indexing_maps") {
        let is_known = ["batch_reduce_matmul", "contract", "elementwise"].contains(&name);
        let maps = ir.as_array(maps).filter(|_| is_known)?;
        return maps.iter().map(|&map| ir.as_affine_map(map).cloned()).collect();
    }
    if ELEMENTWISE.contains(&name) {
        let dims = operand_rank(ir, *ir.operands(op).last()?) as u32;
        let map = |&operand| {
            let results = (0..operand_rank(ir, operand) as u32).map(Dim).collect();
            AffineMap { dims, symbols: 0, results }
        };
        return Some(ir.operands(op).iter().map(map).collect());
    }
    let letters = loops_of_linalg_op(name)?;
    let loops = letters.iter().rev().flat_map(|it| it.chars()).unique().collect_vec();
    let dim = |letter| loops.iter().position(|&it| it == letter).map(|at| Dim(at as u32));
    let factor = |name, at: usize| match ir.inherent(op, name).map(|it| ir.attr_kind(it)) {
        None => Some(Constant(1)),
        Some(AttrKind::Dense { elements, .. }) => {
            Some(Constant(*elements.get(at).or(elements.first())? as i64))
        }
        Some(_) => None,
    };
    let map = |letters: &str, has_window: bool| {
        let mut windows = 0..;
        let results = letters.chars().map(|letter| {
            if !(has_window && SPATIAL.contains(letter)) {
                return dim(letter);
            }
            let at = windows.next()?;
            let start = AffineExpr::binary(Mul, dim(letter)?, factor("strides", at)?);
            let offset = dim(letter.to_ascii_uppercase())?;
            Some(AffineExpr::binary(
                Add,
                start,
                AffineExpr::binary(Mul, offset, factor("dilations", at)?),
            ))
        });
        Some(AffineMap {
            dims: loops.len() as u32,
            symbols: 0,
            results: results.collect::<Option<_>>()?,
        })
    };
    let mut maps = vec![map(&letters[0], windowed(name).is_some())?, map(&letters[1], false)?];
    // A quantized op has its two zero points here.
    maps.extend(std::iter::repeat_n(map("", false)?, ir.operands(op).len().checked_sub(3)?));
    maps.push(map(&letters[2], false)?);
    Some(maps)
}

/// A letter for each dimension of the two inputs and the output of a product, a convolution or a
/// pooling, by its name without the dialect. Equal letters are one loop.
pub fn loops_of_linalg_op(name: &str) -> Option<[String; 3]> {
    let product = PRODUCTS.iter().find(|(known, _)| *known == name);
    product.map(|(_, letters)| letters.map(str::to_owned)).or_else(|| windowed(name))
}

/// The loops of the image, the filter and the output, from a name such as `conv_2d_nchw_fchw`.
/// Those over the window are in capitals.
fn windowed(name: &str) -> Option<[String; 3]> {
    let window = |letters: &str| -> String {
        letters
            .chars()
            .map(|it| if SPATIAL.contains(it) { it.to_ascii_uppercase() } else { it })
            .collect()
    };
    match name.split('_').collect_vec()[..] {
        ["conv", _, image, filter] | ["conv", _, image, filter, "q"] => {
            Some([image.to_owned(), window(filter), image.replace('c', "f")])
        }
        ["depthwise", "conv", _, image, filter] | ["depthwise", "conv", _, image, filter, "q"] => {
            let multiplier = if filter.contains('m') { "m" } else { "" };
            Some([image.to_owned(), window(filter), format!("{image}{multiplier}")])
        }
        ["pooling", image, "max" | "min" | "sum", ..] => {
            Some([image.to_owned(), window(&image.replace(['n', 'c'], "")), image.to_owned()])
        }
        _ => None,
    }
}

impl Machine<'_> {
    pub(crate) fn named_linalg(&mut self, op: &LinalgOp) -> Step {
        match op {
            LinalgOp::Structured(maps) => self.structured(maps.to_vec()),
            LinalgOp::Pack => self.pack(),
            LinalgOp::Unpack => self.unpack(),
        }
    }
}
