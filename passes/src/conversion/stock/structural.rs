//! Patterns for ops that only hand values on, and so can follow any type converter.

use irsmith_ir::{
    Cf, Fault, Func, InsertPoint, Ir, Kind, NewOp, Op, SEGMENT_SIZES, Scf, Type, Value,
};

use crate::conversion::RewriteError::{self, NoMatch};
use crate::conversion::{
    BlockPoint, Conversion, Editor, Operands, Pattern, Rewriter, Signature, TypeConverter,
};

/// What [`functions`] covers besides `func.func`, each with its number of control operands.
pub const FUNCTION_OPS: &[(Kind, usize)] = &[
    (Kind::Func(Func::Call), 0),
    (Kind::Func(Func::Return), 0),
    (Kind::Cf(Cf::Branch), 0),
    (Kind::Cf(Cf::CondBranch), 1),
    (Kind::Cf(Cf::Switch), 1),
];

/// What [`structural_scf`] covers, each with its number of control operands.
pub const SCF_OPS: &[(Kind, usize)] = &[
    (Kind::Scf(Scf::For), 3),
    (Kind::Scf(Scf::If), 1),
    (Kind::Scf(Scf::While), 0),
    (Kind::Scf(Scf::IndexSwitch), 1),
    (Kind::Scf(Scf::ExecuteRegion), 0),
    (Kind::Scf(Scf::Condition), 1),
    (Kind::Scf(Scf::Yield), 0),
];

/// Converts the types of functions, their blocks, calls, returns and branches, and makes each of
/// these legal once that is done.
pub fn functions<'a>(conversion: &mut Conversion<'a>, converter: &'a TypeConverter) {
    signatures(conversion, converter, Func::Func.into());
    FUNCTION_OPS
        .iter()
        .for_each(|&(kind, control)| structural(conversion, converter, kind, control));
}

/// Converts the signature and the blocks of one kind of function.
pub(super) fn signatures<'a>(
    conversion: &mut Conversion<'a>,
    converter: &'a TypeConverter,
    kind: Kind,
) {
    conversion.target.dynamic(kind.name().unwrap_or_default(), |ir, op| {
        let (inputs, results) = ir.function_signature(op).unwrap_or_default();
        inputs.iter().chain(results).all(|&ty| converter.is_legal(ir, ty))
            && ir.child_blocks(op).all(|block| converter.are_legal(ir, ir.arguments(block)))
    });
    conversion.add(Pattern::new(kind, convert_function).with_converter(converter));
}

/// Converts the types that flow through `scf.for`, `if`, `while`, `index_switch` and
/// `execute_region`. Bounds, steps and induction variables keep their types.
pub fn structural_scf<'a>(conversion: &mut Conversion<'a>, converter: &'a TypeConverter) {
    SCF_OPS.iter().for_each(|&(kind, control)| structural(conversion, converter, kind, control));
}

/// Converts the operands, results and block arguments of one kind of op from the op table, and
/// makes it legal once that is done. Its first `control` operands are left as they are.
pub fn structural<'a>(
    conversion: &mut Conversion<'a>,
    converter: &'a TypeConverter,
    kind: impl Into<Kind>,
    control: usize,
) {
    let kind = kind.into();
    conversion.target.dynamic(kind.name().unwrap_or_default(), move |ir, op| {
        let unchecked = Fault::CallKeepsSignature.is_on() && kind == Func::Call;
        converter.are_legal(ir, ir.results(op))
            && (unchecked || converter.are_legal(ir, ir.operands(op).get(control..).unwrap_or(&[])))
    });
    let pattern = Pattern::new(kind, move |rewriter, op, operands| {
        if !rewriter.successors(op).is_empty() {
            return convert_branch(rewriter, op, operands);
        }
        let mut groups = operands.to_vec();
        for (group, &original) in groups.iter_mut().zip(rewriter.operands(op)).take(control) {
            *group = vec![original];
        }
        rebuild(rewriter, op, &groups)
    });
    conversion.add(pattern.with_converter(converter));
}

/// Repeats each entry of `arg_attrs` or `res_attrs` for every value that its own became.
fn spread_attributes<T>(editor: &mut Editor<'_>, op: Op, name: &str, groups: &[Vec<T>]) {
    if let Some(entries) = editor.attribute(op, name).and_then(|attr| editor.as_array(attr)) {
        let spread =
            entries.iter().zip(groups).flat_map(|(&entry, group)| vec![entry; group.len()]);
        let spread = editor.array_attr(spread);
        editor.set_attribute(name, spread);
    }
}

