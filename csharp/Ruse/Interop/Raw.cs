using System;
using System.Runtime.InteropServices;

namespace Ruse.Interop {

  // A value as the bytes that a script has. These refuse a type that holds references.
  static unsafe class Raw {
    public static Span<byte> BytesOf<T>(ref T value)
        where T : struct {
      return MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref value, 1));
    }

    public static ref byte StartOf<T>(ref T value)
        where T : struct {
      return ref MemoryMarshal.GetReference(BytesOf(ref value));
    }

    // The part of the value that a script's type of `size` bytes has. In C#, even a struct with no fields takes a byte.
    public static Span<byte> BytesOf<T>(ref T value, int size)
        where T : struct {
      Span<byte> bytes = BytesOf(ref value);
      if (bytes.Length == Math.Max(size, 1))
        return bytes.Slice(0, size);
      throw new RuseException(Status.Type,
                              $"`{typeof(T)}` takes {bytes.Length} bytes, but the script's type takes {size}");
    }

    public static T Read<T>(byte* bytes, int size)
        where T : struct {
      T value = default(T);
      new Span<byte>(bytes, size).CopyTo(BytesOf(ref value, size));
      return value;
    }
  }

}
