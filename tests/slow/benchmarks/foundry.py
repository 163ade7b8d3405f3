"""The module on the Foundry stand-in."""

from contextlib import closing
from functools import partial

from tests.slow.benchmarks.bench import Figure, in_turns
from tests.support.actors import CLUB
from tests.support.alley import GM_ROLLS, Alley, bridge_settings, gm_prompt
from tests.support.building import serving
from tests.support.harness import V13, World, item
from tests.support.languages import WORDS
from tests.support.party import Party, button
from tests.support.robbing import Marks

NOW = "performance.timeOrigin + performance.now()"
AWAIT_HOOK = f"""(hook, text) => void (window.seen = new Promise((done) => Hooks.on(hook, (document) => {{
  if (!text || document.content.includes(text)) done({NOW});
}})))"""
AWAIT_ODDS = f"""() => void (window.seen = new Promise((done) => {{
  const isShown = () => document.querySelector("#mugging-prompt [data-result]");
  const look = () => (isShown() ? done({NOW}) : setTimeout(look, 2));
  look();
}}))"""
ASK = f"""(thief, victim, weapon) => {{
  const now = {NOW};
  game.modules.get("mugging").api.mug({{thief, victim, weapon}});
  return now;
}}"""
CLICK = f"(button) => {{ const now = {NOW}; button.click(); return now; }}"
ROUND_TRIP = """async (actor) => {
  const start = performance.now();
  await actor.update({ name: String(start) });
  return performance.now() - start;
}"""
HOSTED_MS = 100  # each way

HOOKS = {
    "Clock tick": (1.5, "Hooks.callAll('updateWorldTime', game.time.worldTime, 0, {}, game.user.id)"),
    "Token update": (
        10,
        "Hooks.callAll('updateToken', canvas.tokens.get(id).document, {}, {}, game.user.id)",
    ),
    "Finding requests at start-up": (10, "game.messages.filter(requests.isRequest)"),
    "Drawing every message": (
        10,
        "game.messages.forEach((m) => Hooks.callAll('renderChatMessageHTML', m, html))",
    ),
}
TIMED_HOOK = """async (id) => {{
  const requests = await import("/modules/mugging/scripts/model/requests.mjs");
  const html = document.createElement("li");
  const start = performance.now();
  let runs = 0;
  for (; performance.now() - start < 200; runs++) {{
    {action};
    await scheduler.yield();
  }}
  return (performance.now() - start) / runs * 1000;
}}"""


def _world(bench, rng, **options):
    seed = rng.randrange(10**6)
    return closing(
        World(bench.browser, bench.dist / "mugging.zip", V13, settings=GM_ROLLS, seed=seed, **options)
    )


def approve_to_status(bench, rng):
    with serving("--bridge-only") as bridge:
        for engine, settings in (("Worker", None), ("bridge", bridge_settings(bridge))):
            for system, items in (("ars", 0), ("dnd5e", 0), ("ars", 300)):
                with _world(bench, rng, system=system, latency_ms=HOSTED_MS) as world:
                    alley = Alley(world, system)
                    _load_down(alley, items)
                    ours, one_trip = _approvals(alley.open(client_settings=settings), rng)
                yield Figure(
                    f"Approve to status in round trips, {engine}, {system}, {_sheets(items)}",
                    ours,
                    one_trip,
                    "ms",
                    5,
                )


def _approvals(alley, rng):
    world = alley.world
    bystander = world.add_actor("Bystander")

    def approve():
        victim = alley.add_token(alley.guard_actor, delta={alley.game.hp_path: rng.randint(8, 12)})
        world.settle()
        alley.ask(victim)
        world.script_rolls(world.gm, 19, 1, 4, 7)
        world.settle()
        return _time_from_approve(alley, "createActiveEffect")

    return in_turns(5, approve, lambda: alley.gm.eval(ROUND_TRIP, bystander))


def approve_to_goods(bench, rng):
    for items in (3, 300):
        with _world(bench, rng, system="dnd5e", latency_ms=HOSTED_MS) as world:
            party = Party(world, "dnd5e").open()
            ours, one_trip = _robberies(Marks(party), items)
        yield Figure(
            f"Approve to the line of a robbery in round trips, {items} items", ours, one_trip, "ms", 7
        )


