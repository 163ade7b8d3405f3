"""Checks that what needs a GM's click has had one."""

from tests.slow.soak.takings import robberies_in

TOO_FAR_TO_STRIKE, TOO_FAR_TO_TAKE = 2, 3  # squares


class Oversight:
    """People go by their names. Only the players' thieves are followed: an NPC's request is a GM's click."""

    def __init__(self):
        self.characters = set()
        """The victims who are a player's."""
        self._squares_away = {}
        self._blows, self._searches = set(), set()

    def walked(self, thief, victim, squares):
        self._squares_away[thief, victim] = squares

    def approved(self, use):
        """A GM has clicked Approve. Only a prompt about a robbery or a takedown lists finds."""
        if use.rows is None or use.is_takedown:
            self._blows.add(tuple(use.people))
        if use.rows is not None:
            self._searches.add(tuple(use.people))

    def check(self, cards, lines):
        """Check the cards and lines since the last call. Gives how many blows needed no click."""
        names = [
            (card["cast"]["thief"]["name"], card["cast"]["victim"]["name"]) for card in cards if card["hp"]
        ]
        unasked = [pair for pair in names if pair in self._squares_away and pair not in self._blows]
        for thief, victim in unasked:
            self._require_routine(thief, victim, "struck", TOO_FAR_TO_STRIKE)
            assert victim not in self.characters, f"{thief} struck {victim}, a player's, with no approval"
        for thief, victim, *_ in robberies_in(lines):
            if (thief, victim) in self._squares_away.keys() - self._searches:
                self._require_routine(thief, victim, "robbed", TOO_FAR_TO_TAKE)
        self._squares_away.clear()
        self._blows.clear()
        return len(unasked)

    def _require_routine(self, thief, victim, deed, too_far):
        squares = self._squares_away[thief, victim]
        assert squares < too_far, f"{thief} {deed} {victim} from {squares} squares, with no approval"
