//! Joining accepted forms into a function. As a rule an op is chosen for a value that exists, so
//! that patterns over two or three ops find them together.

use arbitrary::Unstructured;
use irsmith_ir::{
    Affine, Arith, Block, Func, InsertPoint, Kind, Mapping, Module, NewOp, Op, Scf, Traits, Type,
    Value,
};
use itertools::Itertools;

use super::form::{self, Form};
use super::repertoire::{Choice, Index};
use crate::choices::Choices;
use crate::definitions::WRAPPER;
use crate::mutate::{attributes, mend_signatures, types};
use crate::restrictions::has_implied_body;

const MAX_DEPTH: usize = 2;

/// Where ops go, and what they can see.
#[derive(Clone)]
struct Place {
    before: Op,
    /// Oldest first.
    values: Vec<Value>,
    /// Whether the function's arguments can be seen, so that one may be added.
    is_open: bool,
    depth: usize,
}

struct Weaver<'a, 'data> {
    u: &'a mut Unstructured<'data>,
    index: &'a Index<'a>,
    ir: Module,
    entry: Block,
    /// The few ops that this program is dense in.
    favourites: Vec<&'a str>,
    /// How often, in percent, an operand is a constant.
    constant_odds: usize,
    /// The results of the ops that were added, other than constants.
    woven: Vec<Value>,
}

/// Adds about `ops` ops to a function of `host`, or of a new module.
pub(super) fn weave<'a>(
    u: &'a mut Unstructured,
    index: &'a Index<'a>,
    host: Option<Module>,
    ops: Option<usize>,
) -> Option<Module> {
    let empty = || Module::parse(&format!("func.func @{WRAPPER}() {{ return }}")).ok();
    let ir = host.or_else(empty)?;
    let function = u.any_of(&open_functions(&ir))?;
    let entry = ir.entry_block(function, 0)?;
    let weights = index.ops.iter().map(|it| (it.op, it.weight)).collect_vec();
    let favourites = (0..=u.below(3)).filter_map(|_| u.weighted(&weights)).collect_vec();
    let constant_odds = u.one_of(&[35, 60, 15, 100]);
    let ops = ops.unwrap_or_else(|| u.one_of(&[2, 3, 5, 8, 12, 16]));
    let mut weaver = Weaver { u, index, ir, entry, favourites, constant_odds, woven: Vec::new() };

    let (exit, size) = (weaver.ir.last_op(entry)?, weaver.ir.op_capacity());
    let inner = weaver.ir.walk(function).skip(1).filter(|&op| is_plain_code(&weaver.ir, op));
    if let Some(anchor) = weaver.u.any_of(&inner.collect_vec()).filter(|&it| it != exit) {
        weaver.fill(&mut weaver.place_before(anchor), ops / 2);
    }
    weaver.add_ops(&mut weaver.place_before(exit), ops);
    (weaver.ir.op_capacity() > size).then_some(())?;
    weaver.return_results(exit);
    let module = weaver.ir.compacted();
    module.verify().is_ok().then_some(module)
}

/// The functions of one block that nothing refers to, so that their signatures may change.
fn open_functions(ir: &Module) -> Vec<Op> {
    let used = ir.symbol_uses(ir.root()).iter().map(|it| ir.text(it.name)).collect_vec();
    let is_open = |&op: &Op| {
        ir.kind(op) == Func::Func
            && ir.child_blocks(op).count() == 1
            && ir.symbol_name(op).is_some_and(|name| !used.contains(&name))
            && ["sym_visibility", "arg_attrs", "res_attrs"]
                .iter()
                .all(|it| ir.attribute(op, it).is_none())
    };
    ir.ops(ir.body()).filter(is_open).collect()
}

/// Whether only ops that take any contents are around `op`.
fn is_plain_code(ir: &Module, op: Op) -> bool {
    ir.ancestors(op).skip(1).all(|outer| {
        matches!(
            ir.kind(outer),
            Kind::Scf(Scf::For | Scf::If | Scf::While | Scf::IndexSwitch)
                | Kind::Affine(Affine::For | Affine::If)
                | Kind::Func(_)
                | Kind::Builtin(_)
        )
    })
}

