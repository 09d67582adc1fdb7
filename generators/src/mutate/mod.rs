//! Small changes to any module, which work on ops that we know nothing of.
//!
//! Those in this file keep every type, and so are nearly always valid. Those in `bold` do not.

pub(crate) mod attributes;
mod bold;
mod slices;
pub(crate) mod text;
pub(crate) mod types;

use arbitrary::Unstructured;
use irsmith_ir::{
    Arith, AttrKind, Block, Func, InsertPoint, Kind, Mapping, Module, Op, Traits, Type, Use, Value,
};

pub(crate) use self::bold::mend_signatures;
pub use self::slices::slices;
use self::types::Substitution;
use crate::choices::Choices;
use crate::restrictions::is_in_implied_body;
use crate::signature::Uniform;
use crate::{Study, numbers};

const ATTEMPTS: usize = 24;
/// The tool rejects many bold changes, so that a mutant with more would seldom be valid.
const MAX_BOLD: usize = 2;

/// What steers the mutator.
#[derive(Clone, Copy)]
pub struct Guidance<'a> {
    /// Most changes are made at the ops with these names, if there are any, and at their inputs.
    pub focus: &'a [&'a str],
    /// What is known of the module's dialects, and what to keep away from.
    pub study: &'a Study,
}

/// A variation on `module` that our verifier accepts, or `None` if none was found.
///
/// Ops are spliced in from `donor`, which must share the module's context and may be the module
/// itself. What an op outside the op table demands cannot be known, so the tool that owns it may
/// reject the result.
pub fn mutant(
    u: &mut Unstructured,
    module: &Module,
    donor: &Module,
    guidance: Guidance,
) -> Option<Module> {
    let mut best: Option<Module> = None;
    let (mut wanted, mut bold) = (u.one_of(&[1, 2, 3, 5, 8]), u.below(MAX_BOLD + 1));
    for _ in 0..ATTEMPTS {
        let (ir, is_bold) = (best.as_ref().unwrap_or(module).clone(), bold > 0 && u.chance(70));
        let mut mutator = Mutator { u, ir, donor, guidance };
        if mutator.mutate(is_bold).is_some() && mutator.ir.verify().is_ok() {
            best = Some(mutator.ir);
            (wanted, bold) = (wanted - 1, bold - usize::from(is_bold));
            if wanted == 0 {
                break;
            }
        }
    }
    best.map(|module| module.compacted())
}

/// One change to the attributes, types or operand count of an op.
#[derive(Clone, Copy)]
pub(crate) enum BoldChange {
    Any,
    /// Another value for an attribute.
    Value,
    Types(Substitution),
}

/// `module` with one such change, if a few tries find one that our verifier accepts.
pub(crate) fn bold_mutant(
    u: &mut Unstructured,
    module: &Module,
    guidance: Guidance,
    change: BoldChange,
) -> Option<Module> {
    (0..4).find_map(|_| {
        let mut mutator = Mutator { u, ir: module.clone(), donor: module, guidance };
        let places = mutator.places();
        let op = mutator.u.any_of(&places)?;
        match change {
            BoldChange::Any => mutator.mutate_boldly(op),
            BoldChange::Value => mutator.vary_attribute(op),
            BoldChange::Types(substitution) => mutator.substitute(substitution),
        }?;
        mutator.ir.verify().is_ok().then_some(mutator.ir)
    })
}

struct Mutator<'a, 'data> {
    u: &'a mut Unstructured<'data>,
    ir: Module,
    donor: &'a Module,
    guidance: Guidance<'a>,
}

/// The ops inside functions, or inside whatever else the module holds. Left out are the bodies that
/// an op's name implies, and transform scripts, whose sizes are promises about the program.
fn inner_ops(module: &Module) -> Vec<Op> {
    let is_inner = |&op: &Op| {
        module.ancestors(op).nth(2).is_some()
            && !is_in_implied_body(module, op)
            && !module.op_name(op).starts_with("transform.")
    };
    module.walk(module.root()).filter(is_inner).collect()
}

/// Whether `op` can stand elsewhere as it is. The last op of a block may be a terminator.
fn is_movable(module: &Module, op: Op) -> bool {
    let captures = |inner: Op| {
        let outside = |&value: &Value| {
            module
                .defining_block(value)
                .and_then(|block| module.block_owner(block))
                .is_none_or(|owner| !module.is_within(owner, op))
        };
        inner != op && module.operands(inner).iter().any(outside)
    };
    module.next_op(op).is_some()
        && module.symbol_name(op).is_none()
        && !module.walk(op).any(captures)
}

