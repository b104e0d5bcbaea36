use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::{Bounded, CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Num, NumCast, Saturating};

pub trait PrimInt:
    Copy
    + Ord
    + Num
    + NumCast
    + Bounded
    + Saturating
    + CheckedAdd
    + CheckedSub
    + CheckedMul
    + CheckedDiv
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    fn count_ones(self) -> u32;

    fn count_zeros(self) -> u32;

    fn leading_zeros(self) -> u32;

    fn trailing_zeros(self) -> u32;

    fn rotate_left(self, n: u32) -> Self;

    fn rotate_right(self, n: u32) -> Self;

    fn pow(self, n: u32) -> Self;

    fn swap_bytes(self) -> Self;

    fn reverse_bits(self) -> Self;
}

macro_rules! primitive {
    ($($t:ty)*) => {$(
        impl PrimInt for $t {
            fn count_ones(self) -> u32 { <$t>::count_ones(self) }
            fn count_zeros(self) -> u32 { <$t>::count_zeros(self) }
            fn leading_zeros(self) -> u32 { <$t>::leading_zeros(self) }
            fn trailing_zeros(self) -> u32 { <$t>::trailing_zeros(self) }
            fn rotate_left(self, n: u32) -> Self { <$t>::rotate_left(self, n) }
            fn rotate_right(self, n: u32) -> Self { <$t>::rotate_right(self, n) }
            fn pow(self, n: u32) -> Self { <$t>::pow(self, n) }
            fn swap_bytes(self) -> Self { <$t>::swap_bytes(self) }
            fn reverse_bits(self) -> Self { <$t>::reverse_bits(self) }
        }
    )*};
}

primitive!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
