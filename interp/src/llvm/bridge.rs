//! Between built-in values and their counterparts in the LLVM dialect: a memref and its
//! descriptor, a vector of several dimensions and its array of rows.
//!
//! This gives a meaning to the casts in partly lowered IR, and lets a lowered function be called
//! with the arguments of the one that it was.

use std::rc::Rc;

use irsmith_ir::Type;

use crate::machine::{Machine, Vals};
use crate::memory::{Access, Layout, Owner, Parts, Pointer, View, packed_strides};
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, Val};

/// No memref has more dimensions.
const MAX_RANK: i64 = 64;

fn descriptor(view: &View) -> Val {
    let numbers =
        |numbers: &Dims| Val::aggregate(numbers.iter().copied().map(Val::index).collect());
    let [allocated, aligned] = [0, view.base].map(|at| Val::Pointer(Pointer::to(view.buffer, at)));
    let mut fields = vec![allocated, aligned, Val::index(view.offset)];
    if !view.sizes.is_empty() {
        fields.extend([numbers(&view.sizes), numbers(&view.strides)]);
    }
    Val::aggregate(fields)
}

fn described(descriptor: &Val, rank: usize, element: Rc<Layout>) -> Step<View> {
    let numbers = |field| {
        (0..rank).map(|dim| descriptor.member(field)?.member(dim)?.as_index()).collect::<Step<_>>()
    };
    let start = descriptor.member(1)?.as_pointer()?.view(element)?;
    Ok(View {
        offset: descriptor.member(2)?.as_index()?,
        sizes: numbers(3)?,
        strides: numbers(4)?,
        ..start
    })
}

/// The scalars of `val`, of `layout`, in order.
fn flatten(layout: &Layout, val: &Val, scalars: &mut Vec<Val>) -> Step {
    match (&layout.parts, layout.members()) {
        (_, Some(count)) => {
            return (0..count).try_for_each(|at| {
                flatten(layout.member(at)?.1, val.member(at as usize)?, scalars)
            });
        }
        (&Parts::Vector { length, .. }, _) => {
            scalars.extend(val.lanes().iter().cycle().take(length as usize).cloned())
        }
        _ => scalars.push(val.clone()),
    }
    Ok(())
}

