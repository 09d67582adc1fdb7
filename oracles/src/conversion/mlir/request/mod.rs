//! A recorded conversion as plain data, for MLIR's driver to repeat.
//!
//! Scripts run only here, on our driver. What crosses over is the calls that they made, so the
//! worker needs no interpreter, and only calls that our rewriter accepted reach MLIR.

mod calls;
mod writer;

use std::cmp::Reverse;

use irsmith_ir::{Entity, Module, Op, PrintOptions, Type};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{Direction, Folding, Mode};
use irsmith_passes::script::{Accepts, GLUE_DIALECT, MARK};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, Serializer};

pub(super) use self::calls::{Call, NewArguments, Parts, Point};
use crate::conversion::recording::{self, Recording, Step};
use crate::conversion::rules::{Rules, Test};
use crate::conversion::search::Search;

/// The number of an op, region, block or value.
pub(super) type Id = usize;

#[derive(Serialize)]
pub(super) struct Request<'a> {
    pub module: String,
    #[serde(serialize_with = "as_debug")]
    pub mode: Mode,
    pub folding: &'static str,
    pub rollback: bool,
    pub materialize: bool,
    pub listener: bool,
    pub by_value: bool,
    /// The CPU time after which the driver is taken to hang, in milliseconds.
    pub patience: usize,
    /// Last first, as MLIR tries them.
    pub types: Vec<TypeRule>,
    /// Last first too.
    pub callbacks: Vec<Callback>,
    pub rules: Vec<LegalityRule>,
    pub patterns: Vec<Pattern>,
    pub attempts: Vec<Attempt<'a>>,
    #[serde(skip)]
    pub names: Names,
    #[serde(skip)]
    pub excused: Excused,
}

/// The numbers that were given out.
#[derive(Default)]
pub(super) struct Names {
    pub ids: FxHashMap<Entity, Id>,
    /// The values that our driver cast from others: the type of each, and how many results its cast has.
    pub casts: FxHashMap<Id, (Type, usize)>,
    pub next: Id,
}

/// What a known fault is bound to cause in a case, and does no further harm.
#[derive(Default)]
pub(super) struct Excused {
    pub writes_after_free: bool,
    pub reported_ops: Vec<Op>,
}

fn as_debug<S: Serializer>(mode: &Mode, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{mode:?}"))
}

#[derive(Serialize)]
pub(super) struct TypeRule {
    pub from: String,
    pub to: Option<Vec<String>>,
}

#[derive(Serialize)]
pub(super) struct Callback {
    pub source: bool,
    pub name: String,
    pub accepts: &'static str,
    pub only: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "test", rename_all = "kebab-case")]
pub(super) enum LegalityRule {
    Fixed { name: String, legal: bool },
    Answer { name: String, legal: Option<bool> },
    Typed { name: String, control: usize },
    Signature { name: String },
    Marked { name: String, mark: &'static str, least: i64 },
    Recursive { name: String },
}

#[derive(Serialize)]
pub(super) struct Pattern {
    /// Empty for any op.
    pub root: String,
    pub benefit: usize,
    pub generates: Vec<String>,
    pub recursive: bool,
    pub converts: bool,
    /// Its place in the order of our driver, if that would ever try it.
    #[serde(skip)]
    pub rank: Option<usize>,
}

#[derive(Serialize)]
pub(super) struct Attempt<'a> {
    pub pattern: usize,
    pub op: Id,
    pub folded: bool,
    pub operands: Vec<Vec<String>>,
    pub first: Id,
    pub calls: Vec<Line<'a>>,
    pub matches: bool,
    /// Whether the IR is to be hashed first, to see that the attempt before or this one is undone.
    pub is_watched: bool,
    #[serde(skip)]
    pub source: &'a recording::Attempt,
    #[serde(skip)]
    pub place: Place,
}

/// Where an attempt stands among the others, by numbers that last when some are left out.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub serial: usize,
    /// The attempt whose product this one is on.
    pub parent: Option<usize>,
    /// The innermost attempt, this or one that led to it, that was undone.
    pub undone_with: Option<usize>,
    /// The attempt on the same op whose calls were undone just before this one.
    pub after: Option<usize>,
}

/// A call, and the step that it repeats, if any.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Line<'a> {
    pub call: Call,
    #[serde(skip)]
    pub step: Option<&'a Step>,
}

impl From<Call> for Line<'_> {
    fn from(call: Call) -> Self {
        Self { call, step: None }
    }
}

impl<'a> Attempt<'a> {
    pub fn steps(&self) -> impl Iterator<Item = &'a Step> {
        self.calls.iter().filter_map(|line| line.step)
    }
}

