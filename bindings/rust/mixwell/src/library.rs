//! What the linked library says of itself.

use mixwell_sys as sys;

use crate::Result;
use crate::ffi::{c_text, checked, listed, text};

/// The library's version, as "major.minor.patch".
pub fn version() -> &'static str {
    // SAFETY: the string is static.
    unsafe { text(sys::mw_version()) }.unwrap_or_default()
}

/// The instruction set in use, such as "avx2". The environment variable `MIXWELL_ISA` can name one.
pub fn instruction_set() -> Result<&'static str> {
    // SAFETY: the string is static.
    checked(|err| unsafe { text(sys::mw_instruction_set(err)) }.unwrap_or_default())
}

/// The functions that model text can call.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    // SAFETY: the strings are static.
    unsafe { listed(|index| sys::mw_function_name(index)) }
}

/// The signatures of one of [`function_names`].
pub fn function_signatures(name: &str) -> Result<&'static str> {
    let name = c_text(name)?;
    checked(|err| {
        // SAFETY: the string is static.
        unsafe { text(sys::mw_function_signatures(name.as_ptr(), err)) }.unwrap_or_default()
    })
}
