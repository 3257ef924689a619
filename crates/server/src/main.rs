//! A Shashka server, and its operator's commands.

fn main() -> std::process::ExitCode {
    shashka_server::main()
}
