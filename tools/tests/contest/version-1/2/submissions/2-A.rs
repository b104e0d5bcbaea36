fn main() {
    proconio::input! { n: i64 }
    println!("{}", 2 * n % 1000);
}
