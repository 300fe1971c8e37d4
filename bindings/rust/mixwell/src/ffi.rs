//! Handles, errors, strings and arrays as they cross the C interface.
//!
//! The `SAFETY` comments of this crate take three things as given: a [`Handle`] is live, the
//! library copies its inputs, and `err` comes from [`checked`].

use std::ffi::{CStr, CString, c_char};
use std::ptr::{self, NonNull};
use std::{fmt, slice};

use mixwell_sys as sys;
use smallvec::SmallVec;

use crate::{Error, ErrorKind, Result};

/// The last argument of a C function that can fail.
pub(crate) type ErrorSlot = *mut *mut sys::mw_error;

pub(crate) trait Free {
    const FREE: unsafe extern "C" fn(*mut Self);
}

macro_rules! freed_by {
    ($($handle:ident: $free:ident,)*) => {$(
        impl Free for sys::$handle {
            const FREE: unsafe extern "C" fn(*mut Self) = sys::$free;
        }
    )*};
}

freed_by! {
    mw_bytes: mw_bytes_free,
    mw_data: mw_data_free,
    mw_draws: mw_draws_free,
    mw_error: mw_error_free,
    mw_likelihood: mw_likelihood_free,
    mw_loo: mw_loo_free,
    mw_model: mw_model_free,
    mw_options: mw_options_free,
    mw_program: mw_program_free,
    mw_random: mw_random_free,
    mw_sampler: mw_sampler_free,
}

/// Owns one of the library's objects.
pub(crate) struct Handle<T: Free>(NonNull<T>);

// SAFETY: no object is tied to a thread. The types that hold callbacks answer for those.
unsafe impl<T: Free> Send for Handle<T> {}
// SAFETY: threads may share an object through const pointers. `Sampler` and `Random`, which
// change theirs through a shared handle, are not `Sync`.
unsafe impl<T: Free> Sync for Handle<T> {}

impl<T: Free> Handle<T> {
    /// # Safety
    /// Unless it reports an error, `make` returns an object that nothing else will free.
    pub unsafe fn new(make: impl FnOnce(ErrorSlot) -> *mut T) -> Result<Self> {
        let raw = checked(make)?;
        Ok(Self(NonNull::new(raw).expect("a handle or an error")))
    }

    #[inline]
    pub fn raw(&self) -> *mut T {
        self.0.as_ptr()
    }
}

impl<T: Free> Drop for Handle<T> {
    fn drop(&mut self) {
        // SAFETY: the object is this handle's alone, and objects may be freed in any order.
        unsafe { T::FREE(self.raw()) }
    }
}

impl<T: Free> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Makes a C call that can fail.
#[inline]
pub(crate) fn checked<T>(call: impl FnOnce(ErrorSlot) -> T) -> Result<T> {
    let mut error = ptr::null_mut();
    let result = call(&mut error);
    match NonNull::new(error) {
        None => Ok(result),
        Some(error) => Err(copy_error(Handle(error))),
    }
}

#[cold]
fn copy_error(error: Handle<sys::mw_error>) -> Error {
    // SAFETY: the message is copied while the error lives.
    unsafe {
        let message = CStr::from_ptr(sys::mw_error_message(error.raw())).to_string_lossy();
        Error::new(ErrorKind::from_code(sys::mw_error_code(error.raw())), message)
    }
}

/// Copies the bytes that a C call returns, and frees them.
///
/// # Safety
/// As for [`Handle::new`].
pub(crate) unsafe fn take_bytes(
    make: impl FnOnce(ErrorSlot) -> *mut sys::mw_bytes,
) -> Result<Vec<u8>> {
    // SAFETY: the caller vouches for `make`, and the size is that of the data.
    unsafe {
        let bytes = Handle::new(make)?;
        Ok(borrowed(sys::mw_bytes_data(bytes.raw()), sys::mw_bytes_size(bytes.raw())).to_vec())
    }
}

/// The same for text.
///
/// # Safety
/// As for [`Handle::new`].
pub(crate) unsafe fn take_text(
    make: impl FnOnce(ErrorSlot) -> *mut sys::mw_bytes,
) -> Result<String> {
    // SAFETY: passed on to the caller.
    let bytes = unsafe { take_bytes(make) }?;
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into()))
}

