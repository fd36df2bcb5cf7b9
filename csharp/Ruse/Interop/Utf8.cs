using System;
using System.Text;

namespace Ruse.Interop {

  // The C API's texts, which are UTF-8 and end in a zero.
  static unsafe class Utf8 {
    [ThreadStatic]
    static byte[] buffer;

    // Makes no garbage. The bytes last until this thread's next call, so the runtime must take them before it calls
    // back.
    public static byte[] Borrow(string text, string parameter) {
      if (text == null)
        throw new ArgumentNullException(parameter);
      if (text.IndexOf('\0') >= 0)
        throw new ArgumentException("a text cannot hold a zero", parameter);
      int room = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
      if (buffer == null || buffer.Length < room)
        buffer = new byte[Math.Max(room, 1024)];
      buffer[Encoding.UTF8.GetBytes(text, 0, text.Length, buffer, 0)] = 0;
      return buffer;
    }

    public static ReadOnlySpan<byte> Bytes(byte* text) {
      int size = 0;
      while (text != null && text[size] != 0) ++size;
      return new ReadOnlySpan<byte>(text, size);
    }

    public static string Read(byte* text) => text != null ? Encoding.UTF8.GetString(text, Bytes(text).Length) : "";
  }

}
