"""Two crowds of 250 swap rooms through doors that change. No two units ever share a cell.

Each unit walks down its own field. On a tick they choose in turn, and one that wants a taken cell
makes its holder choose first: priority inheritance with backtracking, by Okumura and others (2019).
"""

import numpy as np

import ignatius

SIDE, WALL = 48, 24
Cell = tuple[int, int]


def crowd(pushes: bool) -> str:
    tiles = np.ones((SIDE, SIDE))
    tiles[:, WALL] = 0
    tiles[[8, 9, 23, 24], WALL] = 1
    planner = ignatius.Planner(tiles)
    left = [(row, col) for row in range(0, 48, 2) for col in range(0, 22, 2)][:250]
    right = [(row, SIDE - 1 - col) for row, col in left]
    units, goals = left + right, right + left
    fields = [planner.field_to(goal) for goal in goals]
    waits = [0] * len(units)

    for tick in range(1, 1001):
        if tick == 50:
            planner.set_cells([(38, WALL), (39, WALL)], cost=1)
            planner.set_cells(
                [cell for cell in [(8, WALL), (9, WALL)] if cell not in units], cost=0
            )
            fields = [planner.field_to(goal) for goal in goals]
        units = step(units, fields, waits, pushes)
        assert len(set(units)) == len(units)
        waits = [0 if units[unit] == goals[unit] else wait + 1 for unit, wait in enumerate(waits)]
        if not any(waits):
            break
    return f"{waits.count(0)} of {len(units)} are home after {tick} ticks"


def step(units: list[Cell], fields: list[np.ndarray], waits: list[int], pushes: bool) -> list[Cell]:
    """Where each unit is one tick later."""
    holders = {cell: unit for unit, cell in enumerate(units)}
    moves: dict[int, Cell] = {}
    taken: set[Cell] = set()

    def choose(unit: int, pusher: Cell | None) -> bool:
        here, field = units[unit], fields[unit]
        for cell in choices(here, field)[: 5 if pushes else 1]:
            holder = holders.get(cell, unit)
            if cell in taken or cell == pusher or (holder != unit and not pushes):
                continue
            moves[unit] = cell
            taken.add(cell)
            if holder in moves or choose(holder, here):
                return True
        moves[unit] = here
        taken.add(here)
        return False

    for unit in sorted(range(len(units)), key=lambda unit: -waits[unit]):
        if unit not in moves:
            choose(unit, None)
    return [moves[unit] for unit in range(len(units))]


def choices(here: Cell, field: np.ndarray) -> list[Cell]:
    """The nearest to the goal comes first. Chance breaks ties, or two could dance for ever."""
    row, col = here
    near = [here, (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]
    free = [cell for cell in near if 0 <= min(cell) <= max(cell) < SIDE and field[cell] < np.inf]
    return sorted(free, key=lambda cell: (field[cell], chance()))


seed = 1


def chance() -> int:
    """The same numbers as crowd.mjs has."""
    global seed
    seed = seed * 48271 % 2147483647
    return seed


print("Pushing:", crowd(pushes=True))
print("Waiting:", crowd(pushes=False))
