use std::f64::consts::TAU;

const M: u64 = 100;

macro_rules! modulus {
    () => {
        M
    };
}

struct Ring<const M: u64>;
impl<const M: u64> Ring<M> {
    const ORDER: u64 = modulus!();
}

struct Counter(usize);
impl Counter {
    fn take<const N: usize>(&mut self) -> [usize; N] {
        std::array::from_fn(|index| self.0 + index)
    }
}

fn lengths<const N: usize>() -> [usize; N] {
    [N; N]
}

fn main() {
    let [a, b] = Counter(5).take();
    let [c, _, _] = lengths();
    let [d, e] = vec![8, 9].try_into().unwrap();
    println!("{a} {b} {c} {d} {e} {} {M}", Ring::<7>::ORDER);

    let squares: [usize; 50 * 50 + 1] = std::array::from_fn(|index| index * index);
    let nested = (0, (1, (2, char::MAX)));
    println!("{} {} {TAU:.3} {}", squares[2500], nested.1.1.0, size_of::<u16>());

    let mut boxed: Box<[i32]> = [3, -5].into();
    for value in &mut boxed {
        *value *= 2;
    }
    for value in boxed {
        println!("{}", std::cmp::max_by_key(value, 7, |it: &i32| it.abs()));
    }
}
