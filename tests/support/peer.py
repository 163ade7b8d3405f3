"""The rule sets written a second time, in icepool: an independent check of the odds, and the timed peer.

It shares only the parsed scenario and the AD&D tables with the product.
"""

from fractions import Fraction
from functools import cache

from icepool import Die, d, d20, d100

from mugging.adnd import tables

RESULTS = ("miss", "standing", "knocked_out", "dying", "dead")


@cache  # The product keeps the distribution of its dice too.
def die_of(dice):
    return sum((count @ d(faces) for count, faces in dice.groups), Die([dice.flat]))


def or_else(given, default):
    return default if given is None else given


def chances(scenario, rules=None):
    """The exact chance of each result, with every condition waived. `rules` is one of `OWN_RULES`."""
    hp = scenario.victim.hp
    if isinstance(hp, int):
        result = outcome(scenario, rules)
    elif scenario.ruleset == "thiefs_handbook":  # It never looks at the hit points.
        result = outcome(with_hp(scenario, 1), rules)
    else:
        result = die_of(hp).clip(1).map(lambda points: outcome(with_hp(scenario, points), rules))
    return {name: Fraction(result.quantity(name), result.denominator()) for name in RESULTS}


def with_hp(scenario, hp):
    return scenario.model_copy(update={"victim": scenario.victim.model_copy(update={"hp": hp})})


def outcome(scenario, rules):
    """A die of results, for a victim whose hit points are a number."""
    thief, weapon, victim, options = scenario.attacker, scenario.weapon, scenario.victim, scenario.options
    strength = tables.STRENGTH[thief.strength]
    plus = or_else(thief.strength_damage, strength.damage) + or_else(weapon.magic_damage, weapon.magic)
    by_system = victim.zero_hp or ("con_check" if scenario.ruleset == "noah" else "deaths_door")
    zero_hp = options.zero_hp or ("spare" if scenario.ruleset == "kerry" else by_system)
    zero_hp = by_system if zero_hp == "game_system" else zero_hp

    def hurt(damage, knockout):
        """`knockout` gives a die of true and false for the hit points left."""
        left = victim.hp - damage
        if left > 0:
            return knockout(left).if_else("knocked_out", "standing")
        if zero_hp == "spare":
            return "knocked_out"
        if zero_hp == "dead" or left <= or_else(options.dead_at, victim.dead_at):
            return "dead"
        if zero_hp == "deaths_door":
            return "dying"
        return knockout(left).if_else(
            "knocked_out", (d20 <= victim.constitution + left).if_else("standing", "dying")
        )

    bonus, ac, hit = (rules or RULES[scenario.ruleset])(scenario, plus, hurt)
    bonus += or_else(thief.strength_hit, strength.hit) + weapon.magic + scenario.situation_modifier
    needed = or_else(thief.thac0, tables.thief_thac0(thief.thief_level)) - ac - bonus
    return (d20 >= (1 if victim.helpless else min(max(needed, 2), 20))).if_else(hit, "miss")


def rear_ac(victim):
    return min(victim.armor_ac, victim.natural_ac) - victim.protection + max(victim.dex_adjustment, 0)


def ac_as_found(victim):
    if victim.helpless or not victim.aware:
        return rear_ac(victim)
    return min(victim.armor_ac, victim.natural_ac) - victim.protection - victim.shield + victim.dex_adjustment


def kerry(scenario, plus, hurt):
    thief, sap = scenario.attacker, scenario.weapon.kind == "sap"
    times = or_else(thief.backstab_multiplier, tables.backstab_multiplier(thief.thief_level))
    check = (d(4) + 4 if sap else die_of(scenario.weapon.damage)) * (
        times + scenario.options.multiplier_bonus
    ) + plus
    real = Die([1]) if sap else d(3)
    return (
        4,
        rear_ac(scenario.victim),
        real.map(lambda roll: hurt(max(roll + plus, 1), lambda left: check >= left)),
    )


