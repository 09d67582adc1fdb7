//! The state of a program under construction, and the steps that every production shares.

use arbitrary::Unstructured;
use irsmith_ir::{
    Attr, AttrKind, Block, Dictionary, InsertPoint, Kind, Module, NewOp, Op, Type, Value,
};
use rustc_hash::FxHashMap;

use super::calls::Callee;
use super::features::Quirk;
use super::swarm::Swarm;
use super::{Config, Feature, Features};
use crate::arguments::Parameter;
use crate::choices::Choices;

/// Regions nest no deeper than this, counting those of callers, so that programs stay quick.
const MAX_DEPTH: usize = 5;
/// About how often one op may be executed.
const MAX_TRIPS: i64 = 200;

/// A type together with the sizes that its values have at run time, dynamic ones too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Form {
    pub ty: Type,
    pub sizes: Vec<i64>,
}

impl From<Type> for Form {
    fn from(ty: Type) -> Self {
        Self { ty, sizes: Vec::new() }
    }
}

/// What an affine map may do with a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AffineRole {
    #[default]
    None,
    Dim,
    Symbol,
}

/// What is known about a value without running the program.
#[derive(Clone, Debug, Default)]
pub(super) struct Facts {
    pub sizes: Vec<i64>,
    /// The least and greatest value of an integer.
    pub range: Option<(i64, i64)>,
    pub role: AffineRole,
    /// For a memref, its entry in `Builder::buffers`.
    pub buffer: Option<usize>,
}

/// An allocation, shared by all its views.
#[derive(Clone, Debug, Default)]
pub(super) struct Buffer {
    /// The allocation itself, if it is this function's to free.
    pub owned: Option<Value>,
    pub on_stack: bool,
    /// Whether the entry function's caller sees what it holds.
    pub observed: bool,
    /// Whether it may be reached through something other than its views.
    pub escaped: bool,
    /// Whether it was written since it was filled.
    pub written: bool,
    /// The number of parallel loops around its allocation. Only at that level may it be written.
    pub level: usize,
    /// Whether a parallel loop or a task is writing it, so that nothing else may touch it.
    pub reserved: bool,
}

/// Where in a function the next op goes, and what it can see.
#[derive(Clone)]
pub(super) struct Position {
    pub block: Block,
    /// Whether the region may have more blocks.
    pub can_branch: bool,
    /// Whether the region is the function's own.
    pub top_level: bool,
    pub depth: usize,
    pub trips: i64,
    pub parallel_level: usize,
    /// Whether this is the body of a structured op, which computes on elements alone.
    pub scalars_only: bool,
}

/// The function being built.
pub(super) struct Frame {
    pub entry: Block,
    pub at: Position,
    /// Added as the body comes to need them.
    pub parameters: Vec<Parameter>,
    /// Whether parameters may be added, and whether shaped ones may.
    pub open: bool,
    pub shaped_parameters: bool,
    pub is_entry: bool,
    /// The values that dominate the position, oldest first, apart from parameters.
    pub visible: Vec<Value>,
    /// The constants at the start of the entry block.
    pub constants: Vec<(Attr, Value)>,
    /// Blocks that return early, with what they see. They are closed once the results are known.
    pub exits: Vec<(Block, Vec<Value>)>,
}

impl Frame {
    pub fn new(entry: Block) -> Self {
        let at = Position {
            block: entry,
            can_branch: true,
            top_level: true,
            depth: 0,
            trips: 1,
            parallel_level: 0,
            scalars_only: false,
        };
        Self {
            entry,
            at,
            parameters: Vec::new(),
            open: true,
            shaped_parameters: false,
            is_entry: false,
            visible: Vec::new(),
            constants: Vec::new(),
            exits: Vec::new(),
        }
    }
}

pub(super) struct Builder<'a, 'data> {
    pub u: &'a mut Unstructured<'data>,
    pub ir: Module,
    pub swarm: Swarm,
    pub frame: Frame,
    pub buffers: Vec<Buffer>,
    pub callees: Vec<Callee>,
    /// The number of ops at which productions stop. What observes their results comes on top.
    pub budget: usize,
    /// The value that the current production was chosen for, until an operand takes it.
    pub subject: Option<Value>,
    /// Whether the current production is to put its op in a `vector.mask`.
    pub is_masking: bool,
    symbols: usize,
    allowed: Features,
    used: Features,
    facts: FxHashMap<Value, Facts>,
}

