// Wrong: never looks back after a merge.
//
// The new drop may equal its left neighbour, as in `{2,1,1}`.

struct Solution {}

impl Solution {
    fn new() -> Self {
        Solution {}
    }

    pub fn mergeDrops(&self, head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
        let mut sizes = Vec::new();
        let mut rest = head;
        while let Some(drop) = rest {
            match sizes.last_mut() {
                Some(last) if *last == drop.val => *last += 1,
                _ => sizes.push(drop.val),
            }
            rest = drop.next;
        }
        sizes.into_iter().rev().fold(None, |next, val| Some(Box::new(ListNode { val, next })))
    }
}
