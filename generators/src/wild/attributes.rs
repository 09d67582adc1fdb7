//! Types, attributes and locations of every kind. Each method takes how deep it may still nest.

use arbitrary::Unstructured;
use irsmith_ir::{
    AffineExpr, AffineMap, AffineOperator, Attr, AttrKind, Constraint, Context, Dictionary, Dim,
    FloatKind, IntegerSet, Location, Name, Signedness, Type, TypeKind,
};

use crate::choices::Choices;

/// Names that look like keywords, need quotes, or sort unlike their order here.
const WORDS: &[&str] =
    &["z", "a", "loc", "i32", "_$.", "two words", "9", "q\"\\", "é\n", "true", "B"];
const BODIES: &[&str] =
    &["", "1", "\">\"", "(a) -> [b]", "x<y<{z}>>", " spaced ", "\"\\22\", #not.alias"];
const INTEGERS: &[i64] = &[0, 1, -1, 2, -3, 7, 1 << 40, i64::MAX, -i64::MAX];
const SIZES: &[Dim] = &[Some(2), Some(1), Some(3), Some(0), None, Some(1 << 40)];

pub(super) struct Wild<'a, 'd> {
    pub u: &'a mut Unstructured<'d>,
    pub cx: &'a Context,
    /// Numbers whatever must not be defined twice.
    serial: u64,
}

impl<'a, 'd> Wild<'a, 'd> {
    pub fn new(u: &'a mut Unstructured<'d>, cx: &'a Context) -> Self {
        Self { u, cx, serial: 0 }
    }

