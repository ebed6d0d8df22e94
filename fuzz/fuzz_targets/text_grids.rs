//! CSV, plain text, JSON, printed arrays, ESRI ASCII grids and Moving AI maps.
#![no_main]

libfuzzer_sys::fuzz_target!(init: landbridge_fuzz::use_one_thread(), |file: &[u8]| landbridge_fuzz::read_grid(file));
