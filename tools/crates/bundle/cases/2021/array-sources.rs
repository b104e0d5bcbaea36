use std::collections::*;

#[derive(Debug)]
struct Token(u8);
struct Graph {
    edges: Vec<[usize; 2]>,
}
impl Graph {
    fn ends(&self, at: usize) -> [usize; 2] {
        self.edges[at]
    }
}
const VOWELS: [char; 2] = ['a', 'e'];

fn total(items: impl IntoIterator<Item = usize>) -> usize {
    items.into_iter().sum()
}
fn around(n: usize) -> [usize; 2] {
    [n - 1, n + 1]
}

fn main() {
    let graph = Graph { edges: vec![[1, 2], [3, 4]] };
    let mut all = vec![];
    all.extend(graph.ends(1));
    all.extend(graph.edges.iter().flat_map(|&pair| pair));
    all.extend((1..3).flat_map(around));
    let mut queue = VecDeque::new();
    queue.push_back([7, 8]);
    while let Some(pair) = queue.pop_front() {
        for n in pair {
            all.push(n);
        }
    }
    for n in if all.len() > 2 { [1, 2] } else { [3, 4] } {
        all.push(n);
    }
    println!("{all:?} {} {}", total([1, 2]), total(around(5)));
    let tokens = [Token(1), Token(2)];
    for (index, token) in tokens.into_iter().enumerate() {
        println!("{index} {token:?}");
    }
    let mut counts = [0u8; 40];
    for (count, n) in (&mut counts).into_iter().zip(1..) {
        *count = n;
    }
    for count in &mut counts {
        *count %= 3;
    }
    println!("{counts:?} {} {:?}", counts == [0; 40], &counts);
    let line = String::from("a tree");
    println!("{:?} {}", line.split(VOWELS).collect::<Vec<_>>(), line.contains(&VOWELS));
    let (first, last) = ('a', 'c');
    for c in first..=last {
        print!("{}", String::from(c));
    }
    let letters: BTreeSet<char> = ('x'..='z').step_by(2).chain('0'..'2').collect();
    let heap = BinaryHeap::from([(1, 2), (3, 4)]);
    println!("\n{letters:?} {:?} {:?}", heap.peek(), Some(1).zip(all.first()));
    for byte in 258u16.to_be_bytes() {
        println!("{byte}");
    }
}
