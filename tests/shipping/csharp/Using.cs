// The library as a game uses it.
using System;
using System.IO;
using Ruse;
using static LabScript;

static class Using {
  public static void All() {
    Tests.Run("externs get their arguments, and give their answers", Externs);
    Tests.Run("keys of every type go both ways", KeysOfEveryType);
    Tests.Run("actions are finished, with results", Actions);
    Tests.Run("crowds read senses from arrays", Crowds);
    Tests.Run("agents have teams, periods and clocks", AgentSettings);
    Tests.Run("scripts and callbacks spawn", Spawns);
    Tests.Run("awkward names and types match the script", Awkward);
    Tests.Run("a tick makes no garbage", NoGarbage);
  }

  static void Externs() {
    using (var lab = new Lab()) {
      Agent worker = lab.Worker();
      var pair = new ListOf2Float();
      pair.Add(1.5f);
      pair.Add(2.5f);
      worker.Set(Keys.Pair, pair);
      worker.Post(Events.Hurt, new Hurt { Amount = 4, By = worker });
      lab.Tick();
      Check.That(worker.Is("Swing") && worker.Format().Contains("Swing(.jab)"), "it swings");
      lab.Tick();
      Check.Lines(lab.Log, "swung é");
      Check.Equal(worker.Get(Keys.Answer), 3);
      Check.Equal(worker.GetText(Keys.Title), "騎士");
      Check.Equal(worker.Get(Keys.Pair)[0], 2.5f);
      Check.Equal(worker.Get(Keys.Pair)[1], 1.5f);
      Check.Equal(worker.Get(Keys.Hurt), 4f);
      Check.Equal(worker.Get(Keys.Friend), worker.Entity);
    }
  }

  static void KeysOfEveryType() {
    using (var lab = new Lab()) {
      Agent worker = lab.Worker();
      Entity player = lab.World.SpawnEntity();
      var route = new ListOf40Vec3();
      for (int index = 0; index < ListOf40Vec3.Capacity; ++index) route.Add(new Vec3(index, 0, -index));
      Check.Throws<InvalidOperationException>(() => route.Add(new Vec3()));
      var hate = new MapOf3EntityToFloat();
      hate.Add(player, 0.5f);
      worker.Set(Keys.Route, route);
      worker.Set(Keys.Hate, hate);
      worker.Set(Keys.Plan, new Plan { Move = Move.Sweep, Urgent = true, Due = TimeSpan.FromSeconds(2),
                                       Place = new Vec3(1, 2, 3) });
      lab.World.Set(Keys.Alarm, true);
      worker.Assign("Show");
      lab.Tick();
      Check.Lines(lab.Log, "Plan(move: sweep, urgent: true, due: 2s, place: vec3(1.0, 2.0, 3.0)) 40 [#1: 0.5] true");
      Check.Equal(worker.Get(Keys.Route)[39], new Vec3(39, 0, -39));
      Check.Equal(worker.Get(Keys.Plan).Place.Value, new Vec3(1, 2, 3));
      Check.That(worker.Get(Keys.Hate).KeyAt(0) == player && lab.World.Get(Keys.Alarm), "they are read back");
      lab.World.Destroy(player);
      Check.Throws<IndexOutOfRangeException>(() => worker.Get(Keys.Hate).ValueAt(0));
      worker.Set(Keys.Plan, new Plan { Place = null });
      Check.That(!worker.Get(Keys.Plan).Place.HasValue, "it is none");
    }
  }

  static void Actions() {
    using (var lab = new Lab { Reply = ActionReply.Running }) {
      Agent worker = lab.Worker();
      lab.Tick(5);
      Check.Lines(lab.Log);
      lab.Swing.Finish();
      lab.Tick();
      Check.Lines(lab.Log, "swung é");
      worker.Post(Events.Poke);
      lab.Tick();
      lab.Scouting.Finish(new Vec3(4, 0, 2));
      lab.Tick();
      Check.Equal(worker.Get(Keys.Found), new Vec3(4, 0, 2));

      lab.Reply = ActionReply.SucceedsAfter(RuseTime.Zero);
      lab.During = (callback, agent) => {
        if (callback == "scout")
          lab.Scouting.SetResult(new Vec3(7, 7, 7));
      };
      worker.Post(Events.Poke);
      lab.Tick();
      Check.Equal(worker.Get(Keys.Found), new Vec3(7, 7, 7));
    }
  }

  static void Crowds() {
    using (var lab = new Lab()) {
      SenseArray<float> distances = lab.World.BindSense(Agents.Watcher, Keys.Distance, 1);
      var watchers = new Entity[3];
      watchers[0] = lab.World.Spawn(Agents.Watcher);
      Check.Refused(Status.Full, "an array of 1", () => lab.World.Spawn(Agents.Watcher));
      distances = lab.World.BindSense(Agents.Watcher, Keys.Distance, 3);
      distances.AsSpan().Fill(9);
      watchers[1] = lab.World.Spawn(Agents.Watcher);
      Agent last = lab.World.Spawn(Agents.Watcher);
      watchers[2] = last;
      lab.World.SetMany<Move>(Keys.Stance, watchers, new[] { Move.Jab, Move.Sweep, Move.Sweep });
      lab.Tick();
      GC.Collect();
      distances[0] = distances[last.Slot] = 1;
      lab.Tick();
      Check.Lines(lab.Log, "near");
      lab.World.UnbindSense(Agents.Watcher, Keys.Distance);
      Check.Equal(last.Get(Keys.Distance), 1f);
      lab.World.BindSense(Agents.Watcher, Keys.Stance, 3)[2] = Move.Jab;
      Check.Equal(last.Get(Keys.Stance), Move.Jab);
      Check.Throws<IndexOutOfRangeException>(() => distances[3] = 0);
    }
  }

