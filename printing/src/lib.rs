//! The text that MLIR's runner prints, for the engines to imitate.

use std::fmt::Write;

/// A float as C's `%g` has it, except that a NaN never shows its sign.
pub fn float(value: f64) -> String {
    if !value.is_finite() {
        return value.to_string().to_lowercase();
    }
    let trimmed = |digits: &str| {
        let has_point = digits.contains('.');
        if has_point { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
            .to_owned()
    };
    let scientific = format!("{value:.5e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    match exponent.parse().unwrap_or(0i32) {
        exponent @ -4..6 => trimmed(&format!("{value:.*}", (5 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trimmed(digits)),
    }
}

/// What `vector.print` writes for a case of `#vector.punctuation`.
pub fn punctuation(name: &str) -> &'static str {
    match name {
        "newline" => "\n",
        "comma" => ", ",
        "open" => "( ",
        "close" => " )",
        _ => "",
    }
}

/// Groups `items` into rows, and those into rows, with `row(dimension, items)`.
fn nest(shape: &[i64], mut items: Vec<String>, row: impl Fn(usize, &[String]) -> String) -> String {
    for (dim, &size) in shape.iter().enumerate().rev() {
        let (rows, size) = (shape[..dim].iter().product::<i64>() as usize, size as usize);
        items = (0..rows)
            .map(|at| row(dim, items.get(at * size..(at + 1) * size).unwrap_or_default()))
            .collect();
    }
    items.concat()
}

/// A vector with these elements, as `vector.print` has it.
pub fn vector(shape: &[i64], elements: Vec<String>) -> String {
    let shape = if shape.is_empty() { &[1] } else { shape };
    nest(shape, elements, |_, items| format!("( {} )", items.join(", ")))
}

/// A vector that is an element of a printed memref.
pub fn vector_in_memref(shape: &[i64], elements: Vec<String>) -> String {
    nest(shape, elements, |dim, items| {
        let mut text = String::from("(");
        for (at, item) in items.iter().enumerate() {
            // The runner pads rows of rows unevenly, and the last one least.
            let inner = shape.len() - dim - 1;
            let padding =
                if inner == 0 { 1 } else { inner + 1 + usize::from(at + 1 < items.len()) };
            let _ = if at == 0 {
                write!(text, "{item}")
            } else {
                write!(text, ",{:padding$}{item}", "")
            };
        }
        text + ")"
    })
}

/// What `printMemrefF32` and its kin write, with a null address.
pub fn memref(
    is_ranked: bool,
    offset: i64,
    sizes: &[i64],
    strides: &[i64],
    elements: Vec<String>,
) -> String {
    let rank = sizes.len();
    let data = nest(if rank == 0 { &[1] } else { sizes }, elements, |dim, items| {
        let separator = match rank.saturating_sub(dim + 1) {
            0 => format!(", {:rank$}", ""),
            _ => format!(", \n{:1$}", "", dim + 1),
        };
        format!("[{}]", items.join(&separator))
    });
    let kind = if is_ranked { "Memref" } else { "Unranked Memref" };
    format!(
        "{kind} base@ = 0x0 rank = {rank} offset = {offset} sizes = {sizes:?} \
         strides = {strides:?} data = \n{data}\n"
    )
}
