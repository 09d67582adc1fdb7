//! What rows may demand of types and attributes.

use super::enums::EnumAttr;
use crate::{Attr, AttrKind, Context, Signedness, Type, TypeKind};

macro_rules! type_rules {
    (|$context:ident, $ty:ident, $is:ident, $of:ident| $($rule:ident $what:literal => $test:expr,)*) => {
        /// A set of types.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum TypeRule {
            $($rule,)*
        }

        impl TypeRule {
            pub fn description(self) -> &'static str {
                match self { $(Self::$rule => $what,)* }
            }

            pub fn accepts(self, $context: &Context, $ty: Type) -> bool {
                use TypeRule::*;
                let $is = |rule: Self| rule.accepts($context, $ty);
                let $of = |rule: Self| rule.accepts($context, $context.element_type($ty));
                match self { $($rule => $test,)* }
            }
        }
    };
}

// `is` tests the type itself, and `of` its element type.
type_rules! { |cx, ty, is, of|
    Any "of any type" => true,
    I1 "i1" => ty == Type::I1,
    Index "an index" => ty == Type::INDEX,
    Integer "an integer" => matches!(cx.type_kind(ty), TypeKind::Integer { .. }),
    Signless "a signless integer" =>
        matches!(cx.type_kind(ty), TypeKind::Integer { signedness: Signedness::Signless, .. }),
    SignlessOrIndex "a signless integer or index" => is(Index) || is(Signless),
    IntegerOrIndex "an integer or index" => is(Index) || is(Integer),
    Number "a signless integer or float" => ty.is_float() || is(Signless),
    Function "a function" => cx.signature(ty).is_some(),

    BoolLike "i1, or a vector or tensor of it" => of(I1) && !is(AnyMemRef),
    IntLike "a signless integer or index, or a vector or tensor of them" =>
        of(SignlessOrIndex) && !is(AnyMemRef),
    FixedIntLike "a signless integer, or a vector or tensor of them" =>
        of(Signless) && !is(AnyMemRef),
    FloatLike "a float, or a vector or tensor of them" =>
        cx.element_type(ty).is_float() && !is(AnyMemRef),
    IntOrShaped "a signless integer or index, or a container of them" => of(SignlessOrIndex),
    NumberOrShaped "a signless integer or float, or a container of them" => of(Number),

    AnyMemRef "a memref" => cx.is_memref(ty),
    MemRef "a ranked memref" => is(AnyMemRef) && cx.shape(ty).is_some(),
    MemRef1D "a memref of rank 1" => is(AnyMemRef) && cx.rank(ty) == Some(1),
    StaticMemRef "a memref of static shape" => is(AnyMemRef) && cx.has_static_shape(ty),
    StridedMemRef "a strided memref" => cx.strided_layout(ty).is_some(),
    NumberMemRef "a memref of signless integers or floats" => is(MemRef) && of(Number),
    AnyTensor "a tensor" => cx.is_tensor(ty),
    Tensor "a ranked tensor" => is(AnyTensor) && cx.shape(ty).is_some(),
    StaticTensor "a tensor of static shape" => is(AnyTensor) && cx.has_static_shape(ty),
    IndexTensor "a ranked tensor of signless integers or indices" =>
        is(Tensor) && of(SignlessOrIndex),
    TensorOrMemRef "a ranked tensor or memref" => is(Tensor) || is(MemRef),
    Shaped "a vector, tensor or memref" => is(AnyVector) || is(AnyTensor) || is(AnyMemRef),
    // Other dialects may make their types stand for tensors and buffers.
    TensorLike "a tensor" => is(AnyTensor) || is(Foreign),
    BufferLike "a memref" => is(AnyMemRef) || is(Foreign),
    Foreign "a type of another dialect" => matches!(cx.type_kind(ty), TypeKind::Dialect { .. }),

    AnyVector "a vector" => cx.is_vector(ty),
    Vector "a vector of rank 1 or more" => is(AnyVector) && cx.rank(ty) != Some(0),
    FixedVector "a vector of fixed size" => is(AnyVector) && cx.scalable_dims(ty).is_empty(),
    FloatVector "a vector of floats" => is(AnyVector) && is(FloatLike),
    IndexVector "a vector of integers or indices" => is(Vector) && of(IntegerOrIndex),
    AnyMask "a vector of i1" => is(AnyVector) && of(I1),
    Mask "a vector of i1 of rank 1 or more" => is(Vector) && of(I1),

    Token "an async token" => *cx.type_kind(ty) == TypeKind::AsyncToken,
    Group "an async group" => *cx.type_kind(ty) == TypeKind::AsyncGroup,
    AsyncValue "an async value" => matches!(cx.type_kind(ty), TypeKind::AsyncValue(_)),
    Awaitable "an async token or value" => is(Token) || is(AsyncValue),
    AnyAsync "an async token, value or group" => is(Awaitable) || is(Group),
    CoroId "a coroutine id" => Some(ty) == CoroId.only_type(cx),
    CoroHandle "a coroutine handle" => Some(ty) == CoroHandle.only_type(cx),
    CoroState "a coroutine state" => Some(ty) == CoroState.only_type(cx),
    Future "a future" => matches!(cx.type_kind(ty), TypeKind::Future(_)),
    ReturnPointer "a return pointer" => matches!(cx.type_kind(ty), TypeKind::ReturnPointer(_)),
}

