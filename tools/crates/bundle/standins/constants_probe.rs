// Ends a bundle that only prints its constants. Each has a printer beside it, which no path may reach.
macro_rules! spar_constants {
    ($($line:literal $printer:ident)*) => {
        #[test]
        fn spar_constants() {
            extern "Rust" { $(fn $printer() -> String;)* }
            // SAFETY: each printer has this signature, and only reads its constant.
            $(println!($line, unsafe { $printer() });)*
        }
    };
}
