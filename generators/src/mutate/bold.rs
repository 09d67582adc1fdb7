//! Changes to attributes, types and operand counts. Only the tool can tell whether they are valid.

use irsmith_ir::{Func, Kind, Module, Op, SEGMENT_SIZES, Type, TypeKind};

use super::types::{self, Substitution};
use super::{Mutator, attributes, inner_ops, text};
use crate::choices::Choices;
use crate::definitions::Drawer;
use crate::restrictions::has_implied_body;

/// Makes the type of each `func.func` that of its arguments and of what it returns.
pub(crate) fn mend_signatures(module: &mut Module) {
    let functions = module.ops(module.body()).filter(|&op| module.kind(op) == Func::Func);
    for function in functions.collect::<Vec<_>>() {
        let mut ends = module.child_blocks(function).filter_map(|block| module.last_op(block));
        let exit = ends.find(|&op| module.kind(op) == Func::Return);
        drop(ends);
        if let (Some(entry), Some(exit)) = (module.entry_block(function, 0), exit) {
            let [inputs, results] =
                [module.arguments(entry), module.operands(exit)].map(|it| module.types_of(it));
            let signature = module.type_attr(module.function_type(&inputs, &results));
            module.set_attribute(function, "function_type", signature);
        }
    }
}

impl Mutator<'_, '_> {
    pub(super) fn mutate_boldly(&mut self, op: Op) -> Option<()> {
        match self.u.below(12) {
            0..=4 => self.vary_attribute(op),
            5 | 6 => self.replace_attribute(op),
            7..=9 => self.retype_everywhere(op),
            10 => self.retype_one_value(op),
            _ => self.change_operand_count(op),
        }
    }

    pub(super) fn vary_attribute(&mut self, op: Op) -> Option<()> {
        let study = self.guidance.study;
        attributes::vary(self.u, &mut self.ir, op, study.definitions(), study.restrictions())
    }

    /// Adds, removes or replaces an attribute, as the op's definition or another such op suggests.
    fn replace_attribute(&mut self, op: Op) -> Option<()> {
        let (study, cx, donor) = (self.guidance.study, self.ir.context().clone(), self.donor);
        let op_name = self.ir.op_name(op).to_owned();
        let (name, value) = match self.u.below(4) {
            0 => (
                self.u.any_of(&attributes::all(&self.ir, op).collect::<Vec<_>>())?.0.to_owned(),
                None,
            ),
            1 => {
                let alike = inner_ops(donor).into_iter().filter(|&it| donor.op_name(it) == op_name);
                let offered: Vec<_> = alike.flat_map(|it| attributes::all(donor, it)).collect();
                self.u.any_of(&offered).map(|(name, attr)| (name.to_owned(), Some(attr)))?
            }
            _ => {
                let like = self.some_type(op)?;
                let drawn = Drawer::new(self.u, &cx, study).some_attribute(&op_name, like);
                let drawn = drawn.map(|(name, value)| (name.to_owned(), value));
                match drawn.or_else(|| study.seen_attribute(self.u, &op_name))? {
                    (name, Some(text)) => (name, Some(cx.parse_attr(&text).ok()?)),
                    (name, None) => (name, None),
                }
            }
        };
        let is_change = attributes::get(&self.ir, op, &name) != value;
        (is_change && attributes::is_free(&self.ir, op, &name, study.restrictions()))
            .then(|| attributes::set(&mut self.ir, op, &name, value))
    }

    fn some_type(&mut self, op: Op) -> Option<Type> {
        let value = self.u.any_of(&[self.ir.results(op), self.ir.operands(op)].concat())?;
        Some(self.ir.type_of(value))
    }