def noah(scenario, plus, hurt):
    weapon, victim = scenario.weapon, scenario.victim
    dice = or_else(weapon.damage_large, weapon.damage) if victim.size in ("L", "H", "G") else weapon.damage
    fails_save = d20 < or_else(victim.save_paralysis, tables.save_paralysis(victim.level))

    def knockout(left):
        shock = or_else(victim.system_shock, tables.system_shock(victim.constitution))
        if victim.hp < 0:
            shock = min(
                tables.system_shock(max(victim.constitution + left, 1)), or_else(victim.system_shock, 100)
            )
        return (d100 > shock - 10 * (victim.hp - left)) & fails_save

    return (
        0,
        victim.natural_ac - victim.protection,
        die_of(dice).map(lambda roll: hurt(max(roll + plus, 1), knockout)),
    )


def thiefs_handbook(scenario, plus, hurt):
    victim = scenario.victim
    save = or_else(victim.save_petrification, tables.save_petrification(victim.level))
    hit = (d20 < save + scenario.attacker.thief_level - victim.level).if_else("knocked_out", "standing")
    return 4, rear_ac(victim) if victim.helmet else victim.natural_ac - victim.protection, hit


def combat_and_tactics(scenario, plus, hurt):
    victim = scenario.victim
    aware = victim.aware and not victim.helpless

    def strike(roll):
        blow = max(roll + plus, 1)
        is_too_much = blow + victim.temporary_damage > victim.hp
        chance = 100 if is_too_much else min(5 * blow, 40) if aware else min(10 * blow, 80)
        return hurt(blow // 4, lambda _: d100 <= chance)

    hit = die_of(scenario.weapon.damage).map(strike)
    return -8 if victim.helmet else -4, ac_as_found(victim), hit


def save_or_sleep(scenario, plus, hurt):
    victim = scenario.victim
    bonus = (4 if victim.helmet else 0) - scenario.attacker.thief_level // 2
    fails = d20 < or_else(victim.save_paralysis, tables.save_paralysis(victim.level)) - bonus
    return 4, rear_ac(victim), d(4).map(lambda roll: hurt(roll, lambda _: fails))


def heavy_hand(scenario, plus, hurt):
    thief, victim = scenario.attacker, scenario.victim
    strength = or_else(thief.strength_damage, tables.STRENGTH[thief.strength].damage)
    score = int(str(thief.strength).split("/")[0])
    fails = d20 < or_else(victim.save_paralysis, tables.save_paralysis(victim.level))

    def strike(roll):
        blow = max(roll + strength, 1)
        if blow >= 3 * victim.level:
            return hurt(blow // 2, lambda _: Die([True]))
        return hurt(blow // 2, lambda _: (d100 <= min(5 * blow + score, 75)) & fails)

    return -2, rear_ac(victim), die_of(scenario.weapon.damage).map(strike)


def subdual(scenario, plus, hurt):
    victim = scenario.victim

    def strike(roll):
        blow = max(roll + plus, 1)
        temporary = victim.temporary_damage + blow - blow // 4
        return hurt(blow // 4, lambda left: Die([temporary >= left]))

    return -4, ac_as_found(victim), die_of(scenario.weapon.damage).map(strike)


def patient_stalker(scenario, plus, hurt):
    given = {"dexterity": 12, "save_death": 14, "aiming": 0} | scenario.values

    def strike(roll):
        return hurt(roll, lambda _: d20 - roll - given["aiming"] < given["save_death"])

    return 2 * given["aiming"] + max(given["dexterity"] - 15, 0), rear_ac(scenario.victim), d(3).map(strike)


OWN_RULES = {
    "patient-stalker": patient_stalker,
    "save-or-sleep": save_or_sleep,
    "heavy-hand": heavy_hand,
    "subdual": subdual,
}
"""The files in examples/rules, by name."""

RULES = {rules.__name__: rules for rules in (kerry, noah, thiefs_handbook, combat_and_tactics)}
