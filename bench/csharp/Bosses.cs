// ../workloads/boss.ruse, with the design of ../cpp/boss_body.h and a table for the odds.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Mono.Simd;

sealed unsafe class Bosses : Minds {
  // A queue is a number with a step in each hexadecimal digit, from the lowest. A step is its move plus one.
  const int Ray = 0x1, Leap = 0x2, Slam = 0x3, Approach = 0x9;
  const int ShortCombo = 0x654, LongCombo = 0x6554, HeavyCombo = 0x87, Frenzy = 0x7474;
  // In the table of odds, these stand beside the three single steps.
  const byte Light = 4, Heavy = 5;

  // A situation is the sum of 8 for each band beyond the nearest, 4 when desperate, 2 while the light combo cools,
  // and 1 while the heavy one does. Its row has the option for each roll, and the total weight in its last byte.
  const int Situations = 24, RowSize = 128;
  static readonly byte* odds = TabulateOdds();

  static readonly int pointBlank = Blocks.BitsOf(1), near = Blocks.BitsOf(1.5f), reach = Blocks.BitsOf(2);
  static readonly int far = Blocks.BitsOf(6);
  static readonly int seldom = Dice.Threshold(0.2f), evenly = Dice.Threshold(0.5f), mostly = Dice.Threshold(0.8f);

  struct Agent {
    public Dice Dice;
    public int LightReady, HeavyReady;
    public int Queue;  // what follows the running step; empty if that is going to fail
  }

  readonly Agent* agents;
  readonly ulong* approaching;
  readonly int approachLifetime, attackLifetime, lightCooldown, heavyCooldown;

  public Bosses(Setup* setup) : base(setup) {
    agents = (Agent*)Allocate(count * sizeof(Agent));
    for (int index = 0; index < count; ++index) agents[index].Dice = setup->FirstDice[index];
    approaching = (ulong*)Allocate(Blocks.Count(count) * sizeof(ulong));
    approachLifetime = setup->TickRate;
    attackLifetime = 2 * setup->TickRate;
    lightCooldown = 8 * setup->TickRate;
    heavyCooldown = 10 * setup->TickRate;
  }

  static byte* TabulateOdds() {
    byte[] options = { Ray, Leap, Light, Heavy, Slam };
    int[,] bands = { { 0, 0, 40, 40, 20 }, { 0, 0, 60, 35, 5 }, { 15, 65, 10, 10, 0 } };
    var table = (byte*)Marshal.AllocHGlobal(Situations * RowSize);
    for (int situation = 0; situation < Situations; ++situation) {
      byte* row = table + situation * RowSize;
      byte total = 0;
      for (int column = 0; column < options.Length; ++column) {
        byte option = options[column];
        int weight = bands[situation / 8, column];
        if (option == Ray && (situation & 4) != 0)
          weight += 20;
        if ((option == Light && (situation & 2) != 0) || (option == Heavy && (situation & 1) != 0))
          weight = 0;
        for (; weight > 0; --weight) row[total++] = option;
      }
      row[RowSize - 1] = total;
    }
    return table;
  }

  protected override void Deliver(Event* posted) {
    int index = posted->Agent;
    Agent* agent = agents + index;
    int steps;
    if (posted->Kind == EventKind.Burning) {
      steps = Frenzy;
    } else if (posted->Kind == EventKind.UsedItem && agent->Dice.Chance(evenly)) {
      steps = LightCombo(agent, index);
    } else if (posted->Kind == EventKind.Damaged && agent->Dice.Chance(mostly) && distances[index] < pointBlank) {
      steps = Slam;
    } else {
      return;
    }
    approaching[Blocks.Of(index)] &= ~Blocks.Bit(index);
    Start(agent, index, steps);
  }

  protected override void VisitAgents() {
    var now = new Vector16sb((sbyte)tick);
    for (int first = 0; first < count; first += Blocks.Size) {
      ulong due = Blocks.Equal(alarms + first, now) & Blocks.Present(count - first);
      ulong waiting = approaching[Blocks.Of(first)];
      if (waiting != 0) {
        for (ulong late = due & waiting; late != 0; late &= late - 1) agents[first + Blocks.Lowest(late)].Queue = 0;
        due |= waiting & Blocks.Below(distances + first, reach + 1);
        approaching[Blocks.Of(first)] = waiting & ~due;
      }
      if (due != 0)
        Resume(first, due);
    }
  }

  // Mono gives a method only a few registers for its variables, so the inner loop has a method of its own.
  void Resume(int first, ulong due) {
    do {
      int index = first + Blocks.Lowest(due);
      Agent* agent = agents + index;
      int steps = agent->Queue;
      if (steps == 0)
        steps = Decide(agent, index);
      Start(agent, index, steps);
      due &= due - 1;
    } while (due != 0);
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  int Decide(Agent* agent, int index) {
    // The sign of a difference is a comparison without a branch.
    int distance = distances[index];
    int situation = (near - distance >> 31 & 8) + (far - distance >> 31 & 8) + (healths[index] - 32 >> 31 & 4) +
                    (tick - agent->LightReady >> 31 & 2) + (tick - agent->HeavyReady >> 31 & 1);
    byte* row = odds + situation * RowSize;
    int option = row[agent->Dice.Roll(row[RowSize - 1])];
    if (option < Light)
      return option;
    if (option == Light)
      return LightCombo(agent, index);
    agent->HeavyReady = tick + heavyCooldown;
    return FromAfar(HeavyCombo, index);
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  int LightCombo(Agent* agent, int index) {
    agent->LightReady = tick + lightCooldown;
    return FromAfar(agent->Dice.Chance(seldom) ? LongCombo : ShortCombo, index);
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  int FromAfar(int steps, int index) => (distances[index] > reach) ? steps << 4 | Approach : steps;

  // Starts the first of the steps, and sleeps until it is over at the latest.
  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  void Start(Agent* agent, int index, int steps) {
    agent->Queue = steps >> 4;
    if ((steps & 15) == Approach) {
      approaching[Blocks.Of(index)] |= Blocks.Bit(index);
      alarms[index] = (byte)(tick + approachLifetime);
      return;
    }
    int length = Game.StartMove(index, (steps & 15) - 1);
    if ((uint)length >= (uint)attackLifetime) {
      agent->Queue = 0;
      length = Math.Min(Game.TicksOf(length), attackLifetime);
    }
    alarms[index] = (byte)(tick + length);
  }
}