    fn retype_everywhere(&mut self, op: Op) -> Option<()> {
        let (whole, cx) = (self.some_type(op)?, self.ir.context().clone());
        let (element, study) = (cx.element_type(whole), self.guidance.study);
        let parameters = match cx.type_kind(element) {
            TypeKind::Dialect { body: Some(body), .. } => text::integers(body),
            _ => Vec::new(),
        };
        let size = cx.shape(whole).and_then(|shape| self.u.any_of(shape)?);
        let substitution = match (self.u.below(6), size, self.u.any_of(&parameters)) {
            (0 | 2, Some(size), _) if cx.is_vector(whole) => Substitution::Scalable(size),
            (0 | 1, Some(old), _) => Substitution::Size(
                old,
                self.u.one_of(&[1, 2, 3, 4, 5, 8, 0].map(Some)).filter(|_| !self.u.chance(20)),
            ),
            (2, _, Some(old)) => Substitution::Parameter(old, text::near(self.u, old, &parameters)),
            (3, ..) => {
                Substitution::Type(whole, types::varied(self.u, &cx, whole, study.definitions())?)
            }
            _ => {
                let seen = study.type_like(self.u, &cx, element).filter(|_| self.u.chance(50));
                let new = seen.or_else(|| types::varied(self.u, &cx, element, study.definitions()));
                Substitution::Type(element, new?)
            }
        };
        self.substitute(substitution)
    }

    /// Fails if that would change what is to be left alone, or what a body is implied by.
    pub(super) fn substitute(&mut self, substitution: Substitution) -> Option<()> {
        let restrictions = self.guidance.study.restrictions();
        let fixed = |ir: &Module| {
            let mut fixed = (Vec::new(), Vec::new());
            for op in ir.walk(ir.root()) {
                let name = ir.op_name(op);
                let kept =
                    attributes::all(ir, op).filter(|it| restrictions.leaves_alone(name, it.0));
                fixed.0.extend(kept.map(|it| it.1));
                let bodies = ir.child_blocks(op).filter(|_| has_implied_body(name));
                fixed.1.extend(bodies.flat_map(|block| ir.types_of(ir.arguments(block))));
            }
            fixed
        };
        let before = fixed(&self.ir);
        substitution.apply(&mut self.ir)?;
        (fixed(&self.ir) == before).then_some(())
    }

    fn retype_one_value(&mut self, op: Op) -> Option<()> {
        let value = self.u.any_of(&[self.ir.results(op), self.ir.operands(op)].concat())?;
        let (old, study) = (self.ir.type_of(value), self.guidance.study);
        let users = self.ir.uses(value).iter().map(|slot| slot.op);
        let mut touched = users.chain(self.ir.defining_op(value));
        touched.all(|it| !has_implied_body(self.ir.op_name(it))).then_some(())?;
        let seen = study.type_like(self.u, &self.ir, old).filter(|_| self.u.chance(40));
        let new = seen.or_else(|| types::varied(self.u, &self.ir, old, study.definitions()))?;
        self.ir.set_type(value, new);
        mend_signatures(&mut self.ir);
        Some(())
    }

    /// Repeats or drops an operand, in the hope that it is one of a list.
    fn change_operand_count(&mut self, op: Op) -> Option<()> {
        self.ir.next_op(op).filter(|_| self.ir.regions(op).is_empty())?;
        let is_listed =
            self.ir.kind(op).row().is_none_or(|row| {
                row.operands.iter().any(|part| part.arity != irsmith_ir::Arity::One)
            });
        (is_listed && !matches!(self.ir.kind(op), Kind::Func(_))).then_some(())?;
        let mut operands = self.ir.operands(op).to_vec();
        let at = self.u.below(operands.len());
        let (old, grows) = (*operands.get(at)?, self.u.chance(60));
        if grows {
            let new = self.u.recent(&self.available(op, self.ir.type_of(old))).unwrap_or(old);
            operands.insert(at + self.u.below(2), new);
        } else {
            operands.remove(at);
        }
        self.ir.set_operands(op, &operands);
        if let Some(sizes) = attributes::get(&self.ir, op, SEGMENT_SIZES) {
            let (mut sizes, mut end) = (self.ir.as_dense_array(sizes)?.to_vec(), 0);
            let size = sizes.iter_mut().find(|size| {
                end += **size;
                (at as i64) < end
            })?;
            *size += if grows { 1 } else { -1 };
            let sizes = self.ir.dense_array_attr(Type::I32, sizes);
            attributes::set(&mut self.ir, op, SEGMENT_SIZES, Some(sizes));
        }
        Some(())
    }
}
