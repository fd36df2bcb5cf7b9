// Where the runtime calls the game's externs and handlers.
using System;
using System.Runtime.InteropServices;
using System.Text;
using Ruse.Interop;

namespace Ruse {

  public sealed unsafe partial class World {
    static readonly Callback FunctionEntry = Callback.Of<FunctionCallback>(OnFunction);
    static readonly Callback StartEntry = Callback.Of<StartCallback>(OnStart);
    static readonly Callback EndEntry = Callback.Of<EndCallback>(OnEnd);
    static readonly Callback PrintEntry = Callback.Of<PrintCallback>(OnPrint);
    static readonly Callback FaultEntry = Callback.Of<FaultCallback>(OnFault);
    static readonly Callback EndedEntry = Callback.Of<EndedCallback>(OnEnded);
    static readonly Callback SpawnedEntry = Callback.Of<SpawnedCallback>(OnSpawned);
    static readonly Callback PickUpEntry = Callback.Of<PickUpCallback>(OnPickUp);
    static readonly Callback ChangeEntry = Callback.Of<ChangeCallback>(OnChange);
    static readonly Callback ScriptSpawnEntry = Callback.Of<ScriptSpawnCallback>(OnScriptSpawn);
    static readonly Callback ScriptDestroyEntry = Callback.Of<ScriptDestroyCallback>(OnScriptDestroy);

    char[] printed = new char[256];

    ruse_hooks Hooks() => new ruse_hooks {
      user = user,
      on_print = PrintEntry.For(options.OnPrint),
      on_fault = FaultEntry.For(options.OnFault),
      on_ended = EndedEntry.For(options.OnEnded),
      on_spawned = SpawnedEntry.For(options.OnSpawned),
      on_pick_up = PickUpEntry.For(options.OnPickUp),
      on_change = ChangeEntry.For(options.OnChange),
      on_script_spawn = ScriptSpawnEntry.For(options.OnScriptSpawn),
      on_script_destroy = ScriptDestroyEntry.For(options.OnScriptDestroy),
    };

    ruse_binding Describe(Binding binding, NativeBlocks memory) {
      Extern bound = binding.Extern;
      return new ruse_binding {
        name = memory.Text(bound.Name, "name"),
        signature = memory.TextOrNull(bound.Signature, "signature"),
        user = UserFor(binding),
        function = FunctionEntry.For(bound.Call),
        start = StartEntry.For(bound.Start),
        end = EndEntry.For(bound.End),
        arguments = bound.Arguments.Pointer,
        result = bound.Result != null ? bound.Result.Pointer : null,
      };
    }

    static Binding BindingOf(IntPtr user) => (Binding)GCHandle.FromIntPtr(user).Target;
    Ticket TicketOf(ulong agent, uint number) => new Ticket(new Agent(this, agent), number);

    [MonoPInvokeCallback(typeof(FunctionCallback))]
    static void OnFunction(IntPtr user, ulong agent, byte* arguments, byte* result) {
      Binding binding = BindingOf(user);
      try {
        binding.Extern.Call(new ExternCall(binding.Extern, binding.World.TicketOf(agent, 0), arguments, result));
      } catch (Exception exception) {
        binding.World.Blame(agent, exception, isInExtern: true);
      }
    }

    [MonoPInvokeCallback(typeof(StartCallback))]
    static long OnStart(IntPtr user, ulong agent, uint ticket, byte* arguments) {
      Binding binding = BindingOf(user);
      try {
        return binding.Extern
            .Start(new ExternCall(binding.Extern, binding.World.TicketOf(agent, ticket), arguments, null))
            .Code;
      } catch (Exception exception) {
        binding.World.Blame(agent, exception, isInExtern: true);
        return ActionReply.Running.Code;
      }
    }

    [MonoPInvokeCallback(typeof(EndCallback))]
    static void OnEnd(IntPtr user, ulong agent, uint ticket, int outcome) {
      Binding binding = BindingOf(user);
      try {
        binding.Extern.End(binding.World.TicketOf(agent, ticket), (Outcome)outcome);
      } catch (Exception exception) {
        binding.World.Blame(agent, exception);
      }
    }

    [MonoPInvokeCallback(typeof(PrintCallback))]
    static void OnPrint(IntPtr user, ulong agent, byte* text, IntPtr size) {
      World world = Of(user);
      try {
        if (world.printed.Length < (int)size)
          world.printed = new char[2 * (int)size];
        int length;
        fixed(char* letters = world.printed) length =
            Encoding.UTF8.GetChars(text, (int)size, letters, world.printed.Length);
        world.options.OnPrint(new Agent(world, agent), new ReadOnlySpan<char>(world.printed, 0, length));
      } catch (Exception exception) {
        world.Blame(agent, exception);
      }
    }

    [MonoPInvokeCallback(typeof(FaultCallback))]
    static void OnFault(IntPtr user, ruse_fault* fault) {
      World world = Of(user);
      try {
        world.options.OnFault(world.WithItsException(new Fault(world, fault)));
      } catch (Exception exception) {
        world.Keep(exception);
      }
    }

    [MonoPInvokeCallback(typeof(EndedCallback))]
    static void OnEnded(IntPtr user, ulong agent, int stack, byte* behaviour, int outcome) {
      World world = Of(user);
      try {
        world.options.OnEnded(new Agent(world, agent), stack, world.texts.Read(behaviour), (Outcome)outcome);
      } catch (Exception exception) {
        world.Blame(agent, exception);
      }
    }

    [MonoPInvokeCallback(typeof(SpawnedCallback))]
    static void OnSpawned(IntPtr user, ulong agent, ulong tag) {
      World world = Of(user);
      try {
        world.options.OnSpawned(new Agent(world, agent), tag);
      } catch (Exception exception) {
        world.Blame(agent, exception);
      }
    }

    [MonoPInvokeCallback(typeof(PickUpCallback))]
    static void OnPickUp(IntPtr user, ruse_saved_action* action) {
      World world = Of(user);
      try {
        world.options.OnPickUp(new SavedAction(world, Native.ruse_world_program(world.handle), action));
      } catch (Exception exception) {
        world.Blame(action->agent, exception);
      }
    }

    [MonoPInvokeCallback(typeof(ChangeCallback))]
    static void OnChange(IntPtr user, ruse_change* change) {
      World world = Of(user);
      try {
        world.options.OnChange(new Change(change));
      } catch (Exception exception) {
        world.Keep(exception);
      }
    }

    [MonoPInvokeCallback(typeof(ScriptSpawnCallback))]
    static byte OnScriptSpawn(IntPtr user, ruse_script_spawn* spawn) {
      World world = Of(user);
      try {
        return world.options.OnScriptSpawn(new ScriptSpawn(world, spawn)) ? (byte)1 : (byte)0;
      } catch (Exception exception) {
        world.Blame(spawn->spawner, exception);
        return 0;
      }
    }

    [MonoPInvokeCallback(typeof(ScriptDestroyCallback))]
    static void OnScriptDestroy(IntPtr user, ulong entity, ulong destroyer) {
      World world = Of(user);
      try {
        world.options.OnScriptDestroy(new Entity(entity), new Entity(destroyer));
      } catch (Exception exception) {
        world.Blame(destroyer, exception);
      }
    }
  }

}
