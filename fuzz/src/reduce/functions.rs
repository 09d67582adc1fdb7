//! Edits of signatures and calls.

use irsmith_ir::{Call, Cf, Datum, Func, InsertPoint, Mapping, Module, NewOp, Op, Type, Value};
use irsmith_oracles::Case;

use super::edit::{Edit, alive, ops_backwards};
use super::values::Trace;

fn functions(module: &Module) -> Vec<Op> {
    module
        .walk(module.root())
        .filter(|&op| module.kind(op) == Func::Func && module.entry_block(op, 0).is_some())
        .collect()
}

/// The calls of `function`, unless it is also used in another way.
fn callers(module: &Module, function: Op) -> Option<Vec<Op>> {
    let name = module.name(module.symbol_name(function)?);
    let users = module.symbol_uses(module.root()).into_iter().filter(|used| used.name == name);
    users.map(|used| (module.kind(used.user) == Func::Call).then_some(used.user)).collect()
}

fn returns(module: &Module, function: Op) -> Vec<Op> {
    module
        .child_blocks(function)
        .filter_map(|block| module.last_op(block))
        .filter(|&op| module.kind(op) == Func::Return)
        .collect()
}

/// Brings the type of `function` in step with its entry block, and gives it these results.
fn update_signature(module: &mut Module, function: Op, results: Option<Vec<Type>>) -> Option<()> {
    let results = results.or_else(|| Some(module.function_signature(function)?.1.to_vec()))?;
    let inputs = module.types_of(module.arguments(module.entry_block(function, 0)?));
    let signature = module.type_attr(module.function_type(&inputs, &results));
    module.set_attribute(function, "function_type", signature);
    module.remove_attribute(function, "arg_attrs");
    module.remove_attribute(function, "res_attrs");
    Some(())
}

fn calls_of(case: &mut Case, function: Op) -> impl Iterator<Item = &mut Call> {
    let name = case.module.symbol_name(function);
    case.stimulus.calls_mut().iter_mut().filter(move |call| Some(call.entry.as_str()) == name)
}

/// A new parameter of the function around `user`, if only the case's own call has to pass it.
pub(super) fn add_parameter(
    case: &mut Case,
    user: Op,
    ty: Type,
    datum: Option<Datum>,
) -> Option<Value> {
    let module = &case.module;
    let function = module
        .ancestors(user)
        .skip(1)
        .find(|&op| module.kind(op) == Func::Func || module.kind(op).row().is_none())?;
    (module.kind(function) == Func::Func && callers(module, function)?.is_empty()).then_some(())?;
    let entry = module.entry_block(function, 0)?;
    for call in calls_of(case, function) {
        call.arguments.push(datum.clone()?);
    }
    let parameter = case.module.add_argument(entry, ty);
    update_signature(&mut case.module, function, None)?;
    Some(parameter)
}

fn erase_parameter(case: &mut Case, function: Op, index: usize) -> Option<()> {
    let module = &mut case.module;
    let parameter = *module.arguments(module.entry_block(function, 0)?).get(index)?;
    module.uses(parameter).is_empty().then_some(())?;
    for caller in callers(module, function)? {
        super::regions::erase_operand(module, caller, index)?;
    }
    module.erase_value(parameter);
    update_signature(module, function, None)?;
    calls_of(case, function)
        .filter(|call| index < call.arguments.len())
        .for_each(|call| drop(call.arguments.remove(index)));
    Some(())
}

pub(super) fn erase_unused_parameters(case: &mut Case) {
    for function in functions(&case.module) {
        let count = case.module.function_signature(function).map_or(0, |(inputs, _)| inputs.len());
        (0..count).rev().for_each(|index| _ = erase_parameter(case, function, index));
    }
}

/// Makes a callee the entry, with the arguments that it last had; or without calls, keeps one
/// public function alone.
pub(super) fn entries(case: &Case) -> Vec<Edit> {
    let trace = Trace::of(case);
    let enter = |function| {
        let trace = trace.clone();
        Edit::sweeping(move |case| {
            let module = &mut case.module;
            let entry = module.entry_block(alive(module, function)?, 0)?;
            if let Some(call) = case.stimulus.calls_mut().first_mut() {
                let arguments = module
                    .arguments(entry)
                    .iter()
                    .map(|&argument| trace.datum(module, argument))
                    .collect::<Option<_>>()?;
                *call = Call::new(module.symbol_name(function)?, arguments);
            }
            let private = module.string_attr("private");
            let others = functions(module)
                .into_iter()
                .filter(|&other| other != function && case.stimulus.calls().is_empty());
            others
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|other| module.set_attribute(other, "sym_visibility", private));
            module.remove_attribute(function, "sym_visibility");
            Some(())
        })
    };
    functions(&case.module).into_iter().map(enter).collect()
}

