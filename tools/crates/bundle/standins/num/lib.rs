//! Stands in for num 0.4, which only gathers its parts.

pub use num_bigint::{BigInt, BigUint};
pub use num_complex::Complex;
pub use num_integer::Integer;
pub use num_rational::{BigRational, Rational32, Rational64};
pub use num_traits::{
    Bounded, Float, Num, One, PrimInt, Saturating, Signed, Unsigned, Zero, cast, pow,
};
pub use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};
pub use num_traits::{FromPrimitive, NumCast, ToPrimitive};
pub use num_traits::{abs, abs_sub, checked_pow, clamp, one, signum, zero};

pub mod bigint {
    pub use num_bigint::*;
}

pub mod complex {
    pub use num_complex::*;
}

pub mod integer {
    pub use num_integer::*;
}

pub mod rational {
    pub use num_rational::*;
}

pub mod traits {
    pub use num_traits::*;
}
