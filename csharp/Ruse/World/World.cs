// A world's life: how it is made, and how it is freed.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Ruse.Interop;

namespace Ruse {

  /// <summary>
  /// Entities and a clock, under one program. Any thread may use it, but only one at a time: a second gets an
  /// <see cref="InvalidOperationException"/>. Callbacks run on the thread of the call that leads to them.
  /// </summary>
  public sealed unsafe partial class World : IDisposable {
    public const int NoTeam = int.MinValue;

    // What a binding's `user` leads to.
    sealed class Binding {
      public World World;
      public Extern Extern;
    }

    IntPtr handle;
    Hold program;
    readonly WorldOptions options;
    readonly List<Binding> bindings = new List<Binding>();
    readonly List<GCHandle> users = new List<GCHandle>();
    readonly IntPtr user;
    // Of a replay's world, which belongs to the replay.
    readonly Action destroyReplay;
    internal Link Link;

    /// <summary>Every extern that is missing or mistyped is reported at once.</summary>
    public World(RuseProgram program, WorldOptions options = null) {
      if (program == null)
        throw new ArgumentNullException(nameof(program));
      this.options = options?.Copy() ?? new WorldOptions();
      try {
        this.program = program.Hold();
        user = UserFor(this);
        Create();
      } catch {
        Free();
        throw;
      }
    }

    internal World(IntPtr replayed, Action destroyReplay) {
      handle = replayed;
      this.destroyReplay = destroyReplay;
    }

    // Only an object whose own finalizer has brought the world back can be using it now.
    ~World() {
      if (!TryToOwn()) {
        GC.ReRegisterForFinalize(this);
        return;
      }
      // The stream may have been finalized already.
      stream = null;
      Free();
      Disown();
    }

    /// <summary>Frees the world, and stops its link and its recording. No agent unwinds.</summary>
    public void Dispose() {
      Own();
      if (depth != 0)
        throw new InvalidOperationException("a world cannot be disposed of from its own callback");
      // The recording's stream is called, and must find the world in use.
      ++depth;
      Free();
      --depth;
      Disown();
      GC.SuppressFinalize(this);
    }

    void Create() {
      foreach (Extern each in options.Externs ?? new Extern[0]) {
        bindings.Add(new Binding { World = this, Extern = each ?? throw new ArgumentException("an extern is null") });
      }
      using (var memory = new NativeBlocks()) {
        ruse_world_def def = Native.ruse_world_def_default();
        def.seed = options.Seed;
        def.unbound = options.Unbound;
        def.budget = options.Budget;
        def.max_requests = options.MaxRequests;
        def.max_requests_per_agent = options.MaxRequestsPerAgent;
        def.no_sleep = options.NoSleep ? (byte)1 : (byte)0;
        def.hooks = Hooks();
        def.binding_count = (IntPtr)bindings.Count;
        def.bindings = (ruse_binding*)memory.Allocate(checked(bindings.Count * sizeof(ruse_binding)));
        for (int index = 0; index < bindings.Count; ++index) def.bindings[index] = Describe(bindings[index], memory);
        IntPtr made;
        ruse_error error;
        RuseException.Check(Native.ruse_world_create(program.Handle, &def, &made, &error), &error);
        handle = made;
      }
    }

    // The handle is weak, or no world would ever be collected. It tracks resurrection, so it holds until `Free`.
    IntPtr UserFor(object target) {
      GCHandle weak = GCHandle.Alloc(target, GCHandleType.WeakTrackResurrection);
      users.Add(weak);
      return GCHandle.ToIntPtr(weak);
    }

    internal IntPtr User => user;
    internal static World Of(IntPtr user) => (World)GCHandle.FromIntPtr(user).Target;

    // It may be called again.
    void Free() {
      Link?.Stop();
      if (destroyReplay == null) {
        if (handle != IntPtr.Zero)
          Native.ruse_world_destroy(handle);
      } else if (handle != IntPtr.Zero) {
        destroyReplay();
      }
      handle = IntPtr.Zero;
      program.Dispose();
      program = default(Hold);
      foreach (GCHandle each in users) each.Free();
      users.Clear();
      UnpinSenses();
    }
  }

}
