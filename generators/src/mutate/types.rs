//! Other types near a given one, and putting one type for another throughout a module.

use arbitrary::Unstructured;
use irsmith_ir::{
    Attr, AttrKind, Context, Dictionary, Dim, Module, Scalar, Signedness, Type, TypeKind,
};

use super::text;
use crate::choices::Choices;
use crate::{Definitions, numbers};

/// No constant is made with more different elements than this.
const MAX_ELEMENTS: i64 = 4096;

/// How `ty` holds a number, whatever its signedness.
pub(crate) fn scalar(cx: &Context, ty: Type) -> Option<Scalar> {
    let width = cx.bit_width(ty).filter(|width| (1..=128).contains(width));
    ty.scalar().or(width.map(Scalar::Int))
}

/// A small static shape, of any rank unless one is given.
pub(crate) fn shape(u: &mut Unstructured, rank: Option<usize>) -> Vec<Dim> {
    let rank = rank.unwrap_or_else(|| u.one_of(&[1, 2, 1, 2, 3, 4, 0]));
    let sizes: &[i64] = if rank > 2 { &[1, 2, 1, 2, 3] } else { &[4, 2, 1, 3, 4, 8] };
    (0..rank).map(|_| Some(u.one_of(sizes))).collect()
}

/// A value for `arith.constant`, if that can give a `ty`.
pub(crate) fn constant(u: &mut Unstructured, cx: &Context, ty: Type) -> Option<Attr> {
    let scalar = cx.element_type(ty).scalar().filter(|_| !cx.is_memref(ty))?;
    if ty.scalar().is_some() {
        return Some(cx.number_attr(ty, numbers::number(u, scalar)));
    }
    let count = cx.element_count(ty).filter(|&count| count > 0)?;
    let is_splat = count > 32 || !cx.scalable_dims(ty).is_empty() || u.chance(50);
    let items = (0..if is_splat { 1 } else { count }).map(|_| numbers::number(u, scalar));
    Some(cx.dense_attr(ty, items.collect::<Vec<_>>()))
}

/// The types that `ty` is made of, outermost first.
pub(crate) fn inside(cx: &Context, ty: Type) -> Vec<Type> {
    match cx.type_kind(ty) {
        TypeKind::Dialect { body: Some(body), .. } => {
            let parts = [&**body].into_iter().chain(text::words(body));
            parts.filter_map(|part| cx.parse_type(part).ok()).collect()
        }
        &TypeKind::Complex(element) => vec![element],
        _ => Vec::from_iter(Some(cx.element_type(ty)).filter(|&element| element != ty)),
    }
}

fn with_shape(cx: &Context, ty: Type, new: Option<Vec<Dim>>) -> Option<Type> {
    let mut kind = cx.type_kind(ty).clone();
    match &mut kind {
        TypeKind::Vector { shape, scalable, .. } => {
            *shape = new.filter(|new| new.iter().all(|&size| size > Some(0)))?.into();
            scalable.iter().all(|&dim| (dim as usize) < shape.len()).then_some(())?;
        }
        TypeKind::Tensor { shape, encoding: extra, .. }
        | TypeKind::MemRef { shape, layout: extra, .. } => {
            let keeps_rank = new.as_ref().map(Vec::len) == shape.as_ref().map(|it| it.len());
            (keeps_rank || extra.is_none()).then_some(())?;
            *shape = new.map(Into::into);
        }
        _ => return None,
    }
    Some(cx.ty(kind))
}

fn other_shape(u: &mut Unstructured, cx: &Context, ty: Type) -> Option<Type> {
    let mut sizes = cx.shape(ty).map_or_else(|| shape(u, None), <[Dim]>::to_vec);
    let at = u.below(sizes.len());
    match u.below(12) {
        0 | 1 => *sizes.get_mut(at)? = Some(1),
        2 | 3 => *sizes.get_mut(at)? = Some(u.one_of(&[2, 3, 4, 5, 8, 6])),
        4 => *sizes.get_mut(at)? = None,
        5 => sizes.fill(u.one_of(&[None, None, Some(1)])),
        6 if !sizes.is_empty() => drop(sizes.remove(at)),
        7 => sizes.insert(u.below(sizes.len() + 1), Some(u.one_of(&[1, 1, 2]))),
        8 => u.shuffle(&mut sizes),
        9 => sizes = vec![cx.element_count(ty).filter(|_| u.chance(60)).or(Some(1))],
        10 if u.chance(50) => return with_shape(cx, ty, None),
        _ => sizes = shape(u, None),
    }
    with_shape(cx, ty, Some(sizes))
}

