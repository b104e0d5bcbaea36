use std::fmt::{self, Display};
use std::str::FromStr;
struct Length(f64);
impl Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)?;
        Display::fmt(&self.0, f)
    }
}
macro_rules! say { ($($all:tt)*) => { println!($($all)*) }; }
fn show<T: Display>(value: T) -> String { format!("{value:.0}|{}", value.to_string()) }
fn read<T: FromStr>(text: &str) -> Option<T> { text.parse().ok() }
const LIMIT: usize = 1e3 as usize;
fn main() {
    let (zero, w) = (-(LIMIT as f64 * 0.0), 7);
    println!("{zero} {zero:.2} {1:>w$} {1:+08.1} {z:<4}| {:.*} {:?}", 3, zero, zero, z = zero);
    say!("{zero} {} {:e} {:8.1e}", zero, zero, zero);
    for half in [0.5f32, -0.5, 1.5, 2.5] { print!("{:.0} {} ", half, show(&&half)); }
    println!("{} {} {}", show(zero), show("f64"), Length(zero));
    let (none, some): (Vec<f64>, _) = (vec![], [1.5, -1.5]);
    println!("{} {:?} {}", none.iter().sum::<f64>(), some.iter().sum::<f64>(), (0..0).sum::<i32>());
    let long = format!("0.000{}", "1234567890".repeat(50));
    for text in [&long, "-Infinity", "INF", "nan", "1e", "", "x", &format!("1{}e-300", "7".repeat(400))] {
        print!("{:?} ", read::<f64>(text).map(f64::to_bits));
    }
    println!("{:?} {:?}", f32::from_str("infinity").ok(), read::<u8>("inf"));
    for x in [-1.5f64, 1e30, 255.9, f64::NAN, -1e30] { print!("{} {} {} ", x as u8, x as i64, x.sqrt() as usize); }
    print!("{:.9} {:?}", (-1e9f64).asinh(), [zero].iter().map(ToString::to_string).collect::<Vec<_>>());
}
