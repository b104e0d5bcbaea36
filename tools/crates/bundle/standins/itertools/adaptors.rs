// Adaptors of a single source, and the arithmetic of size hints.

type SizeHint = (usize, Option<usize>);

fn hint_map<F: Fn(usize) -> Option<usize>>(hint: SizeHint, f: F) -> SizeHint {
    (f(hint.0).unwrap_or(!0), hint.1.and_then(f))
}

fn hint_sum(a: SizeHint, b: SizeHint) -> SizeHint {
    (a.0.saturating_add(b.0), a.1.and_then(|n| n.checked_add(b.1?)))
}

fn hint_most(a: SizeHint, b: SizeHint) -> SizeHint {
    (a.0.max(b.0), a.1.and_then(|n| Some(n.max(b.1?))))
}

fn hint_least(a: SizeHint, b: SizeHint) -> SizeHint {
    (a.0.min(b.0), a.1.into_iter().chain(b.1).min())
}

#[derive(Clone)]
pub struct Intersperse<I: Iterator>(Peekable<I>, I::Item, bool);

impl<I: Iterator> Iterator for Intersperse<I>
where
    I::Item: Clone,
{
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.0.peek()?;
        self.2 = !self.2;
        if self.2 { self.0.next() } else { Some(self.1.clone()) }
    }
}

#[derive(Clone)]
pub struct IntersperseWith<I: Iterator<Item = T>, F, T = <I as Iterator>::Item>(
    Peekable<I>,
    F,
    bool,
);

impl<T, I: Iterator<Item = T>, F: FnMut() -> T> Iterator for IntersperseWith<I, F, T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.0.peek()?;
        self.2 = !self.2;
        if self.2 { self.0.next() } else { Some((self.1)()) }
    }
}

#[derive(Clone)]
pub struct Batching<I, F>(I, F);

impl<I, B, F: FnMut(&mut I) -> Option<B>> Iterator for Batching<I, F> {
    type Item = B;
    fn next(&mut self) -> Option<B> {
        (self.1)(&mut self.0)
    }
}

// The range holds the positions that must still be filled, by the source or by padding.
#[derive(Clone)]
pub struct PadUsing<I, F>(Fuse<I>, ::std::ops::Range<usize>, F);

impl<I: Iterator, F: FnMut(usize) -> I::Item> Iterator for PadUsing<I, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let position = self.1.next();
        self.0.next().or_else(|| position.map(&mut self.2))
    }
    fn size_hint(&self) -> SizeHint {
        hint_most(self.0.size_hint(), self.1.size_hint())
    }
}

impl<I: ExactSizeIterator, F: FnMut(usize) -> I::Item> ExactSizeIterator for PadUsing<I, F> {}

impl<I: DoubleEndedIterator + ExactSizeIterator, F: FnMut(usize) -> I::Item> DoubleEndedIterator
    for PadUsing<I, F>
{
    fn next_back(&mut self) -> Option<I::Item> {
        let padded = self.1.len() > self.0.len();
        let position = self.1.next_back();
        if padded { position.map(&mut self.2) } else { self.0.next_back() }
    }
}

#[derive(Clone)]
pub struct WithPosition<I: Iterator<Item = T>, T = <I as Iterator>::Item>(Peekable<I>, bool);

impl<T, I: Iterator<Item = T>> Iterator for WithPosition<I, T> {
    type Item = (Position, T);
    fn next(&mut self) -> Option<Self::Item> {
        let item = self.0.next()?;
        let position = match (::std::mem::replace(&mut self.1, true), self.0.peek()) {
            (false, None) => Position::Only,
            (false, _) => Position::First,
            (true, None) => Position::Last,
            (true, _) => Position::Middle,
        };
        Some((position, item))
    }
    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}

impl<T, I: ExactSizeIterator<Item = T>> ExactSizeIterator for WithPosition<I, T> {}

#[derive(Clone)]
pub struct Positions<I, F>(::std::iter::Enumerate<I>, F);

impl<I: Iterator, F: FnMut(I::Item) -> bool> Iterator for Positions<I, F> {
    type Item = usize;
    fn next(&mut self) -> Option<usize> {
        let Positions(source, f) = self;
        source.find_map(|(at, item)| if f(item) { Some(at) } else { None })
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator, F: FnMut(I::Item) -> bool> DoubleEndedIterator
    for Positions<I, F>
{
    fn next_back(&mut self) -> Option<usize> {
        let Positions(source, f) = self;
        source.rev().find_map(|(at, item)| if f(item) { Some(at) } else { None })
    }
}

#[derive(Clone)]
pub struct Update<I, F>(I, F);

impl<I: Iterator, F: FnMut(&mut I::Item)> Iterator for Update<I, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let mut item = self.0.next()?;
        (self.1)(&mut item);
        Some(item)
    }
    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}

impl<I: ExactSizeIterator, F: FnMut(&mut I::Item)> ExactSizeIterator for Update<I, F> {}

impl<I: DoubleEndedIterator, F: FnMut(&mut I::Item)> DoubleEndedIterator for Update<I, F> {
    fn next_back(&mut self) -> Option<I::Item> {
        Update(self.0.by_ref().rev(), &mut self.1).next()
    }
}

#[derive(Clone)]
pub struct TakeWhileInclusive<I, F>(I, F, bool);

impl<I: Iterator, F: FnMut(&I::Item) -> bool> Iterator for TakeWhileInclusive<I, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let item = if self.2 { self.0.next()? } else { return None };
        self.2 = (self.1)(&item);
        Some(item)
    }
}

#[derive(Clone)]
pub struct WhileSome<I>(I);

impl<T, I: Iterator<Item = Option<T>>> Iterator for WhileSome<I> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.0.next()?
    }
}

#[derive(Clone)]
pub struct MapOk<I, F>(I, F);

impl<T, U, E, I: Iterator<Item = Result<T, E>>, F: FnMut(T) -> U> Iterator for MapOk<I, F> {
    type Item = Result<U, E>;
    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(&mut self.1))
    }
}

#[derive(Clone)]
pub struct FilterOk<I, F>(I, F);

impl<T, E, I: Iterator<Item = Result<T, E>>, F: FnMut(&T) -> bool> Iterator for FilterOk<I, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let FilterOk(source, f) = self;
        source.find(|item| item.as_ref().map_or(true, &mut *f))
    }
}

#[derive(Clone)]
pub struct FilterMapOk<I, F>(I, F);

impl<T, U, E, I: Iterator<Item = Result<T, E>>, F: FnMut(T) -> Option<U>> Iterator
    for FilterMapOk<I, F>
{
    type Item = Result<U, E>;
    fn next(&mut self) -> Option<Self::Item> {
        let FilterMapOk(source, f) = self;
        source.find_map(|item| item.map(&mut *f).transpose())
    }
}

#[derive(Clone)]
pub struct FlattenOk<I, J>(I, Option<J>);

impl<T: IntoIterator, E, I: Iterator<Item = Result<T, E>>> Iterator for FlattenOk<I, T::IntoIter> {
    type Item = Result<T::Item, E>;
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.1.as_mut().and_then(Iterator::next) {
                return Some(Ok(item));
            }
            self.1 = None;
            match self.0.next()? {
                Ok(items) => self.1 = Some(items.into_iter()),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

pub struct ProcessResults<'a, I, E>(I, &'a mut Option<E>);

impl<T, E, I: Iterator<Item = Result<T, E>>> Iterator for ProcessResults<'_, I, E> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.0.next()?.map_err(|error| *self.1 = Some(error)).ok()
    }
}
