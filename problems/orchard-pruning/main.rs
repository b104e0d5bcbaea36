// Orchard pruning: cut the deepest branch of negative yield until there is none.
//
// A cut changes only the totals above it, so a branch's fate is settled once everything below
// its first node is. One pass from the leaves up is enough. O(n).

struct Solution {}

impl Solution {
    fn new() -> Self {
        Solution {}
    }

    pub fn prune(&self, root: Option<Box<TreeNode>>) -> Option<Box<TreeNode>> {
        let mut root = root;
        kept_yield(&mut root);
        root
    }
}

fn kept_yield(branch: &mut Option<Box<TreeNode>>) -> i32 {
    let total = branch
        .as_mut()
        .map_or(0, |node| node.val + kept_yield(&mut node.left) + kept_yield(&mut node.right));
    if total < 0 {
        *branch = None;
    }
    total.max(0)
}
