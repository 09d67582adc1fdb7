//! What the printer writes, and that the parser reads it back.

use irsmith_ir::{
    Context, FloatKind, Kind, Module, ParseOptions, PrintOptions, Type, TypeKind, equivalent,
};

use crate::valid;

/// Every op of the table, as the printer writes it.
const EVERY_OP: &str = include_str!("every_op.mlir");

#[test]
fn every_op_is_written_as_it_was_read() {
    let module = valid(EVERY_OP);
    let present: Vec<_> = module.walk(module.root()).map(|op| module.kind(op)).collect();
    assert_eq!(Kind::all().find(|kind| !present.contains(kind)), None);
    assert_eq!(module.print(&PrintOptions::new().outer_module(false)), EVERY_OP);
}

#[test]
fn every_op_survives_the_generic_form_and_locations() {
    let module = valid(EVERY_OP);
    let options = ParseOptions::new().context(module.context().clone()).deny_unused_aliases(true);
    for generic in [false, true] {
        let text = module.print(&PrintOptions::new().generic(generic).locations(true));
        assert!(equivalent(&module, &Module::parse_with(&text, &options).unwrap(), true), "{text}");
    }
}

#[test]
fn a_broken_op_is_printed_without_a_panic() {
    let module = valid(EVERY_OP);
    let breakages: [fn(&mut Module, irsmith_ir::Op); 4] = [
        |m, op| m.set_operands(op, &[]),
        |m, op| m.set_attributes(op, Default::default()),
        |m, op| m.results(op).to_vec().into_iter().for_each(|result| m.set_type(result, Type::I8)),
        |m, op| {
            m.child_blocks(op)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|block| _ = m.add_argument(block, Type::I8))
        },
    ];
    for breakage in breakages {
        let mut broken = module.clone();
        module.walk(module.root()).for_each(|op| breakage(&mut broken, op));
        assert!(broken.verify().is_err());
        assert!(broken.to_string().contains("\"scf.forall\"("));
    }
}

#[test]
fn untidy_files_read_like_clean_ones() {
    let clean = valid(EVERY_OP).to_string();
    let untidy = [
        EVERY_OP.replace('\n', "\r\n"),
        EVERY_OP.replace("  ", "\t"),
        format!("\u{feff}{EVERY_OP}"),
        format!("// naïve ☃\n{}", EVERY_OP.trim_end()),
    ];
    for text in untidy {
        assert_eq!(valid(&text).to_string(), clean);
    }
}

#[test]
fn siblings_reuse_names_and_isolated_regions_may_shadow() {
    let source = r#"%x = "t.top"() : () -> i8
        func.func @a(%x: i8) { %y:2 = "t.op"(%x) : (i8) -> (i8, i8)  return }
        func.func @b(%z: i8) { %x = "t.op"(%z) : (i8) -> i8  return }"#;
    let expected = r#"%0 = "t.top"() : () -> i8
func.func @a(%arg0: i8) {
  %1:2 = "t.op"(%arg0) : (i8) -> (i8, i8)
  return
}
func.func @b(%arg0: i8) {
  %1 = "t.op"(%arg0) : (i8) -> i8
  return
}
"#;
    assert_eq!(valid(source).print(&PrintOptions::new().outer_module(false)), expected);
}

#[test]
fn subscripts_that_would_be_renumbered_stay_generic() {
    let load = r#""affine.load"(%arg0, %arg1, %arg1) {map = affine_map<(d0, d1) -> (d0 + d1)>} : (memref<4xi8>, index, index) -> i8"#;
    let module =
        valid(&format!("func.func @f(%arg0: memref<4xi8>, %arg1: index) {{ {load} return }}"));
    assert!(module.print(&PrintOptions::new().aliases(false)).contains(load));
}

#[test]
fn attributes_take_their_one_spelling() {
    let cx = Context::default();
    for (written, printed) in [
        ("{b, a = 0x10 : i8, \"c d\" = [1, 2.0]}", "{a = 16 : i8, b, \"c d\" = [1, 2.000000e+00]}"),
        ("255 : i8", "-1 : i8"),
        ("0.1 : f16", "9.997559e-02 : f16"),
        ("1.0e9 : f8E4M3FN", "0x7F : f8E4M3FN"),
        ("1.23456789 : f32", "1.2345679 : f32"),
        ("dense<\"0x0102\"> : tensor<2x1xi8>", "dense<[[1], [2]]> : tensor<2x1xi8>"),
        ("dense<[3, 3]> : vector<2xi8>", "dense<3> : vector<2xi8>"),
        ("#arith.fastmath<ninf, nnan>", "#arith.fastmath<nnan,ninf>"),
        ("memref<2xi8, affine_map<(i) -> (i)>, 0>", "memref<2xi8>"),
        ("affine_set<(i)[n] : (i <= n - 1)>", "affine_set<(d0)[s0] : (s0 - 1 - d0 >= 0)>"),
        ("\"é\\n\"", "\"\\C3\\A9\\0A\""),
    ] {
        assert_eq!(cx.attr_to_string(cx.parse_attr(written).unwrap()), printed);
    }
}

#[test]
fn every_narrow_float_reads_back_exactly() {
    let cx = Context::default();
    for &kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 16) {
        for bits in 0..1 << kind.width() {
            let attr = cx.number_attr(Type::float(kind), bits);
            assert_eq!(cx.parse_attr(&cx.attr_to_string(attr)), Ok(attr));
        }
    }
}

#[test]
fn a_recursive_type_holds_itself_and_has_one_body() {
    let cx = Context::default();
    let text = "!irsmith.rec<list, tuple<i8, !irsmith.rec<list>>>";
    let list = cx.parse_type(text).unwrap();
    assert_eq!(
        *cx.type_kind(cx.recursive_body(list).unwrap()),
        TypeKind::Tuple([Type::I8, list].into())
    );
    assert_eq!(cx.type_to_string(list), text);
    assert!(cx.parse_type("!irsmith.rec<list, i8>").is_err());
}

#[test]
fn an_alias_gives_no_meaning_to_a_name_in_a_foreign_body() {
    let aliased = "map = affine_map<() -> (1)>, set = affine_set<() : (0 == 0)>";
    for foreign in ["#t.wrap<#map>", "!t.wrap<[#set]>", "#t.wrap<#t.wrap<#loc>>"] {
        let module = valid(&format!("\"t.op\"() {{{aliased}, other = {foreign}}} : () -> ()"));
        let options = PrintOptions::new().locations(true);
        for text in [module.print(&options), module.print_op(module.root(), &options)] {
            assert!(valid(&text).print(&options).contains(foreign), "{text}");
        }
    }
}

#[test]
fn aliases_inside_foreign_bodies_are_written_out_and_resources_kept() {
    let resources = "{-# dialect_resources: { builtin: { blob: \"0x0400000007\" } } #-}";
    let op = "\"t.op\"() {a = #t.wrap<#one>, b = dense_resource<blob> : tensor<1xi8>} : () -> () loc(#later)";
    let text = valid(&format!("#one = 1 : i8\n{op}\n#later = loc(\"x\")\n{resources}"))
        .print(&PrintOptions::new().locations(true).aliases(false));
    assert!(
        ["#t.wrap<1 : i8>", "loc(\"x\")", resources].iter().all(|part| text.contains(part)),
        "{text}"
    );
}
