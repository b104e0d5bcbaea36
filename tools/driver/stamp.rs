/// An FNV-1a hash of a source file, whatever its line endings.
pub fn stamp(source: &str) -> u64 {
    let bytes = source.trim_start_matches('\u{feff}').bytes();
    bytes.filter(|byte| !b"\r\n".contains(byte)).fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
