use std::ops::{Add, AddAssign, Mul, Sub};

mod modint {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Mint<const M: u64 = 998_244_353>(pub u64);
    pub type Mint107 = Mint<1_000_000_007>;
    impl<const P: u64> Mint<P> {
        pub const ZERO: Self = Mint(0);
        pub const HALF: u64 = (P + 1) / 2;
        pub const fn new(n: u64) -> Self {
            Self(n % P)
        }
        pub fn pow(self, e: u64) -> Mint<{ P }> {
            (0..e).fold(Mint::<P>::new(1), |all, _| all * self)
        }
    }
    impl<const M: u64> std::fmt::Display for Mint<M> {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            write!(f, "{} (mod {M})", self.0)
        }
    }
}
use modint::Mint as Residue;

macro_rules! operators {
    ($($name:ident $method:ident $sign:tt),*) => {$(
        impl<const M: u64> $name for Residue<M> {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self::new((self.0 + M) $sign other.0)
            }
        }
    )*};
}
operators!(Add add +, Sub sub -, Mul mul *);

impl<T: Into<u64>, const M: u64> AddAssign<T> for Residue<M> {
    fn add_assign(&mut self, other: T) {
        *self = *self + Self::new(other.into());
    }
}

struct Matrix<'a, const N: usize, T>([[T; N]; N], &'a str);
impl<const N: usize, T: Copy + Add<Output = T>> Matrix<'_, N, T> {
    fn trace(&self) -> T {
        (1..N).fold(self.0[0][0], |sum, i| sum + self.0[i][i])
    }
    fn shifted<const BY: i32>(&self, n: i32) -> i32 {
        n - BY
    }
}

fn total<const N: usize>(list: &[i32; N]) -> i32 {
    list.iter().sum::<i32>() + N as i32
}

fn signed<const UP: bool>(n: i32) -> i32 {
    if UP { n } else { -n }
}

fn zeros<const N: usize>() -> [u8; N] {
    [0; N]
}

trait Width {
    fn width(&self) -> usize;
}
impl<T, const N: usize> Width for [T; N] {
    fn width(&self) -> usize {
        N
    }
}

struct Unused<const K: usize>([u8; K]);

fn main() {
    const MOD: u64 = 119 * 2u64.pow(23) + 1;
    type M = Residue<MOD>;
    let mut a: Residue = M::new(3).pow(100) - M::ZERO;
    a += 5u8;
    let m = Matrix([[1, 2], [3, 4]], "m");
    println!("{a} {} {} {} {}", M::HALF, m.trace(), m.shifted::<-3>(4), m.1);
    println!("{} {}", total(&[1, 2, 3]), signed::<false>(2));
    let five: [u8; 5] = zeros();
    println!("{}", five.width());
}
