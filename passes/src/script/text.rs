//! The text of a pattern set: one directive or action a line.

use std::fmt::{self, Display};
use std::str::{FromStr, SplitWhitespace};

use irsmith_ir::{Cf, FloatKind, Kind, Scalar, Type};
use itertools::Itertools;

use super::{
    Accepts, Action, GLUE_DIALECT, LegalityRule, Materializer, PatternSet, Results, Script,
    TypeRule, When,
};
use crate::conversion::{Direction, Folding, Mode};

const HEADER: &str = "pattern-set 1";

/// Something written as one word.
pub(super) trait Word: Sized {
    fn read(word: &str) -> Option<Self>;
    fn write(&self) -> String;
    /// What an error says was expected.
    fn expected() -> String;
}

macro_rules! spellings {
    ($name:ty { $($value:expr => $word:literal,)* }) => {
        impl $crate::script::text::Word for $name {
            fn read(word: &str) -> Option<Self> {
                [$(($value, $word)),*].into_iter().find(|it| it.1 == word).map(|it| it.0)
            }

            fn write(&self) -> String {
                [$(($value, $word)),*].into_iter().filter(|it| it.0 == *self).map(|it| it.1).collect()
            }

            fn expected() -> String {
                format!("one of {}", [$($word),*].join(", "))
            }
        }
    };
}
pub(super) use spellings;

macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident { $($(#[$case_doc:meta])* $case:ident = $word:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$case_doc])* $case,)*
        }

        impl $name {
            /// Every case, the simplest first.
            pub const ALL: &[Self] = &[$(Self::$case),*];
        }

        $crate::script::text::spellings!($name { $($name::$case => $word,)* });
    )*};
}
pub(super) use keywords;

spellings!(Mode { Mode::Partial => "partial", Mode::Full => "full", Mode::Analysis => "analysis", });
spellings!(Folding { Folding::First => "first", Folding::Last => "last", Folding::Never => "never", });
spellings!(Direction { Direction::Source => "source", Direction::Target => "target", });
spellings!(bool { true => "on", false => "off", });

impl Word for Type {
    fn read(word: &str) -> Option<Self> {
        let float = FloatKind::ALL.iter().find(|kind| kind.keyword() == word);
        let width =
            || word.strip_prefix('i')?.parse().ok().filter(|width| (1..=128).contains(width));
        (word == "index")
            .then_some(Self::INDEX)
            .or(float.map(|&kind| Self::float(kind)))
            .or_else(|| width().map(Self::int))
    }

    fn write(&self) -> String {
        match self.scalar() {
            Some(Scalar::Int(width)) => format!("i{width}"),
            Some(Scalar::Float(kind)) => kind.keyword().to_owned(),
            _ => "index".to_owned(),
        }
    }

    fn expected() -> String {
        "an integer, index or float type".to_owned()
    }
}

/// The name of an op or dialect.
impl Word for String {
    fn read(word: &str) -> Option<Self> {
        let plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c));
        (plain && !word.is_empty() || word == "*").then(|| word.to_owned())
    }

    fn write(&self) -> String {
        self.clone()
    }

    fn expected() -> String {
        "a name".to_owned()
    }
}

impl<T: Word> Word for Vec<T> {
    fn read(word: &str) -> Option<Self> {
        word.strip_prefix('(')?.strip_suffix(')')?.split_terminator(',').map(T::read).collect()
    }

    fn write(&self) -> String {
        format!("({})", self.iter().map(T::write).join(","))
    }

    fn expected() -> String {
        format!("a list in parentheses, without spaces, each item {}", T::expected())
    }
}

/// Implements [`Word`] for a type with a few keywords and one case that holds another word.
macro_rules! keywords_or {
    ($name:ty { $($case:path => $word:literal),*; $other:path: $inner:ty }) => {
        impl Word for $name {
            fn read(word: &str) -> Option<Self> {
                match word {
                    $($word => Some($case),)*
                    _ => <$inner>::read(word).map($other),
                }
            }

            fn write(&self) -> String {
                match self {
                    $($case => $word.to_owned(),)*
                    $other(inner) => inner.write(),
                }
            }

            fn expected() -> String {
                format!("{}, or {}", [$($word),*].join(", "), <$inner>::expected())
            }
        }
    };
}

