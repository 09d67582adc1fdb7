//! Between [`Datum`]s and what compiled code works on.

use irsmith_ir::{Context, Datum, Type};

use super::{Layout, Object, Runtime, Trapping};
use crate::Trap;
use crate::repr::Repr;

/// How deeply arrays and futures may be nested in an argument or a result.
const MAX_NESTING: usize = 16;

impl Runtime {
    /// Some value of type `ty`, to stand for poison.
    pub fn arbitrary(&mut self, context: &Context, ty: Type) -> Trapping {
        let shape =
            context.shape(ty).and_then(|dims| dims.iter().copied().collect::<Option<Vec<_>>>());
        match (shape, Repr::of_elements(context, ty)) {
            (Some(shape), Some(element)) if !context.is_memref(ty) => {
                self.build(element.bytes(), &shape, &[])
            }
            _ => Ok(0),
        }
    }

    pub fn import(
        &mut self,
        context: &Context,
        ty: Type,
        datum: &Datum,
        depth: usize,
    ) -> Trapping<u128> {
        let repr =
            Repr::of(context, ty).filter(|_| depth <= MAX_NESTING).ok_or(Trap::BadArguments)?;
        if let Some(inner) = context.payload_type(ty) {
            let payload = self.import(context, inner, datum, depth + 1)?;
            return Ok(self.create(Object { payload, ..Object::default() })? as u128);
        }
        match datum {
            Datum::Bits(bits) if repr != Repr::Handle => Ok(bits & repr.mask()),
            Datum::Shaped { shape, elements } => {
                let (element, layout) = (context.element_type(ty), Layout::of(context, ty));
                let fits = context.shape(ty).is_none_or(|dims| {
                    dims.len() == shape.len()
                        && dims
                            .iter()
                            .zip(shape)
                            .all(|(dim, size)| dim.is_none_or(|it| it == *size))
                });
                let array = self.allocate(
                    &layout.filter(|_| fits && element != ty).ok_or(Trap::BadArguments)?,
                    shape,
                    &[],
                )?;
                if array.count() != elements.len() as i64 {
                    return Err(Trap::BadArguments);
                }
                let elements =
                    elements.iter().map(|it| self.import(context, element, it, depth + 1));
                let elements: Vec<_> = elements.collect::<Trapping<_>>()?;
                self.write_all(&array, &elements)?;
                Ok(self.handle(array)? as u128)
            }
            Datum::Bits(_) => Err(Trap::BadArguments),
            _ => Ok(self.arbitrary(context, ty)? as u128),
        }
    }

    pub fn export(
        &mut self,
        context: &Context,
        ty: Type,
        bits: u128,
        depth: usize,
    ) -> Trapping<Datum> {
        let repr =
            Repr::of(context, ty).filter(|_| depth <= MAX_NESTING).ok_or(Trap::OutOfStack)?;
        let (bits, element) = (bits & repr.mask(), context.element_type(ty));
        if repr != Repr::Handle {
            return Ok(Datum::Bits(bits));
        }
        if let Some(inner) = context.payload_type(ty) {
            let payload = self.object(bits as i64)?.payload;
            return self.export(context, inner, payload, depth + 1);
        }
        let array = self.array(bits as i64);
        if element == ty {
            Ok(Datum::Unspecified)
        } else if self.is_live(&array) {
            let elements = self
                .read_all(&array)?
                .into_iter()
                .map(|bits| self.export(context, element, bits, depth + 1));
            Ok(Datum::Shaped {
                elements: elements.collect::<Trapping<_>>()?,
                shape: array.shape().to_vec(),
            })
        } else {
            Ok(Datum::Poison)
        }
    }
}
