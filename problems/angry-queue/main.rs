// Angry queue: a queue with a maximum, in which everyone gains `step` after each `serve`.
//
// All gain alike, so each is stored less the gain so far. Someone with an angrier customer behind
// them is never the angriest again, and the others are in falling order. O(1) amortised.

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
        while self.leaders.back() < Some(&base) && self.leaders.pop_back().is_some() {}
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
        self.leaders[0] + self.gained
    }
}
