#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| judgecall::fuzzing::bot_reply(&String::from_utf8_lossy(input)));
