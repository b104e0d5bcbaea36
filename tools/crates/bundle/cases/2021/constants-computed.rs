use std::sync::Mutex;
const fn power(mut base: u64, mut exponent: u64, m: u64) -> u64 {
    let mut all = 1;
    while exponent > 0 { if exponent & 1 == 1 { all = all * base % m; } base = base * base % m; exponent >>= 1; }
    all
}
#[derive(Clone, Copy)]
struct Mint<const M: u64>(u64);
impl<const M: u64> Mint<M> {
    const HALF: Self = Self(power(2, M - 2, M));
    const IS_ODD: bool = if M % 2 == 1 { true } else { false };
}
const _: () = assert!(SIZE > 2);
const SIZE: usize = power(2, 3, 100) as usize;
static SIGNS: [(i8, char); 3] = { let mut all = [(0, 'a'); 3]; let mut i = 0; while i < 3 { all[i].0 = -(i as i8); i += 1; } all };
const FACTORIALS: [u64; 20_000] = {
    let (mut all, mut i) = ([1; 20_000], 1);
    while i < 20_000 { all[i] = all[i - 1] * i as u64 % 1_000_000_007; i += 1; }
    all
};
const LAST: u64 = FACTORIALS[19_999];
static SEEN: Mutex<Vec<u8>> = Mutex::new(Vec::new());
fn main() {
    const INNER: i64 = match SIZE { 8 => -1, _ => 1 };
    SEEN.lock().unwrap().push(1);
    println!("{} {} {} {INNER} {SIGNS:?}", Mint::<13>::HALF.0, Mint::<7>::HALF.0, Mint::<7>::IS_ODD);
    print!("{} {LAST} {} {}", FACTORIALS[20], [0; SIZE].len(), power(3, 2, 5));
}
