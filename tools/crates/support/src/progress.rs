//! How long work tells `report` where it stands.

pub trait Progress: Sync {
    /// Starts a stage of `steps` steps, or of unknown length.
    fn begin(&self, label: &str, steps: Option<u64>);
    fn step(&self);
}

pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _: &str, _: Option<u64>) {}
    fn step(&self) {}
}
