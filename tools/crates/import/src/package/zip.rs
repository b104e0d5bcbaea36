//! Lists a zip on disk. An entry is unpacked only as it is read, and is held to its stated size.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use flate2::CrcReader;
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive};

use puzzle::Contents;
use support::text;

/// A file's path. A temporary file lasts as long as any of its parts is in use.
pub(super) type Place = Arc<dyn AsRef<Path> + Send + Sync>;

pub(super) struct Entry {
    /// Relative, with `/` between the parts. A folder's ends with one.
    pub path: String,
    pub contents: Contents,
    pub is_link: bool,
}

/// Copies a stream to disk, where it can be read in any order.
pub(super) fn spool(mut reader: impl Read) -> Result<Place> {
    let mut file = tempfile::NamedTempFile::new().context("cannot make a temporary file")?;
    io::copy(&mut reader, &mut file).context("cannot copy it to a temporary file")?;
    Ok(Arc::new(file.into_temp_path()))
}

pub(super) fn open_part(place: &Place, range: &Range<u64>) -> io::Result<impl Read + use<>> {
    let mut file = File::open((**place).as_ref())?;
    file.seek(SeekFrom::Start(range.start))?;
    Ok(file.take(range.end - range.start))
}

pub(super) fn each_entry(place: &Place, mut take: impl FnMut(Entry) -> Result<()>) -> Result<()> {
    let file = File::open((**place).as_ref())?;
    let mut unclaimed = file.metadata()?.len();
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let zip =
        ZipArchive::from_file(file, &mut buffer).context("the zip is damaged or incomplete")?;
    let mut entries = zip.entries(&mut buffer);
    while let Some(entry) = entries.next_entry().context("the zip is damaged")? {
        let raw = entry.file_path().as_bytes();
        let path = text::decode_lossy(raw).replace('\\', "/");
        let path = path.trim_start_matches("./").to_owned();
        let leaves = path.starts_with('/')
            || path.get(1..2) == Some(":")
            || path.split('/').any(|part| part == "..");
        ensure!(!leaves, "the entry `{}` points outside the zip", text::clip_end(raw, 60));
        ensure!(
            !entry.flags().is_encrypted(),
            "the zip has a password; unpack it, and import the folder"
        );
        let is_deflated = match entry.compression_method() {
            CompressionMethod::STORE => false,
            CompressionMethod::DEFLATE => true,
            _ => bail!("only deflate is supported; unpack the zip, and import the folder"),
        };
        let located = zip.get_entry(entry.wayfinder()).context("the zip is damaged")?;
        let (start, end) = located.compressed_data_range();
        // Entries that share their data can expand without end.
        unclaimed = (end.checked_sub(start).and_then(|length| unclaimed.checked_sub(length)))
            .context("the zip is damaged: its entries overlap")?;
        let (size, checksum) = (entry.uncompressed_size_hint(), entry.crc32());
        let (place, name) = (place.clone(), path.clone());
        let contents = Contents::new(size, move || {
            let packed = open_part(&place, &(start..end))?;
            let reader: Box<dyn Read> = match is_deflated {
                true => Box::new(flate2::read::DeflateDecoder::new(packed)),
                false => Box::new(packed),
            };
            let reader = CrcReader::new(reader);
            Ok(Box::new(Verified { reader, left: size, checksum, name: name.clone() }))
        });
        take(Entry { path, contents, is_link: entry.mode().is_symlink() })?;
    }
    Ok(())
}

/// The stated size was counted against the limit, so it must not be a lie.
struct Verified {
    reader: CrcReader<Box<dyn Read>>,
    left: u64,
    checksum: u32,
    name: String,
}

impl Read for Verified {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let failed = |why: &dyn std::fmt::Display| {
            io::Error::other(format!("cannot unpack `{}`: {why}", text::escape(&self.name)))
        };
        let length = self.reader.read(buffer).map_err(|error| failed(&error))?;
        let is_end = length == 0 && !buffer.is_empty();
        match self.left.checked_sub(length as u64) {
            Some(left) if !is_end || left == 0 && self.reader.crc().sum() == self.checksum => {
                self.left = left;
                Ok(length)
            }
            _ => Err(failed(&"it is damaged: its size or checksum is not as stated")),
        }
    }
}
