//! The table of results.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
    Instructions,
    OpsASecond,
    CasesASecond,
}

impl Unit {
    fn show(self, amount: f64) -> String {
        match self {
            Self::Seconds if amount < 1.0 => format!("{:.2} ms", amount * 1e3),
            Self::Seconds => format!("{amount:.2} s"),
            Self::Bytes => format!("{:.1} MB", amount / 1e6),
            Self::Instructions => format!("{:.1} M instr.", amount / 1e6),
            Self::OpsASecond => format!("{amount:.0} ops/s"),
            Self::CasesASecond => format!("{amount:.0} cases/s"),
        }
    }
}

/// What a figure must reach, in multiples of its baseline.
#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
    /// The baseline must be at least this many times the figure.
    TimesLess(f64),
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(bound) => write!(f, ">= {bound}"),
            Self::AtMost(bound) => write!(f, "<= {}", (bound * 1e3).round() / 1e3),
            Self::TimesLess(bound) => write!(f, "<= 1/{bound}"),
        }
    }
}

pub struct Row {
    what: String,
    unit: Unit,
    figure: f64,
    baseline: f64,
    goal: Goal,
}

impl Row {
    pub fn new(
        what: impl Into<String>,
        unit: Unit,
        figure: f64,
        baseline: f64,
        goal: Goal,
    ) -> Self {
        Self { what: what.into(), unit, figure, baseline, goal }
    }

    pub fn is_met(&self) -> bool {
        let ratio = self.figure / self.baseline;
        // A difference of two measurements that is not positive is noise, and shows nothing.
        let is_sound = self.figure > 0.0 && self.baseline > 0.0;
        is_sound
            && match self.goal {
                Goal::AtLeast(bound) => ratio >= bound,
                Goal::AtMost(bound) => ratio <= bound,
                Goal::TimesLess(bound) => ratio * bound <= 1.0,
            }
    }

    pub fn print(&self, line: &str) {
        let ratio = match self.goal {
            Goal::TimesLess(_) => format!("1/{:.1}", self.baseline / self.figure),
            Goal::AtLeast(_) | Goal::AtMost(_) => format!("{:.3}", self.figure / self.baseline),
        };
        print_cells([
            line,
            &self.what,
            &self.unit.show(self.figure),
            &self.unit.show(self.baseline),
            &ratio,
            &self.goal.to_string(),
            if self.is_met() { "met" } else { "NOT MET" },
        ]);
    }
}

pub fn print_heading() {
    print_cells(["line", "what", "figure", "baseline", "ratio", "goal", ""]);
}

fn print_cells([line, what, figure, baseline, ratio, goal, verdict]: [&str; 7]) {
    println!("{line:<12}{what:<52}{figure:>18}{baseline:>18}{ratio:>10}{goal:>10}  {verdict}");
}
