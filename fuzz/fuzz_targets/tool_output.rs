#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| irsmith::readers::tool_output(text));
