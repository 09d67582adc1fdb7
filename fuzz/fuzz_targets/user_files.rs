#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| irsmith::readers::user_file(text));
