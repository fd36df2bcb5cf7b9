// What a world's handlers are shown.
using System;
using Ruse.Interop;

namespace Ruse {

  public enum ChangeKind { Kept, Restarted, Dropped, Added }
  public enum ChangeSubject { Frame, Key, Variable, Event, Agent, Timer, Part }

  /// <summary>What a reload has done with one frame, value or event.</summary>
  public sealed class Change {
    internal unsafe Change(ruse_change* change) {
      Kind = change->kind;
      Subject = change->subject;
      Agent = new Entity(change->agent);
      Name = Utf8.Read(change->name);
      StartEdited = change->start_edited != 0;
    }

    public ChangeKind Kind { get; }
    public ChangeSubject Subject { get; }
    /// <summary>None for a world sense.</summary>
    public Entity Agent { get; }
    public string Name { get; }
    /// <summary>A key's starting value is another now. If the key is kept, the edit has not reached it.</summary>
    public bool StartEdited { get; }
  }

  /// <summary>An extern action that was running when it was saved. The game is told of its end as usual.</summary>
  public unsafe ref struct SavedAction {
    readonly byte* arguments;
    readonly int size;

    internal SavedAction(World world, IntPtr program, ruse_saved_action* action) {
      Ticket = new Ticket(new Agent(world, action->agent), action->ticket);
      Name = Utf8.Read(action->name);
      EndsAt = new RuseTime(action->ends_at);
      arguments = action->arguments;
      ruse_extern_info declared;
      ruse_type_info type;
      bool isKnown = Native.ruse_extern_describe(program, action->action, &declared) != 0;
      size = isKnown && Native.ruse_type_describe(program, declared.arguments, &type) != 0 ? (&type)->size : 0;
    }

    public Ticket Ticket { get; }
    public string Name { get; }
    /// <summary><see cref="RuseTime.Never"/> if the game is still to finish it.</summary>
    public RuseTime EndsAt { get; }

    /// <summary>As the generated struct, such as <c>AttackArguments</c>.</summary>
    public T Arguments<T>()
        where T : struct {
      return Raw.Read<T>(arguments, size);
    }
  }

  /// <summary>
  /// An agent that a script has asked for. It exists already, and has the keys that the script gave it.
  /// </summary>
  public unsafe ref struct ScriptSpawn {
    readonly uint type;

    internal ScriptSpawn(World world, ruse_script_spawn* spawn) {
      Agent = new Agent(world, spawn->agent);
      Spawner = new Entity(spawn->spawner);
      type = spawn->type;
    }

    public Agent Agent { get; }
    /// <summary>It may have been destroyed in this tick.</summary>
    public Entity Spawner { get; }

    public bool IsOf(AgentType agentType) {
      using (World.Call call = Agent.World.Read()) return call.Find(agentType) == type;
    }

    /// <summary>The value that the script gave for a key, even if the agent does not carry it.</summary>
    public bool TryGet<T>(Key<T> key, out T value)
        where T : struct {
      value = default(T);
      using (World.Call call = Agent.World.Read()) {
        fixed(byte* name = Utf8.Borrow(key?.Name, nameof(key)), bytes = &Raw.StartOf(ref value)) {
          return Native.ruse_script_spawn_value(call.Handle, name, bytes, (IntPtr)key.Layout.Size) != 0;
        }
      }
    }
  }

  /// <summary>What has gone wrong since a world was made.</summary>
  public readonly struct WorldCounts {
    readonly ruse_world_counts counts;

    internal WorldCounts(ruse_world_counts counts) {
      this.counts = counts;
    }

    public long Faults => (long)counts.faults;
    /// <summary>Frames, values, events and agents that a reload or a load could not keep.</summary>
    public long Dropped => (long)counts.dropped;
    /// <summary>What agents and callbacks asked for, and there was no memory for.</summary>
    public long LostRequests => (long)counts.lost_requests;
    /// <summary>Events that came while their agent was paused or stopped.</summary>
    public long MissedEvents => (long)counts.missed_events;
  }

}
