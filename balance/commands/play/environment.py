"""One set-up as a PettingZoo environment. docs/reference/python.md has its spaces."""

from collections.abc import Iterable, Iterator
from copy import copy, deepcopy
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from balance.commands.play.seating import Seating
from balance.inputs.errors import InputError
from balance.inputs.values import whole_number
from balance.resident_evil.engine.limits import MAX_SEATS, MAX_TOTAL
from balance.resident_evil.engine.vocabulary import Ask
from balance.resident_evil.game import DeckSimulator
from balance.resident_evil.stepping.cards import Card
from balance.resident_evil.stepping.choices import (
    NO,
    NONE,
    NUMBER,
    PLAYER,
    YES,
    Choice,
    source_of,
)
from balance.resident_evil.stepping.live_game import Game
from balance.resident_evil.stepping.view import Battle, Character, Player, View, view_of

_PLAIN = ("end turn", "explore", "play all ammo", NONE, YES, NO)
# Every other verb with a card shares one more block, as no question mixes them.
_WITH_A_CARD = ("play", "buy", "activate")
_NUMBERS, _SPARE = 256, 64
_OF_THE_AGENTS = (
    "agents",
    "rewards",
    "_cumulative_rewards",
    "terminations",
    "truncations",
    "infos",
)
_NO_BATTLE = Battle((), 0, 0, (), 0, 0)


