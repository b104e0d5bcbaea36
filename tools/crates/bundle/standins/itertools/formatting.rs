// `format` and `format_with`, which use up their source and so can be printed only once.

use ::std::fmt;

use ::std::fmt::Display;

pub struct Format<'a, I>(::std::cell::Cell<Option<I>>, &'a str);
macro_rules! format_each_as {
    ($($style:ident)*) => {$(
        impl<I: Iterator> fmt::$style for Format<'_, I> where I::Item: fmt::$style {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                let mut gap = "";
                self.0.take().expect("formatted twice").try_for_each(|item| {
                    out.write_str(::std::mem::replace(&mut gap, self.1))?;
                    fmt::$style::fmt(&item, out)
                })
            }
        }
    )*};
}
format_each_as!(Display Debug Binary Octal LowerHex UpperHex LowerExp UpperExp);

pub struct FormatWith<'a, I, F>(::std::cell::Cell<Option<(I, F)>>, &'a str);

impl<I: Iterator, F> Display for FormatWith<'_, I, F>
where
    F: FnMut(I::Item, &mut dyn FnMut(&dyn Display) -> fmt::Result) -> fmt::Result,
{
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (mut source, mut f) = self.0.take().expect("formatted twice");
        let mut gap = "";
        source.try_for_each(|item| {
            out.write_str(::std::mem::replace(&mut gap, self.1))?;
            f(item, &mut |shown| shown.fmt(out))
        })
    }
}
