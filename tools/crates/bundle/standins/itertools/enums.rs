// The enums that methods return.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    First,
    Middle,
    Last,
    Only,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldWhile<T> {
    Continue(T),
    Done(T),
}

impl<T> FoldWhile<T> {
    pub fn into_inner(self) -> T {
        match self {
            FoldWhile::Continue(value) | FoldWhile::Done(value) => value,
        }
    }

    pub fn is_done(&self) -> bool {
        match self {
            FoldWhile::Continue(_) => false,
            FoldWhile::Done(_) => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MinMaxResult<T> {
    NoElements,
    OneElement(T),
    MinMax(T, T),
}

impl<T> MinMaxResult<T> {
    pub fn into_option(self) -> Option<(T, T)>
    where
        T: Clone,
    {
        match self {
            Self::NoElements => None,
            Self::OneElement(only) => Some((only.clone(), only)),
            Self::MinMax(low, high) => Some((low, high)),
        }
    }

    // Among equals the first is the minimum and the last is the maximum.
    fn widened_by<F: FnMut(&T, &T) -> bool>(self, item: T, mut less: F) -> Self {
        match self {
            Self::NoElements => Self::OneElement(item),
            Self::OneElement(only) if less(&item, &only) => Self::MinMax(item, only),
            Self::OneElement(only) => Self::MinMax(only, item),
            Self::MinMax(low, high) if less(&item, &low) => Self::MinMax(item, high),
            Self::MinMax(low, high) if less(&item, &high) => Self::MinMax(low, high),
            Self::MinMax(low, _) => Self::MinMax(low, item),
        }
    }
}

fn extremes_of<I: Iterator, F, T>(items: I, mut less: F, part: fn(I::Item) -> T) -> MinMaxResult<T>
where
    F: FnMut(&I::Item, &I::Item) -> bool,
{
    match items.fold(MinMaxResult::NoElements, |found, item| found.widened_by(item, &mut less)) {
        MinMaxResult::NoElements => MinMaxResult::NoElements,
        MinMaxResult::OneElement(only) => MinMaxResult::OneElement(part(only)),
        MinMaxResult::MinMax(low, high) => MinMaxResult::MinMax(part(low), part(high)),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Either<L, R> {
    Left(L),
    Right(R),
}

impl<L, R> Either<L, R> {
    pub fn either<F: FnOnce(L) -> T, G: FnOnce(R) -> T, T>(self, f: F, g: G) -> T {
        match self {
            Either::Left(a) => f(a),
            Either::Right(b) => g(b),
        }
    }

    pub fn as_ref(&self) -> Either<&L, &R> {
        match self {
            Either::Left(a) => Either::Left(a),
            Either::Right(b) => Either::Right(b),
        }
    }

    pub fn as_mut(&mut self) -> Either<&mut L, &mut R> {
        match self {
            Either::Left(a) => Either::Left(a),
            Either::Right(b) => Either::Right(b),
        }
    }

    pub fn is_left(&self) -> bool {
        self.as_ref().left().is_some()
    }

    pub fn is_right(&self) -> bool {
        !self.is_left()
    }

    pub fn left(self) -> Option<L> {
        self.either(Some, |_| None)
    }

    pub fn right(self) -> Option<R> {
        self.either(|_| None, Some)
    }

    pub fn unwrap_left(self) -> L {
        self.left().unwrap()
    }

    pub fn unwrap_right(self) -> R {
        self.right().unwrap()
    }

    pub fn flip(self) -> Either<R, L> {
        self.either(Either::Right, Either::Left)
    }

    pub fn map_left<F: FnOnce(L) -> T, T>(self, f: F) -> Either<T, R> {
        self.either(|a| Either::Left(f(a)), Either::Right)
    }

    pub fn map_right<F: FnOnce(R) -> T, T>(self, f: F) -> Either<L, T> {
        self.either(Either::Left, |b| Either::Right(f(b)))
    }
}

impl<T> Either<T, T> {
    pub fn into_inner(self) -> T {
        self.either(|a| a, |b| b)
    }
}

impl<L: Iterator, R: Iterator<Item = L::Item>> Iterator for Either<L, R> {
    type Item = L::Item;
    fn next(&mut self) -> Option<L::Item> {
        self.as_mut().either(L::next, R::next)
    }
    fn size_hint(&self) -> SizeHint {
        self.as_ref().either(L::size_hint, R::size_hint)
    }
}

impl<L: DoubleEndedIterator, R: DoubleEndedIterator<Item = L::Item>> DoubleEndedIterator
    for Either<L, R>
{
    fn next_back(&mut self) -> Option<L::Item> {
        self.as_mut().either(L::next_back, R::next_back)
    }
}

impl<L: ExactSizeIterator, R: ExactSizeIterator<Item = L::Item>> ExactSizeIterator
    for Either<L, R>
{
}

impl<L: Display, R: Display> Display for Either<L, R> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Either::Left(a) => a.fmt(out),
            Either::Right(b) => b.fmt(out),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum EitherOrBoth<A, B = A> {
    Both(A, B),
    Left(A),
    Right(B),
}

impl<A, B> EitherOrBoth<A, B> {
    fn from_sides(a: Option<A>, b: Option<B>) -> Option<Self> {
        match (a, b) {
            (Some(a), Some(b)) => Some(Self::Both(a, b)),
            (a, b) => a.map(Self::Left).or(b.map(Self::Right)),
        }
    }

    pub fn left_and_right(self) -> (Option<A>, Option<B>) {
        match self {
            Self::Both(a, b) => (Some(a), Some(b)),
            Self::Left(a) => (Some(a), None),
            Self::Right(b) => (None, Some(b)),
        }
    }

    pub fn as_ref(&self) -> EitherOrBoth<&A, &B> {
        match self {
            Self::Both(a, b) => EitherOrBoth::Both(a, b),
            Self::Left(a) => EitherOrBoth::Left(a),
            Self::Right(b) => EitherOrBoth::Right(b),
        }
    }

    pub fn has_left(&self) -> bool {
        self.as_ref().left().is_some()
    }

    pub fn has_right(&self) -> bool {
        self.as_ref().right().is_some()
    }

    pub fn is_left(&self) -> bool {
        !self.has_right()
    }

    pub fn is_right(&self) -> bool {
        !self.has_left()
    }

    pub fn is_both(&self) -> bool {
        self.as_ref().both().is_some()
    }

    pub fn left(self) -> Option<A> {
        self.left_and_right().0
    }

    pub fn right(self) -> Option<B> {
        self.left_and_right().1
    }

    pub fn just_left(self) -> Option<A> {
        if let Self::Left(a) = self { Some(a) } else { None }
    }

    pub fn just_right(self) -> Option<B> {
        if let Self::Right(b) = self { Some(b) } else { None }
    }

    pub fn both(self) -> Option<(A, B)> {
        if let Self::Both(a, b) = self { Some((a, b)) } else { None }
    }

    pub fn flip(self) -> EitherOrBoth<B, A> {
        let (a, b) = self.left_and_right();
        EitherOrBoth::from_sides(b, a).unwrap()
    }

    pub fn map_any<F: FnOnce(A) -> L, L, G: FnOnce(B) -> R, R>(
        self,
        f: F,
        g: G,
    ) -> EitherOrBoth<L, R> {
        let (a, b) = self.left_and_right();
        EitherOrBoth::from_sides(a.map(f), b.map(g)).unwrap()
    }

    pub fn map_left<F: FnOnce(A) -> T, T>(self, f: F) -> EitherOrBoth<T, B> {
        self.map_any(f, |b| b)
    }

    pub fn map_right<F: FnOnce(B) -> T, T>(self, f: F) -> EitherOrBoth<A, T> {
        self.map_any(|a| a, f)
    }

    pub fn or(self, a: A, b: B) -> (A, B) {
        self.or_else(|| a, || b)
    }

    pub fn or_default(self) -> (A, B)
    where
        A: Default,
        B: Default,
    {
        self.or_else(A::default, B::default)
    }

    pub fn or_else<F: FnOnce() -> A, G: FnOnce() -> B>(self, f: F, g: G) -> (A, B) {
        let (a, b) = self.left_and_right();
        (a.unwrap_or_else(f), b.unwrap_or_else(g))
    }
}

impl<T> EitherOrBoth<T, T> {
    pub fn reduce<F: FnOnce(T, T) -> T>(self, f: F) -> T {
        match self {
            Self::Both(a, b) => f(a, b),
            Self::Left(only) | Self::Right(only) => only,
        }
    }
}
