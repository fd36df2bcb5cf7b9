// What the workloads share, and all that embedding.cpp calls.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

// Laid out as in embedding.cpp.
unsafe struct Setup {
  public int* Distances;
  public int* Healths;
  public Dice* FirstDice;
  public int AgentCount;
  public int TickRate;
  public Script Script;
}

enum Script : byte { Boss, Machine, Planner }

abstract unsafe class Minds {
  protected readonly int count;
  protected readonly int* distances;  // as bits: see Blocks.BitsOf
  protected readonly int* healths;
  // The low byte of the tick at which each agent wakes. No sleep is as long as 256 ticks.
  protected readonly byte* alarms;
  protected int tick;

  readonly List<IntPtr> allocations = new List<IntPtr>();
  long bytes;

  protected Minds(Setup* setup) {
    count = setup->AgentCount;
    distances = setup->Distances;
    healths = setup->Healths;
    alarms = (byte*)Allocate(Blocks.Count(count) * Blocks.Size);
  }

  protected abstract void Deliver(Event* posted);
  protected abstract void VisitAgents();

  // Zeroed memory outside the collected heap, as Unity's NativeArray is. Pointers into it have no checks of bounds.
  protected void* Allocate(int size) {
    var memory = (byte*)Marshal.AllocHGlobal(size);
    allocations.Add((IntPtr)memory);
    bytes += size;
    for (int i = 0; i < size; ++i) memory[i] = 0;
    return memory;
  }

  // Compiles every method now, so that no tick waits for the JIT. The static fields get their values first, since
  // the JIT then takes those that are read-only as constants.
  static void CompileAll() {
    const BindingFlags all = BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic |
                             BindingFlags.Static | BindingFlags.Instance;
    Type[] types = typeof(Minds).Assembly.GetTypes();
    foreach (Type type in types) RuntimeHelpers.RunClassConstructor(type.TypeHandle);
    foreach (Type type in types) {
      foreach (MethodInfo method in type.GetMethods(all)) {
        if (!method.IsAbstract)
          method.MethodHandle.GetFunctionPointer();
      }
    }
  }

  static Minds Create(Setup* setup) {
    if (setup->Script == Script.Boss)
      return new Bosses(setup);
    if (setup->Script == Script.Machine)
      return new Knights(setup);
    return new Bandits(setup);
  }

  // Gives what the moves of this tick add to the checksum.
  ulong Tick(int now, Stage* stage, Event* events, int eventCount) {
    tick = now;
    Game.Stage = *stage;
    Game.Checksum = 0;
    for (int i = 0; i < eventCount; ++i) Deliver(events + i);
    VisitAgents();
    return Game.Checksum;
  }

  long Bytes() => bytes;

  void Release() {
    foreach (IntPtr memory in allocations) Marshal.FreeHGlobal(memory);
  }
}
