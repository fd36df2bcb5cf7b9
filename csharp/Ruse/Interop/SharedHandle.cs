using System;
using System.Runtime.InteropServices;

namespace Ruse.Interop {

  // A native object that threads may share. It is destroyed once it has been disposed of or collected, and nothing
  // holds it.
  sealed class SharedHandle : SafeHandle {
    readonly Action<IntPtr> destroy;
    readonly string owner;
    volatile bool isDisposed;

    public SharedHandle(IntPtr value, Action<IntPtr> destroy, string owner) : base(IntPtr.Zero, true) {
      this.destroy = destroy;
      this.owner = owner;
      SetHandle(value);
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    // Keeps the object until the hold is disposed of, which must happen once.
    public Hold Hold() {
      if (isDisposed)
        throw new ObjectDisposedException(owner);
      bool isHeld = false;
      DangerousAddRef(ref isHeld);
      return new Hold(this);
    }

    protected override void Dispose(bool disposing) {
      isDisposed = true;
      base.Dispose(disposing);
    }

    protected override bool ReleaseHandle() {
      destroy(handle);
      return true;
    }
  }

  readonly struct Hold : IDisposable {
    readonly SharedHandle held;

    public Hold(SharedHandle held) {
      this.held = held;
    }

    public IntPtr Handle => held.DangerousGetHandle();
    public void Dispose() => held?.DangerousRelease();
  }

}
