// Reference: searches from the left for every merge, as the statement says. O(n²).

struct Solution {}

impl Solution {
    fn new() -> Self {
        Solution {}
    }

    pub fn mergeDrops(&self, head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
        let mut sizes = Vec::new();
        let mut rest = head;
        while let Some(drop) = rest {
            sizes.push(drop.val);
            rest = drop.next;
        }
        while let Some(at) = sizes.windows(2).position(|pair| pair[0] == pair[1]) {
            sizes.remove(at);
            sizes[at] += 1;
        }
        sizes.into_iter().rev().fold(None, |next, val| Some(Box::new(ListNode { val, next })))
    }
}
