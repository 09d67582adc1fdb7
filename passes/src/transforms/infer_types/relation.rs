//! How two types can stand to each other, and what each then learns from the other.

use irsmith_ir::{Ir, Type, TypeKind};

/// How the second type of a tie stands to the first.
#[derive(Clone, Copy)]
pub(super) enum Relation {
    Same,
    /// It is the payload (0), or one of the inputs and then the results.
    Part(usize),
    PayloadOfPart(usize),
    Element,
    /// It has the same shape, and holds `i1`.
    Flags,
    SameElement,
    /// It is a vector of the memref's elements, or one of those if they are vectors.
    Lanes,
    /// It is the same, or the payload of that future.
    Yielded,
    /// It is what the pointer points to, give or take a future.
    Pointee,
}

pub(super) const PAYLOAD: Relation = Relation::Part(0);

type Pair = [Type; 2];

impl Relation {
    /// Both types with what each learns from the other, or the two types that cannot be one.
    pub fn refine(self, ir: &Ir, types: Pair) -> Result<Pair, Pair> {
        let unify = |a, b| ir.unify(a, b).ok_or([a, b]);
        let ([whole, other], unknown) = (types, ir.placeholder_type());
        let in_part = |at, relation: Self| match ir.type_parts(whole).get(at) {
            Some(&part) => relation
                .refine(ir, [part, other])
                .map(|[part, other]| [ir.with_type_part(whole, at, part), other]),
            None => Ok(types),
        };
        Ok(match self {
            Self::Same => [unify(whole, other)?; 2],
            // A part says nothing of what kind of type holds it.
            _ if whole == unknown => types,
            Self::Yielded | Self::Pointee => match self.readings(ir, types)[..] {
                [] => return Err(types),
                [only] => only,
                _ => types,
            },
            Self::Part(at) => in_part(at, Self::Same)?,
            Self::PayloadOfPart(at) => in_part(at, PAYLOAD)?,
            Self::Element => {
                let element = unify(ir.element_type(whole), other)?;
                [ir.with_element_type(whole, element), element]
            }
            Self::Flags => [whole, unify(ir.with_element_type(whole, Type::I1), other)?],
            Self::Lanes if ir.is_vector(ir.element_type(whole)) => {
                Self::Element.refine(ir, types)?
            }
            Self::Lanes if ir.element_type(whole) == unknown => types,
            Self::SameElement | Self::Lanes if other == unknown => types,
            Self::SameElement | Self::Lanes => {
                let element = unify(ir.element_type(whole), ir.element_type(other))?;
                types.map(|ty| ir.with_element_type(ty, element))
            }
        })
    }

    /// Where nothing says whether there is a future between the two, the readings to try, those with
    /// the fewest futures first.
    pub fn guesses(self, ir: &Ir, types: Pair) -> Vec<Pair> {
        let depth = |ty| std::iter::successors(Some(ty), |&ty| ir.payload_type(ty)).count();
        let mut readings = self.readings(ir, types);
        readings.sort_by_key(|&[a, b]| depth(a) + depth(b));
        readings
    }

    /// The ways in which a relation that has several may still hold.
    fn readings(self, ir: &Ir, [whole, value]: Pair) -> Vec<Pair> {
        let same = |a, b| Self::Same.refine(ir, [a, b]).ok();
        let holding = |outer, inner| {
            let future = ir.ty(TypeKind::Future(ir.placeholder_type()));
            let outer = ir.unify(outer, future).unwrap_or(outer);
            ir.payload_type(outer).and_then(|_| PAYLOAD.refine(ir, [outer, inner]).ok())
        };
        match (self, ir.payload_type(whole)) {
            (Self::Yielded, _) => {
                same(whole, value).into_iter().chain(holding(whole, value)).collect()
            }
            (Self::Pointee, Some(pointee)) => {
                let wrapped = holding(value, pointee).map(|[value, pointee]| [pointee, value]);
                let readings = [same(pointee, value), holding(pointee, value), wrapped];
                let point = |[pointee, value]: Pair| [ir.with_type_part(whole, 0, pointee), value];
                readings.into_iter().flatten().map(point).collect()
            }
            _ => Vec::new(),
        }
    }
}
