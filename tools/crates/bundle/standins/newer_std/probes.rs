// A bundle for an old judge must compile on a current rustc too. There an inherent method wins
// over a stand-in, but a method of `Iterator` or `Ord` would be ambiguous with one. Such stand-ins
// turn themselves off, by looking for a constant that came to std soon after the method.

// since 1.82
pub trait OnlyWithout<Probe> {}
impl<T> OnlyWithout<[(); 0]> for T {}

// since 1.52
const HAS_RUST_1_52: usize = {
    trait Fallback {
        const MAX: char = '\0';
    }
    impl Fallback for char {}
    (<char>::MAX != '\0') as usize
};

// since 1.67
const HAS_RUST_1_67: usize = {
    trait Fallback {
        const BITS: u32 = 0;
    }
    impl Fallback for ::std::num::NonZeroU8 {}
    (::std::num::NonZeroU8::BITS != 0) as usize
};

// since 1.83
const HAS_RUST_1_83: usize = {
    trait Fallback {
        const MIN: char = '?';
    }
    impl Fallback for char {}
    (<char>::MIN != '?') as usize
};
