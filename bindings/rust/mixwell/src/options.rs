//! Options, by the keys of the library's own table.

use mixwell_sys as sys;

use crate::ffi::{Handle, c_text, checked, listed, text};
use crate::numbers::flatten;
use crate::values::Layout;
use crate::{Error, ErrorKind, Numbers, Result};

/// Options for samplers and approximations. [`Options::keys`] lists them, and an unknown key is an
/// error that suggests the nearest.
///
/// ```
/// let options = mixwell::Options::new()
///     .set("seed", 1)?
///     .set("proposal_scales", &[0.05, 5.0])?
///     .set("keep_warmup", true)?
///     .init("sigma", 0.1)?;
/// # Ok::<(), mixwell::Error>(())
/// ```
#[derive(Debug)]
pub struct Options {
    handle: Handle<sys::mw_options>,
    init_sizes: Vec<(String, Vec<usize>)>,
}

/// The value of an option. [`Options::set`] converts to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting<'a> {
    /// A whole number, or a switch.
    Int(i64),
    /// A real number.
    Real(f64),
    /// A list of numbers.
    Reals(&'a [f64]),
    /// Text.
    Text(&'a str),
    /// Saved bytes, such as a warm start.
    Bytes(&'a [u8]),
}

macro_rules! settings {
    ($($variant:ident: $($source:ty),*;)*) => {$($(
        impl<'a> From<$source> for Setting<'a> {
            fn from(value: $source) -> Self {
                Self::$variant(value)
            }
        }
    )*)*};
}

settings! {
    Int: i64;
    Real: f64;
    Reals: &'a [f64], &'a Vec<f64>;
    Text: &'a str, &'a String;
    Bytes: &'a [u8], &'a Vec<u8>;
}

macro_rules! whole_settings {
    ($($source:ty),*) => {$(
        impl From<$source> for Setting<'_> {
            // One that is too large goes as a real, so that the library's message names the key.
            fn from(value: $source) -> Self {
                i64::try_from(value as i128).map_or(Self::Real(value as i128 as f64), Self::Int)
            }
        }
    )*};
}

whole_settings!(bool, i32, u32, u64, usize);

impl<'a, const N: usize> From<&'a [f64; N]> for Setting<'a> {
    fn from(values: &'a [f64; N]) -> Self {
        Self::Reals(values)
    }
}

impl Options {
    /// The library's defaults.
    pub fn new() -> Self {
        // SAFETY: it returns new options.
        let handle = unsafe { Handle::new(|err| sys::mw_options_new(err)) };
        Self { handle: handle.expect("memory for empty options"), init_sizes: Vec::new() }
    }

    /// Sets one option.
    pub fn set<'v>(self, key: &str, value: impl Into<Setting<'v>>) -> Result<Self> {
        let (options, c_key) = (self.handle.raw(), c_text(key)?);
        let key = c_key.as_ptr();
        // SAFETY: each count is that of its slice.
        unsafe {
            match value.into() {
                Setting::Int(value) => {
                    checked(|err| sys::mw_options_set_int(options, key, value, err))
                }
                Setting::Real(value) => {
                    checked(|err| sys::mw_options_set_real(options, key, value, err))
                }
                Setting::Reals(all) => checked(|err| {
                    sys::mw_options_set_reals(options, key, all.as_ptr(), all.len(), err)
                }),
                Setting::Bytes(all) => checked(|err| {
                    sys::mw_options_set_bytes(options, key, all.as_ptr(), all.len(), err)
                }),
                Setting::Text(value) => {
                    let value = c_text(value)?;
                    checked(|err| sys::mw_options_set_text(options, key, value.as_ptr(), err))
                }
            }
        }?;
        Ok(self)
    }

    /// Gives every chain the starting values of a variable, or of an element such as `"beta[2]"`.
    /// Later calls win, and values that are not given are searched for. An array has the declared
    /// shape, or is flat with the first index fastest.
    pub fn init(self, name: &str, values: impl Numbers) -> Result<Self> {
        self.init_chain(sys::MW_ALL_CHAINS, name, values)
    }

    /// The same for the chain with this index.
    pub fn init_chain(mut self, chain: usize, name: &str, values: impl Numbers) -> Result<Self> {
        let (values, sizes) = flatten(name, &values)?;
        self.init_sizes.push((name.into(), sizes));
        let name = c_text(name)?;
        // SAFETY: the count is that of the values.
        checked(|err| unsafe {
            sys::mw_options_set_init(
                self.handle.raw(),
                chain,
                name.as_ptr(),
                values.as_ptr(),
                values.len(),
                err,
            )
        })?;
        Ok(self)
    }

    /// The key of every option.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        // SAFETY: the strings are static.
        unsafe { listed(|index| sys::mw_option_key(index)) }
    }

    /// An option's `"type"`, `"default"`, `"range"`, `"samplers"` or `"help"`.
    pub fn describe(key: &str, field: &str) -> Result<&'static str> {
        let (key, field) = (c_text(key)?, c_text(field)?);
        checked(|err| {
            // SAFETY: the string is static.
            unsafe { text(sys::mw_option_describe(key.as_ptr(), field.as_ptr(), err)) }
                .unwrap_or_default()
        })
    }

    /// The library sees only how many starting values there are, so it would take a transposed
    /// matrix.
    pub(crate) fn require_shapes(&self, parameters: &Layout) -> Result<()> {
        fn long(sizes: &[usize]) -> impl Iterator<Item = &usize> {
            sizes.iter().filter(|&&size| size != 1)
        }
        for (name, given) in self.init_sizes.iter().filter(|(_, given)| long(given).count() > 1) {
            let variable = parameters.variables.iter().find(|variable| variable.name == *name);
            if let Some(other) = variable.filter(|variable| long(&variable.sizes).ne(long(given))) {
                let message = format!(
                    "{name} has the sizes {:?}, but its starting values have {given:?}.",
                    other.sizes
                );
                return Err(Error::new(ErrorKind::Option, message));
            }
        }
        Ok(())
    }

    pub(crate) fn raw(&self) -> *const sys::mw_options {
        self.handle.raw()
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
