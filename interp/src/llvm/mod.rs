//! The LLVM dialect, as LLVM's language reference defines it for x86-64.

mod bridge;
mod calls;
mod decode;
mod memory;
mod promises;
mod runtime;
mod values;
mod vector;

pub(crate) use decode::{decode, decode_libm};
use irsmith_ir::{AttrKind, Ir, Kind, Op, SEGMENT_SIZES, Value};
pub(crate) use promises::Pledge;

use crate::arithmetic::IntOp;
use crate::dialects::ScalableOp;
use crate::machine::Machine;
use crate::memory::Rights;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::Val;

/// The ops that are not arithmetic on each lane.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LlvmOp {
    Constant,
    Zero,
    Poison,
    Undef,
    Freeze,
    /// The result is the first operand.
    Identity,
    /// A hint, or debug information.
    Nothing,
    Assume,
    Bitcast,
    PtrToInt,
    IntToPtr,
    ComparePointers,
    WithOverflow {
        op: IntOp,
        is_signed: bool,
    },
    SinCos,
    ExtractValue,
    InsertValue,

    ExtractElement,
    InsertElement,
    Shuffle,
    /// By the name of the combiner in `#vector.kind`.
    Reduce(&'static str),
    StepVector,
    ActiveLaneMask,
    Interleave,
    Deinterleave,
    Scalable(ScalableOp),
    MaskedLoad(Lanes),
    MaskedStore(Lanes),

    Alloca,
    AddressOf(Op),
    Gep,
    Load,
    Store,
    AtomicRmw,
    CmpXchg,
    Copy {
        may_overlap: bool,
    },
    Fill,
    StackSave,
    StackRestore,
    /// The start or the end of one, with what may then be done to the allocation.
    Lifetime(Rights),

    Br,
    CondBr,
    Switch,
    /// With its callee, unless that is the first operand.
    Call(Option<Op>),
    Return,
    Unreachable,
    Trap,
}

/// Where the lanes of a masked access are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lanes {
    /// Each at its own place after one pointer.
    Contiguous,
    /// The enabled ones next to each other.
    Packed,
    /// Each has a pointer.
    Scattered,
}

/// Whether `op` is in the LLVM dialect.
pub(crate) fn is_llvm(ir: &Ir, op: Op) -> bool {
    matches!(ir.kind(op), Kind::Unknown(name) if ir.text(name).starts_with("llvm."))
}

