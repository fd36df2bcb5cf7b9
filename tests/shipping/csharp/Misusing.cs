// Exceptions in callbacks, and misuse. None of it may crash.
using System;
using System.IO;
using System.Threading;
using Ruse;
using static LabScript;

static class Misusing {
  public static void All() {
    foreach (string culprit in new[] { "ask", "start", "end", "print", "ended", "tidy" }) {
      Tests.Run($"an exception in `{culprit}` faults its agent alone", () => Throwing(culprit));
    }
    Tests.Run("no exception is lost", NoneIsLost);
    Tests.Run("a callback cannot tick, save or dispose", FromACallback);
    Tests.Run("what is disposed of, stale or of another world throws", Disposed);
    Tests.Run("threads may take turns, and cannot overlap", Threads);
    Tests.Run("forgotten objects are collected", Finalizers);
  }

  static void Throwing(string culprit) {
    using (var lab = new Lab()) {
      Agent victim = lab.Worker(), other = lab.Worker();
      var thrown = new FormatException("no such\0animation" + new string('é', 999));
      lab.During = (callback, agent) => {
        if (callback == culprit && agent == victim && lab.Faults.Count == 0)
          throw thrown;
      };
      lab.Tick(6);
      Check.Equal(lab.Faults.Count, 1);
      Fault fault = lab.Faults[0];
      Check.That(fault.Agent == victim && fault.Kind == FaultKind.ByGame && fault.Exception == thrown,
                 fault.ToString());
      Check.That(fault.Message.StartsWith("System.FormatException: no such animationé", StringComparison.Ordinal),
                 fault.Message);
      Check.That(fault.InCleanup == (culprit == "tidy") && victim.HasFaulted != fault.InCleanup,
                 "it has stopped, but in cleanup");
      if (culprit == "ask")
        Check.Equal($"{fault.File}:{fault.Line} {fault.Stack.Contains("Work")} {victim.Get(Keys.Answer)}",
                    "lab.ruse:32 True 0");
      Check.That(!other.HasFaulted && other.Get(Keys.Answer) >= 6, "the other goes on");
      victim.Destroy();
      other.Destroy();
      Check.Equal(lab.Ends, lab.Starts);
    }
  }

  static void NoneIsLost() {
    using (var lab = new Lab()) {
      Agent worker = lab.Worker();
      lab.Tick();
      lab.During = (callback, agent) => {
        if (callback == "end")
          throw new FormatException("as it goes");
      };
      worker.Destroy();
      Check.That(lab.Faults.Count == 1 && lab.Faults[0].Exception.Message == "as it goes", "OnFault hears of it");
    }
    using (var lab = new Lab(options => options.OnFault = fault => throw new FormatException(fault.Message))) {
      Agent worker = lab.Worker();
      Check.Equal(Check.Throws<AggregateException>(() => worker.Fault("enough")).InnerException.Message, "enough");
      Check.That(worker.HasFaulted, "the call has finished");
      worker.Restart();
      lab.Tick();
      worker.Set(Keys.Friend, lab.World.SpawnEntity());
      Check.Throws<AggregateException>(() => lab.World.LoadAgent(worker.Save(), saved => throw new FormatException()));
    }
  }

  static void FromACallback() {
    using (var lab = new Lab()) using (var snapshot = new Snapshot()) using (var link = new Link(lab.World)) {
      byte[] save = lab.World.Save();
      lab.World.StartRecording(Stream.Null);
      lab.Worker();
      lab.During = (callback, agent) => {
        foreach (Action refused in new Action[] { () => lab.Tick(), () => lab.Worker(), () => lab.World.Save(),
                                                  () => lab.World.Load(save), () => lab.World.Reload(Lab.Program),
                                                  () => lab.World.TakeSnapshot(snapshot), lab.World.StopRecording,
                                                  () => link.Update(), link.Dispose }) {
          Check.Refused(Status.Busy, "not allowed from a callback", refused);
        }
        Check.Throws<InvalidOperationException>(lab.Dispose);
        GC.Collect();
        lab.Log.Add(callback);
      };
      lab.Tick();
      Check.Lines(lab.Log, "ask", "start");
      lab.World.StopRecording();
    }
  }

