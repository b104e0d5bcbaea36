// Adaptors that look ahead, put items back or share a source.

use ::std::collections::VecDeque;

pub trait PeekingNext: Iterator {
    fn peeking_next<F: FnOnce(&Self::Item) -> bool>(&mut self, f: F) -> Option<Self::Item>;
}
impl<I: Iterator> PeekingNext for Peekable<I> {
    fn peeking_next<F: FnOnce(&I::Item) -> bool>(&mut self, f: F) -> Option<I::Item> {
        if f(self.peek()?) { self.next() } else { None }
    }
}
impl<I: PeekingNext> PeekingNext for &mut I {
    fn peeking_next<F: FnOnce(&I::Item) -> bool>(&mut self, f: F) -> Option<I::Item> {
        (**self).peeking_next(f)
    }
}
macro_rules! peek_by_cloning {
    ($([$($generics:tt)*] $source:ty,)*) => {$(
        impl<$($generics)*> PeekingNext for $source {
            fn peeking_next<F: FnOnce(&Self::Item) -> bool>(&mut self, f: F) -> Option<Self::Item> {
                self.clone().next().filter(f).and_then(|_| self.next())
            }
        }
    )*};
}
peek_by_cloning! {
    [T] ::std::slice::Iter<'_, T>,
    [T] ::std::collections::vec_deque::Iter<'_, T>,
    [] ::std::str::Chars<'_>,
    [] ::std::str::CharIndices<'_>,
    [] ::std::str::Bytes<'_>,
    [I: Clone + PeekingNext + DoubleEndedIterator] ::std::iter::Rev<I>,
}

pub struct PeekingTakeWhile<'a, I, F>(&'a mut I, F);

impl<I: PeekingNext, F: FnMut(&I::Item) -> bool> Iterator for PeekingTakeWhile<'_, I, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.0.peeking_next(&mut self.1)
    }
}

pub struct TakeWhileRef<'a, I, F>(&'a mut I, F);

impl<I: Iterator + Clone, F: FnMut(&I::Item) -> bool> Iterator for TakeWhileRef<'_, I, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let mut ahead = self.0.clone();
        let item = ahead.next().filter(&mut self.1)?;
        *self.0 = ahead;
        Some(item)
    }
}

#[derive(Clone)]
pub struct PeekNth<I: Iterator>(Fuse<I>, VecDeque<I::Item>);

impl<I: Iterator> PeekNth<I> {
    pub fn peek(&mut self) -> Option<&I::Item> {
        self.peek_nth(0)
    }

    pub fn peek_mut(&mut self) -> Option<&mut I::Item> {
        self.peek_nth_mut(0)
    }

    pub fn peek_nth(&mut self, n: usize) -> Option<&I::Item> {
        self.peek_nth_mut(n).map(|item| &*item)
    }

    pub fn peek_nth_mut(&mut self, n: usize) -> Option<&mut I::Item> {
        while self.1.len() <= n {
            self.1.push_back(self.0.next()?);
        }
        self.1.get_mut(n)
    }

    pub fn next_if<F: FnOnce(&I::Item) -> bool>(&mut self, f: F) -> Option<I::Item> {
        if f(self.peek_nth(0)?) { self.next() } else { None }
    }

    pub fn next_if_eq<T: ?Sized>(&mut self, wanted: &T) -> Option<I::Item>
    where
        I::Item: PartialEq<T>,
    {
        self.next_if(|item| item == wanted)
    }
}

