use std::sync::LazyLock;
use std::thread;
static SQUARES: LazyLock<Vec<u64>> = LazyLock::new(|| { println!("made"); (0..9).map(|n| n * n).collect() });
fn main() {
    let (list, mut total, mut inner) = (vec![1, 2, 3], 0, 0);
    let first = thread::scope(|scope| {
        thread::Builder::new().stack_size(32 << 20).spawn_scoped(scope, || total = list.iter().sum()).unwrap();
        let inner = &mut inner;
        scope.spawn(move || { scope.spawn(move || *inner = SQUARES[3]); });
        scope.spawn(|| list[0]).join().unwrap()
    });
    print!("{first} {total} {inner} {}", LazyLock::force(&SQUARES).len());
}
