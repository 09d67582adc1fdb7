//! Many inputs in one run of a tool, so that it starts only once.
//!
//! The inputs are joined for `--split-input-file`. `--dump-pass-pipeline` makes the tool write to
//! its unbuffered standard error as it starts on each, which tells what an error or a crash
//! belongs to. Whenever that account does not add up, the batch is halved; a lone input needs
//! neither flag's help.

use std::ops::Range;
use std::sync::{MutexGuard, PoisonError};

use irsmith_passes::Pipeline;

use super::{DUMP_PIPELINE, Tool};
use crate::crash::{death, start_of_report};
use crate::probe::{Report, Settings, take_reports};
use crate::process::Finished;
use crate::{Abort, Budget, Crash, Syntax, TargetError, is_interrupted};

const SEPARATOR: &str = "// -----\n";
pub(super) const STARTED: &str = "Pass Manager with ";
const OUTERMOST: &str = "builtin.module(";
/// MLIR counts the lines of the whole file anew for each input in it. Scanning this much takes about
/// as long as another start.
const MAX_BYTES_SCANNED: usize = 24 << 20;

/// What became of one input.
#[derive(Clone, Debug, Default)]
pub(super) enum Reply {
    Printed(String),
    /// It did not parse or verify, with these diagnostics.
    Rejected(String),
    /// The pipeline failed on it, with these diagnostics.
    Failed(String),
    Died(Abort),
    #[default]
    NotRun,
}

/// A reply, and what the probe saw: one report, or one for each module of a bundle.
#[derive(Clone, Debug, Default)]
pub(super) struct Answer {
    pub reply: Reply,
    pub reports: Vec<Report>,
}

/// What one run of the tool tells.
enum Attempt {
    /// A reply for each input, of which at least one was run.
    Settled(Vec<Answer>),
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
    /// What the probe is to do, if the tool has it.
    pub probe: Option<&'a Settings>,
    pub budget: Budget,
}

