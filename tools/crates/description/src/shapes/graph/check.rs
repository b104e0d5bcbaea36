//! Says why edges are not the graph that was described.

use super::components::Components;
use crate::model::Graph;
use crate::read::Problem;
use crate::scope::Scope;
use crate::value::{Value, first_repeat};

impl Graph {
    pub(crate) fn problem(&self, scope: &Scope, edges: &[(i128, i128)]) -> Option<Problem> {
        if let Some(index) = edges.iter().position(|(from, to)| from == to && !self.loops) {
            return Problem::of(index, "joins a vertex to itself");
        }
        if let Some(index) = edges.iter().position(|(from, to)| from > to && self.increasing) {
            return Problem::of(index, "must name its smaller vertex first");
        }
        let vertices = scope.value(&self.vertices).unwrap_or(0);
        let (count, edges) = numbered(self.first, vertices, edges);
        self.repeated_edge(&edges)
            .or_else(|| self.misjoined(vertices, count, &edges))
            .or_else(|| self.misdirected(count, &edges))
            .or_else(|| self.unreached(scope.value(self.source.as_ref()?)?, count, &edges))
    }

    fn repeated_edge(&self, edges: &[(usize, usize)]) -> Option<Problem> {
        if self.multi {
            return None;
        }
        let key = |index: usize| match edges[index] {
            (from, to) if self.directed || from < to => (from, to),
            (from, to) => (to, from),
        };
        let fingerprint =
            |(from, to)| Value::Number((from as i128) << 32 | to as i128).fingerprint();
        let fingerprints = (0..edges.len()).map(|index| fingerprint(key(index))).collect();
        let (later, earlier) = first_repeat(fingerprints, &|a, b| key(a) == key(b))?;
        Problem::between(later, "repeats the edge", earlier)
    }

    fn misjoined(
        &self,
        mut parts: i128,
        count: usize,
        edges: &[(usize, usize)],
    ) -> Option<Problem> {
        let mut components = Components::new(count);
        for (index, &(from, to)) in edges.iter().enumerate() {
            if components.join(from, to) {
                parts -= 1;
            } else if self.is_forest() {
                return Problem::of(index, "closes a cycle");
            }
        }
        (self.connected && parts > 1)
            .then(|| Problem::of_all(&format!("must be connected, but has {parts} parts")))?
    }

    fn misdirected(&self, count: usize, edges: &[(usize, usize)]) -> Option<Problem> {
        if self.directed && self.tree {
            let mut has_parent = vec![false; count];
            let index = edges
                .iter()
                .position(|&(_, to)| to == 0 || std::mem::replace(&mut has_parent[to], true))?;
            return Problem::of(index, "must point away from the root");
        }
        (self.directed && self.acyclic && has_cycle(count, edges))
            .then(|| Problem::of_all("must not have a cycle"))?
    }

    /// The graph is connected by now, so its vertices have kept their numbers.
    fn unreached(&self, source: i128, count: usize, edges: &[(usize, usize)]) -> Option<Problem> {
        let Some(start) = usize::try_from(source - self.first).ok().filter(|&at| at < count) else {
            return Problem::of_all(&format!("has no vertex {source}"));
        };
        let targets = self.directed.then(|| targets(count, edges))?;
        let (mut reached, mut waiting) = (vec![false; count], vec![start]);
        while let Some(vertex) = waiting.pop() {
            if !std::mem::replace(&mut reached[vertex], true) {
                waiting.extend(&targets[vertex]);
            }
        }
        let missed = reached.iter().position(|&reached| !reached)? as i128 + self.first;
        Problem::of_all(&format!("has no path from {source} to {missed}"))
    }
}

fn targets(count: usize, edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let mut targets = vec![Vec::new(); count];
    edges.iter().for_each(|&(from, to)| targets[from].push(to));
    targets
}

/// The edges with vertices from 0, renumbered if most vertices have no edge.
fn numbered(first: i128, vertices: i128, edges: &[(i128, i128)]) -> (usize, Vec<(usize, usize)>) {
    if vertices <= 2 * edges.len() as i128 + 1 {
        let number = |label: i128| (label - first) as usize;
        return (
            vertices.max(0) as usize,
            edges.iter().map(|&(from, to)| (number(from), number(to))).collect(),
        );
    }
    let mut labels: Vec<i128> = edges.iter().flat_map(|&(from, to)| [from, to]).collect();
    labels.sort_unstable();
    let number = |label: i128| labels.partition_point(|&other| other < label);
    (labels.len(), edges.iter().map(|&(from, to)| (number(from), number(to))).collect())
}

fn has_cycle(count: usize, edges: &[(usize, usize)]) -> bool {
    let (targets, mut incoming) = (targets(count, edges), vec![0usize; count]);
    edges.iter().for_each(|&(_, to)| incoming[to] += 1);
    let mut ready: Vec<usize> = (0..count).filter(|&vertex| incoming[vertex] == 0).collect();
    while let Some(vertex) = ready.pop() {
        for &target in &targets[vertex] {
            incoming[target] -= 1;
            if incoming[target] == 0 {
                ready.push(target);
            }
        }
    }
    incoming.iter().any(|&left| left > 0)
}
