//! How much code two patterns share, as far as their names tell.

use irsmith_targets::probe::FOLDER;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kinship {
    Same,
    /// They are made from one C++ template for ops of one dialect, and so are likely to share all
    /// their code.
    OneTemplateAndDialect,
    OneTemplate,
    /// These share the dialect's helpers, and the way that it makes constants.
    FoldersOfOneDialect,
    None,
}

impl Kinship {
    pub fn of(patterns: [&str; 2]) -> Self {
        let agree_in = |part: fn(&str) -> Option<&str>| {
            let [ours, theirs] = patterns.map(part);
            ours.is_some() && ours == theirs
        };
        match () {
            () if patterns[0] == patterns[1] => Self::Same,
            () if agree_in(template_and_dialect) => Self::OneTemplateAndDialect,
            () if agree_in(template) => Self::OneTemplate,
            () if agree_in(dialect_of_folder) => Self::FoldersOfOneDialect,
            () => Self::None,
        }
    }
}

fn template(pattern: &str) -> Option<&str> {
    Some(pattern.split_once('<')?.0)
}

/// `A<x` of `A<x::MinOp, 1>`.
fn template_and_dialect(pattern: &str) -> Option<&str> {
    Some(pattern.split([',', '>']).next()?.rsplit_once("::")?.0).filter(|it| it.contains('<'))
}

fn dialect_of_folder(pattern: &str) -> Option<&str> {
    Some(pattern.strip_prefix(FOLDER)?.split_once('.')?.0)
}

#[test]
fn names_tell_what_patterns_share() {
    for (patterns, kinship) in [
        (["A<x::MinOp, 1>", "A<x::MaxOp, 2>"], Kinship::OneTemplateAndDialect),
        (["A<x::SliceOp>", "A<y::ViewOp>"], Kinship::OneTemplate),
        (["fold x.min", "fold x.max"], Kinship::FoldersOfOneDialect),
        (["fold x.min", "fold y.min"], Kinship::None),
        (["x::A", "x::B"], Kinship::None),
    ] {
        assert_eq!(Kinship::of(patterns), kinship, "{patterns:?}");
    }
}
