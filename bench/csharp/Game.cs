// The game's side, as in ../game. In a game that is written in C#, the moves and the random numbers are C# too.
using System;
using System.Runtime.CompilerServices;

// These three are laid out as in ../game/game.h.
enum EventKind : byte { Burning, UsedItem, Damaged, Noise }

struct Event {
  public int Agent;
  public EventKind Kind;
  public float Amount;
}

struct Stage {
  public ulong TickBits;
  public uint ShortestMove;
  public uint MoveLengths;
}

static class Game {
  public const int TicksPerSecond = 60;

  public static Stage Stage;
  public static ulong Checksum;

  // Gives the move's length in ticks: negative if it is going to fail.
  [MethodImpl(MethodImplOptions.NoInlining)]
  public static int StartMove(int agent, int move) {
    ulong hash = ((ulong)(uint)agent << 24 | Stage.TickBits | (uint)move) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 29;
    Checksum += hash;
    int length = (int)(Stage.ShortestMove + ((hash >> 48) * Stage.MoveLengths >> 16));
    return (uint)hash >> 16 < 65536 / 20 ? -length : length;
  }

  // The length alone. Math.Abs would branch, and check for overflow.
  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  public static int TicksOf(int length) => (length ^ length >> 31) - (length >> 31);
}

// An agent's random stream, as in vm/core/random.h.
struct Dice {
  const int Sides = 1 << 24;

  ulong state;

  // What Chance takes in place of a probability, so that it compares integers.
  public static int Threshold(float probability) => (int)Math.Ceiling((double)probability * Sides);

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  public bool Chance(int threshold) => Next() < threshold;

  // For whole weights: the first option whose running sum exceeds this is drawn.
  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  public int Roll(int total) => (int)(float)(Next() * (1f / Sides) * total);

  // Below Sides.
  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  int Next() {
    ulong before = state;
    state = before * 6364136223846793005 + 1442695040888963407;
    // Mono has no rotation. Shifting two copies that lie side by side is the cheapest way to one.
    ulong shifted = (uint)((before >> 18 ^ before) >> 27);
    return (int)((uint)((shifted << 32 | shifted) >> (int)(before >> 59)) >> 8);
  }
}
