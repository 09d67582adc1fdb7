//! Operand groups, successor operands, and other readings of an op through its row.

use std::ops::Range;

use crate::{
    Arity, Attr, AttrKind, Block, Cf, Ir, Kind, LlvmType, Op, Part, Region, Traits, Type, Value,
};

/// The attribute that divides an op's operands into groups.
pub const SEGMENT_SIZES: &str = "operandSegmentSizes";

/// In a list such as `static_sizes`, marks an entry that an operand supplies.
pub const DYNAMIC: i64 = i64::MIN;

const CASE_SEGMENTS: &str = "case_operand_segments";

/// Where group `n` lies among `count` values, when the groups that vary all have the same size.
#[inline]
pub(crate) fn group_range(parts: &[Part], count: usize, n: usize) -> Range<usize> {
    if count == parts.len() {
        n.min(count)..(n + 1).min(count)
    } else {
        uneven_range(parts, count, n)
    }
}

fn uneven_range(parts: &[Part], count: usize, n: usize) -> Range<usize> {
    let varies = |part: &&Part| part.arity != Arity::One;
    let varying = parts.iter().filter(varies).count();
    let each = count.saturating_sub(parts.len() - varying).checked_div(varying).unwrap_or(0);
    let size = |part: &Part| if part.arity == Arity::One { 1 } else { each };
    let start: usize = parts.iter().take(n).map(size).sum();
    start.min(count)..(start + parts.get(n).map_or(0, size)).min(count)
}

/// Where each segment of these `sizes` lies `within` some operands.
fn segment_ranges(sizes: &[i64], within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    sizes.iter().scan(within.start, move |end, &size| {
        let start = *end;
        *end = start.saturating_add(size.max(0) as usize).min(within.end);
        Some(start..*end)
    })
}

fn segment_range(sizes: &[i64], within: Range<usize>, n: usize) -> Range<usize> {
    let end = within.end;
    segment_ranges(sizes, within).nth(n).unwrap_or(end..end)
}

impl Ir {
    /// The traits of the kind of `op`.
    #[inline]
    pub fn traits(&self, op: Op) -> Traits {
        self.kind(op).traits()
    }

    /// The values of the dense array attribute `name`; none if `op` has no such attribute.
    pub fn dense_array(&self, op: Op, name: &str) -> &[i64] {
        self.attribute(op, name).and_then(|attr| self.as_dense_array(attr)).unwrap_or_default()
    }

    /// Where the `n`-th declared operand of `op` lies among its operands. Always in bounds, even
    /// if `op` is malformed.
    pub fn operand_group_range(&self, op: Op, n: usize) -> Range<usize> {
        let count = self.operands(op).len();
        match self.kind(op).row() {
            Some(row) if row.has_segments => {
                segment_range(self.dense_array(op, SEGMENT_SIZES), 0..count, n)
            }
            Some(row) => group_range(row.operands, count, n),
            None => n.min(count)..(n + 1).min(count),
        }
    }

    /// The `n`-th declared operand of `op`, be it single, optional or variadic.
    pub fn operand_group(&self, op: Op, n: usize) -> &[Value] {
        &self.operands(op)[self.operand_group_range(op, n)]
    }

    /// Replaces the `n`-th declared operand of `op`, and keeps `operandSegmentSizes` in step.
    pub fn set_operand_group(&mut self, op: Op, n: usize, values: &[Value]) {
        self.splice_operands(op, self.operand_group_range(op, n), values);
        self.set_segment(op, SEGMENT_SIZES, n, values.len());
    }

    fn splice_operands(&mut self, op: Op, range: Range<usize>, values: &[Value]) {
        let mut operands = self.operands(op).to_vec();
        operands.splice(range, values.iter().copied());
        self.set_operands(op, &operands);
    }

    fn set_segment(&mut self, op: Op, name: &str, n: usize, size: usize) {
        let mut sizes = self.dense_array(op, name).to_vec();
        if let Some(entry) = sizes.get_mut(n) {
            *entry = size as i64;
            self.set_attribute(op, name, self.dense_array_attr(Type::I32, sizes));
        }
    }

    /// Where the values that `op` passes to successor `index` lie among its operands, if it is a
    /// branch of `cf`.
    pub fn successor_operand_range(&self, op: Op, index: usize) -> Option<Range<usize>> {
        Some(match (self.kind(op), index) {
            (Kind::Cf(Cf::Branch), 0) => 0..self.operands(op).len(),
            (Kind::Cf(Cf::CondBranch), _) | (Kind::Cf(Cf::Switch), 0) => {
                self.operand_group_range(op, index + 1)
            }
            (Kind::Cf(Cf::Switch), _) => {
                let cases = self.operand_group_range(op, 2);
                segment_range(self.dense_array(op, CASE_SEGMENTS), cases, index - 1)
            }
            _ => return None,
        })
    }

