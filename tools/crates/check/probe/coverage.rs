// This module is appended to a solution whose text has probes in it. `instrument` has the layout
// of `WORDS`. They are written to the file that the last argument names when the program ends.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

static WORDS: [AtomicU64; WORD_COUNT] = [const { AtomicU64::new(0) }; WORD_COUNT];

#[inline(always)]
pub fn ran(at: usize) {
    let runs = WORDS[at].load(Relaxed);
    WORDS[at].store(runs + 1, Relaxed);
    if runs == 0 {
        save_at_exit();
    }
}

#[inline(always)]
pub fn left<T: ?Sized>(at: usize, operand: &T) -> &T {
    if let Some(number) = number(operand) {
        WORDS[at].store(number as u64, Relaxed);
    }
    operand
}

/// Keeps the least gap for each of less, equal and greater. It is inverted, so that 0 means never.
#[inline(always)]
pub fn right<T: ?Sized>(at: usize, operand: &T) -> &T {
    if let Some(right) = number(operand) {
        let left = WORDS[at].load(Relaxed) as i64;
        let word = &WORDS[at + (2 + left.cmp(&right) as isize) as usize];
        word.store(word.load(Relaxed).max(!left.abs_diff(right)), Relaxed);
    }
    operand
}

/// It goes by the type's name, since a trait bound would change what the solution's types infer to.
#[inline(always)]
fn number<T: ?Sized>(operand: &T) -> Option<i64> {
    let (name, address) = (std::any::type_name::<T>(), (operand as *const T).cast::<()>());
    macro_rules! read {
        ($($kind:ty)*) => {$(
            // SAFETY: only a primitive type has a name without a path, so `T` is this type.
            if name == stringify!($kind) {
                return Some(unsafe { *address.cast::<$kind>() } as i64);
            } else if name == concat!("&", stringify!($kind)) {
                return Some(unsafe { **address.cast::<&$kind>() } as i64);
            }
        )*};
    }
    read!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize char);
    None
}

/// On Windows, `process::exit` runs no handlers.
pub fn exiting<T>(status: T) -> T {
    save();
    status
}

#[cold]
fn save_at_exit() {
    unsafe extern "C" {
        fn atexit(handler: extern "C" fn()) -> i32;
    }
    static ONCE: std::sync::Once = std::sync::Once::new();
    // SAFETY: every C library has `atexit` with this signature, and `save` does not unwind.
    ONCE.call_once(|| _ = unsafe { atexit(save) });
}

extern "C" fn save() {
    let bytes: Vec<u8> = WORDS.iter().flat_map(|word| word.load(Relaxed).to_le_bytes()).collect();
    let _ = std::env::args_os().last().map(|path| std::fs::write(path, bytes));
}