/// Keeps only the results of `function` at `kept`. Its callers must not use the others.
fn keep_results(module: &mut Module, function: Op, kept: impl Fn(usize) -> bool) -> Option<()> {
    let types = module.function_signature(alive(module, function)?)?.1.to_vec();
    for index in (0..types.len()).rev().filter(|&index| !kept(index)) {
        for caller in callers(module, function)? {
            let result = *module
                .results(caller)
                .get(index)
                .filter(|&&result| module.uses(result).is_empty())?;
            module.erase_value(result);
        }
        returns(module, function)
            .into_iter()
            .try_for_each(|op| super::regions::erase_operand(module, op, index))?;
    }
    update_signature(
        module,
        function,
        Some((0..types.len()).filter(|&index| kept(index)).map(|index| types[index]).collect()),
    )
}

/// Keeps no result, one result, or all but one.
pub(super) fn results(case: &Case) -> Vec<Edit> {
    let mut edits = Vec::new();
    for function in functions(&case.module) {
        let count =
            case.module.function_signature(function).map_or(0, |(_, results)| results.len());
        for only in (0..=count).rev() {
            edits.push(Edit::sweeping(move |case| {
                keep_results(&mut case.module, function, |index| index == only)
            }));
        }
        for dropped in (0..count).filter(|_| count > 2) {
            edits.push(Edit::sweeping(move |case| {
                keep_results(&mut case.module, function, |index| index != dropped)
            }));
        }
    }
    edits
}

/// Returns an earlier value and nothing else, so that whatever only passed it on can go.
pub(super) fn exposures(case: &Case) -> Vec<Edit> {
    let module = &case.module;
    let mut edits = Vec::new();
    for function in functions(module)
        .into_iter()
        .filter(|&function| callers(module, function).is_some_and(|it| it.is_empty()))
    {
        let [exit] = returns(module, function)[..] else { continue };
        let ops = module.child_blocks(function).flat_map(|block| module.ops(block));
        edits.extend(ops.flat_map(|op| module.results(op)).map(|&value| {
            Edit::sweeping(move |case| {
                let module = &mut case.module;
                alive(module, exit).filter(|_| !module.is_value_freed(value))?;
                module.set_operands(exit, &[value]);
                update_signature(module, function, Some(vec![module.type_of(value)]))
            })
        }));
    }
    edits
}

/// Lets one parameter serve for another of the same type.
pub(super) fn parameters(case: &Case) -> Vec<Edit> {
    let module = &case.module;
    let entries =
        functions(module).into_iter().filter_map(|function| module.entry_block(function, 0));
    let pairs = entries.flat_map(|entry| {
        itertools::iproduct!(
            module.arguments(entry).iter().copied(),
            module.arguments(entry).iter().copied()
        )
    });
    let merge = |(old, new)| {
        Edit::sweeping(move |case| {
            (!case.module.is_value_freed(old) && !case.module.is_value_freed(new))
                .then(|| case.module.replace_all_uses(old, new))
        })
    };
    pairs
        .filter(|&(old, new)| old != new && module.type_of(old) == module.type_of(new))
        .take(40)
        .map(merge)
        .collect()
}

pub(super) fn inlinings(case: &Case) -> Vec<Edit> {
    let calls = ops_backwards(&case.module).into_iter().filter(|&op| {
        matches!(case.module.kind(op), irsmith_ir::Kind::Func(Func::Call | Func::CallIndirect))
    });
    calls.map(|call| Edit::sweeping(move |case| inline(&mut case.module, call))).collect()
}

fn inline(module: &mut Module, call: Op) -> Option<()> {
    let mut arguments = module.operands(alive(module, call)?).to_vec();
    let symbol = module
        .attribute(call, "callee")
        .or_else(|| module.attribute(module.defining_op(arguments.remove(0))?, "value"))?;
    let callee = module
        .lookup_symbol(call, module.as_symbol(symbol)?)
        .filter(|&callee| !module.is_within(call, callee))?;
    let region = module.regions(callee)[0];
    let blocks = module.clone_blocks(region, &mut Mapping::default());
    let (&entry, rest) = blocks.split_first()?;
    module
        .arguments(entry)
        .to_vec()
        .into_iter()
        .zip(arguments)
        .for_each(|(old, new)| module.replace_all_uses(old, new));
    let exits: Vec<_> = blocks
        .iter()
        .filter_map(|&block| module.last_op(block))
        .filter(|&op| module.kind(op) == Func::Return)
        .collect();
    module.move_ops(entry, InsertPoint::Before(call));
    module.erase_block(entry);
    if let ([], &[exit]) = (rest, &exits[..]) {
        let results = module.operands(exit).to_vec();
        module.erase_op(exit);
        module.replace_op(call, &results);
        return Some(());
    }

    let (region, position) = module.block_position(module.parent_block(call)?)?;
    let types = module.types_of(module.results(call));
    let after = module.create_block(&types);
    while let Some(op) = module.next_op(call) {
        module.insert(op, InsertPoint::End(after));
    }
    rest.iter()
        .chain([&after])
        .rev()
        .for_each(|&block| module.insert_block(block, region, position + 1));
    for exit in exits {
        let jump =
            NewOp::new(Cf::Branch).operands(module.operands(exit).to_vec()).successors([after]);
        module.build(InsertPoint::Before(exit), jump);
        module.erase_op(exit);
    }
    let results = module.arguments(after).to_vec();
    module.replace_op(call, &results);
    Some(())
}