impl<'a> Request<'a> {
    /// The functions of MLIR that are called, each once.
    pub fn methods(&self) -> Vec<&'static str> {
        let driver = match self.mode {
            Mode::Partial => "applyPartialConversion",
            Mode::Full => "applyFullConversion",
            Mode::Analysis => "applyAnalysisConversion",
        };
        let lines = self.attempts.iter().flat_map(|attempt| &attempt.calls);
        [driver].into_iter().chain(lines.filter_map(|line| line.call.method())).unique().collect()
    }

    /// Lets the attempts that were undone, and whose serial number `is_chosen`, fail before they
    /// do anything. Returns whether that leaves out a call.
    pub fn mute(&mut self, is_chosen: impl Fn(usize) -> bool) -> bool {
        let (mut gone, mut changed) = (FxHashSet::default(), false);
        self.attempts.retain_mut(|attempt| {
            let Place { serial, parent, undone_with, .. } = attempt.place;
            let is_orphan = parent.is_some_and(|parent| gone.contains(&parent));
            if is_orphan || undone_with == Some(serial) && is_chosen(serial) {
                gone.insert(serial);
                changed |= !attempt.calls.is_empty();
                attempt.calls.clear();
                attempt.matches = false;
            }
            !is_orphan
        });
        changed
    }

    /// `None` if a pattern worked on a constant that a fold had made, which has no number.
    pub fn new(module: &Module, set: &PatternSet, run: &'a Recording) -> Option<Self> {
        let rules = Rules::new(set);
        let names = |types: &[Type]| types.iter().map(|&ty| module.type_to_string(ty)).collect();
        let types = set.types.iter().rev().map(|rule| TypeRule {
            from: module.type_to_string(rule.from),
            to: rule.to.as_deref().map(names),
        });
        let callbacks = set.materializers.iter().enumerate().rev().map(|(at, callback)| {
            let (accepts, only) = match callback.accepts {
                Accepts::Any => ("Any", None),
                Accepts::Inputs => ("Inputs", None),
                Accepts::Only(ty) => ("Only", Some(module.type_to_string(ty))),
                Accepts::Never => ("Never", None),
            };
            let name = format!("{GLUE_DIALECT}.{}{at}", callback.direction);
            Callback { source: callback.direction == Direction::Source, name, accepts, only }
        });

        let (attempts, names) = writer::write(module, run)?;
        Some(Self {
            module: module.print(&PrintOptions::new().generic(true).locations(true).aliases(false)),
            mode: set.config.mode,
            folding: match set.config.folding {
                Folding::First => "BeforePatterns",
                Folding::Last => "AfterPatterns",
                Folding::Never => "Never",
            },
            rollback: set.config.rollback,
            materialize: set.config.materialize,
            listener: set.listener,
            by_value: set.by_value,
            patience: 40 + names.next / 3,
            types: types.collect(),
            callbacks: callbacks.collect(),
            rules: legality_rules(set, &rules),
            patterns: patterns(module, &Search::new(module, set, &rules)),
            attempts,
            names,
            excused: Excused::default(),
        })
    }
}

fn legality_rules(set: &PatternSet, rules: &Rules<'_>) -> Vec<LegalityRule> {
    let tests = rules.tests.iter().filter(|test| test.0 != "builtin.module");
    let mut all = Vec::new();
    for &(name, test) in tests {
        let is_recursive = set.rules.iter().any(|rule| rule.recursive && rule.name == name);
        let name = name.to_owned();
        let recursive = LegalityRule::Recursive { name: name.clone() };
        all.push(match test {
            Test::Fixed(legal) => LegalityRule::Fixed { name, legal },
            Test::Answer(legal) => LegalityRule::Answer { name, legal },
            Test::Typed(control) => LegalityRule::Typed { name, control },
            Test::Signature => LegalityRule::Signature { name },
            Test::Marked(least) => LegalityRule::Marked { name, mark: MARK, least: least as i64 },
        });
        all.extend((is_recursive && test != Test::Fixed(false)).then_some(recursive));
    }
    all
}

/// MLIR promises no order among equal benefits, so each pattern gets one of its own.
fn patterns(module: &Module, search: &Search<'_>) -> Vec<Pattern> {
    let weakest_first = (0..search.patterns.len())
        .sorted_by_key(|&at| (search.patterns[at].benefit, Reverse(at)))
        .collect_vec();
    let name = |&kind| module.kind_name(kind).to_owned();
    (search.patterns.iter().enumerate())
        .map(|(at, pattern)| Pattern {
            root: pattern.root.as_ref().map(name).unwrap_or_default(),
            benefit: 1 + weakest_first.iter().take_while(|&&other| other != at).count(),
            generates: pattern.generates.iter().map(name).collect(),
            recursive: pattern.recursive,
            converts: pattern.has_converter,
            rank: search.order.iter().position(|&other| other == at),
        })
        .collect()
}
