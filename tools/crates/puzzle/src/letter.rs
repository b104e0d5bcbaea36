//! What a round calls a problem: `A`, or `D1` where one problem has several versions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Letter {
    /// 0 for `A`.
    index: u8,
    version: Option<u8>,
}

impl Letter {
    /// `A` to `Z`.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..26).map(|index| Self { index, version: None })
    }

    /// Its place in the alphabet, from 0.
    pub fn index(self) -> usize {
        self.index.into()
    }
}

impl FromStr for Letter {
    type Err = String;

    /// Takes either case.
    fn from_str(text: &str) -> Result<Self, String> {
        let (letter, version) = match *text.trim().to_ascii_uppercase().as_bytes() {
            [letter @ b'A'..=b'Z'] => (letter, None),
            [letter @ b'A'..=b'Z', digit @ b'1'..=b'9'] => (letter, Some(digit - b'0')),
            _ => return Err(format!("`{text}` is not a problem's letter, such as A or D1")),
        };
        Ok(Self { index: letter - b'A', version })
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let version = self.version.map(|it| it.to_string()).unwrap_or_default();
        f.pad(&format!("{}{version}", char::from(b'A' + self.index)))
    }
}

impl From<Letter> for String {
    fn from(letter: Letter) -> Self {
        letter.to_string()
    }
}

impl TryFrom<String> for Letter {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
