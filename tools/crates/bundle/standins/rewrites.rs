// What the rewrites for old compilers call. A bundle holds these in `newer_std`.

// The bundler cannot always tell what is an array, so these take anything iterable. On a
// compiler that cannot iterate an array, the inherent methods do not apply, and method lookup
// goes on through `Deref` to the slice, whatever the array's length.
pub struct ByValue<T>(pub T);
impl<I: IntoIterator> ByValue<I> {
    pub fn each_value(self) -> I::IntoIter {
        self.0.into_iter()
    }
    pub fn into_each_value(self) -> I::IntoIter {
        self.0.into_iter()
    }
}
impl<T> ::std::ops::Deref for ByValue<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}
pub trait SliceValues<T> {
    fn each_value(&self) -> ::std::iter::Cloned<::std::slice::Iter<'_, T>>;
    fn into_each_value(&self) -> ::std::vec::IntoIter<T>;
}
impl<T: Clone> SliceValues<T> for [T] {
    fn each_value(&self) -> ::std::iter::Cloned<::std::slice::Iter<'_, T>> {
        self.iter().cloned()
    }
    fn into_each_value(&self) -> ::std::vec::IntoIter<T> {
        Vec::from(self).into_iter()
    }
}

// The inherent method wins, so a `Vec` becomes an array, and anything else converts as usual.
pub struct Converting<T>(pub T);
impl<T> Converting<Vec<T>> {
    pub fn try_converting<A: BuiltByIndex<T>>(self) -> Result<A, Vec<T>> {
        if self.0.len() != A::LENGTH {
            return Err(self.0);
        }
        let mut items = self.0.into_iter();
        Ok(A::built_by_index(|_| items.next().unwrap()))
    }
}
pub trait ConvertingAsUsual<T, U> {
    type Converted;
    fn try_converting(self) -> Self::Converted;
}
impl<T: ::std::convert::TryInto<U>, U> ConvertingAsUsual<T, U> for Converting<T> {
    type Converted = Result<U, T::Error>;
    fn try_converting(self) -> Self::Converted {
        self.0.try_into()
    }
}

// since 1.61
pub trait StaticLock {
    type Lock;
    fn lock_static(&self) -> Self::Lock;
}
macro_rules! static_lock {
    ($($open:ident $handle:ident $lock:ident)*) => {$(
        impl StaticLock for ::std::io::$handle {
            type Lock = ::std::io::$lock<'static>;
            fn lock_static(&self) -> Self::Lock {
                thread_local!(static KEPT: &'static ::std::io::$handle = Box::leak(Box::new(::std::io::$open())));
                KEPT.with(|kept| *kept).lock()
            }
        }
    )*};
}
static_lock!(stdin Stdin StdinLock stderr Stderr StderrLock);
// A leaked handle would keep the last line from being flushed.
impl StaticLock for ::std::io::Stdout {
    type Lock = ::std::io::StdoutLock<'static>;
    fn lock_static(&self) -> Self::Lock {
        // SAFETY: a lock points at the stream, not at the handle, and std keeps the stream until
        // `main` ends. Only a thread-local is dropped later, and `io_stdout` outlasts those.
        unsafe { ::std::mem::transmute(self.lock()) }
    }
}

// Before 1.48, stdout is flushed at exit only if no handle to it is left. So a thread that takes
// one flushes when it ends, by `process::exit` too.
pub fn io_stdout() -> ::std::io::Stdout {
    thread_local!(static KEPT: FlushOnDrop = FlushOnDrop(::std::io::stdout()));
    let _ = KEPT.try_with(|_| ());
    ::std::io::stdout()
}
pub fn process_exit(status: i32) -> ! {
    io_stdout();
    ::std::process::exit(status)
}
struct FlushOnDrop(::std::io::Stdout);
impl Drop for FlushOnDrop {
    fn drop(&mut self) {
        let _ = ::std::io::Write::flush(&mut self.0);
    }
}

// Characters could not be counted through, so their numbers are.
pub fn char_range<R: ::std::ops::RangeBounds<char>>(
    range: R,
) -> impl DoubleEndedIterator<Item = char> + Clone {
    let number = |bound: ::std::ops::Bound<&char>, included, unbounded| match bound {
        ::std::ops::Bound::Included(&end) => end as u32 + included,
        ::std::ops::Bound::Excluded(&end) => end as u32,
        ::std::ops::Bound::Unbounded => unbounded,
    };
    (number(range.start_bound(), 0, 0)..number(range.end_bound(), 1, 0x110000))
        .filter_map(::std::char::from_u32)
}

pub mod prelude_2021 {
    pub use ::std::convert::{TryFrom, TryInto};
    pub use ::std::iter::FromIterator;
}

// In the prelude since 1.80.
pub use ::std::mem::size_of;

// since 1.46
pub fn string_from<T: Textual>(value: T) -> String {
    value.to_string()
}
pub trait Textual: ToString {}
impl Textual for char {}
impl Textual for &str {}
impl Textual for &mut str {}
impl Textual for String {}
impl Textual for &String {}
impl Textual for Box<str> {}
impl Textual for ::std::borrow::Cow<'_, str> {}
