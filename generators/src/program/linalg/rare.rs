//! The named structured ops that are not in the op table. Each gets the body that its name implies.

use irsmith_interp::loops_of_linalg_op;
use irsmith_ir::{Arith, Kind, Math, NewOp, Scalar, Type, Value};
use itertools::Itertools;

use super::named::numbers;
use super::space::{Space, Subscript, loops};
use super::{ADD, MULTIPLY, Operator, arithmetic, widened, wider};
use crate::choices::Choices;
use crate::program::builder::Builder;
use crate::program::features::{Table, Theme};

/// What an elementwise op computes.
#[derive(Clone, Copy)]
enum Function {
    Math(Math),
    Negation,
    Square,
    Reciprocal,
    Binary(Operator),
    UnsignedDivision,
    Select,
}

const MAXIMUM: Operator = [Arith::MaxSI, Arith::MaximumF];
const MINIMUM: Operator = [Arith::MinSI, Arith::MinimumF];
const SUBTRACT: Operator = [Arith::SubI, Arith::SubF];

/// Each with its case of `linalg.elementwise`, where that is not its own name.
const ELEMENTWISE: &[(&str, Option<&str>, Function)] = &[
    ("linalg.abs", None, Function::Math(Math::AbsF)),
    ("linalg.ceil", None, Function::Math(Math::Ceil)),
    ("linalg.erf", None, Function::Math(Math::Erf)),
    ("linalg.exp", None, Function::Math(Math::Exp)),
    ("linalg.floor", None, Function::Math(Math::Floor)),
    ("linalg.log", None, Function::Math(Math::Log)),
    ("linalg.powf", None, Function::Math(Math::PowF)),
    ("linalg.round", None, Function::Math(Math::Round)),
    ("linalg.rsqrt", None, Function::Math(Math::Rsqrt)),
    ("linalg.sqrt", None, Function::Math(Math::Sqrt)),
    ("linalg.tanh", None, Function::Math(Math::Tanh)),
    ("linalg.negf", None, Function::Negation),
    ("linalg.square", None, Function::Square),
    ("linalg.reciprocal", None, Function::Reciprocal),
    ("linalg.div", None, Function::Binary([Arith::DivSI, Arith::DivF])),
    ("linalg.max", Some("max_signed"), Function::Binary(MAXIMUM)),
    ("linalg.min", Some("min_signed"), Function::Binary(MINIMUM)),
    ("linalg.div_unsigned", None, Function::UnsignedDivision),
    ("linalg.select", None, Function::Select),
];
const ANY_ELEMENTWISE: &str = "linalg.elementwise";

/// The products, convolutions and poolings. The interpreter knows their loops.
const ACCUMULATING: &str = "
    linalg.batch_matvec linalg.batch_vecmat linalg.mmt4d linalg.batch_mmt4d
    linalg.batch_reduce_matmul linalg.quantized_matmul linalg.quantized_batch_matmul
    linalg.conv_1d_ncw_fcw linalg.conv_2d_nchw_fchw linalg.conv_2d_nchw_fchw_q
    linalg.conv_2d_ngchw_fgchw linalg.conv_2d_ngchw_gfchw linalg.conv_2d_ngchw_gfchw_q
    linalg.conv_2d_nhwc_fhwc linalg.conv_2d_nhwc_fhwc_q linalg.conv_2d_nhwc_hwcf_q
    linalg.conv_2d_nhwgc_gfhwc linalg.conv_2d_nhwgc_gfhwc_q linalg.conv_3d_ncdhw_fcdhw
    linalg.conv_3d_ndhwc_dhwcf_q linalg.depthwise_conv_1d_ncw_cw linalg.depthwise_conv_1d_nwc_wc
    linalg.depthwise_conv_1d_nwc_wcm linalg.depthwise_conv_2d_nchw_chw
    linalg.depthwise_conv_2d_nhwc_hwc linalg.depthwise_conv_2d_nhwc_hwc_q
    linalg.depthwise_conv_2d_nhwc_hwcm linalg.depthwise_conv_2d_nhwc_hwcm_q
    linalg.depthwise_conv_3d_ncdhw_cdhw linalg.depthwise_conv_3d_ndhwc_dhwc
    linalg.depthwise_conv_3d_ndhwc_dhwcm linalg.pooling_nchw_max linalg.pooling_nchw_sum
    linalg.pooling_ncw_max linalg.pooling_ncw_sum linalg.pooling_ndhwc_max linalg.pooling_ndhwc_min
    linalg.pooling_ndhwc_sum linalg.pooling_nhwc_max linalg.pooling_nhwc_max_unsigned
    linalg.pooling_nhwc_min linalg.pooling_nhwc_min_unsigned linalg.pooling_nhwc_sum
    linalg.pooling_nwc_max linalg.pooling_nwc_max_unsigned linalg.pooling_nwc_min
    linalg.pooling_nwc_min_unsigned linalg.pooling_nwc_sum";