/// A string of the library's, or `None` for NULL. A name from a file in another encoding ends
/// before its first byte that is not UTF-8.
///
/// # Safety
/// `text` is NULL, or ends in NUL and lasts for `'a`.
pub(crate) unsafe fn text<'a>(text: *const c_char) -> Option<&'a str> {
    // SAFETY: passed on to the caller.
    let bytes = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })?.to_bytes();
    Some(bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()))
}

/// The strings that `at` returns for 0, 1, 2 and so on, up to the first NULL.
///
/// # Safety
/// Each result of `at` suits [`text`].
pub(crate) unsafe fn listed<'a>(
    at: impl Fn(usize) -> *const c_char,
) -> impl Iterator<Item = &'a str> {
    // SAFETY: passed on to the caller.
    (0..).map_while(move |index| unsafe { text(at(index)) })
}

/// # Safety
/// As for [`slice::from_raw_parts`], but an empty array may be NULL.
#[inline]
pub(crate) unsafe fn borrowed<'a, T>(items: *const T, count: usize) -> &'a [T] {
    // SAFETY: passed on to the caller.
    if count == 0 { &[] } else { unsafe { slice::from_raw_parts(items, count) } }
}

/// # Safety
/// As for [`slice::from_raw_parts_mut`], but an empty array may be NULL.
#[inline]
pub(crate) unsafe fn borrowed_mut<'a, T>(items: *mut T, count: usize) -> &'a mut [T] {
    // SAFETY: passed on to the caller.
    if count == 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(items, count) } }
}

pub(crate) fn c_text(text: impl AsRef<[u8]>) -> Result<CString> {
    CString::new(text.as_ref()).map_err(|error| {
        let at = error.nul_position();
        Error::argument(format!("The text has a NUL character at byte {at}. Remove it."))
    })
}

pub(crate) fn optional_c_text(text: Option<&str>) -> Result<Option<CString>> {
    text.map(c_text).transpose()
}

pub(crate) fn text_or_null(text: &Option<CString>) -> *const c_char {
    text.as_deref().map_or(ptr::null(), CStr::as_ptr)
}

/// An array of C strings.
pub(crate) struct CTexts {
    pub pointers: Vec<*const c_char>,
    _texts: Vec<CString>,
}

impl CTexts {
    pub fn new<T: AsRef<[u8]>>(texts: impl IntoIterator<Item = T>) -> Result<Self> {
        let texts = texts.into_iter().map(c_text).collect::<Result<Vec<_>>>()?;
        Ok(Self { pointers: texts.iter().map(|text| text.as_ptr()).collect(), _texts: texts })
    }
}

/// The number of values in an array. If that overflows, it is a length that no slice has.
pub(crate) fn element_count(sizes: &[usize]) -> usize {
    sizes.iter().fold(1, |count, &size| count.saturating_mul(size))
}

/// Room for an array of results, or an error if its sizes are absurd.
pub(crate) fn zeros(sizes: &[usize]) -> Result<Vec<f64>> {
    let (mut values, count) = (Vec::new(), element_count(sizes));
    values.try_reserve_exact(count).map_err(|_| {
        Error::new(
            ErrorKind::Memory,
            format!("There is no memory for {count} numbers. Ask for fewer."),
        )
    })?;
    values.resize(count, 0.0);
    Ok(values)
}

const ON_STACK: usize = 16;

/// An array for the length of one call, on the stack unless it is long.
#[inline(always)]
pub(crate) fn scratch<T: Copy>(blank: T, count: usize) -> SmallVec<[T; ON_STACK]> {
    if count <= ON_STACK {
        SmallVec::from_buf_and_len([blank; ON_STACK], count) // unlike `from_elem`, it inlines
    } else {
        SmallVec::from_elem(blank, count)
    }
}

/// The library takes an array's length on trust, so this crate has to check it.
#[inline]
pub(crate) fn require_length(name: &str, length: usize, expected: usize) -> Result<()> {
    #[cold]
    fn refuse(name: &str, length: usize, expected: usize) -> Error {
        Error::argument(format!("The length of \"{name}\" is {length}, but it must be {expected}."))
    }
    if length == expected { Ok(()) } else { Err(refuse(name, length, expected)) }
}