def _robberies(marks, items):
    party, world = marks.party, marks.world
    world.add_many("Item", [item(f"Trinket {n}", "loot") for n in range(items - 2)], party.guard_actor)
    world.update(party.guard_actor, {"system.currency.gp": 5})

    def rob():
        thief = party.add_token(party.add_actor("Thief", party.game.thief(), party.alice), True)
        victim = party.add_token(party.guard_actor)
        marks.knock_out(victim)
        marks.ask("everything", victim, thief=thief)
        return _time_from_approve(party, "createChatMessage")

    return in_turns(5, rob, lambda: party.gm.eval(ROUND_TRIP, marks.merchant_actor))


def approve_a_takedown(bench, rng):
    with _world(bench, rng, system="dnd5e", latency_ms=HOSTED_MS) as world:
        party = Party(world, "dnd5e").open()
        marks = Marks(party)

        def take_down():
            victim = party.add_token(marks.merchant_actor, delta={party.game.hp_path: rng.randint(8, 12)})
            world.settle()
            party.prompt((19, 1, 4, 7), victim, tie=True, take="everything")
            return _time_from_approve(party, "createChatMessage", " robs ")

        ours, one_trip = in_turns(5, take_down, lambda: party.gm.eval(ROUND_TRIP, party.guard_actor))
    yield Figure("Approve to the end of a takedown in round trips", ours, one_trip, "ms", 16)


def request_to_prompt(bench, rng):
    for items in (0, 300):
        with _world(bench, rng, latency_ms=HOSTED_MS) as world:
            party = Party(world, "ars")
            _load_down(party, items)
            party.open()

            def ask(party=party, world=world):
                victim = party.add_token(party.guard_actor, delta={party.game.hp_path: rng.randint(8, 40)})
                world.settle()
                party.gm.eval(AWAIT_ODDS)
                started = party.player.eval(ASK, party.thief, victim, CLUB)
                elapsed = party.gm.eval("seen") - started
                party.click(button(party.gm, "deny"))
                return elapsed

            bystander = world.add_actor("Bystander")
            ours, one_trip = in_turns(5, ask, partial(party.gm.eval, ROUND_TRIP, bystander))
        yield Figure(
            f"Mug to the odds in the prompt in round trips, {_sheets(items)}", ours, one_trip, "ms", 2
        )


def _load_down(alley, items):
    for actor in (alley.thief, alley.guard_actor):
        alley.world.add_many("Item", [item(f"Trinket {n}", "item") for n in range(items)], actor)


def _sheets(items):
    return f"{items} items each" if items else "small sheets"


def _time_from_approve(alley, hook, text=""):
    """Until this hook fires on the player's page, for a chat message with this text if any."""
    alley.player.eval(AWAIT_HOOK, hook, text)
    approve = gm_prompt(alley.gm).locator("[data-action=approve]:not([data-mugging-paused])")
    started = approve.evaluate(CLICK)
    elapsed = alley.player.eval("seen") - started
    alley.world.settle()
    return elapsed


def hooks(bench, rng):
    def measure(tokens, messages):
        with _world(bench, rng) as world:
            alley = Alley(world)
            crowd = [{"name": "Extra", "actorId": alley.guard_actor.id, "x": 5000, "y": 5000}] * tokens
            world.add_many("Token", crowd, world.scene)
            world.add_many("ChatMessage", [{"content": "Hello", "author": alley.alice.id}] * messages)
            alley.open()
            for guard in alley.guards:
                alley.mug(victim=guard)
            scripts = [TIMED_HOOK.format(action=action) for _, action in HOOKS.values()]
            return in_turns(
                5, *(lambda script=script: alley.gm.eval(script, alley.guard.id) for script in scripts)
            )

    small, large = measure(200, 1000), measure(2000, 10_000)
    for (what, (target, _)), ours, baseline in zip(HOOKS.items(), large, small, strict=True):
        yield Figure(f"{what}, in a world ten times the size", ours, baseline, "µs", target)


def sizes(bench, rng):
    yield Figure("The module's zip", (bench.dist / "mugging.zip").stat().st_size / 1e6, 11, "MB", 1)
    for code in WORDS:
        with _world(bench, rng, log_downloads=True) as world:
            alley = Alley(world).open(client_settings={"core.language": code})
            downloaded = sum({each.path: each.bytes for each in alley.player.downloads}.values())
        yield Figure(f"A player's downloads before their first click, {code}", downloaded / 1e3, 250, "kB", 1)
