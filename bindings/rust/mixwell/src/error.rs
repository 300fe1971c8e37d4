//! The error of every call that can fail.

use std::fmt;

use crate::ErrorKind;

/// Any error that a callback returns.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// A result whose error is Mixwell's by default.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A kind, and a message that names the cause and any cure. A callback's own error is inside:
///
/// ```
/// use mixwell::{ErrorKind, Model, Options};
///
/// let model = Model::new("real x;", |_| "1,5".parse::<f64>())?;
/// let error = model.sample(&Options::new()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Callback);
/// assert!(error.downcast::<std::num::ParseFloatError>().is_ok());
/// # Ok::<(), mixwell::Error>(())
/// ```
pub struct Error(Box<Details>); // one word, so that a `Result<f64>` stays small

struct Details {
    kind: ErrorKind,
    message: String,
    source: Option<BoxError>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), source: None }))
    }

    pub(crate) fn argument(message: String) -> Self {
        Self::new(ErrorKind::Argument, message)
    }

    pub(crate) fn from_callback(source: BoxError) -> Self {
        let mut error = Self::new(ErrorKind::Callback, format!("A callback failed: {source}"));
        error.0.source = Some(source);
        error
    }

    /// What went wrong, for a program to match on.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The error that a callback returned, if it is an `E`; otherwise `self` again.
    pub fn downcast<E: std::error::Error + 'static>(mut self) -> Result<E> {
        match self.0.source.take().map(|source| source.downcast()) {
            Some(Ok(own)) => Ok(*own),
            other => {
                self.0.source = other.and_then(Result::err);
                Err(self)
            }
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

// `main` and `unwrap` show this, and errors in model text have several lines.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}
