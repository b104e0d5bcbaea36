//! Conversions that give `None` where the value does not fit. Floats lose their fraction.

use std::convert::TryFrom;

pub trait ToPrimitive {
    fn to_i64(&self) -> Option<i64>;

    fn to_u64(&self) -> Option<u64>;

    fn to_u8(&self) -> Option<u8> {
        narrow(self.to_u64()?)
    }

    fn to_u16(&self) -> Option<u16> {
        narrow(self.to_u64()?)
    }

    fn to_u32(&self) -> Option<u32> {
        narrow(self.to_u64()?)
    }

    fn to_u128(&self) -> Option<u128> {
        self.to_u64().map(Into::into)
    }

    fn to_usize(&self) -> Option<usize> {
        narrow(self.to_u64()?)
    }

    fn to_i8(&self) -> Option<i8> {
        narrow(self.to_i64()?)
    }

    fn to_i16(&self) -> Option<i16> {
        narrow(self.to_i64()?)
    }

    fn to_i32(&self) -> Option<i32> {
        narrow(self.to_i64()?)
    }

    fn to_i128(&self) -> Option<i128> {
        self.to_i64().map(Into::into)
    }

    fn to_isize(&self) -> Option<isize> {
        narrow(self.to_i64()?)
    }

    fn to_f32(&self) -> Option<f32> {
        self.to_f64().map(|value| value as f32)
    }

    fn to_f64(&self) -> Option<f64> {
        self.to_i64().map(|value| value as f64).or_else(|| Some(self.to_u64()? as f64))
    }
}

pub trait FromPrimitive: Sized {
    fn from_i64(value: i64) -> Option<Self>;

    fn from_u64(value: u64) -> Option<Self>;

    fn from_u8(value: u8) -> Option<Self> {
        Self::from_u64(value as u64)
    }

    fn from_u16(value: u16) -> Option<Self> {
        Self::from_u64(value as u64)
    }

    fn from_u32(value: u32) -> Option<Self> {
        Self::from_u64(value as u64)
    }

    fn from_u128(value: u128) -> Option<Self> {
        Self::from_u64(narrow(value)?)
    }

    fn from_usize(value: usize) -> Option<Self> {
        Self::from_u64(value as u64)
    }

    fn from_i8(value: i8) -> Option<Self> {
        Self::from_i64(value as i64)
    }

    fn from_i16(value: i16) -> Option<Self> {
        Self::from_i64(value as i64)
    }

    fn from_i32(value: i32) -> Option<Self> {
        Self::from_i64(value as i64)
    }

    fn from_i128(value: i128) -> Option<Self> {
        Self::from_i64(narrow(value)?)
    }

    fn from_isize(value: isize) -> Option<Self> {
        Self::from_i64(value as i64)
    }

    fn from_f32(value: f32) -> Option<Self> {
        Self::from_f64(value as f64)
    }

    fn from_f64(value: f64) -> Option<Self> {
        value.to_i64().map_or_else(|| Self::from_u64(value.to_u64()?), Self::from_i64)
    }
}

pub trait NumCast: Sized + ToPrimitive {
    fn from<T: ToPrimitive>(value: T) -> Option<Self>;
}

pub fn cast<T: NumCast, U: NumCast>(value: T) -> Option<U> {
    U::from(value)
}

fn narrow<T, U: TryFrom<T>>(value: T) -> Option<U> {
    U::try_from(value).ok()
}

fn whole<U: TryFrom<i128> + TryFrom<u128>>(value: f64) -> Option<U> {
    if value >= 0.0 && value < 2f64.powi(128) {
        narrow(value as u128)
    } else if value < 0.0 && value >= -(2f64.powi(127)) {
        narrow(value as i128)
    } else {
        None
    }
}

macro_rules! integer_casts {
    ($($t:ty)*) => {$(
        impl ToPrimitive for $t {
            fn to_i64(&self) -> Option<i64> { narrow(*self) }
            fn to_u64(&self) -> Option<u64> { narrow(*self) }
            fn to_i128(&self) -> Option<i128> { narrow(*self) }
            fn to_u128(&self) -> Option<u128> { narrow(*self) }
            fn to_f64(&self) -> Option<f64> { Some(*self as f64) }
        }

        impl FromPrimitive for $t {
            fn from_i64(value: i64) -> Option<$t> { narrow(value) }
            fn from_u64(value: u64) -> Option<$t> { narrow(value) }
            fn from_i128(value: i128) -> Option<$t> { narrow(value) }
            fn from_u128(value: u128) -> Option<$t> { narrow(value) }
            fn from_f64(value: f64) -> Option<$t> { whole(value) }
        }

        impl NumCast for $t {
            fn from<T: ToPrimitive>(value: T) -> Option<$t> {
                value.to_i128().map_or_else(|| narrow(value.to_u128()?), narrow)
            }
        }
    )*};
}

integer_casts!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! float_casts {
    ($($t:ty)*) => {$(
        impl ToPrimitive for $t {
            fn to_i64(&self) -> Option<i64> { whole(*self as f64) }
            fn to_u64(&self) -> Option<u64> { whole(*self as f64) }
            fn to_i128(&self) -> Option<i128> { whole(*self as f64) }
            fn to_u128(&self) -> Option<u128> { whole(*self as f64) }
            fn to_f64(&self) -> Option<f64> { Some(*self as f64) }
        }

        impl FromPrimitive for $t {
            fn from_i64(value: i64) -> Option<$t> { Some(value as $t) }
            fn from_u64(value: u64) -> Option<$t> { Some(value as $t) }
            fn from_i128(value: i128) -> Option<$t> { Some(value as $t) }
            fn from_u128(value: u128) -> Option<$t> { Some(value as $t) }
            fn from_f64(value: f64) -> Option<$t> { Some(value as $t) }
        }

        impl NumCast for $t {
            fn from<T: ToPrimitive>(value: T) -> Option<$t> { Some(value.to_f64()? as $t) }
        }
    )*};
}

float_casts!(f32 f64);

pub trait AsPrimitive<T: 'static + Copy>: 'static + Copy {
    fn as_(self) -> T;
}

macro_rules! plain_casts {
    ($all:tt) => { plain_casts!($all $all); };
    ([$($from:ty)*] $all:tt) => { $(plain_casts!(@ $from, $all);)* };
    (@ $from:ty, [$($to:ty)*]) => {$(
        impl AsPrimitive<$to> for $from {
            fn as_(self) -> $to { self as $to }
        }
    )*};
}

plain_casts!([u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64]);
