//! Model text, read once and bound to data later.

use std::{fmt, ptr};

use mixwell_sys as sys;

use crate::ffi::{Handle, c_text, checked, optional_c_text, text_or_null};
use crate::hooks::Hooks;
use crate::scope::hosted;
use crate::{
    Call, Data, Fits, Gradient, Local, Mode, Model, Options, Outcome, Result, Threaded, trampolines,
};

/// Checked text in the Stan language, with the Rust functions that it calls.
///
/// ```
/// use mixwell::{Data, Gradient, Program};
///
/// let text = "functions { real cube(real x); }
///             parameters { real x; }
///             model { target += -cube(abs(x)); }";
/// let program = Program::new(text, None)?;
/// let program = program.function("cube", None, Gradient::Given, |args, out, partials, _call| {
///     let x = args[0][0];
///     out[0] = x.powi(3);
///     if let Some(by_x) = &mut partials[0] {
///         by_x[0] = 3.0 * x * x;
///     }
/// })?;
/// assert_eq!(program.model(&Data::new())?.log_density(&[2.0])?, -8.0);
/// # Ok::<(), mixwell::Error>(())
/// ```
pub struct Program<'a, M = Threaded> {
    handle: Handle<sys::mw_program>,
    hooks: Hooks<'a, M>,
}

impl Program<'_> {
    /// Reads and checks the text. Errors give any `file_name` with the line and column.
    pub fn new(text: &str, file_name: Option<&str>) -> Result<Self> {
        Self::read(text, file_name)
    }
}

impl Program<'_, Local> {
    /// As [`Program::new`], for callbacks that are not thread-safe.
    pub fn local(text: &str, file_name: Option<&str>) -> Result<Self> {
        Self::read(text, file_name)
    }
}

impl<'a, M: Mode> Program<'a, M> {
    fn read(text: &str, file_name: Option<&str>) -> Result<Self> {
        let (text, name) = (c_text(text)?, optional_c_text(file_name)?);
        // SAFETY: it returns a new program.
        let handle = unsafe {
            Handle::new(|err| sys::mw_program_new(text.as_ptr(), text_or_null(&name), err))
        }?;
        Ok(Self { handle, hooks: Hooks::new() })
    }

    /// Supplies a function that the text declares without a body. `result_sizes` is `None` for a
    /// scalar, else Stan expressions in the arguments, such as `Some("size(times), 2")`.
    ///
    /// The closure gets each argument's values, room for the result, and for each argument whose
    /// derivatives are wanted a zeroed matrix of result by argument, the first index fastest.
    pub fn function<F, R>(
        mut self,
        name: &str,
        result_sizes: Option<&str>,
        gradient: Gradient,
        function: F,
    ) -> Result<Self>
    where
        F: Fn(&[&[f64]], &mut [f64], &mut [Option<&mut [f64]>], &Call) -> R + Fits<M> + 'a,
        R: Outcome<()>,
    {
        let (name, sizes) = (c_text(name)?, optional_c_text(result_sizes)?);
        let user = self.hooks.keep(function).user();
        // SAFETY: the trampoline is the one for `F`, and the hook is kept.
        checked(|err| unsafe {
            sys::mw_program_set_function(
                self.handle.raw(),
                name.as_ptr(),
                text_or_null(&sizes),
                Some(trampolines::function::<F, R>),
                user,
                gradient.flags::<M>(),
                err,
            )
        })?;
        Ok(self)
    }

    /// Receives each line that the text prints. Without it, `print` does nothing.
    pub fn messages<F: Fn(&str) + Fits<M> + 'a>(mut self, receive: F) -> Result<Self> {
        self.hooks.need_watching = true;
        let (user, flags) = (self.hooks.keep(receive).user(), Gradient::Absent.flags::<M>());
        let function: sys::mw_message_fn = Some(trampolines::message::<F>);
        // SAFETY: the trampoline is the one for `F`, and the hook is kept.
        checked(|err| unsafe {
            sys::mw_program_set_messages(self.handle.raw(), function, user, flags, err)
        })?;
        Ok(self)
    }

    /// Binds the data. The model shares the program's callbacks, and may outlive it.
    pub fn model(&self, data: &Data) -> Result<Model<'a, M>> {
        self.bind(data, None)
    }

    /// The same, with the options' `seed` for random numbers in transformed data.
    pub fn seeded_model(&self, data: &Data, options: &Options) -> Result<Model<'a, M>> {
        self.bind(data, Some(options))
    }

    fn bind(&self, data: &Data, options: Option<&Options>) -> Result<Model<'a, M>> {
        let options = options.map_or(ptr::null(), Options::raw);
        // SAFETY: the new model's callbacks are the program's.
        hosted(|| unsafe {
            Model::adopt(self.hooks.clone(), |err| {
                sys::mw_model_from_program(self.handle.raw(), data.raw(), options, err)
            })
        })
    }
}

impl<M> fmt::Debug for Program<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").finish_non_exhaustive()
    }
}
