using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Ruse.Interop;

namespace Ruse {

  /// <summary>
  /// Compiled code. Worlds on any threads may share it. Each keeps it for as long as it runs it, so it can be disposed
  /// of as soon as no new world needs it.
  /// </summary>
  public sealed unsafe class RuseProgram : IDisposable {
    readonly SharedHandle handle;

    /// <summary>Copies and verifies bytecode, which may come from anywhere.</summary>
    public RuseProgram(ReadOnlySpan<byte> bytecode) {
      IntPtr loaded;
      ruse_error error;
      fixed(byte* bytes = &MemoryMarshal.GetReference(bytecode)) {
        RuseException.Check(Native.ruse_program_load(bytes, (IntPtr)bytecode.Length, IntPtr.Zero, &loaded, &error),
                            &error);
      }
      handle = new SharedHandle(loaded, program => Native.ruse_program_destroy(program), nameof(RuseProgram));
      var types = new List<AgentType>();
      ruse_agent_type_info info;
      for (uint type = 0; Native.ruse_agent_type_describe(loaded, type, &info) != 0; ++type) {
        types.Add(new AgentType(Utf8.Read(info.name)));
      }
      AgentTypes = types.AsReadOnly();
    }

    /// <summary>The version of the native runtime, as "major.minor.patch".</summary>
    public static string RuntimeVersion => Utf8.Read(Native.ruse_version());

    /// <summary>In the order declared, for an editor's list.</summary>
    public IReadOnlyList<AgentType> AgentTypes { get; }

    public void Dispose() => handle.Dispose();

    internal Hold Hold() => handle.Hold();
  }

}
