// Adaptors that draw on two or more sources.

use ::std::iter::Peekable;

#[derive(Clone)]
pub struct Interleave<I, J>(Fuse<I>, Fuse<J>, bool);

impl<I: Iterator, J: Iterator<Item = I::Item>> Iterator for Interleave<I, J> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.2 = !self.2;
        if self.2 {
            self.0.next().or_else(|| self.1.next())
        } else {
            self.1.next().or_else(|| self.0.next())
        }
    }
    fn size_hint(&self) -> SizeHint {
        hint_sum(self.0.size_hint(), self.1.size_hint())
    }
}

#[derive(Clone)]
pub struct InterleaveShortest<I, J>(I, J, bool);

impl<I: Iterator, J: Iterator<Item = I::Item>> Iterator for InterleaveShortest<I, J> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let item = if self.2 { self.1.next()? } else { self.0.next()? };
        self.2 = !self.2;
        Some(item)
    }
}

#[derive(Clone)]
pub struct ZipLongest<I, J>(Fuse<I>, Fuse<J>);

impl<I: Iterator, J: Iterator> Iterator for ZipLongest<I, J> {
    type Item = EitherOrBoth<I::Item, J::Item>;
    fn next(&mut self) -> Option<Self::Item> {
        EitherOrBoth::from_sides(self.0.next(), self.1.next())
    }
    fn size_hint(&self) -> SizeHint {
        hint_most(self.0.size_hint(), self.1.size_hint())
    }
}

impl<I: ExactSizeIterator, J: ExactSizeIterator> ExactSizeIterator for ZipLongest<I, J> {}

impl<I, J> DoubleEndedIterator for ZipLongest<I, J>
where
    I: DoubleEndedIterator + ExactSizeIterator,
    J: DoubleEndedIterator + ExactSizeIterator,
{
    fn next_back(&mut self) -> Option<Self::Item> {
        let (m, n) = (self.0.len(), self.1.len());
        let a = if m >= n { self.0.next_back() } else { None };
        EitherOrBoth::from_sides(a, if n >= m { self.1.next_back() } else { None })
    }
}

#[derive(Clone)]
pub struct ZipEq<I, J>(I, J);

impl<I: Iterator, J: Iterator> Iterator for ZipEq<I, J> {
    type Item = (I::Item, J::Item);
    fn next(&mut self) -> Option<Self::Item> {
        let (a, b) = (self.0.next(), self.1.next());
        assert!(a.is_some() == b.is_some(), "zip_eq: the lengths differ");
        Some((a?, b?))
    }
    fn size_hint(&self) -> SizeHint {
        hint_least(self.0.size_hint(), self.1.size_hint())
    }
}

impl<I: ExactSizeIterator, J: ExactSizeIterator> ExactSizeIterator for ZipEq<I, J> {}

#[derive(Clone)]
pub struct MergeBy<I: Iterator<Item = T>, J: Iterator<Item = T>, F, T = <I as Iterator>::Item>(
    Peekable<I>,
    Peekable<J>,
    F,
);

pub type Merge<I, J> = MergeBy<I, J, Relation<<I as Iterator>::Item>>;

impl<T, I: Iterator<Item = T>, J: Iterator<Item = T>, F: FnMut(&T, &T) -> bool> Iterator
    for MergeBy<I, J, F, T>
{
    type Item = T;
    fn next(&mut self) -> Option<T> {
        let from_first = match (self.0.peek(), self.1.peek()) {
            (Some(a), Some(b)) => (self.2)(a, b),
            (a, _) => a.is_some(),
        };
        if from_first { self.0.next() } else { self.1.next() }
    }
    fn size_hint(&self) -> SizeHint {
        hint_sum(self.0.size_hint(), self.1.size_hint())
    }
}

// What the closure of `merge_join_by` may return: an `Ordering` or a `bool`.
pub trait JoinVerdict<A, B> {
    type Joined;
    fn join_order(self) -> Ordering;
    fn join_sides(a: Option<A>, b: Option<B>) -> Option<Self::Joined>;
}
impl<A, B> JoinVerdict<A, B> for Ordering {
    type Joined = EitherOrBoth<A, B>;
    fn join_order(self) -> Ordering {
        self
    }
    fn join_sides(a: Option<A>, b: Option<B>) -> Option<Self::Joined> {
        EitherOrBoth::from_sides(a, b)
    }
}
impl<A, B> JoinVerdict<A, B> for bool {
    type Joined = Either<A, B>;
    fn join_order(self) -> Ordering {
        if self { Ordering::Less } else { Ordering::Greater }
    }
    fn join_sides(a: Option<A>, b: Option<B>) -> Option<Self::Joined> {
        a.map(Either::Left).or(b.map(Either::Right))
    }
}

#[derive(Clone)]
pub struct MergeJoinBy<
    I: Iterator<Item = A>,
    J: Iterator<Item = B>,
    F,
    A = <I as Iterator>::Item,
    B = <J as Iterator>::Item,
>(Peekable<I>, Peekable<J>, F);

impl<A, B, I, J, F, V> Iterator for MergeJoinBy<I, J, F, A, B>
where
    I: Iterator<Item = A>,
    J: Iterator<Item = B>,
    F: FnMut(&A, &B) -> V,
    V: JoinVerdict<A, B>,
{
    type Item = V::Joined;
    fn next(&mut self) -> Option<V::Joined> {
        let order = match (self.0.peek(), self.1.peek()) {
            (Some(a), Some(b)) => (self.2)(a, b).join_order(),
            _ => Ordering::Equal,
        };
        let a = if order != Ordering::Greater { self.0.next() } else { None };
        V::join_sides(a, if order != Ordering::Less { self.1.next() } else { None })
    }
}

// A textbook binary heap, which is what settles ties the way the real crate does.
fn heap_sink<T, F: FnMut(&T, &T) -> bool>(heap: &mut [T], mut at: usize, mut above: F) {
    loop {
        let mut child = 2 * at + 1;
        if child + 1 < heap.len() && above(&heap[child + 1], &heap[child]) {
            child += 1;
        }
        if child >= heap.len() || !above(&heap[child], &heap[at]) {
            return;
        }
        heap.swap(at, child);
        at = child;
    }
}

#[derive(Clone)]
pub struct KMergeBy<I: Iterator, F>(Vec<(I::Item, I)>, F);

pub type KMerge<I> = KMergeBy<I, Relation<<I as Iterator>::Item>>;

impl<I: Iterator, F: FnMut(&I::Item, &I::Item) -> bool> Iterator for KMergeBy<I, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let KMergeBy(heap, f) = self;
        let least = match heap.first_mut()?.1.next() {
            Some(item) => ::std::mem::replace(&mut heap[0].0, item),
            None => heap.swap_remove(0).0,
        };
        heap_sink(heap, 0, |a, b| f(&a.0, &b.0));
        Some(least)
    }
}
