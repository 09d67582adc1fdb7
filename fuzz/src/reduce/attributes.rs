//! Edits of attributes: dropping flags, and shrinking numbers and affine maps.

use irsmith_generators::has_implied_body;
use irsmith_ir::{AffineExpr, AffineMap, Attr, AttrKind, IntegerSet, Module, Traits};
use irsmith_oracles::Case;

use super::edit::{Edit, alive, ops_backwards};
use super::regions::erase_operand;
use super::values::smaller;

/// Attributes that are numbers, and yet choose among cases.
const NOT_MAGNITUDES: &[&str] = &["case_values", "predicate", "kind", "dim", "alignment"];

pub(super) fn edits(case: &Case) -> Vec<Edit> {
    let module = &case.module;
    let mut edits = Vec::new();
    // Such an op would no longer be the one that its body says.
    for op in ops_backwards(module).into_iter().filter(|&op| !has_implied_body(module.op_name(op)))
    {
        for &(name, attr) in module.attributes(op).entries() {
            let name = module.text(name).to_owned();
            let mut options = if NOT_MAGNITUDES.contains(&name.as_str()) {
                Vec::new()
            } else {
                simpler(module, attr)
            };
            // No verifier objects to a step of zero, though it means nothing.
            options.retain(|&new| name != "step" || module.as_int(new) > Some(0));
            let is_dispensable =
                !module.traits(op).contains(Traits::CONSTANT) && name != "sym_name";
            for new in options.into_iter().map(Some).chain(is_dispensable.then_some(None)) {
                let name = name.clone();
                edits.push(Edit::new(move |case| {
                    let module = &mut case.module;
                    (module.attribute(alive(module, op)?, &name) == Some(attr)).then_some(())?;
                    match new {
                        Some(new) => module.set_attribute(op, &name, new),
                        None => _ = module.remove_attribute(op, &name),
                    }
                    Some(())
                }));
            }
            let inputs =
                module.as_affine_map(attr).filter(|_| name == "map").map_or(0, AffineMap::inputs);
            edits.extend((0..inputs).map(|input| {
                Edit::sweeping(move |case| drop_map_input(&mut case.module, op, input))
            }));
        }
    }
    edits
}

fn simpler(module: &Module, attr: Attr) -> Vec<Attr> {
    match module.attr_kind(attr) {
        &AttrKind::Integer { ty, .. } => smaller(module.as_int(attr).unwrap_or(0))
            .map(|small| module.int_attr(ty, small))
            .collect(),
        &AttrKind::Float { ty, .. } => vec![module.number_attr(ty, 0)],
        AttrKind::Dense { ty, elements } => {
            [0].iter().chain(elements.last()).map(|&bits| module.dense_attr(*ty, [bits])).collect()
        }
        AttrKind::AffineMap(map) => {
            let with = |results| module.affine_map_attr(AffineMap { results, ..map.clone() });
            simpler_lists(&map.results, simpler_exprs).into_iter().map(with).collect()
        }
        AttrKind::IntegerSet(set) => {
            let simpler = |it: &irsmith_ir::Constraint| {
                simpler_exprs(&it.expr)
                    .into_iter()
                    .map(|expr| irsmith_ir::Constraint { expr, ..*it })
                    .collect()
            };
            let with = |constraints| {
                module.attr(AttrKind::IntegerSet(IntegerSet { constraints, ..set.clone() }))
            };
            simpler_lists(&set.constraints, simpler).into_iter().map(with).collect()
        }
        _ => Vec::new(),
    }
}

/// `items` less one, or with one of them simpler.
fn simpler_lists<T: Clone>(items: &[T], simpler: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
    let with =
        |at: usize, new: Option<T>| [&items[..at], new.as_slice(), &items[at + 1..]].concat();
    let options = |at: usize| {
        (items.len() > 1)
            .then_some(None)
            .into_iter()
            .chain(simpler(&items[at]).into_iter().map(Some))
    };
    (0..items.len()).flat_map(|at| options(at).map(move |new| with(at, new))).collect()
}

fn simpler_exprs(expr: &AffineExpr) -> Vec<AffineExpr> {
    let AffineExpr::Binary(operator, sides) = expr else { return vec![AffineExpr::Constant(0)] };
    let [lhs, rhs] = &**sides;
    let lefts =
        simpler_exprs(lhs).into_iter().filter(|new| !matches!(new, AffineExpr::Constant(_)));
    let rights =
        simpler_exprs(rhs).into_iter().filter(|new| !matches!(new, AffineExpr::Constant(_)));
    let parts = [AffineExpr::Constant(0), lhs.clone(), rhs.clone()].into_iter();
    parts
        .chain(lefts.map(|new| AffineExpr::binary(*operator, new, rhs.clone())))
        .chain(rights.map(|new| AffineExpr::binary(*operator, lhs.clone(), new)))
        .collect()
}

/// Drops an input of the op's map that no result mentions, and the operand for it.
fn drop_map_input(module: &mut Module, op: irsmith_ir::Op, input: usize) -> Option<()> {
    let map = module.as_affine_map(module.attribute(alive(module, op)?, "map")?)?.clone();
    let operand = (module.operands(op).len() + input)
        .checked_sub(map.inputs())
        .filter(|_| input < map.inputs())?;
    let symbol = (input as u32).checked_sub(map.dims);
    let results = map
        .results
        .iter()
        .map(|expr| without(expr, symbol.is_some(), symbol.unwrap_or(input as u32)))
        .collect::<Option<_>>()?;
    let (dims, symbols) =
        if symbol.is_some() { (map.dims, map.symbols - 1) } else { (map.dims - 1, map.symbols) };
    let map = module.affine_map_attr(AffineMap { dims, symbols, results });
    module.set_attribute(op, "map", map);
    erase_operand(module, op, operand)
}

fn without(expr: &AffineExpr, is_symbol: bool, dropped: u32) -> Option<AffineExpr> {
    let shift =
        |position: u32| (position != dropped).then(|| position - u32::from(position > dropped));
    Some(match expr {
        &AffineExpr::Dim(position) if !is_symbol => AffineExpr::Dim(shift(position)?),
        &AffineExpr::Symbol(position) if is_symbol => AffineExpr::Symbol(shift(position)?),
        AffineExpr::Binary(operator, sides) => AffineExpr::binary(
            *operator,
            without(&sides[0], is_symbol, dropped)?,
            without(&sides[1], is_symbol, dropped)?,
        ),
        other => other.clone(),
    })
}
