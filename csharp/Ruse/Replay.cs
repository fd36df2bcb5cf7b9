using System;
using Ruse.Interop;

namespace Ruse {

  /// <summary><see cref="Complete"/> and all above it are final.</summary>
  public enum ReplayProgress {
    Ticked,
    Reloaded,
    /// <summary>The game loaded a save, or restored a snapshot.</summary>
    Loaded,
    Complete = 64,
    /// <summary>All that there is has played, but the recording was never stopped.</summary>
    CutShort,
    /// <summary>The world has not done what it did in the game.</summary>
    Differs,
    Damaged
  }

  /// <summary>Plays a recording without the game. A recording is not trusted.</summary>
  public sealed unsafe class Replay : IDisposable {
    // Its world guards it, and frees it.
    readonly IntPtr handle;

    public Replay(ReadOnlySpan<byte> recording) {
      var memory = new NativeBlocks();
      IntPtr opened;
      ruse_error error;
      Status status = Native.ruse_replay_create((IntPtr)memory.Copy(recording), (IntPtr)recording.Length, IntPtr.Zero,
                                                &opened, &error);
      if (status != Status.Ok)
        memory.Dispose();
      RuseException.Check(status, &error);
      handle = opened;
      World = new World(Native.ruse_replay_world(handle), () => {
        Native.ruse_replay_destroy(handle);
        memory.Dispose();
      });
    }

    /// <summary>To read and to save.</summary>
    public World World { get; }

    /// <summary>For a replay that differs or is damaged: a message that names the tick.</summary>
    public string Error {
      get { using (World.Read()) return Utf8.Read(Native.ruse_replay_error(handle)); }
    }

    /// <summary>Plays on until one of those has happened.</summary>
    public ReplayProgress Step() {
      using (World.Read()) {
        ReplayProgress progress = Native.ruse_replay_step(handle);
        if (progress != ReplayProgress.Ticked)
          World.ForgetHandles();
        return progress;
      }
    }

    public void Dispose() => World.Dispose();
  }

}
