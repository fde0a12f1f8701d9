"""A unit's price, shared among its models."""

from decimal import Decimal

from battles.rosters import cells

CENT = Decimal("0.01")


def split(total: Decimal, count: int) -> list[Decimal]:
    """Shares that add up to the total exactly: 80 among 3 is 27, 27 and 26."""
    even = total / count
    if even == even.quantize(CENT):
        return [Decimal(cells.plain(even))] * count
    step = Decimal(1) if total % 1 == 0 else CENT
    share, left = divmod(int(total / step), count)
    return [(share + (place < left)) * step for place in range(count)]
