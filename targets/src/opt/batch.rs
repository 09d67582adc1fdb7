//! Many inputs in one run of a tool, so that it starts only once.
//!
//! The inputs are joined for `--split-input-file`. `--dump-pass-pipeline` makes the tool write to
//! its unbuffered standard error as it starts on each, which tells what an error or a crash
//! belongs to. Whenever that account does not add up, the batch is halved; a lone input needs
//! neither flag's help.

use std::ops::Range;

use irsmith_passes::Pipeline;

use super::{DUMP_PIPELINE, Tool};
use crate::crash::{death, start_of_report};
use crate::process::Finished;
use crate::{Abort, Budget, Crash, Syntax, TargetError, is_interrupted};

const SEPARATOR: &str = "// -----\n";
const STARTED: &str = "Pass Manager with ";

/// What became of one input.
#[derive(Clone, Debug)]
pub(super) enum Reply {
    Printed(String),
    /// It did not parse or verify, with these diagnostics.
    Rejected(String),
    /// The pipeline failed on it, with these diagnostics.
    Failed(String),
    Died(Abort),
    NotRun,
}

/// What one run of the tool tells.
enum Attempt {
    /// A reply for each input, of which at least one was run.
    Settled(Vec<Reply>),
    /// Its output cannot be divided among the inputs.
    Unclear(Option<Box<Crash>>),
}

/// What standard error says about one input.
#[derive(Clone, Default)]
struct Account {
    started: bool,
    diagnostics: String,
}

#[derive(Clone, Copy)]
pub(super) struct Batch<'a> {
    pub tool: &'a Tool,
    pub pipeline: &'a Pipeline,
    pub flags: &'a [&'a str],
    pub budget: Budget,
}

impl Batch<'_> {
    pub fn run(&self, inputs: &[String]) -> Result<Vec<Reply>, TargetError> {
        let mut replies = vec![Reply::NotRun; inputs.len()];
        let mut pending = vec![(0..inputs.len()).collect::<Vec<_>>()];
        // A crash in a run that could not be accounted for, and the inputs of that run.
        let mut unexplained = None;
        let has_died = |replies: &[Reply], indices: &[usize]| {
            indices.iter().any(|&it| matches!(replies[it], Reply::Died(_)))
        };
        while let Some(indices) = pending.pop() {
            if indices.is_empty() {
                continue;
            }
            let texts: Vec<_> = indices.iter().map(|&index| inputs[index].as_str()).collect();
            let settled = match self.attempt(&texts)? {
                Attempt::Settled(settled) => settled,
                Attempt::Unclear(crash) => {
                    let (front, back) = indices.split_at(indices.len() / 2);
                    if crash.is_some() || !is_interrupted() {
                        pending.extend([back.to_vec(), front.to_vec()]);
                    }
                    unexplained = crash.map(|crash| (crash, indices)).or(unexplained);
                    continue;
                }
            };
            indices.iter().zip(settled).for_each(|(&index, reply)| replies[index] = reply);
            if has_died(&replies, &indices)
                && (self.budget.stops_at_first_crash || is_interrupted())
            {
                return Ok(replies);
            }
            if !is_interrupted() {
                pending.push(
                    indices
                        .into_iter()
                        .filter(|&index| matches!(replies[index], Reply::NotRun))
                        .collect(),
                );
            }
        }
        // It happens only now and then, and this may be the one sighting of it.
        if let Some((crash, indices)) = unexplained.filter(|(_, it)| !has_died(&replies, it)) {
            replies[indices[indices.len() / 2]] = Reply::Died(crash.into());
        }
        Ok(replies)
    }

    /// One run on one input.
    pub fn run_alone(&self, text: &str) -> Result<Reply, TargetError> {
        Ok(self.lone_reply(&self.invoke(&[], text)?))
    }

    fn invoke(&self, more: &[&str], input: &str) -> Result<Finished, TargetError> {
        let arguments = self.tool.arguments(self.pipeline);
        let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
        let flags = [&arguments, &[DUMP_PIPELINE][..], self.flags, more].concat();
        self.tool.invoke(&flags, input.as_bytes(), self.budget)
    }

    fn attempt(&self, texts: &[&str]) -> Result<Attempt, TargetError> {
        let (finished, replies) = match texts {
            [text] => {
                let finished = self.invoke(&[], text)?;
                let reply = self.lone_reply(&finished);
                (finished, Some(vec![reply]))
            }
            _ => {
                let (input, lines) = joined(texts);
                let finished = self.invoke(&["--split-input-file"], &input)?;
                let replies = self.settle(&finished, &lines);
                (finished, replies)
            }
        };
        // Nothing shows that it got as far as reading its input, so the input may be innocent.
        if !finished.has_output()
            && ![STARTED, "<stdin>"].iter().any(|it| finished.stderr.contains(it))
        {
            self.tool.check_health()?;
        }
        let unclear = || match death(finished.ending, &finished.stderr) {
            Some(Abort::Crashed(crash)) if !crash.may_be_killed => Attempt::Unclear(Some(crash)),
            _ => Attempt::Unclear(None),
        };
        Ok(replies.map_or_else(unclear, Attempt::Settled))
    }

    fn lone_reply(&self, finished: &Finished) -> Reply {
        let started = finished.stderr.contains(STARTED) || !self.tool.has_flag(DUMP_PIPELINE);
        match death(finished.ending, &finished.stderr) {
            Some(failure) => Reply::Died(failure),
            None if finished.has_output() => Reply::Printed(finished.text().trim().to_owned()),
            None if !finished.stderr.contains(STARTED) && started => {
                Reply::Failed(finished.stderr.clone())
            }
            None if started => Reply::Failed(
                accounts(&finished.stderr, std::slice::from_ref(&(0..usize::MAX)))
                    .concat_diagnostics(),
            ),
            None => Reply::Rejected(finished.stderr.clone()),
        }
    }

    fn settle(&self, finished: &Finished, lines: &[Range<usize>]) -> Option<Vec<Reply>> {
        let stdout = finished.text();
        let mut outputs: Vec<_> = stdout.split(SEPARATOR).map(str::trim).collect();
        let died = death(finished.ending, &finished.stderr);
        if died.is_none()
            && outputs.len() == lines.len()
            && outputs.iter().all(|text| !text.is_empty())
        {
            return Some(outputs.into_iter().map(|text| Reply::Printed(text.to_owned())).collect());
        }
        // A sanitizer may report and carry on, but nothing after that is to be trusted.
        let (before, _) = finished
            .stderr
            .split_at(start_of_report(&finished.stderr).unwrap_or(finished.stderr.len()));
        let Accounts(accounts) = accounts(before, lines);
        if died.is_some() {
            // The last piece may be cut short. What was still buffered is run again.
            outputs.truncate((outputs.len() - 1).min(accounts.len().checked_sub(1)?));
        } else if outputs.len() != lines.len() || accounts.len() != lines.len() {
            return None;
        }
        let mut replies = vec![Reply::NotRun; lines.len()];
        for ((reply, text), account) in replies.iter_mut().zip(outputs).zip(&accounts) {
            *reply = match (text.is_empty(), account.started) {
                (false, true) => Reply::Printed(text.to_owned()),
                (true, true) => Reply::Failed(account.diagnostics.clone()),
                (true, false) => Reply::Rejected(account.diagnostics.clone()),
                (false, false) => return None,
            };
        }
        if let Some(failure) = died {
            accounts.last().filter(|account| account.started)?;
            // The next input is parsed before the tool says that it has started on it.
            let is_parser = |crash: &Crash| {
                ["parseSourceFile", "parseAsmSourceFile"].iter().any(|it| crash.report.contains(it))
            };
            let was_parsing = matches!(&failure, Abort::Crashed(crash) if is_parser(crash));
            *replies.get_mut(accounts.len() - 1 + usize::from(was_parsing))? = Reply::Died(failure);
        }
        Some(replies)
    }
}

