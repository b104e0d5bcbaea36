use std::cell::RefCell;

struct Noisy(u8);
impl Noisy {
    fn value(&self) -> u8 {
        self.0
    }
}
impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn last() -> u8 {
    let _first = Noisy(1);
    Noisy(2).value()
}

fn length() -> usize {
    let text = RefCell::new(String::from("ab"));
    text.borrow().len()
}

fn chosen(is_first: bool) -> Box<dyn Fn() -> u8> {
    if is_first { Box::new(|| 1) } else { Box::new(|| 2) }
}

fn main() {
    let sum = { Noisy(3).value() } + Noisy(4).value();
    println!("{sum} {} {} {}", last(), length(), chosen(false)());
}
