fn main() -> std::process::ExitCode {
    spar::main()
}
