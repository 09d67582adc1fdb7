//! Transform scripts for a program, since most of linalg's transformations are run by one.

use arbitrary::Unstructured;
use irsmith_ir::{AttrKind, InsertPoint, Kind, Mapping, Module, Op, ParseOptions};
use itertools::Itertools;

use crate::choices::Choices;

const HANDLE: &str = "!transform.any_op";

/// Sets of patterns that need no attribute, after `transform.apply_patterns.`.
const PATTERNS: &[&str] = &[
    "canonicalization",
    "linalg.decompose_pad",
    "linalg.erase_unnecessary_inputs",
    "linalg.fold_add_into_dest",
    "linalg.fold_unit_extent_dims_via_reshapes",
    "linalg.fold_unit_extent_dims_via_slices",
    "linalg.pad_vectorization",
    "linalg.tiling_canonicalization",
    "memref.extract_address_computations",
    "scf.for_loop_canonicalization",
    "tensor.bubble_up_extract_slice",
    "tensor.decompose_concat",
    "tensor.drop_redundant_insert_slice_rank_expansion",
    "tensor.fold_tensor_empty",
    "tensor.fold_tensor_subset_ops",
    "tensor.fold_tensor_subset_ops_into_vector_transfers",
    "tensor.merge_consecutive_insert_extract_slice",
    "tensor.reassociative_reshape_folding",
    "tensor.rewrite_as_constant",
    "vector.cast_away_vector_leading_one_dim",
    "vector.drop_unit_dims_with_shape_cast",
    "vector.fold_arith_extension",
    "vector.lower_broadcast",
    "vector.lower_contraction",
    "vector.lower_masked_transfers",
    "vector.lower_multi_reduction",
    "vector.lower_outerproduct",
    "vector.lower_shape_cast",
    "vector.lower_transfer",
    "vector.lower_transpose",
    "vector.rank_reducing_subview_patterns",
    "vector.reduction_to_contract",
    "vector.sink_ops",
    "vector.transfer_permutation_patterns",
];

struct Script<'a, 'data> {
    u: &'a mut Unstructured<'data>,
    text: String,
    handles: usize,
}

fn array(values: &[impl std::fmt::Display], element: &str) -> String {
    let separator = if values.is_empty() { "" } else { ": " };
    format!("array<{element}{separator}{}>", values.iter().join(", "))
}

/// For each loop of a structured op, whether its trips are independent.
fn parallel_loops(module: &Module, op: Op) -> Option<Vec<bool>> {
    let maps = module.loop_maps(op).filter(|_| matches!(module.kind(op), Kind::Linalg(_)))?;
    let output = maps.last()?;
    let is_kept = |dim| output.results.iter().any(|expr| expr.as_dim() == Some(dim));
    Some((0..output.dims as usize).map(is_kept).collect_vec()).filter(|loops| !loops.is_empty())
}

impl Script<'_, '_> {
    /// Appends an op on one handle, and gives the first of its `results`.
    fn step(&mut self, name: &str, target: &str, properties: &str, results: usize) -> String {
        self.handles += 1;
        let handle = format!("%h{}", self.handles);
        let defined = if results == 0 { String::new() } else { format!("{handle}:{results} = ") };
        let types = vec![HANDLE; results].join(", ");
        self.text += &format!(
            "{defined}\"transform.{name}\"({target}) <{{{properties}}}> : ({HANDLE}) -> ({types})\n"
        );
        format!("{handle}#0")
    }

    /// Tile sizes, of which 0 leaves a loop alone, for some of the loops that `may_tile`.
    fn sizes(&mut self, may_tile: &[bool]) -> Vec<i64> {
        may_tile
            .iter()
            .map(|&may| if may { self.u.one_of(&[2, 1, 0, 3, 2, 4]) } else { 0 })
            .collect()
    }

    fn tile(&mut self, target: &str, sizes: &[i64]) -> String {
        let order = if self.u.chance(40) { self.u.permutation(sizes.len()) } else { Vec::new() };
        let properties = format!(
            "static_sizes = {}, scalable_sizes = {}, interchange = {}",
            array(sizes, "i64"),
            array(&vec![false; sizes.len()], "i1"),
            array(&order, "i64"),
        );
        let loops = sizes.iter().filter(|&&size| size > 0).count();
        self.step("structured.tile_using_for", target, &properties, 1 + loops)
    }

