using System;
using Ruse.Interop;

namespace Ruse {

  public sealed class LinkOptions {
    /// <summary>Tells several games apart. Up to 64 letters, digits, <c>-</c> and <c>_</c>.</summary>
    public string Name { get; set; } = "game";
    /// <summary>The program's main file, which the tools read and watch.</summary>
    public string Script { get; set; }
    /// <summary>A tool has attached, and the recording has begun: record the source and the entities' names.</summary>
    public Action OnAttach { get; set; }
    /// <summary>
    /// Takes a tool's new code, as <c>world.Reload</c> does. To refuse it, throw. Without this, the game takes none.
    /// </summary>
    public Action<RuseProgram> OnReload { get; set; }
  }

  /// <summary>
  /// Lets <c>ruse debug</c>, <c>ruse view --live</c> and <c>ruse repl --attach</c> reach a running game, on the
  /// loopback address alone. It starts no thread and never waits. It needs the native library <c>libruse-link</c>.
  /// </summary>
  public sealed unsafe class Link : IDisposable {
    static readonly Callback AttachEntry = Callback.Of<AttachCallback>(OnAttach);
    static readonly Callback ReloadEntry = Callback.Of<ReloadCallback>(OnReload);

    // The world guards the link, and stops it before it goes itself.
    readonly World world;
    readonly Action onAttach;
    readonly Action<RuseProgram> onReload;
    readonly NativeBlocks refusal = new NativeBlocks();
    IntPtr handle;

    public Link(World world, LinkOptions options = null) {
      this.world = world ?? throw new ArgumentNullException(nameof(world));
      options = options ?? new LinkOptions();
      onAttach = options.OnAttach;
      onReload = options.OnReload;
      using (World.Call call = world.Change()) using (var memory = new NativeBlocks()) {
        if (world.Link != null)
          throw new InvalidOperationException("the world has a link already");
        ruse_link_def def = Native.ruse_link_def_default();
        def.name = memory.Text(options.Name, nameof(options.Name));
        def.script = memory.TextOrNull(options.Script, nameof(options.Script));
        def.user = world.User;
        def.on_attach = AttachEntry.For(onAttach);
        def.on_reload = ReloadEntry.For(onReload);
        IntPtr started;
        ruse_error error;
        RuseException.Check(Native.ruse_link_start(call.Handle, &def, &started, &error), &error);
        handle = started;
        world.Link = this;
      }
    }

    public bool IsAttached {
      get { using (world.Read()) return Native.ruse_link_is_attached(handle) != 0; }
    }

    /// <summary>
    /// Call it in each frame. False means that a tool is at a breakpoint: draw, but do not tick or let time pass.
    /// </summary>
    public bool Update() {
      using (World.Call call = world.Change()) {
        if (handle == IntPtr.Zero)
          throw new ObjectDisposedException(nameof(Link));
        call.RefuseCallbacks();
        return Native.ruse_link_update(handle) != 0;
      }
    }

    public void Dispose() {
      if (handle == IntPtr.Zero)
        return;
      using (World.Call call = world.Change()) {
        call.RefuseCallbacks();
        Stop();
      }
    }

    internal void Stop() {
      if (handle == IntPtr.Zero)
        return;
      Native.ruse_link_stop(handle);
      handle = IntPtr.Zero;
      refusal.Dispose();
      world.Link = null;
    }

    [MonoPInvokeCallback(typeof(AttachCallback))]
    static void OnAttach(IntPtr user, IntPtr attached) {
      World world = World.Of(user);
      try {
        world.Link.onAttach();
      } catch (Exception exception) {
        world.Keep(exception);
      }
    }

    [MonoPInvokeCallback(typeof(ReloadCallback))]
    static byte* OnReload(IntPtr user, byte* bytecode, IntPtr size) {
      Link link = World.Of(user).Link;
      try {
        link.onReload(new RuseProgram(new ReadOnlySpan<byte>(bytecode, (int)size)));
        return null;
      } catch (Exception exception) {
        link.refusal.Dispose();
        return link.refusal.Text(Fault.Describe(exception), nameof(exception));
      }
    }
  }

}
