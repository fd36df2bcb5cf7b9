using System;
using System.Collections.Generic;

namespace Ruse {

  /// <summary>What becomes of an extern that agents can reach and that has no binding.</summary>
  public enum Unbound {
    /// <summary>Its stand-in runs. If it has none, the world is refused.</summary>
    StandsIn,
    /// <summary>The world is refused, stand-in or not: for a shipping build.</summary>
    Refused,
    /// <summary>Its stand-in runs. If it has none, an agent that reaches it faults.</summary>
    Faults
  }

  /// <summary>The text is lent for the call, so that a print makes no garbage.</summary>
  public delegate void PrintHandler(Agent agent, ReadOnlySpan<char> text);
  public delegate void EndedHandler(Agent agent, int stack, string behaviour, Outcome outcome);
  public delegate void SpawnedHandler(Agent agent, ulong tag);
  public delegate void PickUpHandler(SavedAction action);
  public delegate bool ScriptSpawnHandler(ScriptSpawn spawn);
  public delegate void ScriptDestroyHandler(Entity entity, Entity destroyer);

  /// <summary>What a world is made with. The world takes a copy. Any handler may be null.</summary>
  public sealed class WorldOptions {
    /// <summary>From the generated <c>Bind</c>. Of two with one name, the later counts.</summary>
    public IEnumerable<Extern> Externs { get; set; }
    public Unbound Unbound { get; set; }
    public ulong Seed { get; set; } = 1;
    /// <summary>The loop turns and calls that one agent may use in one tick. With 0, a crowd shares a budget.</summary>
    public uint Budget { get; set; }
    /// <summary>Room to reserve for what agents and callbacks ask for within one tick.</summary>
    public uint MaxRequests { get; set; } = 1024;
    /// <summary>Unless it is 0, no agent may ask for more than this in one tick.</summary>
    public uint MaxRequestsPerAgent { get; set; }
    /// <summary>Visits every agent in every tick: slower, with the same results.</summary>
    public bool NoSleep { get; set; }

    /// <summary>By default it writes the fault to standard error, so that no exception goes unseen.</summary>
    public Action<Fault> OnFault { get; set; } = fault => Console.Error.WriteLine(fault);
    public PrintHandler OnPrint { get; set; }
    /// <summary>A top-level behaviour has ended. Its stack counts the agent's <c>run</c> lines from 0.</summary>
    public EndedHandler OnEnded { get; set; }
    /// <summary>Answers <see cref="World.RequestSpawn"/>. If that failed, the agent is not alive.</summary>
    public SpawnedHandler OnSpawned { get; set; }
    /// <summary>After a load: an extern action was running, and the game takes it up.</summary>
    public PickUpHandler OnPickUp { get; set; }
    /// <summary>What a reload, or a load under another program, keeps and drops.</summary>
    public Action<Change> OnChange { get; set; }
    /// <summary>A script that can <c>spawn</c> needs this. Return false to refuse the agent.</summary>
    public ScriptSpawnHandler OnScriptSpawn { get; set; }
    /// <summary>A script that can <c>destroy</c> needs this. The entity is gone once it returns.</summary>
    public ScriptDestroyHandler OnScriptDestroy { get; set; }

    internal WorldOptions Copy() => (WorldOptions)MemberwiseClone();
  }

}
