//! A library with one of each thing that pruning could get wrong. Nothing needs what is `spare`.
#![allow(rustc::default_hash_types)]
#![deny(missing_docs)]

#[macro_use]
mod macros {
    macro_rules! doubling {
        ($($t:ty)*) => {$(
            impl crate::traits::Double for $t {
                fn double(self) -> $t { self * 2 }
                fn spare_triple(self) -> $t { self * 3 }
            }
            impl crate::traits::SpareTrait for $t {}
        )*};
    }
    macro_rules! unit {
        ($name:ident, $value:expr) => {
            pub struct $name;
            impl std::fmt::Display for $name {
                fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                    write!(f, "{}", $value)
                }
            }
        };
    }
    #[macro_export(local_inner_macros)]
    macro_rules! say {
        (spare $x:expr) => { $crate::spare_function($x) };
        ($($all:tt)*) => { helper!(::std::format!($($all)*)) };
    }
    #[macro_export]
    macro_rules! helper {
        ($text:expr) => { $crate::text::shout(&$text) };
    }
}

pub mod traits {
    pub trait Double {
        fn double(self) -> Self;
        fn spare_triple(self) -> Self;
    }
    pub trait SpareTrait {}
    doubling!(u8 u32);
    unit!(Metre, "m");
    unit!(SpareUnit, "spare");
}

pub mod text {
    use std::fmt::Write;
    use std::sync::OnceLock;
    const MARK: char = '!';
    pub fn shout(text: &str) -> String {
        let mut loud = String::new();
        write!(loud, "{}{MARK}", text.to_uppercase()).unwrap();
        loud
    }
    pub fn spare_cell() -> OnceLock<u8> {
        OnceLock::new()
    }
}

pub mod guard {
    pub struct Guard(pub u8);
    pub type Alias = Guard;
    thread_local!(static DROPS: std::cell::Cell<u8> = Default::default());
    pub fn drops() -> u8 {
        DROPS.with(|drops| drops.get())
    }
    mod elsewhere {
        impl Drop for super::Alias {
            fn drop(&mut self) {
                super::DROPS.with(|drops| drops.set(drops.get() + self.0));
            }
        }
    }
}

mod first {
    pub struct Node(pub u8);
    pub enum Side { Left, Right }
    impl Node {
        pub fn side(&self) -> u8 {
            use Side::*;
            match if self.0 > 0 { Right } else { Left } { Left => 0, Right => 1 }
        }
    }
}
pub mod second {
    pub struct Node { pub spare_field: u8 }
    pub struct SpareType;
}
pub use second::{Node as SpareNode, SpareType};

pub mod prelude {
    pub use crate::{first::*, guard::Guard, traits::{Double as _, Metre, SpareUnit}};
    pub use std::collections::BTreeMap;
}

macro_rules! export { ($name:ident) => { pub use $name::*; }; }
export!(leaf);

macro_rules! documented { (#[$doc:meta] $name:ident) => { const $name: u8 = 0; }; }
documented!(#[doc = "The least."] LEAST);

extern crate alloc;
extern crate core as small;

#[cfg_attr(feature = "off", path = "spare.rs")]
#[cfg_attr(not(feature = "off"), path = "../../old/src/lib.rs")]
mod chosen;

pub fn listed() -> alloc::vec::Vec<u8> {
    vec![small::cmp::max(chosen::version(), LEAST)]
}

pub fn spare_function(_: u8) {}

pub fn version() -> u8 {
    #[cfg(feature = "off")]
    let version = spare_crate::version();
    #[cfg(not(feature = "off"))]
    let version = dup::version();
    version + std::iter::zip(0..0, 0..1).count() as u8
}

#[cfg(all(feature = "big", target_pointer_width = "64"))]
pub const IS_BIG: bool = true;
#[cfg(not(all(feature = "big", target_pointer_width = "64")))]
pub const IS_BIG: bool = cfg!(feature = "big");

#[cfg(test)]
mod spare_tests;
