//! Wild and malformed modules, and the planted faults that they expose.

use std::io::Write;
use std::process::{Command, Stdio};

use arbitrary::Unstructured;
use irsmith_generators::{entropy, malformed_module, wild_module};
use irsmith_ir::{Fault, Module, ParseOptions, PrintOptions, equivalent};

fn modules(make: fn(&mut Unstructured) -> Module, count: u64) -> impl Iterator<Item = Module> {
    (0..count).map(move |case| make(&mut Unstructured::new(&entropy(7, case, 2048))))
}

fn round_trip(module: &Module) -> Result<(), String> {
    module.verify().map_err(|error| format!("{error}\n{module}"))?;
    let reading = ParseOptions::new().context(module.context().clone()).deny_unused_aliases(true);
    for form in 0..8 {
        let [generic, locations, aliases] = [1, 2, 4].map(|bit| form & bit != 0);
        let text = module
            .print(&PrintOptions::new().generic(generic).locations(locations).aliases(aliases));
        let again = Module::parse_with(&text, &reading).map_err(|error| error.render(&text))?;
        if !equivalent(module, &again, locations) {
            return Err(format!("{text}\nbecame\n{again}"));
        }
    }
    Ok(())
}

#[test]
fn wild_modules_verify_and_survive_every_form() {
    modules(wild_module, 300)
        .for_each(|module| round_trip(&module).unwrap_or_else(|error| panic!("{error}")));
}

#[test]
fn malformed_modules_are_rejected_and_still_print() {
    for module in modules(malformed_module, 200) {
        assert!(module.verify().is_err(), "{module}");
        assert!(module.to_string().contains("victim"));
    }
}

#[test]
fn a_round_trip_exposes_the_faults_of_the_text() {
    for fault in [
        Fault::UnsortedDictionary,
        Fault::TypeKeywordFirst,
        Fault::UnusedAlias,
        Fault::ShadowedNames,
    ] {
        let _on = Fault::inject(Some(fault));
        assert!(modules(wild_module, 100).any(|module| round_trip(&module).is_err()), "{fault:?}");
    }
}

#[test]
fn a_malformed_module_exposes_the_fault_of_the_verifier() {
    let _on = Fault::inject(Some(Fault::UncheckedFields));
    assert!(modules(malformed_module, 200).any(|module| module.verify().is_ok()));
}

/// What MLIR prints for the modules that it accepts, and what it says of the others.
fn through_mlir(modules: impl Iterator<Item = Module>, options: PrintOptions) -> (String, String) {
    let texts: Vec<_> = modules.map(|module| module.print(&options)).collect();
    let mut tool = Command::new("mlir-opt-22")
        .args(["--allow-unregistered-dialect", "--split-input-file"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    tool.stdin.take().unwrap().write_all(texts.join("// -----\n").as_bytes()).unwrap();
    let output = tool.wait_with_output().unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).into()
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_accepts_wild_modules_and_rejects_malformed_ones() {
    let accepted =
        |printed: &str| printed.lines().filter(|line| line.starts_with("module")).count();
    for generic in [false, true] {
        let options = PrintOptions::new().generic(generic).locations(generic);
        let (printed, errors) = through_mlir(modules(wild_module, 500), options);
        assert_eq!((accepted(&printed), errors.as_str()), (500, ""));
        assert_eq!(accepted(&through_mlir(modules(malformed_module, 150), options).0), 0);
    }
}
