// Reference: at each depth from the bottom up, adds up every branch afresh and cuts it if
// negative. O(n²).

struct Solution {}

impl Solution {
    fn new() -> Self {
        Solution {}
    }

    pub fn prune(&self, root: Option<Box<TreeNode>>) -> Option<Box<TreeNode>> {
        let mut root = root;
        for depth in (0..height(&root)).rev() {
            cut_at(&mut root, depth);
        }
        root
    }
}

fn cut_at(tree: &mut Option<Box<TreeNode>>, depth: usize) {
    if depth == 0 {
        if total(tree) < 0 {
            *tree = None;
        }
    } else if let Some(node) = tree {
        cut_at(&mut node.left, depth - 1);
        cut_at(&mut node.right, depth - 1);
    }
}

fn height(tree: &Option<Box<TreeNode>>) -> usize {
    tree.as_ref().map_or(0, |node| 1 + height(&node.left).max(height(&node.right)))
}

fn total(tree: &Option<Box<TreeNode>>) -> i32 {
    tree.as_ref().map_or(0, |node| node.val + total(&node.left) + total(&node.right))
}
