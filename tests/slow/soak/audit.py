"""Compares the world with its chat cards. It never reads the ledger, which is what is on trial."""

from collections import Counter, defaultdict

MARKS = {"dying": ["dying", "unconscious"], "dead": ["dead"]}


def audit(party, victims, requests):
    """Fail unless the world is as its cards and its announcements say.

    Args:
        party: A world at rest, in which every knockout has had time to end.
        victims: By their names, which differ, each token with the hit points that it began with.
        requests: How often each thief has asked to mug each victim, by their names.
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

        knockouts = sum(card["ending"] == "knocked_out" for card in by_victim[name])
        assert woken[name] <= knockouts, f"{name} woke {woken[name]} times from {knockouts} knockouts"
        marks = [mark for card in blows for mark in MARKS.get(card["ending"], [])]
        assert effects == sorted(marks), f"{name} has the effects {effects}, and the cards say {marks}"
