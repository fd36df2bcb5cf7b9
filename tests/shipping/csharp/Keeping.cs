// Saves, reloads, recordings and the compiler.
using System;
using System.Collections.Generic;
using System.IO;
using Ruse;
using static LabScript;

static class Keeping {
  public static void All() {
    Tests.Run("a snapshot rolls back", Rollback);
    Tests.Run("a save brings back user data and running actions", Saves);
    Tests.Run("an agent moves to another world", Moves);
    Tests.Run("keys outlast a reload that renumbers them", Reloads);
    Tests.Run("a script with other layouts is refused", Layouts);
    Tests.Run("a recording replays, with its exceptions", Recordings);
    Tests.Run("a stream that fails leaves the game playing", FailingStream);
    Tests.Run("the compiler gives messages and files", Compiler);
  }

  static void Rollback() {
    using (var lab = new Lab()) using (var snapshot = new Snapshot()) {
      lab.Worker();
      lab.Tick(3);
      lab.World.TakeSnapshot(snapshot);
      lab.Tick(7);
      ulong hash = lab.World.Hash();
      lab.World.RestoreSnapshot(snapshot);
      Check.That(lab.World.Hash() != hash, "it has gone back");
      lab.Tick(7);
      Check.Equal(lab.World.Hash(), hash);
    }
  }

  static void Saves() {
    var tickets = new List<Ticket>();
    PickUpHandler pickUp = action => {
      Check.Equal($"{action.Name} {action.Arguments<SwingArguments>().Move} {action.EndsAt == RuseTime.Never}",
                  "Swing Jab True");
      tickets.Add(action.Ticket);
    };
    using (var lab = new Lab { Reply = ActionReply.Running }) using (
        var later = new Lab(options => options.OnPickUp = pickUp)) {
      Agent worker = lab.Worker();
      worker.UserData = 42;
      lab.Tick();
      byte[] save = lab.World.Save();
      Check.Refused(Status.Format, "truncated", () => later.World.Load(new ReadOnlySpan<byte>(save, 0, 99)));
      later.World.Load(save);
      Check.Equal(later.World.Hash(), lab.World.Hash());
      Check.Equal(tickets[0].Agent.UserData, 42UL);
      tickets[0].Finish();
      later.Tick();
      Check.Lines(later.Log, "swung é");
    }
  }

  static void Moves() {
    using (var here = new Lab()) using (var there = new Lab()) {
      Agent worker = here.Worker();
      worker.Set(Keys.Friend, here.World.SpawnEntity());
      Entity twin = there.World.SpawnEntity();
      Agent moved = there.World.LoadAgent(worker.Save(), saved => twin);
      worker.Discard();
      Check.That(!worker.IsAlive && moved.Get(Keys.Friend) == twin, "it has moved, with its friend");
    }
  }

  static void Reloads() {
    var dropped = new List<string>();
    Action<Change> onChange = change => {
      if (change.Kind == ChangeKind.Dropped)
        dropped.Add($"{change.Subject} {change.Name}");
    };
    using (var lab = new Lab(options => options.OnChange = onChange)) {
      Agent worker = lab.Worker();
      worker.Set(Keys.Answer, 100);
      worker.Set(Keys.Hurt, 1f);
      lab.Tick();
      using (RuseProgram edited = Lab.Edited("  answer = 0\n", "  first = 1.5\n  answer = 0\n"))
          lab.World.Reload(edited);
      GC.Collect();
      GC.WaitForPendingFinalizers();
      lab.Tick();
      Check.Equal(worker.Get(Keys.Answer), 103);
      Check.Lines(dropped);
      lab.World.Reload(Lab.Edited("hurt", "harm"));
      Check.Lines(dropped, "Key hurt");
      Check.Refused(Status.NotFound, "no key `hurt`", () => worker.Get(Keys.Hurt));
    }
  }

