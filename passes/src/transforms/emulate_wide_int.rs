//! `arith-emulate-wide-int`
//!
//! An integer of twice the widest supported width becomes two values, its low and its high half.
//! Around an op that is not emulated, the halves are joined and split again.

use irsmith_ir::{Arith, InsertPoint, Ir, Kind, Linalg, NewOp, Op, Scf, Type, Value};

use super::retype;
use crate::conversion::RewriteError::NoMatch;
use crate::conversion::{
    BlockPoint, Conversion, Direction, Legality, Pattern, TypeConverter, stock,
};
use crate::emit::{Emit, Site};
use crate::registry::{Options, PassResult, Stop};
use crate::{PassInfo, PassOption};

pub(super) const PASS: PassInfo = PassInfo {
    name: "arith-emulate-wide-int",
    description: "Compute with integers that are too wide as pairs of halves",
    options: &[PassOption {
        name: "widest-int-supported",
        description: "The width of a half: a power of two from 2 to 64",
        values: &["32", "8", "16", "64"],
    }],
    interests: &["arith.addi", "arith.muli", "arith.shli", "arith.cmpi", "async.execute"],
    run,
};

#[rustfmt::skip]
const EMULATED: &[Arith] = &[
    Arith::Constant, Arith::AddI, Arith::SubI, Arith::MulI, Arith::AndI, Arith::OrI, Arith::XOrI,
    Arith::ShLI, Arith::ShRSI, Arith::ShRUI, Arith::CmpI, Arith::Select, Arith::MinSI, Arith::MinUI,
    Arith::MaxSI, Arith::MaxUI, Arith::ExtSI, Arith::ExtUI, Arith::TruncI, Arith::IndexCast,
    Arith::IndexCastUI, Arith::DivSI, Arith::DivUI, Arith::RemSI, Arith::RemUI,
];

/// The predicates of `arith.cmpi` that are used by name.
const EQ: i128 = 0;
const NE: i128 = 1;
const SLT: i128 = 2;
const ULT: i128 = 6;
const UGE: i128 = 9;

/// The low half, then the high half.
type Pair = [Value; 2];

fn run(ir: &mut Ir, root: Op, options: &Options<'_>) -> PassResult {
    let width = u32::try_from(options.integer("widest-int-supported")).unwrap_or(0);
    if !width.is_power_of_two() || !(2..=64).contains(&width) {
        return Err(Stop::Declined("the width must be a power of two from 2 to 64".to_owned()));
    }
    let (half, wide) = (Type::int(width), Type::int(2 * width));
    let mut converter = TypeConverter::new();
    converter.map(wide, [half, half]).rule(stock::async_value_rule);
    converter.materialize(Direction::Target, move |builder, values, types| {
        let &[whole] = values else { return None };
        (types == [half, half] && builder.type_of(whole) == wide).then(|| {
            let distance = builder.constant(wide, width.into());
            let high = builder.binary(Arith::ShRUI, whole, distance);
            [whole, high].map(|part| builder.cast(Arith::TruncI, part, half)).into()
        })
    });
    converter.materialize(Direction::Source, move |builder, values, types| {
        let pair = Pair::try_from(values).ok().filter(|_| types == [wide])?;
        let [low, high] = pair.map(|part| builder.cast(Arith::ExtUI, part, wide));
        let distance = builder.constant(wide, width.into());
        let high = builder.binary(Arith::ShLI, high, distance);
        Some(vec![builder.binary(Arith::OrI, low, high)])
    });
    let (mut conversion, converter) = (Conversion::new(), &converter);
    conversion.target.legal("*");
    for &kind in EMULATED {
        conversion.target.dynamic(kind.name(), move |ir, op| {
            let is_split =
                [ir.operands(op), ir.results(op)].iter().any(|it| !converter.are_legal(ir, it));
            if is_split && !is_implied(ir, op) { Legality::Unknown } else { Legality::Legal }
        });
        let pattern = Pattern::new(kind, move |rewriter, op, operands| {
            let mut halves = Halves { site: Site { rewriter, op }, half, width };
            let result = halves.emulate(kind, operands).ok_or(NoMatch)?;
            Ok(rewriter.replace_with_groups(op, vec![result])?)
        });
        conversion.add(pattern.with_converter(converter));
    }
    retype::convert(ir, root, conversion, converter)
}

/// Whether `op` is in the body of a linalg op whose name says what that body is.
fn is_implied(ir: &Ir, op: Op) -> bool {
    match ir.parent_op(op).map(|parent| ir.kind(parent)) {
        Some(Kind::Linalg(kind)) => !matches!(kind, Linalg::Generic | Linalg::Map | Linalg::Reduce),
        _ => false,
    }
}

struct Halves<'a, 'r> {
    site: Site<'a, 'r>,
    half: Type,
    width: u32,
}

