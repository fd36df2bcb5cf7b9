// ../workloads/machine.ruse, with the design of ../cpp/machine.cpp: its layers are flattened, and every polled
// condition is tested 64 agents at a time.
using System.Runtime.CompilerServices;
using Mono.Simd;

sealed unsafe class Knights : Minds {
  // What an agent does when it next wakes. The first twelve play the move of that number.
  // clang-format off
  enum Next : byte {
    Look, Stagger, Shove, Fall, Shoot, Volley, Reload, Slash, Thrust, Kick, Block, Counter,
    Guard, Fight, Rise, FollowShot, Closing, Recover, EndFight
  }

  // For each move, what follows when it is done, and when it has failed.
  static readonly Next[] sequels = {
    Next.Guard, Next.Guard,         Next.Fight, Next.Fight,         Next.Fight, Next.Fight,
    Next.Rise, Next.Rise,           Next.FollowShot, Next.Recover,  Next.Reload, Next.Reload,
    Next.EndFight, Next.EndFight,   Next.Thrust, Next.Block,        Next.Recover, Next.Recover,
    Next.Recover, Next.Recover,     Next.Counter, Next.EndFight,    Next.EndFight, Next.EndFight
  };
  // clang-format on

  // The top layer's state, as far as events and overrides care.
  enum Top : byte { Guarding, Fighting, Shoving, Downed, Other }

  static readonly int touching = Blocks.BitsOf(0.25f), reach = Blocks.BitsOf(2), range = Blocks.BitsOf(4);
  static readonly int sight = Blocks.BitsOf(7);

  struct Agent {
    public Dice Dice;
    public int Until;
    public Next Next;
    public Top Top;
  }

  struct Block {
    public ulong Weak, Crowded;  // where each override held in the last tick
    public ulong Guarding, Closing;
  }

  readonly Agent* agents;
  readonly Block* blocks;

  public Knights(Setup* setup) : base(setup) {
    agents = (Agent*)Allocate(count * sizeof(Agent));
    for (int index = 0; index < count; ++index) {
      agents[index].Dice = setup->FirstDice[index];
      agents[index].Next = Next.Guard;
    }
    blocks = (Block*)Allocate(Blocks.Count(count) * sizeof(Block));
  }

  protected override void Deliver(Event* posted) {
    Top top = agents[posted->Agent].Top;
    if (posted->Kind == EventKind.Noise && top == Top.Guarding)
      Hijack(posted->Agent, Top.Other, Next.Look);
    if (posted->Kind == EventKind.Damaged && top == Top.Fighting && posted->Amount > 10) {
      Hijack(posted->Agent, Top.Other, Next.Stagger);
    }
  }

  protected override void VisitAgents() {
    var now = new Vector16sb((sbyte)tick);
    for (int first = 0; first < count; first += Blocks.Size) {
      Block* block = blocks + Blocks.Of(first);
      ulong weak = Blocks.Below(healths + first, 8);
      ulong crowded = Blocks.Below(distances + first, touching);
      ulong due = Blocks.Equal(alarms + first, now) | (weak ^ block->Weak) | (crowded ^ block->Crowded) |
                  (block->Guarding & Blocks.Below(distances + first, sight)) |
                  (block->Closing & Blocks.Below(distances + first, reach + 1));
      due &= Blocks.Present(count - first);
      block->Weak = weak;
      block->Crowded = crowded;
      block->Guarding &= ~due;
      block->Closing &= ~due;
      for (ulong left = due & weak; left != 0; left &= left - 1) {
        Hijack(first + Blocks.Lowest(left), Top.Downed, Next.Fall);
      }
      for (ulong left = due & crowded & ~weak; left != 0; left &= left - 1) {
        Hijack(first + Blocks.Lowest(left), Top.Shoving, Next.Shove);
      }
      Resume(first, due & ~(weak | crowded));
    }
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  void Hijack(int index, Top top, Next move) {
    Agent* agent = agents + index;
    if (agent->Top == top)
      return;
    agent->Top = top;
    Play(agent, index, move);
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  void Sleep(Agent* agent, int index, int ticks, Next next) {
    int until = tick + ticks;
    agent->Until = until;
    agent->Next = next;
    alarms[index] = (byte)until;
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  void Play(Agent* agent, int index, Next move) {
    int length = Game.StartMove(index, (int)move);
    Sleep(agent, index, Game.TicksOf(length), sequels[2 * (int)move - (length >> 31)]);
  }

  // Mono gives a method only a few registers for its variables, so the inner loop has a method of its own.
  void Resume(int first, ulong due) {
    for (; due != 0; due &= due - 1) {
      int index = first + Blocks.Lowest(due);
      Agent* agent = agents + index;
      Next next = agent->Next;
      if (tick < agent->Until && next != Next.Closing)
        continue;
      switch (next) {
        case Next.EndFight:
          if (distances[index] < sight)
            Sleep(agent, index, 1, Next.Guard);
          else
            Guard(agent, index);
          break;
        case Next.Guard:
          if (distances[index] < sight)
            Fight(agent, index);
          else
            Guard(agent, index);
          break;
        case Next.Fight: Fight(agent, index); break;
        case Next.Closing: Close(agent, index); break;
        case Next.Rise:
          agent->Top = Top.Other;
          Sleep(agent, index, 12, Next.Guard);
          break;
        case Next.FollowShot: Play(agent, index, agent->Dice.Roll(3) < 2 ? Next.Reload : Next.Volley); break;
        case Next.Recover: Sleep(agent, index, 6, Next.EndFight); break;
        default: Play(agent, index, next); break;
      }
    }
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  void Guard(Agent* agent, int index) {
    agent->Top = Top.Guarding;
    agent->Next = Next.Guard;
    blocks[Blocks.Of(index)].Guarding |= Blocks.Bit(index);
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  void Fight(Agent* agent, int index) {
    agent->Top = Top.Fighting;
    if (distances[index] > range) {
      Sleep(agent, index, 6, Next.Shoot);
    } else if (agent->Dice.Roll(4) >= 3) {
      Play(agent, index, Next.Block);
    } else {
      Sleep(agent, index, Game.TicksPerSecond, Next.Closing);
      Close(agent, index);
    }
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  void Close(Agent* agent, int index) {
    if (tick >= agent->Until) {
      Play(agent, index, Next.Block);
    } else if (distances[index] <= reach) {
      Play(agent, index, agent->Dice.Roll(4) < 3 ? Next.Slash : Next.Kick);
    } else {
      blocks[Blocks.Of(index)].Closing |= Blocks.Bit(index);
    }
  }
}