    /// The same for each successor in turn. Asking for each alone is quadratic in a long switch.
    pub fn successor_operand_ranges(&self, op: Op) -> impl Iterator<Item = Range<usize>> {
        let (leading, cases) = match self.kind(op) {
            Kind::Cf(Cf::Switch) => (1, Some(self.operand_group_range(op, 2))),
            _ => (self.successors(op).len(), None),
        };
        let cases = cases.map(|cases| segment_ranges(self.dense_array(op, CASE_SEGMENTS), cases));
        let leading = (0..leading).map_while(move |at| self.successor_operand_range(op, at));
        leading.chain(cases.into_iter().flatten())
    }

    /// Each successor of a branch of `cf`, with the values that it is passed.
    pub fn edges(&self, op: Op) -> impl Iterator<Item = (Block, &[Value])> {
        let passed = self.successor_operand_ranges(op).map(move |range| &self.operands(op)[range]);
        self.successors(op).iter().copied().zip(passed)
    }

    /// Replaces the values that a branch of `cf` passes to each of its successors.
    pub fn set_all_successor_operands(&mut self, op: Op, values: &[Vec<Value>]) {
        let leading = if self.kind(op) == Cf::Switch { values.len().min(1) } else { values.len() };
        let (leading, cases) = values.split_at(leading);
        for (at, values) in leading.iter().enumerate() {
            self.set_successor_operands(op, at, values);
        }
        if !cases.is_empty() {
            self.set_operand_group(op, 2, &cases.concat());
            let sizes = cases.iter().map(|values| values.len() as i64).collect::<Vec<_>>();
            self.set_attribute(op, CASE_SEGMENTS, self.dense_array_attr(Type::I32, sizes));
        }
    }

    /// The values that `op` passes to successor `index`. None unless it is a branch of `cf`.
    pub fn successor_operands(&self, op: Op, index: usize) -> &[Value] {
        &self.operands(op)[self.successor_operand_range(op, index).unwrap_or_default()]
    }

    /// Replaces the values that a branch of `cf` passes to successor `index`.
    pub fn set_successor_operands(&mut self, op: Op, index: usize, values: &[Value]) {
        let Some(range) = self.successor_operand_range(op, index) else { return };
        if self.kind(op) == Cf::Switch && index > 0 {
            let cases = self.operand_group(op, 2).len() - range.len() + values.len();
            self.set_segment(op, SEGMENT_SIZES, 2, cases);
            self.set_segment(op, CASE_SEGMENTS, index - 1, values.len());
        } else {
            self.set_segment(op, SEGMENT_SIZES, index + 1, values.len());
        }
        self.splice_operands(op, range, values);
    }

    /// The inputs and results of a function.
    pub fn function_signature(&self, op: Op) -> Option<(&[Type], &[Type])> {
        let ty = self.as_type(self.inherent(op, "function_type")?)?;
        self.signature(ty).or_else(|| match self.llvm_type(ty)? {
            LlvmType::Function { inputs, result, .. } => {
                self.signature(self.function_type(&inputs, result.as_slice()))
            }
            _ => None,
        })
    }

    /// The attribute or the property `name`. Which of the two it is depends on whether the table
    /// knows it, and on the release that wrote the op.
    pub fn inherent(&self, op: Op, name: &str) -> Option<Attr> {
        self.attribute(op, name).or_else(|| match self.attr_kind(self.properties(op)?) {
            AttrKind::Dictionary(fields) => fields.get(self, name),
            _ => None,
        })
    }

    /// The `value` attribute of the constant op that defines `value`. Poison has none.
    pub fn constant_value(&self, value: Value) -> Option<Attr> {
        let op = self.defining_op(value)?;
        let known =
            self.traits(op).contains(Traits::CONSTANT) && self.kind(op) != crate::Ub::Poison;
        self.attribute(op, "value").filter(|_| known)
    }

    /// Whether a use in `region` may come before its definition. As in MLIR, that is so in a
    /// region of one block whose owner is unknown.
    pub fn is_graph_region(&self, region: Region) -> bool {
        self.blocks(region).len() <= 1
            && self.region_owner(region).is_some_and(|owner| match self.kind(owner) {
                Kind::Unknown(_) => true,
                known => known.traits().contains(Traits::GRAPH_REGIONS),
            })
    }
}
