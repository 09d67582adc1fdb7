//! Arguments and results as text.

use irsmith_ir::{Context, Datum, LlvmType, Type, TypeKind};
use itertools::Itertools;

use crate::arithmetic::{Format, Number, fits_signed, signed, truncate};
use crate::value::volume;

/// With a position, an argument that is the same buffer as an earlier one.
const ALIAS: &str = "argument ";

/// Text that is not a value of the expected type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not a value of the expected type")]
pub struct ParseDatumError {
    text: String,
}

fn payload_type(context: &Context, mut ty: Type) -> Type {
    while let TypeKind::AsyncValue(inner) | TypeKind::Future(inner) = *context.type_kind(ty) {
        ty = inner;
    }
    ty
}

/// Writes integers in signed decimal (`i1` as 0 or 1), floats in the fewest digits that read back
/// exactly, and shaped values as nested lists. The rest are `poison`, `unspecified`, `LOW..HIGH`
/// and `argument N`.
///
/// Where lists cannot show the shape, it comes first: `0x3:[]`.
pub fn format_datum(context: &Context, ty: Type, datum: &Datum) -> String {
    format_numbers(Number::of_parts(context, payload_type(context, ty)), datum)
}

pub(crate) fn format_numbers(number: Option<Number>, datum: &Datum) -> String {
    match (datum, number) {
        (&Datum::Bits(bits), Some(Number::Int(width @ 2..))) => signed(bits, width).to_string(),
        (&Datum::Bits(bits), Some(Number::Float(format))) => format_float(format, bits),
        (Datum::Bits(bits), Some(_)) => bits.to_string(),
        (Datum::Bits(bits), None) => format!("{bits:#x}"),
        (Datum::Shaped { shape, .. }, _) if shape.len() > 1 && shape.contains(&0) => {
            format!("{}:[]", shape.iter().join("x"))
        }
        (Datum::Shaped { shape, elements }, _) => {
            let mut items: Vec<_> = elements.iter().map(|it| format_numbers(number, it)).collect();
            for &size in shape.iter().skip(1).rev() {
                let rows = items.chunks(size.max(1) as usize);
                items = rows.map(|row| format!("[{}]", row.join(", "))).collect();
            }
            format!("[{}]", items.join(", "))
        }
        (&Datum::Between { low, high, may_be_nan, .. }, Some(Number::Float(format))) => {
            let [low, high] = [low, high].map(|bound| format_float(format, bound.into()));
            format!("{low}..{high}{}", if may_be_nan { " or nan" } else { "" })
        }
        (Datum::Alias(position), _) => format!("{ALIAS}{position}"),
        (Datum::Poison, _) => "poison".to_owned(),
        _ => "unspecified".to_owned(),
    }
}

fn format_float(format: Format, bits: u128) -> String {
    let value = format.decode(bits);
    if value.is_nan() {
        return "nan".to_owned();
    }
    let rounded = (0..17).filter_map(|digits| format!("{value:.digits$e}").parse::<f64>().ok());
    let shortest = rounded.into_iter().find(|&short| format.encode(short) == bits);
    format!("{:?}", shortest.unwrap_or(value))
}

/// The inverse of [`format_datum`]. Integers may also be unsigned, and any number may be given by
/// its bits in hexadecimal.
///
/// # Errors
/// If `text` is malformed, out of range or of the wrong shape.
pub fn parse_datum(context: &Context, ty: Type, text: &str) -> Result<Datum, ParseDatumError> {
    parse(context, ty, text).ok_or_else(|| ParseDatumError { text: text.to_owned() })
}

fn parse(context: &Context, ty: Type, text: &str) -> Option<Datum> {
    let (ty, text) = (payload_type(context, ty), text.trim());
    if let Some(position) = text.strip_prefix(ALIAS) {
        return position.parse().ok().map(Datum::Alias);
    }
    let ty = match *context.type_kind(ty) {
        TypeKind::Complex(part) => context.vector_type(&[Some(2)], part),
        // A pointer is given by the bytes that it points to.
        _ if matches!(context.llvm_type(ty), Some(LlvmType::Pointer { .. })) => {
            context.tensor_type(&[None], Type::I8)
        }
        _ => ty,
    };
    let element = context.element_type(ty);
    match text {
        "poison" => return Some(Datum::Poison),
        "unspecified" => return Some(Datum::Unspecified),
        _ if element == ty => return parse_number(context, ty, text).map(Datum::Bits),
        _ => {}
    }
    let dims = context.shape(ty);
    let rank = dims.map_or_else(|| text.chars().take_while(|&it| it == '[').count(), <[_]>::len);
    let (mut shape, mut items) = (Vec::new(), vec![text]);
    if let Some(sizes) = text.strip_suffix(":[]") {
        let size = |size: &str| size.parse().ok().filter(|&size: &i64| size >= 0);
        (shape, items) = (sizes.split('x').map(size).collect::<Option<_>>()?, Vec::new());
    } else {
        for _ in 0..rank.max(1) {
            let rows: Vec<_> = items.into_iter().map(split_list).collect::<Option<_>>()?;
            shape.push(rows.iter().map(Vec::len).all_equal_value().ok()? as i64);
            items = rows.concat();
        }
        shape.truncate(rank);
    }
    let fits = dims.is_none_or(|dims| {
        dims.len() == shape.len()
            && dims.iter().zip(&shape).all(|(dim, size)| dim.is_none_or(|dim| dim == *size))
    });
    let elements = items.iter().map(|item| parse(context, element, item));
    let elements: Vec<_> = elements.collect::<Option<_>>()?;
    (fits && volume(&shape) == elements.len() as u64).then_some(Datum::Shaped { shape, elements })
}

/// The items of `[a, [b, c]]`.
fn split_list(text: &str) -> Option<Vec<&str>> {
    let inside = text.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    let mut depth = 0i64;
    let items = inside.split(|character| {
        depth += i64::from(character == '[') - i64::from(character == ']');
        character == ',' && depth == 0
    });
    Some(if inside.is_empty() { Vec::new() } else { items.collect() })
}

pub(crate) fn parse_number(context: &Context, ty: Type, text: &str) -> Option<u128> {
    let width = context.bit_width(ty).filter(|width| (1..=128).contains(width))?;
    let fits = |bits: &u128| truncate(*bits, width) == *bits;
    if let Some(digits) = text.strip_prefix("0x") {
        return u128::from_str_radix(digits, 16).ok().filter(fits);
    }
    match (Number::of(context, ty)?, text) {
        (Number::Float(format), _) => Some(format.encode(text.parse().ok()?)),
        (Number::Int(1), "true" | "false") => Some((text == "true").into()),
        (Number::Int(_), _) => text.parse().ok().filter(fits).or_else(|| {
            let value = text.parse().ok().filter(|&value| fits_signed(value, width))?;
            Some(truncate(value as u128, width))
        }),
    }
}
