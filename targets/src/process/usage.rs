//! What a running process uses, as `/proc` tells.

use std::fs;
use std::time::Duration;

/// What a process and its descendants use. All zero where there is no `/proc`.
#[derive(Default)]
pub(super) struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    pub is_runnable: bool,
}

impl Usage {
    pub fn of(root: i32) -> Self {
        let mut usage = Self::default();
        let mut pending = vec![root];
        while let Some(pid) = pending.pop() {
            let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
            // Numbered as in proc(5); the second field is the name, and may hold spaces.
            let fields: Vec<_> =
                stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
            let field = |number: usize| {
                fields.get(number - 3).and_then(|text| text.parse::<u64>().ok()).unwrap_or(0)
            };
            usage.is_runnable |= matches!(fields.first(), Some(&("R" | "D")));
            usage.cpu += Duration::from_millis(
                (field(14) + field(15)) * 1000 / rustix::param::clock_ticks_per_second(),
            );
            usage.memory += field(24) * rustix::param::page_size() as u64;
            let children =
                fs::read_to_string(format!("/proc/{pid}/task/{pid}/children")).unwrap_or_default();
            pending
                .extend(children.split_whitespace().filter_map(|child| child.parse::<i32>().ok()));
        }
        usage
    }
}
