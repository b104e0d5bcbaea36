// Products, combinations and permutations, in lexicographic order of positions.
// They read their source only as far as the next result needs, so it may be endless.

use ::std::iter::Fuse;

#[derive(Clone)]
pub struct Product<I: Iterator, J> {
    outer: I,
    held: Option<I::Item>,
    inner: J,
    fresh: J,
}

impl<I: Iterator, J: Iterator + Clone> Iterator for Product<I, J>
where
    I::Item: Clone,
{
    type Item = (I::Item, J::Item);
    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let second = self.inner.next().or_else(|| {
            self.held = None;
            self.inner = self.fresh.clone();
            self.inner.next()
        })?;
        if self.held.is_none() {
            self.held = self.outer.next();
        }
        Some((self.held.clone()?, second))
    }
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, start: B, mut f: F) -> B {
        let Product { outer, held, mut inner, fresh } = self;
        held.into_iter().chain(outer).fold(start, |total, first| {
            let row = ::std::mem::replace(&mut inner, fresh.clone());
            row.fold(total, |total, second| f(total, (first.clone(), second)))
        })
    }
}

#[derive(Clone)]
pub struct MultiProduct<I: Iterator> {
    wheels: Vec<I>,
    fresh: Vec<I>,
    held: Option<Vec<I::Item>>,
    started: bool,
}

impl<I: Iterator + Clone> Iterator for MultiProduct<I>
where
    I::Item: Clone,
{
    type Item = Vec<I::Item>;
    fn next(&mut self) -> Option<Self::Item> {
        if !::std::mem::replace(&mut self.started, true) {
            self.held = self.wheels.iter_mut().map(Iterator::next).collect();
            return self.held.clone();
        }
        let held = self.held.as_mut()?;
        for at in (0..held.len()).rev() {
            if let Some(item) = self.wheels[at].next() {
                held[at] = item;
                return self.held.clone();
            }
            self.wheels[at] = self.fresh[at].clone();
            held[at] = self.wheels[at].next()?;
        }
        self.held = None;
        None
    }
    fn count(self) -> usize {
        if self.started {
            return self.fold(0, |n, _| n + 1);
        }
        self.wheels.into_iter().map(Iterator::count).product()
    }
}

#[derive(Clone)]
struct LazyPool<I, T>(Fuse<I>, Vec<T>);

impl<I: Iterator> LazyPool<I, I::Item> {
    #[inline]
    fn holds_index(&mut self, index: usize) -> bool {
        while self.1.len() <= index {
            match self.0.next() {
                Some(item) => self.1.push(item),
                None => return false,
            }
        }
        true
    }

    fn cloned_at(&self, indices: &[usize]) -> Vec<I::Item>
    where
        I::Item: Clone,
    {
        indices.iter().map(|&index| self.1[index].clone()).collect()
    }
}

// Neighbouring indices differ by at least `gap`: 1 without replacement, 0 with it.
#[derive(Clone)]
pub struct Combinations<I: Iterator> {
    pool: LazyPool<I, I::Item>,
    chosen: Vec<usize>,
    gap: usize,
    started: bool,
}

pub type CombinationsWithReplacement<I> = Combinations<I>;

impl<I: Iterator> Combinations<I> {
    fn with_gap(source: I, k: usize, gap: usize) -> Self {
        let chosen = (0..k).map(|at| at * gap).collect();
        Combinations { pool: LazyPool(source.fuse(), vec![]), chosen, gap, started: false }
    }

    #[inline]
    fn choose_next(&mut self) -> bool {
        let (k, gap) = (self.chosen.len(), self.gap);
        if !::std::mem::replace(&mut self.started, true) {
            return k == 0 || self.pool.holds_index(self.chosen[k - 1]);
        }
        for at in (0..k).rev() {
            let first = self.chosen[at] + 1;
            if self.pool.holds_index(first + (k - 1 - at) * gap) {
                for (step, index) in self.chosen[at..].iter_mut().enumerate() {
                    *index = first + step * gap;
                }
                return true;
            }
        }
        false
    }
}

// People call `count` to get a binomial coefficient far too large to enumerate.
fn ways_to_choose(n: usize, k: usize) -> usize {
    if n < k {
        return 0;
    }
    (0..k.min(n - k)).fold(1, |ways, i| {
        let ways = ways as u128 * (n - i) as u128 / (i + 1) as u128;
        ::std::convert::TryFrom::try_from(ways).unwrap()
    })
}

