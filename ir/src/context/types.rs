//! Types.

use std::sync::PoisonError;

use crate::{Attr, Context, Name};

/// A uniqued type. Scalars have the same handle in every [`Context`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Type(u32);

/// A size, offset or stride in a type. `None` is dynamic, written `?`.
pub type Dim = Option<i64>;

/// What a [`Type`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named as in MLIR's syntax")]
pub enum TypeKind {
    /// `i32`, `si8`, `ui4`
    Integer { width: u32, signedness: Signedness },
    /// `index`, which irsmith takes to be 64 bits wide.
    Index,
    /// `f32` and its kin.
    Float(FloatKind),
    /// `none`
    None,
    /// `complex<f32>`
    Complex(Type),
    /// `tuple<i32, f32>`
    Tuple(Box<[Type]>),
    /// `(i32) -> f32`
    Function { inputs: Box<[Type]>, results: Box<[Type]> },
    /// `vector<2x[4]xf32>`. No dimension is dynamic; `scalable` lists those in brackets.
    Vector { shape: Box<[Dim]>, scalable: Box<[u32]>, element: Type },
    /// `tensor<2x?xf32>`, or `tensor<*xf32>` without a shape.
    Tensor { shape: Option<Box<[Dim]>>, element: Type, encoding: Option<Attr> },
    /// `memref<2x?xf32>`, or `memref<*xf32>` without a shape. The identity layout is `None`.
    MemRef { shape: Option<Box<[Dim]>>, element: Type, layout: Option<Attr>, space: Option<Attr> },
    /// `!async.token`
    AsyncToken,
    /// `!async.group`
    AsyncGroup,
    /// `!async.value<T>`
    AsyncValue(Type),
    /// `!RT.future<T>`
    Future(Type),
    /// `!RT.rtptr<T>`
    ReturnPointer(Type),
    /// `!irsmith.rec<name, body>`, uniqued by its name alone so that its body may refer to it.
    /// See [`Context::set_recursive_body`].
    Recursive(Name),
    /// Any other `!dialect.name<body>`, kept as written.
    Dialect { name: Name, body: Option<Box<str>> },
}

/// How an integer type reads its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: the op decides.
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

macro_rules! float_kinds {
    ($($variant:ident = $keyword:literal: $width:literal,)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind {
            $(#[doc = concat!("`", $keyword, "`")] $variant,)*
        }

        impl FloatKind {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The type's spelling.
            pub const fn keyword(self) -> &'static str {
                match self { $(Self::$variant => $keyword,)* }
            }

            /// The size in bits.
            pub const fn width(self) -> u32 {
                match self { $(Self::$variant => $width,)* }
            }
        }
    };
}

float_kinds! {
    F16 = "f16": 16,
    BF16 = "bf16": 16,
    F32 = "f32": 32,
    F64 = "f64": 64,
    F80 = "f80": 80,
    F128 = "f128": 128,
    TF32 = "tf32": 19,
    F4E2M1FN = "f4E2M1FN": 4,
    F6E2M3FN = "f6E2M3FN": 6,
    F6E3M2FN = "f6E3M2FN": 6,
    F8E3M4 = "f8E3M4": 8,
    F8E4M3 = "f8E4M3": 8,
    F8E4M3B11FNUZ = "f8E4M3B11FNUZ": 8,
    F8E4M3FN = "f8E4M3FN": 8,
    F8E4M3FNUZ = "f8E4M3FNUZ": 8,
    F8E5M2 = "f8E5M2": 8,
    F8E5M2FNUZ = "f8E5M2FNUZ": 8,
    F8E8M0FNU = "f8E8M0FNU": 8,
}

/// A type that can be told without a [`Context`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// A signless integer of 1 to 128 bits.
    Int(u32),
    /// `index`
    Index,
    /// Any float.
    Float(FloatKind),
}

impl Scalar {
    /// The size in bits.
    pub const fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::Index => 64,
            Self::Float(kind) => kind.width(),
        }
    }
}

// Handle 0 is `index`, 1 to 128 are the integers of that width, and the floats follow.
const MAX_SCALAR_WIDTH: u32 = 128;
const FIRST_FLOAT: u32 = MAX_SCALAR_WIDTH + 1;
const FIRST_INTERNED: u32 = FIRST_FLOAT + FloatKind::ALL.len() as u32;

static SCALARS: [TypeKind; FIRST_INTERNED as usize] = {
    let (mut kinds, mut handle) = ([const { TypeKind::Index }; FIRST_INTERNED as usize], 0);
    while let Some(scalar) = Type(handle).scalar() {
        let kind = match scalar {
            Scalar::Index => TypeKind::Index,
            Scalar::Int(width) => TypeKind::Integer { width, signedness: Signedness::Signless },
            Scalar::Float(kind) => TypeKind::Float(kind),
        };
        // A constant expression cannot drop.
        std::mem::forget(std::mem::replace(&mut kinds[handle as usize], kind));
        handle += 1;
    }
    kinds
};

#[allow(missing_docs, reason = "each constant is named as the type is")]
impl Type {
    pub const INDEX: Self = Self(0);
    pub const I1: Self = Self::int(1);
    pub const I8: Self = Self::int(8);
    pub const I16: Self = Self::int(16);
    pub const I32: Self = Self::int(32);
    pub const I64: Self = Self::int(64);
    pub const I128: Self = Self::int(128);
    pub const F16: Self = Self::float(FloatKind::F16);
    pub const BF16: Self = Self::float(FloatKind::BF16);
    pub const F32: Self = Self::float(FloatKind::F32);
    pub const F64: Self = Self::float(FloatKind::F64);
}

