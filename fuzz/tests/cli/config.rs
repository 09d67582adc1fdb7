//! `irsmith.toml`

use crate::Scratch;

const RUN: &str =
    "pipeline = [\"canonicalize\"]\ndialects = \"arith\"\ncases = 50\nseed = 1\njson = true\n";

#[test]
fn settings_serve_as_options_and_the_command_line_wins() {
    let scratch = Scratch::new();
    scratch.write("irsmith.toml", RUN);
    assert_eq!(scratch.irsmith("run").exits(0).json()["passes"]["canonicalize"]["cases"], 50);
    let summary = scratch.irsmith("run --cases 70 --pipeline cse").exits(0).json();
    assert_eq!((&summary["cases"], summary["passes"].as_object().unwrap().len()), (&70.into(), 1));
}

#[test]
fn a_file_saved_on_windows_sets_the_same() {
    let scratch = Scratch::new();
    scratch.write("irsmith.toml", format!("\u{feff}{}", RUN.replace('\n', "\r\n")));
    assert_eq!(scratch.irsmith("run").exits(0).json()["cases"], 50);
}

#[test]
fn paths_are_relative_to_the_file_and_a_conflicting_option_gives_way() {
    let scratch = Scratch::new();
    scratch.write(
        "project/settings.toml",
        format!("{RUN}out = \"results\"\nopt = \"./missing-opt\"\nlower = \"cse\"\n"),
    );
    scratch.irsmith("run --config project/settings.toml").exits(2).says("project/./missing-opt");
    scratch.irsmith("run --config project/settings.toml --inject mod-below-zero").exits(0);
    assert!(scratch.path("project/results/campaigns").is_dir());
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let scratch = Scratch::new();
    for (text, cause) in [
        ("seed = 1\n\ntime = \"soon\"\n", "soon"),
        ("seed = 1\n\ntimes = 3\n", "`times` is no option"),
        ("seed = 1\n\ntime = \n", "irsmith.toml:3"),
        ("[cse]\nfrees = true\nfress = true\n", "fress"),
        ("[cse]\n\nafter = \"a(\"\n", "invalid pipeline"),
        ("[\"!my.t\"]\n\nrange = [2, 1]\n", "ends before"),
    ] {
        scratch.write("irsmith.toml", text);
        scratch.irsmith("run").exits(2).says("irsmith.toml:3").says(cause);
    }
    scratch.irsmith("run --config missing.toml").exits(2).says("missing.toml");
}

#[test]
fn what_a_project_knows_of_a_pass_is_heeded() {
    let scratch = Scratch::new();
    let run = "run --pipeline lower-affine --dialects arith --cases 50 --seed 1";
    scratch.irsmith(run).exits(2);
    scratch.write("irsmith.toml", "[lower-affine]\nchanges-nothing = \"it only reports\"\n");
    scratch.irsmith(run).exits(0);

    let run = "run --pipeline lower-affine --inject mod-below-zero --dialects affine --cases 600 --seed 1 --max-findings 1";
    scratch.irsmith(run).exits(1);
    scratch.write("irsmith.toml", "[lower-affine]\nchanges-meaning = \"it approximates\"\n");
    scratch.irsmith(run).exits(0).says("it approximates");
}

#[test]
fn passes_can_be_chosen_by_name() {
    let scratch = Scratch::new();
    let run = "run --passes 'c*' --skip-passes 'convert-*' --cases 600 --seed 1 --json";
    let summary = scratch.irsmith(run).exits(0).json();
    assert_eq!(
        summary["passes"].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["canonicalize", "cse"]
    );
    scratch.irsmith("run --passes no-such-pass").exits(2).says("--passes");
}

#[test]
fn init_drafts_settings_that_run() {
    let scratch = Scratch::new();
    scratch.irsmith("init").exits(2).says("--opt");
    scratch.script("build/bin/my-opt", &format!("exec '{}' opt \"$@\"", crate::IRSMITH));
    scratch.write("test/a b/sum.mlir", format!("// RUN: my-opt %s --canonicalize\n{}", crate::SUM));
    scratch.write("third_party/other/test/x.mlir", "");
    scratch.irsmith("init").exits(0);
    let draft = scratch.read("irsmith.toml");
    assert!(draft.contains("./build/bin/my-opt") && draft.contains("from = [\"test\"]"), "{draft}");
    scratch.irsmith("init").exits(2).says("already");
    let summary =
        scratch.irsmith("run --passes canonicalize --cases 40 --seed 1 --json").exits(0).json();
    assert!(summary["passes"]["canonicalize"]["changed"].as_u64() > Some(0), "{summary}");
}
