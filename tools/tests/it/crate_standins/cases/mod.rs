//! The cases for the stand-ins that are whole crates.

mod hashes;
mod numbers;

#[path = "."]
mod old {
    use rand_0_8 as rand;
    use rand_0_8::distributions as distr;

    pub mod random;

    fn uniform<T: distr::uniform::SampleUniform>(low: T, high: T) -> distr::Uniform<T> {
        distr::Uniform::new(low, high)
    }
}

#[path = "."]
mod new {
    use rand_0_9 as rand;
    use rand_0_9::distr;

    pub mod random;

    fn uniform<T: distr::uniform::SampleUniform>(low: T, high: T) -> distr::Uniform<T> {
        distr::Uniform::new(low, high).unwrap()
    }
}

pub fn transcript() -> String {
    numbers::transcript()
        + &hashes::transcript()
        + &old::random::transcript()
        + &new::random::transcript()
}
