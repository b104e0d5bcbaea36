// Items taken several at a time, as tuples or arrays of up to 12.

use ::std::marker::PhantomData;

pub trait FixedWidth: Sized {
    type Item;
    const WIDTH: usize;
    fn pull_from<I: Iterator<Item = Self::Item>>(source: I) -> Option<Self>;
}

pub trait HomogeneousTuple: FixedWidth {
    fn shifted_by(self, item: Self::Item) -> Self;
}
macro_rules! homogeneous_tuples {
    () => {};
    ($first:ident $t:ident $($rest:ident $u:ident)*) => {
        impl<T> FixedWidth for (T, $($u,)*) {
            type Item = T;
            const WIDTH: usize = 1 $(+ stringify!($u).len())*;
            #[inline]
            fn pull_from<I: Iterator<Item = T>>(mut source: I) -> Option<Self> {
                let $first = source.next()?;
                $(let $rest = source.next()?;)*
                Some(($first, $($rest,)*))
            }
        }
        impl<T> HomogeneousTuple for (T, $($u,)*) {
            fn shifted_by(self, item: T) -> Self {
                let (_, $($rest,)*) = self;
                ($($rest,)* item,)
            }
        }
        homogeneous_tuples!($($rest $u)*);
    };
}
homogeneous_tuples!(a T b T c T d T e T f T g T h T i T j T k T l T);

// Old Rust has no const generics, so the array's type stands where its length would.
pub trait HomogeneousArray: FixedWidth {}
macro_rules! homogeneous_arrays {
    () => {};
    ($n:tt $($rest:tt)*) => {
        impl<T> HomogeneousArray for [T; $n] {}
        impl<T> FixedWidth for [T; $n] {
            type Item = T;
            const WIDTH: usize = $n;
            fn pull_from<I: Iterator<Item = T>>(mut source: I) -> Option<Self> {
                Some([source.next()?, $((source.next()?, $rest).0),*])
            }
        }
        homogeneous_arrays!($($rest)*);
    };
}
homogeneous_arrays!(12 11 10 9 8 7 6 5 4 3 2 1);

#[derive(Clone)]
pub struct TupleWindows<I, T>(I, Option<T>);

impl<I: Iterator, T: HomogeneousTuple<Item = I::Item> + Clone> Iterator for TupleWindows<I, T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.1 = match self.1 {
            Some(_) => {
                let item = self.0.next()?;
                Some(self.1.take()?.shifted_by(item))
            }
            None => T::pull_from(&mut self.0),
        };
        self.1.clone()
    }
    fn size_hint(&self) -> SizeHint {
        let unread = if self.1.is_some() { 0 } else { T::WIDTH - 1 };
        hint_map(self.0.size_hint(), |n| Some(n.saturating_sub(unread)))
    }
}

impl<I: ExactSizeIterator, T> ExactSizeIterator for TupleWindows<I, T> where Self: Iterator {}

#[derive(Clone)]
pub struct CircularTupleWindows<I, T>(usize, TupleWindows<::std::iter::Cycle<I>, T>);

impl<I: Iterator + Clone, T: HomogeneousTuple<Item = I::Item> + Clone> Iterator
    for CircularTupleWindows<I, T>
{
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.0 = self.0.checked_sub(1)?;
        self.1.next()
    }
    fn size_hint(&self) -> SizeHint {
        (self.0, Some(self.0))
    }
}

impl<I, T> ExactSizeIterator for CircularTupleWindows<I, T> where Self: Iterator {}

#[derive(Clone)]
pub struct Tuples<I: Iterator, T>(Fuse<I>, Vec<I::Item>, PhantomData<T>);

impl<I: Iterator, T> Tuples<I, T> {
    pub fn into_buffer(self) -> VecIter<I::Item> {
        self.1.into_iter()
    }
}

impl<I: Iterator, T: FixedWidth<Item = I::Item>> Iterator for Tuples<I, T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        while self.1.len() < T::WIDTH {
            self.1.push(self.0.next()?);
        }
        T::pull_from(self.1.drain(..))
    }
    fn size_hint(&self) -> SizeHint {
        hint_map(self.0.size_hint(), |n| Some(n / T::WIDTH))
    }
}

impl<I: ExactSizeIterator, T> ExactSizeIterator for Tuples<I, T> where Self: Iterator {}

pub trait ZipAll {
    type Lanes;
    fn into_lanes(self) -> Self::Lanes;
}
#[derive(Clone)]
pub struct MultiZip<T>(T);
macro_rules! zip_all {
    () => {};
    ($($a:ident $t:ident)+) => {
        impl<$($t: IntoIterator),+> ZipAll for ($($t,)+) {
            type Lanes = ($($t::IntoIter,)+);
            fn into_lanes(self) -> Self::Lanes {
                let ($($a,)+) = self;
                ($($a.into_iter(),)+)
            }
        }
        impl<$($t: Iterator),+> Iterator for MultiZip<($($t,)+)> {
            type Item = ($($t::Item,)+);
            fn next(&mut self) -> Option<Self::Item> {
                let ($($a,)+) = &mut self.0;
                Some(($($a.next()?,)+))
            }
            fn size_hint(&self) -> SizeHint {
                let ($($a,)+) = &self.0;
                [$($a.size_hint()),+].iter().fold((!0, None), |a, &b| hint_least(a, b))
            }
        }
        impl<$($t: ExactSizeIterator),+> ExactSizeIterator for MultiZip<($($t,)+)> {}
        impl<$($t: DoubleEndedIterator + ExactSizeIterator),+> DoubleEndedIterator
            for MultiZip<($($t,)+)>
        {
            fn next_back(&mut self) -> Option<Self::Item> {
                let length = self.len();
                let ($($a,)+) = &mut self.0;
                Some(($($a.nth_back($a.len() - length)?,)+))
            }
        }
        zip_all!(@ $($a $t)+);
    };
    (@ $a:ident $t:ident $($rest:ident)*) => { zip_all!($($rest)*); };
}
zip_all!(a A b B c C d D e E f F g G h H i I j J k K l L);

pub trait UnzipInto<Columns>: Sized {
    fn unzip_all<Rows: Iterator<Item = Self>>(rows: Rows) -> Columns;
}
macro_rules! unzip_into {
    () => {};
    ($($a:ident $t:ident $all:ident $c:ident)+) => {
        impl<$($t, $c: Default + Extend<$t>),+> UnzipInto<($($c,)+)> for ($($t,)+) {
            fn unzip_all<Rows: Iterator<Item = Self>>(rows: Rows) -> ($($c,)+) {
                $(let mut $all = $c::default();)+
                for ($($a,)+) in rows {
                    $($all.extend(Some($a));)+
                }
                ($($all,)+)
            }
        }
        unzip_into!(@ $($a $t $all $c)+);
    };
    (@ $a:ident $t:ident $all:ident $c:ident $($rest:ident)*) => { unzip_into!($($rest)*); };
}
unzip_into! {
    a A m M b B n N c C o O d D p P e E q Q f F r R
    g G s S h H t T i I u U j J v V k K w W l L x X
}
