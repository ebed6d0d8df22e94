//! The code around the TIFF, PNG and `.npy` decoders, and the GeoTIFF keys.
#![no_main]

libfuzzer_sys::fuzz_target!(init: landbridge_fuzz::use_one_thread(), |file: &[u8]| {
    if matches!(file, [b'I', b'I', ..] | [b'M', b'M', ..] | [0x89 | 0x93, ..]) {
        landbridge_fuzz::read_grid(file);
    }
});
