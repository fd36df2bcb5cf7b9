// Agents in blocks of 64, so that one bit mask says which of them have something to do. Mono's JIT turns the calls of
// Mono.Simd into SSE2 instructions.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Mono.Simd;

static unsafe class Blocks {
  public const int Size = 64;

  // Mono cannot count trailing zeros. The top six bits of this de Bruijn sequence differ for each shift of it.
  const ulong DeBruijn = 0x03F79D71B4CB0A89;
  static readonly byte* positions = TabulatePositions();

  static byte* TabulatePositions() {
    var table = (byte*)Marshal.AllocHGlobal(Size);
    for (byte position = 0; position < Size; ++position) table[DeBruijn << position >> 58] = position;
    return table;
  }

  public static int Count(int agentCount) => (agentCount + Size - 1) / Size;

  // The position of the lowest bit that is set.
  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  public static int Lowest(ulong mask) => positions[(mask & (0 - mask)) * DeBruijn >> 58];

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  public static int Of(int agent) => agent >> 6;

  // A shift in C# takes only the low six bits of its count.
  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  public static ulong Bit(int agent) => 1UL << agent;

  // The agents that exist in a block, if `left` of them are in it and after it.
  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  public static ulong Present(int left) => left >= Size ? ~0UL : (1UL << left) - 1;

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  public static ulong Equal(byte* values, Vector16sb wanted) {
    var at = (Vector16sb*)values;
    return Join(at[0].CompareEqual(wanted), at[1].CompareEqual(wanted), at[2].CompareEqual(wanted),
                at[3].CompareEqual(wanted));
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  public static ulong Below(int* values, int bound) {
    var at = (Vector4i*)values;
    var bounds = new Vector4i(bound);
    return Join(Below(at, bounds), Below(at + 4, bounds), Below(at + 8, bounds), Below(at + 12, bounds));
  }

  // Floats that are not negative are in the same order as their bits, which Mono compares faster.
  // So "at most x" is "below BitsOf(x) + 1".
  public static int BitsOf(float distance) => *(int*)&distance;

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  static Vector16sb Below(Vector4i* at, Vector4i bounds) {
    Vector8s low = bounds.CompareGreaterThan(at[0]).PackWithSignedSaturation(bounds.CompareGreaterThan(at[1]));
    Vector8s high = bounds.CompareGreaterThan(at[2]).PackWithSignedSaturation(bounds.CompareGreaterThan(at[3]));
    return low.PackWithSignedSaturation(high);
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  static ulong Join(Vector16sb a, Vector16sb b, Vector16sb c, Vector16sb d) {
    uint low = (uint)(a.ExtractByteMask() | b.ExtractByteMask() << 16);
    uint high = (uint)(c.ExtractByteMask() | d.ExtractByteMask() << 16);
    return (ulong)high << 32 | low;
  }
}
