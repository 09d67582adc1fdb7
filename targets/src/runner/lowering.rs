//! The way from the dialects that irsmith knows down to the LLVM dialect.

use irsmith_ir::Module;
use irsmith_passes::{Pipeline, Step};

/// Each pass, and the dialects or ops of the input that lead to work for it. Empty means always.
const STEPS: &[(&str, &[&str])] = &[
    ("convert-elementwise-to-linalg", &["tensor"]),
    (
        "one-shot-bufferize{bufferize-function-boundaries=true allow-return-allocs-from-loops=true}",
        &["tensor", "bufferization"],
    ),
    ("convert-bufferization-to-memref", &["tensor", "bufferization"]),
    ("async-func-to-async-runtime", &["async"]),
    ("async-to-async-runtime", &["async"]),
    ("async-runtime-ref-counting", &["uncounted-async"]),
    ("convert-async-to-llvm", &["async"]),
    ("convert-linalg-to-loops", &["tensor", "linalg"]),
    ("scf-forall-to-for", &["scf.forall"]),
    ("func.func(lower-vector-mask)", &["vector.mask"]),
    ("func.func(lower-vector-multi-reduction)", &["vector.multi_reduction"]),
    ("convert-vector-to-scf", &["vector.transfer_read", "vector.transfer_write", "vector.print"]),
    ("expand-realloc", &["memref.realloc"]),
    ("memref-expand", &["tensor", "memref"]),
    ("normalize-memrefs", &["layout-map"]),
    ("expand-strided-metadata", &["tensor", "memref", "linalg"]),
    ("affine-expand-index-ops", &["affine.delinearize_index", "affine.linearize_index"]),
    ("lower-affine", &["tensor", "memref", "linalg", "vector", "affine"]),
    ("convert-math-to-funcs", &["math.ipowi"]),
    (
        "arith-expand",
        &[
            "arith.ceildivsi",
            "arith.ceildivui",
            "arith.floordivsi",
            "async",
            "affine.delinearize_index",
        ],
    ),
    ("convert-scf-to-cf", &["tensor", "memref", "linalg", "vector", "affine", "scf", "async"]),
    (
        "convert-vector-to-llvm{force-32bit-vector-indices=false}",
        &["vector", "affine.vector_load", "affine.vector_store"],
    ),
    ("convert-complex-to-standard", &["complex"]),
    ("convert-complex-to-llvm", &["complex"]),
    ("convert-math-to-llvm", &["math", "complex"]),
    ("convert-math-to-libm", &["math", "complex"]),
    ("convert-vector-to-llvm", &["math", "complex"]),
    ("finalize-memref-to-llvm", &["tensor", "memref", "linalg", "vector", "bufferization"]),
    ("convert-func-to-llvm", &[]),
    ("convert-arith-to-llvm", &[]),
    ("convert-index-to-llvm", &["index"]),
    ("convert-cf-to-llvm", &[]),
    ("convert-ub-to-llvm", &["ub", "vector", "math", "complex"]),
    ("reconcile-unrealized-casts", &[]),
];

/// The passes that bring all of `modules` to the LLVM dialect, and no more.
pub fn lowering_for<'m>(modules: impl IntoIterator<Item = &'m Module>) -> Pipeline {
    let mut present = std::collections::BTreeSet::new();
    for module in modules {
        for op in module.walk(module.root()) {
            let name = module.op_name(op);
            present.extend([name, name.split('.').next().unwrap_or(name)]);
            for ty in module
                .operands(op)
                .iter()
                .chain(module.results(op))
                .map(|&value| module.type_of(value))
            {
                let has_map =
                    module.layout(ty).is_some_and(|layout| module.as_affine_map(layout).is_some());
                let uses = [
                    (module.is_tensor(ty), "tensor"),
                    (module.is_memref(ty), "memref"),
                    (module.is_vector(ty), "vector"),
                    (has_map, "layout-map"),
                ];
                present.extend(uses.into_iter().filter_map(|(holds, name)| holds.then_some(name)));
            }
        }
    }
    // A second count would drop each reference twice.
    if !["async.runtime.add_ref", "async.runtime.drop_ref"].iter().any(|it| present.contains(it))
        && present.contains("async")
    {
        present.insert("uncounted-async");
    }
    let needed = STEPS.iter().filter(|(_, causes)| {
        causes.is_empty() || causes.iter().any(|cause| present.contains(cause))
    });
    Pipeline::new(needed.flat_map(|(text, _)| steps(text)))
}

/// Whether `pass` is one of those that lower `module`.
pub fn lowers_with(module: &Module, pass: &str) -> bool {
    lowering_for([module]).steps.iter().any(|step| step.name == pass)
}

fn steps(text: &str) -> Vec<Step> {
    text.parse::<Pipeline>().expect("a test parses every step").steps
}

#[test]
fn every_step_parses() {
    assert!(STEPS.iter().all(|(text, _)| steps(text).len() == 1));
}
