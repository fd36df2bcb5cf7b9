using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using Ruse;

// A game for lab.ruse, which ticks ten times a second, and whose callbacks a test can add to.
sealed class Lab : LabScript.IExterns, IDisposable {
  public static readonly RuseProgram Program = new RuseProgram(File.ReadAllBytes("lab.rbc"));

  public readonly World World;
  public readonly List<string> Log = new List<string>();
  public readonly List<Fault> Faults = new List<Fault>();
  // It is called at the start of each callback, with that one's name.
  public Action<string, Agent> During;
  public ActionReply Reply = ActionReply.SucceedsAfter(RuseTime.FromMilliseconds(100));
  public Ticket Swing;
  public Ticket<Vec3> Scouting;
  public int Starts, Ends, Prints;
  public bool Logs = true;

  public Lab(Action<WorldOptions> adjust = null) {
    var options = new WorldOptions {
      Externs = LabScript.Bind(this), OnPrint = OnPrint,
      OnFault = Faults.Add,           OnEnded = (agent, stack, behaviour, outcome) => During?.Invoke("ended", agent),
      OnScriptSpawn = spawn => true,  OnScriptDestroy = (entity, destroyer) => {},
    };
    adjust?.Invoke(options);
    World = new World(Program, options);
  }

  public static Compilation Compile(string from = "", string to = "") {
    string source = File.ReadAllText("lab.ruse");
    Check.That(source.Contains(from), $"the script has `{from}`");
    byte[] edited = Encoding.UTF8.GetBytes(from != "" ? source.Replace(from, to) : source);
    return Compilation.Compile("lab.ruse",
                               new CompilerOptions { ReadFile = path => path == "lab.ruse" ? edited : null });
  }

  public static RuseProgram Edited(string from, string to) {
    using (Compilation compilation = Compile(from, to)) {
      Check.That(compilation.Succeeded, compilation.Messages);
      return new RuseProgram(compilation.Bytecode);
    }
  }

  public Agent Worker() => World.Spawn(LabScript.Agents.Worker);

  public void Tick(int count = 1) {
    for (int done = 0; done < count; ++done) World.Tick(RuseTime.FromFrames(World.TickCount, 10));
  }

  public void Dispose() => World.Dispose();

  public int Ask(Agent agent, string topic, int? limit) {
    During?.Invoke("ask", agent);
    return topic == "größe" ? limit.Value : -1;
  }

  public string NameOf(Agent agent, LabScript.Move move) => move == LabScript.Move.Sweep ? "騎士" : "";

  public LabScript.ListOf2Float Mirror(Agent agent, LabScript.ListOf2Float pair) {
    var mirrored = new LabScript.ListOf2Float();
    for (int index = pair.Count - 1; index >= 0; --index) mirrored.Add(pair[index]);
    return mirrored;
  }

  public void Tidy(Agent agent) => During?.Invoke("tidy", agent);

  public ActionReply StartSwing(Ticket ticket, LabScript.Move move) {
    ++Starts;
    Swing = ticket;
    During?.Invoke("start", ticket.Agent);
    return Reply;
  }

  public void EndSwing(Ticket ticket, Outcome outcome) {
    ++Ends;
    During?.Invoke("end", ticket.Agent);
  }

  public ActionReply StartScout(Ticket<Vec3> ticket) {
    Scouting = ticket;
    During?.Invoke("scout", ticket.Agent);
    return Reply;
  }

  public void EndScout(Ticket ticket, Outcome outcome) {}

  void OnPrint(Agent agent, ReadOnlySpan<char> text) {
    ++Prints;
    During?.Invoke("print", agent);
    if (Logs)
      Log.Add(text.ToString());
  }
}