class Environment(AECEnv):  # type: ignore[misc]
    """The agents are player_1 and so on. Seats rotate from game to game, as in a sweep."""

    metadata = {"name": "resident_evil_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012
    render_mode = "ansi"

    def __init__(self, seating: Seating) -> None:
        super().__init__()
        self._next, self._simulator = seating, DeckSimulator(seating.setup)
        self.cards = list(self._simulator.cards.by_design.values())
        self._columns = {card.name: column for column, card in enumerate(self.cards)}
        self._players = {f"player_{player + 1}": player for player in seating.players}
        self.possible_agents = list(self._players)
        self._first_player = len(_PLAIN) + (len(_WITH_A_CARD) + 1) * len(self.cards)
        self._first_number = self._first_player + MAX_SEATS
        self._size = self._first_number + _NUMBERS + _SPARE
        self._begin()
        shape = self.observe(self.agent_selection)["observation"].shape
        self._action_spaces = {agent: spaces.Discrete(self._size) for agent in self._players}
        self._observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-MAX_TOTAL, MAX_TOTAL, shape, np.float32),
                action_mask=spaces.Box(0, 1, (self._size,), np.int8),
            )
            for agent in self._players
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """With a seed it deals that seed's game 0, and without one, the next game."""
        if seed is not None:
            self._next = replace(self._next, seed=whole_number(0, 2**63 - 1)(seed), number=0)
        self._begin()
        self._next = replace(self._next, number=self._next.number + 1)

    def _begin(self) -> None:
        self._stepper = self._next.begin(self._simulator)
        self.game = Game(self._stepper)
        self._seats = {agent: self._stepper.seat_of(n) for agent, n in self._players.items()}
        self.agents = list(self._players)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._take_stock()

    def __deepcopy__(self, memo: Any) -> "Environment":
        """As in a copy of a game, the cards that the agent to move cannot see are dealt anew."""
        twin, stepper = copy(self), self._stepper
        for name in _OF_THE_AGENTS:
            setattr(twin, name, deepcopy(getattr(self, name)))
        twin._stepper = stepper.copy() if stepper.over else stepper.redealt()
        twin.game = Game(twin._stepper)
        return twin

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or isinstance(action, str) or int(action) not in self.actions:
            raise InputError(
                f"action {action} is not legal now. Give one that the action_mask allows: "
                f"{', '.join(map(str, sorted(self.actions)))}."
            )
        self.game.choose(self.actions[int(action)])
        self._take_stock()

    def advice(self) -> int:
        """The expert's action."""
        advised = self.game.advice()
        return next(action for action, choice in self.actions.items() if choice == advised)

    def _take_stock(self) -> None:
        self.terminations = dict.fromkeys(self.agents, self.game.over)
        # The legal actions, each with its choice.
        self.actions = self._actions()
        asked = (agent for agent, seat in self._seats.items() if seat == self._stepper.asked_seat)
        self.agent_selection = next(asked, self.agents[0])
        if outcome := self.game.outcome:
            wins = [player.win for player in outcome.players.values()]
            self.rewards = {agent: wins[player] for agent, player in self._players.items()}
            self._accumulate_rewards()

    def _actions(self) -> dict[int, Choice]:
        """A choice whose action is taken, such as a second ability of one card, gets a spare."""
        choices, actions = self.game.choices, dict[int, Choice]()
        spare = iter(range(self._size - _SPARE, self._size))
        for place, choice in enumerate(choices):
            action = self._action_for(choice, place)
            if action is None or action in actions:
                action = next(spare, None)
            if action is None:
                raise InputError(
                    f'"{self.game.question}" has {len(choices):,} answers, which is more than the '
                    "environment has actions for. Give the card a limit, or use balance.start."
                )
            actions[action] = choice
        return actions

    def _action_for(self, choice: Choice, place: int) -> int | None:
        if choice.card:
            verb = (*_WITH_A_CARD, choice.verb).index(choice.verb)
            return len(_PLAIN) + verb * len(self.cards) + self._columns[choice.card.name]
        if choice.verb == PLAYER and choice.number:
            return self._first_player + choice.number - 1
        if choice.verb == NUMBER:
            return self._first_number + place if place < _NUMBERS else None
        return _PLAIN.index(choice.verb)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        stepper, mask = self._stepper, np.zeros(self._size, np.int8)
        is_asked = not stepper.over and stepper.asked_seat == self._seats[agent]
        ask, source = np.zeros(len(Ask)), None
        if is_asked:
            mask[list(self.actions)], ask[stepper.game.question.ask] = 1, 1
            source = source_of(stepper.game, stepper.cards)
        view = view_of(stepper.game, stepper.cards, self._seats[agent])
        parts: list[Any] = [ask, self._counts(filter(None, [source])), *self._numbers(view)]
        return {"observation": np.concatenate(parts, dtype=np.float32), "action_mask": mask}

    def _counts(self, cards: Iterable[Card]) -> NDArray[Any]:
        columns = np.array([self._columns[card.name] for card in cards], int)
        return np.bincount(columns, minlength=len(self.cards))

    def _numbers(self, view: View) -> Iterator[Any]:
        battle, mansion = view.battle or _NO_BATTLE, view.mansion
        yield [view.round, view.clock or 0, view.gold, view.ammo, view.actions, view.buys]
        yield [view.explores, battle.ammo_left, battle.damage, battle.foe_health, battle.foe_damage]
        for cards in (view.hand, view.deck, view.deck_top[:1], battle.weapons, battle.foes):
            yield self._counts(cards)
        yield from map(self._counts, (mansion.cards, mansion.next, mansion.face_up))
        for field in ("left", "price"):
            yield sum(
                (getattr(pile, field) * self._counts([pile.card]) for pile in view.market),
                self._counts(()),
            )
        first = view.players.index(view.me)
        yield [first]
        for player in (*view.players[first:], *view.players[:first]):
            yield from self._of_player(player, player.seat == view.turn)

    def _of_player(self, player: Player, has_turn: bool) -> Iterator[Any]:
        yield [has_turn, player.ally, player.status == "standing", player.status == "out"]
        yield [player.decorations, player.infection, player.turned, player.hand_size]
        beside = (*player.stored, *player.aside, *player.symptoms, *player.combo)
        yield from map(self._counts, (player.cards, player.discard, player.play, beside))
        yield from self._of_character(player)
        if self._next.setup.partner:
            parts = self._of_character(player.partner or player)
            yield from (np.asarray(part) * bool(player.partner) for part in parts)

    def _of_character(self, character: Character) -> Iterator[Any]:
        yield [character.health, character.max_health, character.level, character.xp]
        # A skill counts twice once it works.
        skills = [skill.card for skill in character.skills]
        skills += [skill.card for skill in character.skills if skill.xp >= skill.xp_needed]
        yield self._counts((character.card, *character.attached, *skills))

    def render(self) -> str:
        return "\n".join(self.game.log)

    def close(self) -> None:
        """It holds nothing that needs closing."""
