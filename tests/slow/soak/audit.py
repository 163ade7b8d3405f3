"""Compares the world with its chat cards. It does not read the ledger, since that is being tested."""

from collections import Counter, defaultdict


def audit(party, victims, requests, copies):
    """Fail unless the world is as its cards and its announcements say.

    Args:
        party: A world at rest, in which every knockout has had time to end.
        victims: By their names, which differ, each token with the hit points that it began with.
        requests: How often each thief has asked to mug each victim, by their names.
        copies: The names of the victims who began as a copy of a sleeper.
    """
    cards = party.cards
    answered = Counter((card["cast"]["thief"]["name"], card["cast"]["victim"]["name"]) for card in cards)
    assert answered == requests, f"Cards too many: {answered - requests}; too few: {requests - answered}"

    woken = Counter(text.removesuffix(" wakes up.") for text in party.announcements)
    by_victim = defaultdict(list)
    for card in cards:
        by_victim[card["cast"]["victim"]["name"]].append(card)
    for name, (token, hp) in victims.items():
        blows = [card for card in by_victim[name] if card["hp"] and not card["undone"]]
        said = hp - sum(card["hp"]["before"] - card["hp"]["after"] for card in blows)
        stored, *effects = party.state(token)
        assert stored == said, f"{name} has {stored} hit points, and the cards say {said}"

        falls = (name in copies) + sum(card["ending"] in ("knocked_out", "dying") for card in by_victim[name])
        assert woken[name] <= falls, f"{name} woke {woken[name]} times from {falls} knockouts"
        endings = [card["ending"] for card in blows]
        # Undoing an earlier blow can heal one who was left dying, who then gets up.
        marks = ["dead"] * ("dead" in endings) + ["dying", "unconscious"] * ("dying" in endings and said <= 0)
        assert effects == marks, f"{name} has the effects {effects}, and the cards say {marks}"