pub(super) fn register(table: &mut Table) {
    table.add_by_name(Theme::RareLinalg, 1, ELEMENTWISE.iter().map(|it| it.0), elementwise);
    table.add_by_name(Theme::RareLinalg, 8, [ANY_ELEMENTWISE], elementwise);
    table.add_by_name(Theme::RareLinalg, 1, ACCUMULATING.split_whitespace(), accumulating);
    table.add_by_name(Theme::RareLinalg, 8, ["linalg.contract"], contract);
}

impl Function {
    /// The element types of its inputs, if it takes `element`.
    fn inputs(self, element: Type) -> Option<Vec<Type>> {
        let (count, is_taken) = match self {
            Self::Select => return Some(vec![Type::I1, element, element]),
            Self::Math(kind) => (kind.row().operands.len(), element.is_float()),
            Self::Negation | Self::Reciprocal | Self::Square => (1, element.is_float()),
            Self::Binary(_) => (2, true),
            Self::UnsignedDivision => (2, !element.is_float()),
        };
        is_taken.then(|| vec![element; count])
    }

    fn apply(self, b: &mut Builder, items: &[Value], element: Type) -> Value {
        let (kind, operands): (Kind, _) = match self {
            Self::Binary(operator) => return arithmetic(b, operator, items[0], items[1]),
            Self::Math(kind) => (kind.into(), items.to_vec()),
            Self::Negation => (Arith::NegF.into(), items.to_vec()),
            Self::Square => (Arith::MulF.into(), vec![items[0]; 2]),
            Self::Reciprocal => {
                // Inside the body, where nothing changes it.
                let one = b.ir.number_attr(
                    element,
                    crate::numbers::integer(element.scalar().unwrap_or(Scalar::Index), 1),
                );
                let one = b.compute(NewOp::new(Arith::Constant).attribute("value", one), element);
                (Arith::DivF.into(), vec![one, items[0]])
            }
            Self::UnsignedDivision => (Arith::DivUI.into(), items.to_vec()),
            Self::Select => (Arith::Select.into(), items.to_vec()),
        };
        b.compute(NewOp::new(kind).operands(operands), element)
    }
}

fn with_maps(b: &Builder, new: NewOp, space: &Space) -> NewOp {
    let maps = space.inputs.iter().chain([&space.output]).map(|it| space.map(b, it));
    new.attribute("indexing_maps", b.ir.array_attr(maps))
}

fn elementwise(b: &mut Builder, kind: Kind) -> Option<()> {
    let own = ELEMENTWISE.iter().copied().find(|it| it.0 == b.ir.kind_name(kind));
    let (name, case, function) = own.unwrap_or_else(|| b.u.one_of(ELEMENTWISE));
    let mut operands = numbers(b)?;
    let (element, all) = (operands.element, loops(0..operands.sizes.len()));
    let elements = function.inputs(element)?;
    // Memory has no single bits.
    (operands.on_tensors || !elements.contains(&Type::I1)).then_some(())?;
    let sizes = operands.sizes.clone();
    let mut space = Space { sizes, reduced: Vec::new(), inputs: Vec::new(), output: all.clone() };
    for &element in &elements {
        let mut subscripts = all.clone();
        if own.is_none() && b.u.chance(35) {
            b.u.shuffle(&mut subscripts);
            subscripts.truncate(all.len().saturating_sub(b.u.below(2)));
        }
        operands.input(b, &space.extents(&subscripts), element);
        space.inputs.push(subscripts);
    }
    operands.output(b, &space.sizes, element, false);
    let mut new = operands.segments(kind);
    if own.is_none() {
        let case = case.or(name.strip_prefix("linalg."))?;
        new = with_maps(b, new, &space)
            .attribute("kind", b.ir.enum_attr("linalg.elementwise_kind", case));
    }
    operands
        .finish(b, new, |b, items, _| vec![function.apply(b, &items[..elements.len()], element)]);
    Some(())
}

