"""Compiling a tree of plain functions as one unit.

Numba optimises and emits machine code for each function together with all that it calls, so a
deep tree is compiled many times over. Here the inner functions only get as far as LLVM's
intermediate form, and the optimiser runs once, on the function at the top.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import FunctionType
from typing import Any

from numba.core import compiler, types
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

type Function = Callable[..., Any]


class _Unfinished(JITCodeLibrary):  # type: ignore[misc]
    """Code that is linked into its callers and never run by itself."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def link(function: Function, stand_ins: Mapping[Function, Function]) -> Function:
    """A copy for Numba to compile, whose calls go to copies that it compiles in this way.

    Every call is inlined, except of a function with a stand-in, which takes its place.
    """
    copies: dict[Function, Function] = {}

    def copy_of(original: Function) -> Function:
        if original not in copies:
            source = stand_ins.get(original, original)
            namespace = dict(source.__globals__)
            copies[original] = FunctionType(source.__code__, namespace)
            _make_callable(copies[original], is_inlined=original not in stand_ins)
            for name in source.__code__.co_names:
                if isinstance(namespace.get(name), FunctionType):
                    namespace[name] = copy_of(namespace[name])
        return copies[original]

    return copy_of(function)


def _make_callable(function: Function, *, is_inlined: bool) -> None:
    @cache
    def compiled(argument_types: tuple[Any, ...]) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt = False  # or every call counts references to the world's arrays
        flags.error_model = "numpy"  # or every division checks for 0
        flags.forceinline = is_inlined
        target = cpu_target.target_context
        library = _Unfinished(target.codegen(), function.__name__)
        return compiler.compile_extra(
            cpu_target.typing_context, target, function, argument_types, None, flags, {}, library
        )

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: Iterable[Any], _: object) -> Any:
            # One kind of integer, so that each function is compiled once.
            wide = (types.int64 if isinstance(t, types.Integer) else t for t in arguments)
            return compiled(tuple(map(types.unliteral, wide))).signature

    infer_global(function, types.Function(Typing))

    @lower_builtin(function, types.VarArg(types.Any))  # type: ignore[misc]
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        callee = compiled(signature.args)
        context.add_linking_libs([callee.library])
        return context.call_internal(builder, callee.fndesc, signature, arguments)
