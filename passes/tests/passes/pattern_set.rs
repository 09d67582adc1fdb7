use irsmith_ir::Module;
use irsmith_passes::PatternSet;

#[test]
fn errors_name_the_line_and_what_it_lacks() {
    for (text, message) in [
        ("pattern-set 2", "line 1 of the pattern set: expected `pattern-set 1`"),
        ("pattern-set 1\n\nrollback maybe", "line 3 of the pattern set: expected one of on, off"),
        ("pattern-set 1\nfail", "line 2 of the pattern set: expected a pattern before any action"),
        (
            "pattern-set 1\npattern t.a\ncreate arith.addi none same none",
            "line 3 of the pattern set: expected the name of an unregistered op",
        ),
        (
            "pattern-set 1\nillegal t.a recursive",
            "line 2 of the pattern set: expected the end of the line",
        ),
    ] {
        assert_eq!(text.parse::<PatternSet>().unwrap_err().to_string(), message);
    }
}

#[test]
fn an_unused_cast_does_not_need_an_erased_replacement() {
    let text = r#"%0 = "t.a"() : () -> i16
        "t.outer"() ({
          "t.c"() : () -> ()
          "t.b"(%0) : (i16) -> ()
        }) : () -> ()"#;
    let set: PatternSet = "pattern-set 1
        type i16 (i64)
        pattern t.b converter
          replace-operand ok.x converted
          move new previous
          erase-block here"
        .parse()
        .unwrap();
    let mut module = Module::parse(text).unwrap();
    set.apply(&mut module).unwrap();
    module.audit(module.root()).unwrap();
    let names: Vec<_> = module.walk(module.root()).map(|op| module.op_name(op)).collect();
    assert_eq!(names, ["builtin.module", "t.a", "t.outer"]);
}
