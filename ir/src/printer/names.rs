//! Names for values and blocks, chosen as MLIR chooses them.
//!
//! A region's own values are numbered before those of the regions inside it. In the custom form
//! sibling regions then start from the same number; in the generic form no number is used twice.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Writer;
use crate::{
    Arith, Async, AttrKind, Block, Fault, Func, Index, Ir, Kind, Linalg, Math, MemRef, Op, Region,
    Tensor, Traits, Type, Value,
};

#[derive(Clone, Copy, Default)]
enum ValueName {
    /// Defined outside what is being printed.
    #[default]
    Missing,
    Number(u32),
    /// One of several results that share a number.
    Member(u32, u32),
    Argument(u32),
    /// A position in `Names::words`.
    Word(u32),
}

#[derive(Clone, Copy, Default)]
struct Counters {
    values: u32,
    arguments: u32,
    conflicts: u32,
    /// How many of `Namer::taken` are in scope.
    words: usize,
}

pub(crate) struct Names {
    values: Vec<ValueName>,
    blocks: Vec<Option<u32>>,
    words: IndexSet<Box<str>, FxBuildHasher>,
}

struct Namer<'a> {
    ir: &'a Ir,
    generic: bool,
    names: Names,
    next: Counters,
    /// The positions of the words that are in scope, outermost first.
    taken: Vec<usize>,
    /// By position, for each word that was ever used.
    is_taken: Vec<bool>,
    /// Where a word is put together.
    spelling: String,
}

impl Names {
    pub(super) fn new(ir: &Ir, root: Op, generic: bool) -> Self {
        let names = Self {
            values: vec![ValueName::Missing; ir.value_capacity()],
            blocks: vec![None; ir.block_capacity()],
            words: IndexSet::default(),
        };
        let mut namer = Namer {
            ir,
            generic,
            names,
            next: Counters::default(),
            taken: Vec::new(),
            is_taken: Vec::new(),
            spelling: String::new(),
        };
        namer.results(root);
        let mut pending: Vec<_> =
            ir.regions(root).iter().map(|&region| (region, namer.next)).collect();
        let mut inner = Vec::new();
        while let Some((region, outer)) = pending.pop() {
            if !generic {
                namer.next = outer;
                namer.taken.drain(outer.words..).for_each(|word| namer.is_taken[word] = false);
            }
            namer.region(region, &mut inner);
            namer.next.words = namer.taken.len();
            pending.extend(inner.drain(..).map(|region| (region, namer.next)));
        }
        namer.names
    }

    #[inline]
    pub(super) fn write_value(&self, writer: &mut Writer, value: Value) {
        writer.out.push('%');
        match self.values[value.index()] {
            ValueName::Missing => writer.display(format_args!("undefined{}", value.index())),
            ValueName::Member(number, member) => {
                writer.unsigned(number.into());
                writer.out.push('#');
                writer.unsigned(member.into());
            }
            ValueName::Number(number) => writer.unsigned(number.into()),
            ValueName::Argument(number) => {
                writer.text("arg");
                writer.unsigned(number.into());
            }
            ValueName::Word(position) => writer.text(&self.words[position as usize]),
        }
    }

    /// Writes what stands before the `=` of an op.
    pub(super) fn write_results(&self, writer: &mut Writer, results: &[Value]) {
        for (index, &result) in results.iter().enumerate() {
            if index > 0 {
                writer.text(", ");
            }
            if let ValueName::Member(number, _) = self.values[result.index()] {
                return writer.display(format_args!("%{number}:{}", results.len()));
            }
            self.write_value(writer, result);
        }
    }

    pub(super) fn block_number(&self, block: Block) -> Option<u32> {
        self.blocks[block.index()]
    }

    pub(super) fn write_block(&self, writer: &mut Writer, block: Block) {
        match self.blocks[block.index()] {
            Some(number) => {
                writer.text("^bb");
                writer.unsigned(number.into());
            }
            None => writer.text("^undefined"),
        }
    }
}

fn bump(counter: &mut u32) -> u32 {
    *counter += 1;
    *counter - 1
}

