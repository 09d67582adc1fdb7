//! Runs that are cut short, or whose reader goes away.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::{IRSMITH, Output, Scratch};

fn start(scratch: &Scratch, command: &str) -> Child {
    let words = shlex::split(command).unwrap();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).current_dir(scratch.path("")).stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let mut ticks = (0..2400).inspect(|_| std::thread::sleep(Duration::from_millis(50)));
    assert!(ticks.any(|_| is_so()), "never so: {what}");
}

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn finish(child: Child) -> Output {
    Output::from(child.wait_with_output().unwrap())
}

#[test]
fn an_interrupted_run_says_so_and_is_not_clean_but_nohup_holds() {
    let scratch = Scratch::new();
    let run =
        start(&scratch, &format!("nohup '{IRSMITH}' run --pipeline cse --time 1h -j 1 --json"));
    wait_until("it has started", || scratch.path("irsmith-out/campaigns").exists());
    // A second signal would end it at once, with no summary.
    signal(&run, Signal::HUP);
    std::thread::sleep(Duration::from_millis(200));
    signal(&run, Signal::TERM);
    assert_eq!(finish(run).exits(2).json()["interrupted"], true);
}

#[test]
fn an_interrupted_run_keeps_a_crash_that_it_has_not_reduced() {
    let scratch = Scratch::new();
    scratch.write("crashed", "");
    scratch.fake_tool("*cse*arith.xori*", "echo >> crashed; sleep 0.2; kill -SEGV $$");
    let run = start(
        &scratch,
        &format!(
            "'{IRSMITH}' run --opt ./tool --pipeline cse --dialects arith --time 1h -j 1 --seed 2 --json"
        ),
    );
    wait_until("the tool has crashed", || !scratch.read("crashed").is_empty());
    signal(&run, Signal::INT);
    assert_eq!(finish(run).exits(1).findings("kind")[0], "crash");
}

#[test]
fn an_interrupted_replay_gives_the_results_so_far() {
    let scratch = Scratch::new();
    scratch.write(
        "x.mlir",
        "func.func @f(%a: i8) -> i8 {\n  %b = arith.xori %a, %a : i8\n  return %b : i8\n}",
    );
    scratch.fake_tool("*cse*arith.xori*", "kill -SEGV $$");
    let path = scratch
        .irsmith("check x.mlir --opt ./tool --pipeline cse --json")
        .exits(1)
        .findings("path");
    for name in ["a", "b", "c"] {
        scratch.write(&format!("three/{name}.mlir"), scratch.read(&path[0]));
    }
    scratch.write("runs", "");
    scratch.fake_tool("*cse*arith.xori*", "echo >> runs; [ $(wc -l < runs) = 1 ] || sleep 600");
    let replay =
        start(&scratch, &format!("'{IRSMITH}' replay three --opt ./tool --timeout 10m --json"));
    wait_until("it is at the second file", || scratch.read("runs").len() == 2);
    signal(&replay, Signal::INT);
    let replayed = finish(replay).exits(2);
    assert_eq!((replayed.count("fixed"), replayed.count("not_judged")), (1, 2));
}

#[test]
fn a_tool_ends_when_irsmith_is_killed() {
    let scratch = Scratch::new();
    scratch.write("sum.mlir", crate::SUM);
    scratch.write("sleeper", "");
    scratch.fake_tool("*cse*arith.addi*", "sleep 600 & echo $! >> sleeper; wait");
    let mut check = start(
        &scratch,
        &format!("'{IRSMITH}' check sum.mlir --opt ./tool --pipeline cse --timeout 10m"),
    );
    wait_until("the tool sleeps", || scratch.read("sleeper").ends_with('\n'));
    check.kill().unwrap();
    check.wait().unwrap();
    let state =
        || std::fs::read_to_string(format!("/proc/{}/stat", scratch.read("sleeper").trim()));
    wait_until("the tool has ended", || state().map_or(true, |it| it.contains(") Z ")));
}

#[test]
fn a_run_goes_on_when_nobody_reads_its_output() {
    let scratch = Scratch::new();
    let mut run = start(
        &scratch,
        &format!("'{IRSMITH}' run --inject block-erased-at-once --cases 3000 --seed 1"),
    );
    drop((run.stdout.take(), run.stderr.take()));
    assert_eq!(run.wait().unwrap().code(), Some(1));
    assert!(scratch.irsmith("replay irsmith-out --json").json()["cases"].as_u64() > Some(1));
}