fn convert_function(rewriter: &mut Rewriter<'_>, op: Op, _: &Operands) -> Result<(), RewriteError> {
    let converter = rewriter.converter().ok_or(NoMatch)?;
    let (inputs, results) = rewriter.function_signature(op).ok_or(NoMatch)?;
    let inputs = converter.convert_each(rewriter, inputs).ok_or(NoMatch)?;
    let results = converter.convert_each(rewriter, results).ok_or(NoMatch)?;
    rewriter.convert_region_types(rewriter.regions(op)[0], None)?;
    Ok(rewriter.modify(op, |editor| {
        let ty = editor.function_type(&inputs.concat(), &results.concat());
        editor.set_attribute("function_type", editor.type_attr(ty));
        spread_attributes(editor, op, "arg_attrs", &inputs);
        spread_attributes(editor, op, "res_attrs", &results);
    })?)
}

/// A branch converts its successors too: outside a function's body, nothing else would.
fn convert_branch(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    operands: &Operands,
) -> Result<(), RewriteError> {
    let converter = rewriter.converter().ok_or(NoMatch)?;
    let mut forwarded: Vec<_> =
        rewriter.successor_operand_ranges(op).map(|range| operands[range].concat()).collect();
    if forwarded.len() != rewriter.successors(op).len() {
        return Err(NoMatch);
    }
    if Fault::SuccessorOperandsOutOfStep.is_on()
        && let Some(first) = forwarded.first().cloned()
    {
        forwarded.fill(first);
    }
    // The operands go first, since converting a successor may replace them.
    rewriter.modify(op, |editor| editor.set_all_successor_operands(&forwarded))?;
    for at in 0..forwarded.len() {
        let block = rewriter.successors(op)[at];
        let signature = Signature::converting(rewriter, block, converter, 0).ok_or(NoMatch)?;
        rewriter.convert_signature(block, signature)?;
    }
    Ok(())
}

/// The sizes of the operand groups of `op`, once each operand has become a group itself.
fn segment_sizes<T>(ir: &Ir, op: Op, groups: &[Vec<T>]) -> Vec<i64> {
    (0..ir.dense_array(op, SEGMENT_SIZES).len())
        .map(|n| groups[ir.operand_group_range(op, n)].iter().map(|group| group.len() as i64).sum())
        .collect()
}

fn rebuild(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    operands: &[Vec<Value>],
) -> Result<(), RewriteError> {
    let converter = rewriter.converter().ok_or(NoMatch)?;
    let results = rewriter.types_of(rewriter.results(op));
    let results = converter.convert_each(rewriter, &results).ok_or(NoMatch)?;
    let regions = rewriter.regions(op).to_vec();
    let mut new = NewOp::like(rewriter, op)
        .operands(operands.concat())
        .results(results.concat())
        .regions(regions.len());
    if rewriter.attribute(op, SEGMENT_SIZES).is_some() {
        let sizes = rewriter.dense_array_attr(Type::I32, segment_sizes(rewriter, op, operands));
        new = new.attribute(SEGMENT_SIZES, sizes);
    }
    let new = rewriter.create(InsertPoint::Before(op), new)?;
    if ["arg_attrs", "res_attrs"].iter().any(|name| rewriter.attribute(op, name).is_some()) {
        rewriter.modify(new, |editor| {
            spread_attributes(editor, new, "arg_attrs", operands);
            spread_attributes(editor, new, "res_attrs", &results);
        })?;
    }
    for (at, old) in regions.into_iter().enumerate() {
        let region = rewriter.regions(new)[at];
        rewriter.inline_region(old, BlockPoint::End(region))?;
        let induction_variables = usize::from(rewriter.kind(op) == Scf::For);
        if let Some(entry) = rewriter.entry_block(new, at) {
            let entry = Signature::converting(rewriter, entry, converter, induction_variables);
            rewriter.convert_region_types(region, Some(entry.ok_or(NoMatch)?))?;
        }
    }
    let mut values = rewriter.results(new).iter().copied();
    let groups = results.iter().map(|types| values.by_ref().take(types.len()).collect()).collect();
    Ok(rewriter.replace_with_groups(op, groups)?)
}
