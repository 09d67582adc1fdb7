use crate::{IRSMITH, Output, SUM, Scratch};

#[test]
fn malformed_ir_is_shown_with_its_line() {
    let scratch = Scratch::new();
    scratch.write("bad.mlir", SUM.replace("%a, %a", "%a, %nothing"));
    for (command, code) in
        [("opt bad.mlir", 1), ("exec bad.mlir", 1), ("check bad.mlir --pipeline cse", 2)]
    {
        scratch.irsmith(command).exits(code).says("bad.mlir:3:").says("arith.addi %a, %nothing");
    }
}

#[test]
fn a_job_that_cannot_be_done_names_its_cause() {
    let scratch = Scratch::new();
    scratch.write("sum.mlir", SUM);
    scratch.write("empty/notes.txt", "");
    for (command, cause) in [
        ("run --pipeline no-such-pass", "no-such-pass"),
        ("opt sum.mlir --no-such-pass", "no-such-pass"),
        ("run --pipeline 'func.func(cse'", "invalid pipeline"),
        ("run --opt no-such-tool", "no-such-tool"),
        ("run --opt false", "does not behave like mlir-opt"),
        ("run --inject no-such-fault", "irsmith faults"),
        ("run --dialects tosa", "tosa"),
        ("run --shard 2/2", "less than"),
        ("run --time soon", "soon"),
        ("run --from empty", "--from"),
        ("run --out sum.mlir/out", "cannot write"),
        ("check missing.mlir", "missing.mlir"),
        ("exec sum.mlir --entry other", "@other"),
        ("reduce sum.mlir --pipeline cse -o out.mlir", "does not fail"),
        ("replay empty", "no .mlir file"),
        ("report empty", "no findings"),
    ] {
        scratch.irsmith(command).exits(2).says(cause);
    }
}

#[test]
fn undefined_behaviour_is_reported_by_exec_and_not_judged_by_check() {
    let scratch = Scratch::new();
    scratch.write("ub.mlir", "func.func @main() -> i8 {\n  %z = arith.constant 0 : i8\n  %y = arith.addi %z, %z : i8\n  %q = arith.divui %z, %y : i8\n  return %q : i8\n}");
    scratch.irsmith("exec ub.mlir").exits(1).says("arith.divui at ub.mlir:4");
    scratch
        .irsmith("exec ub.mlir --engine jit")
        .exits(1)
        .says("division by zero in arith.divui at ub.mlir:4");
    scratch.irsmith("check ub.mlir --pipeline canonicalize").exits(2).says("undefined-behaviour");
}

#[test]
fn check_says_why_a_pass_declines() {
    let scratch = Scratch::new();
    let body = "%m = memref.alloc() : memref<1xi8>\nmemref.dealloc %m : memref<1xi8>";
    scratch.write("frees.mlir", main_with(body));
    let output = scratch.irsmith("check frees.mlir --pipeline buffer-deallocation");
    output.exits(2).says("(declined): ").says("memref.dealloc");
}

#[test]
fn a_file_saved_on_windows_reads_like_a_clean_one() {
    let scratch = Scratch::new();
    scratch.write(
        "sum.mlir",
        format!("\u{feff}// größe\r\n{}", SUM.trim_end().replace('\n', "\r\n").replace("  ", "\t")),
    );
    assert_eq!(scratch.irsmith("exec sum.mlir").exits(0).stdout, "-14\n1\n");
}

#[test]
fn both_engines_show_what_was_printed_before_a_fault() {
    let scratch = Scratch::new();
    let body = "%i = arith.constant 7 : index
        %m = memref.alloca() : memref<8xindex>
        memref.store %i, %m[%i] : memref<8xindex>
        vector.print %i : index
        %j = arith.addi %i, %i : index
        memref.store %i, %m[%j] : memref<8xindex>
        vector.print %j : index";
    scratch.write("late.mlir", main_with(body));
    for engine in ["interp", "jit"] {
        let output = scratch.irsmith(&format!("exec late.mlir --engine {engine}")).exits(1);
        assert_eq!(output.says("memref.store at late.mlir:7").stdout, "7\n");
    }
}

fn main_with(body: &str) -> String {
    format!("func.func @main() {{\n{body}\nreturn\n}}\n")
}