/// The inputs as one file, and the lines that each takes up in it.
fn joined(texts: &[&str]) -> (String, Vec<Range<usize>>) {
    let (mut input, mut lines) = (String::new(), Vec::new());
    for (index, text) in texts.iter().enumerate() {
        let first = lines.last().map_or(0, |before: &Range<usize>| before.end);
        input.extend([if index == 0 { "" } else { SEPARATOR }, text.trim_end(), "\n"]);
        lines.push(first..first + text.trim_end().lines().count() + 1);
    }
    (input, lines)
}

struct Accounts(Vec<Account>);

impl Accounts {
    fn concat_diagnostics(self) -> String {
        self.0.into_iter().map(|account| account.diagnostics).collect()
    }
}

/// Divides standard error among the inputs, which take up these `lines` of the joined file.
fn accounts(stderr: &str, lines: &[Range<usize>]) -> Accounts {
    let mut accounts: Vec<Account> = Vec::new();
    let mut in_dump = false;
    for line in stderr.lines() {
        if line.starts_with(STARTED) {
            accounts.push(Account { started: true, diagnostics: String::new() });
            in_dump = true;
            continue;
        }
        // Older releases say where the input starts, and newer ones count lines through the file.
        let place = (line.trim_start_matches("within split at ").strip_prefix("<stdin>:"))
            .and_then(|rest| rest.split([' ', ':']).next()?.parse::<usize>().ok());
        let input = place.and_then(|number| lines.iter().position(|range| range.contains(&number)));
        // What a launcher says before the tool starts belongs to no input.
        if input.is_some_and(|input| input >= accounts.len()) {
            accounts.push(Account::default());
        }
        in_dump &=
            line.is_empty() || line.starts_with([' ', ')']) || line.starts_with("builtin.module(");
        if let Some(account) = accounts.last_mut().filter(|_| !in_dump) {
            account.diagnostics.extend([line, "\n"]);
        }
    }
    Accounts(accounts)
}

#[test]
fn an_input_that_does_not_parse_gets_its_own_account() {
    for place in ["within split at <stdin>:3 offset :2:1", "<stdin>:4:1"] {
        let stderr = format!("{STARTED}0 passes:\n{place}: error: no\n{STARTED}0 passes:\n");
        let Accounts(accounts) = accounts(&stderr, &[0..3, 3..6, 6..9]);
        let started: Vec<_> = accounts.iter().map(|account| account.started).collect();
        assert_eq!(started, [true, false, true]);
        assert!(accounts[1].diagnostics.contains("error: no"));
    }
}

#[test]
fn a_launchers_warning_belongs_to_no_input() {
    let stderr = format!("warning: locale not set\n{STARTED}0 passes:\n{STARTED}0 passes:\n");
    assert_eq!(accounts(&stderr, &[0..3, 3..6]).0.len(), 2);
}
