//! What the probe writes to a tool's standard error, a line of JSON for each record.

use serde::Deserialize;

use super::FOLDER;

const PREFIX: &str = "irsmith-probe: ";

/// What the probe saw on one input. It is empty if there was no probe.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The patterns and folders that succeeded, each once, in the order of their first success.
    pub fired: Vec<String>,
    /// Patterns that a driver had. One report of a batch has each, and not every report.
    pub offered: Vec<Offered>,
    /// How often a pattern was tried.
    pub attempts: u64,
    /// How many rollbacks were forced.
    pub undone: u64,
    /// How many conversions ran that could have rolled back.
    pub conversions: u64,
    /// Whether the probe kept a pattern from doing harm, so that the output is not the tool's own.
    pub was_rescued: bool,
    /// Each success, if that was asked for.
    pub applied: Vec<Applied>,
    /// The same with digests, if that was asked for.
    pub steps: Vec<Step>,
    /// All that was out of the ordinary, in order.
    pub events: Vec<Event>,
    /// Where the tool was when it got a fatal signal.
    pub death: Option<Death>,
    pub(crate) hello: Option<Hello>,
}

/// A pattern that a driver had.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offered {
    /// Its name.
    pub pattern: String,
    /// The op that it is tried on, unless it takes any.
    pub root: Option<String>,
}

/// A success of a pattern or a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Applied {
    /// The outermost pass that was running.
    pub pass: Option<String>,
    /// Its name, which for a folder is `fold OP`.
    pub pattern: String,
    /// The names of the ops that it made.
    pub made: Vec<String>,
}

/// A success of a pattern, with digests of the IR's text.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Step {
    pub pattern: String,
    pub before: u64,
    pub after: u64,
}

/// Something out of the ordinary.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Event {
    /// The outermost pass that was running.
    pub pass: Option<String>,
    /// The pattern or the folder that it is about.
    pub pattern: Option<String>,
    /// What was seen.
    #[serde(flatten)]
    pub observation: Observation,
    /// The IR before the pattern, if that was in focus.
    pub before: Option<String>,
    /// The IR after it, or after its rollback.
    pub after: Option<String>,
}

/// What was seen.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "record", rename_all = "kebab-case")]
pub enum Observation {
    /// A pattern ran under a driver that changes the IR at once.
    Attempt(Attempt),
    /// A conversion pattern succeeded, and its root is still there and still not legal.
    RootLeft {
        /// The root's name.
        op: String,
    },
    /// The IR differs from what it was before work that the conversion driver has undone.
    Undone(Undone),
    /// An op met an unusual end.
    Erasure(Erasure),
    /// The greedy driver keeps coming back to the same IR.
    Cycle {
        /// One round.
        patterns: Vec<String>,
    },
    /// The greedy driver has given up, or a driver or a pattern takes unusually long.
    Busy {
        /// Those that ran last.
        patterns: Vec<String>,
    },
}

/// What a pattern said, and what it did.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Attempt {
    /// Its result.
    pub succeeded: bool,
    /// Whether the IR was seen to change.
    pub changed: bool,
    /// Whether all of the IR was looked at.
    pub whole: bool,
    /// The changes that the rewriter was not told of.
    pub silent: Vec<String>,
    /// Whether the IR is known to have been valid before.
    pub was_valid: bool,
    /// What the verifier says afterwards.
    pub complaint: Option<String>,
}

/// What a rollback left behind.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Undone {
    /// Why there was one.
    pub cause: UndoCause,
    /// The changes that are still there.
    pub left: Vec<String>,
}

/// Why the conversion driver undid a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UndoCause {
    /// It failed.
    Failed,
    /// Its output could not be legalized.
    Illegal,
    /// Either of those, after other patterns had run inside it.
    Nested,
    /// It failed with rollback off, so that nothing was undone.
    NoRollback,
    /// By [`Force::Single`](super::Force::Single).
    Single,
    /// By [`Force::Deep`](super::Force::Deep).
    Deep,
    /// By [`Force::Conversions`](super::Force::Conversions).
    Conversion,
}

/// An unusual end of an op.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Erasure {
    /// What happened.
    pub event: ErasureEvent,
    /// The op's name.
    pub op: String,
    /// The pattern that had erased it earlier.
    pub erased_by: Option<String>,
}

/// What happened to an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ErasureEvent {
    /// It was erased or replaced a second time.
    Twice,
    /// It was erased or replaced after an op around it.
    AfterParent,
    /// It was erased while another op used it.
    WithUses,
    /// It was erased without the rewriter.
    Unannounced,
    /// Its memory was touched after it was freed.
    Used,
}

/// Where a tool was when it got a fatal signal.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Death {
    /// Whose code was running.
    pub phase: Phase,
    /// The innermost pattern or folder that had begun and not ended.
    pub pattern: Option<String>,
    /// The outermost pass.
    pub pass: Option<String>,
}

/// Whose code is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// A pass's, or its driver's between two patterns.
    Pass,
    /// A pattern's.
    Pattern,
    /// A folder's.
    Folder,
    /// The conversion driver's, on the output of a pattern.
    Legalizing,
    /// The conversion driver's, in a rollback.
    Undoing,
    /// The probe's own.
    Probe,
}

/// The result of the self-test.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Hello {
    pub protocol: u32,
    pub fits: bool,
    pub guards_ops: bool,
}

#[derive(Deserialize)]
struct Line {
    part: usize,
    #[serde(flatten)]
    record: Record,
}

