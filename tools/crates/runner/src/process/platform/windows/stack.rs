//! Sets a program's stack size, which on Windows is a field in its executable's header.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs, io};

use xxhash_rust::xxh64::xxh64;

use crate::process::Program;
use support::files;

/// Gives programs that nobody has passed through [`with_stack`] their stack, where that is safe.
pub(crate) struct Stacks {
    cache: PathBuf,
    copies: Vec<((PathBuf, SystemTime, u64), PathBuf)>,
}

impl Stacks {
    pub(crate) fn new(cache: &Path) -> Stacks {
        Stacks { cache: cache.to_owned(), copies: Vec::new() }
    }

    /// A command for the program, or for its copy, without the arguments. Also gives its stack,
    /// if that was set here.
    pub(crate) fn command(&mut self, program: &Program, bytes: u64) -> (Command, Option<u64>) {
        // With arguments it may be an interpreter, which works only in its own folder.
        let copy = program.args.is_empty().then(|| self.copy(&program.path, bytes)).flatten();
        let mut command = Command::new(copy.as_ref().unwrap_or(&program.path));
        let stack = copy.is_some().then_some(bytes);
        // The copy must still find the DLLs that lie beside the original.
        if let Some(folder) = copy.and(program.path.parent()) {
            let mut folders = folder.as_os_str().to_owned();
            folders.extend([";".into(), env::var_os("PATH").unwrap_or_default()]);
            command.env("PATH", folders);
        }
        (command, stack)
    }

    fn copy(&mut self, typed: &Path, bytes: u64) -> Option<PathBuf> {
        let mut with_suffix = typed.as_os_str().to_owned();
        with_suffix.push(".exe");
        let path = [with_suffix.into(), typed.to_owned()].into_iter().find(|it| it.is_file())?;
        let key = (path.clone(), fs::metadata(&path).ok()?.modified().ok()?, bytes);
        if let Some((_, copy)) = self.copies.iter().find(|(known, _)| *known == key) {
            return Some(copy.clone());
        }
        let copy = with_stack(&path, bytes, &self.cache).ok()?;
        self.copies.push((key, copy.clone()));
        Some(copy)
    }
}

/// A copy of `executable` in `cache` whose stack has this size. One that has it already serves
/// as it is, and so does anything that is no executable, such as a script.
pub fn with_stack(executable: &Path, bytes: u64, cache: &Path) -> io::Result<PathBuf> {
    let original = files::retry(|| fs::read(executable))?;
    let mut image = original.clone();
    if set_stack_reserve(&mut image, bytes).is_none() || image == original {
        return Ok(executable.to_owned());
    }
    // Named by its contents, a copy never has to be replaced while it runs.
    let mut name = executable.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{:016x}.exe", xxh64(&image, 0)));
    let copy = cache.join(name);
    if !copy.exists() {
        files::create(&copy, &image).map_err(|error| io::Error::other(format!("{error:#}")))?;
    }
    Ok(copy)
}

/// Writes the optional header's `SizeOfStackReserve`, as the linker's `/STACK` does.
fn set_stack_reserve(image: &mut [u8], bytes: u64) -> Option<()> {
    let offset = u32::from_le_bytes(*image.strip_prefix(b"MZ")?.get(0x3A..)?.first_chunk()?);
    let header = image.get_mut(offset as usize..).filter(|it| it.starts_with(b"PE\0\0"))?;
    let optional = header.get_mut(24..)?;
    let (width, most) = match optional.first_chunk()? {
        [0x0B, 0x01] => (4, 1 << 30),
        [0x0B, 0x02] => (8, 1 << 40),
        _ => return None,
    };
    optional.get_mut(72..72 + width)?.copy_from_slice(&bytes.min(most).to_le_bytes()[..width]);
    Some(())
}
