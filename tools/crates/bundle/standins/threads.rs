// `LazyLock` and `thread::scope`. A bundle holds these in `newer_std`.

use ::std::sync::{Arc, Mutex};
use ::std::thread::Builder;

pub struct sync_LazyLock<T, F = fn() -> T>(
    ::std::sync::Once,
    ::std::cell::UnsafeCell<Option<T>>,
    F,
);
// SAFETY: the value is written once, under `Once`, and only read after that.
unsafe impl<T: Sync + Send, F: Sync> Sync for sync_LazyLock<T, F> {}
impl<T, F> sync_LazyLock<T, F> {
    pub const fn new(make: F) -> Self {
        sync_LazyLock(::std::sync::Once::new(), ::std::cell::UnsafeCell::new(None), make)
    }
}
impl<T, F: Fn() -> T> sync_LazyLock<T, F> {
    pub fn force(this: &Self) -> &T {
        this
    }
}
impl<T, F: Fn() -> T> ::std::ops::Deref for sync_LazyLock<T, F> {
    type Target = T;
    fn deref(&self) -> &T {
        // SAFETY: as for `Sync`.
        unsafe {
            self.0.call_once(|| *self.1.get() = Some((self.2)()));
            (*self.1.get()).as_ref().unwrap()
        }
    }
}

type Shared<T> = Arc<Mutex<Option<T>>>;
type Running = Shared<::std::thread::JoinHandle<()>>;

pub struct thread_Scope<'s, 'e: 's>(
    Mutex<Vec<Running>>,
    ::std::marker::PhantomData<(&'s mut &'s (), &'e mut &'e ())>,
);

pub struct thread_ScopedJoinHandle<'s, T>(Running, Shared<T>, &'s ());

pub fn thread_scope<'e, F: for<'s> FnOnce(&'s thread_Scope<'s, 'e>) -> T, T>(f: F) -> T {
    let scope = thread_Scope(Mutex::default(), ::std::marker::PhantomData);
    let result = ::std::panic::catch_unwind(::std::panic::AssertUnwindSafe(|| f(&scope)));
    let threads = ::std::iter::from_fn(|| scope.0.lock().unwrap().pop());
    let panics = threads.filter(|thread| finish(thread).is_err()).count();
    let value = result.unwrap_or_else(|panic| ::std::panic::resume_unwind(panic));
    assert!(panics == 0, "a scoped thread panicked");
    value
}

// The lock is held while waiting, so that a second caller waits too.
fn finish(thread: &Running) -> ::std::thread::Result<()> {
    let mut held = thread.lock().unwrap();
    held.take().map_or(Ok(()), |it| it.join())
}

impl<'s, 'e> thread_Scope<'s, 'e> {
    pub fn spawn<F: FnOnce() -> T + Send + 's, T: Send + 's>(
        &'s self,
        f: F,
    ) -> thread_ScopedJoinHandle<'s, T> {
        ScopedSpawning::spawn_scoped_as_today(Builder::new(), self, f).unwrap()
    }
}

impl<T> thread_ScopedJoinHandle<'_, T> {
    pub fn join(self) -> ::std::thread::Result<T> {
        finish(&self.0)?;
        Ok(self.1.lock().unwrap().take().expect("a scoped thread panicked"))
    }
}

pub trait ScopedSpawning: Into<Builder> {
    fn spawn_scoped_as_today<'s, 'e, F: FnOnce() -> T + Send + 's, T: Send + 's>(
        self,
        scope: &'s thread_Scope<'s, 'e>,
        f: F,
    ) -> ::std::io::Result<thread_ScopedJoinHandle<'s, T>> {
        let result = Shared::default();
        let sender = result.clone();
        let work: Box<dyn FnOnce() + Send + 's> = Box::new(move || {
            let value = f();
            *sender.lock().unwrap() = Some(value);
        });
        // SAFETY: `thread_scope` joins the thread before anything that it borrows ends.
        let work: Box<dyn FnOnce() + Send> = unsafe { ::std::mem::transmute(work) };
        let thread = Arc::new(Mutex::new(Some(self.into().spawn(work)?)));
        scope.0.lock().unwrap().push(thread.clone());
        Ok(thread_ScopedJoinHandle(thread, result, &()))
    }
}
impl ScopedSpawning for Builder {}
