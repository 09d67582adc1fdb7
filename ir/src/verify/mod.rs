//! Rejects what MLIR's verifier rejects.
//!
//! Each op is checked in two steps: by itself ([`locally`]), and then in its place, against
//! dominance, isolation, symbols and affine scopes. An op outside the table is given the benefit
//! of every doubt: it may be a terminator, a symbol table, a graph, or an affine scope.

pub(crate) mod affine;
pub(crate) mod arith;
pub(crate) mod concurrency;
pub(crate) mod control;
pub(crate) mod func;
pub(crate) mod linalg;
mod local;
pub(crate) mod memref;
pub(crate) mod reshape;
pub(crate) mod tensor;
pub(crate) mod transfer;
pub(crate) mod vector;
mod view;

use itertools::Itertools;
pub(crate) use local::locally;
pub(crate) use view::View;

use crate::analysis::AffineScopes;
use crate::limits::MAX_REGION_NESTING;
use crate::{
    Block, DYNAMIC, Definition, Diagnostic, Dim, Dominance, Ir, Kind, Module, Op, Symbols, Traits,
    Type, Value,
};

/// What is wrong with an op, worded to follow `'its.name' op`.
pub(crate) type Check = Result<(), String>;
pub(crate) type LocalHook = fn(View) -> Check;
pub(crate) type PlacedHook = for<'a> fn(View<'a>, &mut Verifier<'a>) -> Check;

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(format!($($message)+));
        }
    };
}
use ensure;

/// What hooks need in scope.
mod prelude {
    pub(super) use super::{Check, Verifier, View, compatible, ensure};
    pub(super) use crate::dialects::TypeRule;
    pub(super) use crate::{AttrKind, Dim, Kind, Type, Value};
}

/// Whether two sizes may be the same at run time.
fn compatible(a: Dim, b: Dim) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b)
}

impl View<'_> {
    /// Checks that the types of `values`, which are the op's `what`, are the `expected`.
    fn expect_types(
        self,
        what: &str,
        values: &[Value],
        expected: impl Iterator<Item = Type> + Clone,
    ) -> Check {
        let show = |types: &mut dyn Iterator<Item = Type>| types.map(|ty| self.show(ty)).join(", ");
        let mut actual = values.iter().map(|&value| self.ty(value));
        ensure!(
            actual.clone().eq(expected.clone()),
            "has {what} of types ({}), but needs ({})",
            show(&mut actual),
            show(&mut { expected })
        );
        Ok(())
    }

    fn expect_result(self, expected: Type) -> Check {
        self.expect_types("results", self.results(), [expected].into_iter())
    }

    fn expect_count(self, what: &str, actual: usize, expected: usize) -> Check {
        ensure!(actual == expected, "has {actual} {what}, but needs {expected}");
        Ok(())
    }

    /// Checks that the list `array` has one mark for each of `operands`.
    fn expect_mixed(self, array: &str, operands: &[Value]) -> Check {
        let marks = self.array(array).iter().filter(|&&entry| entry == DYNAMIC).count();
        ensure!(
            marks == operands.len(),
            "has {} operands for '{array}', but needs {marks}",
            operands.len()
        );
        Ok(())
    }

    fn expect_same_element(self, a: Type, b: Type) -> Check {
        ensure!(
            self.element_type(a) == self.element_type(b),
            "needs {} and {} to have the same element type",
            self.show(a),
            self.show(b)
        );
        Ok(())
    }

    fn expect_compatible_shapes(self, a: Type, b: Type) -> Check {
        let agree = |(a, b): (&[Dim], &[Dim])| {
            a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| compatible(a, b))
        };
        ensure!(
            self.shape(a).zip(self.shape(b)).is_none_or(agree)
                && self.scalable_dims(a) == self.scalable_dims(b),
            "needs {} and {} to have the same shape",
            self.show(a),
            self.show(b)
        );
        Ok(())
    }
}

impl<'a> Symbols<'a> {
    /// The op of this kind that the attribute `name` of `user` refers to.
    fn referent(&mut self, user: View<'a>, name: &str, kind: Kind) -> Result<View<'a>, String> {
        let ir = user.ir;
        let symbol = user.attr(name).and_then(|attr| ir.as_symbol(attr)).unwrap_or_default();
        let found = self.lookup(ir, user.op, symbol);
        match found.filter(|&op| ir.kind(op) == kind) {
            Some(op) => Ok(user.at(op)),
            None => {
                Err(format!("refers to @{symbol}, but there is no such '{}'", ir.kind_name(kind)))
            }
        }
    }
}

/// What one verification remembers of the whole module.
#[derive(Default)]
pub(crate) struct Verifier<'a> {
    dominance: Dominance,
    symbols: Symbols<'a>,
    scopes: AffineScopes,
}

