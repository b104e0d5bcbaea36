fn main() {
    proconio::input! { n: i64 }
    println!("{}", n + n);
}
