"""stanli's gradients as a C function pointer, for nutpie's threads.

stanli offers other samplers its BridgeStan interface, which has no fast mode. Its own interface
has, but gives a foreign thread no autodiff tape, and so crashes on the models that need one.
"""

# mypy: disable-error-code="import-not-found, import-untyped"

import ctypes
import json
import os
import threading
from collections.abc import Callable
from ctypes import c_size_t, c_void_p
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import stanli

from ..job import Program
from ..tools import ToolError, native, note
from .stanli import loader, translate


@dataclass(frozen=True)
class Gradient:
    function: Any
    user: Any  # the fields of its structure in native/stanli_for_nutpie.cpp
    keeps_alive: Any = None


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


def runs_on_other_threads(model: Any) -> bool:
    child = os.fork()
    if child == 0:
        thread = threading.Thread(target=model.log_prob_grad, args=[np.ones(model.n_unconstrained)])
        thread.start()
        thread.join()
        os._exit(0)
    return os.waitpid(child, 0)[1] == 0


def fast(load: Callable[[], Any], threads: int) -> Gradient:
    models = [load() for _ in range(threads)]
    handles = (c_void_p * threads)(*(model._m for model in models))
    user = (c_size_t * 4)(address(stanli._lib.stanli_grad), address(handles), threads, 0)
    return Gradient(native().stanli_fast, user, (models, handles))


def bridged(program: Program, translated: str, seed: int) -> Gradient:
    manifest = json.dumps({"build_id": stanli.build_id(), "mir": translated})
    data = f'{{"__stanli": {manifest}, {program.data.read_text().lstrip().removeprefix("{")}'
    stanli._lib.bs_model_construct.restype = c_void_p
    handle = stanli._lib.bs_model_construct(data.encode(), seed, None)
    if not handle:
        raise ToolError("stanli's BridgeStan interface refused the model")
    user = (c_size_t * 2)(address(stanli._lib.bs_log_density_gradient), handle)
    return Gradient(native().stanli_bridged, user)


def gradient_loader(program: Program, seed: int, threads: int) -> Callable[[], Gradient]:
    load = loader(program, seed)
    if runs_on_other_threads(load()):
        return partial(fast, load, threads)
    note(f"On {program.name}, nutpie gets stanli's gradients through BridgeStan's interface")
    return partial(bridged, program, translate(program), seed)