    /// Transforms the op behind `target`, and gives a handle to what has its loops now, if any has.
    fn transform(&mut self, target: &str, loops: &mut Vec<bool>) -> Option<String> {
        let (any, parallel) = (self.sizes(&vec![true; loops.len()]), self.sizes(loops));
        let is_tiled = |sizes: &[i64]| sizes.iter().filter(|&&size| size > 0).count();
        let last = match self.u.below(14) {
            0..=2 => return Some(self.tile(target, &any)),
            3 if is_tiled(&parallel) > 0 => {
                let by = self.u.one_of(&["static_tile_sizes", "static_num_threads"]);
                let segments = array(&[1, 0, 0, 0, 0], "i32");
                let properties =
                    format!("{by} = {}, operandSegmentSizes = {segments}", array(&parallel, "i64"));
                return Some(self.step("structured.tile_using_forall", target, &properties, 2));
            }
            3..=5 => {
                let cleanup = if self.u.chance(40) { ", apply_cleanup" } else { "" };
                let (sizes, segments) = (array(&parallel, "i64"), array(&[1, 0, 0], "i32"));
                let properties = format!(
                    "static_tile_sizes = {sizes}, operandSegmentSizes = {segments}{cleanup}"
                );
                return Some(self.step(
                    "structured.fuse",
                    target,
                    &properties,
                    1 + is_tiled(&parallel),
                ));
            }
            6 | 7 => {
                let (generic, order) = (
                    self.step("structured.generalize", target, "", 1),
                    self.u.permutation(loops.len()),
                );
                *loops = order.iter().map(|&dim| loops[dim]).collect();
                let properties = format!("iterator_interchange = {}", array(&order, "i64"));
                return Some(self.step("structured.interchange", &generic, &properties, 1));
            }
            8 | 9 => ("structured.vectorize", "vectorize_nd_extract".to_owned(), 0),
            10 => {
                // Masked: the vectors must be as large as the tiles.
                let sizes = any.iter().map(|&size| size.max(1)).collect_vec();
                let (tiled, scalable) =
                    (self.tile(target, &sizes), array(&vec![false; sizes.len()], "i1"));
                let properties = format!(
                    "static_vector_sizes = {}, scalable_sizes = {scalable}",
                    array(&sizes, "i64")
                );
                self.step("structured.vectorize", &tiled, &properties, 0);
                return None;
            }
            11 if loops.contains(&false) => {
                let sizes = loops.iter().map(|&is_parallel| if is_parallel { 0 } else { 2 });
                let properties =
                    format!("reduction_dims = [], tile_sizes = [{}]", sizes.format(", "));
                ("structured.tile_reduction_using_for", properties, 4)
            }
            12 if loops.contains(&false) => {
                ("structured.split_reduction", "split_factor = 2".to_owned(), 4)
            }
            _ => {
                let (dim, after) = (self.u.below(loops.len()), self.u.between(1, 2));
                ("structured.split", format!("dimension = {dim}, static_chunk_sizes = {after}"), 1)
            }
        };
        self.step(last.0, target, &last.1, last.2);
        None
    }

    /// Up to three steps on the op that has `tag`. One that does not apply ends them quietly.
    fn sequence(&mut self, tag: &str, mut loops: Vec<bool>) {
        self.text += &format!(
            "\"transform.sequence\"(%root) <{{failure_propagation_mode = 2 : i32, \
             operandSegmentSizes = array<i32: 1, 0>}}> ({{\n^bb0(%all: {HANDLE}):\n"
        );
        let mut target =
            Some(self.step("structured.match", "%all", &format!("op_attrs = {{{tag}}}"), 1));
        for _ in 0..self.u.between(1, 3) {
            target = target.and_then(|target| self.transform(&target, &mut loops));
        }
        self.text += &format!("\"transform.yield\"() : () -> ()\n}}) : ({HANDLE}) -> ()\n");
    }

    /// Steps on whole functions.
    fn finish(&mut self, least_patterns: i64) {
        let mut functions = self.step("structured.match", "%root", "ops = [\"func.func\"]", 1);
        if self.u.chance(20) {
            let name = "structured.vectorize_children_and_apply_patterns";
            functions = self.step(name, &functions, "vectorize_padding", 1);
        }
        for _ in 0..self.u.between(least_patterns, 2) {
            let patterns = self.u.one_of(PATTERNS);
            self.text += &format!(
                "\"transform.apply_patterns\"({functions}) ({{\n\
                 \"transform.apply_patterns.{patterns}\"() : () -> ()\n}}) : ({HANDLE}) -> ()\n"
            );
        }
    }
}

/// Adds to `module` a script for MLIR's `transform-interpreter`, which tiles, fuses, interchanges or
/// vectorizes some of its structured ops, and applies some patterns.
pub fn add_transform_script(u: &mut Unstructured, module: &mut Module) {
    let (root, body, unit) = (module.root(), module.body(), module.attr(AttrKind::Unit));
    let structured = module.walk(root).filter_map(|op| Some((op, parallel_loops(module, op)?)));
    let mut targets = structured.collect_vec();
    u.shuffle(&mut targets);
    targets.truncate(1 + u.below(2));
    let (mut script, is_idle) = (Script { u, text: String::new(), handles: 0 }, targets.is_empty());
    for (number, (op, loops)) in targets.into_iter().enumerate() {
        let tag = format!("target{number}");
        module.set_attribute(op, &tag, unit);
        script.sequence(&tag, loops);
    }
    script.finish(is_idle.into());
    let text = format!(
        "\"transform.named_sequence\"() <{{sym_name = \"__transform_main\", function_type = ({HANDLE}) -> (), \
         arg_attrs = [{{transform.readonly}}]}}> ({{\n^bb0(%root: {HANDLE}):\n{}\
         \"transform.yield\"() : () -> ()\n}}) : () -> ()",
        script.text.replace(" <{}>", "")
    );
    let options =
        ParseOptions::default().allow_unregistered(true).context(module.context().clone());
    let parsed = Module::parse_with(&text, &options).expect("the script is made of fixed pieces");
    for op in parsed.ops(parsed.body()) {
        let copy = module.import_op(&parsed, op, &mut Mapping::default());
        module.insert(copy, InsertPoint::End(body));
    }
    module.set_attribute(root, "transform.with_named_sequence", unit);
}
