//! A bar on a terminal, and a plain line now and then anywhere else. Both go to standard error.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Options;
use crate::summary::{Entry, counted};

const LINE_EVERY: Duration = Duration::from_secs(10);
const STEPS: u64 = 1000;

pub(super) struct Progress {
    bar: ProgressBar,
    time: Option<Duration>,
    cases: Option<u64>,
    last_line: Instant,
}

impl Progress {
    pub fn new(options: &Options) -> Self {
        let style = ProgressStyle::with_template("{elapsed:>4} {bar:30.cyan/blue} {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::new(STEPS).with_style(style),
            time: options.time,
            cases: options.cases,
            last_line: Instant::now(),
        }
    }

    pub fn update(&mut self, cases: u64, findings: usize, is_finishing: bool) {
        let by_time = self.time.map_or(0.0, |time| self.bar.elapsed().div_duration_f64(time));
        let by_cases = self.cases.map_or(0.0, |most| cases as f64 / most as f64);
        let status = format!(
            "{}, {}{}",
            counted(cases, "case"),
            counted(findings as u64, "finding"),
            if is_finishing { ", finishing" } else { "" }
        );
        if !self.bar.is_hidden() {
            self.bar.set_position((by_time.max(by_cases).min(1.0) * STEPS as f64) as u64);
            self.bar.set_message(status);
        } else if self.last_line.elapsed() >= LINE_EVERY {
            self.last_line = Instant::now();
            note!("{:>4} s: {status}", self.bar.elapsed().as_secs());
        }
    }

    pub fn announce(&self, entry: &Entry) {
        let line = format!("{:>4} s: found {}", self.bar.elapsed().as_secs(), entry.headline());
        self.bar.suspend(|| note!("{line}"));
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}
