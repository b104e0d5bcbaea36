// Iterator methods and functions that std gained after Rust 1.41.
// A free function carries its module's name: `std::iter::zip` is `iter_zip`.

// since 1.51
pub trait IteratorReducing: Iterator + Sized {
    fn reduce<F>(mut self, f: F) -> Option<Self::Item>
    where
        F: FnMut(Self::Item, Self::Item) -> Self::Item,
    {
        let start = self.next()?;
        Some(self.fold(start, f))
    }
}
impl<I: Iterator + OnlyWithout<[(); HAS_RUST_1_52]>> IteratorReducing for I {}

// since 1.57
pub trait IteratorMapWhile: Iterator + Sized {
    fn map_while<T, F: FnMut(Self::Item) -> Option<T>>(self, f: F) -> MappedWhile<Self, F> {
        MappedWhile(self, f)
    }
}
impl<I: Iterator + OnlyWithout<[(); HAS_RUST_1_67]>> IteratorMapWhile for I {}
#[derive(Clone)]
pub struct MappedWhile<I, F>(I, F);
impl<I: Iterator, T, F: FnMut(I::Item) -> Option<T>> Iterator for MappedWhile<I, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.0.next().and_then(&mut self.1)
    }
}

// since 1.82
pub trait IteratorSortedness: Iterator + Sized {
    fn is_sorted_by<F: FnMut(&Self::Item, &Self::Item) -> bool>(self, f: F) -> bool {
        in_order(self, f)
    }
    fn is_sorted(self) -> bool
    where
        Self::Item: PartialOrd,
    {
        in_order(self, |a, b| a <= b)
    }
    fn is_sorted_by_key<F: FnMut(Self::Item) -> K, K: PartialOrd>(self, f: F) -> bool {
        in_order(self.map(f), |a, b| a <= b)
    }
}
impl<I: Iterator + OnlyWithout<[(); HAS_RUST_1_83]>> IteratorSortedness for I {}
fn in_order<I: Iterator, F: FnMut(&I::Item, &I::Item) -> bool>(mut items: I, mut f: F) -> bool {
    let step = |before, item| if f(&before, &item) { Some(item) } else { None };
    items.next().map_or(true, |start| items.try_fold(start, step).is_some())
}

// since 1.51
pub trait PeekableNextIf<T> {
    fn next_if<F: FnOnce(&T) -> bool>(&mut self, f: F) -> Option<T>;
    fn next_if_eq<U: ?Sized>(&mut self, wanted: &U) -> Option<T>
    where
        T: PartialEq<U>,
    {
        PeekableNextIf::next_if(self, |item| item == wanted)
    }
}
impl<I: Iterator> PeekableNextIf<I::Item> for ::std::iter::Peekable<I> {
    fn next_if<F: FnOnce(&I::Item) -> bool>(&mut self, f: F) -> Option<I::Item> {
        if f(self.peek()?) { self.next() } else { None }
    }
}

// since 1.59
pub fn iter_zip<A: IntoIterator, B: IntoIterator>(
    a: A,
    b: B,
) -> ::std::iter::Zip<A::IntoIter, B::IntoIter> {
    a.into_iter().zip(b)
}

// since 1.91
pub fn iter_chain<A: IntoIterator, B: IntoIterator<Item = A::Item>>(
    a: A,
    b: B,
) -> ::std::iter::Chain<A::IntoIter, B::IntoIter> {
    a.into_iter().chain(b)
}

// since 1.82
pub fn iter_repeat_n<T: Clone>(
    item: T,
    n: usize,
) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Clone {
    (0..n).map(move |_| item.clone())
}

// since 1.62
pub trait StdinLines {
    fn lines(self) -> ::std::io::Lines<::std::io::StdinLock<'static>>;
}
impl StdinLines for ::std::io::Stdin {
    fn lines(self) -> ::std::io::Lines<::std::io::StdinLock<'static>> {
        ::std::io::BufRead::lines(Box::leak(Box::new(self)).lock())
    }
}

// since 1.65
pub fn io_read_to_string<R: ::std::io::Read>(mut source: R) -> ::std::io::Result<String> {
    let mut text = String::new();
    source.read_to_string(&mut text)?;
    Ok(text)
}
