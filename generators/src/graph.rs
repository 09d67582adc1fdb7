//! Arithmetic in a graph region, where a use may come before its definition.

use arbitrary::Unstructured;
use irsmith_ir::{Func, InsertPoint, Mapping, Module, NewOp};

use crate::choices::Choices;
use crate::{Config, Features, program};

/// A module whose body holds a function's ops in any order, some of them twice. Unregistered ops
/// stand for the function's parameters and its return.
pub fn graph_module(u: &mut Unstructured) -> Module {
    let config = Config {
        ops: Some(10),
        calls: 1,
        allowed: Features::of_dialects(&[]),
        favoured: Vec::new(),
    };
    let mut module = program(u, &config).module;
    let body = module.body();
    let Some((function, entry)) =
        module.first_op(body).and_then(|op| Some((op, module.entry_block(op, 0)?)))
    else {
        return module;
    };
    let (source, sink) = (module.kind_named("graph.source"), module.kind_named("graph.sink"));
    for parameter in module.arguments(entry).to_vec() {
        let new = NewOp::new(source).results([module.type_of(parameter)]);
        let op = module.build(InsertPoint::Start(entry), new);
        let value = module.results(op)[0];
        module.replace_all_uses(parameter, value);
    }
    let mut ops: Vec<_> = module.ops(entry).collect();
    for op in ops.clone() {
        if module.kind(op) == Func::Return {
            module.set_kind(op, sink);
        } else if u.chance(25) {
            let copy = module.clone_op(op, &mut Mapping::default());
            let user = NewOp::new(sink).operands(module.results(copy).to_vec());
            ops.extend([copy, module.create(user)]);
        }
    }
    u.shuffle(&mut ops);
    ops.into_iter().for_each(|op| module.insert(op, InsertPoint::End(body)));
    module.erase_op(function);
    module
}
