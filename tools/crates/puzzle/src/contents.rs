//! What a file of a new puzzle holds. It may be too large for memory, so it is read when stored.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

type Open = dyn Fn() -> io::Result<Box<dyn Read>> + Send + Sync;

#[derive(Clone)]
pub struct Contents {
    pub size: u64,
    open: Arc<Open>,
}

impl Contents {
    pub fn new(
        size: u64,
        open: impl Fn() -> io::Result<Box<dyn Read>> + Send + Sync + 'static,
    ) -> Self {
        Self { size, open: Arc::new(open) }
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        let (size, path) = (path.metadata()?.len(), path.to_owned());
        Ok(Self::new(size, move || Ok(Box::new(File::open(&path)?.take(size)))))
    }

    /// The same for clones, and for no other contents that are in use.
    pub fn origin(&self) -> usize {
        Arc::as_ptr(&self.open).addr()
    }

    pub fn open(&self) -> io::Result<impl BufRead + use<>> {
        Ok(BufReader::with_capacity(self.size.clamp(1, 1 << 18) as usize, (self.open)()?))
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Whether the file at `path` holds the same bytes.
    pub fn is_at(&self, path: &Path) -> bool {
        let compare = || -> io::Result<bool> {
            let (mut own, mut other) = (self.open()?, File::open(path)?);
            let mut theirs = Vec::new();
            loop {
                let ours = own.fill_buf()?;
                theirs.resize(ours.len(), 0);
                other.read_exact(&mut theirs)?;
                if ours.is_empty() || ours != theirs {
                    return Ok(ours.is_empty());
                }
                own.consume(theirs.len());
            }
        };
        path.metadata().is_ok_and(|it| it.len() == self.size) && compare().unwrap_or(false)
    }
}

impl From<Vec<u8>> for Contents {
    fn from(bytes: Vec<u8>) -> Self {
        let bytes = Arc::<[u8]>::from(bytes);
        Self::new(bytes.len() as u64, move || Ok(Box::new(Cursor::new(bytes.clone()))))
    }
}

impl From<String> for Contents {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

impl fmt::Debug for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.size)
    }
}
