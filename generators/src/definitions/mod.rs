//! A dialect as its TableGen records describe it, and guesses at valid ops made from that.
//!
//! The records give a skeleton: operands, results, attributes, regions, and constraints that can be
//! both tested and drawn from. What C++ decides is beyond them, so a [`Draft`] is only a guess.

mod attributes;
mod draft;
mod draw;
mod predicate;
mod records;
mod rule;
mod syntax;
mod write;

use std::sync::Arc;

use irsmith_ir::Arity;
use itertools::Itertools;

pub(crate) use self::draft::Draft;
pub(crate) use self::draw::Drawer;
use self::rule::Rule;
pub(crate) use self::write::WRAPPER;

/// The ops, types and attributes of some dialects.
#[derive(Debug, Default)]
pub struct Definitions {
    pub(crate) ops: Vec<OpDefinition>,
    /// Types and attributes alike.
    classes: Vec<ClassDefinition>,
    enums: Vec<EnumDefinition>,
}

/// Why records could not be read.
#[derive(Debug, thiserror::Error)]
#[error("this is not the output of `llvm-tblgen --dump-json`: {0}")]
pub struct RecordsError(#[from] serde_json::Error);

impl Definitions {
    /// Reads what `llvm-tblgen --dump-json` printed for each of some files.
    pub fn read<'a>(dumps: impl IntoIterator<Item = &'a str>) -> Result<Self, RecordsError> {
        let dumps: Vec<_> = dumps.into_iter().map(serde_json::from_str).try_collect()?;
        Ok(records::definitions(&dumps))
    }

    /// The full names of the ops.
    pub fn op_names(&self) -> impl Iterator<Item = &str> {
        self.ops.iter().map(|op| op.name.as_str())
    }

    /// The dialects that have ops here.
    pub fn dialects(&self) -> impl Iterator<Item = &str> {
        self.ops.iter().map(OpDefinition::dialect).unique()
    }

    /// The cases of every enumeration that has the case `keyword`.
    pub(crate) fn cases_beside<'a>(&'a self, keyword: &'a str) -> impl Iterator<Item = &'a str> {
        let having = self.enums.iter().filter(move |it| it.cases.iter().any(|it| it.0 == keyword));
        having.flat_map(|it| &it.cases).map(|(keyword, _)| keyword.as_str())
    }
}

#[derive(Debug)]
pub(crate) struct OpDefinition {
    pub name: String,
    /// Its C++ class, by which traits name it.
    class: String,
    operands: Vec<Group>,
    results: Vec<Group>,
    attributes: Vec<Field>,
    regions: Vec<Arity>,
    has_successors: bool,
    has_properties: bool,
    /// Whether it has a folder or a canonicalizer.
    pub is_rewritten: bool,
    /// The names of its traits and interfaces.
    traits: Vec<String>,
    /// The classes of the ops that it must be directly inside; any if empty.
    parents: Vec<String>,
    /// The class of the op that its blocks end in.
    terminator: Option<String>,
    /// Names of operands and results that have one type.
    ties: Vec<Vec<String>>,
}

impl OpDefinition {
    fn dialect(&self) -> &str {
        self.name.split('.').next().unwrap_or_default()
    }

    pub fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|it| it == name)
    }

    pub fn has_regions(&self) -> bool {
        !self.regions.is_empty()
    }
}

/// A declared operand or result.
#[derive(Debug)]
struct Group {
    name: String,
    arity: Arity,
    rule: Arc<Rule>,
    /// The attribute that divides a list of lists.
    segments: Option<String>,
}

/// A declared attribute or property.
#[derive(Debug)]
struct Field {
    name: String,
    is_optional: bool,
    rule: Arc<Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sort {
    Type,
    Attribute,
}

/// A `TypeDef` or an `AttrDef`.
#[derive(Debug)]
struct ClassDefinition {
    sort: Sort,
    dialect: String,
    mnemonic: String,
    /// Its C++ class, with namespaces.
    class: String,
    interfaces: Vec<String>,
    parameters: Vec<Parameter>,
    /// Its declarative syntax, unless C++ parses it.
    format: Option<String>,
}

#[derive(Debug)]
struct Parameter {
    name: String,
    /// Its C++ type, without spaces.
    class: String,
    is_optional: bool,
    /// Whether it is written after the attribute, as its type.
    is_self_type: bool,
}

#[derive(Debug)]
struct EnumDefinition {
    /// Its C++ type, with namespaces.
    class: String,
    width: u32,
    cases: Vec<(String, i64)>,
    /// What joins the cases of a set of flags.
    separator: Option<String>,
}

/// Whether two C++ names, of which either may lack outer namespaces, can be the same.
fn is_same_class(a: &str, b: &str) -> bool {
    let path = |name| str::rsplit(name, "::").filter(|part| !part.is_empty());
    !a.is_empty() && !b.is_empty() && path(a).zip(path(b)).all(|(a, b)| a == b)
}