impl Halves<'_, '_> {
    fn emulate(&mut self, kind: Arith, operands: &[Vec<Value>]) -> Option<Vec<Value>> {
        let (ir, op) = (self.site.ir(), self.site.op);
        let pair = |at: usize| Pair::try_from(operands[at].as_slice()).ok();
        let result = ir.type_of(ir.results(op)[0]);
        let halves = match kind {
            Arith::Constant => {
                let bits = ir.as_int(ir.attribute(op, "value")?)?;
                [bits, bits >> self.width].map(|part| self.site.constant(self.half, part))
            }
            Arith::CmpI => {
                let predicate = ir.as_int(ir.attribute(op, "predicate")?)?;
                return Some(vec![self.compare(predicate, pair(0)?, pair(1)?)]);
            }
            Arith::TruncI | Arith::ExtSI | Arith::ExtUI | Arith::IndexCast | Arith::IndexCastUI => {
                let signed = matches!(kind, Arith::ExtSI | Arith::IndexCast);
                match *operands[0] {
                    [source] => self.split(signed, source)?,
                    _ => return Some(vec![self.join(signed, pair(0)?, result)?]),
                }
            }
            Arith::DivUI | Arith::RemUI => {
                self.divide(pair(0)?, pair(1)?)?[usize::from(kind == Arith::RemUI)]
            }
            Arith::DivSI | Arith::RemSI => {
                let (a, b) = (pair(0)?, pair(1)?);
                let signs = [a, b].map(|it| self.filler(true, it[1]));
                let (a, b) = (self.with_sign(a, signs[0]), self.with_sign(b, signs[1]));
                let [quotient, remainder] = self.divide(a, b)?;
                if kind == Arith::RemSI {
                    self.with_sign(remainder, signs[0])
                } else {
                    let sign = self.site.binary(Arith::XOrI, signs[0], signs[1]);
                    self.with_sign(quotient, sign)
                }
            }
            Arith::Select => self.select(operands[0][0], pair(1)?, pair(2)?),
            Arith::ShLI | Arith::ShRSI | Arith::ShRUI => self.shift(kind, pair(0)?, pair(1)?[0]),
            _ => self.binary(kind, pair(0)?, pair(1)?),
        };
        Some(halves.into())
    }

    /// `value` as an integer or index of another width.
    fn resize(&mut self, signed: bool, value: Value, to: Type) -> Value {
        let ir = self.site.ir();
        let from = ir.type_of(value);
        let kind = match ([from, to].contains(&Type::INDEX), signed) {
            _ if from == to => return value,
            (true, true) => Arith::IndexCast,
            (true, false) => Arith::IndexCastUI,
            _ if ir.bit_width(to) < ir.bit_width(from) => Arith::TruncI,
            (_, true) => Arith::ExtSI,
            (_, false) => Arith::ExtUI,
        };
        self.site.cast(kind, value, to)
    }

    /// The halves of `value`, which is of another type, extended or cut to the wide one.
    fn split(&mut self, signed: bool, value: Value) -> Option<Pair> {
        let ty = self.site.ir().type_of(value);
        let is_longer = self.site.ir().bit_width(ty)? > self.width;
        let low = self.resize(signed, value, self.half);
        if !is_longer {
            return Some([low, self.filler(signed, low)]);
        }
        let distance = self.site.constant(ty, self.width.into());
        let high =
            self.site.binary(if signed { Arith::ShRSI } else { Arith::ShRUI }, value, distance);
        Some([low, self.resize(signed, high, self.half)])
    }

    /// The value of these halves, extended or cut to `to`.
    fn join(&mut self, signed: bool, [low, high]: Pair, to: Type) -> Option<Value> {
        let is_longer = self.site.ir().bit_width(to)? > self.width;
        let low = self.resize(false, low, to);
        if !is_longer {
            return Some(low);
        }
        let (high, distance) =
            (self.resize(signed, high, to), self.site.constant(to, self.width.into()));
        let high = self.site.binary(Arith::ShLI, high, distance);
        Some(self.site.binary(Arith::OrI, low, high))
    }

    /// Negates `pair` if `sign` is all ones.
    fn with_sign(&mut self, pair: Pair, sign: Value) -> Pair {
        let flipped = self.binary(Arith::XOrI, pair, [sign; 2]);
        self.binary(Arith::SubI, flipped, [sign; 2])
    }