impl<'a> Verifier<'a> {
    fn in_place(&mut self, op: View<'a>) -> Check {
        let ir = op.ir;
        let block = ir.parent_block(op.op);
        for (index, &value) in op.operands().iter().enumerate() {
            self.visible(op, block, value)
                .map_err(|problem| format!("has an operand #{index} that {problem}"))?;
        }
        if !op.regions().is_empty() {
            let depth = ir.ancestors(op.op).count();
            ensure!(
                depth <= MAX_REGION_NESTING + 1,
                "is nested deeper than the limit of {MAX_REGION_NESTING}"
            );
        }
        if op.has_attributes()
            && let Some(name) = ir.symbol_name(op.op)
            && let Some(table) =
                ir.parent_op(op.op).filter(|&it| ir.traits(it).contains(Traits::SYMBOL_TABLE))
        {
            ensure!(
                self.symbols.table(ir, table).get(name) == Some(&op.op),
                "defines @{name} a second time"
            );
        }
        op.row().verify_in_place.map_or(Ok(()), |hook| hook(op, self))
    }

    /// `block` is that of `user`.
    fn visible(
        &mut self,
        user: View,
        block: Option<Block>,
        value: Value,
    ) -> Result<(), &'static str> {
        let ir = user.ir;
        let (defining_op, defining_block) = match ir.definition(value) {
            Definition::Result(op, _) => (Some(op), ir.parent_block(op)),
            Definition::Argument(block, _) => (None, Some(block)),
        };
        let comes_first = || defining_op.is_none_or(|op| ir.comes_before(op, user.op));
        if block.is_some() && defining_block == block && comes_first() {
            return Ok(());
        }
        let home = defining_block.and_then(|block| ir.parent_region(block));
        let (Some(home), Some(block)) = (home, block) else {
            return Err("is defined nowhere");
        };
        let (mut holder, mut region) = (user.op, ir.parent_region(block));
        while region != Some(home) {
            holder = region
                .and_then(|it| ir.region_owner(it))
                .ok_or("is defined in a region not around it")?;
            region = ir.parent_block(holder).and_then(|block| ir.parent_region(block));
            if region.is_some() && ir.traits(holder).contains(Traits::ISOLATED) {
                return Err("is not defined in the isolated region around it");
            }
        }
        // Code that cannot run may use values in any order.
        if self.dominance.dominates(ir, value, holder) || !self.dominance.is_reachable(ir, block) {
            Ok(())
        } else {
            Err("is not dominated by its definition")
        }
    }
}

impl Ir {
    /// Checks `op` by itself: its operands' types, its attributes and the outline of its regions.
    /// It is cheap, and says nothing of dominance, symbols, or the ops inside.
    pub fn verify_op(&self, op: Op) -> Result<(), Diagnostic> {
        locally(View::new(self, op)).map_err(|problem| Diagnostic::on(self, op, &problem))
    }
}

impl Module {
    /// Checks the whole module, and reports the first op that is wrong.
    pub fn verify(&self) -> Result<(), Diagnostic> {
        let mut verifier = Verifier::default();
        self.walk(self.root()).try_for_each(|op| {
            let view = View::new(self, op);
            locally(view)
                .and_then(|()| verifier.in_place(view))
                .map_err(|problem| Diagnostic::on(self, op, &problem))
        })?;
        self.verified.get_or_init(|| ());
        Ok(())
    }

    /// Checks a module that may have [placeholders](crate::Context::placeholder_type). The ops
    /// around one are checked only in outline. Callees and affine operands, which may rest on one
    /// far away, are not checked. So the module is fit for `infer-types` alone.
    pub fn verify_before_inference(&self) -> Result<(), Diagnostic> {
        let mut verifier = Verifier::default();
        self.walk(self.root()).try_for_each(|op| {
            let view = View::new(self, op);
            locally(view)
                .or_else(|problem| {
                    ensure!(self.awaits_types(op), "{problem}");
                    local::in_outline(view)
                })
                .and_then(|()| match view.row().verify_in_place {
                    Some(_) => Ok(()),
                    None => verifier.in_place(view),
                })
                .map_err(|problem| Diagnostic::on(self, op, &problem))
        })
    }
}
