/// An FNV-1a hash of a source file, whatever its line endings.
pub fn stamp(source: &[u8]) -> u64 {
    source.iter().filter(|&&byte| byte != b'\r').fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