    /// The unsigned quotient and remainder, by a loop that finds one bit on each trip.
    fn divide(&mut self, dividend: Pair, divisor: Pair) -> Option<[Pair; 2]> {
        let bounds = [0, 2 * self.width, 1].map(|it| self.site.index(it.into()));
        let zero = self.site.constant(self.half, 0);
        let looping = NewOp::new(Scf::For).operands(bounds).operands(dividend).operands([zero; 2]);
        let results = self.site.emit(looping.results([self.half; 4]).regions(1));
        let rewriter = &mut *self.site.rewriter;
        let region = BlockPoint::End(rewriter.regions(rewriter.defining_op(results[0])?)[0]);
        let body =
            rewriter.create_block(region, &[&[Type::INDEX], &[self.half; 4][..]].concat()).ok()?;
        let state: [Value; 4] = rewriter.arguments(body)[1..].try_into().ok()?;
        let end = rewriter.create(InsertPoint::End(body), NewOp::new(Scf::Yield)).ok()?;

        // The dividend leaves the low pair at the top, as the quotient enters it at the bottom.
        let mut trip = Halves { site: Site { rewriter, op: end }, ..*self };
        let [one, top] = [1, trip.width - 1].map(|it| trip.site.constant(trip.half, it.into()));
        let mut shifted = state.map(|half| trip.site.binary(Arith::ShLI, half, one));
        for at in 1..4 {
            let carry = trip.site.binary(Arith::ShRUI, state[at - 1], top);
            shifted[at] = trip.site.binary(Arith::OrI, shifted[at], carry);
        }
        let remainder = [shifted[2], shifted[3]];
        let fits = trip.compare(UGE, remainder, divisor);
        let lessened = trip.binary(Arith::SubI, remainder, divisor);
        let remainder = trip.select(fits, lessened, remainder);
        let bit = trip.site.cast(Arith::ExtUI, fits, trip.half);
        let low = trip.site.binary(Arith::OrI, shifted[0], bit);
        let next = NewOp::new(Scf::Yield).operands([low, shifted[1]]).operands(remainder);
        self.site.rewriter.replace_with_new(end, next).ok()?;
        Some([[results[0], results[1]], [results[2], results[3]]])
    }

    /// The half that extends `value`.
    fn filler(&mut self, signed: bool, value: Value) -> Value {
        if !signed {
            return self.site.constant(self.half, 0);
        }
        let top = self.site.constant(self.half, (self.width - 1).into());
        self.site.binary(Arith::ShRSI, value, top)
    }

    fn select(&mut self, condition: Value, yes: Pair, no: Pair) -> Pair {
        [0, 1].map(|at| self.site.select(condition, yes[at], no[at]))
    }

    /// The high halves decide unless they are equal. The low halves have no sign.
    fn compare(&mut self, predicate: i128, a: Pair, b: Pair) -> Value {
        let is_signed = predicate > NE && predicate < ULT;
        let unsigned = if is_signed { predicate + (ULT - SLT) } else { predicate };
        let by_low = self.site.compare(unsigned, a[0], b[0]);
        let by_high = self.site.compare(predicate, a[1], b[1]);
        let is_tie = self.site.compare(EQ, a[1], b[1]);
        self.site.select(is_tie, by_low, by_high)
    }

    fn binary(&mut self, kind: Arith, a: Pair, b: Pair) -> Pair {
        let site = &mut self.site;
        match kind {
            Arith::AddI | Arith::SubI => {
                let [low, high] = [0, 1].map(|at| site.binary(kind, a[at], b[at]));
                let (left, right) = if kind == Arith::AddI { (low, a[0]) } else { (a[0], b[0]) };
                let carry = site.less(true, left, right);
                let carry = site.cast(Arith::ExtUI, carry, self.half);
                [low, site.binary(kind, high, carry)]
            }
            Arith::MulI => {
                let product = NewOp::new(Arith::MulUIExtended).operands([a[0], b[0]]);
                let product = site.emit(product.results([self.half; 2]));
                let crossed = [0, 1].map(|at| site.binary(kind, a[at], b[1 - at]));
                let crossed = site.binary(Arith::AddI, crossed[0], crossed[1]);
                [product[0], site.binary(Arith::AddI, product[1], crossed)]
            }
            Arith::MinSI | Arith::MinUI | Arith::MaxSI | Arith::MaxUI => {
                let is_signed = matches!(kind, Arith::MinSI | Arith::MaxSI);
                let is_less = self.compare(if is_signed { SLT } else { ULT }, a, b);
                let is_min = matches!(kind, Arith::MinSI | Arith::MinUI);
                if is_min { self.select(is_less, a, b) } else { self.select(is_less, b, a) }
            }
            _ => [0, 1].map(|at| site.binary(kind, a[at], b[at])),
        }
    }

    /// Shifts each half by less than its width, then moves the halves if the distance is longer.
    fn shift(&mut self, kind: Arith, [low, high]: Pair, distance: Value) -> Pair {
        let (giver, taker, along, against) = match kind {
            Arith::ShLI => (low, high, Arith::ShLI, Arith::ShRUI),
            _ => (high, low, Arith::ShRUI, Arith::ShLI),
        };
        let filler = self.filler(kind == Arith::ShRSI, high);
        let site = &mut self.site;
        let [one, mask] = [1, self.width - 1].map(|it| site.constant(self.half, it.into()));
        let within = site.binary(Arith::AndI, distance, mask);
        let is_short = site.compare(EQ, within, distance);
        // In two steps, because shifting by the whole width gives poison.
        let rest = site.binary(Arith::SubI, mask, within);
        let crossing = site.binary(against, giver, one);
        let crossing = site.binary(against, crossing, rest);
        let taker = site.binary(along, taker, within);
        let taker = site.binary(Arith::OrI, taker, crossing);
        let giver = site.binary(kind, giver, within);
        match kind {
            Arith::ShLI => self.select(is_short, [giver, taker], [filler, giver]),
            _ => self.select(is_short, [taker, giver], [giver, filler]),
        }
    }
}
