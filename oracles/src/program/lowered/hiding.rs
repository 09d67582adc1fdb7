//! Keeps a lowering from folding.
//!
//! Dialect conversion folds an op before it tries a pattern on it, so a wrong folder would give the
//! same wrong result with and without the pass under test. An operand that has been through a call
//! tells a folder nothing: neither that it is a constant, nor which op it is from.

use std::borrow::Cow;

use irsmith_ir::{Func, InsertPoint, Module, NewOp, Op, Traits, Type, Value};
use itertools::Itertools;

/// `module` with the operands of the ops that we do not know passed through an identity function.
pub(super) fn with_hidden_operands(module: &Module) -> Cow<'_, Module> {
    let is_in_function = |op| {
        let mut outer = module
            .ancestors(op)
            .skip(1)
            .filter(|&it| module.traits(it).intersects(Traits::SYMBOL | Traits::SYMBOL_TABLE));
        outer.next().is_some_and(|it| module.kind(it) == Func::Func)
            && outer.next() == Some(module.root())
    };
    let is_foreign =
        |&op: &Op| module.kind(op).row().is_none() && !module.op_name(op).starts_with("llvm.");
    let ops = module
        .walk(module.root())
        .filter(is_foreign)
        .filter(|&op| !module.results(op).is_empty() && is_in_function(op));
    let operands = ops.flat_map(|op| {
        module
            .operands(op)
            .iter()
            .positions(move |&it| can_hide(module, op, it))
            .map(move |at| (op, at))
    });
    let operands = operands.collect_vec();
    if operands.is_empty() {
        return Cow::Borrowed(module);
    }
    let (mut hidden, mut types) = (module.clone(), Vec::new());
    for (op, at) in operands {
        let (value, ty) = (module.operands(op)[at], module.type_of(module.operands(op)[at]));
        let number = types.iter().position(|&known| known == ty).unwrap_or(types.len());
        let name = format!("irsmith_identity_{number}");
        if number == types.len() {
            types.push(ty);
            define_identity(&mut hidden, &name, ty);
        }
        let call = NewOp::new(Func::Call).attribute("callee", hidden.symbol_attr(&name));
        let call = hidden.build(InsertPoint::Before(op), call.operands([value]).results([ty]));
        let result = hidden.results(call)[0];
        hidden.set_operand(op, at, result);
    }
    Cow::Owned(hidden)
}

/// A constant of another type than the op computes on, such as a shift or a shape, often has to
/// stay one.
fn can_hide(module: &Module, op: Op, operand: Value) -> bool {
    let ty = module.type_of(operand);
    let is_constant = module.defining_op(operand).is_some_and(|it| module.operands(it).is_empty());
    let is_data =
        [module.operands(op)[0], module.results(op)[0]].iter().any(|&it| module.type_of(it) == ty);
    !module.is_memref(ty) && (is_data || !is_constant)
}

fn define_identity(module: &mut Module, name: &str, ty: Type) {
    let function = NewOp::new(Func::Func)
        .attribute("sym_name", module.string_attr(name))
        .attribute("sym_visibility", module.string_attr("private"))
        .attribute("function_type", module.type_attr(module.function_type(&[ty], &[ty])));
    let body = module.body();
    let function = module.build(InsertPoint::End(body), function.regions(1));
    let region = module.regions(function)[0];
    let block = module.append_block(region, &[ty]);
    let argument = module.arguments(block)[0];
    module.build(InsertPoint::End(block), NewOp::new(Func::Return).operands([argument]));
}

#[test]
fn each_use_of_a_constant_gets_a_call_of_its_own() {
    let text = r#"func.func @f() -> !my.t {
        %c = "my.constant"() : () -> !my.t
        %n = arith.constant 1 : i8
        %r = "my.sub"(%c, %c, %n) : (!my.t, !my.t, i8) -> !my.t
        return %r : !my.t
      }"#;
    let module = Module::parse(text).unwrap();
    let hidden = with_hidden_operands(&module);
    hidden.verify().unwrap();
    assert_eq!(hidden.to_string().matches("call @irsmith_identity_0(").count(), 2);
    assert!(!hidden.to_string().contains("irsmith_identity_1"));
}