keywords_or!(Results { Results::Same => "same", Results::Converted => "converted"; Results::Each: Vec<Type> });
keywords_or!(Accepts { Accepts::Any => "any", Accepts::Inputs => "inputs", Accepts::Never => "never"; Accepts::Only: Type });
keywords_or!(Option<Vec<Type>> { None => "impossible"; Some: Vec<Type> });
keywords_or!(Option<String> { None => "same"; Some: String });

/// Text that is not a pattern set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of the pattern set: expected {expected}")]
pub struct PatternSetError {
    line: usize,
    expected: String,
}

/// The rest of a line. An error says what was expected.
struct Line<'a>(SplitWhitespace<'a>);

impl Line<'_> {
    fn next<T: Word>(&mut self) -> Result<T, String> {
        self.0.next().and_then(T::read).ok_or_else(T::expected)
    }
}

fn word<T: Word>(text: &str) -> Result<T, String> {
    T::read(text).ok_or_else(T::expected)
}

fn number<T: FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| "a small number".to_owned())
}

macro_rules! actions {
    ($($keyword:literal => $case:ident $(($($field:ident),*))?,)*) => {
        impl Action {
            fn read(keyword: &str, line: &mut Line<'_>) -> Result<Self, String> {
                match keyword {
                    $($keyword => Ok(Self::$case $(($({ let $field = line.next()?; $field }),*))?),)*
                    _ => Err("a directive or an action".to_owned()),
                }
            }
        }

        impl Display for Action {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$case $(($($field),*))? => {
                        f.write_str(&[$keyword.to_owned() $($(, $field.write())*)?].join(" "))
                    })*
                }
            }
        }
    };
}

actions! {
    "create" => Create(name, operands, results, regions),
    "rewrite" => Rewrite(op, name, operands, results, regions),
    "clone" => Clone(op),
    "replace" => Replace(op, values),
    "erase" => Erase(op),
    "move" => Move(op, before),
    "modify" => Modify(op, edit),
    "cancel" => Cancel(op, edit),
    "replace-operand" => ReplaceOperand(name, results),
    "replace-argument" => ReplaceArgument(block, name, results),
    "replace-others" => ReplaceOthers(name),
    "remap" => Remap(op),
    "legalize" => Legalize,
    "split" => Split(name),
    "merge" => Merge(block),
    "add-block" => AddBlock(block, name, arguments),
    "move-block" => MoveBlock(block, after),
    "erase-block" => EraseBlock(block),
    "inline-body" => InlineBody,
    "splice" => Splice(name, regions),
    "convert-regions" => ConvertRegions(op),
    "signature" => Signature(block, reshape),
    "fail" => Fail,
}

impl Action {
    /// The name of the op that this action creates, if it gives one.
    pub fn created_name(&self) -> Option<&str> {
        match self {
            Self::Rewrite(_, name, ..) => name.as_deref(),
            Self::Create(name, ..)
            | Self::ReplaceOperand(name, _)
            | Self::ReplaceArgument(_, name, _)
            | Self::ReplaceOthers(name)
            | Self::Split(name)
            | Self::AddBlock(_, name, _)
            | Self::Splice(name, _) => Some(name),
            _ => None,
        }
    }

    /// Scripts know nothing of what the ops in the table need, so they make only other ops.
    fn check_name(&self) -> Result<(), String> {
        let allowed = self.created_name().is_none_or(|name| {
            let branch = matches!(self, Self::Split(_)) && name == Cf::Branch.name();
            let dialect = name.split_once('.').map(|(dialect, _)| dialect);
            branch
                || Kind::from_name(name).is_none() && dialect.is_some_and(|it| it != GLUE_DIALECT)
        });
        if allowed { Ok(()) } else { Err("the name of an unregistered op".to_owned()) }
    }
}

impl Script {
    fn read(line: &mut Line<'_>) -> Result<Self, String> {
        let root = Some(line.next::<String>()?).filter(|root| root != "*");
        let mut script = Self { root, ..Self::default() };
        for setting in &mut line.0 {
            match setting.split_once('=').unwrap_or((setting, "")) {
                ("benefit", value) => script.benefit = number(value)?,
                ("generates", value) => script.generates = word(value)?,
                ("converter", "") => script.converter = true,
                ("recursion", value) => script.recursion = number(value)?,
                _ => return Err("benefit=, generates=, converter or recursion=".to_owned()),
            }
        }
        Ok(script)
    }
}

