// Rollback, saves and hot reload.
using System;
using System.Runtime.InteropServices;
using Ruse.Interop;

namespace Ruse {

  /// <summary>Gives this world's entity for one of a saved world's, or none, which counts as destroyed.</summary>
  public delegate Entity EntityMap(Entity saved);

  public sealed unsafe partial class World {
    static readonly Callback MapEntry = Callback.Of<MapCallback>(OnMap);

    EntityMap entityMap;

    /// <summary>The same on every platform, and in C: lockstep peers compare it. From a callback it is 0.</summary>
    public ulong Hash() {
      using (Read()) return Native.ruse_world_hash(handle);
    }

    /// <summary>Taking another into the same snapshot uses its memory again.</summary>
    public void TakeSnapshot(Snapshot into) {
      if (into == null)
        throw new ArgumentNullException(nameof(into));
      using (Call call = Read()) call.Check(into.Take(handle));
    }

    /// <summary>No callback runs, and bound senses stay as they are: the game rolls its own state back.</summary>
    public void RestoreSnapshot(Snapshot from) {
      if (from == null)
        throw new ArgumentNullException(nameof(from));
      using (Call call = Change()) call.Check(from.Restore(handle));
    }

    /// <summary>It loads on any platform, also under a later version of the script.</summary>
    public byte[] Save() {
      using (Call call = Read()) {
        ruse_bytes save;
        call.Check(Native.ruse_world_save(handle, &save));
        return TakeBytes(&save);
      }
    }

    /// <summary>Replaces all entities. Those of the saved world are valid again. A save is not trusted.</summary>
    public void Load(ReadOnlySpan<byte> save) {
      using (Call call = ChangeProgram()) {
        fixed(byte* bytes = &MemoryMarshal.GetReference(save)) {
          EndChange(call, Native.ruse_world_load(handle, bytes, (IntPtr)save.Length));
        }
      }
    }

    /// <summary>
    /// Adds an agent from <see cref="Agent.Save"/>. With no map, every other entity counts as destroyed.
    /// </summary>
    public Agent LoadAgent(ReadOnlySpan<byte> save, EntityMap map = null) {
      using (Call call = ChangeProgram()) {
        entityMap = map;
        ulong agent;
        fixed(byte* bytes = &MemoryMarshal.GetReference(save)) {
          EndChange(call, Native.ruse_agent_load(handle, bytes, (IntPtr)save.Length, MapEntry.For(map), user, &agent));
        }
        return new Agent(this, agent);
      }
    }

    /// <summary>
    /// Puts another program under the running agents. Keys, events and agents that the game holds stay good. A program
    /// whose types are not those that the game was compiled with is refused.
    /// </summary>
    public void Reload(RuseProgram edited) {
      Hold spare = (edited ?? throw new ArgumentNullException(nameof(edited))).Hold();
      try {
        using (Call call = ChangeProgram()) {
          EndChange(call, Native.ruse_world_reload(handle, spare.Handle));
          KeepPins();
          Hold earlier = program;
          program = spare;
          spare = earlier;
        }
      } finally {
        spare.Dispose();
      }
    }

    Call ChangeProgram() {
      Call call = Change();
      if (isChangingProgram) {
        call.Dispose();
        throw new RuseException(Status.Busy, "not allowed from a callback");
      }
      isChangingProgram = true;
      ForgetHandles();
      return call;
    }

    void EndChange(Call call, Status status) {
      isChangingProgram = false;
      entityMap = null;
      call.Check(status);
    }

    internal static byte[] TakeBytes(ruse_bytes* bytes) {
      try {
        return new ReadOnlySpan<byte>(bytes->data, checked((int)bytes->size)).ToArray();
      } finally {
        Native.ruse_bytes_release(bytes);
      }
    }

    [MonoPInvokeCallback(typeof(MapCallback))]
    static ulong OnMap(IntPtr user, ulong saved) {
      World world = Of(user);
      try {
        return world.entityMap(new Entity(saved)).Bits;
      } catch (Exception exception) {
        world.Keep(exception);
        return 0;
      }
    }
  }

}
