"""What the runtime's calls cost, in instructions."""

import subprocess
from pathlib import Path

from callgrind import Profile

CROWD = Path(__file__).resolve().parents[1] / "probe" / "crowd.ruse"
LARGE_EVENT = "event Census(names: list<int, 750>)  // ruse: allow unused\n"
COUNTED_FRAMES = 300


def numbers_in(output: str) -> dict[str, float]:
    """What ruse-probe has printed."""
    return {name: float(value) for name, value in map(str.split, output.splitlines())}


def build(ruse: Path, source: Path, output: Path, *options: str) -> Path:
    subprocess.run([ruse, "build", source, "-o", output, *options], check=True, stdout=subprocess.DEVNULL)
    return output


def frame_costs(probe: Path, program: Path | str) -> dict[str, float]:
    """For one call of each kind, and for the parts of a frame of `game`."""
    profile = Profile(probe, "play", program, str(COUNTED_FRAMES))
    calls = ("ruse_key_set_float", "ruse_key_set_vec3", "ruse_action_finish")
    parts = {"senses": "Battle::set_senses", "finishes and events": "Battle::deliver_news", "tick": "Battle::tick"}
    costs = {part: profile.per_call(function) for part, function in parts.items()}
    return {**{call: profile.per_call(call) for call in calls}, **costs, "the whole frame": sum(costs.values())}


def crowd_costs(ruse: Path, probe: Path, folder: Path, agents: int, declarations: str = "") -> dict[str, float]:
    """For one deed, with what it adds to the next tick."""
    source = folder / "crowd.ruse"
    source.write_text(CROWD.read_text() + declarations)
    profile = Profile(probe, "crowd", build(ruse, source, folder / "crowd.rbc"), str(agents))
    calls = numbers_in(profile.output)["calls_per_round"]
    idle = profile.per_call("Crowd::idle_round")
    costs = {
        "replacing an agent": (profile.per_call("Crowd::replace_round") - idle) / calls,
        "posting an event": (profile.per_call("Crowd::post_round") - idle) / calls,
        "an unseen entity's life and death": profile.per_call("Crowd::death_round") - idle,
    }
    # Release 0.1 has neither.
    if profile.calls["ruse_key_write_many"]:
        costs["ruse_key_write_many, for each agent"] = profile.per_call("ruse_key_write_many") / agents
        costs["ruse_key_write_as"] = profile.per_call("ruse_key_write_as")
    return costs
