use irsmith_passes::{PassError, Pipeline, Step};

fn parse(text: &str) -> Pipeline {
    text.parse().unwrap()
}

#[test]
fn prints_what_it_read() {
    for (text, printed) in [
        ("a, b", "builtin.module(a,b)"),
        ("builtin.module()", "builtin.module()"),
        ("builtin.module(builtin.module(a))", "builtin.module(builtin.module(a))"),
        ("x(a),x(y(b)),x(c),d,x()", "builtin.module(x(a,y(b),c),d)"),
        ("a{ f n=1 l={x,y} s=\"s t\" }", "builtin.module(a{f n=1 l=x,y s={s t}})"),
        ("a{p=x(b{c=1 d})}", "builtin.module(a{p={x(b{c=1 d})}})"),
        ("a{l={x},{y}}", "builtin.module(a{l={{x},{y}}})"),
    ] {
        assert_eq!(parse(text).to_string(), printed);
        assert_eq!(parse(printed), parse(text));
    }
}

#[test]
fn reads_nests_and_options() {
    let step = Step::new("a").nested_in("func.func").with_option("s", "é }");
    assert_eq!(parse("builtin.module(func.func(a{s='é }'}))"), step.into());
}

#[test]
fn rejects_malformed_text() {
    for text in ["", "a,", "a(b", "a)", "a b", "a{", "a{x='}", "a{=1}", "(a)"] {
        assert!(text.parse::<Pipeline>().is_err(), "{text}");
    }
    let error = "a(b".parse::<Pipeline>().unwrap_err();
    assert_eq!(error.to_string(), "invalid pipeline `a(b`: expected `,` or `)` at column 4");
}

#[test]
fn names_an_unknown_pass() {
    assert_eq!(parse("nope").validate(), Err(PassError::UnknownPass { pass: "nope".into() }));
}
