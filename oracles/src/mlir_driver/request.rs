//! A recorded conversion as plain data, for MLIR's driver to repeat.
//!
//! Scripts run only here, on our driver. What crosses over is the calls that they made, so the
//! worker needs no interpreter, and only calls that our rewriter accepted reach MLIR.

use std::cmp::Reverse;

use irsmith_ir::{AttrKind, Entity, InsertPoint, Module, PrintOptions, Type, Value};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{
    self, Argument, BlockPoint, Direction, Folding, Mode, Rule, Signature,
};
use irsmith_passes::script::{Accepts, GLUE_DIALECT, MARK};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::conversion::recording::{self, Recording, Step, Visit, made_by};
use crate::conversion::rules::{Rules, Test};
use crate::conversion::search::Search;

/// The number of an op, region, block or value.
pub(super) type Id = usize;

#[derive(Clone, Serialize)]
pub(super) struct Request {
    pub module: String,
    #[serde(serialize_with = "as_debug")]
    pub mode: Mode,
    pub folding: &'static str,
    pub rollback: bool,
    pub materialize: bool,
    pub listener: bool,
    /// The CPU time after which the driver is taken to hang, in milliseconds.
    pub patience: usize,
    /// Last first, as MLIR tries them.
    pub types: Vec<TypeRule>,
    /// Last first too.
    pub callbacks: Vec<Callback>,
    pub rules: Vec<LegalityRule>,
    pub patterns: Vec<Pattern>,
    pub attempts: Vec<Attempt>,
}

fn as_debug<S: Serializer>(mode: &Mode, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{mode:?}"))
}

#[derive(Clone, Serialize)]
pub(super) struct TypeRule {
    pub from: String,
    pub to: Option<Vec<String>>,
}

#[derive(Clone, Serialize)]
pub(super) struct Callback {
    pub source: bool,
    pub name: String,
    pub accepts: &'static str,
    pub only: Option<String>,
}

#[derive(Clone, Serialize)]
#[serde(tag = "test", rename_all = "kebab-case")]
pub(super) enum LegalityRule {
    Fixed { name: String, legal: bool },
    Answer { name: String, legal: Option<bool> },
    Typed { name: String, control: usize },
    Signature { name: String },
    Marked { name: String, mark: &'static str, least: i64 },
    Recursive { name: String },
}

#[derive(Clone, Serialize)]
pub(super) struct Pattern {
    /// Empty for any op.
    pub root: String,
    pub benefit: usize,
    pub generates: Vec<String>,
    pub recursive: bool,
    pub converts: bool,
    /// Whether our driver would ever try it.
    #[serde(skip)]
    pub is_viable: bool,
}

#[derive(Clone, Serialize)]
pub(super) struct Attempt {
    pub pattern: usize,
    pub op: Id,
    pub folded: bool,
    pub operands: Vec<Vec<String>>,
    pub first: Id,
    pub calls: Vec<Call>,
    pub matches: bool,
    /// The attempt on the same op that was undone just before this one.
    #[serde(skip)]
    pub after: Option<usize>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "side", content = "of", rename_all = "kebab-case")]
pub(super) enum Point {
    Before(Id),
    After(Id),
    Start(Id),
    End(Id),
}

#[derive(Clone, Serialize)]
pub(super) struct Parts {
    pub operands: Vec<Id>,
    pub successors: Vec<Id>,
    pub attributes: String,
    pub location: String,
}

/// New arguments for an old one or for none, or else values that replace an old one.
#[derive(Clone, Serialize)]
pub(super) struct NewArguments {
    pub old: Option<usize>,
    pub types: Vec<String>,
    pub values: Vec<Id>,
}

/// What a call makes is numbered from `first` on.
#[derive(Clone, Serialize)]
#[serde(tag = "call", rename_all = "kebab-case")]
pub(super) enum Call {
    /// Not a call to the rewriter: gives a number to a value that the driver made.
    Observe {
        first: Id,
        op: Id,
        operand: u32,
    },
    /// Each region takes the blocks of another, or starts empty.
    Create {
        first: Id,
        point: Point,
        name: String,
        parts: Parts,
        types: Vec<String>,
        regions: Vec<Option<Id>>,
    },
    Modify {
        op: Id,
        parts: Parts,
    },
    Move {
        op: Id,
        point: Point,
    },
    Replace {
        op: Id,
        values: Vec<Vec<Id>>,
    },
    Erase {
        op: Id,
    },
    ReplaceUses {
        value: Id,
        values: Vec<Id>,
    },
    CreateBlock {
        first: Id,
        point: Point,
        types: Vec<String>,
    },
    SplitBlock {
        first: Id,
        point: Point,
    },
    InlineBlock {
        block: Id,
        point: Point,
        values: Vec<Id>,
    },
    EraseBlock {
        block: Id,
    },
    InlineRegion {
        region: Id,
        point: Point,
    },
    CloneRegion {
        first: Id,
        region: Id,
        point: Point,
        is_empty: bool,
    },
    ConvertSignature {
        first: Id,
        block: Id,
        signature: Vec<NewArguments>,
        converts: bool,
    },
    ConvertRegion {
        first: Id,
        region: Id,
        signature: Option<Vec<NewArguments>>,
        changed: Vec<usize>,
    },
}

