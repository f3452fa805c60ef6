"""Numbers, text and moves as bytes, and bytes as letters and digits."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase, ascii_uppercase, digits

from ishiban.games.refusal import Refusal
from ishiban.records.model.reasons import BadLink

_DIGITS = digits + ascii_uppercase + ascii_lowercase
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_BLOCK = 32
# How many digits hold each number of bytes. 43 hold 32 with next to nothing to spare.
_WIDTHS = [-(-size * 43 // _BLOCK) for size in range(_BLOCK + 1)]
_LONGEST_NUMBER = 8


def intact(holds: object) -> None:
    if not holds:
        raise Refusal(BadLink.LINK_ALTERED)


def write_number(number: int, width: int) -> str:
    written = ""
    for _ in range(width):
        number, digit = divmod(number, len(_DIGITS))
        written = _DIGITS[digit] + written
    return written


def read_number(text: str) -> int:
    number = 0
    for digit in text:
        number = number * len(_DIGITS) + _VALUES[digit]
    return number


def spelt(data: bytes) -> str:
    blocks = (data[at : at + _BLOCK] for at in range(0, len(data), _BLOCK))
    return "".join(write_number(int.from_bytes(block), _WIDTHS[len(block)]) for block in blocks)


def unspelt(text: str) -> bytes:
    blocks = []
    for at in range(0, len(text), _WIDTHS[-1]):
        block = text[at : at + _WIDTHS[-1]]
        intact(len(block) in _WIDTHS)
        number, size = read_number(block), _WIDTHS.index(len(block))
        intact(number.bit_length() <= 8 * size)
        blocks.append(number.to_bytes(size))
    return b"".join(blocks)


def packed(values: Iterable[int | str | bytes]) -> bytes:
    """Write numbers in LEB128, and text or bytes after their length.

    >>> reader = Unpacker(packed([300, "é"]))
    >>> reader.number(), reader.text(), bool(reader)
    (300, 'é', False)
    """
    data = bytearray()
    for value in values:
        if isinstance(value, int):
            while value > 127:
                data.append(value & 127 | 128)
                value >>= 7
            data.append(value)
        else:
            part = value.encode(errors="surrogatepass") if isinstance(value, str) else value
            data += packed([len(part)]) + part
    return bytes(data)


def packed_bits(values: Sequence[int], width: int) -> bytes:
    bits = "".join(f"{value:0{width}b}" for value in values)
    size = -(-len(bits) // 8)
    return int(bits.ljust(8 * size, "0") or "0", 2).to_bytes(size)


def unpacked_bits(data: bytes, width: int, count: int) -> list[int]:
    intact(len(data) == -(-width * count // 8))
    bits = f"{int.from_bytes(data):0{8 * len(data)}b}"
    return [int(bits[at : at + width], 2) for at in range(0, width * count, width)]


class Unpacker:
    """Reads what `packed` wrote, or raises Refusal. It is true while something is left."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def __bool__(self) -> bool:
        return self._at < len(self._data)

    def number(self, below: float = 2**53) -> int:
        number = 0
        for place, byte in enumerate(self._data[self._at : self._at + _LONGEST_NUMBER]):
            number |= (byte & 127) << 7 * place
            if byte < 128:
                self._at += place + 1
                intact(number < below)
                return number
        raise Refusal(BadLink.LINK_ALTERED)

    def blob(self) -> bytes:
        size = self.number()
        self._at += size
        intact(self._at <= len(self._data))
        return self._data[self._at - size : self._at]

    def text(self) -> str:
        try:
            return self.blob().decode(errors="surrogatepass")
        except UnicodeDecodeError:
            raise Refusal(BadLink.LINK_ALTERED) from None
