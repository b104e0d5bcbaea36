//! Checks a description against the samples.

use description::Description;
use syntax::core_code::literal::Parameter;

#[derive(Clone, Copy)]
pub(crate) struct Samples<'a> {
    pub inputs: &'a [&'a str],
    /// Set for core code.
    pub parameters: Option<&'a [Parameter]>,
}

impl Samples<'_> {
    /// The description, if it is valid and allows every sample. Otherwise why not.
    pub(super) fn check(self, text: &str) -> Result<Description, String> {
        let parsed = Description::parse(text)
            .and_then(|it| self.parameters.into_iter().try_fold(it, Description::for_method));
        let description = parsed.map_err(|fault| {
            format!("the description that was read is not valid: {}", fault.message)
        })?;
        for (sample, number) in self.inputs.iter().zip(1..) {
            let misfit = |why| format!("sample {number} does not fit the description: {why}");
            description.validate(sample.as_bytes()).map_err(|fault| misfit(fault.message))?;
        }
        Ok(description)
    }
}
