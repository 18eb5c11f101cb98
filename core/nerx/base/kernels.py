"""Numba kernels that cost nothing until there is enough work to repay loading Numba."""

import functools
import threading
import time
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

P = ParamSpec("P")
R = TypeVar("R")

# Numba takes about a second to load, and far longer to compile on first use, so a short text is
# tagged sooner by the interpreter.
SMALL_INPUT = 600
INTERPRETER_SECONDS = 0.75

_seconds_interpreted = 0.0
_unregistered: list[Callable[..., Any]] = []
_lock = threading.Lock()


def inner(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels call."""
    _unregistered.append(function)
    return function


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile `function` when it pays. The length of its first argument measures the work."""
    compiled: Callable[P, R] | None = None

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        global _seconds_interpreted
        nonlocal compiled
        if compiled is None:
            small = len(cast("list[object]", args[0])) <= SMALL_INPUT
            if small and _seconds_interpreted < INTERPRETER_SECONDS:
                started = time.thread_time()
                with np.errstate(all="ignore"):
                    result = function(*args, **kwargs)
                _seconds_interpreted += time.thread_time() - started
                return result
            compiled = _compile(function)
        return compiled(*args, **kwargs)

    return call


def _compile(function: Callable[P, R]) -> Callable[P, R]:
    global _seconds_interpreted
    import numba
    from numba.extending import register_jitable

    import nerx.base.registers  # noqa: F401

    options: dict[str, Any] = {"error_model": "numpy", "fastmath": {"reassoc", "nsz"}}
    with _lock:
        _seconds_interpreted = INTERPRETER_SECONDS
        while _unregistered:
            register_jitable(**options)(_unregistered.pop())
    return cast("Callable[P, R]", numba.njit(cache=True, nogil=True, **options)(function))
