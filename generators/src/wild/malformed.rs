//! Modules that break one rule, for checking that a verifier notices.

use arbitrary::Unstructured;
use irsmith_ir::{
    Arith, AttrKind, Block, Cf, Dictionary, Func, InsertPoint, Mapping, Module, NewOp, Op, Type,
};

use super::wild_module;
use crate::choices::Choices;

/// A valid function, and the parts of it that a defect may spoil:
///
/// ```mlir
/// func.func @victim(%a: T, %c: i1) -> T {
///   %sum = arith.addi %a, %a
///   cf.cond_br %c, ^side(%sum), ^exit
/// ^side(%b: T):
///   %product = arith.muli %b, %sum
///   cf.br ^exit
/// ^exit:
///   %call = call @victim(%sum, %c)
///   return %call
/// }
/// ```
struct Victim {
    function: Op,
    entry: Block,
    sum: Op,
    fork: Op,
    product: Op,
    join: Op,
    call: Op,
    exit: Op,
}

impl Victim {
    fn add_to(m: &mut Module, ty: Type) -> Self {
        let new = NewOp::new(Func::Func)
            .attribute("sym_name", m.string_attr("victim"))
            .attribute("function_type", m.type_attr(m.function_type(&[ty, Type::I1], &[ty])));
        let body = m.body();
        let function = m.build(InsertPoint::End(body), new.regions(1));
        let region = m.regions(function)[0];
        let [entry, side, last] =
            [&[ty, Type::I1][..], &[ty], &[]].map(|types| m.append_block(region, types));
        let (a, c, b) = (m.arguments(entry)[0], m.arguments(entry)[1], m.arguments(side)[0]);
        let callee = m.symbol_attr("victim");
        let mut add = |block, new: NewOp| {
            let op = m.build(InsertPoint::End(block), new);
            (op, m.results(op).first().copied())
        };
        let (sum, total) = add(entry, NewOp::new(Arith::AddI).operands([a, a]).results([ty]));
        let (fork, _) = add(
            entry,
            NewOp::new(Cf::CondBranch)
                .segment([c])
                .segment(total)
                .segment([])
                .successors([side, last]),
        );
        let (product, _) =
            add(side, NewOp::new(Arith::MulI).operands([b]).operands(total).results([ty]));
        let (join, _) = add(side, NewOp::new(Cf::Branch).successors([last]));
        let (call, result) = add(
            last,
            NewOp::new(Func::Call)
                .operands(total)
                .operands([c])
                .results([ty])
                .attribute("callee", callee),
        );
        let (exit, _) = add(last, NewOp::new(Func::Return).operands(result));
        Self { function, entry, sum, fork, product, join, call, exit }
    }

    fn use_result(m: &mut Module, user: Op, of: Op) {
        let value = m.results(of)[0];
        m.set_operand(user, 0, value);
    }

    fn set_argument_attributes(&self, m: &mut Module, field: &str, count: usize) {
        let mut fields = Dictionary::default();
        fields.insert(m, field, m.attr(AttrKind::Unit));
        let attrs = m.array_attr(vec![m.attr(AttrKind::Dictionary(fields)); count]);
        m.set_attribute(self.function, "arg_attrs", attrs);
    }
}

const DEFECTS: &[fn(&mut Module, &Victim)] = &[
    // Dominance and isolation.
    |m, it| Victim::use_result(m, it.sum, it.sum),
    |m, it| Victim::use_result(m, it.call, it.product),
    |m, it| {
        let new = NewOp::new(m.kind_named("wild.outside")).results(m.types_of(m.results(it.sum)));
        let outside = m.build(InsertPoint::Before(it.function), new);
        Victim::use_result(m, it.sum, outside);
    },
    // Terminators and successors.
    |m, it| m.erase_op(it.join),
    |m, it| m.insert(it.product, InsertPoint::After(it.join)),
    |m, it| m.set_successor_operands(it.fork, 0, &[]),
    |m, it| {
        let arguments = m.arguments(it.entry).to_vec();
        m.set_successor(it.join, 0, it.entry);
        m.set_operands(it.join, &arguments);
    },
    // Types.
    |m, it| {
        let condition = m.arguments(it.entry)[1];
        m.set_operand(it.product, 1, condition);
    },
    |m, it| m.set_kind(it.product, Arith::MulF),
    |m, it| m.set_operands(it.exit, &[]),
    |m, it| _ = m.add_argument(it.entry, Type::F32),
    |m, it| _ = m.add_result(it.call, Type::I1),
    // Symbols.
    |m, it| {
        let nobody = m.symbol_attr("nobody");
        m.set_attribute(it.call, "callee", nobody);
    },
    |m, it| {
        let twin = m.clone_op(it.function, &mut Mapping::default());
        m.insert(twin, InsertPoint::After(it.function));
    },
    // Attributes.
    |m, it| _ = m.remove_attribute(it.call, "callee"),
    |m, it| {
        let number = m.int_attr(Type::I32, 1);
        m.set_attribute(it.sum, "overflowFlags", number);
    },
    |m, it| it.set_argument_attributes(m, "wild.field", 3),
    |m, it| it.set_argument_attributes(m, "unowned", 2),
];

/// A [`wild_module`] with one more function, which MLIR's verifier rejects for exactly one reason.
pub fn malformed_module(u: &mut Unstructured) -> Module {
    let (defect, ty) = (u.one_of(DEFECTS), u.one_of(&[Type::I32, Type::INDEX, Type::int(7)]));
    let mut module = wild_module(u);
    let victim = Victim::add_to(&mut module, ty);
    defect(&mut module, &victim);
    module
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_victim_is_valid_until_any_defect_spoils_it() {
        for (index, defect) in DEFECTS.iter().enumerate() {
            let mut module = Module::new();
            let victim = Victim::add_to(&mut module, Type::I32);
            assert_eq!(module.verify(), Ok(()));
            defect(&mut module, &victim);
            assert!(module.verify().is_err(), "defect {index}:\n{module}");
        }
    }
}
