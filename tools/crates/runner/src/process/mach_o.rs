//! The stack size in a macOS executable. The system caps `RLIMIT_STACK` at 64 MB, but a size that
//! the linker wrote into the file overrides it.

use support::units::{KB, MB};

/// On Apple silicon the linker refuses anything larger.
const MAX_STACK: u64 = 512 * MB;
const PAGE: u64 = 16 * KB;

pub(super) fn stack_flag(bytes: u64) -> String {
    format!("-Wl,-stack_size,{:#x}", bytes.min(MAX_STACK).next_multiple_of(PAGE))
}

/// `None` unless `image` starts a 64-bit Mach-O file that states a stack size.
#[cfg(any(unix, test))]
pub(super) fn linked_stack(image: &[u8]) -> Option<u64> {
    const LC_MAIN: u32 = 0x8000_0028;
    let word = |at: usize| Some(u32::from_le_bytes(*image.get(at..)?.first_chunk()?));
    word(0).filter(|&magic| magic == 0xFEED_FACF)?;
    let mut command = 32;
    while word(command)? != LC_MAIN {
        command += word(command + 4).filter(|&size| size > 0)? as usize;
    }
    Some(u64::from_le_bytes(*image.get(command + 16..)?.first_chunk()?)).filter(|&size| size > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_linker_gets_whole_pages_within_its_limit() {
        assert_eq!(stack_flag(256 * MB + 1), "-Wl,-stack_size,0x10004000");
        assert_eq!(stack_flag(2048 * MB), "-Wl,-stack_size,0x20000000");
    }

    #[test]
    fn the_size_is_read_from_the_entry_point_command() {
        let image = |stack: u32| -> Vec<u8> {
            let header = [0xFEED_FACF, 0, 0, 2, 2, 40, 0, 0];
            let commands = [0x19, 16, 0, 0, 0x8000_0028, 24, 0x4000, 0, stack, 0];
            header.into_iter().chain(commands).flat_map(u32::to_le_bytes).collect()
        };
        assert_eq!(linked_stack(&image(1 << 28)), Some(256 * MB));
        assert_eq!(linked_stack(&image(0)), None);
        assert_eq!(linked_stack(&image(1 << 28)[..50]), None);
        assert_eq!(linked_stack(b"#!/bin/sh\n"), None);
    }
}