impl<'a, 'data> Builder<'a, 'data> {
    pub fn new(u: &'a mut Unstructured<'data>, config: &Config) -> Self {
        let ir = Module::new();
        let swarm = Swarm::draw(u, config);
        let usual = match (swarm.is_only_formulas(), swarm.is_only_chains()) {
            (true, _) => 60,
            (_, true) => u.one_of(&[14, 28, 44, 44]),
            _ => u.one_of(&[8, 14, 20, 28, 36, 60]),
        };
        let ops = config.ops.unwrap_or(usual);
        Self {
            swarm,
            u,
            frame: Frame::new(ir.body()),
            ir,
            buffers: Vec::new(),
            callees: Vec::new(),
            budget: 2 + ops * 3 / 4,
            subject: None,
            is_masking: false,
            symbols: 0,
            allowed: config.allowed,
            used: Features::default(),
            facts: FxHashMap::default(),
        }
    }

    pub fn finish(self) -> (Module, Features) {
        (self.ir, self.used)
    }

    /// Whether this program has `quirk`, which then counts as used.
    pub fn quirk(&mut self, quirk: Quirk) -> bool {
        let on = self.swarm.enabled.contains(quirk.into());
        if on {
            self.used.insert(quirk.into());
        }
        on
    }

    /// Whether an op may be used in support of another, even if it is not part of the swarm.
    pub fn allows(&self, kind: impl Into<Kind>) -> bool {
        Feature::emitting(kind.into()).iter().any(|&feature| self.allowed.contains(feature))
    }

    /// The kind of an op that is not in the op table, if it may be used in support of another.
    pub fn allowed_by_name(&self, name: &str) -> Option<Kind> {
        self.allowed.iter().any(|it| it.name() == name).then(|| self.ir.kind_named(name))
    }

    /// Notes an op that another production emitted, for whoever learns from the features used.
    pub fn count_as_used(&mut self, kind: Kind) {
        Feature::emitting(kind).first().into_iter().for_each(|&feature| self.used.insert(feature));
    }

    pub fn fresh_symbol(&mut self, stem: &str) -> String {
        self.symbols += 1;
        format!("{stem}{}", self.symbols)
    }

    /// Runs productions until about `ops` ops were added.
    pub fn statements(&mut self, ops: usize) {
        let end = self.ir.op_capacity() + ops;
        self.subject = None;
        for _ in 0..ops * 4 {
            if self.ir.op_capacity() >= end || self.u.is_empty() {
                break;
            }
            let Some(feature) = self.swarm.next_production(self.u) else { break };
            let mark = self.frame.visible.len();
            if self.run(feature) {
                self.follow_up(mark);
            }
        }
    }

    /// Runs one production, and says whether it emitted its op.
    pub fn run(&mut self, feature: Feature) -> bool {
        let row = feature.row();
        let production =
            row.production.filter(|it| !self.frame.at.scalars_only || it.theme.is_scalar());
        let kind = row.kind.unwrap_or_else(|| self.ir.kind_named(feature.name()));
        let is_emitted = production.and_then(|it| (it.emit)(self, kind)).is_some();
        if is_emitted {
            self.used.insert(feature);
        }
        is_emitted
    }

    /// Fills a nested block with a part of what is left of the budget.
    pub fn some_statements(&mut self) {
        let left = self.budget.saturating_sub(self.ir.op_capacity());
        let ops = match self.u.below(8) {
            0 => 0,
            1..=3 => 1 + self.u.below(3),
            _ => 2 + self.u.below((left / 2).min(14)),
        };
        self.statements(if left == 0 { ops.min(1) } else { ops });
    }

    /// Runs `emit` once or, now and then, twice in a row. Passes that fuse or merge look for
    /// neighbours with the same bounds or condition.
    pub fn perhaps_twice(&mut self, mut emit: impl FnMut(&mut Self)) -> Option<()> {
        emit(self);
        if self.u.chance(25) && self.ir.op_capacity() < self.budget + 12 {
            emit(self);
        }
        Some(())
    }

    /// `Some` while there is room for another region.
    pub fn room_to_nest(&self) -> Option<()> {
        (self.frame.at.depth < MAX_DEPTH && self.ir.op_capacity() < self.budget + 6).then_some(())
    }

    /// How often a loop at this position may run, if there is room for one.
    pub fn room_to_loop(&self) -> Option<i64> {
        self.room_to_nest()?;
        Some((MAX_TRIPS / self.frame.at.trips).min(12)).filter(|&trips| trips >= 3)
    }

    /// Whether the block of `op` is the current one or lies around it, so that what `op` uses is
    /// in scope.
    pub fn encloses_position(&self, op: Op) -> bool {
        let outer = |&block: &Block| self.ir.parent_block(self.ir.block_owner(block)?);
        let mut blocks = std::iter::successors(Some(self.frame.at.block), outer);
        blocks.any(|block| self.ir.parent_block(op) == Some(block))
    }

    pub fn comes_from(&self, value: Value, kind: Kind) -> bool {
        self.ir.defining_op(value).is_some_and(|op| self.ir.kind(op) == kind)
    }

