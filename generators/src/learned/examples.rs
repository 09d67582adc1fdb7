//! Questions that need no definition: the ops of a user's tests, and upstream's ops on the user's
//! types.

use std::sync::Arc;

use irsmith_ir::{Context, Func, InsertPoint, Kind, Mapping, Module, NewOp, Op, Type, Value};
use itertools::Itertools;

use super::form;
use super::questions::{Origin, Question};
use super::study::Study;
use crate::definitions::WRAPPER;
use crate::mutate::mend_signatures;

/// How many uses of one op are taken from tests.
const MAX_EXAMPLES: usize = 12;
const MAX_EXAMPLE_BYTES: usize = 4000;

/// Ops that pass on values of any type `T`, each as arguments, result and text.
const CARRIERS: &[(&str, &str, &str, &str)] = &[
    ("arith.select", "%c: i1, %a: $T, %b: $T", "$T", "%r = arith.select %c, %a, %b : $T"),
    (
        "scf.if",
        "%c: i1, %a: $T, %b: $T",
        "$T",
        "%r = scf.if %c -> ($T) { scf.yield %a : $T } else { scf.yield %b : $T }",
    ),
    (
        "scf.for",
        "%a: $T",
        "$T",
        "%0 = arith.constant 0 : index\n%1 = arith.constant 1 : index\n%3 = arith.constant 3 : index\n\
         %r = scf.for %i = %0 to %3 step %1 iter_args(%x = %a) -> ($T) { scf.yield %x : $T }",
    ),
    (
        "tensor.from_elements",
        "%a: $T, %b: $T",
        "tensor<2x$T>",
        "%r = tensor.from_elements %a, %b : tensor<2x$T>",
    ),
    (
        "tensor.extract",
        "%a: tensor<2x$T>",
        "$T",
        "%1 = arith.constant 1 : index\n%r = tensor.extract %a[%1] : tensor<2x$T>",
    ),
];

/// The carriers of `ty` that have not been accepted yet, if it is a dialect's type.
pub(super) fn carriers(study: &Study, cx: &Context, ty: Type) -> Vec<Question> {
    let ty = cx.type_to_string(ty);
    let is_known = |op: &str| {
        study.ops.get(op).is_some_and(|it| it.forms.iter().any(|form| form.types().contains(&*ty)))
    };
    let wanted = CARRIERS.iter().filter(|(op, ..)| {
        ty.starts_with('!') && !is_known(op) && !study.restrictions().leaves_out(op)
    });
    let question = |&(op, arguments, result, body): &(&str, _, _, _)| {
        let text = format!(
            "func.func @{WRAPPER}({arguments}) -> {result} {{\n{body}\nreturn %r : {result}\n}}"
        );
        Question { op: op.into(), text: text.replace("$T", &ty), origin: Origin::Other }
    };
    wanted.map(question).collect()
}

pub(super) fn is_carrier(op: &str) -> bool {
    CARRIERS.iter().any(|it| it.0 == op)
}

/// `op` in a function of its own. The constants that it uses come along if `keeps_constants`.
fn cut_out(source: &Module, op: Op, keeps_constants: bool) -> Module {
    let mut module = Module::with_context(source.context().clone());
    let (name, start) = (module.string_attr(WRAPPER), InsertPoint::Start(module.body()));
    let function =
        module.build(start, NewOp::new(Func::Func).attribute("sym_name", name).regions(1));
    let region = module.regions(function)[0];
    let (entry, mut mapping) = (module.append_block(region, &[]), Mapping::default());
    let is_outside = |&value: &Value| {
        let owner = source.defining_block(value).and_then(|block| source.block_owner(block));
        owner.is_none_or(|owner| !source.is_within(owner, op))
    };
    let used = source.walk(op).flat_map(|inner| source.operands(inner)).copied();
    for value in used.filter(is_outside).unique() {
        let is_literal = |&it: &Op| {
            source.operands(it).is_empty()
                && source.regions(it).is_empty()
                && source.symbol_uses(it).is_empty()
        };
        match source.defining_op(value).filter(|it| keeps_constants && is_literal(it)) {
            Some(literal) => {
                let copy = module.import_op(source, literal, &mut mapping);
                module.insert(copy, InsertPoint::End(entry));
            }
            None => mapping.insert(value, module.add_argument(entry, source.type_of(value))),
        }
    }
    let copy = module.import_op(source, op, &mut mapping);
    module.insert(copy, InsertPoint::End(entry));
    let results = module.results(copy).to_vec();
    module.build(InsertPoint::End(entry), NewOp::new(Func::Return).operands(results));
    mend_signatures(&mut module);
    module
}

impl Study {
    /// Notes the types and attributes of the ops in `tests` that we do not model, and asks whether
    /// those ops can stand alone.
    pub fn examples(&mut self, tests: impl IntoIterator<Item = Module>) -> Vec<Question> {
        let mut found = std::collections::BTreeMap::<Arc<str>, Vec<String>>::new();
        for test in tests {
            for op in test.walk(test.root()).filter(|&op| matches!(test.kind(op), Kind::Unknown(_)))
            {
                let name: Arc<str> = test.op_name(op).into();
                if self.restrictions().leaves_out(&name) {
                    continue;
                }
                for &value in test.operands(op).iter().chain(test.results(op)) {
                    self.note_type(&test.type_to_string(test.type_of(value)));
                }
                let progress = Arc::make_mut(self.ops.entry(name.clone()).or_default());
                form::described(&test, op).iter().for_each(|it| progress.note_attribute(it, 0));

                let is_statement = test.next_op(op).is_some()
                    && test.parent_op(op) != Some(test.root())
                    && test.symbol_uses(op).is_empty();
                let texts = found.entry(name).or_default();
                for keeps_constants in [false, true] {
                    if is_statement && texts.len() < MAX_EXAMPLES {
                        let text = form::print(&cut_out(&test, op, keeps_constants));
                        let is_new = text.len() <= MAX_EXAMPLE_BYTES && !texts.contains(&text);
                        texts.extend(is_new.then_some(text));
                    }
                }
            }
        }
        let questions = |(op, texts): (Arc<str>, Vec<String>)| {
            texts.into_iter().map(move |text| Question {
                op: op.clone(),
                text,
                origin: Origin::Other,
            })
        };
        found.into_iter().flat_map(questions).collect()
    }
}
