"""Mixwell's C interface, through ctypes. Handles last until their process ends, or are freed."""

import ctypes
from ctypes import c_char_p, c_double, c_int64, c_size_t, c_uint32, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from .job import Array, Program

AT_DECLARED = 1

# A result, then the arguments before `err`.
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "data_new": (c_void_p,),
    "data_read_file": (None, c_void_p, c_char_p),
    "draws_diagnostic": (c_double, c_void_p, c_size_t, c_char_p),
    "draws_values": (ctypes.POINTER(c_double), c_void_p, c_char_p),
    "instruction_set": (c_char_p,),
    "model_constrain": (None, c_void_p, c_void_p, c_size_t, c_void_p),
    "model_from_callback": (c_void_p, c_char_p, c_void_p, c_void_p, c_uint32),
    "model_from_text": (c_void_p, c_char_p, c_void_p),
    "model_log_density": (None, c_void_p, c_void_p, c_size_t, c_uint32, c_void_p, c_void_p),
    "model_unconstrain": (None, c_void_p, c_void_p, c_size_t, c_void_p),
    "options_new": (c_void_p,),
    "options_set_int": (None, c_void_p, c_char_p, c_int64),
    "sampler_new": (c_void_p, c_void_p, c_void_p),
    "sampler_pull": (c_void_p, c_void_p, c_size_t),
    "sampler_statistic": (c_double, c_void_p, c_size_t, c_char_p),
}
SIGNATURES_WITHOUT_ERR: dict[str, tuple[Any, ...]] = {
    "data_free": (None, c_void_p),
    "error_free": (None, c_void_p),
    "error_message": (c_char_p, c_void_p),
    "model_dimension": (c_size_t, c_void_p),
    "model_element": (c_char_p, c_void_p, c_size_t),
    "model_free": (None, c_void_p),
    "model_size": (c_size_t, c_void_p),
}


class MixwellError(Exception):
    pass


class Library:
    def __init__(self, build: Path) -> None:
        self.shared = ctypes.CDLL(str(build / "libmixwell.so"))
        for name, (result, *arguments) in (SIGNATURES | SIGNATURES_WITHOUT_ERR).items():
            function = getattr(self.shared, f"mw_{name}")
            function.restype = result
            function.argtypes = [*arguments, c_void_p] if name in SIGNATURES else arguments

    def __call__(self, name: str, *arguments: Any) -> Any:
        function = getattr(self.shared, f"mw_{name}")
        if name not in SIGNATURES:
            return function(*arguments)
        error = c_void_p()
        result = function(*arguments, ctypes.byref(error))
        if error:
            message = self("error_message", error).decode()
            self("error_free", error)
            raise MixwellError(message)
        return result


@cache
def library(build: Path) -> Library:
    return Library(build)


class Model:
    """Points and values are the rows of their arrays."""

    def __init__(self, mw: Library, handle: int) -> None:
        self.mw = mw
        self.handle = handle
        self.dimension: int = mw("model_dimension", handle)
        self.size: int = mw("model_size", handle)

    @classmethod
    def load(cls, build: Path, program: Program) -> "Model":
        mw = library(build)
        data = mw("data_new")
        try:
            mw("data_read_file", data, bytes(program.data))
            return cls(mw, mw("model_from_text", program.model.read_bytes(), data))
        finally:
            mw("data_free", data)

    def free(self) -> None:
        self.mw("model_free", self.handle)

    def elements(self) -> list[str]:
        return [self.mw("model_element", self.handle, i).decode() for i in range(self.size)]

    def columns(self, variable: str) -> list[int]:
        return [i for i, name in enumerate(self.elements()) if name.split("[")[0] == variable]

    def constrain(self, points: Array) -> Array:
        return self._map("model_constrain", points, self.size)

    def unconstrain(self, values: Array) -> Array:
        return self._map("model_unconstrain", values, self.dimension)

    def log_density(self, points: Array, flags: int = 0) -> tuple[Array, Array]:
        """The log densities and their gradients."""
        points = np.ascontiguousarray(points)
        lps, gradients = np.empty(len(points)), np.empty_like(points)
        out = (lps.ctypes, gradients.ctypes)
        self.mw("model_log_density", self.handle, points.ctypes, len(points), flags, *out)
        return lps, gradients

    def starts(self, program: Program, seed: int) -> Array:
        """Stan's random start for each chain, but for the program's given values."""
        points = np.random.default_rng(seed).uniform(-2, 2, (program.chains, self.dimension))
        values = self.constrain(points)
        for variable, given in program.start.items():
            values[:, self.columns(variable)] = given
        return self.unconstrain(values)

    def _map(self, function: str, rows: Array, width: int) -> Array:
        rows = np.ascontiguousarray(rows)
        out = np.empty((*rows.shape[:-1], width))
        self.mw(function, self.handle, rows.ctypes, out.size // width, out.ctypes)
        return out
