// Keeps everyone's anger as it is.

struct Solution {
    step: i32,
    waiting: Vec<i32>,
}

impl Solution {
    fn new(step: i32) -> Self {
        Solution { step, waiting: Vec::new() }
    }

    pub fn join(&mut self, anger: i32) {
        self.waiting.push(anger);
    }

    pub fn serve(&mut self) -> i32 {
        let (first, step) = (self.waiting.remove(0), self.step);
        self.waiting.iter_mut().for_each(|anger| *anger += step);
        first
    }

    pub fn angriest(&self) -> i32 {
        *self.waiting.iter().max().unwrap()
    }
}
