//! The story of one conversion: every visit, attempt and call, whether or not it was undone.

use irsmith_ir::{
    Attr, Block, Builtin, Definition, Dictionary, Entity, Ir, Kind, Location, Module, NewOp, Op,
    Traits, Type, Use, Value,
};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{
    Argument, Call, ConversionError, Event, Legality, Observer, Rule, Signature, SignatureChange,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::Rules;
use super::snapshot::Snapshot;
use crate::{Failure, FailureKind};

/// Cycles of patterns can take factorial time. Such a case is cut short and skipped.
const BUDGET: usize = 600;

/// What a recording is for. Each takes notes that cost time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Checking our driver, which takes a snapshot before each attempt.
    Judging,
    /// Making the same calls elsewhere, which takes [`Sighting`]s.
    Repeating,
}

/// The driver's turn at one op.
pub(crate) struct Visit {
    pub op: Op,
    pub kind: Kind,
    pub legality: Legality,
    pub attempts: Vec<Attempt>,
    /// `None` if an error ended the conversion first.
    pub legalized: Option<bool>,
}

/// One try of a pattern or a fold.
pub(crate) struct Attempt {
    pub rule: Rule,
    /// What the pattern was given, unless the types of the operands could not be converted.
    pub operands: Option<Vec<Vec<Typed>>>,
    pub steps: Vec<Step>,
    pub sightings: Vec<Sighting>,
    pub matched: bool,
    pub products: Vec<Visit>,
    /// `None` if an error ended the conversion first.
    pub kept: Option<bool>,
}

/// Where a pattern could have found a value that the driver or a fold made.
pub(crate) struct Sighting {
    pub value: Value,
    pub slot: Use,
    /// How many steps the attempt had taken.
    pub time: usize,
}

pub(crate) type Typed = (Value, Type);

/// A call, with what is needed to repeat it elsewhere.
pub(crate) struct Step {
    pub call: Call,
    /// The op that was created or modified, as the call left it.
    pub parts: Option<Parts>,
    /// What came into being, in the order of [`made_by`].
    pub made: Vec<Entity>,
    /// The types of the values among those, or that of the value which a remapping gave.
    pub types: Vec<Type>,
    /// Where the new blocks are in their region.
    pub positions: Vec<usize>,
    /// The values that were replaced. Noted only for [`Purpose::Repeating`].
    pub replaced: Vec<Replaced>,
    /// Whether a copy uses an argument of a block that was copied after it.
    pub uses_later_argument: bool,
}

/// A result or an argument that a call replaced.
pub(crate) struct Replaced {
    pub value: Value,
    pub ty: Type,
    pub definition: Definition,
    /// What replaced it, unless that is new arguments. Empty if it was dropped.
    pub by: Option<Vec<Value>>,
}

pub(crate) struct Parts {
    pub kind: Kind,
    pub shell: NewOp,
    pub operands: Vec<Value>,
    pub successors: Vec<Block>,
    pub attributes: Dictionary,
    pub properties: Option<Attr>,
    pub location: Location,
}

/// One result of a cast that the driver made.
pub(crate) struct CastResult {
    pub inputs: Vec<Value>,
    pub types: Vec<Type>,
    pub position: usize,
}

/// A conversion that has run.
pub(crate) struct Recording {
    pub result: Module,
    pub outcome: Result<Vec<Op>, ConversionError>,
    pub visits: Vec<Visit>,
    /// The driver's casts that patterns came to see.
    pub casts: FxHashMap<Value, CastResult>,
    /// For each cast from nothing, the dropped value that it stands for.
    pub dropped: FxHashMap<Value, Value>,
    /// The ops that patterns and folds made.
    pub made: FxHashSet<Op>,
    /// The first attempt whose undoing left a trace.
    pub trace: Option<Failure>,
}

