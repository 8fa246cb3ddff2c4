"""Proves par among fans, with a SAT solver.

Once it is settled which copy of each card rises and which falls, each foundation takes its cards in a fixed order. A
card that is never parked must also go home before those beneath it. So a win at cost k needs a choice of copies and k
cards to park that leave no cycle among these orders. That is the formula, and if it has no model, no such win exists.
It leaves out the limit on cells, so each model is played out, and one that gets stuck adds a clause that says why.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple

from pysat.card import ITotalizer  # type: ignore[import-untyped]
from pysat.formula import IDPool  # type: ignore[import-untyped]
from pysat.solvers import Glucose4  # type: ignore[import-untyped]

from engine.rules.cards import KING, Card
from engine.rules.fans import CELLS, Fans
from engine.rules.moves import RESERVE, UP
from engine.rules.position import Position
from engine.solver.timer import Timer
from engine.solver.writers import Copy, Plan

CONFLICTS = 500  # the SAT solver stops to check the time after this many, which take about 10 ms
SHARE_FROM_ABOVE = 0.2  # this share of the time looks for any cheaper win, so that an unproven par is still good
TRUE = 1  # the first variable is always true


class Slot(NamedTuple):
    """A place still to be filled on a foundation."""

    chain: int  # the foundation's index in `Formula.chains`
    turn: int


class Formula:
    def __init__(self, rules: Fans, position: Position) -> None:
        self._variables = IDPool(start_from=TRUE + 1)
        self.fans = [
            [Copy(card, fan, height) for height, card in enumerate(cards, 1)]
            for fan, cards in enumerate(position.piles, 1)
        ]
        copies = defaultdict(list)
        for copy in sum(self.fans, [Copy(card, RESERVE, -cell) for cell, card in enumerate(position.reserve)]):
            copies[copy.card].append(copy)
        self.foundations = [(suit, foundation) for suit in rules.suits for foundation in rules.foundations]
        self.chains: list[list[Slot]] = [[] for _ in self.foundations]
        self.fillers: dict[Slot, dict[int, Copy]] = {}  # each copy is keyed by the literal that says it fills the slot
        self._slots: dict[Copy, list[tuple[int, Slot]]] = defaultdict(list)
        for chain, (suit, foundation) in enumerate(self.foundations):
            for rank in range(position.next_rank(suit, foundation), *((KING + 1, 1) if foundation == UP else (0, -1))):
                card, slot = Card(rank, suit), Slot(chain, len(self.chains[chain]))
                choice = TRUE if len(copies[card]) == 1 else self._variables.id(card) * (1 if foundation == UP else -1)
                self.chains[chain].append(slot)
                self.fillers[slot] = dict(zip((choice, -choice), copies[card], strict=False))
                for literal, copy in self.fillers[slot].items():
                    self._slots[copy].append((literal, slot))
        self.parked: dict[Copy, int] = {copy: self._variables.id(copy) for fan in self.fans for copy in fan[1:]}
        self._before = {slot: {slot: TRUE} for slot in self.fillers}  # [a][b] says that a is filled before b
        self.last_variable: int = self._variables.top + 1
        for earlier, later in combinations(self.fillers, 2):
            self.last_variable += earlier.chain != later.chain
            literal = TRUE if earlier.chain == later.chain else self.last_variable
            self._before[earlier][later], self._before[later][earlier] = literal, -literal

    def clauses(self) -> Iterator[list[int]]:
        yield [TRUE]
        for chain in self.chains:
            for (earlier, later), other in product(pairwise(chain), self.fillers):
                if other.chain != earlier.chain:
                    yield [-self._before[other][earlier], self._before[other][later]]
        for fan in self.fans:
            for under, over in combinations(fan, 2):
                for (this, first), (that, second) in product(self._slots[over], self._slots[under]):
                    if first != second:
                        yield from self._covering(first, second, unless=[self.parked[over], -this, -that])

    def _covering(self, first: Slot, second: Slot, unless: list[int]) -> Iterator[list[int]]:
        in_order = self._before[first][second]
        yield [*unless, in_order]
        # A cycle shows from the lowest chain on it, so following the order from lower chains alone finds them all.
        if first.chain != second.chain:
            for chain in self.chains[: min(first.chain, second.chain)]:
                for other in chain:
                    yield [-in_order, -self._before[other][first], self._before[other][second]]


class Playout:
    """Tries every order of digging that a model allows. With the copies settled, a free move never does harm."""

    def __init__(self, formula: Formula, model: set[int]) -> None:
        self._formula, self._model = formula, model
        self._seen: set[tuple[int, ...]] = set()
        self.way_out: set[int] = set()  # after a failure, any model that can be won must hold one of these literals

    def win(self, heights: list[int], turns: list[int], cells: int) -> tuple[Plan, int] | None:
        """Return a plan and its cost, given each fan's height, each chain's next slot and the number of full cells."""
        plan: Plan = []
        while True:
            wanted = [(slot.chain, self._filler(slot)) for slot in self._next_slots(turns)]
            free = [(chain, copy) for chain, copy in wanted if heights[copy.fan] <= max(copy.height, 0)]
            if not free:
                break
            for chain, copy in free:
                cells += self._take(copy, heights)
                turns[chain] += 1
                plan.append((copy, self._formula.foundations[chain][1]))
        if not wanted:
            return plan, 0
        if tuple(turns) in self._seen:
            return None
        self._seen.add(tuple(turns))
        for _, copy in wanted:
            covers = self._formula.fans[copy.fan - 1][copy.height : heights[copy.fan]]
            refused = [literal for cover in covers if (literal := self._formula.parked[cover]) not in self._model]
            if cells + len(covers) > CELLS:
                continue
            if refused:
                self.way_out.add(refused[-1])
                continue
            dug = [*heights[: copy.fan], copy.height, *heights[copy.fan + 1 :]]
            if rest := self.win(dug, turns.copy(), cells + len(covers)):
                return plan + rest[0], len(covers) + rest[1]
        return None

    def _next_slots(self, turns: list[int]) -> list[Slot]:
        return [chain[turn] for chain, turn in zip(self._formula.chains, turns, strict=True) if turn < len(chain)]

    def _filler(self, slot: Slot) -> Copy:
        literal, copy = next(choice for choice in self._formula.fillers[slot].items() if choice[0] in self._model)
        self.way_out.add(-literal)
        return copy

    @staticmethod
    def _take(copy: Copy, heights: list[int]) -> int:
        """Take a free card, and return the change in full cells."""
        if copy.fan == RESERVE or heights[copy.fan] < copy.height:
            return -1
        heights[copy.fan] -= 1
        return 0


class Bounds:
    """Closes in on par. No win costs less than `least`, and only those that cost less than `limit` are of interest."""

    def __init__(self, formula: Formula, position: Position, sat: Glucose4, limit: int) -> None:
        self._formula, self._position, self._sat = formula, position, sat
        self._last_variable = formula.last_variable
        self.least, self.limit, self.best = 0, limit, Plan()

    def from_below(self, goes_on: Callable[[], bool]) -> None:
        """Ban all parking. While some bans cannot all hold, pay for one move, and let any one of those be broken.

        This is the OLL method for MaxSAT. It is the quicker way to a proof, but finds no win before the best.
        """
        bans = {-parked: list[int]() for parked in self._formula.parked.values()}  # each maps to its milder bans
        while self.least < self.limit and goes_on():
            if clash := self._ask([*reversed(bans)]):  # the newest first, which is quicker
                self.least += 1
                one_broken = self._at_most([-ban for ban in clash])[1:]
                for milder in (*map(bans.pop, clash), one_broken):
                    if milder:
                        bans[milder[0]] = milder[1:]

    def from_above(self, goes_on: Callable[[], bool]) -> None:
        """Ask for any win that is cheaper than the best."""
        at_most = self._at_most(list(self._formula.parked.values()))
        while self.least < self.limit and goes_on():
            if self._ask(at_most[self.limit - 1 : self.limit]):
                self.least = self.limit

    def _ask(self, assumptions: list[int]) -> list[int]:
        """Look briefly for a win under the assumptions. If there is none, return some of them that cannot all hold."""
        self._sat.conf_budget(CONFLICTS)
        satisfiable = self._sat.solve_limited(assumptions, expect_interrupt=True)  # the flag releases the GIL
        if satisfiable:
            self._play_out(set(self._sat.get_model()))
        elif satisfiable is False:
            if clash := self._sat.get_core():
                return list(clash)
            self.least = self.limit  # there is no win at all
        return []

    def _play_out(self, model: set[int]) -> None:
        playout, heights = Playout(self._formula, model), [0, *map(len, self._position.piles)]
        if win := playout.win(heights, [0] * len(self._formula.chains), len(self._position.reserve)):
            self.best, self.limit = win
        else:
            self._sat.add_clause(list(playout.way_out))

    def _at_most(self, literals: list[int]) -> list[int]:
        """Return new literals, of which the one at index n says that at most n of the given literals hold."""
        with ITotalizer(literals, ubound=self.limit, top_id=self._last_variable) as total:
            self._sat.append_formula(total.cnf.clauses)
            self._last_variable = max(self._last_variable, total.top_id)
            return [-more for more in total.rhs]


def cheapest_plan(rules: Fans, position: Position, limit: int, timer: Timer) -> tuple[Plan, bool]:
    """Return the cheapest win found below the limit, which may be empty, and whether no win is cheaper."""
    formula, kept_back = Formula(rules, position), timer.left * SHARE_FROM_ABOVE
    with Glucose4(bootstrap_with=formula.clauses()) as sat:
        bounds = Bounds(formula, position, sat, limit)
        bounds.from_below(lambda: timer.left > kept_back)
        bounds.from_above(lambda: timer.left > 0)
    return bounds.best, bounds.least >= bounds.limit
