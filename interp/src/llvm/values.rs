//! Constants, aggregates and casts.

use std::rc::Rc;

use irsmith_ir::{Attr, AttrKind, Ir, Math};

use crate::arithmetic::{Flags, Function, IntOp, Number, Operation, decode_math_on, truncate};
use crate::machine::Machine;
use crate::memory::{Layout, Parts, Pointer};
use crate::program::Code;
use crate::stop::{Halt, Step};
use crate::value::Val;

/// The bits of a number attribute, whose own type may be `index` or of another width.
pub(super) fn number_in(ir: &Ir, attr: Attr, number: Number) -> Option<u128> {
    match (ir.attr_kind(attr), number) {
        (AttrKind::Integer { .. }, Number::Int(width)) => {
            Some(truncate(ir.as_int(attr)? as u128, width))
        }
        (&AttrKind::Float { ty, bits }, Number::Float(to)) => match Number::of(ir, ty)?.format()? {
            from if from == to => Some(bits),
            from => Some(to.encode(from.decode(bits))),
        },
        _ => None,
    }
}

impl Machine<'_> {
    pub(crate) fn result_layout(&self) -> Step<Rc<Layout>> {
        self.layout(self.result_type()?)
    }

    pub(super) fn operand_layout(&self, position: usize) -> Step<Rc<Layout>> {
        self.layout(self.operand_type(position)?)
    }

    /// A value with what `scalar` gives for each of its scalars in turn.
    pub(super) fn assemble(
        &self,
        layout: &Layout,
        scalar: &mut dyn FnMut(&Layout) -> Step<Val>,
    ) -> Step<Val> {
        if let &Parts::Vector { length, ref lane } = &layout.parts {
            return self.tabulate(&[length as i64], |_| scalar(lane));
        }
        let Some(count) = layout.members() else { return scalar(layout) };
        let members = 0..self.reserve(&[count as i64])? as u64;
        let members = members.map(|index| self.assemble(layout.member(index)?.1, scalar));
        Ok(Val::aggregate(members.collect::<Step<_>>()?))
    }

    /// `val` as a value of `layout`. An aggregate may be unknown as a whole, but a vector is
    /// always so lane by lane.
    pub(super) fn spread(&self, layout: &Layout, val: Val) -> Step<Val> {
        match layout.parts {
            Parts::Vector { length, .. } if val.is_unknown() => {
                Ok(self.filled(&[length as i64], val)?.into())
            }
            _ => Ok(val),
        }
    }

    pub(super) fn zero(&self, layout: &Layout) -> Step<Val> {
        self.assemble(layout, &mut |scalar| match scalar.parts {
            Parts::Number(_) => Ok(Val::bits(0)),
            Parts::Pointer => Ok(Val::Pointer(Pointer::default())),
            _ => Err(Halt::Unsupported),
        })
    }

    pub(super) fn constant(&self, layout: &Layout, attr: Attr) -> Step<Val> {
        let ir = self.ir;
        let scalars = match (ir.attr_kind(attr), &layout.parts) {
            (AttrKind::Integer { .. } | AttrKind::Float { .. }, &Parts::Number(number)) => {
                return number_in(ir, attr, number).map(Val::bits).ok_or(Halt::Unsupported);
            }
            (AttrKind::Array(items), _) if layout.members() == Some(items.len() as u64) => {
                let members =
                    (0..).zip(items).map(|(at, &item)| self.constant(layout.member(at)?.1, item));
                return Ok(Val::aggregate(members.collect::<Step<_>>()?));
            }
            (AttrKind::String { bytes, .. }, _) => {
                bytes.iter().map(|&it| Val::bits(it.into())).collect()
            }
            _ => self.elements(attr)?.elements,
        };
        let mut scalars = scalars.iter().flat_map(|scalar| match scalar {
            Val::Aggregate(parts) => &parts[..],
            number => std::slice::from_ref(number),
        });
        self.assemble(layout, &mut |scalar| match (
            &scalar.parts,
            scalars.next().and_then(Val::as_bits),
        ) {
            (Parts::Number(number), Some(bits)) => Ok(Val::bits(truncate(bits, number.width()))),
            _ => Err(Halt::Unsupported),
        })
    }

    /// `val` with some value or other in place of poison.
    pub(super) fn frozen(&self, layout: &Layout, val: &Val) -> Step<Val> {
        Ok(match val {
            _ if val.is_poison() => self.unspecified(self.zero(layout)?),
            Val::Aggregate(members) => {
                let members =
                    (0..).zip(members.iter()).map(|(at, it)| self.frozen(layout.member(at)?.1, it));
                Val::aggregate(members.collect::<Step<_>>()?)
            }
            _ => self.map_lanes(val, |lane| {
                if lane.is_poison() { self.unspecified(Val::bits(0)) } else { lane.clone() }
            }),
        })
    }

    pub(super) fn map_lanes(&self, val: &Val, lane: impl Fn(&Val) -> Val) -> Val {
        match val {
            Val::Shaped(vector) => {
                Val::shaped(&vector.shape, vector.elements.iter().map(lane).collect())
            }
            scalar => lane(scalar),
        }
    }

    /// Defines the result as what a load would give after a store of the operand.
    pub(crate) fn reinterpret_bytes(&mut self) -> Step {
        let (from, to, val) =
            (self.operand_layout(0)?, self.result_layout()?, self.operand(0)?.clone());
        let result = match (&from.parts, &to.parts) {
            _ if from == to => val,
            (&Parts::Number(from), &Parts::Number(to)) => {
                self.apply(&Function::Bitcast { from, to }.into(), &[&val])?
            }
            _ => {
                let bytes = self.encode(&from, &val)?;
                self.decode(&to, &bytes)?
            }
        };
        self.define(result)
    }

    pub(super) fn compare_pointers(&mut self) -> Step {
        let address = |at| {
            Ok::<_, Halt>(self.map_lanes(self.operand(at)?, |it| self.pointer_to_integer(it, 64)))
        };
        let compare =
            Function::CompareInts { predicate: self.integer("predicate")? as u8, width: 64 };
        self.operand_layout(0)?;
        self.define(self.apply(&compare.into(), &[&address(0)?, &address(1)?])?)
    }

    pub(super) fn with_overflow(&mut self, op: IntOp, is_signed: bool) -> Step {
        let function = Function::Int(op, self.number(self.operand_type(0)?)?.width());
        let inputs = [self.operand(0)?, self.operand(1)?];
        let wrapped = self.apply(&function.into(), &inputs)?;
        let flags =
            Flags { no_signed_wrap: is_signed, no_unsigned_wrap: !is_signed, ..Flags::default() };
        let checked = self.apply(&Operation { function, flags }, &inputs)?;
        let overflows = wrapped.lanes().iter().zip(checked.lanes()).map(|lanes| match lanes {
            (Val::Bits(_), checked) => Val::bool(checked.is_poison()),
            (unknown, _) if unknown.is_poison() => unknown.clone(),
            _ => Val::Unspecified,
        });
        let overflows = wrapped.with_lanes(overflows.collect());
        self.define(Val::aggregate(vec![wrapped, overflows]))
    }

    pub(super) fn sin_and_cos(&mut self) -> Step {
        let number = self.number(self.operand_type(0)?)?;
        let Some(Code::Pair(both)) = decode_math_on(self.ir, self.current, Math::Sincos, number)
        else {
            return Err(Halt::Unsupported);
        };
        let both = both.iter().map(|operation| self.apply(operation, &[self.operand(0)?]));
        self.define(Val::aggregate(both.collect::<Step<_>>()?))
    }

    pub(super) fn extract_value(&mut self) -> Step {
        let member = self
            .integers("position")?
            .iter()
            .try_fold(self.operand(0)?, |it, &at| it.member(at as usize))?;
        self.define(match member {
            unknown if unknown.is_unknown() => {
                self.spread(&*self.result_layout()?, unknown.clone())?
            }
            known => known.clone(),
        })
    }

    pub(super) fn insert_value(&mut self) -> Step {
        let (mut whole, layout) = (self.operand(0)?.clone(), self.result_layout()?);
        let (mut member, mut layout) = (&mut whole, &*layout);
        for at in self.integers("position")? {
            let count = layout.members().ok_or(Halt::Unsupported)?;
            if member.is_unknown() {
                *member = Val::aggregate(self.filled(&[count as i64], member.clone())?.elements);
            }
            self.spend(count / 8)?;
            let Val::Aggregate(members) = member else { return Err(Halt::Unsupported) };
            member = Rc::make_mut(members).get_mut(at as usize).ok_or(Halt::Unsupported)?;
            layout = layout.member(at as u64)?.1;
        }
        *member = self.operand(1)?.clone();
        self.define(whole)
    }
}