impl PatternSet {
    fn read_line(&mut self, keyword: &str, line: &mut Line<'_>) -> Result<(), String> {
        match keyword {
            "mode" => self.config.mode = line.next()?,
            "folding" => self.config.folding = line.next()?,
            "rollback" => self.config.rollback = line.next()?,
            "materialize" => self.config.materialize = line.next()?,
            "listener" => self.listener = line.next()?,
            "by-value" => self.by_value = line.next()?,
            "type" => self.types.push(TypeRule { from: line.next()?, to: line.next()? }),
            "callback" => {
                let (direction, accepts) = (line.next()?, line.next()?);
                self.materializers.push(Materializer { direction, accepts });
            }
            "stock" => self.stock.push(line.next()?),
            "pattern" => self.scripts.push(Script::read(line)?),
            _ if let Some(when) = When::read(keyword) => {
                let name: String = line.next()?;
                let may_recurse = when != When::Illegal && name.contains('.');
                let recursive = may_recurse && line.0.clone().next() == Some("recursive");
                line.0.by_ref().take(recursive.into()).for_each(drop);
                self.rules.push(LegalityRule { name, when, recursive });
            }
            _ => {
                let action = Action::read(keyword, line)?;
                action.check_name()?;
                self.scripts.last_mut().ok_or("a pattern before any action")?.actions.push(action);
            }
        }
        line.0.next().map_or(Ok(()), |_| Err("the end of the line".to_owned()))
    }
}

/// Indentation, blank lines and all that follows a `#` are ignored.
impl FromStr for PatternSet {
    type Err = PatternSetError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut lines = (1..)
            .zip(text.lines())
            .map(|(number, line)| (number, line.split('#').next().unwrap_or_default().trim()))
            .filter(|(_, line)| !line.is_empty());
        let (line, header) = lines.next().unwrap_or((1, ""));
        if header != HEADER {
            return Err(PatternSetError { line, expected: format!("`{HEADER}`") });
        }
        let mut set = Self::default();
        for (line, text) in lines {
            let mut words = text.split_whitespace();
            set.read_line(words.next().unwrap_or_default(), &mut Line(words))
                .map_err(|expected| PatternSetError { line, expected })?;
        }
        Ok(set)
    }
}

impl Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = [
            (self.benefit > 0, format!(" benefit={}", self.benefit)),
            (!self.generates.is_empty(), format!(" generates={}", self.generates.write())),
            (self.converter, " converter".to_owned()),
            (self.recursion > 0, format!(" recursion={}", self.recursion)),
        ];
        let settings = settings.iter().filter(|setting| setting.0).map(|setting| &setting.1);
        writeln!(f, "pattern {}{}", self.root.as_deref().unwrap_or("*"), settings.format(""))?;
        self.actions.iter().try_for_each(|action| writeln!(f, "  {action}"))
    }
}

/// Settings that have their default are left out. Every line ends in a newline.
impl Display for PatternSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = |&Self { config, listener, by_value, .. }: &Self| {
            [
                ("mode", config.mode.write()),
                ("folding", config.folding.write()),
                ("rollback", config.rollback.write()),
                ("materialize", config.materialize.write()),
                ("listener", listener.write()),
                ("by-value", by_value.write()),
            ]
        };
        writeln!(f, "{HEADER}")?;
        let defaults = settings(&Self::default());
        for setting in settings(self) {
            if !defaults.contains(&setting) {
                writeln!(f, "{} {}", setting.0, setting.1)?;
            }
        }
        for TypeRule { from, to } in &self.types {
            writeln!(f, "type {} {}", from.write(), to.write())?;
        }
        for Materializer { direction, accepts } in &self.materializers {
            writeln!(f, "callback {} {}", direction.write(), accepts.write())?;
        }
        for LegalityRule { name, when, recursive } in &self.rules {
            writeln!(f, "{} {name}{}", when.write(), if *recursive { " recursive" } else { "" })?;
        }
        self.stock.iter().try_for_each(|stock| writeln!(f, "stock {}", stock.write()))?;
        self.scripts.iter().try_for_each(|script| script.fmt(f))
    }
}