/// Whether an op outside the table may need `value` to be the very constant that it is.
fn is_pinned(module: &Module, user: Op, value: Value) -> bool {
    let is_literal = module.defining_op(value).is_some_and(|op| module.operands(op).is_empty());
    is_literal && matches!(module.kind(user), Kind::Unknown(_))
}

impl Mutator<'_, '_> {
    fn mutate(&mut self, is_bold: bool) -> Option<()> {
        let ops = self.places();
        let op = self.u.any_of(&ops)?;
        match self.u.below(15) {
            _ if is_bold => self.mutate_boldly(op),
            0 | 1 => self.rewire(op),
            2 => self.swap_operands(op),
            3 | 4 | 12 => self.change_constant(&ops),
            13 => self.change_predicate(op),
            14 => self.make_opaque(op),
            5 => self.change_kind(op),
            6 => self.duplicate(op),
            7 => self.bypass(op),
            8 => self.move_up(op),
            _ => self.splice(op),
        }
    }

    /// The ops at which to change something.
    fn places(&mut self) -> Vec<Op> {
        let (ir, mut all) = (&self.ir, inner_ops(&self.ir));
        all.retain(|&op| !self.is_left_out(ir, op));
        let mut near: Vec<_> = all
            .iter()
            .copied()
            .filter(|&op| self.guidance.focus.contains(&ir.op_name(op)))
            .collect();
        for _ in 0..2 {
            let operands = near.iter().flat_map(|&op| ir.operands(op));
            near.extend(operands.filter_map(|&value| ir.defining_op(value)).collect::<Vec<_>>());
        }
        near.retain(|&op| !self.is_left_out(ir, op));
        if near.is_empty() || self.u.chance(25) { all } else { near }
    }

    fn is_left_out(&self, module: &Module, op: Op) -> bool {
        self.guidance.study.restrictions().leaves_out(module.op_name(op))
    }

    fn leaves_alone(&self, module: &Module, op: Op, attribute: &str) -> bool {
        self.guidance.study.restrictions().leaves_alone(module.op_name(op), attribute)
    }

    /// The values of type `ty` that `op` may use. An unknown op might be isolated from above, so
    /// the search ends at one.
    fn available(&self, op: Op, ty: Type) -> Vec<Value> {
        let mut values = Vec::new();
        for ancestor in self.ir.ancestors(op) {
            let is_closed = self.ir.traits(ancestor).contains(Traits::ISOLATED)
                || matches!(self.ir.kind(ancestor), Kind::Unknown(_));
            let Some(block) =
                self.ir.parent_block(ancestor).filter(|_| ancestor == op || !is_closed)
            else {
                break;
            };
            let earlier =
                std::iter::successors(self.ir.previous_op(ancestor), |&op| self.ir.previous_op(op));
            values.extend(earlier.flat_map(|op| self.ir.results(op)));
            values.extend(self.ir.arguments(block));
            let entry = self.ir.parent_region(block).map(|region| self.ir.blocks(region)[0]);
            values.extend(
                entry
                    .filter(|&entry| entry != block)
                    .into_iter()
                    .flat_map(|entry| self.ir.arguments(entry)),
            );
        }
        values.retain(|&value| self.ir.type_of(value) == ty);
        values.reverse();
        values
    }

    fn rewire(&mut self, op: Op) -> Option<()> {
        let index = self.u.below(self.ir.operands(op).len());
        let old = *self.ir.operands(op).get(index).filter(|&&old| !is_pinned(&self.ir, op, old))?;
        let new =
            self.u.any_of(&self.available(op, self.ir.type_of(old))).filter(|&new| new != old)?;
        self.ir.set_operand(op, index, new);
        Some(())
    }

    fn swap_operands(&mut self, op: Op) -> Option<()> {
        let mut operands = self.ir.operands(op).to_vec();
        let (first, second) = (self.u.below(operands.len()), self.u.below(operands.len()));
        let (a, b) = (*operands.get(first)?, *operands.get(second)?);
        let is_free = !is_pinned(&self.ir, op, a) && !is_pinned(&self.ir, op, b);
        (a != b && is_free && self.ir.type_of(a) == self.ir.type_of(b)).then_some(())?;
        operands.swap(first, second);
        self.ir.set_operands(op, &operands);
        Some(())
    }

