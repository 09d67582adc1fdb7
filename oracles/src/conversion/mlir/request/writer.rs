//! Turning the attempts of a recording into numbered calls.

use irsmith_ir::{AttrKind, Entity, InsertPoint, Module, Type, Value};
use irsmith_passes::conversion::{self, Argument, BlockPoint, Rule, Signature, SignatureChange};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Attempt, Call, Id, Line, Names, NewArguments, Parts, Place, Point};
use crate::conversion::recording::{self, Recording, Step, Visit, made_by};

pub(super) fn write<'a>(module: &Module, run: &'a Recording) -> Option<(Vec<Attempt<'a>>, Names)> {
    let mut writer = Writer { module, run, names: Names::default(), attempts: Vec::new() };
    writer.define(&made_by(module, &[Entity::Op(module.root())], true));
    run.visits.iter().try_for_each(|visit| writer.visit(visit, None))?;
    Some((writer.attempts, writer.names))
}

struct Writer<'a, 'm> {
    module: &'m Module,
    run: &'a Recording,
    names: Names,
    attempts: Vec<Attempt<'a>>,
}

impl<'a> Writer<'a, '_> {
    fn define(&mut self, entities: &[Entity]) {
        self.names.ids.extend(entities.iter().copied().zip(self.names.next..));
        self.names.next += entities.len();
    }

    /// A number for a value that only one attempt knows by it.
    fn number(&mut self, value: Value) -> Id {
        let id = self.names.next;
        self.names.next += 1;
        let cast = self.run.casts.get(&value).filter(|cast| !cast.inputs.is_empty());
        self.names
            .casts
            .extend(cast.map(|cast| (id, (cast.types[cast.position], cast.types.len()))));
        id
    }

    fn visit(&mut self, visit: &'a Visit, parent: Option<Place>) -> Option<()> {
        let mut after = None;
        for attempt in &visit.attempts {
            let mut holder = parent;
            if let (Rule::Pattern(pattern), Some(_)) = (attempt.rule, &attempt.operands) {
                let serial = self.attempts.len();
                let place = Place {
                    serial,
                    parent: parent.map(|parent| parent.serial),
                    undone_with: (attempt.kept != Some(true))
                        .then_some(serial)
                        .or(parent.and_then(|parent| parent.undone_with)),
                    after: after.take(),
                };
                if let Some(before) = place.after {
                    self.attempts[before].is_watched = true;
                }
                after = (!attempt.steps.is_empty()).then_some(serial);
                let written = self.attempt(visit, pattern, attempt, place)?;
                self.attempts.push(written);
                holder = Some(place);
            } else {
                // MLIR folds by itself, and fails by itself on operands that cannot be converted.
                after = None;
            }
            attempt.products.iter().try_for_each(|product| self.visit(product, holder))?;
        }
        Some(())
    }

    fn attempt(
        &mut self,
        visit: &Visit,
        pattern: usize,
        source: &'a recording::Attempt,
        place: Place,
    ) -> Option<Attempt<'a>> {
        let folded = !self.names.ids.contains_key(&Entity::Op(visit.op));
        if folded {
            self.names.ids.insert(Entity::Op(visit.op), self.names.next);
            self.names.next += 2;
        }
        let (groups, first) = (source.operands.as_deref()?, self.names.next);
        let local = groups.iter().flatten().map(|given| (given.0, self.number(given.0))).collect();
        let mut caller = Caller { local, observations: Vec::new(), attempt: source, writer: self };
        let line = |step| Some(Line { call: caller.call(step)?, step: Some(step) });
        let lines: Vec<_> = source.steps.iter().map(line).collect::<Option<_>>()?;
        // An observation at some time comes before the call that is made then.
        let observations = caller.observations.into_iter().map(|(time, call)| (time, call.into()));
        let timed = observations.chain(lines.into_iter().enumerate());
        let calls = timed.sorted_by_key(|line| line.0).map(|line| line.1).collect();
        let type_name = |operand: &recording::Typed| self.module.type_to_string(operand.1);
        Some(Attempt {
            pattern,
            op: self.names.ids[&Entity::Op(visit.op)],
            folded,
            operands: groups.iter().map(|group| group.iter().map(type_name).collect()).collect(),
            first,
            calls,
            matches: source.matched,
            is_watched: place.after.is_some(),
            source,
            place,
        })
    }
}