/// What becomes of the attempts that were undone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Undone {
    /// They are made again in full.
    Repeated,
    /// Their patterns fail before they do anything.
    Muted,
}

impl Request {
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.attempts.iter().flat_map(|attempt| &attempt.calls)
    }

    /// `None` if a pattern worked on a constant that a fold had made, which has no number.
    pub fn new(module: &Module, set: &PatternSet, run: &Recording, undone: Undone) -> Option<Self> {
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

        let mut writer =
            Writer { module, undone, ids: FxHashMap::default(), next: 0, attempts: Vec::new() };
        writer.define(&made_by(module, &[Entity::Op(module.root())], true));
        run.visits.iter().try_for_each(|visit| writer.visit(visit))?;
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
            patience: 16 + writer.next / 10,
            types: types.collect(),
            callbacks: callbacks.collect(),
            rules: legality_rules(set, &rules),
            patterns: patterns(module, &Search::new(module, set, &rules)),
            attempts: writer.attempts,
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
            is_viable: search.order.contains(&at),
        })
        .collect()
}

struct Writer<'a> {
    module: &'a Module,
    undone: Undone,
    ids: FxHashMap<Entity, Id>,
    next: Id,
    attempts: Vec<Attempt>,
}

impl Writer<'_> {
    fn define(&mut self, entities: &[Entity]) {
        self.ids.extend(entities.iter().copied().zip(self.next..));
        self.next += entities.len();
    }

    fn visit(&mut self, visit: &Visit) -> Option<()> {
        let mut after = None;
        for attempt in &visit.attempts {
            let is_muted = self.undone == Undone::Muted && attempt.kept != Some(true);
            match (attempt.rule, &attempt.operands) {
                (Rule::Pattern(pattern), Some(_)) => {
                    let written = self.attempt(visit, pattern, attempt, is_muted)?;
                    self.attempts.push(Attempt { after, ..written });
                    after = Some(self.attempts.len() - 1);
                    if is_muted {
                        continue;
                    }
                }
                // MLIR folds by itself, and fails by itself on operands that cannot be converted.
                _ => after = None,
            }
            attempt.products.iter().try_for_each(|product| self.visit(product))?;
        }
        Some(())
    }

    fn attempt(
        &mut self,
        visit: &Visit,
        pattern: usize,
        attempt: &recording::Attempt,
        is_muted: bool,
    ) -> Option<Attempt> {
        let folded = !self.ids.contains_key(&Entity::Op(visit.op));
        if folded {
            self.ids.insert(Entity::Op(visit.op), self.next);
            self.next += 2;
        }
        let groups = attempt.operands.as_deref()?;
        let first = self.next;
        let given: Vec<_> = groups.iter().flatten().map(|operand| operand.0).collect();
        self.next += given.len();
        let mut caller = Caller {
            local: given.into_iter().zip(first..).collect(),
            observations: Vec::new(),
            attempt,
            writer: self,
        };
        let steps = attempt.steps.iter().take_while(|_| !is_muted);
        let calls: Vec<_> = steps.map(|step| caller.call(step)).collect::<Option<_>>()?;
        // An observation at some time comes before the call that is made then.
        let timed = caller.observations.into_iter().chain(calls.into_iter().enumerate());
        let calls = timed.sorted_by_key(|call| call.0).map(|call| call.1).collect();
        let type_name = |operand: &recording::Typed| self.module.type_to_string(operand.1);
        Some(Attempt {
            pattern,
            op: self.ids[&Entity::Op(visit.op)],
            folded,
            operands: groups.iter().map(|group| group.iter().map(type_name).collect()).collect(),
            first,
            calls,
            matches: attempt.matched && !is_muted,
            after: None,
        })
    }
}

/// Writes the calls of one attempt.
struct Caller<'a, 'w> {
    writer: &'a mut Writer<'w>,
    attempt: &'a recording::Attempt,
    /// The operands that the pattern was given, and the values that it found in the IR. They may
    /// be other values in MLIR, where casts are shared differently.
    local: FxHashMap<Value, Id>,
    observations: Vec<(usize, Call)>,
}

impl Caller<'_, '_> {
    fn id(&self, entity: Entity) -> Option<Id> {
        self.writer.ids.get(&entity).copied()
    }

    fn value(&mut self, value: Value) -> Option<Id> {
        if let Some(id) = self.local.get(&value).copied().or_else(|| self.id(Entity::Value(value)))
        {
            return Some(id);
        }
        let sighting = self.attempt.sightings.iter().find(|sighting| sighting.value == value)?;
        let (first, op) = (self.writer.next, self.id(Entity::Op(sighting.slot.op))?);
        self.observations
            .push((sighting.time, Call::Observe { first, op, operand: sighting.slot.index }));
        self.writer.next += 1;
        self.local.insert(value, first);
        Some(first)
    }

