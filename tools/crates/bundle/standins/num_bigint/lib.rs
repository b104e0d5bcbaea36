//! Stands in for num-bigint 0.4.
//!
//! Products are Karatsuba's. Division and the changes of base halve their numbers until they are
//! short, so they cost a few products.

#[macro_use]
mod operators;
mod conversions;
mod digits;
mod limbs;
mod signed;
mod unsigned;

pub use crate::conversions::{ToBigInt, ToBigUint, TryFromBigIntError};
pub use crate::digits::ParseBigIntError;
pub use crate::signed::{BigInt, Sign};
pub use crate::unsigned::BigUint;
