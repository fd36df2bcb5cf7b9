using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using Ruse.Interop;

namespace Ruse {

  public sealed class CompilerOptions {
    public IList<string> ImportFolders { get; } = new List<string>();
    /// <summary>Takes the place of the disk. It gives a file's bytes, or null if there is no such file.</summary>
    public Func<string, byte[]> ReadFile { get; set; }
    /// <summary>False leaves out the stand-ins and all quoted source, as <c>ruse build --shipping</c> does.</summary>
    public bool StandIns { get; set; } = true;
    public bool Warnings { get; set; } = true;
    /// <summary>
    /// "" is nowhere. Null is the cache of <c>ruse build</c>, or nowhere if there is a <see cref="ReadFile"/>.
    /// </summary>
    public string CacheFolder { get; set; }
  }

  /// <summary>
  /// The compiler's work on one program, for an editor or a game that is being made. Any threads may compile at once.
  /// It needs the native library <c>libruse-compiler</c>.
  /// </summary>
  public sealed unsafe class Compilation : IDisposable {
    static readonly Callback ReadFileEntry = Callback.Of<ReadFileCallback>(OnReadFile);

    sealed class Reader {
      public Func<string, byte[]> ReadFile;
      public NativeBlocks Memory;
      public ExceptionDispatchInfo Failure;
    }

    readonly SharedHandle handle;

    Compilation(SharedHandle handle) {
      this.handle = handle;
      using (Hold hold = handle.Hold()) {
        IntPtr size;
        byte* bytecode = Native.ruse_compilation_bytecode(hold.Handle, &size);
        Bytecode = bytecode != null ? new ReadOnlySpan<byte>(bytecode, (int)size).ToArray() : null;
        Messages = Utf8.Read(Native.ruse_compilation_messages(hold.Handle));
        var files = new List<string>();
        for (byte* file; (file = Native.ruse_compilation_file(hold.Handle, (IntPtr)files.Count)) != null;)
          files.Add(Utf8.Read(file));
        Files = files.AsReadOnly();
      }
    }

    public bool Succeeded => Bytecode != null;
    /// <summary>Null if there was an error.</summary>
    public byte[] Bytecode { get; }
    /// <summary>The errors and warnings as <c>ruse check</c> shows them; empty if there are none.</summary>
    public string Messages { get; }
    /// <summary>The files that were read, which are those to watch for a hot reload.</summary>
    public IReadOnlyList<string> Files { get; }

    /// <summary>An error in a script is no exception: see <see cref="Succeeded"/>.</summary>
    public static Compilation Compile(string path, CompilerOptions options = null) {
      options = options ?? new CompilerOptions();
      using (var memory = new NativeBlocks()) {
        ruse_compile_def def = Describe(options, memory);
        byte* main = memory.Text(path, nameof(path));
        var reader = new Reader { ReadFile = options.ReadFile, Memory = memory };
        GCHandle user = GCHandle.Alloc(reader);
        def.user = GCHandle.ToIntPtr(user);
        def.read_file = ReadFileEntry.For(reader.ReadFile);
        var handle = new SharedHandle(Native.ruse_compile(main, &def), made => Native.ruse_compilation_destroy(made),
                                      nameof(Compilation));
        user.Free();
        if (reader.Failure != null)
          handle.Dispose();
        reader.Failure?.Throw();
        return new Compilation(handle);
      }
    }

    /// <summary>Adds all of its source to the recording of a world that runs its bytecode.</summary>
    public void RecordSource(World world) {
      if (world == null)
        throw new ArgumentNullException(nameof(world));
      if (!Succeeded)
        throw new InvalidOperationException("the compilation has failed");
      using (Hold hold = handle.Hold()) using (World.Call call = world.Change()) {
        call.Check(Native.ruse_compilation_record_source(hold.Handle, call.Handle));
      }
    }

    /// <summary>Frees the source. The properties stay good.</summary>
    public void Dispose() => handle.Dispose();

    static ruse_compile_def Describe(CompilerOptions options, NativeBlocks memory) {
      ruse_compile_def def = Native.ruse_compile_def_default();
      int count = options.ImportFolders.Count;
      def.import_folder_count = (IntPtr)count;
      def.import_folders = (byte**)memory.Allocate(checked(count * sizeof(byte*)));
      for (int index = 0; index < count; ++index) {
        def.import_folders[index] = memory.Text(options.ImportFolders[index], nameof(options.ImportFolders));
      }
      def.stand_ins = options.StandIns ? (byte)1 : (byte)0;
      def.warnings = options.Warnings ? (byte)1 : (byte)0;
      def.cache_folder = memory.TextOrNull(options.CacheFolder, nameof(options.CacheFolder));
      return def;
    }

    [MonoPInvokeCallback(typeof(ReadFileCallback))]
    static byte* OnReadFile(IntPtr user, byte* path, IntPtr* size) {
      var reader = (Reader)GCHandle.FromIntPtr(user).Target;
      lock (reader) {
        try {
          byte[] bytes = reader.Failure == null ? reader.ReadFile(Utf8.Read(path)) : null;
          if (bytes == null)
            return null;
          *size = (IntPtr)bytes.Length;
          return reader.Memory.Copy(bytes);
        } catch (Exception exception) {
          reader.Failure = ExceptionDispatchInfo.Capture(exception);
          return null;
        }
      }
    }
  }

}