/// Runs irsmith with this much address space.
fn capped(scratch: &Scratch, kilobytes: u32, arguments: &str) -> Output {
    let irsmith = shlex::try_quote(IRSMITH).unwrap();
    scratch.run("sh", &format!("-c 'ulimit -v {kilobytes}; exec \"$@\"' sh {irsmith} {arguments}"))
}

const TWO_GB: u32 = 2_000_000;

#[test]
fn a_file_past_a_limit_is_refused_by_every_command() {
    let scratch = Scratch::new();
    let deep = |opening: &str| opening.repeat(100_000);
    let doubling = (0..60).map(|at| format!("#a{} = [#a{at}, #a{at}]\n", at + 1));
    for text in [
        deep("module {"),
        format!("!t = {}", deep("tuple<")),
        format!("#a = {}", deep("[")),
        format!("#a = affine_map<(d) -> {}", deep("(")),
        format!("#a = loc({}", deep("callsite(")),
        format!("#a0 = 1\n{}", doubling.collect::<String>()),
    ] {
        scratch.write("past.mlir", text);
        for (command, code) in [
            ("opt", 1),
            ("exec", 1),
            ("check --pipeline cse", 2),
            ("reduce --pipeline cse -o small.mlir", 2),
        ] {
            capped(&scratch, TWO_GB, &format!("{command} past.mlir")).exits(code).says("limit of");
        }
    }
    std::fs::File::create(scratch.path("huge.mlir")).unwrap().set_len(1 << 32).unwrap();
    capped(&scratch, TWO_GB, "opt huge.mlir").exits(2).says("limit of 512 MiB");
}

#[test]
fn a_run_past_a_limit_is_stopped_by_both_engines() {
    let scratch = Scratch::new();
    for (body, interpreter, jit) in [
        ("call @main() : () -> ()", "10000 on call depth", "out of stack"),
        ("%m = memref.alloc() : memref<100000000000xi8>", "4194304 on elements", "out of memory"),
    ] {
        scratch.write("past.mlir", main_with(body));
        capped(&scratch, TWO_GB, "exec past.mlir").exits(2).says(interpreter);
        capped(&scratch, TWO_GB, "exec past.mlir --engine jit").exits(2).says(jit);
    }
}

#[test]
fn running_out_of_memory_is_an_error_and_not_an_abort() {
    let scratch = Scratch::new();
    scratch.write("many.mlir", main_with(&"ub.poison : i1\n".repeat(2_000_000)));
    capped(&scratch, 400_000, "opt many.mlir").exits(2).says("out of memory");
}

#[test]
fn recursion_through_parallel_loops_meets_a_limit() {
    let scratch = Scratch::new();
    scratch
        .write("past.mlir", main_with("scf.forall (%i) in (2) { func.call @main() : () -> () }"));
    capped(&scratch, 1_000_000, "exec past.mlir").exits(2).says("limit of 16777216 on memory");
}

#[test]
fn a_function_of_large_tensors_is_judged() {
    let scratch = Scratch::new();
    let ty = "tensor<1024x1024xi8>";
    let body = format!("%unused = arith.addi %a, %a : {ty}\nreturn %a : {ty}");
    scratch.write("large.mlir", format!("func.func @f(%a: {ty}) -> {ty} {{ {body} }}"));
    let output = scratch.irsmith("check large.mlir --pipeline cse").exits(0);
    assert!(output.stdout.contains("refinement"), "{}", output.stdout);
    output.says("@f has large arguments");
}

#[test]
fn a_function_that_is_not_called_is_named() {
    let scratch = Scratch::new();
    let function = |name, shape| format!("func.func @{name}(%a: tensor<{shape}xi8>) {{ return }}");
    scratch.write("two.mlir", function("huge", "4096x4096") + &function("empty", "0x4096x4096"));
    let output = scratch.irsmith("check two.mlir --pipeline cse").exits(0);
    assert!(!output.stdout.contains("@empty"), "{}", output.stdout);
    output.says("@huge is not called");
}

#[test]
fn a_campaign_runs_in_two_gigabytes() {
    capped(&Scratch::new(), TWO_GB, "run --cases 200 --seed 1 -j 2").exits(0);
}
