//! Whether one run does only what another allows.

use std::fmt;

use irsmith_ir::Datum;
use itertools::Itertools;

use crate::Outcome;
use crate::arithmetic::{Format, Number, Range};
use crate::outcome::{Definedness, Form};
use crate::text::format_numbers;

/// The answer of [`refines`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refinement {
    /// The target did something that the source allows.
    Holds,
    /// The target is unspecified where the source is definite, or their types are not comparable.
    Unknown,
    /// The target did something that the source does not allow.
    Violated(Mismatch),
}

/// Where two runs differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// The result at this position.
    Result(usize),
    /// The [`VisibleMemory`](crate::VisibleMemory) of this name.
    Memory(String),
    /// The output.
    Printed,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Result(position) => write!(f, "result {position}"),
            Self::Memory(name) => write!(f, "memory of {name}"),
            Self::Printed => f.write_str("printed output"),
        }
    }
}

/// The first difference that is not allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: expected {expected}, got {actual}")]
#[non_exhaustive]
pub struct Mismatch {
    /// What differs.
    pub place: Place,
    /// The whole of it in the source.
    pub expected: String,
    /// The whole of it in the target.
    pub actual: String,
    /// Whether the runs differ only by poison in the target, and nowhere by a different value.
    pub is_new_poison: bool,
}

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Agreement {
    Allowed,
    Unknown,
    NewPoison,
    Different,
}

/// Compares the runs of a program and of its transformed self on the same arguments. They may come
/// from modules with different contexts.
///
/// Poison or an unspecified value in the source allows anything. NaNs equal each other, and the
/// two zeros differ. Where a float is only bounded, the two runs must have a value in common.
pub fn refines(source: &Outcome, target: &Outcome) -> Refinement {
    let has_new_flags = source.fast_math.is_exceeded_by(&target.fast_math);
    let mut verdict = Verdict { worst: Agreement::Allowed, mismatch: None, has_new_flags };
    if source.results.len() == target.results.len() {
        let [expected, actual] = [source, target].map(|it| it.result_forms.iter().zip(&it.results));
        for (position, (expected, actual)) in expected.zip(actual).enumerate() {
            verdict.compare(|| Place::Result(position), expected, actual);
            let [before, after] = [source, target].map(|it| it.definedness.get(position));
            if (before, after) == (Some(&Definedness::Arbitrary), Some(&Definedness::Poison)) {
                let words = || (Place::Result(position), "any value".into(), "poison".into());
                verdict.note(Agreement::NewPoison, words);
            }
        }
    } else {
        verdict.worst = Agreement::Unknown;
    }
    for expected in &source.memory {
        match target.memory.iter().find(|actual| actual.name == expected.name) {
            Some(actual) => verdict.compare(
                || Place::Memory(expected.name.clone()),
                (&expected.form, &expected.contents),
                (&actual.form, &actual.contents),
            ),
            None => verdict.worst = verdict.worst.max(Agreement::Unknown),
        }
    }
    verdict.note(compare_output(&source.printed, &target.printed), || {
        (Place::Printed, source.printed.clone(), target.printed.clone())
    });
    match verdict.mismatch {
        Some(mismatch) => Refinement::Violated(mismatch),
        None if verdict.worst == Agreement::Allowed => Refinement::Holds,
        None => Refinement::Unknown,
    }
}

struct Verdict {
    worst: Agreement,
    mismatch: Option<Mismatch>,
    /// Whether the pass has made up a fast-math flag, and so answers for what that may do.
    has_new_flags: bool,
}

impl Verdict {
    fn note(&mut self, agreement: Agreement, describe: impl FnOnce() -> (Place, String, String)) {
        if agreement > self.worst.max(Agreement::Unknown) {
            let (place, expected, actual) = describe();
            let is_new_poison = agreement == Agreement::NewPoison;
            self.mismatch = Some(Mismatch { place, expected, actual, is_new_poison });
        }
        self.worst = self.worst.max(agreement);
    }

    fn compare(
        &mut self,
        place: impl FnOnce() -> Place,
        (form, expected): (&Form, &Datum),
        (actual_form, actual): (&Form, &Datum),
    ) {
        let agreement = if form == actual_form {
            self.compare_data(form.number, expected, actual)
        } else {
            Agreement::Unknown
        };
        let text = |datum| format_numbers(form.number, datum);
        self.note(agreement, || (place(), text(expected), text(actual)));
    }
}

