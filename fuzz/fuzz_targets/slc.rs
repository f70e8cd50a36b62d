//! SLC files. The prefix makes every input go to the XML reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::check_file(&[b"<?xml ", bytes].concat()));