  static void AgentSettings() {
    using (var lab = new Lab()) {
      Agent worker = lab.Worker();
      Check.Equal(worker.Team, World.NoTeam);
      lab.Tick();
      worker.Team = 3;
      worker.TimeScale = 0.5f;
      worker.Period = 0;
      worker.Post(Events.Poke);
      lab.Tick(2);
      Check.Equal($"{worker.Team} {worker.Period} {worker.Now} {lab.World.Now}", "3 0 0.1s 0.2s");
      Check.That(worker.TimeScale == 0.5f && lab.World.Counts.MissedEvents == 1, "it is slow, and paused");
      Check.Refused(Status.Argument, "still has members", () => lab.World.ForgetTeam(3));
    }
  }

  static void Spawns() {
    Lab lab = null;
    lab = new Lab(options => {
      options.OnSpawned = (agent, tag) => agent.UserData = tag;
      options.OnScriptSpawn = spawn => {
        Check.That(spawn.TryGet(Keys.Distance, out float distance) && !spawn.TryGet(Keys.Stance, out Move _),
                   "it has one value");
        lab.Log.Add($"{spawn.Spawner} spawns {spawn.Agent} {spawn.IsOf(Agents.Watcher)} {distance}");
        lab.World.RequestSpawn(Agents.Watcher, ulong.MaxValue);
        return true;
      };
      options.OnScriptDestroy = (entity, destroyer) => lab.Log.Add($"{destroyer} destroys {entity}");
    });
    using (lab) {
      lab.World.Spawn(Agents.Summoner);
      lab.Tick(4);
      Check.Lines(lab.Log, "#0 spawns #1 True 4", "#0 destroys #1");
      Check.Equal(lab.World.GetUserData(lab.World.ListEntities()[1]), ulong.MaxValue);
    }
  }

  sealed class AwkwardGame : AwkwardScript.IExterns {
    public string Heard = "";

    public AwkwardScript.ListOf4Vec3 New(Agent agent, AwkwardScript.Handles switch_, bool flag) {
      Heard += $"{(int)switch_.Class} {switch_.Class_} {switch_.Register} ";
      return new AwkwardScript.ListOf4Vec3();
    }
    public void Say(Agent agent, string text) => Heard += text;
    public ActionReply StartGoto(Ticket ticket, Vec3? to) => to == null ? ActionReply.Running
                                                                        : ActionReply.FailsAfter(RuseTime.Zero);
    public void EndGoto(Ticket ticket, Outcome outcome) => Heard += " ended";
  }

  static void Awkward() {
    var game = new AwkwardGame();
    using (var program = new RuseProgram(File.ReadAllBytes("awkward.rbc"))) using (
        var world = new World(program, new WorldOptions { Externs = AwkwardScript.Bind(game) })) {
      Agent agent = world.Spawn(AwkwardScript.Agents.Auto);
      agent.Set(AwkwardScript.Keys.Program,
                new AwkwardScript.Handles { Class = AwkwardScript.Class.Least, Class_ = true,
                                            Register = RuseTime.FromSeconds(1.5) });
      agent.Set(AwkwardScript.Keys.Grxc3xb6xc3x9fe, 2f);
      agent.Set(AwkwardScript.Keys.Paths, new AwkwardScript.ListOf2ListOf4Vec3());
      agent.Set(AwkwardScript.Keys.Clash, new AwkwardScript.ClassDefault());
      agent.Set(AwkwardScript.Keys.Title, world.Intern("x"));
      agent.Post(AwkwardScript.Events.Seen, new AwkwardScript.Seen { Who = agent, Sure = true });
      world.Tick(RuseTime.Zero);
      Check.Equal(game.Heard, "-2147483648 True 1.5s x");
    }
  }

  static void NoGarbage() {
    using (var lab = new Lab { Logs = false }) using (var snapshot = new Snapshot()) {
      Agent worker = lab.Worker(), watcher = lab.World.Spawn(Agents.Watcher);
      SenseArray<float> distances = lab.World.BindSense(Agents.Watcher, Keys.Distance, 1);
      lab.World.StartRecording(Stream.Null);
      lab.During = (callback, agent) => {
        if (callback == "scout")
          lab.Scouting.SetResult(new Vec3(1, 2, 3));
      };
      Action<int> play = frames => {
        for (int frame = 0; frame < frames; ++frame) {
          distances[watcher.Slot] = frame % 9;
          worker.Set(Keys.Plan, new Plan { Place = worker.Get(Keys.Found) });
          worker.Set(Keys.Title, "a title");
          lab.World.Set(Keys.Alarm, worker.Is("Swing"));
          worker.Post(Events.Hurt, new Hurt { Amount = 1 });
          if (frame % 10 == 5)
            worker.Post(Events.Poke);
          if (frame % 10 == 0)
            worker.Assign("Once");
          lab.Swing.Finish();
          lab.Tick();
          lab.World.TakeSnapshot(snapshot);
          lab.World.RestoreSnapshot(snapshot);
          lab.World.Hash();
        }
      };
      lab.Tick();
      play(30);
      int prints = lab.Prints;
      long before = GC.GetAllocatedBytesForCurrentThread();
      play(2000);
      long after = GC.GetAllocatedBytesForCurrentThread();
      Check.Equal(after - before, 0L);
      Check.That(GC.GetAllocatedBytesForCurrentThread() > after, "the count sees the garbage of the line above");
      Check.That(lab.Prints > prints + 300 && lab.Faults.Count == 0, "the callbacks have run");
    }
  }
}
