struct Graph { next: Vec<Vec<usize>>, seen: Vec<bool>, order: Vec<usize>, steps: (u32, u32) }
impl Graph {
    fn visit(&mut self, u: usize) {
        self.order.extend(self.next[u].iter().copied().filter(|&v| !self.seen[v]));
        self.next[u].iter().for_each(|&v| {
            self.seen[v] = true;
            self.order.push(v);
            self.steps.0 += self.steps.1;
        });
        self.order.sort_by_key(|&v| self.next[v].len());
    }
}
fn main() {
    let next = vec![vec![1, 2], vec![0, 2], vec![]];
    let mut graph = Graph { next, seen: vec![true, false, false], order: vec![], steps: (0, 2) };
    graph.visit(0);
    let count = move || graph.seen.len();
    print!("{:?} {} {}", graph.order, graph.steps.0, count());
}
