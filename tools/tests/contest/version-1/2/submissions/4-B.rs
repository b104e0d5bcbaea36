fn main() {
    proconio::input! { n: i64 }
    println!("{}", [0, 2][n as usize]);
}
