// Reference: extends a stretch from every day for as long as it stays steady. O(n²).

struct Solution {}

impl Solution {
    fn new() -> Self {
        Solution {}
    }

    pub fn steadyStretch(&self, levels: Vec<i32>, spread: i32) -> Vec<i32> {
        let mut best = 0..0;
        for start in 0..levels.len() {
            let (mut low, mut high) = (levels[start], levels[start]);
            for (day, &level) in levels.iter().enumerate().skip(start) {
                low = low.min(level);
                high = high.max(level);
                if high - low > spread {
                    break;
                }
                if day + 1 - start > best.len() {
                    best = start..day + 1;
                }
            }
        }
        levels[best].to_vec()
    }
}
