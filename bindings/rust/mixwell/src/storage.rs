//! Draws as saved bytes and as Stan CSV.

use std::path::Path;
use std::ptr;

use mixwell_sys as sys;

use crate::codes::flags;
use crate::ffi::{CTexts, optional_c_text, take_bytes, take_text, text_or_null};
use crate::{Draws, Mode, Result, Sampler};

flags! {
    /// Parts of a Stan CSV file, for [`Sampler::csv`]. Combine them with `|`.
    CsvParts {
        /// The settings, the column names and any kept warm-up.
        HEAD = sys::MW_CSV_HEAD,
        /// The draws.
        ROWS = sys::MW_CSV_ROWS,
        /// The sampler's warnings, and the mark that the file is whole.
        END = sys::MW_CSV_END,
        /// The whole file.
        ALL = sys::MW_CSV_ALL,
    }
}

impl Draws {
    /// Everything in the draws, for [`Draws::load`].
    pub fn save(&self) -> Result<Vec<u8>> {
        // SAFETY: it returns new bytes.
        unsafe { take_bytes(|err| sys::mw_draws_save(self.raw(), err)) }
    }

    /// The draws that [`Draws::save`] saved.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        // SAFETY: it returns new draws, and the size is the slice's.
        unsafe { Self::adopt(|err| sys::mw_draws_load(bytes.as_ptr(), bytes.len(), err)) }
    }

    /// One chain in Stan CSV, the format that CmdStan writes. Numbers read back exactly.
    /// [`Sampler::csv`] adds the run's settings.
    pub fn to_csv(&self, chain: usize) -> Result<String> {
        let (parts, total) = (CsvParts::ALL.0, self.count());
        // SAFETY: it returns new bytes, and needs neither a sampler nor a name.
        unsafe {
            take_text(|err| {
                sys::mw_draws_to_csv(self.raw(), chain, parts, total, ptr::null(), ptr::null(), err)
            })
        }
    }

    /// One chain from Stan CSV, Mixwell's or CmdStan's.
    pub fn from_csv(text: impl AsRef<[u8]>) -> Result<Self> {
        let text = text.as_ref();
        // SAFETY: it returns new draws, and the size is the text's.
        unsafe { Self::adopt(|err| sys::mw_draws_from_csv(text.as_ptr().cast(), text.len(), err)) }
    }

    /// The same from one file for each chain.
    pub fn from_csv_files(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let texts =
            CTexts::new(paths.iter().map(|path| path.as_ref().as_os_str().as_encoded_bytes()))?;
        // SAFETY: it returns new draws, and the count is that of the paths.
        unsafe {
            Self::adopt(|err| {
                sys::mw_draws_from_csv_files(texts.pointers.as_ptr(), paths.len(), err)
            })
        }
    }
}

impl<M: Mode> Sampler<'_, M> {
    /// Parts of one chain's Stan CSV file, for draws that this sampler made. To stream a file that
    /// will hold `total` draws, take its head from the first portion, its rows from each, and its
    /// end from the last.
    pub fn csv(
        &self,
        draws: &Draws,
        chain: usize,
        parts: CsvParts,
        total: usize,
        model_name: Option<&str>,
    ) -> Result<String> {
        let name = optional_c_text(model_name)?;
        // SAFETY: it returns new bytes, and the library checks the index.
        unsafe {
            take_text(|err| {
                sys::mw_draws_to_csv(
                    draws.raw(),
                    chain,
                    parts.0,
                    total,
                    self.raw(),
                    text_or_null(&name),
                    err,
                )
            })
        }
    }
}
