//! The header's numbered constants, as enums.

use std::fmt;

use mixwell_sys as sys;

use crate::ffi::text;

/// The code of [`ErrorKind::Callback`], which only this crate reports.
const CALLBACK: i32 = -1;

macro_rules! codes {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $code:path,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$about])* $variant,)*
            /// A code from a newer library than this crate knows.
            Other(i32),
        }

        impl $name {
            pub(crate) fn from_code(code: i32) -> Self {
                match code {
                    $($code => Self::$variant,)*
                    _ => Self::Other(code),
                }
            }

            /// Its number, which is the same in C and never changes.
            pub fn code(self) -> i32 {
                match self {
                    $(Self::$variant => $code,)*
                    Self::Other(code) => code,
                }
            }
        }
    };
}

macro_rules! named_by {
    ($($name:ident: $function:ident,)*) => {$(
        /// The library's name for it, in lower case.
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                // SAFETY: any code gives NULL or a static string.
                match unsafe { text(sys::$function(self.code())) } {
                    Some(name) => f.pad(name),
                    None => f.pad(&format!("{self:?}").to_lowercase()),
                }
            }
        }
    )*};
}

named_by! {
    ErrorKind: mw_error_name,
    Stop: mw_stop_name,
    WarningKind: mw_warning_name,
}

codes! {
    /// The kind of an [`Error`](crate::Error).
    ErrorKind {
        /// A wrong size, an unknown name or a value out of range.
        Argument = sys::MW_ERROR_ARGUMENT,
        /// Declarations that cannot be read.
        Declaration = sys::MW_ERROR_DECLARATION,
        /// An unknown option, a bad value, or options that conflict.
        Option = sys::MW_ERROR_OPTION,
        /// Data that cannot be read, or that a model cannot take.
        Data = sys::MW_ERROR_DATA,
        /// No starting point has a finite log density.
        Start = sys::MW_ERROR_START,
        /// A log density of +inf, or a callback that broke its contract.
        Density = sys::MW_ERROR_DENSITY,
        /// A posterior whose density does not fall off.
        Improper = sys::MW_ERROR_IMPROPER,
        /// Saved bytes that are damaged, or of another kind or model.
        Bytes = sys::MW_ERROR_BYTES,
        /// A call out of order.
        State = sys::MW_ERROR_STATE,
        /// More memory than the system would give.
        Memory = sys::MW_ERROR_MEMORY,
        /// Any other failure inside the library.
        System = sys::MW_ERROR_SYSTEM,
        /// Model text that is wrong or unsupported.
        Program = sys::MW_ERROR_PROGRAM,
        /// A file that cannot be read.
        File = sys::MW_ERROR_FILE,
        /// A callback returned an error, which is this one's source. C has no such code.
        Callback = CALLBACK,
    }
}

codes! {
    /// Why a pull ended.
    Stop {
        /// It made all that was asked for.
        Done = sys::MW_STOP_DONE,
        /// A [`Canceller`](crate::Canceller) or the progress callback ended it.
        Cancelled = sys::MW_STOP_CANCELLED,
        /// A callback failed or panicked.
        Aborted = sys::MW_STOP_ABORTED,
        /// Chains wait for [`Sampler::tell`](crate::Sampler::tell).
        Waiting = sys::MW_STOP_WAITING,
        /// [`Sampler::pull_until`](crate::Sampler::pull_until) ran out of draws.
        DrawLimit = sys::MW_STOP_DRAW_LIMIT,
        /// It ran out of time.
        TimeLimit = sys::MW_STOP_TIME_LIMIT,
    }
}

codes! {
    /// The kind of a [`Warning`](crate::Warning).
    WarningKind {
        /// The pull ended early.
        Stopped = sys::MW_WARNING_STOPPED,
        /// The gradient disagrees with differences.
        Gradient = sys::MW_WARNING_GRADIENT,
        /// The log density or its gradient was NaN at some points.
        Nan = sys::MW_WARNING_NAN,
        /// Warm-up was too short, or never settled.
        Warmup = sys::MW_WARNING_WARMUP,
        /// Draws ran to the edge of what an `f64` holds.
        Improper = sys::MW_WARNING_IMPROPER,
        /// Trajectories diverged.
        Divergences = sys::MW_WARNING_DIVERGENCES,
        /// Trajectories were cut at `max_depth`.
        TreeDepth = sys::MW_WARNING_TREE_DEPTH,
        /// E-BFMI is low.
        Ebfmi = sys::MW_WARNING_EBFMI,
        /// Metropolis accepted almost nothing, or almost everything.
        Acceptance = sys::MW_WARNING_ACCEPTANCE,
        /// A chain never moved.
        Stuck = sys::MW_WARNING_STUCK,
        /// A variable has NaN or infinite draws.
        NotFinite = sys::MW_WARNING_NOT_FINITE,
        /// R-hat is high.
        Rhat = sys::MW_WARNING_RHAT,
        /// There are too few effective draws, or too few draws to tell.
        Ess = sys::MW_WARNING_ESS,
        /// These are warm-up draws, not posterior draws.
        WarmupDraws = sys::MW_WARNING_WARMUP_DRAWS,
        /// The checks themselves could not run.
        Unchecked = sys::MW_WARNING_UNCHECKED,
        /// Draws pile up against a bound that cuts the likelihood off.
        Bound = sys::MW_WARNING_BOUND,
        /// An approximation is too far from the posterior to trust.
        ParetoK = sys::MW_WARNING_PARETO_K,
        /// The search for the mode did not converge, or found several.
        Mode = sys::MW_WARNING_MODE,
    }
}

codes! {
    /// The part of a run that [`Progress`](crate::Progress) counts.
    Phase {
        /// Chains that have found their start.
        Start = sys::MW_PHASE_START,
        /// Warm-up iterations over all chains. An automatic total is an estimate.
        Warmup = sys::MW_PHASE_WARMUP,
        /// This pull's draws over all chains.
        Sampling = sys::MW_PHASE_SAMPLING,
    }
}

codes! {
    /// What a [`Variable`](crate::Variable) is to its model.
    Role {
        /// A real parameter.
        Parameter = sys::MW_ROLE_PARAMETER,
        /// An integer parameter.
        IntParameter = sys::MW_ROLE_PARAMETER_INT,
        /// A real derived quantity.
        Derived = sys::MW_ROLE_DERIVED,
        /// An integer derived quantity.
        IntDerived = sys::MW_ROLE_DERIVED_INT,
    }
}

/// A set of the header's bit flags, which `|` combines.
macro_rules! flags {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $flag:ident = $bits:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(u32);

        impl $name {
            $($(#[$about])* pub const $flag: Self = Self($bits);)*
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
    };
}

pub(crate) use flags;
