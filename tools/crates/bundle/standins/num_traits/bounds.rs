pub trait Bounded {
    fn min_value() -> Self;

    fn max_value() -> Self;
}

macro_rules! bounded {
    ($($t:ident)*) => {$(
        impl Bounded for $t {
            fn min_value() -> $t { std::$t::MIN }
            fn max_value() -> $t { std::$t::MAX }
        }
    )*};
}

bounded!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);
