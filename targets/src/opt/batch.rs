//! Many inputs in one run of a tool, so that it starts only once.
//!
//! The inputs are joined for `--split-input-file`. `--dump-pass-pipeline` makes the tool write to
//! its unbuffered standard error as it starts on each, which tells what an error or a crash
//! belongs to. Whenever that account does not add up, the batch is halved; a lone input needs
//! neither flag's help.

use std::ops::Range;

use irsmith_passes::Pipeline;

use super::Tool;
use crate::crash::death;
use crate::process::Finished;
use crate::{Abort, Budget, TargetError};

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

/// What standard error says about one input.
#[derive(Clone, Default)]
struct Account {
    started: bool,
    diagnostics: String,
}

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
        while let Some(indices) = pending.pop() {
            if indices.is_empty() {
                continue;
            }
            let texts: Vec<_> = indices.iter().map(|&index| inputs[index].as_str()).collect();
            let Some(settled) = self.attempt(&texts)? else {
                let (front, back) = indices.split_at(indices.len() / 2);
                pending.extend([back.to_vec(), front.to_vec()]);
                continue;
            };
            let died = settled.iter().any(|reply| matches!(reply, Reply::Died(_)));
            indices.iter().zip(settled).for_each(|(&index, reply)| replies[index] = reply);
            if died && self.budget.stops_at_first_crash {
                break;
            }
            pending.push(
                indices
                    .into_iter()
                    .filter(|&index| matches!(replies[index], Reply::NotRun))
                    .collect(),
            );
        }
        Ok(replies)
    }

    /// One run. At least one input gets a reply, or else the result is `None`.
    fn attempt(&self, texts: &[&str]) -> Result<Option<Vec<Reply>>, TargetError> {
        let pipeline = format!("--pass-pipeline={}", self.pipeline);
        let mut flags = [&[pipeline.as_str(), "--dump-pass-pipeline"], self.flags].concat();
        if let [text] = texts {
            return Ok(Some(vec![self.lone_reply(&self.tool.invoke(
                &flags,
                text.as_bytes(),
                self.budget,
            )?)]));
        }
        flags.push("--split-input-file");
        let (mut input, mut lines) = (String::new(), Vec::new());
        for (index, text) in texts.iter().enumerate() {
            let first = lines.last().map_or(0, |before: &Range<usize>| before.end);
            input.extend([if index == 0 { "" } else { SEPARATOR }, text.trim_end(), "\n"]);
            lines.push(first..first + text.trim_end().lines().count() + 1);
        }
        let finished = self.tool.invoke(&flags, input.as_bytes(), self.budget)?;
        Ok(self.settle(&finished, &lines))
    }

    fn lone_reply(&self, finished: &Finished) -> Reply {
        let started =
            finished.stderr.contains(STARTED) || !self.tool.has_flag("--dump-pass-pipeline");
        match death(finished.ending, &finished.stderr) {
            Some(failure) => Reply::Died(failure),
            None if finished.succeeded() => Reply::Printed(finished.text().trim().to_owned()),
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
        let Accounts(accounts) = accounts(&finished.stderr, lines);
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
            let culprit = accounts.last().filter(|account| account.started)?;
            // The next input is parsed before the tool says that it has started on it.
            let was_parsing = ["parseSourceFile", "parseAsmSourceFile"]
                .iter()
                .any(|frame| culprit.diagnostics.contains(frame));
            // Read again without what earlier inputs wrote.
            *replies.get_mut(accounts.len() - 1 + usize::from(was_parsing))? =
                Reply::Died(death(finished.ending, &culprit.diagnostics).unwrap_or(failure));
        }
        Some(replies)
    }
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
        if accounts.is_empty() || input.is_some_and(|input| input >= accounts.len()) {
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