impl Machine<'_> {
    /// The counterpart of `val`, which is a value of `layout`.
    pub(crate) fn lower(&mut self, layout: &Layout, val: &Val) -> Step<Val> {
        let Parts::Builtin { ty, lowered } = &layout.parts else { return Ok(val.clone()) };
        match val {
            Val::MemRef(view) if self.ir.rank(*ty).is_some() => Ok(descriptor(view)),
            Val::MemRef(view) => {
                let ranked = Layout::descriptor(Some(view.sizes.len()))?;
                let place = self.allocate_bytes(ranked.size(), ranked.alignment, Owner::Global)?;
                self.store_to(place, &ranked, &descriptor(view), Access::Write)?;
                Ok(Val::aggregate(vec![Val::index(view.sizes.len() as i64), Val::Pointer(place)]))
            }
            Val::Shaped(vector) => {
                let mut lanes = vector.elements.iter().cloned();
                self.assemble(lowered, &mut |_| lanes.next().ok_or(Halt::Unsupported))
            }
            unknown if unknown.is_unknown() => self.spread(lowered, unknown.clone()),
            _ => Err(Halt::Unsupported),
        }
    }

    /// The value of `layout` whose counterpart is `val`.
    pub(crate) fn raise(&mut self, layout: &Layout, val: &Val) -> Step<Val> {
        let Parts::Builtin { ty, ref lowered } = layout.parts else { return Ok(val.clone()) };
        if self.ir.is_vector(ty) {
            let (shape, mut lanes) = (self.static_shape(ty)?, Vec::new());
            self.reserve(&shape)?;
            flatten(lowered, val, &mut lanes)?;
            return Ok(Val::shaped(&shape, lanes));
        }
        let element = self.layout(self.ir.element_type(ty))?;
        let view = match self.ir.rank(ty) {
            Some(rank) => described(val, rank, element),
            None => self.unranked_view(val.member(0)?, val.member(1)?, element),
        };
        // A bad descriptor does no harm until it is used.
        match view {
            Ok(view) => Ok(View { vector: self.element_shape(ty)?, ..view }.into()),
            Err(Halt::Undefined(_) | Halt::UninitializedRead(_)) => Ok(Val::Poison),
            Err(Halt::Indeterminate) => Ok(Val::Unspecified),
            Err(halt) => Err(halt),
        }
    }

    pub(super) fn unranked_view(
        &mut self,
        rank: &Val,
        descriptor: &Val,
        element: Rc<Layout>,
    ) -> Step<View> {
        let rank = rank.as_index()?;
        require((0..=MAX_RANK).contains(&rank), Reason::ShapeMismatch)?;
        let layout = Layout::descriptor(Some(rank as usize))?;
        described(
            &self.load_from(descriptor.as_pointer()?, &layout, Access::Read)?,
            rank as usize,
            element,
        )
    }

    /// `val`, of `from`, as a value of `to`. One of the two must be the other's counterpart.
    pub(crate) fn convert(&mut self, val: &Val, from: &Layout, to: &Layout) -> Step<Val> {
        match (&from.parts, &to.parts, val) {
            (Parts::Builtin { .. }, Parts::Builtin { .. }, _) if from != to => {
                Err(Halt::Unsupported)
            }
            (.., Val::Disguised(_)) => Err(Halt::Unsupported),
            _ if from == to => Ok(val.clone()),
            _ if from.lowered() == to => self.lower(from, val),
            _ if from == to.lowered() => self.raise(to, val),
            // By the other calling convention a memref of static shape is a bare pointer.
            (Parts::Builtin { .. }, Parts::Pointer, Val::MemRef(view)) => {
                Ok(Val::Pointer(Pointer::to(view.buffer, view.base)))
            }
            (Parts::Pointer, &Parts::Builtin { ty, .. }, Val::Pointer(pointer))
                if self.ir.is_memref(ty) && self.ir.layout(ty).is_none() =>
            {
                let (sizes, vector) = (self.static_shape(ty)?, self.element_shape(ty)?);
                let start = pointer.view(self.layout(self.ir.element_type(ty))?)?;
                Ok(View { strides: packed_strides(&sizes), sizes, vector, ..start }.into())
            }
            _ => Err(Halt::Unsupported),
        }
    }

    /// The arguments of a lowered function with `parameters`, for those of types `declared`.
    pub(crate) fn lower_arguments(
        &mut self,
        declared: &[Type],
        vals: &[Val],
        parameters: &[Type],
    ) -> Step<Vals> {
        let (mut remaining, mut lowered) = (parameters.iter(), Vals::new());
        for (&ty, val) in declared.iter().zip(vals) {
            let layout = self.layout(ty)?;
            if self.ir.is_memref(ty) && declared.len() != parameters.len() {
                let mut fields = Vec::new();
                flatten(layout.lowered(), &self.lower(&layout, val)?, &mut fields)?;
                for field in fields {
                    let parameter = self.layout(*remaining.next().ok_or(Reason::ShapeMismatch)?)?;
                    let is_pointer = parameter.parts == Parts::Pointer;
                    let fits =
                        parameter.stored == 8 && is_pointer == matches!(field, Val::Pointer(_));
                    require(fits, Reason::ShapeMismatch)?;
                    lowered.push(field);
                }
            } else {
                let parameter = self.layout(*remaining.next().ok_or(Reason::ShapeMismatch)?)?;
                lowered
                    .push(self.convert(val, &layout, &parameter).or(Err(Reason::ShapeMismatch))?);
            }
        }
        require(remaining.next().is_none(), Reason::ShapeMismatch).map(|()| lowered)
    }

    /// The results of types `declared`, for what a lowered function returned. Several come as a struct.
    pub(crate) fn raise_results(
        &mut self,
        declared: &[Type],
        returned: &[Val],
        types: &[Type],
    ) -> Step<Vals> {
        let (val, layout) = match (returned, types) {
            ([], []) if declared.is_empty() => return Ok(Vals::new()),
            ([val], &[ty]) if !declared.is_empty() => (val, self.layout(ty)?),
            _ => return Err(Halt::Unsupported),
        };
        let raise = |(at, &ty): (usize, &Type)| match declared.len() {
            1 => self.convert(val, &layout, &*self.layout(ty)?),
            _ => self.convert(val.member(at)?, layout.member(at as u64)?.1, &*self.layout(ty)?),
        };
        declared.iter().enumerate().map(raise).collect()
    }
}