/// The new op with its results and regions, or each new block with its arguments; and after each
/// block that is a copy, the same for all that is inside it.
pub(crate) fn made_by(ir: &Ir, roots: &[Entity], deep: bool) -> Vec<Entity> {
    let (mut made, mut pending) = (Vec::new(), roots.iter().rev().copied().collect::<Vec<_>>());
    while let Some(entity) = pending.pop() {
        made.push(entity);
        let siblings = pending.len();
        match entity {
            Entity::Op(op) => {
                made.extend(ir.results(op).iter().copied().map(Entity::Value));
                made.extend(ir.regions(op).iter().copied().map(Entity::Region));
                pending.extend(ir.child_blocks(op).filter(|_| deep).map(Entity::Block));
            }
            Entity::Block(block) => {
                made.extend(ir.arguments(block).iter().copied().map(Entity::Value));
                pending.extend(ir.ops(block).take_while(|_| deep).map(Entity::Op));
            }
            Entity::Region(_) | Entity::Value(_) => {}
        }
        pending[siblings..].reverse();
    }
    made
}

pub(crate) fn is_cloning(call: &Call) -> bool {
    matches!(call, Call::Clone { .. } | Call::CloneRegion { .. })
}

/// The values that `call` has just replaced.
fn replaced_by(ir: &Ir, call: &Call) -> Vec<Replaced> {
    let replaced = |value, by: Option<&[Value]>| Replaced {
        value,
        ty: ir.type_of(value),
        definition: ir.definition(value),
        by: by.map(<[_]>::to_vec),
    };
    let each = |old: &[Value], by: &dyn Fn(usize) -> Option<Vec<Value>>| -> Vec<_> {
        old.iter().enumerate().map(|(at, &value)| replaced(value, by(at).as_deref())).collect()
    };
    let of_block = |change: &SignatureChange| {
        each(ir.arguments(change.old), &|at| {
            let named = change.signature.0.iter().find_map(|argument| match argument {
                Argument::Converted(old, types) if *old == at && !types.is_empty() => Some(None),
                Argument::Replaced(old, values) if *old == at => Some(Some(values.clone())),
                _ => None,
            });
            named.unwrap_or(Some(Vec::new()))
        })
    };
    match call {
        Call::Replace { op, values } => each(ir.results(*op), &|at| Some(values[at].clone())),
        Call::Erase { op } => each(ir.results(*op), &|_| Some(Vec::new())),
        Call::ReplaceUses { value, values } => vec![replaced(*value, Some(values))],
        Call::InlineBlock { block, arguments, .. } => {
            each(ir.arguments(*block), &|at| Some(vec![arguments[at]]))
        }
        Call::ConvertSignature { change, .. } => of_block(change),
        Call::ConvertRegion { changes, .. } => changes.iter().flat_map(of_block).collect(),
        _ => Vec::new(),
    }
}

fn uses_later_argument(ir: &Ir, made: &[Entity]) -> bool {
    made.iter().enumerate().any(|(at, &entity)| {
        let Entity::Op(op) = entity else { return false };
        let mut arguments = ir.operands(op).iter().filter(|&&it| ir.defining_op(it).is_none());
        arguments.any(|&argument| made[at..].contains(&Entity::Value(argument)))
    })
}

impl Visit {
    /// This visit and all that it led to, each with whether everything that led to it was kept.
    pub fn each<'a>(&'a self, standing: bool, see: &mut impl FnMut(&'a Self, bool)) {
        see(self, standing);
        for attempt in &self.attempts {
            let standing = standing && attempt.kept == Some(true);
            attempt.products.iter().for_each(|product| product.each(standing, see));
        }
    }
}

impl Recording {
    /// Applies `set` to a copy of `module`.
    pub fn new(module: &Module, set: &PatternSet, purpose: Purpose) -> Self {
        let (mut result, converter) = (module.clone(), set.type_converter());
        let mut recorder = Recorder {
            rules: Rules::new(set),
            original: module,
            purpose,
            rollback: set.config.rollback,
            top: Vec::new(),
            open: Vec::new(),
            snapshots: Vec::new(),
            casts: FxHashMap::default(),
            dropped: FxHashMap::default(),
            seen: FxHashSet::default(),
            made: FxHashSet::default(),
            trace: None,
        };
        let mut config = set.config;
        config.budget = BUDGET;
        let conversion = set.conversion(module, &converter);
        let outcome = conversion.run_observed(&mut result, module.root(), config, &mut recorder);
        while !recorder.open.is_empty() {
            recorder.close_visit();
        }
        let Recorder { top: visits, casts, dropped, made, trace, .. } = recorder;
        Self { result, outcome, visits, casts, dropped, made, trace }
    }

