using System;
using Ruse.Interop;

namespace Ruse {

  /// <summary>
  /// An entity with a mind, and the world that it is in. Copy it freely. Once it is gone, its calls throw.
  /// </summary>
  public readonly unsafe struct Agent : IEquatable<Agent> {
    readonly World world;

    internal Agent(World world, ulong entity) {
      this.world = world;
      Entity = new Entity(entity);
    }

    public Entity Entity { get; }
    public World World => world ?? throw new InvalidOperationException("this Agent is a default value, of no world");
    public static implicit operator Entity(Agent agent) => agent.Entity;

    public bool IsAlive => world != null && world.IsAlive(Entity);
    /// <summary>It has stopped, until it is restarted.</summary>
    public bool HasFaulted => Describe().faulted != 0;
    /// <summary>
    /// Its place among the agents of its type, and so in a <see cref="SenseArray{T}"/>. It never changes.
    /// </summary>
    public int Slot => Describe().slot;

    /// <summary>See <see cref="Ruse.World.SetUserData"/>.</summary>
    public ulong UserData {
      get { return World.GetUserData(Entity); }
      set { World.SetUserData(Entity, value); }
    }

    /// <summary>Agents with the same team have one copy of the <c>shared</c> keys.</summary>
    public int Team {
      get { return Describe().team; }
      set {
        using (World.Call call = World.Change()) {
          call.Check(Native.ruse_agent_set_team(call.Handle, Entity.Bits, value));
        }
      }
    }

    /// <summary>Level of detail: it runs in every nth tick, up to 255. With 0 it is paused.</summary>
    public int Period {
      get { return Describe().period; }
      set {
        if (value < 0)
          throw new ArgumentOutOfRangeException(nameof(value));
        using (World.Call call = World.Change()) {
          call.Check(Native.ruse_agent_set_period(call.Handle, Entity.Bits, (uint)value));
        }
      }
    }

    /// <summary>The speed of its clock, from 0 to 1000.</summary>
    public float TimeScale {
      get { return Describe().time_scale; }
      set {
        using (World.Call call = World.Change()) {
          call.Check(Native.ruse_agent_set_time_scale(call.Handle, Entity.Bits, value));
        }
      }
    }

    /// <summary>The time of the latest tick, on its own clock.</summary>
    public RuseTime Now {
      get {
        using (World.Call call = World.Read()) return new RuseTime(Native.ruse_agent_now(call.Handle, Entity.Bits));
      }
    }

    public void Set<T>(Key<T> key, T value)
        where T : struct {
      using (World.Call call = World.Change()) {
        fixed(byte* bytes = &Raw.StartOf(ref value)) {
          call.Check(Native.ruse_key_write_as(call.Handle, Entity.Bits, call.Find(key), key.Layout.Pointer, bytes));
        }
      }
    }

    public T Get<T>(Key<T> key)
        where T : struct {
      T value = default(T);
      using (World.Call call = World.Read()) {
        fixed(byte* bytes = &Raw.StartOf(ref value)) {
          call.Check(Native.ruse_key_read_as(call.Handle, Entity.Bits, call.Find(key), key.Layout.Pointer, bytes));
        }
      }
      return value;
    }

    public void Set(Key<RuseString> key, string text) => Set(key, World.Intern(text));
    public string GetText(Key<RuseString> key) => World.Text(Get(key));

    /// <summary>The event arrives in the next tick.</summary>
    public void Post(ScriptEvent posted) {
      using (World.Call call = World.Change()) {
        call.Check(Native.ruse_event_post_as(call.Handle, Entity.Bits, call.Find(posted), Layout.Empty.Pointer, null));
      }
    }

    /// <summary>The event arrives in the next tick.</summary>
    public void Post<T>(ScriptEvent<T> posted, T fields)
        where T : struct {
      using (World.Call call = World.Change()) {
        fixed(byte* bytes = &Raw.StartOf(ref fields)) {
          call.Check(
              Native.ruse_event_post_as(call.Handle, Entity.Bits, call.Find(posted), posted.Layout.Pointer, bytes));
        }
      }
    }

    /// <summary>Aborts the stack whose <c>run</c> line names this behaviour, which starts in the next tick.</summary>
    public void Assign(string behaviour) {
      using (World.Call call = World.Change()) {
        fixed(byte* name = Utf8.Borrow(behaviour, nameof(behaviour))) {
          call.Check(Native.ruse_agent_assign(call.Handle, Entity.Bits, name));
        }
      }
    }

    /// <summary>It unwinds and stops, as if its script had gone wrong.</summary>
    public void Fault(string message) {
      using (World.Call call = World.Change()) {
        fixed(byte* text = Utf8.Borrow(message, nameof(message))) {
          call.Check(Native.ruse_agent_fault(call.Handle, Entity.Bits, text));
        }
      }
    }

    /// <summary>If it has stopped on a fault, it starts again in the next tick, with its keys.</summary>
    public void Restart() {
      using (World.Call call = World.Change()) call.Check(Native.ruse_agent_restart(call.Handle, Entity.Bits));
    }

    /// <summary>It unwinds first.</summary>
    public void Destroy() => World.Destroy(Entity);

    /// <summary>For <see cref="Ruse.World.LoadAgent"/>, to move it to another world.</summary>
    public byte[] Save() {
      using (World.Call call = World.Read()) {
        ruse_bytes save;
        call.Check(Native.ruse_agent_save(call.Handle, Entity.Bits, &save));
        return World.TakeBytes(&save);
      }
    }

    /// <summary>Takes it out once it lives on elsewhere. No action is ended, and no cleanup reaches the game.</summary>
    public void Discard() {
      using (World.Call call = World.Change()) call.Check(Native.ruse_agent_discard(call.Handle, Entity.Bits));
    }

    /// <summary>Whether a behaviour ("Attack") or a state ("Guard.Fight.Close") is running.</summary>
    public bool Is(string path) {
      using (World.Call call = World.Read()) {
        fixed(byte* text = Utf8.Borrow(path, nameof(path))) {
          return Native.ruse_agent_is(call.Handle, Entity.Bits, text) != 0;
        }
      }
    }

    /// <summary>Its frames and states as an indented tree, for a debug display.</summary>
    public string Format() {
      using (World.Call call = World.Read()) {
        var buffer = new byte[(int)Native.ruse_agent_format(call.Handle, Entity.Bits, null, IntPtr.Zero) + 1];
        fixed(byte* text = buffer) {
          Native.ruse_agent_format(call.Handle, Entity.Bits, text, (IntPtr)buffer.Length);
          return Utf8.Read(text);
        }
      }
    }

    ruse_agent_info Describe() {
      using (World.Call call = World.Read()) {
        ruse_agent_info info;
        if (Native.ruse_agent_describe(call.Handle, Entity.Bits, &info) != 0)
          return info;
        throw new RuseException(Status.Stale, $"entity {Entity} is gone, or has no mind");
      }
    }

    public static bool operator ==(Agent a, Agent b) => a.world == b.world && a.Entity == b.Entity;
    public static bool operator !=(Agent a, Agent b) => !(a == b);
    public bool Equals(Agent other) => this == other;
    public override bool Equals(object other) => other is Agent agent && this == agent;
    public override int GetHashCode() => Entity.GetHashCode();
    public override string ToString() => Entity.ToString();
  }

}