  static void Layouts() {
    using (var lab = new Lab()) {
      RuseProgram renumbered = Lab.Edited("{ jab,", "{ kick, jab,");
      Check.Refused(Status.Binding, "`Move.jab` is 1, not 0", () => lab.World.Reload(renumbered));
      Check.Refused(Status.Binding, "`Move.jab` is 1, not 0",
                    () => new World(renumbered, new WorldOptions { Externs = Bind(lab) }));
      lab.World.Reload(Lab.Edited("urgent: bool", "calm: bool"));
      Check.Refused(Status.Type, "`Plan` has no field `urgent`", () => lab.Worker().Set(Keys.Plan, new Plan()));
      Check.Refused(Status.Type, "not `int`", () => lab.Worker().Set(new Key<int>("hurt", Layout.Int), 1));
      Check.Refused(Status.Type, "takes 12 bytes", () => Layout.Struct<Vec3>(16));
      Check.Refused(Status.Binding, "`tidy` is `fn()`, but it has no binding", () => new World(Lab.Program));
    }
  }

  static void Recordings() {
    var file = new MemoryStream();
    using (var lab = new Lab()) using (Compilation compilation = Lab.Compile()) {
      Agent worker = lab.Worker(), other = lab.Worker();
      lab.World.StartRecording(file);
      compilation.RecordSource(lab.World);
      lab.World.RecordName(worker, "the warden");
      lab.World.RecordNote("weather", new byte[50000]);
      lab.During = (callback, agent) => {
        if (callback == "start" && agent == other)
          throw new FormatException("no such animation");
      };
      lab.Tick(9);
      lab.World.StopRecording();
      File.WriteAllBytes("lab.rec", file.ToArray());
      using (var replay = new Replay(file.ToArray())) {
        while (replay.Step() < ReplayProgress.Complete) {
        }
        Check.Equal($"{replay.Step()} {replay.Error}", "Complete ");
        Check.Equal(replay.World.Hash(), lab.World.Hash());
        Check.That(replay.World.TryGetAgent(other, out Agent replayed) && replayed.HasFaulted, "it faults again");
        Check.Equal(replayed.Get(Keys.Answer), 3);
        Check.Throws<InvalidOperationException>(() => replay.World.Tick(RuseTime.Never));
      }
    }
  }

  sealed class Meddling : MemoryStream {
    public Action OnFlush;
    public override void Flush() => OnFlush?.Invoke();
  }

  static void FailingStream() {
    using (var lab = new Lab()) {
      foreach (Action meddle in new Action[] { () => lab.Tick(), lab.Dispose }) {
        var stream = new Meddling();
        lab.World.StartRecording(stream);
        Check.Throws<InvalidOperationException>(() => lab.World.StartRecording(stream));
        stream.OnFlush = meddle;
        lab.Tick(3);
        Check.That(Check.Throws<RuseException>(lab.World.StopRecording).InnerException is InvalidOperationException,
                   "it says why");
      }
      Check.Refused(Status.Full, "could not be written", () => lab.World.StartRecording(new MemoryStream(new byte[9])));
      Check.Equal(lab.World.TickCount, 6L);
    }
  }

  static void Compiler() {
    using (Compilation broken = Lab.Compile("answer +=", "anser +=")) {
      Check.That(!broken.Succeeded && broken.Messages.Contains("lab.ruse:32:3"), broken.Messages);
    }
    var options = new CompilerOptions { CacheFolder = "", ImportFolders = { "modules" } };
    using (Compilation orbits = Compilation.Compile("orbits.ruse", options)) {
      Check.That(string.Join(" ", orbits.Files).Contains("physics.ruse"), "it names the import");
      Check.Equal(new RuseProgram(orbits.Bytecode).AgentTypes[1].Name, "Comet");
    }
    options.ReadFile = path => throw new IOException("the disk is gone");
    Check.Throws<IOException>(() => Compilation.Compile("orbits.ruse", options));
  }
}
