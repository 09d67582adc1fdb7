//! The enumerations that ops take as attributes.

use itertools::Itertools;

/// An enumeration written as a dialect attribute.
#[derive(Debug)]
pub(crate) struct EnumAttr {
    /// What follows the `#`.
    pub name: &'static str,
    /// What starts the body, for one written `#dialect<prefix case>`.
    pub prefix: &'static str,
    pub cases: &'static [&'static str],
    /// What stands between cases, if they are flags.
    pub separator: Option<&'static str>,
    /// The word for all the flags at once.
    pub all: Option<&'static str>,
    pub default: &'static str,
}

impl EnumAttr {
    /// The first case is the default.
    const fn new(name: &'static str, cases: &'static [&'static str]) -> Self {
        Self { name, prefix: "", cases, separator: None, all: None, default: cases[0] }
    }

    const fn flags(name: &'static str, cases: &'static [&'static str], by: &'static str) -> Self {
        Self { separator: Some(by), default: "none", ..Self::new(name, cases) }
    }

    /// The enumeration that `#name<body>` is meant to belong to.
    pub fn find(name: &str, body: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|it| it.name == name && body.trim_start().starts_with(it.prefix))
    }

    /// The one spelling of `body`, unless it names no case.
    pub fn canonical(&self, body: &str) -> Option<String> {
        let body = body.trim().strip_prefix(self.prefix)?.trim();
        let Some(separator) = self.separator else {
            return self.cases.contains(&body).then(|| format!("{}{body}", self.prefix));
        };
        let every = (1u32 << self.cases.len()) - 1;
        let mut set = 0;
        for word in body.split(',').map(str::trim).filter(|&word| word != "none") {
            set |= match self.all {
                Some(all) if all == word => every,
                _ => 1 << self.cases.iter().position(|&case| case == word)?,
            };
        }
        Some(match self.all {
            _ if set == 0 => "none".to_owned(),
            Some(all) if set == every => all.to_owned(),
            _ => (0..self.cases.len())
                .filter(|bit| set >> bit & 1 == 1)
                .map(|bit| self.cases[bit])
                .join(separator),
        })
    }
}

const ALL: [&EnumAttr; 8] = [
    &OVERFLOW,
    &FASTMATH,
    &INDEX_PREDICATE,
    &COMBINING_KIND,
    &PUNCTUATION,
    &VECTOR_ITERATOR,
    &LINALG_ITERATOR,
    &LINALG_CAST,
];

pub(crate) const OVERFLOW: EnumAttr = EnumAttr::flags("arith.overflow", &["nsw", "nuw"], ", ");
pub(crate) const FASTMATH: EnumAttr = EnumAttr {
    all: Some("fast"),
    ..EnumAttr::flags(
        "arith.fastmath",
        &["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"],
        ",",
    )
};
pub(crate) const INDEX_PREDICATE: EnumAttr =
    EnumAttr { prefix: "cmp_predicate ", ..EnumAttr::new("index", INT_PREDICATES) };
pub(crate) const COMBINING_KIND: EnumAttr = EnumAttr::new(
    "vector.kind",
    &[
        "add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor",
        "minimumf", "maximumf",
    ],
);
pub(crate) const PUNCTUATION: EnumAttr =
    EnumAttr::new("vector.punctuation", &["newline", "no_punctuation", "comma", "open", "close"]);
pub(crate) const VECTOR_ITERATOR: EnumAttr =
    EnumAttr::new("vector.iterator_type", &["parallel", "reduction"]);
pub(crate) const LINALG_ITERATOR: EnumAttr =
    EnumAttr::new("linalg.iterator_type", &["parallel", "reduction"]);
pub(crate) const LINALG_CAST: EnumAttr =
    EnumAttr::new("linalg.type_fn", &["cast_signed", "cast_unsigned"]);

// Enumerations stored as the integer that is the position of the case.

pub(crate) const INT_PREDICATES: &[&str] =
    &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
pub(crate) const FLOAT_PREDICATES: &[&str] = &[
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
    "une", "uno", "true",
];
pub(crate) const ROUNDING_MODES: &[&str] =
    &["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"];
pub(crate) const ATOMIC_KINDS: &[&str] = &[
    "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf", "minnumf",
    "mins", "minu", "mulf", "muli", "ori", "xori",
];
