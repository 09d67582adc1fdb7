//! `irsmith.toml`: a project's options, and what it knows of its passes and types.
//!
//! A key outside any table is the long name of an option, and is handed to the command as if it
//! had been typed. So a new option needs nothing here.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use irsmith_oracles::facts::Project;
use toml::{Spanned, Value};

use crate::input::read_text;

pub(super) const DEFAULT: &str = "irsmith.toml";
/// The commands that take their options from the file.
const CONFIGURED: [&str; 7] = ["run", "check", "reduce", "replay", "gen", "doctor", "probe"];
/// The options that name files, which are relative to the folder that the file is in.
const PATHS: [&str; 6] = ["from", "td", "include", "known", "out", "junit"];
/// The options that name commands, whose program is too if it has a `/`.
const COMMANDS: [&str; 2] = ["opt", "baseline"];

fn find_option<'c>(command: &'c Command, key: &str) -> Option<&'c Arg> {
    command.get_arguments().find(|arg| arg.get_long() == Some(key) && key != "config")
}

/// `words` with the options of the project's settings that they do not give themselves. What the
/// project knows of its passes is installed.
pub(super) fn apply(cli: &Command, mut words: Vec<OsString>) -> Result<Vec<OsString>> {
    let mut cli = cli.clone();
    cli.build();
    let Ok(matches) = cli.clone().ignore_errors(true).try_get_matches_from(&words) else {
        return Ok(words);
    };
    let Some((name, given)) =
        matches.subcommand().filter(|(name, _)| CONFIGURED.contains(name) || *name == "compare")
    else {
        return Ok(words);
    };
    let path = match given.get_one::<PathBuf>("config") {
        Some(path) => path.clone(),
        None if Path::new(DEFAULT).exists() => DEFAULT.into(),
        None => return Ok(words),
    };
    let Settings { project, options } = read(&cli, &read_text(&path)?, &path)?;
    project.install();
    let command = cli.find_subcommand(name).filter(|_| CONFIGURED.contains(&name));
    let is_open = |key: &str| command.is_some_and(|command| is_left_open(command, given, key));
    let more = options.into_iter().filter(|(key, _)| is_open(key)).flat_map(|(_, flags)| flags);
    let after_name = words.iter().position(|word| word == name).map_or(words.len(), |at| at + 1);
    words.splice(after_name..after_name, more.map(OsString::from));
    Ok(words)
}

/// What a file of settings says.
pub(super) struct Settings {
    project: Project,
    /// Each option, as words of a command line.
    options: Vec<(String, Vec<String>)>,
}

/// Reads the `text` of the file at `path`.
pub(super) fn read(cli: &Command, text: &str, path: &Path) -> Result<Settings> {
    let place = |offset: usize| {
        format!("{}:{}", path.display(), text.split_at(offset).0.split('\n').count())
    };
    let entries: BTreeMap<Spanned<String>, Value> = toml::from_str(text).map_err(|error| {
        anyhow!("{}: {}", place(error.span().unwrap_or_default().start), error.message())
    })?;
    let (mut project, mut options) = (Project::default(), Vec::new());
    for (key, value) in entries {
        let (start, key) = (key.span().start, key.into_inner());
        if let Value::Table(entry) = value {
            for (field, value) in &entry {
                // One field at a time, to know which line is wrong.
                let mut lines = text[start..].split_inclusive('\n');
                let before: usize = lines
                    .by_ref()
                    .take_while(|line| !line.trim_start().starts_with(field.as_str()))
                    .map(str::len)
                    .sum();
                let at = Some(start + before).filter(|&at| at < text.len()).unwrap_or(start);
                let alone = toml::Table::from_iter([(field.clone(), value.clone())]);
                Project::default()
                    .add(&key, alone)
                    .map_err(|error| anyhow!("{}: in [{key}]: {}", place(at), error.message()))?;
            }
            project
                .add(&key, entry)
                .map_err(|error| anyhow!("{}: in [{key}]: {}", place(start), error.message()))?;
            continue;
        }
        let flags = flags(cli, &key, &value, path.parent().unwrap_or(Path::new("")))
            .with_context(|| place(start))?;
        options.push((key, flags));
    }
    Ok(Settings { project, options })
}

/// Whether `command` has the option `key`, and the command line neither gives it nor rules it out.
fn is_left_open(command: &Command, given: &ArgMatches, key: &str) -> bool {
    let Some(option) = find_option(command, key) else { return false };
    let conflicts = |a: &Arg, b: &Arg| command.get_arg_conflicts_with(a).contains(&b);
    let mut typed = command
        .get_arguments()
        .filter(|arg| given.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine));
    !typed.any(|arg| arg == option || conflicts(arg, option) || conflicts(option, arg))
        && (key != "lower" || is_left_open(command, given, "opt") || given.contains_id("opt"))
}

/// The entry as words of a command line, which some command is seen to accept.
fn flags(cli: &Command, key: &str, value: &Value, folder: &Path) -> Result<Vec<String>> {
    let commands = CONFIGURED.iter().filter_map(|name| cli.find_subcommand(name));
    let Some((command, option)) =
        commands.filter_map(|it| Some((it, find_option(it, key)?))).next()
    else {
        bail!(
            "`{key}` is no option; `irsmith run --help` lists them, and facts about a pass go under [its-name]"
        );
    };
    let flag = |value: &Value| {
        let text = match value {
            Value::Boolean(is_on) if !option.get_action().takes_values() => {
                return Ok(is_on.then(|| format!("--{key}")));
            }
            Value::String(path) if PATHS.contains(&key) => folder.join(path).display().to_string(),
            Value::String(words) if COMMANDS.contains(&key) => anchored(words, folder),
            Value::String(text) => text.clone(),
            Value::Integer(_) | Value::Float(_) => value.to_string(),
            other => bail!("`{key}` cannot be a {}", other.type_str()),
        };
        Ok(Some(format!("--{key}={text}")))
    };
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let flags: Vec<_> =
        values.iter().filter_map(|value| flag(value).transpose()).collect::<Result<_>>()?;
    match command.clone().no_binary_name(true).try_get_matches_from(&flags) {
        Err(error) if error.kind() != ErrorKind::MissingRequiredArgument => {
            bail!(
                "{}",
                error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ")
            )
        }
        _ => Ok(flags),
    }
}

fn anchored(command: &str, folder: &Path) -> String {
    match shlex::split(command) {
        Some(mut words) if words.first().is_some_and(|program| program.contains('/')) => {
            words[0] = folder.join(&words[0]).display().to_string();
            crate::finding::quoted(&words)
        }
        _ => command.to_owned(),
    }
}
