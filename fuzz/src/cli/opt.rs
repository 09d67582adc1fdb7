//! `irsmith opt`: the built-in passes behind `mlir-opt`'s own flags.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use irsmith_ir::{Fault, Module, ParseOptions, PrintOptions};
use irsmith_passes::{PassError, Pipeline, passes};
use itertools::Itertools;

use super::shared::parse_fault;
use super::{Status, print};
use crate::input::{STDIN, display_name, read_text, split};

const FLAGS: &str = "\
Run the built-in passes, with mlir-opt's own flags

Usage: irsmith opt [FILE] [OPTIONS] [--PASS[=OPTIONS]]...

Options, with one dash or two:
  -o FILE                         Write there and not to standard output
  --pass-pipeline=P               A pipeline in MLIR's textual form
  --mlir-print-op-generic         Print the generic form
  --mlir-print-debuginfo          Print locations
  --mlir-print-local-scope        Print no aliases
  --allow-unregistered-dialect    Accept ops that irsmith does not know
  --split-input-file              Treat each part between `// -----` lines on its own
  --verify-each=false             Do not verify after each pass
  --inject=FAULT                  Switch on a planted fault

Example:
  irsmith opt program.mlir --canonicalize --cse
";

/// Run the built-in passes, with mlir-opt's own flags
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub(super) struct Args {
    /// A file, passes and flags; see `irsmith opt --help`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

#[derive(Default)]
struct Invocation {
    input: Option<PathBuf>,
    output: Option<PathBuf>,
    pipeline: Pipeline,
    parse: ParseOptions,
    print: PrintOptions,
    is_split: bool,
    is_unverified: bool,
    fault: Option<Fault>,
}

/// The passes are laid out as LLVM's `--help` has them, so `irsmith opt` can be given to `--opt`.
fn help() -> String {
    let describe = |pass: &irsmith_passes::PassInfo| {
        let options = pass.options.iter().map(|option| {
            format!(
                "\n        --{:<30} - {}",
                format!("{}=<value>", option.name),
                option.description
            )
        });
        format!("      --{:<32} - {}{}", pass.name, pass.description, options.collect::<String>())
    };
    format!("{FLAGS}\n    Passes:\n{}\n", passes().iter().map(describe).join("\n"))
}

/// The name of each flag and pass that the help lists, and whether it is shown with a value.
pub(super) fn long_flags() -> impl Iterator<Item = (&'static str, bool)> {
    let flags = FLAGS.lines().filter_map(|line| line.strip_prefix("  --")?.split(' ').next());
    let flags = flags.map(|it| it.split_once('=').map_or((it, false), |(name, _)| (name, true)));
    flags.chain(passes().iter().map(|pass| (pass.name, false)))
}

impl Invocation {
    /// LLVM's conventions: a long flag may have one dash, and passes run in the order of their flags.
    fn parse(words: &[String]) -> Result<Self> {
        let mut this =
            Self { parse: ParseOptions::default().allow_unregistered(false), ..Self::default() };
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let Some(flag) = word
                .strip_prefix('-')
                .filter(|_| word != STDIN)
                .map(|flag| flag.trim_start_matches('-'))
            else {
                if let Some(first) = this.input.replace(word.into()) {
                    bail!("more than one input: {} and {word}", first.display());
                }
                continue;
            };
            let (name, attached) =
                flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let is_on = !matches!(attached, Some("false" | "0"));
            let mut value = || {
                attached
                    .or_else(|| words.next().map(String::as_str))
                    .with_context(|| format!("{word} needs a value"))
            };
            match name {
                "o" => {
                    this.output = Some(value()?).filter(|&path| path != STDIN).map(PathBuf::from)
                }
                "pass-pipeline" | "p" => {
                    this.pipeline.steps.extend(value()?.parse::<Pipeline>()?.steps)
                }
                "inject" => this.fault = Some(parse_fault(value()?)?),
                "mlir-print-op-generic" => this.print = this.print.generic(is_on),
                "mlir-print-debuginfo" => this.print = this.print.locations(is_on),
                "mlir-print-local-scope" => this.print = this.print.aliases(!is_on),
                "allow-unregistered-dialect" => this.parse = this.parse.allow_unregistered(is_on),
                "split-input-file" => this.is_split = is_on,
                "verify-each" => this.is_unverified = !is_on,
                "mlir-disable-threading" => {}
                _ if passes().iter().any(|pass| pass.name == name) => {
                    this.pipeline.steps.extend(
                        format!("{name}{{{}}}", attached.unwrap_or_default())
                            .parse::<Pipeline>()?
                            .steps,
                    );
                }
                _ => bail!(
                    "`{word}` is no flag and no built-in pass; `irsmith opt --help` lists both"
                ),
            }
        }
        this.pipeline.validate()?;
        Ok(this)
    }

    /// The output for one part of `whole`, or what is wrong with it.
    fn transform(&self, part: &str, options: &ParseOptions, whole: &str) -> Result<String, String> {
        let mut module = Module::parse_with(part, options).map_err(|error| error.render(whole))?;
        match self.pipeline.steps.first() {
            Some(step) if step.infers_types() => {
                module.verify_before_inference().map_err(|error| error.render(whole))?;
            }
            _ => module.verify().map_err(|error| {
                let is_untyped = error.op.is_some_and(|op| module.awaits_types(op));
                let note = "\nnote: with placeholder types, the first pass must be infer-types";
                error.render(whole).trim_end().to_owned() + if is_untyped { note } else { "" }
            })?,
        }
        for step in &self.pipeline.steps {
            step.run(&mut module).map_err(|error| match error {
                PassError::Rejected { diagnostic, .. } => diagnostic.render(whole),
                error => format!("error: {error}"),
            })?;
            if !self.is_unverified || step.infers_types() {
                module.verify().map_err(|error| {
                    format!(
                        "{}\nnote: after the pass {}",
                        error.render(whole).trim_end(),
                        step.name
                    )
                })?;
            }
        }
        let text = module.print(&self.print);
        // The process is about to end, and freeing a large module takes as long as verifying it.
        if !self.is_split {
            std::mem::forget(module);
        }
        Ok(text)
    }
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if self.words.iter().any(|word| ["-h", "-help", "--help"].contains(&word.as_str())) {
            return print(help()).map(|()| Status::Clean);
        }
        let invocation = Invocation::parse(&self.words)?;
        let _guard = Fault::inject(invocation.fault);
        let path = invocation.input.clone().unwrap_or_else(|| STDIN.into());
        let (text, options) =
            (read_text(&path)?, invocation.parse.clone().file(display_name(&path)));
        let results = if invocation.is_split {
            split(&text)
                .into_iter()
                .map(|(line, part)| {
                    invocation.transform(&part, &options.clone().first_line(line), &text)
                })
                .collect()
        } else {
            vec![invocation.transform(&text, &options, &text)]
        };
        results
            .iter()
            .filter_map(|result| result.as_ref().err())
            .for_each(|error| note!("{}", error.trim_end()));
        let status = if results.iter().all(Result::is_ok) { Status::Clean } else { Status::Found };
        let output = results
            .into_iter()
            .map(Result::unwrap_or_default)
            .reduce(|all, next| all + "// -----\n" + &next)
            .unwrap_or_default();
        match invocation.output {
            Some(path) if status == Status::Clean || invocation.is_split => {
                std::fs::write(&path, output)
                    .with_context(|| format!("cannot write {}", path.display()))?
            }
            _ => print(output)?,
        }
        Ok(status)
    }
}