    /// Every attempt, with its visit and whether it and all that led to it were kept.
    pub fn attempts(&self) -> Vec<(&Visit, &Attempt, bool)> {
        let mut all = Vec::new();
        for visit in &self.visits {
            visit.each(true, &mut |visit, standing| {
                let attempts = visit.attempts.iter();
                all.extend(attempts.map(|it| (visit, it, standing && it.kept == Some(true))));
            });
        }
        all
    }
}

struct Recorder<'a> {
    rules: Rules<'a>,
    original: &'a Module,
    purpose: Purpose,
    rollback: bool,
    top: Vec<Visit>,
    /// The visits under way, outermost first.
    open: Vec<Visit>,
    /// The IR before each attempt that is under way.
    snapshots: Vec<Snapshot>,
    casts: FxHashMap<Value, CastResult>,
    dropped: FxHashMap<Value, Value>,
    /// The values that the attempt under way has sighted.
    seen: FxHashSet<Value>,
    made: FxHashSet<Op>,
    trace: Option<Failure>,
}

impl Recorder<'_> {
    fn attempt(&mut self) -> Option<&mut Attempt> {
        self.open.last_mut()?.attempts.last_mut()
    }

    fn close_visit(&mut self) {
        let visit = self.open.pop();
        match self.attempt() {
            Some(parent) => parent.products.extend(visit),
            None => self.top.extend(visit),
        }
    }

    fn note_casts(&mut self, ir: &Ir, mut pending: Vec<Value>) {
        while let Some(value) = pending.pop() {
            if let Some(op) = ir.defining_op(value)
                && ir.kind(op) == Builtin::UnrealizedConversionCast
                && op.index() >= self.original.op_capacity()
                && !self.made.contains(&op)
                && !self.casts.contains_key(&value)
            {
                pending.extend(ir.operands(op));
                for (position, &result) in ir.results(op).iter().enumerate() {
                    let (inputs, types) = (ir.operands(op).to_vec(), ir.types_of(ir.results(op)));
                    self.casts.insert(result, CastResult { inputs, types, position });
                }
            }
        }
    }

    fn step(&mut self, ir: &Ir, call: &Call) -> Step {
        let replacements = |signature: &Signature| {
            let values = signature.0.iter().flat_map(|argument| match argument {
                Argument::Replaced(_, values) => values.as_slice(),
                _ => &[],
            });
            values.copied().collect()
        };
        let (mentioned, new) = match call {
            Call::Create { op, .. } => (ir.operands(*op).to_vec(), vec![Entity::Op(*op)]),
            Call::Clone { copy, .. } => (vec![], vec![Entity::Op(*copy)]),
            Call::Modify { op } | Call::CancelModify { op } => (ir.operands(*op).to_vec(), vec![]),
            Call::Replace { values, .. } => (values.concat(), vec![]),
            Call::Remap { remapped, .. } => (vec![*remapped], vec![]),
            Call::ReplaceUses { values, .. } | Call::InlineBlock { arguments: values, .. } => {
                (values.clone(), vec![])
            }
            Call::CreateBlock { block, .. } | Call::SplitBlock { tail: block, .. } => {
                (vec![], vec![Entity::Block(*block)])
            }
            Call::CloneRegion { copies, .. } => {
                (vec![], copies.iter().copied().map(Entity::Block).collect())
            }
            Call::ConvertSignature { change, .. } => {
                (replacements(&change.signature), vec![Entity::Block(change.new)])
            }
            Call::ConvertRegion { changes, entry, .. } => (
                entry.as_ref().map(replacements).unwrap_or_default(),
                changes.iter().map(|change| Entity::Block(change.new)).collect(),
            ),
            _ => (vec![], vec![]),
        };
        let made = made_by(ir, &new, is_cloning(call));
        let mut types = Vec::new();
        if let Call::Remap { remapped, .. } = *call {
            types.push(ir.type_of(remapped));
        }
        for &entity in &made {
            match entity {
                Entity::Op(op) => _ = self.made.insert(op),
                Entity::Value(value) => types.push(ir.type_of(value)),
                _ => {}
            }
        }
        self.note_casts(ir, mentioned);
        let parts = match *call {
            Call::Create { op, .. } | Call::Modify { op } | Call::CancelModify { op } => {
                Some(Parts {
                    kind: ir.kind(op),
                    shell: NewOp::like(ir, op).regions(ir.regions(op).len()),
                    operands: ir.operands(op).to_vec(),
                    successors: ir.successors(op).to_vec(),
                    attributes: ir.attributes(op).clone(),
                    properties: ir.properties(op),
                    location: ir.location(op).clone(),
                })
            }
            _ => None,
        };
        let position = |entity: &Entity| match *entity {
            Entity::Block(block) => Some(ir.block_position(block)?.1),
            _ => None,
        };
        let positions = new.iter().filter_map(position).collect();
        let replaced =
            if self.purpose == Purpose::Repeating { replaced_by(ir, call) } else { Vec::new() };
        let uses_later_argument = is_cloning(call) && uses_later_argument(ir, &made);
        Step { call: call.clone(), parts, made, types, positions, replaced, uses_later_argument }
    }

    fn look_around(&mut self, ir: &Ir) {
        if self.purpose != Purpose::Repeating || self.rollback && self.casts.is_empty() {
            return;
        }
        let is_new = |op: Op| op.index() >= self.original.op_capacity();
        let is_cast = |op| ir.kind(op) == Builtin::UnrealizedConversionCast && is_new(op);
        let is_unnamed = |op| is_cast(op) || is_new(op) && ir.traits(op).contains(Traits::CONSTANT);
        let Some(attempt) = self.open.last_mut().and_then(|it| it.attempts.last_mut()) else {
            return;
        };
        for op in ir.walk(self.original.root()).filter(|&op| !is_cast(op)) {
            for (index, &value) in (0..).zip(ir.operands(op)) {
                if ir.defining_op(value).is_some_and(is_unnamed) && self.seen.insert(value) {
                    let (slot, time) = (Use { op, index }, attempt.steps.len());
                    attempt.sightings.push(Sighting { value, slot, time });
                }
            }
        }
    }

    fn end_attempt(&mut self, ir: &Ir, kept: bool) {
        self.attempt().into_iter().for_each(|attempt| attempt.kept = Some(kept));
        if let Some(before) = self.snapshots.pop().filter(|_| !kept && self.trace.is_none())
            && let Some(difference) = before.difference(ir, self.original.root())
        {
            let failure = Failure::broken(FailureKind::Rollback, "undoing a pattern left a trace");
            self.trace = Some(failure.with_detail(difference));
        }
    }
}

