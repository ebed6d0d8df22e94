//! Cost tables and lists of pairs.
#![no_main]

use std::collections::HashSet;

use landbridge_io::{parse_cost_table, parse_pairs};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for options in landbridge_fuzz::settings(file) {
        let table = parse_cost_table(file, &options).unwrap_or_default();
        let mut seen = HashSet::new();
        for (value, cost) in table {
            assert!(value.is_finite() && cost.is_none_or(f64::is_finite));
            assert!(seen.insert((value + 0.0).to_bits()));
        }
    }
    assert!(parse_pairs(file).map_or(true, |pairs| !pairs.is_empty()));
});
