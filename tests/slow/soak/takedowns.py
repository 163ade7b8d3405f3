"""Checks that what a request asked to follow a knockout did follow it, once, and followed nothing else."""

import re
from collections import Counter


def is_robbery_due(ledger):
    """Whether a takedown's robbery is still to begin, as it may be while the tabs look for a lost one."""

    def has_begun(blow):
        return any(
            each["kind"] == "robbery"
            and (each["thief"], each["victim"]) == (blow["thief"], blow["victim"])
            and each["created"] > blow["created"]
            for each in ledger
        )

    knockouts = (each for each in ledger if (each["stage"], each["ending"]) == ("done", "knocked_out"))
    return any((each["followUp"] or {}).get("take") and not has_begun(each) for each in knockouts)


def check_takedowns(asked, cards, lines):
    """Check one round of blows by its cards and lines. Gives how many of each part were played.

    Args:
        asked: By the names of the thief and the victim, the `FollowUp` of each request.
        cards: The round's cards.
        lines: The text of all its messages.
    """
    played = Counter()
    for card in cards:
        thief, victim = (card["cast"][role]["name"] for role in ("thief", "victim"))
        tie, take = asked[thief, victim]
        is_out = card["ending"] == "knocked_out"
        about = rf"(Undone by the GM: )?{thief} (robs|searches|takes nothing from|tries to rob) {victim}\b"
        answers = [line for line in lines if re.match(about, line)]
        # One who looks may then take, and is answered again.
        if take == "look" and answers[:1] == [f"{thief} searches {victim}."]:
            answers = [line for line in answers if line == answers[0]]
        due = int(is_out and take != "none")
        # An Undo may come before the robbery begins.
        assert len(answers) in (due, 0 if card["undone"] else due), (
            f"{thief} asked to take {take} from {victim} ({card['ending']}), and the chat says {answers}"
        )
        if is_out and tie:
            assert f"{victim} is tied up." in lines, f"{thief} knocked {victim} out, and did not tie them up"
        played.update({"takedowns that tied": int(is_out and tie), f"takedowns ({take})": len(answers)})
    return +played