impl Type {
    /// The signless integer of `width` bits.
    ///
    /// # Panics
    /// Unless `width` is 1 to 128. [`Context::ty`] makes any integer type.
    pub const fn int(width: u32) -> Self {
        assert!(width >= 1 && width <= MAX_SCALAR_WIDTH);
        Self(width)
    }

    /// The float type of this format.
    pub const fn float(kind: FloatKind) -> Self {
        Self(FIRST_FLOAT + kind as u32)
    }

    /// This type as a scalar, if it is one.
    #[inline]
    pub const fn scalar(self) -> Option<Scalar> {
        match self.0 {
            0 => Some(Scalar::Index),
            1..FIRST_FLOAT => Some(Scalar::Int(self.0)),
            FIRST_FLOAT..FIRST_INTERNED => {
                Some(Scalar::Float(FloatKind::ALL[(self.0 - FIRST_FLOAT) as usize]))
            }
            _ => None,
        }
    }

    /// Whether this is a float.
    pub const fn is_float(self) -> bool {
        matches!(self.scalar(), Some(Scalar::Float(_)))
    }
}

impl Context {
    /// The handle of a type.
    pub fn ty(&self, kind: TypeKind) -> Type {
        match kind {
            TypeKind::Index => Type::INDEX,
            TypeKind::Float(kind) => Type::float(kind),
            TypeKind::Integer {
                width: width @ 1..FIRST_FLOAT,
                signedness: Signedness::Signless,
            } => Type::int(width),
            kind => Type(FIRST_INTERNED + self.types.intern(kind)),
        }
    }

    /// What `ty` is.
    #[inline]
    pub fn type_kind(&self, ty: Type) -> &TypeKind {
        match ty.0.checked_sub(FIRST_INTERNED) {
            Some(index) => self.types.get(index),
            None => &SCALARS[ty.0 as usize],
        }
    }

    /// Gives a [`TypeKind::Recursive`] its body. That can be done once: the result says whether
    /// the type now has this body.
    pub fn set_recursive_body(&self, ty: Type, body: Type) -> bool {
        let mut bodies = self.bodies.lock().unwrap_or_else(PoisonError::into_inner);
        *bodies.entry(ty).or_insert(body) == body
    }

    /// The body of a [`TypeKind::Recursive`], once it is set.
    pub fn recursive_body(&self, ty: Type) -> Option<Type> {
        self.bodies.lock().unwrap_or_else(PoisonError::into_inner).get(&ty).copied()
    }

    /// `(inputs) -> (results)`
    pub fn function_type(&self, inputs: &[Type], results: &[Type]) -> Type {
        self.ty(TypeKind::Function { inputs: inputs.into(), results: results.into() })
    }

    /// A vector of fixed size.
    pub fn vector_type(&self, shape: &[Dim], element: Type) -> Type {
        self.ty(TypeKind::Vector { shape: shape.into(), scalable: Box::default(), element })
    }

    /// A ranked tensor.
    pub fn tensor_type(&self, shape: &[Dim], element: Type) -> Type {
        self.ty(TypeKind::Tensor { shape: Some(shape.into()), element, encoding: None })
    }

    /// A ranked memref in the default memory space.
    pub fn memref_type(&self, shape: &[Dim], element: Type, layout: Option<Attr>) -> Type {
        // MLIR does not tell an explicit identity map from no layout.
        let layout =
            layout.filter(|&attr| !self.as_affine_map(attr).is_some_and(|map| map.is_identity()));
        self.ty(TypeKind::MemRef { shape: Some(shape.into()), element, layout, space: None })
    }

    /// The inputs and results of a function type.
    pub fn signature(&self, ty: Type) -> Option<(&[Type], &[Type])> {
        match self.type_kind(ty) {
            TypeKind::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    /// The dimensions of a vector, or of a ranked tensor or memref.
    pub fn shape(&self, ty: Type) -> Option<&[Dim]> {
        match self.type_kind(ty) {
            TypeKind::Vector { shape, .. } => Some(shape),
            TypeKind::Tensor { shape, .. } | TypeKind::MemRef { shape, .. } => shape.as_deref(),
            _ => None,
        }
    }

    /// The element type of a vector, tensor or memref; any other type is its own element.
    #[inline]
    pub fn element_type(&self, ty: Type) -> Type {
        match *self.type_kind(ty) {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::MemRef { element, .. } => element,
            _ => ty,
        }
    }

    /// `ty` with its [`element_type`](Self::element_type) replaced.
    pub fn with_element_type(&self, ty: Type, new: Type) -> Type {
        let mut kind = self.type_kind(ty).clone();
        match &mut kind {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::MemRef { element, .. } => *element = new,
            _ => return new,
        }
        self.ty(kind)
    }

    /// The size in bits of an integer, `index` or float.
    pub fn bit_width(&self, ty: Type) -> Option<u32> {
        match *self.type_kind(ty) {
            TypeKind::Integer { width, .. } => Some(width),
            _ => ty.scalar().map(Scalar::width),
        }
    }

    /// Whether `ty` is a vector.
    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(self.type_kind(ty), TypeKind::Vector { .. })
    }

    /// Whether `ty` is a tensor, ranked or not.
    pub fn is_tensor(&self, ty: Type) -> bool {
        matches!(self.type_kind(ty), TypeKind::Tensor { .. })
    }

    /// Whether `ty` is a memref, ranked or not.
    pub fn is_memref(&self, ty: Type) -> bool {
        matches!(self.type_kind(ty), TypeKind::MemRef { .. })
    }
}
