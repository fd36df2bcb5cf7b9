// Every use of the native world lies inside a `Call`. That keeps other threads out, and keeps the world from being
// freed.
using System;
using System.Threading;
using Ruse.Interop;

namespace Ruse {

  public sealed unsafe partial class World {
    int owner;  // the thread that is in a call, or 0
    int depth;  // calls nest through callbacks
    // By Declaration.Number: the handle plus 1, or 0 if it has not been found yet.
    uint[] handles = new uint[64];
    // During a load or a reload, callbacks may see either program.
    bool isChangingProgram;

    internal readonly struct Call : IDisposable {
      readonly World world;

      public Call(World world) {
        this.world = world;
      }

      public IntPtr Handle => world.handle;
      public uint Find(Declaration declaration) => world.Find(declaration);
      public void Dispose() => world.Leave();

      // For what the runtime cannot refuse by itself.
      public void RefuseCallbacks() {
        if (world.depth != 1)
          throw new RuseException(Status.Busy, "not allowed from a callback");
      }

      public void Check(Status status) {
        if (status != Status.Ok)
          throw new RuseException(status, Utf8.Read(Native.ruse_world_error(Handle)));
      }
    }

    internal Call Read() {
      Own();
      if (handle == IntPtr.Zero || isWriting) {
        if (depth == 0)
          Disown();
        if (isWriting)
          throw new InvalidOperationException("a recording's stream cannot use the world");
        throw new ObjectDisposedException(nameof(World));
      }
      ++depth;
      return new Call(this);
    }

    internal Call Change() {
      if (destroyReplay != null)
        throw new InvalidOperationException("a replay's world can only be read and saved");
      return Read();
    }

    void Leave() {
      Exception[] unowned = null;
      try {
        if (depth == 1 && thrown.Count != 0)
          unowned = ReportThrown();
      } finally {
        if (--depth == 0)
          Disown();
      }
      if (unowned != null)
        throw new AggregateException("a callback threw, and the call has finished all the same", unowned);
    }

    bool TryToOwn() {
      int thread = Environment.CurrentManagedThreadId;
      return Volatile.Read(ref owner) == thread || Interlocked.CompareExchange(ref owner, thread, 0) == 0;
    }

    void Own() {
      if (!TryToOwn())
        throw new InvalidOperationException("another thread is using the world");
    }

    void Disown() => Volatile.Write(ref owner, 0);

    uint Find(Declaration declaration) {
      if (declaration == null)
        throw new ArgumentNullException(nameof(declaration));
      int number = declaration.Number;
      if (number < handles.Length && handles[number] != 0)
        return handles[number] - 1;
      uint found = LookUp(declaration);
      if (number >= handles.Length)
        Array.Resize(ref handles, 2 * number);
      if (!isChangingProgram)
        handles[number] = found + 1;
      return found;
    }

    uint LookUp(Declaration declaration) {
      IntPtr running = Native.ruse_world_program(handle);
      DeclarationKind kind = declaration.Kind;
      fixed(byte* name = Utf8.Borrow(declaration.Name, nameof(declaration))) {
        uint found = kind == DeclarationKind.Key     ? Native.ruse_key_find(running, name)
                     : kind == DeclarationKind.Event ? Native.ruse_event_find(running, name)
                                                     : Native.ruse_agent_type_find(running, name);
        if (found != Native.NotFound)
          return found;
      }
      string noun = kind == DeclarationKind.Key ? "key" : kind == DeclarationKind.Event ? "event" : "agent type";
      throw new RuseException(Status.NotFound, $"the program has no {noun} `{declaration.Name}`");
    }

    internal void ForgetHandles() => Array.Clear(handles, 0, handles.Length);
  }

}
