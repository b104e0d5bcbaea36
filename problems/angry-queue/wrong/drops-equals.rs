// Wrong: of two who are as angry it keeps one, and loses both when the first leaves.

use std::collections::VecDeque;

struct Solution {
    step: i32,
    /// What someone who had waited from the start would have gained.
    gained: i32,
    waiting: VecDeque<i32>,
    leaders: VecDeque<i32>,
}

impl Solution {
    fn new(step: i32) -> Self {
        Solution { step, gained: 0, waiting: VecDeque::new(), leaders: VecDeque::new() }
    }

    pub fn join(&mut self, anger: i32) {
        let base = anger - self.gained;
        while self.leaders.back() <= Some(&base) && self.leaders.pop_back().is_some() {}
        self.leaders.push_back(base);
        self.waiting.push_back(base);
    }

    pub fn serve(&mut self) -> i32 {
        let base = self.waiting.pop_front().unwrap();
        if self.leaders.front() == Some(&base) {
            self.leaders.pop_front();
        }
        self.gained += self.step;
        base + self.gained - self.step
    }

    pub fn angriest(&self) -> i32 {
        self.leaders.front().unwrap_or(&0) + self.gained
    }
}