    /// Changes an attribute that has the type of its op's result, as a constant's value does.
    fn change_constant(&mut self, among: &[Op]) -> Option<()> {
        let ir = &self.ir;
        let constants = among.iter().filter_map(|&op| {
            let result = *ir.results(op).first().filter(|_| ir.operands(op).is_empty())?;
            let mut entries = ir.attributes(op).entries().iter();
            let &(name, attr) =
                entries.find(|it| ir.attr_type(it.1) == Some(ir.type_of(result)))?;
            let is_data = ir.element_type(ir.type_of(result)).is_float();
            let is_free =
                is_data || ir.uses(result).iter().all(|slot| !is_pinned(ir, slot.op, result));
            (is_free && !self.leaves_alone(ir, op, ir.text(name))).then_some((op, name, attr))
        });
        let (op, name, attr) = self.u.any_of(&constants.collect::<Vec<_>>())?;
        let name = ir.text(name).to_owned();
        let ty = ir.attr_type(attr)?;
        let scalar = ir.element_type(ty).scalar()?;
        let vary = |u: &mut Unstructured, bits| {
            if u.chance(50) {
                numbers::neighbour(u, scalar, bits)
            } else {
                numbers::number(u, scalar)
            }
        };
        let new = match ir.attr_kind(attr) {
            AttrKind::Dense { elements, .. } => {
                let mut elements = elements.to_vec();
                let at = self.u.below(elements.len());
                elements[at] = vary(self.u, *elements.get(at)?);
                ir.dense_attr(ty, elements)
            }
            _ => ir.number_attr(ty, vary(self.u, ir.as_bits(attr)?)),
        };
        self.ir.set_attribute(op, &name, new);
        Some(())
    }

    fn change_predicate(&mut self, op: Op) -> Option<()> {
        let last = match self.ir.kind(op) {
            _ if self.leaves_alone(&self.ir, op, "predicate") => return None,
            Kind::Arith(Arith::CmpI) => 9,
            Kind::Arith(Arith::CmpF) => 15,
            _ => return None,
        };
        let predicate = self.ir.int_attr(Type::I64, self.u.between(0, last).into());
        self.ir.set_attribute(op, "predicate", predicate);
        Some(())
    }

    /// Makes a parameter of an operand, so that the calls can give it any value.
    fn make_opaque(&mut self, op: Op) -> Option<()> {
        let old =
            self.u.any_of(self.ir.operands(op)).filter(|&old| !is_pinned(&self.ir, op, old))?;
        let ty = Some(self.ir.type_of(old)).filter(|ty| ty.scalar().is_some())?;
        self.ir.defining_op(old)?;
        let parameter = self.new_parameter(op, ty)?;
        self.ir.replace_all_uses(old, parameter);
        Some(())
    }

    /// Turns an op into one that the donor has with the same types, attributes and all.
    fn change_kind(&mut self, op: Op) -> Option<()> {
        let signature = |module: &Module, op| {
            (module.types_of(module.operands(op)), module.types_of(module.results(op)))
        };
        let ours = signature(&self.ir, op);
        let is_alike = |&other: &Op| {
            let both_uniform = Uniform::of(self.ir.kind(op)).is_some()
                && Uniform::of(self.donor.kind(other)).is_some();
            let is_plain =
                self.donor.regions(other).is_empty() && self.donor.next_op(other).is_some();
            let differs = self.donor.kind(other) != self.ir.kind(op)
                || self.donor.attributes(other) != self.ir.attributes(op)
                || self.donor.properties(other) != self.ir.properties(op);
            is_plain
                && differs
                && !self.is_left_out(self.donor, other)
                && self.donor.symbol_uses(other).is_empty()
                && (both_uniform || signature(self.donor, other) == ours)
        };
        let other = self
            .u
            .any_of(&inner_ops(self.donor).into_iter().filter(is_alike).collect::<Vec<_>>())?;
        (self.ir.regions(op).is_empty() && self.ir.next_op(op).is_some()).then_some(())?;
        attributes::all(&self.ir, op)
            .all(|it| !self.leaves_alone(&self.ir, op, it.0))
            .then_some(())?;
        self.ir.set_kind(op, self.donor.kind(other));
        self.ir.set_attributes(op, self.donor.attributes(other).clone());
        self.ir.set_properties(op, self.donor.properties(other));
        Some(())
    }

    fn duplicate(&mut self, op: Op) -> Option<()> {
        self.ir.next_op(op).filter(|_| self.ir.symbol_name(op).is_none())?;
        let copy = self.ir.clone_op(op, &mut Mapping::default());
        self.ir.insert(copy, InsertPoint::After(op));
        if self.u.chance(70) {
            self.rewire(copy);
        }
        self.put_to_use(copy);
        Some(())
    }

    /// Lets the users of a result use an earlier value, and erases the op if it is then unused.
    fn bypass(&mut self, op: Op) -> Option<()> {
        self.ir.next_op(op)?;
        for result in self.ir.results(op).to_vec() {
            let is_free =
                self.ir.uses(result).iter().all(|slot| !is_pinned(&self.ir, slot.op, result));
            let earlier =
                self.u.recent(&self.available(op, self.ir.type_of(result))).filter(|_| is_free)?;
            self.ir.replace_all_uses(result, earlier);
        }
        self.ir.erase_op(op);
        Some(())
    }

