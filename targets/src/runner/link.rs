//! Joins modules in the LLVM dialect into one program, since starting LLVM's JIT takes longer
//! than compiling a case.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::diagnostics::pattern;

/// The function of each module that is to run, and of the joined one.
pub(super) const ENTRY: &str = "irsmith_main";
/// Printed before the first module runs, and after each. It is no number, since a module that
/// prints poison may print whatever was last in a register.
pub(super) const BOUNDARY: &str = " ) )( ( \n";

/// A program that runs the entry of each module in turn. The modules are custom-form text, in
/// which each top-level op starts a line that is indented by two spaces.
pub(super) fn link(modules: &[&str]) -> String {
    static SYMBOL: LazyLock<Regex> = LazyLock::new(|| pattern(r"@([\w.$]+)"));
    let mut declarations = BTreeMap::from([
        ("fflush", "  llvm.func @fflush(!llvm.ptr) -> i32"),
        ("printClose", "  llvm.func @printClose()"),
        ("printOpen", "  llvm.func @printOpen()"),
        ("printNewline", "  llvm.func @printNewline()"),
    ]);
    let (mut definitions, mut calls) = (String::new(), String::new());
    let prints = ["Close", "Close", "Open", "Open", "Newline"];
    let boundary = prints.map(|it| format!("    llvm.call @print{it}() : () -> ()\n")).concat()
        + "    llvm.call @fflush(%all) : (!llvm.ptr) -> i32\n";
    for (index, module) in modules.iter().enumerate() {
        let (mut defined, mut body) = (Vec::new(), Vec::new());
        for line in module.lines().filter(|line| line.starts_with(' ')) {
            let name = SYMBOL
                .captures(line)
                .filter(|_| line.starts_with("  llvm."))
                .and_then(|found| Some(found.get(1)?.as_str()));
            match name {
                Some(name) if line.starts_with("  llvm.func") && !line.ends_with('{') => {
                    declarations.insert(name, line);
                }
                _ => {
                    defined.extend(name);
                    body.extend([line, "\n"]);
                }
            }
        }
        let rename = |found: &Captures| {
            if defined.contains(&&found[1]) {
                format!("{}.{index}", &found[0])
            } else {
                found[0].to_owned()
            }
        };
        definitions += &SYMBOL.replace_all(&body.concat(), rename);
        let _ = write!(calls, "    llvm.call @{ENTRY}.{index}() : () -> ()\n{boundary}");
    }
    let declarations = declarations.into_values().collect::<Vec<_>>().join("\n");
    format!(
        "module {{\n{declarations}\n{definitions}  llvm.func @{ENTRY}() {{\n    %all = llvm.mlir.zero : !llvm.ptr\n\
         {boundary}{calls}    llvm.return\n  }}\n}}\n"
    )
}
