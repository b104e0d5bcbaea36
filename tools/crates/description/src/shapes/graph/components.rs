//! Which vertices the edges so far connect.

pub(super) struct Components {
    parents: Vec<usize>,
}

impl Components {
    pub(super) fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices).collect() }
    }

    pub(super) fn root(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        vertex
    }

    /// Puts `other` under the root of `kept`. False if they were connected already.
    pub(super) fn join(&mut self, kept: usize, other: usize) -> bool {
        let (kept, other) = (self.root(kept), self.root(other));
        self.parents[other] = kept;
        kept != other
    }
}
