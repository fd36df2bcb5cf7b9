// The example boss against its imaginary player. This game plays the animations, and stand-ins do the rest.
using System;
using System.IO;
using Ruse;

// BossScript is written from boss.ruse by the build.
sealed class Game : BossScript.IAnimate {
  const int FrameRate = 60, LastFrame = 20 * FrameRate, FirstAnimation = 3000;
  static readonly string[] Animations = { "slash", "backhand", "overhead", "slam", "ray", "spin", "roar" };

  RuseTime now;

  public ActionReply StartAnimate(Ticket ticket, int animation, Entity at, bool toLink) {
    Say($"the boss: {Animations[animation - FirstAnimation]}");
    return ActionReply.SucceedsAfter(RuseTime.FromMilliseconds(toLink ? 600 : 1100));
  }

  public void EndAnimate(Ticket ticket, Outcome outcome) {
    if (outcome == Outcome.Aborted)
      Say("the boss breaks off");
  }

  void Say(string line) => Console.WriteLine(FormattableString.Invariant($"{now.Seconds,5:0.00}s  {line}"));

  void Play(RuseProgram program) {
    var options = new WorldOptions { Externs = BossScript.Bind(this), OnPrint = (agent, text) => Say(text.ToString()) };
    using (var world = new World(program, options)) {
      Agent boss = world.Spawn(BossScript.Agents.Boss);
      for (int frame = 0; frame <= LastFrame; ++frame) {
        now = RuseTime.FromFrames(frame, FrameRate);
        if (frame == LastFrame / 2)
          boss.Post(BossScript.Events.Burning);
        world.Tick(now);
      }
      Say(boss.Get(BossScript.Keys.Enraged) ? "the boss is enraged" : "the boss is calm");
      Say($"the state hash is {world.Hash():x16}");
    }
  }

  static void Main() {
    byte[] bytecode = File.ReadAllBytes(Path.Combine(AppContext.BaseDirectory, "boss.rbc"));
    using (var program = new RuseProgram(bytecode)) new Game().Play(program);
  }
}
