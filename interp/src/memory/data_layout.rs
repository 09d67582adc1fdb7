//! How many bytes a value takes and where its parts lie, as on x86-64.

use std::rc::Rc;

use irsmith_ir::{LlvmType, Type, TypeKind};

use crate::arithmetic::Number;
use crate::machine::Machine;
use crate::stop::{Halt, Step};

/// How deeply types may be nested.
const MAX_NESTING: usize = 32;
/// No type is larger, so that sums of sizes cannot overflow.
const MAX_SIZE: u64 = 1 << 36;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub parts: Parts,
    /// The bytes that a load or a store touches.
    pub stored: u64,
    pub alignment: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Parts {
    Number(Number),
    Pointer,
    /// A token or a future, which takes the room of a pointer.
    Handle,
    /// A vector of one dimension. Its lanes have no padding, not even to whole bytes.
    Vector {
        length: u64,
        lane: Rc<Layout>,
    },
    Array {
        length: u64,
        element: Rc<Layout>,
    },
    /// Each field with its offset.
    Struct(Vec<(u64, Rc<Layout>)>),
    /// A memref, or a vector whose rank is not 1, and what the LLVM dialect has in its place.
    Builtin {
        ty: Type,
        lowered: Rc<Layout>,
    },
}

impl Layout {
    pub fn number(number: Number) -> Rc<Self> {
        let stored = number.width().div_ceil(8).into();
        Rc::new(Self {
            parts: Parts::Number(number),
            stored,
            alignment: stored.next_power_of_two(),
        })
    }

    fn word(parts: Parts) -> Rc<Self> {
        Rc::new(Self { parts, stored: 8, alignment: 8 })
    }

    pub fn pointer() -> Rc<Self> {
        Self::word(Parts::Pointer)
    }

    fn checked(parts: Parts, stored: Option<u64>, alignment: u64) -> Step<Rc<Self>> {
        let stored = stored.filter(|&size| size <= MAX_SIZE).ok_or(Halt::TooLarge)?;
        Ok(Rc::new(Self { parts, stored, alignment }))
    }

    fn vector(length: u64, lane: Rc<Self>) -> Step<Rc<Self>> {
        let stored = length.checked_mul(lane.bits()).map(|bits| bits.div_ceil(8));
        let alignment = stored.and_then(u64::checked_next_power_of_two).unwrap_or(1);
        Self::checked(Parts::Vector { length, lane }, stored, alignment)
    }

    fn array(length: u64, element: Rc<Self>) -> Step<Rc<Self>> {
        let (stored, alignment) = (length.checked_mul(element.size()), element.alignment);
        Self::checked(Parts::Array { length, element }, stored, alignment)
    }

    fn structure(fields: Vec<Rc<Self>>, is_packed: bool) -> Step<Rc<Self>> {
        let (mut end, mut alignment, mut placed) = (0u64, 1, Vec::new());
        for field in fields {
            let own = if is_packed { 1 } else { field.alignment };
            let offset = end.next_multiple_of(own);
            (end, alignment) = (offset + field.size(), alignment.max(own));
            placed.push((offset, field));
        }
        Self::checked(Parts::Struct(placed), Some(end.next_multiple_of(alignment)), alignment)
    }

    /// The descriptor of a memref: two pointers, the offset, the sizes and the strides. Without a
    /// rank it is the rank and a pointer to such a one.
    pub fn descriptor(rank: Option<usize>) -> Step<Rc<Self>> {
        let index = || Self::number(Number::Int(64));
        let Some(rank) = rank else {
            return Self::structure(vec![index(), Self::pointer()], false);
        };
        let mut fields = vec![Self::pointer(), Self::pointer(), index()];
        if rank > 0 {
            fields.extend(std::iter::repeat_n(Self::array(rank as u64, index())?, 2));
        }
        Self::structure(fields, false)
    }

    /// The distance between two in an array.
    pub fn size(&self) -> u64 {
        self.stored.next_multiple_of(self.alignment)
    }

