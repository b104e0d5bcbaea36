//! Runs programs under limits and measures them.

pub fn serve_if_launcher() {}
