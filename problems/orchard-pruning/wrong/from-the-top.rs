// Wrong: judges a branch before pruning it.
//
// A smaller cut further down may save it, as in `{1,-2}`.

struct Solution {}

impl Solution {
    fn new() -> Self {
        Solution {}
    }

    pub fn prune(&self, root: Option<Box<TreeNode>>) -> Option<Box<TreeNode>> {
        if total(&root) < 0 {
            return None;
        }
        let mut node = root?;
        node.left = self.prune(node.left.take());
        node.right = self.prune(node.right.take());
        Some(node)
    }
}

fn total(tree: &Option<Box<TreeNode>>) -> i32 {
    tree.as_ref().map_or(0, |node| node.val + total(&node.left) + total(&node.right))
}
