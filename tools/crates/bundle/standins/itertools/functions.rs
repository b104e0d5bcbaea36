// The macros and the free functions.

// Each step of the recursion brings a new `b`: macro hygiene keeps them apart.
#[macro_export]
macro_rules! iproduct {
    (@ $all:expr, $nested:pat, $($name:ident)*;) => { $all.map(|$nested| ($($name,)*)) };
    (@ $all:expr, $nested:pat, $($name:ident)*; $next:expr, $($rest:expr,)*) => {
        $crate::iproduct!(@ $crate::iproduct!($all, $next), ($nested, b), $($name)* b; $($rest,)*)
    };
    () => { ::std::iter::once(()) };
    ($a:expr, $b:expr $(,)?) => {
        $crate::Itertools::cartesian_product(IntoIterator::into_iter($a), $b)
    };
    ($a:expr $(, $rest:expr)* $(,)?) => {
        $crate::iproduct!(@ IntoIterator::into_iter($a), a, a; $($rest,)*)
    };
}

#[macro_export]
macro_rules! izip {
    (@ $all:expr, $nested:pat, $($name:ident)*;) => { $all.map(|$nested| ($($name,)*)) };
    (@ $all:expr, $nested:pat, $($name:ident)*; $next:expr, $($rest:expr,)*) => {
        $crate::izip!(@ $all.zip($next), ($nested, b), $($name)* b; $($rest,)*)
    };
    ($a:expr $(,)*) => { IntoIterator::into_iter($a) };
    ($a:expr, $b:expr $(,)*) => { IntoIterator::into_iter($a).zip($b) };
    ($a:expr $(, $rest:expr)* $(,)*) => {
        $crate::izip!(@ IntoIterator::into_iter($a), a, a; $($rest,)*)
    };
}

#[macro_export]
macro_rules! chain {
    () => { ::std::iter::empty() };
    ($a:expr $(, $rest:expr)* $(,)?) => { IntoIterator::into_iter($a)$(.chain($rest))* };
}

#[derive(Clone, Debug)]
pub struct RepeatN<T>(Option<T>, usize);

impl<T: Clone> Iterator for RepeatN<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.1 = self.1.checked_sub(1)?;
        if self.1 == 0 { self.0.take() } else { self.0.clone() }
    }
    fn size_hint(&self) -> SizeHint {
        (self.1, Some(self.1))
    }
}

impl<T: Clone> DoubleEndedIterator for RepeatN<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

impl<T: Clone> ExactSizeIterator for RepeatN<T> {}

pub fn repeat_n<T: Clone>(item: T, n: usize) -> RepeatN<T> {
    RepeatN(Some(item), n)
}

#[derive(Clone)]
pub struct Iterate<T, F>(T, F);

impl<T, F: FnMut(&T) -> T> Iterator for Iterate<T, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        let following = (self.1)(&self.0);
        Some(::std::mem::replace(&mut self.0, following))
    }
}

pub fn iterate<T, F: FnMut(&T) -> T>(first: T, f: F) -> Iterate<T, F> {
    Iterate(first, f)
}

pub fn unfold<T, S, F: FnMut(&mut S) -> Option<T>>(state: S, f: F) -> Batching<S, F> {
    Batching(state, f)
}

pub fn multizip<T: ZipAll>(sources: T) -> MultiZip<T::Lanes> {
    MultiZip(sources.into_lanes())
}

pub fn multiunzip<C, I: IntoIterator>(rows: I) -> C
where
    I::Item: UnzipInto<C>,
{
    UnzipInto::unzip_all(rows.into_iter())
}

pub fn peek_nth<I: IntoIterator>(items: I) -> PeekNth<I::IntoIter> {
    PeekNth(items.into_iter().fuse(), VecDeque::new())
}

pub fn multipeek<I: IntoIterator>(items: I) -> MultiPeek<I::IntoIter> {
    Itertools::multipeek(items.into_iter())
}

pub fn put_back<I: IntoIterator>(items: I) -> PutBack<I::IntoIter> {
    PutBack(None, items.into_iter())
}

pub fn put_back_n<I: IntoIterator>(items: I) -> PutBackN<I::IntoIter> {
    PutBackN(vec![], items.into_iter())
}

pub fn enumerate<I: IntoIterator>(items: I) -> ::std::iter::Enumerate<I::IntoIter> {
    items.into_iter().enumerate()
}

pub fn rev<I: IntoIterator>(items: I) -> ::std::iter::Rev<I::IntoIter>
where
    I::IntoIter: DoubleEndedIterator,
{
    items.into_iter().rev()
}

pub fn cloned<'a, I: IntoIterator<Item = &'a T>, T: Clone + 'a>(
    items: I,
) -> ::std::iter::Cloned<I::IntoIter> {
    items.into_iter().cloned()
}

pub fn zip<I: IntoIterator, J: IntoIterator>(
    a: I,
    b: J,
) -> ::std::iter::Zip<I::IntoIter, J::IntoIter> {
    a.into_iter().zip(b)
}

pub fn zip_eq<I: IntoIterator, J: IntoIterator>(a: I, b: J) -> ZipEq<I::IntoIter, J::IntoIter> {
    Itertools::zip_eq(a.into_iter(), b)
}

