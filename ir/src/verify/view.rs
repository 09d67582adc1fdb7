//! A short way for hooks to read the op that they are given.

use std::ops::Deref;

use crate::analysis::group_range;
use crate::arena::OpData;
use crate::{
    AffineMap, Attr, AttrKind, Block, Context, Dim, Ir, Kind, Op, Region, Row, Type, Value,
};

static NO_MAP: AffineMap = AffineMap { dims: 0, symbols: 0, results: Vec::new() };
static NO_ROW: Row = Row::new(&[], &[], &[]);

/// An op and its arena. An attribute that is absent or of another kind reads as empty or zero.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub ir: &'a Ir,
    pub op: Op,
    data: &'a OpData,
}

impl Deref for View<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.ir
    }
}

impl<'a> View<'a> {
    #[inline]
    pub fn new(ir: &'a Ir, op: Op) -> Self {
        Self { ir, op, data: ir.op_data(op) }
    }

    pub fn at(self, op: Op) -> Self {
        Self::new(self.ir, op)
    }

    pub fn parent(self) -> Option<Self> {
        self.ir.parent_op(self.op).map(|op| self.at(op))
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.data.kind
    }

    #[inline]
    pub fn row(self) -> &'static Row {
        self.kind().row().unwrap_or(&NO_ROW)
    }

    #[inline]
    pub fn operands(self) -> &'a [Value] {
        &self.data.operands
    }

    #[inline]
    pub fn results(self) -> &'a [Value] {
        &self.data.results
    }

    #[inline]
    pub fn successors(self) -> &'a [Block] {
        self.data.successors()
    }

    #[inline]
    pub fn regions(self) -> &'a [Region] {
        self.data.regions()
    }

    #[inline]
    pub fn has_attributes(self) -> bool {
        !self.data.attributes.is_empty()
    }

    /// The values of a declared operand or result, by its position among [`Row::parts`].
    pub fn part(self, part: usize) -> &'a [Value] {
        let row = self.row();
        match part.checked_sub(row.operands.len()) {
            None if row.has_segments => self.ir.operand_group(self.op, part),
            None => &self.operands()[group_range(row.operands, self.operands().len(), part)],
            Some(result) => &self.results()[group_range(row.results, self.results().len(), result)],
        }
    }

    /// The values of the declared operand or result called `name`.
    pub fn named(self, name: &str) -> &'a [Value] {
        self.row().part_named(name).map_or(&[], |part| self.part(part))
    }

    /// The type of the first value of the part called `name`.
    pub fn named_type(self, name: &str) -> Option<Type> {
        self.named(name).first().map(|&value| self.ty(value))
    }

    #[inline]
    pub fn ty(self, value: Value) -> Type {
        self.ir.type_of(value)
    }

    pub fn types(self, values: &'a [Value]) -> impl Iterator<Item = Type> + Clone + 'a {
        values.iter().map(move |&value| self.ty(value))
    }

    pub fn operand_type(self, index: usize) -> Type {
        self.ty(self.operands()[index])
    }

    pub fn result_type(self) -> Type {
        self.ty(self.results()[0])
    }

    /// The shape of `ty`; empty for a scalar.
    pub fn dims(self, ty: Type) -> &'a [Dim] {
        self.ir.shape(ty).unwrap_or_default()
    }

    pub fn show(self, ty: Type) -> String {
        self.type_to_string(ty)
    }

    pub fn block(self, region: usize) -> Option<Block> {
        self.ir.blocks(*self.regions().get(region)?).first().copied()
    }

    pub fn arguments(self, region: usize) -> &'a [Value] {
        self.block(region).map_or(&[], |block| self.ir.arguments(block))
    }

    /// The last op of the entry block of a region. It has not been verified.
    pub fn terminator(self, region: usize) -> Option<Self> {
        Some(self.at(self.ir.last_op(self.block(region)?)?))
    }

    /// The operands of [`terminator`](Self::terminator).
    pub fn yielded(self, region: usize) -> &'a [Value] {
        self.terminator(region).map_or(&[], Self::operands)
    }

    #[inline]
    pub fn attr(self, name: &str) -> Option<Attr> {
        self.data.attributes.get(self.ir, name)
    }

    /// The attributes, less those that have their default value.
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Attr)> + 'a {
        self.entries_among(|_| true)
    }

    /// The [`entries`](Self::entries) whose names pass `keep`.
    pub fn entries_among(
        self,
        keep: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = (&'a str, Attr)> {
        let entries = self.data.attributes.entries().iter();
        entries.map(move |&(name, attr)| (self.ir.text(name), attr)).filter(move |&(name, attr)| {
            keep(name) && !self.row().inherent(name).is_some_and(|it| it.is_default(self.ir, attr))
        })
    }

    pub fn int(self, name: &str) -> i64 {
        self.attr(name).and_then(|attr| self.as_int(attr)).unwrap_or(0) as i64
    }

    pub fn array(self, name: &str) -> &'a [i64] {
        self.ir.dense_array(self.op, name)
    }

    pub fn items(self, name: &str) -> &'a [Attr] {
        self.attr(name).and_then(|attr| self.ir.as_array(attr)).unwrap_or_default()
    }

    /// An array of integer attributes.
    pub fn ints(self, name: &str) -> Vec<i64> {
        self.items(name).iter().map(|&attr| self.as_int(attr).unwrap_or(0) as i64).collect()
    }

    /// How many elements a `dense<...>` attribute has.
    pub fn count(self, name: &str) -> usize {
        self.attr(name).and_then(|attr| self.element_count(self.attr_type(attr)?)).unwrap_or(0)
            as usize
    }

    /// The low bits of each element of a `dense<...>`. Check its [`count`](Self::count) first.
    pub fn elements(self, name: &str) -> Vec<i64> {
        match self.attr(name).map(|attr| self.ir.attr_kind(attr)) {
            Some(AttrKind::Dense { elements, .. }) => {
                elements.iter().cycle().take(self.count(name)).map(|&bits| bits as i64).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn map(self, name: &str) -> &'a AffineMap {
        self.attr(name).and_then(|attr| self.ir.as_affine_map(attr)).unwrap_or(&NO_MAP)
    }

    /// The numbers of dimensions and symbols of a map or set.
    pub fn affine_inputs(self, name: &str) -> (usize, usize) {
        match self.attr(name).map(|attr| self.ir.attr_kind(attr)) {
            Some(AttrKind::IntegerSet(set)) => (set.dims as usize, set.symbols as usize),
            _ => (self.map(name).dims as usize, self.map(name).symbols as usize),
        }
    }
}
