//! Named arrays for model text.

use std::borrow::Cow;
use std::ffi::{OsStr, c_char};
use std::fmt;

use mixwell_sys as sys;

use crate::ffi::{ErrorSlot, Handle, borrowed, c_text, checked, listed};
use crate::numbers::flatten;
use crate::{Array, Numbers, Result};

/// The data of a model in text. The declared type and shape decide how each array is read, and
/// names that the model does not declare are ignored.
///
/// ```
/// let data = mixwell::Data::new()
///     .set("X", [[11, 12, 13], [21, 22, 23]])?
///     .read_json(r#"{"sd": 2.5}"#)?;
/// assert_eq!(data.get("X")?[[1, 0]], 21.0);
/// # Ok::<(), mixwell::Error>(())
/// ```
pub struct Data(Handle<sys::mw_data>);

type Reader = unsafe extern "C" fn(*mut sys::mw_data, *const c_char, usize, ErrorSlot);

impl Data {
    /// No data yet.
    pub fn new() -> Self {
        // SAFETY: it returns new data.
        Self(unsafe { Handle::new(|err| sys::mw_data_new(err)) }.expect("memory for empty data"))
    }

    /// Adds a copy of a number or an array.
    pub fn set(self, name: &str, numbers: impl Numbers) -> Result<Self> {
        let ((values, sizes), name) = (flatten(name, &numbers)?, c_text(name)?);
        // SAFETY: there are as many values as the sizes say.
        checked(|err| unsafe {
            sys::mw_data_set(
                self.0.raw(),
                name.as_ptr(),
                values.as_ptr(),
                sizes.as_ptr(),
                sizes.len(),
                err,
            )
        })?;
        Ok(self)
    }

    /// Adds the arrays of CmdStan's JSON.
    pub fn read_json(self, text: impl AsRef<[u8]>) -> Result<Self> {
        self.read(sys::mw_data_read_json, text.as_ref())
    }

    /// Adds the columns of CSV under their headers.
    pub fn read_csv(self, text: impl AsRef<[u8]>) -> Result<Self> {
        self.read(sys::mw_data_read_csv, text.as_ref())
    }

    /// Adds columns of CSV, by header or by number from 1, under one name. `"height"` makes a
    /// vector, and `"2,3,5"` a matrix.
    pub fn read_columns(self, name: &str, columns: &str, text: impl AsRef<[u8]>) -> Result<Self> {
        let (name, columns, text) = (c_text(name)?, c_text(columns)?, text.as_ref());
        // SAFETY: the size is the text's.
        checked(|err| unsafe {
            sys::mw_data_read_columns(
                self.0.raw(),
                name.as_ptr(),
                columns.as_ptr(),
                text.as_ptr().cast(),
                text.len(),
                err,
            )
        })?;
        Ok(self)
    }

    /// Adds a file's arrays: `"FILE.json"`, `"FILE.csv"`, `"name=FILE"` or `"name=FILE:COLUMNS"`.
    pub fn read_file(self, source: impl AsRef<OsStr>) -> Result<Self> {
        let source = c_text(source.as_ref().as_encoded_bytes())?;
        // SAFETY: it takes only a string.
        checked(|err| unsafe { sys::mw_data_read_file(self.0.raw(), source.as_ptr(), err) })?;
        Ok(self)
    }

    /// Each name, as it was given.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        // SAFETY: the strings belong to the handle, which cannot change while it is borrowed.
        unsafe { listed(|index| sys::mw_data_name(self.raw(), index)) }
    }

    /// The array with this name.
    pub fn get(&self, name: &str) -> Result<Array<'_>> {
        let (name, mut count, mut rank) = (c_text(name)?, 0, 0);
        // SAFETY: the arrays belong to the handle, and their lengths come with them.
        unsafe {
            let values =
                checked(|err| sys::mw_data_values(self.raw(), name.as_ptr(), &mut count, err))?;
            let sizes =
                checked(|err| sys::mw_data_sizes(self.raw(), name.as_ptr(), &mut rank, err))?;
            Ok(Array {
                values: borrowed(values, count),
                sizes: Cow::Borrowed(borrowed(sizes, rank)),
            })
        }
    }

    pub(crate) fn raw(&self) -> *const sys::mw_data {
        self.0.raw()
    }

    fn read(self, read: Reader, text: &[u8]) -> Result<Self> {
        // SAFETY: both readers take text and its size.
        checked(|err| unsafe { read(self.0.raw(), text.as_ptr().cast(), text.len(), err) })?;
        Ok(self)
    }
}

impl Default for Data {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Data ")?;
        f.debug_list().entries(self.names()).finish()
    }
}
