fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let v: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", v[0] + v[0]);
}
