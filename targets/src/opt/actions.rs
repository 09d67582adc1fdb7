//! Reading what a tool writes with `--log-actions-to`.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::probe::Offered;

/// Each pattern that `log` shows to be tried, with each op that it was tried on.
pub(super) fn attempts(log: &str) -> Vec<Offered> {
    static ATTEMPT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"`apply-pattern pattern: (.*?) \((?:%[^=]*= )?"?(\w+\.[\w.]+)"#)
            .expect("the pattern is a literal")
    });
    let attempt = |parts: regex::Captures| Offered {
        pattern: parts[1].replace("(anonymous namespace)::", ""),
        root: Some(parts[2].to_owned()),
    };
    ATTEMPT.captures_iter(log).map(attempt).sorted().dedup().collect()
}

#[test]
fn an_attempt_has_its_pattern_and_its_op() {
    let log = "begins Action `apply-pattern pattern: (anonymous namespace)::A<B> (%0:2 = a.b %x : i8)`\n\
               completed `apply-pattern`\n\
               begins Action `apply-pattern pattern: C (\"c.d.e\"(%0) : (i8) -> ())`";
    let found = attempts(log).into_iter().map(|it| format!("{} {}", it.pattern, it.root.unwrap()));
    assert_eq!(found.collect_vec(), ["A<B> a.b", "C c.d.e"]);
}