impl<'a> Weaver<'a, '_> {
    fn place_before(&self, anchor: Op) -> Place {
        let (ir, mut values) = (&self.ir, Vec::new());
        for op in ir.ancestors(anchor).take_while(|&op| ir.kind(op) != Func::Func) {
            let earlier = std::iter::successors(ir.previous_op(op), |&op| ir.previous_op(op));
            values.extend(earlier.flat_map(|op| ir.results(op)));
            values.extend(ir.parent_block(op).into_iter().flat_map(|block| ir.arguments(block)));
        }
        // A buffer may have been freed.
        values.retain(|&it| !ir.is_memref(ir.type_of(it)) || ir.defining_op(it).is_none());
        values.reverse();
        Place { before: anchor, values, is_open: true, depth: 0 }
    }

    fn add_ops(&mut self, place: &mut Place, ops: usize) {
        let mut added = 0;
        for _ in 0..ops * 3 {
            added += usize::from(added < ops && self.add_op(place).is_some());
        }
    }

    /// Adds ops in the midst of others, which then use the new values in place of old ones.
    fn fill(&mut self, place: &mut Place, ops: usize) {
        let mark = self.woven.len();
        self.add_ops(place, ops);
        let ir = &self.ir;
        let later = std::iter::successors(Some(place.before), |&op| ir.next_op(op));
        let takes_any =
            |&op: &Op| ir.next_op(op).is_none() || ir.traits(op).contains(Traits::ELEMENTWISE);
        let users = later.filter(takes_any).collect_vec();
        for value in self.woven[mark..].iter().copied().filter(|it| place.values.contains(it)) {
            let ir = &self.ir;
            let slots = users.iter().flat_map(|&op| {
                ir.operands(op)
                    .iter()
                    .positions(|&it| ir.type_of(it) == ir.type_of(value))
                    .map(move |at| (op, at))
            });
            if let Some((op, at)) =
                self.u.any_of(&slots.collect_vec()).filter(|_| ir.uses(value).is_empty())
            {
                self.ir.set_operand(op, at, value);
            }
        }
    }

    /// Returns what nothing uses and, since a second use stops some rewrites, a few other values.
    fn return_results(&mut self, exit: Op) {
        let mut results = self.ir.operands(exit).to_vec();
        for &value in &self.woven {
            let is_visible = self.ir.defining_block(value) == Some(self.entry);
            if is_visible && (self.ir.uses(value).is_empty() || self.u.chance(15)) {
                results.push(value);
            }
        }
        self.ir.set_operands(exit, &results);
        mend_signatures(&mut self.ir);
    }

    fn name_of(&self, value: Value) -> String {
        self.ir.type_to_string(self.ir.type_of(value))
    }

    fn choose(&mut self, choices: &'a [Choice<'a>]) -> Option<&'a Choice<'a>> {
        let weigh = |it: &Choice| match self.favourites.contains(&it.op) {
            true => it.weight + choices.len() as f64 / 2.0,
            false => it.weight,
        };
        self.u.weighted(&choices.iter().map(|it| (it, weigh(it))).collect_vec())
    }

    fn add_op(&mut self, place: &mut Place) -> Option<()> {
        let own = place.values.iter().copied().filter(|it| self.woven.contains(it)).collect_vec();
        let among = if own.is_empty() || self.u.chance(15) { &place.values } else { &own };
        let value = self.u.recent(among).filter(|_| !self.u.chance(15));
        let consumers = value.and_then(|it| self.index.consumers.get(&*self.name_of(it)));
        let (Some(value), Some(consumers)) = (value, consumers) else {
            let choice = self.choose(&self.index.ops)?;
            let forms = [(); 3].map(|()| self.u.one_of(&choice.forms));
            let tries = 1 + self.u.below(forms.len());
            let form = forms[..tries].iter().max_by_key(|form| self.index.company(form))?;
            return self.add_form(place, choice, form, None).map(drop);
        };
        // The op behind the value once more, or one that leads back to the type that it came from.
        let source = self.ir.defining_op(value);
        let again = source.and_then(|op| consumers.iter().find(|it| it.op == self.ir.op_name(op)));
        let origin = source.and_then(|op| self.ir.operands(op).first()).map(|&it| self.name_of(it));
        let choice = again.filter(|_| self.u.chance(25)).or_else(|| self.choose(consumers))?;
        let leads_back = |form: &&Form| form.outputs.first() == origin.as_ref();
        let back = choice.forms.iter().copied().filter(leads_back).collect_vec();
        let form = self.u.any_of(&back).filter(|_| self.u.chance(50));
        let form = form.unwrap_or_else(|| self.u.one_of(&choice.forms));
        self.add_form(place, choice, form, Some(value)).map(drop)
    }

    /// Adds `form`, with `given` as one of its operands, and gives its results.
    fn add_form(
        &mut self,
        place: &mut Place,
        choice: &Choice,
        form: &Form,
        given: Option<Value>,
    ) -> Option<Vec<Value>> {
        let source = form::parse(&form.text, self.ir.context())?;
        let function = form::wrapper(&source)?;
        let (block, mut mapping) = (source.entry_block(function, 0)?, Mapping::default());
        let arguments = source.arguments(block);
        let fits =
            |&it: &Value| given.is_some_and(|given| self.ir.type_of(given) == source.type_of(it));
        let slots = arguments.iter().positions(fits).collect_vec();
        let slot = if self.u.chance(35) { self.u.any_of(&slots) } else { slots.first().copied() };
        let mut first = given;
        for (at, &argument) in arguments.iter().enumerate() {
            let value = given.filter(|_| slot == Some(at));
            let value = value.or_else(|| self.operand(place, source.type_of(argument), first))?;
            first = first.or(Some(value));
            mapping.insert(argument, value);
        }
        for op in source.ops(source.body()).filter(|&op| op != function) {
            let (name, body) = (form::symbol_name(&source, op), self.ir.body());
            if name.is_none() || self.ir.ops(body).all(|it| form::symbol_name(&self.ir, it) != name)
            {
                let copy = self.ir.import_op(&source, op, &mut Mapping::default());
                self.ir.insert(copy, InsertPoint::Start(body));
            }
        }
        let mut last = None;
        for op in source.ops(block).filter(|&op| source.next_op(op).is_some()) {
            let copy = self.ir.import_op(&source, op, &mut mapping);
            self.ir.insert(copy, InsertPoint::Before(place.before));
            last = Some(copy);
        }
        let Some(op) = last else { return Some(Vec::new()) };
        self.vary(op, choice);
        self.fill_regions(op, place, choice);
        let results = self.ir.results(op).to_vec();
        place.values.extend(&results);
        self.woven.extend(results.iter().filter(|_| form.literal.is_none()));
        Some(results)
    }

    /// Gives an attribute a value that was never asked about, as far as that has tended to be valid.
    fn vary(&mut self, op: Op, choice: &Choice) {
        let (progress, study) = (choice.progress, self.index.study);
        let rate = f64::from(progress.values_accepted) / f64::from(progress.values_tried + 1);
        if self.u.chance((60.0 * rate.powi(8)) as usize) {
            attributes::vary(self.u, &mut self.ir, op, study.definitions(), study.restrictions());
        }
    }

    fn fill_regions(&mut self, op: Op, outer: &Place, choice: &Choice) {
        let definition =
            choice.progress.definition.map(|at| &self.index.study.definitions().ops[at]);
        let is_open = match definition.filter(|it| it.name == self.ir.op_name(op)) {
            Some(definition) => !definition.has_trait("IsIsolatedFromAbove"),
            None => self.ir.kind(op).row().is_some(),
        };
        if outer.depth >= MAX_DEPTH || has_implied_body(self.ir.op_name(op)) {
            return;
        }
        for block in self.ir.child_blocks(op).collect_vec() {
            let Some(before) = self.ir.last_op(block) else { continue };
            let mut values = if is_open { outer.values.clone() } else { Vec::new() };
            values.extend(self.ir.arguments(block));
            self.woven.extend(self.ir.arguments(block));
            values.extend(
                self.ir.ops(block).filter(|&it| it != before).flat_map(|it| self.ir.results(it)),
            );
            let (is_open, depth, ops) =
                (is_open && outer.is_open, outer.depth + 1, self.u.below(4));
            self.fill(&mut Place { before, values, is_open, depth }, ops);
        }
    }

    /// A value of `ty`, to go with the operand `first`.
    fn operand(&mut self, place: &mut Place, ty: Type, first: Option<Value>) -> Option<Value> {
        // As in `a - a` and `(a + b) - b`.
        let inputs = first.and_then(|it| self.ir.defining_op(it)).map(|op| self.ir.operands(op));
        let related = inputs.into_iter().flatten().chain(&first).copied();
        let is_usable = |it: &Value| self.ir.type_of(*it) == ty && place.values.contains(it);
        let related = self.u.any_of(&related.filter(is_usable).collect_vec());
        let existing = self.u.recent(&place.values.iter().copied().filter(is_usable).collect_vec());
        if related.is_some() && self.u.chance(25) {
            return related;
        }
        let constant = self.u.chance(self.constant_odds).then(|| self.constant(place, ty));
        (constant.flatten())
            .or_else(|| existing.filter(|_| self.u.chance(55)))
            .or_else(|| self.parameter(place, ty))
            .or(existing)
            .or_else(|| self.constant(place, ty))
    }

    fn parameter(&mut self, place: &mut Place, ty: Type) -> Option<Value> {
        let value = place.is_open.then(|| self.ir.add_argument(self.entry, ty))?;
        place.values.insert(0, value);
        Some(value)
    }

    /// A constant of `ty` or, if the dialect has none, what one of its ops makes from others.
    fn constant(&mut self, place: &mut Place, ty: Type) -> Option<Value> {
        let (name, index) = (self.ir.type_to_string(ty), self.index);
        let literals = index.literals.get(&*name);
        if let Some(value) = types::constant(self.u, &self.ir, ty)
            && (literals.is_none() || self.u.chance(40))
        {
            let new = NewOp::new(Arith::Constant).attribute("value", value).results([ty]);
            let op = self.ir.build(InsertPoint::Before(place.before), new);
            place.values.insert(0, self.ir.results(op)[0]);
            return Some(place.values[0]);
        }
        let choice = self.choose(literals.or(index.producers.get(&*name))?)?;
        let is_from_numbers = |form: &&Form| form.inputs.iter().all(|input| !input.contains('!'));
        let form = Some(self.u.one_of(&choice.forms)).filter(is_from_numbers)?;
        (literals.is_some() || (name.contains('!') && place.depth <= MAX_DEPTH)).then_some(())?;
        let results = self.add_form(place, choice, form, None)?;
        results.into_iter().find(|&it| self.ir.type_of(it) == ty)
    }
}
