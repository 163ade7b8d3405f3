"""The module on the Foundry stand-in."""

import json
from contextlib import closing
from dataclasses import asdict

from tests.slow.benchmarks.bench import Figure, in_turns
from tests.support.alley import GM_ROLLS, KNOCKOUT, Alley, bridge_settings, gm_prompt
from tests.support.building import serving
from tests.support.harness import V13, World, item

NOW = "performance.timeOrigin + performance.now()"
AWAIT_STATUS = (
    f"void (window.seen = new Promise((done) => Hooks.once('createActiveEffect', () => done({NOW}))))"
)
CLICK = f"(button) => {{ const now = {NOW}; button.click(); return now; }}"
REPLAY = f"""async (writes) => {{
  const now = {NOW};
  for (const {{ action, type, parent, data }} of writes) {{
    const owner = parent && fromUuidSync(parent);
    if (type === "ChatMessage") await game.messages.get(data[0]).delete();
    else if (type === "Actor") await owner.actor.update(data[0]);
    else if (action === "create") await owner.createEmbeddedDocuments(type, data, {{ keepId: true }});
    else await owner.updateEmbeddedDocuments(type, data);
  }}
  return now;
}}"""

HOOKS = {
    "Clock tick": (1.5, "Hooks.callAll('updateWorldTime', game.time.worldTime, 0, {}, game.user.id)"),
    "Token update": (
        10,
        "Hooks.callAll('updateToken', canvas.tokens.get(id).document, {}, {}, game.user.id)",
    ),
    "Finding requests at start-up": (10, "requests.trackRequests()"),
    "Drawing every message": (
        10,
        "game.messages.forEach((m) => Hooks.callAll('renderChatMessageHTML', m, html))",
    ),
}
TIMED_HOOK = """async (id) => {{
  const requests = await import("/modules/mugging/scripts/requests.mjs");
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
            for latency, items in ((1, 0), (20, 0), (20, 300)):
                with _world(bench, rng, latency_ms=latency) as world:
                    alley = Alley(world)
                    for actor in (alley.thief, alley.guard_actor):
                        world.add_many("Item", [item(f"Trinket {n}", "item") for n in range(items)], actor)
                    ours, baseline = _approvals(alley.open(client_settings=settings), rng)
                sheets = f"{items} items each" if items else "small sheets"
                yield Figure(
                    f"Approve to status, {engine}, {latency} ms each way, {sheets}", ours, baseline, "ms", 1.5
                )


def _approvals(alley, rng):
    world, last = alley.world, {}

    def new_guard():
        return alley.add_token(alley.guard_actor, delta={alley.game.hp_path: rng.randint(5, 20)})

    def until_seen(start):
        alley.player.eval(AWAIT_STATUS)
        started = start()
        elapsed = alley.player.eval("seen") - started
        world.settle()
        return elapsed

    def approve():
        last["victim"] = new_guard()
        world.settle()
        last["request"] = alley.ask(last["victim"])
        world.script_rolls(world.gm, *KNOCKOUT)
        world.settle()
        before = len(world.log.writes)
        button = gm_prompt(alley.gm).locator("[data-action=approve]:not([data-mugging-paused])")
        elapsed = until_seen(lambda: button.evaluate(CLICK))
        writes = world.log.writes[before:]
        last["writes"] = writes[: [write.type for write in writes].index("ActiveEffect") + 1]
        return elapsed

    def replay():
        """The same writes, to a twin and a journal of no meaning to the module, under another flag scope."""
        twins = {
            '"mugging": {': '"world": {',
            last["victim"].id: new_guard().id,
            last["request"]: world.add("ChatMessage", {"content": "A request", "author": alley.alice.id}).id,
            last["writes"][0].parent: world.add("JournalEntry", {"name": "Scratch"}).uuid,
        }
        text = json.dumps([asdict(write) for write in last["writes"]])
        for old, new in twins.items():
            text = text.replace(old, new)
        world.settle()
        return until_seen(lambda: alley.gm.eval(REPLAY, json.loads(text)))

    return in_turns(9, approve, replay)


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
    with _world(bench, rng) as world:
        alley = Alley(world).open()
        world.set_setting("mugging.playersRoll", True)
        alley.player.open_hud(alley.thief).get_by_role("button", name="Mug").click()
        alley.player.page.locator(".mugging-choose [data-action=mug]").click()
        gm_prompt(alley.gm).locator('[data-action=approve][aria-disabled="false"]').click()
        alley.player.page.locator(".mugging-roll [data-action=roll]").click()
        world.settle()
        downloaded = sum({each.path: each.bytes for each in alley.player.downloads}.values())
    yield Figure("A player's downloads, uncompressed", downloaded / 1e3, 100, "kB", 1)
