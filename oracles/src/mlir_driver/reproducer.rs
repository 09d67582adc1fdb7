//! A request as a C++ program that needs only MLIR.

use itertools::Itertools;

use super::request::{Attempt, Call, Id, LegalityRule, NewArguments, Parts, Point, Request};
use super::worker::{COMPILE_FLAGS, REPLAY_HEADER};

const MAIN: &str = include_str!("cpp/reproducer.cpp");

/// A program that makes the calls of `request`, or with any argument those of `other_mode`.
pub(super) fn source(request: Option<&Request>, other_mode: Option<&Request>) -> String {
    let Some(request) = request else {
        return "#error a pattern works on a folded constant, which cannot be named\n".to_owned();
    };
    let flags = COMPILE_FLAGS.join(" ");
    let usage = format!(
        "// The case is at the end. To build and run it:\n\
         //   L=$(llvm-config-22 --prefix)\n\
         //   c++ {flags} -I$L/include THIS.cpp -L$L/lib -lMLIR -lLLVM -Wl,-rpath,$L/lib\n\
         //   MALLOC_PERTURB_=165 ./a.out          # or under valgrind\n\
         //   MALLOC_PERTURB_=165 ./a.out other    # in the other rollback mode, if the case allows\n\
         //\n"
    );
    let case = format!(
        "static const char *input = R\"mlir(\n{})mlir\";\n\n{}\n{}",
        request.module,
        function("thisMode", request),
        other_mode.map_or("static SetUp otherMode = thisMode;\n".to_owned(), |it| function(
            "otherMode",
            it
        )),
    );
    let (_, main) = MAIN.split_once('\n').unwrap_or_default();
    let (before, rest) = main.split_once("// BEGIN CASE\n").unwrap_or_default();
    let (_, after) = rest.split_once("// END CASE\n").unwrap_or_default();
    [&usage, REPLAY_HEADER, before, &case, after].concat()
}

fn function(name: &str, request: &Request) -> String {
    let body = set_up(request).into_iter().chain(request.attempts.iter().flat_map(attempt));
    format!(
        "static Mode {name}(Replay &r, [[maybe_unused]] Listener &listener) {{\n  \
         [[maybe_unused]] Names &n = r.names;\n  {}\n  return Mode::{:?};\n}}\n",
        body.format("\n  "),
        request.mode
    )
}

impl Call {
    /// The method of MLIR's rewriter that this comes to.
    pub fn method(&self) -> Option<&'static str> {
        Some(match self {
            Self::Observe { .. } => return None,
            Self::Create { regions, .. } if regions.iter().any(Option::is_some) => {
                "inlineRegionBefore into an OperationState, create"
            }
            Self::Create { .. } => "create",
            Self::Modify { .. } => "modifyOpInPlace",
            Self::Move { .. } => "moveOpBefore",
            Self::Replace { values, .. } if values.iter().all(|group| group.len() == 1) => {
                "replaceOp"
            }
            Self::Replace { .. } => "replaceOpWithMultiple",
            Self::Erase { .. } => "eraseOp",
            Self::ReplaceUses { .. } => "replaceAllUsesWith",
            Self::CreateBlock { .. } => "createBlock",
            Self::SplitBlock { .. } => "splitBlock",
            Self::InlineBlock { .. } => "inlineBlockBefore",
            Self::EraseBlock { .. } => "eraseBlock",
            Self::InlineRegion { .. } => "inlineRegionBefore",
            Self::CloneRegion { .. } => "cloneRegionBefore",
            Self::ConvertSignature { .. } => "applySignatureConversion",
            Self::ConvertRegion { .. } => "convertRegionTypes",
        })
    }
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
    }
}

/// The region, and the iterator.
fn block_point(point: Point) -> (String, String) {
    match point {
        Point::End(region) => (format!("n.region({region})"), format!("n.region({region}).end()")),
        Point::Before(block) | Point::After(block) | Point::Start(block) => {
            (format!("*n.block({block})->getParent()"), format!("n.block({block})->getIterator()"))
        }
    }
}

fn set_up(request: &Request) -> Vec<String> {
    let mut lines = vec![
        format!("r.config.allowPatternRollback = {};", request.rollback),
        format!("r.config.buildMaterializations = {};", request.materialize),
        format!("r.config.foldingMode = DialectConversionFoldingMode::{};", request.folding),
    ];
    lines.extend(request.listener.then(|| "r.config.listener = &listener;".to_owned()));
    lines.extend(request.types.iter().map(|rule| {
        let to = rule.to.as_ref().map(|to| format!("std::vector<Type>{}", types(to)));
        format!("r.addType(r.type({:?}), {});", rule.from, to.as_deref().unwrap_or("std::nullopt"))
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

fn attempt(attempt: &Attempt) -> Vec<String> {
    let Attempt { pattern, op, folded, first, .. } = attempt;
    let operands = list(&attempt.operands, |group| format!("std::vector<Type>{}", types(group)));
    let mut lines = vec![format!(
        "r.attempts.push_back({{/*pattern=*/{pattern}, /*op=*/{op}, /*folded=*/{folded}, {operands}, \
         /*firstOperand=*/{first}, [&]([[maybe_unused]] ConversionPatternRewriter &rewriter) {{"
    )];
    lines.extend(attempt.calls.iter().flat_map(statements).map(|line| format!("  {line}")));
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
    for (at, adopted) in regions.iter().enumerate() {
        lines.push(format!("{state}.addRegion();"));
        lines.extend(adopted.map(|region| {
            let own = format!("{state}.regions[{at}]");
            format!("rewriter.inlineRegionBefore(n.region({region}), *{own}, {own}->end());")
        }));
    }
    lines
}

fn modification(op: Id, parts: &Parts) -> Vec<String> {
    let mut lines = vec![
        format!("rewriter.modifyOpInPlace(n.op({op}), [&] {{"),
        format!("  n.op({op})->setOperands({});", values(&parts.operands)),
        format!("  n.op({op})->setAttrs(r.dictionary({:?}));", parts.attributes),
        format!("  n.op({op})->setLoc(r.location({:?}));", parts.location),
    ];
    let successors = parts.successors.iter().enumerate();
    lines.extend(
        successors
            .map(|(at, block)| format!("  n.op({op})->setSuccessor(n.block({block}), {at});")),
    );
    lines.push("});".to_owned());
    lines
}

fn statements(call: &Call) -> Vec<String> {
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
        Call::Modify { op, parts } => return modification(*op, parts),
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
        Call::EraseBlock { block } => format!("rewriter.eraseBlock(n.block({block}));"),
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
        Call::ConvertRegion { first, region, signature: entry, changed } => {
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