    fn values(&mut self, values: &[Value]) -> Option<Vec<Id>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    fn types(&self, types: &[Type]) -> Vec<String> {
        types.iter().map(|&ty| self.writer.module.type_to_string(ty)).collect()
    }

    fn point(&self, point: InsertPoint) -> Option<Point> {
        match point {
            InsertPoint::Before(op) => self.id(Entity::Op(op)).map(Point::Before),
            InsertPoint::After(op) => self.id(Entity::Op(op)).map(Point::After),
            InsertPoint::Start(block) => self.id(Entity::Block(block)).map(Point::Start),
            InsertPoint::End(block) => self.id(Entity::Block(block)).map(Point::End),
        }
    }

    fn block_point(&self, point: BlockPoint) -> Option<Point> {
        match point {
            BlockPoint::Before(block) => self.id(Entity::Block(block)).map(Point::Before),
            BlockPoint::End(region) => self.id(Entity::Region(region)).map(Point::End),
        }
    }

    fn parts(&mut self, parts: &recording::Parts) -> Option<Parts> {
        let ir = self.writer.module;
        let successors = parts.successors.iter().map(|&block| self.id(Entity::Block(block)));
        Some(Parts {
            successors: successors.collect::<Option<_>>()?,
            operands: self.values(&parts.operands)?,
            attributes: ir.attr_to_string(ir.attr(AttrKind::Dictionary(parts.attributes.clone()))),
            location: ir.attr_to_string(ir.attr(AttrKind::Location(parts.location.clone()))),
        })
    }

    fn signature(&mut self, signature: &Signature) -> Option<Vec<NewArguments>> {
        let mut all = Vec::new();
        for argument in &signature.0 {
            let (old, types, values) = match argument {
                Argument::Converted(old, types) => (Some(*old), self.types(types), Vec::new()),
                Argument::Replaced(old, values) => (Some(*old), Vec::new(), self.values(values)?),
                Argument::Added(ty) => (None, self.types(&[*ty]), Vec::new()),
            };
            let is_dropped = types.is_empty() && values.is_empty();
            all.extend((!is_dropped).then_some(NewArguments { old, types, values }));
        }
        Some(all)
    }

    fn call(&mut self, step: &Step) -> Option<Call> {
        use Entity::{Block, Op, Region};
        use conversion::Call as Ours;
        let first = self.writer.next;
        self.writer.define(&step.made);
        Some(match &step.call {
            Ours::Create { point, adopted, .. } => {
                let parts = step.parts.as_ref()?;
                let count = step.made.iter().filter(|entity| matches!(entity, Region(_))).count();
                Call::Create {
                    first,
                    point: self.point(*point)?,
                    name: self.writer.module.kind_name(parts.kind).to_owned(),
                    parts: self.parts(parts)?,
                    types: self.types(&step.types),
                    regions: (0..count).map(|at| self.id(Region(*adopted.get(at)?))).collect(),
                }
            }
            Ours::Modify { op } => {
                Call::Modify { op: self.id(Op(*op))?, parts: self.parts(step.parts.as_ref()?)? }
            }
            Ours::Move { op, point } => {
                Call::Move { op: self.id(Op(*op))?, point: self.point(*point)? }
            }
            Ours::Replace { op, values } => Call::Replace {
                op: self.id(Op(*op))?,
                values: values.iter().map(|group| self.values(group)).collect::<Option<_>>()?,
            },
            Ours::Erase { op } => Call::Erase { op: self.id(Op(*op))? },
            Ours::ReplaceUses { value, values } => Call::ReplaceUses {
                value: self.id(Entity::Value(*value))?,
                values: self.values(values)?,
            },
            Ours::CreateBlock { point, .. } => Call::CreateBlock {
                first,
                point: self.block_point(*point)?,
                types: self.types(&step.types),
            },
            Ours::SplitBlock { point, .. } => {
                Call::SplitBlock { first, point: self.point(*point)? }
            }
            Ours::InlineBlock { block, point, arguments } => Call::InlineBlock {
                block: self.id(Block(*block))?,
                point: self.point(*point)?,
                values: self.values(arguments)?,
            },
            Ours::EraseBlock { block } => Call::EraseBlock { block: self.id(Block(*block))? },
            Ours::InlineRegion { region, point } => Call::InlineRegion {
                region: self.id(Region(*region))?,
                point: self.block_point(*point)?,
            },
            Ours::CloneRegion { region, point, copies } => Call::CloneRegion {
                first,
                is_empty: copies.is_empty(),
                region: self.id(Region(*region))?,
                point: self.block_point(*point)?,
            },
            Ours::ConvertSignature { change, with_converter } => Call::ConvertSignature {
                first,
                block: self.id(Block(change.old))?,
                signature: self.signature(&change.signature)?,
                converts: *with_converter,
            },
            Ours::ConvertRegion { region, entry, .. } => Call::ConvertRegion {
                first,
                region: self.id(Region(*region))?,
                signature: match entry {
                    Some(entry) => Some(self.signature(entry)?),
                    None => None,
                },
                changed: step.positions.clone(),
            },
        })
    }
}
