using System;
using Ruse.Interop;

namespace Ruse {

  /// <summary>A copy of a world's state, for rollback. It fits any world with the same bytecode.</summary>
  public sealed class Snapshot : IDisposable {
    // Worlds on several threads may share a snapshot.
    readonly object gate = new object();
    IntPtr handle;
    bool isDisposed;

    ~Snapshot() {
      Dispose();
    }

    public void Dispose() {
      lock (gate) {
        if (handle != IntPtr.Zero)
          Native.ruse_snapshot_destroy(handle);
        handle = IntPtr.Zero;
        isDisposed = true;
      }
      GC.SuppressFinalize(this);
    }

    internal unsafe Status Take(IntPtr world) {
      lock (gate) {
        if (isDisposed)
          throw new ObjectDisposedException(nameof(Snapshot));
        fixed(IntPtr* snapshot = &handle) return Native.ruse_snapshot_take(world, snapshot);
      }
    }

    internal Status Restore(IntPtr world) {
      lock (gate) {
        if (isDisposed)
          throw new ObjectDisposedException(nameof(Snapshot));
        if (handle == IntPtr.Zero)
          throw new InvalidOperationException("nothing has been taken into the snapshot");
        return Native.ruse_snapshot_restore(world, handle);
      }
    }
  }

}
