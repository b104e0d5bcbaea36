//! `graph` and `tree`: a list of edges. This file has how they are typed, and how many edges fit.

mod check;
mod components;
mod draw;
mod shrink;

use crate::expr::{Expr, HUGE, Op};
use crate::model::{Bounds, Form, Graph, List, NodeKind, Part, Structure};
use crate::parse::modifiers::Modifier;
use crate::parse::values::{INTEGER, Typed};
use crate::parse::{Parsed, Parser};
use support::diagnostic::Fault;

impl Parser {
    /// `n`, `1..=n` or `0..n`: the first label, how many there are, and their range.
    pub(crate) fn labels(&mut self) -> Parsed<(i128, Expr, Typed)> {
        let start = self.span().start;
        let (bounds, text) = self.length()?;
        if bounds.is_exact() {
            return Ok((
                1,
                bounds.high.clone(),
                (Bounds::new(1, bounds.high), format!("1..={text}")),
            ));
        }
        let Some(first @ (0 | 1)) = bounds.low.constant() else {
            return Err(Fault::new("the numbering must start at 0 or 1", self.since(start))
                .help("write `n` to count from 1, or `0..n` to count from 0"));
        };
        Ok((first, bounds.high.plus(1 - first), (bounds, text)))
    }

    pub(crate) fn graph(&mut self, tree: bool, example: &str) -> Parsed<(NodeKind, Typed)> {
        let (first, vertices, labels) = self.labels()?;
        let edges = if tree {
            (Bounds::exactly(vertices.with(Op::Sub, 1)), "one fewer than the vertices".into())
        } else {
            self.expect(",", example)?;
            self.length()?
        };
        let item = self.begin()?;
        let ends = [self.leaf(INTEGER, labels.clone())?, self.leaf(INTEGER, labels)?];
        ends.iter().for_each(|&end| self.model.nodes[end].part = Part::Vertex);
        let mut fields = ends.to_vec();
        while self.take(",") && !self.is(0, ")") {
            self.entry(&mut fields)?;
        }
        self.finish_record(item, fields, Form::Tuple);
        let graph = Graph {
            ends,
            vertices,
            first,
            tree,
            connected: tree,
            acyclic: tree,
            ..Graph::default()
        };
        let structure = Structure::Graph(graph);
        Ok((NodeKind::List(List { item, rows: Some(true), structure, ..List::default() }), edges))
    }
}

impl Graph {
    /// False if the word means nothing for this graph.
    pub(crate) fn apply(&mut self, modifier: &Modifier) -> bool {
        match modifier.word {
            "connected" => self.connected = true,
            "reachable" => {
                self.connected = true;
                self.source = Some(modifier.number.clone().unwrap_or(self.first.into()));
            }
            "directed" => self.directed = true,
            "acyclic" => self.acyclic = true,
            "multi" => self.multi = true,
            "loops" => self.loops = true,
            "increasing" => self.increasing = true,
            "simple" | "undirected" | "distinct" => {}
            _ => return false,
        }
        !(self.loops && (self.acyclic || self.increasing) || self.tree && self.multi)
    }

    fn is_forest(&self) -> bool {
        self.tree || self.acyclic && !self.directed
    }

    /// Whether two vertices may have an edge each way.
    fn goes_both_ways(&self) -> bool {
        self.directed && !self.acyclic && !self.increasing
    }

    /// The most edges that fit among `n` vertices.
    fn most_edges(&self, n: &Expr) -> Expr {
        let others = n.plus(-1).with(Op::Max, 0);
        let pairs =
            n.with(Op::Mul, &others).with(Op::Div, if self.goes_both_ways() { 1 } else { 2 });
        let simple = if self.loops { pairs.with(Op::Add, n) } else { pairs };
        match self.multi {
            _ if self.is_forest() => others,
            true => simple.with(Op::Min, 1).with(Op::Mul, HUGE),
            false => simple,
        }
    }

    /// What must hold with this many edges, each with what to say if it never can.
    pub(crate) fn needs(&self, edges: &Expr) -> Vec<(Expr, &'static str)> {
        let mut needs = Vec::new();
        if !self.tree {
            let test = edges.at_most(self.most_edges(&self.vertices));
            needs.push((test, "there are too few vertices for this many edges"));
        }
        if !self.tree && self.connected {
            let test = self.vertices.plus(-1).at_most(edges);
            needs.push((test, "there are too few edges to connect the vertices"));
        }
        if let Some(source) = &self.source {
            let is_rooted = self.directed && (self.tree || self.increasing);
            let last =
                if is_rooted { self.first.into() } else { self.vertices.plus(self.first - 1) };
            let tests = [Expr::from(self.first).at_most(source), source.at_most(last)];
            needs.extend(tests.map(|test| (test, "no such vertex can reach all the others")));
        }
        needs
    }
}