    /// Appends an op. Its results are not yet in scope.
    pub fn emit(&mut self, new: NewOp) -> Op {
        let op = self.ir.build(InsertPoint::End(self.frame.at.block), new);
        // Only the table tells which attributes are an op's own, but all that are set here are.
        if self.ir.kind(op).row().is_none() && !self.ir.attributes(op).is_empty() {
            let own = self.ir.attr(AttrKind::Dictionary(self.ir.attributes(op).clone()));
            self.ir.set_properties(op, Some(own));
            self.ir.set_attributes(op, Dictionary::default());
        }
        op
    }

    /// Appends an op that is in no block.
    pub fn append(&mut self, op: Op) {
        self.ir.insert(op, InsertPoint::End(self.frame.at.block));
    }

    /// Appends an op with one result that is not put in scope.
    pub fn compute(&mut self, new: NewOp, ty: Type) -> Value {
        let op = self.emit(new.results([ty]));
        self.ir.results(op)[0]
    }

    /// Appends an op with one result, and puts it in scope.
    pub fn produce(&mut self, new: NewOp, form: impl Into<Form>) -> Value {
        let form = form.into();
        let value = self.compute(new, form.ty);
        self.define(value, form.sizes);
        value
    }

    /// Puts a value of these run-time sizes in scope. A memref is taken to be of unknown origin.
    pub fn define(&mut self, value: Value, sizes: Vec<i64>) {
        let buffer =
            self.ir.is_memref(self.ir.type_of(value)).then(|| self.add_buffer(Buffer::default()));
        self.define_with(value, Facts { sizes, buffer, ..Facts::default() });
    }

    pub fn define_all(&mut self, values: &[Value], forms: &[Form]) {
        for (&value, form) in values.iter().zip(forms) {
            self.define(value, form.sizes.clone());
        }
    }

    pub fn define_results(&mut self, op: Op, forms: &[Form]) {
        let results = self.ir.results(op).to_vec();
        self.define_all(&results[results.len() - forms.len()..], forms);
    }

    pub fn define_with(&mut self, value: Value, mut facts: Facts) {
        if self.frame.at.top_level {
            facts.role = AffineRole::Symbol;
        }
        self.learn(value, facts);
        self.frame.visible.push(value);
    }

    pub fn learn(&mut self, value: Value, facts: Facts) {
        self.facts.insert(value, facts);
    }

    pub fn add_buffer(&mut self, buffer: Buffer) -> usize {
        self.buffers.push(buffer);
        self.buffers.len() - 1
    }

    pub fn facts(&self, value: Value) -> &Facts {
        static NOTHING: Facts =
            Facts { sizes: Vec::new(), range: None, role: AffineRole::None, buffer: None };
        self.facts.get(&value).unwrap_or(&NOTHING)
    }

    pub fn buffer(&self, value: Value) -> Option<&Buffer> {
        Some(&self.buffers[self.facts(value).buffer?])
    }

    pub fn update_buffer(&mut self, value: Value, update: impl FnOnce(&mut Buffer)) {
        if let Some(buffer) = self.facts(value).buffer {
            update(&mut self.buffers[buffer]);
        }
    }

    pub fn sizes(&self, value: Value) -> Vec<i64> {
        self.facts(value).sizes.clone()
    }

    pub fn form(&self, value: Value) -> Form {
        Form { ty: self.ir.type_of(value), sizes: self.sizes(value) }
    }

    pub fn forms(&self, values: &[Value]) -> Vec<Form> {
        values.iter().map(|&value| self.form(value)).collect()
    }

    pub fn element(&self, value: Value) -> Type {
        self.ir.element_type(self.ir.type_of(value))
    }

    /// Gives region `index` of `op` an entry block, and lets `fill` fill it. `fill` gets the
    /// block's arguments, and the mark above which `visible` holds the region's own values.
    pub fn region<T>(
        &mut self,
        op: Op,
        index: usize,
        arguments: &[Type],
        fill: impl FnOnce(&mut Self, &[Value], usize) -> T,
    ) -> T {
        let region = self.ir.regions(op)[index];
        let block = self.ir.append_block(region, arguments);
        let (outer, mark) = (self.frame.at.clone(), self.frame.visible.len());
        self.frame.at = Position {
            block,
            can_branch: false,
            top_level: false,
            depth: outer.depth + 1,
            ..outer
        };
        let arguments = self.ir.arguments(block).to_vec();
        let filled = fill(self, &arguments, mark);
        self.frame.visible.truncate(mark);
        self.frame.at = outer;
        filled
    }
}

pub(super) fn types(forms: &[Form]) -> Vec<Type> {
    forms.iter().map(|form| form.ty).collect()
}

pub(super) fn static_shape(sizes: &[i64]) -> Vec<Option<i64>> {
    sizes.iter().copied().map(Some).collect()
}