    fn move_up(&mut self, op: Op) -> Option<()> {
        self.ir.next_op(op)?;
        let previous = self.ir.previous_op(op)?;
        self.ir.insert(op, InsertPoint::Before(previous));
        Some(())
    }

    /// Copies an op of the donor's in front of `anchor`, and feeds it values of the right types.
    fn splice(&mut self, anchor: Op) -> Option<()> {
        let donor = self.donor;
        let in_function = |module: &Module, op| {
            module
                .parent_op(op)
                .is_some_and(|parent| !matches!(module.kind(parent), Kind::Unknown(_)))
        };
        let choices: Vec<_> = inner_ops(donor)
            .into_iter()
            .filter(|&op| in_function(donor, op) && !donor.operands(op).is_empty())
            .filter(|&op| !self.is_left_out(donor, op))
            .collect();
        let op = self
            .u
            .any_of(&choices)
            .filter(|&op| is_movable(donor, op) && donor.symbol_uses(op).is_empty())?;
        in_function(&self.ir, anchor).then_some(())?;
        let mut mapping = Mapping::default();
        for &operand in donor.operands(op) {
            let ty = donor.type_of(operand);
            let value = match donor.defining_op(operand) {
                Some(literal)
                    if donor.operands(literal).is_empty() && donor.regions(literal).is_empty() =>
                {
                    donor.symbol_uses(literal).is_empty().then_some(())?;
                    let copy = self.ir.import_op(donor, literal, &mut mapping);
                    self.ir.insert(copy, InsertPoint::Before(anchor));
                    continue;
                }
                _ => self
                    .u
                    .recent(&self.available(anchor, ty))
                    .or_else(|| self.new_parameter(anchor, ty))?,
            };
            mapping.insert(operand, value);
        }
        let copy = self.ir.import_op(donor, op, &mut mapping);
        self.ir.insert(copy, InsertPoint::Before(anchor));
        self.put_to_use(copy);
        Some(())
    }

    /// The function around `op`, if its signature is free to change.
    fn open_function(&self, op: Op) -> Option<(Op, Block)> {
        let function =
            self.ir.ancestors(op).skip(1).find(|&it| {
                matches!(self.ir.kind(it), Kind::Func(Func::Func) | Kind::Unknown(_))
            })?;
        let name =
            self.ir.symbol_name(function).filter(|_| self.ir.kind(function) == Func::Func)?;
        let is_called =
            self.ir.symbol_uses(self.ir.root()).iter().any(|used| self.ir.text(used.name) == name);
        (!is_called).then_some((function, self.ir.entry_block(function, 0)?))
    }

    fn extend_signature(
        &mut self,
        function: Op,
        input: Option<Type>,
        result: Option<Type>,
    ) -> Option<()> {
        let (inputs, results) = self.ir.function_signature(function)?;
        let signature = self.ir.function_type(
            &[inputs, input.as_slice()].concat(),
            &[results, result.as_slice()].concat(),
        );
        let signature = self.ir.type_attr(signature);
        self.ir.set_attribute(function, "function_type", signature);
        Some(())
    }

    fn new_parameter(&mut self, user: Op, ty: Type) -> Option<Value> {
        let (function, entry) = self.open_function(user)?;
        self.extend_signature(function, Some(ty), None)?;
        Some(self.ir.add_argument(entry, ty))
    }

    /// Gives each result of a new op a user: a later operand of its type, or else the return.
    fn put_to_use(&mut self, op: Op) {
        for result in self.ir.results(op).to_vec() {
            let ty = self.ir.type_of(result);
            let later: Vec<_> =
                std::iter::successors(self.ir.next_op(op), |&op| self.ir.next_op(op)).collect();
            let slots = later.iter().flat_map(|&user| {
                (0..)
                    .zip(self.ir.operands(user))
                    .map(move |(index, &value)| (Use { op: user, index }, value))
            });
            let slots: Vec<_> = slots
                .filter(|&(slot, value)| {
                    self.ir.type_of(value) == ty && !is_pinned(&self.ir, slot.op, value)
                })
                .collect();
            if let Some((slot, _)) = self.u.any_of(&slots) {
                self.ir.set_operand(slot.op, slot.index as usize, result);
            } else if let Some(&exit) =
                later.last().filter(|&&last| self.ir.kind(last) == Func::Return)
                && let Some((function, _)) = self.open_function(op)
            {
                self.extend_signature(function, None, Some(ty));
                let operands = [self.ir.operands(exit), &[result]].concat();
                self.ir.set_operands(exit, &operands);
            }
        }
    }
}