    fn some<T, C: FromIterator<T>>(
        &mut self,
        most: usize,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> C {
        (0..self.u.below(most + 1)).map(|_| item(self)).collect()
    }

    fn maybe<T>(&mut self, item: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.u.chance(35).then(|| item(self))
    }

    fn fresh(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub fn word(&mut self) -> &'static str {
        self.u.one_of(WORDS)
    }

    fn name(&mut self) -> Name {
        self.cx.name(self.word())
    }

    fn dialect_symbol(&mut self) -> (Name, Option<Box<str>>) {
        let name = self.u.one_of(&["wild.thing", "wild.a.b", "other"]);
        let body = (name == "other" || self.u.chance(60)).then(|| self.u.one_of(BODIES).into());
        (self.cx.name(name), body)
    }

    fn shape(&mut self, choices: usize) -> Box<[Dim]> {
        self.some(3, |this| this.u.one_of(&SIZES[..choices]))
    }

    fn number_type(&mut self) -> Type {
        match self.u.below(4) {
            0 => self.u.one_of(&[Type::I32, Type::I64, Type::F64, Type::I1, Type::INDEX]),
            1 => Type::float(self.u.one_of(FloatKind::ALL)),
            _ => self.cx.ty(TypeKind::Integer {
                width: self.u.one_of(&[8, 1, 2, 7, 33, 64, 65, 128]),
                signedness: self.u.one_of(&[
                    Signedness::Signless,
                    Signedness::Signed,
                    Signedness::Unsigned,
                ]),
            }),
        }
    }

    fn bits(&mut self) -> u128 {
        match self.u.below(3) {
            0 => self.u.one_of(INTEGERS) as u128,
            1 => 1 << self.u.below(128),
            _ => self.u.bits(),
        }
    }

    pub fn types(&mut self, depth: usize) -> Vec<Type> {
        self.some(3, |this| this.ty(depth))
    }

    fn ty(&mut self, depth: usize) -> Type {
        let Some(depth) = depth.checked_sub(1) else { return self.number_type() };
        self.cx.ty(match self.u.below(16) {
            0..=3 => return self.number_type(),
            4 => TypeKind::Tuple(self.types(depth).into()),
            5 => TypeKind::Function {
                inputs: self.types(depth).into(),
                results: self.types(depth).into(),
            },
            6 => {
                let shape = self.shape(3);
                let scalable = (0..shape.len() as u32).filter(|_| self.u.chance(25)).collect();
                TypeKind::Vector { shape, scalable, element: self.number_type() }
            }
            7 | 8 => {
                let shape = (!self.u.chance(15)).then(|| self.shape(SIZES.len()));
                let encoding = self
                    .maybe(|this| this.attr(depth))
                    .filter(|&attr| shape.is_some() && self.can_be_encoding(attr));
                TypeKind::Tensor { shape, element: self.number_type(), encoding }
            }
            9 | 10 => self.memref(),
            11 => TypeKind::AsyncValue(self.ty(depth)),
            // Other tools find the end of these by its brackets, which a set's `>=` would upset.
            12 => {
                self.u.one_of(&[TypeKind::Future, TypeKind::ReturnPointer])(self.ty(depth.min(1)))
            }
            13 => return self.recursive_type(),
            14 => {
                let (name, body) = self.dialect_symbol();
                TypeKind::Dialect { name, body }
            }
            _ => match self.u.below(5) {
                0 => TypeKind::None,
                1 => TypeKind::AsyncToken,
                2 => TypeKind::AsyncGroup,
                3 => TypeKind::Complex(self.u.one_of(&[Type::F32, Type::I8])),
                _ => TypeKind::Integer {
                    width: self.u.one_of(&[0, 129, 1 << 20]),
                    signedness: Signedness::Signless,
                },
            },
        })
    }

    /// MLIR prints these as encodings, but does not read them back.
    fn can_be_encoding(&self, attr: Attr) -> bool {
        use AttrKind::{DenseArray, Distinct, Strided};
        !matches!(self.cx.attr_kind(attr), Strided { .. } | DenseArray { .. } | Distinct { .. })
    }

    fn memref(&mut self) -> TypeKind {
        let cx = self.cx;
        let shape = (!self.u.chance(15)).then(|| self.shape(SIZES.len()));
        let layout = shape.as_ref().and_then(|shape| match self.u.below(3) {
            0 => None,
            1 => Some(self.strided(shape.len())),
            _ => Some(self.map(shape.len() as u32))
                .filter(|map| !map.is_identity())
                .map(AttrKind::AffineMap),
        });
        let spaces = [cx.int_attr(Type::I64, 1), cx.int_attr(Type::I32, 3), cx.string_attr("far")];
        let space = self.maybe(|this| this.u.one_of(&spaces));
        TypeKind::MemRef {
            shape,
            element: self.number_type(),
            layout: layout.map(|kind| cx.attr(kind)),
            space,
        }
    }

    fn recursive_type(&mut self) -> Type {
        let name = format!("{}{}", self.word(), self.fresh());
        let ty = self.cx.ty(TypeKind::Recursive(self.cx.name(&name)));
        let body = TypeKind::Tuple(Box::new([self.ty(1), ty]));
        self.cx.set_recursive_body(ty, self.cx.ty(body));
        ty
    }

    fn strided(&mut self, rank: usize) -> AttrKind {
        let mut stride = || (!self.u.chance(25)).then(|| self.u.one_of(INTEGERS));
        AttrKind::Strided { offset: stride(), strides: (0..rank).map(|_| stride()).collect() }
    }

    fn expr(&mut self, dims: u32, symbols: u32, depth: usize) -> AffineExpr {
        use AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
        match self.u.below(if depth == 0 { 3 } else { 8 }) {
            0 if dims > 0 => AffineExpr::Dim(self.u.below(dims as usize) as u32),
            1 if symbols > 0 => AffineExpr::Symbol(self.u.below(symbols as usize) as u32),
            0..=2 => AffineExpr::Constant(self.u.one_of(&INTEGERS[..7])),
            _ => {
                let operator = self.u.one_of(&[Add, Add, Mul, Mul, Mod, FloorDiv, CeilDiv]);
                let lhs = self.expr(dims, symbols, depth - 1);
                AffineExpr::binary(
                    operator,
                    lhs,
                    self.expr(if operator == Add { dims } else { 0 }, symbols, depth - 1),
                )
            }
        }
    }

    fn map(&mut self, dims: u32) -> AffineMap {
        let symbols = self.u.below(3) as u32;
        AffineMap { dims, symbols, results: self.some(2, |this| this.expr(dims, symbols, 3)) }
    }

    /// Each name starts with `prefix`. They are inserted in no particular order.
    pub fn dictionary(&mut self, prefix: &str, depth: usize) -> Dictionary {
        let mut dictionary = Dictionary::default();
        for _ in 0..self.u.below(4) {
            dictionary.insert(self.cx, &[prefix, self.word()].concat(), self.attr(depth));
        }
        dictionary
    }

    pub fn attr(&mut self, depth: usize) -> Attr {
        let cx = self.cx;
        let Some(depth) = depth.checked_sub(1) else {
            return cx.number_attr(self.number_type(), self.bits());
        };
        cx.attr(match self.u.below(18) {
            0 => AttrKind::Unit,
            1..=3 => return self.attr(0),
            4 => AttrKind::String {
                bytes: self.some(6, |this| this.u.below(256) as u8),
                ty: self.maybe(Self::number_type),
            },
            5 => AttrKind::Type(self.ty(depth + 1)),
            6 => AttrKind::Array(self.some(3, |this| this.attr(depth))),
            7 => AttrKind::Dictionary(self.dictionary("", depth)),
            8 => AttrKind::SymbolRef((0..=self.u.below(3)).map(|_| self.name()).collect()),
            9 => self.dense_array(),
            10 | 11 => return self.dense(),
            12 => {
                let dims = self.u.below(3) as u32;
                AttrKind::AffineMap(self.map(dims))
            }
            13 => {
                let constraint = |this: &mut Self| Constraint {
                    expr: this.expr(2, 1, 2),
                    is_equality: this.u.chance(50),
                };
                AttrKind::IntegerSet(IntegerSet {
                    dims: 2,
                    symbols: 1,
                    constraints: self.some(2, constraint),
                })
            }
            14 => return self.location_attr(depth),
            15 => {
                let (name, body) = self.dialect_symbol();
                AttrKind::Dialect { name, body, ty: self.maybe(Self::number_type) }
            }
            16 => AttrKind::Distinct { id: self.fresh(), attr: self.attr(depth) },
            _ => self.rare_attr(),
        })
    }

    fn rare_attr(&mut self) -> AttrKind {
        let cx = self.cx;
        let pair_of = |kind| cx.tensor_type(&[Some(2)], cx.ty(kind));
        let wide = TypeKind::Integer { width: 200, signedness: Signedness::Signless };
        match self.u.below(5) {
            0 => self.strided(2),
            1 => AttrKind::BigInteger {
                ty: cx.ty(wide),
                literal: format!("-1{}", self.u.bits()).into(),
            },
            2 => AttrKind::DenseText {
                ty: pair_of(TypeKind::Complex(Type::I8)),
                literal: "[(1,2), (-3,4)]".into(),
            },
            3 => AttrKind::Sparse { ty: pair_of(TypeKind::Index), literal: "[[1]], [7]".into() },
            _ => AttrKind::Resource {
                ty: pair_of(TypeKind::Float(FloatKind::F32)),
                key: cx.name("blob"),
            },
        }
    }

    fn dense_array(&mut self) -> AttrKind {
        let element =
            self.u.one_of(&[Type::I64, Type::I1, Type::I8, Type::I32, Type::F32, Type::F64]);
        let values = self.some(3, |this| {
            let number = this.cx.number_attr(element, this.bits());
            let signed = this.cx.as_int(number).filter(|_| element != Type::I1);
            signed
                .map(|value| value as i64)
                .or(this.cx.as_bits(number).map(|bits| bits as i64))
                .unwrap_or(0)
        });
        AttrKind::DenseArray { element, values }
    }

    fn dense(&mut self) -> Attr {
        let (is_vector, element) = (self.u.chance(30), self.number_type());
        let shape = self.shape(if is_vector { 3 } else { 4 });
        let ty = if is_vector {
            self.cx.vector_type(&shape, element)
        } else {
            self.cx.tensor_type(&shape, element)
        };
        let count = if self.u.chance(25) { 1 } else { shape.iter().flatten().product() };
        self.cx.dense_attr(ty, Vec::from_iter((0..count).map(|_| self.bits())))
    }

    pub fn location_attr(&mut self, depth: usize) -> Attr {
        self.cx.attr(AttrKind::Location(self.location(depth)))
    }

    pub fn location(&mut self, depth: usize) -> Location {
        let number = |this: &mut Self| this.u.one_of(&[1, 0, 12, u32::MAX]);
        match self.u.below(if depth == 0 { 3 } else { 6 }) {
            0 => Location::Unknown,
            1 => Location::File { file: self.name(), line: number(self), column: number(self) },
            2 => Location::Range {
                file: self.name(),
                span: Box::new([(); 4].map(|()| number(self))),
            },
            3 => Location::Named { name: self.name(), child: self.location_attr(depth - 1) },
            4 => Location::CallSite {
                callee: self.location_attr(depth - 1),
                caller: self.location_attr(depth - 1),
            },
            _ => Location::Fused {
                locations: self
                    .cx
                    .attr(AttrKind::Array(self.some(3, |this| this.location_attr(depth - 1)))),
                metadata: self.maybe(|this| this.attr(depth - 1)),
            },
        }
    }
}
