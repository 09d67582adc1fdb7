//! Vector types as lists of dimensions, and the types that vector ops imply.

use crate::{AffineExpr, AffineMap, Context, Type, TypeKind};

/// The size of a dimension of a vector, and whether it is scalable.
pub(crate) type Lanes = (i64, bool);

impl Context {
    /// Empty for anything but a vector of rank one or more.
    pub(crate) fn lanes(&self, ty: Type) -> Vec<Lanes> {
        let TypeKind::Vector { shape, scalable, .. } = self.type_kind(ty) else {
            return Vec::new();
        };
        (0..).zip(shape).map(|(dim, size)| (size.unwrap_or(0), scalable.contains(&dim))).collect()
    }

    pub(crate) fn vector_of(&self, lanes: &[Lanes], element: Type) -> Type {
        let shape = lanes.iter().map(|&(size, _)| Some(size)).collect();
        let scalable = (0..).zip(lanes).filter(|(_, lanes)| lanes.1).map(|(dim, _)| dim).collect();
        self.ty(TypeKind::Vector { shape, scalable, element })
    }

    /// A vector, or without dimensions the element itself.
    pub(crate) fn vector_or_scalar(&self, lanes: &[Lanes], element: Type) -> Type {
        if lanes.is_empty() { element } else { self.vector_of(lanes, element) }
    }

    /// The mask of a transfer: the vector's dimensions in the order of the memory's.
    pub(crate) fn transfer_mask_type(&self, vector: Type, map: &AffineMap) -> Type {
        let mut lanes: Vec<_> = (map.results.iter().zip(self.lanes(vector)))
            .filter_map(|(expr, lanes)| Some((expr.as_dim()?, lanes)))
            .collect();
        lanes.sort_unstable();
        let lanes: Vec<_> = lanes.into_iter().map(|(_, lanes)| lanes).collect();
        self.vector_of(if lanes.is_empty() { &[(1, false)] } else { &lanes }, Type::I1)
    }

    /// The map of a transfer that states none: the vector lies along the last dimensions.
    pub(crate) fn default_transfer_map(&self, base: Type, vector: Type) -> Option<AffineMap> {
        let dims = self.rank(base)? as u32;
        if dims == 0 && self.lanes(vector) == [(1, false)] {
            return Some(AffineMap::constant(0));
        }
        let rank = self.rank(vector)?.checked_sub(self.lanes(self.element_type(base)).len())?;
        let results = (dims.checked_sub(rank as u32)?..dims).map(AffineExpr::Dim).collect();
        Some(AffineMap { dims, symbols: 0, results })
    }

    pub(crate) fn outer_product_type(&self, lhs: Type, rhs: Type) -> Type {
        self.vector_of(&[self.lanes(lhs), self.lanes(rhs)].concat(), self.element_type(lhs))
    }

    pub(crate) fn shuffle_type(&self, source: Type, length: usize) -> Type {
        let inner = self.lanes(source).into_iter().skip(1);
        let lanes: Vec<_> = [(length as i64, false)].into_iter().chain(inner).collect();
        self.vector_of(&lanes, self.element_type(source))
    }
}
