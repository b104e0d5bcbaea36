//! The literals in which core-code tests are written: `7,[[1,2],[2,4]],"text",{1,#,2}`.
//!
//! Reading is led by the expected [`Type`], in one pass. Lists and trees are held flat, so only
//! the nesting of arrays costs stack, and the type bounds that. Comparing belongs to `method`.

mod read;
#[clippy::msrv = "1.41"]
// It is also a part of the driver, as it stands.
#[allow(unreachable_pub)]
mod scanner;
#[cfg(test)]
mod tests;

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

pub use read::{check_arguments, locate, parse_arguments, parse_value, split_items};

use super::outline::Passing;

/// The most levels of `Vec` in a type.
pub const MAX_NESTING: usize = 16;

/// One of Rust's integer types.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Integer {
    pub name: &'static str,
    signed: bool,
    bits: u32,
}

impl Integer {
    pub const I32: Self = Self { name: "i32", signed: true, bits: 32 };
    pub(crate) const I64: Self = Self { name: "i64", signed: true, bits: 64 };

    pub fn named(name: &str) -> Option<Self> {
        let names = "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
        let name = names.split(' ').find(|&known| known == name)?;
        Some(Self { name, signed: name.starts_with('i'), bits: name[1..].parse().unwrap_or(64) })
    }

    /// A `u128` stops at `i128::MAX`.
    pub fn range(self) -> RangeInclusive<i128> {
        let most = i128::MAX >> (127 + u32::from(self.signed)).saturating_sub(self.bits);
        (if self.signed { -most - 1 } else { 0 })..=most
    }
}

/// Displays as Rust spells it.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Int(Integer),
    F32,
    F64,
    Bool,
    Char,
    String,
    Vec(Box<Type>),
    List,
    Tree,
    Interval,
    Point,
    /// The calls on a class that has these operations.
    Calls(Vec<Operation>),
}

/// A method of a class.
#[derive(Clone, Debug, PartialEq)]
pub struct Operation {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
    /// For each parameter, the kind of reference that it is, if any.
    pub(super) borrows: Vec<Option<Passing>>,
}

impl Operation {
    /// The index of the operation that a test means by `name`.
    pub fn find(operations: &[Self], name: &str) -> Option<usize> {
        let names: Vec<_> = operations.iter().map(|it| it.name.as_str()).collect();
        scanner::find_operation(&names, name)
    }
}

impl Type {
    /// The type inside all levels of `Vec`.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Vec(element) => element.innermost(),
            other => other,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Vec(element) => return write!(f, "Vec<{element}>"),
            Self::Int(integer) => integer.name,
            Self::F32 => "f32",
            Self::F64 => "f64",
            Self::Bool => "bool",
            Self::Char => "char",
            Self::String => "String",
            Self::List => "Option<Box<ListNode>>",
            Self::Tree => "Option<Box<TreeNode>>",
            Self::Interval => "Interval",
            Self::Point => "Point",
            Self::Calls(_) => r#"["name",..],[[arguments],..]"#,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
}

/// Displays as the judge writes it.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Int(i128),
    Float(f64),
    Bool(bool),
    Char(char),
    String(String),
    Vec(Vec<Value>),
    List(Vec<i32>),
    /// Level order: the root, then two slots for each node in turn, without final gaps.
    Tree(Vec<Option<i32>>),
    Interval(i32, i32),
    Point(i32, i32),
    Calls(Vec<Call>),
}

/// Displays as Rust would call it.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub name: String,
    pub arguments: Vec<Value>,
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.name, print_arguments(&self.arguments).trim_end())
    }
}

/// Names in capitals ask for the short form, in which an integer follows the name.
fn write_calls(calls: &[Call], out: &mut String) {
    let is_short = |call: &Call| {
        call.name.bytes().all(|it| it.is_ascii_uppercase())
            && matches!(call.arguments[..], [] | [Value::Int(_)])
    };
    let are_short = calls.iter().all(is_short) && !calls.is_empty();
    scanner::write_all("[]", calls, out, |call, out| {
        let number = call.arguments.first().filter(|_| are_short).map(Value::to_string);
        scanner::write_string(&(call.name.clone() + &number.unwrap_or_default()), out)
    });
    if !are_short {
        out.push(',');
        scanner::write_all("[]", calls, out, |call, out| {
            scanner::write_all("[]", &call.arguments, out, Value::write)
        });
    }
}

impl Value {
    pub fn write(&self, out: &mut String) {
        let integer = |value: &i32, out: &mut String| *out += itoa::Buffer::new().format(*value);
        match self {
            Self::Int(value) => *out += itoa::Buffer::new().format(*value),
            Self::Float(value) => _ = write!(out, "{value:?}"),
            Self::Bool(value) => _ = write!(out, "{value}"),
            Self::Char(value) => scanner::write_character(*value, out),
            Self::String(value) => scanner::write_string(value, out),
            Self::Vec(items) => scanner::write_all("[]", items, out, Self::write),
            Self::List(values) => scanner::write_all("{}", values, out, integer),
            Self::Tree(slots) => scanner::write_nodes(slots, out),
            Self::Interval(start, end) => scanner::write_all("[]", [start, end], out, integer),
            Self::Point(x, y) => scanner::write_all("()", [x, y], out, integer),
            Self::Calls(calls) => write_calls(calls, out),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.write_str(&text)
    }
}

/// A test's input: the values with commas between them, and a line break.
pub fn print_arguments(values: &[Value]) -> String {
    let mut line = String::new();
    for (index, value) in values.iter().enumerate() {
        if index > 0 {
            line.push(',');
        }
        value.write(&mut line);
    }
    line + "\n"
}
