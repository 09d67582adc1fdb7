//! Edits that change one type throughout a module: plainer elements, and smaller shapes.

use std::collections::BTreeSet;

use irsmith_ir::{Attr, AttrKind, Context, Datum, Dim, Module, Type, TypeKind, Value};
use irsmith_oracles::Case;
use irsmith_targets::harness::positions;

use super::edit::Edit;
use super::oddities::{computes_on_bits, is_exotic};
use super::redraw;

fn all_values(module: &Module) -> Vec<Value> {
    let of = |op| {
        module
            .results(op)
            .iter()
            .chain(module.child_blocks(op).flat_map(|block| module.arguments(block)))
    };
    module.walk(module.root()).flat_map(of).copied().collect()
}

pub(super) fn edits(case: &Case) -> Vec<Edit> {
    let module = &case.module;
    let types: BTreeSet<_> =
        all_values(module).into_iter().map(|value| module.type_of(value)).collect();
    let elements: BTreeSet<_> = types
        .iter()
        .map(|&ty| module.element_type(ty))
        .filter(|ty| ty.scalar().is_some())
        .collect();
    let has_odd_bits = module.walk(module.root()).any(|op| computes_on_bits(module, op));
    let mut swaps = Vec::new();
    for from in elements.into_iter().filter(|&from| from != Type::I1 || has_odd_bits) {
        let plainer: &[Type] = if from.is_float() {
            &[Type::F32]
        } else {
            &[Type::I32, Type::INDEX, Type::I64, Type::I8]
        };
        swaps.extend(plainer.iter().map(|&to| (from, to)));
    }
    for &from in &types {
        let Some(shape) = module.shape(from) else { continue };
        let resized = |dim: usize, size: i64| {
            with_shape(module, from, &[&shape[..dim], &[Some(size)], &shape[dim + 1..]].concat())
        };
        // Without its layout, and with no scalable dimension.
        swaps.push((from, with_shape(module, from, shape)));
        for (dim, size) in shape.iter().enumerate() {
            let smaller = size.map_or(vec![1, 2, 3, 4], |size| {
                vec![1, 2, size / 2, size - 1]
                    .into_iter()
                    .filter(|&new| 0 < new && new < size)
                    .collect()
            });
            swaps.extend(smaller.into_iter().map(|size| (from, resized(dim, size))));
        }
    }
    swaps.dedup();
    let (mut edits, mut with_other_calls) = (Vec::new(), Vec::new());
    for (from, to) in swaps.into_iter().filter(|(from, to)| from != to) {
        let edit = Edit::sweeping(move |case| swap(case, from, to));
        let is_odd = from == Type::I1 || from.scalar().is_some() && is_exotic(module, from);
        if is_odd && !case.calls().is_empty() {
            with_other_calls.extend(redraw::after(&edit));
        }
        edits.push(edit);
    }
    [edits, with_other_calls].concat()
}

/// `ty` with another shape, and no layout.
fn with_shape(context: &Context, ty: Type, shape: &[Dim]) -> Type {
    if context.is_vector(ty) {
        context.vector_type(shape, context.element_type(ty))
    } else {
        context.reshaped(ty, shape, None)
    }
}

struct Swap<'c> {
    context: &'c Context,
    from: Type,
    to: Type,
}

impl Swap<'_> {
    fn ty(&self, ty: Type) -> Type {
        let all = |types: &[Type]| types.iter().map(|&ty| self.ty(ty)).collect::<Vec<_>>();
        let element = self.context.element_type(ty);
        match self.context.type_kind(ty) {
            _ if ty == self.from => self.to,
            TypeKind::Function { inputs, results } => {
                self.context.function_type(&all(inputs), &all(results))
            }
            _ if element != ty => self.context.with_element_type(ty, self.ty(element)),
            _ => ty,
        }
    }

    /// An integer keeps its value where it fits; a float that changes its format becomes 0.
    fn bits(&self, element: Type, bits: u128) -> u128 {
        let (context, new) = (self.context, self.ty(element));
        let value = context.as_int(context.number_attr(element, bits));
        if new == element {
            bits
        } else {
            value.and_then(|value| context.as_bits(context.int_attr(new, value))).unwrap_or(0)
        }
    }

    fn attr(&self, attr: Attr, is_data: bool) -> Attr {
        let context = self.context;
        match context.attr_kind(attr) {
            &AttrKind::Type(ty) => context.type_attr(self.ty(ty)),
            &(AttrKind::Integer { ty, bits } | AttrKind::Float { ty, bits }) if is_data => {
                context.number_attr(self.ty(ty), self.bits(ty, bits))
            }
            AttrKind::Dense { ty, elements } if is_data => {
                let count = context.element_count(self.ty(*ty)).unwrap_or(1) as usize;
                context.dense_attr(
                    self.ty(*ty),
                    elements
                        .iter()
                        .take(count)
                        .map(|&bits| self.bits(context.element_type(*ty), bits)),
                )
            }
            _ => attr,
        }
    }

    fn datum(&self, ty: Type, datum: &Datum) -> Option<Datum> {
        let element = self.context.element_type(ty);
        let Datum::Shaped { shape, elements } = datum else {
            return if let Datum::Bits(bits) = *datum {
                Some(Datum::Bits(self.bits(element, bits)))
            } else {
                None
            };
        };
        let sizes: Vec<_> = self
            .context
            .shape(self.ty(ty))?
            .iter()
            .zip(shape)
            .map(|(new, &old)| new.unwrap_or(old))
            .collect();
        sizes.iter().zip(shape).all(|(new, old)| new <= old).then_some(())?;
        let kept = positions(shape)
            .zip(elements)
            .filter(|(position, _)| position.iter().zip(&sizes).all(|(at, size)| at < size));
        let elements = kept.map(|(_, datum)| self.datum(element, datum)).collect::<Option<_>>()?;
        Some(Datum::Shaped { shape: sizes, elements })
    }
}

fn swap(case: &mut Case, from: Type, to: Type) -> Option<()> {
    let context = case.module.context().clone();
    let (swap, module) = (Swap { context: &context, from, to }, &mut case.module);
    for call in case.stimulus.calls_mut() {
        let (inputs, _) =
            module.function_signature(module.lookup_symbol(module.root(), &call.entry)?)?;
        call.arguments = inputs
            .iter()
            .zip(&call.arguments)
            .map(|(&ty, datum)| swap.datum(ty, datum))
            .collect::<Option<_>>()?;
    }
    for value in all_values(module) {
        let ty = swap.ty(module.type_of(value));
        module.set_type(value, ty);
    }
    for op in module.walk(module.root()).collect::<Vec<_>>() {
        for (name, attr) in module.attributes(op).entries().to_vec() {
            let name = context.text(name);
            module.set_attribute(
                op,
                name,
                swap.attr(attr, ["value", "initial_value", "case_values"].contains(&name)),
            );
        }
        // An allocation whose type has become static needs its sizes no more.
        let allocates = module.traits(op).contains(irsmith_ir::Traits::ALLOCATES)
            && module.kind(op).row().is_some_and(|row| row.has_segments);
        if allocates
            && module
                .results(op)
                .first()
                .is_some_and(|&result| module.has_static_shape(module.type_of(result)))
        {
            module.set_operand_group(op, 0, &[]);
        }
    }
    Some(())
}