/// `ty` with another shape, width or parameter.
pub(crate) fn varied(
    u: &mut Unstructured,
    cx: &Context,
    ty: Type,
    definitions: &Definitions,
) -> Option<Type> {
    let element = cx.element_type(ty);
    if element != ty {
        return match u.chance(30) {
            true => Some(cx.with_element_type(ty, varied(u, cx, element, definitions)?)),
            false => other_shape(u, cx, ty),
        };
    }
    if u.chance(10) {
        return Some(cx.tensor_type(&shape(u, None), ty));
    }
    let floats = [Type::F32, Type::F64, Type::F16, Type::BF16];
    Some(match *cx.type_kind(ty) {
        TypeKind::Integer { .. } | TypeKind::Index if u.chance(12) => {
            u.one_of(&[Type::INDEX, Type::F32])
        }
        TypeKind::Integer { signedness, .. } => {
            let other = u.one_of(&[Signedness::Signed, Signedness::Unsigned]);
            let flips = signedness != Signedness::Signless && u.chance(40);
            let width = u.one_of(&[8, 16, 32, 64, 8, 16, 32, 64, 1, 4, 7, 33]);
            cx.ty(TypeKind::Integer { width, signedness: if flips { other } else { signedness } })
        }
        TypeKind::Index => u.one_of(&[Type::I32, Type::I64]),
        TypeKind::Float(_) if u.chance(15) => Type::I32,
        TypeKind::Float(_) => u.one_of(&floats),
        TypeKind::Complex(_) => cx.ty(TypeKind::Complex(u.one_of(&floats))),
        _ => cx.parse_type(&text::varied(u, &cx.type_to_string(ty), &[], definitions)?).ok()?,
    })
}

/// A change to make wherever it applies, so that what agreed before still does.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Substitution {
    Type(Type, Type),
    /// Of a dimension.
    Size(i64, Dim),
    /// Makes the last dimension of this size scalable, in each vector that has one.
    Scalable(i64),
    /// Of a parameter of a dialect's type, and of the width of integers with it.
    Parameter(i64, i64),
}

impl Substitution {
    fn text(self, cx: &Context, body: &str) -> Box<str> {
        let replace = |text: &str, old: String, new: String| text::replaced(text, &old, &new);
        match self {
            Self::Type(old, new) => replace(body, cx.type_to_string(old), cx.type_to_string(new)),
            Self::Size(old, new) => {
                let new = new.map_or("?".to_owned(), |size| size.to_string());
                replace(body, format!("{old}x"), format!("{new}x"))
            }
            Self::Scalable(_) => body.to_owned(),
            Self::Parameter(old, new) => {
                let body = replace(body, old.to_string(), new.to_string());
                replace(&body, format!("i{old}"), format!("i{new}"))
            }
        }
        .into()
    }

    fn ty(self, cx: &Context, ty: Type) -> Option<Type> {
        let list =
            |types: &[Type]| types.iter().map(|&ty| self.ty(cx, ty)).collect::<Option<Vec<_>>>();
        let element = cx.element_type(ty);
        Some(match (self, cx.type_kind(ty)) {
            (Self::Type(old, new), _) if old == ty => new,
            (Self::Parameter(old, new), &TypeKind::Integer { width, signedness })
                if i64::from(width) == old && old > 1 =>
            {
                let width = u32::try_from(new).ok().filter(|new| (1..=128).contains(new))?;
                cx.ty(TypeKind::Integer { width, signedness })
            }
            (_, TypeKind::Function { inputs, results }) => {
                cx.function_type(&list(inputs)?, &list(results)?)
            }
            (_, &TypeKind::Complex(element)) => cx.ty(TypeKind::Complex(self.ty(cx, element)?)),
            (_, &TypeKind::Dialect { name, body: Some(ref body) }) => {
                cx.ty(TypeKind::Dialect { name, body: Some(self.text(cx, body)) })
            }
            (Self::Scalable(size), TypeKind::Vector { shape, .. })
                if let Some(dim) = shape.iter().rposition(|&it| it == Some(size)) =>
            {
                cx.ty(TypeKind::Vector {
                    shape: shape.clone(),
                    scalable: [dim as u32].into(),
                    element,
                })
            }
            (Self::Size(old, new), _) if let Some(shape) = cx.shape(ty) => {
                let sizes = shape.iter().map(|&size| if size == Some(old) { new } else { size });
                with_shape(cx, ty, Some(sizes.collect()))?
            }
            _ if element != ty => {
                let element = self.ty(cx, element).filter(|&it| cx.element_type(it) == it)?;
                cx.with_element_type(ty, element)
            }
            _ => ty,
        })
    }

