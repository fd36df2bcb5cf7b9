// The types of the C API's callbacks. Each callback is a static method, since only those can be compiled ahead of time.
// It finds its object through `user`, and catches every exception, since none may pass through the runtime.
using System;
using System.Runtime.InteropServices;

namespace Ruse.Interop {

  // Mono's compiler and IL2CPP know this attribute by its name, and give its method an entry point for C.
  [AttributeUsage(AttributeTargets.Method)]
  sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type signature) {}
  }

  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  unsafe delegate void FunctionCallback(IntPtr user, ulong agent, byte* arguments, byte* result);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  unsafe delegate long StartCallback(IntPtr user, ulong agent, uint ticket, byte* arguments);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  delegate void EndCallback(IntPtr user, ulong agent, uint ticket, int outcome);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  unsafe delegate void PrintCallback(IntPtr user, ulong agent, byte* text, IntPtr size);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  unsafe delegate void FaultCallback(IntPtr user, ruse_fault* fault);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  unsafe delegate void EndedCallback(IntPtr user, ulong agent, int stack, byte* behaviour, int outcome);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  delegate void SpawnedCallback(IntPtr user, ulong agent, ulong tag);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  unsafe delegate void PickUpCallback(IntPtr user, ruse_saved_action* action);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  unsafe delegate void ChangeCallback(IntPtr user, ruse_change* change);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  unsafe delegate byte ScriptSpawnCallback(IntPtr user, ruse_script_spawn* spawn);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  delegate void ScriptDestroyCallback(IntPtr user, ulong entity, ulong destroyer);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  delegate ulong MapCallback(IntPtr user, ulong saved);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  delegate byte WriteCallback(IntPtr user, IntPtr bytes, IntPtr size);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  delegate void AttachCallback(IntPtr user, IntPtr world);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  unsafe delegate byte* ReloadCallback(IntPtr user, byte* bytecode, IntPtr size);
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  unsafe delegate byte* ReadFileCallback(IntPtr user, byte* path, IntPtr* size);

  // A callback's address. It holds on to the delegate, without which the address would lapse.
  sealed class Callback {
    Callback(Delegate method, IntPtr address) {
      Method = method;
      Address = address;
    }

    public static Callback Of<T>(T method)
        where T : class {
      return new Callback(method as Delegate, Marshal.GetFunctionPointerForDelegate(method));
    }

    public Delegate Method { get; }
    public IntPtr Address { get; }

    // Null for a handler that the game has not given.
    public IntPtr For(Delegate handler) => handler != null ? Address : IntPtr.Zero;
  }

}
