//! Mixwell's C interface, as `mixwell.h` declares and documents it. The `mixwell` crate is the
//! safe layer over it.
//!
//! The build script links the library that pkg-config finds. Where there is none, or where
//! `MIXWELL_NO_PKG_CONFIG` is set, it builds a static one with CMake and a C++20 compiler. A
//! dependent's build script finds the header's folder in `DEP_MIXWELL_INCLUDE`.

#![no_std]
#![allow(non_camel_case_types)]

mod generated;

pub use generated::*;