/// The loops that `letters` name for the two inputs and the output, and the strides and dilations.
/// A capital is the loop over the window along the small letter.
fn space_of(b: &mut Builder, letters: &[String; 3]) -> (Space, [Vec<i64>; 2]) {
    // Where the maps are written out, the batch comes first even if it is summed over.
    let in_order = [&letters[0][..1], &letters[2], &letters[1], &letters[0]];
    let names = in_order.iter().flat_map(|it| it.chars()).unique().collect_vec();
    let dim = |letter: char| names.iter().position(|&it| it == letter);
    let most = if names.len() > 4 { 2 } else { 3 };
    let sizes = names.iter().map(|_| b.u.one_of(&[1, 2, most, 1])).collect();
    let mut factors = [Vec::new(), Vec::new()];
    let mut slide = |letter: char| match dim(letter).zip(dim(letter.to_ascii_uppercase())) {
        Some((place, window)) => {
            let drawn = [(); 2].map(|()| b.u.one_of(&[1, 1, 2]));
            factors.iter_mut().zip(drawn).for_each(|(list, factor)| list.push(factor));
            Some(Subscript::Window([(place, drawn[0]), (window, drawn[1])]))
        }
        None => dim(letter).map(Subscript::Loop),
    };
    let image = letters[0].chars().filter_map(&mut slide).collect();
    let [filter, output] = [1, 2].map(|at| loops(letters[at].chars().filter_map(dim)));
    let reduced = names.iter().positions(|&it| !letters[2].contains(it)).collect();
    (Space { sizes, reduced, inputs: vec![image, filter], output }, factors)
}

fn accumulating(b: &mut Builder, kind: Kind) -> Option<()> {
    let name = b.ir.kind_name(kind).strip_prefix("linalg.")?.to_owned();
    let (space, factors) = space_of(b, &loops_of_linalg_op(&name)?);
    let has = |word: &str| name.split('_').contains(&word);
    let combiner = match (has("max"), has("min"), has("unsigned")) {
        (true, _, true) => [Arith::MaxUI; 2],
        (_, true, true) => [Arith::MinUI; 2],
        (true, ..) => MAXIMUM,
        (_, true, _) => MINIMUM,
        _ => ADD,
    };
    let (is_pooling, is_unsigned) = (has("pooling"), has("unsigned"));
    let is_quantized = has("q") || has("quantized");
    let mut operands = numbers(b)?;
    let (narrow, wide) = match operands.element {
        _ if is_quantized => (Type::I8, Type::I32),
        element if is_unsigned && element.is_float() => (Type::I32, Type::I32),
        element => {
            (element, Some(wider(b, element)).filter(|it| !it.is_float()).unwrap_or(element))
        }
    };
    space.inputs.iter().for_each(|it| operands.input(b, &space.extents(it), narrow));
    if is_quantized {
        operands.inputs.extend([(); 2].map(|()| b.scalar(wide)));
    }
    operands.output(b, &space.extents(&space.output), wide, true);
    let mut new = operands.segments(kind);
    for (name, values) in ["strides", "dilations"].into_iter().zip(factors) {
        if !values.is_empty() {
            let ty = b.ir.tensor_type(&[Some(values.len() as i64)], Type::I64);
            new = new.attribute(name, b.ir.dense_attr(ty, values.iter().map(|&it| it as u128)));
        }
    }
    if has("reduce") {
        new = with_maps(b, new, &space);
    }
    operands.finish(b, new, |b, items, _| {
        let factor = |b: &mut Builder, at: usize| {
            let item = widened(b, items[at], wide, is_unsigned);
            if is_quantized { arithmetic(b, SUBTRACT, item, items[2 + at]) } else { item }
        };
        let mut term = factor(b, 0);
        if !is_pooling {
            let other = factor(b, 1);
            term = arithmetic(b, MULTIPLY, term, other);
        }
        vec![arithmetic(b, combiner, items[items.len() - 1], term)]
    });
    Some(())
}

fn contract(b: &mut Builder, kind: Kind) -> Option<()> {
    let operands = numbers(b)?;
    let space = Space::contraction(b, &operands.sizes);
    super::named::accumulate(b, kind, operands, &space, |b, new| with_maps(b, new, &space));
    Some(())
}
