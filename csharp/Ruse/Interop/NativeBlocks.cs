using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Ruse.Interop {

  // Blocks that the garbage collector does not move, and that are freed together.
  sealed unsafe class NativeBlocks : IDisposable {
    readonly List<IntPtr> blocks = new List<IntPtr>();

    // In zeros.
    public byte* Allocate(int size) {
      IntPtr block = Marshal.AllocHGlobal(Math.Max(size, 1));
      blocks.Add(block);
      new Span<byte>((void*)block, size).Clear();
      return (byte*)block;
    }

    public byte* Copy(ReadOnlySpan<byte> bytes) {
      byte* block = Allocate(bytes.Length);
      bytes.CopyTo(new Span<byte>(block, bytes.Length));
      return block;
    }

    public byte* Text(string text, string parameter) {
      fixed(byte* bytes = Utf8.Borrow(text, parameter)) {
        return Copy(new ReadOnlySpan<byte>(bytes, Utf8.Bytes(bytes).Length + 1));
      }
    }

    public byte* TextOrNull(string text, string parameter) => text != null ? Text(text, parameter) : null;

    public void Dispose() {
      foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
      blocks.Clear();
    }
  }

}
