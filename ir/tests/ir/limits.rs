//! Just inside each limit everything works on a 2 MiB stack, and past it the refusal names it.

use irsmith_ir::limits::{
    MAX_AFFINE_DEPTH, MAX_REGION_NESTING, MAX_TENSOR_ELEMENTS, MAX_TYPE_NESTING,
};
use irsmith_ir::{InsertPoint, Module, NewOp, PrintOptions};

use crate::valid;

fn on_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn nested(opening: &str, inner: &str, closing: &str, depth: usize) -> String {
    [&opening.repeat(depth), inner, &closing.repeat(depth)].concat()
}

#[track_caller]
fn assert_refused(source: &str) {
    let error = Module::parse(source).map(drop).unwrap_err();
    assert!(error.message.contains("limit"), "{error}");
}

fn holding(attr: &str) -> String {
    format!("\"t.op\"() {{a = {attr}}} : () -> ()")
}

const REGIONS: [(&str, &str); 6] = [
    ("\"t.op\"() ({\n", "}) : () -> ()\n"),
    ("module {\n", "}\n"),
    ("scf.if %c {\n", "}\n"),
    ("memref.alloca_scope {\n", "}\n"),
    ("affine.parallel () = () to () {\n", "}\n"),
    ("tensor.generate {\n", "tensor.yield %c : i1\n} : tensor<i1>\n"),
];

const ATTRIBUTES: [[&str; 3]; 5] = [
    ["[", "1", "]"],
    ["{a = ", "1", "}"],
    ["tuple<", "i1", ">"],
    ["(", "i1", ") -> ()"],
    ["!async.value<", "i1", ">"],
];

#[test]
fn every_limit_can_be_reached_at_once() {
    on_small_stack(|| {
        let sum = format!("affine_map<(d) -> (d{})>", " + d".repeat(MAX_AFFINE_DEPTH - 1));
        let mut attrs = ATTRIBUTES.map(|[a, b, c]| nested(a, b, c, MAX_TYPE_NESTING - 2)).to_vec();
        attrs.push(nested("[", &sum, "]", MAX_TYPE_NESTING - 2));
        for expr in [
            nested("(", "d", ")", MAX_AFFINE_DEPTH),
            nested("-", "d", "", MAX_AFFINE_DEPTH - 1),
            nested("", "d", " mod 7", MAX_AFFINE_DEPTH - 1),
        ] {
            let map = format!("affine_map<(d) -> ({expr})>");
            attrs.push(nested("[", &map, "]", MAX_TYPE_NESTING - 2));
        }
        attrs.push(format!("loc({})", nested("\"n\"(", "\"m\"", ")", MAX_TYPE_NESTING - 2)));
        let innermost: String = attrs.iter().map(|attr| holding(attr)).collect();
        for (opening, closing) in REGIONS {
            let body = nested(opening, &innermost, closing, MAX_REGION_NESTING - 1);
            let module = valid(&format!("%c = arith.constant true\n{body}"));
            for generic in [false, true] {
                valid(&module.print(&PrintOptions::new().generic(generic)));
            }
        }
    });
}

#[test]
fn deeper_nesting_is_refused() {
    on_small_stack(|| {
        for (opening, closing) in REGIONS {
            assert_refused(&nested(opening, "", closing, 50_000));
        }
        for [opening, inner, closing] in ATTRIBUTES {
            assert_refused(&holding(&nested(opening, inner, closing, 50_000)));
        }
        assert_refused(&holding(&format!("affine_map<(d) -> (d{})>", " + d".repeat(50_000))));
        assert_refused(&holding(&format!("affine_map<(d) -> ({}d)>", "-".repeat(50_000))));
        assert_refused(&holding(&format!("dense<{}> : tensor<i1>", nested("[", "1", "]", 50_000))));
        assert_refused(&holding(&format!("loc({})", nested("\"n\"(", "unknown", ")", 50_000))));
    });
}

#[test]
fn aliases_cannot_get_around_the_limits() {
    let chain = |length: usize, link: fn(usize) -> String| {
        let links = (1..length).map(|n| format!("#a{n} = {}\n", link(n - 1)));
        ["#a0 = 1\n".to_owned()].into_iter().chain(links).collect::<String>()
    };
    assert_refused(&chain(1000, |n| format!("[#a{n}]")));
    assert_refused(&chain(60, |n| format!("[#a{n}, #a{n}]")));
}

#[test]
fn a_rank_whose_literal_could_not_be_read_back_is_refused() {
    for kind in ["tensor", "vector"] {
        assert_refused(&holding(&format!("{kind}<{}2xi8>", "1x".repeat(300))));
    }
}

#[test]
fn a_huge_literal_is_refused_but_a_huge_splat_is_not() {
    let count = MAX_TENSOR_ELEMENTS + 8;
    assert_refused(&holding(&format!(
        "dense<\"0x{}\"> : tensor<{count}xi1>",
        "01".repeat(count / 8)
    )));
    assert!(valid(&holding("dense<1> : tensor<4000000000x4000000000xi8>")).to_string().len() < 200);
}

#[test]
fn ir_that_was_built_too_deep_is_rejected_and_printed() {
    on_small_stack(|| {
        let mut module = Module::new();
        let (kind, mut block) = (module.kind_named("t.op"), module.body());
        for _ in 0..20_000 {
            let op = module.build(InsertPoint::End(block), NewOp::new(kind).regions(1));
            let region = module.regions(op)[0];
            block = module.append_block(region, &[]);
        }
        assert!(module.verify().unwrap_err().message.contains("limit"));
        assert!(module.to_string().contains("nested too deeply"));
    });
}
