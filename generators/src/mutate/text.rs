//! Changing the body of a dialect's type or attribute, of which we know only the words.

use std::sync::LazyLock;

use arbitrary::Unstructured;
use regex::Regex;

use crate::Definitions;
use crate::choices::Choices;

/// Words that can stand for one another, with no definitions to say so.
const FAMILIES: &[&[&str]] = &[
    &["true", "false"],
    &["i1", "i8", "i16", "i32", "i64"],
    &["si8", "ui8", "si16", "ui16", "si32", "ui32", "si64", "ui64"],
    &["f16", "f32", "f64"],
    &["nsw", "nuw"],
    &["add", "mul", "minsi", "maxsi", "minui", "maxui", "and", "or", "xor"],
    &["signed", "unsigned"],
];

/// The pieces of `text`, which joined give it back. `4x8xi32` has five.
pub(crate) fn words(text: &str) -> Vec<&str> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r#"^(?s:"(?:\\.|[^"\\])*"|-?\d+(?:\.\d+(?:[eE][+-]?\d+)?)?|[!#@]?[A-Za-z_][\w.]*|.)"#,
        )
        .expect("the pattern is a literal")
    });
    let (mut words, mut rest) = (Vec::<&str>::new(), text);
    while let Some(found) = WORD.find(rest) {
        let follows_size = words.last().is_some_and(|it| *it == "?" || it.parse::<u64>().is_ok());
        let (word, after) =
            rest.split_at(if follows_size && rest.starts_with('x') { 1 } else { found.end() });
        words.push(word);
        rest = after;
    }
    words
}

pub(crate) fn integers(text: &str) -> Vec<i64> {
    words(text).into_iter().filter_map(|word| word.parse().ok()).collect()
}

/// `text` with each run of words that spells `old` replaced.
pub(crate) fn replaced(text: &str, old: &str, new: &str) -> String {
    if !text.contains(old) {
        return text.to_owned();
    }
    let (all, old, mut out) = (words(text), words(old), String::new());
    let mut rest = &all[..];
    while let [first, after @ ..] = rest {
        let matched = rest.strip_prefix(&old[..]).filter(|_| !old.is_empty());
        out += if matched.is_some() { new } else { first };
        rest = matched.unwrap_or(after);
    }
    out
}

/// An integer to try in place of `value`. `hints` are numbers around it, which may be the widths,
/// moduli or sizes that bound it.
pub(crate) fn near(u: &mut Unstructured, value: i64, hints: &[i64]) -> i64 {
    let hint = u.any_of(hints).unwrap_or(8);
    let power = |exponent: i64| 1i64 << exponent.clamp(0, 62);
    let choices = match u.below(12) {
        0..=2 => [0, 1, -1, 2, 0, 1, 3, 4],
        3..=5 => {
            let [less, more] = [-1, 1].map(|step| value.wrapping_add(step));
            [less, more, less, more, value / 2, value.wrapping_mul(2), value.wrapping_neg(), 8]
        }
        6 | 7 => {
            let [less, more] = [-1, 1].map(|step| hint.wrapping_add(step));
            [
                less,
                less,
                hint,
                more,
                hint / 2,
                hint / 2 + 1,
                hint.wrapping_sub(value),
                hint.wrapping_neg(),
            ]
        }
        8..=10 if (1..=64).contains(&hint) => {
            let (whole, half) = (power(hint), power(hint - 1));
            [whole, whole - 1, half, half - 1, -half, -whole, half + 1, 1 - half]
        }
        _ => {
            let (any, power) = (u.between(-20, 130), power(u.between(2, 32)));
            [any, any, any, power, power - 1, power + 1, 7, 16]
        }
    };
    u.one_of(&choices)
}

/// `text` with one number or keyword changed.
pub(crate) fn varied(
    u: &mut Unstructured,
    text: &str,
    hints: &[i64],
    definitions: &Definitions,
) -> Option<String> {
    let words = words(text);
    let hints = [hints, &integers(text)].concat();
    let others = |word| -> Vec<&str> {
        let family = FAMILIES.iter().find(|family| family.contains(&word)).into_iter();
        let all = family.flat_map(|family| family.iter().copied());
        all.chain(definitions.cases_beside(word)).filter(|&other| other != word).collect()
    };
    let is_number =
        |word: &str| word.ends_with(|it: char| it.is_ascii_digit()) && word.parse::<f64>().is_ok();
    let places: Vec<_> = (0..words.len())
        .filter(|&at| is_number(words[at]) || !others(words[at]).is_empty())
        .collect();
    let at = u.any_of(&places)?;
    let new = match words[at].parse() {
        Ok(value) => near(u, value, &hints).to_string(),
        Err(_) if is_number(words[at]) => {
            u.one_of(&["0.0", "1.0", "-1.0", "0.5", "2.0", "-0.0", "1.0e+30"]).to_owned()
        }
        Err(_) => u.any_of(&others(words[at]))?.to_owned(),
    };
    Some([&words[..at], &[&new], &words[at + 1..]].concat().concat())
}

#[test]
fn only_whole_words_are_replaced() {
    let text = r#"!my.t<8x18xi8, "8", i8, !my.i8<8>>"#;
    assert_eq!(replaced(text, "8", "4"), r#"!my.t<4x18xi8, "8", i8, !my.i8<4>>"#);
    assert_eq!(replaced(text, "i8", "f32"), r#"!my.t<8x18xf32, "8", f32, !my.i8<8>>"#);
}
