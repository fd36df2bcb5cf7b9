using System;
using System.Collections.Generic;

namespace Ruse.Interop {

  // Gives the same string for a text that the runtime shows again, so that a tick makes no garbage.
  sealed unsafe class TextCache {
    const int MostTexts = 4096;

    sealed class Entry {
      public byte[] Bytes;
      public string Text;
    }

    readonly Dictionary<long, Entry> entries = new Dictionary<long, Entry>();

    // An address only finds the entry. After a reload or a rollback, another text may lie there.
    public string Read(byte* text) {
      ReadOnlySpan<byte> bytes = Utf8.Bytes(text);
      if (entries.TryGetValue((long)text, out Entry known) && Holds(known.Bytes, text, bytes.Length))
        return known.Text;
      if (entries.Count == MostTexts)
        entries.Clear();
      return (entries[(long)text] = new Entry { Bytes = bytes.ToArray(), Text = Utf8.Read(text) }).Text;
    }

    static bool Holds(byte[] known, byte* text, int size) {
      if (known.Length != size)
        return false;
      for (int index = 0; index < size; ++index) {
        if (known[index] != text[index])
          return false;
      }
      return true;
    }
  }

}
