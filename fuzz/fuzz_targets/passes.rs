#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| irsmith::Property::Passes.check(bytes).unwrap());
