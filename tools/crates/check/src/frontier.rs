//! Learns which inputs are too much for a program, from those that were and those that were not.

/// An input's size in each of its dimensions, such as `n`, `k` and the largest item.
pub(crate) type Extents = Vec<i128>;

/// Later failures add little, and would slow every question down.
const MAX_FAILURES: usize = 200;

#[derive(Default)]
pub(crate) struct Frontier {
    /// In each dimension, the most that it has managed.
    managed: Extents,
    failures: Vec<Extents>,
}

impl Frontier {
    pub(crate) fn has_failures(&self) -> bool {
        !self.failures.is_empty()
    }

    pub(crate) fn record(&mut self, extents: &[i128], was_managed: bool) {
        self.managed.resize(extents.len().max(self.managed.len()), 0);
        if was_managed {
            self.managed.iter_mut().zip(extents).for_each(|(most, &size)| *most = size.max(*most));
        } else if self.failures.len() < MAX_FAILURES {
            self.failures.push(extents.to_vec());
        }
    }

    /// How many failures this input is at least as large as, in the dimensions that explain them.
    /// Those are the ones in which nothing so large was ever managed or, with none such, all.
    pub(crate) fn failures_below(&self, extents: &[i128]) -> usize {
        let is_below = |failure: &&Extents| {
            let sizes = || failure.iter().zip(&self.managed).zip(extents);
            let is_explained = sizes().any(|((failed, managed), _)| failed > managed);
            sizes().all(|((failed, managed), size)| {
                size >= failed || is_explained && failed <= managed
            })
        };
        self.failures.iter().filter(is_below).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_dimension_that_was_never_managed_counts() {
        let mut frontier = Frontier::default();
        frontier.record(&[20, 1000], true);
        frontier.record(&[30, 900], false);
        assert_eq!([[30, 1], [29, 1000]].map(|it| frontier.failures_below(&it)), [1, 0]);
    }
}
