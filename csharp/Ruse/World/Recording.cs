// Recording all that the game tells a world, for `ruse replay`, `ruse view` or a Replay.
using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using Ruse.Interop;

namespace Ruse {

  public sealed unsafe partial class World {
    static readonly Callback WriteEntry = Callback.Of<WriteCallback>(OnWrite);

    Stream stream;
    byte[] block;
    Exception streamFailure;
    bool isWriting;

    /// <summary>
    /// The stream is written and flushed after each tick, and is left open. If it throws, the game goes on unrecorded,
    /// and <see cref="StopRecording"/> says why. The state hash is kept for every nth tick.
    /// </summary>
    public void StartRecording(Stream output, int hashPeriod = 1) {
      if (output == null)
        throw new ArgumentNullException(nameof(output));
      if (hashPeriod < 1)
        throw new ArgumentOutOfRangeException(nameof(hashPeriod));
      using (Change()) {
        if (stream != null)
          throw new InvalidOperationException("the world is recording already");
        block = block ?? new byte[16 * 1024];
        stream = output;
        ruse_recording_def def = Native.ruse_recording_def_default();
        def.write = WriteEntry.Address;
        def.user = user;
        def.hash_period = (uint)hashPeriod;
        Status status = Native.ruse_recording_start(handle, &def);
        if (status != Status.Ok)
          LetGoOfStream(status);
      }
    }

    /// <summary>Marks the recording as complete, as disposing of the world does.</summary>
    public void StopRecording() {
      using (Call call = Change()) {
        // The link's recording is not the game's to stop.
        if (stream == null)
          throw new InvalidOperationException("the world is not recording to a stream");
        Status status = Native.ruse_recording_stop(handle);
        if (status == Status.Busy)
          call.Check(status);
        LetGoOfStream(status);
      }
    }

    /// <summary>
    /// A file of the running program, by the path that it was compiled under. The main file comes first.
    /// </summary>
    public void RecordSource(string path, string text) {
      byte[] source = Encoding.UTF8.GetBytes(text ?? throw new ArgumentNullException(nameof(text)));
      using (Call call = Change()) {
        fixed(byte* name = Utf8.Borrow(path, nameof(path)), bytes = source) {
          call.Check(Native.ruse_recording_add_source(handle, name, bytes, (IntPtr)source.Length));
        }
      }
    }

    /// <summary>What the tools should call an entity.</summary>
    public void RecordName(Entity entity, string name) {
      using (Call call = Change()) {
        fixed(byte* text = Utf8.Borrow(name, nameof(name)))
            call.Check(Native.ruse_recording_add_name(handle, entity.Bits, text));
      }
    }

    /// <summary>Anything of the game's own.</summary>
    public void RecordNote(string tag, ReadOnlySpan<byte> note) {
      using (Call call = Change()) {
        fixed(byte* text = Utf8.Borrow(tag, nameof(tag)), bytes = &MemoryMarshal.GetReference(note)) {
          call.Check(Native.ruse_recording_add_note(handle, text, bytes, (IntPtr)note.Length));
        }
      }
    }

    void LetGoOfStream(Status status) {
      Exception cause = streamFailure;
      stream = null;
      streamFailure = null;
      if (status != Status.Ok)
        throw new RuseException(status, Utf8.Read(Native.ruse_world_error(handle)), cause);
    }

    [MonoPInvokeCallback(typeof(WriteCallback))]
    static byte OnWrite(IntPtr user, IntPtr bytes, IntPtr size) {
      World world = Of(user);
      if (world?.stream == null)
        return 0;
      world.isWriting = true;
      try {
        for (long done = 0; done < (long)size; done += world.block.Length) {
          int count = (int)Math.Min((long)size - done, world.block.Length);
          Marshal.Copy((IntPtr)((byte*)bytes + done), world.block, 0, count);
          world.stream.Write(world.block, 0, count);
        }
        world.stream.Flush();
        return 1;
      } catch (Exception exception) {
        world.streamFailure = exception;
        return 0;
      } finally {
        world.isWriting = false;
      }
    }
  }

}