impl<'p> Machine<'p> {
    pub(crate) fn llvm(&mut self, op: LlvmOp) -> Step {
        match op {
            LlvmOp::Constant => {
                self.define(self.constant(&*self.result_layout()?, self.attribute("value")?)?)
            }
            LlvmOp::Zero => self.define(self.zero(&*self.result_layout()?)?),
            LlvmOp::Poison => self.define(self.spread(&*self.result_layout()?, Val::Poison)?),
            LlvmOp::Undef => {
                self.define(self.spread(&*self.result_layout()?, Val::Uninitialized(None))?)
            }
            LlvmOp::Freeze => self.define(self.frozen(&*self.result_layout()?, self.operand(0)?)?),
            LlvmOp::Identity => self.define(self.operand(0)?.clone()),
            LlvmOp::Nothing => Ok(()),
            // A condition on an address holds wherever the program is meant to run.
            LlvmOp::Assume if matches!(self.operand(0)?, Val::Unspecified) => Ok(()),
            LlvmOp::Assume => self.assume(),
            LlvmOp::Bitcast => self.reinterpret_bytes(),
            LlvmOp::PtrToInt => {
                let width = self.number(self.result_type()?)?.width();
                self.define(
                    self.map_lanes(self.operand(0)?, |it| self.pointer_to_integer(it, width)),
                )
            }
            LlvmOp::IntToPtr => {
                self.define(self.map_lanes(self.operand(0)?, |it| self.integer_to_pointer(it)))
            }
            LlvmOp::ComparePointers => self.compare_pointers(),
            LlvmOp::WithOverflow { op, is_signed } => self.with_overflow(op, is_signed),
            LlvmOp::SinCos => self.sin_and_cos(),
            LlvmOp::ExtractValue => self.extract_value(),
            LlvmOp::InsertValue => self.insert_value(),

            LlvmOp::ExtractElement => self.extract_element(),
            LlvmOp::InsertElement => self.insert_element(),
            LlvmOp::Shuffle => self.shuffle_vector(),
            LlvmOp::Reduce(name) => self.reduce_vector(name),
            LlvmOp::StepVector => self.step_vector(),
            LlvmOp::ActiveLaneMask => self.active_lane_mask(),
            LlvmOp::Interleave => self.vector(irsmith_ir::Vector::Interleave),
            LlvmOp::Deinterleave => self.deinterleave(),
            LlvmOp::Scalable(op) => self.scalable(op),
            LlvmOp::MaskedLoad(lanes) => self.load_lanes(lanes),
            LlvmOp::MaskedStore(lanes) => self.store_lanes(lanes),

            LlvmOp::Alloca => self.alloca(),
            LlvmOp::AddressOf(symbol) => {
                let address = self.address_of(symbol)?;
                self.define(address)
            }
            LlvmOp::Gep => self.get_element_pointer(),
            LlvmOp::Load => self.load_value(),
            LlvmOp::Store => self.store_value(),
            LlvmOp::AtomicRmw => self.read_modify_write(),
            LlvmOp::CmpXchg => self.compare_and_exchange(),
            LlvmOp::Copy { may_overlap } => self.copy_bytes(&self.bulk_operands()?, may_overlap),
            LlvmOp::Fill => self.fill_bytes(&self.bulk_operands()?),
            LlvmOp::StackSave => self.save_stack(),
            LlvmOp::StackRestore => self.restore_stack(),
            LlvmOp::Lifetime(rights) => self.mark_lifetime(rights),

            LlvmOp::Br => self.branch_with(0, self.operands()),
            LlvmOp::CondBr => {
                let successor = usize::from(!self.condition()?);
                self.branch_with(successor, self.segment(successor + 1)?)
            }
            LlvmOp::Switch => self.switch(),
            LlvmOp::Call(callee) => self.call_llvm(callee),
            LlvmOp::Return => self.return_llvm(),
            LlvmOp::Unreachable => Err(Reason::Unreachable.into()),
            LlvmOp::Trap => Err(self.abort()),
        }
    }

    /// The group of operands at `position`.
    fn segment(&self, position: usize) -> Step<&'p [Value]> {
        let sizes = self.integers(SEGMENT_SIZES).or(self.integers("operand_segment_sizes"))?;
        segment(self.operands(), &sizes, position)
    }

    fn branch_with(&mut self, successor: usize, values: &[Value]) -> Step {
        let block = *self.ir.successors(self.current).get(successor).ok_or(Halt::Unsupported)?;
        self.forward(values, self.ir.arguments(block));
        self.jump(block);
        Ok(())
    }

    fn switch(&mut self) -> Step {
        let flag = self.operand(0)?.definite(Reason::BranchOnPoison)?;
        let case = match self.attribute("case_values").map(|it| self.ir.attr_kind(it)) {
            Ok(AttrKind::Dense { elements, .. }) => elements.iter().position(|&it| it == flag),
            Ok(_) => return Err(Halt::Unsupported),
            Err(_) => None,
        };
        let Some(case) = case else { return self.branch_with(0, self.segment(1)?) };
        let sizes = self.integers("case_operand_segments")?;
        self.branch_with(case + 1, segment(self.segment(2)?, &sizes, case)?)
    }

    fn assume(&mut self) -> Step {
        require(self.condition()?, Reason::BrokenPromise)?;
        let tags = self.array("op_bundle_tags").unwrap_or_default();
        match (tags, self.operands().len()) {
            ([], _) => Ok(()),
            (&[tag], 3) if self.ir.as_str(tag) == Some("align") => {
                let (pointer, alignment) =
                    (self.operand(1)?.as_pointer()?, self.operand(2)?.as_index()?);
                require(self.is_aligned(pointer, alignment as u64), Reason::Misaligned)
            }
            _ => {
                self.doubt("an assumption is not checked");
                Ok(())
            }
        }
    }
}

fn segment<'a>(values: &'a [Value], sizes: &[i64], position: usize) -> Step<&'a [Value]> {
    let start =
        sizes.iter().take(position).fold(0usize, |at, &size| at.saturating_add(size as usize));
    let size = *sizes.get(position).ok_or(Halt::Unsupported)? as usize;
    values.get(start..start.saturating_add(size)).ok_or(Halt::Unsupported)
}
