//! Right transformations are not blamed, and wrong ones that lie just beside them are.

use std::path::PathBuf;

use itertools::Itertools;

use crate::{SUM, Scratch, shared};

/// The text before or after: `«before|after»` marks each place where the two differ.
fn side(text: &str, side: usize) -> String {
    let pick = |(at, piece): (usize, &str)| {
        if at % 2 == 0 { piece } else { piece.split('|').nth(side).unwrap() }.to_owned()
    };
    text.split(['«', '»']).enumerate().map(pick).collect()
}

/// Each part of `file` has a line `// right`, `// wrong: WORDS` or `// skipped: WORDS`, and perhaps
/// one that gives a pipeline.
fn compare_pairs(file: &str) {
    let scratch = Scratch::new();
    let misjudged = file.split("// -----\n").filter_map(|pair| {
        let field = |name: &str| pair.lines().find_map(|it| it.strip_prefix(&format!("// {name}")));
        let verdicts = ["right", "wrong: ", "skipped: "].into_iter().zip(0..);
        let (words, code) = verdicts
            .filter_map(|(name, code)| Some((field(name)?, code)))
            .exactly_one()
            .ok()
            .unwrap();
        scratch.write("before.mlir", side(pair, 0));
        scratch.write("after.mlir", side(pair, 1));
        let pipeline =
            field("pipeline: ").map(|it| format!("--pipeline '{it}'")).unwrap_or_default();
        let output = scratch.irsmith(&format!("compare before.mlir after.mlir {pipeline}"));
        let said = output.stdout + &output.stderr;
        (output.code != code || !said.contains(words)).then(|| format!("{pair}{said}"))
    });
    let misjudged = misjudged.collect_vec();
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n=====\n"));
}

#[test]
fn a_float_op_has_the_freedoms_of_its_flags_and_no_more() {
    compare_pairs(include_str!("pairs/floats.txt"));
}

#[test]
fn promises_are_checked() {
    compare_pairs(include_str!("pairs/promises.txt"));
}

#[test]
fn a_waiver_ends_where_its_source_does() {
    compare_pairs(include_str!("pairs/waivers.txt"));
}

#[test]
fn lowered_code_is_held_to_what_it_was() {
    compare_pairs(include_str!("pairs/llvm.txt"));
}

#[test]
fn ops_outside_the_table_have_a_meaning() {
    compare_pairs(include_str!("pairs/outside.txt"));
}

#[test]
fn compare_reports_as_check_does() {
    let scratch = Scratch::new();
    scratch.write("sum.mlir", SUM);
    scratch.write("product.mlir", SUM.replace("addi", "muli"));
    scratch.write("broken.mlir", SUM.replace("addi", "nothing"));
    assert_eq!(scratch.irsmith("compare sum.mlir sum.mlir --json").exits(0).count("findings"), 0);
    let output = scratch.irsmith("compare sum.mlir product.mlir --pipeline cse --json").exits(1);
    assert_eq!(output.findings("message"), ["result 0: expected -14, got 49, in @main()"]);
    assert_eq!(
        (output.findings("kind"), output.findings("pass")),
        (vec!["wrong-code".into()], vec!["cse".into()])
    );
    scratch.irsmith("compare sum.mlir broken.mlir").exits(2).says("broken.mlir:3");
    scratch.irsmith("compare sum.mlir absent.mlir").exits(2).says("cannot read absent.mlir");
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    let files = std::fs::read_dir(shared(folder)).unwrap().map(|it| it.unwrap().path());
    files.sorted().collect()
}

#[test]
#[ignore = "needs the known faults"]
fn the_known_wrong_transformations_are_rejected() {
    let (scratch, files) = (Scratch::new(), files_in("faults/meaning/wrong"));
    assert!(!files.is_empty());
    for (after, before) in files.iter().map(|it| it.display().to_string()).tuples() {
        let pipeline = if before.contains("leak") { "buffer-deallocation-pipeline" } else { "cse" };
        scratch.irsmith(&format!("compare '{before}' '{after}' --pipeline {pipeline}")).exits(1);
    }
}

#[test]
#[ignore = "needs mlir-opt-22 and the known faults"]
fn passes_that_are_right_are_not_blamed() {
    let scratch = Scratch::new();
    scratch.link("right", shared("faults/meaning/right"));
    scratch.link("findings", shared("labelled-findings/findings"));
    let script = scratch.path("right/linalg-interchange.script.mlir");
    let interchange = format!(
        "transform-preload-library{{transform-library-paths={}}},transform-interpreter",
        script.display()
    );
    for (file, pipeline) in [
        ("check-parallel-regions-off", "one-shot-bufferize{check-parallel-regions=false}"),
        ("distinct-objects-ignored", "affine-scalrep"),
        ("hoisted-transfer-read-of-tensor", "loop-invariant-code-motion"),
        ("linalg-interchange", &interchange),
        ("signalling-nan-minnumf", "canonicalize"),
    ] {
        let command =
            format!("check right/{file}.mlir --opt mlir-opt-22 --pipeline '{pipeline}' --json");
        assert_eq!(scratch.irsmith(&command).count("findings"), 0, "{file}");
    }
    let labels = std::fs::read_to_string(shared("labelled-findings/labels.tsv")).unwrap();
    let rows = labels.lines().filter_map(|line| line.split('\t').next_tuple());
    let alarms = rows.filter(|&(_, verdict, _)| verdict == "false").unique_by(|row| row.2);
    let files = alarms.map(|(file, ..)| format!("findings/{file}")).join(" ");
    let output = scratch.irsmith(&format!("check {files} --opt mlir-opt-22 --timeout 1s --json"));
    assert_eq!((output.json()["cases"].as_u64(), output.count("findings")), (Some(4), 0));
}

#[test]
#[ignore = "needs mlir-opt-16, -19 and -22, and the known bugs"]
fn bugs_in_shaped_and_lowered_code_show_on_the_releases_that_have_them() {
    let scratch = Scratch::new();
    for path in files_in("missed-bugs") {
        let text = std::fs::read_to_string(&path).unwrap();
        let field = |name| {
            text.lines().find_map(|it| it.strip_prefix(&format!("// {name}:"))).unwrap().trim()
        };
        for (releases, kinds) in [(field("bad"), vec![field("kind")]), (field("good"), vec![])] {
            // The newest is enough to keep the semantics honest.
            let Some(release) = releases.split_whitespace().last() else { continue };
            let output = scratch.irsmith(&format!(
                "check '{}' --opt mlir-opt-{release} --pipeline '{}' --no-reduce --json",
                path.display(),
                field("pipeline")
            ));
            if text.contains("tosa.") {
                assert_eq!(output.json()["skipped"]["unsupported-op"], 1);
            } else {
                assert_eq!(output.kinds_of_output(), kinds, "{} on {release}", path.display());
            }
        }
    }
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn generated_programs_in_the_llvm_dialect_are_accepted_and_compared() {
    let command =
        "run --opt mlir-opt-22 --dialects llvm --pipeline cse --seed 1 --cases 150 --json";
    let summary = Scratch::new().irsmith(command).exits(0).json();
    assert!(summary["skipped"]["rejected-input"].is_null(), "{summary}");
    let [changed, compared] =
        ["changed", "compared"].map(|it| summary["passes"]["cse"][it].as_u64().unwrap());
    assert!(changed > 50 && compared * 10 > changed * 8, "{summary}");
}
