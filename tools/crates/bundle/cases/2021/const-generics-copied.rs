mod modint {
    #[derive(Clone, Copy, Debug)]
    pub struct Mint<const M: u64>(pub u64);
    impl<const M: u64> Mint<M> {
        pub fn new(n: u64) -> Self { Mint(n % M) }
    }
    macro_rules! sums { ($($life:lifetime)?) => {
        impl<$($life,)? const M: u64> std::iter::Sum<$(&$life)? Mint<M>> for Mint<M> {
            fn sum<I: Iterator<Item = $(&$life)? Mint<M>>>(all: I) -> Self { Self::new(all.map(|it| it.0).sum()) }
        }
    }; }
    sums!();
    sums!('a);
}
use modint::Mint;
type Small = Mint<5>;
fn total<const P: u64>(all: &[u64]) -> u64 {
    let all: Vec<Mint<P>> = all.iter().map(|&n| Mint::new(n)).collect();
    all.iter().sum::<Mint<P>>().0
}
struct Words<'a>(std::str::SplitWhitespace<'a>);
impl Words<'_> {
    fn read<T: std::str::FromStr, const N: usize>(&mut self) -> [T; N] {
        std::array::from_fn(|_| self.0.next().unwrap().parse().ok().unwrap())
    }
}
fn length<const N: usize>(_: [u8; N]) -> usize { N }
fn main() {
    let mut words = Words("1 2 3 4 5 6".split_whitespace());
    let [a, b] = words.read::<u64, 2>();
    let [c, d, e]: [u64; 3] = words.read();
    let big: Mint<11> = Mint::new(25);
    println!("{} {} {} {}", total::<7>(&[a, b, c, d, e]), total::<11>(&[a, b, c, d, e]), Small::new(9).0, big.0);
    print!("{big:?} {:?} {}", Small::new(1), length([1]) * 10 + length([1, 2]));
}
