//! What the program says when it cannot open a window.
#![cfg(all(test, target_os = "linux"))]

use std::process::Command;

#[test]
fn each_reason_not_to_start_is_one_line() {
    let folder = tempfile::TempDir::new().unwrap();
    for (arguments, seed, status, cause) in [
        (&[][..], "", 1, "no display"),
        (&[], "soon", 2, "SHASHKA_SEED"),
        (&["no-such.pdn"], "", 2, "no-such.pdn"),
        (&["--frobnicate"], "", 2, "--frobnicate"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shashka"));
        command.env_clear().env("SHASHKA_DATA_DIR", folder.path()).env("SHASHKA_SEED", seed);
        let output = command.args(arguments).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), said.lines().count()), (Some(status), 1), "{said}");
        assert!(said.contains(cause), "{said}");
    }
}