  static void Disposed() {
    var lab = new Lab();
    var snapshot = new Snapshot();
    var link = new Link(lab.World);
    Agent worker = lab.Worker(), gone = lab.Worker();
    SenseArray<float> distances = lab.World.BindSense(Agents.Watcher, Keys.Distance, 1);
    lab.Tick();
    gone.Destroy();
    Check.Refused(Status.Stale, "is gone", () => gone.Post(Events.Poke));
    Check.Refused(Status.Argument, "cannot go back", () => lab.World.Tick(new RuseTime(-1)));
    Check.Throws<InvalidOperationException>(() => default(Agent).Post(Events.Poke));
    Check.Throws<InvalidOperationException>(() => default(Ticket<Vec3>).Finish(new Vec3()));
    Check.Throws<InvalidOperationException>(() => lab.World.RestoreSnapshot(snapshot));
    Check.Throws<InvalidOperationException>(() => new Link(lab.World));
    Check.Throws<ArgumentNullException>(() => worker.Get<int>(null));
    Check.Throws<ArgumentException>(() => worker.Assign("Once\0"));
    Check.Refused(Status.Format, "", () => new RuseProgram(new byte[0]));
    Check.Refused(Status.Format, "not a Ruse recording", () => new Replay(new byte[9]));

    lab.World.TakeSnapshot(snapshot);
    RuseProgram orbits = new RuseProgram(File.ReadAllBytes("orbits.rbc"));
    using (var other = new World(orbits, new WorldOptions { Unbound = Unbound.Faults })) {
      orbits.Dispose();
      Check.Throws<ObjectDisposedException>(() => new World(orbits));
      Check.Refused(Status.Argument, "another program", () => other.RestoreSnapshot(snapshot));
      Check.Refused(Status.NotFound, "no agent type `Worker`", () => other.Spawn(Agents.Worker));
      Check.Refused(Status.Stale, "is gone", () => other.Destroy(worker));
      other.Spawn(OrbitsScript.Agents.Comet);
      other.Tick(RuseTime.Zero);
      snapshot.Dispose();
      Check.Throws<ObjectDisposedException>(() => other.TakeSnapshot(snapshot));
    }

    lab.Dispose();
    lab.Dispose();
    link.Dispose();
    distances[0] = 1;
    foreach (Action late in new Action[] { () => lab.Tick(), () => worker.Get(Keys.Answer), () => lab.Swing.Finish(),
                                           () => link.Update() }) {
      Check.Throws<ObjectDisposedException>(late);
    }
  }

  static void OnAnotherThread(Action action) {
    Exception failure = null;
    var thread = new Thread(() => {
      try {
        action();
      } catch (Exception exception) {
        failure = exception;
      }
    });
    thread.Start();
    thread.Join();
    if (failure != null)
      throw new Exception("on another thread", failure);
  }

  static void Threads() {
    using (var lab = new Lab()) {
      Agent worker = lab.Worker();
      lab.During = (callback, agent) => OnAnotherThread(() => {
        Check.Throws<InvalidOperationException>(() => worker.Get(Keys.Answer));
        Check.Throws<InvalidOperationException>(lab.Dispose);
      });
      OnAnotherThread(() => lab.Tick());
      lab.Tick();
      Check.That(lab.Faults.Count == 0 && lab.Prints == 1, "both threads have ticked");
    }
  }

  // Its finalizer runs before or after the world's.
  sealed class LateUser {
    public static int Finished;
    public Lab Lab;

    ~LateUser() {
      try {
        Lab.Tick();
      } catch (ObjectDisposedException) {
      }
      Interlocked.Increment(ref Finished);
    }
  }

  static void Finalizers() {
    const int Count = 40;
    var worlds = new WeakReference[Count];
    // Mono takes whatever is left on a living thread's stack for a reference.
    OnAnotherThread(() => {
      for (int index = 0; index < Count; ++index) {
        LateUser user = index % 2 == 0 ? new LateUser() : null;
        var lab = new Lab();
        (user ?? new LateUser()).Lab = lab;
        lab.Worker();
        lab.World.Reload(new RuseProgram(File.ReadAllBytes("lab.rbc")));
        lab.World.BindSense(Agents.Watcher, Keys.Distance, 9);
        lab.World.TakeSnapshot(new Snapshot());
        lab.World.StartRecording(new MemoryStream());
        new Link(lab.World, new LinkOptions { Name = "forgotten" });
        worlds[index] = new WeakReference(lab.World, trackResurrection: true);
      }
    });
    for (int round = 0; round < 4; ++round) {
      GC.Collect();
      GC.WaitForPendingFinalizers();
    }
    Check.That(LateUser.Finished > Count / 2 && Array.FindAll(worlds, world => world.IsAlive).Length < Count / 2,
               "they are collected");
    string links = Environment.GetEnvironmentVariable("RUSE_LINK_FOLDER");
    Check.That(Directory.GetFiles(links, "forgotten*").Length < Count / 2, "their links have stopped");
  }
}
