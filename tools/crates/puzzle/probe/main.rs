// Prints one line about the compiler that built it. It reads no input and no file.
#![allow(warnings)]
use std::num::{NonZeroI8, NonZeroU8};
use std::{cell::Cell, collections::*, ffi::OsStr, path::PathBuf, sync::Once, time::Duration};

struct Absent;
fn is_absent<T>(_: T) -> bool { std::any::type_name::<T>().ends_with("Absent") }

// A method of std wins over a trait's method of the same name, once it is stable.
macro_rules! has {
    ($on:expr, $name:ident) => {{
        trait Old: Sized { fn $name(self) -> Absent { Absent } }
        impl<T> Old for T {}
        !is_absent($on.$name())
    }};
    ($on:expr, $name:ident, $with:expr) => {{
        trait Old: Sized { fn $name<A>(self, _: A) -> Absent { Absent } }
        impl<T> Old for T {}
        !is_absent($on.$name($with))
    }};
}

fn release() -> u32 {
    let (one, bytes) = (NonZeroU8::new(1).unwrap(), &[1u8][..]);
    let found = vec![
        (43, has!(&Once::new(), is_completed)), (44, has!(&PathBuf::new(), capacity)),
        (45, has!("", strip_prefix, "")), (46, has!(1u8, leading_ones)),
        (48, has!(bytes, as_ptr_range)), (49, has!(&mut [1u8][..], select_nth_unstable, 0usize)),
        (50, has!(true, then, || 1)), (51, has!(1i8, unsigned_abs)),
        (52, has!("", split_once, "")), (53, has!(1f32, is_subnormal)),
        (54, has!(BTreeMap::<u8, u8>::new(), into_keys)), (55, has!([1u8], map, |x: u8| x)),
        (56, has!(&mut String::new(), shrink_to, 0usize)),
        (57, has!(&mut String::new(), try_reserve, 0usize)), (58, has!(1u8, saturating_div, 1u8)),
        (59, has!(one, is_power_of_two)), (60, has!(1u8, abs_diff, 1u8)),
        (61, has!(&mut vec![1u8], retain_mut, |_: &mut u8| true)), (62, has!(true, then_some, 1)),
        (63, has!(&mut BinaryHeap::<u8>::new(), try_reserve, 0usize)),
        (64, has!(one, checked_add, 1u8)), (65, has!(bytes.as_ptr(), cast_mut)),
        (66, has!(1u8, checked_add_signed, 1i8)), (67, has!(1u8, ilog2)),
        (70, has!(Some(1u8), is_some_and, |_: u8| true)),
        (71, has!(NonZeroI8::new(1).unwrap(), is_positive)), (72, has!(String::new(), leak)),
        (73, has!(1u8, div_ceil, 1u8)), (74, has!(OsStr::new(""), as_encoded_bytes)),
        (75, has!(&Some(1u8), as_slice)), (76, has!(Some(1u8), inspect, |_: &u8| ())),
        (77, has!(1f64, round_ties_even)), (79, has!(bytes, utf8_chunks)),
        (80, has!("", trim_ascii)), (81, has!(Duration::new(0, 0), abs_diff, Duration::new(0, 0))),
        (82, has!(Some(1u8), is_none_or, |_: u8| true)),
        (83, has!(&mut Some(1u8), get_or_insert_default)), (84, has!(1u8, isqrt)),
        (85, has!(1u8, midpoint, 1u8)), (86, has!(1f64, next_up)), (87, has!(1u8, cast_signed)),
        (88, has!(&Cell::new(1u8), update, |x: u8| x)),
        (89, has!(Ok::<Result<u8, u8>, u8>(Ok(1)), flatten)),
        (90, has!(1u8, checked_sub_signed, 1i8)), (91, has!(1u8, strict_add, 1u8)),
        (92, has!(one, div_ceil, one)),
        (93, has!(&mut VecDeque::<u8>::new(), pop_front_if, |_: &mut u8| true)),
        (94, has!(bytes, element_offset, &bytes[0])), (95, has!(&mut vec![1u8], push_mut, 1u8)),
    ];
    found.iter().filter(|it| it.1).map(|it| it.0).max().unwrap_or(41)
}

// Each edition changes what one kind of fragment matches.
macro_rules! is_type { ($t:ty) => { true }; ($($other:tt)*) => { false }; }
macro_rules! is_pattern { ($p:pat) => { true }; ($($other:tt)*) => { false }; }
macro_rules! is_expression { ($e:expr) => { true }; ($($other:tt)*) => { false }; }

fn edition() -> u32 {
    if is_expression!(_) { 2024 } else if is_pattern!(1 | 2) { 2021 }
    else if is_type!(async) { 2015 } else { 2018 }
}

// Only an optimiser takes the array off the stack.
#[inline(never)]
fn depth() -> isize { let here = 0u8; &here as *const u8 as isize }
fn first(bytes: &[u8; 8192]) -> isize { bytes[0] as isize }
#[inline(never)]
fn depth_below_an_array() -> isize { let bytes = [0u8; 8192]; depth() + first(&bytes) }

fn finish(overflow_checks: bool) {
    let word = |is_so| if is_so { "yes" } else { "no" };
    println!(
        "rustc=1.{} edition={} optimised={} overflow_checks={} pointer_bits={} online_judge={}",
        release(), edition(),
        word((depth() - depth_below_an_array()).abs() < 4096), word(overflow_checks),
        8 * std::mem::size_of::<usize>(), word(cfg!(ONLINE_JUDGE))
    );
    std::process::exit(0);
}

fn main() {
    std::panic::set_hook(Box::new(|_| finish(true)));
    let largest: u8 = "255".parse().unwrap();
    let _ = largest + 1;
    finish(false);
}