#[derive(Deserialize)]
#[serde(tag = "record", rename_all = "kebab-case")]
enum Record {
    Hello(Hello),
    Offered {
        patterns: Vec<String>,
        roots: Vec<String>,
    },
    Applied {
        pass: Option<String>,
        pattern: String,
        made: Vec<String>,
    },
    Step(Step),
    Totals {
        fired: Vec<String>,
        attempts: u64,
        undone: u64,
        conversions: u64,
        rescued: bool,
    },
    Died {
        #[serde(flatten)]
        death: Death,
        fired: Vec<String>,
    },
    #[serde(untagged)]
    Event(Event),
}

impl Report {
    fn add(&mut self, record: Record) {
        match record {
            Record::Hello(hello) => self.hello = Some(hello),
            Record::Offered { patterns, roots } => {
                let mut roots = roots.into_iter();
                self.offered.extend(patterns.into_iter().map(|pattern| Offered {
                    pattern,
                    root: roots.next().filter(|root| !root.is_empty()),
                }));
            }
            Record::Applied { pass, pattern, made } => {
                self.applied.push(Applied { pass, pattern, made })
            }
            Record::Step(step) => self.steps.push(step),
            Record::Totals { fired, attempts, undone, conversions, rescued } => {
                self.add_fired(fired);
                self.attempts += attempts;
                self.undone += undone;
                self.conversions += conversions;
                self.was_rescued |= rescued;
            }
            Record::Died { death, fired } => {
                self.add_fired(fired);
                self.death = Some(death);
            }
            Record::Event(event) => self.events.push(event),
        }
    }

    fn add_fired(&mut self, mut fired: Vec<String>) {
        fired.retain(|name| !name.is_empty() && !self.fired.contains(name));
        self.fired.extend(fired);
    }

    /// Those that fired, without the folders.
    pub fn fired_patterns(&self) -> impl Iterator<Item = &String> {
        self.fired.iter().filter(|name| !name.starts_with(FOLDER))
    }

    /// The pattern or the folder whose code, or whose rollback, was running when the tool died.
    pub fn crashed_in(&self) -> Option<&str> {
        self.death.as_ref().filter(|it| it.phase != Phase::Pass)?.pattern.as_deref()
    }

    /// A pattern that was last seen to keep the tool busy.
    pub fn hung_in(&self) -> Option<&str> {
        self.events.iter().rev().find_map(|event| match &event.observation {
            Observation::Busy { patterns } => Observation::representative(patterns),
            _ => None,
        })
    }
}

impl Observation {
    /// The one of several that a finding names, wherever their round was entered.
    pub fn representative(patterns: &[String]) -> Option<&str> {
        patterns.iter().min_by_key(|name| (name.starts_with(FOLDER), *name)).map(String::as_str)
    }
}

/// Takes the probe's lines out of `stderr`. The result has an entry for each line that starts with
/// `start`, or else just one, and in it a report for each module of a bundle that had any.
pub(crate) fn take_reports(stderr: &mut String, start: &str) -> Vec<Vec<Report>> {
    // No bundle is this large, so such a line is not the probe's.
    const MAX_PARTS: usize = 1 << 12;
    if !stderr.contains(PREFIX) {
        return Vec::new();
    }
    let (mut rest, mut inputs) = (String::new(), Vec::<Vec<Report>>::new());
    for line in stderr.split_inclusive('\n') {
        if line.starts_with(start) {
            inputs.push(Vec::new());
        }
        // The tool may have been in the middle of a line of its own.
        let (own, json) = line.split_once(PREFIX).unwrap_or((line, ""));
        rest.push_str(own);
        let parsed = (!json.is_empty()).then(|| serde_json::from_str::<Line>(json).ok());
        let Some(Line { part, record }) = parsed.flatten().filter(|it| it.part < MAX_PARTS) else {
            continue;
        };
        let last = inputs.len().max(1) - 1;
        inputs.resize_with(last + 1, Vec::new);
        let parts = &mut inputs[last];
        parts.resize_with(parts.len().max(part + 1), Report::default);
        parts[part].add(record);
    }
    *stderr = rest;
    inputs
}

#[test]
fn reports_go_to_their_inputs_and_leave_the_tools_own_words() {
    let mut stderr = [
        "START",
        "START",
        r#"error: half a irsmith-probe: {"record":"offered","part":0,"patterns":["A","B"],"roots":["a.b",""]}"#,
        "line",
        r#"irsmith-probe: {"record":"busy","part":1,"pass":"p","patterns":["fold a.b","B"]}"#,
        r#"irsmith-probe: {"record":"died","part":1,"phase":"pattern","pattern":"A","fired":["B"]}"#,
        r#"irsmith-probe: {"record":"cut sh"#,
    ]
    .join("\n");
    let inputs = take_reports(&mut stderr, "START");
    assert_eq!(stderr, "START\nSTART\nerror: half a line\n");
    let [first, second] = &inputs[..] else { panic!("{inputs:?}") };
    assert!(first.is_empty());
    let offered = second[0].offered.iter().map(|it| (&*it.pattern, it.root.as_deref()));
    assert_eq!(Vec::from_iter(offered), [("A", Some("a.b")), ("B", None)]);
    assert_eq!((second[1].crashed_in(), second[1].hung_in()), (Some("A"), Some("B")));
    assert_eq!(second[1].fired, ["B"]);
}
