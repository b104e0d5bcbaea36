// Wrong: starts afresh on the day that breaks a stretch.
//
// The next steady stretch may begin inside the broken one, as in `[1,2,3,3]` with spread 1.

struct Solution {}

impl Solution {
    fn new() -> Self {
        Solution {}
    }

    pub fn steadyStretch(&self, levels: Vec<i32>, spread: i32) -> Vec<i32> {
        let (mut start, mut best) = (0, 0..0);
        let (mut low, mut high) = (1_000_000_000, 0);
        for (day, &level) in levels.iter().enumerate() {
            low = level.min(low);
            high = level.max(high);
            if high - low > spread {
                start = day;
                low = level;
                high = level;
            }
            if day + 1 - start > best.len() {
                best = start..day + 1;
            }
        }
        levels[best].to_vec()
    }
}