impl TypeRule {
    /// The type, if the set has just one. The custom form need not spell it.
    pub fn only_type(self, context: &Context) -> Option<Type> {
        let named = |name| context.ty(TypeKind::Dialect { name: context.name(name), body: None });
        Some(match self {
            Self::I1 => Type::I1,
            Self::Index => Type::INDEX,
            Self::Token => context.ty(TypeKind::AsyncToken),
            Self::Group => context.ty(TypeKind::AsyncGroup),
            Self::CoroId => named("async.coro.id"),
            Self::CoroHandle => named("async.coro.handle"),
            Self::CoroState => named("async.coro.state"),
            _ => return None,
        })
    }
}

/// A set of attributes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum AttrRule {
    Any,
    Unit,
    /// Its default is `false`.
    Bool,
    Str,
    /// A string that the custom form writes as `@name`.
    SymbolName,
    FlatSymbol,
    TypeOf(TypeRule),
    /// Any attribute that has a type.
    Typed,
    Int(Type),
    /// An integer of this type between two bounds, both included.
    Bounded(Type, i64, i64),
    /// An `i64` that is a power of two.
    Alignment,
    /// An integer of this type that is a position among the keywords.
    Cases(Type, &'static [&'static str]),
    Enum(&'static EnumAttr),
    DenseArray(Type),
    /// `dense<...>` integers of this type, or of any.
    Elements(Option<Type>),
    Map,
    Set,
    Dictionary,
    ArrayOf(&'static AttrRule),
    /// Its default is `#ub.poison`.
    Poison,
}

impl AttrRule {
    pub fn accepts(self, context: &Context, attr: Attr) -> bool {
        let int = |ty| context.as_int(attr).filter(|_| context.attr_type(attr) == Some(ty));
        match (self, context.attr_kind(attr)) {
            (Self::Any, _)
            | (Self::Unit, AttrKind::Unit)
            | (Self::Str | Self::SymbolName, AttrKind::String { .. })
            | (Self::Map, AttrKind::AffineMap(_))
            | (Self::Set, AttrKind::IntegerSet(_))
            | (Self::Dictionary, AttrKind::Dictionary(_))
            | (Self::Poison | Self::Typed, AttrKind::Dialect { .. }) => true,
            (Self::Bool, _) => int(Type::I1).is_some(),
            (Self::FlatSymbol, AttrKind::SymbolRef(path)) => path.len() == 1,
            (Self::TypeOf(rule), &AttrKind::Type(ty)) => rule.accepts(context, ty),
            (Self::Typed, _) => context.attr_type(attr).is_some(),
            (Self::Int(ty), _) => int(ty).is_some(),
            (Self::Bounded(ty, low, high), _) => {
                int(ty).is_some_and(|value| (low.into()..=high.into()).contains(&value))
            }
            (Self::Alignment, _) => int(Type::I64).is_some_and(|n| n > 0 && n.count_ones() == 1),
            (Self::Cases(ty, cases), _) => {
                int(ty).is_some_and(|case| (0..cases.len() as i128).contains(&case))
            }
            (Self::Enum(of), AttrKind::Dialect { name, body: Some(body), ty: None }) => {
                context.text(*name) == of.name && of.canonical(body).is_some()
            }
            (Self::DenseArray(ty), AttrKind::DenseArray { element, .. }) => *element == ty,
            (Self::Elements(element), &AttrKind::Dense { ty, .. }) => match element {
                Some(element) => context.element_type(ty) == element,
                None => TypeRule::IntegerOrIndex.accepts(context, context.element_type(ty)),
            },
            (Self::Elements(None), AttrKind::DenseText { .. }) => true,
            (Self::ArrayOf(rule), AttrKind::Array(items)) => {
                items.iter().all(|&item| rule.accepts(context, item))
            }
            _ => false,
        }
    }

    /// What an absent attribute means.
    pub fn default(self, context: &Context) -> Option<Attr> {
        match self {
            Self::Bool => Some(context.int_attr(Type::I1, 0)),
            Self::Enum(of) => Some(context.attr(AttrKind::Dialect {
                name: context.name(of.name),
                body: Some(of.default.into()),
                ty: None,
            })),
            Self::Poison => Some(context.attr(AttrKind::Dialect {
                name: context.name("ub.poison"),
                body: None,
                ty: None,
            })),
            _ => None,
        }
    }

    /// Whether `attr` is what an absent attribute means.
    pub fn is_default(self, context: &Context, attr: Attr) -> bool {
        match (self, context.attr_kind(attr)) {
            (Self::Bool, AttrKind::Integer { ty: Type::I1, bits: 0 }) => true,
            (Self::Enum(of), AttrKind::Dialect { name, body: Some(body), ty: None }) => {
                **body == *of.default && context.text(*name) == of.name
            }
            (Self::Poison, AttrKind::Dialect { name, body: None, ty: None }) => {
                context.text(*name) == "ub.poison"
            }
            _ => false,
        }
    }

    /// The attributes that it accepts, if they are few. Of alignments, the one that always holds.
    pub fn cases(self, context: &Context) -> Vec<Attr> {
        let integers = |ty, values: std::ops::Range<usize>| {
            values.map(|value| context.int_attr(ty, value as i128)).collect()
        };
        match self {
            Self::Unit => vec![context.attr(AttrKind::Unit)],
            Self::Bool => integers(Type::I1, 0..2),
            Self::Alignment => integers(Type::I64, 1..2),
            Self::Cases(ty, names) => integers(ty, 0..names.len()),
            Self::Enum(of) => {
                let case = |case| context.enum_attr(of.name, &format!("{}{case}", of.prefix));
                of.cases.iter().map(case).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn description(self, context: &Context) -> String {
        let name = |ty| context.type_to_string(ty);
        match self {
            Self::Any => "any attribute".to_owned(),
            Self::Unit => "a unit attribute".to_owned(),
            Self::Bool => "true or false".to_owned(),
            Self::Str | Self::SymbolName => "a string".to_owned(),
            Self::FlatSymbol => "a symbol reference that is not nested".to_owned(),
            Self::TypeOf(rule) => format!("the type of {}", rule.description()),
            Self::Typed => "an attribute with a type".to_owned(),
            Self::Int(ty) => format!("an integer of type {}", name(ty)),
            Self::Bounded(ty, low, high) => format!("an {} from {low} to {high}", name(ty)),
            Self::Alignment => "an i64 that is a power of two".to_owned(),
            Self::Cases(ty, cases) => format!("an {} below {}", name(ty), cases.len()),
            Self::Enum(of) => format!("#{}<{}...> of {}", of.name, of.prefix, of.cases.join(", ")),
            Self::DenseArray(ty) => format!("an array<{}>", name(ty)),
            Self::Elements(_) => "dense integers".to_owned(),
            Self::Map => "an affine map".to_owned(),
            Self::Set => "an affine set".to_owned(),
            Self::Dictionary => "a dictionary".to_owned(),
            Self::ArrayOf(rule) => format!("an array, each item {}", rule.description(context)),
            Self::Poison => "a poison attribute".to_owned(),
        }
    }
}