impl Observer for Recorder<'_> {
    fn notify(&mut self, ir: &Ir, event: Event<'_>) {
        match event {
            Event::Visit(op) => {
                let (kind, legality) = (ir.kind(op), self.rules.legality(ir, op));
                self.open.push(Visit { op, kind, legality, attempts: Vec::new(), legalized: None });
            }
            Event::Attempt(rule) => {
                let root = self.original.root();
                self.snapshots
                    .extend((self.purpose == Purpose::Judging).then(|| Snapshot::new(ir, root)));
                let (steps, products) = (Vec::new(), Vec::new());
                let new = Attempt {
                    rule,
                    operands: None,
                    steps,
                    sightings: Vec::new(),
                    matched: false,
                    products,
                    kept: None,
                };
                if let Some(visit) = self.open.last_mut() {
                    visit.attempts.push(new);
                }
            }
            Event::Operands(groups) => {
                self.note_casts(ir, groups.concat());
                let typed =
                    |group: &Vec<Value>| group.iter().map(|&it| (it, ir.type_of(it))).collect();
                if let Some(attempt) = self.attempt() {
                    attempt.operands = Some(groups.iter().map(typed).collect());
                }
                self.seen.clear();
                self.look_around(ir);
            }
            Event::Dropped { value, cast } => _ = self.dropped.insert(cast, value),
            Event::Call(call) => {
                let step = self.step(ir, call);
                let moves_uses = !self.rollback && !step.replaced.is_empty();
                if let Some(attempt) = self.attempt() {
                    attempt.steps.push(step);
                }
                // With rollback, uses stay as they are, and a pattern knows those that it makes.
                if moves_uses {
                    self.look_around(ir);
                }
            }
            Event::Returned { matched } => {
                self.attempt().into_iter().for_each(|attempt| attempt.matched = matched);
            }
            Event::Attempted { kept } => self.end_attempt(ir, kept),
            Event::Visited { legalized } => {
                self.open.last_mut().into_iter().for_each(|it| it.legalized = Some(legalized));
                self.close_visit();
            }
        }
    }
}