    /// What an access that states no alignment promises. MLIR's default data layout, which passes
    /// go by, aligns no integer to more than 4 bytes.
    pub fn implied_alignment(&self) -> u64 {
        let members = match &self.parts {
            Parts::Number(Number::Int(_)) => Some(4),
            Parts::Array { element, .. } => Some(element.implied_alignment()),
            Parts::Struct(fields) => fields.iter().map(|it| it.1.implied_alignment()).max(),
            _ => None,
        };
        self.alignment.min(members.unwrap_or(u64::MAX))
    }

    /// The width as a lane of a vector.
    pub fn bits(&self) -> u64 {
        if let Parts::Number(number) = self.parts { number.width().into() } else { self.stored * 8 }
    }

    /// The layout of the LLVM dialect's counterpart.
    pub fn lowered(&self) -> &Self {
        if let Parts::Builtin { lowered, .. } = &self.parts { lowered } else { self }
    }

    /// How many members an array or a struct has.
    pub fn members(&self) -> Option<u64> {
        match &self.parts {
            Parts::Array { length, .. } => Some(*length),
            Parts::Struct(fields) => Some(fields.len() as u64),
            _ => None,
        }
    }

    /// The offset and the layout of a member of an array or a struct.
    pub fn member(&self, index: u64) -> Step<(u64, &Rc<Self>)> {
        match &self.parts {
            Parts::Array { length, element } if index < *length => {
                Ok((index * element.size(), element))
            }
            Parts::Struct(fields) => {
                fields.get(index as usize).map(|it| (it.0, &it.1)).ok_or(Halt::Unsupported)
            }
            _ => Err(Halt::Unsupported),
        }
    }
}

impl Machine<'_> {
    pub(crate) fn layout(&self, ty: Type) -> Step<Rc<Layout>> {
        self.nested_layout(ty, 0)
    }

    fn nested_layout(&self, ty: Type, depth: usize) -> Step<Rc<Layout>> {
        let key = (ty, self.limits.vscale);
        if let Some(known) = self.program.layouts.borrow().get(&key) {
            return Ok(known.clone());
        }
        if depth > MAX_NESTING {
            return Err(Halt::TooDeep);
        }
        let layout = self.lay_out(ty, |inner| self.nested_layout(inner, depth + 1))?;
        self.program.layouts.borrow_mut().insert(key, layout.clone());
        Ok(layout)
    }

    fn lay_out(&self, ty: Type, inner: impl Fn(Type) -> Step<Rc<Layout>>) -> Step<Rc<Layout>> {
        let builtin = |lowered: Rc<Layout>| {
            let Layout { stored, alignment, .. } = *lowered;
            Rc::new(Layout { parts: Parts::Builtin { ty, lowered }, stored, alignment })
        };
        Ok(match *self.ir.type_kind(ty) {
            TypeKind::Integer { .. } | TypeKind::Index | TypeKind::Float(_) => {
                Layout::number(self.number(ty)?)
            }
            TypeKind::Complex(part) => Layout::structure(vec![inner(part)?; 2], false)?,
            TypeKind::Function { .. } => Layout::pointer(),
            TypeKind::MemRef { .. } => builtin(Layout::descriptor(self.ir.rank(ty))?),
            TypeKind::Vector { element, .. } => {
                let shape = self.static_shape(ty)?;
                let (&length, outer) = shape.split_last().unwrap_or((&1, &[]));
                let row = Layout::vector(length as u64, inner(element)?)?;
                let rows =
                    outer.iter().try_rfold(row, |it, &size| Layout::array(size as u64, it))?;
                if shape.len() == 1 { rows } else { builtin(rows) }
            }
            TypeKind::AsyncToken
            | TypeKind::AsyncGroup
            | TypeKind::AsyncValue(_)
            | TypeKind::Future(_)
            | TypeKind::ReturnPointer(_) => Layout::word(Parts::Handle),
            _ => match self.ir.llvm_type(ty).ok_or(Halt::Unsupported)? {
                LlvmType::Pointer { .. } => Layout::pointer(),
                LlvmType::Array { length, element } => Layout::array(length, inner(element)?)?,
                LlvmType::Vector { length, element } => Layout::vector(length, inner(element)?)?,
                LlvmType::Struct { fields, is_packed } => Layout::structure(
                    fields.into_iter().map(inner).collect::<Step<_>>()?,
                    is_packed,
                )?,
                _ => return Err(Halt::Unsupported),
            },
        })
    }
}