pub fn chain<I: IntoIterator, J: IntoIterator<Item = I::Item>>(
    a: I,
    b: J,
) -> ::std::iter::Chain<I::IntoIter, J::IntoIter> {
    a.into_iter().chain(b)
}

pub fn interleave<I: IntoIterator, J: IntoIterator<Item = I::Item>>(
    a: I,
    b: J,
) -> Interleave<I::IntoIter, J::IntoIter> {
    Itertools::interleave(a.into_iter(), b)
}

pub fn intersperse<I: IntoIterator>(items: I, separator: I::Item) -> Intersperse<I::IntoIter>
where
    I::Item: Clone,
{
    Itertools::intersperse(items.into_iter(), separator)
}

pub fn intersperse_with<I: IntoIterator, F: FnMut() -> I::Item>(
    items: I,
    f: F,
) -> IntersperseWith<I::IntoIter, F> {
    Itertools::intersperse_with(items.into_iter(), f)
}

pub fn merge<I: IntoIterator, J: IntoIterator<Item = I::Item>>(
    a: I,
    b: J,
) -> Merge<I::IntoIter, J::IntoIter>
where
    I::Item: PartialOrd,
{
    Itertools::merge(a.into_iter(), b)
}

pub fn merge_join_by<I: IntoIterator, J: IntoIterator, F, T>(
    a: I,
    b: J,
    f: F,
) -> MergeJoinBy<I::IntoIter, J::IntoIter, F>
where
    F: FnMut(&I::Item, &J::Item) -> T,
{
    Itertools::merge_join_by(a.into_iter(), b, f)
}

pub fn kmerge<I: IntoIterator>(lanes: I) -> KMerge<InnerIter<I::IntoIter>>
where
    I::Item: IntoIterator,
    InnerItem<I::IntoIter>: PartialOrd,
{
    Itertools::kmerge(lanes.into_iter())
}

pub fn kmerge_by<I: IntoIterator, F>(lanes: I, f: F) -> KMergeBy<InnerIter<I::IntoIter>, F>
where
    I::Item: IntoIterator,
    F: FnMut(&InnerItem<I::IntoIter>, &InnerItem<I::IntoIter>) -> bool,
{
    Itertools::kmerge_by(lanes.into_iter(), f)
}

pub fn join<I: IntoIterator>(items: I, separator: &str) -> String
where
    I::Item: ::std::fmt::Display,
{
    Itertools::join(&mut items.into_iter(), separator)
}

pub fn concat<I: IntoIterator>(parts: I) -> I::Item
where
    I::Item: Extend<InnerItem<I::IntoIter>> + IntoIterator + Default,
{
    Itertools::concat(parts.into_iter())
}

pub fn sorted<I: IntoIterator>(items: I) -> VecIter<I::Item>
where
    I::Item: Ord,
{
    Itertools::sorted(items.into_iter())
}

pub fn sorted_unstable<I: IntoIterator>(items: I) -> VecIter<I::Item>
where
    I::Item: Ord,
{
    Itertools::sorted_unstable(items.into_iter())
}

pub fn fold<I: IntoIterator, B, F: FnMut(B, I::Item) -> B>(items: I, start: B, f: F) -> B {
    items.into_iter().fold(start, f)
}

pub fn all<I: IntoIterator, F: FnMut(I::Item) -> bool>(items: I, f: F) -> bool {
    items.into_iter().all(f)
}

pub fn any<I: IntoIterator, F: FnMut(I::Item) -> bool>(items: I, f: F) -> bool {
    items.into_iter().any(f)
}

pub fn max<I: IntoIterator>(items: I) -> Option<I::Item>
where
    I::Item: Ord,
{
    items.into_iter().max()
}

pub fn min<I: IntoIterator>(items: I) -> Option<I::Item>
where
    I::Item: Ord,
{
    items.into_iter().min()
}

pub fn equal<I: IntoIterator, J: IntoIterator>(a: I, b: J) -> bool
where
    I::Item: PartialEq<J::Item>,
{
    a.into_iter().eq(b)
}

pub fn assert_equal<I: IntoIterator, J: IntoIterator>(a: I, b: J)
where
    I::Item: PartialEq<J::Item>,
{
    assert!(equal(a, b), "the sequences differ");
}

pub fn process_results<I, F, T, E, R>(items: I, f: F) -> Result<R, E>
where
    I: IntoIterator<Item = Result<T, E>>,
    F: FnOnce(ProcessResults<I::IntoIter, E>) -> R,
{
    Itertools::process_results(items.into_iter(), f)
}

pub fn partition<'a, T: 'a, I, F>(items: I, mut f: F) -> usize
where
    I: IntoIterator<Item = &'a mut T>,
    I::IntoIter: DoubleEndedIterator,
    F: FnMut(&T) -> bool,
{
    let (mut items, mut accepted) = (items.into_iter(), 0);
    loop {
        let misplaced = items.find(|item| {
            let fits = f(item);
            accepted += fits as usize;
            !fits
        });
        match (misplaced, items.rfind(|item| f(item))) {
            (Some(a), Some(b)) => ::std::mem::swap(a, b),
            _ => return accepted,
        }
        accepted += 1;
    }
}
