//! A request as a C++ program that needs only MLIR.

use irsmith_targets::driver::{COMPILE_FLAGS, REPLAY_HEADER, REPRODUCER_MAIN};
use itertools::Itertools;

use super::request::{Attempt, Call, Id, LegalityRule, NewArguments, Parts, Point, Request};

/// A program that makes each of `runs`, which have one input, to show what `message` says.
pub(super) fn source(message: &str, runs: &[(&str, Request<'_>)]) -> String {
    let message = message.replace(|letter: char| letter.is_control() || letter == '\\', " ");
    let flags = COMPILE_FLAGS.join(" ");
    let usage = format!(
        "// {message}\n\
         //\n\
         // The case is at the end. To build and run it:\n\
         //   L=$(llvm-config-22 --prefix)\n\
         //   c++ {flags} -I$L/include THIS.cpp -L$L/lib -lMLIR -lLLVM -Wl,-rpath,$L/lib\n\
         //   ./a.out    # under valgrind, for a use of freed memory\n\
         //\n"
    );
    let input = runs.first().map_or("", |run| &run.1.module);
    let functions = runs.iter().enumerate().map(|(at, run)| function(at, &run.1)).join("\n");
    let table = runs.iter().enumerate().map(|(at, run)| format!("{{{:?}, setUp{at}}}", run.0));
    let case = format!(
        "static const char *input = R\"mlir(\n{input})mlir\";\n\n{functions}\n\
         static const std::vector<Run> runs = {{{}}};\n",
        table.format(", ")
    );
    let (_, main) = REPRODUCER_MAIN.split_once('\n').unwrap_or_default();
    let (before, rest) = main.split_once("// BEGIN CASE\n").unwrap_or_default();
    let (_, after) = rest.split_once("// END CASE\n").unwrap_or_default();
    [&usage, REPLAY_HEADER, before, &case, after].concat()
}

fn function(number: usize, request: &Request<'_>) -> String {
    let attempts = request.attempts.iter().flat_map(|it| attempt(it, request.rollback));
    format!(
        "static Mode setUp{number}(Replay &r, [[maybe_unused]] Listener &listener) {{\n  \
         [[maybe_unused]] Names &n = r.names;\n  {}\n  return Mode::{:?};\n}}\n",
        set_up(request).into_iter().chain(attempts).format("\n  "),
        request.mode
    )
}

fn list<T>(items: &[T], item: impl FnMut(&T) -> String) -> String {
    format!("{{{}}}", items.iter().map(item).join(", "))
}

fn types(types: &[String]) -> String {
    list(types, |ty| format!("r.type({ty:?})"))
}

fn values(values: &[Id]) -> String {
    format!("SmallVector<Value>{}", list(values, |id| format!("n.value({id})")))
}

fn point(point: Point) -> String {
    match point {
        Point::Before(op) => format!("n.op({op})->getBlock(), n.op({op})->getIterator()"),
        Point::After(op) => format!("n.op({op})->getBlock(), ++n.op({op})->getIterator()"),
        Point::Start(block) => format!("n.block({block}), n.block({block})->begin()"),
        Point::End(block) => format!("n.block({block}), n.block({block})->end()"),
        Point::Behind(value) => {
            format!("n.value({value}).getParentBlock(), behind(n.value({value}))")
        }
    }
}

/// The region, and the iterator.
fn block_point(point: Point) -> (String, String) {
    match point {
        Point::End(region) => (format!("n.region({region})"), format!("n.region({region}).end()")),
        Point::Before(block) | Point::After(block) | Point::Start(block) | Point::Behind(block) => {
            (format!("*n.block({block})->getParent()"), format!("n.block({block})->getIterator()"))
        }
    }
}

fn set_up(request: &Request<'_>) -> Vec<String> {
    let mut lines = vec![
        format!("r.config.allowPatternRollback = {};", request.rollback),
        format!("r.config.buildMaterializations = {};", request.materialize),
        format!("r.config.foldingMode = DialectConversionFoldingMode::{};", request.folding),
    ];
    lines.extend(request.listener.then(|| "r.config.listener = &listener;".to_owned()));
    lines.extend(request.types.iter().map(|rule| {
        let to = rule.to.as_ref().map(|to| format!("std::vector<Type>{}", types(to)));
        let to = to.as_deref().unwrap_or("std::nullopt");
        format!("r.addType(r.type({:?}), {to}, /*byValue=*/{});", rule.from, request.by_value)
    }));
    lines.extend(request.callbacks.iter().map(|it| {
        let only = it.only.as_ref().map(|ty| format!(", r.type({ty:?})")).unwrap_or_default();
        format!(
            "r.addCallback(/*source=*/{}, {:?}, Accepts::{}{only});",
            it.source, it.name, it.accepts
        )
    }));
    lines.extend(request.rules.iter().map(|rule| match rule {
        LegalityRule::Fixed { name, legal } => format!("r.addFixed({name:?}, /*legal=*/{legal});"),
        LegalityRule::Answer { name, legal: Some(legal) } => {
            format!("r.addAnswer({name:?}, {legal});")
        }
        LegalityRule::Answer { name, legal: None } => {
            format!("r.addAnswer({name:?}, std::nullopt);")
        }
        LegalityRule::Typed { name, control } => format!("r.addTyped({name:?}, {control});"),
        LegalityRule::Signature { name } => format!("r.addSignature({name:?});"),
        LegalityRule::Marked { name, mark, least } => {
            format!("r.addMarked({name:?}, {mark:?}, {least});")
        }
        LegalityRule::Recursive { name } => format!("r.addRecursive({name:?});"),
    }));
    lines.extend(request.patterns.iter().map(|it| {
        format!(
            "r.addPattern({:?}, /*benefit=*/{}, {}, /*recursive=*/{}, /*converts=*/{});",
            it.root,
            it.benefit,
            list(&it.generates, |name| format!("{name:?}")),
            it.recursive,
            it.converts
        )
    }));
    lines
}

fn attempt(attempt: &Attempt<'_>, rollback: bool) -> Vec<String> {
    let Attempt { pattern, op, folded, first, .. } = attempt;
    let operands = list(&attempt.operands, |group| format!("std::vector<Type>{}", types(group)));
    let mut lines = vec![format!(
        "r.attempts.push_back({{/*pattern=*/{pattern}, /*op=*/{op}, /*folded=*/{folded}, {operands}, \
         /*firstOperand=*/{first}, [&]([[maybe_unused]] ConversionPatternRewriter &rewriter) {{"
    )];
    let calls = attempt.calls.iter().flat_map(|line| statements(&line.call, rollback));
    lines.extend(calls.map(|line| format!("  {line}")));
    lines.push(format!("  return {}();", if attempt.matches { "success" } else { "failure" }));
    lines.push("}});".to_owned());
    lines
}

fn signature(name: &str, block: &str, arguments: &[NewArguments]) -> Vec<String> {
    let declaration =
        format!("TypeConverter::SignatureConversion {name}({block}getNumArguments());");
    let inputs = arguments.iter().map(|it| match it.old {
        None => format!("{name}.addInputs({});", types(&it.types)),
        Some(old) if it.types.is_empty() => {
            format!("{name}.remapInput({old}, {});", values(&it.values))
        }
        Some(old) => format!("{name}.addInputs({old}, {});", types(&it.types)),
    });
    std::iter::once(declaration).chain(inputs).collect()
}

fn creation(
    first: Id,
    name: &str,
    parts: &Parts,
    results: &[String],
    regions: &[Option<Id>],
) -> Vec<String> {
    let state = format!("state{first}");
    let mut lines = vec![
        format!("OperationState {state}(r.location({:?}), {name:?});", parts.location),
        format!("{state}.addOperands({});", values(&parts.operands)),
        format!("{state}.addTypes({});", types(results)),
        format!("{state}.addAttributes(r.dictionary({:?}).getValue());", parts.attributes),
    ];
    lines.retain(|line| {
        !["{});", "(\"{}\").getValue());"].iter().any(|empty| line.ends_with(empty))
    });
    lines.extend(
        parts.successors.iter().map(|block| format!("{state}.addSuccessors(n.block({block}));")),
    );
    lines.extend(
        parts.properties.iter().map(|it| format!("{state}.propertiesAttr = r.dictionary({it:?});")),
    );
    for (at, adopted) in regions.iter().enumerate() {
        lines.push(format!("{state}.addRegion();"));
        lines.extend(adopted.map(|region| {
            let own = format!("{state}.regions[{at}]");
            format!("rewriter.inlineRegionBefore(n.region({region}), *{own}, {own}->end());")
        }));
    }
    lines
}

fn edits(op: Id, parts: &Parts) -> impl Iterator<Item = String> {
    let edits = [
        format!("setOperands({})", values(&parts.operands)),
        format!("setAttrs(r.dictionary({:?}))", parts.attributes),
        format!("setLoc(r.location({:?}))", parts.location),
    ];
    let successors = parts.successors.iter().enumerate();
    let successors = successors.map(|(at, block)| format!("setSuccessor(n.block({block}), {at})"));
    let properties = parts.properties.iter();
    let properties =
        properties.map(move |it| format!("setProperties(n.op({op}), r.dictionary({it:?}));"));
    let edits = edits.into_iter().chain(successors).map(move |edit| format!("n.op({op})->{edit};"));
    edits.chain(properties)
}

fn statements(call: &Call, rollback: bool) -> Vec<String> {
    let mut lines = Vec::new();
    let last = match call {
        Call::Observe { first, op, operand } => {
            format!("n.define({first}, n.op({op})->getOperand({operand}));")
        }
        Call::Create { first, point: at, name, parts, types, regions } => {
            lines = creation(*first, name, parts, types, regions);
            lines.push(format!("rewriter.setInsertionPoint({});", point(*at)));
            format!("n.define({first}, rewriter.create(state{first}));")
        }
        Call::Clone { first, op, point: at } => {
            lines.push(format!("rewriter.setInsertionPoint({});", point(*at)));
            format!("n.define({first}, rewriter.clone(*n.op({op})), /*deep=*/true);")
        }
        Call::Modify { op, parts } => {
            lines.push(format!("rewriter.modifyOpInPlace(n.op({op}), [&] {{"));
            lines.extend(edits(*op, parts).map(|line| format!("  {line}")));
            "});".to_owned()
        }
        Call::CancelModify { op, parts } => {
            lines.push(format!("rewriter.startOpModification(n.op({op}));"));
            lines.extend(edits(*op, parts).filter(|_| rollback));
            format!("rewriter.cancelOpModification(n.op({op}));")
        }
        Call::Move { op, point: at } => {
            format!("rewriter.moveOpBefore(n.op({op}), {});", point(*at))
        }
        Call::Replace { op, values: groups } if call.method() == Some("replaceOp") => {
            format!("rewriter.replaceOp(n.op({op}), {});", values(&groups.concat()))
        }
        Call::Replace { op, values: groups } => {
            let groups = list(groups, |group| values(group));
            format!(
                "rewriter.replaceOpWithMultiple(n.op({op}), SmallVector<SmallVector<Value>>{groups});"
            )
        }
        Call::Erase { op } => format!("rewriter.eraseOp(n.op({op}));"),
        Call::ReplaceUses { value, values: new } => {
            format!("rewriter.replaceAllUsesWith(n.value({value}), {});", values(new))
        }
        Call::ReplaceUsesIn { value, by, users } => {
            let users = list(users, |user| format!("n.op({user})"));
            format!("replaceUsesIn(rewriter, n.value({value}), n.value({by}), {users});")
        }
        Call::Remap { first, value } => {
            format!("n.define({first}, rewriter.getRemappedValue(n.value({value})));")
        }
        Call::Legalize { op } => {
            format!("if (failed(rewriter.legalize(n.op({op})))) return failure();")
        }
        Call::CreateBlock { first, point, types: arguments } => {
            let (region, before) = block_point(*point);
            let locations = list(arguments, |_| "rewriter.getUnknownLoc()".to_owned());
            let arguments = format!("SmallVector<Type>{}, {locations}", types(arguments));
            format!("n.define({first}, rewriter.createBlock(&{region}, {before}, {arguments}));")
        }
        Call::SplitBlock { first, point: at } => {
            format!("n.define({first}, rewriter.splitBlock({}));", point(*at))
        }
        Call::InlineBlock { block, point: at, values: new } => {
            format!(
                "rewriter.inlineBlockBefore(n.block({block}), {}, {});",
                point(*at),
                values(new)
            )
        }
        Call::MoveBlock { block, point } => {
            let (into, before) = block_point(*point);
            format!("rewriter.moveBlockBefore(n.block({block}), &{into}, {before});")
        }
        Call::EraseBlock { block, unlinks } => {
            lines.extend(unlinks.then(|| format!("n.block({block})->dropAllReferences();")));
            format!("rewriter.eraseBlock(n.block({block}));")
        }
        Call::InlineRegion { region, point } => {
            let (into, before) = block_point(*point);
            format!("rewriter.inlineRegionBefore(n.region({region}), {into}, {before});")
        }
        Call::CloneRegion { first, region, point, .. } => {
            let (into, before) = block_point(*point);
            lines
                .push(format!("rewriter.cloneRegionBefore(n.region({region}), {into}, {before});"));
            format!("n.defineCopies({first}, {before}, n.region({region}).getBlocks().size());")
        }
        Call::ConvertSignature { first, block, signature: arguments, converts } => {
            let name = format!("signature{first}");
            lines = signature(&name, &format!("n.block({block})->"), arguments);
            let converter = if *converts { "&r.converter" } else { "nullptr" };
            format!(
                "n.define({first}, rewriter.applySignatureConversion(n.block({block}), {name}, {converter}));"
            )
        }
        Call::ConvertRegion { first, region, signature: entry, changed, .. } => {
            let name = format!("entry{first}_{region}");
            lines.extend(
                entry
                    .iter()
                    .flat_map(|entry| signature(&name, &format!("n.region({region})."), entry)),
            );
            let entry = entry.as_ref().map(|_| format!(", &{name}")).unwrap_or_default();
            lines.push(format!(
                "(void)rewriter.convertRegionTypes(&n.region({region}), r.converter{entry});"
            ));
            format!(
                "n.defineBlocks({first}, n.region({region}), {});",
                list(changed, usize::to_string)
            )
        }
    };
    lines.push(last);
    lines
}
