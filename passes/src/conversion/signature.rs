//! How the arguments of a block change.

use irsmith_ir::{Block, Ir, Type, Value};

use super::TypeConverter;

/// A part of a [`Signature`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The old argument at this position becomes new arguments of these types.
    Converted(usize, Vec<Type>),
    /// The old argument at this position is dropped, and these values stand in for it.
    Replaced(usize, Vec<Value>),
    /// A new argument that stands for no old one.
    Added(Type),
}

/// The new arguments of a block, in their order. An old argument that is not named is dropped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature(pub Vec<Argument>);

impl Signature {
    /// Keeps the first `kept` arguments of `block` and converts the others, if it can.
    pub fn converting(
        ir: &Ir,
        block: Block,
        converter: &TypeConverter,
        kept: usize,
    ) -> Option<Self> {
        let arguments = ir.arguments(block).iter().enumerate().map(|(at, &argument)| {
            let ty = ir.type_of(argument);
            let types = if at < kept { vec![ty] } else { converter.convert(ir, ty)? };
            Some(Argument::Converted(at, types))
        });
        arguments.collect::<Option<_>>().map(Self)
    }

    /// The types of the new arguments.
    pub fn types(&self) -> Vec<Type> {
        let types = self.0.iter().flat_map(|argument| match argument {
            Argument::Converted(_, types) => types.as_slice(),
            Argument::Replaced(..) => &[],
            Argument::Added(ty) => std::slice::from_ref(ty),
        });
        types.copied().collect()
    }

    /// What stands for each of `count` old arguments, given the new ones. `None` if an old
    /// argument is named twice or does not exist.
    pub(super) fn stand_ins(&self, count: usize, new: &[Value]) -> Option<Vec<Vec<Value>>> {
        let mut stand_ins = vec![None; count];
        let mut new = new.iter().copied();
        for argument in &self.0 {
            let (old, values) = match argument {
                Argument::Converted(old, types) => (old, new.by_ref().take(types.len()).collect()),
                Argument::Replaced(old, values) => (old, values.clone()),
                Argument::Added(_) => {
                    new.next();
                    continue;
                }
            };
            if stand_ins.get_mut(*old)?.replace(values).is_some() {
                return None;
            }
        }
        Some(stand_ins.into_iter().map(Option::unwrap_or_default).collect())
    }
}
