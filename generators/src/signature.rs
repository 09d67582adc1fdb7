//! What the op table says about the ops that need no production of their own.

use std::sync::LazyLock;

use irsmith_ir::{Arity, Context, Kind, Part, Traits, Type};

/// A computation whose operands and results all have one type, such as `arith.addi`.
#[derive(Clone, Copy)]
pub(crate) struct Uniform {
    pub operands: usize,
    pub results: usize,
    first: &'static Part,
}

impl Uniform {
    pub fn of(kind: Kind) -> Option<Self> {
        let row = kind.row().filter(|row| row.traits.contains(Traits::NO_EFFECT))?;
        let first = row.operands.first()?;
        let parts = || row.operands.iter().chain(row.results);
        let is_computation = matches!(kind, Kind::Arith(_) | Kind::Math(_) | Kind::Index(_));
        let is_tied = parts().filter(|part| part.same_type_as().is_none()).count() == 1;
        let is_uniform = is_tied || parts().all(only_takes_index);
        (is_computation && is_uniform && parts().all(|part| part.arity == Arity::One))
            .then_some(Self { operands: row.operands.len(), results: row.results.len(), first })
    }

    /// Every such op.
    pub fn all() -> &'static [(Kind, Self)] {
        static ALL: LazyLock<Vec<(Kind, Uniform)>> = LazyLock::new(|| {
            Kind::all().filter_map(|kind| Some((kind, Uniform::of(kind)?))).collect()
        });
        &ALL
    }

    /// Whether it computes on elements of the scalar type `ty`.
    pub fn accepts(self, ty: Type) -> bool {
        accepts_scalar(self.first, ty)
    }
}

fn accepts_scalar(part: &Part, ty: Type) -> bool {
    static ANY_CONTEXT: LazyLock<Context> = LazyLock::new(Context::default);
    part.accepts(&ANY_CONTEXT, ty)
}

fn only_takes_index(part: &Part) -> bool {
    accepts_scalar(part, Type::INDEX) && !accepts_scalar(part, Type::I32)
}
