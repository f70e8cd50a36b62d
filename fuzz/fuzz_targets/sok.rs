//! XSB and SOK files, in any encoding.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::check_file(bytes));