impl Namer<'_> {
    fn region(&mut self, region: Region, inner: &mut Vec<Region>) {
        let ir = self.ir;
        let owner = ir.region_owner(region);
        let is_isolated = || owner.is_some_and(|op| ir.traits(op).contains(Traits::ISOLATED));
        if Fault::ShadowedNames.is_on() && is_isolated() {
            self.next.values = 0;
        }
        let is_linalg_body =
            !self.generic && owner.is_some_and(|op| matches!(ir.kind(op), Kind::Linalg(_)));
        for (number, &block) in (0..).zip(ir.blocks(region)) {
            self.names.blocks[block.index()] = Some(number);
            for (position, &argument) in ir.arguments(block).iter().enumerate() {
                self.names.values[argument.index()] = match owner {
                    Some(op) if is_linalg_body => {
                        let output = if ir.kind(op) == Linalg::Generic { "out" } else { "init" };
                        self.word(if position < ir.operand_group(op, 0).len() {
                            "in"
                        } else {
                            output
                        })
                    }
                    _ if number == 0 => ValueName::Argument(bump(&mut self.next.arguments)),
                    _ => ValueName::Number(bump(&mut self.next.values)),
                };
            }
            for op in ir.ops(block) {
                self.results(op);
                inner.extend(ir.regions(op));
            }
        }
    }

    fn results(&mut self, op: Op) {
        match self.ir.results(op) {
            [] => {}
            [only] => {
                self.names.values[only.index()] = match (!self.generic)
                    .then(|| hint(self.ir, op, &mut self.spelling))
                    .flatten()
                {
                    Some(word) => self.word(word),
                    None => ValueName::Number(bump(&mut self.next.values)),
                };
            }
            several
                if !self.generic && names_each_result(self.ir.kind(op)) && several.len() == 2 =>
            {
                for (result, part) in
                    several.iter().zip(self.ir.kind(op).row().map_or(&[][..], |row| row.results))
                {
                    self.names.values[result.index()] = self.word(part.name);
                }
            }
            several => {
                let number = bump(&mut self.next.values);
                for (member, result) in (0..).zip(several) {
                    self.names.values[result.index()] = ValueName::Member(number, member);
                }
            }
        }
    }

    /// Takes what has been spelt so far and then `ending`, with a number if that is taken.
    fn word(&mut self, ending: &str) -> ValueName {
        let (words, word) = (&mut self.names.words, &mut self.spelling);
        word.push_str(ending);
        let stem = word.len();
        let position = loop {
            match words.get_index_of(word.as_str()) {
                Some(position) if self.is_taken[position] => word.truncate(stem),
                Some(position) => break position,
                None => break words.insert_full(word.as_str().into()).0,
            }
            word.extend(["_", itoa::Buffer::new().format(bump(&mut self.next.conflicts))]);
        };
        word.clear();
        self.is_taken.resize(words.len(), false);
        self.is_taken[position] = true;
        self.taken.push(position);
        ValueName::Word(position as u32)
    }
}

fn names_each_result(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Arith(Arith::AddUIExtended | Arith::MulSIExtended | Arith::MulUIExtended)
            | Kind::Math(Math::Sincos)
    )
}

/// A word that says more about the one result of `op` than a number would. What of it has to be
/// put together is written to `start`, and the rest is returned. With `None`, nothing is written.
fn hint<'a>(ir: &'a Ir, op: Op, start: &mut String) -> Option<&'a str> {
    Some(match ir.kind(op) {
        Kind::Arith(Arith::Constant) | Kind::Index(Index::Constant | Index::BoolConstant) => {
            let value = ir.attribute(op, "value")?;
            match (ir.attr_kind(value), ir.as_int(value)) {
                (AttrKind::Integer { ty: Type::I1, bits }, _) => {
                    ["false", "true"][usize::from(*bits != 0)]
                }
                (&AttrKind::Integer { ty, .. }, Some(number)) => {
                    let prefix = if ir.kind(op) == Arith::Constant { "c" } else { "idx" };
                    start.extend([prefix, itoa::Buffer::new().format(number)]);
                    if let Some(crate::Scalar::Int(width)) = ty.scalar() {
                        start.extend(["_i", itoa::Buffer::new().format(width)]);
                    }
                    ""
                }
                _ => "cst",
            }
        }
        Kind::Func(Func::Constant) => "f",
        Kind::Async(Async::Execute) => "token",
        Kind::MemRef(MemRef::ExtractAlignedPointerAsIndex) => "intptr",
        Kind::MemRef(MemRef::MemorySpaceCast) => "memspacecast",
        Kind::Tensor(Tensor::CollapseShape) => "collapsed",
        Kind::Tensor(Tensor::ExpandShape) => "expanded",
        Kind::Tensor(Tensor::Extract) => "extracted",
        Kind::Tensor(Tensor::ExtractSlice) => "extracted_slice",
        Kind::Tensor(Tensor::Generate) => "generated",
        Kind::Tensor(Tensor::Insert) => "inserted",
        Kind::Tensor(Tensor::InsertSlice) => "inserted_slice",
        Kind::Tensor(Tensor::Pad) => "padded",
        Kind::Linalg(Linalg::Broadcast) => "broadcasted",
        Kind::Linalg(Linalg::Map) => "mapped",
        Kind::Linalg(Linalg::Reduce) => "reduced",
        Kind::Linalg(Linalg::Transpose) => "transposed",
        Kind::Tensor(Tensor::Empty | Tensor::Bitcast)
        | Kind::MemRef(
            MemRef::Load
            | MemRef::Rank
            | MemRef::GetGlobal
            | MemRef::Realloc
            | MemRef::AllocaScope
            | MemRef::AtomicRMW
            | MemRef::GenericAtomicRMW
            | MemRef::DistinctObjects,
        ) => return None,
        Kind::MemRef(MemRef::AssumeAlignment) => "assume_align",
        Kind::Tensor(_) | Kind::MemRef(_) => ir.op_name(op).split_once('.')?.1,
        _ => return None,
    })
}
