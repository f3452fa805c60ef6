# Cython's pure-Python mode as mypy should see it: C numbers are Python's own.
import builtins
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

_T = TypeVar("_T")

compiled: bool
NULL: Any

char: TypeAlias = builtins.int
schar: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
short: TypeAlias = builtins.int
ushort: TypeAlias = builtins.int
int: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
size_t: TypeAlias = builtins.int
Py_ssize_t: TypeAlias = builtins.int
float: TypeAlias = builtins.float
double: TypeAlias = builtins.float
bint: TypeAlias = bool
void: TypeAlias = None

p_char: TypeAlias = list[builtins.int]
p_schar: TypeAlias = list[builtins.int]
p_uchar: TypeAlias = list[builtins.int]
p_short: TypeAlias = list[builtins.int]
p_ushort: TypeAlias = list[builtins.int]
p_int: TypeAlias = list[builtins.int]
p_uint: TypeAlias = list[builtins.int]
p_longlong: TypeAlias = list[builtins.int]
p_ulonglong: TypeAlias = list[builtins.int]
p_float: TypeAlias = list[builtins.float]
p_double: TypeAlias = list[builtins.float]
p_void: TypeAlias = Any
pointer: Any

def cclass(cls: _T, /) -> _T: ...
def final(cls: _T, /) -> _T: ...
def cfunc(function: _T, /) -> _T: ...
def ccall(function: _T, /) -> _T: ...
def inline(function: _T, /) -> _T: ...
def nogil(function: _T, /) -> _T: ...
def exceptval(value: object = ..., /, *, check: bool = ...) -> Callable[[_T], _T]: ...
def locals(**types: object) -> Callable[[_T], _T]: ...
def declare(kind: object, value: object = ..., /, *, visibility: str = ...) -> Any: ...
def cast(kind: type[_T], value: object, /) -> _T: ...
def address(value: object, /) -> Any: ...
def sizeof(kind: object, /) -> builtins.int: ...
def typedef(kind: object, /) -> Any: ...
def struct(**members: object) -> Any: ...
