// A template, of which `main` needs a part, and some of that without naming it.

#[derive(Clone, Copy)]
struct Residue<const M: u64>(u64);

impl<const M: u64> Residue<M> {
    fn value(self) -> u64 {
        self.0 % M
    }
}

impl<const M: u64> std::ops::Add for Residue<M> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

trait Bounds: PartialOrd + Sized {
    fn raise(&mut self, other: Self) {
        if *self < other {
            *self = other;
        }
    }
    /// Nothing calls this.
    fn lower(&mut self, _: Self) {}
}
impl<T: PartialOrd> Bounds for T {}

struct Farewell;
impl Drop for Farewell {
    fn drop(&mut self) {
        println!("bye");
    }
}

macro_rules! call {
    ($value:expr, $method:ident) => {
        $value.$method()
    };
}

enum Side {
    Left,
    Right,
}
use Side::*;

const WIDTH: usize = 4;

fn main() {
    let (_farewell, mut best) = (Farewell, 1);
    best.raise(call!(Residue::<7>(30) + Residue(1), value));
    let side = match Right {
        Left => 0,
        Right => 1,
    };
    println!("{best:WIDTH$} {side} {}", line!());
}