    fn attr(self, cx: &Context, attr: Attr) -> Option<Attr> {
        // A small number stands in where the bits would mean something else.
        let converted = |from: Type, to: Type, bits: u128| {
            let scalar = scalar(cx, to)?;
            Some(match cx.as_int(cx.number_attr(from, bits)) {
                _ if from == to => bits,
                Some(value) => numbers::integer(scalar, value as i64),
                None => numbers::integer(scalar, (bits % 7) as i64),
            })
        };
        Some(match cx.attr_kind(attr) {
            &AttrKind::Integer { ty, bits } | &AttrKind::Float { ty, bits } => {
                match self.ty(cx, ty).filter(|&new| scalar(cx, new).is_some()) {
                    Some(new) => cx.number_attr(new, converted(ty, new, bits)?),
                    None => attr,
                }
            }
            &AttrKind::Dense { ty, ref elements } => {
                let new = self.ty(cx, ty).filter(|&new| !cx.is_memref(new))?;
                if new == ty {
                    return Some(attr);
                }
                let count =
                    cx.element_count(new).filter(|&count| count > 0 && !elements.is_empty())?;
                let is_splat = count > MAX_ELEMENTS || !cx.scalable_dims(new).is_empty();
                let count = if is_splat { 1 } else { count as usize };
                let (from, to) = (cx.element_type(ty), cx.element_type(new));
                let items = elements.iter().cycle().take(count).map(|&it| converted(from, to, it));
                cx.dense_attr(new, items.collect::<Option<Vec<_>>>()?)
            }
            &AttrKind::Type(ty) => cx.type_attr(self.ty(cx, ty)?),
            AttrKind::Array(items) => cx
                .array_attr(items.iter().map(|&it| self.attr(cx, it)).collect::<Option<Vec<_>>>()?),
            AttrKind::Dictionary(entries) => {
                cx.attr(AttrKind::Dictionary(self.entries(cx, entries, |_| false)?))
            }
            &AttrKind::Dialect { name, ref body, ty } => {
                let ty = ty.map_or(Some(None), |ty| self.ty(cx, ty).map(Some))?;
                cx.attr(AttrKind::Dialect {
                    name,
                    body: body.as_ref().map(|it| self.text(cx, it)),
                    ty,
                })
            }
            _ => attr,
        })
    }

    fn entries(
        self,
        cx: &Context,
        old: &Dictionary,
        keep: impl Fn(Attr) -> bool,
    ) -> Option<Dictionary> {
        let mut new = old.clone();
        for &(name, attr) in old.entries().iter().filter(|it| !keep(it.1)) {
            new.insert(cx, cx.text(name), self.attr(cx, attr)?);
        }
        Some(new)
    }

    /// Applies it throughout `module`, which is of no further use if this fails.
    pub fn apply(self, module: &mut Module) -> Option<()> {
        let cx = module.context().clone();
        for op in module.walk(module.root()).collect::<Vec<_>>() {
            // A number that has not the type of a result is a count or a case, of a fixed type.
            let results = module.types_of(module.results(op));
            let is_literal = module.operands(op).is_empty();
            let keep = |attr| {
                let is_data =
                    |&ty: &Type| ty != Type::I64 && Some(cx.element_type(ty)) == cx.attr_type(attr);
                cx.as_bits(attr).is_some() && !is_literal && !results.iter().any(is_data)
            };
            let attributes = self.entries(&cx, module.attributes(op), keep)?;
            module.set_attributes(op, attributes);
            if let Some(AttrKind::Dictionary(old)) =
                module.properties(op).map(|it| cx.attr_kind(it))
            {
                let new = cx.attr(AttrKind::Dictionary(self.entries(&cx, old, keep)?));
                module.set_properties(op, Some(new));
            }
            let arguments = module.child_blocks(op).flat_map(|block| module.arguments(block));
            for value in arguments.chain(module.results(op)).copied().collect::<Vec<_>>() {
                let ty = self.ty(&cx, module.type_of(value))?;
                module.set_type(value, ty);
            }
        }
        Some(())
    }
}

#[test]
fn a_size_becomes_scalable_in_vectors_and_their_constants_only() {
    let text = "func.func @f(%m: memref<4xi32>) -> vector<4x4xi32> {
        %c = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
        %v = vector.broadcast %c : vector<4xi32> to vector<4x4xi32>
        return %v : vector<4x4xi32>
    }";
    let mut module = Module::parse(text).unwrap();
    Substitution::Scalable(4).apply(&mut module).unwrap();
    module.verify().unwrap();
    for part in ["dense<1> : vector<[4]xi32>", "-> vector<4x[4]xi32>", "memref<4xi32>"] {
        assert!(module.to_string().contains(part), "{part} in {module}");
    }
}
