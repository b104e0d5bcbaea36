// Written by spar, to run a core-code solution. Do not edit.
#![cfg_attr(rustfmt, rustfmt::skip)] #![allow(non_snake_case, unexpected_cfgs)]

#[allow(warnings, clippy::all)]
#[macro_use]
#[path = "runtime.rs"]
mod spar_runtime;

include!("../angry-queue/wrong/drops-equals.rs");

#[allow(unused_imports)]
use self::spar_driver::supplied::*;

fn main() {
    spar_driver::main()
}

#[allow(warnings, clippy::all)]
mod spar_driver {
    use super::spar_runtime::*;
    pub mod supplied { pub use crate::spar_runtime::nodes::*; }
    pub fn main() {
        let mut input = Input::from_stdin();
        let calls = input.calls(&["join", "serve", "angriest"], &|index, scanner| match index {
            0 => { let mut a0 = argument::<i32>(scanner, 0)?; call(move |it: &mut super::Solution| { super::Solution::join(it, a0); None }) }
            1 => { call(move |it: &mut super::Solution| Some(literal(&super::Solution::serve(it)))) }
            2 => { call(move |it: &mut super::Solution| Some(literal(&super::Solution::angriest(it)))) }
            _ => call(|_: &mut super::Solution| None),
        });
        let a1 = input.owned::<i32>("step");
        input.end();
        calls.run("\nreturned: ", &mut super::Solution::new(a1))
    }
}
