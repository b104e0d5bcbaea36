// Steady stretch: the earliest longest run of levels that differ by at most `spread`.
//
// Part of a steady stretch is steady, so as its end moves right its start never moves left.
// A day outdone by a later one can never again be the highest, or the lowest, which leaves two
// monotonic queues with the extremes in front. O(n).

use std::collections::VecDeque;

struct Solution {}

impl Solution {
    fn new() -> Self {
        Solution {}
    }

    pub fn steadyStretch(&self, levels: Vec<i32>, spread: i32) -> Vec<i32> {
        let (mut highs, mut lows) = (VecDeque::<usize>::new(), VecDeque::<usize>::new());
        let (mut start, mut best) = (0, 0..0);
        for (day, &level) in levels.iter().enumerate() {
            while highs.back().is_some_and(|&last| levels[last] <= level) {
                highs.pop_back();
            }
            while lows.back().is_some_and(|&last| levels[last] >= level) {
                lows.pop_back();
            }
            highs.push_back(day);
            lows.push_back(day);
            while levels[highs[0]] - levels[lows[0]] > spread {
                let earlier = if highs[0] < lows[0] { &mut highs } else { &mut lows };
                start = earlier.pop_front().unwrap() + 1;
            }
            if day + 1 - start > best.len() {
                best = start..day + 1;
            }
        }
        levels[best].to_vec()
    }
}
