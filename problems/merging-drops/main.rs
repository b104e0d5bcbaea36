// Merging drops: merge the leftmost equal neighbours until there are none.
//
// The drops already seen hold no equal neighbours, so only the last of them can merge with the
// next, and then perhaps the one before it. They are a stack, and each merge pops one. O(n).

struct Solution {}

impl Solution {
    fn new() -> Self {
        Solution {}
    }

    pub fn mergeDrops(&self, head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
        let mut sizes = Vec::new();
        let mut rest = head;
        while let Some(drop) = rest {
            let mut size = drop.val;
            while sizes.last() == Some(&size) {
                sizes.pop();
                size += 1;
            }
            sizes.push(size);
            rest = drop.next;
        }
        sizes.into_iter().rev().fold(None, |next, val| Some(Box::new(ListNode { val, next })))
    }
}