fn worst(agreements: impl Iterator<Item = Agreement>) -> Agreement {
    agreements.max().unwrap_or(Agreement::Allowed)
}

/// The values that a float may have, and one that it does have in some run.
fn range_of(format: Format, datum: &Datum) -> Option<(Range, f64)> {
    match *datum {
        Datum::Bits(bits) => Some((Range::of(format.decode(bits)), format.decode(bits))),
        Datum::Between { low, high, may_be_nan, witness } => {
            let [low, high, witness] = [low, high, witness].map(|bits| format.decode(bits.into()));
            Some((Range { bounds: Some((low, high)), may_be_nan }, witness))
        }
        _ => None,
    }
}

fn compare_ranges(expected: Range, actual: Range) -> Agreement {
    match (expected.single(), actual.single()) {
        _ if !expected.overlaps(actual) => Agreement::Different,
        (Some(_), None) => Agreement::Unknown,
        _ => Agreement::Allowed,
    }
}

impl Verdict {
    fn compare_data(&self, number: Option<Number>, expected: &Datum, actual: &Datum) -> Agreement {
        if let Some(format) = number.and_then(Number::format)
            && let Some(((expected, _), (actual, witness))) =
                range_of(format, expected).zip(range_of(format, actual))
        {
            let is_shown_wrong = self.has_new_flags && !expected.contains(witness);
            return if is_shown_wrong {
                Agreement::Different
            } else {
                compare_ranges(expected, actual)
            };
        }
        match (expected, actual) {
            (Datum::Poison | Datum::Unspecified, _) => Agreement::Allowed,
            (Datum::Shaped { elements, .. }, Datum::Poison | Datum::Unspecified) => {
                worst(elements.iter().map(|element| self.compare_data(number, element, actual)))
            }
            (_, Datum::Poison) => Agreement::NewPoison,
            (Datum::Bits(a), Datum::Bits(b)) if a == b => Agreement::Allowed,
            (Datum::Bits(_), Datum::Bits(_)) if number.is_some() => Agreement::Different,
            (
                Datum::Shaped { shape, elements },
                Datum::Shaped { shape: sizes, elements: others },
            ) => {
                if shape != sizes {
                    return Agreement::Different;
                }
                worst(elements.iter().zip(others).map(|(a, b)| self.compare_data(number, a, b)))
            }
            _ => Agreement::Unknown,
        }
    }
}

/// A printed float, or the printed bounds of one. Rounding to a few digits keeps their order.
fn printed_range(word: &str) -> Option<Range> {
    let (low, high) = word.split_once("..").unwrap_or((word, word));
    Some(Range::of(low.parse().ok()?).with(high.parse().ok()?))
}

/// Whether a run that printed `actual` before it aborted may stand for one that printed `expected`.
/// With `may_add_message`, it may also have printed why.
pub fn aborts_alike(expected: &str, actual: &str, may_add_message: bool) -> bool {
    let lines = actual.split_inclusive('\n').collect_vec();
    let without_message = lines[..lines.len().saturating_sub(1)].concat();
    let is_alike = |actual: &str| compare_output(expected, actual) <= Agreement::Unknown;
    is_alike(actual)
        || may_add_message && (is_alike(&without_message) || actual.starts_with(expected))
}

/// Output is compared as text, because passes turn one print of a vector into many of scalars.
fn compare_output(expected: &str, actual: &str) -> Agreement {
    if expected == actual {
        return Agreement::Allowed;
    }
    let words = |text| str::split(text, [' ', '\n', ',', '(', ')', '[', ']']);
    worst(words(expected).zip_longest(words(actual)).map(|pair| {
        match pair.both() {
            Some((a, b)) if a == b => Agreement::Allowed,
            Some((a, _)) if a.contains("poison") || a.contains("unspecified") => Agreement::Allowed,
            Some((_, b)) if b.contains("unspecified") => Agreement::Unknown,
            Some((_, b)) if b.contains("poison") => Agreement::NewPoison,
            Some((a, b)) if a.contains("..") || b.contains("..") => printed_range(a)
                .zip(printed_range(b))
                .map_or(Agreement::Different, |(a, b)| compare_ranges(a, b)),
            _ => Agreement::Different,
        }
    }))
}