impl<I: Iterator> Iterator for PeekNth<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.1.pop_front().or_else(|| self.0.next())
    }
    fn size_hint(&self) -> SizeHint {
        hint_map(self.0.size_hint(), |n| n.checked_add(self.1.len()))
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for PeekNth<I> {}

impl<I: Iterator> PeekingNext for PeekNth<I> {
    fn peeking_next<F: FnOnce(&I::Item) -> bool>(&mut self, f: F) -> Option<I::Item> {
        self.next_if(f)
    }
}

pub struct MultiPeek<I: Iterator>(PeekNth<I>, usize);

impl<I: Iterator> MultiPeek<I> {
    pub fn peek(&mut self) -> Option<&I::Item> {
        let item = self.0.peek_nth(self.1)?;
        self.1 += 1;
        Some(item)
    }

    pub fn reset_peek(&mut self) {
        self.1 = 0;
    }
}

impl<I: Iterator + Clone> Clone for MultiPeek<I>
where
    I::Item: Clone,
{
    fn clone(&self) -> Self {
        MultiPeek(self.0.clone(), self.1)
    }
}

impl<I: Iterator> Iterator for MultiPeek<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.1 = 0;
        self.0.next()
    }
    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for MultiPeek<I> {}

impl<I: Iterator> PeekingNext for MultiPeek<I> {
    fn peeking_next<F: FnOnce(&I::Item) -> bool>(&mut self, f: F) -> Option<I::Item> {
        // As in the real crate, having to read the item counts as a peek.
        let item = if (self.0).1.is_empty() { self.peek() } else { self.0.peek() };
        if f(item?) { self.next() } else { None }
    }
}

#[derive(Clone)]
pub struct PutBack<I: Iterator>(Option<I::Item>, I);

impl<I: Iterator> PutBack<I> {
    pub fn put_back(&mut self, item: I::Item) -> Option<I::Item> {
        self.0.replace(item)
    }

    pub fn with_value(self, item: I::Item) -> Self {
        PutBack(Some(item), self.1)
    }

    pub fn into_parts(self) -> (Option<I::Item>, I) {
        (self.0, self.1)
    }
}

impl<I: Iterator> Iterator for PutBack<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.0.take().or_else(|| self.1.next())
    }
}

impl<I: Iterator> PeekingNext for PutBack<I> {
    fn peeking_next<F: FnOnce(&I::Item) -> bool>(&mut self, f: F) -> Option<I::Item> {
        self.0 = self.next();
        if f(self.0.as_ref()?) { self.0.take() } else { None }
    }
}

#[derive(Clone)]
pub struct PutBackN<I: Iterator>(Vec<I::Item>, I);

impl<I: Iterator> PutBackN<I> {
    pub fn put_back(&mut self, item: I::Item) {
        self.0.push(item);
    }
}

impl<I: Iterator> Iterator for PutBackN<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.0.pop().or_else(|| self.1.next())
    }
}

impl<I: Iterator> PeekingNext for PutBackN<I> {
    fn peeking_next<F: FnOnce(&I::Item) -> bool>(&mut self, f: F) -> Option<I::Item> {
        let item = self.next()?;
        self.0.push(item);
        if f(self.0.last()?) { self.0.pop() } else { None }
    }
}

// Each half queues, for the other, a copy of whatever it is the first to read.
pub struct Tee<I: Iterator>(::std::rc::Rc<RefCell<(I, [VecDeque<I::Item>; 2])>>, usize);

impl<I: Iterator> Iterator for Tee<I>
where
    I::Item: Clone,
{
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let (source, queues) = &mut *self.0.borrow_mut();
        queues[self.1].pop_front().or_else(|| {
            let item = source.next()?;
            queues[1 - self.1].push_back(item.clone());
            Some(item)
        })
    }
    fn size_hint(&self) -> SizeHint {
        let (source, queues) = &*self.0.borrow();
        hint_map(source.size_hint(), |n| n.checked_add(queues[self.1].len()))
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Tee<I> where I::Item: Clone {}

// The items already read, last first, and the source unless it was empty.
#[derive(Clone)]
pub struct ExactlyOneError<I: Iterator>(Vec<I::Item>, Option<I>);

impl<I: Iterator> Iterator for ExactlyOneError<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.0.pop().or_else(|| self.1.as_mut()?.next())
    }
}

impl<I: Iterator> fmt::Debug for ExactlyOneError<I> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if self.1.is_some() { "more than one item" } else { "no items" })
    }
}
