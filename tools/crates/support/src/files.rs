//! Reading and writing whole files, with errors that name them.
//!
//! Writes are atomic: a reader, or a kill, finds the old file or the new one. The exceptions are
//! scratch files, a file with hard links, and one that another program holds open on Windows.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::diagnostic::Diagnostic;
use crate::{text, units};

/// The limit on sources and settings, far above what any judge takes.
pub const TEXT_LIMIT: u64 = 16 * units::MB;

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || format!("{} is over the limit of {}", path.display(), units::size(limit));
    let cannot_read = || format!("cannot read {}", path.display());
    let file = File::open(path).with_context(cannot_read)?;
    let length = file.metadata().with_context(cannot_read)?.len();
    if length > limit {
        bail!(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    if bytes.len() as u64 > limit {
        bail!(too_large());
    }
    Ok(bytes)
}

/// Reads text in any encoding that [`text::decode`] knows.
pub fn read_text(path: &Path) -> Result<String> {
    text::decode_stored(&read(path, TEXT_LIMIT)?).ok_or_else(|| {
        Diagnostic::new(format!("{} is not UTF-8, UTF-16 or GBK text", path.display()))
            .help("save it as UTF-8")
            .into()
    })
}

/// Writes a file, replacing one that is there and keeping its links and permissions. Equal
/// contents are left alone, so that cargo sees no change.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let contents = contents.as_ref();
    if read(path, contents.len() as u64).is_ok_and(|present| present == contents) {
        return Ok(());
    }
    replace(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes the new `text` of a file that came from [`read_text`], with the line ends that it had.
pub fn edit(path: &Path, text: &str) -> Result<()> {
    let has_crlf = read(path, TEXT_LIMIT).is_ok_and(|present| present.contains(&b'\r'));
    write(path, text.replace('\n', if has_crlf { "\r\n" } else { "\n" }))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let real = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let staged = stage(&real, contents)?;
    if let Ok(present) = fs::metadata(&real) {
        // A rename would part it from its other names. After a kill the staged copy is left.
        #[cfg(unix)]
        if present.is_file() && std::os::unix::fs::MetadataExt::nlink(&present) > 1 {
            return fs::write(&real, contents);
        }
        staged.as_file().set_permissions(present.permissions())?;
    }
    match fs::rename(staged.path(), &real) {
        // Windows may not let a file that an editor has open be replaced, and still let it be written.
        Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied => {
            fs::write(&real, contents)
        }
        renamed => renamed,
    }
}

/// Writes a file unless one is there. Says whether it did.
pub fn create(path: &Path, contents: impl AsRef<[u8]>) -> Result<bool> {
    let created = stage(path, contents.as_ref()).and_then(|staged| {
        staged.as_file().sync_all()?;
        match staged.persist_noclobber(path) {
            Ok(_) => Ok(true),
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            Err(failure) => Err(failure.error),
        }
    });
    created.with_context(|| format!("cannot write {}", path.display()))
}

/// A new file beside `path`, to be renamed over it when it is whole.
pub fn stage(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `create_new` gives the permissions of an ordinary file; a temporary one would be private.
    let mut staged =
        tempfile::Builder::new().prefix(".spar-").make_in(folder, |path| File::create_new(path))?;
    staged.as_file_mut().write_all(contents)?;
    Ok(staged)
}

/// A new, empty scratch file. Emptying an old one and writing it again would make ext4 flush it
/// to disk; a new one stays in memory.
pub fn create_afresh(path: &Path) -> io::Result<File> {
    if fs::symlink_metadata(path).is_ok_and(|present| present.is_file()) {
        let _ = fs::remove_file(path);
    }
    File::create(path)
}

/// Waits for the lock that `path` stands for, and holds it until the file is dropped.
pub fn lock(path: &Path) -> Result<File> {
    let locked = || -> io::Result<File> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let file = File::options().create(true).truncate(false).write(true).open(path)?;
        file.lock()?;
        Ok(file)
    };
    locked().with_context(|| format!("cannot lock {}", path.display()))
}

/// What is in `folder`. One that does not exist is empty.
pub fn entries_in(folder: &Path) -> Result<Vec<fs::DirEntry>> {
    match fs::read_dir(folder).and_then(Iterator::collect) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot list {}", folder.display())),
    }
}

/// The names in `folder`, without hidden ones.
pub fn names_in(folder: &Path) -> Result<Vec<String>> {
    let names = entries_in(folder)?.into_iter().filter_map(|it| it.file_name().into_string().ok());
    Ok(names.filter(|name| !name.starts_with('.')).collect())
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}
