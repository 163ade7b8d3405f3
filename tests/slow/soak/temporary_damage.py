"""Compares the temporary damage that victims store with the chat cards. Any time may have passed."""

from collections import defaultdict


def check_temporary_damage(party, victims, copies, *, has_had_time=False):
    """Fail unless each victim stores the shares of the blows that stand, less the oldest that have healed.

    Args:
        party: A world at rest.
        victims: As for `audit`.
        copies: The names of the victims who began as a copy, and so with the shares of another's blows.
        has_had_time: Whether all of it must have healed by now.
    """
    dealt, undone = defaultdict(list), set()
    for message in party.world.messages:
        card = message["flags"].get("mugging", {}).get("card", {"steps": []})
        for points in (step["values"]["temporary"] for step in card["steps"] if step["code"] == "quarter"):
            name = card["cast"]["victim"]["name"]
            if card["undone"]:
                undone.add(name)
            else:
                dealt[name].append((message["_id"], points))
    for name, (token, _) in victims.items():
        flags = party.world.actor(token)["flags"].get("mugging", {})
        stored = flags.get("tokenTemporaryDamage") or flags.get("temporaryDamage") or {"shares": []}
        is_healed = stored.get("healed", "") == stored.get("id")
        shares = [] if is_healed else [(share["blow"], share["points"]) for share in stored["shares"]]
        assert not (shares and has_had_time), f"{name} has not healed {shares}"
        if name not in copies:
            # Shares are stored by a blow or an Undo, so only an Undo can have found the newest partly healed.
            assert is_remainder(shares, dealt[name], may_all_heal=is_healed or name in undone), (
                f"{name} has the temporary damage {shares}, and the cards say {dealt[name]}"
            )


def is_remainder(shares, dealt, *, may_all_heal):
    """Whether `shares` is what healing, oldest first, could leave of `dealt`. Both list ids and points."""
    left, whole = ([blow for blow, points in each for _ in range(points)] for each in (shares, dealt))
    least = dealt[-1][1] if dealt and not may_all_heal else 0
    return least <= len(left) <= len(whole) and left == whole[len(whole) - len(left) :]
