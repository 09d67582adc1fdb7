use std::collections::{BTreeMap, BTreeSet};

use arbitrary::Unstructured;
use irsmith_generators::conversion_case;
use irsmith_ir::Fault;
use irsmith_oracles::{Counters, check_conversion};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{Config, UndoStep};

use crate::{cases, failure, setting};

const ACTIONS: usize = 26;

#[test]
fn generated_cases_pass_and_exercise_everything() {
    let (mut counters, count) = (Counters::default(), setting("IRSMITH_CASES", 4000));
    for (module, set) in cases(setting("IRSMITH_SEED", 0), count) {
        if let Some(failure) = failure(check_conversion(&module, &set, &mut counters)) {
            panic!("{failure}\n{module}\n{set}");
        }
    }
    counters.group("").for_each(|(name, times)| println!("{name} {times}"));
    assert_eq!(counters.group("committed/").count(), ACTIONS);
    assert_eq!(counters.group("rolled-back/").count(), ACTIONS);
    assert_eq!(counters.group("oracle/").count(), 9);
    // A driver that refused most of what it is asked would break no promise.
    assert!(counters.get("conversion/succeeded") > count / 2);
    assert!(counters.get("conversion/misuse") < count / 25);
    assert!(counters.get("conversion/scripts-made-invalid-ir") < count / 100);
}

/// Each action must meet each setting, or a fault that needs both could never show.
#[test]
fn every_action_is_generated_under_every_setting() {
    let mut seen = BTreeMap::<String, BTreeSet<String>>::new();
    for (module, set) in cases(5, 9000) {
        let mut counters = Counters::default();
        let _ = check_conversion(&module, &set, &mut counters);
        let Config { mode, folding, rollback, materialize, .. } = set.config;
        let settings = [
            format!("{mode:?}"),
            format!("folding {folding:?}"),
            format!("materialize {materialize}"),
            format!("rollback {rollback}, listener {}", set.listener),
        ];
        for setting in settings {
            let calls = counters.group("committed/").chain(counters.group("rolled-back/"));
            let actions = calls.map(|call| call.0).filter(|name| !name.starts_with("fold-"));
            seen.entry(setting).or_default().extend(actions.map(str::to_owned));
        }
    }
    assert_eq!(seen.len(), 12);
    for (setting, actions) in seen {
        let needs_other_setting = |action: &str| match action {
            "legalize" => ["Partial", "Analysis"].contains(&setting.as_str()),
            _ => setting.starts_with("rollback true"),
        };
        let absent =
            ["legalize", "replace-some-uses"].into_iter().filter(|it| needs_other_setting(it));
        assert_eq!(
            actions.len(),
            ACTIONS - 2 - absent.count(),
            "under {setting} there are only {actions:?}"
        );
    }
}

#[test]
fn each_planted_fault_is_found() {
    let faults = Fault::ALL.iter().skip_while(|&&fault| fault != Fault::PendingCastErased);
    for &fault in faults.take(18) {
        let _guard = Fault::inject(Some(fault));
        let cases_needed = |seed| {
            let found = cases(seed, 10_000).position(|(module, set)| {
                failure(check_conversion(&module, &set, &mut Counters::default())).is_some()
            });
            1 + found.unwrap_or_else(|| panic!("{} was not found", fault.name()))
        };
        let mut needed: Vec<_> = (0..setting("IRSMITH_SEEDS", 1)).map(cases_needed).collect();
        needed.sort_unstable();
        let median = (needed[(needed.len() - 1) / 2] + needed[needed.len() / 2]) as f64 / 2.0;
        println!("{}: median {median}, worst {}", fault.name(), needed[needed.len() - 1]);
    }
}

#[test]
fn leaving_out_a_step_of_the_undo_log_is_noticed() {
    for &step in UndoStep::ALL {
        let found = cases(0, 20_000).position(|(module, mut set)| {
            set.config.omitted_undo = Some(step);
            failure(check_conversion(&module, &set, &mut Counters::default())).is_some()
        });
        let found = found.unwrap_or_else(|| panic!("nothing shows that {step:?} is left out"));
        println!("{step:?}: after {} cases", found + 1);
    }
}

#[test]
fn cases_verify_and_sets_read_back() {
    let simplest = conversion_case(&mut Unstructured::new(&[]));
    for (module, set) in cases(1, 500).chain([simplest]) {
        module.verify().unwrap_or_else(|error| panic!("{error}\n{module}"));
        assert_eq!(set.to_string().parse(), Ok(set));
    }
}

/// A reducer pairs any simpler set with any smaller module, and must meet no false alarm.
#[test]
fn simplified_sets_pass_on_other_modules() {
    for (step, ((module, _), (_, mut set))) in cases(2, 150).zip(cases(3, 150)).enumerate() {
        for _ in 0..6 {
            let verdict = check_conversion(&module, &set, &mut Counters::default());
            assert_eq!(failure(verdict), None, "{module}\n{set}");
            let mut simpler = set.simplifications();
            set = simpler.swap_remove(step * 7 % simpler.len());
        }
    }
}

#[test]
fn simplifying_ends_with_the_empty_set() {
    for (_, set) in cases(4, 3) {
        let chain = std::iter::successors(Some(set), |set| set.simplifications().pop());
        assert_eq!(chain.take(2000).last(), Some(PatternSet::default()));
    }
}