/// Writes the calls of one attempt.
struct Caller<'w, 'a, 'm> {
    writer: &'w mut Writer<'a, 'm>,
    attempt: &'a recording::Attempt,
    /// The operands that the pattern was given, and the values that it found in the IR. They may
    /// be other values in MLIR, where casts are shared differently.
    local: FxHashMap<Value, Id>,
    observations: Vec<(usize, Call)>,
}

impl Caller<'_, '_, '_> {
    fn id(&self, entity: Entity) -> Option<Id> {
        self.writer.names.ids.get(&entity).copied()
    }

    fn value(&mut self, value: Value) -> Option<Id> {
        if let Some(id) = self.local.get(&value).copied().or_else(|| self.id(Entity::Value(value)))
        {
            return Some(id);
        }
        let sighting = self.attempt.sightings.iter().find(|sighting| sighting.value == value)?;
        let (first, op) = (self.writer.number(value), self.id(Entity::Op(sighting.slot.op))?);
        self.observations
            .push((sighting.time, Call::Observe { first, op, operand: sighting.slot.index }));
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
            properties: parts.properties.map(|it| ir.attr_to_string(it)),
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

    fn change(&mut self, change: &SignatureChange, converts: bool) -> Option<Call> {
        Some(Call::ConvertSignature {
            first: self.id(Entity::Block(change.new))?,
            block: self.id(Entity::Block(change.old))?,
            signature: self.signature(&change.signature)?,
            converts,
        })
    }

    fn call(&mut self, step: &Step) -> Option<Call> {
        use Entity::{Block, Op, Region};
        use conversion::Call as Ours;
        let first = self.writer.names.next;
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
            Ours::Clone { op, point, .. } => {
                Call::Clone { first, op: self.id(Op(*op))?, point: self.point(*point)? }
            }
            Ours::CancelModify { op } => Call::CancelModify {
                op: self.id(Op(*op))?,
                parts: self.parts(step.parts.as_ref()?)?,
            },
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
            Ours::ReplaceUsesIn { value, by, slots } => Call::ReplaceUsesIn {
                value: self.id(Entity::Value(*value))?,
                by: self.value(*by)?,
                users: slots.iter().map(|slot| self.id(Op(slot.op))).collect::<Option<_>>()?,
            },
            Ours::Remap { value, remapped } => {
                let (value, first) = (self.value(*value)?, self.writer.number(*remapped));
                self.local.entry(*remapped).or_insert(first);
                Call::Remap { first, value }
            }
            Ours::Legalize { op } => Call::Legalize { op: self.id(Op(*op))? },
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
            Ours::MoveBlock { block, point } => {
                Call::MoveBlock { block: self.id(Block(*block))?, point: self.block_point(*point)? }
            }
            Ours::EraseBlock { block } => {
                Call::EraseBlock { block: self.id(Block(*block))?, unlinks: false }
            }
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
            Ours::ConvertSignature { change, with_converter } => {
                self.change(change, *with_converter)?
            }
            Ours::ConvertRegion { region, entry, changes } => Call::ConvertRegion {
                first,
                region: self.id(Region(*region))?,
                signature: match entry {
                    Some(entry) => Some(self.signature(entry)?),
                    None => None,
                },
                changed: step.positions.clone(),
                each: changes
                    .iter()
                    .map(|change| self.change(change, true))
                    .collect::<Option<_>>()?,
            },
        })
    }
}