impl Batch<'_> {
    pub fn run(&self, inputs: &[String]) -> Result<Vec<Reply>, TargetError> {
        Ok(self.observe(inputs)?.into_iter().map(|answer| answer.reply).collect())
    }

    pub fn observe(&self, inputs: &[String]) -> Result<Vec<Answer>, TargetError> {
        let mut replies = vec![Answer::default(); inputs.len()];
        let mut pending = vec![(0..inputs.len()).collect::<Vec<_>>()];
        // A crash in a run that could not be accounted for, and the inputs of that run.
        let mut unexplained = None;
        let has_died = |replies: &[Answer], indices: &[usize]| {
            indices.iter().any(|&it| matches!(replies[it].reply, Reply::Died(_)))
        };
        while let Some(mut indices) = pending.pop() {
            if indices.is_empty() {
                continue;
            }
            let later =
                indices.split_off(fitting_in_one_run(indices.iter().map(|&it| &inputs[it])));
            pending.extend((!is_interrupted()).then_some(later));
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
                        .filter(|&index| matches!(replies[index].reply, Reply::NotRun))
                        .collect(),
                );
            }
        }
        // It happens only now and then, and this may be the one sighting of it.
        if let Some((crash, indices)) = unexplained.filter(|(_, it)| !has_died(&replies, it)) {
            replies[indices[indices.len() / 2]].reply = Reply::Died(crash.into());
        }
        Ok(replies)
    }

    /// One run on one input.
    pub fn run_alone(&self, text: &str) -> Result<Reply, TargetError> {
        Ok(self.lone_reply(&self.invoke(&[], text)?.0))
    }

    /// The run, and apart from it the probe's reports on each input that the passes started on.
    fn invoke(
        &self,
        more: &[&str],
        input: &str,
    ) -> Result<(Finished, Vec<Vec<Report>>), TargetError> {
        let arguments = self.tool.arguments(self.pipeline);
        let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
        let dump = Vec::from_iter(self.dumps_pipeline().then_some(DUMP_PIPELINE));
        let flags = [&arguments, &dump[..], self.flags, more].concat();
        let environment = (self.probe)
            .and_then(|settings| Some(self.tool.probe_way().ok()?.environment(settings)));
        let environment = environment.unwrap_or_default();
        let mut finished =
            self.tool.invoke_in(&environment, &flags, input.as_bytes(), self.budget)?;
        // That is a bug, but one which only our own flag meets, and it would hide the pass.
        if !dump.is_empty() && is_crash_in_dump(&finished) {
            self.undumpable().push(self.pipeline.clone());
            return self.invoke(more, input);
        }
        let reports = take_reports(&mut finished.stderr, STARTED);
        Ok((finished, reports))
    }

    fn undumpable(&self) -> MutexGuard<'_, Vec<Pipeline>> {
        self.tool.undumpable.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn dumps_pipeline(&self) -> bool {
        self.tool.has_flag(DUMP_PIPELINE) && !self.undumpable().contains(self.pipeline)
    }

    fn attempt(&self, texts: &[&str]) -> Result<Attempt, TargetError> {
        let (finished, replies) = match texts {
            [text] => {
                let (finished, mut reports) = self.invoke(&[], text)?;
                let (reply, reports) =
                    (self.lone_reply(&finished), reports.pop().unwrap_or_default());
                (finished, Some(vec![Answer { reply, reports }]))
            }
            _ => {
                let (input, lines) = joined(texts);
                let (finished, reports) = self.invoke(&["--split-input-file"], &input)?;
                let replies = self.settle(&finished, &lines);
                let answers = replies.map(|it| with_reports(it, reports, &finished, &lines));
                (finished, answers)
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
        let started = finished.stderr.contains(STARTED) || !self.dumps_pipeline();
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
        // A verifier may reject an input without a word. With no passes, no output means just that.
        if died.is_none() && outputs.len() == lines.len() && self.pipeline.steps.is_empty() {
            let Accounts(accounts) = accounts_by_place(&finished.stderr, lines);
            let reply = |(text, account): (&str, Account)| match text {
                "" => Reply::Rejected(account.diagnostics),
                _ => Reply::Printed(text.to_owned()),
            };
            return Some(outputs.into_iter().zip(accounts).map(reply).collect());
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

/// How many of `texts` go into the next run, which is at least one.
fn fitting_in_one_run<'a>(texts: impl Iterator<Item = &'a String>) -> usize {
    let mut bytes = 0;
    let fits = |(before, text): &(usize, &String)| {
        bytes += text.len();
        before * bytes <= MAX_BYTES_SCANNED
    };
    texts.enumerate().take_while(fits).count()
}

/// Whether the tool died in the middle of a list of passes.
fn is_crash_in_dump(finished: &Finished) -> bool {
    let Some(start) = start_of_report(&finished.stderr) else { return false };
    let Some((_, list)) = finished.stderr[..start].rsplit_once(STARTED) else { return false };
    let is_end = |line: &str| line == ")" || line.starts_with(OUTERMOST) && line.ends_with(')');
    list.contains(OUTERMOST) && !list.lines().any(is_end)
}

/// Gives each input on which the passes started the next of `reports`.
fn with_reports(
    replies: Vec<Reply>,
    reports: Vec<Vec<Report>>,
    finished: &Finished,
    lines: &[Range<usize>],
) -> Vec<Answer> {
    let have_all_started = reports.is_empty() || reports.len() == replies.len();
    let accounts = if have_all_started { Vec::new() } else { accounts(&finished.stderr, lines).0 };
    let mut reports = reports.into_iter();
    let answer = |(at, reply)| {
        let has_started = accounts.get(at).is_none_or(|it: &Account| it.started);
        Answer { reply, reports: has_started.then(|| reports.next()).flatten().unwrap_or_default() }
    };
    replies.into_iter().enumerate().map(answer).collect()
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
        let input = input_named(line, lines);
        // What a launcher says before the tool starts belongs to no input.
        if input.is_some_and(|input| input >= accounts.len()) {
            accounts.push(Account::default());
        }
        in_dump &= line.is_empty() || line.starts_with([' ', ')']) || line.starts_with(OUTERMOST);
        if let Some(account) = accounts.last_mut().filter(|_| !in_dump) {
            account.diagnostics.extend([line, "\n"]);
        }
    }
    Accounts(accounts)
}

/// The input that a line of a diagnostic is about. Older releases say where the input starts, and
/// newer ones count lines through the file.
fn input_named(line: &str, lines: &[Range<usize>]) -> Option<usize> {
    let place = line.trim_start_matches("within split at ").strip_prefix("<stdin>:")?;
    let number = place.split([' ', ':']).next()?.parse().ok()?;
    lines.iter().position(|range| range.contains(&number))
}

/// Gives each input the diagnostics that name a place in it.
fn accounts_by_place(stderr: &str, lines: &[Range<usize>]) -> Accounts {
    let (mut accounts, mut input) = (vec![Account::default(); lines.len()], None);
    for line in stderr.lines() {
        input = input_named(line, lines).or(input.filter(|_| !line.starts_with(STARTED)));
        input.into_iter().for_each(|at| accounts[at].diagnostics.extend([line, "\n"]));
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

#[test]
fn a_run_takes_fewer_inputs_the_larger_they_are_but_never_none() {
    let fitting = |bytes: usize| fitting_in_one_run(std::iter::repeat_n(&"x".repeat(bytes), 500));
    assert_eq!([fitting(10), fitting(1 << 20), fitting(2 * MAX_BYTES_SCANNED)], [500, 5, 1]);
}
