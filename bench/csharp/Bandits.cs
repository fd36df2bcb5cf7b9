// ../workloads/planner.ruse, with the design of ../cpp/planner.cpp: an agent wakes only to plan or to lunge.
using System;
using System.Runtime.CompilerServices;
using Mono.Simd;

sealed unsafe class Bandits : Minds {
  // Each step has the number of its move. Lunge stands for the whole charge.
  enum Step : byte { Wander, Flee, Drink, Shout, Light, Heavy, Lunge, Roll, Nothing }

  const int Period = Game.TicksPerSecond / 4;

  static readonly int reach = Blocks.BitsOf(2), safe = Blocks.BitsOf(5), range = Blocks.BitsOf(6);
  static readonly int shoutChance = Dice.Threshold(0.3f);

  struct Agent {
    public Dice Dice;
    public int StepEnd, ShoutEnd;
    public int DrinkReady, ShoutReady;
    public Step Step;    // besides the shout, at most one runs
    public Step Strike;  // Heavy once it has been provoked
  }

  readonly Agent* agents;
  readonly ulong* approaching;

  public Bandits(Setup* setup) : base(setup) {
    agents = (Agent*)Allocate(count * sizeof(Agent));
    for (int index = 0; index < count; ++index) {
      agents[index].Dice = setup->FirstDice[index];
      agents[index].Step = Step.Nothing;
      agents[index].Strike = Step.Light;
    }
    approaching = (ulong*)Allocate(Blocks.Count(count) * sizeof(ulong));
  }

  protected override void Deliver(Event* posted) {
    int index = posted->Agent;
    Agent* agent = agents + index;
    if (posted->Kind == EventKind.Damaged && posted->Amount > 10)
      agent->Strike = Step.Heavy;
    if (posted->Kind != EventKind.Burning)
      return;
    agent->StepEnd = agent->ShoutEnd = 0;
    approaching[Blocks.Of(index)] &= ~Blocks.Bit(index);
    alarms[index] = (byte)(tick + Play(index, Step.Roll));
  }

  protected override void VisitAgents() {
    var now = new Vector16sb((sbyte)tick);
    for (int first = 0; first < count; first += Blocks.Size) {
      ulong arrived = approaching[Blocks.Of(first)] & Blocks.Below(distances + first, reach + 1);
      approaching[Blocks.Of(first)] &= ~arrived;
      for (; arrived != 0; arrived &= arrived - 1) {
        int index = first + Blocks.Lowest(arrived);
        if (tick < agents[index].StepEnd)
          agents[index].StepEnd = tick + Play(index, Step.Lunge);
      }
      ulong due = Blocks.Equal(alarms + first, now) & Blocks.Present(count - first);
      if (due != 0)
        Resume(first, due);
    }
  }

  // Mono gives a method only a few registers for its variables, so the inner loop has a method of its own.
  void Resume(int first, ulong due) {
    do {
      int index = first + Blocks.Lowest(due);
      Agent* agent = agents + index;
      Step step = Plan(agent, index);
      int wait = Period;
      if (step != agent->Step || tick >= agent->StepEnd)
        wait = Start(agent, index, step);
      alarms[index] = (byte)(tick + wait);
      due &= due - 1;
    } while (due != 0);
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  static int Play(int index, Step step) => Game.TicksOf(Game.StartMove(index, (int)step));

  // Starts, keeps or ends the shout, and gives the other step.
  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  Step Plan(Agent* agent, int index) {
    if (healths[index] < 64) {
      if (healths[index] < 24) {
        agent->ShoutEnd = 0;
        return Step.Flee;
      }
      if (distances[index] > safe && tick >= agent->DrinkReady) {
        agent->ShoutEnd = 0;
        return Step.Drink;
      }
    }
    if (!agent->Dice.Chance(shoutChance)) {
      agent->ShoutEnd = 0;
    } else if (tick >= agent->ShoutReady) {
      // A shout is over long before the next one is ready.
      agent->ShoutReady = tick + 2 * Game.TicksPerSecond;
      agent->ShoutEnd = tick + Play(index, Step.Shout);
    }
    if (distances[index] <= reach)
      return agent->Strike;
    if (distances[index] <= range)
      return Step.Lunge;
    return tick < agent->ShoutEnd ? Step.Nothing : Step.Wander;
  }

  // Gives the ticks until the next plan.
  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  int Start(Agent* agent, int index, Step step) {
    agent->Step = step;
    if (step == Step.Lunge) {
      approaching[Blocks.Of(index)] |= Blocks.Bit(index);
      agent->StepEnd = tick + Game.TicksPerSecond;
      return Period;
    }
    approaching[Blocks.Of(index)] &= ~Blocks.Bit(index);
    if (step == Step.Nothing)
      return Period;
    int length = Play(index, step);
    agent->StepEnd = tick + length;
    if (step <= Step.Flee)
      return Period;
    if (step == Step.Drink) {
      agent->DrinkReady = tick + 5 * Game.TicksPerSecond;
    } else {
      agent->Strike = Step.Light;
    }
    return Math.Max(Period, length);
  }
}