impl<I: Iterator> Iterator for Combinations<I>
where
    I::Item: Clone,
{
    type Item = Vec<I::Item>;
    fn next(&mut self) -> Option<Self::Item> {
        if self.choose_next() { Some(self.pool.cloned_at(&self.chosen)) } else { None }
    }
    fn count(self) -> usize {
        let k = self.chosen.len();
        if self.started || k == 0 {
            return self.fold(0, |n, _| n + 1);
        }
        ways_to_choose(self.pool.0.count() + (1 - self.gap) * (k - 1), k)
    }
}

// `prefix` holds each item chosen so far, with the source as it was just after that item.
#[derive(Clone)]
pub struct TupleCombinations<I: Iterator, T> {
    rest: I,
    prefix: Vec<(I::Item, I)>,
    shape: PhantomData<T>,
}

impl<I: Iterator + Clone, T: FixedWidth<Item = I::Item>> Iterator for TupleCombinations<I, T>
where
    I::Item: Clone,
{
    type Item = T;
    #[inline]
    fn next(&mut self) -> Option<T> {
        loop {
            match self.rest.next() {
                Some(item) if self.prefix.len() == T::WIDTH - 1 => {
                    let prefix = self.prefix.iter().map(|chosen| chosen.0.clone());
                    return T::pull_from(prefix.chain(Some(item)));
                }
                Some(item) => self.prefix.push((item, self.rest.clone())),
                None => self.rest = self.prefix.pop()?.1,
            }
        }
    }
    fn count(self) -> usize {
        let levels = self.prefix.into_iter().map(|chosen| chosen.1).chain(Some(self.rest));
        levels.zip(0..).map(|(rest, depth)| ways_to_choose(rest.count(), T::WIDTH - depth)).sum()
    }
}

#[derive(Clone)]
pub struct Powerset<I: Iterator>(Combinations<I>, PhantomData<I::Item>);

impl<I: Iterator> Iterator for Powerset<I>
where
    I::Item: Clone,
{
    type Item = Vec<I::Item>;
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().or_else(|| {
            let k = self.0.chosen.len();
            if !self.0.pool.holds_index(k) {
                return None;
            }
            self.0.chosen = (0..=k).collect();
            Some(self.0.pool.cloned_at(&self.0.chosen))
        })
    }
}

// `order` holds every index read so far: the chosen `k`, then the others, ascending.
#[derive(Clone)]
pub struct Permutations<I: Iterator> {
    pool: LazyPool<I, I::Item>,
    order: Vec<usize>,
    k: usize,
    done: bool,
}

impl<I: Iterator> Permutations<I> {
    fn arrange_next(&mut self) -> Option<()> {
        let (k, n, order) = (self.k, self.order.len(), &mut self.order);
        if n == 0 {
            if k > 0 && !self.pool.holds_index(k - 1) {
                return None;
            }
            order.extend(0..k);
        } else if self.pool.holds_index(n) {
            order.push(n);
            order.swap(k - 1, n);
        } else if order[k - 1] < order[n - 1] {
            let larger = order[k..].binary_search(&order[k - 1]).err()?;
            order.swap(k - 1, k + larger);
        } else {
            order[k..].reverse();
            let at = (0..k - 1).rfind(|&at| order[at] < order[at + 1])?;
            let larger = order.iter().rposition(|&index| index > order[at])?;
            order.swap(at, larger);
            order[at + 1..].reverse();
        }
        Some(())
    }
}

impl<I: Iterator> Iterator for Permutations<I>
where
    I::Item: Clone,
{
    type Item = Vec<I::Item>;
    fn next(&mut self) -> Option<Self::Item> {
        let found = !self.done && self.arrange_next().is_some();
        self.done = !found || self.k == 0;
        if found { Some(self.pool.cloned_at(&self.order[..self.k])) } else { None }
    }
    fn count(self) -> usize {
        if self.done || !self.order.is_empty() || self.k == 0 {
            return self.fold(0, |n, _| n + 1);
        }
        let n = self.pool.0.count();
        n.checked_sub(self.k).map_or(0, |unused| (unused + 1..=n).product())
    }
}
