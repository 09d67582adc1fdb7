//! Help, colour and progress.

use crate::{IRSMITH, Scratch};

const ESCAPE: char = '\u{1b}';

#[test]
fn the_help_of_every_command_has_an_example() {
    let scratch = Scratch::new();
    let help = scratch.irsmith("--help").exits(0).stdout;
    let listing = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listing.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = names.filter(|&name| name != "help").collect();
    assert!(commands.contains(&"run") && commands.contains(&"completions"), "{help}");
    for command in commands {
        let help = scratch.irsmith(&format!("{command} --help")).exits(0);
        help.says("Example").says(&format!("\n  irsmith {command}"));
    }
}

#[test]
fn no_color_switches_colour_off_on_a_terminal() {
    let scratch = Scratch::new();
    let has_colour = |setting: &str, arguments: &str| {
        // `script` runs a command on a pseudo-terminal.
        let command = shlex::try_quote(IRSMITH).unwrap() + " " + arguments;
        let command = shlex::try_quote(&command).unwrap();
        let shown = format!("-i TERM=xterm {setting} script --quiet --command {command} /dev/null");
        let shown = scratch.run("env", &shown).stdout;
        assert!(shown.contains("Usage") || shown.contains("cases"), "{shown}");
        // A colour is `ESC [ numbers m`. Other sequences move the cursor.
        let mut sequences = shown.split(ESCAPE).skip(1);
        sequences.any(|it| it.chars().find(char::is_ascii_alphabetic) == Some('m'))
    };
    for arguments in
        ["--help", "run --no-such-flag", "run --time 0.3s -j 1 --pipeline cse --seed 1"]
    {
        assert!(has_colour("", arguments), "{arguments}");
        assert!(!has_colour("NO_COLOR=1", arguments), "{arguments}");
    }
}

#[test]
fn progress_is_plain_lines_off_a_terminal() {
    let arguments =
        "run --inject stale-replacement-chain --driver builtin --seed 1 --max-findings 1";
    let output = Scratch::new().irsmith(arguments).exits(1).says(" s: found ");
    assert!(!(output.stdout + &output.stderr).contains([ESCAPE, '\r']));
}
